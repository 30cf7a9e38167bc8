/* Films the frames that the director draws. A film runs on the game's time, so it plays at the
 * game's speed however long the encoder takes. A frame is encoded when the next one says how long
 * it lasted.
 */
#include "engine/io/film_writer.h"
#include "engine/io/image.h"
#include "engine/io/path.h"
#include "engine/platform/system.h"
#include "scene/director/director.h"

#include <weft/film.h>

#include <errno.h>
#include <unistd.h>

static const double max_pixels = 1 << 30; /* in all of its frames */
static const double max_seconds = 3600;

typedef struct film {
    char *path; /* NULL while nothing is filmed */
    const weft_film_format *format;
    void *encoder;
    weft_string_builder file;
    weft_image frame;  /* the latest, which is not encoded yet */
    double start, now; /* the director's time at the first frame, and at that one */
    double pixels;
    bool failed;
} film;

static bool encode_frame(const film *f, double end)
{
    return f->format->add(f->encoder, f->frame,
                          (int)(fmin(end - f->start, max_seconds + 1) * 1000 + 0.5));
}

static bool save(film *f)
{
    if (f->failed)
        return weft_fail(WEFT_ERROR_STATE, "%s: the film is lost, as a frame of it failed",
                         f->path);
    if (!f->encoder)
        return weft_fail(WEFT_ERROR_STATE, "%s: no frame was drawn, so there is no film", f->path);
    if (!encode_frame(f, f->now + 1.0 / f->format->frames_per_second) ||
        !f->format->finish(f->encoder) || !weft_string_save(&f->file, f->path))
        return false;
    weft_system_offer_file(f->path);
    return true;
}

static void discard(film *f)
{
    if (f->encoder)
        f->format->close(f->encoder);
    weft_free(f->path);
    weft_string_free(&f->file);
    weft_image_destroy(f->frame);
    *f = (film){0};
}

static bool stop(film *f)
{
    const bool ok = !f->path || save(f);
    discard(f);
    return ok;
}

/* If the window has been resized, the top left of the frame is kept. */
static void copy_frame(weft_image to, weft_image from)
{
    const size_t width = (size_t)(to.width < from.width ? to.width : from.width);
    memset(to.pixels, 0, weft_image_area(to) * sizeof *to.pixels);
    for (int y = 0; y < to.height && y < from.height; y++)
        memcpy(weft_row_of(to, y), weft_row_of(from, y), width * sizeof *to.pixels);
}

static bool take_frame(film *f, weft_scene *scene, double now)
{
    weft_image image = weft_device_read_pixels(scene->renderer->device, NULL);
    bool ok = image.pixels != NULL;
    if (ok && !f->encoder) {
        f->start = now;
        f->frame = weft_image_allocate(image.width, image.height);
        f->encoder = f->frame.pixels ? f->format->open(&f->file, image.width, image.height) : NULL;
        ok = f->encoder != NULL;
    } else {
        ok = ok && encode_frame(f, now);
    }
    if (ok)
        copy_frame(f->frame, image);
    weft_image_destroy(image);
    f->now = now;
    f->pixels += (double)weft_image_area(f->frame);
    return ok;
}

static void after_draw(weft_scene *scene, void *state)
{
    const double slack = 0.8; /* of a period, since a game's steps are not even */
    film *f = state;
    const double now = scene->director->time;
    if (!f->path || f->failed ||
        (f->encoder && now - f->now < slack / f->format->frames_per_second))
        return;
    if (f->encoder && (f->pixels >= max_pixels || now - f->start > max_seconds)) {
        weft_warn("%s: the film ends here, at its limit of 2^30 pixels or an hour", f->path);
        stop(f);
        return;
    }
    f->failed = !take_frame(f, scene, now);
}

static void release(weft_scene *scene, void *state)
{
    (void)scene;
    stop(state);
}

static const weft_feature film_feature = {WEFT_FEATURE_FILM, sizeof(film), .after_draw = after_draw,
                                          .release = release};

/* A film cannot be made again, so a bad folder is refused before it begins. */
static bool check_folder(const char *path)
{
    char *folder = weft_path_relative_to_file(path, ".");
    const bool ok = folder && (access(*folder ? folder : ".", W_OK) == 0 ||
                               weft_fail(WEFT_ERROR_FILE, "%s: cannot write in that folder: %s",
                                         path, strerror(errno)));
    weft_free(folder);
    return ok;
}

bool weft_film_start(weft_engine engine, const char *path)
{
    const bool is_webp = path && weft_path_has_suffix(path, ".webp");
    if (!is_webp && !(path && weft_path_has_suffix(path, ".gif")))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a film needs a path that ends with .gif or .webp");
    if (is_webp && !weft_webp_format.open)
        return weft_fail(WEFT_ERROR_UNSUPPORTED, "%s: this build cannot write WebP; use .gif",
                         path);
    weft_scene *scene = weft_scene_of(engine);
    film *f = scene ? weft_feature_need(scene, &film_feature) : NULL;
    if (!f)
        return false;
    if (f->path)
        return weft_fail(WEFT_ERROR_STATE, "%s is being filmed; call weft_film_stop() first",
                         f->path);
    if (!check_folder(path))
        return false;
    *f =
        (film){weft_path_normalize(path), .format = is_webp ? &weft_webp_format : &weft_gif_format};
    return f->path != NULL;
}

bool weft_film_stop(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    film *f = scene ? weft_feature_state(scene, &film_feature) : NULL;
    return f ? stop(f) : scene != NULL;
}

bool weft_film_discard(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    film *f = scene ? weft_feature_state(scene, &film_feature) : NULL;
    if (f)
        discard(f);
    return scene != NULL;
}

bool weft_film_is_running(weft_engine engine)
{
    const weft_scene *scene = weft_scene_of(engine);
    const film *f = scene ? weft_feature_state(scene, &film_feature) : NULL;
    return f && f->path;
}
