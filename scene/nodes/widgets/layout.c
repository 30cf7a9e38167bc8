/* Measures widgets, and positions the children of columns, rows and lists. */
#include "widget.h"

#include "scene/nodes/text/text.h"

enum {
    MAX_PASSES = 16
};

/* A sum of lengths can grow past what a shape accepts, which would fail every frame. Clamping also
 * removes NaN. */
static float clamp_length(float length)
{
    return weft_clamp(length, -1e8f, 1e8f);
}

static weft_rect anchored(const weft_widget *widget, weft_vec2 size)
{
    weft_vec2 anchor = widget->desc.anchor;
    size = (weft_vec2){clamp_length(size.x), clamp_length(size.y)};
    return (weft_rect){0 - roundf(clamp_length(anchor.x * size.x)),
                       0 - roundf(clamp_length(anchor.y * size.y)), size.x, size.y};
}

/* The descriptor's size along each axis where it has one, and otherwise `size` rounded up. */
static weft_vec2 size_or(const weft_widget *widget, weft_vec2 size)
{
    weft_vec2 given = widget->desc.size;
    return (weft_vec2){given.x > 0 ? given.x : ceilf(size.x),
                       given.y > 0 ? given.y : ceilf(size.y)};
}

static void measure_control(weft_widget *control)
{
    /* In ems: the width that is added to the caption's, and the minimum total width. */
    static const float widths[][2] = {[WEFT_WIDGET_BUTTON] = {2.4f, 2.2f},
                                      [WEFT_WIDGET_TOGGLE] = {4.6f, 0},
                                      [WEFT_WIDGET_SLIDER] = {11, 0},
                                      [WEFT_WIDGET_TEXT_FIELD] = {12, 0}};
    weft_vec2 text = {0};
    if (control->kind != WEFT_WIDGET_TEXT_FIELD && !control->is_left_out)
        text = weft_label_size(control->parts[WEFT_PART_LABEL]);
    const float *width = widths[control->kind];
    control->preferred_size = size_or(
        control,
        (weft_vec2){fmaxf(text.x + weft_ems(control, width[0]), weft_ems(control, width[1])),
                    fmaxf(text.y + weft_ems(control, 0.6f), weft_ems(control, 2.2f))});
    control->box = anchored(control, control->preferred_size);
}

/* In the node's own space. A label is measured by its line boxes and not by its glyphs, so that it
 * does not shift when its text changes. */
static weft_rect extent_of(weft_scene *scene, uint32_t node)
{
    if (weft_class_of(scene, node) == &weft_label_class)
        return weft_label_box(weft_node_handle(scene, node));
    return weft_extent_of(scene, node);
}

/* From the space of `node` to that of the parent of `top`, ignoring the position of `top`. */
static weft_affine to_container_space(const weft_scene *scene, uint32_t node, uint32_t top)
{
    weft_affine outer = weft_node_local(scene, top);
    outer.tx = outer.ty = 0;
    return weft_affine_multiply(outer, weft_node_to_ancestor(scene, node, top));
}

/* The child's box, relative to its position. A widget's own scale is ignored, so that it can be
 * animated without moving its siblings. */
static weft_rect measure_child(const weft_interface *ui, uint32_t child)
{
    weft_scene *scene = ui->scene;
    const weft_widget *widget = weft_widget_of(ui, weft_node_handle(scene, child));
    if (widget)
        return weft_widget_is_control(widget) ? anchored(widget, widget->preferred_size)
                                              : widget->box;
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t node = child; node;) {
        const weft_node_class *class = weft_class_of(scene, node);
        bool shown = !weft_node_has_flag(scene, node, WEFT_NODE_HIDDEN) && !class->is_internal &&
                     !class->is_invisible;
        widget = weft_widget_of(ui, weft_node_handle(scene, node));
        if (shown && (widget || weft_node_has_flag(scene, node, WEFT_NODE_DRAWS)))
            box = weft_box_union(box,
                                 weft_box_of_rect(to_container_space(scene, node, child),
                                                  widget ? widget->box : extent_of(scene, node)));
        node = weft_tree_next(scene, node, child, shown && !widget);
    }
    weft_rect rect = weft_box_rect(box);
    return isfinite(rect.width + rect.height) ? rect : (weft_rect){0};
}

