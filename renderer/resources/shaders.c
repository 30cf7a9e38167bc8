/* A shader is a set of uniform values for a program. Programs are cached by their source and kept
 * as long as the engine, because they are small and slow to compile. */
#include "shaders.h"

#include "engine/base/failure.h"
#include "engine/io/file.h"
#include "engine/io/path.h"
#include "renderer_state.h"

static uint32_t compile(weft_renderer *renderer, const char *source)
{
    weft_shader_cache *cache = &renderer->shaders;
    uint32_t index = weft_pool_add(&cache->programs);
    if (!index)
        return 0;
    weft_program_entry *program = weft_program_at(renderer, index);
    program->source = weft_copy_text(source);
    if (program->source && weft_gpu_program_create(renderer->device, &program->gpu, source) &&
        weft_pool_set_key(&cache->programs, index, (weft_pool_key){.text = source}))
        return index;
    weft_gpu_program_destroy(renderer->device, &program->gpu);
    weft_free(program->source);
    weft_pool_remove(&cache->programs, index);
    return 0;
}

static uint32_t program_of_source(weft_renderer *renderer, const char *source)
{
    uint32_t index = weft_pool_find(&renderer->shaders.programs, (weft_pool_key){.text = source});
    if (index)
        return index;
    /* A built-in shader may be both stages of a program. */
    if (strstr(source, "shade") || strstr(source, "WEFT_VERTEX_STAGE"))
        return compile(renderer, source);
    weft_report(WEFT_ERROR_SHADER, "a shader must define vec4 shade(vec2 uv, vec4 color), with no "
                                   "main() and no #version line");
    return 0;
}

static uint32_t program_of_file(weft_renderer *renderer, const char *path)
{
    char *clean = weft_path_normalize(path);
    weft_bytes text = {0};
    weft_error_context context;
    weft_context_push_file(&context, path);
    bool read =
        clean && weft_file_read(&renderer->core->mounts, clean, &text) && weft_bytes_as_text(&text);
    uint32_t program = read ? program_of_source(renderer, text.data) : 0;
    weft_context_pop(&context);
    weft_free(text.data);
    weft_free(clean);
    return program;
}

static uint32_t add_shader(weft_renderer *renderer, uint32_t program)
{
    const weft_gpu_program *gpu = &weft_program_at(renderer, program)->gpu;
    weft_uniform_value *values = weft_allocate(gpu->value_count, sizeof *values);
    uint32_t index = values ? weft_pool_add(&renderer->shaders.pool) : 0;
    if (!index) {
        weft_free(values);
        return 0;
    }
    for (uint32_t i = 0; i < gpu->uniforms.count; i++) {
        if (!gpu->uniforms.items[i].is_texture)
            continue;
        values[gpu->uniforms.items[i].offset].texture = renderer->white_texture;
        weft_pool_retain(&renderer->textures, renderer->white_texture);
    }
    *weft_shader_at(renderer, index) =
        (weft_shader_entry){program, values, gpu->value_count * sizeof *values,
                            ++renderer->shaders.last_stamp, .owned = true};
    return index;
}

/* Both return 0 after a report. */
static uint32_t add_shader_of_source(weft_renderer *renderer, const char *source)
{
    uint32_t program = program_of_source(renderer, source);
    return program ? add_shader(renderer, program) : 0;
}

static bool reload(void *context, uint32_t index);

static uint32_t add_shader_of_file(weft_renderer *renderer, const char *path)
{
    weft_watch *watch = weft_watch_begin(&renderer->core->watches, reload, renderer, 0);
    uint32_t program = watch ? program_of_file(renderer, path) : 0;
    char *copy = weft_watch_end(watch) && program ? weft_copy_text(path) : NULL;
    uint32_t index = copy ? add_shader(renderer, program) : 0;
    if (!index) {
        weft_watch_destroy(watch);
        weft_free(copy);
        return 0;
    }
    watch->item = index;
    weft_shader_at(renderer, index)->path = copy;
    weft_shader_at(renderer, index)->watch = watch;
    return index;
}

