/* Regroups bone weights and deform offsets for SIMD skinning. Files list the bones of each vertex,
 * but neighbouring vertices mostly have the same bones. So skinning takes the vertices in packets
 * of four, and applies each bone once to the whole packet. */
#include "builder.h"

#include "engine/math/vec2.h"

/* Gives each influence its index among the weight groups' points. Returns the number of groups. */
static uint32_t assign_groups(weft_def_builder *builder, weft_attachment_vertices *vertices)
{
    const weft_influence *influences = builder->influences.items;
    uint32_t *latest_group = builder->latest_group.items, i = 0, count = 0;
    for (uint32_t packet = 0; packet < weft_packet_count(vertices); packet++) {
        uint32_t first = count;
        for (; i < vertices->influence_count && influences[i].vertex / 4 == packet; i++) {
            uint32_t *number = &latest_group[influences[i].bone];
            *number = *number > first ? *number : ++count;
            vertices->mappings[i] = (weft_influence_mapping){
                4 * (*number - 1) + influences[i].vertex % 4, influences[i].weight};
        }
        vertices->group_ends[packet] = count;
    }
    while (i-- > 0)
        latest_group[influences[i].bone] = 0;
    return count;
}

bool weft_build_influences(weft_def_builder *builder, weft_attachment_vertices *vertices)
{
    weft_skeleton_def *def = builder->def;
    while (builder->latest_group.count < def->bones.count) {
        if (!weft_array_push(&builder->latest_group, 0))
            return false;
    }
    vertices->influence_count = builder->influences.count;
    builder->influences.count = 0;
    vertices->mappings =
        weft_def_allocate(def, vertices->influence_count, sizeof *vertices->mappings);
    if (!vertices->mappings)
        return false;
    uint32_t count = assign_groups(builder, vertices);
    vertices->offset_count = 4 * count;
    vertices->groups = weft_def_allocate(def, count, sizeof *vertices->groups);
    for (uint32_t i = 0; vertices->groups && i < vertices->influence_count; i++) {
        const weft_influence *influence = &builder->influences.items[i];
        weft_weight_group *group = &vertices->groups[vertices->mappings[i].index / 4];
        uint32_t lane = influence->vertex % 4;
        group->bone = influence->bone;
        group->points[lane] =
            vec2_mul_add(group->points[lane], influence->point, influence->weight);
        group->weights[lane].y = group->weights[lane].x += influence->weight;
    }
    return vertices->groups != NULL;
}

/* Where element `index` of a key's flat array goes, and the weight that it is multiplied by. */
static weft_influence_mapping mapping_of(const weft_attachment_vertices *vertices, size_t index)
{
    if (vertices->points)
        return (weft_influence_mapping){(uint32_t)index, 1};
    weft_influence_mapping mapping = vertices->mappings[index / 2];
    return (weft_influence_mapping){2 * mapping.index + (uint32_t)index % 2, mapping.weight};
}

bool weft_build_deform_key(weft_def_builder *builder, uint32_t attachment, weft_attachment_key *key,
                           size_t first)
{
    const weft_attachment *target = &builder->def->attachments.items[attachment];
    const weft_attachment_vertices *vertices = &target->vertices;
    size_t count = builder->offsets.count, total = 2 * (size_t)vertices->influence_count;
    builder->offsets.count = 0;
    if (first > total || count > total - first)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "%zu offsets from %zu are out of range: \"%.200s\" takes %zu", count,
                         first, target->name, total);
    uint32_t low = count ? UINT32_MAX : 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t at = mapping_of(vertices, first + i).index;
        low = at < low ? at : low;
        high = at < high ? high : at + 1;
    }
    key->range = (weft_table_range){low, high - low};
    key->offsets = weft_def_allocate(builder->def, key->range.count, sizeof *key->offsets);
    for (size_t i = 0; key->offsets && i < count; i++) {
        weft_influence_mapping mapping = mapping_of(vertices, first + i);
        key->offsets[mapping.index - low] += builder->offsets.items[i] * mapping.weight;
    }
    return key->offsets != NULL;
}
