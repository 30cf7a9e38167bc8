/* Frame animation for sprites. The frame that is shown is computed from the time since the start,
 * so no error accumulates from one update to the next. */
#include "sprites.h"

static const float default_frame_seconds = 0.1f;

/* Durations and time steps are floats, so a time that should land on a frame boundary can fall just
 * short of it. The elapsed time is multiplied by this to make up for that. */
static const double boundary_tolerance = 1 + 4e-7;

/* The animation that a sprite is playing. It holds a reference to each of its frames. */
typedef struct weft_animation_player {
    double elapsed, speed;
    int loops;
    bool restores; /* shows `original` again after the last loop */
    weft_sprite_source original;
    void (*finished)(weft_node sprite, void *context);
    void *context;
    uint32_t current_step, step_count;
    struct {
        uint32_t frame;
        double end; /* in seconds from the start of a loop */
    } steps[];
} animation_player;

static animation_player *player_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    return state ? state->player : NULL;
}

static void free_player(weft_scene *scene, animation_player *player)
{
    for (uint32_t i = 0; i < player->step_count; i++)
        weft_frame_release(scene, player->steps[i].frame);
    if (player->restores) {
        weft_frame_release(scene, player->original.frame);
        weft_texture_release(weft_scene_renderer(scene), player->original.texture);
    }
    weft_free(player);
}

void weft_sprite_stop_animation(weft_scene *scene, uint32_t sprite)
{
    animation_player *player = player_of(scene, sprite);
    if (!player)
        return;
    free_player(scene, player);
    weft_sprite_state_of(scene, sprite)->player = NULL;
}

static void show_step(weft_scene *scene, uint32_t sprite, animation_player *player, uint32_t step)
{
    if (step != player->current_step)
        weft_sprite_show(scene, sprite, (weft_sprite_source){.frame = player->steps[step].frame});
    player->current_step = step;
}

/* Returns whether the sprite still needs updates. The callback may destroy it, or start another
 * animation. */
static bool finish(weft_scene *scene, uint32_t sprite, animation_player *player)
{
    animation_player ended = *player;
    weft_node handle = weft_node_handle(scene, sprite);
    if (player->restores)
        weft_sprite_show(scene, sprite, player->original);
    else
        show_step(scene, sprite, player, player->step_count - 1);
    weft_sprite_stop_animation(scene, sprite);
    if (ended.finished)
        ended.finished(handle, ended.context);
    return weft_node_lookup(handle) && player_of(scene, sprite);
}

bool weft_sprite_advance_animation(weft_scene *scene, uint32_t sprite, float seconds)
{
    animation_player *player = player_of(scene, sprite);
    if (!player)
        return false;
    player->elapsed += (double)seconds * player->speed;
    double time = player->elapsed * boundary_tolerance,
           length = player->steps[player->step_count - 1].end;
    if (player->loops != WEFT_FOREVER && time >= length * player->loops)
        return finish(scene, sprite, player);

    time = length > 0 ? fmod(time, length) : 0;
    /* Search from the current step, unless the animation has looped back. */
    uint32_t step = player->current_step && time >= player->steps[player->current_step - 1].end
                        ? player->current_step
                        : 0;
    while (step + 1 < player->step_count && time >= player->steps[step].end)
        step++;
    show_step(scene, sprite, player, step);
    return true;
}

static bool sequence_from_list(weft_scene *scene, const weft_animation_desc *desc,
                               weft_frame_sequence *sequence)
{
    if (!desc->frames || !desc->frame_count)
        return weft_fail(WEFT_ERROR_ARGUMENT, "an animation needs a sheet, or at least one frame");
    for (size_t i = 0; i < desc->frame_count; i++) {
        uint32_t frame = weft_pool_resolve(weft_scene_frames(scene), desc->frames[i].id);
        if (!frame ||
            !weft_array_push(&sequence->steps, (weft_timed_frame){frame, WEFT_NO_DURATION}))
            return false;
    }
    return true;
}

/* Checks the descriptor and finds its frames. In a batch node, all of them must be on its
 * texture. */
static bool resolve_sequence(weft_scene *scene, uint32_t sprite, const weft_animation_desc *desc,
                             weft_frame_sequence *sequence)
{
    if (!(desc->frame_seconds >= 0 && isfinite(desc->frame_seconds)) ||
        !(desc->speed >= 0 && isfinite(desc->speed)) || desc->loops < WEFT_FOREVER)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "an animation's seconds, speed and loops must be finite and not negative");
    if (!(desc->sheet.id
              ? weft_sheet_sequence(scene, desc->sheet, desc->name ? desc->name : "", sequence)
              : sequence_from_list(scene, desc, sequence)))
        return false;
    uint32_t batch = weft_batch_within(scene, weft_parent_of(scene, sprite));
    for (uint32_t i = 0; batch && i < sequence->steps.count; i++) {
        uint32_t texture = weft_frame_at(scene, sequence->steps.items[i].frame)->texture;
        if (!weft_batch_accepts(scene, batch, sprite, texture))
            return false;
    }
    return true;
}

static animation_player *create_player(weft_scene *scene, uint32_t sprite,
                                       const weft_animation_desc *desc,
                                       const weft_frame_sequence *sequence)
{
    animation_player *player =
        weft_allocate(1, sizeof *player + sequence->steps.count * sizeof *player->steps);
    if (!player)
        return NULL;
    int loops = desc->loops ? desc->loops : sequence->loops;
    *player = (animation_player){.speed = desc->speed > 0 ? (double)desc->speed : 1,
                                 .loops = loops ? loops : WEFT_FOREVER,
                                 .restores = sequence->restores,
                                 .original = weft_sprite_source_of(scene, sprite),
                                 .finished = desc->finished,
                                 .context = desc->context,
                                 .step_count = sequence->steps.count};
    double end = 0;
    for (uint32_t i = 0; i < sequence->steps.count; i++) {
        float seconds =
            desc->frame_seconds > 0 ? desc->frame_seconds : sequence->steps.items[i].seconds;
        end += (double)(seconds < 0 ? default_frame_seconds : seconds);
        player->steps[i].frame = sequence->steps.items[i].frame;
        player->steps[i].end = end;
        weft_frame_retain(scene, player->steps[i].frame);
    }
    if (player->restores) {
        weft_frame_retain(scene, player->original.frame);
        weft_texture_retain(weft_scene_renderer(scene), player->original.texture);
    }
    return player;
}

bool weft_sprite_play(weft_node sprite, const weft_animation_desc *desc)
{
    desc = desc ? desc : &(const weft_animation_desc){0};
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    uint32_t node = weft_node_index(sprite);
    weft_frame_sequence sequence = {0};
    bool ready = scene && resolve_sequence(scene, node, desc, &sequence) &&
                 weft_node_need_kind_state(scene, node, sizeof(weft_sprite_state)) &&
                 weft_node_start_ticking(scene, node);
    animation_player *player = ready ? create_player(scene, node, desc, &sequence) : NULL;
    weft_array_free(&sequence.steps);
    if (!player)
        return false;
    if (!weft_sprite_show(scene, node, (weft_sprite_source){.frame = player->steps[0].frame})) {
        free_player(scene, player);
        return false;
    }
    weft_sprite_stop_animation(scene, node);
    weft_sprite_state_of(scene, node)->player = player;
    return true;
}

bool weft_sprite_stop(weft_node sprite)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (scene)
        weft_sprite_stop_animation(scene, weft_node_index(sprite));
    return scene != NULL;
}

bool weft_sprite_is_playing(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene && player_of(scene, weft_node_index(sprite));
}
