/* Random calls to the engine, the renderer, the director and their services. */
/* First, or its parameters would shadow the tests' `engine`. */
#include <weft/test.h>

#include "calls.h"

#define BUFFER HANDLE(quad_buffer, BUFFERS)
#define SAVE HANDLE(save, SAVES)
#define MATERIAL ((weft_material){MAYBE(TEXTURE), MAYBE(SHADER), UP_TO(3), UP_TO(2)})
#define CONTROL any_of("mouse_left mouse_left touch:1 tab enter down backspace pad_a stick_up a")
#define HITBOX ((weft_hitbox){POINT, SIZE, LENGTH})
#define OUTPUT OR_NULL(scratch_path(BOOL ? "out" : "missing/out"))

static const weft_color texels[16 * 16];

static bool drop_data(weft_file_data data)
{
    bool has_bytes = data.bytes;
    weft_file_data_destroy(data);
    return has_bytes;
}

static bool drop(weft_image image)
{
    bool has_pixels = image.pixels;
    weft_image_destroy(image);
    return has_pixels;
}

static void on_custom(weft_affine to_clip, void *context)
{
    (void)to_clip, (void)context;
    call_back(root);
}

static void on_event(weft_engine of, void *context)
{
    (void)of, (void)context;
    call_back(root);
}

static void on_captured(bool saved, void *context)
{
    (void)saved, (void)context;
    call_back(root);
}

void command_calls(void)
{
    DOES(weft_draw_triangles(ENGINE, DESC(triangles, MATERIAL, any_vertices(), BOOL ? 6 : COUNT,
                                          MAYBE(any_indices()), MAYBE(COUNT), MAYBE(AFFINE),
                                          MAYBE(NUMBER), BOOL)));
    DOES(weft_draw_quads(
        ENGINE, DESC(quads, MATERIAL, any_quads(), COUNT, MAYBE(AFFINE), MAYBE(NUMBER), BOOL)));
    DOES(weft_draw_custom(ENGINE, DESC(custom, OR_NULL(on_custom), NULL, NUMBER)));
    DOES(weft_draw_quad_range(
        ENGINE, DESC(quad_range, BUFFER, INDEX, INDEX, MATERIAL, MAYBE(AFFINE), NUMBER)));
    DOES(weft_draw_begin_group(
        ENGINE, DESC(group, MAYBE(AFFINE), BOOL, RECT, MAYBE(TEXTURE), BOOL, COLOR, NUMBER)));
    DOES(weft_draw_end_group(ENGINE));
}

static void engines(void)
{
    ASKS(weft_engine_size(ENGINE));
    DOES(weft_engine_resize(ENGINE, any_integer(1, 99), any_integer(1, 99)));
    DOES(weft_engine_set_density(ENGINE, NUMBER));
    ASKS(weft_engine_density(ENGINE));
    DOES(weft_engine_set_fullscreen(ENGINE, BOOL));
    ASKS(weft_engine_fullscreen(ENGINE));
    DOES(weft_engine_set_vsync(ENGINE, BOOL));
    ASKS(weft_engine_vsync(ENGINE));
    ASKS(weft_engine_poll(ENGINE));
    DOES(weft_engine_present(ENGINE));
    ASKS(weft_engine_gl_function(ENGINE, any_of("glClear")));
    DOES(weft_engine_mount(ENGINE, NAME, OR_NULL(texels), COUNT));
    DOES(weft_assets_preload(ENGINE, OR_NULL(((const char *[]){IMAGE, IMAGE})), COUNT % 3));
    DOES(drop_data(weft_file_data_load(ENGINE, IMAGE)));
    ASKS(weft_assets_progress(ENGINE));
    ASKS(weft_assets_failure_count(ENGINE));
    DOES(weft_assets_forget(ENGINE));
    DOES(drop(weft_image_load(NAME)));
    DOES(drop(weft_image_decode(OR_NULL(texels), COUNT)));
    DOES(weft_image_save((weft_image){INTEGER, 1, NULL}, OUTPUT));
    ASKS(weft_image_compare((weft_image){INTEGER, 1, NULL}, (weft_image){0},
                            (weft_tolerance){INTEGER, INTEGER}, NULL));
    DOES(weft_affine_invert(AFFINE, OR_NULL(&(weft_affine){0})));
    ASKS(weft_affine_apply(weft_affine_multiply(AFFINE, AFFINE), POINT));
    ASKS(weft_random_float(OR_NULL(&(weft_random){dice}), NUMBER, NUMBER));
    ASKS(weft_vec2_angle(weft_vec2_rotate(POINT, NUMBER)));
    ASKS(weft_random_int(OR_NULL(&(weft_random){dice}), INTEGER, INTEGER));
    MAKES(SAVES, weft_save_open(ENGINE, DESC(save, NAME, MAYBE(NAME), INTEGER, scratch_path(""))));
    DOES(weft_save_set_number(SAVE, NAME, NUMBER));
    DOES(weft_save_set_text(SAVE, NAME, TEXT));
    ASKS(weft_save_number(SAVE, NAME, 0));
    ASKS(weft_save_text(SAVE, NAME, NULL));
    DOES(weft_save_remove(SAVE, NAME));
    DOES(weft_save_version(SAVE));
    DOES(weft_save_path(SAVE));
    DOES(weft_save_discard(SAVE));
    DOES(weft_save_close(SAVE));
}

