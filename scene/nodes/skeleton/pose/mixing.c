/* Samples the tracks' animations, and blends them. */
#include "instance.h"

/* Binary search for the last knot at or before `time`, which must not precede the first knot. */
static const weft_knot *knot_at(const weft_knot *knot, uint32_t count, float time)
{
    for (; count > 1; count -= count / 2)
        knot = knot[count / 2].time <= time ? knot + count / 2 : knot;
    return knot;
}

static inline float value_at(const weft_knot *knot, float time)
{
    return knot->value +
           (knot[1].value - knot->value) * ((time - knot->time) / (knot[1].time - knot->time));
}

/* A step seldom passes more than two knots, so each channel advances from its cursor without a
 * branch to mispredict. It falls back to a binary search only if that misses. */
WEFT_HOT_LOOP static void sample(const weft_skeleton_def *def, const weft_track_entry *entry,
                                 uint32_t *cursor, weft_property_block *blocks)
{
    if (!entry->animation)
        return;
    weft_table_range all = entry->animation->channels;
    float time = weft_track_entry_time(entry), *properties = (float *)blocks;
    const weft_knot *knots = def->knots.items;
    for (size_t i = 0; i < all.count; i++) {
        const weft_channel_def *channel = &def->channels.items[all.first + i];
        size_t at = cursor[i];
        at += knots[at + 1].time <= time;
        at += knots[at + 1].time <= time;
        if (time < knots[at].time || time >= knots[at + 1].time) {
            const weft_knot *first = knots + channel->knots.first;
            if (time < first->time)
                continue;
            at = (size_t)(knot_at(first, channel->knots.count, time) - knots);
        }
        cursor[i] = (uint32_t)at;
        properties[channel->property] = value_at(knots + at, time);
    }
}

static void blend_cells(const weft_property_block *from, weft_property_block *to, float amount,
                        size_t count)
{
    for (size_t i = 0; i < count; i++)
        to->properties[i] =
            from->properties[i] + amount * (to->properties[i] - from->properties[i]);
}

static float blend_scale(float from, float to, float amount)
{
    return copysignf(fabsf(from) + amount * (fabsf(to) - fabsf(from)), to);
}

/* Sets `to` to the blend of `from` and `to`, except for discrete properties, which keep their
 * values. `arcs` holds each bone's rotation difference from the previous step, or is NULL. */
static void blend(const weft_skeleton_def *def, const weft_property_block *from,
                  weft_property_block *to, float amount, float *arcs)
{
    static const uint8_t curved[] = {
        [WEFT_IK] = 2, [WEFT_TRANSFORM] = 6, [WEFT_PATH] = 5, [WEFT_PHYSICS] = 7};
    for (uint32_t i = 0; i < def->bones.count; i++, from++, to++) {
        weft_local_transform target = to->bone;
        float last = arcs ? arcs[i] : 0;
        float arc = last + weft_wrap_degrees(target.rotation - from->bone.rotation - last);
        if (arcs)
            arcs[i] = arc;
        blend_cells(from, to, amount, WEFT_PROPERTY(bone.inherit));
        to->bone.rotation = from->bone.rotation + amount * arc;
        to->bone.scale_x = blend_scale(from->bone.scale_x, target.scale_x, amount);
        to->bone.scale_y = blend_scale(from->bone.scale_y, target.scale_y, amount);
    }
    for (uint32_t i = 0; i < def->slots.count; i++)
        blend_cells(from++, to++, amount, WEFT_PROPERTY(slot.placeholder));
    for (uint32_t i = 0; i < def->constraints.count; i++)
        blend_cells(from++, to++, amount, curved[def->constraints.items[i].kind]);
}

static float *mix_state_of(const weft_skeleton_def *def, const weft_track *track, uint32_t index)
{
    return track->mix_state + (size_t)index * def->setup.count;
}

