/* A puppet is one posed copy of a rig. It knows nothing of nodes, and works in the export's space.
 *
 * tracks.c    time: laps, queues, fades, and what the user is to hear of
 * mixing.c    tracks to rows, and to the choices for slots with their deform offsets
 * schedule.c  the order of bones and constraints, fixed for as long as the skins are
 * bones.c     rows to bases, with ik.c, transform.c, path.c and physics.c
 * showings.c  choices to the list of what is shown
 * points.c    bases to its vertices */
#ifndef SCENE_NODES_SKELETON_POSE_PUPPET_H
#define SCENE_NODES_SKELETON_POSE_PUPPET_H

#include "angles.h"

#include "engine/math/sincos.h"
#include "scene/nodes/skeleton/rig.h"

enum {
    WEFT_TRACK_LAYERS = 4 /* fades that can be under way at once, and what they started from */
};

typedef struct weft_playing {
    const weft_rig_animation *animation; /* or NULL */
    double time;                         /* within the lap, whose end it includes */
    float cued;                          /* the time up to which cues have fired */
    float speed, weight, fade, faded;
    bool loops;
    void (*finished)(weft_node skeleton, void *context);
    void *context;
} weft_playing;

typedef struct weft_track {
    weft_playing layers[WEFT_TRACK_LAYERS]; /* each fades in over those before it */
    uint32_t layer_count;
    uint32_t takeovers; /* by what was played without queueing */
    /* By layer and row, once there has been a fade. For a bone, how far the fade turns it, so that
     * it keeps its way round. For a slot, the placeholder that the layer chose. */
    float *notes;
    uint32_t *bookmarks; /* by layer and channel: the knot that was sampled last */
    WEFT_ARRAY(weft_playing) queue;
} weft_track;

/* An event, or else the end of an animation. */
typedef struct weft_notice {
    const weft_skeleton_event *event;
    uint32_t track, takeovers; /* the track's, at the time */
    void (*finished)(weft_node skeleton, void *context);
    void *context;
} weft_notice;

typedef WEFT_ARRAY(weft_notice) weft_notices;

/* A cell that the user holds. */
typedef struct weft_pin {
    uint32_t cell;
    float value;
} weft_pin;

typedef enum weft_solving_kind {
    WEFT_SOLVE_BONE,
    WEFT_SOLVE_CONSTRAINED_BONE, /* whose local values an earlier step may have changed */
    WEFT_SOLVE_CONSTRAINT,
    WEFT_SOLVE_END
} weft_solving_kind;

typedef struct weft_solving_step {
    uint16_t index; /* of a bone or a constraint */
    int16_t parent; /* of a bone */
    uint8_t kind;   /* a weft_solving_kind */
    bool recovers;  /* something later reads the local values of the bones that it moves */
} weft_solving_step;

typedef struct weft_axes {
    weft_vec2 x, y;
} weft_axes;

typedef struct weft_spring {
    float offset, speed;
} weft_spring;

typedef struct weft_physics_state {
    bool is_running; /* false from a reset to the next pose */
    float unspent, skipped;
    weft_spring x, y, angle, stretch;
    weft_vec2 before, after, bone; /* its last position without and with its shift, and its tip */
} weft_physics_state;

/* What the tracks choose for a slot. They shape it from the highest down. */
typedef struct weft_choice {
    const weft_attachment *attachment; /* or NULL */
    const weft_rig_image *frame;       /* of a sequence, or NULL until a key sets one */
    float spent, spending; /* the weight that higher tracks, and this one, have given to deforms */
    bool is_deformed;
} weft_choice;

/* A slot that is not empty, as it is posed. */
typedef struct weft_showing {
    const weft_attachment *attachment;
    const weft_rig_image *image;     /* of a region or mesh */
    const weft_vec2 *points;         /* of any but a path */
    const struct weft_showing *clip; /* the polygon that cuts it, or NULL */
    float light[4], dark[3];         /* from 0 to 1; the first includes the attachment's colour */
    uint32_t slot;
} weft_showing;

typedef struct weft_station {
    weft_vec2 point, tangent;
    float gap; /* to the next */
} weft_station;

/* Memory that lasts for one pose, which the puppets of a rig share to stay in the cache. */
typedef struct weft_workspace {
    const weft_sincos_table *compass;
    const struct weft_puppet *occupant; /* whose rows these are */
    weft_row *rows;
    weft_row *below, *layer; /* for mixing */
    weft_local *locals;      /* as the constraints have left them, then zeros up to a whole four */
    weft_axes *axes;         /* local, and before constraints */
    weft_choice *choices;
    weft_vec2 *offsets;
    weft_vec2 *path_points;
    float *path_lengths;
    weft_station *stations;
} weft_workspace;