weft_shader weft_shader_create(weft_engine engine, const weft_shader_desc *desc)
{
    desc = desc ? desc : &(const weft_shader_desc){0};
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer)
        return (weft_shader){0};
    uint32_t index = desc->path ? add_shader_of_file(renderer, desc->path)
                                : add_shader_of_source(renderer, desc->source ? desc->source : "");
    return (weft_shader){weft_pool_id(&renderer->shaders.pool, index)};
}

uint32_t weft_shader_textures(const weft_renderer *renderer, uint32_t index,
                              uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1])
{
    const weft_shader_entry *shader = weft_shader_at(renderer, index);
    const weft_gpu_program *gpu = &weft_program_at(renderer, shader->program)->gpu;
    uint32_t count = 0;
    for (uint32_t i = 0; i < gpu->uniforms.count; i++) {
        if (gpu->uniforms.items[i].is_texture)
            textures[count++] = shader->values[gpu->uniforms.items[i].offset].texture;
    }
    return count;
}

uint32_t weft_shader_resolve(const weft_renderer *renderer, weft_shader shader)
{
    return weft_pool_resolve(&renderer->shaders.pool, shader.id);
}

weft_shader weft_shader_handle(const weft_renderer *renderer, uint32_t index)
{
    return (weft_shader){weft_pool_id(&renderer->shaders.pool, index)};
}

/* The uniform of that name, or NULL with nothing reported. */
static const weft_uniform *find_uniform(const weft_renderer *renderer, uint32_t index,
                                        const char *name)
{
    const weft_gpu_program *gpu =
        &weft_program_at(renderer, weft_shader_at(renderer, index)->program)->gpu;
    for (uint32_t i = 0; i < gpu->uniforms.count; i++) {
        if (strcmp(gpu->uniforms.items[i].name, name) == 0)
            return &gpu->uniforms.items[i];
    }
    return NULL;
}

weft_uniform_type weft_shader_uniform_type(const weft_renderer *renderer, uint32_t index,
                                           const char *name)
{
    const weft_uniform *uniform = find_uniform(renderer, index, name);
    return uniform ? (weft_uniform_type){true, uniform->is_texture, uniform->components}
                   : (weft_uniform_type){0};
}

void weft_shader_retain(weft_renderer *renderer, uint32_t index)
{
    weft_pool_retain(&renderer->shaders.pool, index);
}

uint32_t weft_shader_add_child(weft_renderer *renderer, uint32_t parent)
{
    uint32_t index = weft_pool_add(&renderer->shaders.pool);
    if (!index)
        return 0;
    const weft_shader_entry *from = weft_shader_at(renderer, parent);
    *weft_shader_at(renderer, index) = (weft_shader_entry){
        from->program, NULL, from->values_size, ++renderer->shaders.last_stamp, .parent = parent};
    weft_shader_retain(renderer, parent);
    uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1];
    for (uint32_t i = weft_shader_textures(renderer, parent, textures); i-- > 0;)
        weft_texture_retain(renderer, textures[i]);
    return index;
}

static void free_values(const weft_shader_entry *shader)
{
    if (!shader->is_snapshot)
        weft_free(shader->values);
    weft_free(shader->overrides);
    weft_free(shader->path);
    weft_watch_destroy(shader->watch);
}

void weft_shader_release(weft_renderer *renderer, uint32_t index)
{
    if (!weft_pool_release(&renderer->shaders.pool, index))
        return;
    uint32_t textures[WEFT_MAX_DRAW_TEXTURES - 1];
    for (uint32_t i = weft_shader_textures(renderer, index, textures); i-- > 0;)
        weft_texture_release(renderer, textures[i]);
    uint32_t parent = weft_shader_at(renderer, index)->parent;
    free_values(weft_shader_at(renderer, index));
    weft_pool_remove(&renderer->shaders.pool, index);
    if (parent)
        weft_shader_release(renderer, parent);
}

