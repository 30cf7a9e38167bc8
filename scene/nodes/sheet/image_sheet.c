/* Reads the files that hold their own pixels: Aseprite's, and animated images. Each frame is
 * trimmed as it is decoded, equal frames are stored once, and at the end they are packed into
 * pages. */
#include "readers.h"

#include "engine/base/sort.h"
#include "engine/geometry/shelf_packer.h"

#include <math.h>
#include <stdio.h>
#include <xxhash.h>

enum {
    PAGE_SIDE = 2048, /* a larger frame gets a page to itself */
    SHORTEST_GIF_DELAY =
        11 /* milliseconds; browsers show a frame with less for a tenth of a second */
};

typedef struct stored_image {
    weft_image image;
    uint32_t page;
    weft_pack_position position;
} stored_image;

typedef struct frame_collector {
    weft_frame_sink sink;
    weft_sheet_data *data;
    int shortest_duration;
    uint32_t first_frame; /* until they are packed, each frame's `page` is an index into `images` */
    WEFT_ARRAY(stored_image) images;
    weft_hash_map by_contents; /* to an index plus one */
} frame_collector;

/* Leaves a clear texel on each side that it trims, so that a filtered edge stays soft. */
static weft_rect find_contents(weft_image canvas)
{
    int left = canvas.width, right = 0, top = canvas.height, bottom = 0;
    for (int y = 0; y < canvas.height; y++) {
        const weft_color *row = weft_row_of(canvas, y);
        int first = 0, end = canvas.width;
        while (first < end && !row[first].a)
            first++;
        while (first < end && !row[end - 1].a)
            end--;
        if (first == end)
            continue;
        left = first < left ? first : left;
        right = end > right ? end : right;
        top = y < top ? y : top;
        bottom = y + 1;
    }
    if (!bottom)
        return (weft_rect){0, 0, 1, 1};
    left -= left > 0;
    top -= top > 0;
    return (weft_rect){(float)left, (float)top, (float)(right + (right < canvas.width) - left),
                       (float)(bottom + (bottom < canvas.height) - top)};
}

static void copy_rows(weft_image to, weft_pack_position at, weft_image from,
                      weft_pack_position start, weft_image size)
{
    for (int y = 0; y < size.height; y++)
        memcpy(weft_row_of(to, at.y + y) + at.x, weft_row_of(from, start.y + y) + start.x,
               (size_t)size.width * sizeof *to.pixels);
}

/* Takes ownership of the image, and gives the index of the one that is equal to it. */
static bool store(frame_collector *c, weft_image image, uint32_t *index)
{
    size_t size = weft_image_area(image) * sizeof *image.pixels;
    uint32_t hash = XXH32(image.pixels, size, (uint32_t)image.width);
    weft_hash_map_search search = weft_hash_map_find(&c->by_contents, hash);
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        weft_image known = c->images.items[ *index = found - 1].image;
        if (known.width == image.width && known.height == image.height &&
            weft_same_bytes(known.pixels, image.pixels, size)) {
            weft_image_destroy(image);
            return true;
        }
    }
    *index = c->images.count;
    if (weft_array_push(&c->images, (stored_image){.image = image}))
        return weft_hash_map_insert(&c->by_contents, hash, c->images.count);
    weft_image_destroy(image);
    return false;
}

static bool add_frame(weft_frame_sink *sink, weft_image canvas, int milliseconds)
{
    frame_collector *c = (frame_collector *)sink;
    weft_rect kept = find_contents(canvas);
    weft_image image = weft_image_allocate((int)kept.width, (int)kept.height);
    if (!image.pixels)
        return false;
    copy_rows(image, (weft_pack_position){0}, canvas,
              (weft_pack_position){(int)kept.x, (int)kept.y}, image);
    weft_sheet_frame_data frame = weft_sheet_default_frame(
        c->data, (weft_rect){0, 0, (float)canvas.width, (float)canvas.height});
    frame.trimmed = kept;
    frame.seconds =
        milliseconds < c->shortest_duration ? WEFT_NO_DURATION : (float)milliseconds / 1000;
    char name[16];
    (void)snprintf(name, sizeof name, "%u", c->data->frames.count - c->first_frame);
    return store(c, image, &frame.page) && weft_sheet_add_frame(c->data, name, frame);
}

