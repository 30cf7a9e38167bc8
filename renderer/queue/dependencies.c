/* Every revision only rises, so their sum tells whether any has. */
#include "dependencies.h"

#include "encoder.h"

enum {
    MAX_MATERIALS = 64
};

static uint64_t revision_of(const weft_renderer *renderer, const weft_dependencies *inputs)
{
    uint64_t sum = renderer->failed_frames;
    for (uint32_t i = 0; i < inputs->materials.count; i++) {
        weft_material_key key =
            weft_material_at(&renderer->materials, inputs->materials.items[i])->key;
        uint32_t textures[WEFT_MAX_DRAW_TEXTURES] = {key.texture}, count = 1;
        if (key.shader) {
            /* It weighs more than the textures, one of which it may have traded for a newer. */
            sum += weft_shader_at(renderer, key.shader)->stamp << 32;
            count += weft_shader_textures(renderer, key.shader, textures + 1);
        }
        while (count)
            sum += weft_texture_at(renderer, textures[--count])->revision;
    }
    return sum;
}

static void note_material(weft_renderer *renderer, weft_dependencies *inputs, uint32_t material)
{
    weft_indices *materials = &inputs->materials;
    for (uint32_t i = materials->count; i-- > 0;) {
        if (materials->items[i] == material)
            return;
    }
    inputs->known &= materials->count < MAX_MATERIALS;
    if (material && inputs->known) {
        materials->items[materials->count++] = material;
        weft_material_retain(&renderer->materials, material);
    }
}

bool weft_dependencies_record(weft_renderer *renderer, weft_dependencies *inputs, uint32_t first)
{
    const weft_queue *frame = renderer->encoder->frame_queue;
    weft_dependencies_clear(renderer, inputs);
    if (!weft_array_reserve(&inputs->materials, MAX_MATERIALS))
        return false;
    inputs->known = true;
    for (uint32_t i = first; inputs->known && i < frame->commands.count; i++) {
        const weft_command *command = &frame->commands.items[i];
        note_material(renderer, inputs, command->material);
        if (command->kind != WEFT_COMMAND_CACHED_LIST)
            continue;
        const weft_queue *kept = frame->specials.items[command->first].cached.queue;
        for (uint32_t k = 0; inputs->known && k < kept->commands.count; k++)
            note_material(renderer, inputs, kept->commands.items[k].material);
    }
    inputs->revision = revision_of(renderer, inputs);
    return true;
}

bool weft_dependencies_unchanged(const weft_renderer *renderer, const weft_dependencies *inputs)
{
    return inputs->known && inputs->revision == revision_of(renderer, inputs);
}

void weft_dependencies_clear(weft_renderer *renderer, weft_dependencies *inputs)
{
    while (inputs->materials.count)
        weft_material_release(&renderer->materials,
                              inputs->materials.items[--inputs->materials.count]);
    inputs->known = false;
}

void weft_dependencies_free(weft_renderer *renderer, weft_dependencies *inputs)
{
    weft_dependencies_clear(renderer, inputs);
    weft_array_free(&inputs->materials);
}
