/* The benchmark's driver: starts a process for every contestant, and has them take turns.
 * docs/performance.md gives the method. */
#include "scenes.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PICTURE_BYTES = SCREEN_WIDTH * SCREEN_HEIGHT * 4,
    WHOLE_FRAME_ROUNDS = 3
};

typedef struct settings {
    const char *program; /* the contestants' programs have this path, and a suffix */
    char **loads;        /* none means all */
    int load_count, rounds;
    bool json, engine_only;
} settings;

typedef struct process {
    pid_t id;
    FILE *orders, *replies;
} process;

/* The workloads, and then the features' scenes. Ends with a NULL name. */
static workload all_loads[MAX_SCORES];

/* Gives `count` back, if a table has room for one more than that and for an end. */
static int with_room(int count)
{
    if (count + 1 < MAX_SCORES)
        return count;
    (void)fprintf(stderr, "bench: there are too many scenes; raise MAX_SCORES\n");
    exit(2);
}

static void list_loads(void)
{
    int count = 0;
    for (const workload *load = workloads; load->name; load++)
        all_loads[with_room(count++)] = *load;
    for (const bench_feature *const *feature = bench_features; *feature; feature++) {
        for (const bench_scene *scene = (*feature)->scenes; scene->name; scene++) {
            if (!scene->needs || access(scene->needs, R_OK) == 0)
                all_loads[with_room(count++)] =
                    (workload){.name = scene->name, .contestants = "scene"};
            else
                (void)fprintf(stderr, "bench: %s is left out: no %s\n", scene->name, scene->needs);
        }
    }
}

static void become(const settings *given, const score *s, measure by)
{
    char path[4096];
    (void)snprintf(path, sizeof path, "%s_%.*s", given->program, (int)strcspn(s->contestant, "_"),
                   s->contestant);
    if (by == ENGINE_TIME) {
        setenv("GALLIUM_NOOP", "1", 1);
        setenv("GALLIUM_THREAD", "0", 1);
    }
    execl(path, path, s->contestant, s->load->name, (char *)NULL);
    _exit(127);
}

static process start(const settings *given, const score *s, measure by)
{
    int down[2], up[2];
    pid_t id = pipe(down) == 0 && pipe(up) == 0 ? fork() : -1;
    if (id < 0) {
        perror("bench");
        exit(2);
    }
    if (id == 0) {
        close(down[1]);
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        become(given, s, by);
    }
    /* Later contestants must not hold this one's pipe open, or it would outlive the driver. */
    fcntl(down[1], F_SETFD, FD_CLOEXEC);
    close(down[0]);
    close(up[1]);
    return (process){id, fdopen(down[1], "w"), fdopen(up[0], "r")};
}

static void ask(const process *p, const score *s, char order, void *reply, size_t size)
{
    if (fputc(order, p->orders) != EOF && fflush(p->orders) == 0 &&
        fread(reply, size, 1, p->replies) == 1)
        return;
    (void)fprintf(stderr, "bench: %s failed on %s; ./dev bench sets up all that it needs\n",
                  s->contestant, s->load->name);
    exit(2);
}

static void stop(const process *p)
{
    (void)fclose(p->orders);
    (void)fclose(p->replies);
    kill(p->id, SIGKILL);
    waitpid(p->id, NULL, 0);
}

/* The first contestant of a workload is Weft. */
static void compare_pictures(score *scores, const process *processes, int count)
{
    static uint8_t weft[PICTURE_BYTES], other[PICTURE_BYTES];
    for (int i = 0; i < count; i++) {
        ask(&processes[i], &scores[i], 'p', i ? other : weft, PICTURE_BYTES);
        double total = 0;
        for (int byte = 0; i && byte < PICTURE_BYTES; byte++)
            total += byte % 4 == 3 ? 0 : abs(weft[byte] - other[byte]);
        scores[i].picture_error = total / (PICTURE_BYTES * 0.75);
    }
}