void weft_shader_disown(weft_renderer *renderer, uint32_t index)
{
    weft_shader_entry *shader = weft_shader_at(renderer, index);
    if (shader->owned) {
        shader->owned = false;
        weft_shader_release(renderer, index);
    }
}

void weft_shader_cache_free(weft_renderer *renderer)
{
    weft_shader_cache *cache = &renderer->shaders;
    for (uint32_t i = 0; (i = weft_pool_next(&cache->pool, i));)
        free_values(weft_shader_at(renderer, i));
    for (uint32_t i = 0; (i = weft_pool_next(&cache->programs, i));) {
        weft_gpu_program_destroy(renderer->device, &weft_program_at(renderer, i)->gpu);
        weft_free(weft_program_at(renderer, i)->source);
    }
    weft_pool_free(&cache->pool);
    weft_pool_free(&cache->programs);
}

/* The shader's index, or 0 after reporting a bad handle. */
static uint32_t resolve(weft_shader shader, weft_renderer **renderer)
{
    *renderer = weft_renderer_of_id(shader.id, "shader");
    return *renderer ? weft_pool_resolve(&(*renderer)->shaders.pool, shader.id) : 0;
}

bool weft_shader_destroy(weft_shader shader)
{
    weft_renderer *renderer;
    uint32_t index = resolve(shader, &renderer);
    if (!index)
        return false;
    weft_pool_revoke(&renderer->shaders.pool, index);
    weft_shader_disown(renderer, index);
    weft_materials_sweep(renderer);
    return true;
}

/* The uniform of that name and kind, or NULL after a report. */
static const weft_uniform *require_uniform(const weft_renderer *renderer, uint32_t index,
                                           const char *name, bool is_texture)
{
    name = name ? name : "";
    const weft_uniform *uniform = find_uniform(renderer, index, name);
    if (!uniform)
        weft_report(WEFT_ERROR_NOT_FOUND,
                    "the shader has no uniform \"%s\" (compilers drop unused ones)", name);
    else if (uniform->is_texture != is_texture)
        weft_report(WEFT_ERROR_ARGUMENT, "the uniform \"%s\" takes %s", name,
                    is_texture ? "numbers, not a texture" : "a texture, not numbers");
    else
        return uniform;
    return NULL;
}

static const weft_uniform *uniform_to_set(const weft_renderer *renderer, uint32_t index,
                                          const char *name, bool is_texture)
{
    if (renderer->stage != WEFT_STAGE_DRAWING)
        return require_uniform(renderer, index, name, is_texture);
    weft_report(WEFT_ERROR_STATE, "uniforms cannot change while the frame is being drawn");
    return NULL;
}

static size_t stored_values(const weft_uniform *uniform)
{
    return (size_t)uniform->components * uniform->elements;
}

/* An array accepts extra values, since a compiler may cut it short after the last element that is
 * read. */
static bool check_value_count(const weft_uniform *uniform, const float *values, size_t count)
{
    if (!values || !count || count % uniform->components ||
        (count > stored_values(uniform) && !uniform->is_array))
        return weft_fail(WEFT_ERROR_ARGUMENT, "the uniform \"%s\" takes %u values%s, not %zu",
                         uniform->name, uniform->components, uniform->is_array ? " an element" : "",
                         values ? count : 0);
    return true;
}

static void set_value(weft_renderer *renderer, uint32_t index, size_t offset,
                      weft_uniform_value value)
{
    weft_shader_entry *shader = weft_shader_at(renderer, index);
    if (shader->values[offset].texture == value.texture)
        return;
    shader->values[offset] = value;
    shader->stamp = ++renderer->shaders.last_stamp;
    shader->changed = renderer->materials.unresolved = true;
}

static void set_texture(weft_renderer *renderer, uint32_t index, size_t offset, uint32_t texture)
{
    uint32_t old = weft_shader_at(renderer, index)->values[offset].texture;
    weft_texture_retain(renderer, texture);
    set_value(renderer, index, offset, (weft_uniform_value){.texture = texture});
    weft_texture_release(renderer, old);
}

