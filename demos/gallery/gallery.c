/* The gallery: a list of the demos beside a picture of the one in focus. Each picture is drawn by a
 * headless engine of its own, when it is first wanted. */
#include "demos.h"

#include <math.h>
#include <string.h>

static const weft_rect frame = {290, 84, 640, 360};
static const weft_color dim = {160, 170, 200, 255};

typedef struct gallery {
    weft_node picture, summary, in_focus;
    float resting;           /* seconds since the focus moved, until its picture is shown */
    weft_texture pictures[]; /* one for each demo */
} gallery;

/* They outlive its engine, since each demo has a window of its own. */
static const demo *last_choice;
static bool has_chosen;

const demo *demo_gallery_take_choice(void)
{
    const demo *taken = has_chosen ? last_choice : NULL;
    has_chosen = false;
    return taken;
}

static weft_texture photograph(weft_engine engine, const demo *subject)
{
    weft_engine studio = weft_engine_create(
        &(weft_engine_desc){.width = subject->width, .height = subject->height, .headless = true});
    bool ok = studio.id && demo_start(subject, studio, 0);
    for (int i = 0; ok && i < 30; i++)
        ok = weft_director_update(studio, 1.0f / 30);
    weft_image image =
        ok && weft_director_step(studio, 0) ? weft_renderer_read_pixels(studio) : (weft_image){0};
    if (studio.id)
        weft_engine_destroy(studio);
    weft_texture texture = {0};
    if (image.pixels)
        texture = weft_texture_create(engine, &(weft_texture_desc){.width = image.width,
                                                                   .height = image.height,
                                                                   .pixels = image.pixels,
                                                                   .mipmaps = true});
    weft_image_destroy(image);
    return texture;
}

static size_t number_of(weft_node button)
{
    size_t number = 0;
    while (strcmp(demos[number]->name, weft_node_name(button)) != 0)
        number++;
    return number;
}

static void show_picture(gallery *g, weft_engine engine)
{
    const demo *shown = demos[number_of(g->in_focus)];
    weft_texture *texture = &g->pictures[number_of(g->in_focus)];
    if (!texture->id)
        *texture = photograph(engine, shown);
    if (!texture->id)
        return;
    float scale = fminf(frame.width / (float)shown->width, frame.height / (float)shown->height);
    weft_sprite_set_texture(g->picture, *texture, (weft_rect){0});
    weft_node_set_scale(g->picture, (weft_vec2){scale, scale});
    weft_node_set_visible(g->picture, true);
}

/* Passing over a demo takes no picture of it. */
static void update(weft_node node, float seconds, void *user_data)
{
    gallery *g = user_data;
    weft_node focused = weft_interface_focused(weft_node_engine(node));
    if (focused.id && focused.id != g->in_focus.id) {
        g->resting = g->in_focus.id && !g->pictures[number_of(focused)].id ? 0 : 1;
        g->in_focus = focused;
        weft_label_set_text(g->summary, demos[number_of(focused)]->summary);
        weft_node_set_visible(g->picture, false);
    }
    if (g->resting >= 0 && (g->resting += seconds) > 0.15f && g->in_focus.id) {
        g->resting = -1;
        show_picture(g, weft_node_engine(node));
    }
}

static void choose(weft_node button, void *context)
{
    (void)context;
    last_choice = demos[number_of(button)];
    has_chosen = true;
    weft_engine_quit(weft_node_engine(button));
}

static bool add_list(weft_node root, const demo *in_focus)
{
    weft_node list =
        weft_list_create(root, &(weft_widget_desc){.position = {30, frame.y}, .size = {230, 430}});
    bool ok = list.id;
    for (const demo *const *listed = demos; ok && *listed; listed++) {
        weft_node button = weft_button_create(list, &(weft_widget_desc){.name = (*listed)->name,
                                                                        .text = (*listed)->name,
                                                                        .activated = choose});
        ok = button.id && (*listed != in_focus || weft_widget_focus(button));
    }
    return ok;
}

static bool build(weft_engine engine, int count)
{
    size_t total = 0;
    (void)count;
    while (demos[total])
        total++;
    weft_node root = weft_node_create(
        weft_scene_root(engine),
        &(weft_node_desc){.user_data_size = sizeof(gallery) + total * sizeof(weft_texture)});
    if (!root.id)
        return false;
    gallery *g = weft_node_user_data(root);
    weft_label_create(root,
                      &(weft_label_desc){.text = "Weft", .position = {30, 20}, .font_size = 40});
    weft_label_create(
        root, &(weft_label_desc){
                  .text = "Enter or a click runs a demo. Close it, or press F10, to come back.",
                  .position = {frame.x, 40},
                  .color = dim});
    weft_rect_create(root, &(weft_rect_desc){.position = {frame.x, frame.y},
                                             .size = {frame.width, frame.height},
                                             .color = {12, 14, 24, 255}});
    g->picture = weft_sprite_create(
        root,
        &(weft_sprite_desc){.image = "hero.png",
                            .position = {frame.x + frame.width / 2, frame.y + frame.height / 2}});
    g->summary = weft_label_create(
        root, &(weft_label_desc){.position = {frame.x, frame.y + frame.height + 16},
                                 .width = frame.width,
                                 .font_size = 22});
    return weft_screen_configure(engine, &(weft_screen_desc){{960, 540}, .fit = WEFT_FIT_EXPAND}) &&
           weft_scene_set_background(engine, (weft_color){24, 28, 44, 255}) &&
           add_list(root, last_choice) && weft_node_set_update(root, update);
}

const demo demo_gallery = {"gallery", "all of the demos", 960, 540, 0, build};
