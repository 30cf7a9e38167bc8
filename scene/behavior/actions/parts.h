/* How actions work.
 *
 * A weft_action is a short string of bytes that records the calls that made it (encoding.h). A
 * compound action that outgrows it refers to blocks in a process-wide table (intern_table.h).
 * weft_node_run() compiles the bytes into a tree of parts (compiler.h), and copies that tree into
 * a runner, which advances it through time and depends on nothing else (runner.h).
 *
 * The tree is an array in preorder: each group is followed by its descendants. */
#ifndef SCENE_BEHAVIOR_ACTIONS_PARTS_H
#define SCENE_BEHAVIOR_ACTIONS_PARTS_H

#include <weft/actions.h>

typedef enum weft_part_kind {
    /* Groups, which have children. */
    WEFT_PART_SEQUENCE,
    WEFT_PART_TOGETHER,
    WEFT_PART_REPEAT,

    /* These only take time, or act at one moment. */
    WEFT_PART_WAIT,
    WEFT_PART_CALL,
    WEFT_PART_SHOW,
    WEFT_PART_HIDE,
    WEFT_PART_DESTROY,

    /* The rest are tweens, which change something in every step. */
    WEFT_PART_MOVE_TO,
    WEFT_PART_MOVE_BY, /* a jump has its height as the third value */
    WEFT_PART_ROTATE_TO,
    WEFT_PART_ROTATE_BY,
    WEFT_PART_SCALE_TO,
    WEFT_PART_SCALE_BY,
    WEFT_PART_FADE_TO,
    WEFT_PART_TINT_TO,
    WEFT_PART_TWEEN,
    WEFT_PART_TWEEN_WITH,
    WEFT_PART_TRACK, /* see track.h */
    WEFT_PART_KIND_COUNT
} weft_part_kind;

typedef enum weft_part_state {
    WEFT_PART_NOT_STARTED,
    WEFT_PART_ACTIVE,
    WEFT_PART_FINISHED /* a repeat may start it again */
} weft_part_state;

#define WEFT_NO_PART UINT32_MAX

/* It takes 64 bytes. */
typedef struct weft_action_part {
    uint8_t kind, state, easing;
    bool reversed;
    float seconds;
    union {
        float values[3];
        weft_color color;
        int times;
    };
    union {
        uint32_t span;       /* of a group: the number of parts in its subtree, itself included */
        uint32_t next_tween; /* of an active tween: the next in the runner's list */
    };
    union {
        void *context;      /* of a callback, or the float that a tween changes */
        const void *source; /* of a track */
    };
    union {
        double duration;   /* of its subtree, while it is compiled */
        double start_time; /* while it runs */
    };
    union {
        uint32_t
            cursor; /* a sequence's current child as an offset, or a repeat's finished cycles */
        weft_call_fn call;
        weft_tween_fn set;
        struct {
            float from[4];
            uint32_t forward_part; /* the part that a reversed one undoes, or WEFT_NO_PART */
        } absolute;
        struct {
            double base[2];   /* what the part adds to; it follows changes made by others, */
            float written[2]; /* which show as a difference from the value last written */
        } relative;
        struct {
            const struct weft_track_class *type;
            uint64_t argument;
            uint32_t first_key, key_count;
        } track;
    } as;
} weft_action_part;

static inline bool weft_part_is_group(const weft_action_part *part)
{
    return part->kind <= WEFT_PART_REPEAT;
}

static inline bool weft_part_is_tween(const weft_action_part *part)
{
    return part->kind >= WEFT_PART_MOVE_TO;
}

/* Whether it goes from the current value to a target. */
static inline bool weft_part_is_absolute(const weft_action_part *part)
{
    return part->kind == WEFT_PART_MOVE_TO || part->kind == WEFT_PART_ROTATE_TO ||
           part->kind == WEFT_PART_SCALE_TO || part->kind == WEFT_PART_FADE_TO ||
           part->kind == WEFT_PART_TINT_TO || part->kind == WEFT_PART_TWEEN;
}

/* The distance to its next sibling. */
static inline uint32_t weft_part_span(const weft_action_part *part)
{
    return weft_part_is_group(part) ? part->span : 1;
}

#endif
