/* The animatable properties of a skeleton. Each is a float in one array of fixed-size blocks: a
 * block for each bone, then for each slot, then for each constraint, and a last one for the draw
 * order. So every timeline is a curve that sets one float, and restoring the setup pose is one
 * memcpy(). Discrete values are stored as whole numbers, which a float holds exactly. Units are the
 * export's: y points up, and angles are in degrees anticlockwise. */
#ifndef SCENE_NODES_SKELETON_DATA_PROPERTIES_H
#define SCENE_NODES_SKELETON_DATA_PROPERTIES_H

#include <stdbool.h>
#include <stddef.h>

typedef enum weft_inherit {
    WEFT_INHERIT_ALL,
    WEFT_INHERIT_ONLY_TRANSLATION,
    WEFT_INHERIT_NO_ROTATION_OR_REFLECTION,
    WEFT_INHERIT_NO_SCALE,
    WEFT_INHERIT_NO_SCALE_OR_REFLECTION,
    WEFT_INHERIT_MODES
} weft_inherit;

/* Before 3.5 a bone has two flags. They are stored as the nearest modes, but posed in their own
 * way. */
static inline weft_inherit weft_inherit_of_flags(bool rotation, bool scale)
{
    return rotation
               ? (scale ? WEFT_INHERIT_ALL : WEFT_INHERIT_NO_SCALE)
               : (scale ? WEFT_INHERIT_NO_ROTATION_OR_REFLECTION : WEFT_INHERIT_ONLY_TRANSLATION);
}

typedef struct weft_local_transform {
    float x, y, rotation, scale_x, scale_y, shear_x, shear_y;
    float inherit;
} weft_local_transform;

/* The mixes of a transform constraint, or its offsets. */
typedef struct weft_mixes {
    float rotate, x, y, scale_x, scale_y, shear_y;
} weft_mixes;

enum {
    WEFT_BLOCK_PROPERTIES = 8,
    WEFT_PHYSICS_SETTINGS = 7
};

typedef union weft_property_block {
    float properties[WEFT_BLOCK_PROPERTIES];
    weft_local_transform bone;
    struct {
        float light[4], dark[3];
        float placeholder; /* 0 for an empty slot */
    } slot;
    struct {
        float mix, softness, bend, compress, stretch;
    } ik;
    weft_mixes transform;
    struct {
        float rotate, x, y, position, spacing;
    } path;
    struct {
        float inertia, strength, damping, mass, wind, gravity, mix;
    } physics;
    float draw_order; /* an index into the definition's `draw_orders` */
} weft_property_block;

#define WEFT_PROPERTY(member) (offsetof(weft_property_block, member) / sizeof(float))

#endif
