/* The main program of every contestant: `PROGRAM NAME WORKLOAD`. It takes one-letter orders on
 * standard input, so that the driver can interleave contestants without starting them again:
 * 'e' times the engine, 'w' times whole frames, and 'p' draws a frame and sends its picture. */
#include "contestant.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    GL_RGBA = 0x1908,
    GL_UNSIGNED_BYTE = 0x1401,
    SETTLING_FRAMES = 2
};

static const double least_run_ms = 80;

static void (*gl_flush)(void);
static void (*gl_read_pixels)(int x, int y, int width, int height, unsigned format, unsigned type,
                              void *pixels);

static double milliseconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void frame(game *g, bool whole)
{
    uint8_t pixel[4];
    game_advance(g);
    contestant_frame(g);
    if (whole)
        gl_read_pixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    else
        gl_flush();
}

static bool send_timing(game *g, bool whole)
{
    for (int i = 0; i < (whole ? 0 : SETTLING_FRAMES); i++)
        frame(g, whole);
    clockid_t clock = whole ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID;
    result timed = {.draws = -1, .uploaded_bytes = -1, .heap_bytes = -1};
    double began = milliseconds(clock), first = milliseconds(CLOCK_MONOTONIC), last = first;
    int frames = 0;
    for (; last - first < least_run_ms; frames++) {
        frame(g, whole);
        double now = milliseconds(CLOCK_MONOTONIC);
        timed.worst_ms = now - last > timed.worst_ms ? now - last : timed.worst_ms;
        last = now;
    }
    timed.mean_ms = (milliseconds(clock) - began) / frames;
    contestant_describe(&timed);
    return fwrite(&timed, sizeof timed, 1, stdout) == 1;
}

static bool send_picture(game *g)
{
    static uint8_t rows[SCREEN_HEIGHT][SCREEN_WIDTH * 4];
    for (int i = 0; i < SETTLING_FRAMES; i++)
        frame(g, true);
    gl_read_pixels(0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, rows);
    result unused;
    bool top_first = contestant_describe(&unused), ok = true;
    for (int y = 0; y < SCREEN_HEIGHT; y++)
        ok &= fwrite(rows[top_first ? y : SCREEN_HEIGHT - 1 - y], sizeof *rows, 1, stdout) == 1;
    return ok;
}

static void load(void *function, const char *name)
{
    void *address = contestant_gl_function(name);
    memcpy(function, &address, sizeof address);
}

int main(int argc, char **argv)
{
    const workload *chosen = workloads;
    while (argc == 3 && chosen->name && strcmp(chosen->name, argv[2]) != 0)
        chosen++;
    if (argc != 3)
        return 2;
    /* A feature's scene has a name, and nothing else of a workload. */
    static workload scene = {.doing = NONE_MOVE, .count = 100};
    static game g;
    scene.name = argv[2];
    g = game_start(chosen->name ? chosen : &scene);
    if (!contestant_start(argv[1], &g))
        return 1;
    load(&gl_flush, "glFlush");
    load(&gl_read_pixels, "glReadPixels");
    for (int order; (order = getchar()) != EOF;) {
        if (!(order == 'p' ? send_picture(&g) : send_timing(&g, order == 'w')) ||
            fflush(stdout) != 0)
            return 1;
    }
    return 0;
}
