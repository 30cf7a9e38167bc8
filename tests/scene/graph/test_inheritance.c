/* Blend modes, filters and shaders that pass down the tree. */
#include "support.h"

#define GREY rgba(100, 100, 100, 255)
#define DARK_RED rgba(60, 0, 0, 255)
#define ADDED rgba(160, 100, 100, 255)

static weft_node additive_group(void)
{
    weft_node group = weft_node_create(root, NULL);
    assert_true(weft_scene_set_background(engine, GREY) &&
                weft_node_set_blend(group, WEFT_BLEND_ADD));
    return group;
}

static weft_node cell(weft_node parent, int column)
{
    return add_rect(parent, (weft_rect){8 * (float)column, 0, 8, 8}, DARK_RED);
}

/* The first frame is drawn from what the full level has cached. */
static void assert_cells(const weft_color *colors, int count)
{
    draw();
    for (int i = 0; i < count; i++)
        assert_pixel_near(picture(), 8 * i + 4, 4, colors[i]);
    assert_law_holds();
    draw();
}

#define ASSERT_CELLS(...)                                                                          \
    assert_cells((weft_color[]){__VA_ARGS__},                                                      \
                 sizeof((weft_color[]){__VA_ARGS__}) / sizeof(weft_color))

static void draw_cell(weft_node node, void *user_data)
{
    (void)node, (void)user_data;
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 0, 8, 8}, DARK_RED);
    assert_true(weft_draw_quads(engine, &(weft_quads_desc){.quads = &quad, .count = 1}));
}

TEST(a_groups_blend_reaches_every_kind_of_node)
{
    weft_node group = additive_group();
    weft_texture texture = solid_texture(DARK_RED, 8);
    cell(weft_node_create(group, NULL), 0);
    add_sprite(weft_batch_create(group, &(weft_batch_desc){.texture = texture}), texture, 8, 0);
    weft_node map = weft_tilemap_create(group, &(weft_tilemap_desc){.position = {16, 0},
                                                                    .columns = 1,
                                                                    .rows = 1,
                                                                    .cell_width = 8,
                                                                    .cell_height = 8,
                                                                    .texture = texture});
    weft_tilemap_add_layer(map, "", (weft_tile[]){1});
    weft_vertex corners[] = {
        {{24, 0}, .color = DARK_RED}, {{32, 0}, .color = DARK_RED}, {{28, 16}, .color = DARK_RED}};
    weft_mesh_create(group, &(weft_mesh_desc){.vertices = corners, .vertex_count = 3});
    weft_node_create(group, &(weft_node_desc){.position = {32, 0}, .draw = draw_cell});
    weft_node_create(group,
                     &(weft_node_desc){.position = {40, 0}, .draw = draw_cell, .retained = true});
    cell(weft_clip_create(group, &(weft_clip_desc){.size = {64, 64}}), 6);
    ASSERT_CELLS(ADDED, ADDED, ADDED, ADDED, ADDED, ADDED, ADDED);
    assert_true(weft_node_set_blend(group, WEFT_BLEND_INHERIT));
    ASSERT_CELLS(DARK_RED, DARK_RED, DARK_RED, DARK_RED, DARK_RED, DARK_RED, DARK_RED);
}

TEST(a_descendant_can_ask_for_normal_blending_and_inherit_again)
{
    weft_node group = additive_group(), inner = weft_node_create(group, NULL);
    weft_node heir = cell(group, 0);
    cell(inner, 1);
    assert_true(weft_node_set_blend(inner, WEFT_BLEND_NORMAL));
    ASSERT_CELLS(ADDED, DARK_RED);
    assert_int_equal(weft_node_blend(heir), WEFT_BLEND_NORMAL);
    assert_true(weft_node_set_blend(inner, WEFT_BLEND_INHERIT));
    ASSERT_CELLS(ADDED, ADDED);
}

TEST(a_subtree_inherits_from_where_it_is_moved)
{
    weft_node group = additive_group(), moved = weft_node_create(root, NULL);
    weft_node sprite = add_sprite(moved, solid_texture(RED, 8), 0, 0);
    assert_true(weft_node_set_blend(cell(moved, 1), WEFT_BLEND_ADD));
    ASSERT_CELLS(RED, ADDED);
    assert_true(weft_node_set_parent(moved, group) &&
                weft_sprite_set_texture(sprite, solid_texture(DARK_RED, 8), (weft_rect){0}));
    ASSERT_CELLS(ADDED, ADDED);
    assert_true(weft_node_set_parent(moved, root));
    ASSERT_CELLS(DARK_RED, ADDED);

    weft_node batch =
        weft_batch_create(group, &(weft_batch_desc){.texture = solid_texture(BLUE, 1)});
    assert_fails(weft_node_set_parent(moved, batch), WEFT_ERROR_ARGUMENT, "one texture");
    ASSERT_CELLS(DARK_RED, ADDED);
}

