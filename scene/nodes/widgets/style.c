/* Styles: setting them, inheriting them, and applying them to a widget's parts. */
#include "widget.h"

#include "scene/graph/node_image.h"
#include "scene/nodes/text/text.h"

static const weft_style_desc default_style = {.font_size = 18,
                                              .text = {240, 243, 250, 255},
                                              .surface = {62, 72, 104, 255},
                                              .accent = {255, 196, 80, 255},
                                              .panel = {24, 28, 44, 240}};

static void inherit_color(weft_color *color, weft_color from)
{
    if (!color->r && !color->g && !color->b && !color->a)
        *color = from;
}

static bool has_skin(const weft_style_desc *style)
{
    return style->skin.id || style->skin_frame.id;
}

void weft_style_inherit(weft_style_desc *style, const weft_style_desc *from)
{
    style->font = style->font.id ? style->font : from->font;
    style->font_size = style->font_size != 0 ? style->font_size : from->font_size;
    style->radius = style->radius != 0 ? style->radius : from->radius;
    inherit_color(&style->text, from->text);
    inherit_color(&style->surface, from->surface);
    inherit_color(&style->accent, from->accent);
    inherit_color(&style->panel, from->panel);
    if (!has_skin(style)) {
        style->skin = from->skin;
        style->skin_frame = from->skin_frame;
        style->skin_insets = from->skin_insets;
    }
    style->move_sound = style->move_sound.id ? style->move_sound : from->move_sound;
    style->activate_sound = style->activate_sound.id ? style->activate_sound : from->activate_sound;
}

/* Sets `skin` to none if the style has no skin. */
static bool make_skin(const weft_style_desc *style, weft_node parent, weft_node *skin)
{
    *skin = (weft_node){0};
    if (!has_skin(style))
        return true;
    *skin = weft_sprite_create(parent, &(weft_sprite_desc){"skin", .texture = style->skin,
                                                           .frame = style->skin_frame,
                                                           .insets = style->skin_insets});
    return skin->id && weft_sprite_set_anchor(*skin, (weft_vec2){0, 0});
}

static bool is_stale(const weft_pool *pool, uint64_t id)
{
    return id && !weft_pool_contains(pool, id);
}

/* If the style's skin or font has been destroyed, the widget keeps the one that it has. */

static bool apply_skin(const weft_scene *scene, weft_widget *widget, const weft_style_desc *style)
{
    if (!widget->parts[WEFT_PART_BACKGROUND].id ||
        (style->skin.id && !weft_texture_is_live(weft_scene_renderer(scene), style->skin)) ||
        is_stale(weft_scene_frames(scene), style->skin_frame.id))
        return true;
    if (weft_node_exists(widget->skin))
        weft_node_destroy(widget->skin);
    return make_skin(style, widget->parts[WEFT_PART_BODY], &widget->skin);
}

static bool apply_font(weft_node label, const weft_style_desc *style)
{
    return !label.id || ((is_stale(&weft_label_of(label)->state->fonts, style->font.id) ||
                          weft_label_set_font(label, style->font)) &&
                         weft_label_set_font_size(label, style->font_size));
}

void weft_style_complete(const weft_interface *ui, weft_style_desc *style)
{
    weft_style_inherit(style, &ui->style);
    weft_style_inherit(style, &default_style);
}

bool weft_widget_apply_style(const weft_interface *ui, weft_widget *widget, weft_style_desc *style)
{
    weft_style_complete(ui, style);
    if (weft_same_bytes(style, &widget->style, sizeof *style))
        return true;
    bool ok = apply_font(widget->parts[WEFT_PART_LABEL], style) &&
              apply_font(widget->parts[WEFT_PART_PLACEHOLDER], style) &&
              apply_skin(ui->scene, widget, style);
    widget->style = ok ? *style : (weft_style_desc){0}; /* zero forces a retry */
    widget->painted.is_valid = false;
    return ok;
}

/* Tries the font and the skin, so that a bad style fails this call and not a later frame. */
static bool check_style(const weft_scene *scene, const weft_style_desc *style)
{
    weft_label_desc sample = {.font = style->font, .font_size = style->font_size};
    weft_node skin;
    return weft_check_finite(&style->radius, 1, "a radius") &&
           weft_label_measure(weft_scene_engine(scene), &sample).y != 0 &&
           make_skin(style, weft_node_handle(scene, WEFT_ROOT), &skin) &&
           (!skin.id || weft_node_destroy(skin));
}

bool weft_interface_set_style(weft_node node, const weft_style_desc *style)
{
    style = style ? style : &(const weft_style_desc){0};
    weft_interface *ui = weft_interface_of(weft_node_scene(node));
    if (!ui || !check_style(ui->scene, style))
        return false;
    ui->is_clean = false;
    if (weft_node_index(node) == WEFT_ROOT) {
        ui->style = *style;
        return true;
    }
    weft_widget *widget = weft_widget_require(node, &ui);
    if (widget) {
        widget->own_style = *style;
        widget->has_style = true;
    }
    return widget != NULL;
}

weft_style_desc weft_interface_style(weft_node node)
{
    weft_interface *ui = weft_interface_of(weft_node_scene(node));
    if (ui && weft_node_index(node) == WEFT_ROOT)
        return ui->style;
    const weft_widget *widget = ui ? weft_widget_require(node, &ui) : NULL;
    return widget ? widget->own_style : (weft_style_desc){0};
}
