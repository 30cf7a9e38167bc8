/* 1,000 labels: left alone, and with new text in every one every frame. */
#include "tests/bench/scenes.h"

#include <weft/label.h>

#include <math.h>

enum {
    LABELS = 1000,
    COLUMNS = 20
};

#define TRUETYPE_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

static weft_node labels[LABELS];

static bool change(void)
{
    static unsigned frame;
    bool ok = true;
    frame++;
    for (unsigned i = 0; ok && i < LABELS; i++)
        ok = weft_label_printf(labels[i], "HP %u", (frame * 7 + i * 131) % 100000);
    return ok;
}

static bool build_in(weft_engine engine, const char *font_file)
{
    for (int i = 0; i < LABELS; i++) {
        int column = i % COLUMNS, row = i / COLUMNS;
        labels[i] =
            weft_label_create(weft_scene_root(engine),
                              &(weft_label_desc){.position = {64 * (float)column, 14 * (float)row},
                                                 .font_file = font_file,
                                                 .font_size = 12});
    }
    return change();
}

static bool build(weft_engine engine)
{
    return build_in(engine, NULL);
}

static bool build_truetype(weft_engine engine)
{
    return build_in(engine, TRUETYPE_FONT);
}

static bool change_and_step(weft_engine engine)
{
    return change() && weft_director_step(engine, 1.0f / 60);
}

static void print_text_targets(const scoreboard *board)
{
    result still = scene_result(board, "labels");
    print_target("bytes uploaded by 1,000 unchanged labels",
                 isnan(still.mean_ms) ? NAN : (double)still.uploaded_bytes, 0);
}

static const bench_scene scenes[] = {
    {"labels", build, NULL, NULL},
    {"labels-change", build, change_and_step, NULL},
    {"labels-ttf", build_truetype, change_and_step, TRUETYPE_FONT},
    {0},
};

const bench_feature bench_text = {scenes, print_text_targets};