TEST(a_shader_and_a_blend_come_from_different_ancestors)
{
    weft_node inner = weft_node_create(additive_group(), NULL), heir = cell(inner, 0);
    assert_true(weft_node_set_shader(cell(inner, 1), paint_shader(rgba(0, 0, 50, 255))) &&
                weft_node_set_shader(inner, paint_shader(rgba(0, 50, 0, 255))));
    ASSERT_CELLS(rgba(100, 150, 100, 255), rgba(100, 100, 150, 255));
    assert_false(weft_node_shader(heir).id);
    assert_true(weft_node_set_shader(inner, (weft_shader){0}));
    ASSERT_CELLS(ADDED, rgba(100, 100, 150, 255));
}

TEST(a_layer_applies_an_inherited_blend_once_to_its_image)
{
    weft_node layer = weft_layer_create(additive_group(), &(weft_layer_desc){.size = {16, 16}});
    cell(layer, 0);
    cell(layer, 0);
    ASSERT_CELLS(ADDED);
}

TEST(a_filter_reaches_into_a_layer)
{
    weft_texture texture = weft_texture_create(
        engine,
        &(weft_texture_desc){.width = 2, .height = 1, .pixels = (weft_color[]){BLACK, WHITE}});
    weft_node layer = weft_layer_create(root, &(weft_layer_desc){.size = {16, 16}});
    weft_node sprite = add_sprite(layer, texture, 0, 0);
    weft_node_set_scale(sprite, (weft_vec2){8, 8});
    /* Pixel 4 lies a sixteenth of the way from the first texel's centre to the second's. */
    ASSERT_CELLS(rgba(16, 16, 16, 255));
    assert_true(weft_node_set_filter(root, WEFT_FILTER_NEAREST));
    ASSERT_CELLS(BLACK);
    assert_true(weft_node_set_filter(sprite, WEFT_FILTER_LINEAR));
    ASSERT_CELLS(rgba(16, 16, 16, 255));
}

TEST(running_out_of_memory_changes_no_descendant)
{
    weft_node group = weft_node_create(root, NULL);
    weft_scene_set_background(engine, GREY);
    for (int i = 0; i < 64; i++)
        add_sprite(group, solid_texture(DARK_RED, 8), i ? 8 : 0, 0);
    weft_node_set_visible(add_rect(root, (weft_rect){0}, RED), false);
    draw();
    /* The change log then has room, so the first allocation is for a material. */
    for (weft_node n = weft_node_first_child(group); n.id; n = weft_node_next_sibling(n))
        weft_node_set_z(n, 1);
    weft_node_set_z(group, 1);
    heap.calls_until_failure = 1;
    assert_fails(weft_node_set_blend(group, WEFT_BLEND_ADD), WEFT_ERROR_MEMORY, "memory");
    assert_int_equal(weft_node_blend(group), WEFT_BLEND_NORMAL);
    ASSERT_CELLS(DARK_RED, DARK_RED);
}

TEST(scene_files_inherit_unless_they_name_a_blend)
{
    mount_text(
        "glow.scene.json",
        "{\"weft\": 1, \"nodes\": [{\"type\": \"group\","
        "\"blend\": \"add\", \"filter\": \"nearest\", \"color\": \"#3c0000\", \"children\": ["
        "{\"type\": \"rect\", \"size\": [8, 8]},"
        "{\"type\": \"rect\", \"size\": [8, 8], \"position\": [8, 0], \"blend\": \"normal\"}]}]}");
    assert_true(weft_node_load(root, "glow.scene.json"));
    assert_string_equal(warnings(), "");
    weft_scene_set_background(engine, GREY);
    ASSERT_CELLS(ADDED, DARK_RED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_groups_blend_reaches_every_kind_of_node),
        ENGINE_TEST(a_descendant_can_ask_for_normal_blending_and_inherit_again),
        ENGINE_TEST(a_subtree_inherits_from_where_it_is_moved),
        ENGINE_TEST(a_shader_and_a_blend_come_from_different_ancestors),
        ENGINE_TEST(a_layer_applies_an_inherited_blend_once_to_its_image),
        ENGINE_TEST(a_filter_reaches_into_a_layer),
        ENGINE_TEST(running_out_of_memory_changes_no_descendant),
        ENGINE_TEST(scene_files_inherit_unless_they_name_a_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