static void resources(void)
{
    MAKES(TEXTURES, weft_texture_create(ENGINE, DESC(texture, IMAGE, .wrap = UP_TO(2))));
    MAKES(TEXTURES, weft_texture_create(ENGINE, DESC(texture, RARELY(IMAGE), any_integer(1, 15),
                                                     any_integer(1, 15), NULL, 0, UP_TO(4),
                                                     UP_TO(2), UP_TO(2), BOOL)));
    DOES(weft_texture_update(TEXTURE, DESC(texture_update, INTEGER, INTEGER, 1, any_integer(1, 4),
                                           OR_NULL(texels), COUNT, UP_TO(4))));
    ASKS(weft_texture_size(TEXTURE));
    DOES(weft_texture_path(TEXTURE));
    ASKS(weft_texture_is_lost(TEXTURE));
    DOES(drop(weft_texture_read_pixels(TEXTURE)));
    DOES(weft_texture_destroy(TEXTURE));
    MAKES(SHADERS, weft_shader_create(
                       ENGINE, DESC(shader, any_of("../fuzz/assets/mix.frag"), RARELY(TEXT))));
    DOES(weft_shader_set_uniform(SHADER, UNIFORM, any_numbers(), COUNT));
    DOES(weft_shader_set_texture(SHADER, any_of("other steps"), TEXTURE));
    DOES(weft_shader_destroy(SHADER));
    ASKS(weft_material_id(ENGINE, MATERIAL));
    MAKES(BUFFERS, weft_quad_buffer_create(ENGINE));
    DOES(weft_quad_buffer_insert(BUFFER, INDEX, any_quads(), COUNT));
    DOES(weft_quad_buffer_set(BUFFER, INDEX, any_quads(), COUNT));
    DOES(weft_quad_buffer_remove(BUFFER, INDEX, INDEX));
    DOES(weft_quad_buffer_move(BUFFER, INDEX, INDEX));
    ASKS(weft_quad_buffer_count(BUFFER));
    DOES(weft_quad_buffer_destroy(BUFFER));
    MAKES(SHEETS, weft_sheet_create(ENGINE, DESC(sheet, any_of("assets/letters.json"),
                                                 RARELY(IMAGE), .filter = UP_TO(2))));
    MAKES(SHEETS, weft_sheet_create(ENGINE, DESC(sheet, NULL, IMAGE, RARELY(TEXTURE),
                                                 {(float)any_integer(4, 8), MAYBE(LENGTH) + 4},
                                                 RARELY(SIZE), RARELY(SIZE))));
    ASKS(weft_sheet_frame_count(SHEET));
    MAKES(FRAMES, weft_sheet_frame_at(SHEET, INDEX));
    MAKES(FRAMES, weft_sheet_frame(SHEET, any_of("letter0 0")));
    MAKES(FRAMES, weft_frame_find(ENGINE, any_of("letter1 1")));
    DOES(weft_frame_name(FRAME));
    ASKS(weft_frame_size(FRAME));
    MAKES(TEXTURES, weft_frame_texture(FRAME));
    DOES(weft_sheet_destroy(SHEET));
}

