/* A node's blend, filter and shader in scene files. */
#include "scene_file.h"

#include "renderer/resources/blend.h"
#include "renderer/resources/shaders.h"

static const char *const filters[] = {"linear", "nearest", NULL};
static const char *const factors[] = {"zero",      "one",
                                      "src_color", "one_minus_src_color",
                                      "src_alpha", "one_minus_src_alpha",
                                      "dst_color", "one_minus_dst_color",
                                      "dst_alpha", "one_minus_dst_alpha",
                                      NULL};

/* A blend is a name, or an array of two or four factors. */
static bool read_blend(json_t *value, void *context)
{
    size_t count = json_array_size(value);
    int choices[4] = {0};
    if (!json_is_array(value)) {
        bool ok = weft_value_choice(value, weft_blend_names, &choices[0]);
        *(weft_blend *)context = (weft_blend)choices[0];
        return ok;
    }
    if (count != 2 && count != 4)
        return weft_value_mismatch(value, "a blend's name, or an array of 2 or 4 factors");
    for (size_t i = 0; i < 4; i++) {
        if (!weft_value_choice(json_array_get(value, i % count), factors, &choices[i]))
            return false;
    }
    *(weft_blend *)context =
        weft_blend_custom((weft_blend_factor)choices[0], (weft_blend_factor)choices[1],
                          (weft_blend_factor)choices[2], (weft_blend_factor)choices[3]);
    return true;
}

typedef struct shader_reader {
    const weft_load_context *loading;
    weft_shader shader;
} shader_reader;

static bool read_shader(json_t *value, void *context)
{
    shader_reader *s = context;
    char *path = weft_value_path(s->loading, value);
    if (path)
        s->shader = weft_shader_create(weft_scene_engine(s->loading->scene),
                                       &(weft_shader_desc){.path = path});
    weft_free(path);
    return s->shader.id != 0;
}

static bool set_texture(const shader_reader *s, const char *name, const json_t *value)
{
    char *path = weft_value_path(s->loading, value);
    weft_texture texture = {0};
    if (path)
        texture = weft_texture_create(weft_scene_engine(s->loading->scene),
                                      &(weft_texture_desc){.path = path});
    weft_free(path);
    return texture.id && weft_shader_set_texture(s->shader, name, texture);
}

static bool set_color(const shader_reader *s, const char *name, const json_t *value,
                      uint32_t components)
{
    weft_color c;
    if (!weft_value_color(value, &c))
        return false;
    const float numbers[] = {(float)c.r / 255, (float)c.g / 255, (float)c.b / 255,
                             (float)c.a / 255};
    return weft_shader_set_uniform(s->shader, name, numbers, components == 3 ? 3 : 4);
}

static bool set_numbers(const shader_reader *s, const char *name, const json_t *value)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    float *numbers = weft_allocate(count + 1, sizeof *numbers);
    if (!numbers)
        return false;
    numbers[0] = json_is_true(value) ? 1 : 0;
    bool ok = json_is_array(value) ? weft_value_numbers(value, numbers, count)
                                   : json_is_boolean(value) || weft_value_number(value, numbers);
    ok = ok && weft_shader_set_uniform(s->shader, name, numbers, count);
    weft_free(numbers);
    return ok;
}

static bool read_uniform(json_t *value, const char *name, void *context)
{
    const shader_reader *s = context;
    weft_uniform_type uniform = weft_shader_uniform_type(weft_scene_renderer(s->loading->scene),
                                                         weft_id_index(s->shader.id), name);
    /* Only a warning, since drivers differ in which unused uniforms they drop. */
    if (!uniform.is_declared) {
        weft_warn("the shader has no such uniform, or never uses it");
        return true;
    }
    if (uniform.is_texture)
        return set_texture(s, name, value);
    return json_is_string(value) ? set_color(s, name, value, uniform.components)
                                 : set_numbers(s, name, value);
}

bool weft_load_shader(const weft_load_context *loading, const json_t *object, weft_shader *shader)
{
    shader_reader s = {.loading = loading};
    if (!weft_field(object, "shader") && !weft_field(object, "uniforms"))
        return true;
    bool ok = WEFT_REQUIRE(object, "shader") &&
              weft_field_with(object, "shader", read_shader, &s) &&
              weft_field_each(object, "uniforms", WEFT_IN_OBJECT, read_uniform, &s);
    *shader = s.shader;
    return ok;
}

static bool load_shader(const weft_load_context *loading, const json_t *object, weft_node node)
{
    weft_shader shader = {0};
    bool ok = weft_load_shader(loading, object, &shader) &&
              (!shader.id || weft_node_set_shader(node, shader));
    if (shader.id)
        weft_shader_disown(weft_scene_renderer(loading->scene), weft_id_index(shader.id));
    return ok;
}

bool weft_load_material(const weft_load_context *loading, const json_t *object, weft_node node)
{
    weft_blend blend = WEFT_BLEND_INHERIT;
    int filter = -1;
    bool batched = weft_node_batched(node);
    return weft_field_with(object, "blend", read_blend, &blend) &&
           (blend == WEFT_BLEND_INHERIT || weft_node_set_blend(node, blend)) &&
           weft_field_choice(object, "filter", filters, &filter) &&
           (filter < 0 || weft_node_set_filter(node, (weft_filter)(WEFT_FILTER_LINEAR + filter))) &&
           weft_field_bool(object, "batched", &batched) && weft_node_set_batched(node, batched) &&
           load_shader(loading, object, node);
}
