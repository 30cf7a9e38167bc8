/* What the files about sprites share. */
#ifndef SCENE_NODES_SPRITE_SPRITES_H
#define SCENE_NODES_SPRITE_SPRITES_H

#include "scene/director/feature.h"
#include "scene/nodes/sheet/sheets.h"

#include <weft/sprite.h>

/* What a sprite shows: a frame, or else a rectangle of a texture. */
typedef struct weft_sprite_source {
    uint32_t frame, texture;
    weft_rect rect;
} weft_sprite_source;

/* How a sprite that is not simply its picture is made of it. */
typedef struct weft_sprite_layout {
    weft_vec2 size; /* a side below zero is the picture's */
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

/* What only some sprites have. */
typedef struct weft_sprite_state {
    struct weft_player *player;
    bool is_laid_out;
    weft_sprite_layout layout;
    /* If it is laid out. Its pose then has no frame, and so its corners are those of its size. */
    weft_sprite_source source;
} weft_sprite_state;

/* NULL if it has none. */
static inline weft_sprite_state *weft_sprite_state_of(const weft_scene *scene, uint32_t sprite)
{
    return weft_node_kind_state(scene, sprite);
}

extern const weft_node_class weft_sprite_class;

/* A descriptor's picture, checked. Without one it is the texture `otherwise`, if that is not 0. */
bool weft_sprite_choose_source(weft_scene *scene, const weft_sprite_desc *desc, uint32_t otherwise,
                               weft_sprite_source *source);

/* The source's own frame, or one that stands for its rectangle. */
weft_frame_entry weft_sprite_source_frame(const weft_scene *scene, weft_sprite_source source);

weft_sprite_source weft_sprite_source_of(const weft_scene *scene, uint32_t sprite);
bool weft_sprite_show(weft_scene *scene, uint32_t sprite, weft_sprite_source source);

/* Draws a sprite that is no quad through the writer, which must have taken it. */
bool weft_sprite_draw_polygon(weft_scene *scene, uint32_t sprite,
                              const weft_geometry_writer *writer, uint32_t material);

/* layout.c */

/* Gives a new sprite the layout that its descriptor asks for, if any. */
bool weft_layout_start(weft_scene *scene, uint32_t sprite, const weft_sprite_desc *desc);

/* slices.c */

weft_vec2 weft_layout_size(const weft_sprite_layout *layout, const weft_frame_entry *frame);

/* Whether the frame's own quad, stretched, is all there is to it. */
bool weft_layout_is_quad(const weft_sprite_layout *layout, const weft_frame_entry *frame);

/* Refuses too many tiles. */
bool weft_layout_check(const weft_scene *scene, const weft_sprite_layout *layout,
                       weft_sprite_source source);

/* Through `writer`, which maps from the sprite's top left. */
bool weft_layout_draw(weft_scene *scene, uint32_t sprite, const weft_geometry_writer *writer,
                      uint32_t material);

/* animation.c */

bool weft_animation_advance(weft_scene *scene, uint32_t sprite, float seconds);
void weft_animation_stop(weft_scene *scene, uint32_t sprite);

extern const weft_feature weft_sprite_feature;

#endif
