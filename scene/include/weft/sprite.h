/* Sprites, their animation, rectangles, and the sprite batch node. */
#ifndef WEFT_SPRITE_H
#define WEFT_SPRITE_H

#include <weft/node.h>
#include <weft/sheet.h>

/* The borders of a nine-slice, in texels of the untrimmed picture. */
typedef struct weft_insets {
    float left, top, right, bottom;
} weft_insets;

/* Which way a sprite appears as its progress goes from 0 to 1. */
typedef enum weft_reveal {
    WEFT_REVEAL_ALL, /* at once: it has no progress */
    WEFT_REVEAL_RIGHT,
    WEFT_REVEAL_LEFT,
    WEFT_REVEAL_DOWN,
    WEFT_REVEAL_UP,
    WEFT_REVEAL_CLOCKWISE, /* about its middle, from twelve o'clock */
    WEFT_REVEAL_ANTICLOCKWISE
} weft_reveal;

typedef struct weft_sprite_desc {
    const char *name;
    weft_vec2 position;

    /* The picture is an image file or a texture, or `rect` of it in texels... */
    const char *image;
    weft_texture texture;
    weft_rect rect; /* may pass the edges only of a texture that wraps */
    /* ...or a frame, by handle or by name. Without `atlas`, the name is sought in every sheet. A
     * frame with a polygon is drawn as that polygon. */
    weft_frame frame;
    const char *atlas, *frame_name;
    /* In a batch node, the default picture is the batch's texture. */

    weft_color color; /* default white */
    weft_blend blend;
    weft_filter filter;

    /* The rest lays the picture out, and holds for whatever the sprite shows later. */
    weft_vec2 size;     /* to stretch it to; each side defaults to the picture's */
    weft_insets insets; /* borders that do not stretch; default: the sheet's nine-patch marks */
    bool tiled;         /* repeats what would stretch */
    weft_reveal reveal;
    float progress; /* from 0 to 1, if there is a `reveal` */

    /* An animation to play from the start, in place of a frame: of `sheet`, or else of `atlas`. */
    const char *animation;
    weft_sheet sheet; /* also takes the place of `atlas` for a `frame_name` */
} weft_sprite_desc;

WEFT_API weft_node weft_sprite_create(weft_node parent, const weft_sprite_desc *desc);

/* Both stop an animation. A `rect` of all zeros is the whole texture. */
WEFT_API bool weft_sprite_set_texture(weft_node sprite, weft_texture texture, weft_rect rect);
WEFT_API bool weft_sprite_set_frame(weft_node sprite, weft_frame frame);

/* None, with nothing reported, if it shows a texture. */
WEFT_API weft_frame weft_sprite_frame(weft_node sprite);

/* Before scaling, and without effect on children. Until it is set, it is the untrimmed picture's.
 */
WEFT_API bool weft_sprite_set_size(weft_node sprite, weft_vec2 size);
WEFT_API weft_vec2 weft_sprite_size(weft_node sprite);

/* All zeros goes back to the sheet's marks. Borders that do not fit in the size shrink alike. */
WEFT_API bool weft_sprite_set_insets(weft_node sprite, weft_insets insets);

/* Makes the sprite tiled, and shifts its tiles rightwards and down. */
WEFT_API bool weft_sprite_set_tile_offset(weft_node sprite, weft_vec2 offset);

/* Clamped to 0..1. A sprite made with no `reveal` takes WEFT_REVEAL_RIGHT; until then it is at 1.
 */
WEFT_API bool weft_sprite_set_progress(weft_node sprite, float progress);
WEFT_API float weft_sprite_progress(weft_node sprite);

/* The point of the picture that lies on the node's origin, from (0, 0) at its top left to (1, 1).
 * Until it is set, it is the frame's pivot, or else the centre. It does not move children. */
WEFT_API bool weft_sprite_set_anchor(weft_node sprite, weft_vec2 anchor);
WEFT_API weft_vec2 weft_sprite_anchor(weft_node sprite);

/* Mirrors the picture where it stands: neither the anchor nor children move. */
WEFT_API bool weft_sprite_set_flip(weft_node sprite, bool x, bool y);

enum {
    WEFT_FOREVER = -1
};

typedef struct weft_animation_desc {
    /* One of the sheet's animations, or else its frames whose names begin with `name`, in order of
     * their numbers; with no name, all its frames... */
    weft_sheet sheet;
    const char *name;
    /* ...or these frames. */
    const weft_frame *frames;
    size_t frame_count;

    float frame_seconds; /* default: the file's durations, else 0.1 */
    float speed;         /* default 1 */
    int loops;           /* default: what the file says, else WEFT_FOREVER */
    void (*finished)(weft_node sprite, void *context); /* after the last loop */
    void *context;
} weft_animation_desc;

/* Shows the first frame at once, in place of any other animation. The frame shown depends only on
 * the time since, not on the size of the steps. */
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

typedef struct weft_batch_desc {
    const char *name;
    weft_vec2 position;
    /* Its texture is one of these; of an atlas, the first page. */
    const char *image, *atlas;
    weft_texture texture;
} weft_batch_desc;

/* The sprite batch node of cocos2d-x. Its descendants, which must be sprites of its texture or
 * groups, live in its own quad buffer, and moving it uploads nothing. Its blend, shader and filter
 * apply to those that set none. It is never culled. Ordinary sprites batch just as well without it.
 */
WEFT_API weft_node weft_batch_create(weft_node parent, const weft_batch_desc *desc);

#endif
