/* Tooltips. Their texts are kept in a table beside the tree, and one panel shows whichever is due.
 * It is a HUD node under the topmost scene, within an internal node, so it lies over everything. */
#include "widget.h"

#include "engine/math/vec2.h"
#include "scene/behavior/pointers/pointers.h"
#include "scene/render/pick.h"

#include <weft/director.h>
#include <weft/label.h>
#include <weft/parallax.h>
#include <weft/screen.h>
#include <weft/shape.h>
#include <weft/stage.h>

#include <limits.h>

static const float delay = 0.5f; /* seconds */

typedef struct tooltip {
    weft_node node;
    char *text; /* NULL once it is removed */
} tooltip;

typedef struct tooltip_state {
    weft_node_table tooltips;
    weft_vec2 mouse;
    weft_node focus;
    bool follows_mouse; /* it has moved since the focus last did */
    float rest;         /* seconds since either did */
    weft_node shown, panel;
} tooltip_state;

static const weft_node_class panel_class = {"tooltip", .is_internal = true};

static weft_rect area_of(const weft_interface *ui, weft_node node)
{
    const weft_widget *widget = weft_widget_of(ui, node);
    return widget ? widget->box : weft_extent_of(ui->scene, weft_node_index(node));
}

/* A listener that lies over the node, and is no part of it, hides it. */
static weft_node find_under_mouse(const weft_interface *ui, const tooltip_state *state)
{
    weft_pick_hit best = {0}, hit;
    for (uint32_t i = 0; i < state->tooltips.count; i++) {
        const tooltip *each = weft_node_table_at(&state->tooltips, i);
        if (!each->text || !weft_node_lookup(each->node))
            continue;
        const weft_rect area = area_of(ui, each->node);
        if (weft_node_hit(ui->scene, weft_node_index(each->node), state->mouse, &area, &hit) &&
            (!best.node || weft_hit_is_above(ui->scene, &hit, &best)))
            best = hit;
    }
    const weft_node found = weft_node_handle(ui->scene, best.node);
    const weft_node listener =
        best.node ? weft_pointer_pick(weft_scene_engine(ui->scene), state->mouse) : found;
    const weft_rect everywhere = {-1e9f, -1e9f, 2e9f, 2e9f};
    const bool is_covered =
        listener.id && !weft_node_is_within(listener, found) &&
        weft_node_hit(ui->scene, weft_node_index(listener), state->mouse, &everywhere, &hit) &&
        weft_hit_is_above(ui->scene, &hit, &best);
    return is_covered ? (weft_node){0} : found;
}

/* Under the point, or over `top` if there is no room there, and within the screen. */
static weft_vec2 place_panel(weft_engine engine, weft_vec2 under, float top, weft_vec2 size)
{
    const weft_rect screen = weft_screen_area(engine);
    const float y = under.y + size.y > screen.y + screen.height ? top - size.y : under.y;
    return (weft_vec2){roundf(fmaxf(fminf(under.x, screen.x + screen.width - size.x), screen.x)),
                       roundf(fmaxf(y, screen.y))};
}

static bool fill_panel(const weft_interface *ui, const tooltip_state *state, const tooltip *shown)
{
    const weft_widget *widget = weft_widget_of(ui, shown->node);
    weft_style_desc style = widget ? widget->style : (weft_style_desc){0};
    weft_style_complete(ui, &style);
    const weft_engine engine = weft_scene_engine(ui->scene);
    const float em = style.font_size, padding = ceilf(em / 3);
    weft_label_desc text = {.position = {padding, padding},
                            .text = shown->text,
                            .font = style.font,
                            .font_size = em,
                            .color = style.text};
    if (weft_label_measure(engine, &text).x > 18 * em)
        text.width = 18 * em;
    const weft_vec2 inner = weft_label_measure(engine, &text);
    const weft_vec2 size = {ceilf(inner.x) + 2 * padding, ceilf(inner.y) + 2 * padding};
    weft_vec2 over = state->mouse, under = {over.x + padding, over.y + em};
    if (!state->follows_mouse) {
        const weft_rect area = area_of(ui, shown->node);
        over = weft_node_to_screen(shown->node, (weft_vec2){area.x, area.y});
        under =
            weft_node_to_screen(shown->node, (weft_vec2){area.x, area.y + area.height + padding});
    }
    const weft_node hud = weft_hud_create(
        state->panel,
        &(weft_hud_desc){.position = place_panel(engine, under, over.y - padding, size)});
    const weft_shape_desc back = {.size = size,
                                  .radius = style.radius < 0 ? 0 : padding,
                                  .fill = {style.panel.r, style.panel.g, style.panel.b, 255},
                                  .stroke = style.surface};
    return hud.id && weft_node_set_global_z(hud, 1e9f) && weft_shape_create(hud, &back).id &&
           weft_label_create(hud, &text).id;
}

