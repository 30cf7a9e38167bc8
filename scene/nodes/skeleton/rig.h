/* A rig is an export as plain data, the same whatever its version or syntax. Its tables are arrays,
 * and all that they point to lies in its arena. Every index in it has been checked. */
#ifndef SCENE_NODES_SKELETON_RIG_H
#define SCENE_NODES_SKELETON_RIG_H

#include "rows.h"

#include "engine/base/array.h"
#include "engine/base/hash_map.h"

#include <weft/skeleton.h>

#define WEFT_NO_INDEX UINT32_MAX

typedef struct weft_rig_bone {
    const char *name;
    int32_t parent; /* an earlier bone, or -1 */
    float length;
    bool needs_skin;
} weft_rig_bone;

/* As exports spell them, in the order of weft_blend. Ends with NULL. */
extern const char *const weft_slot_blend_names[];

typedef struct weft_rig_slot {
    const char *name;
    uint32_t bone;
    weft_blend blend;
    bool has_dark;
    uint32_t first_offset; /* of its room among the deform offsets */
} weft_rig_slot;

typedef enum weft_constraint_kind {
    WEFT_IK,
    WEFT_TRANSFORM,
    WEFT_PATH,
    WEFT_PHYSICS,
    WEFT_CONSTRAINT_KINDS
} weft_constraint_kind;

typedef enum weft_spacing {
    WEFT_SPACING_LENGTH,
    WEFT_SPACING_FIXED,
    WEFT_SPACING_PERCENT,
    WEFT_SPACING_PROPORTIONAL
} weft_spacing;

typedef enum weft_path_turning {
    WEFT_TURNING_TANGENT,
    WEFT_TURNING_CHAIN,
    WEFT_TURNING_CHAIN_SCALE
} weft_path_turning;

typedef struct weft_constraint {
    const char *name;
    weft_constraint_kind kind;
    int order;
    bool needs_skin;
    uint32_t target; /* a bone; for a path, a slot; for physics, its own bone */
    uint32_t bone_count, *bones;
    union {
        struct {
            bool uniform;
        } ik;
        struct {
            weft_mixes offset;
            bool local, relative;
        } transform;
        struct {
            bool percent;
            weft_spacing spacing;
            weft_path_turning turning;
            float rotation;
        } path;
        struct {
            float x, y, rotate, scale_x, shear_x, limit, rate;
            uint8_t global; /* a bit for each cell that timelines for all constraints set */
        } physics;
    };
} weft_constraint;

/* In the order of their binary codes. */
typedef enum weft_attachment_type {
    WEFT_REGION,
    WEFT_BOUNDING_BOX,
    WEFT_MESH,
    WEFT_LINKED_MESH, /* becomes a mesh when it is linked */
    WEFT_PATH_SHAPE,
    WEFT_POINT,
    WEFT_CLIPPING,
    WEFT_ATTACHMENT_TYPES
} weft_attachment_type;

/* One bone's part in a quartet of neighbouring vertices; zeros for those that it does not move. */
typedef struct weft_pull {
    weft_vec2 points[4];  /* in the bone, times their weights */
    weft_vec2 weights[4]; /* each twice */
    uint32_t bone;
} weft_pull;

/* What became of one of the file's influences. */
typedef struct weft_share {
    uint32_t place; /* among the points of all the pulls */
    float weight;
} weft_share;

enum {
    WEFT_SPARE_POINTS = 3 /* past the end of every array of them, since they go in twos and fours */
};

typedef struct weft_rig_outline {
    uint32_t count;
    uint32_t offset_count;    /* that deform it: one for each of its points, or of its pulls' */
    uint32_t influence_count; /* or `count`: how many the file's keys have instead */
    weft_vec2 *points;        /* in the slot's bone, or NULL if it is weighted: */
    weft_pull *pulls;
    uint32_t *ends; /* of each quartet's pulls */
    weft_share *shares;
} weft_rig_outline;

static inline uint32_t weft_quartets_of(const weft_rig_outline *outline)
{
    return (outline->count + 3) / 4;
}

