/* Pixels: flipping, colour, blending, clipping and skins, and how skeletons batch. */
#include "exports.h"

#define SLOT(name, more) "{'name': '" name "', 'bone': 'root', 'attachment': 'x'" more "}"
#define SHOWS(slot, attachment) "'" slot "': {'x': " attachment "}"
#define ONE_SLOT(more, attachment)                                                                 \
    VERSION_4_2 ROOT_BONE "'slots': [" SLOT("s", more) "], " DEFAULT_SKIN(SHOWS("s", attachment))
#define CLIP(end, count, vertices)                                                                 \
    "{'type': 'clipping', 'end': '" end "', 'vertexCount': " count ", 'vertices': [" vertices "]}"

static weft_image render_image(void)
{
    draw();
    return picture();
}

TEST(a_region_stands_upright_and_flips_about_the_origin)
{
    weft_node node = make_skeleton(
        ONE_SLOT("", "{'path': 'quarters', 'x': 10, 'y': 10, 'width': 20, 'height': 20}"));
    for (int flip = 0; flip < 4; flip++) {
        int x = flip & 1 ? -1 : 1, y = flip & 2 ? 1 : -1;
        weft_skeleton_set_flip(node, flip & 1, flip & 2);
        bool flip_x = false, flip_y = false;
        assert_true(weft_skeleton_flip(node, &flip_x, NULL) &&
                    weft_skeleton_flip(node, NULL, &flip_y));
        assert_int_equal(flip_x + 2 * flip_y, flip);
        weft_image image = render_image();
        assert_pixel(image, 32 + 5 * x, 32 + 15 * y, RED);
        assert_pixel(image, 32 + 15 * x, 32 + 15 * y, GREEN);
        assert_pixel(image, 32 + 5 * x, 32 + 5 * y, BLUE);
        assert_pixel(image, 32 - 5 * x, 32 + 5 * y, CLEAR);
        weft_rect bounds = weft_node_bounds(node);
        assert_true(bounds.x == (x > 0 ? 32 : 12) && bounds.y == (y > 0 ? 32 : 12) &&
                    bounds.width == 20);
    }
}

TEST(the_colours_of_slot_attachment_and_node_multiply)
{
    weft_node node =
        make_skeleton(ONE_SLOT(", 'color': '80ffffff'",
                               "{'path': 'white', 'color': 'ff80ffff', 'width': 8, 'height': 8}"));
    weft_node_set_color(node, rgba(255, 128, 64, 255));
    weft_node_set_opacity(node, 0.5f);
    weft_scene_set_background(engine, BLACK);
    assert_pixel_near(render_image(), 32, 32, rgba(64, 32, 32, 255));
}

TEST(two_colour_tint_shares_a_draw_with_sprites)
{
    weft_node node =
        make_skeleton(ONE_SLOT(", 'color': 'ff0000ff', 'dark': '0080ff'", SQUARE("grey", 8)));
    add_sprite(root, weft_node_material(node).texture, 0, 0);
    weft_renderer_set_batching(engine, WEFT_BATCHING_CONSECUTIVE);
    assert_int_equal(draw()->draw_calls, 1);
    assert_pixel_near(picture(), 32, 32, rgba(64, 96, 191, 255));
    assert_pixel(picture(), 1, 0, rgba(64, 64, 64, 255));
    weft_scene_set_background(engine, BLACK);
    weft_node_set_opacity(node, 0.5f);
    assert_pixel_near(render_image(), 32, 32, rgba(32, 48, 96, 255));
    assert_law_holds();
}

TEST(the_colour_of_the_node_or_an_ancestor_multiplies_a_two_colour_tint)
{
    weft_node node =
        make_skeleton(ONE_SLOT(", 'color': 'ff0000ff', 'dark': '0080ff'", SQUARE("grey", 8)));
    weft_node_set_color(node, rgba(128, 255, 0, 255));
    assert_pixel_near(render_image(), 32, 32, rgba(32, 96, 0, 255));
    weft_node_set_color(root, BLACK);
    assert_pixel(render_image(), 32, 32, BLACK);
    assert_law_holds();
}

