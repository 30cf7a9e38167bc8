/* Checks the public draw commands, and records them in the encoder's queue. */
#include "encoder.h"

#include "engine/base/failure.h"

weft_renderer *weft_renderer_for_command(weft_engine engine, float global_z, bool is_special)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    if (!renderer || !weft_check_finite(&global_z, 1, "a global z"))
        return NULL;
    if (renderer->stage != WEFT_STAGE_QUEUEING)
        weft_report(WEFT_ERROR_STATE, "commands belong between weft_renderer_begin() and "
                                      "weft_renderer_end(), or in a node type's draw function");
    else if (is_special && renderer->encoder->writer.geometry_only)
        weft_report(WEFT_ERROR_STATE, "a retained node type can draw only triangles and quads");
    else
        return renderer;
    return NULL;
}

static bool samples(const weft_renderer *renderer, weft_material_key key, uint32_t texture)
{
    uint32_t extra[WEFT_MAX_DRAW_TEXTURES - 1];
    for (uint32_t i = key.shader ? weft_shader_textures(renderer, key.shader, extra) : 0;
         i-- > 0;) {
        if (extra[i] == texture)
            return true;
    }
    return key.texture == texture;
}

uint32_t weft_renderer_material(weft_renderer *renderer, weft_material material)
{
    weft_material_key key;
    if (!weft_material_resolve_key(renderer, material, &key))
        return 0;
    if (renderer->encoder->scope.target &&
        samples(renderer, key, renderer->encoder->scope.target)) {
        weft_report(WEFT_ERROR_ARGUMENT,
                    "a group cannot draw with its own target; use a second texture");
        return 0;
    }
    if (key.shader && renderer->encoder->writer.is_retained &&
        !weft_uniform_history_instance(renderer, &key.shader))
        return 0;
    return weft_material_intern(renderer, key);
}

bool weft_renderer_retain_for_frame(weft_renderer *renderer, weft_release_fn release,
                                    weft_pool *pool, uint32_t index)
{
    if (!weft_array_push(&renderer->encoder->frame_references,
                         (weft_frame_reference){release, index}))
        return false;
    weft_pool_retain(pool, index);
    return true;
}

void weft_encoder_destroy(weft_encoder *encoder)
{
    if (!encoder)
        return;
    weft_array_free(&encoder->frame_references);
    weft_array_free(&encoder->split_scratch);
    weft_array_free(&encoder->disjoint_runs);
    weft_uniform_history_free(&encoder->uniforms);
    weft_queue_sorter_free(&encoder->sorter);
    weft_free(encoder);
}

/* Copies the current writer, and applies a command's own transform before the writer's. */
static bool writer_for(const weft_renderer *renderer, weft_affine transform,
                       weft_geometry_writer *writer)
{
    if (!weft_resolve_affine(&transform))
        return false;
    *writer = renderer->encoder->writer;
    writer->transform = weft_affine_multiply(writer->transform, transform);
    return true;
}

bool weft_draw_triangles(weft_engine engine, const weft_triangles_desc *desc)
{
    desc = desc ? desc : &(const weft_triangles_desc){0};
    weft_renderer *renderer = weft_renderer_for_command(engine, desc->global_z, false);
    weft_geometry_writer writer;
    if (!renderer || !weft_check_triangles(desc) || !writer_for(renderer, desc->transform, &writer))
        return false;
    uint32_t material = weft_renderer_material(renderer, desc->material);
    return material && weft_writer_triangles(&writer, material, desc);
}

bool weft_draw_quads(weft_engine engine, const weft_quads_desc *desc)
{
    desc = desc ? desc : &(const weft_quads_desc){0};
    weft_renderer *renderer = weft_renderer_for_command(engine, desc->global_z, false);
    weft_geometry_writer writer;
    if (!renderer || !weft_check_quads(desc->quads, desc->count) ||
        !writer_for(renderer, desc->transform, &writer))
        return false;
    uint32_t material = weft_renderer_material(renderer, desc->material);
    return material && weft_writer_quads(&writer, material, desc);
}

bool weft_draw_custom(weft_engine engine, const weft_custom_desc *desc)
{
    weft_special special = {.custom = desc ? *desc : (weft_custom_desc){0}};
    weft_renderer *renderer = weft_renderer_for_command(engine, special.custom.global_z, true);
    if (!renderer)
        return false;
    if (!special.custom.draw)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a custom command needs a draw function");
    const weft_geometry_writer *writer = &renderer->encoder->writer;
    special.source = writer->source;
    special.scope = renderer->encoder->scope;
    special.scope.view = weft_affine_multiply(special.scope.view, writer->transform);
    return weft_queue_add_special(
        writer->queue, weft_writer_command(writer, WEFT_COMMAND_CUSTOM, 0, special.custom.global_z),
        &special);
}
