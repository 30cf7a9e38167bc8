/* The contract between the renderer and a graphics API. A back end is a folder that implements
 * every function here, and no code outside it calls that API. The only one so far is gl/.
 *
 * The renderer owns the structures of textures, programs, buffers and tables, and the back end
 * fills them in. Data reaches them by plain writes, since WebGL cannot map a buffer. For each frame
 * the renderer makes its writes, calls weft_device_begin_frame(), issues scopes, clears and draws
 * in their final order, and calls weft_device_end_frame(). All batching has been decided by then,
 * so the draws do not depend on the back end. */
#ifndef RENDERER_BACKEND_BACKEND_H
#define RENDERER_BACKEND_BACKEND_H

#include "draw_state.h"
#include "engine/base/array.h"
#include "engine/platform/core.h"
#include "table_formats.h"

#include <weft/draw.h>
#include <weft/image.h>
#include <weft/record.h>

typedef struct weft_device weft_device;

weft_device *weft_device_create(weft_core *core);
void weft_device_destroy(weft_device *device);

/* Starts again in a new context. Every texture and program must then be created again without being
 * destroyed first, because its old name may now belong to another object. Buffers and tables detect
 * the change by themselves. */
bool weft_device_reopen(weft_device *device);

const char *weft_device_name(const weft_device *device);
int weft_device_max_texture_side(const weft_device *device);

/* The number of buffers, tables and stencil buffers that the device holds. */
size_t weft_device_buffer_count(const weft_device *device);

/* Textures. Their pixels are tightly packed and premultiplied. */

typedef struct weft_gpu_texture {
    uint32_t name, stencil; /* the stencil is 0 until a mask is drawn into the texture */
    int width, height;
    int layer_count; /* of an array; 0 for a plain texture */
    bool stale_mipmaps;
} weft_gpu_texture;

typedef struct weft_texel {
    int x, y, layer;
} weft_texel;

/* The texture is transparent if `pixels` is NULL. */
bool weft_gpu_texture_create(weft_device *device, weft_gpu_texture *texture, int width, int height,
                             const weft_color *pixels);

/* The array's texels are undefined. */
bool weft_gpu_texture_create_array(weft_device *device, weft_gpu_texture *array, int width,
                                   int height, int layer_count);

/* The rows of `pixels` lie `stride` pixels apart. */
void weft_gpu_texture_write(weft_device *device, weft_gpu_texture *texture, weft_texel at,
                            weft_image pixels, int stride);
void weft_gpu_texture_copy(weft_device *device, weft_gpu_texture *to, weft_texel at,
                           const weft_gpu_texture *from, weft_texel corner, int width, int height);

/* Generates the mipmaps if they are stale. A draw that samples them does so too, but interrupts the
 * drawing of its target. Call it between frames. */
void weft_gpu_texture_update_mipmaps(weft_device *device, weft_gpu_texture *texture);
void weft_gpu_texture_destroy(weft_device *device, const weft_gpu_texture *texture);

/* Returns pixels with straight alpha. A NULL texture stands for the last frame. */
weft_image weft_device_read_pixels(weft_device *device, const weft_gpu_texture *texture);

/* The same for the pixels of one layer within left, top, right and bottom. It may be called between
 * draws. */
weft_image weft_device_read_area(weft_device *device, const weft_gpu_texture *texture, int layer,
                                 const int sides[4]);

/* Copies the last frame into a texture of the same size. Returns false, and reports nothing, if
 * there is no frame that can be copied. */
bool weft_device_copy_frame(weft_device *device, weft_gpu_texture *texture);

/* Programs. */

typedef struct weft_uniform {
    char *name;
    uint32_t type;
    int location;
    bool is_texture, is_array;
    uint32_t components, elements;
    uint32_t offset; /* into a shader's values */
} weft_uniform;

/* A float for a number; a texture's index for a sampler. */
typedef union weft_uniform_value {
    float number;
    uint32_t texture;
} weft_uniform_value;

typedef struct weft_gpu_program {
    uint32_t name;
    int view_location, target_location, route_location, cutoff_location, texel_location;
    int jitter_location, bias_location;
    bool has_vertex_stage;             /* of its own, in place of triangles.vert */
    WEFT_ARRAY(weft_uniform) uniforms; /* the user's, by name */
    uint32_t value_count;
    uint64_t loaded_view, loaded_values; /* stamps of the view and values last sent to it */
    int loaded_route[3];
} weft_gpu_program;

/* Compiles the built-in program for plain textures, so that no draw has to. */
bool weft_device_prepare_plain_textures(weft_device *device);

/* The source defines shade(), or else it is both stages whole, and tells them apart with
 * `#ifdef WEFT_VERTEX_STAGE`. That vertex stage follows shaders/placement.glsl. */
bool weft_gpu_program_create(weft_device *device, weft_gpu_program *program, const char *source);
void weft_gpu_program_destroy(weft_device *device, weft_gpu_program *program);

/* Buffers and tables. One that is all zeros, or whose context was lost, has no capacity. Allocating
 * discards the contents, and neither that nor a write disturbs the draws of earlier frames. */

