/* The sprite batch node, which draws its descendants from one quad buffer. A descendant's draw slot
 * is its index in that buffer, plus one. */
#include "scene/nodes/sprite/sprites.h"
#include "scene/render/emit.h"

/* Quads of one material, or one polygon sprite, which no quad can stand for. */
typedef struct quad_run {
    uint32_t material;
    uint32_t first, count;
    uint32_t polygon;
} quad_run;

typedef struct batch_state {
    uint32_t buffer;
    WEFT_ARRAY(quad_run) runs;
    bool up_to_date;
} batch_state;

static const char *texture_label(const weft_scene *scene, uint32_t texture)
{
    const char *path = weft_texture_at(scene->renderer, texture)->path;
    return path ? path : "a texture made from pixels";
}

static bool accepts(const weft_scene *scene, uint32_t batch, const weft_node_class *class,
                    uint32_t texture)
{
    uint32_t own = weft_material_key_of(scene, batch).texture;
    if (class == &weft_group_class || (class == &weft_sprite_class && texture == own))
        return true;
    if (class != &weft_sprite_class)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "a batch node holds only sprites and groups; put this node beside it");
    return weft_fail(
        WEFT_ERROR_ARGUMENT,
        "the batch node draws with one texture (%s), and this sprite has another (%s); "
        "put the sprite beside it, or use a group, which batches by itself",
        texture_label(scene, own), texture_label(scene, texture));
}

static void invalidate(weft_scene *scene, uint32_t batch)
{
    ((batch_state *)weft_node_kind_state(scene, batch))->up_to_date = false;
}

static void update(weft_scene *scene, uint32_t batch, uint32_t node)
{
    batch_state *state = weft_node_kind_state(scene, batch);
    uint32_t draw_slot = scene->drawables[node].draw_slot;
    if (!draw_slot || !weft_node_has_flag(scene, node, WEFT_NODE_QUAD))
        state->up_to_date = false;
    if (!state->up_to_date)
        return;
    weft_packed_quad quad = weft_node_quad(scene, node);
    weft_quad_buffer_put(weft_quad_buffer_at(scene->renderer, state->buffer), draw_slot - 1, &quad);
}

static void clear_runs(weft_scene *scene, batch_state *state)
{
    for (uint32_t i = 0; i < state->runs.count; i++)
        weft_material_release(&scene->renderer->materials, state->runs.items[i].material);
    state->runs.count = 0;
}

static bool extend(weft_scene *scene, batch_state *state, quad_run next)
{
    if (state->runs.count && !next.polygon) {
        quad_run *last = weft_array_last(&state->runs);
        if (last->material == next.material && !last->polygon) {
            last->count += next.count;
            return true;
        }
    }
    if (!weft_array_push(&state->runs, next))
        return false;
    weft_material_retain(&scene->renderer->materials, next.material);
    return true;
}

/* Writes every quad again. The buffer compares, so only those that differ are uploaded. */
static bool refill(weft_scene *scene, uint32_t batch, batch_state *state)
{
    weft_quad_buffer_entry *buffer = weft_quad_buffer_at(scene->renderer, state->buffer);
    uint32_t count = 0;
    clear_runs(scene, state);
    for (weft_walk walk = weft_walk_from(batch); walk.node; weft_walk_step(scene, &walk)) {
        uint32_t node = walk.node;
        if (walk.phase != WEFT_WALK_NODE || scene->transforms[node].kind != WEFT_KIND_SPRITE)
            continue;
        bool is_quad = weft_node_has_flag(scene, node, WEFT_NODE_QUAD);
        weft_packed_quad quad = weft_node_quad(scene, node);
        quad_run next = {weft_material_of(scene, node), count, is_quad, is_quad ? 0 : node};
        if (!extend(scene, state, next) || (is_quad && !weft_quad_buffer_put(buffer, count, &quad)))
            return false;
        count += is_quad;
        scene->drawables[node].draw_slot = is_quad ? count : WEFT_NO_SLOT;
    }
    buffer->quads.count = count;
    state->up_to_date = true;
    return true;
}

static bool draw_polygon(weft_scene *scene, const quad_run *part)
{
    weft_geometry_writer *writer = &scene->renderer->encoder->writer, of_batch = *writer;
    if (weft_node_has_flag(scene, part->polygon, WEFT_NODE_INVISIBLE))
        return true;
    weft_writer_set_node(scene, part->polygon);
    writer->transform = weft_affine_multiply(of_batch.transform, writer->transform);
    bool ok = weft_sprite_draw_geometry(scene, part->polygon, writer, part->material);
    *writer = of_batch;
    return ok;
}

static bool draw(weft_scene *scene, uint32_t batch, const weft_geometry_writer *writer)
{
    (void)writer;
    batch_state *state = weft_node_kind_state(scene, batch);
    bool ok = state->up_to_date || refill(scene, batch, state);
    for (uint32_t i = 0; ok && i < state->runs.count; i++) {
        const quad_run *part = &state->runs.items[i];
        ok = part->polygon ? draw_polygon(scene, part)
                           : weft_quad_buffer_submit(scene->renderer, state->buffer, part->first,
                                                     part->count, part->material, WEFT_IDENTITY, 0);
    }
    return ok;
}

static void release(weft_scene *scene, uint32_t batch)
{
    batch_state *state = weft_node_kind_state(scene, batch);
    clear_runs(scene, state);
    weft_array_free(&state->runs);
    if (state->buffer)
        weft_quad_buffer_release(scene->renderer, state->buffer);
}

static const weft_node_class batch_class = {
    "batch", .draw = draw, .release = release,
    .batch = &(const weft_batch_class){accepts, invalidate, update}};

static uint32_t choose_texture(weft_scene *scene, const weft_batch_desc *desc)
{
    if (!desc->atlas)
        return weft_scene_texture(scene, desc->image, desc->texture, 0);
    weft_sheet sheet =
        weft_sheet_create(scene->core->handle, &(weft_sheet_desc){.path = desc->atlas});
    return sheet.id ? weft_sheet_first_texture(scene, weft_id_index(sheet.id)) : 0;
}

weft_node weft_batch_create(weft_node parent, const weft_batch_desc *desc)
{
    desc = desc ? desc : &(const weft_batch_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    uint32_t texture = scene ? choose_texture(scene, desc) : 0;
    weft_node_init init = {
        &batch_class,         WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_UNBOUNDED,
        desc->name,           desc->position,
        {.texture = texture}, .state_size = sizeof(batch_state)};
    uint32_t node = texture ? weft_node_add(scene, weft_node_index(parent), &init) : 0;
    if (!node)
        return (weft_node){0};
    batch_state *state = weft_node_kind_state(scene, node);
    state->buffer = weft_quad_buffer_add(scene->renderer);
    if (state->buffer && weft_node_need_branch(scene, node))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}
