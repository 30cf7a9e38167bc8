/* Groups, and node types that users define. */
#include "graph.h"

typedef struct custom_state {
    const char *type;
    void (*draw)(weft_node node, void *user_data);
    void (*destroy)(void *user_data);
    void *owned_data;
} custom_state;

/* Gives the commands from `first` on the blend, filter and shader that they do not set themselves.
 * Those that are drawn into another target keep theirs, as a layer node's descendants do. */
static bool pass_material(weft_renderer *renderer, uint32_t first, weft_material_key inherited)
{
    weft_queue *queue = renderer->encoder->writer.queue;
    for (uint32_t i = first; i < queue->commands.count; i++) {
        weft_command *command = &queue->commands.items[i];
        if (command->kind == WEFT_COMMAND_GROUP_BEGIN &&
            queue->specials.items[command->first].scope.target != renderer->encoder->scope.target)
            i += command->count;
        if (!command->material)
            continue;
        weft_material_key key = weft_material_at(&renderer->materials, command->material)->key;
        uint32_t material = weft_material_intern(renderer, weft_material_key_over(key, inherited));
        if (!material)
            return false;
        weft_queue_set_material(queue, command, material);
    }
    return true;
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    const custom_state *state = weft_node_kind_state(scene, node);
    uint32_t depth = writer->group_depth, first = writer->queue->commands.count;
    weft_material_key key = weft_material_key_of(scene, node);
    weft_scene_resolve_deferred(scene);
    weft_scene_enter_callback(scene);
    state->draw(weft_node_handle(scene, node), scene->links[node].user_data);
    weft_scene_leave_callback(scene);
    /* A group that it left open has been reported, and must not make the rest of the frame fail. */
    weft_renderer_end_groups(scene->renderer, depth);
    return !(key.blend || key.filter || key.shader) || pass_material(scene->renderer, first, key);
}

static void release(weft_scene *scene, uint32_t node)
{
    const custom_state *state = weft_node_kind_state(scene, node);
    if (state->destroy || state->owned_data)
        scene->finalizers.items[scene->finalizers.count++] =
            (weft_finalizer){state->destroy, scene->links[node].user_data, state->owned_data};
}

const weft_node_class weft_custom_class = {"custom", .draw = draw, .release = release};

static void set_bounds(weft_scene *scene, uint32_t node, weft_rect bounds)
{
    weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, weft_rect_is_zero(bounds));
    weft_node_set_extent(scene, node, bounds);
}

static uint32_t add_custom(weft_scene *scene, uint32_t parent, const weft_node_desc *desc)
{
    bool needs_finalizer = desc->destroy || desc->user_data_size;
    if (!weft_array_reserve(&scene->finalizers, scene->finalizers_reserved + needs_finalizer))
        return 0;
    void *owned = desc->user_data_size ? weft_allocate(1, desc->user_data_size) : NULL;
    unsigned flags = !desc->draw      ? 0
                     : desc->retained ? WEFT_NODE_DRAWS
                                      : WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_PLACED;
    weft_node_init init = {&weft_custom_class, flags, desc->name, desc->position,
                           .state_size = sizeof(custom_state)};
    uint32_t node = owned || !desc->user_data_size ? weft_node_add(scene, parent, &init) : 0;
    if (!node) {
        weft_free(owned);
        return 0;
    }
    const char *type = desc->type || desc->draw ? desc->type : weft_group_class.name;
    *(custom_state *)weft_node_kind_state(scene, node) =
        (custom_state){type, desc->draw, desc->destroy, owned};
    scene->links[node].user_data = owned ? owned : desc->user_data;
    scene->finalizers_reserved += needs_finalizer;
    set_bounds(scene, node, desc->bounds);
    return node;
}

weft_node weft_node_create(weft_node parent, const weft_node_desc *desc)
{
    desc = desc ? desc : &(const weft_node_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_check_rect(desc->bounds, "the bounds"))
        return (weft_node){0};
    if (desc->type || desc->draw || desc->destroy || desc->user_data_size)
        return weft_node_handle(scene, add_custom(scene, weft_node_index(parent), desc));
    weft_node_init init = {&weft_group_class, .name = desc->name, .position = desc->position};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (node)
        scene->links[node].user_data = desc->user_data;
    return weft_node_handle(scene, node);
}

bool weft_node_redraw(weft_node node, weft_rect bounds)
{
    weft_scene *scene = weft_node_scene_as(node, &weft_custom_class);
    if (!scene || !weft_check_rect(bounds, "the bounds"))
        return false;
    set_bounds(scene, weft_node_index(node), bounds);
    return true;
}

const char *weft_node_type_name(const weft_scene *scene, uint32_t node)
{
    const custom_state *state =
        scene->transforms[node].kind == WEFT_KIND_CUSTOM ? weft_node_kind_state(scene, node) : NULL;
    return state && state->type ? state->type : weft_class_of(scene, node)->name;
}

const char *weft_node_type(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? weft_node_type_name(scene, weft_node_index(node)) : NULL;
}

bool weft_node_set_user_data(weft_node node, void *user_data)
{
    weft_scene *scene = weft_node_scene(node);
    if (scene)
        scene->links[weft_node_index(node)].user_data = user_data;
    return scene != NULL;
}

void *weft_node_user_data(weft_node node)
{
    const weft_scene *scene = weft_node_scene(node);
    return scene ? scene->links[weft_node_index(node)].user_data : NULL;
}
