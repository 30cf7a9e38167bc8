/* Chooses the layers of an Aseprite file, and composes each frame from their cels. */
#include "aseprite.h"

#include "compression.h"
#include "engine/base/sort.h"
#include "engine/base/suggestion.h"

#include <stdlib.h>

enum {
    MAX_WORK = 1 << 30 /* texels that are expanded or composed, in all the frames */
};

/* Whether the first `length` bytes of `path` are the layer's name, after those of any groups. */
static bool has_path(const weft_aseprite *file, uint32_t index, const char *path, size_t length)
{
    const weft_aseprite_layer *layer = &file->layers.items[index];
    size_t own = strlen(layer->name);
    if (own > length || strncmp(path + length - own, layer->name, own) != 0)
        return false;
    return own == length ||
           (path[length - own - 1] == '/' && layer->parent != WEFT_ASEPRITE_NO_PARENT &&
            has_path(file, layer->parent, path, length - own - 1));
}

static bool choose_layer(weft_aseprite *file, const char *name)
{
    weft_suggestion suggestion = weft_suggest_for(name);
    bool is_found = false;
    for (uint32_t i = 0; i < file->layers.count; i++) {
        if (has_path(file, i, name, strlen(name)))
            file->layers.items[i].is_drawn = is_found = true;
    }
    for (uint32_t i = 0; !is_found && i < file->layers.count; i++)
        weft_suggestion_consider(&suggestion, file->layers.items[i].name);
    return is_found || weft_fail(WEFT_ERROR_NOT_FOUND, "there is no layer \"%.200s\"%s", name,
                                 weft_suggestion_text(&suggestion));
}

bool weft_aseprite_choose_layers(weft_aseprite *file, const char *const *names)
{
    for (size_t i = 0; names && names[i]; i++) {
        if (!choose_layer(file, names[i]))
            return false;
    }
    for (uint32_t i = 0; i < file->layers.count; i++) {
        weft_aseprite_layer *layer = &file->layers.items[i];
        bool is_parent_drawn = layer->parent == WEFT_ASEPRITE_NO_PARENT
                                   ? !names
                                   : file->layers.items[layer->parent].is_drawn;
        layer->is_drawn |= is_parent_drawn && layer->is_visible && !layer->is_reference;
    }
    return true;
}

bool weft_check_layer_choice(weft_bytes bytes, const char *const *names)
{
    return !names || weft_is_aseprite(bytes.data, bytes.size) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "only an Aseprite file has layers to choose from");
}

/* A cel, or a group that is composed by itself. */
typedef struct item {
    uint32_t layer;
    const weft_aseprite_cel *cel;
} item;

typedef struct flattener {
    weft_aseprite *file;
    weft_color palette[256];
    uint32_t palette_changes; /* that have been applied */
    weft_color *row;          /* as wide as the canvas */
    WEFT_ARRAY(item) items;   /* of the frame */
    weft_sort_pairs order, scratch;
} flattener;

/* What a cel's pixels are read from. */
typedef struct cel_source {
    const weft_aseprite_cel *cel;
    const uint8_t *bytes;
    const weft_aseprite_tileset *tileset; /* or NULL */
} cel_source;

static weft_color color_at(const flattener *f, const uint8_t *pixels, size_t index,
                           bool is_background)
{
    const uint8_t *p = pixels + index * (size_t)f->file->bytes_per_pixel;
    if (f->file->bytes_per_pixel == 4)
        return (weft_color){p[0], p[1], p[2], p[3]};
    if (f->file->bytes_per_pixel == 2)
        return (weft_color){p[0], p[0], p[0], p[1]};
    return *p == f->file->transparent_index && !is_background ? (weft_color){0} : f->palette[*p];
}

/* A tile is transposed and then flipped, so a look-up undoes those in the opposite order. */
static weft_color tile_color_at(const flattener *f, const cel_source *source, int x, int y)
{
    const weft_aseprite_pixels *map = &source->cel->pixels;
    const int width = source->tileset->tile_width, height = source->tileset->tile_height;
    size_t cell = (size_t)(y / height) * (size_t)map->width + (size_t)(x / width);
    uint32_t tile = 0;
    for (int i = 0; i < map->bytes_per_tile; i++)
        tile |= (uint32_t)source->bytes[cell * (size_t)map->bytes_per_tile + (size_t)i] << 8 * i;
    x = tile & map->x_flip_mask ? width - 1 - x % width : x % width;
    y = tile & map->y_flip_mask ? height - 1 - y % height : y % height;
    int column = tile & map->diagonal_mask ? y : x, row = tile & map->diagonal_mask ? x : y;
    uint32_t id = tile & map->id_mask;
    if (id >= source->tileset->tile_count || column >= width || row >= height)
        return (weft_color){0};
    return color_at(f, (const uint8_t *)source->tileset->expanded.data,
                    ((size_t)id * (size_t)height + (size_t)row) * (size_t)width + (size_t)column,
                    false);
}