typedef struct weft_gpu_buffer {
    uint32_t name, context;
    size_t capacity;
    bool holds_indices; /* set by its owner, before it is first allocated */
} weft_gpu_buffer;

size_t weft_gpu_buffer_capacity(const weft_device *device, const weft_gpu_buffer *buffer);
bool weft_gpu_buffer_allocate(weft_device *device, weft_gpu_buffer *buffer, size_t capacity);
void weft_gpu_buffer_write(weft_device *device, const weft_gpu_buffer *buffer, size_t offset,
                           const void *bytes, size_t size);
void weft_gpu_buffer_destroy(weft_device *device, weft_gpu_buffer *buffer);

uint32_t weft_gpu_table_capacity(const weft_device *device, const weft_gpu_table *table);

/* It gets room for `rows`, and for half as many again if the driver allows. */
bool weft_gpu_table_allocate(weft_device *device, weft_gpu_table *table, size_t rows,
                             uint32_t column_count);
void weft_gpu_table_write(weft_device *device, const weft_gpu_table *table, uint32_t column,
                          uint32_t first, const void *cells, uint32_t count);

/* Writes cells that lie far apart. It costs about as much as a few dozen single writes. */
bool weft_gpu_table_scatter(weft_device *device, const weft_gpu_table *table, uint32_t column,
                            const weft_table_patch *patches, uint32_t count);
void weft_gpu_table_destroy(weft_device *device, weft_gpu_table *table);

/* Frames. */

/* Where a draw's vertices come from. */
typedef enum weft_route {
    WEFT_ROUTE_STREAMED,   /* the vertex buffer */
    WEFT_ROUTE_PULLED,     /* the entry table */
    WEFT_ROUTE_QUAD_BUFFER /* the geometry table, in order */
} weft_route;

enum {
    WEFT_NODE_TABLE,
    WEFT_IMAGE_TABLE,
    WEFT_GEOMETRY_TABLE,
    WEFT_ENTRY_TABLE,
    WEFT_PALETTE_TABLE,
    WEFT_TABLES
};

typedef struct weft_draw_call {
    weft_gpu_program *program; /* NULL for the built-in one, whose texture may be an atlas */
    const weft_uniform_value *values;
    uint64_t values_stamp;
    weft_blend blend;
    uint32_t texture_count;
    weft_gpu_texture *textures[WEFT_MAX_DRAW_TEXTURES];
    uint8_t samplers[WEFT_MAX_DRAW_TEXTURES];
    const weft_gpu_table *tables[WEFT_TABLES]; /* NULL for one that it does not read */
    weft_route route;
    uint32_t material;                         /* of a quad buffer's quads */
    const weft_gpu_buffer *vertices, *indices; /* no indices stands for those of a page of quads */
    uint32_t first_vertex, first_index; /* an entry or a buffer's quad counts four vertices */
    int index_count;
    /* For multiply over a backdrop that may be translucent, which takes two passes: the number of
     * indices in each run of primitives that do not overlap. Otherwise there are none. */
    const uint32_t *runs;
    uint32_t run_count;
} weft_draw_call;

/* Imitates another rasteriser, by erring as far as one may. */
typedef struct weft_jitter {
    weft_vec2 shift; /* in pixels */
    bool rounds;     /* to 1/16 pixel, the coarsest grid that GL allows */
    float bias;      /* added to the colour of each fragment that is not clear */
} weft_jitter;

/* Applies to all later frames. */
void weft_device_set_jitter(weft_device *device, weft_jitter jitter);

bool weft_device_begin_frame(weft_device *device);
void weft_device_end_frame(weft_device *device);

/* The textures that a scope draws into. The first is NULL for the engine's framebuffer. A G-buffer
 * has the other two as well, for normals and for emitted light. In it, the built-in program takes
 * the arrays that hold a packed image's surface maps as its second and third textures. */
typedef struct weft_targets {
    weft_gpu_texture *textures[1 + WEFT_SURFACE_MAPS];
} weft_targets;

void weft_device_set_scope(weft_device *device, const weft_scope *scope, weft_targets targets);
void weft_device_clear(weft_device *device, weft_color color);

/* Copies the current target, which has this size, to the same framebuffer coordinates of a texture.
 * The scope must be set again afterwards. */
void weft_device_copy_target(weft_device *device, weft_gpu_texture *texture, int width, int height);

/* Must be called before any scope of the current target uses the stencil. */
bool weft_device_clear_stencil(weft_device *device, uint8_t level);

bool weft_device_draw(weft_device *device, const weft_draw_call *call);

/* The arguments of the latest glDrawElements(), or the range that a draw's runs cover together. */
typedef struct weft_submission {
    int count;
    size_t offset; /* in bytes */
} weft_submission;

weft_submission weft_device_submission(const weft_device *device);

/* Runs the user's own drawing code. The scope must be set again afterwards. */
void weft_device_run_custom(weft_device *device, const weft_custom_desc *custom);

#endif
