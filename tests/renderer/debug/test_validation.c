/* Validation, tested with faults that are injected between a frame's batching and its upload. */
#include "renderer/frame/batched_frame.h"

#include "support.h"

static void (*injected)(weft_batched_frame *frame);

static void inject(weft_phase phase, void *context)
{
    (void)context;
    if (phase == WEFT_PHASE_UPLOAD && injected)
        injected(weft_renderer_of(engine)->frame);
}

/* Three meshes of 30,000 indices each, in one draw that is valid until `fault` is injected. */
static bool draw_with(void (*fault)(weft_batched_frame *frame))
{
    static uint32_t indices[30000];
    const weft_vertex corners[] = {
        {{0, 0}, {0, 0}, RED}, {{2, 0}, {0, 0}, RED}, {{0, 2}, {0, 0}, RED}};
    for (uint32_t i = 0; i < COUNT_OF(indices); i++)
        indices[i] = i % 3;
    weft_node level = weft_node_create(root, &(weft_node_desc){.name = "level"});
    for (const char *name = "abc"; *name; name++)
        weft_mesh_create(level, &(weft_mesh_desc){(const char[]){*name, '\0'}, .vertices = corners,
                                                  .vertex_count = 3, .indices = indices,
                                                  .index_count = COUNT_OF(indices)});
    assert_true(weft_renderer_set_batching(engine, WEFT_BATCHING_CONSECUTIVE) &&
                weft_inspector_set_validation(engine, true) &&
                weft_renderer_set_profiler(engine, (weft_profiler){.begin = inject}));
    injected = NULL;
    assert_int_equal(draw()->draw_calls, 1);
    assert_pixel(picture(), 0, 0, RED);
    injected = fault;
    bool drawn = weft_director_step(engine, 0);
    assert_pixel(picture(), 0, 0, CLEAR); /* GL never saw it */
    return drawn;
}

static void wrap_the_count(weft_batched_frame *frame)
{
    frame->plan.steps.items[0].index_count = (uint16_t)frame->plan.steps.items[0].index_count;
}

TEST(a_count_held_in_16_bits_is_caught)
{
    assert_fails(
        draw_with(wrap_the_count), WEFT_ERROR_CHECK,
        "draw 1, node level/a: the draw counts 24464 indices, but its commands hold 90000");
}

static void index_into_the_next_mesh(weft_batched_frame *frame)
{
    frame->queue.indices.items[30007] = 3;
}

TEST(an_index_outside_its_own_command_is_caught)
{
    assert_fails(draw_with(index_into_the_next_mesh), WEFT_ERROR_CHECK,
                 "node level/b: index 7 is 3, out of range for 3 vertices");
}

static void shift_the_offset(weft_batched_frame *frame)
{
    frame->plan.steps.items[0].first_index = 1 << 28;
}

TEST(a_wrong_offset_is_caught)
{
    assert_fails(draw_with(shift_the_offset), WEFT_ERROR_CHECK, "starts at index 268435456");
}

static void lose_a_command(weft_batched_frame *frame)
{
    frame->plan.steps.items[0].command_count--;
}

TEST(a_wrong_count_of_commands_is_caught)
{
    assert_fails(draw_with(lose_a_command), WEFT_ERROR_CHECK, "counts 2 commands of 9 vertices");
}

static void corrupt_a_uv(weft_batched_frame *frame)
{
    frame->queue.vertices.items[8].v = NAN;
}

TEST(a_uv_that_is_not_a_number_is_caught)
{
    assert_fails(draw_with(corrupt_a_uv), WEFT_ERROR_CHECK, "node level/c: the uv of vertex 2");
}

TEST(a_scale_that_overflows_is_attributed_to_its_sprite_in_a_batch)
{
    weft_node batch =
        weft_batch_create(root, &(weft_batch_desc){"batch", .texture = solid_texture(RED, 4)});
    weft_sprite_create(batch, NULL);
    weft_node huge = weft_node_create(batch, &(weft_node_desc){.name = "huge"});
    weft_node_set_scale(huge, (weft_vec2){1e30f, 1});
    weft_node_set_scale(weft_sprite_create(huge, &(weft_sprite_desc){.name = "huger"}),
                        (weft_vec2){1e30f, 1});
    draw();
    assert_true(weft_inspector_set_validation(engine, true));
    assert_fails(weft_director_step(engine, 0), WEFT_ERROR_CHECK,
                 "node batch/huge/huger: vertex 0 is not finite");
    assert_true(weft_node_destroy(huge));
    draw();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(a_count_held_in_16_bits_is_caught),
        ENGINE_TEST(an_index_outside_its_own_command_is_caught),
        ENGINE_TEST(a_wrong_offset_is_caught),
        ENGINE_TEST(a_wrong_count_of_commands_is_caught),
        ENGINE_TEST(a_uv_that_is_not_a_number_is_caught),
        ENGINE_TEST(a_scale_that_overflows_is_attributed_to_its_sprite_in_a_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