TEST(each_blend_mode_gives_its_formula)
{
    const struct {
        const char *export;
        int level; /* of 64 over 128 */
    } modes[] = {{ONE_SLOT("", SQUARE("grey", 8)), 64},
                 {ONE_SLOT(", 'blend': 'additive'", SQUARE("grey", 8)), 192},
                 {ONE_SLOT(", 'blend': 'multiply'", SQUARE("grey", 8)), 32},
                 {ONE_SLOT(", 'blend': 'screen'", SQUARE("grey", 8)), 160}};
    weft_scene_set_background(engine, rgba(128, 128, 128, 255));
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        weft_node node = make_skeleton(modes[i].export);
        int level = modes[i].level;
        assert_pixel_near(render_image(), 32, 32, rgba(level, level, level, 255));
        weft_node_set_blend(node, WEFT_BLEND_ADD);
        level = i ? level : 192;
        assert_pixel_near(render_image(), 32, 32, rgba(level, level, level, 255));
        weft_node_destroy(node);
    }
}

TEST(a_page_is_premultiplied_if_its_atlas_its_name_or_the_caller_says_so)
{
    mount_export(ONE_SLOT("", SQUARE("veil", 8)));
    mount_text("said.atlas",
               "a.png\npma: true\nfilter: Nearest, Nearest\nveil\nbounds: 2, 0, 1, 2\n");
    mount_text("a-pma.atlas", "a.png\nfilter: Nearest, Nearest\nveil\nbounds: 2, 0, 1, 2\n");
    const weft_skeleton_data_desc ways[] = {{.path = "a.json"},
                                            {"a.json", .premultiplied = true},
                                            {"a.json", .atlas = "said.atlas"},
                                            {"a.json", .atlas = "a-pma.atlas"}};
    weft_scene_set_background(engine, BLACK);
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        weft_node node = weft_skeleton_create(
            root, &(weft_skeleton_desc){.data = weft_skeleton_data_create(engine, &ways[i])});
        assert_pixel_near(render_image(), 1, 1, i ? rgba(64, 64, 64, 255) : rgba(32, 32, 32, 255));
        weft_node_destroy(node);
    }
}

/* Also gives the distance to the nearest edge's line. */
static bool is_inside(const weft_vec2 *polygon, size_t count, weft_vec2 p, float *clearance)
{
    bool inside = false;
    *clearance = INFINITY;
    for (size_t i = 0; i < count; i++) {
        weft_vec2 a = polygon[i], b = polygon[(i + 1) % count];
        float side = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
        *clearance = fminf(*clearance, fabsf(side) / hypotf(b.x - a.x, b.y - a.y));
        inside ^= (a.y > p.y) != (b.y > p.y) && (side > 0) == (b.y > a.y);
    }
    return inside;
}

static weft_node make_clipped(const weft_vec2 *polygon, size_t count)
{
    char vertices[512] = "", export[2048];
    for (size_t i = 0, length = 0; i < count; i++)
        length += (size_t)snprintf(vertices + length, sizeof vertices - length, "%s%d,%d",
                                   i ? "," : "", (int)polygon[i].x, (int)polygon[i].y);
    (void)snprintf(
        export, sizeof export,
        VERSION_4_2 ROOT_BONE
        "'slots': [" SLOT("c", "") ", " SLOT("s", ", 'color': 'ffffff80'") "], " DEFAULT_SKIN(
            SHOWS("c", CLIP("s", "%zu", "%s")) ", " SHOWS("s", SQUARE("quarters", 64))),
        count, vertices);
    return make_skeleton(export);
}

