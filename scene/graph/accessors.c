/* What node kinds and behaviours read of a node and of the scene. A name in parentheses is one that
 * graph.h also inlines. */
#include "graph.h"

weft_scene *(weft_node_lookup)(weft_node node)
{
    return weft_node_lookup(node);
}

weft_scene *(weft_node_scene)(weft_node node)
{
    return weft_node_scene(node);
}

weft_scene *weft_node_scene_as(weft_node node, const weft_node_class *class)
{
    weft_scene *scene = weft_node_scene(node);
    if (!scene || weft_class_of(scene, weft_node_index(node)) == class)
        return scene;
    weft_report(WEFT_ERROR_ARGUMENT, "this call takes a %s node, but was given a %s", class->name,
                weft_node_type_name(scene, weft_node_index(node)));
    return NULL;
}

weft_node weft_node_handle(const weft_scene *scene, uint32_t node)
{
    return (weft_node){node ? weft_id_make(scene->core->slot, node, scene->states[node].generation)
                            : 0};
}

void *weft_node_kind_state(const weft_scene *scene, uint32_t node)
{
    const weft_node_extras *extras = weft_extras_of(scene, node);
    return extras ? extras->state : NULL;
}

void *weft_node_need_kind_state(weft_scene *scene, uint32_t node, size_t size)
{
    weft_node_extras *extras = weft_node_need_extras(scene, node);
    if (extras && !extras->state)
        extras->state = weft_allocate(1, size);
    return extras ? extras->state : NULL;
}

weft_node_behaviors *weft_behaviors_of(const weft_scene *scene, uint32_t node)
{
    weft_node_extras *extras = weft_extras_of(scene, node);
    return extras ? &extras->behaviors : NULL;
}

weft_node_behaviors *weft_node_need_behaviors(weft_scene *scene, uint32_t node)
{
    weft_node_extras *extras = weft_node_need_extras(scene, node);
    return extras ? &extras->behaviors : NULL;
}

const weft_node_class *(weft_class_of)(const weft_scene *scene, uint32_t node)
{
    return weft_class_of(scene, node);
}

bool(weft_node_has_flag)(const weft_scene *scene, uint32_t node, unsigned flags)
{
    return weft_node_has_flag(scene, node, flags);
}

uint32_t(weft_parent_of)(const weft_scene *scene, uint32_t node)
{
    return weft_parent_of(scene, node);
}

uint32_t(weft_first_child_of)(const weft_scene *scene, uint32_t node)
{
    return weft_first_child_of(scene, node);
}

uint32_t weft_next_sibling_of(const weft_scene *scene, uint32_t node)
{
    return scene->links[node].next;
}

uint32_t(weft_tree_next)(const weft_scene *scene, uint32_t node, uint32_t top, bool descend)
{
    return weft_tree_next(scene, node, top, descend);
}

uint32_t weft_next_of_class(const weft_scene *scene, const weft_node_class *class, uint32_t after)
{
    for (uint32_t node = after + 1; node < scene->table.count; node++) {
        if (weft_node_is_alive(scene, node) && weft_class_of(scene, node) == class)
            return node;
    }
    return 0;
}

weft_vec2 weft_position_of(const weft_scene *scene, uint32_t node)
{
    return scene->states[node].position;
}

float weft_rotation_of(const weft_scene *scene, uint32_t node)
{
    return scene->transforms[node].rotation;
}

weft_vec2 weft_scale_of(const weft_scene *scene, uint32_t node)
{
    return scene->transforms[node].scale;
}

uint32_t weft_material_of(const weft_scene *scene, uint32_t node)
{
    return scene->styles[node].material;
}

weft_material_key weft_material_key_of(const weft_scene *scene, uint32_t node)
{
    return weft_material_at(&scene->renderer->materials, scene->styles[node].material)->key;
}

uint32_t weft_batch_within(const weft_scene *scene, uint32_t parent)
{
    return scene->links[parent].branch ? weft_branch_of(scene, parent)->batch
                                       : weft_batch_around(scene, parent);
}

weft_geometry_writer weft_parent_writer(const weft_scene *scene, uint32_t node)
{
    weft_geometry_writer writer = scene->renderer->encoder->writer;
    weft_inherited inherited = weft_inherited_by(scene, node);
    writer.transform = inherited.space;
    writer.tint = inherited.tint;
    writer.primitive_flags = 0;
    return writer;
}

weft_engine weft_scene_engine(const weft_scene *scene)
{
    return scene->core->handle;
}

weft_renderer *weft_scene_renderer(const weft_scene *scene)
{
    return scene->renderer;
}

const weft_mounts *weft_scene_mounts(const weft_scene *scene)
{
    return &scene->core->mounts;
}

const weft_sincos_table *weft_scene_sincos(const weft_scene *scene)
{
    return &scene->sincos;
}

weft_pool *weft_scene_frames(const weft_scene *scene)
{
    return scene->frames;
}

weft_pool weft_scene_pool(const weft_scene *scene, const char *kind, size_t item_size)
{
    return weft_pool_make(scene->core->slot, kind, item_size);
}

uint64_t weft_scene_frame_number(const weft_scene *scene)
{
    return scene->pass;
}

void weft_scene_enter_callback(weft_scene *scene)
{
    scene->core->callback_depth++;
}

void weft_scene_leave_callback(weft_scene *scene)
{
    scene->core->callback_depth--;
}
