/* A bundle is a queue that outlives its frame, with its plan and its place on the GPU. Drawing it
 * again costs only its draws, and changing a quad uploads only that quad. It holds quads and
 * triangles, and must not change between being submitted and the end of that frame. */
#ifndef WEFT_BUNDLE_H
#define WEFT_BUNDLE_H

#include "queue.h"

struct weft_renderer;
typedef struct weft_bundle weft_bundle;

weft_bundle *weft_bundle_create(void);
void weft_bundle_destroy(struct weft_renderer *renderer, weft_bundle *bundle);
void weft_bundle_clear(struct weft_renderer *renderer, weft_bundle *bundle);

/* Clears it and frees its main memory, but keeps its buffers on the GPU, which are slow to make. */
void weft_bundle_shed(struct weft_renderer *renderer, weft_bundle *bundle);

/* Commands may be appended to this queue; weft_bundle_commit() must follow. */
weft_queue *weft_bundle_queue(weft_bundle *bundle);
bool weft_bundle_commit(struct weft_renderer *renderer, weft_bundle *bundle);

/* Replaces a quad by one of the same material. False, with nothing changed, if that is another. */
bool weft_bundle_set_quad(weft_bundle *bundle, uint32_t index, uint32_t material,
                          const weft_packed_quad *quad);

/* Makes a quad draw nothing, though it keeps its place. */
void weft_bundle_blank_quad(weft_bundle *bundle, uint32_t index);

/* Draws it in the current scope. */
bool weft_bundle_submit(struct weft_renderer *renderer, weft_bundle *bundle);

#endif
