/* The store behind weft_properties. An asset keeps its sets of properties as a JSON array of
 * objects, of which the first is empty. Sharing the array gives it a handle, and a weft_properties
 * is that handle and an index. */
#ifndef SCENE_NODES_PROPERTIES_PROPERTIES_H
#define SCENE_NODES_PROPERTIES_PROPERTIES_H

#include "engine/io/fields.h"
#include "scene/director/feature.h"

#include <weft/properties.h>

/* Returns the handle, or 0 after a report. The array must live until it is withdrawn. */
uint64_t weft_properties_share(weft_scene *scene, json_t *sets);

/* Does nothing for 0. */
void weft_properties_withdraw(weft_scene *scene, uint64_t id);

/* node_properties.c: gives the node the members of a JSON object, over any that it has. */
bool weft_node_add_properties(weft_node node, json_t *object);

/* Reads "#rrggbb" or "#aarrggbb", as editors write colours. `color` points to a weft_color. */
bool weft_read_editor_color(json_t *value, void *color);

#endif
