/* Parses the header, frames and chunks of an Aseprite file. It steps by the sizes that the file
 * states, so fields and chunks that later versions add are skipped. */
#include "aseprite.h"

#include "string_builder.h"

enum {
    HEADER_SIZE = 128,
    FILE_MAGIC = 0xA5E0,
    FRAME_MAGIC = 0xF1FA,
    MAX_PIXEL_RATIO = 8,
    MAX_DEPTH = 64 /* of groups */
};

enum {
    HAS_LAYER_OPACITY = 1 << 0,
    COMPOSES_GROUPS = 1 << 1
};

enum {
    RAW_CEL,
    LINKED_CEL,
    COMPRESSED_CEL,
    TILEMAP_CEL
};

/* What the next chunk of user data belongs to. */
typedef enum owner_kind {
    NO_OWNER,
    SPRITE_OWNER,
    LAYER_OWNER,
    CEL_OWNER,
    TAG_OWNER,
    SLICE_OWNER
} owner_kind;

typedef struct reader {
    weft_aseprite *file;
    uint32_t flags;
    int default_milliseconds;
    bool has_new_palette;
    owner_kind owner;
    uint32_t next_tag;        /* to be given user data */
    weft_hash_map cel_by_key; /* from a frame and a layer to an index plus one */
} reader;

static int read_s16(weft_byte_reader *bytes)
{
    return (int16_t)weft_read_u16_le(bytes);
}

static weft_vec2 read_point(weft_byte_reader *bytes)
{
    weft_vec2 point = {.x = (float)(int32_t)weft_read_u32_le(bytes)};
    point.y = (float)(int32_t)weft_read_u32_le(bytes);
    return point;
}

static weft_rect read_rect(weft_byte_reader *bytes)
{
    weft_vec2 corner = read_point(bytes), size = read_point(bytes);
    return (weft_rect){corner.x, corner.y, size.x, size.y};
}

json_t *weft_aseprite_read_string(weft_byte_reader *bytes)
{
    size_t length = weft_read_u16_le(bytes);
    const uint8_t *start = weft_read_bytes(bytes, length);
    char *text = start ? weft_copy_bytes(start, length) : weft_copy_text("");
    json_t *string = text ? weft_json_check_value(weft_json_text(text)) : NULL;
    weft_free(text);
    return string;
}

/* Gives the file a new reference to keep. NULL is a failure that has been reported. */
static bool keep(reader *r, json_t *value)
{
    return value && weft_json_check_result(json_array_append_new(r->file->values, value));
}

static bool read_name(reader *r, weft_byte_reader *chunk, const char **name)
{
    json_t *string = weft_aseprite_read_string(chunk);
    *name = json_string_value(string);
    return keep(r, string);
}

/* The parent is the nearest earlier layer that is less deep. */
static uint32_t find_parent(const weft_aseprite *file, int depth)
{
    uint32_t parent = file->layers.count - 1;
    while (parent != WEFT_ASEPRITE_NO_PARENT &&
           (file->layers.items[parent].depth >= depth || !file->layers.items[parent].is_group))
        parent = file->layers.items[parent].parent;
    return parent;
}

static bool read_layer(reader *r, weft_byte_reader *chunk)
{
    uint16_t flags = weft_read_u16_le(chunk), kind = weft_read_u16_le(chunk);
    weft_aseprite_layer layer = {.depth = weft_read_u16_le(chunk),
                                 .is_group = kind == 1,
                                 .is_visible = flags & 1,
                                 .is_background = flags & 8,
                                 .is_reference = flags & 64};
    weft_read_bytes(chunk, 4);
    layer.blend = weft_read_u16_le(chunk);
    layer.opacity = weft_read_u8(chunk);
    weft_read_bytes(chunk, 3);
    if (!read_name(r, chunk, &layer.name))
        return false;
    layer.tileset = kind == 2 ? weft_read_u32_le(chunk) : 0;
    layer.parent = find_parent(r->file, layer.depth);
    layer.blend = layer.is_background ? 0 : layer.blend;
    layer.opacity = layer.is_background || !(r->flags & HAS_LAYER_OPACITY) ? 255 : layer.opacity;
    if (layer.depth > MAX_DEPTH)
        return weft_fail(WEFT_ERROR_LIMIT, "groups nest past the limit of %d", MAX_DEPTH);
    if (layer.blend >= WEFT_ASEPRITE_BLEND_COUNT)
        return weft_fail(WEFT_ERROR_UNSUPPORTED, "the layer \"%s\" has the unknown blend mode %u",
                         layer.name, layer.blend);
    r->owner = LAYER_OWNER;
    return weft_array_push(&r->file->layers, layer);
}

