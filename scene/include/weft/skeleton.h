/* Skeletal animation from Spine exports of versions 3.5 to 4.2, which docs/skeletons.md describes.
 *
 * A skeleton is a node whose origin is that of the export. Everything here is in Weft's units: y
 * runs down and angles are clockwise. Every call that changes the pose takes effect at once. A name
 * that the export lacks is a failure. Texts that come back are valid as long as the skeleton. */
#ifndef WEFT_SKELETON_H
#define WEFT_SKELETON_H

#include <weft/node.h>

/* An export with its atlas, which any number of skeletons share. */
typedef struct weft_skeleton_data {
    uint64_t id;
} weft_skeleton_data;

typedef struct weft_skeleton_data_desc {
    const char *path;  /* JSON or binary */
    const char *atlas; /* default: found beside the file */
    /* The pages hold premultiplied alpha. Needed only for an atlas from before 4.0, which does not
     * say so, and whose name does not end in "-pma". */
    bool premultiplied;
} weft_skeleton_data_desc;

/* Asking again with the same descriptor gives the same data. */
WEFT_API weft_skeleton_data weft_skeleton_data_create(weft_engine engine,
                                                      const weft_skeleton_data_desc *desc);

WEFT_API bool weft_skeleton_data_destroy(weft_skeleton_data data);

typedef struct weft_skeleton_desc {
    const char *name;
    weft_vec2 position;

    const char *file, *atlas; /* as for weft_skeleton_data_create()... */
    weft_skeleton_data data;  /* ...or data that is loaded already, which wins */

    const char *skin;      /* default: the skin called "default" alone */
    const char *animation; /* loops on track 0; default: the setup pose */
} weft_skeleton_desc;

/* The node's colour, shader and filter apply to every slot, and its blend to the normal ones. */
WEFT_API weft_node weft_skeleton_create(weft_node parent, const weft_skeleton_desc *desc);

typedef enum weft_skeleton_list {
    WEFT_SKELETON_ANIMATIONS,
    WEFT_SKELETON_SKINS,
    WEFT_SKELETON_BONES,
    WEFT_SKELETON_SLOTS
} weft_skeleton_list;

/* The names in the order of the file. NULL, with nothing reported, past the last. */
WEFT_API const char *weft_skeleton_name_at(weft_node skeleton, weft_skeleton_list list,
                                           size_t index);

/* Playing */

enum {
    WEFT_SKELETON_TRACKS = 16
};

typedef struct weft_skeleton_play_desc {
    const char *animation; /* NULL plays nothing, which with a fade is how a track fades out */
    int track;             /* a higher one overrides what it has keys for */
    bool loop;             /* otherwise the last pose is held */
    /* Waits until all that the track has been given has ended, or if it loops, ended a lap.
     * Otherwise it starts now, and empties the queue. */
    bool queue;
    float fade;   /* seconds of cross-fade from what the track showed */
    float start;  /* seconds into the animation; earlier events do not fire */
    float speed;  /* default 1; never negative */
    float weight; /* against the lower tracks, up to the default of 1 */
    /* Runs at the end, or at that of every lap. It does not run once another has taken over. */
    void (*finished)(weft_node skeleton, void *context);
    void *context;
} weft_skeleton_play_desc;

WEFT_API bool weft_skeleton_play(weft_node skeleton, const weft_skeleton_play_desc *desc);

typedef struct weft_track_info {
    const char *animation; /* NULL if the track is empty */
    float time, duration;  /* the time is within the lap, and stops at the end */
    bool ended;
} weft_track_info;

/* Of what was started last on the track. */
WEFT_API weft_track_info weft_skeleton_track(weft_node skeleton, int track);

/* Scales the time of all tracks, fades and physics. 0 pauses. */
WEFT_API bool weft_skeleton_set_speed(weft_node skeleton, float speed);

