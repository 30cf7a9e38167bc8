/* Sprites, their animation, rectangles, and the sprite batch node. */
#ifndef WEFT_SPRITE_H
#define WEFT_SPRITE_H

#include <weft/node.h>
#include <weft/sheet.h>

/* The borders of a nine-slice, in texels of the untrimmed image, divided by its density. */
typedef struct weft_insets {
    float left, top, right, bottom;
} weft_insets;

/* The direction in which a sprite is revealed as its progress goes from 0 to 1. */
typedef enum weft_reveal {
    WEFT_REVEAL_ALL, /* the whole sprite shows, and it has no progress */
    WEFT_REVEAL_RIGHT,
    WEFT_REVEAL_LEFT,
    WEFT_REVEAL_DOWN,
    WEFT_REVEAL_UP,
    WEFT_REVEAL_CLOCKWISE, /* about its centre, from twelve o'clock */
    WEFT_REVEAL_ANTICLOCKWISE
} weft_reveal;

typedef struct weft_sprite_desc {
    const char *name;
    weft_vec2 position;

    /* A sprite shows an image file or a texture, or the part `rect` of one, in texels. */
    const char *image;
    weft_texture texture;
    weft_rect rect; /* may extend past the edges only if the texture wraps */
    /* Or it shows a frame, given by handle or by name. Without `atlas`, the name is looked up in
     * every loaded sheet. A frame with a polygon is drawn as that polygon. In a batch node, a
     * sprite that is given neither an image nor a frame shows the batch's texture. */
    weft_frame frame;
    const char *atlas, *frame_name;

    weft_color color; /* default white */
    weft_blend blend;
    weft_filter filter;

    /* These members are the layout. It also applies to any image that the sprite shows later. */
    weft_vec2 size;     /* to stretch the image to; each side defaults to the image's */
    weft_insets insets; /* borders that do not stretch; default: the frame's nine-patch borders */
    bool tiled;         /* repeats the parts that would otherwise stretch */
    weft_reveal reveal;
    float progress; /* from 0 to 1, if there is a `reveal` */

    /* The name of an animation to start playing, in place of a frame. It is looked up in `sheet`,
     * or else in `atlas`. */
    const char *animation;
    weft_sheet sheet; /* also takes the place of `atlas` for a `frame_name` */

    float density; /* of `image` or `atlas`, as for a texture */
} weft_sprite_desc;

WEFT_API weft_node weft_sprite_create(weft_node parent, const weft_sprite_desc *desc);

/* Both stop any animation. A `rect` of all zeros is the whole texture. */
WEFT_API bool weft_sprite_set_texture(weft_node sprite, weft_texture texture, weft_rect rect);
WEFT_API bool weft_sprite_set_frame(weft_node sprite, weft_frame frame);

/* The frame that the sprite shows. If it shows a texture instead, the handle is zero and no error
 * is reported. */
WEFT_API weft_frame weft_sprite_frame(weft_node sprite);

/* The texture that the sprite shows, which for a frame is that of its page. */
WEFT_API weft_texture weft_sprite_texture(weft_node sprite);

/* The size before scaling. It does not affect children. Until it is set, it is the size of the
 * untrimmed image. */
WEFT_API bool weft_sprite_set_size(weft_node sprite, weft_vec2 size);
WEFT_API weft_vec2 weft_sprite_size(weft_node sprite);

/* All zeros, the default, selects the frame's nine-patch borders. Borders that do not fit in the
 * sprite's size shrink in proportion. */
WEFT_API bool weft_sprite_set_insets(weft_node sprite, weft_insets insets);
WEFT_API weft_insets weft_sprite_insets(weft_node sprite);

/* Setting the offset makes the sprite tiled. A positive offset shifts the tiles right and down. */
WEFT_API bool weft_sprite_set_tile_offset(weft_node sprite, weft_vec2 offset);
WEFT_API weft_vec2 weft_sprite_tile_offset(weft_node sprite);

/* The progress is clamped to the range 0 to 1. A sprite that was created with no `reveal` has a
 * progress of 1, and setting it selects WEFT_REVEAL_RIGHT. */
WEFT_API bool weft_sprite_set_progress(weft_node sprite, float progress);
WEFT_API float weft_sprite_progress(weft_node sprite);

/* The point of the image that lies on the node's origin, from (0, 0) at its top left to (1, 1) at
 * its bottom right. Until it is set, it is the frame's pivot, or else the centre. It does not move
 * children. */
WEFT_API bool weft_sprite_set_anchor(weft_node sprite, weft_vec2 anchor);
WEFT_API weft_vec2 weft_sprite_anchor(weft_node sprite);

/* Mirrors the image in place: neither the anchor nor the children move. */
WEFT_API bool weft_sprite_set_flip(weft_node sprite, bool x, bool y);

/* Stores whether the sprite is mirrored on each axis. Either pointer may be NULL. */
WEFT_API bool weft_sprite_flip(weft_node sprite, bool *x, bool *y);

enum {
    WEFT_FOREVER = -1
};

typedef struct weft_animation_desc {
    /* Plays the sheet's animation called `name`. If there is none, it plays the frames whose names
     * begin with `name`, in numerical order. With no name, it plays all the sheet's frames. */
    weft_sheet sheet;
    const char *name;
    /* Without a sheet, it plays these frames. */
    const weft_frame *frames;
    size_t frame_count;

    float frame_seconds; /* default: the file's durations, else 0.1 */
    float speed;         /* default 1 */
    int loops;           /* default: what the file says, else WEFT_FOREVER */
    void (*finished)(weft_node sprite, void *context); /* after the last loop */
    void *context;
} weft_animation_desc;

/* Replaces any other animation, and shows the first frame at once. The frame that is shown later
 * depends only on the elapsed time, and not on the size of the time steps. */
WEFT_API bool weft_sprite_play(weft_node sprite, const weft_animation_desc *desc);

/* Leaves the current frame showing, and does not call `finished`. */
WEFT_API bool weft_sprite_stop(weft_node sprite);
WEFT_API bool weft_sprite_is_playing(weft_node sprite);

typedef struct weft_rect_desc {
    const char *name;
    weft_vec2 position; /* of its top left */
    weft_vec2 size;
    weft_color color; /* default white */
} weft_rect_desc;

/* A rectangle of flat colour. */
WEFT_API weft_node weft_rect_create(weft_node parent, const weft_rect_desc *desc);

WEFT_API bool weft_rect_set_size(weft_node rect, weft_vec2 size);
WEFT_API weft_vec2 weft_rect_size(weft_node rect);

typedef struct weft_batch_desc {
    const char *name;
    weft_vec2 position;
    /* One of these gives its texture. For an atlas, that is the first page. */
    const char *image, *atlas;
    weft_texture texture;
} weft_batch_desc;

/* The sprite batch node of cocos2d-x. Its descendants must be groups, or sprites that use its
 * texture. Ordinary sprites batch just as well without it. */
WEFT_API weft_node weft_batch_create(weft_node parent, const weft_batch_desc *desc);

#endif
