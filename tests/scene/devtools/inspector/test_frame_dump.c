/* The frame dump, checked against what GL was really given. */
#include "busy_scene.h"

static struct {
    void (*draw_elements)(unsigned mode, int count, unsigned type, const void *offset);
    char calls[4096];
} spy;

static void spy_on_draw(unsigned mode, int count, unsigned type, const void *offset)
{
    size_t length = strlen(spy.calls);
    (void)snprintf(spy.calls + length, sizeof spy.calls - length, "  gl count %d offset %zu\n",
                   count, (size_t)offset);
    spy.draw_elements(mode, count, type, offset);
}

static void *load_with_spy(const char *name)
{
    void *function = weft_engine_gl_function(engine, name);
    void (*replacement)(unsigned, int, unsigned, const void *) = spy_on_draw;
    if (strcmp(name, "glDrawElements") == 0) {
        memcpy(&spy.draw_elements, &function, sizeof function);
        memcpy(&function, &replacement, sizeof function);
    }
    return function;
}

/* The dump of the next frame. The caller frees it. */
static char *dump_of(weft_engine own)
{
    const char *path = scratch_path("frame.txt");
    size_t size;
    spy.calls[0] = '\0';
    assert_true(weft_inspector_capture(own, &(weft_capture_desc){.dump = path}));
    assert_true(weft_director_step(own, 0));
    return read_whole_file(path, &size);
}

static size_t count_of(const char *text, const char *part)
{
    size_t count = 0, length = strlen(part);
    for (; *text; text++)
        count += *text == *part && strncmp(text, part, length) == 0;
    return count;
}

TEST(it_shows_the_count_and_offset_that_gl_was_given)
{
    weft_engine own = weft_engine_create(
        &(weft_engine_desc){.width = 64, .height = 64, .gl_loader = load_with_spy});
    build_busy_scene(own);
    for (int i = 0; i < 20; i++)
        assert_true(weft_director_step(own, 0));
    char *dump = dump_of(own);
    const char *call = spy.calls;
    for (const char *line = dump; (line = strstr(line, "  gl count")); line++) {
        size_t length = strcspn(call, "\n");
        assert_true(length && strncmp(line, call, length) == 0 && line[length] == ' ');
        call += length + 1;
    }
    assert_string_equal(call, "");
    assert_true(count_of(spy.calls, "offset 0") < count_of(spy.calls, "offset"));
    free(dump);
    assert_true(weft_engine_destroy(own));
    forgive_failures(); /* the loader is asked for functions that a driver may lack */
}

TEST(it_covers_retained_and_streamed_geometry)
{
    build_busy_scene(engine);
    for (int i = 0; i < 20; i++)
        draw();
    char *dump = dump_of(engine);
    const weft_stats *stats = weft_renderer_stats(engine);
    assert_true(count_of(dump, " retained\n") >= 2 && count_of(dump, " streamed\n") >= 1);
    assert_int_equal(count_of(dump, "\ndraw "), stats->draw_calls);
    assert_int_equal(count_of(dump, "\n  command "), stats->commands);
    assert_int_equal(count_of(dump, "\n    vertex "), stats->vertices);
    assert_int_equal(count_of(dump, "    indices 0 1 2 3 2 1\n"), 2 * CROWD + 3);
    assert_int_equal(count_of(dump, " node rect#"), 2 * CROWD);
    assert_non_null(strstr(dump, " node rect#5999\n"));
    assert_non_null(strstr(dump, "node batch/two\n    texture linear texture#2 (1 x 1)\n    vertex "
                                 "0 xy 19.5 9.5 uv 0 0 #ffffffff\n"));
    assert_non_null(strstr(dump, "vertices 3 indices 3 node wedge\n    texture linear white\n"
                                 "    vertex 0 xy 3 4 uv 0 0 #0000ffff\n"
                                 "    vertex 1 xy 12 4 uv 0 0 #0000ffff\n"
                                 "    vertex 2 xy 3 13 uv 0 0 #0000ffff\n"
                                 "    indices 2 0 1\n"));
    char screened[80];
    (void)snprintf(screened, sizeof screened, "material %08x vertices 4 indices 6 node screened\n",
                   weft_material_id(engine, (weft_material){.blend = WEFT_BLEND_SCREEN}));
    assert_non_null(strstr(dump, screened));
    free(dump);
}

