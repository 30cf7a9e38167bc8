/* What a label can do. All of these but the pixel font use the font that is built in, and
 * stay sharp as the window grows. */
#include "demos.h"

enum {
    WIDTH = 800,
    HEIGHT = 370
};

static const weft_color gold = {255, 208, 80, 255}, sky = {120, 200, 255, 255};

static bool add_title(weft_engine engine)
{
    weft_label_desc title = {.text = "Warp & Weft",
                             .position = {WIDTH / 2.0f, 66},
                             .anchor = {0.5f, 0.5f},
                             .font = weft_font_create(engine, &(weft_font_desc){.weight = 800}),
                             .font_size = 72,
                             .color = gold,
                             .outline = 5,
                             .outline_color = {120, 44, 24, 255},
                             .shadow = {0, 6},
                             .shadow_blur = 8};
    return weft_label_create(weft_scene_root(engine), &title).id;
}

static bool add_columns(weft_node root)
{
    weft_label_desc column = {.text = "A label wraps to its width, and its lines can lie to the "
                                      "left, in the centre or to the right, or fill it.",
                              .width = 164};
    for (int i = 0; i < 4; i++) {
        column.position = (weft_vec2){30 + 192 * (float)i, 144};
        column.align = (weft_text_align)(WEFT_TEXT_LEFT + i);
        weft_rect_desc panel = {.position = {column.position.x - 8, 136},
                                .size = {180, 118},
                                .color = {255, 255, 255, 20}};
        if (!weft_rect_create(root, &panel).id || !weft_label_create(root, &column).id)
            return false;
    }
    return true;
}

static void show_time(weft_node label, float seconds, void *user_data)
{
    (void)seconds, (void)user_data;
    weft_label_printf(label, "TIME %05d", (int)(100 * weft_director_time(weft_node_engine(label))));
}

static bool build(weft_engine engine, int count)
{
    (void)count;
    weft_node root = weft_scene_root(engine);
    weft_node spans = weft_label_create(
        root, &(weft_label_desc){.text = "You found ", .position = {24, 272}, .font_size = 28});
    weft_node clock = weft_label_create(root, &(weft_label_desc){.text = "TIME 00000",
                                                                 .position = {776, 278},
                                                                 .anchor = {1, 0},
                                                                 .font_file = "pixel.fnt",
                                                                 .font_size = 28,
                                                                 .color = sky});
    weft_label_desc accents = {.text = "Æsop’s naïve façade · Größe · mañana · smörgåsbord · Łódź "
                                       "· 3½ € · 25 °C",
                               .position = {24, 322},
                               .font_size = 21};
    return weft_screen_configure(engine, &(weft_screen_desc){.size = {WIDTH, HEIGHT}}) &&
           weft_scene_set_background(engine, (weft_color){36, 42, 62, 255}) && add_title(engine) &&
           add_columns(root) && weft_label_append(spans, "12 gold", gold) &&
           weft_label_append(spans, " and a ", (weft_color){0}) &&
           weft_label_append(spans, "frost wand", sky) &&
           weft_node_set_filter(clock, WEFT_FILTER_NEAREST) &&
           weft_node_set_update(clock, show_time) && weft_label_create(root, &accents).id;
}

const demo demo_text = {"text", "labels: wrapping, spans, outlines and fonts", WIDTH, HEIGHT, 0,
                        build};
