/* Converts a descriptor to an emitter configuration, and checks any configuration against the
 * limits. */
#include "emitter_config.h"

#include "engine/base/failure.h"
#include "engine/math/tint.h"
#include "renderer/resources/blend.h"

#include <math.h>
#include <string.h>

static weft_spread or_default(weft_spread spread, float value)
{
    return weft_spread_max(spread) == 0 ? (weft_spread){value, 0} : spread;
}

static void spread_color(weft_spread out[4], weft_color color, weft_color variance)
{
    out[0] = (weft_spread){(float)color.r / 255, (float)variance.r / 255};
    out[1] = (weft_spread){(float)color.g / 255, (float)variance.g / 255};
    out[2] = (weft_spread){(float)color.b / 255, (float)variance.b / 255};
    out[3] = (weft_spread){(float)color.a / 255, (float)variance.a / 255};
}

static weft_emitter_numbers numbers_of(const weft_particles_desc *desc)
{
    weft_emitter_numbers numbers = {.rate = desc->rate,
                                    .duration = desc->duration == 0 ? -1 : desc->duration,
                                    .life = or_default(desc->life, 1),
                                    .area = {{0, desc->area.x}, {0, desc->area.y}},
                                    .size = or_default(desc->size, 16),
                                    .end_size = desc->end_size,
                                    .rotation = desc->rotation,
                                    .spin = desc->spin,
                                    .angle = desc->angle,
                                    .speed = desc->speed,
                                    .radial = desc->radial,
                                    .tangential = desc->tangential,
                                    .gravity = desc->gravity,
                                    .drag = desc->drag,
                                    .radius = desc->radius,
                                    .end_radius = desc->end_radius,
                                    .orbit = desc->orbit};
    spread_color(numbers.color, weft_color_or_white(desc->color), desc->color_variance);
    spread_color(numbers.end_color, desc->end_color, desc->end_color_variance);
    return numbers;
}

bool weft_emitter_config_from_desc(const weft_particles_desc *desc, weft_emitter_config *config)
{
    weft_color end = desc->end_color;
    *config = (weft_emitter_config){
        numbers_of(desc),
        desc->max_count ? (uint32_t)desc->max_count : WEFT_MAX_PARTICLES,
        WEFT_SPACE_WORLD,
        desc->blend,
        .orbits = weft_spread_max(desc->radius) + weft_spread_max(desc->end_radius) > 0,
        .constant_size = desc->constant_size,
        .fades_out = !end.r && !end.g && !end.b && !end.a,
        .faces_heading = desc->faces_heading};
    return weft_check_blend(desc->blend) && weft_check_emitter_config(config);
}

bool weft_check_emitter_config(const weft_emitter_config *config)
{
    float numbers[sizeof config->numbers / sizeof(float)];
    memcpy(numbers, &config->numbers, sizeof numbers);
    for (size_t i = 0; i < WEFT_COUNT_OF(numbers); i++) {
        if (!(fabsf(numbers[i]) <= 1e9f))
            return weft_fail(WEFT_ERROR_ARGUMENT,
                             "an emitter's numbers must be finite and within 1e9, unlike %g",
                             (double)numbers[i]);
    }
    if (config->numbers.rate < 0 || config->numbers.drag < 0 || config->numbers.life.value < 0)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "an emitter's rate, life and drag cannot be negative");
    return config->max_count <= WEFT_MAX_PARTICLES ||
           weft_fail(WEFT_ERROR_LIMIT, "an emitter holds from 1 to %d particles",
                     WEFT_MAX_PARTICLES);
}
