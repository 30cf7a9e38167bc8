/* LDtk projects, Tiled worlds, and what old and new versions of Tiled write. */
#include "maps.h"

#define ONE_CELL(contents) SQUARE_MAP("width='1' height='1'", contents)
#define LAYER(attributes, cells)                                                                   \
    "<layer width='1' height='1' " attributes "><data encoding='csv'>" cells "</data></layer>"

/* The fixture names its files as tests/faults/fixtures.h says. */
static void mount_fixture(const char *name)
{
    char path[64];
    size_t size;
    (void)snprintf(path, sizeof path, "tests/faults/assets/%s", name);
    char *text = read_whole_file(source_path(path), &size), *end = text;
    for (const char *next = text; *next; next++)
        end += (*end = *next) != '$';
    *end = '\0';
    mount_text(name, text);
    free(text);
}

/* Its tiles are red, green, blue and white, and its background image is white. */
static weft_node load_project(const char *level)
{
    const weft_color colors[] = {RED, GREEN, BLUE, WHITE};
    weft_color pixels[64 * 16];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = colors[i % 64 / 16];
    mount_image("map_tiles.png", (weft_image){64, 16, pixels});
    mount_image("ball.png", (weft_image){16, 1, pixels + 48});
    mount_text("tone.ogg", "");
    mount_fixture("level.ldtk");
    mount_fixture("cave.ldtkl");
    return weft_tilemap_create(root, &(weft_tilemap_desc){.file = "level.ldtk", .level = level});
}

TEST(a_level_draws_stacked_translucent_and_off_grid_tiles_within_its_bounds)
{
    weft_node_set_opacity(weft_node_find(load_project("Yard"), "Walls"), 1);
    const weft_image image = picture_of_size((weft_vec2){64, 64});
    assert_pixel(image, 2, 20, rgba(0x40, 0x50, 0x60, 255));
    assert_pixel(image, 17, 17, RED);
    assert_pixel_near(image, 25, 25, rgba(127, 128, 0, 255));
    assert_pixel(image, 33, 25, CLEAR);
    assert_pixel(image, 9, 38, BLUE);
    assert_law_holds();
}

TEST(a_world_has_a_node_for_each_level_and_knows_their_neighbours)
{
    const weft_node world = load_project(NULL), yard = weft_node_find(world, "Yard");
    assert_true(weft_tilemap_details(world)->size.x == 64 &&
                weft_node_position(weft_node_find(world, "Cave")).x == 32);
    assert_near(weft_property_number(weft_tilemap_properties(yard), "__worldX", 0), -32);
    assert_string_equal(
        weft_property_text(weft_tilemap_properties(yard), "__neighbours.0.level", ""), "Cave");
    assert_string_equal(weft_property_text(weft_tilemap_properties(yard), "music", ""), "tone.ogg");
    assert_fails(load_project("Cove").id, WEFT_ERROR_NOT_FOUND, "did you mean \"Cave\"");
    assert_string_equal(warnings(), "");
}

TEST(int_grid_values_collide_and_can_be_set)
{
    const weft_node map = load_project("yard"), walls = weft_node_find(map, "Walls");
    assert_int_equal(weft_tilemap_tile(walls, (weft_cell){0, 2}), 3);
    assert_string_equal(weft_property_text(weft_tilemap_tile_properties(walls, 1), "name", ""),
                        "wall");
    assert_string_equal(weft_property_text(weft_tilemap_tile_properties(map, 2), "data", ""),
                        "ice");
    assert_true(weft_property_bool(weft_tilemap_tile_properties(map, 2), "Wet", false));
    assert_near(weft_tilemap_move_box(walls, (weft_rect){0, 20, 4, 4}, (weft_vec2){30, 0}, 0).box.x,
                12);
    assert_true(weft_tilemap_move_box(walls, (weft_rect){0, 0, 4, 4}, (weft_vec2){0, 40}, 0).floor);
    assert_false(weft_tilemap_move_box(walls, (weft_rect){0, 0, 4, 4}, (weft_vec2){0, 40},
                                       WEFT_MOVE_DROP_THROUGH)
                     .floor);
    put_tile(walls, 1, 1, 0);
    assert_near(weft_tilemap_move_box(walls, (weft_rect){0, 20, 4, 4}, (weft_vec2){30, 0}, 0).box.x,
                30);
    assert_pixel(picture_of_size((weft_vec2){64, 64}), 17, 17, rgba(0x40, 0x50, 0x60, 255));
}

TEST(an_entity_is_an_object_with_its_fields)
{
    const weft_map_object *door = weft_tilemap_find_object(load_project(NULL), "door");
    assert_string_equal(door->type, "Door");
    assert_true(door->position.x == 12 && door->bounds.x == 8 && door->bounds.y == 34);
    assert_near(weft_property_number(door->properties, "weight", 0), 1.5f);
    assert_string_equal(weft_property_text(door->properties, "key", "none"), "none");
    assert_string_equal(weft_property_text(door->properties, "to", ""), "ladder");
    assert_string_equal(weft_property_text(door->properties, "__tags.0", ""), "exit");
    assert_int_equal(weft_property_count(door->properties, "path"), 2);
    assert_near(weft_property_number(door->properties, "path.0.cy", 0), 2);
}

