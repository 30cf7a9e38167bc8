/* The easing curves. Each family is defined by its IN curve, which OUT and IN_OUT reflect. */
#include "engine/base/failure.h"

#include <weft/actions.h>

#include <math.h>

static const float pi = 3.14159265f;

/* A ball that falls from 0 to 1, and keeps half its speed at each of three bounces. */
static float fall_and_bounce(float t)
{
    float time = t * 2.75f, apex = 0, reach = 1;
    for (int i = 0; i < 3 && time > apex + reach; i++) {
        apex += 1.5f * reach;
        reach /= 2;
    }
    return 1 - reach * reach + (time - apex) * (time - apex);
}

static float ease_in(weft_easing family, float t)
{
    const float overshoot = 1.70158f; /* makes the curve overshoot by 10% */
    switch (family) {
    case WEFT_EASE_IN_SINE:
        return 1 - cosf(t * pi / 2);
    case WEFT_EASE_IN_QUAD:
        return t * t;
    case WEFT_EASE_IN_CUBIC:
        return t * t * t;
    case WEFT_EASE_IN_QUART:
        return t * t * t * t;
    case WEFT_EASE_IN_QUINT:
        return t * t * t * t * t;
    case WEFT_EASE_IN_EXPO:
        return (exp2f(10 * t) - 1) / 1023;
    case WEFT_EASE_IN_CIRC:
        return 1 - sqrtf(1 - t * t);
    case WEFT_EASE_IN_BACK:
        return t * t * (t + overshoot * (t - 1));
    case WEFT_EASE_IN_ELASTIC:
        return (exp2f(10 * t) - 1) / 1023 * cosf((1 - t) * 2 * pi / 0.3f);
    default:
        return 1 - fall_and_bounce(1 - t);
    }
}

float weft_easing_apply(weft_easing easing, float progress)
{
    if ((unsigned)easing > WEFT_EASE_IN_OUT_BOUNCE) {
        weft_report(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_EASE_ value", (int)easing);
        return 0;
    }
    if (!(progress > 0 && progress < 1))
        return progress >= 1 ? 1 : 0;
    if (easing == WEFT_EASE_LINEAR)
        return progress;
    unsigned variant = (easing - WEFT_EASE_IN_SINE) % 3;
    weft_easing family = easing - variant;
    if (variant == 0)
        return ease_in(family, progress);
    if (variant == 1)
        return 1 - ease_in(family, 1 - progress);
    return progress < 0.5f ? ease_in(family, 2 * progress) / 2
                           : 1 - ease_in(family, 2 - 2 * progress) / 2;
}
