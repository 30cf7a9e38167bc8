/* Labels in the random scene: from the atlas, from a bitmap's page and from a distance field. */
#include <weft/label.h>

#include "tests/scene/render/random_scene.h"

static const char *const texts[] = {"oxo", "LY 42", "", "Añ x\no", "WEFT 0 wraps", "\xFF!"};

static weft_font any_font(random_scene *s)
{
    static const char *const paths[] = {"demos/text/assets/pixel.fnt",
                                        "tests/scene/nodes/text/assets/field.fnt"};
    uint32_t choice = random_pick(s, 4);
    return choice < COUNT_OF(paths)
               ? weft_font_create(s->engine, &(weft_font_desc){.path = source_path(paths[choice])})
               : (weft_font){0};
}

static weft_node make(random_scene *s, weft_node parent)
{
    weft_label_desc desc = {.text = texts[random_pick(s, COUNT_OF(texts))]};
    desc.font = any_font(s);
    desc.font_size = (float)(7 + 3 * random_pick(s, 3));
    desc.outline = random_pick(s, 3) ? 0 : 1.5f;
    desc.width = random_pick(s, 2) ? 0 : 30;
    desc.anchor = random_pair(s, 0, 1);
    return weft_label_create(parent, &desc);
}

static void change(random_scene *s, weft_node label)
{
    uint32_t what = random_pick(s, 6), choice = random_pick(s, COUNT_OF(texts));
    weft_color color = random_color(s);
    if (what == 0)
        weft_label_set_font(label, any_font(s));
    else if (what == 1)
        weft_label_set_shadow(label, random_pair(s, -3, 3), (float)(choice % 3), color);
    else if (what == 2)
        weft_label_set_range_color(label, choice / 2, choice + 1, color);
    else if (what == 3)
        weft_label_set_font_size(label, (float)(6 + 2 * choice));
    else
        weft_label_set_text(label, texts[choice]);
}

const random_kind random_label = {"label", make, change, false};