bool weft_container_holds_item(const weft_scene *scene, const weft_widget *container,
                               uint32_t child)
{
    const uint64_t id = weft_node_handle(scene, child).id;
    return id != container->parts[WEFT_PART_BODY].id && id != container->parts[WEFT_PART_KNOB].id &&
           !weft_class_of(scene, child)->is_internal;
}

/* The first of `child` and its later siblings that takes part in the layout, or 0. */
static uint32_t next_item(const weft_scene *scene, const weft_widget *container, uint32_t child)
{
    while (child && (weft_node_has_flag(scene, child, WEFT_NODE_HIDDEN) ||
                     !weft_container_holds_item(scene, container, child)))
        child = weft_next_sibling_of(scene, child);
    return child;
}

/* Walks the places in a container's layout: its items, and the placeholders among them. */
typedef struct item_walk {
    const weft_interface *ui;
    const weft_widget *container;
    bool has_placeholders;
    uint32_t next_child, count;

    /* The current place. */
    uint32_t node; /* 0 if a placeholder's item is no longer in the container */
    weft_rect box;
    bool is_dragged;
} item_walk;

static item_walk begin_walk(const weft_interface *ui, const weft_widget *container)
{
    item_walk walk = {ui, container,
                      .next_child =
                          weft_first_child_of(ui->scene, weft_node_index(container->node))};
    for (int i = 0; i <= WEFT_MAX_DEVICES; i++)
        walk.has_placeholders |= ui->placeholders[i].container.id == container->node.id;
    return walk;
}

/* The placeholder of `child` or, if that is 0, the one at the walk's next index. May be NULL. */
static const weft_placeholder *find_placeholder(const item_walk *walk, uint32_t child)
{
    for (int i = 0; walk->has_placeholders && i <= WEFT_MAX_DEVICES; i++) {
        const weft_placeholder *placeholder = &walk->ui->placeholders[i];
        if (placeholder->container.id == walk->container->node.id &&
            (child ? placeholder->item.id == weft_node_handle(walk->ui->scene, child).id
                   : placeholder->index == walk->count))
            return placeholder;
    }
    return NULL;
}

static bool next_place(item_walk *walk)
{
    const weft_scene *scene = walk->ui->scene;
    const weft_placeholder *placeholder = find_placeholder(walk, 0);
    walk->count++;
    walk->is_dragged = placeholder && placeholder->item.id == placeholder->dragged.id;
    if (placeholder) {
        bool is_child = weft_node_parent_or_none(placeholder->item).id == walk->container->node.id;
        walk->node = is_child ? weft_node_index(placeholder->item) : 0;
        walk->box = placeholder->box;
        return true;
    }
    do {
        walk->node = next_item(scene, walk->container, walk->next_child);
        if (!walk->node)
            return false;
        walk->next_child = weft_next_sibling_of(scene, walk->node);
    } while (find_placeholder(walk, walk->node));
    walk->box = measure_child(walk->ui, walk->node);
    return true;
}

weft_placeholder weft_placeholder_for(const weft_interface *ui, weft_node dragged)
{
    for (weft_node item = dragged; item.id; item = weft_node_parent_or_none(item)) {
        const weft_widget *container = weft_widget_of(ui, weft_node_parent_or_none(item));
        if (!container || weft_widget_is_control(container))
            continue;
        for (item_walk walk = begin_walk(ui, container); next_place(&walk);) {
            if (walk.node == weft_node_index(item))
                return (weft_placeholder){container->node, item, dragged, walk.count - 1, walk.box};
        }
    }
    return (weft_placeholder){0};
}

