/* The arrays that hold nodes. */
#include "graph.h"

enum {
    DEAD_GENERATION = 2,
    MIN_TRIMMED_SLOTS = 1 << 14, /* fewer are not worth giving back */
    TRIM_INTERVAL = 60           /* frames */
};

static bool resize_array(void *items_address, size_t capacity, size_t item_size)
{
    uint32_t none = 0; /* so that it gets exactly this capacity */
    return weft_array_grow(items_address, &none, capacity, item_size);
}

static bool resize_table(weft_scene *scene, uint32_t column_count, size_t capacity)
{
    const weft_table_column *columns = scene->table.columns;
    bool ok = weft_table_resize(&scene->table, column_count, capacity);
    scene->states = columns[WEFT_NODE_STATES].cells;
    scene->linears = columns[WEFT_NODE_LINEARS].cells;
    scene->styles = columns[WEFT_NODE_STYLES].cells;
    scene->rects = columns[WEFT_NODE_RECTS].cells;
    scene->uvs = columns[WEFT_NODE_UVS].cells;
    return ok;
}

static bool resize_own_arrays(weft_scene *scene, size_t capacity)
{
    return resize_array(&scene->transforms, capacity, sizeof *scene->transforms) &&
           resize_array(&scene->links, capacity, sizeof *scene->links) &&
           resize_array(&scene->draw_slots, capacity, sizeof *scene->draw_slots);
}

/* Grows by only a thirty-second, because these arrays are most of a sprite's memory. */
static bool grow(weft_scene *scene)
{
    uint32_t capacity = scene->table.capacity + scene->table.capacity / 32 + 256;
    return resize_own_arrays(scene, capacity) && resize_table(scene, WEFT_NODE_VALUES, capacity);
}

bool weft_graph_need_column(weft_scene *scene, weft_node_column column)
{
    uint32_t first = scene->table.column_count;
    if (column >= first && !resize_table(scene, column + 1, scene->table.capacity))
        return false;
    for (; first <= column; first++)
        memset(scene->table.columns[first].cells, 0, scene->table.count * sizeof(weft_table_cell));
    return true;
}

static void make_dead(weft_scene *scene, uint32_t node)
{
    scene->states[node] = (weft_node_state){.generation = DEAD_GENERATION};
    scene->styles[node] = (weft_node_style){0};
    scene->links[node] = (weft_node_links){.next = scene->first_free};
    scene->first_free = node;
}

uint32_t weft_node_allocate(weft_scene *scene)
{
    uint32_t node = scene->first_free;
    if (node) {
        scene->first_free = scene->links[node].next;
    } else if (scene->table.count > WEFT_MAX_NODES) {
        weft_report(WEFT_ERROR_LIMIT, "an engine holds at most %d nodes", WEFT_MAX_NODES);
        return 0;
    } else if (scene->table.count < scene->table.capacity || grow(scene)) {
        node = scene->table.count++;
    } else {
        return 0;
    }
    /* Its row is sent when it is first drawn. */
    scene->states[node] = (weft_node_state){.generation = weft_next_generation(scene->core->slot),
                                            .flags = WEFT_NODE_CULLED | WEFT_NODE_STALE};
    scene->linears[node] = (weft_node_linear){1, 0, 0, 1};
    scene->styles[node] = (weft_node_style){.color = WEFT_WHITE, .opacity = 1};
    scene->rects[node] = (weft_node_rect){0};
    scene->uvs[node] = (weft_node_rect){0, 0, 1, 1};
    for (uint32_t column = WEFT_NODE_VALUES; column < scene->table.column_count; column++)
        ((weft_table_cell *)scene->table.columns[column].cells)[node] = (weft_table_cell){0};
    scene->transforms[node] = (weft_node_transform){.scale = {1, 1}};
    scene->links[node] = (weft_node_links){0};
    scene->draw_slots[node] = 0;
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
        weft_retained_drop(scene->renderer, &extras->retained);
        weft_free(extras->name);
        weft_free(extras->state);
        weft_pool_remove(&scene->extras, links->extras);
    }
    if (links->branch)
        weft_pool_remove(&scene->branches, links->branch);
    if (scene->styles[node].material)
        weft_material_release(&scene->renderer->materials, scene->styles[node].material);
    if (weft_effects_of(scene, node))
        weft_palette_release(scene->renderer, weft_effects_of(scene, node)->palette);
    /* The frame under way must learn that the row is no longer as it was uploaded. */
    if (scene->renderer->stage != WEFT_STAGE_IDLE)
        weft_table_mark(&scene->table, WEFT_NODE_STATES, node);
    make_dead(scene, node);
    scene->node_count--;
}

