/* Finds canvases, and decides how long what is on them lasts. */
#include "canvas.h"

#include "scene/behavior/actions/fixed_step.h"

typedef struct canvas_table {
    WEFT_ARRAY(weft_canvas) canvases;
    weft_hash_map by_place; /* to an index plus one */
    uint32_t latest;        /* an index, which may be out of range */

    /* A new epoch begins with each update, or with the first call since a frame was drawn. */
    uint64_t epoch;
    bool has_drawn, has_begun_early;
} canvas_table;

static const weft_node_class canvas_class = {"immediate", .is_internal = true};

static uint32_t hash_of(weft_node parent, int z)
{
    return weft_hash_pair(weft_node_index(parent), (uint32_t)z);
}

static void remove_steps(weft_scene *scene, weft_canvas *canvas, uint32_t first)
{
    while (canvas->steps.count > first) {
        const weft_node node = canvas->steps.items[--canvas->steps.count].node;
        if (weft_node_lookup(node))
            weft_node_remove(scene, weft_node_index(node));
    }
}

static float begin_update(weft_scene *scene, void *state, float seconds)
{
    (void)scene;
    canvas_table *table = state;
    table->epoch += !table->has_begun_early;
    table->has_drawn = table->has_begun_early = false;
    return seconds;
}

static void end_update(weft_scene *scene, void *state, float seconds)
{
    (void)scene, (void)seconds;
    ((canvas_table *)state)->has_begun_early = false;
}

static bool remove_unused(weft_scene *scene, void *state)
{
    canvas_table *table = state;
    const uint64_t fixed_epoch = weft_fixed_steps_of(scene).begun;
    uint32_t kept = 0;
    table->has_drawn = true;
    table->has_begun_early = false;
    /* The map keeps its room, so filling it again cannot fail. */
    weft_hash_map_clear(&table->by_place);
    for (uint32_t i = 0; i < table->canvases.count; i++) {
        weft_canvas canvas = table->canvases.items[i];
        const bool is_alive = weft_node_lookup(canvas.node);
        if (is_alive && canvas.epoch == (canvas.is_fixed ? fixed_epoch : table->epoch)) {
            remove_steps(scene, &canvas, canvas.used);
            table->canvases.items[kept++] = canvas;
            (void)weft_hash_map_insert(&table->by_place, hash_of(canvas.parent, canvas.z), kept);
            continue;
        }
        if (is_alive)
            weft_node_remove(scene, weft_node_index(canvas.node));
        weft_array_free(&canvas.steps);
    }
    table->canvases.count = kept;
    return true;
}

static void release(weft_scene *scene, void *state)
{
    canvas_table *table = state;
    remove_unused(scene, table);
    weft_array_free(&table->canvases);
    weft_hash_map_free(&table->by_place);
}

static const weft_feature immediate_feature = {
    WEFT_FEATURE_IMMEDIATE,     sizeof(canvas_table),          .before_input = begin_update,
    .after_update = end_update, .before_visit = remove_unused, .release = release};

static bool is_at(const weft_canvas *canvas, weft_node parent, int z, bool is_fixed)
{
    return canvas->parent.id == parent.id && canvas->z == z && canvas->is_fixed == is_fixed;
}

/* Sets `latest`. */
static bool find_or_add(weft_scene *scene, canvas_table *table, weft_canvas place)
{
    const uint32_t hash = hash_of(place.parent, place.z);
    weft_hash_map_search search = weft_hash_map_find(&table->by_place, hash);
    for (uint32_t found; (found = weft_hash_map_next(&search));) {
        table->latest = found - 1;
        if (is_at(&table->canvases.items[table->latest], place.parent, place.z, place.is_fixed))
            return true;
    }
    const uint32_t node = weft_array_make_room(&table->canvases, 1)
                              ? weft_node_add(scene, weft_node_index(place.parent),
                                              &(weft_node_init){.class = &canvas_class})
                              : 0;
    if (node && !weft_hash_map_insert(&table->by_place, hash, table->canvases.count + 1)) {
        weft_node_remove(scene, node);
        return false;
    }
    if (!node)
        return false;
    place.node = weft_node_handle(scene, node);
    table->latest = table->canvases.count;
    table->canvases.items[table->canvases.count++] = place;
    return weft_node_set_z(place.node, place.z);
}

weft_canvas *weft_canvas_at(weft_scene *scene, weft_node parent, int z)
{
    canvas_table *table = weft_feature_need(scene, &immediate_feature);
    if (!table)
        return NULL;
    if (table->has_drawn || !table->epoch) {
        table->epoch++;
        table->has_drawn = false;
        table->has_begun_early = true;
    }
    const weft_fixed_steps fixed = weft_fixed_steps_of(scene);
    const uint64_t epoch = fixed.is_stepping ? fixed.begun : table->epoch;
    if (WEFT_RARELY(table->latest >= table->canvases.count ||
                    !is_at(&table->canvases.items[table->latest], parent, z, fixed.is_stepping)) &&
        !find_or_add(scene, table, (weft_canvas){parent, .z = z, .is_fixed = fixed.is_stepping}))
        return NULL;
    weft_canvas *canvas = &table->canvases.items[table->latest];
    if (WEFT_RARELY(canvas->epoch != epoch)) {
        canvas->used = 0;
        canvas->open_quads = NULL;
        canvas->epoch = epoch;
    }
    return canvas;
}

weft_canvas_step *weft_canvas_next_step(weft_scene *scene, weft_canvas *canvas, weft_step_kind kind)
{
    canvas->open_quads = NULL;
    if (canvas->used < canvas->steps.count && canvas->steps.items[canvas->used].kind != kind)
        remove_steps(scene, canvas, canvas->used);
    if (canvas->used == canvas->steps.count &&
        !weft_array_push(&canvas->steps, (weft_canvas_step){.kind = kind}))
        return NULL;
    return &canvas->steps.items[canvas->used++];
}