TEST(a_layer_with_parallax_rests_when_the_camera_is_on_its_levels_centre)
{
    const weft_node far = weft_node_find(load_project("Cave"), "Far");
    weft_camera_set_center(weft_scene_camera(engine), (weft_vec2){26, 40});
    draw();
    assert_true(weft_node_position(far).x == 5 && weft_node_position(far).y == 0);
}

TEST(a_tiled_world_places_listed_maps_and_those_that_match_a_pattern)
{
    mount_tiles();
    mount_text("w/home.tmx", ONE_CELL(TILESET LAYER("", "1")));
    mount_text("w/p2_-1.tmx", ONE_CELL(TILESET LAYER("", "3")));
    mount_json("w/a.world", "{'maps': [{'fileName': 'home.tmx', 'x': -8, 'y': 0}, {'fileName': "
                            "'gone.tmx'}], 'patterns': [{'regexp': 'p(\\\\d+)_(-?\\\\d+)', "
                            "'multiplierX': 8, 'multiplierY': 8, 'offsetX': 1}]}");
    mount_image("w/tiles.png", (weft_image){1, 1, &WHITE});
    const weft_node world = weft_tilemap_create(root, &(weft_tilemap_desc){.file = "w/a.world"});
    const weft_vec2 home = weft_node_position(weft_node_find(world, "home.tmx")),
                    other = weft_node_position(weft_node_find(world, "p2_-1.tmx"));
    assert_true(home.x == 0 && home.y == 8 && other.x == 25 && other.y == 0);
    assert_non_null(strstr(warnings(), "gone.tmx: no such file"));
}

TEST(what_tiled_forgives_is_a_warning)
{
    static const char *const cases[][2] = {
        {ONE_CELL(TILESET "<tileset firstgid='9' source='lost.tsx'/>" LAYER("", "1")), "lost.tsx"},
        {ONE_CELL(TILESET "<imagelayer><image source='lost.png'/></imagelayer>" LAYER("", "1")),
         "lost.png"},
        {ONE_CELL(TILESET "<objectgroup><object template='lost.tx'/></objectgroup>" LAYER("", "1")),
         "lost.tx"},
        {ONE_CELL(TILESET LAYER("", "1") LAYER("", "77")), "the tile id 77"},
        {ONE_CELL(TILESET_OPENING "<tile id='1'><animation><frame tileid='9' "
                                  "duration='1'/></animation></tile></tileset>" LAYER("", "1")),
         "no tile 9"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const weft_node map = load_map(cases[i][0]);
        assert_non_null(strstr(warnings(), cases[i][1]));
        assert_pixel(picture_of_size((weft_vec2){8, 8}), 4, 4, RED);
        weft_node_destroy(map);
    }
}

/* The formulas of the W3C's compositing, for a backdrop `b` and a source `s`. */
static float blended(size_t mode, float b, float s)
{
    const float curve = b <= 0.25f ? ((16 * b - 12) * b + 4) * b : sqrtf(b);
    const float results[] = {s,
                             fminf(b + s, 1),
                             b * s,
                             b + s - b * s,
                             b <= 0.5f ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                             fminf(b, s),
                             fmaxf(b, s),
                             fminf(1, b / (1 - s)),
                             1 - fminf(1, (1 - b) / s),
                             s <= 0.5f ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
                             s <= 0.5f ? b - (1 - 2 * s) * b * (1 - b)
                                       : b + (2 * s - 1) * (curve - b),
                             fabsf(b - s),
                             b + s - 2 * b * s};
    return results[mode];
}

TEST(every_blend_mode_of_a_layer_follows_its_formula)
{
    static const char *const modes[] = {"normal",     "add",        "multiply",   "screen",
                                        "overlay",    "darken",     "lighten",    "color-dodge",
                                        "color-burn", "hard-light", "soft-light", "difference",
                                        "exclusion"};
    const weft_color b = {51, 153, 204, 255}, s = {102, 204, 153, 255};
    mount_image("s.png", (weft_image){1, 1, (weft_color[]){s}});
    add_rect(root, (weft_rect){0, 0, 8, 8}, b);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        char text[256];
        (void)snprintf(text, sizeof text,
                       ONE_CELL("<imagelayer mode='%s'><image source='s.png'/></imagelayer>"),
                       modes[i]);
        const weft_node map = load_map(text);
        const weft_image image = picture_of_size((weft_vec2){8, 8});
        assert_pixel_near(image, 0, 0,
                          rgba((int)lroundf(255 * blended(i, 0.2f, 0.4f)),
                               (int)lroundf(255 * blended(i, 0.6f, 0.8f)),
                               (int)lroundf(255 * blended(i, 0.8f, 0.6f)), 255));
        assert_pixel(image, 4, 4, b);
        assert_law_holds();
        weft_node_destroy(map);
    }
}