static int clamp_to(int64_t value, int limit)
{
    return value < 0 ? 0 : value > limit ? limit : (int)value;
}

static void blend_cel(const flattener *f, const cel_source *source, weft_image canvas)
{
    const weft_aseprite_cel *cel = source->cel;
    const weft_aseprite_layer *layer = &f->file->layers.items[cel->layer];
    int64_t width = cel->pixels.width, height = cel->pixels.height;
    width *= source->tileset ? source->tileset->tile_width : 1;
    height *= source->tileset ? source->tileset->tile_height : 1;
    int left = clamp_to(cel->x, canvas.width), right = clamp_to(cel->x + width, canvas.width);
    for (int y = clamp_to(cel->y, canvas.height); y < clamp_to(cel->y + height, canvas.height);
         y++) {
        size_t start = (size_t)(y - cel->y) * (size_t)cel->pixels.width;
        for (int x = left; x < right; x++)
            f->row[x] = source->tileset ? tile_color_at(f, source, x - cel->x, y - cel->y)
                                        : color_at(f, source->bytes, start + (size_t)(x - cel->x),
                                                   layer->is_background);
        weft_aseprite_blend(weft_row_of(canvas, y) + left, f->row + left, right - left,
                            layer->blend, weft_aseprite_multiply(cel->opacity, layer->opacity));
    }
}

/* Leaves `expanded` empty for pixels that are not compressed. */
static bool expand(const weft_aseprite *file, const weft_aseprite_pixels *pixels,
                   weft_bytes *expanded)
{
    uint64_t size =
        (uint64_t)pixels->width * (uint64_t)pixels->height *
        (uint64_t)(pixels->bytes_per_tile ? pixels->bytes_per_tile : file->bytes_per_pixel);
    if (size > MAX_WORK)
        return weft_fail(WEFT_ERROR_LIMIT, "a cel is past the limit of %d bytes", MAX_WORK);
    if (pixels->is_compressed &&
        !weft_decompress_deflate(pixels->bytes, pixels->size, (size_t)size, expanded))
        return false;
    return (pixels->is_compressed ? expanded->size : pixels->size) >= size ||
           weft_fail(WEFT_ERROR_FORMAT, "a cel or tileset has too few pixels; save the file again");
}

static bool draw_cel(const flattener *f, const weft_aseprite_cel *cel, weft_image canvas)
{
    const weft_aseprite_layer *layer = &f->file->layers.items[cel->layer];
    weft_aseprite_tileset *tileset =
        cel->pixels.bytes_per_tile ? weft_aseprite_find_tileset(f->file, layer->tileset) : NULL;
    if (cel->pixels.bytes_per_tile && !(tileset && tileset->pixels.bytes))
        return weft_fail(WEFT_ERROR_UNSUPPORTED,
                         "the tiles of the layer \"%s\" are not in the file; embed its tileset",
                         layer->name);
    if (tileset && !tileset->expanded.data &&
        !expand(f->file, &tileset->pixels, &tileset->expanded))
        return false;
    weft_bytes expanded = {0};
    bool ok = expand(f->file, &cel->pixels, &expanded);
    const uint8_t *bytes = expanded.data ? (const uint8_t *)expanded.data : cel->pixels.bytes;
    if (ok)
        blend_cel(f, &(cel_source){cel, bytes, tileset}, canvas);
    weft_free(expanded.data);
    return ok;
}

static bool draw_items(const flattener *f, uint32_t group, weft_image canvas);

static bool draw_group(const flattener *f, uint32_t group, weft_image canvas)
{
    const weft_aseprite_layer *layer = &f->file->layers.items[group];
    weft_image alone = weft_image_allocate(canvas.width, canvas.height);
    bool ok = alone.pixels && draw_items(f, group, alone);
    for (int y = 0; ok && y < canvas.height; y++)
        weft_aseprite_blend(weft_row_of(canvas, y), weft_row_of(alone, y), canvas.width,
                            layer->blend, layer->opacity);
    weft_image_destroy(alone);
    return ok;
}

/* Unless the file composes groups by themselves, every cel blends straight onto the canvas. */
static bool draw_items(const flattener *f, uint32_t group, weft_image canvas)
{
    bool ok = true;
    for (uint32_t i = 0; ok && i < f->order.count; i++) {
        item next = f->items.items[f->order.items[i].value];
        if (!f->file->composes_groups || f->file->layers.items[next.layer].parent == group)
            ok = next.cel ? draw_cel(f, next.cel, canvas) : draw_group(f, next.layer, canvas);
    }
    return ok;
}

/* The order is by layer plus z-index, and on a tie the lower z-index is behind. */
static bool add_item(flattener *f, item added)
{
    int z = added.cel ? added.cel->z : 0;
    uint32_t key = (uint32_t)((int)added.layer + z - INT16_MIN);
    return weft_array_push(&f->order, (weft_sort_pair){key, f->items.count}) &&
           weft_array_push(&f->items, added);
}

