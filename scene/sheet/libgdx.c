/* Reads libGDX atlases, in the old syntax and the new. A line without a colon names a page, if it
 * is the first or follows a blank line, and otherwise a region. */
#include "readers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct region {
    const char *name;
    size_t line;
    float bounds[4];
    float offsets[4]; /* from the bottom left, then the whole size */
    float index;
    bool has_place, has_size, rotated;
} region;

/* A region that is one of a numbered series. */
typedef struct numbered {
    const char *name;
    float index;
    uint32_t frame;
} numbered;

typedef struct reader {
    weft_sheet_data *data;
    weft_place *place;
    bool wants_page;
    region region; /* being read, if it has a name */
    WEFT_ARRAY(numbered) series;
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
    weft_sheet_frame_data frame = weft_sheet_plain_frame(
        r->data, (weft_rect){g->bounds[0], g->bounds[1], g->bounds[2], g->bounds[3]});
    if (g->offsets[2] != 0 && g->offsets[3] != 0)
        frame.size = (weft_vec2){g->offsets[2], g->offsets[3]};
    frame.trimmed.x = g->offsets[0];
    frame.trimmed.y = frame.size.y - frame.trimmed.height - g->offsets[1];
    frame.turn = g->rotated ? WEFT_TURN_ANTICLOCKWISE : WEFT_TURN_NONE;
    if (g->index < 0)
        return weft_sheet_add_frame(r->data, g->name, frame);

    /* The packer took the index from a file name such as walk_3.png, so that is its name here. */
    size_t size = strlen(g->name) + 48;
    char *name = weft_allocate(size, 1);
    bool ok = name && snprintf(name, size, "%s_%.0f", g->name, (double)g->index) > 0 &&
              weft_array_push(&r->series, (numbered){g->name, g->index, r->data->frames.count}) &&
              weft_sheet_add_frame(r->data, name, frame);
    weft_free(name);
    return ok;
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
    g->rotated = strcmp(value, "true") == 0 || strcmp(value, "90") == 0;
    return g->rotated || strcmp(value, "false") == 0 || strcmp(value, "0") == 0 ||
           weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "a region can be rotated by 0 or 90 degrees, not \"%.20s\"", value);
}

static bool read_region_key(region *g, const char *key, const char *value)
{
    const struct {
        const char *key;
        float *numbers;
        size_t count;
    } keys[] = {{"bounds", g->bounds, 4},   {"xy", g->bounds, 2},      {"size", g->bounds + 2, 2},
                {"offsets", g->offsets, 4}, {"offset", g->offsets, 2}, {"orig", g->offsets + 2, 2},
                {"index", &g->index, 1}};
    g->has_place |= strcmp(key, "bounds") == 0 || strcmp(key, "xy") == 0;
    g->has_size |= strcmp(key, "bounds") == 0 || strcmp(key, "size") == 0;
    for (size_t i = 0; i < WEFT_COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i].key) == 0)
            return weft_parse_numbers(value, ", \t", keys[i].numbers, keys[i].count);
    }
    return strcmp(key, "rotate") != 0 || read_rotation(g, value);
}

static void read_page_key(weft_texture_desc *sampling, const char *key, const char *value)
{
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
}

static bool read_line(reader *r, char *line)
{
    char *colon = strchr(line, ':');
    if (colon) {
        *colon = '\0';
        if (r->region.name)
            return read_region_key(&r->region, trim(line), trim(colon + 1));
        if (!r->wants_page)
            read_page_key(&weft_array_last(&r->data->pages)->sampling, trim(line), trim(colon + 1));
        return true;
    }
    bool is_page = r->wants_page;
    r->wants_page = !*line;
    if (!close_region(r))
        return false;
    if (*line && is_page)
        return weft_sheet_add_page(r->data, line, (weft_texture_desc){0});
    if (*line)
        r->region = (region){line, r->place->number, .index = -1};
    return true;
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
static bool add_series(reader *r)
{
    const numbered *items = r->series.items;
    if (r->series.count)
        qsort(r->series.items, r->series.count, sizeof *items, compare_numbered);
    for (uint32_t i = 0; i < r->series.count; i++) {
        bool opens = i == 0 || strcmp(items[i].name, items[i - 1].name) != 0;
        if (opens && (!weft_sheet_add_name(r->data, items[i].name, items[i].frame) ||
                      !weft_sheet_add_animation(r->data, items[i].name, 0, false)))
            return false;
        if (!weft_sheet_add_step(r->data, items[i].frame, NULL, WEFT_NO_DURATION))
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
    reader r = {data, place, .wants_page = true};
    uint32_t frames_before = data->frames.count;
    bool ok = true;
    for (char *line = text, *end = text; ok && end; line = end ? end + 1 : NULL) {
        end = strpbrk(line, "\r\n");
        if (end && end[0] == '\r' && end[1] == '\n')
            end++;
        if (end)
            *end = '\0';
        place->number++;
        ok = read_line(&r, trim(line));
    }
    ok = ok && close_region(&r);
    place->number = 0;
    ok = ok && add_series(&r) &&
         (data->frames.count > frames_before ||
          weft_fail(WEFT_ERROR_FORMAT, "no regions were found; is this a libGDX atlas?"));
    weft_array_free(&r.series);
    return ok;
}
