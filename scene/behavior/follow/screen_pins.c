/* Keeps pinned nodes at fixed points of the screen, as its size and the camera change. */
#include "engine/math/vec2.h"
#include "scene/director/feature.h"
#include "scene/graph/node_behavior.h"
#include "scene/render/pick.h"
#include "scene/render/screen.h"

#include <weft/screen.h>

typedef struct pin {
    weft_node node;
    weft_vec2 anchor, offset;
    bool is_removed; /* the next position_all() drops it */
} pin;

typedef struct pin_table {
    WEFT_ARRAY(pin) pins;  /* in the order in which they are positioned */
    weft_hash_map by_node; /* to an index plus one */
} pin_table;

static uint32_t hash_of(weft_node node)
{
    return weft_hash_number(weft_node_index(node));
}

static pin *find(const pin_table *table, weft_node node)
{
    weft_hash_map_search search = weft_hash_map_find(&table->by_node, hash_of(node));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        if (table->pins.items[number - 1].node.id == node.id)
            return &table->pins.items[number - 1];
    }
    return NULL;
}

static void position_node(weft_scene *scene, pin entry)
{
    weft_rect area = weft_screen_layout(scene).area;
    weft_vec2 point = {area.x + entry.anchor.x * area.width + entry.offset.x,
                       area.y + entry.anchor.y * area.height + entry.offset.y},
              position;
    uint32_t node = weft_node_index(entry.node);
    if (weft_node_unproject_position(scene, node, point, &position) &&
        weft_vec2_is_finite(position) && !vec2_equal(position, weft_position_of(scene, node)))
        weft_node_set_position(entry.node, position);
}

static bool position_all(weft_scene *scene, void *state)
{
    pin_table *table = state;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < table->pins.count; i++) {
        if (!table->pins.items[i].is_removed && weft_node_lookup(table->pins.items[i].node))
            position_node(scene, table->pins.items[kept++] = table->pins.items[i]);
    }
    if (kept < table->pins.count) {
        /* The map has held more entries than these, so inserting cannot fail. */
        weft_hash_map_clear(&table->by_node);
        for (uint32_t i = 0; i < kept; i++)
            weft_hash_map_insert(&table->by_node, hash_of(table->pins.items[i].node), i + 1);
    }
    table->pins.count = kept;
    return true;
}

static void after_update(weft_scene *scene, void *state, float seconds)
{
    (void)seconds;
    position_all(scene, state);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    pin_table *table = state;
    weft_array_free(&table->pins);
    weft_hash_map_free(&table->by_node);
}

static const weft_feature screen_pins_feature = {
    WEFT_FEATURE_SCREEN_PINS, .state_size = sizeof(pin_table), .after_update = after_update,
    .before_visit = position_all, .release = release};

bool weft_node_unpin(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    const pin_table *table = scene ? weft_feature_state(scene, &screen_pins_feature) : NULL;
    pin *entry = table ? find(table, node) : NULL;
    if (entry)
        entry->is_removed = true;
    return scene != NULL;
}

/* Returns NULL after a report. */
static pin *add(pin_table *table, weft_node node)
{
    return weft_array_make_room(&table->pins, 1) &&
                   weft_hash_map_insert(&table->by_node, hash_of(node), table->pins.count + 1)
               ? &table->pins.items[table->pins.count++]
               : NULL;
}

bool weft_node_pin(weft_node node, weft_vec2 anchor, weft_vec2 offset)
{
    weft_scene *scene = weft_node_scene(node);
    pin_table *table = scene ? weft_feature_need(scene, &screen_pins_feature) : NULL;
    if (!table || !weft_check_vec2(anchor, "an anchor") || !weft_check_vec2(offset, "an offset"))
        return false;
    pin *entry = find(table, node);
    entry = entry ? entry : add(table, node);
    if (entry)
        position_node(scene, *entry = (pin){node, anchor, offset, .is_removed = false});
    return entry != NULL;
}
