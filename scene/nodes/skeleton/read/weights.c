/* Files list the bones of each vertex. Neighbours mostly share theirs, so posing takes the vertices
 * four at a time, and each bone once for all four. This regroups weights and deforms that way. */
#include "building.h"

#include "engine/math/vec2.h"

/* Gives each influence its place among the pulls' points, and returns the number of pulls. */
static uint32_t find_places(weft_builder *builder, weft_rig_outline *outline)
{
    const weft_influence *influences = builder->influences.items;
    uint32_t *pulls_to = builder->pulls_to.items, i = 0, count = 0;
    for (uint32_t quartet = 0; quartet < weft_quartets_of(outline); quartet++) {
        uint32_t first = count;
        for (; i < outline->influence_count && influences[i].vertex / 4 == quartet; i++) {
            uint32_t *number = &pulls_to[influences[i].bone];
            *number = *number > first ? *number : ++count;
            outline->shares[i] =
                (weft_share){4 * (*number - 1) + influences[i].vertex % 4, influences[i].weight};
        }
        outline->ends[quartet] = count;
    }
    while (i-- > 0)
        pulls_to[influences[i].bone] = 0;
    return count;
}

bool weft_build_influences(weft_builder *builder, weft_rig_outline *outline)
{
    weft_rig *rig = builder->rig;
    while (builder->pulls_to.count < rig->bones.count) {
        if (!weft_array_push(&builder->pulls_to, 0))
            return false;
    }
    outline->influence_count = builder->influences.count;
    builder->influences.count = 0;
    outline->shares = weft_rig_allocate(rig, outline->influence_count, sizeof *outline->shares);
    if (!outline->shares)
        return false;
    uint32_t count = find_places(builder, outline);
    outline->offset_count = 4 * count;
    outline->pulls = weft_rig_allocate(rig, count, sizeof *outline->pulls);
    for (uint32_t i = 0; outline->pulls && i < outline->influence_count; i++) {
        const weft_influence *influence = &builder->influences.items[i];
        weft_pull *pull = &outline->pulls[outline->shares[i].place / 4];
        uint32_t lane = influence->vertex % 4;
        pull->bone = influence->bone;
        pull->points[lane] = vec2_along(pull->points[lane], influence->point, influence->weight);
        pull->weights[lane].y = pull->weights[lane].x += influence->weight;
    }
    return outline->pulls != NULL;
}

/* Where number `index` of a key's flat array goes, and what it is multiplied by. */
static weft_share share_of(const weft_rig_outline *outline, size_t index)
{
    if (outline->points)
        return (weft_share){(uint32_t)index, 1};
    weft_share share = outline->shares[index / 2];
    return (weft_share){2 * share.place + (uint32_t)index % 2, share.weight};
}

bool weft_build_deform_key(weft_builder *builder, uint32_t attachment, weft_shape_key *key,
                           size_t first)
{
    const weft_attachment *target = &builder->rig->attachments.items[attachment];
    const weft_rig_outline *outline = &target->outline;
    size_t count = builder->offsets.count, total = 2 * (size_t)outline->influence_count;
    builder->offsets.count = 0;
    if (first > total || count > total - first)
        return weft_fail(WEFT_ERROR_FORMAT,
                         "%zu offsets from %zu are out of range: \"%.200s\" takes %zu", count,
                         first, target->name, total);
    uint32_t low = count ? UINT32_MAX : 0, high = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t place = share_of(outline, first + i).place;
        low = place < low ? place : low;
        high = place < high ? high : place + 1;
    }
    key->run = (weft_span_of){low, high - low};
    key->offsets = weft_rig_allocate(builder->rig, key->run.count, sizeof *key->offsets);
    for (size_t i = 0; key->offsets && i < count; i++) {
        weft_share share = share_of(outline, first + i);
        key->offsets[share.place - low] += builder->offsets.items[i] * share.weight;
    }
    return key->offsets != NULL;
}
