/* Parses libGDX atlases, in the old syntax and the new, and converts them to sheets. A line without
 * a colon names a page if it is the first or follows a blank line, and otherwise names a region. */
#include "libgdx.h"

#include "engine/io/document.h"
#include "readers.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct pending_region {
    const char *name;
    size_t line;
    float bounds[4];
    float offsets[4]; /* the trim from the bottom left, then the untrimmed size */
    float split[4];
    float index;
    uint32_t quarter_turns;
    bool has_position, has_size, has_split;
} pending_region;

typedef struct reader {
    weft_libgdx_atlas *atlas;
    weft_error_context *error_context;
    bool expects_page;
    pending_region region; /* being read, if it has a name */
} reader;

static char *trim(char *text)
{
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length && strchr(" \t\r", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

static bool add_region(reader *r, const pending_region *region)
{
    if (!region->has_position || !region->has_size)
        return weft_fail(
            WEFT_ERROR_FORMAT,
            "the region \"%.60s\" needs bounds, or xy and size; is this a libGDX atlas?",
            region->name);
    weft_rect bounds = {region->bounds[0], region->bounds[1], region->bounds[2], region->bounds[3]};
    weft_vec2 size = region->offsets[2] != 0 && region->offsets[3] != 0
                         ? (weft_vec2){region->offsets[2], region->offsets[3]}
                         : (weft_vec2){bounds.width, bounds.height};
    weft_vec2 trim = {region->offsets[0], size.y - bounds.height - region->offsets[1]};
    weft_rect middle = {region->split[0], region->split[2],
                        size.x - region->split[0] - region->split[1],
                        size.y - region->split[2] - region->split[3]};
    return weft_array_push(&r->atlas->regions,
                           (weft_libgdx_region){region->name, region->line,
                                                r->atlas->pages.count - 1, bounds, trim, size,
                                                region->quarter_turns, region->index,
                                                region->has_split ? middle : (weft_rect){0}});
}

/* An error in the region is reported at the line of its name. */
static bool finish_region(reader *r)
{
    size_t line = r->error_context->number;
    r->error_context->number = r->region.line;
    bool ok = !r->region.name || add_region(r, &r->region);
    r->error_context->number = line;
    r->region = (pending_region){.index = -1};
    return ok;
}

static bool read_rotation(pending_region *region, const char *value)
{
    static const char *const spellings[] = {"0", "90", "180", "270", "false", "true"};
    for (uint32_t i = 0; i < WEFT_COUNT_OF(spellings); i++) {
        region->quarter_turns = i % 4;
        if (strcmp(value, spellings[i]) == 0)
            return true;
    }
    return weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "a region can be rotated by 0, 90, 180 or 270 degrees, not \"%.20s\"", value);
}

static bool read_region_key(pending_region *region, const char *key, const char *value)
{
    const struct {
        const char *key;
        float *numbers;
        size_t count;
    } keys[] = {{"bounds", region->bounds, 4},   {"xy", region->bounds, 2},
                {"size", region->bounds + 2, 2}, {"offsets", region->offsets, 4},
                {"offset", region->offsets, 2},  {"orig", region->offsets + 2, 2},
                {"split", region->split, 4},     {"index", &region->index, 1}};
    region->has_split |= strcmp(key, "split") == 0;
    region->has_position |= strcmp(key, "bounds") == 0 || strcmp(key, "xy") == 0;
    region->has_size |= strcmp(key, "bounds") == 0 || strcmp(key, "size") == 0;
    for (size_t i = 0; i < WEFT_COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i].key) == 0)
            return weft_parse_numbers(value, ", \t", keys[i].numbers, keys[i].count);
    }
    return strcmp(key, "rotate") != 0 || read_rotation(region, value);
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
        return r->expects_page ||
               read_page_key(weft_array_last(&r->atlas->pages), trim(line), trim(colon + 1));
    }
    bool is_page = r->expects_page;
    r->expects_page = !*line;
    if (!finish_region(r))
        return false;
    if (*line && is_page) /* packers leave out the filter when it is the format's default */
        return weft_array_push(&r->atlas->pages,
                               (weft_libgdx_page){line, .sampling.filter = WEFT_FILTER_NEAREST});
    if (*line)
        r->region = (pending_region){line, r->error_context->number, .index = -1};
    return true;
}

