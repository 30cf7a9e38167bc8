/* What a user asks of a skeleton's tracks, skins and slots. */
#include "skeletons.h"

const char *weft_skeleton_name_at(weft_node skeleton, weft_skeleton_list list, size_t index)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return NULL;
    const weft_rig *rig = s->puppet.rig;
    switch (list) {
    case WEFT_SKELETON_ANIMATIONS:
        return index < rig->animations.count ? rig->animations.items[index].name : NULL;
    case WEFT_SKELETON_SKINS:
        return index < rig->skins.count ? rig->skins.items[index].name : NULL;
    case WEFT_SKELETON_BONES:
        return index < rig->bones.count ? rig->bones.items[index].name : NULL;
    case WEFT_SKELETON_SLOTS:
        return index < rig->slots.count ? rig->slots.items[index].name : NULL;
    default:
        weft_report(WEFT_ERROR_ARGUMENT, "not a list: use a WEFT_SKELETON_ name");
        return NULL;
    }
}

static bool check_track(int track)
{
    return (track >= 0 && track < WEFT_SKELETON_TRACKS) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "track %d is out of range: tracks run from 0 to %d",
                     track, WEFT_SKELETON_TRACKS - 1);
}

static bool check_amount(float value, float most, const char *what)
{
    return (value >= 0 && value <= most) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%s must be from 0 to %g, not %g", what, (double)most,
                     (double)value);
}

bool weft_skeleton_play(weft_node skeleton, const weft_skeleton_play_desc *desc)
{
    weft_skeleton_play_desc whole = desc ? *desc : (weft_skeleton_play_desc){0};
    weft_skeleton *s = weft_skeleton_of(skeleton);
    uint32_t index = 0;
    if (!s || !check_track(whole.track) || !check_amount(whole.fade, 1e9f, "a fade") ||
        !check_amount(whole.start, 1e9f, "a start") ||
        !check_amount(whole.speed, 1e9f, "a speed") || !check_amount(whole.weight, 1, "a weight") ||
        (whole.animation &&
         !weft_rig_require(s->puppet.rig, WEFT_NAME_ANIMATION, whole.animation, &index)))
        return false;
    weft_playing playing = {whole.animation ? &s->puppet.rig->animations.items[index] : NULL,
                            whole.start,
                            .speed = whole.speed != 0 ? whole.speed : 1,
                            .weight = whole.weight != 0 ? whole.weight : 1,
                            .fade = whole.fade,
                            .loops = whole.loop,
                            .finished = whole.finished,
                            .context = whole.context};
    return weft_node_start_ticking(s->scene, s->node) &&
           weft_puppet_play(&s->puppet, (uint32_t)whole.track, playing, whole.queue) &&
           weft_skeleton_refresh(s, 0);
}

weft_track_info weft_skeleton_track(weft_node skeleton, int track)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !check_track(track) || (uint32_t)track >= s->puppet.tracks.count)
        return (weft_track_info){0};
    const weft_track *t = &s->puppet.tracks.items[track];
    const weft_playing *playing = t->layer_count ? &t->layers[t->layer_count - 1] : NULL;
    if (!playing || !playing->animation)
        return (weft_track_info){0};
    float duration = playing->animation->duration;
    return (weft_track_info){playing->animation->name, weft_playing_time(playing), duration,
                             !playing->loops && (float)playing->time >= duration};
}

bool weft_skeleton_set_speed(weft_node skeleton, float speed)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s || !check_amount(speed, 1e9f, "a speed"))
        return false;
    s->speed = speed;
    return true;
}

bool weft_skeleton_set_listener(weft_node skeleton, weft_skeleton_event_fn listener, void *context)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    s->listener = listener;
    s->context = context;
    return true;
}

bool weft_skeleton_set_skins(weft_node skeleton, const char *const *skins, size_t count)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    return s &&
           (skins || !count ||
            weft_fail(WEFT_ERROR_ARGUMENT, "%zu skins were promised, but NULL given", count)) &&
           weft_puppet_dress(&s->puppet, skins, count) && weft_skeleton_refresh(s, 0);
}

bool weft_skeleton_set_attachment(weft_node skeleton, const char *slot, const char *attachment)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    uint32_t index, placeholder = 0;
    if (!s || !weft_rig_require(s->puppet.rig, WEFT_NAME_SLOT, slot, &index) ||
        (attachment && *attachment &&
         !weft_rig_require(s->puppet.rig, WEFT_NAME_PLACEHOLDER + index, attachment,
                           &placeholder)) ||
        !weft_array_make_room(&s->puppet.pins, 1))
        return false;
    uint32_t cell = weft_slot_row(s->puppet.rig, index) * WEFT_ROW_CELLS +
                    (uint32_t)WEFT_CELL(slot.placeholder);
    if (attachment)
        weft_puppet_pin(&s->puppet, cell, (float)placeholder);
    else
        weft_puppet_unpin(&s->puppet, cell);
    return weft_skeleton_refresh(s, 0);
}

const char *weft_skeleton_attachment(weft_node skeleton, const char *slot)
{
    const weft_skeleton *s = weft_skeleton_of(skeleton);
    uint32_t index;
    if (!s || !weft_rig_require(s->puppet.rig, WEFT_NAME_SLOT, slot, &index))
        return NULL;
    for (uint32_t i = 0; i < s->puppet.showing_count; i++) {
        const weft_showing *showing = &s->puppet.showings[i];
        if (showing->slot == index)
            return s->puppet.rig->placeholders.items[showing->attachment->placeholder].name;
    }
    return "";
}

bool weft_skeleton_set_flip(weft_node skeleton, bool x, bool y)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    s->mirror = (weft_vec2){x ? -1 : 1, y ? 1 : -1};
    return weft_skeleton_refresh(s, 0);
}

bool weft_skeleton_set_hidden_kinds(weft_node skeleton, uint32_t kinds)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    if (kinds >= 2 * WEFT_ATTACHMENTS_CLIPPING)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "not kinds of attachment: use WEFT_ATTACHMENTS_ flags");
    s->hidden = kinds;
    weft_node_invalidate(s->scene, s->node);
    return true;
}

bool weft_skeleton_reset_physics(weft_node skeleton)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    if (!s)
        return false;
    weft_physics_reset(&s->puppet, WEFT_NO_INDEX);
    s->has_last_place = false;
    return weft_skeleton_refresh(s, 0);
}
