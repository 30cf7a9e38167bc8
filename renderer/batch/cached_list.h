/* A bundle is a queue that outlives its frame, with its plan and its place on the GPU. Drawing it
 * again costs only its draws, and changing a quad uploads only that quad. It holds quads and
 * triangles, and must not change between being submitted and the end of that frame. */
#ifndef RENDERER_BATCH_CACHED_LIST_H
#define RENDERER_BATCH_CACHED_LIST_H

#include "renderer/queue/queue.h"

struct weft_renderer;
typedef struct weft_cached_list weft_cached_list;

weft_cached_list *weft_cached_list_create(void);
void weft_cached_list_destroy(struct weft_renderer *renderer, weft_cached_list *bundle);
void weft_cached_list_clear(struct weft_renderer *renderer, weft_cached_list *bundle);

/* Clears it and frees its main memory, but keeps its buffers on the GPU, which are slow to make. */
void weft_cached_list_shrink(struct weft_renderer *renderer, weft_cached_list *bundle);

/* Commands may be appended to this queue; weft_cached_list_commit() must follow. */
weft_queue *weft_cached_list_queue(weft_cached_list *bundle);
bool weft_cached_list_commit(struct weft_renderer *renderer, weft_cached_list *bundle);

/* Replaces a quad by one of the same material. False, with nothing changed, if that is another. */
bool weft_cached_list_set_quad(weft_cached_list *bundle, uint32_t index, uint32_t material,
                               const weft_packed_quad *quad);

/* Makes a quad draw nothing, though it keeps its place. */
void weft_cached_list_blank_quad(weft_cached_list *bundle, uint32_t index);

/* Draws it in the current scope. */
bool weft_cached_list_submit(struct weft_renderer *renderer, weft_cached_list *bundle);

#endif