static void contest(const settings *given, score *scores, int count, measure by)
{
    process processes[MAX_SCORES];
    for (int i = 0; i < count; i++)
        processes[i] = start(given, &scores[i], by);
    if (by == WHOLE_FRAME)
        compare_pictures(scores, processes, count);
    for (int round = 0; round < (by == ENGINE_TIME ? given->rounds : WHOLE_FRAME_ROUNDS); round++) {
        for (int i = 0; i < count; i++) {
            series *runs = &scores[i].by_measure[by];
            ask(&processes[i], &scores[i], by == ENGINE_TIME ? 'e' : 'w',
                &runs->runs[runs->count++], sizeof(result));
        }
    }
    for (int i = 0; i < count; i++)
        stop(&processes[i]);
}

static bool is_wanted(const settings *given, const workload *load)
{
    for (int i = 0; i < given->load_count; i++) {
        if (strcmp(given->loads[i], load->name) == 0)
            return true;
    }
    return !given->load_count;
}

static void enter_contestants(scoreboard *board, const workload *load)
{
    for (const char *name = load->contestants; *name; name += strspn(name, " ")) {
        score *s = &board->scores[with_room(board->count++)];
        int length = (int)strcspn(name, " ");
        s->load = load;
        (void)snprintf(s->contestant, sizeof s->contestant, "%.*s", length, name);
        name += length;
    }
}

static bool parse(settings *given, int argc, char **argv)
{
    *given = (settings){.program = argv[0], .loads = argv + 1, .rounds = 15};
    for (int i = 1; i < argc; i++) {
        const workload *load = all_loads;
        while (load->name && strcmp(load->name, argv[i]) != 0)
            load++;
        if (load->name)
            given->loads[given->load_count++] = argv[i];
        else if (strcmp(argv[i], "--json") == 0)
            given->json = given->engine_only = true;
        else if (strcmp(argv[i], "--engine") == 0)
            given->engine_only = true;
        else if (strcmp(argv[i], "--rounds") == 0 && i + 1 < argc)
            given->rounds = (int)strtol(argv[++i], NULL, 10);
        else
            return false;
    }
    return given->rounds >= 1 && given->rounds <= MAX_ROUNDS;
}

/* Engine time interleaves all workloads, since the targets compare one with another. */
static bool run(const settings *given, scoreboard *board)
{
    for (const workload *load = all_loads; load->name; load++) {
        if (is_wanted(given, load))
            enter_contestants(board, load);
    }
    (void)fprintf(stderr, "bench: engine time\n");
    contest(given, board->scores, board->count, ENGINE_TIME);

    bool alike = true;
    for (int first = 0, end = 0; !given->engine_only && first < board->count; first = end) {
        while (end < board->count && board->scores[end].load == board->scores[first].load)
            end++;
        if (end - first == 1)
            continue;
        (void)fprintf(stderr, "bench: whole frames of %s\n", board->scores[first].load->name);
        contest(given, board->scores + first, end - first, WHOLE_FRAME);
        for (int i = first; i < end; i++)
            alike &= board->scores[i].picture_error <= PICTURE_TOLERANCE;
    }
    return alike;
}

int main(int argc, char **argv)
{
    static scoreboard board;
    settings given;
    list_loads();
    if (!parse(&given, argc, argv)) {
        (void)fprintf(stderr,
                      "usage: bench [--json] [--engine] [--rounds N] [WORKLOAD...]\nworkloads:");
        for (const workload *load = all_loads; load->name; load++)
            (void)fprintf(stderr, " %s", load->name);
        (void)fprintf(stderr, "\n");
        return 2;
    }
    (void)signal(SIGPIPE, SIG_IGN);
    bool alike = run(&given, &board);
    if (given.json) {
        print_json(&board);
    } else {
        print_tables(&board);
        print_targets(&board);
    }
    return alike ? 0 : 1;
}