/* At half alpha, a crack or an overlap between the pieces would show. */
TEST(clipping_keeps_exactly_what_is_inside_any_simple_polygon)
{
    weft_scene_set_background(engine, BLACK);
    for (uint32_t seed = 1, round = 0; round < 60; round++) {
        weft_vec2 polygon[14];
        size_t count = 5 + round % 10;
        for (size_t i = 0; i < count; i++) {
            float angle = (round % 3 ? 6.283f : -6.283f) * (float)i / (float)count,
                  radius = random_between(&seed, 8, 40);
            polygon[i] = (weft_vec2){roundf(radius * cosf(angle)), roundf(radius * sinf(angle))};
        }
        weft_node node = make_clipped(polygon, count);
        weft_image image = render_image();
        for (int y = 0; y < 64; y++) {
            for (int x = 0; x < 64; x++) {
                const weft_color quarters[] = {
                    {128, 0, 0, 255}, {0, 128, 0, 255}, {0, 0, 128, 255}, {128, 128, 128, 255}};
                float clearance;
                bool inside = is_inside(
                    polygon, count, (weft_vec2){(float)x - 31.5f, 31.5f - (float)y}, &clearance);
                if (clearance > 0.05f)
                    assert_pixel_near(image, x, y, inside ? quarters[y / 32 * 2 + x / 32] : BLACK);
            }
        }
        weft_node_destroy(node);
    }
}

#define BAND(y) "{'path': 'white', 'y': " #y ", 'width': 40, 'height': 4}"

TEST(a_clip_lasts_through_its_end_slot_and_ignores_another)
{
    /* clang-format off */
    weft_node node = make_skeleton(
        VERSION_4_2 ROOT_BONE
        "'slots': [" SLOT("before", "") "," SLOT("clip", "") "," SLOT("inner", "") ","
                     SLOT("end", "") "," SLOT("after", "") "], "
        DEFAULT_SKIN(SHOWS("before", BAND(10)) ","
                     SHOWS("clip", CLIP("end", "4", "0,-30, 30,-30, 30,30, 0,30")) ","
                     SHOWS("inner", CLIP("after", "3", "0,0, 1,0, 0,1")) ","
                     SHOWS("end", BAND(0)) ","
                     SHOWS("after", BAND(-10))));
    /* clang-format on */
    weft_image image = render_image();
    assert_pixel(image, 20, 22, WHITE);
    assert_pixel(image, 20, 32, CLEAR);
    assert_pixel(image, 44, 32, WHITE);
    assert_pixel(image, 20, 42, WHITE);
    assert_true(weft_skeleton_set_hidden_kinds(node, WEFT_ATTACHMENTS_CLIPPING));
    assert_pixel(render_image(), 20, 32, WHITE);
}

/* clang-format off */
#define PATCH(path, color, y) \
    "{'path': '" path "', 'color': '" color "', 'y': " #y ", 'width': 8, 'height': 8}"

static const char skinned_export[] =
    VERSION_4_2 ROOT_BONE
    "'slots': [" SLOT("hat", "") "," SLOT("coat", "") "], "
    "'skins': ["
        "{'name': 'default', 'attachments': {'hat': {'x': " PATCH("white", "ffffff", 10) ", "
                                                    "'y': " PATCH("grey", "ffffff", 10) "}}}, "
        "{'name': 'red', 'attachments': {" SHOWS("hat", PATCH("white", "ff0000", 10)) ","
                                           SHOWS("coat", PATCH("white", "ff0000", 0)) "}}, "
        "{'name': 'blue', 'attachments': {" SHOWS("coat", PATCH("white", "0000ff", 0)) "}}], "
    "'animations': {'doff': {'slots': {'hat': {'attachment': [{'time': 1}]}}}}";
/* clang-format on */

TEST(later_skins_cover_earlier_ones_and_all_cover_the_default)
{
    weft_node node = make_skeleton(skinned_export);
    assert_pixel(render_image(), 32, 32, CLEAR);
    assert_true(weft_skeleton_set_skins(node, (const char *[]){"red", "blue"}, 2));
    assert_fails(weft_skeleton_set_skins(node, (const char *[]){"red", "green"}, 2),
                 WEFT_ERROR_NOT_FOUND, "green");
    assert_pixel(render_image(), 32, 22, RED);
    assert_pixel(picture(), 32, 32, BLUE);
    assert_true(weft_skeleton_set_skins(node, NULL, 0));
    assert_pixel(render_image(), 32, 22, WHITE);
}

