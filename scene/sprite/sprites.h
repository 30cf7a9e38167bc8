/* What the files about sprites share. */
#ifndef WEFT_SPRITES_H
#define WEFT_SPRITES_H

#include "node/nodes.h"

#include <weft/sprite.h>

/* What a sprite shows: a frame, or else a rectangle of a texture. */
typedef struct weft_sprite_source {
    uint32_t frame, texture;
    weft_rect rect;
} weft_sprite_source;

weft_sprite_source weft_sprite_source_of(const weft_scene *scene, uint32_t sprite);
bool weft_sprite_show(weft_scene *scene, uint32_t sprite, weft_sprite_source source);

/* Through the pen, which must have taken the sprite. */
bool weft_sprite_draw_polygon(weft_scene *scene, uint32_t sprite, uint32_t material);

/* animation.c */

bool weft_animation_advance(weft_scene *scene, uint32_t sprite, float seconds);
void weft_animation_stop(weft_scene *scene, uint32_t sprite);

#endif
