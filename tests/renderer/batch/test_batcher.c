/* The queue, the batcher and the fill, with no GL context. */
#include "support.h"

#include "renderer/batch/fill.h"
#include "renderer/queue/geometry_writer.h"

enum {
    A = 1,
    B,
    C,
    SHADED,
    ADDITIVE,
    UNPACKED,
    MORE,
    MATERIALS = MORE + 20
};

static weft_material_entry materials[MATERIALS];
static weft_queue queue;
static weft_plan plan;
static weft_reorderer reorderer;
static weft_indices scratch;

static void free_all(void)
{
    weft_queue_free(&queue);
    weft_plan_free(&plan);
    weft_reorderer_free(&reorderer);
    weft_array_free(&scratch);
}

static void add_quads(uint32_t material, uint32_t count, float x, uint32_t source)
{
    weft_quad quad = weft_quad_of_rect((weft_rect){x, 0, 10, 10}, WHITE);
    weft_geometry_writer writer = weft_writer_make(&queue, NULL);
    writer.source = source;
    for (uint32_t i = 0; i < count; i++)
        assert_true(
            weft_writer_quads(&writer, material, &(weft_quads_desc){.quads = &quad, .count = 1}));
}

/* Vertex n lies at x = n, and triangle t is (t, t + 1, t + 2), wrapped. */
static void add_mesh(uint32_t vertex_count, uint32_t index_count)
{
    weft_vertex *vertices = calloc(vertex_count, sizeof *vertices);
    uint32_t *indices = calloc(index_count, sizeof *indices);
    for (uint32_t i = 0; vertices && i < vertex_count; i++)
        vertices[i].position.x = (float)i;
    for (uint32_t i = 0; indices && i < index_count; i++)
        indices[i] = (i / 3 + i % 3) % vertex_count;
    const weft_geometry_writer writer = weft_writer_make(&queue, &scratch);
    weft_triangles_desc desc = {.vertices = vertices,
                                .vertex_count = vertex_count,
                                .indices = indices,
                                .index_count = index_count};
    assert_true(weft_check_triangles(&desc) && weft_writer_triangles(&writer, A, &desc));
    free(vertices);
    free(indices);
}

static const weft_step *batch(uint32_t optimizations)
{
    for (uint32_t i = 1; i < MATERIALS; i++)
        materials[i] = (weft_material_entry){.binding = i << WEFT_SAMPLER_BITS,
                                             .canonical = i,
                                             .merge_key = i,
                                             .is_in_atlas = i != SHADED && i != UNPACKED};
    materials[SHADED].program = 1;
    materials[ADDITIVE].binding = materials[A].binding;
    materials[ADDITIVE].key.blend = WEFT_BLEND_ADD;
    assert_true(weft_batch(
        &plan, &queue,
        &(weft_rules){
            materials, MATERIALS, false, optimizations, {.view = WEFT_IDENTITY, .margin = 0.0625f}},
        &reorderer));
    return plan.steps.items;
}

static void assert_order(const char *expected)
{
    char order[16] = "";
    for (uint32_t i = 0; i < plan.spans.count && i < 15; i++)
        order[i] = (char)weft_queue_source(&queue, &plan.spans.items[i]);
    assert_string_equal(order, expected);
}

TEST(flushes_before_the_65536th_vertex)
{
    add_quads(A, 16384, 0, 0);
    const weft_step *steps = batch(0);
    assert_int_equal(plan.pages.count, 2);
    assert_int_equal(steps[0].vertex_count, 65532);
    assert_int_equal(steps[1].vertex_count, 4);
    assert_int_equal(steps[1].reason, WEFT_REASON_VERTEX_LIMIT);
    free_all();
}

TEST(a_page_takes_exactly_65535_vertices)
{
    add_mesh(65532, 3);
    add_mesh(3, 3);
    add_mesh(1, 3);
    assert_int_equal(batch(0)->vertex_count, 65535);
    assert_int_equal(plan.steps.count, 2);
    free_all();
}

TEST(a_draw_counts_past_65535_indices)
{
    for (int i = 0; i < 12; i++)
        add_mesh(1800, 5802);
    assert_int_equal(batch(0)->index_count, 69624);
    assert_int_equal(plan.steps.count, 1);
    free_all();
}

TEST(flushes_before_the_index_buffer_overflows)
{
    add_mesh(100, 393210 - 3);
    add_mesh(100, 3);
    add_quads(A, 1, 0, 0);
    const weft_step *steps = batch(0);
    assert_int_equal(steps[0].index_count, 393210);
    assert_int_equal(steps[1].reason, WEFT_REASON_INDEX_LIMIT);
    free_all();
}

static void assert_split_keeps_every_triangle(uint32_t vertex_count, uint32_t index_count)
{
    static weft_gpu_vertex vertices[WEFT_PAGE_VERTICES];
    static uint16_t indices[WEFT_PAGE_INDICES];
    add_mesh(vertex_count, index_count);
    batch(~0u);
    uint32_t seen = 0, commands = 0;
    for (const weft_page *page = plan.pages.items; page < plan.pages.items + plan.pages.count;
         page++) {
        assert_true(page->vertex_count <= WEFT_PAGE_VERTICES &&
                    page->index_count <= WEFT_PAGE_INDICES);
        weft_fill_page_vertices(vertices, &queue, &plan, page);
        weft_fill_page_indices(indices, &queue, &plan, page);
        for (uint32_t i = 0; i < page->index_count; i++, seen++)
            assert_true(vertices[indices[i]].x == (float)((seen / 3 + seen % 3) % vertex_count));
    }
    for (uint32_t i = 0; i < plan.steps.count; i++)
        commands += plan.steps.items[i].command_count;
    assert_int_equal(seen, index_count);
    assert_int_equal(commands, 1);
    free_all();
}

