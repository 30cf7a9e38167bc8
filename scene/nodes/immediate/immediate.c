/* The immediate calls, and the node that holds a run of their quads. */
#include "canvas.h"

#include "engine/math/sincos.h"
#include "renderer/resources/blend.h"
#include "scene/nodes/text/text.h"

#include <weft/clock.h>
#include <weft/immediate.h>

typedef struct quad_run {
    uint32_t material; /* retained */
    uint32_t texture;
    weft_blend blend;
    uint32_t end;
    weft_vec2 size; /* of the whole texture, in units */
} quad_run;

typedef struct weft_quad_list {
    WEFT_ARRAY(weft_packed_quad) quads;
    WEFT_ARRAY(quad_run) runs;
} quad_list;

static void place_on_cpu(weft_packed_quad *quad, const weft_geometry_writer *writer)
{
    const weft_simd_affine transform = weft_simd_affine_make(writer->transform);
    f32x4_store(quad->corners, weft_transform_pair(&transform, f32x4_load(quad->corners)));
    f32x4_store(quad->corners + 4, weft_transform_pair(&transform, f32x4_load(quad->corners + 4)));
    quad->color = weft_tint_premultiply(
        weft_tint_multiply(writer->tint, weft_color_unpremultiply(quad->color), 1));
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    const quad_list *list = weft_node_kind_state(scene, node);
    weft_command_builder builder = weft_builder_begin(writer);
    bool ok = weft_builder_reserve_quads(&builder, list->quads.count);
    for (uint32_t run = 0, i = 0; ok && run < list->runs.count; run++) {
        for (const uint32_t first = i; ok && i < list->runs.items[run].end; i++) {
            const weft_packed_quad *from = &list->quads.items[i];
            if (i == first || !weft_same_bytes(from->uv, from[-1].uv, sizeof from->uv))
                ok = weft_builder_begin_primitive(&builder, from->uv, (weft_color){0});
            weft_packed_quad *quad = weft_builder_add_quads(&builder, 1);
            *quad = *from;
            quad->primitive = builder.primitive;
            if (WEFT_RARELY(!(writer->primitive_flags & WEFT_PRIMITIVE_LOCAL)))
                place_on_cpu(quad, writer);
        }
        ok = ok && weft_builder_end_quads(&builder, list->runs.items[run].material);
    }
    return ok;
}

static void clear(weft_scene *scene, quad_list *list)
{
    while (list->runs.count)
        weft_material_drop(weft_scene_renderer(scene),
                           &list->runs.items[--list->runs.count].material);
    list->quads.count = 0;
}

static void release(weft_scene *scene, uint32_t node)
{
    quad_list *list = weft_node_kind_state(scene, node);
    clear(scene, list);
    weft_array_free(&list->quads);
    weft_array_free(&list->runs);
}

static const weft_node_class quads_class = {"immediate", .draw = draw, .release = release};

/* The node of the canvas's last step if that is a run of quads, or else of a new one. */
static uint32_t need_quads(weft_scene *scene, weft_canvas *canvas)
{
    weft_canvas_step *step = canvas->used ? &canvas->steps.items[canvas->used - 1] : NULL;
    if (step && step->kind == WEFT_STEP_QUADS && step->node.id)
        return weft_node_index(step->node);
    if (!(step = weft_canvas_next_step(scene, canvas, WEFT_STEP_QUADS)))
        return 0;
    const weft_node_init init = {&quads_class,
                                 WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_UNBOUNDED,
                                 .state_size = sizeof(quad_list)};
    if (step->node.id)
        clear(scene, weft_node_kind_state(scene, weft_node_index(step->node)));
    else
        step->node =
            weft_node_handle(scene, weft_node_add(scene, weft_node_index(canvas->node), &init));
    return weft_node_index(step->node);
}

static bool begin_run(weft_scene *scene, uint32_t node, uint32_t texture, weft_blend blend)
{
    weft_renderer *renderer = weft_scene_renderer(scene);
    quad_list *list = weft_node_kind_state(scene, node);
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = texture;
    key.blend = blend ? blend : key.blend;
    quad_run run = {0, texture, blend, list->quads.count,
                    weft_vec2_scale(weft_texture_size_of(renderer, texture),
                                    1 / weft_texture_density_of(renderer, texture))};
    if (!weft_check_blend(blend) || !weft_array_make_room(&list->runs, 1) ||
        !weft_material_hold(renderer, &run.material, key))
        return false;
    list->runs.items[list->runs.count++] = run;
    return true;
}

