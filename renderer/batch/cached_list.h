/* A cached list is a queue that outlives its frame, together with its plan and its GPU buffers.
 * Drawing it again costs only its draw calls, and changing a quad uploads only that quad. It holds
 * quads and triangles, and must not change between being submitted and the end of that frame. */
#ifndef RENDERER_BATCH_CACHED_LIST_H
#define RENDERER_BATCH_CACHED_LIST_H

#include "renderer/queue/queue.h"

struct weft_renderer;
typedef struct weft_cached_list weft_cached_list;

weft_cached_list *weft_cached_list_create(void);
void weft_cached_list_destroy(struct weft_renderer *renderer, weft_cached_list *list);
void weft_cached_list_clear(struct weft_renderer *renderer, weft_cached_list *list);

/* Clears the list and frees its main memory, but keeps its GPU buffers, which are slow to
 * create. */
void weft_cached_list_shrink(struct weft_renderer *renderer, weft_cached_list *list);

/* Commands may be appended to this queue; weft_cached_list_commit() must follow. */
weft_queue *weft_cached_list_queue(weft_cached_list *list);
bool weft_cached_list_commit(struct weft_renderer *renderer, weft_cached_list *list);

/* Replaces a quad. Returns false, and changes nothing, if its material is not `material`. */
bool weft_cached_list_set_quad(weft_cached_list *list, uint32_t index, uint32_t material,
                               const weft_packed_quad *quad);

/* Makes a quad draw nothing, though it keeps its place. */
void weft_cached_list_blank_quad(weft_cached_list *list, uint32_t index);

/* Queues the list to be drawn in the current scope. */
bool weft_cached_list_submit(struct weft_renderer *renderer, weft_cached_list *list);

#endif