TEST(an_oversized_command_is_split_by_triangles)
{
    assert_split_keeps_every_triangle(200000, 600000);
    assert_split_keeps_every_triangle(50, 900000);
}

TEST(indices_are_rebased_and_quads_keep_their_diagonal)
{
    add_mesh(3, 3);
    add_quads(A, 1, 0, 0);
    add_mesh(3, 3);
    batch(0);
    uint16_t indices[12];
    weft_fill_page_indices(indices, &queue, &plan, plan.pages.items);
    assert_memory_equal(indices, ((const uint16_t[]){0, 1, 2, 3, 4, 5, 6, 5, 4, 7, 8, 9}),
                        sizeof indices);
    free_all();
}

TEST(the_fill_writes_each_corner_with_its_own_uv)
{
    const weft_packed_quad quad = {
        {1, 2, 3, 4, 5, 6, 7, 8}, {10, 11, 12, 13}, {21, 22, 23, 24}, 99};
    const weft_gpu_vertex expected[] = {{1, 2, 10, 11, {21, 22, 23, 24}, 99},
                                        {3, 4, 10, 13, {21, 22, 23, 24}, 99},
                                        {5, 6, 12, 11, {21, 22, 23, 24}, 99},
                                        {7, 8, 12, 13, {21, 22, 23, 24}, 99}};
    weft_gpu_vertex vertices[4];
    weft_fill_quad(vertices, &quad);
    assert_memory_equal(vertices, expected, sizeof vertices);
}

/* godot#38458 */
TEST(reordering_inserts_and_never_swaps)
{
    for (int overlapping = 0; overlapping < 2; overlapping++) {
        add_quads(A, 1, 0, '1');
        add_quads(B, 1, 20, 'B');
        add_quads(C, 1, 25, 'C');
        add_quads(A, 1, overlapping ? 32 : 50, '2');
        const weft_step *steps = batch(WEFT_OPTIMIZE_REORDER);
        assert_order(overlapping ? "1BC2" : "12BC");
        assert_int_equal(plan.steps.count, overlapping ? 4 : 3);
        if (overlapping)
            assert_true(steps[3].reason == WEFT_REASON_OVERLAP && steps[3].blocker == 'C');
        free_all();
    }
}

TEST(boxes_closer_than_the_rasterisers_snapping_count_as_overlapping)
{
    add_quads(A, 1, 0, '1');
    add_quads(B, 1, 20, 'B');
    add_quads(A, 1, 30.05f, '2');
    batch(WEFT_OPTIMIZE_REORDER);
    assert_order("1B2");
    free_all();
}

TEST(any_number_of_packed_textures_share_a_draw)
{
    for (uint32_t i = 0; i < 40; i++)
        add_quads(MORE + i % 20, 1, 0, 0);
    add_quads(UNPACKED, 1, 0, 0);
    const weft_step *steps = batch(WEFT_OPTIMIZE_TEXTURES);
    assert_int_equal(plan.steps.count, 2);
    assert_true(steps[0].command_count == 40 && steps[1].reason == WEFT_REASON_TEXTURE);
    free_all();
}

TEST(only_the_built_in_program_shares_textures_and_blends)
{
    add_quads(A, 1, 0, 0);
    add_quads(ADDITIVE, 1, 0, 0);
    add_quads(SHADED, 1, 0, 0);
    assert_int_equal(batch(0)[1].reason, WEFT_REASON_BLEND);
    assert_int_equal(batch(~0u)[1].reason, WEFT_REASON_PROGRAM);
    assert_int_equal(plan.steps.items[0].command_count, 2);
    free_all();
}

/* Long commands that all overlap cost more to measure than their draws would. */
TEST(reordering_gives_up_where_it_does_not_pay)
{
    const weft_quad quads[8] = {weft_quad_of_rect((weft_rect){0, 0, 10, 10}, WHITE)};
    const weft_geometry_writer writer = weft_writer_make(&queue, NULL);
    for (uint32_t i = 0; i < 5000; i++)
        assert_true(weft_writer_quads(
            &writer, A + i % 2, &(weft_quads_desc){.quads = quads, .count = COUNT_OF(quads)}));
    batch(WEFT_OPTIMIZE_REORDER);
    uint32_t measured = 0;
    for (uint32_t i = 0; i < reorderer.result.count; i++)
        measured += (reorderer.result.items[i].flags & WEFT_COMMAND_BLOCKED) != 0;
    assert_in_range(measured, 1, 100);
    assert_int_equal(reorderer.result.count, 5000);
    free_all();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PLAIN_TEST(flushes_before_the_65536th_vertex),
        PLAIN_TEST(a_page_takes_exactly_65535_vertices),
        PLAIN_TEST(a_draw_counts_past_65535_indices),
        PLAIN_TEST(flushes_before_the_index_buffer_overflows),
        PLAIN_TEST(an_oversized_command_is_split_by_triangles),
        PLAIN_TEST(indices_are_rebased_and_quads_keep_their_diagonal),
        PLAIN_TEST(the_fill_writes_each_corner_with_its_own_uv),
        PLAIN_TEST(reordering_inserts_and_never_swaps),
        PLAIN_TEST(boxes_closer_than_the_rasterisers_snapping_count_as_overlapping),
        PLAIN_TEST(any_number_of_packed_textures_share_a_draw),
        PLAIN_TEST(only_the_built_in_program_shares_textures_and_blends),
        PLAIN_TEST(reordering_gives_up_where_it_does_not_pay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
