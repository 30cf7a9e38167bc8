/* The selected node: picking it, outlining it, and finding its draw. Both the node at a pixel and
 * the draw of a node come from the attribution of one traced frame. */
#include "panel.h"

#include "scene/render/pick.h"

/* The box to outline, and the transform from its space to pixels. */
static bool find_box(const weft_panel *panel, weft_rect *box, weft_affine *to_pixels)
{
    const weft_scene *game = panel->game;
    const uint32_t node = weft_node_index(panel->selection.node);
    weft_affine from_world;
    if (!weft_node_exists(panel->selection.node) || !weft_node_to_pixels(game, node, to_pixels))
        return false;
    if (weft_node_has_flag(game, node, WEFT_NODE_DRAWS) &&
        !weft_node_has_flag(game, node, WEFT_NODE_UNBOUNDED | WEFT_NODE_GROUP)) {
        *box = weft_extent_of(game, node);
        return true;
    }
    if (!weft_try_invert(weft_node_world(game, node), &from_world))
        return false;
    *box = panel->selection.bounds;
    *to_pixels = weft_affine_multiply(*to_pixels, from_world);
    return true;
}

static void draw_outline(weft_node node, void *context)
{
    const weft_panel *panel = context;
    weft_rect box;
    weft_affine to_pixels;
    if (!find_box(panel, &box, &to_pixels))
        return;
    const float points = 1 / panel->game->core->density;
    to_pixels = weft_affine_multiply((weft_affine){points, 0, 0, points, 0, 0}, to_pixels);
    weft_vec2 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] =
            weft_affine_apply(to_pixels, (weft_vec2){box.x + (i == 1 || i == 2 ? box.width : 0),
                                                     box.y + (i >= 2 ? box.height : 0)});
    /* Each side is a unit square stretched along it, and overhangs its ends so that a point shows.
     */
    for (int i = 0; i < 4; i++) {
        const weft_vec2 from = corners[i], to = corners[(i + 1) % 4];
        const float length = hypotf(to.x - from.x, to.y - from.y);
        const weft_vec2 along =
            length > 0 ? (weft_vec2){(to.x - from.x) / length, (to.y - from.y) / length}
                       : (weft_vec2){1, 0};
        const weft_quad side =
            weft_quad_of_rect((weft_rect){-2, -2, length + 4, 2}, WEFT_PANEL_ACCENT);
        if (length < 1e9f && weft_vec2_is_finite(from))
            weft_draw_quads(weft_node_engine(node),
                            &(weft_quads_desc){.quads = &side,
                                               .count = 1,
                                               .transform = {along.x, along.y, -along.y, along.x,
                                                             from.x, from.y}});
    }
}

void weft_panel_selection_build(weft_panel *panel, weft_node root)
{
    weft_node_create(root, &(weft_node_desc){"outline", .user_data = panel, .draw = draw_outline});
}

void weft_panel_select(weft_panel *panel, weft_node node)
{
    panel->selection.node = node;
    panel->selection.is_stale = true;
    panel->last_refresh = 0;
    weft_string_clear(&panel->selection.draw);
}

void weft_panel_pick(weft_panel *panel, weft_vec2 pixel)
{
    const weft_core *core = panel->game->core;
    panel->selection.is_picking = true;
    panel->selection.pixel[0] = (int)weft_clamp(pixel.x, 0, (float)core->width - 1);
    panel->selection.pixel[1] = (int)weft_clamp(pixel.y, 0, (float)core->height - 1);
}

void weft_panel_selection_begin_frame(weft_panel *panel)
{
    weft_panel_selection *selection = &panel->selection;
    if (!selection->is_picking && !(selection->is_stale && weft_node_exists(selection->node)))
        return;
    const int x = selection->pixel[0], y = selection->pixel[1];
    weft_attribution_free(&selection->attribution);
    if (selection->is_picking)
        selection->attribution.area = (weft_pixel_area){x, y, x + 1, y + 1};
    panel->game->render->repaints_all = selection->is_picking;
    weft_inspector_of(panel->game->core->handle)->attribution = &selection->attribution;
}

