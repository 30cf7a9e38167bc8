/* A skeleton definition is an export as plain data, in the same form whatever the export's version
 * or syntax. The readers fill it in, and after loading it is immutable and shared by all its
 * instances. It is a set of flat tables that refer to each other by index, and every index has been
 * checked. Strings and vertex arrays are allocated from its arena. */
#ifndef SCENE_NODES_SKELETON_DATA_SKELETON_DEF_H
#define SCENE_NODES_SKELETON_DATA_SKELETON_DEF_H

#include "properties.h"

#include "engine/base/array.h"
#include "engine/base/hash_map.h"

#include <weft/skeleton.h>

#define WEFT_NO_INDEX UINT32_MAX

typedef struct weft_bone_def {
    const char *name;
    int32_t parent; /* an earlier bone, or -1 */
    float length;
    bool needs_skin;
} weft_bone_def;

/* The blend modes as exports spell them, in the order of weft_blend. Ends with NULL. */
extern const char *const weft_slot_blend_names[];

typedef struct weft_slot_def {
    const char *name;
    uint32_t bone;
    weft_blend blend;
    bool has_dark;
    uint32_t first_offset; /* where its part of the deform offsets starts */
} weft_slot_def;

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

typedef enum weft_rotate_mode {
    WEFT_ROTATE_MODE_TANGENT,
    WEFT_ROTATE_MODE_CHAIN,
    WEFT_ROTATE_MODE_CHAIN_SCALE
} weft_rotate_mode;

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
            weft_rotate_mode rotate_mode;
            float rotation;
        } path;
        struct {
            float x, y, rotate, scale_x, shear_x, limit, rate;
            uint8_t global; /* a bit for each property that global timelines set */
        } physics;
    };
} weft_constraint;

/* In the order of their binary codes. */
typedef enum weft_attachment_type {
    WEFT_REGION,
    WEFT_BOUNDING_BOX,
    WEFT_MESH,
    WEFT_LINKED_MESH, /* becomes a mesh when it is linked */
    WEFT_PATH_ATTACHMENT,
    WEFT_POINT,
    WEFT_CLIPPING,
    WEFT_ATTACHMENT_TYPES
} weft_attachment_type;

/* Weighted vertices are skinned in packets of four. A weight group is one bone's contribution to a
 * packet, with zeros for the vertices that the bone does not move. */
typedef struct weft_weight_group {
    weft_vec2 points[4];  /* in the bone's space, times their weights */
    weft_vec2 weights[4]; /* each twice */
    uint32_t bone;
} weft_weight_group;

/* Where one of the file's bone influences is stored, so that deform keys can be remapped. */
typedef struct weft_influence_mapping {
    uint32_t index; /* among the points of all the weight groups */
    float weight;
} weft_influence_mapping;

enum {
    WEFT_POINT_PADDING = 3 /* pads point arrays, which are accessed in twos and fours */
};

typedef struct weft_attachment_vertices {
    uint32_t count;
    uint32_t offset_count;    /* deform offsets: one per point, or four per weight group */
    uint32_t influence_count; /* offsets in the file's keys; `count` if unweighted */
    weft_vec2 *points;        /* in the slot's bone's space; NULL if weighted */
    weft_weight_group *groups;
    uint32_t *group_ends; /* by packet: one past its last weight group */
    weft_influence_mapping *mappings;
} weft_attachment_vertices;

static inline uint32_t weft_packet_count(const weft_attachment_vertices *vertices)
{
    return (vertices->count + 3) / 4;
}

/* The atlas region of a region or mesh attachment, or of one frame of its sequence. */
typedef struct weft_attachment_image {
    const char *region;
    uint32_t page;
    weft_vec2 *uvs;
    float frame[4];       /* two opposite corners of the region, likewise on its page */
    weft_vec2 corners[4]; /* of a region attachment, in its bone's space */
} weft_attachment_image;

typedef struct weft_sequence {
    int count, start, digits, setup; /* a count of 0 is no sequence */
} weft_sequence;

typedef struct weft_attachment {
    const char *name, *path;
    weft_attachment_type type;
    uint32_t skin, placeholder;
    uint32_t timeline_source; /* an attachment whose timelines also apply to this one */
    bool is_deformed;
    weft_attachment_vertices vertices;

    float color[4];
    weft_sequence sequence;
    weft_attachment_image *images;
    const weft_attachment_image *setup_image;
    weft_vec2 *uvs; /* of a mesh, within its untrimmed image */
    const uint16_t *indices;
    uint32_t index_count;

    union {
        struct {
            float x, y, rotation, scale_x, scale_y, width, height;
        } region;
        struct {
            const char *parent, *skin_name;
            uint32_t skin; /* used if `skin_name` is NULL */
            bool inherits_timelines;
        } link;
        struct {
            float *lengths;
            bool closed, constant_speed;
        } curve;
        uint32_t end_slot; /* of clipping, or WEFT_NO_INDEX */
    };
} weft_attachment;

/* The name under which a slot looks up an attachment in the skins. Placeholder 0 means none. */
typedef struct weft_placeholder {
    const char *name;
    uint32_t slot;
} weft_placeholder;

typedef struct weft_table_range {
    uint32_t first, count;
} weft_table_range;

typedef struct weft_skin_def {
    const char *name;
    weft_table_range attachments;
    weft_table_range members; /* the blocks of the bones and constraints that it activates */
} weft_skin_def;

/* Every animation curve is a polyline of knots: Béziers are flattened, and a step is two knots with
 * the same time. A sentinel at time FLT_MAX follows each curve, and is not included in its
 * count. */
