/* Frame animation. The frame is a function of the time since the start, so no error adds up. */
#include "sprites.h"

static const float default_frame_seconds = 0.1f;

/* Durations and steps come as floats, so a step that should land on a boundary can fall just short.
 */
static const double rounding = 1 + 4e-7;

typedef struct weft_player {
    double elapsed, speed;
    int loops;
    bool restores;
    weft_sprite_source original;
    void (*finished)(weft_node sprite, void *context);
    void *context;
    uint32_t shown, step_count;
    struct {
        uint32_t frame;
        double end; /* in seconds from the start of a loop */
    } steps[];
} player;

static player *player_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    return state ? state->player : NULL;
}

static void free_player(weft_scene *scene, player *playing)
{
    for (uint32_t i = 0; i < playing->step_count; i++)
        weft_frame_release(scene, playing->steps[i].frame);
    if (playing->restores) {
        weft_frame_release(scene, playing->original.frame);
        weft_texture_release(weft_scene_renderer(scene), playing->original.texture);
    }
    weft_free(playing);
}

void weft_animation_stop(weft_scene *scene, uint32_t sprite)
{
    player *playing = player_of(scene, sprite);
    if (!playing)
        return;
    free_player(scene, playing);
    weft_sprite_state_of(scene, sprite)->player = NULL;
}

static void show_step(weft_scene *scene, uint32_t sprite, player *playing, uint32_t step)
{
    if (step != playing->shown)
        weft_sprite_show(scene, sprite, (weft_sprite_source){.frame = playing->steps[step].frame});
    playing->shown = step;
}

static bool finish(weft_scene *scene, uint32_t sprite, player *playing)
{
    player ended = *playing;
    weft_node handle = weft_node_handle(scene, sprite);
    if (playing->restores)
        weft_sprite_show(scene, sprite, playing->original);
    else
        show_step(scene, sprite, playing, playing->step_count - 1);
    weft_animation_stop(scene, sprite);
    if (ended.finished)
        ended.finished(handle, ended.context);
    return weft_node_lookup(handle) && player_of(scene, sprite);
}

bool weft_animation_advance(weft_scene *scene, uint32_t sprite, float seconds)
{
    player *playing = player_of(scene, sprite);
    if (!playing)
        return false;
    playing->elapsed += (double)seconds * playing->speed;
    double time = playing->elapsed * rounding, length = playing->steps[playing->step_count - 1].end;
    if (playing->loops != WEFT_FOREVER && time >= length * playing->loops)
        return finish(scene, sprite, playing);

    time = length > 0 ? fmod(time, length) : 0;
    uint32_t step =
        playing->shown && time >= playing->steps[playing->shown - 1].end ? playing->shown : 0;
    while (step + 1 < playing->step_count && time >= playing->steps[step].end)
        step++;
    show_step(scene, sprite, playing, step);
    return true;
}

static bool listed_clip(weft_scene *scene, const weft_animation_desc *desc,
                        weft_frame_sequence *clip)
{
    if (!desc->frames || !desc->frame_count)
        return weft_fail(WEFT_ERROR_ARGUMENT, "an animation needs a sheet, or at least one frame");
    for (size_t i = 0; i < desc->frame_count; i++) {
        uint32_t frame = weft_pool_resolve(weft_scene_frames(scene), desc->frames[i].id);
        if (!frame || !weft_array_push(&clip->steps, (weft_timed_frame){frame, WEFT_NO_DURATION}))
            return false;
    }
    return true;
}

static bool choose_clip(weft_scene *scene, uint32_t sprite, const weft_animation_desc *desc,
                        weft_frame_sequence *clip)
{
    if (!(desc->frame_seconds >= 0 && isfinite(desc->frame_seconds)) ||
        !(desc->speed >= 0 && isfinite(desc->speed)) || desc->loops < WEFT_FOREVER)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "an animation's seconds, speed and loops must be finite and not negative");
    if (!(desc->sheet.id
              ? weft_sheet_sequence(scene, desc->sheet, desc->name ? desc->name : "", clip)
              : listed_clip(scene, desc, clip)))
        return false;
    uint32_t batch = weft_batch_within(scene, weft_parent_of(scene, sprite));
    for (uint32_t i = 0; batch && i < clip->steps.count; i++) {
        uint32_t texture = weft_frame_at(scene, clip->steps.items[i].frame)->texture;
        if (!weft_batch_accepts(scene, batch, sprite, texture))
            return false;
    }
    return true;
}

static player *make_player(weft_scene *scene, uint32_t sprite, const weft_animation_desc *desc,
                           const weft_frame_sequence *clip)
{
    player *made = weft_allocate(1, sizeof *made + clip->steps.count * sizeof *made->steps);
    if (!made)
        return NULL;
    int loops = desc->loops ? desc->loops : clip->loops;
    *made = (player){.speed = desc->speed > 0 ? (double)desc->speed : 1,
                     .loops = loops ? loops : WEFT_FOREVER,
                     .restores = clip->restores,
                     .original = weft_sprite_source_of(scene, sprite),
                     .finished = desc->finished,
                     .context = desc->context,

                     .step_count = clip->steps.count};
    double end = 0;
    for (uint32_t i = 0; i < clip->steps.count; i++) {
        float seconds =
            desc->frame_seconds > 0 ? desc->frame_seconds : clip->steps.items[i].seconds;
        end += (double)(seconds < 0 ? default_frame_seconds : seconds);
        made->steps[i].frame = clip->steps.items[i].frame;
        made->steps[i].end = end;
        weft_frame_retain(scene, made->steps[i].frame);
    }
    if (made->restores) {
        weft_frame_retain(scene, made->original.frame);
        weft_texture_retain(weft_scene_renderer(scene), made->original.texture);
    }
    return made;
}

bool weft_sprite_play(weft_node sprite, const weft_animation_desc *desc)
{
    weft_animation_desc whole = desc ? *desc : (weft_animation_desc){0};
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    uint32_t node = weft_node_index(sprite);
    weft_frame_sequence clip = {0};
    bool ready = scene && choose_clip(scene, node, &whole, &clip) &&
                 weft_node_need_kind_state(scene, node, sizeof(weft_sprite_state)) &&
                 weft_node_start_ticking(scene, node);
    player *made = ready ? make_player(scene, node, &whole, &clip) : NULL;
    weft_array_free(&clip.steps);
    if (!made)
        return false;
    if (!weft_sprite_show(scene, node, (weft_sprite_source){.frame = made->steps[0].frame})) {
        free_player(scene, made);
        return false;
    }
    weft_animation_stop(scene, node);
    weft_sprite_state_of(scene, node)->player = made;
    return true;
}

bool weft_sprite_stop(weft_node sprite)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (scene)
        weft_animation_stop(scene, weft_node_index(sprite));
    return scene != NULL;
}

bool weft_sprite_is_playing(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene && player_of(scene, weft_node_index(sprite));
}
