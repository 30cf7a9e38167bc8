/* The animation that a sprite is playing. The frame that is shown is computed from the time since
 * the start, so no error accumulates from one update to the next.
 *
 * Most players are advanced with their node, in animation.c. One that never ends, and whose frames
 * all have the same bounds, follows a shared clock instead, in looping.c. It then costs next to
 * nothing between two frames, and nothing at all while its sprite is out of view. */
#ifndef SCENE_NODES_SPRITE_PLAYER_H
#define SCENE_NODES_SPRITE_PLAYER_H

#include "sprites.h"

/* Durations and time steps are floats, so a time that should land on a frame boundary can fall just
 * short of it. The elapsed time is multiplied by this to make up for that. */
#define WEFT_BOUNDARY_TOLERANCE (1 + 4e-7)

/* The frames of an animation, with a reference to each. Sprites that start the same one share it.
 */
typedef struct weft_timeline {
    uint32_t references, step_count;
    double length;
    /* What it was made from, if that was a sheet. The name is stored after the steps. */
    weft_sheet sheet;
    const char *name;
    float frame_seconds;
    struct {
        uint32_t frame;
        double end; /* in seconds from the start of a loop */
    } steps[];
} weft_timeline;

typedef struct weft_animation_player {
    double elapsed, speed;
    double clock;        /* on the shared clock: the time at which it had that `elapsed`, */
    float rate;          /* its node's time rate since then, */
    uint32_t loop_index; /* and its index among the loops, plus one. Otherwise this is 0. */
    weft_timeline *timeline;
    uint32_t current_step;
    int loops;
    bool restores; /* shows `original` again after the last loop */
    weft_sprite_source original;
    void (*finished)(weft_node sprite, void *context);
    void *context;
} weft_animation_player;

/* NULL if the sprite has none. */
static inline weft_animation_player *weft_player_of(const weft_scene *scene, uint32_t sprite)
{
    const weft_sprite_state *state = weft_sprite_state_of(scene, sprite);
    return state ? state->player : NULL;
}

/* The step that is due after so many seconds. It makes those the seconds into the current loop. */
static inline uint32_t weft_player_step_at(const weft_animation_player *player, double *time)
{
    const weft_timeline *timeline = player->timeline;
    double length = timeline->length;
    *time = length > 0 ? fmax(*time - length * floor(*time / length), 0) : 0;
    /* Search from the current step, unless the animation has looped back. */
    uint32_t step = player->current_step && *time >= timeline->steps[player->current_step - 1].end
                        ? player->current_step
                        : 0;
    while (step + 1 < timeline->step_count && *time >= timeline->steps[step].end)
        step++;
    return step;
}

/* looping.c */

/* The scene's slot for the timeline that was made last, which holds no reference. NULL after a
 * report. */
weft_timeline **weft_last_timeline(weft_scene *scene);

/* Whether the player can follow the shared clock. */
bool weft_loop_suits(const weft_scene *scene, const weft_animation_player *player);

/* The first makes room, so that the second cannot fail. */
bool weft_loop_reserve(weft_scene *scene);
void weft_loop_add(weft_scene *scene, uint32_t sprite, weft_animation_player *player);

/* The player keeps its time, and can then be advanced with its node. */
void weft_loop_remove(weft_scene *scene, weft_animation_player *player);

#endif
