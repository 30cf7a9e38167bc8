/* The public functions for recording and replay, and the feature hooks that handle each update. */
#include "recording.h"

#include "engine/base/failure.h"
#include "engine/io/path.h"

#include <weft/director.h>
#include <weft/replay.h>

typedef struct playback {
    weft_recording recording; /* its `updates` counts down */
    uint32_t run, updates_into_run, signal;
    double deadline; /* the weft_clock() time at which the last update should end */
} playback;

typedef struct replay_state {
    playback playing;
    weft_replay_script script;
    char *path; /* of the file being recorded, or NULL */
    weft_recording_writer writer;
} replay_state;

static void stop_playing(weft_scene *scene, playback *playing)
{
    weft_recording_free(&playing->recording);
    *playing = (playback){0};
    weft_input *input = &weft_scene_core(scene)->input;
    weft_input_release_all(input);
    for (int pad = 1; pad <= WEFT_MAX_DEVICES; pad++) {
        if (input->levels.connected & 1u << pad)
            weft_input_queue(
                input, (weft_queued_event){WEFT_INPUT_DISCONNECT, .control.device = (uint8_t)pad});
    }
    weft_pads_queue_connections(weft_scene_core(scene));
}

static void discard_writer(replay_state *state)
{
    weft_free(state->path);
    weft_string_free(&state->writer.text);
    weft_array_free(&state->writer.checkpoints);
    state->path = NULL;
    state->writer = (weft_recording_writer){0};
}

static void free_script(weft_replay_script *script)
{
    weft_free(script->path);
    weft_array_free(&script->checkpoints);
}

static const weft_feature replay_feature;

static void release(weft_scene *scene, void *context)
{
    (void)scene;
    replay_state *state = context;
    if (state->path)
        weft_recording_save(&state->writer, state->path);
    discard_writer(state);
    weft_recording_free(&state->playing.recording);
    free_script(&state->script);
}

static replay_state *state_for(weft_scene *scene, const char *path)
{
    if (scene && !path)
        weft_report(WEFT_ERROR_ARGUMENT, "a recording needs a path");
    return scene && path ? weft_feature_need(scene, &replay_feature) : NULL;
}

bool weft_replay_record(weft_engine engine, const char *path)
{
    weft_scene *scene = weft_scene_of(engine);
    replay_state *state = state_for(scene, path);
    if (!state)
        return false;
    if (state->path)
        return weft_fail(WEFT_ERROR_STATE, "%s is being recorded; call weft_replay_stop() first",
                         state->path);
    weft_recording_begin(&state->writer, weft_scene_seed(scene));
    state->path = state->writer.text.failed ? NULL : weft_path_normalize(path);
    if (!state->path) {
        discard_writer(state);
        return false;
    }
    weft_input_restart(&weft_scene_core(scene)->input);
    weft_pads_queue_connections(weft_scene_core(scene));
    return true;
}

/* A window's density is set by its display, so it takes the recorded size in points. */
static bool apply_size(const weft_scene *scene, const weft_recording_run *run)
{
    weft_core *core = weft_scene_core(scene);
    if (!run->width)
        return true;
    if (core->surface != WEFT_SURFACE_WINDOW)
        core->density = run->density;
    float scale = core->density / run->density;
    return weft_engine_resize(core->handle, (int)ceilf((float)run->width * scale),
                              (int)ceilf((float)run->height * scale));
}

bool weft_replay_play(weft_engine engine, const char *path)
{
    weft_scene *scene = weft_scene_of(engine);
    replay_state *state = state_for(scene, path);
    char *normalized = state ? weft_path_normalize(path) : NULL;
    weft_recording recording = {0};
    if (!normalized || !weft_recording_read(&recording, weft_scene_mounts(scene), normalized) ||
        (recording.updates && !apply_size(scene, &recording.runs.items[0]))) {
        weft_recording_free(&recording);
        weft_free(normalized);
        return false;
    }
    weft_recording_free(&state->playing.recording);
    free_script(&state->script);
    state->script = (weft_replay_script){normalized, recording.updates, recording.checkpoints};
    recording.checkpoints = (weft_checkpoints){0};
    state->playing = (playback){.recording = recording};
    weft_director_set_seed(weft_scene_engine(scene), recording.seed);
    weft_input_restart(&weft_scene_core(scene)->input);
    return true;
}

