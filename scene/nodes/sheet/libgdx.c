/* Reads libGDX atlases, in the old syntax and the new. A line without a colon names a page, if it
 * is the first or follows a blank line, and otherwise a region. */
#include "libgdx.h"

#include "engine/io/document.h"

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

typedef struct reader {
    weft_libgdx_atlas *atlas;
    weft_error_context *place;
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

static bool add_region(reader *r, const region *entry)
{
    if (!entry->has_place || !entry->has_size)
        return weft_fail(
            WEFT_ERROR_FORMAT,
            "the region \"%.60s\" needs bounds, or xy and size; is this a libGDX atlas?",
            entry->name);
    weft_rect bounds = {entry->bounds[0], entry->bounds[1], entry->bounds[2], entry->bounds[3]};
    weft_vec2 size = entry->offsets[2] != 0 && entry->offsets[3] != 0
                         ? (weft_vec2){entry->offsets[2], entry->offsets[3]}
                         : (weft_vec2){bounds.width, bounds.height};
    weft_vec2 trim = {entry->offsets[0], size.y - bounds.height - entry->offsets[1]};
    weft_rect middle = {entry->split[0], entry->split[2],
                        size.x - entry->split[0] - entry->split[1],
                        size.y - entry->split[2] - entry->split[3]};
    return weft_array_push(&r->atlas->regions,
                           (weft_libgdx_region){entry->name, entry->line, r->atlas->pages.count - 1,
                                                bounds, trim, size, entry->quarter_turns,
                                                entry->index,
                                                entry->has_split ? middle : (weft_rect){0}});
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

static bool read_rotation(region *entry, const char *value)
{
    static const char *const spellings[] = {"0", "90", "180", "270", "false", "true"};
    for (uint32_t i = 0; i < WEFT_COUNT_OF(spellings); i++) {
        entry->quarter_turns = i % 4;
        if (strcmp(value, spellings[i]) == 0)
            return true;
    }
    return weft_fail(WEFT_ERROR_UNSUPPORTED,
                     "a region can be rotated by 0, 90, 180 or 270 degrees, not \"%.20s\"", value);
}

static bool read_region_key(region *entry, const char *key, const char *value)
{
    const struct {
        const char *key;
        float *numbers;
        size_t count;
    } keys[] = {{"bounds", entry->bounds, 4},   {"xy", entry->bounds, 2},
                {"size", entry->bounds + 2, 2}, {"offsets", entry->offsets, 4},
                {"offset", entry->offsets, 2},  {"orig", entry->offsets + 2, 2},
                {"split", entry->split, 4},     {"index", &entry->index, 1}};
    entry->has_split |= strcmp(key, "split") == 0;
    entry->has_place |= strcmp(key, "bounds") == 0 || strcmp(key, "xy") == 0;
    entry->has_size |= strcmp(key, "bounds") == 0 || strcmp(key, "size") == 0;
    for (size_t i = 0; i < WEFT_COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i].key) == 0)
            return weft_parse_numbers(value, ", \t", keys[i].numbers, keys[i].count);
    }
    return strcmp(key, "rotate") != 0 || read_rotation(entry, value);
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
    if (*line && is_page) /* packers leave out the filter when it is the format's default */
        return weft_array_push(&r->atlas->pages,
                               (weft_libgdx_page){line, .sampling.filter = WEFT_FILTER_NEAREST});
    if (*line)
        r->region = (region){line, r->place->number, .index = -1};
    return true;
}

bool weft_libgdx_parse(weft_libgdx_atlas *atlas, char *text, weft_error_context *place)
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