static uint32_t cel_key(uint32_t frame, uint32_t layer)
{
    return weft_hash_number(frame << 16 | layer);
}

static bool read_cel_pixels(weft_byte_reader *chunk, int kind, weft_aseprite_pixels *pixels)
{
    pixels->width = weft_read_u16_le(chunk);
    pixels->height = weft_read_u16_le(chunk);
    pixels->is_compressed = kind != RAW_CEL;
    int bits = kind == TILEMAP_CEL ? weft_read_u16_le(chunk) : 0;
    if (kind == TILEMAP_CEL) {
        pixels->id_mask = weft_read_u32_le(chunk);
        pixels->x_flip_mask = weft_read_u32_le(chunk);
        pixels->y_flip_mask = weft_read_u32_le(chunk);
        pixels->diagonal_mask = weft_read_u32_le(chunk);
        weft_read_bytes(chunk, 10);
    }
    pixels->bytes_per_tile = bits / 8;
    pixels->size = weft_bytes_left(chunk);
    pixels->bytes = chunk->next;
    return kind != TILEMAP_CEL || bits == 8 || bits == 16 || bits == 32 || chunk->overran ||
           weft_fail(WEFT_ERROR_FORMAT, "a tile cannot have %d bits", bits);
}

/* A linked cel borrows its pixels and its user data. One whose source is missing is empty. */
static bool read_cel(reader *r, weft_byte_reader *chunk)
{
    weft_aseprite *file = r->file;
    weft_aseprite_cel cel = {file->frames.count, .layer = weft_read_u16_le(chunk)};
    cel.x = read_s16(chunk);
    cel.y = read_s16(chunk);
    cel.opacity = weft_read_u8(chunk);
    int kind = weft_read_u16_le(chunk);
    cel.z = read_s16(chunk);
    weft_read_bytes(chunk, 5);
    if (kind > TILEMAP_CEL)
        return weft_fail(WEFT_ERROR_UNSUPPORTED, "a cel is of the unknown kind %d", kind);
    if (cel.layer >= file->layers.count)
        return weft_fail(WEFT_ERROR_FORMAT, "a cel is in layer %u, but there are only %u",
                         cel.layer, file->layers.count);
    if (kind == LINKED_CEL) {
        weft_hash_map_search search =
            weft_hash_map_find(&r->cel_by_key, cel_key(weft_read_u16_le(chunk), cel.layer));
        uint32_t source = weft_hash_map_next(&search);
        cel.pixels = source ? file->cels.items[source - 1].pixels : cel.pixels;
        cel.user_data = source ? file->cels.items[source - 1].user_data : NULL;
    } else if (!read_cel_pixels(chunk, kind, &cel.pixels)) {
        return false;
    }
    weft_hash_map_search search = weft_hash_map_find(&r->cel_by_key, cel_key(cel.frame, cel.layer));
    if (weft_hash_map_next(&search))
        return weft_fail(WEFT_ERROR_FORMAT, "layer %u has two cels", cel.layer);
    r->owner = CEL_OWNER;
    return weft_array_push(&file->cels, cel) &&
           weft_hash_map_insert(&r->cel_by_key, cel_key(cel.frame, cel.layer), file->cels.count);
}

static bool read_tags(reader *r, weft_byte_reader *chunk)
{
    r->owner = TAG_OWNER;
    r->next_tag = r->file->tags.count;
    uint32_t count = weft_read_u16_le(chunk);
    weft_read_bytes(chunk, 8);
    bool ok = true;
    for (; ok && count > 0 && !chunk->overran; count--) {
        weft_aseprite_tag tag = {.from = weft_read_u16_le(chunk)};
        tag.to = weft_read_u16_le(chunk);
        tag.direction = weft_read_u8(chunk) & 3;
        tag.repeats = weft_read_u16_le(chunk);
        weft_read_bytes(chunk, 10);
        ok = read_name(r, chunk, &tag.name) && weft_array_push(&r->file->tags, tag);
    }
    return ok;
}

