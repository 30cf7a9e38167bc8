/* An image's mipmaps, laid out in one block. Level 1 is at the top left, and the smaller levels
 * stand under each other on its right. A level's size is rounded up, so it leaves out no texel of
 * the image. shaders/sprite.frag knows this layout too. */
#ifndef RENDERER_RESOURCES_MIPMAPS_H
#define RENDERER_RESOURCES_MIPMAPS_H

#include <weft/image.h>

typedef struct weft_texel_rect {
    int x, y, width, height;
} weft_texel_rect;

/* Counts the image itself. The last level is one texel. */
int weft_mipmap_level_count(int width, int height);

/* The size of the block, with no pixels. It is empty for an image of one texel. */
weft_image weft_mipmap_block(int width, int height);

/* Computes the texels of a level from 1 on that depend on `area` of the image, from the level
 * before. Returns where they are in the block. */
weft_texel_rect weft_mipmap_update(weft_image block, weft_image image, int level,
                                   weft_texel_rect area);

#endif