weft_node weft_container_item_at(const weft_interface *ui, const weft_widget *container,
                                 weft_vec2 point)
{
    for (item_walk walk = begin_walk(ui, container); next_place(&walk);) {
        const weft_node item = weft_node_handle(ui->scene, walk.node);
        const weft_widget *widget = weft_widget_of(ui, item);
        if (walk.node && !walk.is_dragged &&
            weft_rect_contains(widget ? widget->box : walk.box,
                               weft_vec2_subtract(point, weft_node_position(item))))
            return item;
    }
    return (weft_node){0};
}

static float length_or(float given, float otherwise)
{
    return given == 0 ? otherwise : fmaxf(given, 0);
}

static float padding_of(const weft_widget *container)
{
    float default_padding = weft_ems(container, container->kind == WEFT_WIDGET_LIST ? 0.45f : 1);
    return length_or(container->desc.padding, container->desc.panel ? default_padding : 0);
}

/* A row is laid out as a column with its axes swapped. */
static weft_rect as_column(const weft_widget *container, weft_rect rect)
{
    return container->kind == WEFT_WIDGET_ROW ? (weft_rect){rect.y, rect.x, rect.height, rect.width}
                                              : rect;
}

/* Positions the current item at the top of `area`, and moves that top down past it. Any cache must
 * have room for it. */
static void place_item(const item_walk *walk, weft_rect *area, weft_scroll_cache *cache)
{
    const weft_widget *container = walk->container;
    weft_node node = weft_node_handle(walk->ui->scene, walk->node);
    weft_rect rect = walk->box;
    weft_widget *widget = weft_widget_of(walk->ui, node);
    if (widget && weft_widget_is_control(widget) && widget->desc.size.x == 0 &&
        container->kind != WEFT_WIDGET_ROW)
        rect = widget->box = anchored(widget, (weft_vec2){area->width, rect.height});
    rect = as_column(container, rect);
    static const float fractions[] = {[WEFT_ALIGN_CENTER] = 0.5f, [WEFT_ALIGN_END] = 1};
    float across = area->x + (area->width - rect.width) * fractions[container->desc.align];
    weft_vec2 unscrolled = {roundf(clamp_length(across - rect.x)), area->y - rect.y};
    weft_vec2 in_column =
        weft_item_position(unscrolled, fminf(container->desc.value, container->overflow));
    weft_rect at = as_column(container, (weft_rect){.x = in_column.x, .y = in_column.y});
    area->y += rect.height;
    if (!walk->node || walk->is_dragged)
        return;
    if (cache)
        cache->items.items[cache->items.count++] = (weft_scrolled_item){walk->node, unscrolled};
    weft_vec2 position = weft_node_position(node);
    if (position.x != at.x || position.y != at.y)
        weft_node_set_position(node, (weft_vec2){at.x, at.y});
}

/* The size of a grid's cells, and of all of them together. */
static weft_vec2 measure_grid(const weft_interface *ui, const weft_widget *grid, float gap,
                              weft_vec2 *cell)
{
    item_walk walk = begin_walk(ui, grid);
    uint32_t count = 0;
    for (*cell = (weft_vec2){0}; next_place(&walk); count++)
        *cell = (weft_vec2){fmaxf(cell->x, walk.box.width), fmaxf(cell->y, walk.box.height)};
    const float columns = (float)grid->desc.columns, rows = ceilf((float)count / columns);
    return (weft_vec2){columns * (cell->x + gap) - gap, fmaxf(rows * (cell->y + gap) - gap, 0)};
}

/* The cells share any width that the grid has to spare. */
static void place_in_grid(const weft_interface *ui, const weft_widget *grid, weft_rect area,
                          float gap, float height, weft_scroll_cache *cache)
{
    const uint32_t columns = (uint32_t)grid->desc.columns;
    const float width = fmaxf((area.width + gap) / (float)columns - gap, 0);
    for (item_walk walk = begin_walk(ui, grid); next_place(&walk);) {
        const uint32_t column = (walk.count - 1) % columns, row = (walk.count - 1) / columns;
        weft_rect cell = {area.x + (float)column * (width + gap),
                          area.y + (float)row * (height + gap) + (height - walk.box.height) / 2,
                          floorf(width), 0};
        place_item(&walk, &cell, cache);
    }
}

