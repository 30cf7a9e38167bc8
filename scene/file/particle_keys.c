/* Reads emitters and trails from scene files, and builds the preview of an emitter file. */
#include "scene_file.h"

#include "engine/io/path.h"
#include "scene/nodes/particles/particle_feature.h"

#include <limits.h>

enum {
    PREVIEW_SIDE = 512
};

#define SHARED_KEYS WEFT_IMAGE_KEYS, "space", "batched"

/* The keys that an emitter file overrides. */
#define CONFIG_KEYS                                                                                \
    "rate", "duration", "max_count", "life", "area", "size", "end_size", "constant_size",          \
        "start_color", "color_variance", "end_color", "end_color_variance", "start_rotation",      \
        "spin", "faces_heading", "angle", "speed", "gravity", "radial", "tangential", "drag",      \
        "radius", "end_radius", "orbit"

/* In a descriptor, zero means the default, so an explicit zero in a file becomes a tiny number. */
static void keep_zero(const json_t *object, const char *key, float *number)
{
    if (*number == 0 && weft_field(object, key))
        *number = 1e-9f;
}

static bool read_nonzero_number(const json_t *object, const char *key, float *number)
{
    bool ok = weft_field_number(object, key, number);
    keep_zero(object, key, number);
    return ok;
}

/* A colour of all zeros would mean the default too, so it becomes another transparent colour. */
static bool read_color(json_t *value, void *context)
{
    weft_color *color = context;
    bool ok = weft_value_color(value, color);
    if (!color->r && !color->g && !color->b && !color->a)
        color->b = 1;
    return ok;
}

/* If the colour has no digits for alpha, alpha does not vary. */
static bool read_color_variance(json_t *value, void *context)
{
    weft_color *variance = context;
    bool ok = weft_value_color(value, variance);
    variance->a = json_string_length(value) == strlen("#rrggbbaa") ? variance->a : 0;
    return ok;
}

/* Reads a number, or [value, variance]. */
static bool read_spread(json_t *value, void *context)
{
    float numbers[2] = {0};
    bool ok = json_is_number(value) ? weft_value_number(value, numbers)
                                    : weft_value_numbers(value, numbers, 2);
    *(weft_spread *)context = (weft_spread){numbers[0], numbers[1]};
    return ok;
}

static bool read_spreads(const json_t *object, weft_particles_desc *d)
{
    const struct {
        const char *key;
        weft_spread *spread;
    } spreads[] = {{"life", &d->life},
                   {"size", &d->size},
                   {"end_size", &d->end_size},
                   {"start_rotation", &d->rotation},
                   {"spin", &d->spin},
                   {"angle", &d->angle},
                   {"speed", &d->speed},
                   {"radial", &d->radial},
                   {"tangential", &d->tangential},
                   {"radius", &d->radius},
                   {"end_radius", &d->end_radius},
                   {"orbit", &d->orbit}};
    bool ok = true;
    for (size_t i = 0; ok && i < WEFT_COUNT_OF(spreads); i++)
        ok = weft_field_with(object, spreads[i].key, read_spread, spreads[i].spread);
    keep_zero(object, "life", &d->life.value);
    keep_zero(object, "size", &d->size.value);
    return ok;
}

static bool read_space(const json_t *object, weft_particle_space *space)
{
    int choice = -1;
    bool ok = weft_field_choice(object, "space", WEFT_KEYS("world", "parent", "local"), &choice);
    *space = (weft_particle_space)(choice + 1);
    return ok;
}

static bool read_config(const json_t *object, weft_particles_desc *d)
{
    return read_spreads(object, d) && weft_field_number(object, "rate", &d->rate) &&
           read_nonzero_number(object, "duration", &d->duration) &&
           weft_field_integer(object, "max_count", 1, WEFT_MAX_PARTICLES, &d->max_count) &&
           weft_field_vec2(object, "area", &d->area) &&
           weft_field_bool(object, "constant_size", &d->constant_size) &&
           weft_field_with(object, "start_color", read_color, &d->color) &&
           weft_field_with(object, "color_variance", read_color_variance, &d->color_variance) &&
           weft_field_with(object, "end_color", read_color, &d->end_color) &&
           weft_field_with(object, "end_color_variance", read_color_variance,
                           &d->end_color_variance) &&
           weft_field_bool(object, "faces_heading", &d->faces_heading) &&
           weft_field_vec2(object, "gravity", &d->gravity) &&
           weft_field_number(object, "drag", &d->drag);
}

