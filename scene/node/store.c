/* The arrays that hold nodes, and the list of those that changed. */
#include "nodes.h"

enum {
    CACHE_LINE = 64,
    DEAD_GENERATION = 2
};

_Static_assert(sizeof(weft_node_picture) == CACHE_LINE, "a picture is one cache line");

static bool grow_array(void *items_address, size_t capacity, size_t item_size)
{
    uint32_t none = 0; /* so that it grows to exactly this capacity */
    return weft_array_grow(items_address, &none, capacity, item_size);
}

static bool grow_pictures(weft_scene *scene, size_t capacity)
{
    size_t old_offset = (uintptr_t)scene->pictures - (uintptr_t)scene->picture_memory;
    char *memory = weft_reallocate(scene->picture_memory, (capacity + 1) * CACHE_LINE);
    if (!memory)
        return false;
    size_t offset = (CACHE_LINE - (uintptr_t)memory % CACHE_LINE) % CACHE_LINE;
    if (offset != old_offset)
        memmove(memory + offset, memory + old_offset, (size_t)scene->slot_count * CACHE_LINE);
    scene->picture_memory = memory;
    scene->pictures = (weft_node_picture *)(void *)(memory + offset);
    return true;
}

/* By a thirty-second: these arrays are most of what a sprite costs. */
static bool grow(weft_scene *scene)
{
    uint32_t capacity = scene->slot_capacity + scene->slot_capacity / 32 + 256;
    if (!grow_array(&scene->states, capacity, sizeof *scene->states) ||
        !grow_array(&scene->poses, capacity, sizeof *scene->poses) ||
        !grow_array(&scene->links, capacity, sizeof *scene->links) ||
        !grow_pictures(scene, capacity))
        return false;
    scene->slot_capacity = capacity;
    return true;
}

static void make_dead(weft_scene *scene, uint32_t node)
{
    scene->states[node] =
        (weft_node_state){.generation = DEAD_GENERATION, .flags = WEFT_NODE_UNSEEN};
    scene->pictures[node] = (weft_node_picture){0};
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
                                            .flags = WEFT_NODE_UNSEEN | WEFT_NODE_FRESH};
    scene->pictures[node] = (weft_node_picture){.uv = {0, 0, 1, 1}};
    scene->poses[node] = (weft_node_pose){.scale = {1, 1}};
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
    if (scene->pictures[node].material)
        weft_material_release(&scene->renderer->materials, scene->pictures[node].material);
    make_dead(scene, node);
    scene->node_count--;
}

weft_node_extras *weft_node_need_extras(weft_scene *scene, uint32_t node)
{
    if (!scene->links[node].extras)
        scene->links[node].extras = weft_pool_add(&scene->extras);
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
    weft_branch_of(scene, node)->batch =
        scene->poses[node].kind == WEFT_KIND_BATCH ? node
        : node ? weft_branch_of(scene, scene->pictures[node].parent)->batch
               : 0;
    if (node) {
        /* A draw function may give it a child that is drawn before the next settling. */
        const weft_branch *around = weft_branch_of(scene, scene->pictures[node].parent);
        weft_branch_of(scene, node)->list = around->list;
        weft_branch_of(scene, node)->space =
            weft_affine_multiply(around->space, weft_node_local(scene, node));
        weft_branch_of(scene, node)->tint =
            weft_tint_multiply(around->tint, links->color, links->opacity);
    }
    weft_node_flag(scene, node, WEFT_NODE_UNWATCHED, false);
    weft_node_note(scene, node, WEFT_NODE_BRANCH | WEFT_NODE_UNPLACED | WEFT_NODE_RESTYLED);
    return true;
}

void weft_node_note(weft_scene *scene, uint32_t node, unsigned flags)
{
    bool listed = weft_node_is(scene, node, WEFT_NODE_CHANGED);
    scene->unplaced_count += (flags & ~scene->states[node].flags & WEFT_NODE_UNPLACED) != 0;
    scene->states[node].stamp = scene->stamp;
    weft_node_flag(scene, node, flags | WEFT_NODE_CHANGED, true);

    /* Past a point it is quicker to start afresh. This also bounds the list between frames. */
    scene->must_rebuild |= scene->unplaced_count > scene->node_count / 4 + 64;
    if (!listed && !scene->must_rebuild && !weft_array_push(&scene->changes, node))
        scene->must_rebuild = true;
}

bool weft_nodes_open(weft_scene *scene)
{
    scene->branches = weft_pool_make(scene->core->slot, "branch", sizeof(weft_branch));
    scene->extras = weft_pool_make(scene->core->slot, "node", sizeof(weft_node_extras));
    scene->classes[WEFT_KIND_GROUP] = &weft_group_class;
    scene->classes[WEFT_KIND_CUSTOM] = &weft_custom_class;
    scene->classes[WEFT_KIND_SPRITE] = &weft_sprite_class;
    scene->classes[WEFT_KIND_BATCH] = &weft_batch_class;
    scene->must_rebuild = true;
    weft_compass_set(&scene->compass);
    if (!grow(scene))
        return false;

    /* Node 0 is the root's parent, and passes it the world. */
    scene->slot_count = 1;
    make_dead(scene, 0);
    scene->poses[0] = (weft_node_pose){0};
    if (!weft_node_need_branch(scene, 0))
        return false;
    scene->states[0].flags = WEFT_NODE_UNSEEN;
    *weft_branch_of(scene, 0) = (weft_branch){WEFT_IDENTITY, WEFT_NO_TINT, .closing = UINT64_MAX,
                                              .list = weft_lists_add(scene, 0), .layers = 1};
    return scene->lists.count &&
           weft_node_add(scene, 0, &(weft_node_birth){.class = &weft_group_class}) == WEFT_ROOT;
}

void weft_nodes_close(weft_scene *scene)
{
    weft_free(scene->states);
    weft_free(scene->picture_memory);
    weft_free(scene->poses);
    weft_free(scene->links);
    weft_pool_free(&scene->branches);
    weft_pool_free(&scene->extras);
    weft_array_free(&scene->changes);
}
