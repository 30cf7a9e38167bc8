/* Frame animation. */
#include "support.h"

static weft_sheet sheet;
static weft_node sprite;

/* Four one-pixel frames "f0" to "f3" of 100, 200, 100 and 100 ms, with these tags. */
static void load(const char *tags)
{
    char json[1024];
    int length =
        snprintf(json, sizeof json, "{\"meta\": {\"frameTags\": [%s]}, \"frames\": {", tags);
    for (int i = 0; i < 4; i++)
        length += snprintf(
            json + length, sizeof json - (size_t)length,
            "\"f%d\": {\"frame\": {\"x\": %d, \"y\": 0, \"w\": 1, \"h\": 1}, \"duration\": %d}%s",
            i, i, i == 1 ? 200 : 100, i < 3 ? "," : "}}");
    mount_text("a.json", json);
    mount_image("a.png", (weft_image){4, 1, (weft_color[]){RED, GREEN, BLUE, WHITE}});
    sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = "a.json"});
    sprite =
        weft_sprite_create(root, &(weft_sprite_desc){.position = {0.5f, 0.5f}, .frame_name = "f3"});
}

/* The numbers of the frames shown, every `step` seconds. */
static const char *frames_shown(weft_animation_desc desc, float step, size_t count)
{
    static char seen[32];
    assert_true(weft_sprite_play(sprite, &desc));
    for (size_t i = 0; i < count; i++) {
        seen[i] = weft_frame_name(weft_sprite_frame(sprite))[1];
        weft_director_update(engine, step);
    }
    seen[count] = '\0';
    return seen;
}

TEST(tags_play_in_their_direction_with_their_durations)
{
    load("{\"name\": \"on\", \"from\": 0, \"to\": 2}, {\"name\": \"back\", \"from\": 1, \"to\": 3, "
         "\"direction\": \"reverse\"},"
         "{\"name\": \"both\", \"from\": 0, \"to\": 2, \"direction\": \"pingpong\"},"
         "{\"name\": \"thrice\", \"from\": 2, \"to\": 3, \"direction\": \"pingpong_reverse\", "
         "\"repeat\": \"3\"}");
    assert_string_equal(frames_shown((weft_animation_desc){sheet, .name = "on"}, 0.1f, 9),
                        "011201120");
    assert_string_equal(frames_shown((weft_animation_desc){sheet, .name = "back"}, 0.1f, 6),
                        "321132");
    assert_string_equal(frames_shown((weft_animation_desc){sheet, .name = "both"}, 0.1f, 8),
                        "01121101");
    assert_string_equal(frames_shown((weft_animation_desc){sheet, .name = "thrice"}, 0.1f, 7),
                        "3232222");
    assert_string_equal(
        frames_shown((weft_animation_desc){sheet, "on", .frame_seconds = 1, .speed = 2}, 0.5f, 4),
        "0120");
    assert_fails(weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = "bak"}),
                 WEFT_ERROR_NOT_FOUND, "did you mean \"back\"");
}

TEST(the_frame_does_not_depend_on_the_size_of_the_steps)
{
    load("");
    for (int steps = 1; steps <= 1000; steps *= 10) {
        weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = "f"});
        for (int i = 0; i < steps; i++)
            weft_director_update(engine, 10.3f / (float)steps);
        draw();
        assert_pixel(picture(), 0, 0, BLUE);
    }
}

static void play_once_more(weft_node node, void *context)
{
    int *finishes = context;
    if (++*finishes == 1)
        weft_sprite_play(node,
                         &(weft_animation_desc){sheet, "f0", .loops = 1, .finished = play_once_more,
                                                .context = finishes});
    else
        weft_node_destroy(node);
}

TEST(a_finished_animation_can_start_another_or_destroy_its_sprite)
{
    load("");
    const weft_frame frames[] = {weft_sheet_frame(sheet, "f2"), weft_sheet_frame(sheet, "f3")};
    int finishes = 0;
    weft_animation_desc twice = {.frames = frames,
                                 .frame_count = 2,
                                 .loops = 2,
                                 .finished = play_once_more,
                                 .context = &finishes};
    assert_string_equal(frames_shown(twice, 0.1f, 5), "23230");
    assert_true(finishes == 2 && !weft_node_exists(sprite));
}

TEST(setting_a_frame_stops_the_animation_and_destroying_the_sheet_does_not)
{
    load("");
    weft_sprite_play(sprite, &(weft_animation_desc){.sheet = sheet});
    weft_sprite_set_frame(sprite, weft_sheet_frame(sheet, "f2"));
    assert_false(weft_sprite_is_playing(sprite));
    weft_sprite_play(sprite, &(weft_animation_desc){.sheet = sheet});
    assert_true(weft_sheet_destroy(sheet) && weft_director_step(engine, 0.1f));
    assert_pixel(picture(), 0, 0, GREEN);
    assert_true(weft_sprite_stop(sprite) && weft_director_step(engine, 0.3f));
    assert_pixel(picture(), 0, 0, GREEN);
}