const weft_replay_script *weft_replay_script_of(const weft_scene *scene)
{
    const replay_state *state = weft_feature_state(scene, &replay_feature);
    return state && state->script.path ? &state->script : NULL;
}

bool weft_replay_checkpoint(weft_engine engine, const char *name)
{
    const weft_scene *scene = weft_scene_of(engine);
    replay_state *state = scene ? weft_feature_state(scene, &replay_feature) : NULL;
    if (!state || !state->path)
        return scene != NULL;
    return weft_recording_add_checkpoint(&state->writer, name ? name : "");
}

size_t weft_replay_remaining(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    const replay_state *state = scene ? weft_feature_state(scene, &replay_feature) : NULL;
    return state ? state->playing.recording.updates : 0;
}

bool weft_replay_stop(weft_engine engine)
{
    weft_scene *scene = weft_scene_of(engine);
    replay_state *state = scene ? weft_feature_state(scene, &replay_feature) : NULL;
    if (!state)
        return scene != NULL;
    if (state->playing.recording.updates)
        stop_playing(scene, &state->playing);
    bool saved = !state->path || weft_recording_save(&state->writer, state->path);
    if (state->path && state->writer.text.failed)
        weft_report(WEFT_ERROR_MEMORY, "%s: the recording is lost, for lack of memory",
                    state->path);
    if (saved || state->writer.text.failed)
        discard_writer(state);
    return saved;
}

static void queue_signals(weft_input *input, playback *playing, uint32_t count)
{
    for (; count; count--) {
        weft_queued_event signal = playing->recording.signals.items[playing->signal++];
        const char *text = playing->recording.file.data + signal.text;
        if (signal.type == WEFT_INPUT_TEXT)
            weft_input_queue_text(input, text, strlen(text));
        else
            weft_input_queue(input, signal);
    }
}

/* Slows a replay in a window to real time. The wait is capped, since a long step is a jump in time
 * that nobody wants to sit through. */
static void wait_for_step(playback *playing, float seconds)
{
    double now = weft_clock(), max_wait = 0.25;
    playing->deadline = fmax(playing->deadline + fmin(seconds, max_wait), now);
    weft_sleep(playing->deadline - now);
}

static float before_input(weft_scene *scene, void *context, float seconds)
{
    replay_state *state = context;
    if (!state->playing.recording.updates)
        return seconds;
    playback *playing = &state->playing;
    const weft_recording_run *run = &playing->recording.runs.items[playing->run];
    weft_input_drop_pending(&weft_scene_core(scene)->input);
    if (!playing->updates_into_run) {
        apply_size(scene, run);
        queue_signals(&weft_scene_core(scene)->input, playing, run->signal_count);
    }
    if (++playing->updates_into_run == run->updates) {
        playing->run++;
        playing->updates_into_run = 0;
    }
    playing->recording.updates--;
    if (weft_scene_core(scene)->surface == WEFT_SURFACE_WINDOW)
        wait_for_step(playing, run->seconds);
    return run->seconds;
}

static void after_input(weft_scene *scene, void *context, float seconds)
{
    replay_state *state = context;
    /* A recording that was started by an event's callback begins with the next update. */
    if (state->path && !weft_scene_core(scene)->input.restarting)
        weft_recording_add_update(&state->writer, weft_scene_core(scene), seconds);
    if (state->playing.recording.file.data && !state->playing.recording.updates)
        stop_playing(scene, &state->playing);
}

static const weft_feature replay_feature = {
    .id = WEFT_FEATURE_REPLAY,
    .state_size = sizeof(replay_state),
    .before_input = before_input,
    .after_input = after_input,
    .release = release,
};
