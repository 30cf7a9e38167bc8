/* Packs a map's tiles into pages of its own, so that all its tilesets share draws at every batching
 * level. Tiles start on multiples of a power of two, so that their mipmaps mix no neighbours. Each
 * tile's edge texels are extruded into a border, for users' shaders, which are not clamped to it.
 */
#include "map_nodes.h"

#include "engine/geometry/shelf_packer.h"
#include "engine/io/image.h"
#include "renderer/resources/surface_maps.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    BORDER = 1,
    MAX_ALIGNMENT = 16,
    /* Every GLES 3 driver supports this size. A larger tile gets a page to itself. */
    PAGE_SIDE = 2048,
    CELLS_SIDE = PAGE_SIDE - MAX_ALIGNMENT
};

typedef struct atlas_builder {
    weft_map_data *map;
    weft_indices *pages;
    weft_known_pages *known;
    weft_sort_pairs order;         /* of the tiles, tallest first */
    weft_pack_position *positions; /* of their texels in their pages, in that order */
    weft_shelf_packer packer;
    int shelf_width; /* narrower than a full page if there are few tiles, to keep it squarish */
    int alignment;   /* also the margin at the top and left of a page, for the first borders */
} atlas_builder;

static weft_tile_entry *tile_at(const atlas_builder *builder, uint32_t rank)
{
    return &builder->map->tiles.items[builder->order.items[rank].value];
}

/* A cell has its tile at the top left, and room after it for two borders. */
static int cell_side(const atlas_builder *builder, int side)
{
    return (side + 2 * BORDER + builder->alignment - 1) / builder->alignment * builder->alignment;
}

static bool is_oversized(const weft_tile_entry *tile)
{
    return (tile->width > tile->height ? tile->width : tile->height) + 2 * BORDER > CELLS_SIDE;
}

/* Packs tiles from `first` on into an empty page until it is full, and returns the first that was
 * left out. The page is given the smallest size that holds them. */
static uint32_t pack_page(atlas_builder *builder, uint32_t first, weft_image *page)
{
    uint32_t next = first;
    for (; next < builder->order.count; next++) {
        const weft_tile_entry *tile = tile_at(builder, next);
        int width = cell_side(builder, tile->width), height = cell_side(builder, tile->height);
        /* A tile that is wider than the shelves takes a whole one, and widens the page. An
         * oversized tile takes the whole page. */
        bool fills_page = is_oversized(tile);
        bool fills_shelf = fills_page || width > builder->shelf_width;
        weft_pack_position at;
        if (!weft_shelf_packer_add(&builder->packer, fills_shelf ? builder->shelf_width : width,
                                   fills_page ? CELLS_SIDE : height, &at))
            break;
        int margin = fills_page ? BORDER : builder->alignment;
        at = builder->positions[next] = (weft_pack_position){at.x + margin, at.y + margin};
        int right = at.x + tile->width + BORDER, bottom = at.y + tile->height + BORDER;
        page->width = right > page->width ? right : page->width;
        page->height = bottom > page->height ? bottom : page->height;
    }
    return next;
}

static void copy_with_border(weft_image page, weft_pack_position to, weft_image from,
                             const weft_tile_entry *tile)
{
    for (int y = -BORDER; y < tile->height + BORDER; y++) {
        int row = y < 0 ? 0 : y < tile->height ? y : tile->height - 1;
        const weft_color *in = from.pixels + (size_t)(tile->y + row) * (size_t)from.width + tile->x;
        weft_color *out = page.pixels + (size_t)(to.y + y) * (size_t)page.width + to.x;
        memcpy(out, in, (size_t)tile->width * sizeof *in);
        for (int x = 1; x <= BORDER; x++) {
            out[-x] = in[0];
            out[tile->width - 1 + x] = in[tile->width - 1];
        }
    }
}

static void move_to_page(const atlas_builder *builder, uint32_t rank, weft_image page)
{
    weft_tile_entry *tile = tile_at(builder, rank);
    tile->page = builder->pages->count - 1;
    tile->x = builder->positions[rank].x;
    tile->y = builder->positions[rank].y;
    tile->uv[0] = (float)tile->x / (float)page.width;
    tile->uv[1] = (float)tile->y / (float)page.height;
    tile->uv[2] = (float)(tile->x + tile->width) / (float)page.width;
    tile->uv[3] = (float)(tile->y + tile->height) / (float)page.height;
}

/* Returns a new reference, or 0 after a report. */
static uint32_t acquire_page(weft_renderer *renderer, weft_known_pages *known, weft_image page,
                             const weft_tilemap_desc *desc)
{
    const weft_texture_desc texture_desc = {.width = page.width,
                                            .height = page.height,
                                            .pixels = page.pixels,
                                            .filter = desc->filter,
                                            .mipmaps = desc->mipmaps};
    if (!known)
        return weft_texture_acquire_tiles(renderer, &texture_desc);
    weft_known_page added = {
        .digest = {XXH64(page.pixels, weft_image_area(page) * sizeof *page.pixels, 0),
                   (uint64_t)page.width}};
    for (uint32_t i = 0; i < known->count; i++) {
        if (weft_same_bytes(known->items[i].digest, added.digest, sizeof added.digest)) {
            weft_texture_retain(renderer, known->items[i].texture);
            return known->items[i].texture;
        }
    }
    if (weft_array_make_room(known, 1) &&
        (added.texture = weft_texture_acquire_tiles(renderer, &texture_desc)))
        known->items[known->count++] = added;
    return added.texture;
}

