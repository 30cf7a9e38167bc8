/* The sizes of widgets, and the places of the children of columns, rows and lists. */
#include "widget.h"

#include "scene/director/feature.h"
#include "scene/nodes/text/text.h"

enum {
    MAX_PASSES = 16
};

/* Lengths add up, and one that no shape can have would fail every frame. This also mends NaN. */
static float within_reach(float length)
{
    return weft_clamp(length, -1e8f, 1e8f);
}

static weft_rect anchored(const weft_widget *widget, weft_vec2 size)
{
    weft_vec2 anchor = widget->desc.anchor;
    size = (weft_vec2){within_reach(size.x), within_reach(size.y)};
    return (weft_rect){0 - roundf(within_reach(anchor.x * size.x)),
                       0 - roundf(within_reach(anchor.y * size.y)), size.x, size.y};
}

static weft_vec2 unless_given(const weft_widget *widget, weft_vec2 size)
{
    weft_vec2 given = widget->desc.size;
    return (weft_vec2){given.x > 0 ? given.x : ceilf(size.x),
                       given.y > 0 ? given.y : ceilf(size.y)};
}

static void measure_control(weft_widget *control)
{
    /* In ems: the width beside the caption, and the least in all. */
    static const float widths[][2] = {[WEFT_WIDGET_BUTTON] = {2.4f, 2.2f},
                                      [WEFT_WIDGET_TOGGLE] = {4.6f, 0},
                                      [WEFT_WIDGET_SLIDER] = {11, 0},
                                      [WEFT_WIDGET_TEXT_FIELD] = {12, 0}};
    weft_vec2 text = {0};
    if (control->kind != WEFT_WIDGET_TEXT_FIELD)
        text = weft_label_size(control->parts[WEFT_PART_LABEL]);
    const float *width = widths[control->kind];
    control->wanted = unless_given(
        control,
        (weft_vec2){fmaxf(text.x + weft_ems(control, width[0]), weft_ems(control, width[1])),
                    fmaxf(text.y + weft_ems(control, 0.6f), weft_ems(control, 2.2f))});
    control->box = anchored(control, control->wanted);
}

/* In its own space. A label counts by its lines, so that what it says does not move it. */
static weft_rect extent_of(weft_scene *scene, uint32_t node)
{
    if (weft_class_of(scene, node) == &weft_label_class)
        return weft_label_box(weft_node_handle(scene, node));
    return weft_extent_of(scene, node);
}

/* From `node` to the space of the parent of `top`, as if `top` stood on its origin. */
static weft_affine up_to(const weft_scene *scene, uint32_t node, uint32_t top)
{
    weft_affine outer = weft_node_local(scene, top);
    outer.tx = outer.ty = 0;
    return weft_affine_multiply(outer, weft_node_to_ancestor(scene, node, top));
}

/* Around the child's position. A widget's own scale does not count, so that it can pulse in place.
 */
static weft_rect measure_child(const weft_interface *ui, uint32_t child)
{
    weft_scene *scene = ui->scene;
    const weft_widget *widget = weft_widget_of(ui, weft_node_handle(scene, child));
    if (widget)
        return weft_widget_is_control(widget) ? anchored(widget, widget->wanted) : widget->box;
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t node = child; node;) {
        bool shown = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN);
        widget = weft_widget_of(ui, weft_node_handle(scene, node));
        if (shown && (widget || weft_node_has_flag(scene, node, WEFT_NODE_DRAWS)))
            box = weft_box_union(box,
                                 weft_box_of_rect(up_to(scene, node, child),
                                                  widget ? widget->box : extent_of(scene, node)));
        node = weft_tree_next(scene, node, child, shown && !widget);
    }
    weft_rect rect = weft_box_rect(box);
    return isfinite(rect.width + rect.height) ? rect : (weft_rect){0};
}

/* The first child from this one on that takes room, or 0. */
static uint32_t item_from(const weft_scene *scene, const weft_widget *holder, uint32_t child)
{
    while (child && (weft_node_has_flag(scene, child, WEFT_NODE_HIDDEN) ||
                     weft_node_handle(scene, child).id == holder->parts[WEFT_PART_BODY].id ||
                     weft_node_handle(scene, child).id == holder->parts[WEFT_PART_KNOB].id))
        child = weft_next_sibling_of(scene, child);
    return child;
}

static float length_or(float given, float otherwise)
{
    return given == 0 ? otherwise : fmaxf(given, 0);
}

static float padding_of(const weft_widget *holder)
{
    float usual = weft_ems(holder, holder->kind == WEFT_WIDGET_LIST ? 0.45f : 1);
    return length_or(holder->desc.padding, holder->desc.panel ? usual : 0);
}

/* A row is laid out as a column with its axes swapped. */
static weft_rect upright(const weft_widget *holder, weft_rect rect)
{
    return holder->kind == WEFT_WIDGET_ROW ? (weft_rect){rect.y, rect.x, rect.height, rect.width}
                                           : rect;
}

