/* The tables that the shaders read. shaders/placement.glsl mirrors this file.
 *
 * A table is one or more columns of 16-byte cells. There are five:
 *
 * - The node table has a row for each node, with its own transform and colour, and its parent. The
 *   shader climbs from a vertex's node to the root, so a change to any node is a change to one row.
 * - The image table has three rows for each material, which say where in an atlas its texture is,
 *   and that texture's normal map and glow map.
 * - The palette table has the pairs of colours that nodes swap. The fragment shader reads it.
 * - The geometry table holds primitives, and the vertices of retained geometry.
 * - The entry table is the draw order of all that is retained. Each entry stands for four vertices,
 *   which the shader pulls from the node table or from the geometry table. */
#ifndef RENDERER_BACKEND_TABLE_FORMATS_H
#define RENDERER_BACKEND_TABLE_FORMATS_H

#include "vertex.h"

#include <weft/geometry.h>

typedef struct weft_table_cell {
    uint32_t words[4];
} weft_table_cell;

/* A table on the GPU. Only the back end reads its fields. */
typedef struct weft_gpu_table {
    uint32_t name, context;
    uint32_t capacity, column_count;
} weft_gpu_table;

typedef struct weft_table_patch {
    uint32_t row;
    weft_table_cell cell;
} weft_table_patch;

enum {
    WEFT_PRIMITIVE_CELLS = sizeof(weft_primitive) / sizeof(weft_table_cell),
    WEFT_VERTEX_BLOCK_CELLS =
        4 * sizeof(weft_gpu_vertex) / sizeof(weft_table_cell) /* four vertices */
};

/* The node table. Its columns are split by what changes together. Row 0 is all zeros. */

typedef enum weft_node_column {
    WEFT_NODE_STATES,
    WEFT_NODE_LINEARS,
    WEFT_NODE_STYLES,
    WEFT_NODE_RECTS,
    WEFT_NODE_UVS,
    /* The table has these only once a node needs them. */
    WEFT_NODE_VALUES, /* for users' shaders */
    WEFT_NODE_EFFECTS,
    WEFT_NODE_COLUMNS
} weft_node_column;

/* The flags that the shader reads. The lower bits are the scene's. */
enum {
    WEFT_ROW_TRANSPOSED = 1 << 25, /* u runs along y, as in a frame that a packer rotated */
    WEFT_ROW_ALIGNED = 1 << 26,    /* at a whole scale, its rect begins on a whole pixel */
    WEFT_ROW_CLIPS = 1 << 27,      /* its descendants show only within its rect */
    WEFT_ROW_ENDS_SPACE = 1 << 28, /* the view places its descendants, and not its transform */
    WEFT_ROW_ENDS_TINT = 1 << 29,  /* its descendants take nothing from it, nor from above it */
    WEFT_ROW_HAS_VALUES = 1 << 30
};

typedef struct weft_node_state {
    weft_vec2 position;
    uint32_t generation; /* even while dead */
    uint32_t flags;
} weft_node_state;

/* Its rotation, skew and scale, as in a weft_affine. */
typedef struct weft_node_linear {
    float a, b, c, d;
} weft_node_linear;

typedef struct weft_node_style {
    weft_color color;
    float opacity;
    uint32_t parent;
    uint32_t material; /* with what it inherits */
} weft_node_style;

/* A cell of the rects or of the uvs: two opposite corners of its quad, or else of its extent. */
typedef struct weft_node_rect {
    float x0, y0, x1, y1;
} weft_node_rect;

/* All zeros has no effect. */
typedef struct weft_node_effects {
    weft_color flash, outline, shadow;
    uint8_t dissolve, emission;
    uint16_t palette;
} weft_node_effects;

/* The palette table. Palette 0 is unused, and a `from` of all zeros ends a shorter one. */

enum {
    WEFT_PALETTE_PAIRS = 64
};

typedef struct weft_palette {
    struct {
        weft_color from, to; /* the first is opaque */
    } pairs[WEFT_PALETTE_PAIRS];
} weft_palette;

/* The image table. A surface map that is absent has a row of zeros. */

enum {
    WEFT_NORMAL_MAP,
    WEFT_GLOW_MAP,
    WEFT_SURFACE_MAPS
};

enum {
    WEFT_IMAGE_NEAREST = 1 << 0,
    WEFT_IMAGE_ADDITIVE = 1 << 1,
    WEFT_IMAGE_TILES = 1 << 2,
    WEFT_IMAGE_GREEN_IS_DOWN = 1 << 3,      /* in its normal map */
    WEFT_IMAGE_TURNS_ANTICLOCKWISE = 1 << 4 /* its transposed frames were packed that way */
};

typedef struct weft_image_row {
    uint16_t x, y, mips_x, mips_y, width, height;
    uint8_t layer, mips_layer, level_count, flags;
} weft_image_row;

/* The entry table. An entry is the index of a node that is one quad, or has these bits above the
 * first cell of a block of four vertices. An entry of 0 draws nothing. */

#define WEFT_ENTRY_BLOCK 0x80000000u
#define WEFT_ENTRY_MESH 0x40000000u      /* the block is part of a mesh, and not a quad */
#define WEFT_ENTRY_CONTINUED 0x20000000u /* it is not the first of its command */
#define WEFT_ENTRY_CELL 0x1FFFFFFFu

/* A quad buffer is a geometry table of these, and is drawn in order with no entries. */
typedef struct weft_buffered_quad {
    weft_gpu_vertex vertices[4];
    weft_primitive primitive;
} weft_buffered_quad;

#endif
