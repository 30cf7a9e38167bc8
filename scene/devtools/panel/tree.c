/* The node tree, and the search in it. The rows are a flat array of the nodes whose ancestors are
 * expanded, or else of those that match. A few views show the ones that the list is scrolled to. */
#include "panel.h"

#include <weft/pointer.h>

#include <SDL_stdinc.h>

enum {
    ROW_HEIGHT = 17,
    INDENT = 10,
    MAX_INDENTS = 14,
    MARK_WIDTH = 14,
    MAX_NAME_BYTES = 64
};

/* Rows */

static bool is_expanded(const weft_panel_tree *tree, weft_node node)
{
    const uint32_t index = weft_node_index(node);
    return index < tree->expanded.count &&
           tree->expanded.items[index] == weft_id_generation(node.id);
}

static void set_expanded(weft_panel_tree *tree, weft_node node, bool expands)
{
    const uint32_t index = weft_node_index(node);
    if (!weft_array_extend(&tree->expanded, index + 1))
        return;
    tree->expanded.items[index] = expands ? weft_id_generation(node.id) : 0;
    tree->is_stale = true;
}

static bool contains(const char *text, const char *part, size_t length)
{
    const int first = SDL_tolower((unsigned char)*part);
    for (; *text; text++) {
        if ((*text | 0x20) == (char)(first | 0x20) && SDL_strncasecmp(text, part, length) == 0)
            return true;
    }
    return false;
}

/* A path's "sprite#12" or "#12" finds that node. */
static bool list_matches(weft_panel *panel, const char *query)
{
    const size_t length = strlen(query);
    const char *hash = strrchr(query, '#');
    const uint32_t numbered = hash && hash[1] ? (uint32_t)SDL_atoi(hash + 1) + WEFT_ROOT + 1 : 0;
    bool ok = true;
    for (uint32_t index = WEFT_ROOT; ok && index;
         index = weft_tree_next(panel->game, index, WEFT_ROOT, true)) {
        const weft_node node = weft_node_handle(panel->game, index);
        if (index == numbered || contains(weft_node_name(node), query, length) ||
            contains(weft_node_type(node), query, length))
            ok = weft_array_push(&panel->tree.rows, (weft_tree_row){node, 0});
    }
    return ok;
}

static bool list_expanded(weft_panel *panel)
{
    const weft_scene *game = panel->game;
    for (uint32_t index = WEFT_ROOT, depth = 0;;) {
        const weft_node node = weft_node_handle(game, index);
        if (!weft_array_push(&panel->tree.rows, (weft_tree_row){node, depth}))
            return false;
        if (weft_first_child_of(game, index) && is_expanded(&panel->tree, node)) {
            index = weft_first_child_of(game, index);
            depth++;
            continue;
        }
        for (; index != WEFT_ROOT && !weft_next_sibling_of(game, index); depth--)
            index = weft_parent_of(game, index);
        if (index == WEFT_ROOT)
            return true;
        index = weft_next_sibling_of(game, index);
    }
}

static void list_rows(weft_panel *panel)
{
    const char *query = weft_widget_text(panel->tree.search);
    panel->tree.rows.count = 0;
    panel->tree.is_stale = false;
    (void)(query && *query ? list_matches(panel, query) : list_expanded(panel));
}

/* Views */

static float indent_of(weft_tree_row row)
{
    return (float)(INDENT * (row.depth < MAX_INDENTS ? row.depth : MAX_INDENTS));
}

/* A click on the mark, or on the selected row, expands or collapses. */
static void click_row(weft_node view, weft_pointer_event *event, void *context)
{
    weft_panel *panel = context;
    weft_panel_tree *tree = &panel->tree;
    for (uint32_t i = 0; i < tree->views.count && tree->first_row + i < tree->rows.count; i++) {
        const weft_tree_row row = tree->rows.items[tree->first_row + i];
        if (tree->views.items[i].id != view.id || !weft_node_exists(row.node))
            continue;
        if (event->local.x < indent_of(row) + MARK_WIDTH || row.node.id == panel->selection.node.id)
            set_expanded(tree, row.node, !is_expanded(tree, row.node));
        else
            weft_panel_select(panel, row.node);
    }
}

static void search_changed(weft_node field, void *context)
{
    (void)field;
    weft_panel_tree *tree = &((weft_panel *)context)->tree;
    tree->is_stale = true;
    weft_widget_set_value(tree->list, 0);
}

static weft_node add_spacer(weft_node list)
{
    return weft_row_create(list, &(weft_widget_desc){.size = {1, 1}, .padding = -1});
}

void weft_panel_tree_build(weft_panel *panel, weft_node page)
{
    weft_panel_tree *tree = &panel->tree;
    tree->search = weft_panel_add_control(
        panel, page, WEFT_WIDGET_TEXT_FIELD,
        (weft_widget_desc){"search", .size.x = WEFT_PANEL_INNER_WIDTH,
                           .placeholder = "Search names and types", .changed = search_changed});
    tree->list = weft_panel_add_list(page, "tree", -1);
    tree->above = add_spacer(tree->list);
    tree->below = add_spacer(tree->list);
    weft_node_set_z(tree->below, 1);
    set_expanded(tree, weft_node_handle(panel->game, WEFT_ROOT), true);
}

