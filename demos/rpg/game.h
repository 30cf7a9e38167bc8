/* Ember, a top-down adventure: what lasts from one screen to the next, and the screens. */
#ifndef RPG_GAME_H
#define RPG_GAME_H

#include <weft/weft.h>

enum {
    SCREEN_WIDTH = 384,
    SCREEN_HEIGHT = 216,
    MAX_HEARTS = 5,
    BAG_SLOTS = 8,
    REBINDABLE_KEYS = 6
};

#define GOLD ((weft_color){255, 211, 90, 255})
#define CREAM ((weft_color){255, 246, 224, 255})
#define INK ((weft_color){30, 22, 44, 255})

typedef enum rpg_item {
    ITEM_NONE,
    ITEM_SWORD,
    ITEM_POTION,
    ITEM_KEY,
    ITEM_EMBER,
    ITEM_COUNT
} rpg_item;

/* Bits: what has happened, and does not happen again. */
typedef enum rpg_deed {
    MET_ELDER = 1 << 0,
    MET_HEALER = 1 << 1,
    FOUND_KEY = 1 << 2,
    FOUND_POTION = 1 << 3,
    OPENED_GATE = 1 << 4,
    TOOK_EMBER = 1 << 5,
    LIT_HEARTH = 1 << 6
} rpg_deed;

/* All that a saved game holds. */
typedef struct rpg_progress {
    bool in_cave;
    weft_vec2 position;
    float hour;
    int hearts;
    uint32_t deeds;
    rpg_item bag[BAG_SLOTS];
} rpg_progress;

typedef enum rpg_sound {
    SOUND_SWING,
    SOUND_HIT,
    SOUND_HURT,
    SOUND_BLIP,
    SOUND_CHIME,
    SOUND_COUNT
} rpg_sound;

typedef struct rpg_game {
    weft_engine engine;
    weft_save save; /* none if it could not be opened: the game goes on without one */
    rpg_progress progress;
    weft_sound sounds[SOUND_COUNT], music;
    char keys[REBINDABLE_KEYS][32];
    weft_node key_button; /* the one that waits for a key */
} rpg_game;

/* place.c. The hero starts at the map's object of this name, or with NULL where he was saved. */
bool rpg_show_place(rpg_game *game, const char *entrance);

/* menus.c. All but the title cover a place. */
bool rpg_show_title(rpg_game *game);
void rpg_show_pause(rpg_game *game);
void rpg_show_defeat(rpg_game *game);
void rpg_show_ending(rpg_game *game);
/* Gives a panel with a heading, in an overlay that Escape closes. */
weft_node rpg_open_panel(rpg_game *game, const char *name, const char *heading);
void rpg_close_panel(weft_node widget, void *game);

/* bag.c */
void rpg_show_bag(rpg_game *game);
rpg_item *rpg_slot_of(rpg_game *game, rpg_item item); /* NULL if the bag has none */

/* controls.c */
bool rpg_bind_controls(rpg_game *game);
void rpg_show_controls(rpg_game *game);
const char *rpg_key_for(const rpg_game *game, const char *action);

/* saved_game.c */
bool rpg_save(rpg_game *game);
bool rpg_has_save(const rpg_game *game);
void rpg_load(rpg_game *game);

/* sounds.c */
bool rpg_load_sounds(rpg_game *game);
void rpg_play(const rpg_game *game, rpg_sound sound, float pitch);
void rpg_play_music(rpg_game *game, const char *path);

#endif
