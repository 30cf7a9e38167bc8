/* The light node. Its geometry is one quad, which carries its settings to the shaders. */
#include "lighting.h"

/* A light keeps its row for as long as it stays in view, so that its quad does not change. */
static bool take_row(weft_scene *scene, weft_lighting_state *lighting, uint32_t node)
{
    weft_light_state *light = weft_node_kind_state(scene, node);
    const weft_shadow_row taken = {weft_node_handle(scene, node), weft_scene_frame_number(scene)};
    uint32_t row = light->row;
    if (row >= lighting->rows.count || lighting->rows.items[row].light.id != taken.light.id) {
        while (lighting->next_row < lighting->rows.count &&
               lighting->rows.items[lighting->next_row].last_frame + 1 >= taken.last_frame)
            lighting->next_row++;
        row = lighting->next_row < WEFT_MAX_SHADOW_ROWS ? lighting->next_row : UINT32_MAX;
    }
    if (row == lighting->rows.count && !weft_array_push(&lighting->rows, taken))
        return false;
    if (row != UINT32_MAX)
        lighting->rows.items[row] = taken;
    else if (!lighting->has_warned_of_rows)
        weft_warn("only %d lights in view cast shadows; give some WEFT_SHADOWS_NONE",
                  WEFT_MAX_SHADOW_ROWS);
    lighting->has_warned_of_rows |= row == UINT32_MAX;
    if (row != light->row)
        weft_group_pass_invalidate(scene, node);
    light->row = row;
    return true;
}

/* Every batching level lists the same lights, since this tests each against the view itself. */
static bool list_light(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer)
{
    (void)writer;
    weft_lit_view *view = weft_lit_view_of(scene, node);
    if (!view)
        return weft_fail(WEFT_ERROR_STATE,
                         "a light shines only under a lighting node, with no layer, grid, parallax "
                         "or HUD node between them, and at most 64 nodes deep");
    weft_lighting_state *lighting = weft_feature_state(scene, &weft_lighting_feature);
    const weft_light_state *light = weft_node_kind_state(scene, node);
    const weft_affine m = weft_node_to_ancestor(scene, node, view->node);
    const float reach =
        light->radius * sqrtf(weft_max(m.a * m.a + m.b * m.b, m.c * m.c + m.d * m.d));
    const bool is_directional = light->flags & WEFT_LIGHT_DIRECTIONAL;
    if (!isnormal(reach) ||
        (!is_directional && !weft_box_overlaps(weft_box_of_rect(m, weft_extent_of(scene, node)),
                                               weft_box_query(view->box))))
        return true;
    if (light->flags & WEFT_LIGHT_CASTS)
        lighting->next_reach = weft_max(lighting->next_reach, reach);
    return (!(light->flags & WEFT_LIGHT_CASTS) || is_directional ||
            take_row(scene, lighting, node)) &&
           weft_array_push(&view->lights, weft_node_handle(scene, node));
}

static const weft_node_class light_class = {"light", .draw = list_light, .is_invisible = true};

bool weft_light_write(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                      uint32_t material)
{
    static const weft_light_state ambient = {.radius = 1, .flags = WEFT_LIGHT_AMBIENT};
    const weft_light_state *light =
        weft_class_of(scene, node) == &light_class ? weft_node_kind_state(scene, node) : &ambient;
    const float settings[] = {light->height, light->source_radius, light->cone[0], light->cone[1]};
    const uint32_t word = light->row == UINT32_MAX ? light->flags & ~(unsigned)WEFT_LIGHT_CASTS
                                                   : light->flags | light->row;
    weft_color packed;
    memcpy(&packed, &word, sizeof packed);
    weft_command_builder builder = weft_builder_begin(writer);
    if (!weft_builder_reserve_quads(&builder, 1) ||
        !weft_builder_begin_primitive(&builder, settings, packed))
        return false;
    /* The shader spreads the other kinds over the whole target, and a trace should see as much. */
    const float r =
        light->flags & (WEFT_LIGHT_AMBIENT | WEFT_LIGHT_DIRECTIONAL) ? 1e6f : light->radius;
    *weft_builder_add_quads(&builder, 1) =
        (weft_packed_quad){{-r, -r, -r, r, r, -r, r, r},
                           {light->intensity, light->radius, light->intensity, light->radius},
                           WEFT_WHITE,
                           builder.primitive};
    return weft_builder_end_quads(&builder, material);
}

