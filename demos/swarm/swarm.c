/* Swarm, a survival shooter in the deep sea: its set-up, its assets and its best score. */
#include "../demos.h"
#include "screens.h"

static const struct {
    const char *name, *controls;
} bindings[] = {
    {"left", "a arrow_left stick_left pad_left"}, {"right", "d arrow_right stick_right pad_right"},
    {"up", "w arrow_up stick_up pad_up"},         {"down", "s arrow_down stick_down pad_down"},
    {"dash", "space pad_a pad_right_trigger"},    {"pause", "escape p pad_start"},
};

weft_sheet swarm_art(weft_engine engine)
{
    return weft_sheet_create(engine, &(weft_sheet_desc){.path = "swarm/art.atlas"});
}

weft_sound swarm_sound(weft_engine engine, const char *path)
{
    return weft_sound_create(engine, &(weft_sound_desc){.path = path});
}

weft_voice swarm_start_music(weft_engine engine, const char *path)
{
    weft_sound music = weft_sound_create(engine, &(weft_sound_desc){.path = path, .music = true});
    return weft_sound_loop(music, 0.6f, 0);
}

/* None if it cannot be opened: the game then goes on without a best score. */
static weft_save open_save(weft_engine engine)
{
    return weft_save_open(engine, &(weft_save_desc){.game = "weft-swarm"});
}

int swarm_best_score(weft_engine engine)
{
    weft_save save = open_save(engine);
    double best = save.id ? weft_save_number(save, "best", 0) : 0;
    return best > 0 && best < INT32_MAX ? (int)best : 0;
}

bool swarm_offer_score(weft_engine engine, int score)
{
    weft_save save = open_save(engine);
    if (!save.id || score <= swarm_best_score(engine))
        return false;
    weft_save_set_number(save, "best", score);
    weft_save_write(save);
    return true;
}

static bool build(weft_engine engine, int count)
{
    for (size_t i = 0; i < sizeof bindings / sizeof *bindings; i++) {
        if (!weft_input_bind(engine, bindings[i].name, bindings[i].controls))
            return false;
    }
    weft_screen_desc screen = {.size = {SCREEN_WIDTH, SCREEN_HEIGHT}};
    return weft_screen_configure(engine, &screen) &&
           (count ? swarm_open_play(engine, WEFT_TRANSITION_NONE, count)
                  : swarm_open_title(engine, WEFT_TRANSITION_NONE));
}

const demo demo_swarm = {
    .name = "swarm",
    .summary = "a game: outlast thousands of enemies, and slay the kraken",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .build = build,
};
