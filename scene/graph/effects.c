/* A node's effects. Each is a part of one cell of its row, and only the width of an outline and the
 * offset of a shadow also change its geometry. */
#include "graph.h"

#include <weft/effects.h>

static const float longest_decoration = 4096;

bool weft_node_is_quad(const weft_scene *scene, uint32_t node)
{
    return weft_node_has_flag(scene, node, WEFT_NODE_QUAD) ||
           (scene->links[node].extras && weft_extras_of(scene, node)->is_decorated_quad);
}

void weft_node_set_quad(weft_scene *scene, uint32_t node, bool is_quad)
{
    weft_node_extras *extras = weft_extras_of(scene, node);
    bool has_decorations = extras && weft_decorations_reach(extras->decorations) > 0;
    if (extras)
        extras->is_decorated_quad = is_quad && has_decorations;
    weft_node_set_flags(scene, node, WEFT_NODE_QUAD, is_quad && !has_decorations);
}

weft_decorations weft_decorations_of(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return extras ? extras->decorations : (weft_decorations){0};
}

/* All zeros after a report. */
static weft_node_effects effects_of(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const weft_node_effects *effects = scene ? weft_effects_of(scene, weft_node_index(node)) : NULL;
    return effects ? *effects : (weft_node_effects){0};
}

/* Stores `size` bytes at this offset in the node's cell. */
static bool set_part(weft_node node, size_t offset, const void *value, size_t size)
{
    weft_scene *scene = weft_node_scene(node);
    uint32_t index = weft_node_index(node);
    if (scene && !weft_effects_of(scene, index) && weft_same_bytes(value, &(uint32_t){0}, size))
        return true;
    if (!scene || !weft_graph_need_column(scene, WEFT_NODE_EFFECTS))
        return false;
    char *part = (char *)weft_effects_of(scene, index) + offset;
    if (!weft_same_bytes(part, value, size)) {
        memcpy(part, value, size);
        weft_node_mark(scene, index, WEFT_NODE_EFFECTS);
    }
    return true;
}

static bool set_fraction(weft_node node, size_t offset, float fraction, const char *what)
{
    return weft_check_finite(&fraction, 1, what) &&
           set_part(node, offset, &(uint8_t){(uint8_t)(weft_clamp(fraction, 0, 1) * 255 + 0.5f)},
                    1);
}

bool weft_node_set_flash(weft_node node, weft_color color)
{
    return set_part(node, offsetof(weft_node_effects, flash), &color, sizeof color);
}

weft_color weft_node_flash(weft_node node)
{
    return effects_of(node).flash;
}

bool weft_node_set_dissolve(weft_node node, float amount)
{
    return set_fraction(node, offsetof(weft_node_effects, dissolve), amount, "a dissolve");
}

float weft_node_dissolve(weft_node node)
{
    return (float)effects_of(node).dissolve / 255;
}

bool weft_node_set_emission(weft_node node, float amount)
{
    return set_fraction(node, offsetof(weft_node_effects, emission), amount, "an emission");
}

float weft_node_emission(weft_node node)
{
    return (float)effects_of(node).emission / 255;
}

bool weft_node_set_palette(weft_node node, const weft_color *from, const weft_color *to,
                           size_t count)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return false;
    if (count > WEFT_PALETTE_PAIRS || (count && !(from && to)))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a palette is two arrays of at most %d colours",
                         WEFT_PALETTE_PAIRS);
    weft_palette palette = {0};
    for (size_t i = 0; i < count; i++) {
        palette.pairs[i].from = (weft_color){from[i].r, from[i].g, from[i].b, 255};
        palette.pairs[i].to = to[i];
    }
    const uint16_t old = effects_of(node).palette,
                   added = count ? weft_palette_acquire(scene->renderer, &palette) : 0;
    bool ok = (added || !count) &&
              set_part(node, offsetof(weft_node_effects, palette), &added, sizeof added);
    weft_palette_release(scene->renderer, ok ? old : added);
    return ok;
}

/* NULL after a report. */
static weft_node_extras *prepare_decoration(weft_node node, float length, const char *what)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene)
        return NULL;
    const weft_node_class *class = weft_class_of(scene, weft_node_index(node));
    if (!(length >= 0 && length <= longest_decoration))
        weft_report(WEFT_ERROR_ARGUMENT, "%s must be from 0 to %g units, not %g", what,
                    (double)longest_decoration, (double)length);
    else if (class->render_group
                 ? !class->render_group->stops_tint
                 : class->is_invisible ||
                       !weft_node_has_flag(scene, weft_node_index(node), WEFT_NODE_DRAWS))
        weft_report(WEFT_ERROR_ARGUMENT,
                    "an outline or a shadow follows a node's own image, and a %s has none; put it "
                    "in a layer, and give that the effect",
                    weft_node_type_name(scene, weft_node_index(node)));
    else
        return weft_node_need_extras(scene, weft_node_index(node));
    return NULL;
}

static bool set_decorations(weft_node node, weft_node_extras *extras, weft_decorations decorations)
{
    weft_scene *scene = weft_node_lookup(node);
    uint32_t index = weft_node_index(node);
    if (weft_same_bytes(&extras->decorations, &decorations, sizeof decorations))
        return true;
    bool is_quad = weft_node_is_quad(scene, index);
    extras->decorations = decorations;
    weft_node_set_quad(scene, index, is_quad);
    weft_node_invalidate(scene, index);
    weft_node_mark_bounds(scene, index, WEFT_NODE_RECTS);
    return true;
}

bool weft_node_set_outline(weft_node node, float width, weft_color color)
{
    weft_node_extras *extras = prepare_decoration(node, width, "an outline's width");
    return extras && set_part(node, offsetof(weft_node_effects, outline), &color, sizeof color) &&
           set_decorations(node, extras, (weft_decorations){width, extras->decorations.shadow});
}

bool weft_node_set_shadow(weft_node node, weft_vec2 offset, weft_color color)
{
    weft_node_extras *extras =
        prepare_decoration(node, weft_vec2_length(offset), "a shadow's offset");
    return extras && set_part(node, offsetof(weft_node_effects, shadow), &color, sizeof color) &&
           set_decorations(node, extras, (weft_decorations){extras->decorations.outline, offset});
}
