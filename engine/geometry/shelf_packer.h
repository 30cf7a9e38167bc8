/* Packs rectangles into a page, one at a time. The page is divided from the top into shelves: rows
 * that fill from the left. A rectangle goes on the first shelf that has room and is not much taller
 * than it is, or else opens a new shelf below the others. Nothing is ever moved or rotated. A
 * rectangle that is removed leaves a gap in its shelf, and a shelf that empties can be divided
 * anew.
 *
 * The packer knows only sizes. Its user adds any border to them, and decides what to do when the
 * page is full. A packer of all zeros has a page with no room. */
#ifndef ENGINE_GEOMETRY_SHELF_PACKER_H
#define ENGINE_GEOMETRY_SHELF_PACKER_H

#include "engine/base/array.h"

/* The top left corner of a packed rectangle. */
typedef struct weft_pack_position {
    int x, y;
} weft_pack_position;

typedef struct weft_shelf {
    int y, height;
    int used_width;
} weft_shelf;

typedef struct weft_shelf_gap {
    int x, y, width;
} weft_shelf_gap;

typedef struct weft_shelf_packer {
    /* Set this before the first page if rectangles will come tallest first. Shelves are then no
     * taller than they need be, and only the last is tried, so each rectangle takes constant time.
     */
    bool is_sorted;

    int width, height; /* of the page */
    WEFT_ARRAY(weft_shelf) shelves;
    WEFT_ARRAY(weft_shelf_gap) gaps;
} weft_shelf_packer;

/* Starts an empty page. If memory runs out, it reports that and keeps the old page. */
bool weft_shelf_packer_begin_page(weft_shelf_packer *packer, int width, int height);

/* The same, but keeps the rectangles, which must lie within the new size. */
bool weft_shelf_packer_resize_page(weft_shelf_packer *packer, int width, int height);

/* Finds a place for a rectangle of at least 1 x 1. If there is no room it returns false, and
 * neither reports nor changes anything. It never allocates. */
bool weft_shelf_packer_add(weft_shelf_packer *packer, int width, int height,
                           weft_pack_position *position);

/* If memory runs out, the rectangle's room stays taken. */
void weft_shelf_packer_remove(weft_shelf_packer *packer, weft_pack_position position, int width);

void weft_shelf_packer_free(weft_shelf_packer *packer);

#endif