static bool continues(const quad_list *list, uint32_t texture, weft_blend blend)
{
    return list->runs.count && weft_array_last(&list->runs)->texture == texture &&
           weft_array_last(&list->runs)->blend == blend;
}

static bool open_run(weft_scene *scene, weft_canvas *canvas, uint32_t texture, weft_blend blend)
{
    const uint32_t node = need_quads(scene, canvas);
    canvas->open_quads = node ? weft_node_kind_state(scene, node) : NULL;
    return canvas->open_quads && weft_array_make_room(&canvas->open_quads->quads, 1) &&
           (continues(canvas->open_quads, texture, blend) ||
            begin_run(scene, node, texture, blend));
}

/* Adds a quad for the caller to fill, and gives its texture's size. NULL after a report. */
static inline weft_packed_quad *add_quad(weft_scene *scene, weft_canvas *canvas, uint32_t texture,
                                         weft_blend blend, weft_vec2 *size)
{
    quad_list *list = canvas ? canvas->open_quads : NULL;
    if (WEFT_RARELY(!list || list->quads.count == list->quads.capacity ||
                    !continues(list, texture, blend))) {
        if (!canvas || !open_run(scene, canvas, texture, blend))
            return NULL;
        list = canvas->open_quads;
    }
    quad_run *run = weft_array_last(&list->runs);
    run->end++;
    *size = run->size;
    return &list->quads.items[list->quads.count++];
}

/* `left` and `right` are two corners each, measured from the pivot. */
static inline void place_sprite(const weft_scene *scene, weft_packed_quad *quad, f32x4 left,
                                f32x4 right, const weft_immediate_sprite_desc *desc)
{
    if (desc->scale.x != 0 || desc->scale.y != 0) {
        left = f32x4_mul(left, f32x4_pair(desc->scale.x, desc->scale.y));
        right = f32x4_mul(right, f32x4_pair(desc->scale.x, desc->scale.y));
    }
    if (desc->rotation != 0) {
        float turn[4];
        f32x4_store(turn, weft_sincos_lookup(weft_scene_sincos(scene), desc->rotation));
        const weft_simd_affine rotation =
            weft_simd_affine_make((weft_affine){turn[0], turn[1], -turn[1], turn[0], 0, 0});
        left = weft_transform_pair(&rotation, left);
        right = weft_transform_pair(&rotation, right);
    }
    const f32x4 position = f32x4_pair(desc->position.x, desc->position.y);
    f32x4_store(quad->corners, f32x4_add(left, position));
    f32x4_store(quad->corners + 4, f32x4_add(right, position));
    quad->color = weft_color_premultiply(weft_color_or_white(desc->color));
}

bool weft_immediate_sprite(weft_node parent, int z, const weft_immediate_sprite_desc *desc)
{
    desc = desc ? desc : &(const weft_immediate_sprite_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene)
        return false;
    if (!isfinite(desc->position.x + desc->position.y + desc->rotation + desc->scale.x +
                  desc->scale.y))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a position, a rotation and a scale must be finite");
    const uint32_t index =
        desc->frame.id ? weft_pool_resolve(weft_scene_frames(scene), desc->frame.id) : 0;
    const weft_frame_entry *frame = index ? weft_frame_at(scene, index) : NULL;
    if (frame && frame->is_polygon)
        return weft_fail(WEFT_ERROR_UNSUPPORTED, "a frame that is a polygon needs a sprite node");
    const uint32_t texture = frame ? frame->texture
                             : desc->frame.id
                                 ? 0
                                 : weft_scene_texture(scene, desc->image, desc->texture, 0);
    weft_vec2 size;
    weft_packed_quad *quad =
        texture ? add_quad(scene, weft_canvas_at(scene, parent, z), texture, desc->blend, &size)
                : NULL;
    if (!quad)
        return false;
    memcpy(quad->uv, frame ? frame->uv : weft_whole_frame, sizeof quad->uv);
    const f32x4 pivot =
        frame ? f32x4_pair(frame->pivot.x * frame->size.x, frame->pivot.y * frame->size.y)
              : f32x4_pair(size.x / 2, size.y / 2);
    const f32x4 left = frame ? f32x4_load(frame->corners) : f32x4_make(0, 0, 0, size.y);
    const f32x4 right =
        frame ? f32x4_load(frame->corners + 4) : f32x4_make(size.x, 0, size.x, size.y);
    place_sprite(scene, quad, f32x4_sub(left, pivot), f32x4_sub(right, pivot), desc);
    return true;
}

