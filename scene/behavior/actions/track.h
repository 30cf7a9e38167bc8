/* A track is a tween through keyframes, which are made when the action is run. A kind of track is
 * a table of two functions, so a folder above this one can add its own, as sprites do. */
#ifndef SCENE_BEHAVIOR_ACTIONS_TRACK_H
#define SCENE_BEHAVIOR_ACTIONS_TRACK_H

#include "parts.h"
#include "scene/graph/node_kind.h"

/* A point of a curve or a frame of an animation, with the progress at which it is reached. */
typedef struct weft_track_key {
    float progress;
    union {
        weft_vec2 point;
        weft_frame frame;
    };
} weft_track_key;

typedef WEFT_ARRAY(weft_track_key) weft_track_keys;

/* Both functions are false after a report. */
typedef struct weft_track_class {
    /* Appends the keys of a part, from its `source` and its `argument`. It gives each key its
     * distance or time from the start as its progress, and adds the total to `length`. The runner
     * then divides the one by the other. */
    bool (*add_keys)(weft_node node, const weft_action_part *part, weft_track_keys *keys,
                     double *length);

    /* `keys` is the part's first key. `progress` is eased, so it can be outside 0 to 1. */
    bool (*apply)(weft_node node, const weft_action_part *part, const weft_track_key *keys,
                  float progress);
} weft_track_class;

/* `source` must last until the action is run. */
weft_action weft_track_action(const weft_track_class *type, const void *source, uint64_t argument,
                              float seconds);

/* The last key that has been reached, or else the first. */
static inline uint32_t weft_track_find_key(const weft_track_key *keys, uint32_t count,
                                           float progress)
{
    uint32_t low = 0;
    for (uint32_t high = count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(keys[middle].progress <= progress ? &low : &high) = middle;
    }
    return low;
}

#endif
