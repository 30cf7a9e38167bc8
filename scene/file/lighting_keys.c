/* The scene-file keys of lighting nodes, lights and occluders. */
#include "scene_file.h"

#include "scene/nodes/lighting/lighting.h"

static bool load_suffixes(const weft_load_context *load, const json_t *object)
{
    weft_surface_suffixes suffixes = {0};
    return weft_field_text(object, "normal_suffix", &suffixes.normal_map) &&
           weft_field_text(object, "glow_suffix", &suffixes.glow_map) &&
           weft_field_bool(object, "green_is_down", &suffixes.green_is_down) &&
           (!(suffixes.normal_map || suffixes.glow_map) ||
            weft_texture_set_surface_suffixes(weft_scene_engine(load->scene), &suffixes));
}

static weft_node create_lighting(const weft_load_context *load, const json_t *object)
{
    weft_lighting_desc desc = {0};
    return weft_field_color(object, "ambient", &desc.ambient) && load_suffixes(load, object)
               ? weft_lighting_create(load->parent, &desc)
               : (weft_node){0};
}

static bool read_shadows(json_t *value, void *context)
{
    int choice = json_is_true(value) ? WEFT_SHADOWS_SOFT : WEFT_SHADOWS_NONE;
    bool ok = json_is_boolean(value) ||
              weft_value_choice(value, WEFT_KEYS("soft", "hard", "none"), &choice);
    *(weft_shadows *)context = (weft_shadows)choice;
    return ok;
}

static weft_node create_light(const weft_load_context *load, const json_t *object)
{
    weft_light_desc desc = {0};
    return WEFT_REQUIRE(object, "radius") && weft_field_number(object, "radius", &desc.radius) &&
                   weft_field_number(object, "intensity", &desc.intensity) &&
                   weft_refuse_zero(object, "intensity", desc.intensity == 0,
                                    "to turn the light off, make \"visible\" false") &&
                   weft_field_number(object, "cone", &desc.cone) &&
                   weft_field_bool(object, "directional", &desc.directional) &&
                   weft_field_with(object, "shadows", read_shadows, &desc.shadows) &&
                   weft_field_number(object, "source_radius", &desc.source_radius) &&
                   weft_refuse_zero(object, "source_radius", desc.source_radius == 0,
                                    "make \"shadows\" \"hard\"") &&
                   weft_field_number(object, "height", &desc.height) &&
                   weft_refuse_zero(object, "height", desc.height == 0, "give a small one") &&
                   weft_field_texture(load, object, "image", &desc.texture)
               ? weft_light_create(load->parent, &desc)
               : (weft_node){0};
}

typedef WEFT_ARRAY(weft_vec2) point_list;

static bool read_points(json_t *value, void *context)
{
    point_list *points = context;
    const size_t count = json_array_size(value);
    if (count % 2 || count < 6 || count > (size_t)2 * WEFT_MAX_OCCLUDER_POINTS)
        return weft_value_mismatch(value, "x and y of from 3 to 4096 points");
    points->items = weft_allocate(count / 2, sizeof(weft_vec2));
    points->count = (uint32_t)count / 2;
    return points->items && weft_value_numbers(value, &points->items->x, count);
}

static weft_node create_occluder(const weft_load_context *load, const json_t *object)
{
    point_list points = {0};
    weft_vec2 size = {0};
    weft_node node = {0};
    if ((weft_field(object, "size") || WEFT_REQUIRE(object, "points")) &&
        weft_field_vec2(object, "size", &size) &&
        weft_field_with(object, "points", read_points, &points))
        node = weft_occluder_create(load->parent, &(weft_occluder_desc){.points = points.items,
                                                                        .point_count = points.count,
                                                                        .size = size});
    weft_array_free(&points);
    return node;
}

static const weft_file_type file_types[] = {
    {"lighting", WEFT_KEYS("ambient", "normal_suffix", "glow_suffix", "green_is_down"),
     create_lighting},
    {"light",
     WEFT_KEYS("radius", "intensity", "cone", "directional", "shadows", "source_radius", "height",
               "image"),
     create_light},
    {"occluder", WEFT_KEYS("points", "size"), create_occluder},
    {0},
};

const weft_file_family weft_lighting_family = {.types = file_types};
