/* Setters that take arrays of nodes. */
#include "graph.h"

static bool check_arrays(const void *nodes, const void *values, size_t count)
{
    return !count || (nodes && values) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%zu nodes and values were promised, but NULL given",
                     count);
}

/* Moves nodes for as long as each is of `scene`, and only needs its cell marked; returns how many.
 * The scene's arrays stay in registers. */
static size_t move_plain(weft_scene *scene, const weft_node *nodes, const weft_vec2 *positions,
                         size_t count)
{
    weft_node_state *states = scene->states;
    const uint32_t slots = scene->before_pose_change ? 0 : scene->table.count,
                   engine = (uint32_t)weft_id_make(scene->core->slot, 0, 0);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)nodes[i].id - engine;
        weft_vec2 position = positions[i];
        if (index >= slots || states[index].generation != weft_id_generation(nodes[i].id) ||
            states[index].flags & WEFT_NODE_WATCHES_MOVES || !weft_vec2_is_finite(position))
            return i;
        if (weft_same_bytes(&states[index].position, &position, sizeof position))
            continue;
        states[index].position = position;
        weft_table_mark(&scene->table, WEFT_NODE_STATES, index);
    }
    return count;
}

bool weft_nodes_set_position(const weft_node *nodes, const weft_vec2 *positions, size_t count)
{
    if (!check_arrays(nodes, positions, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!weft_node_set_position(nodes[i], positions[i]))
            return false;
        i += move_plain(weft_id_slot(nodes[i].id)->scene, nodes + i + 1, positions + i + 1,
                        count - i - 1);
    }
    return true;
}

#define EACH_NODE(setter, values)                                                                  \
    bool ok = check_arrays(nodes, values, count);                                                  \
    for (size_t i = 0; ok && i < count; i++)                                                       \
        ok = setter(nodes[i], (values)[i]);                                                        \
    return ok

bool weft_nodes_set_rotation(const weft_node *nodes, const float *degrees, size_t count)
{
    EACH_NODE(weft_node_set_rotation, degrees);
}

bool weft_nodes_set_scale(const weft_node *nodes, const weft_vec2 *scales, size_t count)
{
    EACH_NODE(weft_node_set_scale, scales);
}

bool weft_nodes_set_color(const weft_node *nodes, const weft_color *colors, size_t count)
{
    EACH_NODE(weft_node_set_color, colors);
}

bool weft_nodes_set_opacity(const weft_node *nodes, const float *opacities, size_t count)
{
    EACH_NODE(weft_node_set_opacity, opacities);
}
