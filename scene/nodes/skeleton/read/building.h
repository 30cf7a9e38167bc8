/* What the JSON and the binary reader both build a rig with. They call these in the order of a
 * binary file, with indices that are in range and texts that lie in the arena. */
#ifndef SCENE_NODES_SKELETON_READ_BUILDING_H
#define SCENE_NODES_SKELETON_READ_BUILDING_H

#include "scene/nodes/skeleton/rig.h"

#include "engine/base/failure.h"

enum {
    WEFT_MAX_BONES = 16384,
    WEFT_MAX_SLOTS = 16384,
    WEFT_MAX_CONSTRAINTS = 2048,
    WEFT_MAX_OUTLINE = 65535, /* vertices of an attachment */
    WEFT_MAX_CLIP_OUTLINE = 512,
    WEFT_KEY_VALUES = 7
};

typedef enum weft_easing_kind {
    WEFT_KEY_LINEAR,
    WEFT_KEY_STEPPED,
    WEFT_KEY_BEZIER
} weft_easing_kind;

/* A key as files have it. Its curve shapes the span to the next. */
typedef struct weft_key {
    float time, values[WEFT_KEY_VALUES];
    weft_easing_kind curve;
    float handles[WEFT_KEY_VALUES][4]; /* for each value; before 4.0 one, from 0 to 1, for all */
} weft_key;

/* Those of bones and of slots each start in the order of their binary codes in 4.x. */
typedef enum weft_timeline_kind {
    WEFT_KEYS_ROTATE,
    WEFT_KEYS_TRANSLATE,
    WEFT_KEYS_TRANSLATE_X,
    WEFT_KEYS_TRANSLATE_Y,
    WEFT_KEYS_SCALE,
    WEFT_KEYS_SCALE_X,
    WEFT_KEYS_SCALE_Y,
    WEFT_KEYS_SHEAR,
    WEFT_KEYS_SHEAR_X,
    WEFT_KEYS_SHEAR_Y,
    WEFT_KEYS_INHERIT,
    WEFT_KEYS_ATTACHMENT,
    WEFT_KEYS_RGBA,
    WEFT_KEYS_RGB,
    WEFT_KEYS_RGBA2,
    WEFT_KEYS_RGB2,
    WEFT_KEYS_ALPHA,
    WEFT_KEYS_POSITION,
    WEFT_KEYS_SPACING,
    WEFT_KEYS_PATH_MIX,
    WEFT_KEYS_INERTIA,
    WEFT_KEYS_STRENGTH,
    WEFT_KEYS_DAMPING,
    WEFT_KEYS_MASS,
    WEFT_KEYS_WIND,
    WEFT_KEYS_GRAVITY,
    WEFT_KEYS_PHYSICS_MIX,
    WEFT_KEYS_RESET,
    WEFT_KEYS_IK,
    WEFT_KEYS_TRANSFORM,
    WEFT_KEYS_DRAW_ORDER,
    WEFT_TIMELINE_KINDS
} weft_timeline_kind;

typedef struct weft_timeline_form {
    const char *name, *old_name; /* in JSON; the second, if it differs, before 4.0 */
    uint8_t curved, count;       /* of its values, the first `curved` are interpolated */
    uint8_t cells[WEFT_KEY_VALUES];
} weft_timeline_form;

extern const weft_timeline_form weft_timeline_forms[WEFT_TIMELINE_KINDS];

typedef struct weft_slot_shift {
    uint32_t slot;
    int32_t offset;
} weft_slot_shift;

typedef struct weft_influence {
    uint32_t vertex, bone;
    weft_vec2 point;
    float weight;
} weft_influence;

typedef struct weft_builder {
    weft_rig *rig;
    /* What a reader gathers for the next call, which empties it. */
    WEFT_ARRAY(weft_key) keys;
    WEFT_ARRAY(weft_influence) influences;
    WEFT_ARRAY(weft_slot_shift) shifts;
    WEFT_ARRAY(float) offsets;

    weft_indices pulls_to; /* by bone: its latest pull, plus one; zeros between calls */
} weft_builder;

/* building.c */

/* Takes a text such as "3.8.55", and refuses one that is out of range. */
bool weft_build_version(weft_rig *rig, const char *text);
bool weft_build_bone(weft_rig *rig, weft_rig_bone bone, weft_local setup);

/* `attachment` may be NULL. */
bool weft_build_slot(weft_rig *rig, weft_rig_slot slot, weft_row setup, const char *attachment);
bool weft_build_constraint(weft_rig *rig, const weft_constraint *constraint, weft_row setup);

/* Copies the name if it is new. NULL is placeholder 0. */
bool weft_build_placeholder(weft_rig *rig, uint32_t slot, const char *name, uint32_t *placeholder);

/* Members and attachments go to the last skin. */
bool weft_build_skin(weft_rig *rig, const char *name);
bool weft_build_member(weft_rig *rig, uint32_t row);

/* Makes room for `count` points or, if `weighted`, for the ends of their pulls. */
bool weft_build_outline(weft_rig *rig, weft_rig_outline *outline, size_t count, bool weighted);
bool weft_build_attachment(weft_rig *rig, uint32_t slot, const char *key,
                           weft_attachment *attachment);
bool weft_build_event(weft_rig *rig, weft_skeleton_event event);

/* weights.c */

/* Moves the builder's influences, which are in the order of their vertices, into the outline. */
bool weft_build_influences(weft_builder *builder, weft_rig_outline *outline);

/* Moves the builder's offsets into `key`. They start at number `first` of the attachment's. */
bool weft_build_deform_key(weft_builder *builder, uint32_t attachment, weft_shape_key *key,
                           size_t first);

/* linking.c */

/* Call these before the animations and after them. */
bool weft_build_setup_end(weft_rig *rig);
bool weft_build_end(weft_rig *rig);

/* The attachment that a timeline or a linked mesh names. */
bool weft_find_in_skin(const weft_rig *rig, uint32_t skin, uint32_t slot, const char *key,
                       uint32_t *attachment);

/* timelines.c: these add to the last animation. */

bool weft_build_animation(weft_rig *rig, const char *name);

/* A blank key after the builder's last, or NULL. */
weft_key *weft_build_key(weft_builder *builder);

/* Of the builder's keys. For physics, a row of WEFT_NO_INDEX is every constraint. */
bool weft_build_timeline(weft_builder *builder, weft_timeline_kind kind, uint32_t row);

/* `keys` lie in the arena, and take their times and curves from the builder's. */
bool weft_build_shapes(weft_builder *builder, uint32_t attachment, weft_shape_key *keys,
                       bool deforms);

/* Makes an order of the builder's shifts, and gives its number to `key`. */
bool weft_build_order(weft_builder *builder, weft_key *key);
bool weft_build_cue(weft_rig *rig, weft_cue cue);

#endif
