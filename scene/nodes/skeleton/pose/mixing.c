/* Samples the tracks' animations, and blends them. */
#include "puppet.h"

/* The last knot at or before a time from the first knot's on. */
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

/* A step seldom passes more than two knots, so each channel goes on from its bookmark, with no
 * branch to mispredict. It searches only if that fails. */
WEFT_HOT_LOOP static void sample(const weft_rig *rig, const weft_playing *playing,
                                 uint32_t *bookmark, weft_row *rows)
{
    if (!playing->animation)
        return;
    weft_span_of all = playing->animation->channels;
    float time = weft_playing_time(playing), *cells = (float *)rows;
    const weft_knot *knots = rig->knots.items;
    for (size_t i = 0; i < all.count; i++) {
        const weft_rig_channel *channel = &rig->channels.items[all.first + i];
        size_t at = bookmark[i];
        at += knots[at + 1].time <= time;
        at += knots[at + 1].time <= time;
        if (time < knots[at].time || time >= knots[at + 1].time) {
            const weft_knot *first = knots + channel->knots.first;
            if (time < first->time)
                continue;
            at = (size_t)(knot_at(first, channel->knots.count, time) - knots);
        }
        bookmark[i] = (uint32_t)at;
        cells[channel->cell] = value_at(knots + at, time);
    }
}

static void blend_cells(const weft_row *from, weft_row *to, float amount, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to->cells[i] = from->cells[i] + amount * (to->cells[i] - from->cells[i]);
}

static float blend_scale(float from, float to, float amount)
{
    return copysignf(fabsf(from) + amount * (fabsf(to) - fabsf(from)), to);
}

/* Takes `to` back towards `from`, but for its choices. `turns` may be NULL. */
static void blend(const weft_rig *rig, const weft_row *from, weft_row *to, float amount,
                  float *turns)
{
    static const uint8_t curved[] = {
        [WEFT_IK] = 2, [WEFT_TRANSFORM] = 6, [WEFT_PATH] = 5, [WEFT_PHYSICS] = 7};
    for (uint32_t i = 0; i < rig->bones.count; i++, from++, to++) {
        weft_local goal = to->bone;
        float last = turns ? turns[i] : 0;
        float turn = last + weft_wrapped(goal.rotation - from->bone.rotation - last);
        if (turns)
            turns[i] = turn;
        blend_cells(from, to, amount, WEFT_CELL(bone.inherit));
        to->bone.rotation = from->bone.rotation + amount * turn;
        to->bone.scale_x = blend_scale(from->bone.scale_x, goal.scale_x, amount);
        to->bone.scale_y = blend_scale(from->bone.scale_y, goal.scale_y, amount);
    }
    for (uint32_t i = 0; i < rig->slots.count; i++)
        blend_cells(from++, to++, amount, WEFT_CELL(slot.placeholder));
    for (uint32_t i = 0; i < rig->constraints.count; i++)
        blend_cells(from++, to++, amount, curved[rig->constraints.items[i].kind]);
}

static float *notes_of(const weft_rig *rig, const weft_track *track, uint32_t layer)
{
    return track->notes + (size_t)layer * rig->setup.count;
}

/* The first layer has nothing to fade in over. */
static float fade_of(const weft_track *track, uint32_t layer)
{
    return layer ? track->layers[layer].faded / track->layers[layer].fade : 1;
}

/* Each layer is sampled over what the lower tracks gave, so what it has no keys for fades to that.
 */
static void mix_layers(weft_puppet *puppet, const weft_track *track)
{
    const weft_rig *rig = puppet->rig;
    weft_row *below = puppet->work->below, *layer = puppet->work->layer;
    size_t size = rig->setup.count * sizeof(weft_row);
    memcpy(below, puppet->work->rows, size);
    for (uint32_t i = 0; i < track->layer_count; i++) {
        memcpy(layer, below, size);
        sample(rig, &track->layers[i], weft_bookmarks_of(rig, track, i), layer);
        if (track->layers[i].weight < 1)
            blend(rig, below, layer, track->layers[i].weight, NULL);
        for (uint32_t row = weft_slot_row(rig, 0);
             track->notes && row < weft_constraint_row(rig, 0); row++)
            notes_of(rig, track, i)[row] = layer[row].slot.placeholder;
        if (i)
            blend(rig, puppet->work->rows, layer, fade_of(track, i), notes_of(rig, track, i));
        memcpy(puppet->work->rows, layer, size);
    }
}

void weft_mix_rows(weft_puppet *puppet)
{
    const weft_rig *rig = puppet->rig;
    memcpy(puppet->work->rows, rig->setup.items, rig->setup.count * sizeof(weft_row));
    for (uint32_t i = 0; i < puppet->tracks.count; i++) {
        const weft_track *track = &puppet->tracks.items[i];
        if (track->layer_count == 1 && track->layers[0].weight == 1)
            sample(rig, track->layers, track->bookmarks, puppet->work->rows);
        else if (track->layer_count)
            mix_layers(puppet, track);
    }
}