static void place(const weft_interface *ui, const weft_widget *holder, uint32_t child,
                  weft_rect *room)
{
    weft_node node = weft_node_handle(ui->scene, child);
    weft_rect rect = measure_child(ui, child);
    weft_widget *widget = weft_widget_of(ui, node);
    if (widget && weft_widget_is_control(widget) && widget->desc.size.x == 0 &&
        holder->kind != WEFT_WIDGET_ROW)
        rect = widget->box = anchored(widget, (weft_vec2){room->width, rect.height});
    rect = upright(holder, rect);
    static const float shares[] = {[WEFT_ALIGN_CENTER] = 0.5f, [WEFT_ALIGN_END] = 1};
    float across = room->x + (room->width - rect.width) * shares[holder->desc.align];
    weft_rect at = upright(holder, (weft_rect){.x = roundf(within_reach(across - rect.x)),
                                               .y = roundf(within_reach(room->y - rect.y))});
    weft_vec2 position = weft_node_position(node);
    if (position.x != at.x || position.y != at.y)
        weft_node_set_position(node, (weft_vec2){at.x, at.y});
    room->y += rect.height;
}

/* Says whether its size changed. */
static bool arrange(const weft_interface *ui, weft_widget *holder)
{
    weft_scene *scene = ui->scene;
    float gap = length_or(holder->desc.gap, weft_ems(holder, 0.45f)), padding = padding_of(holder);
    weft_tree_sort_children(scene, weft_node_index(holder->node));
    uint32_t first =
        item_from(scene, holder, weft_first_child_of(scene, weft_node_index(holder->node)));
    float width = 0, length = first ? -gap : 0;
    for (uint32_t item = first; item;
         item = item_from(scene, holder, weft_next_sibling_of(scene, item))) {
        weft_rect rect = upright(holder, measure_child(ui, item));
        width = fmaxf(width, rect.width);
        length += rect.height + gap;
    }
    float spill = holder->kind == WEFT_WIDGET_LIST ? length + 2 * padding - holder->desc.size.y : 0;
    float bar = spill > 0 ? weft_ems(holder, 0.6f) : 0;
    weft_rect before = holder->box,
              fitted = upright(holder,
                               (weft_rect){0, 0, width + bar + 2 * padding, length + 2 * padding});
    holder->box = anchored(holder, unless_given(holder, (weft_vec2){fitted.width, fitted.height}));
    holder->overflow = fmaxf(ceilf(within_reach(spill)), 0);

    weft_rect room = upright(holder, holder->box);
    room = (weft_rect){room.x + padding,
                       room.y + padding - fminf(holder->desc.value, holder->overflow),
                       fmaxf(room.width - bar - 2 * padding, 0), 0};
    for (uint32_t item = first; item;
         item = item_from(scene, holder, weft_next_sibling_of(scene, item))) {
        place(ui, holder, item, &room);
        room.y += gap;
    }
    return before.width != holder->box.width || before.height != holder->box.height;
}

/* Inner ones are usually the later made, so going backwards gets them all right in one pass. */
bool weft_widgets_lay_out(const weft_interface *ui)
{
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        if (weft_widget_is_control(weft_widget_at(ui, i)))
            measure_control(weft_widget_at(ui, i));
    }
    bool changed = true;
    for (int pass = 0; changed && pass < MAX_PASSES; pass++) {
        changed = false;
        for (uint32_t i = ui->widgets.count; i-- > 0;)
            changed |= !weft_widget_is_control(weft_widget_at(ui, i)) &&
                       arrange(ui, weft_widget_at(ui, i));
    }
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *holder = weft_widget_at(ui, i);
        if (!weft_widget_is_control(holder))
            holder->desc.value = fminf(holder->desc.value, holder->overflow);
    }
    return !changed;
}

static weft_rect box_within(const weft_interface *ui, const weft_widget *widget,
                            const weft_widget *list)
{
    weft_affine to_list = weft_node_to_ancestor(ui->scene, weft_node_index(widget->node),
                                                weft_node_index(list->node));
    return weft_box_rect(weft_box_of_rect(to_list, widget->box));
}

bool weft_widget_is_scrolled_out(const weft_interface *ui, const weft_widget *widget)
{
    const weft_widget *list = weft_widget_of(ui, widget->list);
    if (!list)
        return false;
    weft_rect rect = box_within(ui, widget, list);
    return rect.y > list->box.y + list->box.height || rect.y + rect.height < list->box.y;
}

void weft_widget_reveal(const weft_interface *ui, const weft_widget *widget)
{
    for (weft_widget *list = weft_widget_of(ui, widget->list); list;
         list = weft_widget_of(ui, list->list)) {
        weft_rect rect = box_within(ui, widget, list);
        float padding = padding_of(list), above = rect.y - padding - list->box.y;
        float below = rect.y + rect.height + padding - list->box.y - list->box.height;
        list->desc.value = fmaxf(list->desc.value + weft_clamp(below, 0, above), 0);
        weft_widgets_lay_out(ui);
    }
}
