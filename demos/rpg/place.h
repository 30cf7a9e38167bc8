/* The village or the cave, and all that is in it. Each entity of the LDtk level is an instance of
 * the prefab of its name, which stands at its feet among the level's tall tiles. */
#ifndef RPG_PLACE_H
#define RPG_PLACE_H

#include "game.h"

enum {
    MAX_ACTORS = 64
};

typedef struct rpg_place rpg_place;
typedef struct rpg_actor rpg_actor;
typedef void (*rpg_use_fn)(rpg_place *place, rpg_actor *actor);

struct rpg_actor {
    weft_node node, body; /* the node is none once it has gone */
    rpg_use_fn use;       /* of those that the hero can talk to, open or take */
    const char *verb;
    rpg_item item; /* in a chest */

    int health; /* above 0 for a foe */
    float timer;
    weft_vec2 push; /* a velocity that dies away, from a blow or a lunge */
};

typedef struct rpg_hero {
    rpg_actor actor;
    weft_sheet sheet;
    weft_vec2 facing;
    const char *animation;
    float swinging, invulnerable; /* seconds left */
    rpg_actor *in_reach;
} rpg_hero;

typedef struct rpg_dialogue {
    weft_node box, text;
    const char *const *page; /* NULL while nobody speaks */
    float typed;
    void (*then)(rpg_game *game);
} rpg_dialogue;

struct rpg_place {
    rpg_game *game;
    weft_node lighting, map, walls, props, sparks;
    weft_node hud, hearts[MAX_HEARTS], mini_map, goal, prompt;
    weft_rect exit;
    rpg_hero hero;
    rpg_actor actors[MAX_ACTORS];
    int actor_count;
    rpg_dialogue dialogue;
};

/* place.c. Replaces the top scene by the game's current place, with no hero. NULL on failure. */
rpg_place *rpg_build_place(rpg_game *game, const char *name);
rpg_actor *rpg_add_actor(rpg_place *place, const char *prefab, weft_vec2 position);
weft_node rpg_instantiate(rpg_place *place, const char *prefab, weft_vec2 position);
/* Walks at `velocity`, is pushed, and slides along the walls. */
void rpg_move(const rpg_place *place, rpg_actor *actor, weft_vec2 velocity, float seconds);

/* daylight.c */
void rpg_pass_time(rpg_place *place, float seconds);
void rpg_animate_light(rpg_place *place, weft_node prefab);
void rpg_flicker(weft_node light);

/* hero.c */
bool rpg_add_hero(rpg_place *place, weft_vec2 position);
void rpg_update_hero(rpg_place *place, float seconds);
void rpg_hurt_hero(rpg_place *place, weft_vec2 direction);

/* foes.c */
void rpg_update_foe(rpg_place *place, rpg_actor *foe, float seconds);
void rpg_strike(rpg_place *place, weft_vec2 center, float radius);
void rpg_flash(weft_node body, weft_color color, float seconds);
void rpg_dissolve(rpg_actor *actor);

/* story.c. Makes an actor what the deeds so far have left it. */
void rpg_cast(rpg_place *place, rpg_actor *actor);
const char *rpg_goal(rpg_game *game);

/* dialogue.c. The pages are markup, and end with NULL. */
void rpg_say(rpg_place *place, const char *const *pages);
void rpg_update_dialogue(rpg_place *place, float seconds);

/* hud.c */
bool rpg_add_hud(rpg_place *place);
void rpg_update_hud(rpg_place *place);

#endif