/* A pixel has eight bits for its index, so later entries are never used. */
static bool change_palette(reader *r, uint32_t index, weft_color color)
{
    r->owner = r->file->frames.count ? NO_OWNER : SPRITE_OWNER;
    return index > UINT8_MAX ||
           weft_array_push(&r->file->palette_changes, (weft_palette_change){(uint8_t)index, color});
}

static bool read_palette(reader *r, weft_byte_reader *chunk)
{
    r->has_new_palette = true;
    weft_read_u32_le(chunk);
    uint32_t index = weft_read_u32_le(chunk), last = weft_read_u32_le(chunk);
    weft_read_bytes(chunk, 8);
    bool ok = true;
    for (; ok && index <= last && !chunk->overran; index++) {
        bool has_name = weft_read_u16_le(chunk) & 1;
        const uint8_t *rgba = weft_read_bytes(chunk, 4);
        weft_read_bytes(chunk, has_name ? weft_read_u16_le(chunk) : 0);
        ok = !rgba || change_palette(r, index, (weft_color){rgba[0], rgba[1], rgba[2], rgba[3]});
    }
    return ok;
}

static uint8_t read_old_level(weft_byte_reader *chunk, bool has_six_bits)
{
    uint8_t level = weft_read_u8(chunk);
    return (uint8_t)(has_six_bits ? level << 2 | level >> 4 : level);
}

static bool read_old_palette(reader *r, weft_byte_reader *chunk, bool has_six_bits)
{
    bool ok = true;
    uint32_t index = 0;
    for (int runs = r->has_new_palette ? 0 : weft_read_u16_le(chunk); runs > 0; runs--) {
        index += weft_read_u8(chunk);
        uint32_t count = (uint8_t)(weft_read_u8(chunk) - 1) + 1u;
        for (; ok && count > 0 && !chunk->overran; count--) {
            weft_color color = {.r = read_old_level(chunk, has_six_bits), .a = 255};
            color.g = read_old_level(chunk, has_six_bits);
            color.b = read_old_level(chunk, has_six_bits);
            ok = change_palette(r, index++, color);
        }
    }
    return ok;
}

static bool read_slice(reader *r, weft_byte_reader *chunk)
{
    weft_aseprite *file = r->file;
    weft_aseprite_slice slice = {.first_key = file->slice_keys.count,
                                 .key_count = weft_read_u32_le(chunk)};
    uint32_t flags = weft_read_u32_le(chunk);
    weft_read_bytes(chunk, 4);
    bool ok = read_name(r, chunk, &slice.name);
    for (uint32_t i = 0; ok && i < slice.key_count && !chunk->overran; i++) {
        weft_slice_key key = {.frame = weft_read_u32_le(chunk)};
        key.bounds = read_rect(chunk);
        key.center = flags & 1 ? read_rect(chunk) : (weft_rect){0};
        key.pivot = flags & 2 ? read_point(chunk)
                              : (weft_vec2){key.bounds.width / 2, key.bounds.height / 2};
        ok = weft_array_push(&file->slice_keys, key);
    }
    r->owner = SLICE_OWNER;
    return ok && weft_array_push(&file->slices, slice);
}

weft_aseprite_tileset *weft_aseprite_find_tileset(const weft_aseprite *file, uint32_t id)
{
    weft_hash_map_search search = weft_hash_map_find(&file->tileset_by_id, weft_hash_number(id));
    uint32_t found = weft_hash_map_next(&search);
    return found ? &file->tilesets.items[found - 1] : NULL;
}