/* What a region or mesh shows, or one frame of its sequence. */
typedef struct weft_rig_image {
    const char *region;
    uint32_t page;
    weft_vec2 *uvs;
    weft_vec2 corners[4]; /* of a region, in its bone */
} weft_rig_image;

typedef struct weft_sequence {
    int count, start, digits, setup; /* a count of 0 is no sequence */
} weft_sequence;

typedef struct weft_attachment {
    const char *name, *path;
    weft_attachment_type type;
    uint32_t skin, placeholder;
    uint32_t leader; /* whose timelines act on it beside its own */
    bool is_deformed;
    weft_rig_outline outline;

    float color[4];
    weft_sequence sequence;
    weft_rig_image *images;
    const weft_rig_image *setup_image;
    weft_vec2 *uvs; /* of a mesh, within its untrimmed image */
    const uint16_t *indices;
    uint32_t index_count;

    union {
        struct {
            float x, y, rotation, scale_x, scale_y, width, height;
        } region;
        struct {
            const char *parent, *skin_name;
            uint32_t skin; /* if it has no name */
            bool follows;
        } link;
        struct {
            float *lengths;
            bool closed, constant_speed;
        } curve;
        uint32_t end_slot; /* of clipping, or WEFT_NO_INDEX */
    };
} weft_attachment;

/* The name by which a slot asks its skins for an attachment. Number 0 is none. */
typedef struct weft_placeholder {
    const char *name;
    uint32_t slot;
} weft_placeholder;

typedef struct weft_span_of {
    uint32_t first, count;
} weft_span_of;

typedef struct weft_rig_skin {
    const char *name;
    weft_span_of attachments;
    weft_span_of members; /* the rows of the bones and constraints that it turns on */
} weft_rig_skin;

/* A curve is a polyline: Béziers are flattened and steps are two knots at one time. Past its count
 * lies a last knot, at the end of time. */
typedef struct weft_knot {
    float time, value;
} weft_knot;

typedef struct weft_rig_channel {
    weft_span_of knots;
    uint32_t cell;
} weft_rig_channel;

typedef enum weft_sequence_mode {
    WEFT_SEQUENCE_HOLD,
    WEFT_SEQUENCE_ONCE,
    WEFT_SEQUENCE_LOOP,
    WEFT_SEQUENCE_PINGPONG,
    WEFT_SEQUENCE_ONCE_REVERSE,
    WEFT_SEQUENCE_LOOP_REVERSE,
    WEFT_SEQUENCE_PINGPONG_REVERSE,
    WEFT_SEQUENCE_MODES
} weft_sequence_mode;

typedef struct weft_shape_key {
    float time;
    union {
        struct {
            weft_span_of run; /* of the attachment's offsets, counted in floats */
            float *offsets;
        };
        struct {
            weft_sequence_mode mode;
            uint32_t index;
            float delay;
        };
    };
} weft_shape_key;

/* A deform or sequence timeline, which acts on one attachment. */
typedef struct weft_shape_timeline {
    uint32_t slot, attachment;
    uint32_t key_count;
    const weft_shape_key *keys;
    weft_span_of progress; /* knots from 0 to 1 between deform keys; none for a sequence */
} weft_shape_timeline;

/* An event key, or without a name a reset of physics. */
typedef struct weft_cue {
    weft_skeleton_event event;
    uint32_t constraint; /* to reset, or WEFT_NO_INDEX for all */
} weft_cue;

typedef struct weft_rig_animation {
    const char *name;
    float duration;
    weft_span_of channels, shapes, cues;
} weft_rig_animation;

/* A name is unique within its scope. Each slot is a further scope, of placeholders. */
typedef enum weft_name_scope {
    WEFT_NAME_CONSTRAINT, /* plus its kind */
    WEFT_NAME_BONE = WEFT_CONSTRAINT_KINDS,
    WEFT_NAME_SLOT,
    WEFT_NAME_SKIN,
    WEFT_NAME_EVENT,
    WEFT_NAME_ANIMATION,
    WEFT_NAME_REGION,
    WEFT_NAME_PLACEHOLDER /* plus its slot */
} weft_name_scope;

