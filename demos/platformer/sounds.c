/* Sound effects and music. */
#include "game.h"

static const char *const paths[SOUND_COUNT] = {
    [SOUND_JUMP] = "platformer/jump.ogg",       [SOUND_COIN] = "platformer/coin.ogg",
    [SOUND_GEM] = "platformer/gem.ogg",         [SOUND_STOMP] = "platformer/stomp.ogg",
    [SOUND_HURT] = "platformer/hurt.ogg",       [SOUND_SPRING] = "platformer/spring.ogg",
    [SOUND_LANTERN] = "platformer/lantern.ogg", [SOUND_BEACON] = "platformer/beacon.ogg",
    [SOUND_DEFEAT] = "platformer/defeat.ogg",   [SOUND_SELECT] = "platformer/select.ogg",
};

bool wick_load_sounds(wick_game *game)
{
    for (int i = 0; i < SOUND_COUNT; i++) {
        game->sounds[i] = weft_sound_create(game->engine, &(weft_sound_desc){.path = paths[i]});
        if (!game->sounds[i].id)
            return false;
    }
    return true;
}

void wick_play(const wick_game *game, wick_sound sound)
{
    weft_sound_play(game->sounds[sound], 1, 0);
}

void wick_play_music(wick_game *game, const char *path)
{
    weft_sound tune =
        weft_sound_create(game->engine, &(weft_sound_desc){.path = path, .music = true});
    game->music = weft_sound_loop(tune, 0, 0);
    weft_voice_fade_to(game->music, 0.6f, 0.5f);
}
