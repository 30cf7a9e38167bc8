/* Interns materials, hashes them, and finds which are equal. */
#include "materials.h"

#include "blend.h"
#include "engine/base/failure.h"
#include "renderer_state.h"

#include <xxhash.h>

enum {
    IMAGE_ROWS = 1 + WEFT_SURFACE_MAPS /* of each material */
};

static weft_material_entry *entry_at(const weft_renderer *renderer, uint32_t index)
{
    return weft_pool_at(&renderer->materials.entries, index);
}

bool weft_material_resolve_key(weft_renderer *renderer, weft_material material,
                               weft_material_key *key)
{
    *key = (weft_material_key){renderer->white_texture, 0, material.blend, material.filter};
    if (material.texture.id)
        key->texture = weft_pool_resolve(&renderer->textures, material.texture.id);
    if (material.shader.id && key->texture)
        key->shader = weft_pool_resolve(&renderer->shaders.pool, material.shader.id);
    return key->texture && (key->shader || !material.shader.id) &&
           weft_check_blend(material.blend) && weft_check_filter(material.filter);
}

weft_material weft_material_of_key(weft_renderer *renderer, weft_material_key key)
{
    return (weft_material){key.texture == renderer->white_texture
                               ? (weft_texture){0}
                               : weft_texture_hand_out(renderer, key.texture),
                           {weft_pool_id(&renderer->shaders.pool, key.shader)},
                           key.blend,
                           (weft_filter)key.filter};
}

static uint32_t hash_values(const weft_renderer *renderer, const weft_material_entry *entry)
{
    const uint32_t state[] = {entry->binding, entry->key.blend, entry->program};
    uint32_t id = XXH32(state, sizeof state, 0);
    if (!entry->key.shader)
        return id;
    const weft_shader_entry *shader = weft_shader_at(renderer, entry->key.shader);
    return XXH32(shader->values, shader->values_size, id);
}

static weft_material_entry describe(const weft_renderer *renderer, weft_material_key key)
{
    weft_material_entry entry = {.key = key};
    entry.binding = weft_texture_binding(renderer, key.texture, (weft_filter)key.filter);
    /* A texture that wraps cannot be packed, so it needs GL's mipmaps in order not to shimmer. */
    if (!key.shader && !(entry.binding & WEFT_SAMPLER_NEAREST) &&
        weft_texture_wrap_of(renderer, key.texture) != WEFT_WRAP_CLAMP)
        entry.binding |= WEFT_SAMPLER_MIPMAPS;
    entry.program = key.shader ? weft_shader_at(renderer, key.shader)->program : 0;
    entry.id = hash_values(renderer, &entry);
    return entry;
}

static uint32_t merge_key_of(const weft_renderer *renderer, uint32_t index)
{
    const weft_material_entry *entry = entry_at(renderer, index);
    uint32_t optimizations = weft_renderer_optimizations(renderer);
    if (!entry->is_in_atlas || !(optimizations & WEFT_OPTIMIZE_TEXTURES) ||
        entry->key.blend > WEFT_BLEND_ADD)
        return index;
    return entry->key.blend == WEFT_BLEND_NORMAL || optimizations & WEFT_OPTIMIZE_BLENDS
               ? WEFT_MERGE_NORMAL
               : WEFT_MERGE_ADDITIVE;
}

static weft_image_row row_of(const weft_packed_image *image)
{
    return (weft_image_row){(uint16_t)image->at.x,
                            (uint16_t)image->at.y,
                            (uint16_t)image->mips_at.x,
                            (uint16_t)image->mips_at.y,
                            (uint16_t)image->width,
                            (uint16_t)image->height,
                            (uint8_t)image->at.layer,
                            (uint8_t)image->mips_at.layer,
                            .level_count = (uint8_t)image->level_count};
}

