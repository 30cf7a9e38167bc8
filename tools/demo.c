/* weft demo. */
#include "commands.h"

#include "demos.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static const demo *choose(const char *name)
{
    for (const demo *const *candidate = demos; *candidate; candidate++) {
        if (strcmp((*candidate)->name, name) == 0)
            return *candidate;
    }
    complain("there is no demo \"%s\"; see weft demo --list", name);
    return NULL;
}

static bool play(weft_engine engine, const demo *chosen, const options *given)
{
    options shown = *given;
    shown.overlay |= chosen->count != 0; /* such a demo is about its figures */
    if (!configure(engine, &shown) || !weft_inspector_set_keys(engine, "weft-frame.html") ||
        !weft_test_wait(engine, given->time))
        return false;
    for (int frame = 0; !given->frames || frame < given->frames; frame += given->frames != 0) {
        if (!weft_director_frame(engine))
            return !weft_engine_poll(engine);
        if (weft_input_pressed(engine, "f10"))
            weft_engine_quit(engine);
    }
    return true;
}

/* With no window, a replay runs to its end unless --frames stops it. */
static bool shoot(weft_engine engine, const options *given, bool explains)
{
    options shot = *given;
    size_t remaining = weft_replay_remaining(engine);
    if (!shot.frames)
        shot.frames = remaining < INT_MAX ? (int)remaining : INT_MAX;
    return take_still(engine, &shot, explains);
}

static bool run(const demo *chosen, const options *given)
{
    bool explains = given->explain || given->json || given->tree,
         headless = given->output || given->stats || given->html || given->dump || explains;
    weft_engine engine = weft_engine_create(
        &(weft_engine_desc){.title = chosen->name,
                            .width = given->width ? given->width : chosen->width,
                            .height = given->width ? given->height : chosen->height,
                            .headless = headless,
                            .gles = given->gles,
                            .software = !given->hardware});
    if (!engine.id) {
        if (!headless)
            complain("to draw the demo with no window, add -o OUT.png");
        return false;
    }
    bool ok = (!given->replay || weft_replay_play(engine, given->replay)) &&
              (!given->record || weft_replay_record(engine, given->record)) &&
              demo_start(chosen, engine, given->count) &&
              (headless ? shoot(engine, given, explains) : play(engine, chosen, given)) &&
              weft_replay_stop(engine);
    weft_engine_destroy(engine);
    return ok;
}

/* A demo that fails has said why, and the gallery goes on. */
static bool run_gallery(const options *given)
{
    while (run(&demo_gallery, given)) {
        const demo *chosen = demo_gallery_take_choice();
        if (!chosen)
            return true;
        run(chosen, &(options){.gles = given->gles,
                               .batching = given->batching,
                               .overlay = given->overlay});
    }
    return false;
}

int run_demo(const options *given)
{
    if (given->list) {
        for (const demo *const *listed = demos; *listed; listed++)
            printf("%-12s %s\n", (*listed)->name, (*listed)->summary);
        return 0;
    }
    if (given->replay && given->time > 0) {
        complain("a replay keeps its own time; in place of --time, stop it with --frames");
        return EXIT_BAD_INPUT;
    }
    const demo *chosen = given->operand_count ? choose(given->operands[0]) : NULL;
    return (given->operand_count ? chosen && run(chosen, given) : run_gallery(given))
               ? 0
               : EXIT_BAD_INPUT;
}