TEST(a_chosen_attachment_beats_the_animation_until_the_slot_is_given_back)
{
    weft_node node = make_skeleton(skinned_export);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){.animation = "doff"});
    assert_true(weft_skeleton_set_attachment(node, "hat", ""));
    assert_int_equal(draw()->commands, 0);
    assert_true(weft_skeleton_set_attachment(node, "hat", "y"));
    pass(2);
    assert_pixel(render_image(), 32, 22, rgba(64, 64, 64, 255));
    assert_string_equal(weft_skeleton_attachment(node, "hat"), "y");
    assert_true(weft_skeleton_set_attachment(node, "hat", NULL));
    assert_string_equal(weft_skeleton_attachment(node, "hat"), "");
    assert_fails(weft_skeleton_set_attachment(node, "coat", "y"), WEFT_ERROR_NOT_FOUND,
                 "\"coat\" has no attachment \"y\"");
}

TEST(a_users_shader_paints_every_slot)
{
    weft_node node = make_skeleton(ONE_SLOT(", 'blend': 'screen'", SQUARE("grey", 8)));
    draw();
    weft_node_set_shader(node, paint_shader(GREEN));
    assert_pixel(render_image(), 32, 32, GREEN);
}

static weft_node make_figure(void)
{
    return weft_skeleton_create(
        root, &(weft_skeleton_desc){
                  .file = source_path("tests/scene/nodes/skeleton/scenes/assets/figure.json"),
                  .position = {32, 32},
                  .animation = "wave"});
}

TEST(each_kind_of_attachment_can_be_hidden)
{
    weft_node node = make_figure();
    const uint32_t all = 15, kinds[] = {WEFT_ATTACHMENTS_REGIONS, WEFT_ATTACHMENTS_MESHES,
                                        WEFT_ATTACHMENTS_WEIGHTED};
    const size_t vertices[] = {20, 5, 6};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_true(weft_skeleton_set_hidden_kinds(node, all - kinds[i]));
        assert_int_equal(draw()->vertices, vertices[i]);
    }
    assert_fails(weft_skeleton_set_hidden_kinds(node, all + 1), WEFT_ERROR_ARGUMENT,
                 "WEFT_ATTACHMENTS_");
}

TEST(the_pointer_finds_it_by_its_triangles)
{
    weft_node node = make_figure();
    assert_true(weft_node_listen(node, NULL) && weft_skeleton_set_flip(node, true, false));
    draw();
    assert_true(weft_pointer_pick(engine, (weft_vec2){22, 29}).id == node.id);
    assert_false(weft_pointer_pick(engine, (weft_vec2){18, 18}).id);
}

TEST(off_screen_it_emits_nothing_until_its_animation_brings_it_back)
{
    weft_node node = make_skeleton(
        ONE_SLOT("", SQUARE("white", 8)) ", 'animations': {'come': {'bones': {'root': "
                                         "{'translate': [{'x': 9000}, {'time': 1}]}}}}");
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"come", .speed = 0.5f});
    weft_skeleton_set_speed(node, 0);
    for (int i = 0; i < 40; i++) {
        const weft_stats *stats = draw();
        assert_true(stats->commands == 0 && stats->culled == 1);
    }
    assert_non_null(strstr(weft_inspector_describe(engine, WEFT_DESCRIBE_DRAWS),
                           " 0         0         0  skeleton#0"));
    weft_skeleton_set_speed(node, 1);
    pass(2);
    assert_pixel(render_image(), 32, 32, WHITE);
}

TEST(a_skeleton_at_rest_is_not_uploaded_again)
{
    weft_node node = make_skeleton(skinned_export);
    weft_skeleton_play(node, &(weft_skeleton_play_desc){"doff", .track = 1});
    weft_skeleton_set_attachment(node, "hat", "y");
    for (int i = 0; i < 200; i++)
        assert_true(weft_director_step(engine, 0.1f));
    assert_int_equal(draw()->uploaded_bytes, 0);
    assert_non_null(strstr(weft_inspector_describe(engine, WEFT_DESCRIBE_DRAWS),
                           " 1         4         6  skeleton#0"));
}

static void count_event(weft_node node, const weft_skeleton_event *event, void *context)
{
    weft_skeleton_play(node, &(weft_skeleton_play_desc){++*(int *)context % 2 ? "squash" : NULL,
                                                        .track = event->track + 1, .fade = 0.2f});
}

