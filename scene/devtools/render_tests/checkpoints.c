/* Plays a recording to its end, and checks the frame at each of its checkpoints. */
#include "render_tests.h"

#include "engine/io/path.h"
#include "scene/behavior/replay/recording.h"

#include <weft/replay.h>

/* Plays until only `remaining` updates are left. Each frame before a checkpoint is drawn, since a
 * transition or a kept target shows earlier ones, and a frame's uploads depend on them. */
static bool play_until(weft_engine engine, size_t remaining, bool (*advance)(weft_engine, float))
{
    bool ok = true;
    while (ok && weft_replay_remaining(engine) > remaining)
        ok = advance(engine, 0);
    return ok;
}

static bool check(weft_engine engine, const char *stem, const weft_checkpoint *checkpoint,
                  weft_reference_desc reference)
{
    weft_string_builder suffix = {0}, context_name = {0};
    weft_string_printf(&suffix, ".%s.png", checkpoint->name);
    weft_string_printf(&context_name, "checkpoint %s", checkpoint->name);
    char *path = suffix.failed ? NULL : weft_path_with_extension(stem, weft_string_text(&suffix));
    reference.path = path;
    bool ok = path && weft_test_image(engine, &reference);

    weft_error_context context;
    weft_context_push_file(&context, weft_string_text(&context_name));
    ok &= weft_check_budget(engine, &checkpoint->budget);
    weft_context_pop(&context);
    weft_free(path);
    weft_string_free(&suffix);
    weft_string_free(&context_name);
    return ok;
}

static bool check_all(weft_engine engine, const weft_reference_desc *desc)
{
    const weft_scene *scene = weft_scene_of(engine);
    const weft_replay_script *script = scene ? weft_replay_script_of(scene) : NULL;
    if (!script)
        return scene &&
               weft_fail(WEFT_ERROR_STATE, "call weft_replay_play() before the game starts");
    if (!script->checkpoints.count)
        return weft_fail(WEFT_ERROR_STATE,
                         "%s has no line such as \"checkpoint NAME\", so there is "
                         "nothing to check",
                         script->path);
    bool passed = true;
    for (uint32_t i = 0; i < script->checkpoints.count; i++) {
        const weft_checkpoint checkpoint = script->checkpoints.items[i];
        const size_t remaining = script->updates - checkpoint.update;
        const bool is_due = weft_replay_remaining(engine) == remaining;
        if (weft_replay_remaining(engine) < remaining)
            return weft_fail(WEFT_ERROR_STATE,
                             "the replay has passed the checkpoint \"%s\", or was "
                             "stopped",
                             checkpoint.name);
        if (!(is_due ? weft_director_redraw(engine)
                     : play_until(engine, remaining, weft_director_step)))
            return false;
        passed &= check(engine, desc->path ? desc->path : script->path, &checkpoint, *desc);
    }
    return play_until(engine, 0, weft_director_update) && passed;
}

bool weft_test_replay(weft_engine engine, const weft_reference_desc *desc)
{
    return weft_conclude_check(check_all(engine, desc ? desc : &(const weft_reference_desc){0}));
}
