/* Whichever allocation fails, the call says so and can be made again, and nothing leaks. */
#include "sweep.h"

static char scene_path[FILENAME_MAX];

static void load_and_draw(void)
{
    PERSIST(weft_scene_load(engine, scene_path));
    for (int frame = 0; frame < 3; frame++) /* until its geometry is retained */
        check_frame();
    for (int frame = 0; frame < 2; frame++)
        PERSIST(weft_director_step(engine, 0.3f));
}

static void a_sample_survives(void **state)
{
    const sample *which = *state;
    (void)snprintf(scene_path, sizeof scene_path, "%s", save_sample(&clean_habit, which));
    assert_int_equal(sweep(which->name, load_and_draw), 0);
}

static weft_node add_square(weft_node parent, weft_color color)
{
    weft_node square;
    PERSIST(
        (square = weft_rect_create(parent, &(weft_rect_desc){.size = {9, 9}, .color = color})).id);
    return square;
}

static void start_an_engine(void)
{
    weft_engine other;
    PERSIST((other = weft_engine_create(&(weft_engine_desc){.headless = true})).id);
    PERSIST(weft_scene_root(other).id);
    weft_engine_destroy(other);
}

static bool wants_device;

static void play_sounds(void)
{
    static const float silence[64];
    const weft_sound_desc descs[] = {{.samples = silence, .sample_count = COUNT_OF(silence)},
                                     {.path = fixture("tone.ogg")},
                                     {.path = fixture("tone.ogg"), .music = true}};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        weft_sound sound;
        weft_voice voice;
        PERSIST((sound = weft_sound_create(engine, &descs[i])).id);
        demand(weft_audio_has_device(engine) == wants_device,
               "the device is not as it was asked for");
        PERSIST((voice = weft_sound_loop(sound, 1, 0)).id);
        PERSIST(weft_director_update(engine, 0.1f));
        demand(weft_voice_is_active(voice), "the voice has ended");
    }
}

static void keep_a_save(void)
{
    weft_save save;
    PERSIST((save = weft_save_open(engine, &(weft_save_desc){"game", .folder = fixture("")})).id);
    demand(weft_save_number(save, "x", 0) == 20.5, "the saved value is lost");
    PERSIST(weft_save_set_text(save, "level", "caves"));
    PERSIST(weft_save_write(save));
}

/* An update that has no memory for an event reports that, and goes on without it. */
static bool update_wholly(float seconds)
{
    demand(weft_director_update(engine, seconds), "the update failed");
    return !take_reports();
}

/* A recording that could not keep an update is given up, and must not be saved as if whole. */
static void record_and_replay(void)
{
    (void)remove(fixture("new.replay"));
    PERSIST(weft_input_bind(engine, "jump", "space"));
    PERSIST(weft_replay_record(engine, fixture("new.replay")));
    PERSIST(weft_input_set(engine, "jump", 1));
    bool whole = update_wholly(0.125f);
    bool saved = weft_replay_stop(engine);
    if (!saved) {
        demand(take_reports(), "the recording was lost in silence");
        PERSIST(weft_replay_stop(engine));
        return;
    }
    PERSIST(weft_replay_play(engine, fixture("new.replay")));
    while (weft_replay_remaining(engine))
        whole &= update_wholly(0);
    demand(!whole || weft_input_held(engine, "jump"), "the replay lost a press");
}

static void run_actions(void)
{
    static const weft_vec2 way[] = {{0, 0}, {30, 9}, {40, 40}};
    weft_node square = add_square(root, RED), doomed = add_square(root, BLUE);
    PERSIST(weft_node_run(square, weft_sequence(weft_move_along(way, 3, 0.1f),
                                                weft_repeat(2, weft_rotate_by(20, 0.1f))))
                .id);
    PERSIST(weft_node_run(doomed, weft_destroy_self()).id);
    PERSIST(weft_node_set_time_scale(square, 2));
    PERSIST(weft_director_update(engine, 1));
    check_frame();
}

static void type_in_a_field(void)
{
    weft_node field;
    PERSIST((field = weft_text_field_create(root, &(weft_widget_desc){.size = {60, 0}})).id);
    PERSIST(weft_widget_set_text(field, "a"));
    PERSIST(weft_widget_focus(field));
    check_frame();
    PERSIST(weft_input_send(engine, &(weft_input_event){WEFT_INPUT_TEXT, .text = "b"}));
    demand(!update_wholly(0) || strcmp(weft_widget_text(field), "ab") == 0, "nothing was typed");
    PERSIST(weft_widget_set_text(field, "c"));
    check_frame();
}

static void change_scenes(void)
{
    weft_node scene;
    PERSIST((scene = weft_stage_push(engine, &(weft_stage_desc){.name = "title"})).id);
    add_square(scene, RED);
    PERSIST(weft_camera_create(engine, &(weft_camera_desc){.viewport = {32, 32, 32, 32}}).id);
    check_frame();
    const weft_stage_desc level = {"level", .transition = WEFT_TRANSITION_GRID};
    PERSIST((scene = weft_stage_push(engine, &level)).id);
    add_square(scene, GREEN);
    PERSIST(weft_director_step(engine, 0.1f));
    const weft_stage_desc next = {"next", .transition = WEFT_TRANSITION_FADE};
    PERSIST((scene = weft_stage_replace(engine, &next)).id);
    add_square(scene, BLUE);
    PERSIST(weft_director_update(engine, 1));
    check_frame();
    PERSIST(weft_stage_pop(engine, NULL));
    check_frame();
}

