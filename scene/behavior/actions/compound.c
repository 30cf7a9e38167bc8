/* Makes actions out of others. A mistake in any of them becomes that of the whole. */
#include "parts.h"

#include <math.h>

static const char too_large[] =
    "an action has at most 32 parts; end it with a weft_call() that runs the rest";

static weft_action mistaken(const char *mistake)
{
    return (weft_action){.mistake = mistake};
}

static weft_action combine(weft_action_part head, const weft_action *actions, size_t count)
{
    weft_action whole;
    unsigned size = 1;
    whole.mistake = actions || !count ? NULL : "a list of actions is NULL";
    for (size_t i = 0; i < count && !whole.mistake; i++) {
        unsigned more = weft_action_size(&actions[i]);
        whole.mistake = size + more > WEFT_MAX_ACTION_PARTS ? too_large : actions[i].mistake;
        for (unsigned part = 0; part < more && !whole.mistake; part++)
            whole.parts[size++] = actions[i].parts[part];
    }
    whole.parts[0] = head;
    whole.parts[0].span = (uint8_t)size;
    return whole;
}

weft_action weft_sequence_of(const weft_action *actions, size_t count)
{
    return combine((weft_action_part){.kind = WEFT_PART_SEQUENCE}, actions, count);
}

weft_action weft_together_of(const weft_action *actions, size_t count)
{
    return combine((weft_action_part){.kind = WEFT_PART_TOGETHER}, actions, count);
}

static double duration(const weft_action_part *part)
{
    double seconds = (double)part->seconds;
    for (const weft_action_part *inner = part + 1; inner < part + part->span; inner += inner->span)
        seconds = part->kind == WEFT_PART_TOGETHER ? fmax(seconds, duration(inner))
                                                   : seconds + duration(inner);
    if (part->kind != WEFT_PART_REPEAT)
        return seconds;
    return part->as.times == WEFT_FOREVER ? (double)INFINITY : seconds * part->as.times;
}

weft_action weft_repeat(int times, weft_action action)
{
    if (action.mistake)
        return action;
    if (times < WEFT_FOREVER)
        return mistaken("weft_repeat() takes a count that is not negative, or WEFT_FOREVER");
    if (times == WEFT_FOREVER && duration(action.parts) < (double)WEFT_SHORTEST_PERIOD)
        return mistaken("what repeats for ever must take at least 0.0001 s; add a weft_wait()");
    if (times == 0 || !weft_action_size(&action))
        return (weft_action){0};
    return combine((weft_action_part){WEFT_PART_REPEAT, .as.times = times}, &action, 1);
}

weft_action weft_ease(weft_easing easing, weft_action action)
{
    if ((unsigned)easing > WEFT_EASE_IN_OUT_BOUNCE)
        return mistaken("weft_ease() takes a WEFT_EASE_ value");
    for (unsigned i = 0; i < weft_action_size(&action); i++) {
        if (action.parts[i].easing == WEFT_EASE_LINEAR)
            action.parts[i].easing = (uint8_t)easing;
    }
    return action;
}

typedef struct mirror {
    weft_action action;
    unsigned size;
} mirror;

/* Returns where it went. */
static unsigned append(mirror *out, weft_action_part part)
{
    if (out->size == WEFT_MAX_ACTION_PARTS) {
        out->action.mistake = too_large;
        return 0;
    }
    out->action.parts[out->size] = part;
    return out->size++;
}

static void close_span(mirror *out, unsigned at)
{
    out->action.parts[at].span = (uint8_t)(out->size - at);
}

static void reflect(mirror *out, const weft_action_part *part);

/* The parts inside `outer` from `inner` on, last first. Those that began together end together. */
static void reflect_inside(mirror *out, const weft_action_part *outer,
                           const weft_action_part *inner)
{
    if (inner >= outer + outer->span)
        return;
    reflect_inside(out, outer, inner + inner->span);
    double delay = outer->kind == WEFT_PART_TOGETHER ? duration(outer) - duration(inner) : 0;
    if (delay > 0) {
        unsigned at = append(out, (weft_action_part){.kind = WEFT_PART_SEQUENCE});
        append(out, (weft_action_part){WEFT_PART_WAIT, .span = 1, .seconds = (float)delay});
        reflect(out, inner);
        close_span(out, at);
    } else {
        reflect(out, inner);
    }
}

static void reflect(mirror *out, const weft_action_part *part)
{
    if (part->kind == WEFT_PART_SCALE_BY && (part->as.values[0] == 0 || part->as.values[1] == 0))
        out->action.mistake = "scaling by 0 has no reverse; use weft_scale_to()";
    unsigned at = append(out, *part);
    out->action.parts[at].backwards = !part->backwards;
    reflect_inside(out, part, part + 1);
    close_span(out, at);
}

weft_action weft_reverse(weft_action action)
{
    if (action.mistake || !weft_action_size(&action))
        return action;
    if (isinf(duration(action.parts)))
        return mistaken("an action without end has no reverse; repeat the reverse instead");
    mirror out = {0};
    reflect(&out, action.parts);
    return out.action;
}

weft_action weft_there_and_back(weft_action action)
{
    return weft_sequence(action, weft_reverse(action));
}
