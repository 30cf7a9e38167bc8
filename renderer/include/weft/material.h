/* Materials. A material holds everything that two commands must share in order to merge: the
 * texture, filter, blend and shader. */
#ifndef WEFT_MATERIAL_H
#define WEFT_MATERIAL_H

#include <weft/shader.h>

/* One of the four below, or a result of weft_blend_custom(). Multiply and screen follow the W3C's
 * compositing formulas, so where the backdrop is clear they draw the source as it is. */
typedef uint32_t weft_blend;

enum {
    WEFT_BLEND_NORMAL,
    WEFT_BLEND_ADD, /* leaves the target's alpha as it is */
    WEFT_BLEND_MULTIPLY,
    WEFT_BLEND_SCREEN
};

typedef enum weft_blend_factor {
    WEFT_FACTOR_ZERO,
    WEFT_FACTOR_ONE,
    WEFT_FACTOR_SRC_COLOR,
    WEFT_FACTOR_ONE_MINUS_SRC_COLOR,
    WEFT_FACTOR_SRC_ALPHA,
    WEFT_FACTOR_ONE_MINUS_SRC_ALPHA,
    WEFT_FACTOR_DST_COLOR,
    WEFT_FACTOR_ONE_MINUS_DST_COLOR,
    WEFT_FACTOR_DST_ALPHA,
    WEFT_FACTOR_ONE_MINUS_DST_ALPHA
} weft_blend_factor;

/* Makes a blend from the four factors of glBlendFuncSeparate(). The source colour is premultiplied.
 * DST_COLOR and ONE_MINUS_SRC_ALPHA, with ONE and ONE_MINUS_SRC_ALPHA, give WEFT_BLEND_MULTIPLY.
 * An invalid factor gives a blend that is refused wherever it is used. */
WEFT_API weft_blend weft_blend_custom(weft_blend_factor source, weft_blend_factor destination,
                                      weft_blend_factor source_alpha,
                                      weft_blend_factor destination_alpha);

/* A plain value. All zeros draws flat colour with normal blending. */
typedef struct weft_material {
    weft_texture texture; /* none is opaque white */
    weft_shader shader;   /* none is the built-in program */
    weft_blend blend;
    weft_filter filter;
} weft_material;

/* The XXH32 of the material's texture, sampling, blend, program and current uniform values. */
WEFT_API uint32_t weft_material_id(weft_engine engine, weft_material material);

#endif