/* The last key at or before a time from the first key's on. */
static const weft_shape_key *key_at(const weft_shape_timeline *timeline, float time)
{
    const weft_shape_key *key = timeline->keys;
    for (uint32_t count = timeline->key_count; count > 1; count -= count / 2)
        key = key[count / 2].time <= time ? key + count / 2 : key;
    return key;
}

static uint32_t frame_at(const weft_shape_key *key, uint32_t frames, float time)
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

static void add_offsets(float *offsets, const weft_shape_key *key, float weight)
{
    float *out = offsets + key->run.first;
    uint32_t i = 0;
    for (; i + 4 <= key->run.count; i += 4)
        f32x4_store(out + i, f32x4_add(f32x4_load(out + i), f32x4_mul(f32x4_load(key->offsets + i),
                                                                      f32x4_splat(weight))));
    for (; i < key->run.count; i++)
        out[i] += key->offsets[i] * weight;
}

static void deform(weft_puppet *puppet, const weft_shape_timeline *timeline, float time,
                   float weight)
{
    const weft_rig *rig = puppet->rig;
    weft_choice *choice = &puppet->work->choices[timeline->slot];
    weft_vec2 *offsets = puppet->work->offsets + rig->slots.items[timeline->slot].first_offset;
    if (!choice->is_deformed)
        memset(offsets, 0,
               rig->attachments.items[timeline->attachment].outline.offset_count * sizeof *offsets);
    choice->is_deformed = true;
    weight *= 1 - choice->spent;
    choice->spending += weight;

    const weft_shape_key *key = key_at(timeline, time);
    float progress = value_at(
        knot_at(rig->knots.items + timeline->progress.first, timeline->progress.count, time), time);
    add_offsets((float *)offsets, key, weight * (1 - progress));
    if (key + 1 < timeline->keys + timeline->key_count)
        add_offsets((float *)offsets, key + 1, weight * progress);
}

/* A layer that is fading out has no say over an attachment that it would not have shown. */
static bool agrees_on(const weft_rig *rig, const weft_track *track, uint32_t layer, uint32_t slot)
{
    uint32_t row = weft_slot_row(rig, slot);
    return notes_of(rig, track, layer)[row] == notes_of(rig, track, track->layer_count - 1)[row];
}

static void shape_layer(weft_puppet *puppet, const weft_track *track, uint32_t layer, float share)
{
    const weft_playing *playing = &track->layers[layer];
    bool is_newest = layer + 1 == track->layer_count;
    const weft_rig *rig = puppet->rig;
    weft_span_of shapes = playing->animation ? playing->animation->shapes : (weft_span_of){0};
    float time = weft_playing_time(playing);
    for (uint32_t i = shapes.first; i < shapes.first + shapes.count; i++) {
        const weft_shape_timeline *timeline = &rig->shapes.items[i];
        weft_choice *choice = &puppet->work->choices[timeline->slot];
        const weft_attachment *shown = choice->attachment;
        if (!shown || time < timeline->keys->time ||
            (shown != &rig->attachments.items[timeline->attachment] &&
             shown->leader != timeline->attachment))
            continue;
        if (timeline->progress.count) {
            if (is_newest || agrees_on(rig, track, layer, timeline->slot))
                deform(puppet, timeline, time, share * playing->weight);
        } else if (is_newest && !choice->frame && shown->sequence.count) {
            choice->frame = weft_attachment_image(
                shown, frame_at(key_at(timeline, time), (uint32_t)shown->sequence.count, time));
        }
    }
}

/* Offsets are too many to blend as rows are. Blending is linear, so each key's share is worked out
 * instead, from the highest track down, and only the keys in use are touched. */
void weft_mix_choices(weft_puppet *puppet)
{
    weft_choice *choices = puppet->work->choices;
    uint32_t slots = puppet->rig->slots.count;
    const weft_row *rows = puppet->work->rows + weft_slot_row(puppet->rig, 0);
    for (size_t slot = 0; slot < slots; slot++)
        choices[slot] =
            (weft_choice){.attachment = puppet->worn[(ptrdiff_t)rows[slot].slot.placeholder]};
    for (uint32_t i = puppet->tracks.count; i-- > 0;) {
        const weft_track *track = &puppet->tracks.items[i];
        float uncovered = 1;
        for (uint32_t layer = track->layer_count; layer-- > 0;) {
            float share = uncovered * fade_of(track, layer);
            shape_layer(puppet, track, layer, share);
            uncovered -= share;
        }
        for (uint32_t slot = 0; i && slot < slots; slot++) {
            choices[slot].spent += choices[slot].spending;
            choices[slot].spending = 0;
        }
    }
}
