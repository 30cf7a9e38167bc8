/* A skeleton instance is one animated copy of a skeleton definition. It knows nothing of nodes, and
 * works in the export's space.
 *
 * tracks.c advances time: it handles loops, queues and fades, and collects callbacks for the user.
 * A pose is then computed from the setup pose, in three stages. mixing.c samples and blends the
 * tracks into property blocks, slot states and deform offsets. bones.c computes the bones' matrices
 * and applies the constraints (ik.c, transform.c, path.c and physics.c), in an order that
 * schedule.c works out whenever the skins change. slots.c lists the slots that have an attachment,
 * and skins their vertices. */
#ifndef SCENE_NODES_SKELETON_POSE_INSTANCE_H
#define SCENE_NODES_SKELETON_POSE_INSTANCE_H

#include "engine/math/sincos.h"
#include "scene/nodes/skeleton/data/bone_matrix.h"
#include "scene/nodes/skeleton/data/skeleton_def.h"

enum {
    WEFT_TRACK_ENTRIES = 4 /* three fades in progress, and the entry that they started from */
};

typedef struct weft_track_entry {
    const weft_animation_def *animation; /* or NULL */
    double time;                         /* within the loop, including its end */
    float fired_until;                   /* the time up to which events have fired */
    float speed, weight, fade, fade_elapsed;
    bool loops;
    void (*finished)(weft_node skeleton, void *context);
    void *context;
} weft_track_entry;

typedef struct weft_track {
    weft_track_entry entries[WEFT_TRACK_ENTRIES]; /* each fades in over those before it */
    uint32_t entry_count;
    uint32_t interruptions; /* counts the animations played without queueing */
    /* By entry and block; allocated at the first fade. For a bone, it is the angle that the fade
     * rotates it through, so that the direction never flips. For a slot, it is the placeholder that
     * the entry chose. */
    float *mix_state;
    uint32_t *cursors; /* by entry and channel: the knot that was sampled last */
    WEFT_ARRAY(weft_track_entry) queue;
} weft_track;

/* A pending call to the user: for an event or, if `event` is NULL, for the end of an animation. */
typedef struct weft_track_callback {
    const weft_skeleton_event *event;
    uint32_t track, interruptions; /* the track's count when this was queued */
    void (*finished)(weft_node skeleton, void *context);
    void *context;
} weft_track_callback;

typedef WEFT_ARRAY(weft_track_callback) weft_track_callbacks;

/* A property whose value the user has set, in place of the animations'. */
typedef struct weft_property_override {
    uint32_t property;
    float value;
} weft_property_override;

typedef enum weft_solver_step_kind {
    WEFT_SOLVE_BONE,
    WEFT_SOLVE_CONSTRAINED_BONE, /* whose local values an earlier step may have changed */
    WEFT_SOLVE_CONSTRAINT,
    WEFT_SOLVE_END
} weft_solver_step_kind;

typedef struct weft_solver_step {
    uint16_t index;  /* of a bone or a constraint */
    int16_t parent;  /* of a bone */
    uint8_t kind;    /* a weft_solver_step_kind */
    bool decomposes; /* a later step reads its bones' local transforms */
} weft_solver_step;

typedef struct weft_axes {
    weft_vec2 x, y;
} weft_axes;

typedef struct weft_spring {
    float offset, speed;
} weft_spring;

typedef struct weft_physics_state {
    bool is_running; /* false from a reset to the next pose */
    float remainder, skipped;
    weft_spring x, y, angle, stretch;
    weft_vec2 before, after; /* the last position, without and with the springs' offset */
    weft_vec2 bone;          /* from the bone's origin to its tip, in the last step */
} weft_physics_state;

/* The attachment that the tracks give a slot. Deform and sequence keys are applied to it from the
 * highest track down. */
typedef struct weft_slot_state {
    const weft_attachment *attachment;  /* or NULL */
    const weft_attachment_image *frame; /* of a sequence, or NULL until a key sets one */
    float used_weight, track_weight;    /* deform weight of higher tracks, and of this one */
    bool is_deformed;
} weft_slot_state;

/* A slot that has an attachment, in the current pose. */
typedef struct weft_posed_slot {
    const weft_attachment *attachment;
    const weft_attachment_image *image; /* of a region or mesh */
    const weft_vec2 *points;            /* unset for a path */
    const struct weft_posed_slot *clip; /* the slot that clips it, or NULL */
    float light[4], dark[3];            /* 0 to 1; `light` includes the attachment's colour */
    uint32_t slot;
} weft_posed_slot;

typedef struct weft_path_sample {
    weft_vec2 point, tangent;
    float gap; /* distance to the next sample */
} weft_path_sample;

/* Temporary buffers for computing one pose. All instances of a definition share them, so that they
 * stay in the CPU cache. */
typedef struct weft_pose_scratch {
    const weft_sincos_table *sincos_table;
    const struct weft_skeleton_instance *owner; /* the instance that `blocks` was computed for */
    weft_property_block *blocks;
    weft_property_block *below, *sampled; /* for mixing */
    weft_local_transform *locals;         /* after constraints; zero-padded to a multiple of four */
    weft_axes *axes;                      /* local, and before constraints */
    weft_slot_state *slot_states;
    weft_vec2 *offsets;
    weft_vec2 *path_points;
    float *path_lengths;
    weft_path_sample *path_samples;
} weft_pose_scratch;