typedef struct weft_rig_name {
    const char *text;
    uint32_t scope, index;
} weft_rig_name;

typedef struct weft_rig {
    int version; /* 35 to 42 */
    float reference_scale;
    WEFT_ARRAY(weft_row) setup;
    WEFT_ARRAY(weft_rig_bone) bones;
    WEFT_ARRAY(weft_rig_slot) slots;
    WEFT_ARRAY(weft_constraint) constraints;
    weft_span_of kinds[WEFT_CONSTRAINT_KINDS]; /* of the constraints */
    weft_indices by_order;                     /* the constraints, as they apply */

    WEFT_ARRAY(weft_placeholder) placeholders;
    WEFT_ARRAY(weft_attachment) attachments;
    WEFT_ARRAY(weft_rig_skin) skins;
    weft_indices members;
    weft_hash_map by_skin; /* attachments, plus one */

    WEFT_ARRAY(weft_skeleton_event) events;
    WEFT_ARRAY(weft_rig_animation) animations;
    WEFT_ARRAY(weft_rig_channel) channels;
    WEFT_ARRAY(weft_knot) knots;
    WEFT_ARRAY(weft_shape_timeline) shapes;
    WEFT_ARRAY(weft_cue) cues;
    WEFT_ARRAY(uint16_t *) orders; /* of slots, back to front; the first is the setup's */

    uint32_t most_points, most_offsets; /* that a pose can need */
    uint32_t most_path_points, most_path_bones, most_channels;

    WEFT_ARRAY(weft_rig_name) names;
    weft_hash_map by_name; /* plus one */
    struct {
        WEFT_ARRAY(char *) blocks;
        char *next;
        size_t room, taken;
    } arena;
} weft_rig;

static inline uint32_t weft_slot_row(const weft_rig *rig, uint32_t slot)
{
    return rig->bones.count + slot;
}

static inline uint32_t weft_constraint_row(const weft_rig *rig, uint32_t constraint)
{
    return rig->bones.count + rig->slots.count + constraint;
}

static inline uint32_t weft_order_row(const weft_rig *rig)
{
    return weft_constraint_row(rig, rig->constraints.count);
}

static inline bool weft_attachment_is_drawn(const weft_attachment *attachment)
{
    return attachment->type == WEFT_REGION || attachment->type == WEFT_MESH;
}

/* Frames past the end show the last. */
static inline const weft_rig_image *weft_attachment_image(const weft_attachment *attachment,
                                                          uint32_t frame)
{
    uint32_t last = attachment->sequence.count ? (uint32_t)attachment->sequence.count - 1 : 0;
    return &attachment->images[frame < last ? frame : last];
}

/* Counts memory against the limit of one rig. */
bool weft_rig_charge(weft_rig *rig, size_t count, size_t item_size);

/* Zeroed items in the arena, and a copy of `length` bytes there. NULL after a report. */
void *weft_rig_allocate(weft_rig *rig, size_t count, size_t item_size);
const char *weft_rig_copy_text(weft_rig *rig, const char *text, size_t length);

/* The first to claim a name keeps it. `text` is not copied. */
bool weft_rig_add_name(weft_rig *rig, uint32_t scope, const char *text, uint32_t index);

/* WEFT_NO_INDEX, unreported, if there is none. */
uint32_t weft_rig_find(const weft_rig *rig, uint32_t scope, const char *text);

/* Reports a name that is missing, with the closest that there is. */
bool weft_rig_require(const weft_rig *rig, uint32_t scope, const char *text, uint32_t *index);

bool weft_rig_add_attachment(weft_rig *rig, const weft_attachment *attachment);

/* WEFT_NO_INDEX, unreported, if that skin has nothing for the placeholder. */
uint32_t weft_rig_find_attachment(const weft_rig *rig, uint32_t skin, uint32_t placeholder);

void weft_rig_free(weft_rig *rig);

#endif
