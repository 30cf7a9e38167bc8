/* The contract with the GL back end, which is the only code that calls GL. */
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

/* Starts over in a new context. Every texture and program must then be made again without being
 * destroyed, since its name may now be another's. Buffers notice by themselves. */
bool weft_device_reopen(weft_device *device);

const char *weft_device_name(const weft_device *device);

/* Fills in the counts of its objects. */
void weft_device_count(const weft_device *device, weft_stats *stats);

/* Textures. Pixels are tight and premultiplied. */

typedef struct weft_gpu_texture {
    uint32_t name, stencil; /* the second once a mask is drawn into it */
    int width, height;
    bool stale_mipmaps;
    uint8_t stack, layer; /* where a copy lies, with the stack counted from 1 */
    bool stale_layer;
} weft_gpu_texture;

enum {
    WEFT_MAX_STACKED_SIDE = 1024
};

/* Transparent if `pixels` is NULL. */
bool weft_gpu_texture_create(weft_device *device, weft_gpu_texture *texture, int width, int height,
                             const weft_color *pixels);
void weft_gpu_texture_update(weft_device *device, weft_gpu_texture *texture, int x, int y,
                             weft_image pixels);
void weft_gpu_texture_destroy(weft_device *device, const weft_gpu_texture *texture);

/* Straight alpha. A NULL texture is the last frame. */
weft_image weft_device_read_pixels(weft_device *device, const weft_gpu_texture *texture);

/* The same for the pixels within left, top, right and bottom. It may be called between draws. */
weft_image weft_device_read_area(weft_device *device, const weft_gpu_texture *texture,
                                 const int sides[4]);

/* Copies the last frame, which must be of the texture's size. False, unreported, if there is none
 * that can be copied. */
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
    uint64_t loaded_view, loaded_values; /* stamps of what GL holds */
} weft_gpu_program;

bool weft_gpu_program_create(weft_device *device, weft_gpu_program *program, const char *source);
void weft_gpu_program_destroy(weft_device *device, weft_gpu_program *program);

/* Buffers. */

typedef struct weft_gpu_buffer {
    uint32_t name, context;
    size_t capacity;
    uint64_t busy_until; /* the frame whose end leaves it free to be written */
} weft_gpu_buffer;

/* Empties the structure if its buffer went with a lost context. */
void weft_gpu_buffer_forget_if_lost(const weft_device *device, weft_gpu_buffer *buffer);

/* Loses the contents. */
bool weft_gpu_buffer_allocate(weft_device *device, weft_gpu_buffer *buffer, size_t capacity);
void weft_gpu_buffer_copy(weft_device *device, weft_gpu_buffer *to, const weft_gpu_buffer *from,
                          size_t size);

/* Says that no draw after this point reads the buffer. */
void weft_gpu_buffer_retire(weft_device *device, weft_gpu_buffer *buffer);

/* Counts from its retirement. */
uint64_t weft_gpu_buffer_idle_frames(const weft_device *device, const weft_gpu_buffer *buffer);

/* For writing only. Waits if the GPU may still be reading the buffer. */
void *weft_gpu_buffer_map(weft_device *device, const weft_gpu_buffer *buffer, size_t offset,
                          size_t size, bool discard);
void weft_gpu_buffer_unmap(weft_device *device);
void weft_gpu_buffer_destroy(weft_device *device, const weft_gpu_buffer *buffer);

/* Copies out what GL holds; a name of 0 is the fixed pattern of quads. Waits for the GPU. False,
 * unreported, if the range passes the buffer's end. */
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
    bool stackable; /* the textures agree in size and sampling */
    uint32_t vertex_buffer, first_vertex;
    uint32_t index_buffer, first_index; /* a buffer of 0 is the fixed pattern of quads */
    int index_count;
} weft_draw_call;

bool weft_device_begin_frame(weft_device *device);
void weft_device_end_frame(weft_device *device);

/* `target` is the scope's texture, or NULL. */
void weft_device_set_scope(weft_device *device, const weft_scope *scope, weft_gpu_texture *target);
void weft_device_clear(weft_device *device, weft_color color);

/* Comes before any scope of this target that uses the stencil. */
bool weft_device_clear_stencil(weft_device *device, uint8_t level);

bool weft_device_draw(weft_device *device, const weft_draw_call *call);

/* The arguments of the latest glDrawElements(). */
typedef struct weft_submission {
    int count;
    size_t offset; /* in bytes */
} weft_submission;

weft_submission weft_device_submission(const weft_device *device);

/* The scope must be set again afterwards. */
void weft_device_run_custom(weft_device *device, const weft_custom_desc *custom);

#endif
