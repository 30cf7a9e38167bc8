/* Starts, advances and stops the animations of sprites. */
#include "player.h"

static const float default_frame_seconds = 0.1f;

static void release_timeline(weft_scene *scene, weft_timeline *timeline)
{
    if (--timeline->references)
        return;
    if (*weft_last_timeline(scene) == timeline)
        *weft_last_timeline(scene) = NULL;
    for (uint32_t i = 0; i < timeline->step_count; i++)
        weft_frame_release(scene, timeline->steps[i].frame);
    weft_free(timeline);
}

static void free_player(weft_scene *scene, weft_animation_player *player)
{
    release_timeline(scene, player->timeline);
    if (player->restores) {
        weft_frame_release(scene, player->original.frame);
        weft_texture_release(weft_scene_renderer(scene), player->original.texture);
    }
    weft_free(player);
}

void weft_sprite_stop_animation(weft_scene *scene, uint32_t sprite)
{
    weft_animation_player *player = weft_player_of(scene, sprite);
    if (!player)
        return;
    if (player->loop_index)
        weft_loop_remove(scene, player);
    free_player(scene, player);
    weft_sprite_state_of(scene, sprite)->player = NULL;
}

static void show_step(weft_scene *scene, uint32_t sprite, weft_animation_player *player,
                      uint32_t step)
{
    if (step != player->current_step)
        weft_sprite_show(scene, sprite,
                         (weft_sprite_source){.frame = player->timeline->steps[step].frame});
    player->current_step = step;
}

/* Returns whether the sprite still needs updates. The callback may destroy it, or start another
 * animation. */
static bool finish(weft_scene *scene, uint32_t sprite, weft_animation_player *player)
{
    weft_animation_player ended = *player;
    weft_node handle = weft_node_handle(scene, sprite);
    if (player->restores)
        weft_sprite_show(scene, sprite, player->original);
    else
        show_step(scene, sprite, player, player->timeline->step_count - 1);
    weft_sprite_stop_animation(scene, sprite);
    if (ended.finished)
        ended.finished(handle, ended.context);
    return weft_node_lookup(handle) && weft_player_of(scene, sprite);
}

bool weft_sprite_advance_animation(weft_scene *scene, uint32_t sprite, float seconds)
{
    weft_animation_player *player = weft_player_of(scene, sprite);
    if (!player || player->loop_index)
        return false;
    player->elapsed += (double)seconds * player->speed;
    double time = player->elapsed * WEFT_BOUNDARY_TOLERANCE, length = player->timeline->length;
    if (player->loops != WEFT_FOREVER && time >= length * player->loops)
        return finish(scene, sprite, player);
    show_step(scene, sprite, player, weft_player_step_at(player, &time));
    return true;
}