static void frames(void)
{
    DOES(weft_renderer_begin(ENGINE, DESC(begin, COLOR, BOOL, MAYBE(AFFINE))));
    STEPS(weft_renderer_end(ENGINE));
    DOES(drop(weft_renderer_read_pixels(ENGINE)));
    DOES(weft_renderer_driver(ENGINE));
    STEPS(weft_renderer_restore(ENGINE));
    DOES(weft_renderer_set_batching(ENGINE, MAYBE(UP_TO(2))));
    ASKS(weft_renderer_batching(ENGINE));
    DOES(weft_renderer_set_disabled(ENGINE, MAYBE(UP_TO(31))));
    DOES(weft_renderer_stats(ENGINE));
    DOES(weft_renderer_draw_at(ENGINE, INDEX));
    DOES(weft_renderer_set_profiler(ENGINE, (weft_profiler){0}));
    ASKS(weft_reason_name(UP_TO(15)));
    ASKS(weft_reason_text(UP_TO(15)));
    ASKS(weft_phase_name(UP_TO(4)));
    ASKS(weft_batching_name(UP_TO(2)));
    STEPS(weft_director_frame(ENGINE));
    STEPS(weft_director_step(ENGINE, SHARE));
    STEPS(weft_director_update(ENGINE, SHARE));
    ASKS(weft_director_time(ENGINE));
    ASKS(weft_director_random(ENGINE));
    DOES(weft_director_set_seed(ENGINE, INDEX));
    DOES(weft_director_add_listener(ENGINE, UP_TO(5), OR_NULL(on_event), NULL));
    DOES(weft_director_remove_listener(ENGINE, UP_TO(5), OR_NULL(on_event), NULL));
    DOES(weft_director_set_overlay(ENGINE, BOOL));
    DOES(weft_director_set_live_reload(ENGINE, BOOL));
    ASKS(weft_director_node(ENGINE, UP_TO(40)));
    DOES(weft_director_set_fixed_step(ENGINE, SHARE));
    ASKS(weft_director_fixed_fraction(ENGINE));
    DOES(weft_scene_set_background(ENGINE, COLOR));
    DOES(weft_scene_set_clear(ENGINE, BOOL));
}

static void devtools(void)
{
    DOES(weft_inspector_describe(ENGINE, UP_TO(3)));
    DOES(weft_inspector_capture(ENGINE, DESC(capture, RARELY(OUTPUT), OUTPUT, on_captured, NULL)));
    DOES(weft_inspector_set_overlays(ENGINE, MAYBE(UP_TO(15))));
    DOES(weft_inspector_set_validation(ENGINE, BOOL));
    DOES(weft_inspector_set_keys(ENGINE, OUTPUT));
    DOES(weft_inspector_set_open(ENGINE, UP_TO(20) == 0));
    DOES(weft_film_start(ENGINE, OR_NULL(scratch_path("film.gif"))));
    DOES(weft_film_stop(ENGINE));
    DOES(weft_film_discard(ENGINE));
    DOES(weft_debug_line(ENGINE, POINT, POINT, COLOR));
    DOES(weft_debug_rect(ENGINE, RECT, COLOR));
    DOES(weft_debug_circle(ENGINE, POINT, LENGTH, COLOR));
    DOES(weft_debug_text(ENGINE, POINT, COLOR, "%f", (double)NUMBER));
    DOES(weft_debug_print(ENGINE, "%*d", any_integer(0, 9) % 1000, 1));
    STEPS(weft_test_pixel(ENGINE, INTEGER, INTEGER, COLOR, INTEGER));
    DOES(weft_test_budget(ENGINE, INDEX, INDEX));
    STEPS(weft_test_law(ENGINE));
    STEPS(weft_test_step(ENGINE, is_wild() ? NAN : 0.03));
    STEPS(weft_test_image(ENGINE, DESC(reference, OUTPUT, {INTEGER, INTEGER, BOOL})));
    STEPS(weft_test_overdraw(ENGINE, NUMBER));
    STEPS(weft_test_save(ENGINE, OUTPUT));
    DOES(weft_test_texture_memory(ENGINE, INDEX));
}