static void follow_parent(weft_renderer *renderer, uint32_t index)
{
    const weft_shader_entry *instance = weft_shader_at(renderer, index);
    const weft_uniform_value *values = weft_shader_at(renderer, instance->parent)->values;
    const weft_gpu_program *gpu = &weft_program_at(renderer, instance->program)->gpu;
    for (uint32_t i = 0; i < gpu->uniforms.count; i++) {
        const weft_uniform *uniform = &gpu->uniforms.items[i];
        for (size_t at = uniform->offset; at < uniform->offset + stored_values(uniform); at++) {
            if (instance->overrides[at])
                continue;
            if (uniform->is_texture)
                set_texture(renderer, index, at, values[at].texture);
            else
                set_value(renderer, index, at, values[at]);
        }
    }
}

void weft_shader_instances_update(weft_renderer *renderer)
{
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->shaders.pool, i));) {
        const weft_shader_entry *shader = weft_shader_at(renderer, i);
        if (shader->overrides && weft_shader_at(renderer, shader->parent)->changed)
            follow_parent(renderer, i);
    }
}

/* Copies the values of the uniforms that both programs have, under one name and of one type. */
static void carry_values(weft_renderer *renderer, uint32_t from, uint32_t to, bool *overrides)
{
    const weft_shader_entry *old = weft_shader_at(renderer, from);
    const weft_gpu_program *gpu = &weft_program_at(renderer, old->program)->gpu;
    for (uint32_t i = 0; i < gpu->uniforms.count; i++) {
        const weft_uniform *was = &gpu->uniforms.items[i],
                           *is = find_uniform(renderer, to, was->name);
        if (!is || is->is_texture != was->is_texture || is->components != was->components)
            continue;
        for (size_t at = 0; at < stored_values(is) && at < stored_values(was); at++) {
            if (is->is_texture)
                set_texture(renderer, to, is->offset + at, old->values[was->offset + at].texture);
            else
                set_value(renderer, to, is->offset + at, old->values[was->offset + at]);
            if (overrides)
                overrides[is->offset + at] = old->overrides[was->offset + at];
        }
    }
}

/* Gives `index` the program of `spare`, a new shader that takes the old program in exchange. */
static void exchange_programs(weft_renderer *renderer, uint32_t index, uint32_t spare)
{
    weft_shader_entry *shader = weft_shader_at(renderer, index),
                      *other = weft_shader_at(renderer, spare);
    carry_values(renderer, index, spare, other->overrides);
    const weft_shader_entry old = *shader;
    shader->program = other->program;
    shader->values = other->values;
    shader->values_size = other->values_size;
    shader->overrides = other->overrides;
    shader->stamp = ++renderer->shaders.last_stamp;
    shader->changed = renderer->materials.unresolved = true;
    *other =
        (weft_shader_entry){old.program, old.values, old.values_size, .overrides = old.overrides};
}

static bool add_spare(weft_renderer *renderer, uint32_t index, uint32_t program,
                      weft_indices *pairs)
{
    uint32_t spare = weft_array_make_room(pairs, 2) ? add_shader(renderer, program) : 0;
    if (!spare)
        return false;
    pairs->items[pairs->count++] = index;
    pairs->items[pairs->count++] = spare;
    weft_shader_entry *added = weft_shader_at(renderer, spare);
    return !weft_shader_at(renderer, index)->overrides ||
           (added->overrides = weft_allocate(added->values_size, sizeof(bool)));
}