static int compare_layers_downwards(const void *a, const void *b)
{
    return (int)((const weft_aseprite_cel *)b)->layer - (int)((const weft_aseprite_cel *)a)->layer;
}

/* The sort is stable, and of two cels that tie, the one in the higher layer has the lower z. */
static bool list_items(flattener *f, const weft_aseprite_frame *frame)
{
    weft_aseprite *file = f->file;
    bool ok = true;
    f->items.count = f->order.count = 0;
    if (frame->end_cel > frame->first_cel)
        qsort(file->cels.items + frame->first_cel, frame->end_cel - frame->first_cel,
              sizeof *file->cels.items, compare_layers_downwards);
    for (uint32_t i = frame->first_cel; ok && i < frame->end_cel; i++) {
        const weft_aseprite_cel *cel = &file->cels.items[i];
        if (file->layers.items[cel->layer].is_drawn && cel->pixels.width && cel->pixels.height)
            ok = add_item(f, (item){cel->layer, cel});
    }
    for (uint32_t i = 0; ok && file->composes_groups && i < file->layers.count; i++)
        ok = !file->layers.items[i].is_group || add_item(f, (item){i, NULL});
    return ok && weft_sort(&f->order, &f->scratch);
}

static void stretch(const weft_aseprite *file, weft_image canvas, weft_image stretched)
{
    for (int y = 0; y < stretched.height; y++) {
        for (int x = 0; x < stretched.width; x++)
            weft_row_of(stretched, y)[x] =
                weft_row_of(canvas, y / file->pixel_height)[x / file->pixel_width];
    }
}

static bool draw_frame(flattener *f, const weft_aseprite_frame *frame, weft_image canvas)
{
    for (; f->palette_changes < frame->end_palette_change; f->palette_changes++) {
        weft_palette_change change = f->file->palette_changes.items[f->palette_changes];
        f->palette[change.index] = change.color;
    }
    memset(canvas.pixels, 0, weft_image_area(canvas) * sizeof *canvas.pixels);
    return list_items(f, frame) && draw_items(f, WEFT_ASEPRITE_NO_PARENT, canvas);
}

/* Linked cels and groups cost time in every frame, though they take no room in the file. */
static bool check_work(const weft_aseprite *file, uint32_t frame_count)
{
    const uint64_t canvas = (uint64_t)file->width * (uint64_t)file->height;
    uint64_t work = 0;
    for (uint32_t i = 0; file->composes_groups && i < file->layers.count; i++)
        work += frame_count * (file->layers.items[i].is_group ? canvas + file->layers.count : 1);
    for (uint32_t i = 0; i < file->tilesets.count; i++)
        work += (uint64_t)file->tilesets.items[i].pixels.width *
                (uint64_t)file->tilesets.items[i].pixels.height;
    for (uint32_t i = 0; i < file->frames.items[frame_count - 1].end_cel; i++) {
        const weft_aseprite_cel *cel = &file->cels.items[i];
        if (file->layers.items[cel->layer].is_drawn)
            work += (uint64_t)cel->pixels.width * (uint64_t)cel->pixels.height +
                    (cel->pixels.bytes_per_tile ? canvas : 0);
    }
    return weft_check_animation_size(file->width * file->pixel_width,
                                     file->height * file->pixel_height, frame_count) &&
           (work <= MAX_WORK ||
            weft_fail(WEFT_ERROR_LIMIT, "the cels of all frames are past the limit of %d texels",
                      MAX_WORK));
}

bool weft_aseprite_flatten(weft_aseprite *file, weft_frame_sink *sink)
{
    const uint32_t frame_count = sink->wants_first_only ? 1 : file->frames.count;
    const bool is_square = file->pixel_width == file->pixel_height;
    flattener f = {.file = file};
    weft_image canvas = {0}, stretched = {0};
    bool ok = check_work(file, frame_count) &&
              (canvas = weft_image_allocate(file->width, file->height)).pixels &&
              (is_square || (stretched = weft_image_allocate(file->width * file->pixel_width,
                                                             file->height * file->pixel_height))
                                .pixels) &&
              (f.row = weft_allocate((size_t)file->width, sizeof *f.row));
    for (uint32_t i = 0; ok && i < frame_count; i++) {
        ok = draw_frame(&f, &file->frames.items[i], canvas);
        stretch(file, canvas, stretched);
        ok = ok &&
             sink->add(sink, is_square ? canvas : stretched, file->frames.items[i].milliseconds);
    }
    weft_image_destroy(canvas);
    weft_image_destroy(stretched);
    weft_free(f.row);
    weft_array_free(&f.items);
    weft_array_free(&f.order);
    weft_array_free(&f.scratch);
    return ok;
}

bool weft_aseprite_decode(const void *bytes, size_t size, const char *const *layers,
                          weft_frame_sink *sink)
{
    weft_aseprite file;
    bool ok = weft_aseprite_read(&file, bytes, size) &&
              weft_aseprite_choose_layers(&file, layers) && weft_aseprite_flatten(&file, sink);
    weft_aseprite_free(&file);
    return ok;
}
