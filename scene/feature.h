/* How a feature's folder joins the scene. Its meson.build lists NAME in `features`, and it defines
 * weft_NAME_feature. Any member may be NULL. */
#ifndef WEFT_FEATURE_H
#define WEFT_FEATURE_H

#include "array.h"
#include "feature_list.h"

struct weft_document;
struct weft_file_type;
struct weft_loading;
struct weft_scene;
struct weft_setting;

/* A file that is to be shown by itself. */
typedef struct weft_asset {
    const char *path;
    const char *bytes; /* of a binary file, or NULL */
    size_t size;
    const struct weft_document *document; /* of any other, or NULL */
} weft_asset;

typedef struct weft_feature {
    const struct weft_file_type *file_types; /* of node in scene files; ends with a NULL name */

    /* Whether the asset is of one of its formats. Reports nothing. */
    bool (*recognises)(const weft_asset *asset);
    bool (*preview)(const struct weft_loading *loading, struct weft_setting *setting);

    /* What it keeps for each scene. The rest is called only in scenes where that was asked for. */
    size_t state_size;
    void (*before_update)(struct weft_scene *scene, void *state, float seconds);
    void (*after_update)(struct weft_scene *scene, void *state, float seconds);
    /* Its last chance to change nodes for this frame. Calls none of the user's code. */
    bool (*before_visit)(struct weft_scene *scene, void *state);
    /* Gives commands over the scene. */
    bool (*after_visit)(struct weft_scene *scene, void *state);
    /* Frees what the state holds, once every node is gone. */
    void (*release)(struct weft_scene *scene, void *state);
} weft_feature;

#define EACH(name) extern const weft_feature weft_##name##_feature;
WEFT_FEATURES
#undef EACH

/* Those of this build, in the order in which their hooks run. Ends with NULL. */
extern const weft_feature *const weft_features[];

enum {
    WEFT_FEATURE_SLOTS = 64
};

/* A scene's states lie in an open-addressed table, by the feature's address. */
typedef struct weft_feature_slot {
    const weft_feature *feature;
    void *state;
} weft_feature_slot;

static inline size_t weft_feature_seek(const weft_feature_slot *slots, const weft_feature *feature)
{
    size_t i = (uintptr_t)feature / 64 % WEFT_FEATURE_SLOTS;
    while (slots[i].feature != feature && slots[i].feature)
        i = (i + 1) % WEFT_FEATURE_SLOTS;
    return i;
}

/* The feature's state, which starts as zeros and never moves. NULL after a report. */
void *weft_feature_need(struct weft_scene *scene, const weft_feature *feature);

/* These call the hooks. */
void weft_features_before_update(struct weft_scene *scene, float seconds);
void weft_features_after_update(struct weft_scene *scene, float seconds);
bool weft_features_before_visit(struct weft_scene *scene);
bool weft_features_after_visit(struct weft_scene *scene);
void weft_features_release(struct weft_scene *scene);

#endif
