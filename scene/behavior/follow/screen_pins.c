/* Nodes that keep to the edges of the screen. */
#include "scene/render/pick.h"

#include "engine/math/vec2.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"
#include "scene/render/screen.h"

#include <weft/screen.h>

typedef struct pin {
    weft_node node;
    weft_vec2 anchor, offset;
    bool is_pulled; /* and goes when the pins are next placed */
} pin;

typedef struct board {
    WEFT_ARRAY(pin) pins;  /* in the order in which they are placed */
    weft_hash_map by_node; /* to an index plus one */
} board;

static uint32_t hash_of(weft_node node)
{
    return weft_hash_number(weft_node_index(node));
}

static pin *find(const board *b, weft_node node)
{
    weft_hash_map_search search = weft_hash_map_find(&b->by_node, hash_of(node));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        if (b->pins.items[number - 1].node.id == node.id)
            return &b->pins.items[number - 1];
    }
    return NULL;
}

static void place(weft_scene *scene, pin held)
{
    weft_rect area = weft_screen_layout(scene).area;
    weft_vec2 point = {area.x + held.anchor.x * area.width + held.offset.x,
                       area.y + held.anchor.y * area.height + held.offset.y},
              position;
    uint32_t node = weft_node_index(held.node);
    if (weft_node_unproject_position(scene, node, point, &position) &&
        weft_vec2_is_finite(position) && !vec2_equal(position, weft_position_of(scene, node)))
        weft_node_set_position(held.node, position);
}

static bool place_all(weft_scene *scene, void *state)
{
    board *b = state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < b->pins.count; i++) {
        if (!b->pins.items[i].is_pulled && weft_node_lookup(b->pins.items[i].node))
            place(scene, b->pins.items[kept++] = b->pins.items[i]);
    }
    if (kept < b->pins.count) {
        /* It has held more than these, so it has room. */
        weft_hash_map_clear(&b->by_node);
        for (uint32_t i = 0; i < kept; i++)
            weft_hash_map_insert(&b->by_node, hash_of(b->pins.items[i].node), i + 1);
    }
    b->pins.count = kept;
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
    board *b = state;
    weft_array_free(&b->pins);
    weft_hash_map_free(&b->by_node);
}

static const weft_feature screen_pins_feature = {
    WEFT_FEATURE_SCREEN_PINS, .state_size = sizeof(board), .after_update = after_update,
    .before_visit = place_all, .release = release};

bool weft_node_unpin(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const board *b = scene ? weft_feature_state(scene, &screen_pins_feature) : NULL;
    pin *held = b ? find(b, node) : NULL;
    if (held)
        held->is_pulled = true;
    return scene != NULL;
}

/* NULL after a report. */
static pin *add(board *b, weft_node node)
{
    return weft_array_make_room(&b->pins, 1) &&
                   weft_hash_map_insert(&b->by_node, hash_of(node), b->pins.count + 1)
               ? &b->pins.items[b->pins.count++]
               : NULL;
}

bool weft_node_pin(weft_node node, weft_vec2 anchor, weft_vec2 offset)
{
    weft_scene *scene = weft_node_scene(node);
    board *b = scene ? weft_feature_need(scene, &screen_pins_feature) : NULL;
    if (!b || !weft_check_vec2(anchor, "an anchor") || !weft_check_vec2(offset, "an offset"))
        return false;
    pin *held = find(b, node);
    held = held ? held : add(b, node);
    if (held)
        place(scene, *held = (pin){node, anchor, offset, .is_pulled = false});
    return held != NULL;
}