TEST(two_frames_differ_only_where_the_scene_does)
{
    add_rect(root, (weft_rect){0, 0, 8, 8}, RED);
    weft_node second = add_rect(root, (weft_rect){8, 0, 8, 8}, BLUE);
    char *first = dump_of(engine), *again = dump_of(engine);
    assert_string_equal(first, again);
    assert_true(weft_node_set_color(second, GREEN));
    char *changed = dump_of(engine);
    assert_int_equal(count_of(changed, "#00ff00ff"), 4);
    for (char *color; (color = strstr(changed, "#00ff00ff"));) {
        color[3] = color[4] = '0';
        color[5] = color[6] = 'f';
    }
    assert_string_equal(strstr(first, "  gl count"), strstr(changed, "  gl count"));
    free(first);
    free(again);
    free(changed);
}

static void do_nothing(weft_affine to_clip, void *context)
{
    (void)to_clip, (void)context;
}

TEST(it_shows_a_frame_with_no_nodes_and_a_command_that_was_split)
{
    static weft_quad quads[20000];
    weft_texture target =
        weft_texture_create(engine, &(weft_texture_desc){.width = 4, .height = 2});
    const char *path = scratch_path("bare.txt");
    assert_true(weft_inspector_set_validation(engine, true));
    assert_true(weft_inspector_capture(
        engine, &(weft_capture_desc){scratch_path("bare.html"), .dump = path}));
    assert_true(weft_renderer_begin(engine, NULL));
    weft_draw_begin_group(engine, &(weft_group_desc){.target = target, .clear = true});
    weft_draw_quads(
        engine, &(weft_quads_desc){{.shader = paint_shader(RED)}, quads, .count = COUNT_OF(quads)});
    weft_draw_end_group(engine);
    weft_draw_custom(engine, &(weft_custom_desc){.draw = do_nothing});
    assert_true(weft_renderer_end(engine));

    size_t size;
    char *dump = read_whole_file(path, &size);
    assert_non_null(strstr(dump, "\nclear node -\n  target texture#2 (4 x 2)\ndraw 1 "));
    assert_non_null(strstr(dump, "  uniform paint 1 0 0 1\n  command material "));
    assert_non_null(strstr(dump, " vertices 65532 indices 98298 node -\n"));
    assert_non_null(strstr(dump, "draw 2 reason vertex_limit streamed\n"
                                 "  gl count 21702 offset 0 first_vertex 65532\n"));
    assert_int_equal(count_of(dump, "\n  continued material "), 1);
    assert_non_null(strstr(dump, "\ncustom node -\n"));
    free(dump);
}

TEST(it_shows_masks_and_how_textures_are_sampled)
{
    weft_node clip = weft_clip_create(root, &(weft_clip_desc){.cutoff = 0.25f});
    weft_texture_desc tiling = {
        .width = 1, .height = 1, .pixels = &RED, .wrap = WEFT_WRAP_MIRROR, .mipmaps = true};
    add_rect(weft_clip_mask(clip), (weft_rect){0, 0, 8, 8}, WHITE);
    add_sprite(clip, weft_texture_create(engine, &tiling), 0, 0);
    char *dump = dump_of(engine);
    assert_non_null(strstr(dump, "\n  stencil 0 step 1 cutoff 0.25\n"));
    assert_non_null(strstr(dump, "\n  stencil 1\n"));
    assert_non_null(strstr(dump, "\n    texture linear,mipmaps,mirror texture#"));
    free(dump);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(it_shows_the_count_and_offset_that_gl_was_given),
        ENGINE_TEST(it_covers_retained_and_streamed_geometry),
        ENGINE_TEST(two_frames_differ_only_where_the_scene_does),
        ENGINE_TEST(it_shows_a_frame_with_no_nodes_and_a_command_that_was_split),
        ENGINE_TEST(it_shows_masks_and_how_textures_are_sampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
