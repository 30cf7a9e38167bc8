/* The properties that scene files give to nodes. The instances of a prefab share their object. */
#include "properties.h"

#include "scene/graph/node_table.h"

#include <weft/scene_file.h>

typedef struct node_sets {
    weft_node node;
    json_t *sets; /* an empty object, and then the node's */
    uint64_t id;
} node_sets;

static void sweep(weft_scene *scene, weft_node_table *table)
{
    for (uint32_t i = 0; i < table->count; i++) {
        const node_sets *entry = weft_node_table_at(table, i);
        if (!weft_node_lookup(entry->node)) {
            weft_properties_withdraw(scene, entry->id);
            json_decref(entry->sets);
        }
    }
    weft_node_table_sweep(table);
}

static void release(weft_scene *scene, void *table)
{
    sweep(scene, table);
    weft_node_table_free(table);
}

static const weft_feature node_properties_feature = {WEFT_FEATURE_NODE_PROPERTIES,
                                                     sizeof(weft_node_table), .release = release};

/* NULL after a report. */
static node_sets *need_sets(weft_node node)
{
    weft_scene *scene = weft_node_scene(node);
    weft_node_table *table = scene ? weft_feature_need(scene, &node_properties_feature) : NULL;
    node_sets *entry = table ? weft_node_table_find(table, node) : NULL;
    if (table && !entry && table->count == table->capacity)
        sweep(scene, table);
    if (table && !entry)
        entry = weft_node_table_add(table, node, sizeof *entry);
    if (entry && !entry->sets)
        entry->sets = weft_json_check_value(json_pack("[{}, {}]"));
    if (entry && entry->sets && !entry->id)
        entry->id = weft_properties_share(scene, entry->sets);
    return entry && entry->id ? entry : NULL;
}

bool weft_node_add_properties(weft_node node, json_t *object)
{
    const node_sets *entry = need_sets(node);
    json_t *old = entry ? json_array_get(entry->sets, 1) : NULL;
    if (!json_object_size(old))
        return entry && weft_json_check_result(json_array_set(entry->sets, 1, object));
    json_t *merged = weft_json_check_value(json_object());
    return merged && weft_json_check_result(json_array_append_new(entry->sets, merged)) &&
           weft_json_check_result(json_object_update(merged, old)) &&
           weft_json_check_result(json_object_update(merged, object)) &&
           weft_json_check_result(json_array_remove(entry->sets, 1));
}

weft_properties weft_node_properties(weft_node node)
{
    const node_sets *entry = need_sets(node);
    return entry ? (weft_properties){entry->id, 1} : (weft_properties){0};
}
