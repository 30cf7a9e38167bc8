/* The trail node: an anti-aliased ribbon through the points that the node has recently passed. */
#include "particle_feature.h"
#include "renderer/resources/blend.h"
#include "scene/nodes/shape/tessellation.h"

enum {
    MAX_POINTS = 4096
};

typedef struct point {
    weft_vec2 at;
    float age; /* as a fraction of its life */
} point;

typedef struct trail_state {
    weft_simulation_space simulation;
    weft_trail_desc desc;
    WEFT_ARRAY(point) points; /* oldest first */
} trail_state;

static weft_vec2 head_of(const weft_scene *scene, uint32_t node)
{
    weft_affine transform = weft_to_simulation_space(scene, node);
    return (weft_vec2){transform.tx, transform.ty};
}

/* Removes expired points. The tail slides along its last segment, so that it shortens smoothly. */
static void expire(trail_state *t)
{
    point *points = t->points.items;
    uint32_t dead = t->points.count == MAX_POINTS;
    while (dead + 1 < t->points.count && points[dead + 1].age >= 1)
        dead++;
    t->points.count -= dead;
    memmove(points, points + dead, t->points.count * sizeof *points);
    if (t->points.count > 1 && points[0].age > 1) {
        float fraction = (points[0].age - 1) / (points[0].age - points[1].age);
        points[0] = (point){weft_vec2_lerp(points[0].at, points[1].at, fraction), 1};
    }
}

static bool advance(weft_scene *scene, uint32_t node, float seconds)
{
    trail_state *t = weft_node_kind_state(scene, node);
    point head = {head_of(scene, node), 0};
    bool was_still = t->points.count == 1;
    for (uint32_t i = 0; i < t->points.count; i++)
        t->points.items[i].age += fminf(seconds / t->desc.life, 1e6f);
    if (!t->points.count || weft_vec2_length(weft_vec2_subtract(
                                head.at, weft_array_last(&t->points)->at)) >= t->desc.spacing) {
        if (!weft_array_push(&t->points, head))
            return true;
    }
    expire(t);
    if (t->points.count == 1)
        t->points.items[0].age = 0;
    if (was_still && t->points.count == 1)
        return true;
    weft_box box = WEFT_EMPTY_BOX;
    for (uint32_t i = 0; i < t->points.count; i++)
        box = weft_box_union(box, vec2_box(t->points.items[i].at));
    weft_simulation_set_bounds(scene, node, box);
    return true;
}

/* Adds four vertices across the ribbon, and joins them to the previous four. The outer two are the
 * transparent edge of the fringe. */
static bool add_cross_section(weft_triangles *out, const weft_trail_desc *desc,
                              weft_pixel_scale pixel_scale, point p, weft_vec2 normal,
                              weft_vec2 next_normal)
{
    weft_vec2 fringe = weft_fringe(pixel_scale, normal, next_normal);
    weft_vec2 across = weft_vec2_scale(weft_vec2_add(normal, next_normal),
                                       1 / fmaxf(1 + weft_vec2_dot(normal, next_normal), 0.5f));
    float width = desc->width + (desc->end_width - desc->width) * p.age;
    float pixels = weft_max(weft_pixels_across(pixel_scale, normal),
                            weft_pixels_across(pixel_scale, next_normal));
    float coverage = fminf(width * pixels, 1);
    weft_vec2 edge = coverage < 1 ? fringe : weft_vec2_scale(across, width / 2);

    f32x4 from = f32x4_widen_bytes(&desc->color), to = f32x4_widen_bytes(&desc->end_color);
    weft_color color;
    f32x4_narrow_to_bytes(
        f32x4_mul(f32x4_add_product(from, f32x4_sub(to, from), f32x4_splat(p.age)),
                  f32x4_make(1, 1, 1, coverage)),
        &color);
    uint32_t first = out->vertices.count;
    for (int i = 0; i < 4; i++) {
        bool is_inner = i == 1 || i == 2;
        weft_vec2 offset = vec2_mul_add(edge, fringe, is_inner ? -1 : 1);
        weft_vertex vertex = {vec2_mul_add(p.at, offset, i < 2 ? 1 : -1),
                              {1 - p.age, i < 2 ? 0.0f : 1.0f},
                              is_inner ? color : (weft_color){0}};
        uint32_t at = first + (uint32_t)i;
        if (!weft_array_push(&out->vertices, vertex) ||
            (first && i &&
             !(weft_triangles_add(out, at - 5, at - 4, at - 1) &&
               weft_triangles_add(out, at, at - 1, at - 4))))
            return false;
    }
    return true;
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *given)
{
    const trail_state *t = weft_node_kind_state(scene, node);
    if (t->points.count < 2)
        return true;
    weft_triangles *ribbon =
        &((weft_particle_state *)weft_feature_state(scene, &weft_particles_feature))->ribbon;
    weft_geometry_writer writer = weft_simulation_writer(scene, node, given);
    weft_stretch view = weft_drawing_view_stretch(scene, node);
    weft_pixel_scale pixel_scale = {.stretch = weft_stretch_through(writer.transform, view)};
    /* The node may have moved since it was last advanced. A head that is close to the last point
     * replaces that point, since the direction of so short a segment would be unstable. */
    point head = {head_of(scene, node), 0};
    uint32_t last = t->points.count;
    last -= weft_vec2_length(weft_vec2_subtract(head.at, t->points.items[last - 1].at)) <
            t->desc.spacing;
    head.age = last < t->points.count ? t->points.items[last].age : 0;

    weft_triangles_clear(ribbon);
    weft_vec2 normal = {0};
    for (uint32_t i = 0; i <= last; i++) {
        point p = i < last ? t->points.items[i] : head;
        weft_vec2 next = i + 1 < last ? t->points.items[i + 1].at : head.at;
        weft_vec2 ahead =
            i < last ? vec2_left_perp(vec2_unit(weft_vec2_subtract(next, p.at))) : normal;
        if (!add_cross_section(ribbon, &t->desc, pixel_scale, p, i ? normal : ahead, ahead))
            return false;
        normal = ahead;
    }
    weft_triangles_desc triangles = weft_triangles_describe(ribbon);
    return weft_writer_triangles(&writer, weft_material_of(scene, node), &triangles);
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_array_free(&((trail_state *)weft_node_kind_state(scene, node))->points);
}