void weft_panel_tree_resize(weft_panel *panel, float height)
{
    weft_panel_tree *tree = &panel->tree;
    height -= WEFT_PANEL_CONTROL_HEIGHT + WEFT_PANEL_GAP;
    weft_widget_set_size(tree->list, (weft_vec2){WEFT_PANEL_INNER_WIDTH, height});
    while ((float)tree->views.count < height / ROW_HEIGHT + 2 &&
           weft_array_make_room(&tree->views, 1)) {
        const weft_node view = weft_row_create(
            tree->list, &(weft_widget_desc){
                            .size = {WEFT_PANEL_TEXT_WIDTH, ROW_HEIGHT}, .gap = -1, .padding = -1});
        if (!view.id)
            return;
        /* The rectangle gives the row its place, wherever its labels are. */
        const weft_node area = weft_node_create(view, NULL);
        const weft_rect box = {0, 0, WEFT_PANEL_TEXT_WIDTH, ROW_HEIGHT};
        weft_node_listen(area, &(weft_pointer_desc){click_row, .context = panel, .area = box});
        weft_panel_add_label(area, 0);
        weft_panel_add_label(area, 0);
        weft_node_set_opacity(
            weft_rect_create(area, &(weft_rect_desc){.size = {box.width, box.height}}), 0);
        tree->views.items[tree->views.count++] = area;
    }
}

static void write_caption(weft_string_builder *text, weft_node node)
{
    char name[MAX_NAME_BYTES];
    SDL_utf8strlcpy(name, weft_node_name(node), sizeof name);
    weft_string_append_name(text, name);
    weft_string_printf(text, *name ? "  (" : "");
    weft_string_append_name(text,
                            weft_node_index(node) == WEFT_ROOT ? "root" : weft_node_type(node));
    if (*name)
        weft_string_printf(text, ")");
    else if (weft_node_index(node) != WEFT_ROOT)
        weft_string_printf(text, "#%u", weft_node_index(node) - WEFT_ROOT - 1);
}

static void show_row(weft_panel *panel, weft_node view, weft_tree_row row, bool has_marks)
{
    const bool exists = weft_node_exists(row.node),
               is_selected = row.node.id == panel->selection.node.id;
    const weft_node mark = weft_node_first_child(view), caption = weft_node_next_sibling(mark);
    if (has_marks && exists && weft_first_child_of(panel->game, weft_node_index(row.node)))
        weft_string_printf(&panel->text, is_expanded(&panel->tree, row.node) ? "-" : "+");
    weft_panel_show_text(panel, mark);
    if (exists)
        write_caption(&panel->text, row.node);
    weft_panel_show_text(panel, caption);
    if (weft_node_position(mark).x != indent_of(row) + 2) {
        weft_node_set_position(mark, (weft_vec2){indent_of(row) + 2, 0});
        weft_node_set_position(caption, (weft_vec2){indent_of(row) + MARK_WIDTH, 0});
    }
    weft_node_set_color(caption, is_selected ? WEFT_PANEL_ACCENT : WEFT_WHITE);
    weft_node_set_opacity(caption, exists && weft_node_visible(row.node) ? 1 : 0.5f);
}

static void size_spacer(weft_node spacer, uint32_t rows)
{
    const weft_vec2 size = {1, 1 + (float)rows * ROW_HEIGHT};
    if (weft_widget_size(spacer).y != size.y)
        weft_widget_set_size(spacer, size);
}

static void show_rows(weft_panel *panel, uint32_t first)
{
    weft_panel_tree *tree = &panel->tree;
    const uint32_t shown =
        tree->views.count < tree->rows.count ? tree->views.count : tree->rows.count;
    const char *query = weft_widget_text(tree->search);
    tree->first_row = first < tree->rows.count - shown ? first : tree->rows.count - shown;
    size_spacer(tree->above, tree->first_row);
    size_spacer(tree->below, tree->rows.count - tree->first_row - shown);
    for (uint32_t i = 0; i < tree->views.count; i++) {
        const weft_node view = tree->views.items[i];
        if (weft_node_visible(weft_node_parent(view)) != (i < shown))
            weft_node_set_visible(weft_node_parent(view), i < shown);
        if (i < shown)
            show_row(panel, view, tree->rows.items[tree->first_row + i], !query || !*query);
    }
}

static void reveal_selection(weft_panel *panel)
{
    weft_panel_tree *tree = &panel->tree;
    weft_widget_set_text(tree->search, "");
    for (weft_node node = panel->selection.node; (node = weft_node_parent(node)).id;)
        set_expanded(tree, node, true);
    list_rows(panel);
    uint32_t row = 0;
    while (row < tree->rows.count && tree->rows.items[row].node.id != panel->selection.node.id)
        row++;
    const uint32_t above = (tree->views.count - 2) / 2, first = row > above ? row - above : 0;
    show_rows(panel, first);
    weft_widget_box(tree->list); /* lays it out, so that it can scroll that far */
    weft_widget_set_value(tree->list, (float)first * ROW_HEIGHT);
}

void weft_panel_tree_refresh(weft_panel *panel, bool is_due)
{
    weft_panel_tree *tree = &panel->tree;
    if (tree->reveals_selection && weft_node_exists(panel->selection.node))
        reveal_selection(panel);
    else if (is_due || tree->is_stale)
        list_rows(panel);
    tree->reveals_selection = false;
    show_rows(panel,
              (uint32_t)(fmaxf(weft_widget_value(tree->list) - WEFT_PANEL_GAP, 0) / ROW_HEIGHT));
}