/* Packs images from `*next` on into a new page, until it is full. */
static bool add_page(frame_collector *c, const weft_sort_pairs *order, int width, uint32_t *next)
{
    const uint32_t first = *next;
    const weft_image tallest = c->images.items[order->items[first].value].image;
    weft_shelf_packer packer = {.is_sorted = true};
    weft_image page = {0};
    bool ok = weft_shelf_packer_begin_page(&packer, tallest.width > width ? tallest.width : width,
                                           tallest.height > PAGE_SIDE ? tallest.height : PAGE_SIDE);
    for (; ok && *next < order->count; ++*next) {
        stored_image *stored = &c->images.items[order->items[*next].value];
        if (!weft_shelf_packer_add(&packer, stored->image.width, stored->image.height,
                                   &stored->position))
            break;
        stored->page = c->data->pages.count;
        int right = stored->position.x + stored->image.width;
        int bottom = stored->position.y + stored->image.height;
        page.width = right > page.width ? right : page.width;
        page.height = bottom > page.height ? bottom : page.height;
    }
    weft_shelf_packer_free(&packer);
    if (!ok || !weft_sheet_add_page(c->data, "", (weft_texture_desc){0}))
        return false;
    page = weft_array_last(&c->data->pages)->pixels = weft_image_allocate(page.width, page.height);
    for (uint32_t i = first; page.pixels && i < *next; i++) {
        stored_image *stored = &c->images.items[order->items[i].value];
        copy_rows(page, stored->position, stored->image, (weft_pack_position){0}, stored->image);
        weft_free(stored->image.pixels);
        stored->image.pixels = NULL;
    }
    return page.pixels != NULL;
}

static bool pack(frame_collector *c)
{
    weft_sort_pairs order = {0}, scratch = {0};
    double area = 0, widest = 0;
    bool ok = true;
    for (uint32_t i = 0; ok && i < c->images.count; i++) {
        weft_image image = c->images.items[i].image;
        area += (double)weft_image_area(image);
        widest = fmax(widest, image.width);
        ok = weft_array_push(&order,
                             (weft_sort_pair){(uint32_t)(WEFT_MAX_IMAGE_SIDE - image.height), i});
    }
    ok = ok && weft_sort(&order, &scratch);
    for (uint32_t next = 0; ok && next < order.count;)
        ok = add_page(c, &order, (int)fmin(fmax(1.5 * sqrt(area), widest), PAGE_SIDE), &next);
    for (uint32_t i = c->first_frame; ok && i < c->data->frames.count; i++) {
        weft_sheet_frame_data *frame = &c->data->frames.items[i];
        const stored_image *stored = &c->images.items[frame->page];
        frame->page = stored->page;
        frame->corner = (weft_vec2){(float)stored->position.x, (float)stored->position.y};
    }
    weft_array_free(&order);
    weft_array_free(&scratch);
    return ok;
}

/* The animation with no name is of all the frames, without the slices that follow them. */
static bool finish(frame_collector *c, bool is_decoded)
{
    bool ok = is_decoded && pack(c) && weft_sheet_add_animation(c->data, "", c->sink.loops, false);
    for (uint32_t i = c->first_frame; ok && i < c->data->frames.count; i++)
        ok = weft_sheet_add_step(c->data, i, NULL, WEFT_NO_DURATION);
    for (uint32_t i = 0; i < c->images.count; i++)
        weft_image_destroy(c->images.items[i].image);
    weft_array_free(&c->images);
    weft_hash_map_free(&c->by_contents);
    return ok;
}

bool weft_read_animated_image(weft_sheet_data *data, weft_bytes bytes)
{
    frame_collector c = {
        {.add = add_frame}, data, SHORTEST_GIF_DELAY, .first_frame = data->frames.count};
    return finish(&c, weft_animated_image_decode(bytes.data, bytes.size, &c.sink));
}

