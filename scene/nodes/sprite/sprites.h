/* A sprite shows a source: a frame of a sheet, or a rectangle of a texture. Most sprites are one
 * quad and have no state of their own. The node stores their frame, size and anchor (see
 * scene/graph/node_image.h), and the scene draws them without calling their class.
 *
 * A sprite gets a weft_sprite_state when it first plays an animation or is given a layout, which
 * stretches, slices, tiles or partly reveals its image. The class draws only the sprites that are
 * not one quad: those with a polygon frame, and those whose layout needs several quads or
 * triangles. */
#ifndef SCENE_NODES_SPRITE_SPRITES_H
#define SCENE_NODES_SPRITE_SPRITES_H

#include "scene/director/feature.h"
#include "scene/nodes/sheet/sheets.h"

#include <weft/sprite.h>

/* A frame or, if `frame` is 0, a rectangle of a texture. A `rect` of all zeros is the whole
 * texture. */
typedef struct weft_sprite_source {
    uint32_t frame, texture;
    weft_rect rect;
} weft_sprite_source;

/* How the image is fitted to the sprite's size. */
typedef struct weft_sprite_layout {
    weft_vec2 size; /* a negative side means that of the image */
    weft_insets insets;
    bool tiled;
    weft_vec2 tile_offset;
    weft_reveal reveal;
    float progress;
} weft_sprite_layout;

static inline bool weft_insets_are_zero(weft_insets in)
{
    return in.left == 0 && in.top == 0 && in.right == 0 && in.bottom == 0;
}

/* The state of a sprite that has been animated or has a layout. */
typedef struct weft_sprite_state {
    struct weft_animation_player *player; /* NULL unless an animation is playing */
    bool has_layout;
    weft_sprite_layout layout;
    /* Valid if it has a layout. The node's own image then has no frame, so that the node's corners
     * are those of the layout's size. */
    weft_sprite_source source;
} weft_sprite_state;

/* NULL if the sprite has no state. */
static inline weft_sprite_state *weft_sprite_state_of(const weft_scene *scene, uint32_t sprite)
{
    return weft_node_kind_state(scene, sprite);
}

/* sprite.c */

extern const weft_node_class weft_sprite_class;

/* Finds and checks the source that a descriptor names. If it names none, the source is the texture
 * `fallback`, and a `fallback` of 0 is an error. */
bool weft_sprite_choose_source(weft_scene *scene, const weft_sprite_desc *desc, uint32_t fallback,
                               weft_sprite_source *source);

/* The source's frame, or an equivalent one for a rectangle of a texture. */
weft_frame_entry weft_sprite_source_frame(const weft_scene *scene, weft_sprite_source source);

weft_sprite_source weft_sprite_source_of(const weft_scene *scene, uint32_t sprite);

/* Changes the sprite's source, and leaves its animation playing. */
bool weft_sprite_show(weft_scene *scene, uint32_t sprite, weft_sprite_source source);

/* layout.c */

/* Gives a new sprite the layout that its descriptor asks for, if any. */
bool weft_sprite_init_layout(weft_scene *scene, uint32_t sprite, const weft_sprite_desc *desc);

/* slices.c */

weft_vec2 weft_sprite_layout_size(const weft_sprite_layout *layout, const weft_frame_entry *frame);

/* Whether the layout only stretches the frame's quad. */
bool weft_sprite_layout_is_quad(const weft_sprite_layout *layout, const weft_frame_entry *frame);

/* Fails if the layout would need too many tiles. */
bool weft_sprite_layout_check(const weft_scene *scene, const weft_sprite_layout *layout,
                              weft_sprite_source source);

/* The writer's origin must be the sprite's top left. */
bool weft_sprite_layout_draw(weft_scene *scene, uint32_t sprite, const weft_geometry_writer *writer,
                             uint32_t material);

/* Holds the scratch buffers in which layouts are drawn. */
extern const weft_feature weft_sprite_feature;

/* animation.c */

bool weft_sprite_advance_animation(weft_scene *scene, uint32_t sprite, float seconds);
void weft_sprite_stop_animation(weft_scene *scene, uint32_t sprite);

/* Finds the animation's frames again after a reload, and shows the one that is due. Returns false
 * if no animation is playing. */
bool weft_sprite_refresh_animation(weft_scene *scene, uint32_t sprite);

/* looping.c: shows the frame that is due, if the sprite's animation has slept while it was culled.
 */
void weft_sprite_catch_up(weft_scene *scene, uint32_t sprite);

#endif
