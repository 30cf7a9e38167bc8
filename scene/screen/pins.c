/* Nodes that keep to the edges of the screen. */
#include "pick.h"

#include "node/nodes.h"

typedef struct pin {
    weft_node node;
    weft_vec2 anchor, offset;
} pin;

typedef WEFT_ARRAY(pin) pin_list;

static void place(weft_scene *scene, pin held)
{
    weft_rect area = weft_screen_layout(scene).area;
    weft_vec2 point = {area.x + held.anchor.x * area.width + held.offset.x,
                       area.y + held.anchor.y * area.height + held.offset.y},
              position;
    uint32_t node = weft_node_index(held.node);
    if (weft_node_unproject_position(scene, node, point, &position) &&
        weft_vec2_is_finite(position) &&
        !weft_same_bytes(&position, &scene->states[node].position, sizeof position))
        weft_node_set_position(held.node, position);
}

static bool place_all(weft_scene *scene, void *state)
{
    pin_list *pins = state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pins->count; i++) {
        if (weft_node_lookup(pins->items[i].node))
            place(scene, pins->items[kept++] = pins->items[i]);
    }
    pins->count = kept;
    return true;
}

static void after_update(weft_scene *scene, void *state, float seconds)
{
    (void)seconds;
    place_all(scene, state);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    weft_array_free((pin_list *)state);
}

const weft_feature weft_pins_feature = {.state_size = sizeof(pin_list),
                                        .after_update = after_update,
                                        .before_visit = place_all,
                                        .release = release};

bool weft_node_unpin(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    pin_list *pins = scene ? weft_feature_state(scene, &weft_pins_feature) : NULL;
    for (uint32_t i = 0; pins && i < pins->count; i++) {
        if (pins->items[i].node.id == node.id)
            pins->items[i].node = (weft_node){0};
    }
    return scene != NULL;
}

bool weft_node_pin(weft_node node, weft_vec2 anchor, weft_vec2 offset)
{
    weft_scene *scene = weft_node_scene(node);
    pin_list *pins = scene ? weft_feature_need(scene, &weft_pins_feature) : NULL;
    if (!pins || !weft_check_vec2(anchor, "an anchor") || !weft_check_vec2(offset, "an offset") ||
        !weft_node_unpin(node) || !weft_array_push(pins, (pin){node, anchor, offset}))
        return false;
    place(scene, *weft_array_last(pins));
    return true;
}