static void views(void)
{
    MAKES(CAMERAS, weft_scene_camera(ENGINE));
    MAKES(CAMERAS,
          weft_camera_create(ENGINE, DESC(camera, MAYBE(RECT), BITS, COLOR, MAYBE(TEXTURE), BOOL)));
    DOES(weft_camera_destroy(CAMERA));
    DOES(weft_camera_set_viewport(CAMERA, MAYBE(RECT)));
    DOES(weft_camera_set_layers(CAMERA, BITS));
    DOES(weft_camera_set_center(CAMERA, POINT));
    DOES(weft_camera_teleport(CAMERA, POINT));
    DOES(weft_camera_set_zoom(CAMERA, SHARE));
    DOES(weft_camera_set_rotation(CAMERA, NUMBER));
    DOES(weft_camera_set_bounds(CAMERA, MAYBE(RECT)));
    ASKS(weft_camera_center(CAMERA));
    ASKS(weft_camera_zoom(CAMERA));
    ASKS(weft_camera_rotation(CAMERA));
    ASKS(weft_camera_to_screen(CAMERA, POINT));
    ASKS(weft_camera_to_world(CAMERA, POINT));
    DOES(weft_camera_follow(CAMERA, DESC(follow, NODE, POINT, SIZE, SHARE)));
    DOES(weft_camera_shake(CAMERA, LENGTH, SHARE));
    DOES(weft_screen_configure(ENGINE, DESC(screen, SIZE, UP_TO(4), COLOR, BOOL)));
    ASKS(weft_screen_area(ENGINE));
    ASKS(weft_screen_to_design(ENGINE, POINT));
    ASKS(weft_screen_to_pixels(ENGINE, POINT));
    MAKES(NODES, weft_stage_push(ENGINE, DESC(stage, NAME, UP_TO(6), SHARE, COLOR, BOOL)));
    MAKES(NODES, weft_stage_replace(ENGINE, DESC(stage, NAME, UP_TO(6), SHARE, COLOR, BOOL)));
    DOES(weft_stage_pop(ENGINE, DESC(stage, NAME, UP_TO(6), SHARE, COLOR, BOOL)));
    ASKS(weft_stage_top(ENGINE));
    ASKS(weft_stage_is_in_transition(ENGINE));
    DOES(weft_scene_load(ENGINE, any_of("cameras.scene.json assets/ball.png")));
}

static void on_press(weft_engine own, const weft_input_event *press, void *context)
{
    (void)own, (void)press;
    on_node(root, context);
}