/* Lights lie over everything, and are left to the tree. Picking the same pixel again goes on to the
 * node beneath. */
static void finish_pick(weft_panel *panel)
{
    weft_panel_selection *selection = &panel->selection;
    const weft_pixel_cell cell =
        weft_attribution_at(&selection->attribution, selection->pixel[0], selection->pixel[1]);
    weft_node found[WEFT_NODES_PER_PIXEL + 1] = {{0}};
    int count = 0, chosen = 0;
    for (int i = 0; i < WEFT_NODES_PER_PIXEL; i++) {
        const weft_node node = weft_director_node(panel->game->core->handle, cell.nodes[i]);
        if (!node.id || weft_class_of(panel->game, cell.nodes[i])->is_invisible)
            continue;
        found[count++] = node;
        chosen = node.id == selection->node.id ? count : chosen;
    }
    weft_panel_select(panel, found[chosen < count ? chosen : 0]);
    selection->is_picking = false;
    panel->tab = WEFT_TAB_NODES;
    panel->tree.reveals_selection = true;
}

static uint32_t first_draw_of(const weft_attribution *attribution, uint32_t node)
{
    return node < attribution->nodes.count ? attribution->nodes.items[node].first_draw : 0;
}

static void describe_draw(weft_panel *panel)
{
    weft_panel_selection *selection = &panel->selection;
    const weft_scene *game = panel->game;
    const weft_record *record = &game->renderer->record;
    const uint32_t top = weft_node_index(selection->node),
                   own = first_draw_of(&selection->attribution, top);
    uint32_t number = own;
    for (uint32_t node = top; node && !own; node = weft_tree_next(game, node, top, true)) {
        const uint32_t draw = first_draw_of(&selection->attribution, node);
        number = draw && (!number || draw < number) ? draw : number;
    }
    weft_string_clear(&selection->draw);
    if (!number || number > record->draws.count) {
        weft_string_printf(&selection->draw, "In no draw: it is empty, hidden or culled, or in a "
                                             "layer node that kept its image.");
        return;
    }
    const weft_draw_info *draw = &record->draws.items[number - 1];
    weft_string_printf(&selection->draw, "%s draw %u of %u (",
                       own ? "In" : "Its descendants begin in", number, record->draws.count);
    weft_write_place(&selection->draw, game, draw);
    weft_string_printf(&selection->draw, "), which has %u command%s. Reason: ", draw->commands,
                       draw->commands == 1 ? "" : "s");
    weft_write_reason(&selection->draw, game, draw);
    weft_string_printf(&selection->draw, ".");
}

bool weft_panel_selection_end_frame(weft_panel *panel, bool is_due)
{
    weft_panel_selection *selection = &panel->selection;
    const size_t draw_calls = panel->game->renderer->record.stats.draw_calls;
    const bool was_traced = selection->attribution.is_complete;
    if (was_traced && selection->attribution.area.right) {
        finish_pick(panel);
    } else if (was_traced && weft_node_exists(selection->node)) {
        describe_draw(panel);
        selection->draw_calls = draw_calls;
        selection->is_stale = false;
    }
    weft_attribution_free(&selection->attribution);
    panel->game->render->repaints_all = false;
    if ((is_due || was_traced) && weft_node_exists(selection->node)) {
        selection->bounds = weft_node_bounds(selection->node);
        selection->is_stale |= draw_calls != selection->draw_calls;
    }
    return was_traced;
}

void weft_panel_selection_free(weft_panel *panel)
{
    weft_inspector_of(panel->game->core->handle)->attribution = NULL;
    panel->game->render->repaints_all = false;
    weft_attribution_free(&panel->selection.attribution);
    weft_string_free(&panel->selection.draw);
}
