/* Detects changes to textures and shaders. Their revisions only increase, so the sum of them
 * changes whenever any one does. */
#include "dependencies.h"

#include "encoder.h"

enum {
    MAX_MATERIALS = 64
};

static uint64_t revision_of(const weft_renderer *renderer, const weft_dependencies *dependencies)
{
    uint64_t sum = renderer->failed_frames;
    for (uint32_t i = 0; i < dependencies->materials.count; i++) {
        weft_material_key key =
            weft_material_at(&renderer->materials, dependencies->materials.items[i])->key;
        uint32_t textures[WEFT_MAX_DRAW_TEXTURES] = {key.texture}, count = 1;
        if (key.shader) {
            /* The stamp must outweigh the textures' revisions, because the shader may have replaced
             * a texture by one with a lower revision. */
            for (uint32_t shader = key.shader; shader;
                 shader = weft_shader_at(renderer, shader)->parent)
                sum += weft_shader_at(renderer, shader)->stamp << 32;
            count += weft_shader_textures(renderer, key.shader, textures + 1);
        }
        while (count)
            sum += weft_texture_at(renderer, textures[--count])->revision;
    }
    return sum;
}

static void add_material(weft_renderer *renderer, weft_dependencies *dependencies,
                         uint32_t material)
{
    weft_indices *materials = &dependencies->materials;
    for (uint32_t i = materials->count; i-- > 0;) {
        if (materials->items[i] == material)
            return;
    }
    dependencies->known &= materials->count < MAX_MATERIALS;
    if (material && dependencies->known) {
        materials->items[materials->count++] = material;
        weft_material_retain(&renderer->materials, material);
    }
}

/* A run lists its materials only if they are few. */
static void add_run(weft_renderer *renderer, weft_dependencies *dependencies,
                    const weft_entry_run *run)
{
    const weft_queue *frame = renderer->encoder->frame_queue;
    bool is_listed = run->material_count < WEFT_COUNT_OF(run->materials);
    for (uint32_t i = 0; dependencies->known && i < (is_listed ? run->material_count : run->count);
         i++)
        add_material(renderer, dependencies,
                     is_listed ? run->materials[i]
                               : weft_entry_primitive(frame, run->entries[i]).material);
}

bool weft_dependencies_record(weft_renderer *renderer, weft_dependencies *dependencies,
                              uint32_t first)
{
    const weft_queue *frame = renderer->encoder->frame_queue;
    weft_dependencies_clear(renderer, dependencies);
    if (!weft_array_reserve(&dependencies->materials, MAX_MATERIALS))
        return false;
    dependencies->known = true;
    for (uint32_t i = first; dependencies->known && i < frame->commands.count; i++) {
        const weft_command *command = &frame->commands.items[i];
        add_material(renderer, dependencies, command->material);
        if (command->kind == WEFT_COMMAND_ENTRIES)
            add_run(renderer, dependencies, &frame->runs.items[command->first]);
    }
    dependencies->revision = revision_of(renderer, dependencies);
    return true;
}

bool weft_dependencies_unchanged(const weft_renderer *renderer,
                                 const weft_dependencies *dependencies)
{
    return dependencies->known && dependencies->revision == revision_of(renderer, dependencies);
}

void weft_dependencies_clear(weft_renderer *renderer, weft_dependencies *dependencies)
{
    while (dependencies->materials.count)
        weft_material_release(&renderer->materials,
                              dependencies->materials.items[--dependencies->materials.count]);
    dependencies->known = false;
}

void weft_dependencies_free(weft_renderer *renderer, weft_dependencies *dependencies)
{
    weft_dependencies_clear(renderer, dependencies);
    weft_array_free(&dependencies->materials);
}