/* Tells the batcher and the shader where the entry's texture is. */
static void locate_texture(weft_renderer *renderer, uint32_t index)
{
    weft_material_entry *entry = entry_at(renderer, index);
    const weft_texture_entry *texture = weft_texture_at(renderer, entry->key.texture);
    weft_image_row rows[IMAGE_ROWS] = {row_of(&texture->packed)};
    entry->is_in_atlas = !entry->program && weft_image_is_in_atlas(&texture->packed);
    for (int i = 0; i < WEFT_SURFACE_MAPS; i++) {
        const weft_packed_image *map = weft_surface_map_of(renderer, entry->key.texture, i);
        rows[1 + i] = map ? row_of(map) : (weft_image_row){0};
        entry->is_in_atlas &= !map || weft_image_is_in_atlas(map);
    }
    entry->merge_key = merge_key_of(renderer, index);
    /* Whoever asks for the nearest filter gets no blended texels, unless they ask for mipmaps too.
     */
    if (texture->was_target ||
        (entry->binding & (WEFT_SAMPLER_NEAREST | WEFT_SAMPLER_MIPMAPS)) == WEFT_SAMPLER_NEAREST)
        rows[0].level_count = 1;
    bool is_additive = !entry->program && entry->key.blend == WEFT_BLEND_ADD;
    rows[0].flags = (uint8_t)((entry->binding & WEFT_SAMPLER_NEAREST ? WEFT_IMAGE_NEAREST : 0) |
                              (is_additive ? WEFT_IMAGE_ADDITIVE : 0) |
                              (texture->holds_tiles ? WEFT_IMAGE_TILES : 0) |
                              (texture->green_is_down ? WEFT_IMAGE_GREEN_IS_DOWN : 0) |
                              (texture->turns_anticlockwise ? WEFT_IMAGE_TURNS_ANTICLOCKWISE : 0));
    weft_table_assign(&renderer->images, index * sizeof rows, rows, sizeof rows);
}

void weft_materials_refresh(weft_renderer *renderer)
{
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->materials.entries, i));) {
        weft_material_entry *entry = entry_at(renderer, i);
        entry->program =
            entry->key.shader ? weft_shader_at(renderer, entry->key.shader)->program : 0;
        locate_texture(renderer, i);
    }
    renderer->materials.epoch++;
}

uint32_t weft_material_id(weft_engine engine, weft_material material)
{
    weft_renderer *renderer = weft_renderer_of(engine);
    weft_material_key key;
    if (!renderer || !weft_material_resolve_key(renderer, material, &key))
        return 0;
    return describe(renderer, key).id;
}

static uint32_t hash_key(weft_material_key key)
{
    /* This hash only finds the entry, for every new node, so it is cheaper than the ID. */
    return weft_hash_pair(key.texture + (key.blend + (key.filter << 24)) * 0xC2B2AE3Du, key.shader);
}

static uint32_t add_entry(weft_renderer *renderer, weft_material_key key)
{
    weft_material_table *table = &renderer->materials;
    uint32_t index = weft_pool_add(&table->entries);
    if (!index)
        return 0;
    if (!weft_table_extend(&renderer->images, (size_t)(index + 1) * IMAGE_ROWS) ||
        !weft_hash_map_insert(&table->by_key, hash_key(key), index)) {
        weft_pool_remove(&table->entries, index);
        return 0;
    }
    *entry_at(renderer, index) = describe(renderer, key);
    entry_at(renderer, index)->serial = ++table->last_serial;
    locate_texture(renderer, index);
    weft_pool_retain(&renderer->textures, key.texture);
    if (key.shader)
        weft_pool_retain(&renderer->shaders.pool, key.shader);
    weft_material_release(table, index);
    table->unresolved = true;
    return index;
}

uint32_t weft_material_intern(weft_renderer *renderer, weft_material_key key)
{
    weft_hash_map_search search = weft_hash_map_find(&renderer->materials.by_key, hash_key(key));
    for (uint32_t index; (index = weft_hash_map_next(&search));) {
        if (weft_same_bytes(&entry_at(renderer, index)->key, &key, sizeof key))
            return index;
    }
    return add_entry(renderer, key);
}

