/* Splits a draw into disjoint runs: consecutive quads and triangles of which no two cover the same
 * pixel. A blend that takes two passes can draw each run in one go, and every pixel still gets both
 * passes of one primitive before those of the next. Where the runs end therefore changes no pixel.
 *
 * The test is conservative, and allows for the snapping of vertices. Primitives that share an edge
 * or a vertex exactly, as in a mesh or a tile map, can still be in one run. */
#ifndef RENDERER_BATCH_DISJOINT_RUNS_H
#define RENDERER_BATCH_DISJOINT_RUNS_H

#include "batcher.h"

/* Both replace the contents of `runs` with the number of indices in each run. */
bool weft_split_step(weft_indices *runs, const weft_scope *scope, const weft_queue *queue,
                     const weft_plan *plan, const weft_step *step);
bool weft_split_pieces(weft_indices *runs, const weft_scope *scope, weft_piece_reader reader);

#endif