static void hide(weft_scene *scene, tooltip_state *state)
{
    if (weft_node_lookup(state->panel))
        weft_node_remove(scene, weft_node_index(state->panel));
    state->shown = (weft_node){0};
}

static void show(const weft_interface *ui, tooltip_state *state, const tooltip *shown)
{
    const weft_node top = weft_stage_top(weft_scene_engine(ui->scene));
    state->shown = shown->node;
    state->panel = weft_node_handle(
        ui->scene,
        weft_node_add(ui->scene, weft_node_lookup(top) ? weft_node_index(top) : WEFT_ROOT,
                      &(weft_node_init){.class = &panel_class}));
    if (state->panel.id &&
        !(weft_node_set_z(state->panel, INT_MAX) && fill_panel(ui, state, shown)))
        weft_node_remove(ui->scene, weft_node_index(state->panel));
}

static void after_update(weft_scene *scene, void *context, float seconds)
{
    tooltip_state *state = context;
    weft_interface *ui = weft_interface_of(scene);
    const weft_engine engine = weft_scene_engine(scene);
    const weft_vec2 mouse = weft_input_pointer(engine, 0);
    const bool has_moved = !vec2_equal(mouse, state->mouse),
               has_refocused = ui->moved_focus.id != state->focus.id;
    state->follows_mouse = has_refocused ? !ui->moved_focus.id : has_moved || state->follows_mouse;
    state->rest = has_refocused || (has_moved && !state->shown.id) ? 0 : state->rest + seconds;
    state->mouse = mouse;
    state->focus = ui->moved_focus;

    const weft_pointers *pointers = weft_pointers_of(scene);
    weft_node wanted = {0};
    if (state->rest >= delay && !(pointers && pointers->captures[0].node.id) &&
        weft_interface_refresh(ui))
        wanted = !state->follows_mouse ? (ui->focus.id == state->focus.id ? ui->focus : wanted)
                 : weft_scene_core(scene)->input.levels.has_mouse ? find_under_mouse(ui, state)
                                                                  : wanted;
    const tooltip *found = weft_node_table_find(&state->tooltips, wanted);
    if (wanted.id != state->shown.id)
        hide(scene, state);
    if (found && found->text && !state->shown.id)
        show(ui, state, found);
}

static void free_texts(tooltip_state *state)
{
    for (uint32_t i = 0; i < state->tooltips.count; i++) {
        tooltip *each = weft_node_table_at(&state->tooltips, i);
        if (!weft_node_lookup(each->node))
            weft_free(each->text);
    }
    weft_node_table_sweep(&state->tooltips);
}

static void release(weft_scene *scene, void *context)
{
    (void)scene;
    free_texts(context);
    weft_node_table_free(&((tooltip_state *)context)->tooltips);
}

static const weft_feature tooltips_feature = {WEFT_FEATURE_TOOLTIPS, sizeof(tooltip_state),
                                              .after_update = after_update, .release = release};

bool weft_node_set_tooltip(weft_node node, const char *text)
{
    weft_scene *scene = weft_node_scene(node);
    tooltip_state *state =
        weft_interface_of(scene) ? weft_feature_need(scene, &tooltips_feature) : NULL;
    tooltip *entry = state ? weft_node_table_find(&state->tooltips, node) : NULL;
    if (!state || (entry && entry->text && text && strcmp(entry->text, text) == 0))
        return state != NULL;
    char *copy = text && *text ? weft_copy_text(text) : NULL;
    if (!entry && state->tooltips.count == state->tooltips.capacity)
        free_texts(state);
    if ((text && *text && !copy) ||
        (!entry && !(entry = weft_node_table_add(&state->tooltips, node, sizeof *entry)))) {
        weft_free(copy);
        return false;
    }
    weft_free(entry->text);
    entry->text = copy;
    if (state->shown.id == node.id)
        hide(scene, state);
    return true;
}