/* The first entry has nothing to fade in over. */
static float fade_of(const weft_track *track, uint32_t index)
{
    return index ? track->entries[index].fade_elapsed / track->entries[index].fade : 1;
}

/* Each entry is sampled on top of the result of the lower tracks, so a property that it has no keys
 * for fades to that result. */
static void mix_entries(weft_skeleton_instance *instance, const weft_track *track)
{
    const weft_skeleton_def *def = instance->def;
    weft_property_block *below = instance->scratch->below, *sampled = instance->scratch->sampled;
    size_t size = def->setup.count * sizeof(weft_property_block);
    memcpy(below, instance->scratch->blocks, size);
    for (uint32_t i = 0; i < track->entry_count; i++) {
        memcpy(sampled, below, size);
        sample(def, &track->entries[i], weft_cursors_of(def, track, i), sampled);
        if (track->entries[i].weight < 1)
            blend(def, below, sampled, track->entries[i].weight, NULL);
        for (uint32_t block = weft_slot_block(def, 0);
             track->mix_state && block < weft_constraint_block(def, 0); block++)
            mix_state_of(def, track, i)[block] = sampled[block].slot.placeholder;
        if (i)
            blend(def, instance->scratch->blocks, sampled, fade_of(track, i),
                  mix_state_of(def, track, i));
        memcpy(instance->scratch->blocks, sampled, size);
    }
}

void weft_mix_properties(weft_skeleton_instance *instance)
{
    const weft_skeleton_def *def = instance->def;
    memcpy(instance->scratch->blocks, def->setup.items,
           def->setup.count * sizeof(weft_property_block));
    for (uint32_t i = 0; i < instance->tracks.count; i++) {
        const weft_track *track = &instance->tracks.items[i];
        if (track->entry_count == 1 && track->entries[0].weight == 1)
            sample(def, track->entries, track->cursors, instance->scratch->blocks);
        else if (track->entry_count)
            mix_entries(instance, track);
    }
}

/* Binary search for the last key at or before `time`, which must not precede the first key. */
static const weft_attachment_key *key_at(const weft_attachment_timeline *timeline, float time)
{
    const weft_attachment_key *key = timeline->keys;
    for (uint32_t count = timeline->key_count; count > 1; count -= count / 2)
        key = key[count / 2].time <= time ? key + count / 2 : key;
    return key;
}

static uint32_t frame_at(const weft_attachment_key *key, uint32_t frames, float time)
{
    float steps = key->delay > 0 ? (time - key->time) / key->delay + 0.00001f : 0;
    uint32_t last = frames - 1, n = key->index + (uint32_t)weft_min(steps, 1e9f);
    switch (key->mode) {
    case WEFT_SEQUENCE_HOLD:
        return key->index;
    case WEFT_SEQUENCE_ONCE:
        return n;
    case WEFT_SEQUENCE_LOOP:
        return n % frames;
    case WEFT_SEQUENCE_ONCE_REVERSE:
        return n < last ? last - n : 0;
    case WEFT_SEQUENCE_LOOP_REVERSE:
        return last - n % frames;
    default:
        n = last ? (n + (key->mode == WEFT_SEQUENCE_PINGPONG ? 0 : last)) % (2 * last) : 0;
        return n <= last ? n : 2 * last - n;
    }
}

static void add_offsets(float *offsets, const weft_attachment_key *key, float weight)
{
    float *out = offsets + key->range.first;
    uint32_t i = 0;
    for (; i + 4 <= key->range.count; i += 4)
        f32x4_store(out + i, f32x4_add(f32x4_load(out + i), f32x4_mul(f32x4_load(key->offsets + i),
                                                                      f32x4_splat(weight))));
    for (; i < key->range.count; i++)
        out[i] += key->offsets[i] * weight;
}