static bool clear(weft_scene *scene, uint32_t node)
{
    ((trail_state *)weft_node_kind_state(scene, node))->points.count = 0;
    return weft_simulation_set_bounds(scene, node, WEFT_EMPTY_BOX);
}

static void teleported(weft_scene *scene, uint32_t node, uint32_t moved)
{
    const trail_state *t = weft_node_kind_state(scene, node);
    if (node == moved || t->simulation.space != WEFT_SPACE_PARENT)
        clear(scene, node);
}

static const weft_node_class trail_class = {"trail", .draw = draw, .advance = advance,
                                            .teleported = teleported, .release = release};

/* Validates the descriptor, and fills in its defaults. */
static bool resolve_desc(weft_trail_desc *desc)
{
    const float values[] = {desc->life, desc->width, desc->end_width, desc->spacing};
    for (size_t i = 0; i < WEFT_COUNT_OF(values); i++) {
        if (!(values[i] >= 0 && values[i] <= 1e9f))
            return weft_fail(WEFT_ERROR_ARGUMENT,
                             "a trail's life, widths and spacing must be from 0 to 1e9, unlike %g",
                             (double)values[i]);
    }
    if ((unsigned)desc->space > WEFT_SPACE_PARENT)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a trail is left in the world or in its parent");
    desc->life = desc->life > 0 ? desc->life : 0.5f;
    desc->width = desc->width > 0 ? desc->width : 8;
    desc->spacing = desc->spacing > 0 ? desc->spacing : 2;
    desc->color = weft_color_or_white(desc->color);
    if (weft_same_bytes(&desc->end_color, &(weft_color){0}, sizeof(weft_color)))
        desc->end_color = (weft_color){desc->color.r, desc->color.g, desc->color.b, 0};
    return weft_check_blend(desc->blend);
}

weft_node weft_trail_create(weft_node parent, const weft_trail_desc *desc)
{
    weft_trail_desc resolved = desc ? *desc : (weft_trail_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !resolve_desc(&resolved) || !weft_feature_need(scene, &weft_particles_feature))
        return (weft_node){0};
    uint32_t texture = weft_scene_texture(scene, resolved.image, resolved.texture,
                                          weft_white_texture(weft_scene_renderer(scene)));
    weft_node_init init = {&trail_class,
                           WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE | WEFT_NODE_PLACED,
                           resolved.name,
                           resolved.position,
                           {.texture = texture, .blend = resolved.blend},
                           .state_size = sizeof(trail_state)};
    uint32_t node = texture ? weft_node_add(scene, weft_node_index(parent), &init) : 0;
    if (!node)
        return (weft_node){0};
    trail_state *t = weft_node_kind_state(scene, node);
    resolved.name = resolved.image = NULL;
    t->desc = resolved;
    t->simulation = (weft_simulation_space){
        resolved.space, .margin = fmaxf(resolved.width, resolved.end_width), .is_ribbon = true};
    if (weft_node_start_ticking(scene, node))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

bool weft_trail_clear(weft_node trail)
{
    weft_scene *scene = weft_node_scene_as(trail, &trail_class);
    return scene && clear(scene, weft_node_index(trail));
}
