/* Names and checks the blends that users give. */
#include "blend.h"

#include "engine/base/failure.h"

const char *const weft_blend_names[] = {"normal", "add", "multiply", "screen", NULL};

bool weft_check_blend(weft_blend blend)
{
    if (blend <= WEFT_BLEND_SCREEN)
        return true;
    weft_blend rebuilt =
        weft_blend_custom(weft_blend_factor_at(blend, 0), weft_blend_factor_at(blend, 1),
                          weft_blend_factor_at(blend, 2), weft_blend_factor_at(blend, 3));
    return (blend == rebuilt && blend != UINT32_MAX) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "not a blend: use a WEFT_BLEND_ name, or "
                                          "weft_blend_custom() with four WEFT_FACTOR_ names");
}
