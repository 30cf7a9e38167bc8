/* The bot swims to the most appealing of eight places, and dashes when it is crowded. */
#include "bot.h"

#include "swarm/vectors.h"

#include <string.h>

enum {
    REACTION_FRAMES = 10,
    WAYS = 8
};

typedef struct survey {
    weft_vec2 hero, ahead[WAYS];
    float appeal[WAYS];
    float nearest_threat;
} survey;

bool on_screen(weft_engine engine, const char *name)
{
    return strcmp(weft_node_name(weft_stage_top(engine)), name) == 0;
}

static void set_key(weft_engine engine, const char *key, bool down)
{
    weft_input_set(engine, key, down ? 1 : 0);
}

/* Each of a layer's nodes adds to the appeal of the places that it is near. */
static void weigh(survey *seen, weft_node world, const char *layer, float weight, float reach)
{
    weft_node node = weft_node_first_child(weft_node_find(world, layer));
    for (; node.id; node = weft_node_next_sibling(node)) {
        weft_vec2 position = weft_node_position(node);
        float distance = weft_vec2_length(weft_vec2_subtract(position, seen->hero));
        if (weight < 0 && distance < seen->nearest_threat)
            seen->nearest_threat = distance;
        for (int i = 0; distance < 2 * reach && i < WAYS; i++) {
            float nearness =
                1 - weft_vec2_length(weft_vec2_subtract(position, seen->ahead[i])) / reach;
            seen->appeal[i] += nearness > 0 ? weight * nearness * nearness : 0;
        }
    }
}

static void steer(weft_engine engine, weft_node world)
{
    survey seen = {.hero = weft_node_position(weft_node_find(world, "hero")),
                   .nearest_threat = 999};
    for (int i = 0; i < WAYS; i++) {
        seen.ahead[i] = moved(seen.hero, heading(360 * (float)i / WAYS), 50);
        seen.appeal[i] = -weft_vec2_length(seen.ahead[i]) / 900;
    }
    weigh(&seen, world, "enemies", -4, 150);
    weigh(&seen, world, "orbs", -12, 130);
    weigh(&seen, world, "boss", -60, 330);
    weigh(&seen, world, "pearls", 0.3f, 600);
    int best = 0;
    for (int i = 1; i < WAYS; i++)
        best = seen.appeal[i] > seen.appeal[best] ? i : best;
    weft_vec2 way = heading(360 * (float)best / WAYS);
    set_key(engine, "a", way.x < -0.5f);
    set_key(engine, "d", way.x > 0.5f);
    set_key(engine, "w", way.y < -0.5f);
    set_key(engine, "s", way.y > 0.5f);
    set_key(engine, "space", seen.nearest_threat < 45);
}

void bot_play(weft_engine engine, int frame)
{
    bool playing = on_screen(engine, "play");
    set_key(engine, "enter", !playing && frame % 30 == 29);
    if (playing && frame % REACTION_FRAMES == 0)
        steer(engine, weft_node_find(weft_stage_top(engine), "world"));
    else
        set_key(engine, "space", false);
}
