/* Turns a libGDX atlas into a sheet. */
#include "libgdx.h"
#include "readers.h"

#include <stdio.h>
#include <stdlib.h>

/* A region that is one of a numbered series. */
typedef struct numbered {
    const char *name;
    float index;
    uint32_t frame;
} numbered;

typedef WEFT_ARRAY(numbered) series;

static bool add_frame(weft_sheet_data *data, const weft_libgdx_region *region, uint32_t page,
                      series *all)
{
    if (region->quarter_turns == 2)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "a region rotated by 180 degrees can serve only a skeleton's mesh");
    weft_sheet_frame_data frame = weft_sheet_plain_frame(data, region->bounds);
    frame.page = page;
    frame.size = region->size;
    frame.middle = region->middle;
    frame.trimmed.x = region->trim.x;
    frame.trimmed.y = region->trim.y;
    if (region->quarter_turns)
        frame.turn = region->quarter_turns == 1 ? WEFT_TURN_ANTICLOCKWISE : WEFT_TURN_CLOCKWISE;
    if (region->index < 0)
        return weft_sheet_add_frame(data, region->name, frame);

    /* The packer took the index from a file name such as walk_3.png, so that is its name here. */
    size_t size = strlen(region->name) + 48;
    char *name = weft_allocate(size, 1);
    bool ok = name && snprintf(name, size, "%s_%.0f", region->name, (double)region->index) > 0 &&
              weft_array_push(all, (numbered){region->name, region->index, data->frames.count}) &&
              weft_sheet_add_frame(data, name, frame);
    weft_free(name);
    return ok;
}

static int compare_numbered(const void *a, const void *b)
{
    const numbered *first = a, *second = b;
    int by_name = strcmp(first->name, second->name);
    if (by_name || first->index == second->index)
        return by_name ? by_name : (first->frame > second->frame) - (first->frame < second->frame);
    return first->index < second->index ? -1 : 1;
}

/* Each series is an animation, and its bare name also finds its first frame. */
static bool add_series(weft_sheet_data *data, series *all)
{
    const numbered *items = all->items;
    if (all->count)
        qsort(all->items, all->count, sizeof *items, compare_numbered);
    for (uint32_t i = 0; i < all->count; i++) {
        bool opens = i == 0 || strcmp(items[i].name, items[i - 1].name) != 0;
        if (opens && (!weft_sheet_add_alias(data, items[i].name, items[i].frame) ||
                      !weft_sheet_add_animation(data, items[i].name, 0, false)))
            return false;
        if (!weft_sheet_add_step(data, items[i].frame, NULL, WEFT_NO_DURATION))
            return false;
    }
    return true;
}

bool weft_read_libgdx_sheet(weft_sheet_data *data, char *text, weft_error_context *place)
{
    if (!strstr(text, "bounds") && !strstr(text, "xy"))
        return weft_fail(
            WEFT_ERROR_UNSUPPORTED,
            "not a file that Weft reads: it is neither JSON, XML, a property list nor a "
            "libGDX atlas with regions");
    weft_libgdx_atlas atlas = {0};
    series all = {0};
    uint32_t first_page = data->pages.count;
    bool ok = weft_libgdx_parse(&atlas, text, place);
    for (uint32_t i = 0; ok && i < atlas.pages.count; i++)
        ok = weft_sheet_add_page(data, atlas.pages.items[i].image, atlas.pages.items[i].sampling);
    for (uint32_t i = 0; ok && i < atlas.regions.count; i++) {
        const weft_libgdx_region *next = &atlas.regions.items[i];
        place->number = next->line;
        ok = add_frame(data, next, first_page + next->page, &all);
    }
    place->number = 0;
    ok = ok && add_series(data, &all);
    weft_array_free(&all);
    weft_libgdx_free(&atlas);
    return ok;
}