typedef struct weft_skeleton_instance {
    const weft_skeleton_def *def;
    weft_pose_scratch *scratch;
    void *memory; /* one allocation for the arrays of fixed size */

    weft_bone_matrix *matrices;   /* by bone; index -1 is the identity */
    const uint16_t *order;        /* of all slots, back to front */
    weft_posed_slot *posed_slots; /* in that order */
    weft_vec2 *points;
    uint32_t posed_slot_count, point_count;
    weft_box box; /* of what is drawn; empty if nothing is, or if it is not finite */

    WEFT_ARRAY(weft_track) tracks;
    WEFT_ARRAY(weft_property_override) overrides;
    weft_physics_state *physics;

    const char *skin;                         /* the last skin that was set, or NULL */
    const weft_attachment **skin_attachments; /* by placeholder, or NULL */
    bool *is_active;                          /* by block */
    WEFT_ARRAY(weft_solver_step) steps;
} weft_skeleton_instance;

static inline uint32_t *weft_cursors_of(const weft_skeleton_def *def, const weft_track *track,
                                        uint32_t index)
{
    return track->cursors + (size_t)index * def->max_channels;
}

static inline weft_vec2 weft_direction_at(const weft_skeleton_instance *instance, float degrees)
{
    weft_vec2 rotation;
    f32x4 direction = weft_sincos_lookup(instance->scratch->sincos_table, degrees);
    memcpy(&rotation, &direction, sizeof rotation);
    return rotation;
}

static inline const weft_bone_matrix *weft_parent_matrix(const weft_skeleton_instance *instance,
                                                         uint32_t bone)
{
    return &instance->matrices[instance->def->bones.items[bone].parent];
}

static inline bool weft_instance_is_empty(const weft_skeleton_instance *instance)
{
    return !(weft_box_rect(instance->box).width >= 0);
}

/* instance.c */

/* Allocates the buffers from the definition's arena. */
bool weft_pose_scratch_init(weft_pose_scratch *scratch, weft_skeleton_def *def,
                            const weft_sincos_table *sincos_table);

/* Set the instance's skins before posing it. Free it even if initialization fails. */
bool weft_instance_init(weft_skeleton_instance *instance, const weft_skeleton_def *def,
                        weft_pose_scratch *scratch);
void weft_instance_free(weft_skeleton_instance *instance);

/* With many skeletons, each has been evicted from the CPU cache by its next update. This prefetches
 * all of its memory at once. */
void weft_instance_prefetch(const weft_skeleton_instance *instance);

/* Changes nothing if it fails. */
bool weft_instance_set_skins(weft_skeleton_instance *instance, const char *const *skins,
                             size_t count);

/* The caller must reserve room in `overrides` before it sets one. */
void weft_instance_set_override(weft_skeleton_instance *instance, uint32_t property, float value);
void weft_instance_clear_override(weft_skeleton_instance *instance, uint32_t property);

/* Computes the pose. Physics advances by `seconds`. */
void weft_instance_pose(weft_skeleton_instance *instance, float seconds);

/* The properties of its last pose, before constraints. They are valid until another instance of the
 * same definition uses the scratch buffers. */
const weft_property_block *weft_instance_blocks(weft_skeleton_instance *instance);

/* tracks.c */

bool weft_instance_play(weft_skeleton_instance *instance, uint32_t track, weft_track_entry entry,
                        bool queues);

/* Advances the tracks, and appends to `callbacks`. Returns false once more time would change
 * nothing. */
bool weft_instance_advance(weft_skeleton_instance *instance, float seconds,
                           weft_track_callbacks *callbacks);

/* The time at which to sample the entry's animation. */
float weft_track_entry_time(const weft_track_entry *entry);

/* mixing.c: these fill in the scratch's `blocks`, and then its `slot_states` and `offsets`. */
void weft_mix_properties(weft_skeleton_instance *instance);
void weft_mix_attachments(weft_skeleton_instance *instance);

/* schedule.c: rebuilds the steps for the blocks that are active. Changes nothing if it fails. */
bool weft_schedule(weft_skeleton_instance *instance, const bool *is_active);

/* bones.c */

void weft_solve(weft_skeleton_instance *instance, float seconds);

/* Computes the bone's matrix from its current local transform. */
void weft_update_bone(weft_skeleton_instance *instance, uint32_t bone);

/* The parent matrix for a bone that inherits neither rotation nor reflection. `angle` receives the
 * rotation that the matrix still has. */
weft_bone_matrix weft_unrotated_matrix(const weft_bone_matrix *parent, float *angle);

/* The constraints. Those that write matrices directly return whether they changed any. */
void weft_apply_ik(weft_skeleton_instance *instance, const weft_constraint *c,
                   const weft_property_block *block);
bool weft_apply_transform(weft_skeleton_instance *instance, const weft_constraint *c,
                          const weft_mixes *mix);
bool weft_apply_path(weft_skeleton_instance *instance, const weft_constraint *c,
                     const weft_property_block *block);
bool weft_apply_physics(weft_skeleton_instance *instance, uint32_t constraint, float seconds);

/* physics.c. WEFT_NO_INDEX resets every constraint. */
void weft_physics_reset(weft_skeleton_instance *instance, uint32_t constraint);

/* Tells the springs that the whole instance has moved by `shift`. */
void weft_physics_translate(weft_skeleton_instance *instance, weft_vec2 shift);

/* slots.c */

/* Fills in `posed_slots`, except for their points. */
void weft_pose_slots(weft_skeleton_instance *instance);

/* Skins the vertices of the slot's attachment, which must not be a region. */
void weft_skin_attachment(const weft_skeleton_instance *instance, uint32_t slot, weft_vec2 *out);

/* Skins the vertices of every posed slot, and computes the box around them. */
void weft_skin_slots(weft_skeleton_instance *instance);

#endif