TEST(cocos_animation_lists_loop_and_restore)
{
    load("");
    mount_text("list.plist",
               "<plist><dict><key>animations</key><dict><key>old</key><dict><key>delay</"
               "key><real>0.5</real>"
               "<key>frames</key><array><string>f1</string><string>f0</string></array></dict>"
               "<key>new</key><dict><key>delayPerUnit</key><real>0.2</real><key>loops</"
               "key><integer>2</integer>"
               "<key>restoreOriginalFrame</key><true/><key>frames</key><array>"
               "<dict><key>spriteframe</key><string>f1</string><key>delayUnits</key><real>0.5</"
               "real></dict>"
               "<dict><key>spriteframe</key><string>f2</string></dict></array></dict></dict></"
               "dict></plist>");
    weft_sheet list = weft_sheet_create(engine, &(weft_sheet_desc){.path = "list.plist"});
    assert_string_equal(frames_shown((weft_animation_desc){list, .name = "new"}, 0.1f, 8),
                        "12212233");
    assert_string_equal(frames_shown((weft_animation_desc){list, .name = "old"}, 0.25f, 5),
                        "11001");
    weft_sheet_destroy(sheet);
    assert_fails(weft_sprite_play(sprite, &(weft_animation_desc){list, .name = "old"}),
                 WEFT_ERROR_NOT_FOUND, "load its sheet first");
}

TEST(frames_that_begin_with_the_name_play_in_order_of_their_numbers)
{
    static const char *const names[] = {"run10", "walk", "ru", "run2", "sun1", "run9", "rum0"};
    char atlas[256], *end = stpcpy(atlas, "a.png\n");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        end = stpcpy(stpcpy(end, names[i]), "\nbounds: 0, 0, 1, 1\n");
    load("");
    mount_text("a.atlas", atlas);
    sheet = weft_sheet_create(engine, &(weft_sheet_desc){.path = "a.atlas"});
    static const char *const cases[][2] = {
        {"run", "run2 run9 run10 "}, {"walk", "walk "}, {"ru", "ru rum0 run2 run9 run10 "}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char seen[64] = "";
        assert_true(
            weft_sprite_play(sprite, &(weft_animation_desc){sheet, cases[i][0], .loops = 1}));
        for (end = seen; weft_sprite_is_playing(sprite); weft_director_update(engine, 0.1f))
            end = stpcpy(stpcpy(end, weft_frame_name(weft_sprite_frame(sprite))), " ");
        assert_string_equal(seen, cases[i][1]);
    }
    assert_fails(weft_sprite_play(sprite, &(weft_animation_desc){sheet, .name = "z"}),
                 WEFT_ERROR_NOT_FOUND, "no animation \"z\"");
}

TEST(an_animation_whose_first_frame_cannot_show_does_not_start)
{
    load("");
    weft_node tiled = weft_sprite_create(
        root,
        &(weft_sprite_desc){.texture = solid_texture(RED, 8), .size = {999, 999}, .tiled = true});
    assert_fails(weft_sprite_play(tiled, &(weft_animation_desc){.sheet = sheet}), WEFT_ERROR_LIMIT,
                 "tiles");
    assert_false(weft_sprite_is_playing(tiled));
}

TEST(an_animation_out_of_view_keeps_time_with_one_in_view)
{
    load("");
    weft_node_destroy(sprite);
    weft_node parent = weft_node_create(root, NULL), sprites[3];
    for (int i = 0; i < 3; i++) {
        sprites[i] = weft_sprite_create(
            parent, &(weft_sprite_desc){
                        .position = {0.5f + (float)i, 0.5f}, .sheet = sheet, .frame_name = "f0"});
        assert_true(weft_sprite_play(sprites[i], &(weft_animation_desc){.sheet = sheet}));
    }
    for (int round = 0; round < 8; round++) {
        for (int i = 1; i < 3; i++)
            weft_node_set_position(sprites[i], (weft_vec2){9000, 0});
        for (int frame = 0; frame < 70 + round; frame++) {
            weft_node_set_time_scale(parent, frame < 60 ? 1 : 0.5f * (float)round);
            assert_true(weft_director_step(engine, 0.037f));
        }
        /* The second is asked for its frame, and the third only comes back. */
        assert_int_equal(weft_sprite_frame(sprites[1]).id, weft_sprite_frame(sprites[0]).id);
        weft_node_set_position(sprites[2], (weft_vec2){2.5f, 0.5f});
        draw();
        weft_image image = picture();
        assert_pixel(image, 2, 0, image.pixels[0]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(an_animation_out_of_view_keeps_time_with_one_in_view),
        ENGINE_TEST(tags_play_in_their_direction_with_their_durations),
        ENGINE_TEST(the_frame_does_not_depend_on_the_size_of_the_steps),
        ENGINE_TEST(a_finished_animation_can_start_another_or_destroy_its_sprite),
        ENGINE_TEST(setting_a_frame_stops_the_animation_and_destroying_the_sheet_does_not),
        ENGINE_TEST(cocos_animation_lists_loop_and_restore),
        ENGINE_TEST(frames_that_begin_with_the_name_play_in_order_of_their_numbers),
        ENGINE_TEST(an_animation_whose_first_frame_cannot_show_does_not_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
