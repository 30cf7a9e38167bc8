/* Skeletal animation from Spine exports of versions 3.3 to 4.2, which docs/skeletons.md describes.
 *
 * A skeleton is a node whose origin is that of the export. Everything here is in Weft's units: y
 * points down and angles are clockwise. Every call that changes the pose takes effect at once. A
 * call fails if it is given a name that the export lacks. Returned strings are valid for as long as
 * the skeleton exists. */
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

/* Loads an export and its atlas. A later call with an equal descriptor returns the same data. */
WEFT_API weft_skeleton_data weft_skeleton_data_create(weft_engine engine,
                                                      const weft_skeleton_data_desc *desc);

/* Invalidates the handle. The data is freed as soon as no skeleton uses it. */
WEFT_API bool weft_skeleton_data_destroy(weft_skeleton_data data);

typedef struct weft_skeleton_desc {
    const char *name;
    weft_vec2 position;

    const char *file, *atlas; /* as for weft_skeleton_data_create()... */
    weft_skeleton_data data;  /* ...or data that is loaded already, which wins */

    const char *skin;      /* default: the skin called "default" alone */
    const char *animation; /* loops on track 0; default: the setup pose */
} weft_skeleton_desc;

/* Creates a skeleton node. The node's colour, shader and filter apply to every slot, and its blend
 * mode applies to the slots whose own mode is normal. */
WEFT_API weft_node weft_skeleton_create(weft_node parent, const weft_skeleton_desc *desc);

typedef enum weft_skeleton_list {
    WEFT_SKELETON_ANIMATIONS,
    WEFT_SKELETON_SKINS,
    WEFT_SKELETON_BONES,
    WEFT_SKELETON_SLOTS
} weft_skeleton_list;

/* Returns the name at `index` in a list, in the order of the file. Past the last, it returns NULL
 * and reports no error. */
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
    /* If true, the animation waits until everything before it on the track has ended, or has
     * finished a loop. Otherwise it starts now, and clears the track's queue. */
    bool queue;
    float fade;   /* seconds of cross-fade from what the track showed */
    float start;  /* seconds into the animation; earlier events do not fire */
    float speed;  /* default 1; never negative */
    float weight; /* against the lower tracks, up to the default of 1 */
    /* Called at the end of the animation, or of every loop. It is not called once an animation
     * played without `queue` has replaced this one. */
    void (*finished)(weft_node skeleton, void *context);
    void *context;
} weft_skeleton_play_desc;

/* Starts or queues an animation on one track. */
WEFT_API bool weft_skeleton_play(weft_node skeleton, const weft_skeleton_play_desc *desc);

typedef struct weft_track_info {
    const char *animation; /* NULL if the track is empty */
    float time, duration;  /* in seconds; `time` wraps in a loop, or stops at the end */
    bool ended;
} weft_track_info;

/* Describes the animation that was started last on the track. */
WEFT_API weft_track_info weft_skeleton_track(weft_node skeleton, int track);

/* Scales the time of all tracks, fades and physics. The default is 1, and 0 pauses. */
WEFT_API bool weft_skeleton_set_speed(weft_node skeleton, float speed);
WEFT_API float weft_skeleton_speed(weft_node skeleton);

/* An event key, with its values. The strings are valid during the call to the listener. */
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

/* Sets the function that is called once for each event key, after the step that passed the key has
 * been posed. NULL removes it. */
WEFT_API bool weft_skeleton_set_listener(weft_node skeleton, weft_skeleton_event_fn listener,
                                         void *context);

/* Appearance */

/* Applies these skins on top of the default one. Where they overlap, a later one wins. */
WEFT_API bool weft_skeleton_set_skins(weft_node skeleton, const char *const *skins, size_t count);

/* Overrides the slot's attachment, whatever the animations say. "" shows none, and NULL removes the
 * override. The slot is empty while no active skin has the attachment. */
WEFT_API bool weft_skeleton_set_attachment(weft_node skeleton, const char *slot,
                                           const char *attachment);

/* Returns the name that the slot's current attachment has in the skin, or "" if the slot is
 * empty. */
WEFT_API const char *weft_skeleton_attachment(weft_node skeleton, const char *slot);

/* Mirrors the skeleton about its origin. Nodes that follow its bones are mirrored too, but its
 * other children are not. */
WEFT_API bool weft_skeleton_set_flip(weft_node skeleton, bool x, bool y);

/* Stores whether the skeleton is mirrored along each axis. Either pointer may be NULL. */
WEFT_API bool weft_skeleton_flip(weft_node skeleton, bool *x, bool *y);

enum {
    WEFT_ATTACHMENTS_REGIONS = 1 << 0,
    WEFT_ATTACHMENTS_MESHES = 1 << 1,
    WEFT_ATTACHMENTS_WEIGHTED = 1 << 2, /* meshes that several bones move */
    WEFT_ATTACHMENTS_CLIPPING = 1 << 3
};

/* Hides the WEFT_ATTACHMENTS_ kinds in `kinds`, which helps to isolate a drawing problem. */
WEFT_API bool weft_skeleton_set_hidden_kinds(weft_node skeleton, uint32_t kinds);

/* Bones */

/* A bone's pose relative to its parent, before constraints and flipping. */
typedef struct weft_bone_pose {
    weft_vec2 position;
    float rotation;
    weft_vec2 scale;
} weft_bone_pose;

/* Returns the pose that the animations and weft_skeleton_set_bone() give the bone. */
WEFT_API weft_bone_pose weft_skeleton_bone(weft_node skeleton, const char *bone);

/* Returns the transform from the bone's space, in which it points along x, to the skeleton node's.
 * It is all zeros while the bone needs a skin that is not active. */
WEFT_API weft_affine weft_skeleton_bone_transform(weft_node skeleton, const char *bone);

enum {
    WEFT_BONE_POSITION = 1 << 0,
    WEFT_BONE_ROTATION = 1 << 1,
    WEFT_BONE_SCALE = 1 << 2
};

/* Overrides the WEFT_BONE_ `parts` of the bone with `pose`, and returns its other parts to the
 * animations. Constraints still apply. */
WEFT_API bool weft_skeleton_set_bone(weft_node skeleton, const char *bone, uint32_t parts,
                                     weft_bone_pose pose);

/* Overrides the bone's position so that it is now at `point`, in world space. Use this to move an
 * IK target. */
WEFT_API bool weft_skeleton_place_bone(weft_node skeleton, const char *bone, weft_vec2 point);

/* Creates a group under the skeleton that has the bone's name and follows its transform. Add
 * children to the group to attach them to the bone. */
WEFT_API weft_node weft_skeleton_create_follower(weft_node skeleton, const char *bone);

/* Returns the name of the frontmost bounding box attachment that contains `point`, in world space.
 * If none does, it returns NULL and reports no error. */
WEFT_API const char *weft_skeleton_hit(weft_node skeleton, weft_vec2 point);

/* Physics constraints react when the node moves. This brings them to rest. */
WEFT_API bool weft_skeleton_reset_physics(weft_node skeleton);

/* Returns the pose as the JSON that `weft pose` prints, in the export's units, with y up. The
 * string is valid until the next call for a skeleton of the same engine. */
WEFT_API const char *weft_skeleton_describe(weft_node skeleton);

#endif
