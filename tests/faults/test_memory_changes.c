/* As test_memory.c, for what a game does to nodes after it has made them. */
#include <weft/skeleton.h>

#include "sweep.h"

#define MAKE(node, call) PERSIST(((node) = (call)).id)

static void paint(weft_node node, void *user_data)
{
    weft_quad quad = weft_quad_of_rect((weft_rect){0, 0, *(float *)user_data, 9}, RED);
    weft_draw_quads(weft_node_engine(node), &(weft_quads_desc){.quads = &quad, .count = 1});
}

static void forget(void *user_data)
{
    (void)user_data;
}

static void redraw_custom_nodes(void)
{
    weft_node nodes[2];
    for (int kept = 0; kept < 2; kept++) {
        weft_node_desc desc = {"own",
                               {0, 20 * (float)kept},
                               .draw = paint,
                               .destroy = forget,
                               .retained = kept,
                               .user_data_size = sizeof(float)};
        MAKE(nodes[kept], weft_node_create(root, &desc));
    }
    for (int frame = 0; frame < 6; frame++) {
        for (int kept = 0; frame % 3 == 0 && kept < 2; kept++) {
            *(float *)weft_node_user_data(nodes[kept]) = 9 + (float)frame;
            PERSIST(weft_node_redraw(nodes[kept], (weft_rect){0, 0, 20, 9}));
        }
        check_frame();
    }
}

static void rewrite_a_label(void)
{
    weft_node label;
    MAKE(label, weft_label_create(root, &(weft_label_desc){.text = "a"}));
    check_frame();
    PERSIST(weft_label_printf(label, "%s %d", "more than it had room for", 1234567));
    PERSIST(weft_label_append(label, "!", RED));
    PERSIST(weft_label_set_width(label, 60));
    check_frame();
    PERSIST(weft_label_set_font_size(label, 9));
    PERSIST(weft_label_set_outline(label, 1, BLUE));
    check_frame();
}

static void build_a_map(void)
{
    weft_node map, layer, sprite;
    weft_tilemap_desc desc = {.columns = 40,
                              .rows = 40,
                              .cell_width = 16,
                              .cell_height = 16,
                              .image = fixture("map_tiles.png")};
    MAKE(map, weft_tilemap_create(root, &desc));
    MAKE(layer, weft_tilemap_add_layer(map, "ground", NULL));
    for (int i = 0; i < 3; i++) {
        PERSIST(weft_tilemap_set_tile(layer, (weft_cell){i * i * 9, i}, 1 + (weft_tile)i));
        check_frame();
    }
    MAKE(sprite, weft_tilemap_create_sprite(map, layer, 2, (weft_vec2){40, 40}));
    check_frame();
}

static void leave_effects(void)
{
    weft_node sparks, trail;
    MAKE(sparks, weft_particles_create(root, &(weft_particles_desc){.speed = {20, 9}}));
    MAKE(trail, weft_trail_create(root, NULL));
    PERSIST(weft_particles_burst(sparks, &(weft_burst_desc){300, .position = {30, 30}}));
    demand(weft_particles_count(sparks) == 300, "the burst is not whole, or came twice");
    check_frame();
    for (int i = 0; i < 40; i++) {
        PERSIST(weft_node_set_position(trail, (weft_vec2){(float)(i % 2) * 30, (float)i}));
        PERSIST(i % 10 ? weft_director_update(engine, 0.01f) : weft_director_step(engine, 0.01f));
    }
}

static void direct_a_skeleton(void)
{
    weft_node figure, follower;
    weft_skeleton_desc desc = {.position = {32, 32},
                               .file = fixture("figure.json"),
                               .atlas = scratch_path("clean/sheet.atlas")};
    MAKE(figure, weft_skeleton_create(root, &desc));
    MAKE(follower, weft_skeleton_create_follower(figure, "arm"));
    PERSIST(weft_skeleton_play(figure, &(weft_skeleton_play_desc){"wave", .start = 0.5f}));
    PERSIST(weft_skeleton_set_attachment(figure, "mask", ""));
    PERSIST(weft_skeleton_place_bone(figure, "arm", (weft_vec2){40, 40}));
    check_frame();
    PERSIST(weft_skeleton_play(figure,
                               &(weft_skeleton_play_desc){"wave", .queue = true, .fade = 0.3f}));
    PERSIST(weft_skeleton_play(figure, &(weft_skeleton_play_desc){"wave", .track = 3}));
    for (int i = 0; i < 3; i++)
        PERSIST(weft_director_step(engine, 0.2f));
    PERSIST(weft_skeleton_describe(figure));
}

static void rearrange_panes(void)
{
    weft_node layer, clip, shape;
    MAKE(layer, weft_layer_create(root, NULL));
    MAKE(clip, weft_clip_create(root, &(weft_clip_desc){.size = {20, 20}}));
    MAKE(shape, weft_shape_create(layer, &(weft_shape_desc){.size = {30, 30}}));
    check_frame();
    PERSIST(weft_layer_set_filters(layer, &(weft_layer_filter){.blur = 3}, 1));
    PERSIST(weft_shape_set(shape, &(weft_shape_desc){.figure = WEFT_FIGURE_CIRCLE, .radius = 30}));
    check_frame();
    PERSIST(weft_node_set_parent(shape, clip));
    PERSIST(weft_node_set_parent(clip, layer));
    PERSIST(weft_node_pin(clip, (weft_vec2){0.5f, 0.5f}, (weft_vec2){0, 0}));
    check_frame();
}

static void stand_by(weft_node node, float seconds, void *user_data)
{
    (void)node, (void)seconds, (void)user_data;
}

static void answer_a_click(void)
{
    weft_node square;
    MAKE(square, weft_rect_create(root, &(weft_rect_desc){.size = {9, 9}}));
    PERSIST(weft_node_listen(square, NULL));
    PERSIST(weft_node_set_fixed_update(square, stand_by));
    PERSIST(weft_node_set_update(square, stand_by));
    PERSIST(weft_director_update(engine, 0.1f));
    weft_node picked = weft_pointer_pick(engine, (weft_vec2){4, 4});
    demand(take_reports() || picked.id == square.id, "the square was missed in silence");
}

SWEEP(custom_nodes_survive, redraw_custom_nodes)
SWEEP(rewriting_a_label_survives, rewrite_a_label)
SWEEP(building_a_map_survives, build_a_map)
SWEEP(bursts_and_trails_survive, leave_effects)
SWEEP(rearranging_panes_survives, rearrange_panes)
SWEEP(listening_survives, answer_a_click)

TEST(directing_a_skeleton_survives)
{
    if (!HAS_SKELETONS)
        skip();
    assert_int_equal(sweep("direct_a_skeleton", direct_a_skeleton), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BORROWER_TEST(custom_nodes_survive),          BORROWER_TEST(rewriting_a_label_survives),
        BORROWER_TEST(building_a_map_survives),       BORROWER_TEST(bursts_and_trails_survive),
        BORROWER_TEST(rearranging_panes_survives),    BORROWER_TEST(listening_survives),
        BORROWER_TEST(directing_a_skeleton_survives),
    };
    return cmocka_run_group_tests(tests, save_clean_fixtures, NULL);
}
