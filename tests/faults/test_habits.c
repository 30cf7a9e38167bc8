/* Every text format reads the same however it was saved, and whatever the reader's locale. */
#include "fixtures.h"

#include <locale.h>

static const habit habits[] = {
    {"CRLF", "crlf", .crlf = true},
    {"a byte-order mark", "mark", .byte_order_mark = true},
    {"other scripts and spaces", .folder = "мои 素材 é"},
    {"backslashes", "windows", .backslashes = true},
    {"all at once", "Neuer Ordner ü", true, true, true},
};

typedef bool (*show_fn)(const habit *way, const sample *which);

static bool show_scene(const habit *way, const sample *which)
{
    return weft_scene_load(engine, save_sample(way, which));
}

static bool show_recording(const habit *way, const sample *which)
{
    (void)which;
    if (!weft_replay_play(engine, fixture_path(way, "game.replay")))
        return false;
    while (weft_replay_remaining(engine))
        assert_true(weft_director_update(engine, 0));
    weft_vec2 pointer = weft_input_pointer(engine, 0);
    add_rect(root, (weft_rect){0, 0, pointer.x * 2, (float)weft_director_time(engine) * 64}, RED);
    return weft_input_held(engine, "space");
}

static bool show_save(const habit *way, const sample *which)
{
    (void)which;
    weft_save save =
        weft_save_open(engine, &(weft_save_desc){"game", .folder = fixture_path(way, "")});
    add_rect(root, (weft_rect){0, 0, (float)weft_save_number(save, "x", 0) * 2, 9}, RED);
    return strcmp(weft_save_text(save, "name", ""), "Zoë") == 0;
}

/* It has no pixels if anything was reported. */
static weft_image look(show_fn show, const habit *way, const sample *which)
{
    renew_engine();
    size_t warned = strlen(warnings());
    bool shown = show(way, which) && weft_director_step(engine, 0);
    if (!forgive_failures() && shown && strlen(warnings()) == warned)
        return weft_renderer_read_pixels(engine);
    print_error("%s%s\n", warnings() + warned, weft_last_error().message);
    return (weft_image){0};
}

static int count_differences(show_fn show, const sample *which, const habit *ways, size_t count,
                             const char *locale)
{
    int differences = 0;
    weft_image clean = look(show, &clean_habit, which);
    if (!clean.pixels || is_blank(clean))
        fail_msg("%s shows nothing", which->name);
    assert_non_null(setlocale(LC_ALL, locale));
    for (size_t i = 0; i < count; i++) {
        weft_image image = look(show, &ways[i], which);
        if (!same_bytes(image, clean)) {
            print_error("%s differs with %s in the locale %s\n", which->name, ways[i].name, locale);
            differences++;
        }
        weft_image_destroy(image);
    }
    assert_non_null(setlocale(LC_ALL, "C"));
    weft_image_destroy(clean);
    return differences;
}

static void assert_all_read_the_same(const habit *ways, size_t count, const char *locale)
{
    save_fixtures(&clean_habit);
    for (size_t i = 0; i < count; i++)
        save_fixtures(&ways[i]);
    int differences =
        count_differences(show_recording, &(sample){.name = "a recording"}, ways, count, locale) +
        count_differences(show_save, &(sample){.name = "a save"}, ways, count, locale);
    for (const sample *which = samples; which->name; which++)
        differences += count_differences(show_scene, which, ways, count, locale);
    assert_int_equal(differences, 0);
}

TEST(every_format_reads_the_same_however_it_was_saved)
{
    assert_all_read_the_same(habits, COUNT_OF(habits), "C");
}

TEST(every_format_reads_the_same_under_a_decimal_comma)
{
    set_german_locale();
    assert_non_null(setlocale(LC_ALL, "C"));
    assert_all_read_the_same(&clean_habit, 1, GERMAN_LOCALE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BORROWER_TEST(every_format_reads_the_same_however_it_was_saved),
        BORROWER_TEST(every_format_reads_the_same_under_a_decimal_comma),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
