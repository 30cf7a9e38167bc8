/* Lights and shadows. The descendants of a lighting node are lit by its ambient colour and by the
 * lights among them, and its occluders and the solid tiles of its maps cast shadows. That takes
 * three draws more than the scene alone, however many lights there are, and one for each texture
 * that lights have. texture.h has normal maps and glow maps, and effects.h nodes that stay unlit.
 */
#ifndef WEFT_LIGHTING_H
#define WEFT_LIGHTING_H

#include <weft/node.h>

typedef struct weft_lighting_desc {
    const char *name;
    weft_vec2 position;
    weft_color ambient; /* what white looks like where no light falls; default black */
} weft_lighting_desc;

WEFT_API weft_node weft_lighting_create(weft_node parent, const weft_lighting_desc *desc);
WEFT_API bool weft_lighting_set_ambient(weft_node lighting, weft_color ambient);
WEFT_API weft_color weft_lighting_ambient(weft_node lighting);

typedef enum weft_shadows {
    WEFT_SHADOWS_SOFT,
    WEFT_SHADOWS_HARD,
    WEFT_SHADOWS_NONE
} weft_shadows;

typedef struct weft_light_desc {
    const char *name;
    weft_vec2 position;
    /* How far it reaches. Of a directional light, how long its shadows are. It must be above 0. */
    float radius;
    weft_color color; /* the node's own; default white */
    float intensity;  /* multiplies that, and may be above 1; default 1 */

    /* A spot light and a directional light shine along the node's x axis: rotate it to aim them. */
    float cone; /* the whole angle of a spot light, in degrees; by default it is a point light */
    bool directional; /* it lights everything alike, as the sun does */

    weft_shadows shadows;
    float source_radius; /* a larger source has softer shadows; default a 32nd of the radius */
    float height;        /* over the scene, for normal maps; default a quarter of the radius */

    /* Its light comes from this image, in place of fading with the distance. The image is stretched
     * over the square around the radius. */
    const char *image;
    weft_texture texture;
} weft_light_desc;

/* It must be under a lighting node, with no layer, grid, parallax or HUD node between them. Moving,
 * rotating, scaling, tinting or fading it uploads only its row. */
WEFT_API weft_node weft_light_create(weft_node parent, const weft_light_desc *desc);

/* Replaces all but its name, its position and its colour. */
WEFT_API bool weft_light_set(weft_node light, const weft_light_desc *desc);

typedef struct weft_occluder_desc {
    const char *name;
    weft_vec2 position;
    const weft_vec2 *points; /* of a closed polygon, which may be concave; up to 4,096 are copied */
    size_t point_count;
    weft_vec2 size; /* or else a box with its top left at the origin */
} weft_occluder_desc;

/* It draws nothing, and casts a shadow unless it is hidden or more than half faded. Light fades out
 * within the first occluder that it meets, so that one's own picture is lit. A light passes through
 * an occluder that it is inside. */
WEFT_API weft_node weft_occluder_create(weft_node parent, const weft_occluder_desc *desc);

#endif
