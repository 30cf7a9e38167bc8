/* The contract between the renderer and a graphics API. A back end is a folder that implements
 * every function here, and no code outside it calls that API. The only one so far is gl/.
 *
 * The renderer owns the structures of textures, programs and buffers, and the back end fills them
 * in. For each frame the renderer calls weft_device_begin_frame(), uploads its geometry, issues
 * scopes, clears and draws in their final order, and calls weft_device_end_frame(). All batching
 * has been decided by then, so the draws do not depend on the back end. */
#ifndef RENDERER_BACKEND_BACKEND_H
#define RENDERER_BACKEND_BACKEND_H

#include "draw_state.h"
#include "engine/base/array.h"
#include "engine/platform/core.h"
#include "vertex.h"

#include <weft/draw.h>
#include <weft/image.h>
#include <weft/record.h>

typedef struct weft_device weft_device;

weft_device *weft_device_create(weft_core *core);
void weft_device_destroy(weft_device *device);

/* Starts again in a new context. Every texture and program must then be created again without being
 * destroyed first, because its old name may now belong to another object. Buffers detect the change
 * by themselves. */
bool weft_device_reopen(weft_device *device);

const char *weft_device_name(const weft_device *device);
int weft_device_max_texture_side(const weft_device *device);

/* Fills in the numbers of textures and buffers that the device holds. */
void weft_device_count(const weft_device *device, weft_stats *stats);

/* Textures. Their pixels are tightly packed and premultiplied. */

typedef struct weft_gpu_texture {
    uint32_t name, stencil; /* the stencil is 0 until a mask is drawn into the texture */
    int width, height;
    bool stale_mipmaps;
    uint8_t array, layer; /* the texture array that has a copy, counted from 1, or 0 */
    bool stale_layer;
} weft_gpu_texture;

enum {
    WEFT_MAX_ARRAY_SIDE = 1024
};

/* The texture is transparent if `pixels` is NULL. */
bool weft_gpu_texture_create(weft_device *device, weft_gpu_texture *texture, int width, int height,
                             const weft_color *pixels);
void weft_gpu_texture_update(weft_device *device, weft_gpu_texture *texture, int x, int y,
                             weft_image pixels);

/* Generates the mipmaps if they are stale. A draw that samples them does so too, but interrupts the
 * drawing of its target. Call it between frames. */
void weft_gpu_texture_update_mipmaps(weft_device *device, weft_gpu_texture *texture);
void weft_gpu_texture_destroy(weft_device *device, const weft_gpu_texture *texture);

/* Returns pixels with straight alpha. A NULL texture stands for the last frame. */
weft_image weft_device_read_pixels(weft_device *device, const weft_gpu_texture *texture);

/* The same for the pixels within left, top, right and bottom. It may be called between draws. */
weft_image weft_device_read_area(weft_device *device, const weft_gpu_texture *texture,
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
    int view_location, layers_location, snap_location, cutoff_location;
    WEFT_ARRAY(weft_uniform) uniforms; /* the user's, by name */
    uint32_t value_count;
    uint64_t loaded_view, loaded_values; /* stamps of the view and values last sent to it */
} weft_gpu_program;

bool weft_gpu_program_create(weft_device *device, weft_gpu_program *program, const char *source);
void weft_gpu_program_destroy(weft_device *device, weft_gpu_program *program);

/* Buffers. */

typedef struct weft_gpu_buffer {
    uint32_t name, context;
    size_t capacity;
    uint64_t busy_until; /* the GPU may read it until this frame has finished */
} weft_gpu_buffer;

/* Resets the structure if its buffer belonged to a context that was lost. */
void weft_gpu_buffer_reset_if_lost(const weft_device *device, weft_gpu_buffer *buffer);

/* Creates or resizes the buffer, and discards its contents. */
bool weft_gpu_buffer_allocate(weft_device *device, weft_gpu_buffer *buffer, size_t capacity);
void weft_gpu_buffer_copy(weft_device *device, weft_gpu_buffer *to, const weft_gpu_buffer *from,
                          size_t size);

/* Declares that no later draw reads the buffer. */
void weft_gpu_buffer_retire(weft_device *device, weft_gpu_buffer *buffer);

/* The number of frames since the buffer was retired. */
uint64_t weft_gpu_buffer_idle_frames(const weft_device *device, const weft_gpu_buffer *buffer);

/* Maps a range for writing only. Waits if the GPU may still be reading the buffer. With `discard`
 * the caller must write all of it. Otherwise the range keeps its contents, and only the parts that
 * are flushed reach the driver. */
void *weft_gpu_buffer_map(weft_device *device, const weft_gpu_buffer *buffer, size_t offset,
                          size_t size, bool discard);

/* `offset` counts from the start of the mapped range. */
void weft_gpu_buffer_flush(weft_device *device, size_t offset, size_t size);

/* Returns false, and reports nothing, if the whole buffer lost its contents while it was mapped,
 * as it may when the display's mode changes. The caller then fills it again. */
bool weft_gpu_buffer_unmap(weft_device *device);

/* Counts such a loss in `losses`, and fails if there have been too many to try again. */
bool weft_gpu_buffer_may_retry(int *losses);

void weft_gpu_buffer_destroy(weft_device *device, const weft_gpu_buffer *buffer);

/* Reads a buffer back, waiting for the GPU. A name of 0 stands for the built-in quad index buffer.
 * Returns false, and reports nothing, if the range passes the buffer's end. */
bool weft_gpu_buffer_read(weft_device *device, uint32_t name, size_t offset, size_t size,
                          void *out);

/* Frames. */

typedef struct weft_draw_call {
    weft_gpu_program *program; /* NULL for the built-in one */
    const weft_uniform_value *values;
    uint64_t values_stamp;
    weft_blend blend;
    uint32_t texture_count;
    weft_gpu_texture *textures[WEFT_MAX_DRAW_TEXTURES];
    uint8_t samplers[WEFT_MAX_DRAW_TEXTURES];
    bool fits_texture_array; /* the textures agree in size and sampling */
    uint32_t vertex_buffer, first_vertex;
    uint32_t index_buffer, first_index; /* a buffer of 0 is the built-in quad index buffer */
    int index_count;
    /* For multiply over a backdrop that may be translucent, which takes two passes: the number of
     * indices in each run of primitives that do not overlap. Otherwise there are none. */
    const uint32_t *runs;
    uint32_t run_count;
} weft_draw_call;

bool weft_device_begin_frame(weft_device *device);
void weft_device_end_frame(weft_device *device);

/* `target` is the scope's texture, or NULL. */
void weft_device_set_scope(weft_device *device, const weft_scope *scope, weft_gpu_texture *target);
void weft_device_clear(weft_device *device, weft_color color);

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
