/* Sorting by y among tall tiles, and across nested groups. */
#include "support.h"

static weft_node add_hero(weft_node parent, weft_vec2 feet, weft_color color)
{
    weft_node hero = weft_node_create(parent, &(weft_node_desc){.position = feet});
    add_rect(hero, (weft_rect){-64, -64, 128, 128}, color);
    return hero;
}

static void assert_shows(weft_vec2 point, weft_color color)
{
    draw();
    assert_pixel(picture(), (int)point.x, (int)point.y, color);
}

TEST(a_child_passes_behind_and_before_a_tall_tile)
{
    for (int isometric = 0; isometric < 2; isometric++) {
        weft_node map = weft_tilemap_create(
            root, &(weft_tilemap_desc){.columns = 4,
                                       .rows = 4,
                                       .cell_width = 16,
                                       .cell_height = 8,
                                       .texture = solid_texture(GREEN, 32),
                                       .tile_width = 16,
                                       .tile_height = 32,
                                       .orientation = (weft_orientation)isometric});
        weft_node layer = weft_tilemap_add_layer(map, "trees", NULL);
        weft_tilemap_set_tile(layer, (weft_cell){2, 2}, 1);
        weft_node_set_sorting_by_y(layer, true);
        const weft_vec2 middle = weft_tilemap_cell_center(map, (weft_cell){2, 2});
        const weft_vec2 crown = {middle.x, middle.y - 12};
        weft_node hero = add_hero(layer, (weft_vec2){middle.x, middle.y - 6}, RED);
        assert_shows(crown, GREEN);
        assert_law_holds();
        weft_node_set_position(hero, (weft_vec2){middle.x, middle.y + 6});
        assert_shows(crown, RED);
        weft_node_set_position(hero, crown);
        weft_node_set_sorting_by_y(layer, false);
        assert_shows(crown, RED);
        weft_node_destroy(map);
    }
}

TEST(a_y_sort_node_merges_the_sorted_groups_in_it)
{
    weft_node sorter = weft_y_sort_create(root, NULL), groups[2];
    for (int i = 0; i < 2; i++) {
        groups[i] = weft_node_create(sorter, &(weft_node_desc){.position = {0, 10 * (float)i}});
        weft_node_set_sorting_by_y(groups[i], true);
    }
    weft_node red = add_hero(groups[0], (weft_vec2){0, 30}, RED);
    add_hero(groups[1], (weft_vec2){0, 15}, BLUE);
    assert_shows((weft_vec2){9, 9}, RED);
    weft_node_set_position(red, (weft_vec2){0, 20});
    assert_shows((weft_vec2){9, 9}, BLUE);
    weft_node_set_position(groups[0], (weft_vec2){0, 8});
    assert_shows((weft_vec2){9, 9}, RED);
    assert_law_holds();
    weft_node_set_sorting_by_y(groups[0], false);
    assert_shows((weft_vec2){9, 9}, BLUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_child_passes_behind_and_before_a_tall_tile),
        ENGINE_TEST(a_y_sort_node_merges_the_sorted_groups_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
