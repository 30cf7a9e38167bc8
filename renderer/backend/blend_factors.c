/* Packs and unpacks blend factors. A custom blend holds its four factors below a marker bit. One
 * that equals a named blend is given that name, so equal blends are always equal numbers. */
#include "draw_state.h"

#include "engine/base/array.h"

#define PACK(a, b, c, d)                                                                           \
    (1u << 16 | (unsigned)(a) | (unsigned)(b) << 4 | (unsigned)(c) << 8 | (unsigned)(d) << 12)
#define OVER(source, destination)                                                                  \
    PACK(source, destination, WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SRC_ALPHA)

static const weft_blend named_blends[] = {
    [WEFT_BLEND_NORMAL] = OVER(WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SRC_ALPHA),
    [WEFT_BLEND_ADD] = PACK(WEFT_FACTOR_ONE, WEFT_FACTOR_ONE, WEFT_FACTOR_ZERO, WEFT_FACTOR_ONE),
    [WEFT_BLEND_MULTIPLY] = OVER(WEFT_FACTOR_DST_COLOR, WEFT_FACTOR_ONE_MINUS_SRC_ALPHA),
    [WEFT_BLEND_SCREEN] = OVER(WEFT_FACTOR_ONE, WEFT_FACTOR_ONE_MINUS_SRC_COLOR),
};

static bool is_factor(weft_blend_factor factor)
{
    return (unsigned)factor <= WEFT_FACTOR_ONE_MINUS_DST_ALPHA;
}

weft_blend weft_blend_custom(weft_blend_factor source, weft_blend_factor destination,
                             weft_blend_factor source_alpha, weft_blend_factor destination_alpha)
{
    if (!is_factor(source) || !is_factor(destination) || !is_factor(source_alpha) ||
        !is_factor(destination_alpha))
        return UINT32_MAX; /* refused where it is used */
    weft_blend blend = PACK(source, destination, source_alpha, destination_alpha);
    for (weft_blend name = 0; name < WEFT_COUNT_OF(named_blends); name++) {
        if (named_blends[name] == blend)
            return name;
    }
    return blend;
}

weft_blend_factor weft_blend_factor_at(weft_blend blend, int position)
{
    weft_blend packed = blend < WEFT_COUNT_OF(named_blends) ? named_blends[blend] : blend;
    return (weft_blend_factor)(packed >> 4 * position & 15);
}