weft_node_extras *weft_node_need_extras(weft_scene *scene, uint32_t node)
{
    if (scene->links[node].extras)
        return weft_extras_of(scene, node);
    scene->links[node].extras = weft_pool_add(&scene->extras) & WEFT_MAX_INDEX;
    weft_node_extras *extras = weft_extras_of(scene, node);
    if (extras)
        extras->changed_pass = (uint32_t)scene->pass;
    return extras;
}

bool weft_node_need_branch(weft_scene *scene, uint32_t node)
{
    weft_node_links *links = &scene->links[node];
    if (links->branch)
        return true;
    links->branch = weft_pool_add(&scene->branches);
    if (!links->branch)
        return false;
    scene->states[node].flags |= WEFT_NODE_BRANCH;
    weft_branch_of(scene, node)->is_watched = weft_node_has_flag(scene, node, WEFT_NODE_WATCHED);
    if (node) {
        weft_branch_inherit(scene, node);
        weft_branch_of(scene, node)->material =
            weft_material_for_children(scene, node, weft_branch_around(scene, node)->material);
    }
    return true;
}

bool weft_graph_is_oversized(const weft_scene *scene)
{
    return scene->table.count > MIN_TRIMMED_SLOTS && scene->node_count < scene->table.count / 4 &&
           (scene->peak_count > 4 * scene->node_count + MIN_TRIMMED_SLOTS / 2 ||
            (scene->pass >= scene->next_trim &&
             !weft_node_is_alive(scene, scene->table.count - 1)));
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
    for (uint32_t node = 0, count = 0; node < scene->table.count; node++) {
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
    while (!weft_node_is_alive(scene, scene->table.count - 1))
        scene->table.count--;
    scene->first_free = 0;
    for (uint32_t node = scene->table.count - 1; node > WEFT_ROOT; node--) {
        if (!weft_node_is_alive(scene, node))
            make_dead(scene, node);
    }
    scene->peak_count = scene->node_count;
    scene->next_trim = scene->pass + TRIM_INTERVAL;

    /* Whatever cannot shrink stays as it is, which is no failure. */
    weft_mute_failures(true);
    resize_table(scene, WEFT_NODE_VALUES, scene->table.count);
    resize_own_arrays(scene, scene->table.count);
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
    scene->table.count = 1;
    make_dead(scene, 0);
    scene->linears[0] = (weft_node_linear){0};
    scene->rects[0] = scene->uvs[0] = (weft_node_rect){0};
    scene->transforms[0] = (weft_node_transform){0};
    scene->draw_slots[0] = 0;
    scene->renderer->encoder->frame_queue->nodes = &scene->table;
    return weft_node_need_branch(scene, 0) &&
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
    weft_array_free(&scene->spaces);
    if (scene->frames)
        weft_pool_free(scene->frames);
    weft_free(scene->frames);
    weft_array_free(&scene->ticking);
    weft_array_free(&scene->finalizers);
    scene->renderer->encoder->frame_queue->nodes = NULL;
    weft_table_free(&scene->table, scene->renderer->device);
    weft_free(scene->draw_slots);
    weft_free(scene->transforms);
    weft_free(scene->links);
    weft_pool_free(&scene->branches);
    weft_pool_free(&scene->extras);
    weft_array_free(&scene->changes);
}
