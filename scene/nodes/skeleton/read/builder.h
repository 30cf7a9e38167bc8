/* The builder, through which the JSON and binary readers both fill in a skeleton definition. They
 * call these functions in the order of a binary file, with indices that are in range and strings
 * that are in the arena. The builder checks the limits, and converts each version's data to one
 * form. */
#ifndef SCENE_NODES_SKELETON_READ_BUILDER_H
#define SCENE_NODES_SKELETON_READ_BUILDER_H

#include "engine/base/failure.h"
#include "scene/nodes/skeleton/data/skeleton_def.h"

enum {
    WEFT_MAX_BONES = 16384,
    WEFT_MAX_SLOTS = 16384,
    WEFT_MAX_CONSTRAINTS = 2048,
    WEFT_MAX_ATTACHMENT_VERTICES = 65535, /* vertices of an attachment */
    WEFT_MAX_CLIPPING_VERTICES = 512,
    WEFT_KEY_VALUES = 7
};

typedef enum weft_curve_kind {
    WEFT_KEY_LINEAR,
    WEFT_KEY_STEPPED,
    WEFT_KEY_BEZIER
} weft_curve_kind;

/* A keyframe as files store it. Its curve applies from this key to the next. */
typedef struct weft_key {
    float time, values[WEFT_KEY_VALUES];
    weft_curve_kind curve;
    float handles[WEFT_KEY_VALUES][4]; /* by value; before 4.0, one normalized set for all */
} weft_key;

/* The bone timelines and the slot timelines are each in the order of their binary codes in 4.x. */
typedef enum weft_timeline_kind {
    WEFT_TIMELINE_ROTATE,
    WEFT_TIMELINE_TRANSLATE,
    WEFT_TIMELINE_TRANSLATE_X,
    WEFT_TIMELINE_TRANSLATE_Y,
    WEFT_TIMELINE_SCALE,
    WEFT_TIMELINE_SCALE_X,
    WEFT_TIMELINE_SCALE_Y,
    WEFT_TIMELINE_SHEAR,
    WEFT_TIMELINE_SHEAR_X,
    WEFT_TIMELINE_SHEAR_Y,
    WEFT_TIMELINE_INHERIT,
    WEFT_TIMELINE_ATTACHMENT,
    WEFT_TIMELINE_RGBA,
    WEFT_TIMELINE_RGB,
    WEFT_TIMELINE_RGBA2,
    WEFT_TIMELINE_RGB2,
    WEFT_TIMELINE_ALPHA,
    WEFT_TIMELINE_POSITION,
    WEFT_TIMELINE_SPACING,
    WEFT_TIMELINE_PATH_MIX,
    WEFT_TIMELINE_INERTIA,
    WEFT_TIMELINE_STRENGTH,
    WEFT_TIMELINE_DAMPING,
    WEFT_TIMELINE_MASS,
    WEFT_TIMELINE_WIND,
    WEFT_TIMELINE_GRAVITY,
    WEFT_TIMELINE_PHYSICS_MIX,
    WEFT_TIMELINE_RESET,
    WEFT_TIMELINE_IK,
    WEFT_TIMELINE_TRANSFORM,
    WEFT_TIMELINE_DRAW_ORDER,
    WEFT_TIMELINE_KINDS
} weft_timeline_kind;

typedef struct weft_timeline_format {
    const char *name, *old_name; /* in JSON; `old_name`, if set, is used before 4.0 */
    uint8_t curved, count;       /* of its values, the first `curved` are interpolated */
    uint8_t properties[WEFT_KEY_VALUES];
} weft_timeline_format;

extern const weft_timeline_format weft_timeline_formats[WEFT_TIMELINE_KINDS];

typedef struct weft_slot_shift {
    uint32_t slot;
    int32_t offset;
} weft_slot_shift;

typedef struct weft_influence {
    uint32_t vertex, bone;
    weft_vec2 point;
    float weight;
} weft_influence;

typedef struct weft_def_builder {
    weft_skeleton_def *def;
    /* A reader fills these arrays for the next builder call, which empties them. */
    WEFT_ARRAY(weft_key) keys;
    WEFT_ARRAY(weft_influence) influences;
    WEFT_ARRAY(weft_slot_shift) shifts;
    WEFT_ARRAY(float) offsets;

    weft_indices latest_group; /* by bone: its latest weight group plus one; 0 between calls */
} weft_def_builder;

/* builder.c */

/* Takes a version such as "3.8.55", and refuses one that is not supported. */
bool weft_build_version(weft_skeleton_def *def, const char *text);
bool weft_build_bone(weft_skeleton_def *def, weft_bone_def bone, weft_local_transform setup);

/* `attachment` may be NULL. */
bool weft_build_slot(weft_skeleton_def *def, weft_slot_def slot, weft_property_block setup,
                     const char *attachment);
bool weft_build_constraint(weft_skeleton_def *def, const weft_constraint *constraint,
                           weft_property_block setup);

/* Copies the name if it is new. NULL is placeholder 0. */
bool weft_build_placeholder(weft_skeleton_def *def, uint32_t slot, const char *name,
                            uint32_t *placeholder);

/* Later members and attachments are added to the last skin. A member is the property block of a
 * bone or constraint that the skin activates. */
bool weft_build_skin(weft_skeleton_def *def, const char *name);
bool weft_build_member(weft_skeleton_def *def, uint32_t block);

/* Allocates `count` points or, if `weighted`, the `group_ends` for that many vertices. */
bool weft_build_vertices(weft_skeleton_def *def, weft_attachment_vertices *vertices, size_t count,
                         bool weighted);
bool weft_build_attachment(weft_skeleton_def *def, uint32_t slot, const char *key,
                           weft_attachment *attachment);
bool weft_build_event(weft_skeleton_def *def, weft_skeleton_event event);

/* Call the first before the animations, and the second after them. */
bool weft_build_setup_end(weft_skeleton_def *def);
bool weft_build_end(weft_skeleton_def *def);

/* Finds the attachment that a timeline or a linked mesh names, or reports an error. */
bool weft_find_in_skin(const weft_skeleton_def *def, uint32_t skin, uint32_t slot, const char *key,
                       uint32_t *attachment);

/* weights.c */

/* Moves the builder's influences, which must be sorted by vertex, into `vertices`. */
bool weft_build_influences(weft_def_builder *builder, weft_attachment_vertices *vertices);

/* Moves the builder's offsets into `key`. They start at index `first` of the attachment's
 * offsets. */
bool weft_build_deform_key(weft_def_builder *builder, uint32_t attachment, weft_attachment_key *key,
                           size_t first);

/* timelines.c: these add to the last animation. */

bool weft_build_animation(weft_skeleton_def *def, const char *name);

/* Appends a zeroed key to the builder's keys. Returns NULL on failure. */
weft_key *weft_build_key(weft_def_builder *builder);

/* Makes a timeline from the builder's keys. For physics, a block of WEFT_NO_INDEX means every
 * constraint. */
bool weft_build_timeline(weft_def_builder *builder, weft_timeline_kind kind, uint32_t block);

/* `keys` must be in the arena. Their times and curves are taken from the builder's keys. */
bool weft_build_attachment_timeline(weft_def_builder *builder, uint32_t attachment,
                                    weft_attachment_key *keys, bool deforms);

/* Makes a draw order from the builder's shifts, and stores its index in `key`. */
bool weft_build_draw_order(weft_def_builder *builder, weft_key *key);
bool weft_build_event_key(weft_skeleton_def *def, weft_event_key cue);

#endif