static void deform(weft_skeleton_instance *instance, const weft_attachment_timeline *timeline,
                   float time, float weight)
{
    const weft_skeleton_def *def = instance->def;
    weft_slot_state *state = &instance->scratch->slot_states[timeline->slot];
    weft_vec2 *offsets = instance->scratch->offsets + def->slots.items[timeline->slot].first_offset;
    if (!state->is_deformed)
        memset(offsets, 0,
               def->attachments.items[timeline->attachment].vertices.offset_count *
                   sizeof *offsets);
    state->is_deformed = true;
    weight *= 1 - state->used_weight;
    state->track_weight += weight;

    const weft_attachment_key *key = key_at(timeline, time);
    float progress = value_at(
        knot_at(def->knots.items + timeline->progress.first, timeline->progress.count, time), time);
    add_offsets((float *)offsets, key, weight * (1 - progress));
    if (key + 1 < timeline->keys + timeline->key_count)
        add_offsets((float *)offsets, key + 1, weight * progress);
}

/* An entry that is fading out does not deform an attachment that it would not have shown. */
static bool has_same_attachment(const weft_skeleton_def *def, const weft_track *track,
                                uint32_t index, uint32_t slot)
{
    uint32_t block = weft_slot_block(def, slot);
    return mix_state_of(def, track, index)[block] ==
           mix_state_of(def, track, track->entry_count - 1)[block];
}

static void apply_attachment_timelines(weft_skeleton_instance *instance, const weft_track *track,
                                       uint32_t index, float fraction)
{
    const weft_track_entry *entry = &track->entries[index];
    bool is_newest = index + 1 == track->entry_count;
    const weft_skeleton_def *def = instance->def;
    weft_table_range attachment_timelines =
        entry->animation ? entry->animation->attachment_timelines : (weft_table_range){0};
    float time = weft_track_entry_time(entry);
    for (uint32_t i = attachment_timelines.first;
         i < attachment_timelines.first + attachment_timelines.count; i++) {
        const weft_attachment_timeline *timeline = &def->attachment_timelines.items[i];
        weft_slot_state *state = &instance->scratch->slot_states[timeline->slot];
        const weft_attachment *shown = state->attachment;
        if (!shown || time < timeline->keys->time ||
            (shown != &def->attachments.items[timeline->attachment] &&
             shown->timeline_source != timeline->attachment))
            continue;
        if (timeline->progress.count) {
            if (is_newest || has_same_attachment(def, track, index, timeline->slot))
                deform(instance, timeline, time, fraction * entry->weight);
        } else if (is_newest && !state->frame && shown->sequence.count) {
            state->frame = weft_attachment_image_at(
                shown, frame_at(key_at(timeline, time), (uint32_t)shown->sequence.count, time));
        }
    }
}

/* There are too many deform offsets to blend them as properties are. Since blending is linear, each
 * key's final weight is computed instead, from the highest track down, and only the keys in use are
 * read. */
void weft_mix_attachments(weft_skeleton_instance *instance)
{
    weft_slot_state *slot_states = instance->scratch->slot_states;
    uint32_t slots = instance->def->slots.count;
    const weft_property_block *blocks =
        instance->scratch->blocks + weft_slot_block(instance->def, 0);
    for (size_t slot = 0; slot < slots; slot++)
        slot_states[slot] = (weft_slot_state){
            .attachment = instance->skin_attachments[(ptrdiff_t)blocks[slot].slot.placeholder]};
    for (uint32_t i = instance->tracks.count; i-- > 0;) {
        const weft_track *track = &instance->tracks.items[i];
        float uncovered = 1;
        for (uint32_t index = track->entry_count; index-- > 0;) {
            float fraction = uncovered * fade_of(track, index);
            apply_attachment_timelines(instance, track, index, fraction);
            uncovered -= fraction;
        }
        for (uint32_t slot = 0; i && slot < slots; slot++) {
            slot_states[slot].used_weight += slot_states[slot].track_weight;
            slot_states[slot].track_weight = 0;
        }
    }
}