/* Enough for reordering, shared draws, retention and spatial culling to take part. */
static void pan_over_a_crowd(void)
{
    static const char *const images[] = {"dot.bmp", "dot.tga", "ball.png"};
    weft_texture textures[COUNT_OF(images)];
    weft_node world, sprite;
    for (size_t i = 0; i < COUNT_OF(images); i++)
        PERSIST((textures[i] =
                     weft_texture_create(engine, &(weft_texture_desc){.path = fixture(images[i])}))
                    .id);
    PERSIST((world = weft_node_create(root, NULL)).id);
    for (int i = 0; i < 900; i++) {
        int row = i / 30;
        weft_sprite_desc desc = {.position = {(float)(i % 30) * 11, (float)row * 11},
                                 .texture = textures[i % 3]};
        PERSIST((sprite = weft_sprite_create(world, &desc)).id);
    }
    for (int frame = 0; frame < 4; frame++)
        check_frame();
    PERSIST(weft_node_set_position(sprite, (weft_vec2){30, 30}));
    PERSIST(weft_node_set_z(sprite, -1));
    check_frame();
    PERSIST(weft_node_destroy(sprite));
    PERSIST(weft_node_set_position(world, (weft_vec2){-200, -200}));
    check_frame();
    check_frame();
}

static void preview_assets(void)
{
    static const char *const names[] = {"sheet.json", "text.fnt", "map.tmj", "ball.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        PERSIST(weft_node_load(root, fixture(names[i])));
    check_frame();
}

static void collide(void)
{
    weft_colliders set;
    uint64_t found[4];
    size_t count;
    PERSIST((set = weft_colliders_create(engine)).id);
    for (int i = 0; i < 100; i++)
        PERSIST(weft_colliders_add(set, weft_hitbox_circle((weft_vec2){(float)i * 9, 0}, 2),
                                   (uint64_t)i, 1));
    PERSIST((count = weft_colliders_overlapping(set, weft_hitbox_circle((weft_vec2){90, 0}, 2), 1,
                                                found, 4)));
    demand(count == 1 && found[0] == 10, "the wrong collider was found");
}

static void lose_the_context(void)
{
    size_t countdown = heap.calls_until_failure;
    heap.calls_until_failure = 0;
    assert_true(weft_scene_load(engine, scene_path));
    add_sprite(root, solid_texture(GREEN, 4), 50, 50);
    draw();
    heap.calls_until_failure = countdown;
    PERSIST(weft_renderer_restore(engine));
    check_frame();
}

static void save_a_picture(void)
{
    weft_image image;
    add_square(root, RED);
    check_frame();
    PERSIST((image = weft_renderer_read_pixels(engine)).pixels);
    PERSIST(weft_image_save(image, fixture("saved.png")));
    weft_image_destroy(image);
}

SWEEP(starting_survives, start_an_engine)
SWEEP(sound_survives, play_sounds)
SWEEP(a_save_survives, keep_a_save)
SWEEP(a_recording_survives, record_and_replay)
SWEEP(actions_survive, run_actions)
SWEEP(typing_survives, type_in_a_field)
SWEEP(a_change_of_scene_survives, change_scenes)
SWEEP(a_crowd_survives, pan_over_a_crowd)
SWEEP(previews_survive, preview_assets)
SWEEP(colliders_survive, collide)
SWEEP(saving_a_picture_survives, save_a_picture)

/* A headless engine opens only SDL's driver that plays into a file. */
TEST(sound_on_a_device_survives)
{
    if (!HAS_AUDIO)
        skip();
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", scratch_path("played.raw"), 1);
    wants_device = true;
    int faults = sweep("play_sounds on a device", play_sounds);
    wants_device = false;
    unsetenv("SDL_AUDIODRIVER");
    assert_int_equal(faults, 0);
}

TEST(restoring_a_context_survives)
{
    const sample kept = {
        .nodes = "{'type': 'layer', 'size': [64, 64], 'children': [{'type': 'label', 'text': 'a'},"
                 " {'type': 'tilemap', 'file': '$map.tmj', 'position': [0, 30]}]},"
                 "{'type': 'sprite', 'image': '$ball.png', 'position': [40, 9],"
                 " 'shader': '$tint.frag', 'uniforms': {'tint': '#e5484d'}}"};
    (void)snprintf(scene_path, sizeof scene_path, "%s", save_sample(&clean_habit, &kept));
    assert_int_equal(sweep("lose_the_context", lose_the_context), 0);
}

/* An argument picks the tests whose names match it, as in "*shader*". */
int main(int argc, char **argv)
{
    struct CMUnitTest tests[64] = {
        ENGINE_TEST(starting_survives),
        ENGINE_TEST(sound_survives),
        ENGINE_TEST(sound_on_a_device_survives),
        ENGINE_TEST(a_save_survives),
        ENGINE_TEST(a_recording_survives),
        BORROWER_TEST(actions_survive),
        BORROWER_TEST(typing_survives),
        BORROWER_TEST(a_crowd_survives),
        BORROWER_TEST(previews_survive),
        BORROWER_TEST(colliders_survive),
        BORROWER_TEST(a_change_of_scene_survives),
        BORROWER_TEST(saving_a_picture_survives),
        ENGINE_TEST(restoring_a_context_survives),
    };
    size_t count = 0;
    while (tests[count].name)
        count++;
    for (sample *which = samples; which->name; which++) {
        assert_in_range(count, 0, COUNT_OF(tests) - 1);
        tests[count++] = (struct CMUnitTest){which->name, a_sample_survives, open_borrower,
                                             close_borrower, which};
    }
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests("tests", tests, count, save_clean_fixtures, NULL);
}
