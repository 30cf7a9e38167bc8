/* Measures the game scene that is named, and prints its median and worst frame in milliseconds of
 * CPU time, and the last frame's draws and uploaded KiB. With no name, it lists the scenes. */
#include "game_scenes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    WARM_UP = 20,
    MAX_FRAMES = 400
};

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static bool measure(const game_scene *scene)
{
    double times[MAX_FRAMES] = {0};
    const int frames = scene->frames < MAX_FRAMES ? scene->frames : MAX_FRAMES;
    weft_engine engine =
        weft_engine_create(&(weft_engine_desc){.width = WIDTH, .height = HEIGHT, .headless = true});
    game_begin(scene, engine);
    bool ok = true;
    for (int frame = -WARM_UP; ok && frame < frames; frame++) {
        clock_t start = clock();
        ok = game_play_frame(scene);
        times[frame < 0 ? 0 : frame] = (double)(clock() - start) * 1000 / CLOCKS_PER_SEC;
    }
    qsort(times, (size_t)frames, sizeof *times, compare);
    const weft_stats *stats = weft_renderer_stats(engine);
    if (ok)
        printf("%.3f %.3f %zu %zu\n", times[frames / 2], times[frames - 1], stats->draw_calls,
               stats->uploaded_bytes / 1024);
    weft_engine_destroy(engine);
    game_end();
    return ok;
}

int main(int argc, char **argv)
{
    for (const game_scene *scene = game_scenes; scene->name; scene++) {
        if (argc == 1)
            puts(scene->name);
        else if (strcmp(argv[1], scene->name) == 0)
            return !measure(scene);
    }
    if (argc > 1)
        (void)fprintf(stderr, "bench: there is no game scene \"%s\"\n", argv[1]);
    return argc > 1 ? 2 : 0;
}
