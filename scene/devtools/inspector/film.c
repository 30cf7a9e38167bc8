/* Gathers the page of a frame. Each step keeps only the part of its target that it could have
 * changed, so a frame of many small draws makes a small page. */
#include "inspection.h"

#include <stdio.h>

/* Past these, steps go without pictures or outlines, and the page says so. */
enum {
    MAX_PIXELS = 1 << 28,
    MAX_PICTURE_BYTES = 32 << 20,
    MAX_TRIANGLES = 200000,
    MAX_TREE_BYTES = 1 << 20,
    NODES_A_DRAW = 100,
    THUMBNAIL_SIDE = 1024
};

typedef struct key {
    char text[16];
} key;

static key key_of(uint32_t index)
{
    key made;
    (void)snprintf(made.text, sizeof made.text, "%u", index);
    return made;
}

static weft_vec2 target_size(const weft_scene *scene, uint32_t target)
{
    return target ? weft_texture_size_of(scene->renderer, target)
                  : (weft_vec2){(float)scene->core->width, (float)scene->core->height};
}

static bool is_full(const weft_film *film)
{
    return film->pixels > MAX_PIXELS || film->bytes > MAX_PICTURE_BYTES;
}

static int whole_within(float value, float high)
{
    return (int)weft_clamp(value, 0, high);
}

static json_t *picture_of(weft_film *film, weft_image image, int x, int y)
{
    json_t *picture = json_pack("{si si so}", "x", x, "y", y, "url",
                                image.pixels ? weft_json_image(image) : NULL);
    film->pixels += (size_t)image.width * (size_t)image.height;
    film->bytes += json_string_length(json_object_get(picture, "url"));
    film->failed |= !picture;
    weft_image_destroy(image);
    return picture;
}

/* A large texture is thinned out, which leaves the page's room to the frame. */
static json_t *take_thumbnail(weft_film *film, const weft_renderer *renderer, uint32_t texture)
{
    if (is_full(film) || film->failed)
        return json_null();
    weft_image whole =
        weft_device_read_pixels(renderer->device, &weft_texture_at(renderer, texture)->gpu);
    int step = 1 + ((whole.width > whole.height ? whole.width : whole.height) - 1) / THUMBNAIL_SIDE;
    weft_image small = {(whole.width + step - 1) / step, (whole.height + step - 1) / step,
                        whole.pixels};
    for (int y = 0; y < small.height; y++) {
        for (int x = 0; x < small.width; x++)
            small.pixels[y * small.width + x] = whole.pixels[y * step * whole.width + x * step];
    }
    return picture_of(film, small, 0, 0);
}

/* The pixels of a target within `box` as they are now. Null if there are none to show. */
static json_t *take_picture(weft_film *film, const weft_scene *scene, uint32_t target, weft_box box)
{
    weft_vec2 size = target_size(scene, target);
    float edges[4];
    f32x4_store(edges, box);
    const int sides[] = {whole_within(edges[0] - 1, size.x), whole_within(edges[1] - 1, size.y),
                         whole_within(2 - edges[2], size.x), whole_within(2 - edges[3], size.y)};
    if (sides[2] <= sides[0] || sides[3] <= sides[1] || is_full(film) || film->failed)
        return json_null();
    weft_image image = weft_device_read_area(
        scene->renderer->device, target ? &weft_texture_at(scene->renderer, target)->gpu : NULL,
        sides);
    return picture_of(film, image, sides[0], sides[1]);
}

void weft_film_begin(weft_film *film, const weft_scene *scene)
{
    *film = (weft_film){json_array(), json_array(), json_object(), .surface = json_object()};
    film->first = take_picture(film, scene, 0, WEFT_INFINITE_BOX);
    json_object_set_new(film->surface, key_of(0).text, json_true());
}

/* Takes over `step`, and adds its target and the picture within `box`. */
static void add_step(weft_film *film, const weft_scene *scene, json_t *step, uint32_t target,
                     weft_box box)
{
    key name = key_of(target);
    if (!json_object_get(film->surface, name.text))
        box = WEFT_INFINITE_BOX;
    json_object_set_new(film->surface, name.text, json_true());
    json_object_del(film->known, name.text);

    weft_vec2 size = target_size(scene, target);
    bool skipped = is_full(film);
    json_t *rest = json_pack("{si so s[ii] sb so}", "target", (int)target, "target_name",
                             target ? weft_json_texture(scene->renderer, target) : json_null(),
                             "size", (int)size.x, (int)size.y, "skipped", skipped, "picture",
                             take_picture(film, scene, target, box));
    film->failed |= json_object_update(step, rest) != 0;
    film->failed |= json_array_append_new(film->steps, step) != 0;
    json_decref(rest);
}

