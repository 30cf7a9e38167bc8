/* The scenes of `./dev bench --games`. They use only the public API, so that they can be compiled
 * against another commit too. */
#ifndef BENCH_GAME_SCENES_H
#define BENCH_GAME_SCENES_H

#include <weft/weft.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720
};

typedef struct game_scene {
    const char *name;
    int count, frames;
    void (*build)(void), (*step)(void);
} game_scene;

/* Ends with a NULL name. */
extern const game_scene game_scenes[];

/* One scene runs at a time. */
void game_begin(const game_scene *scene, weft_engine in);
bool game_play_frame(const game_scene *scene);
void game_end(void);

#endif