static bool check_range(float value, float low, float high, const char *what)
{
    return (value >= low && value <= high) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a light's %s must be from %g to %g, not %g", what,
                     (double)low, (double)high, (double)value);
}

static bool check_light(const weft_light_desc *desc)
{
    if ((unsigned)desc->shadows > WEFT_SHADOWS_NONE)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_SHADOWS value", (int)desc->shadows);
    if (desc->directional && (desc->cone != 0 || desc->image || desc->texture.id))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a directional light has no cone and no image");
    return check_range(desc->radius, 1e-3f, 1e6f, "radius") &&
           check_range(desc->intensity, 0, 1000, "intensity") &&
           check_range(desc->cone, 0, 360, "cone") &&
           check_range(desc->source_radius, 0, 1e6f, "source_radius") &&
           check_range(desc->height, 0, 1e6f, "height");
}

static weft_light_state state_of(const weft_light_desc *desc, uint32_t row)
{
    const bool is_spot = desc->cone > 0 && desc->cone < 360;
    const float source = desc->source_radius > 0 ? desc->source_radius : desc->radius / 32;
    const uint32_t flags = (desc->directional ? WEFT_LIGHT_DIRECTIONAL : 0u) |
                           (desc->shadows != WEFT_SHADOWS_NONE ? WEFT_LIGHT_CASTS : 0u) |
                           (desc->image || desc->texture.id ? WEFT_LIGHT_TEXTURED : 0u);
    return (weft_light_state){desc->radius,
                              desc->intensity > 0 ? desc->intensity : 1,
                              desc->height > 0 ? desc->height : desc->radius / 4,
                              desc->shadows == WEFT_SHADOWS_SOFT ? source : 0,
                              {is_spot ? weft_sincos(desc->cone / 2).x : -3,
                               is_spot ? weft_sincos(desc->cone * 3 / 8).x : -2},
                              flags,
                              desc->directional ? 0 : row};
}

bool weft_light_set(weft_node light, const weft_light_desc *desc)
{
    desc = desc ? desc : &(const weft_light_desc){0};
    weft_scene *scene = weft_node_scene_as(light, &light_class);
    const uint32_t node = weft_node_index(light);
    if (!scene || !check_light(desc))
        return false;
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = weft_scene_texture(scene, desc->image, desc->texture,
                                     weft_white_texture(weft_scene_renderer(scene)));
    if (!key.texture || !weft_node_set_material_key(scene, node, key))
        return false;
    weft_lighting_state *lighting = weft_feature_state(scene, &weft_lighting_feature);
    weft_light_state *state = weft_node_kind_state(scene, node);
    const float r = desc->radius;
    *state = state_of(desc, state->row);
    if (state->flags & WEFT_LIGHT_CASTS)
        lighting->next_reach = weft_max(lighting->next_reach, r);
    weft_node_set_flags(scene, node, WEFT_NODE_UNBOUNDED, desc->directional);
    weft_node_set_extent(scene, node, (weft_rect){-r, -r, 2 * r, 2 * r});
    return true;
}

weft_node weft_light_create(weft_node parent, const weft_light_desc *desc)
{
    desc = desc ? desc : &(const weft_light_desc){0};
    weft_scene *scene = weft_node_scene(parent);
    if (!scene || !weft_feature_need(scene, &weft_lighting_feature))
        return (weft_node){0};
    weft_node_init init = {&light_class,         WEFT_NODE_DRAWS | WEFT_NODE_VOLATILE,
                           desc->name,           desc->position,
                           .color = desc->color, .state_size = sizeof(weft_light_state)};
    weft_node light = weft_node_handle(scene, weft_node_add(scene, weft_node_index(parent), &init));
    if (!light.id || weft_light_set(light, desc))
        return light;
    weft_node_remove(scene, weft_node_index(light));
    return (weft_node){0};
}
