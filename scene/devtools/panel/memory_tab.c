/* The GPU memory of the game's textures, and the pages of its atlas. */
#include "panel.h"

#include "engine/io/image.h"
#include "renderer/resources/texture_storage.h"

enum {
    THUMBNAIL_SIDE = 256, /* the least that a page has, and a divisor of every other */
    MAX_TEXTURES_LISTED = 40
};

static void turn_page(weft_node button, void *context)
{
    (void)button;
    weft_panel *panel = context;
    panel->memory.page++;
    panel->last_refresh = 0;
}

void weft_panel_memory_build(weft_panel *panel, weft_node page)
{
    weft_panel_memory_tab *tab = &panel->memory;
    tab->list = weft_panel_add_list(page, "memory", WEFT_PANEL_GAP);
    tab->summary = weft_panel_add_label(tab->list, WEFT_PANEL_TEXT_WIDTH);
    const weft_node bar = weft_panel_add_row(tab->list);
    tab->caption = weft_panel_add_label(bar, 180);
    weft_panel_add_control(
        panel, bar, WEFT_WIDGET_BUTTON,
        (weft_widget_desc){.text = "Next", .size.x = 72, .activated = turn_page});
    const weft_node frame = weft_node_create(tab->list, NULL);
    weft_rect_create(frame, &(weft_rect_desc){.size = {THUMBNAIL_SIDE, THUMBNAIL_SIDE},
                                              .color = {60, 64, 80, 255}});
    tab->thumbnail = weft_texture_create(
        panel->engine, &(weft_texture_desc){.width = THUMBNAIL_SIDE, .height = THUMBNAIL_SIDE});
    weft_sprite_create(
        frame, &(weft_sprite_desc){.position = {THUMBNAIL_SIDE / 2.0f, THUMBNAIL_SIDE / 2.0f},
                                   .texture = tab->thumbnail});
    tab->textures = weft_panel_add_label(tab->list, WEFT_PANEL_TEXT_WIDTH);
}

/* Changes when a texture of the atlas comes, goes or is written to. */
static uint64_t digest_of(const weft_renderer *renderer, int page)
{
    uint64_t digest = (uint64_t)page + 1;
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));) {
        const weft_texture_entry *texture = weft_texture_at(renderer, i);
        if (weft_image_is_in_atlas(&texture->packed))
            digest = digest * 1000003 + weft_pool_id(&renderer->textures, i) + texture->revision;
    }
    return digest;
}

/* The rest of a page is undefined, so only the images themselves are copied. */
static void copy_images(const weft_renderer *renderer, int page, weft_image whole,
                        weft_image thumbnail)
{
    const int step = whole.width / THUMBNAIL_SIDE;
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->textures, i));) {
        const weft_packed_image *image = &weft_texture_at(renderer, i)->packed;
        if (!weft_image_is_in_atlas(image) || image->at.layer != page)
            continue;
        for (int y = image->at.y; y < image->at.y + image->height; y += step) {
            for (int x = image->at.x; x < image->at.x + image->width; x += step)
                weft_row_of(thumbnail, y / step)[x / step] = weft_row_of(whole, y)[x];
        }
    }
}

static void make_thumbnail(const weft_panel *panel)
{
    const weft_renderer *renderer = panel->game->renderer;
    const weft_gpu_texture *atlas = &renderer->atlas.gpu;
    weft_image whole = weft_device_read_area(renderer->device, atlas, panel->memory.page,
                                             (const int[]){0, 0, atlas->width, atlas->height});
    weft_image thumbnail = weft_image_allocate(THUMBNAIL_SIDE, THUMBNAIL_SIDE);
    if (whole.pixels && thumbnail.pixels) {
        copy_images(renderer, panel->memory.page, whole, thumbnail);
        weft_texture_update(panel->memory.thumbnail,
                            &(weft_texture_update_desc){.pixels = thumbnail.pixels});
    }
    weft_image_destroy(whole);
    weft_image_destroy(thumbnail);
}

void weft_panel_memory_refresh(weft_panel *panel)
{
    const double mebibyte = 1 << 20;
    weft_panel_memory_tab *tab = &panel->memory;
    const weft_renderer *renderer = panel->game->renderer;
    const weft_gpu_texture *atlas = &renderer->atlas.gpu;
    weft_string_printf(&panel->text, "%u textures take %.2f MiB, of which the atlas has %.2f.",
                       renderer->texture_count,
                       (double)weft_storage_total_bytes(renderer) / mebibyte,
                       4.0 * atlas->width * atlas->height * atlas->layer_count / mebibyte);
    weft_panel_show_text(panel, tab->summary);
    tab->page %= atlas->layer_count;
    weft_string_printf(&panel->text, "Page %d of %d, %d x %d", tab->page + 1, atlas->layer_count,
                       atlas->width, atlas->height);
    weft_panel_show_text(panel, tab->caption);
    weft_string_printf(&panel->text, "The largest textures:");
    weft_write_largest_textures(&panel->text, renderer, MAX_TEXTURES_LISTED, "\n");
    weft_panel_show_text(panel, tab->textures);

    const uint64_t digest = digest_of(renderer, tab->page);
    if (digest != tab->shown)
        make_thumbnail(panel);
    tab->shown = digest;
}
