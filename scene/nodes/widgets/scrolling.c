/* Scrolls a list while nothing else has changed, with no layout. Its items are moved, and only the
 * widgets that come into its view or leave it are painted. */
#include "widget.h"

void weft_widget_note_value(weft_interface *ui, const weft_widget *widget)
{
    if (widget->kind == WEFT_WIDGET_LIST &&
        (!ui->scrolled.id || ui->scrolled.id == widget->node.id))
        ui->scrolled = widget->node;
    else
        ui->is_clean = false;
}

static bool fill_cache(weft_interface *ui, weft_widget *list)
{
    weft_scroll_cache *cache = &ui->scroll_cache;
    cache->list = (weft_node){0};
    cache->items.count = cache->widgets.count = 0;
    cache->scroll = list->painted.value;
    if (!weft_list_collect_items(ui, list, cache))
        return false;
    for (uint32_t i = 0; i < ui->widgets.count; i++) {
        const weft_widget *widget = weft_widget_at(ui, i);
        if (widget->list.id != list->node.id)
            continue;
        weft_rect box = weft_widget_box_within(ui, widget, list);
        float top = box.y + list->desc.value;
        if (!weft_array_push(&cache->widgets, (weft_scrolled_widget){i, top, top + box.height}))
            return false;
    }
    cache->list = list->node;
    return true;
}

/* Whether it may be in view at that scroll. The margin allows for the rounding of positions. */
static bool is_near(const weft_widget *list, weft_scrolled_widget widget, float scroll)
{
    return widget.top - scroll <= list->box.y + list->box.height + 2 &&
           widget.bottom - scroll >= list->box.y - 2;
}

bool weft_list_scroll(weft_interface *ui, weft_widget *list)
{
    weft_scroll_cache *cache = &ui->scroll_cache;
    const float scroll = list->desc.value = fminf(list->desc.value, list->overflow);
    if (cache->list.id != list->node.id && !fill_cache(ui, list))
        return false;
    for (uint32_t i = 0; i < cache->items.count; i++) {
        weft_scrolled_item item = cache->items.items[i];
        weft_node_move_unwatched(ui->scene, item.node, weft_item_position(item.unscrolled, scroll));
    }
    bool ok = weft_widget_paint(ui, list);
    for (uint32_t i = 0; ok && i < cache->widgets.count; i++) {
        weft_scrolled_widget widget = cache->widgets.items[i];
        if (is_near(list, widget, scroll) || is_near(list, widget, cache->scroll))
            ok = weft_widget_paint(ui, weft_widget_at(ui, widget.index));
    }
    cache->scroll = scroll;
    return ok;
}
