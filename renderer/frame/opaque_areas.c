/* Follows a frame's clears and blends, to know where its targets are opaque. */
#include "opaque_areas.h"

static uint32_t entry_of(uint32_t target)
{
    return target ? 1 + target % (WEFT_OPAQUE_TARGETS - 1) : 0;
}

static void forget(weft_opaque_areas *known, uint32_t target)
{
    if (known->targets[entry_of(target)] == target)
        known->areas[entry_of(target)] = (weft_rect){0};
}

static weft_box box_of(weft_rect rect)
{
    return weft_box_make(rect.x, rect.y, rect.x + rect.width, rect.y + rect.height);
}

bool weft_opaque_covers(const weft_opaque_areas *known, const weft_renderer *renderer,
                        const weft_scope *scope)
{
    uint32_t entry = entry_of(scope->target);
    return known->targets[entry] == scope->target &&
           weft_box_contains(box_of(known->areas[entry]),
                             box_of(weft_scope_pixels(renderer, scope)));
}

void weft_opaque_note_clear(weft_opaque_areas *known, const weft_renderer *renderer,
                            const weft_scope *scope, weft_color color)
{
    if (color.a < 255) {
        forget(known, scope->target);
    } else if (!scope->stencil.step && !weft_opaque_covers(known, renderer, scope)) {
        known->targets[entry_of(scope->target)] = scope->target;
        known->areas[entry_of(scope->target)] = weft_scope_pixels(renderer, scope);
    }
}

/* Whether the factor is 1 for the alpha of an opaque pixel. */
static bool is_one(weft_blend_factor factor)
{
    return factor == WEFT_FACTOR_ONE || factor == WEFT_FACTOR_DST_COLOR ||
           factor == WEFT_FACTOR_DST_ALPHA;
}

static bool keeps_opaque(weft_blend blend)
{
    weft_blend_factor source = weft_blend_factor_at(blend, 2);
    weft_blend_factor destination = weft_blend_factor_at(blend, 3);
    return is_one(destination) ||
           (is_one(source) && (destination == WEFT_FACTOR_ONE_MINUS_SRC_ALPHA ||
                               destination == WEFT_FACTOR_ONE_MINUS_SRC_COLOR));
}

void weft_opaque_note_draw(weft_opaque_areas *known, const weft_scope *scope, weft_blend blend)
{
    if (blend > WEFT_BLEND_SCREEN && !keeps_opaque(blend))
        forget(known, scope->target);
}