static int compare_surface_images(const void *first, const void *second)
{
    const weft_surface_image *a = first, *b = second;
    return a->image != b->image ? (a->image < b->image ? -1 : 1) : a->which - b->which;
}

/* Lays the tiles' surface maps out as their colours are, in the page's memory. A tile that has none
 * is transparent there, which means the same. */
static bool attach_surface_pages(weft_renderer *renderer, const atlas_builder *builder,
                                 uint32_t first, uint32_t end, weft_image page)
{
    const weft_map_data *map = builder->map;
    uint32_t maps[WEFT_SURFACE_MAPS] = {0};
    bool ok = true;
    for (int which = 0; ok && map->surface_images.count && which < WEFT_SURFACE_MAPS; which++) {
        bool is_used = false;
        memset(page.pixels, 0, weft_image_area(page) * sizeof *page.pixels);
        for (uint32_t i = first; i < end; i++) {
            const weft_surface_image *found =
                bsearch(&(weft_surface_image){tile_at(builder, i)->image, .which = which},
                        map->surface_images.items, map->surface_images.count, sizeof *found,
                        compare_surface_images);
            if (found)
                copy_with_border(page, builder->positions[i], found->pixels, tile_at(builder, i));
            is_used |= found != NULL;
        }
        const weft_texture_desc desc = {
            .width = page.width, .height = page.height, .pixels = page.pixels};
        ok = !is_used || (maps[which] = weft_texture_label(
                              renderer, weft_texture_acquire(renderer, &desc),
                              which ? "the glow of tiles" : "the normals of tiles", NULL));
    }
    ok = ok && (!(maps[0] || maps[1]) ||
                weft_texture_attach_maps(renderer, *weft_array_last(builder->pages), maps,
                                         map->green_is_down));
    for (int which = 0; which < WEFT_SURFACE_MAPS; which++) {
        if (maps[which])
            weft_texture_release(renderer, maps[which]);
    }
    return ok;
}

static bool fill_pages(weft_renderer *renderer, atlas_builder *builder,
                       const weft_tilemap_desc *desc)
{
    for (uint32_t first = 0, end; first < builder->order.count; first = end) {
        weft_image page = {0};
        if (!weft_shelf_packer_begin_page(&builder->packer, builder->shelf_width, CELLS_SIDE))
            return false;
        end = pack_page(builder, first, &page);
        if (weft_check_image_size(page.width, page.height) &&
            weft_array_make_room(builder->pages, 1))
            page.pixels =
                weft_allocate((size_t)page.width * (size_t)page.height, sizeof(weft_color));
        if (!page.pixels)
            return false;
        for (uint32_t i = first; i < end; i++)
            copy_with_border(page, builder->positions[i],
                             builder->map->images.items[tile_at(builder, i)->image],
                             tile_at(builder, i));
        uint32_t texture = weft_texture_label(
            renderer, acquire_page(renderer, builder->known, page, desc), "the tiles", desc->file);
        if (texture)
            builder->pages->items[builder->pages->count++] = texture;
        bool ok = texture && attach_surface_pages(renderer, builder, first, end, page);
        weft_free(page.pixels);
        if (!ok)
            return false;
        for (uint32_t i = first; i < end; i++)
            move_to_page(builder, i, page);
    }
    return true;
}

static void place_blank_tiles(weft_map_data *map)
{
    const weft_tile_entry blank = map->tiles.items[map->blank_tile];
    for (weft_tile_entry *tile = map->tiles.items; tile < map->tiles.items + map->tiles.count;
         tile++) {
        if (!tile->is_blank)
            continue;
        tile->page = blank.page;
        tile->x = blank.x;
        tile->y = blank.y;
        memcpy(tile->uv, blank.uv, sizeof blank.uv);
    }
}

bool weft_tile_atlas_pack(weft_renderer *renderer, weft_map_data *map,
                          const weft_tilemap_desc *desc, weft_indices *pages,
                          weft_known_pages *known)
{
    atlas_builder builder = {map,
                             pages,
                             known,
                             .positions =
                                 weft_allocate(map->tiles.count, sizeof(weft_pack_position)),
                             .packer = {.is_sorted = true},
                             .alignment = MAX_ALIGNMENT};
    weft_sort_pairs scratch = {0};
    bool ok = builder.positions && weft_array_reserve(&builder.order, map->tiles.count);
    double area = 0;
    while (builder.alignment > 1 &&
           (float)builder.alignment > weft_min(map->info.cell_size.x, map->info.cell_size.y))
        builder.alignment /= 2;
    for (uint32_t i = 1; ok && i < map->tiles.count; i++) {
        const weft_tile_entry *tile = &map->tiles.items[i];
        if (tile->is_blank)
            continue;
        uint32_t sort_key = is_oversized(tile) ? 0 : (uint32_t)(PAGE_SIDE - tile->height);
        builder.order.items[builder.order.count++] = (weft_sort_pair){sort_key, i};
        area += (double)cell_side(&builder, tile->width) * cell_side(&builder, tile->height);
    }
    builder.shelf_width = (int)fmin(1.5 * sqrt(area), CELLS_SIDE);
    ok = ok && weft_sort(&builder.order, &scratch) && fill_pages(renderer, &builder, desc);
    weft_array_free(&scratch);
    weft_array_free(&builder.order);
    weft_shelf_packer_free(&builder.packer);
    weft_free(builder.positions);
    place_blank_tiles(map);
    weft_map_data_drop_images(map);
    return ok;
}
