/* Advances the animation tracks. The pose and the events depend only on the total time that has
 * passed, not on the size of the steps. */
#include "instance.h"

enum {
    MAX_LOOPS = 256 /* whose events one step can fire */
};

#define BEFORE_ZERO (-1.0f)

typedef struct track_update {
    weft_skeleton_instance *instance;
    weft_track_callbacks *callbacks;
    uint32_t track;
} track_update;

static float duration_of(const weft_track_entry *entry)
{
    return entry->animation ? entry->animation->duration : entry->fade;
}

float weft_track_entry_time(const weft_track_entry *entry)
{
    return entry->loops && entry->time >= duration_of(entry) ? 0 : (float)entry->time;
}

static void drop_entries(const weft_skeleton_instance *instance, weft_track *track, uint32_t count)
{
    size_t blocks = instance->def->setup.count;
    track->entry_count -= count;
    memmove(track->entries, track->entries + count, track->entry_count * sizeof *track->entries);
    memmove(track->cursors, weft_cursors_of(instance->def, track, count),
            (size_t)track->entry_count * instance->def->max_channels * sizeof *track->cursors);
    if (track->mix_state)
        memmove(track->mix_state, track->mix_state + count * blocks,
                track->entry_count * blocks * sizeof *track->mix_state);
}

static void start_entry(const weft_skeleton_instance *instance, weft_track *track,
                        weft_track_entry entry)
{
    size_t blocks = instance->def->setup.count;
    if (entry.fade == 0)
        track->entry_count = 0;
    else if (!track->entry_count)
        track->entries[track->entry_count++] = (weft_track_entry){0};
    else if (track->entry_count == WEFT_TRACK_ENTRIES)
        drop_entries(instance, track, 1);
    if (track->mix_state)
        memset(track->mix_state + track->entry_count * blocks, 0,
               blocks * sizeof *track->mix_state);
    uint32_t *cursors = weft_cursors_of(instance->def, track, track->entry_count);
    for (uint32_t i = 0; entry.animation && i < entry.animation->channels.count; i++)
        cursors[i] = instance->def->channels.items[entry.animation->channels.first + i].knots.first;
    track->entries[track->entry_count++] = entry;
}

static bool is_busy(const weft_track *track)
{
    const weft_track_entry *last =
        track->entry_count ? &track->entries[track->entry_count - 1] : NULL;
    return last && (track->queue.count || last->loops ||
                    ((last->animation || last->fade > 0) && last->fired_until < duration_of(last)));
}

/* Returns the track with its buffers allocated, or NULL on failure. */
static weft_track *prepare_track(weft_skeleton_instance *instance, uint32_t number, bool fades)
{
    const weft_skeleton_def *def = instance->def;
    while (instance->tracks.count <= number) {
        if (!weft_array_push(&instance->tracks, (weft_track){0}))
            return NULL;
    }
    weft_track *track = &instance->tracks.items[number];
    if (!track->cursors)
        track->cursors = weft_allocate(def->max_channels, WEFT_TRACK_ENTRIES * sizeof(uint32_t));
    if (track->cursors && fades && !track->mix_state)
        track->mix_state = weft_allocate(def->setup.count, WEFT_TRACK_ENTRIES * sizeof(float));
    return track->cursors && (track->mix_state || !fades) ? track : NULL;
}

bool weft_instance_play(weft_skeleton_instance *instance, uint32_t number, weft_track_entry entry,
                        bool queues)
{
    weft_track *track = prepare_track(instance, number, entry.fade > 0);
    if (!track)
        return false;
    double duration = duration_of(&entry);
    entry.loops &= entry.animation && duration > 0;
    entry.time = entry.loops ? fmod(entry.time, duration) : fmin(entry.time, duration);
    entry.fired_until = entry.time > 0 ? nextafterf((float)entry.time, 0) : BEFORE_ZERO;

    if (queues && is_busy(track))
        return weft_array_push(&track->queue, entry);
    track->queue.count = 0;
    track->interruptions += !queues;
    start_entry(instance, track, entry);
    return true;
}

