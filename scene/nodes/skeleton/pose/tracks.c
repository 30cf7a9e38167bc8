/* Gives time to the tracks. What is shown and heard depends on the time that has passed, not on
 * the size of the steps. */
#include "puppet.h"

enum {
    MOST_LAPS = 256 /* whose cues one step fires */
};

#define BEFORE_ZERO (-1.0f)

typedef struct ticking {
    weft_puppet *puppet;
    weft_notices *notices;
    uint32_t track;
} ticking;

static float duration_of(const weft_playing *playing)
{
    return playing->animation ? playing->animation->duration : playing->fade;
}

float weft_playing_time(const weft_playing *playing)
{
    return playing->loops && playing->time >= duration_of(playing) ? 0 : (float)playing->time;
}

static void drop_layers(const weft_puppet *puppet, weft_track *track, uint32_t count)
{
    size_t rows = puppet->rig->setup.count;
    track->layer_count -= count;
    memmove(track->layers, track->layers + count, track->layer_count * sizeof *track->layers);
    memmove(track->bookmarks, weft_bookmarks_of(puppet->rig, track, count),
            (size_t)track->layer_count * puppet->rig->most_channels * sizeof *track->bookmarks);
    if (track->notes)
        memmove(track->notes, track->notes + count * rows,
                track->layer_count * rows * sizeof *track->notes);
}

static void begin(const weft_puppet *puppet, weft_track *track, weft_playing playing)
{
    size_t rows = puppet->rig->setup.count;
    if (playing.fade == 0)
        track->layer_count = 0;
    else if (!track->layer_count)
        track->layers[track->layer_count++] = (weft_playing){0};
    else if (track->layer_count == WEFT_TRACK_LAYERS)
        drop_layers(puppet, track, 1);
    if (track->notes)
        memset(track->notes + track->layer_count * rows, 0, rows * sizeof *track->notes);
    uint32_t *bookmarks = weft_bookmarks_of(puppet->rig, track, track->layer_count);
    for (uint32_t i = 0; playing.animation && i < playing.animation->channels.count; i++)
        bookmarks[i] =
            puppet->rig->channels.items[playing.animation->channels.first + i].knots.first;
    track->layers[track->layer_count++] = playing;
}

static bool is_busy(const weft_track *track)
{
    const weft_playing *last = track->layer_count ? &track->layers[track->layer_count - 1] : NULL;
    return last && (track->queue.count || last->loops ||
                    ((last->animation || last->fade > 0) && last->cued < duration_of(last)));
}

/* The track, with the memory that it will need, or NULL. */
static weft_track *open_track(weft_puppet *puppet, uint32_t number, bool fades)
{
    const weft_rig *rig = puppet->rig;
    while (puppet->tracks.count <= number) {
        if (!weft_array_push(&puppet->tracks, (weft_track){0}))
            return NULL;
    }
    weft_track *track = &puppet->tracks.items[number];
    if (!track->bookmarks)
        track->bookmarks = weft_allocate(rig->most_channels, WEFT_TRACK_LAYERS * sizeof(uint32_t));
    if (track->bookmarks && fades && !track->notes)
        track->notes = weft_allocate(rig->setup.count, WEFT_TRACK_LAYERS * sizeof(float));
    return track->bookmarks && (track->notes || !fades) ? track : NULL;
}

bool weft_puppet_play(weft_puppet *puppet, uint32_t number, weft_playing playing, bool queues)
{
    weft_track *track = open_track(puppet, number, playing.fade > 0);
    if (!track)
        return false;
    double duration = duration_of(&playing);
    playing.loops &= playing.animation && duration > 0;
    playing.time = playing.loops ? fmod(playing.time, duration) : fmin(playing.time, duration);
    playing.cued = playing.time > 0 ? nextafterf((float)playing.time, 0) : BEFORE_ZERO;

    if (queues && is_busy(track))
        return weft_array_push(&track->queue, playing);
    track->queue.count = 0;
    track->takeovers += !queues;
    begin(puppet, track, playing);
    return true;
}

/* Fires what lies between the last time and `time`. Without memory, a notice is lost and that is
 * reported. */
static void cue(const ticking *t, weft_playing *playing, float time)
{
    weft_span_of cues = playing->animation ? playing->animation->cues : (weft_span_of){0};
    for (uint32_t i = cues.first; i < cues.first + cues.count; i++) {
        const weft_cue *next = &t->puppet->rig->cues.items[i];
        if (next->event.time <= playing->cued || next->event.time > time)
            continue;
        if (next->event.name)
            (void)weft_array_push(t->notices, (weft_notice){&next->event, .track = t->track});
        else
            weft_physics_reset(t->puppet, next->constraint);
    }
    float end = duration_of(playing);
    if (playing->finished && playing->cued < end && time >= end)
        (void)weft_array_push(t->notices, (weft_notice){NULL, t->track,
                                                        t->puppet->tracks.items[t->track].takeovers,
                                                        playing->finished, playing->context});
    playing->cued = time;
}

/* Runs the newest layer, and returns the seconds that it took: fewer than it was given if it
 * `yields` at its end. */
static double run(const ticking *t, weft_playing *playing, double seconds, bool yields)
{
    double end = duration_of(playing), time = playing->time + seconds * playing->speed;
    /* A lap that ended exactly with the last step has had its end, and the next must run. */
    bool has_lapped = playing->loops && playing->cued >= end;
    for (int laps = 0; playing->loops && time > end && (!yields || has_lapped); laps++) {
        cue(t, playing, (float)end);
        playing->cued = BEFORE_ZERO;
        time = laps < MOST_LAPS ? time - end : fmod(time, end);
        has_lapped = false;
    }
    playing->time = fmin(time, end);
    cue(t, playing, (float)playing->time);
    return yields && time > end ? seconds - (time - end) / playing->speed : seconds;
}

static void run_fades(const weft_puppet *puppet, weft_track *track, double seconds)
{
    uint32_t covered = 0;
    for (uint32_t i = 0; i < track->layer_count; i++) {
        weft_playing *layer = &track->layers[i];
        layer->faded = weft_min(layer->faded + (float)seconds, layer->fade);
        covered = layer->faded >= layer->fade ? i : covered;
        if (i + 1 == track->layer_count)
            break;
        double end = duration_of(layer), time = layer->time + seconds * layer->speed;
        layer->time = layer->loops ? fmod(time, end) : fmin(time, end);
    }
    if (covered)
        drop_layers(puppet, track, covered);
}

static bool advance_track(const ticking *t, weft_track *track, double seconds)
{
    while (track->layer_count) {
        weft_playing *playing = &track->layers[track->layer_count - 1];
        double taken = run(t, playing, seconds, track->queue.count > 0);
        bool has_ended = playing->cued >= duration_of(playing);
        bool is_moving = playing->loops || !has_ended;
        run_fades(t->puppet, track, taken);
        if (!has_ended || !track->queue.count)
            return is_moving || track->layer_count > 1;
        begin(t->puppet, track, track->queue.items[0]);
        memmove(track->queue.items, track->queue.items + 1,
                --track->queue.count * sizeof *track->queue.items);
        seconds = fmax(seconds - taken, 0);
    }
    return false;
}

bool weft_puppet_advance(weft_puppet *puppet, float seconds, weft_notices *notices)
{
    bool is_moving = puppet->rig->kinds[WEFT_PHYSICS].count > 0;
    for (ticking t = {puppet, .notices = notices}; t.track < puppet->tracks.count; t.track++)
        is_moving |= advance_track(&t, &puppet->tracks.items[t.track], seconds);
    return is_moving;
}