/* Equal IDs only suggest a match: a collision must never merge two materials. */
static bool are_equivalent(const weft_renderer *renderer, const weft_material_entry *a,
                           const weft_material_entry *b)
{
    if (a->binding != b->binding || a->key.blend != b->key.blend || a->program != b->program)
        return false;
    if (a->key.shader == b->key.shader)
        return true;
    const weft_shader_entry *shader = weft_shader_at(renderer, a->key.shader);
    const weft_shader_entry *other = weft_shader_at(renderer, b->key.shader);
    return weft_same_bytes(shader->values, other->values, shader->values_size);
}

static bool resolve_entry(weft_renderer *renderer, uint32_t index)
{
    weft_material_table *table = &renderer->materials;
    weft_material_entry *entry = entry_at(renderer, index);
    if (entry->key.shader && weft_shader_at(renderer, entry->key.shader)->changed)
        entry->id = hash_values(renderer, entry);

    weft_hash_map_search search = weft_hash_map_find(&table->by_id, entry->id);
    uint32_t equivalent = weft_hash_map_next(&search);
    while (equivalent && !are_equivalent(renderer, entry, entry_at(renderer, equivalent)))
        equivalent = weft_hash_map_next(&search);
    if (!equivalent && !weft_hash_map_insert(&table->by_id, entry->id, index))
        return false;

    entry->canonical = equivalent ? equivalent : index;
    return true;
}

bool weft_materials_resolve(weft_renderer *renderer)
{
    weft_material_table *table = &renderer->materials;
    if (!table->unresolved)
        return true;
    weft_shader_instances_update(renderer);
    weft_hash_map_clear(&table->by_id);
    for (uint32_t i = 0; (i = weft_pool_next(&table->entries, i));) {
        if (!resolve_entry(renderer, i))
            return false;
    }
    for (uint32_t i = 0; (i = weft_pool_next(&renderer->shaders.pool, i));)
        weft_shader_at(renderer, i)->changed = false;
    table->unresolved = false;
    return true;
}

void weft_material_orphan(weft_material_table *table, uint32_t index)
{
    weft_material_entry *entry = weft_pool_at(&table->entries, index);
    if (entry->next_orphan)
        return;
    entry->next_orphan = table->first_orphan ? table->first_orphan : index;
    table->first_orphan = index;
}

void weft_materials_sweep(weft_renderer *renderer)
{
    weft_material_table *table = &renderer->materials;
    while (table->first_orphan && renderer->stage == WEFT_STAGE_IDLE) {
        uint32_t i = table->first_orphan, next = entry_at(renderer, i)->next_orphan;
        table->first_orphan = next == i ? 0 : next;
        entry_at(renderer, i)->next_orphan = 0;
        if (table->entries.slots.items[i].references)
            continue;
        weft_material_key key = entry_at(renderer, i)->key;
        weft_hash_map_remove(&table->by_key, hash_key(key), i);
        weft_pool_remove(&table->entries, i);
        table->removals++;
        weft_texture_release(renderer, key.texture);
        if (key.shader)
            weft_shader_release(renderer, key.shader);
        table->unresolved = true;
    }
}

void weft_material_table_free(weft_material_table *table)
{
    weft_pool_free(&table->entries);
    weft_hash_map_free(&table->by_key);
    weft_hash_map_free(&table->by_id);
}

void weft_material_drop(weft_renderer *renderer, uint32_t *slot)
{
    if (*slot)
        weft_material_release(&renderer->materials, *slot);
    *slot = 0;
}

bool weft_material_is_nearest(const weft_renderer *renderer, uint32_t index)
{
    return weft_material_at(&renderer->materials, index)->binding & WEFT_SAMPLER_NEAREST;
}

bool weft_material_hold(weft_renderer *renderer, uint32_t *slot, weft_material_key key)
{
    uint32_t material = weft_material_intern(renderer, key);
    if (!material)
        return false;
    weft_material_retain(&renderer->materials, material);
    if (*slot)
        weft_material_release(&renderer->materials, *slot);
    *slot = material;
    return true;
}