static bool read_image(const weft_load_context *loading, const json_t *object,
                       weft_particles_desc *d)
{
    weft_sheet sheet;
    if (!weft_field_texture(loading, object, "image", &d->texture) ||
        !weft_field_sheet(loading, object, "atlas", &sheet) ||
        !weft_field_text(object, "frame", &d->frame_name))
        return false;
    if (sheet.id && WEFT_REQUIRE(object, "frame"))
        d->frame = weft_sheet_frame(sheet, d->frame_name);
    return !sheet.id || d->frame.id;
}

static void warn_of_overridden_keys(const json_t *object)
{
    static const char *const keys[] = {CONFIG_KEYS};
    for (size_t i = 0; i < WEFT_COUNT_OF(keys); i++) {
        if (weft_field(object, keys[i]))
            weft_warn("\"%s\" has no effect beside \"file\"; change it in that file", keys[i]);
    }
}

static weft_node create_particles(const weft_load_context *loading, const json_t *object)
{
    weft_particles_desc desc = {0};
    const char *file = NULL;
    int seed = 0;
    bool ok = weft_field_text(object, "file", &file) && read_image(loading, object, &desc) &&
              read_space(object, &desc.space) &&
              weft_field_integer(object, "seed", INT_MIN, INT_MAX, &seed) &&
              weft_field_integer(object, "burst", 0, WEFT_MAX_PARTICLES, &desc.burst) &&
              weft_field_number(object, "prewarm", &desc.prewarm) &&
              weft_field_bool(object, "stopped", &desc.stopped) &&
              weft_field_bool(object, "destroy_when_done", &desc.destroy_when_done) &&
              read_config(object, &desc);
    if (ok && file)
        warn_of_overridden_keys(object);
    char *path = ok && file ? weft_load_path(loading, file) : NULL;
    desc.file = path;
    desc.seed = (uint64_t)seed;
    weft_node node =
        ok && (path || !file) ? weft_particles_create(loading->parent, &desc) : (weft_node){0};
    weft_free(path);
    return node;
}

static weft_node create_trail(const weft_load_context *loading, const json_t *object)
{
    weft_trail_desc desc = {0};
    bool ok = weft_field_texture(loading, object, "image", &desc.texture) &&
              read_space(object, &desc.space) && read_nonzero_number(object, "life", &desc.life) &&
              read_nonzero_number(object, "width", &desc.width) &&
              weft_field_number(object, "end_width", &desc.end_width) &&
              weft_field_with(object, "start_color", read_color, &desc.color) &&
              weft_field_with(object, "end_color", read_color, &desc.end_color) &&
              read_nonzero_number(object, "spacing", &desc.spacing);
    return ok ? weft_trail_create(loading->parent, &desc) : (weft_node){0};
}

static const weft_file_type file_types[] = {
    {"particles",
     WEFT_KEYS(SHARED_KEYS, "file", "atlas", "frame", "seed", "burst", "prewarm", "stopped",
               "destroy_when_done", CONFIG_KEYS),
     create_particles},
    {"trail",
     WEFT_KEYS(SHARED_KEYS, "life", "width", "end_width", "start_color", "end_color", "spacing"),
     create_trail},
    {0},
};

static bool recognises(const weft_asset *asset)
{
    return asset->document && weft_is_designer_file(asset->document);
}

/* The emitter is prewarmed, so that a still image shows something. */
static bool preview(const weft_load_context *loading, weft_scene_settings *setting)
{
    const weft_emitter_file *file = weft_emitter_file_load(loading->scene, loading->path, true);
    if (!file)
        return false;
    const weft_emitter_numbers *numbers = &file->config.numbers;
    /* One that ends is shown soon after its first few particles are born. */
    float life = weft_spread_max(numbers->life),
          first_few = fminf(3.5f / numbers->rate, numbers->duration);
    weft_particles_desc desc = {weft_path_name(loading->path),
                                {PREVIEW_SIDE / 2.0f, PREVIEW_SIDE / 2.0f},
                                loading->path,
                                .seed = 1,
                                .prewarm =
                                    numbers->duration < 0 ? life : fmaxf(life / 16, first_few)};
    weft_preview_size(setting, (weft_vec2){PREVIEW_SIDE, PREVIEW_SIDE});
    setting->background = (weft_color){16, 16, 24, 255};
    return weft_particles_create(loading->parent, &desc).id != 0;
}

const weft_file_family weft_particle_family = {
    .types = file_types, .recognises = recognises, .preview = preview};
