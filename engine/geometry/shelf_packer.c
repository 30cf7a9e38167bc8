/* Shelf packing: first fit for rectangles in any order, and next fit for sorted ones. */
#include "shelf_packer.h"

#include <string.h>

/* The height of a new shelf for a rectangle. For unsorted ones it is rounded up, so that those of
 * similar heights can use the same shelf. */
static int shelf_height_for(const weft_shelf_packer *packer, int height)
{
    const int step = packer->is_sorted ? 1 : 4;
    return (height + step - 1) / step * step;
}

bool weft_shelf_packer_resize_page(weft_shelf_packer *packer, int width, int height)
{
    size_t max_shelves = (size_t)(height / shelf_height_for(packer, 1));
    if (!weft_array_reserve(&packer->shelves, max_shelves))
        return false;
    packer->width = width;
    packer->height = height;
    return true;
}

bool weft_shelf_packer_begin_page(weft_shelf_packer *packer, int width, int height)
{
    if (!weft_shelf_packer_resize_page(packer, width, height))
        return false;
    packer->shelves.count = packer->gaps.count = 0;
    return true;
}

/* A short rectangle leaves a much taller shelf free for tall ones, unless none will come. */
static bool suits(const weft_shelf_packer *packer, const weft_shelf *shelf, int height)
{
    return shelf->height >= height &&
           (packer->is_sorted || shelf->height <= shelf_height_for(packer, height) * 3 / 2);
}

static weft_shelf *shelf_at(const weft_shelf_packer *packer, int y)
{
    weft_shelf *shelf = packer->shelves.items;
    for (uint32_t count = packer->shelves.count; count > 1; count -= count / 2) {
        if (shelf[count / 2].y <= y)
            shelf += count / 2;
    }
    return shelf;
}

static bool fill_gap(weft_shelf_packer *packer, int width, int height, weft_pack_position *position)
{
    for (uint32_t i = 0; i < packer->gaps.count; i++) {
        weft_shelf_gap *gap = &packer->gaps.items[i];
        if (gap->width < width || !suits(packer, shelf_at(packer, gap->y), height))
            continue;
        *position = (weft_pack_position){gap->x, gap->y};
        gap->x += width;
        gap->width -= width;
        if (!gap->width)
            *gap = packer->gaps.items[--packer->gaps.count];
        return true;
    }
    return false;
}

/* Leaves an empty shelf as tall as a new one would be, and makes another of the rest. */
static void divide_shelf(weft_shelf_packer *packer, weft_shelf *shelf, int height)
{
    height = shelf_height_for(packer, height);
    if (shelf->height <= height)
        return;
    memmove(shelf + 1, shelf,
            (size_t)(packer->shelves.items + packer->shelves.count++ - shelf) * sizeof *shelf);
    shelf[0].height = height;
    shelf[1].y += height;
    shelf[1].height -= height;
}

static weft_shelf *find_shelf(weft_shelf_packer *packer, int width, int height)
{
    const uint32_t count = packer->shelves.count;
    for (uint32_t i = packer->is_sorted && count ? count - 1 : 0; i < count; i++) {
        weft_shelf *shelf = &packer->shelves.items[i];
        if (!shelf->used_width && shelf->height >= height)
            divide_shelf(packer, shelf, height);
        if (suits(packer, shelf, height) && shelf->used_width + width <= packer->width)
            return shelf;
    }
    return NULL;
}

static weft_shelf *open_shelf(weft_shelf_packer *packer, int height)
{
    const weft_shelf last =
        packer->shelves.count ? *weft_array_last(&packer->shelves) : (weft_shelf){0};
    const weft_shelf shelf = {.y = last.y + last.height,
                              .height = shelf_height_for(packer, height)};
    if (shelf.y + shelf.height > packer->height)
        return NULL;
    packer->shelves.items[packer->shelves.count++] = shelf;
    return weft_array_last(&packer->shelves);
}

bool weft_shelf_packer_add(weft_shelf_packer *packer, int width, int height,
                           weft_pack_position *position)
{
    if (width > packer->width || height > packer->height)
        return false;
    if (fill_gap(packer, width, height, position))
        return true;
    weft_shelf *shelf = find_shelf(packer, width, height);
    shelf = shelf ? shelf : open_shelf(packer, height);
    if (!shelf)
        return false;
    *position = (weft_pack_position){shelf->used_width, shelf->y};
    shelf->used_width += width;
    return true;
}

/* Joins neighbouring empty shelves, and drops an empty last one. */
static void join_empty_shelves(weft_shelf_packer *packer)
{
    weft_shelf *shelves = packer->shelves.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < packer->shelves.count; i++) {
        if (kept && !shelves[kept - 1].used_width && !shelves[i].used_width)
            shelves[kept - 1].height += shelves[i].height;
        else
            shelves[kept++] = shelves[i];
    }
    packer->shelves.count = kept - !shelves[kept - 1].used_width;
}

void weft_shelf_packer_remove(weft_shelf_packer *packer, weft_pack_position position, int width)
{
    weft_shelf_gap freed = {position.x, position.y, width};
    for (uint32_t i = packer->gaps.count; i-- > 0;) {
        weft_shelf_gap gap = packer->gaps.items[i];
        if (gap.y != freed.y || (gap.x + gap.width != freed.x && freed.x + freed.width != gap.x))
            continue;
        freed.x = gap.x < freed.x ? gap.x : freed.x;
        freed.width += gap.width;
        packer->gaps.items[i] = packer->gaps.items[--packer->gaps.count];
    }
    weft_shelf *shelf = shelf_at(packer, freed.y);
    if (freed.x + freed.width < shelf->used_width) {
        (void)weft_array_push(&packer->gaps, freed);
        return;
    }
    shelf->used_width = freed.x;
    if (!shelf->used_width)
        join_empty_shelves(packer);
}

void weft_shelf_packer_free(weft_shelf_packer *packer)
{
    weft_array_free(&packer->gaps);
    weft_array_free(&packer->shelves);
    *packer = (weft_shelf_packer){.is_sorted = packer->is_sorted};
}
