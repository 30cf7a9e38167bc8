/* Deferred lighting. A lighting node draws its descendants into a G-buffer of three textures:
 * colour, normals and emitted light. They batch there as they would anywhere. Its lights and
 * occluders only list themselves meanwhile (scene/render/group_pass.h), and three passes follow,
 * each of which is one draw:
 *
 * 1. The occluders are drawn into the occlusion texture. It covers the view and the reach of the
 *    lights around it, on a grid that is fixed to the node, so shadows stay still as a camera
 * moves.
 * 2. Each light marches rays through that, and writes its row of the shadow map: for each of 1,024
 *    angles, the distances at which the ray enters and leaves the first occluder.
 * 3. One quad draws the G-buffer with the ambient light, and each light's quad adds its share. It
 *    filters its row over the angle that the source covers from the occluder, which softens a
 *    shadow with distance. A directional light has no row, and marches from each pixel instead.
 *
 * The CPU never pairs a light with an occluder, so its work is in proportion to those in view. */
#ifndef SCENE_NODES_LIGHTING_LIGHTING_H
#define SCENE_NODES_LIGHTING_LIGHTING_H

#include "engine/geometry/triangulator.h"
#include "scene/director/feature.h"
#include "scene/render/group_pass.h"
#include "scene/render/render_group.h"

#include <weft/lighting.h>

enum {
    WEFT_SHADOW_ANGLES = 1024,
    WEFT_MAX_SHADOW_ROWS = 2048,
    WEFT_MAX_OCCLUDER_POINTS = 4096
};

/* The bits above a light's row. shaders/light.glsl mirrors them. */
enum {
    WEFT_LIGHT_AMBIENT = 1 << 16,
    WEFT_LIGHT_DIRECTIONAL = 1 << 17,
    WEFT_LIGHT_CASTS = 1 << 18,
    WEFT_LIGHT_TEXTURED = 1 << 19
};

typedef struct weft_light_state {
    float radius, intensity, height, source_radius;
    float cone[2];  /* the cosines of the angles at which it is dark, and at which it is whole */
    uint32_t flags; /* WEFT_LIGHT_ */
    uint32_t row;   /* of the shadow map; UINT32_MAX if there was none left */
} weft_light_state;

typedef WEFT_ARRAY(weft_node) weft_listed_nodes;

/* The lights of one pass that share a texture. */
typedef struct weft_light_batch {
    uint32_t material;
    weft_indices entries;
} weft_light_batch;

/* What one drawing of a lighting node takes. The n-th of each frame reuses the same. */
typedef struct weft_lit_view {
    uint32_t g_buffer, occlusion, shadow_map; /* textures */
    uint32_t shadow_shader, light_shader, shadow_material;
    weft_indices occluder_entries, caster_entries;
    WEFT_ARRAY(weft_light_batch) batches;

    /* While the node's descendants are being drawn. */
    uint32_t node;
    weft_box box; /* what the camera sees of its space */
    weft_listed_nodes lights, occluders;
} weft_lit_view;

typedef struct weft_shadow_row {
    weft_node light;
    uint64_t last_frame;
} weft_shadow_row;

typedef struct weft_lighting_state {
    WEFT_ARRAY(weft_lit_view *) views;
    uint32_t views_used; /* in this frame */
    weft_lit_view *drawing;

    /* The longest that any shadow has been, in the units of a lighting node. The first is constant
     * from a frame's culling to its drawing. */
    float reach, next_reach;

    WEFT_ARRAY(weft_shadow_row) rows;
    uint32_t next_row; /* those before it are taken in this frame */
    bool has_warned_of_rows;

    /* Working memory. */
    weft_indices nodes;
    weft_sort_pairs by_texture, spare_pairs;
} weft_lighting_state;

/* lighting.c */

extern const weft_feature weft_lighting_feature;

/* Whether the node's lights and occluders would take part in a lighting node. */
bool weft_node_is_lit(const weft_scene *scene, uint32_t node);

/* The view that is being drawn, if the node belongs to that; or else NULL. */
weft_lit_view *weft_lit_view_of(const weft_scene *scene, uint32_t node);

/* How far around a view of this size occluders are drawn. */
float weft_shadow_margin(const weft_lighting_state *lighting, weft_box view);

/* light.c */

/* The quad of a light, or of a lighting node's ambient light. */
bool weft_light_write(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                      uint32_t material);

/* occluder.c */

typedef WEFT_ARRAY(weft_quad) weft_quads;

/* An occluder that users do not see, for another kind to fill. 0 after a report. */
uint32_t weft_occluder_add_internal(weft_scene *scene, uint32_t parent);

/* The quads that make it up. Call the second after changing them. */
weft_quads *weft_occluder_quads(const weft_scene *scene, uint32_t node);
void weft_occluder_changed(weft_scene *scene, uint32_t node);

/* Adds a polygon of either winding. */
bool weft_quads_add_polygon(weft_quads *quads, const weft_vec2 *points, uint32_t count);
bool weft_occluder_write(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                         uint32_t material);

/* passes.c */

/* Replaces a texture of the view's unless it has this size. */
bool weft_lit_view_fit_texture(weft_renderer *renderer, uint32_t *texture, weft_vec2 size,
                               bool is_g_buffer, const char *role);

/* Queues the three passes. The last is drawn in `scope`, whose view is that of the node's space. */
bool weft_lit_view_shade(weft_scene *scene, weft_lit_view *view, const weft_scope *scope,
                         weft_color ambient);
void weft_lit_view_free(weft_renderer *renderer, weft_lit_view *view);

#endif