/* Sizes a container and positions its children. Returns whether its size changed. */
static bool arrange(const weft_interface *ui, weft_widget *container, weft_scroll_cache *cache)
{
    weft_scene *scene = ui->scene;
    float gap = length_or(container->desc.gap, weft_ems(container, 0.45f)),
          padding = padding_of(container);
    weft_tree_sort_children(scene, weft_node_index(container->node));
    const bool is_grid = container->desc.columns > 1;
    weft_vec2 cell = {0}, grid = is_grid ? measure_grid(ui, container, gap, &cell) : cell;
    float width = grid.x, length = grid.y;
    for (item_walk walk = begin_walk(ui, container); !is_grid && next_place(&walk);) {
        weft_rect rect = as_column(container, walk.box);
        width = fmaxf(width, rect.width);
        length += rect.height + (walk.count > 1 ? gap : 0);
    }
    float overflow =
        container->kind == WEFT_WIDGET_LIST ? length + 2 * padding - container->desc.size.y : 0;
    float scroll_bar = overflow > 0 ? weft_ems(container, 0.6f) : 0;
    weft_rect before = container->box,
              fitted = as_column(container, (weft_rect){0, 0, width + scroll_bar + 2 * padding,
                                                        length + 2 * padding});
    container->box =
        anchored(container, size_or(container, (weft_vec2){fitted.width, fitted.height}));
    container->overflow = fmaxf(ceilf(clamp_length(overflow)), 0);

    weft_rect area = as_column(container, container->box);
    area = (weft_rect){area.x + padding, area.y + padding,
                       fmaxf(area.width - scroll_bar - 2 * padding, 0), 0};
    if (is_grid)
        place_in_grid(ui, container, area, gap, cell.y, cache);
    for (item_walk walk = begin_walk(ui, container); !is_grid && next_place(&walk);) {
        place_item(&walk, &area, cache);
        area.y += gap;
    }
    return before.width != container->box.width || before.height != container->box.height;
}

/* Inner containers are usually created after outer ones, so a backward pass is usually enough. */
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
                       arrange(ui, weft_widget_at(ui, i), NULL);
    }
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        weft_widget *container = weft_widget_at(ui, i);
        if (!weft_widget_is_control(container))
            container->desc.value = fminf(container->desc.value, container->overflow);
    }
    return !changed;
}

bool weft_list_collect_items(const weft_interface *ui, weft_widget *list, weft_scroll_cache *cache)
{
    uint32_t count = 0;
    for (uint32_t child = weft_first_child_of(ui->scene, weft_node_index(list->node)); child;
         child = weft_next_sibling_of(ui->scene, child))
        count++;
    if (!weft_array_reserve(&cache->items, count))
        return false;
    arrange(ui, list, cache);
    return true;
}

weft_rect weft_widget_box_within(const weft_interface *ui, const weft_widget *widget,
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
    weft_rect rect = weft_widget_box_within(ui, widget, list);
    return rect.y > list->box.y + list->box.height || rect.y + rect.height < list->box.y;
}

void weft_widget_scroll_into_view(const weft_interface *ui, const weft_widget *widget)
{
    for (weft_widget *list = weft_widget_of(ui, widget->list); list;
         list = weft_widget_of(ui, list->list)) {
        weft_rect rect = weft_widget_box_within(ui, widget, list);
        float padding = padding_of(list), above = rect.y - padding - list->box.y;
        float below = rect.y + rect.height + padding - list->box.y - list->box.height;
        list->desc.value = fmaxf(list->desc.value + weft_clamp(below, 0, above), 0);
        weft_widgets_lay_out(ui);
    }
}
