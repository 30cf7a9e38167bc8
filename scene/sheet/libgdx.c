/* Reads libGDX atlases, in the old syntax and the new. A line without a colon names a page, if it
 * is the first or follows a blank line, and otherwise a region. */
#include "libgdx.h"

#include "readers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct region {
    const char *name;
    size_t line;
    float bounds[4];
    float offsets[4]; /* from the bottom left, then the whole size */
    float split[4];
    float index;
    uint32_t quarter_turns;
    bool has_place, has_size, has_split;
} region;

/* A region that is one of a numbered series. */
typedef struct numbered {
    const char *name;
    float index;
    uint32_t frame;
} numbered;

typedef WEFT_ARRAY(numbered) series;

typedef struct reader {
    weft_libgdx_atlas *atlas;
    weft_place *place;
    bool wants_page;
    region region; /* being read, if it has a name */
} reader;

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t\r", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool add_region(reader *r, const region *g)
{
    if (!g->has_place || !g->has_size)
        return weft_fail(
            WEFT_ERROR_FORMAT,
            "the region \"%.60s\" needs bounds, or xy and size; is this a libGDX atlas?", g->name);
    weft_rect bounds = {g->bounds[0], g->bounds[1], g->bounds[2], g->bounds[3]};
    weft_vec2 size = g->offsets[2] != 0 && g->offsets[3] != 0
                         ? (weft_vec2){g->offsets[2], g->offsets[3]}
                         : (weft_vec2){bounds.width, bounds.height};
    weft_vec2 trim = {g->offsets[0], size.y - bounds.height - g->offsets[1]};
    weft_rect middle = {g->split[0], g->split[2], size.x - g->split[0] - g->split[1],
                        size.y - g->split[2] - g->split[3]};
    return weft_array_push(&r->atlas->regions,
                           (weft_libgdx_region){g->name, g->line, r->atlas->pages.count - 1, bounds,
                                                trim, size, g->quarter_turns, g->index,
                                                g->has_split ? middle : (weft_rect){0}});
}

static bool close_region(reader *r)
{
    size_t line = r->place->number;
    r->place->number = r->region.line;
    bool ok = !r->region.name || add_region(r, &r->region);
    r->place->number = line;
    r->region = (region){.index = -1};
    return ok;
}

static bool read_rotation(region *g, const char *value)
{
    static const char *const spellings[] = {"0", "90", "180", "270", "false", "true"};
    for (uint32_t i = 0; i < WEFT_COUNT_OF(spellings); i++) {
        g->quarter_turns = i % 4;
        if (strcmp(value, spellings[i]) == 0)
            return true;
    }
    return weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "a region can be rotated by 0, 90, 180 or 270 degrees, not \"%.20s\"", value);
}

static bool read_region_key(region *g, const char *key, const char *value)
{
    const struct {
        const char *key;
        float *numbers;
        size_t count;
    } keys[] = {{"bounds", g->bounds, 4},   {"xy", g->bounds, 2},      {"size", g->bounds + 2, 2},
                {"offsets", g->offsets, 4}, {"offset", g->offsets, 2}, {"orig", g->offsets + 2, 2},
                {"split", g->split, 4},     {"index", &g->index, 1}};
    g->has_split |= strcmp(key, "split") == 0;
    g->has_place |= strcmp(key, "bounds") == 0 || strcmp(key, "xy") == 0;
    g->has_size |= strcmp(key, "bounds") == 0 || strcmp(key, "size") == 0;
    for (size_t i = 0; i < WEFT_COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i].key) == 0)
            return weft_parse_numbers(value, ", \t", keys[i].numbers, keys[i].count);
    }
    return strcmp(key, "rotate") != 0 || read_rotation(g, value);
}

static bool read_page_key(weft_libgdx_page *page, const char *key, const char *value)
{
    weft_texture_desc *sampling = &page->sampling;
    if (strcmp(key, "size") == 0)
        return weft_parse_numbers(value, ", \t", (float *)&page->size, 2);
    if (strcmp(key, "filter") == 0) {
        const char *magnifying = strrchr(value, ',') ? strrchr(value, ',') : value;
        sampling->filter =
            strstr(magnifying, "Nearest") ? WEFT_FILTER_NEAREST : WEFT_FILTER_DEFAULT;
        sampling->mipmaps = strncmp(value, "MipMap", 6) == 0;
    } else if (strcmp(key, "repeat") == 0) {
        sampling->wrap = strcmp(value, "none") == 0 ? WEFT_WRAP_CLAMP : WEFT_WRAP_REPEAT;
    } else if (strcmp(key, "pma") == 0 && strcmp(value, "true") == 0) {
        sampling->format = WEFT_PIXELS_RGBA_PREMULTIPLIED;
    }
    return true;
}

static bool read_line(reader *r, char *line)
{
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = '\0';
        if (r->region.name)
            return read_region_key(&r->region, trim(line), trim(colon + 1));
        return r->wants_page ||
               read_page_key(weft_array_last(&r->atlas->pages), trim(line), trim(colon + 1));
    }
    bool is_page = r->wants_page;
    r->wants_page = !*line;
    if (!close_region(r))
        return false;
    if (*line && is_page)
        return weft_array_push(&r->atlas->pages, (weft_libgdx_page){.image = line});
    if (*line)
        r->region = (region){line, r->place->number, .index = -1};
    return true;
}

bool weft_libgdx_parse(weft_libgdx_atlas *atlas, char *text, weft_place *place)
{
    reader r = {atlas, place, .wants_page = true};
    bool ok = true;
    while (ok && text) {
        place->number++;
        ok = read_line(&r, trim(weft_cut_line(&text)));
    }
    ok = ok && close_region(&r);
    place->number = 0;
    return ok && (atlas->regions.count ||
                  weft_fail(WEFT_ERROR_FORMAT, "no regions were found; is this a libGDX atlas?"));
}

void weft_libgdx_free(weft_libgdx_atlas *atlas)
{
    weft_array_free(&atlas->pages);
    weft_array_free(&atlas->regions);
}

static bool add_frame(weft_sheet_data *data, const weft_libgdx_region *g, uint32_t page,
                      series *all)
{
    if (g->quarter_turns == 2)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "a region rotated by 180 degrees can serve only a skeleton's mesh");
    weft_sheet_frame_data frame = weft_sheet_plain_frame(data, g->bounds);
    frame.page = page;
    frame.size = g->size;
    frame.middle = g->middle;
    frame.trimmed.x = g->trim.x;
    frame.trimmed.y = g->trim.y;
    if (g->quarter_turns)
        frame.turn = g->quarter_turns == 1 ? WEFT_TURN_ANTICLOCKWISE : WEFT_TURN_CLOCKWISE;
    if (g->index < 0)
        return weft_sheet_add_frame(data, g->name, frame);

    /* The packer took the index from a file name such as walk_3.png, so that is its name here. */
    size_t size = strlen(g->name) + 48;
    char *name = weft_allocate(size, 1);
    bool ok = name && snprintf(name, size, "%s_%.0f", g->name, (double)g->index) > 0 &&
              weft_array_push(all, (numbered){g->name, g->index, data->frames.count}) &&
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
        if (opens && (!weft_sheet_add_name(data, items[i].name, items[i].frame) ||
                      !weft_sheet_add_animation(data, items[i].name, 0, false)))
            return false;
        if (!weft_sheet_add_step(data, items[i].frame, NULL, WEFT_NO_DURATION))
            return false;
    }
    return true;
}

bool weft_read_libgdx_sheet(weft_sheet_data *data, char *text, weft_place *place)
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
