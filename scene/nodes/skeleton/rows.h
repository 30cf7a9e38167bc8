/* Whatever an animation can change is a float in one table: a row for each bone, then each slot,
 * then each constraint, and a last one for the draw order. So every timeline is the same thing, a
 * curve that sets a cell, and the setup pose is one copy. Choices are whole numbers, which a float
 * holds exactly. Units are the export's: y runs up and angles are degrees anticlockwise. */
#ifndef SCENE_NODES_SKELETON_ROWS_H
#define SCENE_NODES_SKELETON_ROWS_H

#include <stddef.h>

typedef enum weft_inherit {
    WEFT_INHERIT_ALL,
    WEFT_INHERIT_ONLY_TRANSLATION,
    WEFT_INHERIT_NO_ROTATION_OR_REFLECTION,
    WEFT_INHERIT_NO_SCALE,
    WEFT_INHERIT_NO_SCALE_OR_REFLECTION,
    WEFT_INHERIT_MODES
} weft_inherit;

typedef struct weft_local {
    float x, y, rotation, scale_x, scale_y, shear_x, shear_y;
    float inherit;
} weft_local;

/* The mixes of a transform constraint, or its offsets. */
typedef struct weft_mixes {
    float rotate, x, y, scale_x, scale_y, shear_y;
} weft_mixes;

enum {
    WEFT_ROW_CELLS = 8,
    WEFT_PHYSICS_SETTINGS = 7
};

typedef union weft_row {
    float cells[WEFT_ROW_CELLS];
    weft_local bone;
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
    float draw_order; /* one of the rig's orders */
} weft_row;

#define WEFT_CELL(member) (offsetof(weft_row, member) / sizeof(float))

#endif