typedef struct weft_knot {
    float time, value;
} weft_knot;

typedef struct weft_channel_def {
    weft_table_range knots;
    uint32_t property;
} weft_channel_def;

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

typedef struct weft_attachment_key {
    float time;
    union {
        struct {
            weft_table_range range; /* of the attachment's offsets, counted in floats */
            float *offsets;
        };
        struct {
            weft_sequence_mode mode;
            uint32_t index;
            float delay;
        };
    };
} weft_attachment_key;

/* A deform or sequence timeline, which acts on one attachment. */
typedef struct weft_attachment_timeline {
    uint32_t slot, attachment;
    uint32_t key_count;
    const weft_attachment_key *keys;
    weft_table_range progress; /* knots from 0 to 1 between deform keys; none for a sequence */
} weft_attachment_timeline;

/* An event key. One whose event has no name resets physics instead. */
typedef struct weft_event_key {
    weft_skeleton_event event;
    uint32_t constraint; /* to reset, or WEFT_NO_INDEX for all */
} weft_event_key;

typedef struct weft_animation_def {
    const char *name;
    float duration;
    weft_table_range channels, attachment_timelines, event_keys;
} weft_animation_def;

/* A name is unique within its scope. Each slot has a scope of its own for its placeholders. */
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

typedef struct weft_name_entry {
    const char *text;
    uint32_t scope, index;
} weft_name_entry;

typedef struct weft_skeleton_def {
    int version; /* 33 to 42 */
    float reference_scale;
    WEFT_ARRAY(weft_property_block) setup;
    WEFT_ARRAY(weft_bone_def) bones;
    WEFT_ARRAY(weft_slot_def) slots;
    WEFT_ARRAY(weft_constraint) constraints;
    weft_table_range kinds[WEFT_CONSTRAINT_KINDS]; /* of the constraints */
    weft_indices by_order;                         /* constraint indices, in order of application */

    WEFT_ARRAY(weft_placeholder) placeholders;
    WEFT_ARRAY(weft_attachment) attachments;
    WEFT_ARRAY(weft_skin_def) skins;
    weft_indices members;
    weft_hash_map by_skin; /* (skin, placeholder) to attachment index plus one */

    WEFT_ARRAY(weft_skeleton_event) events;
    WEFT_ARRAY(weft_animation_def) animations;
    WEFT_ARRAY(weft_channel_def) channels;
    WEFT_ARRAY(weft_knot) knots;
    WEFT_ARRAY(weft_attachment_timeline) attachment_timelines;
    WEFT_ARRAY(weft_event_key) event_keys;
    WEFT_ARRAY(uint16_t *) draw_orders; /* slots, back to front; the first is the setup's */

    uint32_t max_points, max_offsets; /* upper bounds, for sizing buffers */
    uint32_t max_path_points, max_path_bones, max_channels;

    WEFT_ARRAY(weft_name_entry) names;
    weft_hash_map by_name; /* (scope, text) to index in `names` plus one */
    struct {
        WEFT_ARRAY(char *) chunks;
        char *next;
        size_t remaining, charged;
    } arena;
} weft_skeleton_def;

static inline uint32_t weft_slot_block(const weft_skeleton_def *def, uint32_t slot)
{
    return def->bones.count + slot;
}

static inline uint32_t weft_constraint_block(const weft_skeleton_def *def, uint32_t constraint)
{
    return def->bones.count + def->slots.count + constraint;
}

static inline uint32_t weft_draw_order_block(const weft_skeleton_def *def)
{
    return weft_constraint_block(def, def->constraints.count);
}

static inline bool weft_attachment_is_drawn(const weft_attachment *attachment)
{
    return attachment->type == WEFT_REGION || attachment->type == WEFT_MESH;
}

/* A frame index past the end gives the last frame. */
static inline const weft_attachment_image *
weft_attachment_image_at(const weft_attachment *attachment, uint32_t frame)
{
    uint32_t last = attachment->sequence.count ? (uint32_t)attachment->sequence.count - 1 : 0;
    return &attachment->images[frame < last ? frame : last];
}

/* Counts memory against the limit for one export, and fails if that is exceeded. */
bool weft_def_charge(weft_skeleton_def *def, size_t count, size_t item_size);

/* These allocate from the arena: zeroed items, or a terminated copy of `length` bytes. They return
 * NULL after reporting an error. */
void *weft_def_allocate(weft_skeleton_def *def, size_t count, size_t item_size);
const char *weft_def_copy_text(weft_skeleton_def *def, const char *text, size_t length);

/* If the scope already has the name, its first index is kept. `text` is not copied. */
bool weft_def_add_name(weft_skeleton_def *def, uint32_t scope, const char *text, uint32_t index);

/* Returns WEFT_NO_INDEX, and reports nothing, if the scope lacks the name. */
uint32_t weft_def_find(const weft_skeleton_def *def, uint32_t scope, const char *text);

/* The same lookup, but a missing name is an error, which suggests the closest one. */
bool weft_def_require(const weft_skeleton_def *def, uint32_t scope, const char *text,
                      uint32_t *index);

bool weft_def_add_attachment(weft_skeleton_def *def, const weft_attachment *attachment);

/* Returns WEFT_NO_INDEX, and reports nothing, if the skin has no attachment for the placeholder. */
uint32_t weft_def_find_attachment(const weft_skeleton_def *def, uint32_t skin,
                                  uint32_t placeholder);

void weft_def_free(weft_skeleton_def *def);

#endif