TEST(objects_have_opacity_fill_modes_capsules_lists_and_text)
{
    const weft_node map = load_map(SQUARE_MAP(
        "width='8' height='8'",
        "<tileset firstgid='1' tilewidth='8' tileheight='8' fillmode='preserve-aspect-fit'><image "
        "source='tiles.png'/>"
        "<tile id='0'><objectgroup><object x='1' y='2'><polygon points='0,0 4,0 "
        "0,3'/></object></objectgroup></tile></tileset>"
        "<objectgroup><object gid='1' x='0' y='8' width='32' height='8' opacity='0.2'/>"
        "<object name='pill' width='9' height='3'><capsule/><properties><property name='loot' "
        "type='list'>"
        "<item type='int' value='3'/><item value='key'/></property></properties></object>"
        "<object name='sign' y='20' width='60' height='30'><text color='#00ff00' "
        "halign='right'>Inn</text></object></objectgroup>"));
    const weft_image image = picture_of_size((weft_vec2){64, 64});
    assert_pixel(image, 11, 4, CLEAR);
    assert_pixel(image, 12, 4, rgba(255, 0, 0, 51));
    const weft_map_object *pill = weft_tilemap_find_object(map, "pill"),
                          *shape = weft_tilemap_tile_shape_at(map, 1, 0);
    assert_int_equal(pill->shape, WEFT_OBJECT_CAPSULE);
    assert_near(weft_property_number(pill->properties, "loot.0", 0), 3);
    assert_string_equal(weft_property_text(pill->properties, "loot.1", ""), "key");
    assert_true(shape->point_count == 3 && shape->points[1].x == 5 && shape->points[1].y == 2 &&
                !weft_tilemap_tile_shape_at(map, 1, 1));
    const weft_node sign = weft_tilemap_find_object(map, "sign")->sprite;
    assert_string_equal(weft_label_text(sign), "Inn");
    assert_true(weft_node_color(sign).g == 255 && weft_node_color(sign).r == 0);
}

TEST(oblique_and_odd_hexagonal_grids_are_as_in_tiled)
{
    weft_node map = load_map(
        "<map orientation='oblique' skewx='4' width='2' height='2' tilewidth='8' tileheight='8'/>");
    assert_near(weft_tilemap_cell_center(map, (weft_cell){0, 1}).x -
                    weft_tilemap_cell_center(map, (weft_cell){0, 0}).x,
                4);
    assert_near(weft_tilemap_details(map)->size.x, 24);
    map = load_map("<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' "
                   "hexsidelength='17' width='1' height='41' tilewidth='32' tileheight='33'/>");
    assert_near(weft_tilemap_cell_center(map, (weft_cell){0, 2}).y -
                    weft_tilemap_cell_center(map, (weft_cell){0, 0}).y,
                50);
    assert_near(weft_tilemap_details(map)->size.y, 1033);
}

TEST(json_from_before_version_1_2_keeps_its_tiles_and_properties)
{
    mount_tiles();
    mount_json(
        "old.json",
        "{'version': 1, 'width': 1, 'height': 1, 'tilewidth': 8, 'tileheight': 8, 'orientation': "
        "'orthogonal', 'properties': {'speed': 2}, 'propertytypes': {'speed': 'int'}, 'layers': "
        "[], 'tilesets': [{'firstgid': 1, 'tilewidth': 8, 'tileheight': 8, 'tiles': {'4': "
        "{'image': 'tiles.png'}}, 'tileproperties': {'4': {'kind': 'flag'}}}]}");
    const weft_node map = weft_tilemap_create(root, &(weft_tilemap_desc){.file = "old.json"});
    assert_near(weft_property_number(weft_tilemap_properties(map), "speed", 0), 2);
    assert_string_equal(weft_property_text(weft_tilemap_tile_properties(map, 5), "kind", ""),
                        "flag");
    assert_near(weft_sprite_size(weft_tilemap_create_sprite(map, root, 5, (weft_vec2){0})).x, 32);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_level_draws_stacked_translucent_and_off_grid_tiles_within_its_bounds),
        ENGINE_TEST(a_world_has_a_node_for_each_level_and_knows_their_neighbours),
        ENGINE_TEST(int_grid_values_collide_and_can_be_set),
        ENGINE_TEST(an_entity_is_an_object_with_its_fields),
        ENGINE_TEST(a_layer_with_parallax_rests_when_the_camera_is_on_its_levels_centre),
        ENGINE_TEST(a_tiled_world_places_listed_maps_and_those_that_match_a_pattern),
        ENGINE_TEST(what_tiled_forgives_is_a_warning),
        ENGINE_TEST(every_blend_mode_of_a_layer_follows_its_formula),
        ENGINE_TEST(objects_have_opacity_fill_modes_capsules_lists_and_text),
        ENGINE_TEST(oblique_and_odd_hexagonal_grids_are_as_in_tiled),
        ENGINE_TEST(json_from_before_version_1_2_keeps_its_tiles_and_properties),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