/* A tag may be left over from frames that were deleted. */
static bool add_tags(weft_sheet_data *data, const weft_aseprite *file, uint32_t first_frame)
{
    const int last = (int)file->frames.count - 1;
    bool ok = true;
    for (uint32_t i = 0; ok && i < file->tags.count; i++) {
        weft_aseprite_tag tag = file->tags.items[i];
        tag.from += (int)first_frame;
        tag.to = (tag.to < last ? tag.to : last) + (int)first_frame;
        ok = tag.to < tag.from || weft_sheet_add_tag(data, &tag);
    }
    return ok;
}

static weft_rect scale_rect(weft_rect rect, weft_vec2 by)
{
    return (weft_rect){rect.x * by.x, rect.y * by.y, rect.width * by.x, rect.height * by.y};
}

static bool add_slice(weft_sheet_data *data, const weft_aseprite *file,
                      const weft_aseprite_slice *slice, uint32_t first_frame)
{
    const weft_vec2 pixel = {(float)file->pixel_width, (float)file->pixel_height};
    const uint32_t first_key = data->slice_keys.count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < slice->key_count; i++) {
        weft_slice_key key = file->slice_keys.items[slice->first_key + i];
        ok = key.frame >= file->frames.count ||
             weft_array_push(&data->slice_keys,
                             (weft_slice_key){first_frame + key.frame,
                                              scale_rect(key.bounds, pixel),
                                              scale_rect(key.center, pixel),
                                              {key.pivot.x * pixel.x, key.pivot.y * pixel.y}});
    }
    return ok && weft_sheet_add_slice(data, slice->name, first_key,
                                      first_frame + file->frames.count, slice->user_data);
}

/* A frame has the text and colour of its topmost cel that has user data, and all of each cel's
 * under its layer's name. Flattening has sorted the cels from the top down. */
static bool add_cel_data(weft_sheet_data *data, const weft_aseprite *file,
                         const weft_aseprite_frame *frame, uint32_t *index)
{
    json_t *set = NULL;
    bool ok = true;
    for (uint32_t i = frame->first_cel; ok && i < frame->end_cel; i++) {
        const weft_aseprite_cel *cel = &file->cels.items[i];
        if (!json_object_size(cel->user_data))
            continue;
        if (!set) {
            set = json_pack("{s:O*, s:O*}", "text", json_object_get(cel->user_data, "text"),
                            "color", json_object_get(cel->user_data, "color"));
            ok = weft_json_check_value(set) && weft_sheet_add_properties(data, set, index);
        }
        ok = ok && weft_json_check_result(
                       json_object_set(set, file->layers.items[cel->layer].name, cel->user_data));
    }
    json_decref(set);
    return ok;
}

bool weft_read_aseprite_sheet(weft_sheet_data *data, weft_bytes bytes, const char *const *layers)
{
    const uint32_t first = data->frames.count;
    frame_collector c = {{.add = add_frame}, data, .shortest_duration = 1, .first_frame = first};
    weft_aseprite file;
    bool ok = weft_aseprite_read(&file, bytes.data, bytes.size) &&
              weft_aseprite_choose_layers(&file, layers) &&
              finish(&c, weft_aseprite_flatten(&file, &c.sink)) &&
              weft_sheet_name_properties(data, "", file.user_data) && add_tags(data, &file, first);
    for (uint32_t i = 0; ok && i < file.frames.count; i++)
        ok = add_cel_data(data, &file, &file.frames.items[i],
                          &data->frames.items[first + i].properties);
    for (uint32_t i = 0; ok && i < file.slices.count; i++)
        ok = add_slice(data, &file, &file.slices.items[i], first);
    for (uint32_t i = 0; ok && i < file.layers.count; i++)
        ok = weft_sheet_name_properties(data, file.layers.items[i].name,
                                        file.layers.items[i].user_data);
    weft_aseprite_free(&file);
    return ok;
}
