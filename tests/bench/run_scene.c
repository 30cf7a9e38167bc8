/* Weft, on one of the features' scenes. */
#include "scenes.h"
#include "weft_side.h"

#include <stdlib.h>
#include <string.h>

static weft_engine engine;
static const bench_scene *chosen;

bool contestant_start(const char *name, game *g)
{
    (void)name;
    for (const bench_feature *const *feature = bench_features; *feature; feature++) {
        for (const bench_scene *scene = (*feature)->scenes; scene->name; scene++)
            chosen = strcmp(scene->name, g->load->name) == 0 ? scene : chosen;
    }
    engine = open_bench_engine();
    return chosen && engine.id && chosen->build(engine);
}

void contestant_frame(game *g)
{
    (void)g;
    if (!(chosen->frame ? chosen->frame(engine) : weft_director_step(engine, 1.0f / 60)))
        abort();
}
