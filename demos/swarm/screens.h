/* The screens of Swarm, and what they share. They keep no state between them: the engine caches
 * the sheet, the sounds and the save, so each screen asks for what it needs. */
#ifndef SWARM_SCREENS_H
#define SWARM_SCREENS_H

#include <weft/weft.h>

enum {
    SCREEN_WIDTH = 1280,
    SCREEN_HEIGHT = 720
};

#define INK ((weft_color){232, 246, 255, 255})
#define MIST ((weft_color){140, 172, 200, 255})
#define CYAN ((weft_color){80, 220, 255, 255})
#define GOLD ((weft_color){255, 208, 88, 255})
#define MINT ((weft_color){72, 240, 160, 255})
#define PINK ((weft_color){255, 84, 170, 255})
#define ABYSS ((weft_color){4, 8, 20, 255})

typedef struct swarm_result {
    bool won, is_best;
    int score, kills, seconds;
} swarm_result;

/* swarm.c */
weft_sheet swarm_art(weft_engine engine);
weft_sound swarm_sound(weft_engine engine, const char *path);
weft_voice swarm_start_music(weft_engine engine, const char *path);
int swarm_best_score(weft_engine engine);
bool swarm_offer_score(weft_engine engine, int score); /* true if it is the new best */

/* title.c, play.c and menus.c. With `held` above 0 the run is endless, among so many enemies. */
bool swarm_open_title(weft_engine engine, weft_transition transition);
bool swarm_open_play(weft_engine engine, weft_transition transition, int held);
void swarm_open_pause(weft_engine engine);
void swarm_open_ending(weft_engine engine, swarm_result result);

/* seabed.c */
bool swarm_add_seabed(weft_node parent, float radius);

/* panels.c */
weft_node swarm_add_text(weft_node parent, weft_vec2 center, float size, weft_color color,
                         const char *text);
weft_node swarm_open_overlay(weft_engine engine, const char *name, const char *heading,
                             weft_color color);
weft_node swarm_add_menu(weft_node parent, weft_widget_kind kind, float top,
                         weft_widget_fn cancelled);
void swarm_add_button(weft_node menu, const char *text, weft_widget_fn activated);
void swarm_delay_menu(weft_node menu);

#endif
