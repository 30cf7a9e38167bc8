/* The arrays that hold nodes. */
#include "graph.h"

enum {
    CACHE_LINE = 64,
    DEAD_GENERATION = 2
};

_Static_assert(sizeof(weft_node_drawable) == CACHE_LINE, "a drawable is one cache line");

static bool grow_array(void *items_address, size_t capacity, size_t item_size)
{
    uint32_t none = 0; /* so that it grows to exactly this capacity */
    return weft_array_grow(items_address, &none, capacity, item_size);
}

static bool grow_drawables(weft_scene *scene, size_t capacity)
{
    size_t old_offset = (uintptr_t)scene->drawables - (uintptr_t)scene->drawable_memory;
    char *memory = weft_reallocate(scene->drawable_memory, (capacity + 1) * CACHE_LINE);
    if (!memory)
        return false;
    size_t offset = (CACHE_LINE - (uintptr_t)memory % CACHE_LINE) % CACHE_LINE;
    if (offset != old_offset)
        memmove(memory + offset, memory + old_offset, (size_t)scene->slot_count * CACHE_LINE);
    scene->drawable_memory = memory;
    scene->drawables = (weft_node_drawable *)(void *)(memory + offset);
    return true;
}

/* Grows by only a thirty-second, because these arrays are most of a sprite's memory. */
static bool grow(weft_scene *scene)
{
    uint32_t capacity = scene->slot_capacity + scene->slot_capacity / 32 + 256;
    if (!grow_array(&scene->states, capacity, sizeof *scene->states) ||
        !grow_array(&scene->transforms, capacity, sizeof *scene->transforms) ||
        !grow_array(&scene->links, capacity, sizeof *scene->links) ||
        !grow_drawables(scene, capacity))
        return false;
    scene->slot_capacity = capacity;
    return true;
}

static void make_dead(weft_scene *scene, uint32_t node)
{
    scene->states[node] =
        (weft_node_state){.generation = DEAD_GENERATION, .flags = WEFT_NODE_INVISIBLE};
    scene->drawables[node] = (weft_node_drawable){0};
    scene->links[node] = (weft_node_links){.next = scene->first_free};
    scene->first_free = node;
}

uint32_t weft_node_allocate(weft_scene *scene)
{
    uint32_t node = scene->first_free;
    if (node) {
        scene->first_free = scene->links[node].next;
    } else if (scene->slot_count > WEFT_MAX_NODES) {
        weft_report(WEFT_ERROR_LIMIT, "an engine holds at most %d nodes", WEFT_MAX_NODES);
        return 0;
    } else if (scene->slot_count < scene->slot_capacity || grow(scene)) {
        node = scene->slot_count++;
    } else {
        return 0;
    }
    scene->states[node] = (weft_node_state){.generation = weft_next_generation(scene->core->slot),
                                            .flags = WEFT_NODE_INVISIBLE | WEFT_NODE_NEW};
    scene->drawables[node] = (weft_node_drawable){.uv = {0, 0, 1, 1}};
    scene->transforms[node] = (weft_node_transform){.scale = {1, 1}};
    scene->links[node] = (weft_node_links){.color = WEFT_WHITE, .opacity = 1};
    scene->node_count++;
    return node;
}

void weft_node_free(weft_scene *scene, uint32_t node)
{
    const weft_node_links *links = &scene->links[node];
    weft_node_extras *extras = weft_extras_of(scene, node);
    if (extras) {
        weft_free(extras->name);
        weft_free(extras->state);
        weft_pool_remove(&scene->extras, links->extras);
    }
    if (links->branch)
        weft_pool_remove(&scene->branches, links->branch);
    if (scene->drawables[node].material)
        weft_material_release(&scene->renderer->materials, scene->drawables[node].material);
    make_dead(scene, node);
    scene->node_count--;
}

weft_node_extras *weft_node_need_extras(weft_scene *scene, uint32_t node)
{
    if (!scene->links[node].extras)
        scene->links[node].extras = weft_pool_add(&scene->extras) & WEFT_MAX_INDEX;
    return weft_extras_of(scene, node);
}

