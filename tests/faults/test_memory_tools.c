/* As test_memory.c, for debug drawing, the inspector and render tests. */
#include <weft/debug.h>
#include <weft/test.h>

#include "sweep.h"

static void add_square(void)
{
    PERSIST(weft_rect_create(root, &(weft_rect_desc){.name = "square", .size = {9, 9}}).id);
}

static void sketch(void)
{
    PERSIST(weft_debug_circle(engine, (weft_vec2){30, 30}, 9, RED));
    PERSIST(weft_debug_print(engine, "a line"));
    PERSIST(weft_director_set_overlay(engine, true));
    PERSIST(weft_director_step(engine, 0));
}

static void note(bool saved, void *context)
{
    *(bool *)context = saved;
}

static bool capture(void)
{
    static bool saved;
    saved = false;
    weft_capture_desc desc = {scratch_path("frame.html"), scratch_path("frame.txt"), note, &saved};
    return weft_inspector_capture(engine, &desc) && weft_director_step(engine, 0) && saved;
}

static void inspect(void)
{
    add_square();
    PERSIST(weft_inspector_set_validation(engine, true));
    PERSIST(weft_inspector_set_overlays(engine, WEFT_OVERLAY_WIREFRAME | WEFT_OVERLAY_BATCHES));
    check_frame();
    for (weft_description what = WEFT_DESCRIBE_DRAWS; what <= WEFT_DESCRIBE_TREE; what++)
        PERSIST(weft_inspector_describe(engine, what));
    PERSIST(capture());
}

static void check_a_reference(void)
{
    weft_reference_desc reference = {scratch_path("square.png"), .update = true};
    (void)remove(reference.path);
    add_square();
    check_frame();
    PERSIST(weft_test_image(engine, &reference));
    reference.update = false;
    PERSIST(weft_test_image(engine, &reference));
    PERSIST(weft_test_pixel(engine, 4, 4, WHITE, 0));
    PERSIST(weft_test_law(engine));
}

SWEEP(debug_drawing_survives, sketch)
SWEEP(inspecting_survives, inspect)
SWEEP(checking_a_reference_survives, check_a_reference)

int main(void)
{
    const struct CMUnitTest tests[] = {
        BORROWER_TEST(debug_drawing_survives),
        BORROWER_TEST(inspecting_survives),
        BORROWER_TEST(checking_a_reference_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
