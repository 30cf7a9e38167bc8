/* Copies a map's tiles into textures of its own, each inside a border of its own outer texels. So
 * no filter or zoom can reach a neighbour, and all the tilesets share draws. */
#include "tile_world.h"

#include "engine/io/image.h"

enum {
    BORDER = 1,
    PAGE_SIDE = 2048 /* which every GLES 3 driver has; a larger tile gets a page to itself */
};

typedef struct spot {
    int x, y;
} spot;

typedef struct packing {
    weft_tile_world *world;
    weft_sort_pairs order; /* of the tiles, tallest first */
    spot *spots;           /* likewise */
    int row_width;
} packing;

static weft_tile_entry *tile_at(const packing *p, uint32_t position)
{
    return &p->world->data.tiles.items[p->order.items[position].value];
}

static bool is_oversized(const weft_tile_entry *tile)
{
    return tile->width + 2 * BORDER > PAGE_SIDE || tile->height + 2 * BORDER > PAGE_SIDE;
}

/* Lays tiles from `first` on in rows until the page is full, and returns where it stopped. */
static uint32_t lay_out(const packing *p, uint32_t first, weft_image *page)
{
    spot writer = {0, 0};
    uint32_t next = first;
    for (; next < p->order.count; next++) {
        const weft_tile_entry *tile = tile_at(p, next);
        int width = tile->width + 2 * BORDER, height = tile->height + 2 * BORDER;
        if (writer.x + width > p->row_width)
            writer = (spot){0, page->height};
        if (next > first && (writer.y + height > PAGE_SIDE || is_oversized(tile_at(p, next - 1))))
            break;
        p->spots[next] = (spot){writer.x + BORDER, writer.y + BORDER};
        writer.x += width;
        page->width = writer.x > page->width ? writer.x : page->width;
        page->height = writer.y + height > page->height ? writer.y + height : page->height;
    }
    return next;
}

static void copy_with_border(weft_image page, spot to, weft_image from, const weft_tile_entry *tile)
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

static void move_tile(const packing *p, uint32_t position, weft_image page)
{
    weft_tile_entry *tile = tile_at(p, position);
    copy_with_border(page, p->spots[position], p->world->data.images.items[tile->image], tile);
    tile->page = p->world->pages.count;
    tile->x = p->spots[position].x;
    tile->y = p->spots[position].y;
    tile->uv[0] = (float)tile->x / (float)page.width;
    tile->uv[1] = (float)tile->y / (float)page.height;
    tile->uv[2] = (float)(tile->x + tile->width) / (float)page.width;
    tile->uv[3] = (float)(tile->y + tile->height) / (float)page.height;
}

static bool fill_pages(weft_renderer *renderer, const packing *p, weft_filter filter)
{
    for (uint32_t first = 0, end; first < p->order.count; first = end) {
        weft_image page = {0};
        end = lay_out(p, first, &page);
        if (weft_check_image_size(page.width, page.height) &&
            weft_array_make_room(&p->world->pages, 1))
            page.pixels =
                weft_allocate((size_t)page.width * (size_t)page.height, sizeof(weft_color));
        if (!page.pixels)
            return false;
        for (uint32_t i = first; i < end; i++)
            move_tile(p, i, page);
        uint32_t texture =
            weft_texture_acquire(renderer, &(weft_texture_desc){.width = page.width,
                                                                .height = page.height,
                                                                .pixels = page.pixels,
                                                                .filter = filter});
        weft_free(page.pixels);
        if (!texture)
            return false;
        p->world->pages.items[p->world->pages.count++] = texture;
    }
    return true;
}

bool weft_tile_atlas_pack(weft_renderer *renderer, weft_tile_world *world, weft_filter filter)
{
    const weft_map_data *map = &world->data;
    packing p = {world, .spots = weft_allocate(map->tiles.count, sizeof(spot))};
    weft_sort_pairs scratch = {0};
    bool ok = p.spots && weft_array_reserve(&p.order, map->tiles.count);
    double area = 0;
    for (uint32_t i = 1; ok && i < map->tiles.count; i++) {
        const weft_tile_entry *tile = &map->tiles.items[i];
        uint32_t rank = is_oversized(tile) ? 0 : (uint32_t)(PAGE_SIDE - tile->height);
        p.order.items[p.order.count++] = (weft_sort_pair){rank, i};
        area += (double)(tile->width + 2 * BORDER) * (tile->height + 2 * BORDER);
    }
    p.row_width = (int)fmin(1.5 * sqrt(area), PAGE_SIDE);
    ok = ok && weft_sort(&p.order, &scratch) && fill_pages(renderer, &p, filter);
    weft_array_free(&scratch);
    weft_array_free(&p.order);
    weft_free(p.spots);
    weft_map_data_drop_images(&world->data);
    return ok;
}