bool weft_libgdx_parse(weft_libgdx_atlas *atlas, char *text, weft_error_context *error_context)
{
    reader r = {atlas, error_context, .expects_page = true};
    bool ok = true;
    while (ok && text) {
        error_context->number++;
        ok = read_line(&r, trim(weft_cut_line(&text)));
    }
    ok = ok && finish_region(&r);
    error_context->number = 0;
    return ok && (atlas->regions.count ||
                  weft_fail(WEFT_ERROR_FORMAT, "no regions were found; is this a libGDX atlas?"));
}

void weft_libgdx_free(weft_libgdx_atlas *atlas)
{
    weft_array_free(&atlas->pages);
    weft_array_free(&atlas->regions);
}

/* From an atlas to a sheet */

/* A region that is one of a numbered series. */
typedef struct indexed_region {
    const char *name;
    float index;
    uint32_t frame;
} indexed_region;

typedef WEFT_ARRAY(indexed_region) indexed_regions;

static bool add_frame(weft_sheet_data *data, const weft_libgdx_region *region, uint32_t page,
                      indexed_regions *indexed)
{
    if (region->quarter_turns == 2)
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "a region rotated by 180 degrees can serve only a skeleton's mesh");
    weft_sheet_frame_data frame = weft_sheet_default_frame(data, region->bounds);
    frame.page = page;
    frame.size = region->size;
    frame.middle = region->middle;
    frame.trimmed.x = region->trim.x;
    frame.trimmed.y = region->trim.y;
    if (region->quarter_turns)
        frame.rotation =
            region->quarter_turns == 1 ? WEFT_PACKED_ANTICLOCKWISE : WEFT_PACKED_CLOCKWISE;
    if (region->index < 0)
        return weft_sheet_add_frame(data, region->name, frame);

    /* The packer took the index from a file name such as walk_3.png, so that is its name here. */
    size_t size = strlen(region->name) + 48;
    char *name = weft_allocate(size, 1);
    bool ok = name && snprintf(name, size, "%s_%.0f", region->name, (double)region->index) > 0 &&
              weft_array_push(indexed,
                              (indexed_region){region->name, region->index, data->frames.count}) &&
              weft_sheet_add_frame(data, name, frame);
    weft_free(name);
    return ok;
}

static int compare_indexed(const void *a, const void *b)
{
    const indexed_region *first = a, *second = b;
    int by_name = strcmp(first->name, second->name);
    if (by_name || first->index == second->index)
        return by_name ? by_name : (first->frame > second->frame) - (first->frame < second->frame);
    return first->index < second->index ? -1 : 1;
}

/* Each series becomes an animation, and its name alone also finds its first frame. */
static bool add_animations(weft_sheet_data *data, indexed_regions *indexed)
{
    const indexed_region *items = indexed->items;
    if (indexed->count)
        qsort(indexed->items, indexed->count, sizeof *items, compare_indexed);
    for (uint32_t i = 0; i < indexed->count; i++) {
        bool is_first = i == 0 || strcmp(items[i].name, items[i - 1].name) != 0;
        if (is_first &&
            (!weft_sheet_add_name(data, &data->frame_names, items[i].name, items[i].frame) ||
             !weft_sheet_add_animation(data, items[i].name, 0, false)))
            return false;
        if (!weft_sheet_add_step(data, items[i].frame, NULL, WEFT_NO_DURATION))
            return false;
    }
    return true;
}

bool weft_read_libgdx_sheet(weft_sheet_data *data, char *text, weft_error_context *error_context)
{
    if (!strstr(text, "bounds") && !strstr(text, "xy"))
        return weft_fail(
            WEFT_ERROR_UNSUPPORTED,
            "not a file that Weft reads: it is neither JSON, XML, a property list nor a "
            "libGDX atlas with regions");
    weft_libgdx_atlas atlas = {0};
    indexed_regions indexed = {0};
    uint32_t first_page = data->pages.count;
    bool ok = weft_libgdx_parse(&atlas, text, error_context);
    for (uint32_t i = 0; ok && i < atlas.pages.count; i++)
        ok = weft_sheet_add_page(data, atlas.pages.items[i].image, atlas.pages.items[i].sampling);
    for (uint32_t i = 0; ok && i < atlas.regions.count; i++) {
        const weft_libgdx_region *region = &atlas.regions.items[i];
        error_context->number = region->line;
        ok = add_frame(data, region, first_page + region->page, &indexed);
    }
    error_context->number = 0;
    ok = ok && add_animations(data, &indexed);
    weft_array_free(&indexed);
    weft_libgdx_free(&atlas);
    return ok;
}
