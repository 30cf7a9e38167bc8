/* The arrays that hold nodes. */
#include "graph.h"

enum {
    CACHE_LINE = 64,
    DEAD_GENERATION = 2,
    MIN_TRIMMED_SLOTS = 1 << 14, /* fewer are not worth giving back */
    TRIM_INTERVAL = 60           /* frames */
};

_Static_assert(sizeof(weft_node_drawable) == CACHE_LINE, "a drawable is one cache line");

static bool resize_array(void *items_address, size_t capacity, size_t item_size)
{
    uint32_t none = 0; /* so that it gets exactly this capacity */
    return weft_array_grow(items_address, &none, capacity, item_size);
}

static bool resize_drawables(weft_scene *scene, size_t capacity)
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
    if (!resize_array(&scene->states, capacity, sizeof *scene->states) ||
        !resize_array(&scene->transforms, capacity, sizeof *scene->transforms) ||
        !resize_array(&scene->links, capacity, sizeof *scene->links) ||
        !resize_drawables(scene, capacity))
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
    scene->peak_count =
        scene->node_count > scene->peak_count ? scene->node_count : scene->peak_count;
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

static bool is_alive(const weft_scene *scene, uint32_t node)
{
    return scene->states[node].generation % 2;
}

bool weft_graph_is_oversized(const weft_scene *scene)
{
    return scene->slot_count > MIN_TRIMMED_SLOTS && scene->node_count < scene->slot_count / 4 &&
           (scene->peak_count > 4 * scene->node_count + MIN_TRIMMED_SLOTS / 2 ||
            (scene->pass >= scene->next_trim && !is_alive(scene, scene->slot_count - 1)));
}

/* Moves the items that nodes have to a new pool with no gaps, unless memory runs out. */
static void compact_pool(weft_scene *scene, weft_pool *pool)
{
    bool is_branches = pool == &scene->branches;
    weft_pool compact = weft_pool_make(pool->engine, pool->kind, pool->item_size);
    for (uint32_t item = 0; (item = weft_pool_next(pool, item));) {
        if (!weft_pool_add(&compact)) {
            weft_pool_free(&compact);
            return;
        }
    }
    for (uint32_t node = 0, count = 0; node < scene->slot_count; node++) {
        weft_node_links *links = &scene->links[node];
        uint32_t item = is_branches ? links->branch : links->extras;
        if (!item)
            continue;
        memcpy(weft_pool_at(&compact, ++count), weft_pool_at(pool, item), pool->item_size);
        if (is_branches)
            links->branch = count;
        else
            links->extras = count & WEFT_MAX_INDEX;
    }
    weft_pool_free(pool);
    *pool = compact;
}

/* A handle holds its node's index, so no node can move, and only the slots after the last one are
 * given back. The rest are reused lowest first, so that the end empties in time. A generation is
 * never given out twice, so old handles stay stale when the arrays grow again. */
void weft_graph_trim(weft_scene *scene)
{
    while (!is_alive(scene, scene->slot_count - 1))
        scene->slot_count--;
    scene->first_free = 0;
    for (uint32_t node = scene->slot_count - 1; node > WEFT_ROOT; node--) {
        if (!is_alive(scene, node))
            make_dead(scene, node);
    }
    scene->peak_count = scene->node_count;
    scene->next_trim = scene->pass + TRIM_INTERVAL;

    /* Whatever cannot shrink stays as it is, which is no failure. */
    weft_mute_failures(true);
    scene->slot_capacity = scene->slot_count;
    resize_array(&scene->states, scene->slot_count, sizeof *scene->states);
    resize_array(&scene->transforms, scene->slot_count, sizeof *scene->transforms);
    resize_array(&scene->links, scene->slot_count, sizeof *scene->links);
    resize_drawables(scene, scene->slot_count);
    compact_pool(scene, &scene->branches);
    compact_pool(scene, &scene->extras);
    weft_mute_failures(false);

    if (!scene->ticking.count)
        weft_array_free(&scene->ticking);
    if (!scene->finalizers_reserved)
        weft_array_free(&scene->finalizers);
    weft_array_free(&scene->changes);
    scene->must_rebuild = true;
    weft_time_rates_invalidate(scene); /* so that no watch reads a slot that is gone */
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