static void input(void)
{
    DOES(weft_input_bind(ENGINE, NAME, CONTROL));
    DOES(weft_input_binding(ENGINE, NAME));
    ASKS(weft_input_pressed(ENGINE, CONTROL));
    ASKS(weft_input_released(ENGINE, CONTROL));
    ASKS(weft_input_held(ENGINE, NAME));
    ASKS(weft_input_value(ENGINE, CONTROL));
    ASKS(weft_input_axis(ENGINE, CONTROL, CONTROL));
    ASKS(weft_input_vector(ENGINE, CONTROL, CONTROL, CONTROL, CONTROL));
    ASKS(weft_input_pointer(ENGINE, INTEGER));
    ASKS(weft_input_connected(ENGINE, INTEGER));
    ASKS(weft_input_matches(ENGINE, weft_input_event_at(engine, INDEX), CONTROL));
    for (int i = 0; i < 8; i++) {
        DOES(weft_input_send(ENGINE, OR_NULL((&(weft_input_event){BOOL ? WEFT_INPUT_MOVE : UP_TO(9),
                                                                  CONTROL, MAYBE(INTEGER), SHARE,
                                                                  POINT, POINT, TEXT, BOOL}))));
        DOES(weft_input_set(ENGINE, CONTROL, BOOL ? 0 : SHARE));
    }
    ASKS(weft_pointer_pick(ENGINE, POINT));
    DOES(weft_replay_record(ENGINE, OR_NULL(scratch_path("recording"))));
    DOES(weft_input_start_text(ENGINE, RECT));
    DOES(weft_input_stop_text(ENGINE));
    ASKS(weft_input_text_active(ENGINE));
    DOES(weft_input_await_press(ENGINE, OR_NULL(&on_press), NULL));
    ASKS(weft_input_awaiting_press(ENGINE));
    DOES(weft_replay_play(ENGINE, any_of("../fuzz/seeds/recording/menu.txt")));
    DOES(weft_replay_checkpoint(ENGINE, any_of("cave")));
    ASKS(weft_replay_remaining(ENGINE));
    DOES(weft_replay_stop(ENGINE));
}

static void sounds_and_colliders(void)
{
    MAKES(SOUNDS, weft_sound_create(ENGINE, DESC(sound, RARELY(any_of("../engine/audio/tone.ogg")),
                                                 BOOL, INTEGER, MAYBE(any_integer(1, 9000)),
                                                 any_numbers(), COUNT)));
    ASKS(weft_sound_seconds(SOUND));
    ASKS(keep_handle(VOICES, weft_sound_play(SOUND, SHARE, SHARE).id));
    ASKS(keep_handle(VOICES, weft_sound_loop(SOUND, SHARE, SHARE).id));
    ASKS(weft_voice_fade_to(VOICE, SHARE, SHARE));
    MAKES(VOICES, weft_sound_cross_fade(SOUND, SHARE, SHARE));
    ASKS(weft_voice_set_pitch(VOICE, LENGTH));
    ASKS(weft_voice_pitch(VOICE));
    ASKS(weft_voice_set_pan(VOICE, SHARE));
    ASKS(weft_voice_set_paused(VOICE, BOOL));
    ASKS(weft_voice_stop(VOICE, SHARE));
    ASKS(weft_voice_is_active(VOICE));
    DOES(weft_sound_destroy(SOUND));
    DOES(weft_audio_set_volume(ENGINE, UP_TO(2), SHARE));
    ASKS(weft_audio_volume(ENGINE, UP_TO(2)));
    ASKS(weft_audio_has_device(ENGINE));

    weft_hit hit;
    uint64_t ids[MOST_ITEMS];
    ASKS(weft_hitbox_overlaps(HITBOX, HITBOX));
    ASKS(weft_hitbox_cast(HITBOX, POINT, HITBOX, OR_NULL(&hit)));
    MAKES(COLLIDERS, weft_colliders_create(ENGINE));
    for (int i = 0; i < 4; i++)
        DOES(weft_colliders_add(HANDLE(colliders, COLLIDERS), HITBOX, INDEX, BITS));
    ASKS(weft_colliders_overlapping(HANDLE(colliders, COLLIDERS), HITBOX, BITS, OR_NULL(&ids[0]),
                                    COUNT));
    ASKS(weft_colliders_cast(HANDLE(colliders, COLLIDERS), HITBOX, POINT, BITS, OR_NULL(&hit)));
    ASKS(weft_colliders_nearest(HANDLE(colliders, COLLIDERS), POINT, LENGTH, BITS,
                                OR_NULL(&ids[0])));
    DOES(weft_colliders_clear(HANDLE(colliders, COLLIDERS)));
    DOES(weft_colliders_destroy(HANDLE(colliders, COLLIDERS)));
}

const call_list engine_calls[] = {
    command_calls, engines, resources, frames, devtools, views, input, sounds_and_colliders, NULL};