static bool read_tileset(reader *r, weft_byte_reader *chunk)
{
    weft_aseprite_tileset set = {.id = weft_read_u32_le(chunk), .pixels.is_compressed = true};
    uint32_t flags = weft_read_u32_le(chunk);
    set.tile_count = weft_read_u32_le(chunk);
    set.tile_width = weft_read_u16_le(chunk);
    set.tile_height = weft_read_u16_le(chunk);
    weft_read_bytes(chunk, 16);
    weft_read_bytes(chunk, weft_read_u16_le(chunk));
    weft_read_bytes(chunk, flags & 1 ? 8 : 0);
    if (flags & 2) {
        set.pixels.size = weft_read_u32_le(chunk);
        set.pixels.bytes = weft_read_bytes(chunk, set.pixels.size);
    }
    uint64_t height = (uint64_t)set.tile_count * (uint64_t)set.tile_height;
    if (!chunk->overran && (!set.tile_width || !set.tile_height))
        return weft_fail(WEFT_ERROR_FORMAT, "a tileset's tiles have no size");
    if (height * (uint64_t)set.tile_width > WEFT_MAX_FILE_SIZE / 4)
        return weft_fail(WEFT_ERROR_LIMIT, "a tileset is past the limit of %d texels",
                         WEFT_MAX_FILE_SIZE / 4);
    set.pixels.width = set.tile_width;
    set.pixels.height = (int)height;
    r->owner = NO_OWNER;
    /* The first of two with one id is the one that is found. */
    return weft_array_push(&r->file->tilesets, set) &&
           (weft_aseprite_find_tileset(r->file, set.id) ||
            weft_hash_map_insert(&r->file->tileset_by_id, weft_hash_number(set.id),
                                 r->file->tilesets.count));
}

static bool read_user_data(reader *r, weft_byte_reader *chunk)
{
    weft_aseprite *file = r->file;
    json_t *data = weft_aseprite_read_user_data(chunk);
    if (!keep(r, data))
        return false;
    if (r->owner == SPRITE_OWNER)
        file->user_data = data;
    else if (r->owner == LAYER_OWNER)
        weft_array_last(&file->layers)->user_data = data;
    else if (r->owner == CEL_OWNER)
        weft_array_last(&file->cels)->user_data = data;
    else if (r->owner == SLICE_OWNER)
        weft_array_last(&file->slices)->user_data = data;
    else if (r->owner == TAG_OWNER && r->next_tag < file->tags.count)
        file->tags.items[r->next_tag++].user_data = data;
    return true;
}

/* The specification prints the type of the 6-bit palette as 0x0011, but files have 11. */
static bool read_chunk(reader *r, int type, weft_byte_reader *chunk)
{
    switch (type) {
    case 4:
    case 11:
    case 0x11:
        return read_old_palette(r, chunk, type != 4);
    case 0x2004:
        return read_layer(r, chunk);
    case 0x2005:
        return read_cel(r, chunk);
    case 0x2018:
        return read_tags(r, chunk);
    case 0x2019:
        return read_palette(r, chunk);
    case 0x2020:
        return read_user_data(r, chunk);
    case 0x2022:
        return read_slice(r, chunk);
    case 0x2023:
        return read_tileset(r, chunk);
    default:
        return true;
    }
}

/* Reads a size that counts itself, and returns the rest of what it measures. */
static weft_byte_reader read_block(weft_byte_reader *bytes)
{
    size_t size = weft_read_u32_le(bytes) - 4u;
    const uint8_t *start = weft_read_bytes(bytes, size);
    return bytes->overran ? *bytes : weft_byte_reader_make(start, size);
}

static bool check_whole(const weft_byte_reader *bytes, const char *what)
{
    return !bytes->overran ||
           weft_fail(WEFT_ERROR_FORMAT, "%s is cut short; save the file again", what);
}

static bool read_frame(reader *r, weft_byte_reader *file)
{
    weft_byte_reader bytes = read_block(file);
    uint16_t magic = weft_read_u16_le(&bytes), old_count = weft_read_u16_le(&bytes);
    weft_aseprite_frame frame = {weft_read_u16_le(&bytes), .first_cel = r->file->cels.count};
    weft_read_bytes(&bytes, 2);
    uint32_t count = weft_read_u32_le(&bytes);
    if (!check_whole(&bytes, "the frame"))
        return false;
    if (magic != FRAME_MAGIC)
        return weft_fail(WEFT_ERROR_FORMAT, "the frame is damaged; save the file again");
    for (count = count ? count : old_count; count > 0; count--) {
        weft_byte_reader chunk = read_block(&bytes);
        if (!read_chunk(r, weft_read_u16_le(&chunk), &chunk) || !check_whole(&chunk, "a chunk"))
            return false;
    }
    frame.milliseconds = frame.milliseconds ? frame.milliseconds : r->default_milliseconds;
    frame.end_cel = r->file->cels.count;
    frame.end_palette_change = r->file->palette_changes.count;
    return weft_array_push(&r->file->frames, frame);
}