typedef struct weft_puppet {
    const weft_rig *rig;
    weft_workspace *work;
    void *memory; /* one block for the arrays of fixed size */

    weft_basis *bases;      /* number -1 is the identity */
    const uint16_t *order;  /* of all slots, back to front */
    weft_showing *showings; /* in that order */
    weft_vec2 *points;
    uint32_t showing_count, point_count;
    weft_box box; /* around what is drawn; empty if that is nothing, or is not finite */

    WEFT_ARRAY(weft_track) tracks;
    WEFT_ARRAY(weft_pin) pins;
    weft_physics_state *physics;

    const char *skin;             /* the last that it wears, or NULL */
    const weft_attachment **worn; /* by placeholder, or NULL */
    bool *is_active;              /* by row */
    WEFT_ARRAY(weft_solving_step) steps;
} weft_puppet;

static inline uint32_t *weft_bookmarks_of(const weft_rig *rig, const weft_track *track,
                                          uint32_t layer)
{
    return track->bookmarks + (size_t)layer * rig->most_channels;
}

static inline weft_vec2 weft_turn_by(const weft_puppet *puppet, float degrees)
{
    weft_vec2 turn;
    f32x4 direction = weft_sincos_lookup(puppet->work->compass, degrees);
    memcpy(&turn, &direction, sizeof turn);
    return turn;
}

static inline const weft_basis *weft_parent_basis(const weft_puppet *puppet, uint32_t bone)
{
    return &puppet->bases[puppet->rig->bones.items[bone].parent];
}

static inline bool weft_puppet_is_blank(const weft_puppet *puppet)
{
    return !(weft_box_rect(puppet->box).width >= 0);
}

/* puppet.c */

/* In the rig's arena. */
bool weft_workspace_open(weft_workspace *work, weft_rig *rig, const weft_sincos_table *compass);

/* It must be dressed before it is posed, and closed whatever happens. */
bool weft_puppet_open(weft_puppet *puppet, const weft_rig *rig, weft_workspace *work);
void weft_puppet_close(weft_puppet *puppet);

/* In a crowd, each puppet has left the cache by its next turn. This asks for all of it at once. */
void weft_puppet_prefetch(const weft_puppet *puppet);

/* Changes nothing if it fails. */
bool weft_puppet_dress(weft_puppet *puppet, const char *const *skins, size_t count);

/* Pinning needs room in `pins`. */
void weft_puppet_pin(weft_puppet *puppet, uint32_t cell, float value);
void weft_puppet_unpin(weft_puppet *puppet, uint32_t cell);

/* `seconds` are those that physics lives through. */
void weft_puppet_pose(weft_puppet *puppet, float seconds);

/* Those of its last pose, before constraints. They last until a puppet of the rig is posed. */
const weft_row *weft_puppet_rows(weft_puppet *puppet);

/* tracks.c */

bool weft_puppet_play(weft_puppet *puppet, uint32_t track, weft_playing playing, bool queues);

/* Adds to `notices`. False once more time would change nothing. */
bool weft_puppet_advance(weft_puppet *puppet, float seconds, weft_notices *notices);

/* The time to show. */
float weft_playing_time(const weft_playing *playing);

/* mixing.c: the first sets the rows, and the second the choices. */
void weft_mix_rows(weft_puppet *puppet);
void weft_mix_choices(weft_puppet *puppet);

/* schedule.c: replaces the steps with those for the rows that are active, or changes nothing. */
bool weft_schedule(weft_puppet *puppet, const bool *is_active);

/* bones.c */

void weft_solve(weft_puppet *puppet, float seconds);

/* Its basis from its current local values. */
void weft_place_bone(weft_puppet *puppet, uint32_t bone);

/* The axes that a bone without rotation or reflection inherits, and the angle that they keep. */
weft_basis weft_upright_basis(const weft_basis *parent, float *angle);

/* The constraints. Those that move bases directly say whether they did. */
void weft_apply_ik(weft_puppet *puppet, const weft_constraint *c, const weft_row *row);
bool weft_apply_transform(weft_puppet *puppet, const weft_constraint *c, const weft_mixes *mix);
bool weft_apply_path(weft_puppet *puppet, const weft_constraint *c, const weft_row *row);
bool weft_apply_physics(weft_puppet *puppet, uint32_t constraint, float seconds);

/* physics.c. WEFT_NO_INDEX resets every constraint. */
void weft_physics_reset(weft_puppet *puppet, uint32_t constraint);

/* Tells the springs that the whole puppet has moved. */
void weft_physics_carry(weft_puppet *puppet, weft_vec2 shift);

/* showings.c: all of each but its points. */
void weft_list_showings(weft_puppet *puppet);

/* points.c */

/* The vertices of what was chosen for the slot, which is not a region. */
void weft_place_outline(const weft_puppet *puppet, uint32_t slot, weft_vec2 *out);

/* Those of every showing, and the box around them. */
void weft_place_points(weft_puppet *puppet);

#endif