/* Fires the events after `fired_until` and up to `time`. If memory runs out, a callback is lost and
 * an error is reported. */
static void fire_events(const track_update *t, weft_track_entry *entry, float time)
{
    weft_table_range event_keys =
        entry->animation ? entry->animation->event_keys : (weft_table_range){0};
    for (uint32_t i = event_keys.first; i < event_keys.first + event_keys.count; i++) {
        const weft_event_key *next = &t->instance->def->event_keys.items[i];
        if (next->event.time <= entry->fired_until || next->event.time > time)
            continue;
        if (next->event.name)
            (void)weft_array_push(t->callbacks,
                                  (weft_track_callback){&next->event, .track = t->track});
        else
            weft_physics_reset(t->instance, next->constraint);
    }
    float end = duration_of(entry);
    if (entry->finished && entry->fired_until < end && time >= end)
        (void)weft_array_push(
            t->callbacks,
            (weft_track_callback){NULL, t->track, t->instance->tracks.items[t->track].interruptions,
                                  entry->finished, entry->context});
    entry->fired_until = time;
}

/* Advances the newest entry, and returns the seconds that it used. That is less than `seconds` if
 * it reaches its end and `yields` to a queued entry. */
static double advance_entry(const track_update *t, weft_track_entry *entry, double seconds,
                            bool yields)
{
    double end = duration_of(entry), time = entry->time + seconds * entry->speed;
    /* If a loop ended exactly with the last step, its end has been handled, so the next loop must
     * run. */
    bool has_looped = entry->loops && entry->fired_until >= end;
    for (int loops = 0; entry->loops && time > end && (!yields || has_looped); loops++) {
        fire_events(t, entry, (float)end);
        entry->fired_until = BEFORE_ZERO;
        time = loops < MAX_LOOPS ? time - end : fmod(time, end);
        has_looped = false;
    }
    entry->time = fmin(time, end);
    fire_events(t, entry, (float)entry->time);
    return yields && time > end ? seconds - (time - end) / entry->speed : seconds;
}

static void advance_fades(const weft_skeleton_instance *instance, weft_track *track, double seconds)
{
    uint32_t covered = 0;
    for (uint32_t i = 0; i < track->entry_count; i++) {
        weft_track_entry *entry = &track->entries[i];
        entry->fade_elapsed = weft_min(entry->fade_elapsed + (float)seconds, entry->fade);
        covered = entry->fade_elapsed >= entry->fade ? i : covered;
        if (i + 1 == track->entry_count)
            break;
        double end = duration_of(entry), time = entry->time + seconds * entry->speed;
        entry->time = entry->loops ? fmod(time, end) : fmin(time, end);
    }
    if (covered)
        drop_entries(instance, track, covered);
}

static bool advance_track(const track_update *t, weft_track *track, double seconds)
{
    while (track->entry_count) {
        weft_track_entry *entry = &track->entries[track->entry_count - 1];
        double taken = advance_entry(t, entry, seconds, track->queue.count > 0);
        bool has_ended = entry->fired_until >= duration_of(entry);
        bool is_moving = entry->loops || !has_ended;
        advance_fades(t->instance, track, taken);
        if (!has_ended || !track->queue.count)
            return is_moving || track->entry_count > 1;
        start_entry(t->instance, track, track->queue.items[0]);
        memmove(track->queue.items, track->queue.items + 1,
                --track->queue.count * sizeof *track->queue.items);
        seconds = fmax(seconds - taken, 0);
    }
    return false;
}

bool weft_instance_advance(weft_skeleton_instance *instance, float seconds,
                           weft_track_callbacks *callbacks)
{
    bool is_moving = instance->def->kinds[WEFT_PHYSICS].count > 0;
    for (track_update t = {instance, .callbacks = callbacks}; t.track < instance->tracks.count;
         t.track++)
        is_moving |= advance_track(&t, &instance->tracks.items[t.track], seconds);
    return is_moving;
}