/* The shader and its instances all change their program, or none does. */
static bool reload(void *context, uint32_t index)
{
    weft_renderer *renderer = context;
    uint32_t program = program_of_file(renderer, weft_shader_at(renderer, index)->path);
    weft_indices pairs = {0};
    bool ok = program && add_spare(renderer, index, program, &pairs);
    for (uint32_t i = 0; ok && (i = weft_pool_next(&renderer->shaders.pool, i));) {
        if (weft_shader_at(renderer, i)->parent == index && weft_shader_at(renderer, i)->overrides)
            ok = add_spare(renderer, i, program, &pairs);
    }
    for (uint32_t i = 0; i < pairs.count; i += 2) {
        if (ok)
            exchange_programs(renderer, pairs.items[i], pairs.items[i + 1]);
        weft_shader_release(renderer, pairs.items[i + 1]);
    }
    weft_array_free(&pairs);
    weft_materials_refresh(renderer);
    return ok;
}

/* Lets the commands that are already queued keep the values that they were given with. */
static bool prepare_to_set(weft_renderer *renderer, uint32_t index, uint32_t offset, size_t count,
                           bool changes)
{
    return renderer->stage != WEFT_STAGE_QUEUEING ||
           renderer->before_uniform_set(renderer, index, offset, (uint32_t)count, changes);
}

bool weft_shader_set_uniform(weft_shader shader, const char *name, const float *values,
                             size_t count)
{
    weft_renderer *renderer;
    uint32_t index = resolve(shader, &renderer);
    const weft_uniform *uniform = index ? uniform_to_set(renderer, index, name, false) : NULL;
    if (!uniform || !check_value_count(uniform, values, count) ||
        !weft_check_finite(values, count, "a uniform"))
        return false;
    count = count < stored_values(uniform) ? count : stored_values(uniform);
    bool changes = false;
    for (size_t i = 0; i < count; i++)
        changes |= weft_shader_at(renderer, index)->values[uniform->offset + i].number != values[i];
    if (!prepare_to_set(renderer, index, uniform->offset, count, changes))
        return false;
    /* Adding 0 turns -0 into 0, so that equal values have equal bytes. */
    for (size_t i = 0; i < count; i++)
        set_value(renderer, index, uniform->offset + i, (weft_uniform_value){values[i] + 0.0f});
    return true;
}

bool weft_shader_uniform(weft_shader shader, const char *name, float *values, size_t count)
{
    weft_renderer *renderer;
    uint32_t index = resolve(shader, &renderer);
    const weft_uniform *uniform = index ? require_uniform(renderer, index, name, false) : NULL;
    if (!uniform || !check_value_count(uniform, values, count))
        return false;
    const weft_uniform_value *stored = weft_shader_at(renderer, index)->values + uniform->offset;
    for (size_t i = 0; i < count; i++)
        values[i] = i < stored_values(uniform) ? stored[i].number : 0;
    return true;
}

bool weft_shader_set_texture_at(weft_renderer *renderer, weft_shader shader, const char *name,
                                uint32_t texture)
{
    uint32_t index = weft_id_index(shader.id);
    const weft_uniform *uniform = uniform_to_set(renderer, index, name, true);
    if (!uniform)
        return false;
    texture = texture ? texture : renderer->white_texture;
    bool changes = weft_shader_at(renderer, index)->values[uniform->offset].texture != texture;
    if (!prepare_to_set(renderer, index, uniform->offset, 1, changes))
        return false;
    set_texture(renderer, index, uniform->offset, texture);
    return true;
}

bool weft_shader_set_texture(weft_shader shader, const char *name, weft_texture texture)
{
    weft_renderer *renderer;
    weft_material_key key;
    return resolve(shader, &renderer) &&
           weft_material_resolve_key(renderer, (weft_material){.texture = texture}, &key) &&
           weft_shader_set_texture_at(renderer, shader, name, key.texture);
}

weft_texture weft_shader_texture(weft_shader shader, const char *name)
{
    weft_renderer *renderer;
    uint32_t index = resolve(shader, &renderer);
    const weft_uniform *uniform = index ? require_uniform(renderer, index, name, true) : NULL;
    if (!uniform)
        return (weft_texture){0};
    uint32_t texture = weft_shader_at(renderer, index)->values[uniform->offset].texture;
    return weft_texture_handle(renderer, texture == renderer->white_texture ? 0 : texture);
}
