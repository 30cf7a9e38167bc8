/* Styles: setting them, inheriting them, and dressing a widget in one. */
#include "widget.h"

#include "scene/graph/node_image.h"

#include "scene/nodes/text/text.h"

static const weft_style_desc default_style = {.font_size = 18,
                                              .text = {240, 243, 250, 255},
                                              .surface = {62, 72, 104, 255},
                                              .accent = {255, 196, 80, 255},
                                              .panel = {24, 28, 44, 240}};

static void fill_in_color(weft_color *color, weft_color from)
{
    if (!color->r && !color->g && !color->b && !color->a)
        *color = from;
}

static bool has_skin(const weft_style_desc *style)
{
    return style->skin.id || style->skin_frame.id;
}

void weft_style_fill_in(weft_style_desc *style, const weft_style_desc *from)
{
    style->font = style->font.id ? style->font : from->font;
    style->font_size = style->font_size != 0 ? style->font_size : from->font_size;
    style->radius = style->radius != 0 ? style->radius : from->radius;
    fill_in_color(&style->text, from->text);
    fill_in_color(&style->surface, from->surface);
    fill_in_color(&style->accent, from->accent);
    fill_in_color(&style->panel, from->panel);
    if (!has_skin(style)) {
        style->skin = from->skin;
        style->skin_frame = from->skin_frame;
        style->skin_insets = from->skin_insets;
    }
    style->move_sound = style->move_sound.id ? style->move_sound : from->move_sound;
    style->activate_sound = style->activate_sound.id ? style->activate_sound : from->activate_sound;
}

/* `skin` is none if the style has no skin. */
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

/* A skin or a font that has been destroyed leaves the widget the one that it has. */

static bool put_on_skin(const weft_scene *scene, weft_widget *widget, const weft_style_desc *style)
{
    if (!widget->parts[WEFT_PART_BACK].id ||
        (style->skin.id && !weft_texture_is_live(weft_scene_renderer(scene), style->skin)) ||
        is_stale(weft_scene_frames(scene), style->skin_frame.id))
        return true;
    if (weft_node_exists(widget->skin))
        weft_node_destroy(widget->skin);
    return make_skin(style, widget->parts[WEFT_PART_BODY], &widget->skin);
}

static bool put_on_font(weft_node label, const weft_style_desc *style)
{
    return !label.id || ((is_stale(&weft_label_of(label)->state->fonts, style->font.id) ||
                          weft_label_set_font(label, style->font)) &&
                         weft_label_set_font_size(label, style->font_size));
}

bool weft_widget_dress(const weft_interface *ui, weft_widget *widget, weft_style_desc *style)
{
    weft_style_fill_in(style, &ui->style);
    weft_style_fill_in(style, &default_style);
    if (weft_same_bytes(style, &widget->style, sizeof *style))
        return true;
    bool ok = put_on_font(widget->parts[WEFT_PART_LABEL], style) &&
              put_on_font(widget->parts[WEFT_PART_PLACEHOLDER], style) &&
              put_on_skin(ui->scene, widget, style);
    widget->style = ok ? *style : (weft_style_desc){0}; /* so that it is tried again */
    widget->painted.is_valid = false;
    return ok;
}

/* Tries it out, so that a mistake fails this call and not some later frame. */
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
    weft_style_desc whole = style ? *style : (weft_style_desc){0};
    weft_interface *ui = weft_interface_of(weft_node_scene(node));
    if (!ui || !check_style(ui->scene, &whole))
        return false;
    ui->is_settled = false;
    if (weft_node_index(node) == WEFT_ROOT) {
        ui->style = whole;
        return true;
    }
    weft_widget *widget = weft_need_widget(node, &ui);
    if (widget) {
        widget->own_style = whole;
        widget->has_style = true;
    }
    return widget != NULL;
}
