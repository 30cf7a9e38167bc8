/* Endless animations that follow one clock. Each that is awake has the time of its next frame in a
 * dense array. One whose sprite is found to be culled goes to sleep, and catches up when the sprite
 * comes into view or is asked for its frame. */
#include "player.h"

enum {
    BATCH = 64 /* loops whose data is fetched together */
};

typedef struct loop {
    double due; /* on the clock */
    weft_animation_player *player;
    uint32_t sprite;
} loop;

typedef struct loop_table {
    WEFT_ARRAY(loop) loops; /* those that are awake come first */
    uint32_t awake_count;
    double clock;
    uint32_t rates_stamp; /* for which the players have their rates */
    weft_timeline *last_timeline;
} loop_table;

static const weft_feature looping_feature;

weft_timeline **weft_last_timeline(weft_scene *scene)
{
    loop_table *table = weft_feature_need(scene, &looping_feature);
    return table ? &table->last_timeline : NULL;
}

bool weft_loop_suits(const weft_scene *scene, const weft_animation_player *player)
{
    const weft_frame_entry *first = weft_frame_at(scene, player->timeline->steps[0].frame);
    bool suits = player->loops == WEFT_FOREVER;
    for (uint32_t i = 0; suits && i < player->timeline->step_count; i++) {
        const weft_frame_entry *frame = weft_frame_at(scene, player->timeline->steps[i].frame);
        weft_box box = weft_box_around(f32x4_load(frame->corners), f32x4_load(frame->corners + 4));
        suits = frame->sheet == first->sheet && frame->texture == first->texture &&
                !frame->is_polygon &&
                weft_same_bytes(&frame->size, &first->size, sizeof frame->size) &&
                weft_same_bytes(&frame->pivot, &first->pivot, sizeof frame->pivot) &&
                weft_box_contains(weft_box_make(0, 0, frame->size.x, frame->size.y), box);
    }
    return suits;
}

static void put(loop_table *table, uint32_t index, loop moved)
{
    table->loops.items[index] = moved;
    moved.player->loop_index = index + 1;
}

static void swap(loop_table *table, uint32_t index, uint32_t other)
{
    loop moved = table->loops.items[index];
    put(table, index, table->loops.items[other]);
    put(table, other, moved);
}

static double elapsed_now(const loop_table *table, const weft_animation_player *player)
{
    return player->elapsed + (table->clock - player->clock) * player->speed * (double)player->rate;
}

/* Shows the frame that is due, and notes when the next one is: a little early, which does no harm.
 */
static void show(weft_scene *scene, const loop_table *table, loop *shown)
{
    weft_animation_player *player = shown->player;
    double time = elapsed_now(table, player) * WEFT_BOUNDARY_TOLERANCE;
    uint32_t step = weft_player_step_at(player, &time), frame = player->timeline->steps[step].frame;
    if (step != player->current_step && !weft_node_swap_frame(scene, shown->sprite, frame))
        weft_sprite_show(scene, shown->sprite, (weft_sprite_source){.frame = frame});
    player->current_step = step;
    double speed = player->speed * (double)player->rate;
    shown->due = speed > 0 ? table->clock * (1 - 1e-12) +
                                 (player->timeline->steps[step].end - time) / speed * 0.999
                           : (double)INFINITY;
}

bool weft_loop_reserve(weft_scene *scene)
{
    loop_table *table = weft_feature_need(scene, &looping_feature);
    return table && weft_array_make_room(&table->loops, 1);
}

void weft_loop_add(weft_scene *scene, uint32_t sprite, weft_animation_player *player)
{
    loop_table *table = weft_feature_state(scene, &looping_feature);
    player->clock = table->clock;
    player->rate = weft_time_rate_of(scene, sprite);
    put(table, table->loops.count++, (loop){0, player, sprite});
    swap(table, table->loops.count - 1, table->awake_count++);
}

void weft_loop_remove(weft_scene *scene, weft_animation_player *player)
{
    loop_table *table = weft_feature_state(scene, &looping_feature);
    if (player->loop_index <= table->awake_count)
        swap(table, player->loop_index - 1, --table->awake_count);
    swap(table, player->loop_index - 1, --table->loops.count);
    player->elapsed = elapsed_now(table, player);
    player->loop_index = 0;
}

void weft_sprite_catch_up(weft_scene *scene, uint32_t sprite)
{
    const weft_animation_player *player = weft_player_of(scene, sprite);
    loop_table *table =
        player && player->loop_index ? weft_feature_state(scene, &looping_feature) : NULL;
    if (!table || player->loop_index <= table->awake_count)
        return;
    swap(table, player->loop_index - 1, table->awake_count++);
    show(scene, table, &table->loops.items[player->loop_index - 1]);
}

static void follow_rates(const weft_scene *scene, loop_table *table)
{
    for (loop *each = table->loops.items; each < table->loops.items + table->loops.count; each++) {
        weft_animation_player *player = each->player;
        float rate = weft_time_rate_of(scene, each->sprite);
        if (rate == player->rate)
            continue;
        player->elapsed = elapsed_now(table, player);
        player->clock = table->clock;
        player->rate = rate;
        each->due = 0;
    }
}

/* It works from the end, so that a loop that goes to sleep changes places with one that is done. */
static void advance(weft_scene *scene, void *state, float seconds)
{
    loop_table *table = state;
    if (table->rates_stamp != weft_time_rates_stamp(scene) && table->loops.count)
        follow_rates(scene, table);
    table->rates_stamp = weft_time_rates_stamp(scene);
    table->clock += (double)seconds;
    loop *loops = table->loops.items;
    for (uint32_t left = table->awake_count; left;) {
        uint32_t due[BATCH] = {0}, count = 0;
        while (left && count < BATCH) {
            due[count] = --left;
            count += loops[left].due <= table->clock;
        }
        for (uint32_t i = 0; i < count; i++) {
            weft_prefetch(loops[due[i]].player);
            weft_prefetch(&loops[due[i]].player->current_step);
            weft_node_prefetch_image(scene, loops[due[i]].sprite);
        }
        for (uint32_t i = 0; i < count; i++) {
            if (weft_node_sleep_if_culled(scene, loops[due[i]].sprite))
                swap(table, due[i], --table->awake_count);
            else
                show(scene, table, &loops[due[i]]);
        }
    }
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_array_free(&((loop_table *)state)->loops);
}

static const weft_feature looping_feature = {WEFT_FEATURE_LOOPING, .state_size = sizeof(loop_table),
                                             .before_update = advance, .release = release};
