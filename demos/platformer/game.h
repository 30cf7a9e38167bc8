/* Wick, a platformer: what lasts from one screen to the next, and the screens. */
#ifndef WICK_GAME_H
#define WICK_GAME_H

#include <weft/weft.h>

enum {
    SCREEN_WIDTH = 384,
    SCREEN_HEIGHT = 216,
    LEVEL_COUNT = 3
};

#define GOLD ((weft_color){255, 217, 90, 255})
#define CREAM ((weft_color){255, 246, 224, 255})
#define INK ((weft_color){42, 27, 61, 255})

typedef enum wick_sound {
    SOUND_JUMP,
    SOUND_COIN,
    SOUND_GEM,
    SOUND_STOMP,
    SOUND_HURT,
    SOUND_SPRING,
    SOUND_LANTERN,
    SOUND_BEACON,
    SOUND_DEFEAT,
    SOUND_SELECT,
    SOUND_COUNT
} wick_sound;

typedef struct wick_game {
    weft_engine engine;
    weft_sheet sheet;
    weft_font font;
    weft_sound sounds[SOUND_COUNT];
    weft_voice music;
    weft_save save; /* none if it could not be opened: the game goes on without a best score */

    int level; /* from 0 */
    int score;
    int banked; /* the score when this level began, to which a new try goes back */
} wick_game;

/* Each of these takes the place of the screen that shows. */
bool wick_show_title(wick_game *game);
bool wick_show_level(wick_game *game);
bool wick_show_victory(wick_game *game);

/* These cover a level. */
void wick_show_pause(wick_game *game);
void wick_show_defeat(wick_game *game);

/* score.c */
int wick_best_score(const wick_game *game);
/* Saves the score if it is the best yet, and says whether it was. */
bool wick_record_score(wick_game *game);

/* sounds.c */
bool wick_load_sounds(wick_game *game);
void wick_play(const wick_game *game, wick_sound sound);
void wick_play_music(wick_game *game, const char *path);

/* scenery.c: a map with its weather and its music. */
weft_node wick_add_scenery(wick_game *game, weft_node scene, const char *path);

/* art.c. An animation is the frames whose names begin with its own. */
weft_node wick_add_sprite(const wick_game *game, weft_node parent, const char *animation,
                          weft_vec2 position);
void wick_animate(const wick_game *game, weft_node sprite, const char *animation);
weft_node wick_add_glow(weft_node parent, weft_vec2 position, float radius, weft_color color);
/* Centred on `position`. */
weft_node wick_add_text(const wick_game *game, weft_node parent, const char *text,
                        weft_vec2 position, weft_color color);

#endif
