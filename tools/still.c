/* weft render and weft explain: one frame of a file or a film of it, with no display. */
#include "commands.h"

#include <weft/assets.h>

#include <SDL_stdinc.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_FILM_FRAMES = 120
};

static const float frame_seconds = 1.0f / 60;

bool configure(weft_engine engine, const options *given)
{
    return (!given->width || weft_engine_resize(engine, given->width, given->height)) &&
           weft_renderer_set_batching(engine, given->batching) &&
           weft_renderer_set_disabled(engine, given->disabled) &&
           weft_director_set_overlay(engine, given->overlay) &&
           weft_inspector_set_overlays(engine, given->overlays) &&
           weft_inspector_set_validation(engine, given->validate) &&
           hide_attachments(engine, given->hidden);
}

static void note_capture(bool saved, void *context)
{
    *(bool *)context = saved;
}

static bool is_film(const char *path)
{
    const char *extension = path ? strrchr(path, '.') : NULL;
    return extension &&
           (SDL_strcasecmp(extension, ".gif") == 0 || SDL_strcasecmp(extension, ".webp") == 0);
}

static bool run(weft_engine engine, const options *given)
{
    const int frames =
        given->frames || !is_film(given->output) ? given->frames : DEFAULT_FILM_FRAMES;
    bool ok = weft_test_wait(engine, given->time) &&
              (!is_film(given->output) || weft_film_start(engine, given->output));
    /* The overlay shows the figures of the frame before, so it needs one. */
    if (given->overlay && frames < 2)
        ok = ok && weft_director_step(engine, 0);
    for (int i = 1; ok && i < frames; i++)
        ok = weft_director_step(engine, frame_seconds);

    bool saved = !given->html && !given->dump;
    weft_capture_desc capture = {given->html, given->dump, note_capture, &saved};
    return ok && (saved || weft_inspector_capture(engine, &capture)) &&
           weft_director_step(engine, frames ? frame_seconds : 0) && saved;
}

static bool print(weft_engine engine, weft_description what)
{
    const char *text = weft_inspector_describe(engine, what);
    return text && fputs(text, stdout) != EOF;
}

/* A tolerance map takes seven more draws, so by default only a frame of a test's size gets one. */
static bool save(weft_engine engine, const options *given)
{
    if (is_film(given->output))
        return weft_film_stop(engine);
    const weft_vec2 size = weft_engine_size(engine);
    if (given->tolerance.portable || size.x * size.y <= 1280 * 720)
        return weft_test_save(engine, given->output);
    weft_image image = weft_renderer_read_pixels(engine);
    bool ok = image.pixels && weft_image_save(image, given->output);
    weft_image_destroy(image);
    return ok;
}

bool take_still(weft_engine engine, const options *given, bool explain)
{
    /* JSON from explain carries the statistics, and must stay one document. */
    bool prints_stats = given->stats && !(explain && given->json);
    if (given->json && given->tree)
        return complain("--tree prints text, so it cannot go with --json");
    weft_description what = given->json   ? WEFT_DESCRIBE_JSON
                            : given->tree ? WEFT_DESCRIBE_TREE
                                          : WEFT_DESCRIBE_DRAWS;
    bool ok = configure(engine, given) && run(engine, given) &&
              (!given->output || save(engine, given)) && (!explain || print(engine, what)) &&
              (!prints_stats || print(engine, WEFT_DESCRIBE_STATS));
    return weft_film_discard(engine) && ok;
}

static int show_file(const options *given, bool explain)
{
    weft_engine engine = weft_engine_create(
        &(weft_engine_desc){.headless = true, .gles = given->gles, .software = !given->hardware});
    if (!engine.id)
        return EXIT_BAD_INPUT;
    bool ok = weft_assets_set_folder(engine, NULL) && load_operand(engine, given) &&
              take_still(engine, given, explain);
    weft_engine_destroy(engine);
    return ok ? 0 : EXIT_BAD_INPUT;
}

int run_render(const options *given)
{
    if (given->output || given->stats)
        return show_file(given, false);
    complain("render needs -o OUT.png, or --stats");
    return EXIT_BAD_INPUT;
}

int run_explain(const options *given)
{
    return show_file(given, true);
}
