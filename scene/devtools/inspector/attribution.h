/* An attribution says which nodes drew each pixel of a frame, and how many pixels each of them
 * filled.
 *
 * It rasterises the traced triangles on the CPU, into a grid of cells for each render target. A
 * triangle counts for a pixel where its texture and vertices are not transparent. One that samples
 * a target of the same frame passes that target's cells on, so nodes are found through layers,
 * filters and lighting. What a shader or a stencil lets through cannot be worked out, so such a
 * draw counts only for the pixels that it is seen to change. */
#ifndef SCENE_DEVTOOLS_INSPECTOR_ATTRIBUTION_H
#define SCENE_DEVTOOLS_INSPECTOR_ATTRIBUTION_H

#include "scene/director/director.h"

enum {
    WEFT_NODES_PER_PIXEL = 5
};

typedef struct weft_pixel_cell {
    uint32_t nodes[WEFT_NODES_PER_PIXEL]; /* those that show, topmost first, and then zeros */
    bool is_opaque;
} weft_pixel_cell;

/* In pixels. The right and bottom edges are outside it. */
typedef struct weft_pixel_area {
    int left, top, right, bottom;
} weft_pixel_area;

/* What is known of a texture, or at index 0 of the screen. */
typedef struct weft_attributed_texture {
    weft_pixel_area area;
    weft_pixel_cell *cells; /* of that area, if the frame has drawn into it */
    weft_image texels;      /* or else, once a triangle has sampled it */
} weft_attributed_texture;

typedef struct weft_node_attribution {
    double filled;       /* pixels, transparent ones included */
    uint32_t first_draw; /* from 1, or 0 if it is in none */
} weft_node_attribution;

/* Start from zeros, and set one of the first two fields. With neither, it only finds the
 * draw of each node. */
typedef struct weft_attribution {
    weft_pixel_area area; /* of the screen, in which to find the nodes of each pixel */
    bool counts_fill;

    double filled;
    WEFT_ARRAY(weft_node_attribution) nodes;
    WEFT_ARRAY(weft_attributed_texture) textures;
    weft_image before; /* the pixels under the current draw, if they are needed */
    bool is_complete, failed;
} weft_attribution;

void weft_attribution_before_draw(weft_attribution *attribution, const weft_scene *scene,
                                  const weft_traced_draw *draw);
void weft_attribution_add_draw(weft_attribution *attribution, const weft_scene *scene,
                               const weft_traced_draw *draw);
void weft_attribution_add_clear(weft_attribution *attribution, const weft_scene *scene,
                                const weft_scope *scope);

/* A pixel of the screen. Outside the area it has no nodes. */
weft_pixel_cell weft_attribution_at(const weft_attribution *attribution, int x, int y);

void weft_attribution_free(weft_attribution *attribution);

#endif