bool weft_node_need_branch(weft_scene *scene, uint32_t node)
{
    weft_node_links *links = &scene->links[node];
    if (links->branch)
        return true;
    links->branch = weft_pool_add(&scene->branches);
    if (!links->branch)
        return false;
    weft_branch_of(scene, node)->batch = !node ? 0
                                         : weft_class_of(scene, node)->batch
                                             ? node
                                             : weft_batch_around(scene, node);
    if (node) {
        /* A draw function may give it a child that is drawn before the next visit has updated it.
         */
        const weft_branch *around = weft_branch_of(scene, scene->drawables[node].parent);
        weft_branch_of(scene, node)->group = around->group;
        weft_branch_of(scene, node)->space =
            weft_affine_multiply(around->space, weft_node_local(scene, node));
        weft_branch_of(scene, node)->tint =
            weft_tint_multiply(around->tint, links->color, links->opacity);
        weft_branch_of(scene, node)->material =
            weft_material_for_children(scene, node, around->material);
    }
    weft_node_set_flags(scene, node, WEFT_NODE_UNTRACKED, false);
    weft_node_log_change(scene, node,
                         WEFT_NODE_BRANCH | WEFT_NODE_ORDER_DIRTY | WEFT_NODE_STYLE_DIRTY);
    return true;
}

bool weft_graph_open(weft_scene *scene)
{
    scene->branches = weft_pool_make(scene->core->slot, "branch", sizeof(weft_branch));
    scene->extras = weft_pool_make(scene->core->slot, "node", sizeof(weft_node_extras));
    scene->classes[WEFT_KIND_GROUP] = &weft_group_class;
    scene->classes[WEFT_KIND_CUSTOM] = &weft_custom_class;
    scene->must_rebuild = true;
    weft_sincos_table_fill(&scene->sincos);
    scene->frames = weft_allocate(1, sizeof *scene->frames);
    if (!scene->frames || !grow(scene))
        return false;
    *scene->frames = weft_scene_pool(scene, "frame", sizeof(weft_frame_entry));

    /* Node 0 is the root's parent, and passes it the world. */
    scene->slot_count = 1;
    make_dead(scene, 0);
    scene->transforms[0] = (weft_node_transform){0};
    if (!weft_node_need_branch(scene, 0))
        return false;
    scene->states[0].flags = WEFT_NODE_INVISIBLE;
    *weft_branch_of(scene, 0) =
        (weft_branch){WEFT_IDENTITY, WEFT_NO_TINT, .closing = UINT64_MAX,
                      .group = weft_render_group_create(scene, 0), .layers = 1};
    return scene->groups.count &&
           weft_node_add(scene, 0, &(weft_node_init){.class = &weft_group_class}) == WEFT_ROOT;
}

void weft_graph_clear(weft_scene *scene)
{
    /* A destroy function may itself make and destroy nodes. */
    while (scene->node_count > 1) {
        weft_node_remove(scene, weft_first_child_of(scene, WEFT_ROOT));
        weft_scene_run_finalizers(scene);
    }
    weft_scene_run_finalizers(scene);
    if (scene->node_count)
        weft_node_remove(scene, WEFT_ROOT);
}

void weft_graph_close(weft_scene *scene)
{
    for (uint32_t i = 0; i < scene->groups.count; i++)
        weft_render_group_free(scene->groups.items[i]);
    weft_array_free(&scene->groups);
    if (scene->frames)
        weft_pool_free(scene->frames);
    weft_free(scene->frames);
    weft_array_free(&scene->ticking);
    weft_array_free(&scene->finalizers);
    weft_free(scene->states);
    weft_free(scene->drawable_memory);
    weft_free(scene->transforms);
    weft_free(scene->links);
    weft_pool_free(&scene->branches);
    weft_pool_free(&scene->extras);
    weft_array_free(&scene->changes);
}