void weft_film_painting(weft_film *film, const weft_scene *scene, const char *how, uint32_t source,
                        const weft_scope *scope)
{
    add_step(film, scene,
             json_pack("{ss so}", "kind", how, "node", weft_json_source(scene, source)),
             scope->target, WEFT_INFINITE_BOX);
}

/* The texture's place among the page's, where it is added if it is new or has been drawn into. */
static json_t *texture_place(weft_film *film, const weft_scene *scene, uint32_t texture)
{
    key name = key_of(texture);
    if (!json_object_get(film->known, name.text)) {
        weft_vec2 size = target_size(scene, texture);
        json_object_set_new(film->known, name.text,
                            json_integer((json_int_t)json_array_size(film->textures)));
        json_t *entry = json_pack(
            "{so s[ii] so}", "name", weft_json_texture(scene->renderer, texture), "size",
            (int)size.x, (int)size.y, "picture", take_thumbnail(film, scene->renderer, texture));
        film->failed |= json_array_append_new(film->textures, entry) != 0;
    }
    return json_object_get(film->known, name.text);
}

/* Six numbers a triangle, or null. */
static json_t *outline(weft_film *film, const weft_traced_draw *draw)
{
    if (film->triangles + draw->indices.count / 3 > MAX_TRIANGLES)
        return json_null();
    film->triangles += draw->indices.count / 3;
    json_t *numbers = json_array();
    weft_vec2 corners[3];
    for (uint32_t index = 0; index < draw->indices.count; index += 3) {
        if (!weft_traced_triangle(draw, index, corners))
            continue;
        for (int i = 0; i < 3; i++) {
            json_array_append_new(numbers, json_real((double)corners[i].x));
            json_array_append_new(numbers, json_real((double)corners[i].y));
        }
    }
    return numbers;
}

void weft_film_draw(weft_film *film, const weft_scene *scene, const weft_traced_draw *draw)
{
    json_t *textures = json_array(), *nodes = json_array();
    for (uint32_t i = 0; i < draw->info.texture_count; i++)
        json_array_append(textures,
                          texture_place(film, scene, weft_id_index(draw->info.textures[i].id)));
    for (uint32_t i = 0; i < draw->commands.count && i < NODES_A_DRAW; i++)
        film->failed |= json_array_append_new(
                            nodes, weft_json_source(scene, draw->commands.items[i].source)) != 0;
    weft_string_builder blend = {0};
    weft_write_blend(&blend, draw->call.blend);
    weft_submission gl = weft_device_submission(scene->renderer->device);
    json_t *step = json_pack("{ss sI so so sI so ss sb si sI}", "kind", "draw", "draw",
                             (json_int_t)scene->renderer->record.draws.count, "textures", textures,
                             "nodes", nodes, "node_count", (json_int_t)draw->commands.count,
                             "outline", outline(film, draw), "blend", weft_string_text(&blend),
                             "shader", draw->call.program != NULL, "gl_count", gl.count,
                             "gl_offset", (json_int_t)gl.offset);
    film->failed |= blend.failed;
    weft_string_free(&blend);
    add_step(film, scene, step, draw->scope.target, weft_traced_box(draw, 0, draw->indices.count));
}

void weft_film_conclude(weft_film *film, const weft_scene *scene)
{
    film->pixels = film->bytes = 0;
    film->last = take_picture(film, scene, 0, WEFT_INFINITE_BOX);
}

bool weft_film_save(const weft_film *film, weft_scene *scene, const char *path)
{
    weft_string_builder tree = {0};
    weft_write_tree(&tree, scene);
    if (tree.bytes.count > MAX_TREE_BYTES && !tree.failed) {
        tree.bytes.count =
            MAX_TREE_BYTES + (uint32_t)strcspn(tree.bytes.items + MAX_TREE_BYTES, "\n");
        weft_string_printf(&tree, "\n(the page has no room for the rest)\n");
    }
    json_t *data = json_pack(
        "{so sO sO sO sO s[ii] ss so ss}", "record", weft_json_explanation(scene), "steps",
        film->steps, "textures", film->textures, "first", film->first, "last", film->last, "size",
        scene->core->width, scene->core->height, "level",
        weft_batching_name(scene->renderer->level), "driver",
        weft_json_text(weft_device_name(scene->renderer->device)), "tree", weft_string_text(&tree));
    bool ok = weft_save_page(path, "frame", film->failed || tree.failed ? NULL : data);
    json_decref(data);
    weft_string_free(&tree);
    return ok;
}

void weft_film_free(weft_film *film)
{
    json_t *const parts[] = {film->steps,   film->textures, film->known,
                             film->surface, film->first,    film->last};
    for (size_t i = 0; i < sizeof parts / sizeof(json_t *); i++)
        json_decref(parts[i]);
}
