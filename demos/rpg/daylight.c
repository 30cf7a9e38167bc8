/* Day and night: the ambient light, and the lamps that answer it. */
#include "place.h"

#include <math.h>

static const float HOURS_PER_SECOND = 24.0f / 150;
static const weft_color CAVE = {52, 50, 88, 255};

/* Every three hours, from midnight. */
static const weft_color sky[] = {
    {52, 62, 122, 255},   {56, 66, 128, 255},   {214, 160, 160, 255}, {255, 250, 238, 255},
    {255, 255, 255, 255}, {255, 248, 230, 255}, {236, 164, 130, 255}, {64, 70, 134, 255},
};

static uint8_t between(uint8_t from, uint8_t to, float fraction)
{
    return (uint8_t)((float)from + (float)(to - from) * fraction);
}

static weft_color sky_at(float hour)
{
    const int index = (int)(hour / 3), count = sizeof sky / sizeof *sky;
    const weft_color from = sky[index % count], to = sky[(index + 1) % count];
    const float fraction = hour / 3 - (float)index;
    return weft_rgb(between(from.r, to.r, fraction), between(from.g, to.g, fraction),
                    between(from.b, to.b, fraction));
}

void rpg_pass_time(rpg_place *place, float seconds)
{
    rpg_progress *progress = &place->game->progress;
    progress->hour = fmodf(progress->hour + HOURS_PER_SECOND * seconds, 24);
    weft_lighting_set_ambient(place->lighting, progress->in_cave ? CAVE : sky_at(progress->hour));
}

static void follow_darkness(weft_node light, float seconds, void *user_data)
{
    (void)seconds;
    const rpg_place *place = user_data;
    const float daylight = weft_lighting_ambient(place->lighting).g;
    weft_node_set_opacity(light, fminf(fmaxf((200 - daylight) / 120, 0), 1));
}

void rpg_flicker(weft_node light)
{
    const float beat = 0.09f + 0.06f * weft_director_random(weft_node_engine(light));
    weft_node_run(
        light, weft_repeat(WEFT_FOREVER,
                           weft_sequence(weft_fade_to(0.85f, beat), weft_fade_to(0.95f, 2 * beat),
                                         weft_fade_to(0.88f, beat), weft_fade_to(1, 1.5f * beat))));
}

void rpg_animate_light(rpg_place *place, weft_node prefab)
{
    const weft_properties properties = weft_node_properties(prefab);
    if (weft_property_bool(properties, "flickers", false))
        rpg_flicker(weft_node_find(prefab, "light"));
    if (weft_property_bool(properties, "lit_by_night", false)) {
        weft_node light = weft_node_find(prefab, "light");
        weft_node_set_user_data(light, place);
        weft_node_set_update(light, follow_darkness);
    }
}
