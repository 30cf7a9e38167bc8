/* Prints results: tables in Markdown, the targets, or JSON. */
#include "scenes.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int compare_runs(const void *a, const void *b)
{
    double first = ((const result *)a)->mean_ms, second = ((const result *)b)->mean_ms;
    return (first > second) - (first < second);
}

/* The run at this fraction of the way from best to worst. All NaN if there is none. */
static result ranked(const score *s, measure by, double fraction)
{
    if (!s || !s->by_measure[by].count)
        return (result){NAN, NAN, NAN, NAN, NAN};
    series sorted = s->by_measure[by];
    qsort(sorted.runs, (size_t)sorted.count, sizeof *sorted.runs, compare_runs);
    return sorted.runs[(int)(fraction * sorted.count)];
}

static result best(const scoreboard *board, const char *load, const char *contestant, measure by)
{
    for (const score *s = board->scores; s < board->scores + board->count; s++) {
        if (strcmp(s->load->name, load) == 0 && strcmp(s->contestant, contestant) == 0)
            return ranked(s, by, 0);
    }
    return ranked(NULL, by, 0);
}

double engine_ms(const scoreboard *board, const char *load, const char *contestant)
{
    return best(board, load, contestant, ENGINE_TIME).mean_ms;
}

/* How many times as long as Weft the best peer takes. */
static double lead(const scoreboard *board, const char *load, measure by)
{
    static const char *const peers[] = {"sdl_geometry", "sdl_copy", "sfml", "allegro"};
    double fastest = NAN;
    for (size_t i = 0; i < sizeof peers / sizeof *peers; i++)
        fastest = fmin(fastest, best(board, load, peers[i], by).mean_ms);
    return fastest / best(board, load, "weft", by).mean_ms;
}

static void print_cell(const char *format, double value)
{
    char text[32] = "";
    if (value >= 0)
        (void)snprintf(text, sizeof text, format, value);
    printf(" %8s |", text);
}

void print_tables(const scoreboard *board)
{
    printf(
        "Milliseconds a frame: the best run, the median run, and the best as a multiple of "
        "Weft's.\n\n"
        "| workload    | contestant       |   engine |   median |   x weft |    worst |    whole |"
        "   median |   x weft |    draws |\n"
        "|-------------|------------------|---------:|---------:|---------:|---------:|---------:|"
        "---------:|---------:|---------:|\n");
    for (const score *s = board->scores; s < board->scores + board->count; s++) {
        printf("| %-11s | %-16s |", s->load->name, s->contestant);
        for (measure by = ENGINE_TIME; by <= WHOLE_FRAME; by++) {
            result top = ranked(s, by, 0);
            const char *format = top.mean_ms < 0.1 ? "%.4f" : top.mean_ms < 10 ? "%.3f" : "%.1f";
            print_cell(format, top.mean_ms);
            print_cell(format, ranked(s, by, 0.5).mean_ms);
            print_cell("%.2f", top.mean_ms / best(board, s->load->name, "weft", by).mean_ms);
            if (by == ENGINE_TIME)
                print_cell("%.2f", top.worst_ms);
        }
        print_cell("%.0f", ranked(s, ENGINE_TIME, 0).draws);
        printf("%s\n", s->picture_error > PICTURE_TOLERANCE ? " DREW ANOTHER PICTURE" : "");
    }
}

result scene_result(const scoreboard *board, const char *name)
{
    return best(board, name, "scene", ENGINE_TIME);
}

double floor_ms(const scoreboard *board)
{
    return engine_ms(board, "moving", "floor");
}

void print_target(const char *what, double value, double bound)
{
    if (isnan(value))
        return;
    bool met = bound < 0 ? value >= -bound : value <= bound;
    printf("| %-52s | %8.*f | at %-5s %-5g | %-6s |\n", what, value == floor(value) ? 0 : 2, value,
           bound < 0 ? "least" : "most", fabs(bound), met ? "met" : "MISSED");
}

static void print_extremes(const scoreboard *b)
{
    double slowest = NAN, heaviest = NAN;
    for (const workload *load = workloads; load->name; load++) {
        result weft = best(b, load->name, "weft", ENGINE_TIME);
        slowest = fmax(slowest, weft.mean_ms / engine_ms(b, load->name, "weft_consecutive"));
        if (load->count >= 100000)
            heaviest = fmax(heaviest, weft.heap_bytes / load->count);
    }
    print_target("any workload: full / consecutive", slowest, 1.1);
    print_target("bytes a sprite, the most of any workload of 100,000+", round(heaviest), 192);
    print_target("building and destroying 1,000,000 / 100,000",
                 engine_ms(b, "build", "weft") / engine_ms(b, "build-tenth", "weft"), 20);
}

void print_targets(const scoreboard *b)
{
    double moving = engine_ms(b, "moving", "weft"), spinning = engine_ms(b, "spinning", "weft");
    double world = engine_ms(b, "world", "weft"), lowest = floor_ms(b);
    printf("\n| %-52s | measured | %-14s | %-6s |\n|%.54s|---------:|----------------|--------|\n",
           "target", "wanted", "", "------------------------------------------------------------");
    print_target("moving: weft / floor", moving / lowest, 1.4);
    print_target("moving: weft with array setters / floor",
                 engine_ms(b, "moving", "weft_arrays") / lowest, 1);
    print_target("moving: SDL_RenderGeometry / weft",
                 engine_ms(b, "moving", "sdl_geometry") / moving, -2.5);
    print_target("spinning: weft / floor", spinning / engine_ms(b, "spinning", "floor"), 1.5);
    print_target("spinning: SDL_RenderGeometry / weft",
                 engine_ms(b, "spinning", "sdl_geometry") / spinning, -1.5);
    print_target("mixed: draws", best(b, "mixed", "weft", ENGINE_TIME).draws, 4);
    print_target("mixed: best peer / weft", lead(b, "mixed", ENGINE_TIME), -15);
    print_target("mixed: best peer / weft, whole frame", lead(b, "mixed", WHOLE_FRAME), -1);
    print_target("static: bytes uploaded", best(b, "static", "weft", ENGINE_TIME).uploaded_bytes,
                 0);
    print_target("static: % of moving", 100 * engine_ms(b, "static", "weft") / moving, 2);
    print_target("few-move: % of moving", 100 * engine_ms(b, "few-move", "weft") / moving, 15);
    print_target("churn: % of moving", 100 * engine_ms(b, "churn", "weft") / moving, 50);
    print_target("world: SDL_RenderCopyExF / weft", engine_ms(b, "world", "sdl_copy") / world, -50);
    print_target("world: against a world a tenth the size",
                 world / engine_ms(b, "world-tenth", "weft"), 1.5);
    print_target("world: best peer / weft, whole frame", lead(b, "world", WHOLE_FRAME), -1);
    print_extremes(b);
    for (const bench_feature *const *feature = bench_features; *feature; feature++) {
        if ((*feature)->print_targets)
            (*feature)->print_targets(b);
    }
}

void print_json(const scoreboard *board)
{
    printf("{");
    for (const score *s = board->scores; s < board->scores + board->count; s++) {
        if (s == board->scores || s[-1].load != s->load)
            printf("%s\n  \"%s\": {", s == board->scores ? "" : "},", s->load->name);
        else
            printf(", ");
        printf("\"%s\": %.5g", s->contestant, ranked(s, ENGINE_TIME, 0).mean_ms);
    }
    printf("%s\n}\n", board->count ? "}" : "");
}
