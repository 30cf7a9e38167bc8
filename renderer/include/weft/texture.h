/* Textures: images on the GPU, kept premultiplied. */
#ifndef WEFT_TEXTURE_H
#define WEFT_TEXTURE_H

#include <weft/engine.h>
#include <weft/image.h>

typedef struct weft_texture {
    uint64_t id;
} weft_texture;

typedef enum weft_filter {
    WEFT_FILTER_DEFAULT, /* linear for a texture; elsewhere, the texture's own */
    WEFT_FILTER_LINEAR,
    WEFT_FILTER_NEAREST
} weft_filter;

typedef enum weft_wrap {
    WEFT_WRAP_CLAMP,
    WEFT_WRAP_REPEAT,
    WEFT_WRAP_MIRROR
} weft_wrap;

typedef enum weft_pixel_format {
    WEFT_PIXELS_RGBA,
    WEFT_PIXELS_RGBA_PREMULTIPLIED,
    WEFT_PIXELS_RGB,
    WEFT_PIXELS_GRAY,
    WEFT_PIXELS_ALPHA /* white, with this coverage */
} weft_pixel_format;

/* As a density: the number in a name such as "hero@2x.png", or a sheet's `scale`, or else 1. */
#define WEFT_DENSITY_FROM_FILE (-1.0f)

typedef struct weft_texture_desc {
    /* An image file. Asking again for the same path and sampling gives the same texture. */
    const char *path;

    /* Or a size, with rows of pixels from the top; without pixels the texture is transparent. */
    int width, height;
    const void *pixels;
    size_t stride;            /* bytes from row to row; 0 means tightly packed */
    weft_pixel_format format; /* for a file, only WEFT_PIXELS_RGBA_PREMULTIPLIED has an effect */

    weft_filter filter;
    weft_wrap wrap;
    /* The linear filter uses mipmaps in any case. This asks for them with the nearest filter too,
     * in a user's shader, and for a texture that has been drawn into. */
    bool mipmaps;

    /* Texels to a unit of the scene, from 1/16 to 16; default 1. At 2, a sprite of the texture has
     * half the size. */
    float density;
    /* The layers of an Aseprite file to flatten, as names or as paths such as "body/hat". The list
     * ends with NULL. By default they are those that are visible. */
    const char *const *layers;
} weft_texture_desc;

WEFT_API weft_texture weft_texture_create(weft_engine engine, const weft_texture_desc *desc);

/* Destroys the handle and removes the texture from the cache, so that the next request reads the
 * file again. */
WEFT_API bool weft_texture_destroy(weft_texture texture);

typedef struct weft_texture_update_desc {
    int x, y, width, height; /* in texels; the size defaults to the rest of the texture */
    const void *pixels;
    size_t stride;
    weft_pixel_format format;
} weft_texture_update_desc;

/* Replaces a rectangle of texels. It applies to the whole of a frame that has not ended yet. */
WEFT_API bool weft_texture_update(weft_texture texture, const weft_texture_update_desc *desc);

/* What a lighting node reads beside a texture's colours. Each map must be the texture's size. */
typedef struct weft_surface_desc {
    weft_texture normal_map;
    weft_texture glow_map; /* its colours are added, whatever the light */
    bool green_is_down;    /* in the normal map, as for DirectX; by default green is up */
} weft_surface_desc;

/* Replaces both maps, for every node that shows the texture. */
WEFT_API bool weft_texture_set_surface(weft_texture texture, const weft_surface_desc *desc);

typedef struct weft_surface_suffixes {
    const char *normal_map, *glow_map; /* with "_n", the map of "hero.png" is "hero_n.png" */
    bool green_is_down;
} weft_surface_suffixes;

/* Every image file that is loaded from now on, for a sprite, a sheet or a tile map, takes those of
 * its maps that exist. */
WEFT_API bool weft_texture_set_surface_suffixes(weft_engine engine,
                                                const weft_surface_suffixes *suffixes);

/* The texture's width and height, in texels. */
WEFT_API weft_vec2 weft_texture_size(weft_texture texture);

/* The file that the texture was loaded from, or "". The string lasts as long as the texture. */
WEFT_API const char *weft_texture_path(weft_texture texture);

/* Whether the texture is transparent because the GL context was lost, and it had been drawn into or
 * its file is missing. It stays lost until it is next updated or drawn into. */
WEFT_API bool weft_texture_is_lost(weft_texture texture);

/* Reads the texels back with straight alpha, waiting for the GPU. The caller owns the result. */
WEFT_API weft_image weft_texture_read_pixels(weft_texture texture);

#endif
