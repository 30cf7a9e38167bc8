/* Widgets in the random scene. */
#include "tests/scene/render/random_scene.h"

static weft_node make_control(random_scene *scene, weft_node parent)
{
    weft_widget_desc desc = {.text = "Ag", .value = 0.5f};
    desc.anchor = random_pair(scene, 0, 1);
    weft_widget_kind kind = (weft_widget_kind)random_pick(scene, WEFT_WIDGET_COLUMN);
    return weft_widget_create(parent, kind, &desc);
}

static weft_node make(random_scene *scene, weft_node parent)
{
    weft_node column = weft_column_create(parent, &(weft_widget_desc){.panel = true});
    if (!column.id)
        return column;
    weft_interface_set_style(column, &(weft_style_desc){.font_size = 5});
    make_control(scene, column);
    if (scene->retainable) /* a list is a clip, which is never cached */
        return column;
    weft_node list = weft_list_create(column, &(weft_widget_desc){.size = {30, 18}});
    for (int i = 0; list.id && i < 2; i++)
        make_control(scene, list);
    return column;
}

static void change(random_scene *scene, weft_node column)
{
    weft_style_desc style = {.font_size = 5, .accent = random_color(scene)};
    if (random_pick(scene, 2))
        style.skin = scene->textures[0];
    switch (random_pick(scene, 4)) {
    case 0:
        weft_interface_set_style(column, &style);
        break;
    case 1:
        weft_widget_focus(column);
        break;
    case 2:
        weft_widget_set_enabled(column, random_pick(scene, 2));
        break;
    default:
        weft_widget_set_size(column, random_pair(scene, 10, 60));
    }
}

const random_kind random_widgets = {"column", make, change, false};
