/* Shelf packing: first fit for rectangles in any order, and next fit for sorted ones. */
#include "shelf_packer.h"

/* The height of a new shelf for a rectangle. For unsorted ones it is rounded up, so that those of
 * similar heights can use the same shelf. */
static int shelf_height_for(const weft_shelf_packer *packer, int height)
{
    const int step = packer->is_sorted ? 1 : 4;
    return (height + step - 1) / step * step;
}

bool weft_shelf_packer_begin_page(weft_shelf_packer *packer, int width, int height)
{
    size_t max_shelves = (size_t)(height / shelf_height_for(packer, 1));
    if (!weft_array_reserve(&packer->shelves, max_shelves))
        return false;
    packer->shelves.count = 0;
    packer->width = width;
    packer->height = height;
    return true;
}

static weft_shelf *find_shelf(weft_shelf_packer *packer, int width, int height)
{
    const uint32_t count = packer->shelves.count;
    /* A short rectangle leaves a much taller shelf free for tall ones, unless none will come. */
    const int max_height =
        packer->is_sorted ? packer->height : shelf_height_for(packer, height) * 3 / 2;
    for (uint32_t i = packer->is_sorted && count ? count - 1 : 0; i < count; i++) {
        weft_shelf *shelf = &packer->shelves.items[i];
        if (shelf->height >= height && shelf->height <= max_height &&
            shelf->used_width + width <= packer->width)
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
    weft_shelf *shelf = find_shelf(packer, width, height);
    shelf = shelf ? shelf : open_shelf(packer, height);
    if (!shelf)
        return false;
    *position = (weft_pack_position){shelf->used_width, shelf->y};
    shelf->used_width += width;
    return true;
}

void weft_shelf_packer_free(weft_shelf_packer *packer)
{
    weft_array_free(&packer->shelves);
    *packer = (weft_shelf_packer){.is_sorted = packer->is_sorted};
}
