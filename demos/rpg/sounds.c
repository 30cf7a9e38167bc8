/* Sound effects and music. */
#include "game.h"

static const char *const paths[SOUND_COUNT] = {
    [SOUND_SWING] = "rpg/swing.ogg", [SOUND_HIT] = "rpg/hit.ogg",     [SOUND_HURT] = "rpg/hurt.ogg",
    [SOUND_BLIP] = "rpg/blip.ogg",   [SOUND_CHIME] = "rpg/chime.ogg",
};

bool rpg_load_sounds(rpg_game *game)
{
    for (int i = 0; i < SOUND_COUNT; i++) {
        game->sounds[i] = weft_sound_create(game->engine, &(weft_sound_desc){.path = paths[i]});
        if (!game->sounds[i].id)
            return false;
    }
    return true;
}

/* No two sound quite alike. */
void rpg_play(const rpg_game *game, rpg_sound sound, float pitch)
{
    const float variation = 0.95f + 0.1f * weft_director_random(game->engine);
    weft_voice_set_pitch(weft_sound_play(game->sounds[sound], 0.7f, 0), pitch * variation);
}

void rpg_play_music(rpg_game *game, const char *path)
{
    weft_sound tune =
        weft_sound_create(game->engine, &(weft_sound_desc){.path = path, .music = true});
    if (tune.id != game->music.id)
        weft_sound_cross_fade(tune, 0.5f, 1.5f);
    game->music = tune;
}
