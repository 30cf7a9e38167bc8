/* Allegro 5, with held drawing. It needs an X server. */
#include "contestant.h"

#include <allegro5/allegro.h>
#include <allegro5/allegro_opengl.h>
#include <string.h>

static ALLEGRO_BITMAP *bitmaps[MAX_TEXTURES];

static ALLEGRO_BITMAP *make_bitmap(uint32_t number)
{
    uint8_t pixels[SPRITE_SIDE][SPRITE_SIDE * 4];
    paint_texture(number, (uint8_t *)pixels);
    ALLEGRO_BITMAP *bitmap = al_create_bitmap(SPRITE_SIDE, SPRITE_SIDE);
    ALLEGRO_LOCKED_REGION *region =
        al_lock_bitmap(bitmap, ALLEGRO_PIXEL_FORMAT_ABGR_8888_LE, ALLEGRO_LOCK_WRITEONLY);
    for (ptrdiff_t y = 0; y < SPRITE_SIDE; y++)
        memcpy((char *)region->data + y * region->pitch, pixels[y], sizeof *pixels);
    al_unlock_bitmap(bitmap);
    return bitmap;
}

bool contestant_start(const char *name, game *g)
{
    (void)name;
    if (!al_init())
        return false;
    al_set_new_display_flags(ALLEGRO_OPENGL);
    if (!al_create_display(SCREEN_WIDTH, SCREEN_HEIGHT))
        return false;
    al_set_new_bitmap_flags(ALLEGRO_VIDEO_BITMAP | ALLEGRO_MIN_LINEAR | ALLEGRO_MAG_LINEAR);
    for (uint32_t i = 0; i < g->load->textures; i++)
        bitmaps[i] = make_bitmap(i);
    al_set_blender(ALLEGRO_ADD, ALLEGRO_ALPHA, ALLEGRO_INVERSE_ALPHA);
    return true;
}

void contestant_frame(game *g)
{
    const float half = SPRITE_SIDE / 2.0f;
    game_reorder(g);
    al_clear_to_color(al_map_rgb(0, 0, 0));
    al_hold_bitmap_drawing(true);
    for (uint32_t i = 0; i < g->load->count; i++) {
        body b = game_sprite(g, g->order[i]);
        ALLEGRO_BITMAP *bitmap = bitmaps[i & (g->load->textures - 1)];
        if (g->load->doing == ALL_SPIN)
            al_draw_rotated_bitmap(bitmap, half, half, b.x, b.y, b.dx * 0.017453292f, 0);
        else
            al_draw_bitmap(bitmap, b.x - half, b.y - half, 0);
    }
    al_hold_bitmap_drawing(false);
}

void *contestant_gl_function(const char *name)
{
    return al_get_opengl_proc_address(name);
}

bool contestant_describe(result *out)
{
    (void)out;
    return false;
}
