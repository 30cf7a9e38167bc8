/* A seeded scene of every kind of node, which changes in every way that the API allows. The same
 * seed makes the same calls, whatever the batching level. */
#ifndef WEFT_TEST_RANDOM_SCENE_H
#define WEFT_TEST_RANDOM_SCENE_H

#include "support.h"

enum {
    RANDOM_TEXTURES = 12,
    RANDOM_SHADERS = 3,
    RANDOM_FRAMES = 3,
    RANDOM_STAGES = 4
};

typedef struct random_options {
    uint32_t nodes; /* of every kind; with none, nothing interrupts the crowd */
    uint32_t crowd;
    float spread;        /* how far the crowd reaches beyond the first view */
    bool has_containers; /* the nodes lie in nested containers */
    bool sorts_crowd;    /* by y, with one stranger in it */
} random_options;

typedef struct random_scene {
    uint32_t seed;
    bool retainable; /* for odd seeds, no node has to be asked for its commands every frame */
    weft_engine engine;
    weft_node root;
    weft_texture textures[RANDOM_TEXTURES];
    weft_shader shaders[RANDOM_SHADERS];
    weft_sheet sheet;
    weft_camera second_camera; /* may be none */
    weft_node *nodes;          /* some may be stale */
    uint32_t count;
    weft_node *crowd; /* small sprites of one texture, under one parent */
    uint32_t crowd_count;
    weft_node crowd_parent;
    float spread;
    weft_node stages[RANDOM_STAGES], stage_batch; /* may all be none */
} random_scene;

/* A feature's kind of node. Its folder lists NAME in `random_kinds`, and defines random_NAME. Both
 * functions take their chance from the scene's seed alone, one number to a statement. */
typedef struct random_kind {
    const char *type; /* as weft_node_type() gives it */
    /* Some 20 units across. None, after a refusal, where the parent is a batch node. */
    weft_node (*make)(random_scene *scene, weft_node parent);
    void (*change)(random_scene *scene, weft_node node);
    bool is_volatile; /* is asked for its commands every frame */
} random_kind;

extern const random_kind *const random_kinds[];
extern const uint32_t random_kind_count;

uint32_t random_pick(random_scene *scene, uint32_t bound);
weft_vec2 random_pair(random_scene *scene, float low, float high);
weft_color random_color(random_scene *scene);

void random_scene_build(random_scene *scene, weft_engine in, uint32_t seed, random_options options);

/* One change to a node, a resource, the camera or the size. */
void random_scene_change(random_scene *scene);

/* Moves one in every `stride` of the crowd, or replaces it. */
void random_scene_move_crowd(random_scene *scene, uint32_t stride, bool replace);

/* Moves one node, and changes nothing else. */
void random_scene_nudge(random_scene *scene);

/* Makes the first of the crowd unlike the rest in one of a few ways, or with 0 like them again. */
void random_scene_vary_crowd(random_scene *scene, uint32_t way);

/* random_nesting.c */
void random_containers_build(random_scene *scene);
/* One change, most often to a stage or to what was built on it. */
void random_containers_change(random_scene *scene);

/* Leaves the engine empty. */
void random_scene_free(random_scene *scene);

#endif