/* An event key, with its values. The texts are valid during the call. */
typedef struct weft_skeleton_event {
    const char *name, *animation;
    int track;
    float time; /* of the key */
    int integer;
    float number;
    const char *text;
    const char *audio; /* the path that the export gives, or NULL */
    float volume, balance;
} weft_skeleton_event;

typedef void (*weft_skeleton_event_fn)(weft_node skeleton, const weft_skeleton_event *event,
                                       void *context);

/* Hears of each event once, after the step that passed it has been posed. NULL removes it. */
WEFT_API bool weft_skeleton_set_listener(weft_node skeleton, weft_skeleton_event_fn listener,
                                         void *context);

/* Appearance */

/* Wears these skins over the default one. A later one wins where they overlap. */
WEFT_API bool weft_skeleton_set_skins(weft_node skeleton, const char *const *skins, size_t count);

/* Shows an attachment, or with "" none, whatever the animations say. NULL gives the slot back. The
 * slot is empty while no skin that is worn has the attachment. */
WEFT_API bool weft_skeleton_set_attachment(weft_node skeleton, const char *slot,
                                           const char *attachment);

/* The name that the slot's attachment has in the skin, or "". */
WEFT_API const char *weft_skeleton_attachment(weft_node skeleton, const char *slot);

/* Mirrors it about its origin, with the nodes that follow its bones but no other children. */
WEFT_API bool weft_skeleton_set_flip(weft_node skeleton, bool x, bool y);

enum {
    WEFT_ATTACHMENTS_REGIONS = 1 << 0,
    WEFT_ATTACHMENTS_MESHES = 1 << 1,
    WEFT_ATTACHMENTS_WEIGHTED = 1 << 2, /* meshes that several bones move */
    WEFT_ATTACHMENTS_CLIPPING = 1 << 3
};

/* Leaves out the WEFT_ATTACHMENTS_ kinds in `kinds`, to narrow down a fault. */
WEFT_API bool weft_skeleton_set_hidden_kinds(weft_node skeleton, uint32_t kinds);

/* Bones */

/* Relative to the bone's parent, and before constraints and flipping. */
typedef struct weft_bone_pose {
    weft_vec2 position;
    float rotation;
    weft_vec2 scale;
} weft_bone_pose;

/* As the animations and weft_skeleton_set_bone() have it. */
WEFT_API weft_bone_pose weft_skeleton_bone(weft_node skeleton, const char *bone);

/* From the bone's space, in which it points along x, to the skeleton node's. All zeros while no
 * skin turns the bone on. */
WEFT_API weft_affine weft_skeleton_bone_transform(weft_node skeleton, const char *bone);

enum {
    WEFT_BONE_POSITION = 1 << 0,
    WEFT_BONE_ROTATION = 1 << 1,
    WEFT_BONE_SCALE = 1 << 2
};

/* Holds the WEFT_BONE_ `parts` at `pose` whatever the animations say, and gives the other parts
 * back to them. Constraints still apply. */
WEFT_API bool weft_skeleton_set_bone(weft_node skeleton, const char *bone, uint32_t parts,
                                     weft_bone_pose pose);

/* Holds the bone's position where `point` of the world now is: the way to move an IK target. */
WEFT_API bool weft_skeleton_place_bone(weft_node skeleton, const char *bone, weft_vec2 point);

/* A new group under the skeleton, which takes the bone's name and keeps taking its transform. Give
 * it children. */
WEFT_API weft_node weft_skeleton_create_follower(weft_node skeleton, const char *bone);

/* The name of the frontmost bounding box that holds `point` of the world. NULL, with nothing
 * reported, if none does. */
WEFT_API const char *weft_skeleton_hit(weft_node skeleton, weft_vec2 point);

/* Physics feels the node move. This brings it to rest, as after a teleport. */
WEFT_API bool weft_skeleton_reset_physics(weft_node skeleton);

/* The pose as the JSON of `weft pose`, in the export's units, with y up. Valid until the engine's
 * next such description. */
WEFT_API const char *weft_skeleton_describe(weft_node skeleton);

#endif