/* A ratio that is not of whole texels, such as 5:6, is left square. */
static void set_pixel_ratio(weft_aseprite *file, int width, int height)
{
    bool is_wide = height && width % height == 0, is_tall = width && height % width == 0;
    bool fits = width <= MAX_PIXEL_RATIO * height && height <= MAX_PIXEL_RATIO * width;
    file->pixel_width = fits && is_wide ? width / height : 1;
    file->pixel_height = fits && is_tall ? height / width : 1;
}

/* Returns the number of frames, or 0 after a report. */
static uint32_t read_header(reader *r, weft_byte_reader *bytes)
{
    weft_aseprite *file = r->file;
    weft_read_bytes(bytes, 6);
    uint32_t frame_count = weft_read_u16_le(bytes);
    file->width = weft_read_u16_le(bytes);
    file->height = weft_read_u16_le(bytes);
    int depth = weft_read_u16_le(bytes);
    r->flags = weft_read_u32_le(bytes);
    r->default_milliseconds = weft_read_u16_le(bytes);
    weft_read_bytes(bytes, 8);
    file->transparent_index = weft_read_u8(bytes);
    weft_read_bytes(bytes, 5);
    int pixel_width = weft_read_u8(bytes);
    set_pixel_ratio(file, pixel_width, weft_read_u8(bytes));
    weft_read_bytes(bytes, HEADER_SIZE - weft_byte_reader_offset(bytes));
    file->bytes_per_pixel = depth / 8;
    file->composes_groups = r->flags & COMPOSES_GROUPS;
    bool ok =
        check_whole(bytes, "the header") &&
        ((frame_count && (depth == 8 || depth == 16 || depth == 32)) ||
         weft_fail(WEFT_ERROR_FORMAT, "the header is damaged: %u frames of %d bits a pixel",
                   frame_count, depth)) &&
        weft_check_image_size(file->width * file->pixel_width, file->height * file->pixel_height);
    return ok ? frame_count : 0;
}

bool weft_is_aseprite(const void *bytes, size_t size)
{
    weft_byte_reader header = weft_byte_reader_make(bytes, size);
    return size >= 6 && weft_read_bytes(&header, 4) && weft_read_u16_le(&header) == FILE_MAGIC;
}

bool weft_aseprite_read(weft_aseprite *file, const void *bytes, size_t size)
{
    *file = (weft_aseprite){.values = weft_json_check_value(json_array())};
    reader r = {.file = file};
    weft_byte_reader rest = weft_byte_reader_make(bytes, size);
    uint32_t frame_count = file->values ? read_header(&r, &rest) : 0;
    bool ok = frame_count > 0;
    for (uint32_t i = 0; ok && i < frame_count; i++) {
        weft_error_context key, index;
        weft_context_push_key(&key, "frames");
        weft_context_push_index(&index, i);
        ok = read_frame(&r, &rest);
        weft_context_pop(&key);
    }
    weft_hash_map_free(&r.cel_by_key);
    return ok;
}

void weft_aseprite_free(weft_aseprite *file)
{
    for (uint32_t i = 0; i < file->tilesets.count; i++)
        weft_free(file->tilesets.items[i].expanded.data);
    weft_array_free(&file->layers);
    weft_array_free(&file->frames);
    weft_array_free(&file->cels);
    weft_array_free(&file->tilesets);
    weft_array_free(&file->tags);
    weft_array_free(&file->slices);
    weft_array_free(&file->slice_keys);
    weft_array_free(&file->palette_changes);
    weft_hash_map_free(&file->tileset_by_id);
    json_decref(file->values);
}