bool weft_immediate_rect(weft_node parent, int z, weft_rect rect, weft_color color)
{
    weft_scene *scene = weft_node_scene(parent);
    weft_vec2 size;
    weft_packed_quad *quad =
        scene && weft_check_rect(rect, "a rectangle")
            ? add_quad(scene, weft_canvas_at(scene, parent, z),
                       weft_white_texture(weft_scene_renderer(scene)), WEFT_BLEND_NORMAL, &size)
            : NULL;
    if (!quad)
        return false;
    *quad = (weft_packed_quad){.uv = {0, 0, 1, 1}, .color = weft_color_premultiply(color)};
    memcpy(quad->corners, weft_quad_of_rect(rect, color).corners, sizeof quad->corners);
    return true;
}

static weft_canvas_step *next_step(weft_node parent, int z, weft_step_kind kind,
                                   weft_canvas **canvas)
{
    weft_scene *scene = weft_node_scene(parent);
    *canvas = scene ? weft_canvas_at(scene, parent, z) : NULL;
    return *canvas ? weft_canvas_next_step(scene, *canvas, kind) : NULL;
}

/* A step that has failed is taken back, so that what its node last showed is not drawn. */
static bool end_step(weft_canvas *canvas, const weft_canvas_step *step, weft_vec2 position, bool ok)
{
    ok = ok && weft_node_teleport(step->node, position);
    canvas->used -= !ok;
    return ok;
}

bool weft_immediate_shape(weft_node parent, int z, const weft_shape_desc *desc)
{
    desc = desc ? desc : &(const weft_shape_desc){0};
    weft_canvas *canvas;
    weft_canvas_step *step = next_step(parent, z, WEFT_STEP_SHAPE, &canvas);
    return step &&
           end_step(canvas, step, desc->position,
                    step->node.id ? weft_shape_set(step->node, desc)
                                  : (step->node = weft_shape_create(canvas->node, desc)).id != 0);
}

/* To a shape, a colour of all zeros would be the default. */
bool weft_immediate_line(weft_node parent, int z, weft_vec2 from, weft_vec2 to, float width,
                         weft_color color)
{
    color.r |= !color.a;
    return weft_immediate_shape(parent, z,
                                &(weft_shape_desc){.figure = WEFT_FIGURE_POLYLINE,
                                                   .points = (const weft_vec2[]){from, to},
                                                   .point_count = 2,
                                                   .stroke = color,
                                                   .stroke_width = width});
}

bool weft_immediate_circle(weft_node parent, int z, weft_vec2 center, float radius,
                           weft_color color)
{
    color.r |= !color.a;
    return weft_immediate_shape(
        parent, z,
        &(weft_shape_desc){
            .position = center, .figure = WEFT_FIGURE_CIRCLE, .radius = radius, .fill = color});
}

bool weft_immediate_text(weft_node parent, int z, const weft_label_desc *desc)
{
    desc = desc ? desc : &(const weft_label_desc){0};
    weft_canvas *canvas;
    weft_canvas_step *step = next_step(parent, z, WEFT_STEP_LABEL, &canvas);
    if (!step)
        return false;
    bool ok = step->node.id ? weft_label_assign(weft_label_of(step->node), desc)
                            : (step->node = weft_label_create(canvas->node, desc)).id != 0;
    return end_step(canvas, step, desc->position,
                    ok && weft_node_set_color(step->node, weft_color_or_white(desc->color)));
}