static const char *name_of(const weft_animation_desc *desc)
{
    return desc->name ? desc->name : "";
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
    if (!(desc->sheet.id ? weft_sheet_sequence(scene, desc->sheet, name_of(desc), sequence)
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

static double seconds_of_step(const weft_animation_desc *desc, const weft_frame_sequence *sequence,
                              uint32_t step)
{
    float seconds =
        desc->frame_seconds > 0 ? desc->frame_seconds : sequence->steps.items[step].seconds;
    return (double)(seconds < 0 ? default_frame_seconds : seconds);
}

static bool is_timeline_of(const weft_timeline *timeline, const weft_animation_desc *desc,
                           const weft_frame_sequence *sequence)
{
    bool is_same = timeline && timeline->step_count == sequence->steps.count &&
                   timeline->sheet.id == desc->sheet.id &&
                   timeline->frame_seconds == desc->frame_seconds &&
                   strcmp(timeline->name, name_of(desc)) == 0;
    double end = 0;
    for (uint32_t i = 0; is_same && i < sequence->steps.count; i++) {
        end += seconds_of_step(desc, sequence, i);
        is_same = timeline->steps[i].frame == sequence->steps.items[i].frame &&
                  timeline->steps[i].end == end;
    }
    return is_same;
}

/* NULL after a report. */
static weft_timeline *acquire_timeline(weft_scene *scene, const weft_animation_desc *desc,
                                       const weft_frame_sequence *sequence)
{
    weft_timeline **last = weft_last_timeline(scene);
    if (last && is_timeline_of(*last, desc, sequence)) {
        (*last)->references++;
        return *last;
    }
    size_t steps_size = sequence->steps.count * sizeof *(*last)->steps;
    size_t name_size = strlen(name_of(desc)) + 1;
    weft_timeline *timeline =
        last ? weft_allocate(1, sizeof *timeline + steps_size + name_size) : NULL;
    if (!timeline)
        return NULL;
    *timeline = (weft_timeline){1, sequence->steps.count, .sheet = desc->sheet,
                                .frame_seconds = desc->frame_seconds};
    timeline->name = memcpy((char *)timeline->steps + steps_size, name_of(desc), name_size);
    for (uint32_t i = 0; i < sequence->steps.count; i++) {
        timeline->steps[i].frame = sequence->steps.items[i].frame;
        timeline->steps[i].end = timeline->length += seconds_of_step(desc, sequence, i);
        weft_frame_retain(scene, timeline->steps[i].frame);
    }
    return *last = timeline;
}

static weft_animation_player *create_player(weft_scene *scene, uint32_t sprite,
                                            const weft_animation_desc *desc,
                                            const weft_frame_sequence *sequence)
{
    weft_animation_player *player = weft_allocate(1, sizeof *player);
    weft_timeline *timeline = player ? acquire_timeline(scene, desc, sequence) : NULL;
    if (!timeline) {
        weft_free(player);
        return NULL;
    }
    int loops = desc->loops ? desc->loops : sequence->loops;
    *player = (weft_animation_player){.speed = desc->speed > 0 ? (double)desc->speed : 1,
                                      .loops = loops ? loops : WEFT_FOREVER,
                                      .restores = sequence->restores,
                                      .original = weft_sprite_source_of(scene, sprite),
                                      .finished = desc->finished,
                                      .context = desc->context,
                                      .timeline = timeline};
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
                 weft_node_need_kind_state(scene, node, sizeof(weft_sprite_state));
    if (ready)
        weft_sprite_catch_up(scene, node);
    weft_animation_player *player = ready ? create_player(scene, node, desc, &sequence) : NULL;
    weft_array_free(&sequence.steps);
    if (!player)
        return false;
    /* A sprite's own update comes before its animation, and so may start one that advances at once.
     */
    bool follows_clock = weft_loop_suits(scene, player) && !weft_node_has_update(scene, node);
    if (!(follows_clock ? weft_loop_reserve(scene) : weft_node_start_ticking(scene, node)) ||
        !weft_sprite_show(scene, node,
                          (weft_sprite_source){.frame = player->timeline->steps[0].frame})) {
        free_player(scene, player);
        return false;
    }
    weft_sprite_stop_animation(scene, node);
    weft_sprite_state_of(scene, node)->player = player;
    if (follows_clock)
        weft_loop_add(scene, node, player);
    return true;
}

/* If the animation is gone from its sheet, the sprite goes on with the frames that it had. */
static void renew_timeline(weft_scene *scene, weft_animation_player *player)
{
    const weft_timeline *old = player->timeline;
    weft_animation_desc desc = {old->sheet, old->name, .frame_seconds = old->frame_seconds};
    weft_frame_sequence sequence = {0};
    weft_mute_failures(true);
    bool is_found = desc.sheet.id && weft_sheet_sequence(scene, desc.sheet, desc.name, &sequence);
    weft_mute_failures(false);
    weft_timeline *fresh = is_found ? acquire_timeline(scene, &desc, &sequence) : NULL;
    weft_array_free(&sequence.steps);
    if (!fresh)
        return;
    release_timeline(scene, player->timeline);
    player->timeline = fresh;
}

bool weft_sprite_refresh_animation(weft_scene *scene, uint32_t sprite)
{
    weft_animation_player *player = weft_player_of(scene, sprite);
    if (!player)
        return false;
    bool followed_clock = player->loop_index;
    if (followed_clock)
        weft_loop_remove(scene, player);
    renew_timeline(scene, player);
    player->current_step = 0;
    double time = player->elapsed * WEFT_BOUNDARY_TOLERANCE;
    player->current_step = weft_player_step_at(player, &time);
    weft_sprite_show(
        scene, sprite,
        (weft_sprite_source){.frame = player->timeline->steps[player->current_step].frame});
    if (followed_clock && weft_loop_suits(scene, player))
        weft_loop_add(scene, sprite, player);
    else
        weft_node_start_ticking(scene, sprite);
    return true;
}

bool weft_sprite_stop(weft_node sprite)
{
    weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    if (!scene)
        return false;
    weft_sprite_catch_up(scene, weft_node_index(sprite));
    weft_sprite_stop_animation(scene, weft_node_index(sprite));
    return true;
}

bool weft_sprite_is_playing(weft_node sprite)
{
    const weft_scene *scene = weft_node_scene_as(sprite, &weft_sprite_class);
    return scene && weft_player_of(scene, weft_node_index(sprite));
}