TEST(steady_frames_with_fades_events_clipping_and_physics_allocate_nothing)
{
    int events = 0;
    weft_skeleton_set_listener(make_figure(), count_event, &events);
    size_t calls = 0;
    for (int i = 0; i < 256; i++) {
        calls = i <= 128 ? heap.calls : calls;
        assert_true(weft_director_step(engine, 1.0f / 32));
    }
    assert_int_equal(heap.calls, calls);
    assert_int_equal(events, 8);
}

TEST(the_frame_dump_shows_a_dark_colour)
{
    make_skeleton(ONE_SLOT(", 'dark': '0080ff'", SQUARE("grey", 8)));
    const char *path = scratch_path("dark.txt");
    assert_true(weft_inspector_capture(engine, &(weft_capture_desc){.dump = path}));
    draw();
    size_t size;
    char *dump = read_whole_file(path, &size);
    assert_non_null(strstr(dump, " #ffffffff dark #0080ff\n"));
    free(dump);
}

TEST(the_pointer_misses_what_is_hidden_or_clipped_away)
{
    const weft_vec2 right_half[] = {{0, -40}, {40, -40}, {40, 40}, {0, 40}};
    const weft_vec2 left = {20, 30}, right = {44, 30};
    weft_node node = make_clipped(right_half, COUNT_OF(right_half));
    assert_true(weft_node_listen(node, NULL));
    draw();
    assert_true(weft_pointer_pick(engine, right).id && !weft_pointer_pick(engine, left).id);
    weft_skeleton_set_hidden_kinds(node, WEFT_ATTACHMENTS_CLIPPING);
    assert_true(weft_pointer_pick(engine, left).id);
    weft_skeleton_set_hidden_kinds(node, WEFT_ATTACHMENTS_REGIONS);
    assert_false(weft_pointer_pick(engine, right).id);
}

TEST(a_descriptor_gives_the_name_the_atlas_and_the_skin)
{
    mount_export(skinned_export);
    mount_text(
        "dim.atlas",
        "a.png\nfilter: Nearest, Nearest\nwhite\nbounds: 1, 0, 1, 2\ngrey\nbounds: 1, 0, 1, 2\n");
    weft_skeleton_desc desc = {"tailor", {32, 32}, "a.json", "dim.atlas", .skin = "blue"};
    assert_string_equal(weft_node_name(weft_skeleton_create(root, &desc)), "tailor");
    assert_pixel(render_image(), 32, 32, rgba(0, 0, 64, 255));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_region_stands_upright_and_flips_about_the_origin),
        ENGINE_TEST(the_colours_of_slot_attachment_and_node_multiply),
        ENGINE_TEST(two_colour_tint_shares_a_draw_with_sprites),
        ENGINE_TEST(the_colour_of_the_node_or_an_ancestor_multiplies_a_two_colour_tint),
        ENGINE_TEST(each_blend_mode_gives_its_formula),
        ENGINE_TEST(a_page_is_premultiplied_if_its_atlas_its_name_or_the_caller_says_so),
        ENGINE_TEST(clipping_keeps_exactly_what_is_inside_any_simple_polygon),
        ENGINE_TEST(a_clip_lasts_through_its_end_slot_and_ignores_another),
        ENGINE_TEST(later_skins_cover_earlier_ones_and_all_cover_the_default),
        ENGINE_TEST(a_chosen_attachment_beats_the_animation_until_the_slot_is_given_back),
        ENGINE_TEST(a_users_shader_paints_every_slot),
        ENGINE_TEST(each_kind_of_attachment_can_be_hidden),
        ENGINE_TEST(the_pointer_finds_it_by_its_triangles),
        ENGINE_TEST(off_screen_it_emits_nothing_until_its_animation_brings_it_back),
        ENGINE_TEST(a_skeleton_at_rest_is_not_uploaded_again),
        ENGINE_TEST(steady_frames_with_fades_events_clipping_and_physics_allocate_nothing),
        ENGINE_TEST(the_frame_dump_shows_a_dark_colour),
        ENGINE_TEST(the_pointer_misses_what_is_hidden_or_clipped_away),
        ENGINE_TEST(a_descriptor_gives_the_name_the_atlas_and_the_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
