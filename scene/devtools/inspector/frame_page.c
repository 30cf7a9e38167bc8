/* Collects the HTML page of a frame. Each step stores only the region of its target that it could
 * have changed, so a frame of many small draws still makes a small page. */
#include "inspector.h"

#include "html.h"

/* Past these limits, steps have no images or outlines, and the page says so. */
enum {
    MAX_PIXELS = 1 << 28,
    MAX_IMAGE_BYTES = 32 << 20,
    MAX_TRIANGLES = 200000,
    MAX_TREE_BYTES = 1 << 20,
    MAX_NODES_PER_DRAW = 100,
    THUMBNAIL_SIDE = 1024
};

static weft_vec2 target_size(const weft_scene *scene, uint32_t target)
{
    return target ? weft_texture_size_of(scene->renderer, target)
                  : (weft_vec2){(float)scene->core->width, (float)scene->core->height};
}

static bool is_full(const weft_frame_page *page)
{
    return page->pixels > MAX_PIXELS || page->bytes > MAX_IMAGE_BYTES;
}

static int clamp_to_int(float value, float high)
{
    return (int)weft_clamp(value, 0, high);
}

static json_t *encode_image(weft_frame_page *page, weft_image image, int x, int y)
{
    json_t *json = json_pack("{si si so}", "x", x, "y", y, "url",
                             image.pixels ? weft_json_image(image) : NULL);
    page->pixels += (size_t)image.width * (size_t)image.height;
    page->bytes += json_string_length(json_object_get(json, "url"));
    page->failed |= !json;
    weft_image_destroy(image);
    return json;
}

/* A large texture is downsampled, to leave the page's budget for the frame itself. */
static json_t *take_thumbnail(weft_frame_page *page, weft_renderer *renderer, uint32_t texture)
{
    if (is_full(page) || page->failed)
        return json_null();
    weft_image full = weft_texture_read(renderer, texture);
    int step = 1 + ((full.width > full.height ? full.width : full.height) - 1) / THUMBNAIL_SIDE;
    weft_image thumbnail = {(full.width + step - 1) / step, (full.height + step - 1) / step,
                            full.pixels};
    for (int y = 0; y < thumbnail.height; y++) {
        for (int x = 0; x < thumbnail.width; x++)
            thumbnail.pixels[y * thumbnail.width + x] =
                full.pixels[y * step * full.width + x * step];
    }
    return encode_image(page, thumbnail, 0, 0);
}

/* The current pixels of a target within `box`, or JSON's null if there are none to show. */
static json_t *capture_region(weft_frame_page *page, const weft_scene *scene, uint32_t target,
                              weft_box box)
{
    weft_vec2 size = target_size(scene, target);
    float edges[4];
    f32x4_store(edges, box);
    const int region[] = {clamp_to_int(edges[0] - 1, size.x), clamp_to_int(edges[1] - 1, size.y),
                          clamp_to_int(2 - edges[2], size.x), clamp_to_int(2 - edges[3], size.y)};
    if (region[2] <= region[0] || region[3] <= region[1] || is_full(page) || page->failed)
        return json_null();
    weft_image image = weft_device_read_area(
        scene->renderer->device, target ? &weft_texture_at(scene->renderer, target)->gpu : NULL, 0,
        region);
    return encode_image(page, image, region[0], region[1]);
}

void weft_frame_page_begin(weft_frame_page *page, const weft_scene *scene)
{
    *page = (weft_frame_page){json_array(), json_array(), json_object(),
                              .captured_targets = json_object()};
    page->first = capture_region(page, scene, 0, WEFT_INFINITE_BOX);
    json_object_set_new(page->captured_targets, weft_json_key_of(0).text, json_true());
}

/* Takes ownership of `step`, and adds to it its target and the image within `box`. */
static void add_step(weft_frame_page *page, const weft_scene *scene, json_t *step, uint32_t target,
                     weft_box box)
{
    weft_json_key name = weft_json_key_of(target);
    if (!json_object_get(page->captured_targets, name.text))
        box = WEFT_INFINITE_BOX;
    json_object_set_new(page->captured_targets, name.text, json_true());
    json_object_del(page->texture_indices, name.text);

    weft_vec2 size = target_size(scene, target);
    bool skipped = is_full(page);
    json_t *rest = json_pack("{si so s[ii] sb so}", "target", (int)target, "target_name",
                             target ? weft_json_texture(scene->renderer, target) : json_null(),
                             "size", (int)size.x, (int)size.y, "skipped", skipped, "picture",
                             capture_region(page, scene, target, box));
    page->failed |= json_object_update(step, rest) != 0;
    page->failed |= json_array_append_new(page->steps, step) != 0;
    json_decref(rest);
}

void weft_frame_page_add_operation(weft_frame_page *page, const weft_scene *scene, const char *kind,
                                   uint32_t source, const weft_scope *scope)
{
    add_step(page, scene,
             json_pack("{ss so}", "kind", kind, "node", weft_json_source(scene, source)),
             scope->target, WEFT_INFINITE_BOX);
}

/* The texture's index in the page's list. It is added if it is new or has been drawn into. */
static json_t *texture_index(weft_frame_page *page, const weft_scene *scene, uint32_t texture)
{
    weft_json_key name = weft_json_key_of(texture);
    if (!json_object_get(page->texture_indices, name.text)) {
        weft_vec2 size = target_size(scene, texture);
        json_object_set_new(page->texture_indices, name.text,
                            json_integer((json_int_t)json_array_size(page->textures)));
        json_t *entry = json_pack(
            "{so s[ii] so}", "name", weft_json_texture(scene->renderer, texture), "size",
            (int)size.x, (int)size.y, "picture", take_thumbnail(page, scene->renderer, texture));
        page->failed |= json_array_append_new(page->textures, entry) != 0;
    }
    return json_object_get(page->texture_indices, name.text);
}

/* Six coordinates for each triangle, or JSON's null past the limit. */
static json_t *outline(weft_frame_page *page, const weft_traced_draw *draw)
{
    if (page->triangles + draw->indices.count / 3 > MAX_TRIANGLES)
        return json_null();
    page->triangles += draw->indices.count / 3;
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

void weft_frame_page_add_draw(weft_frame_page *page, const weft_scene *scene,
                              const weft_traced_draw *draw)
{
    json_t *textures = json_array(), *nodes = json_array();
    for (uint32_t i = 0; i < draw->info.texture_count; i++)
        json_array_append(textures,
                          texture_index(page, scene, weft_id_index(draw->info.textures[i].id)));
    for (uint32_t i = 0; i < draw->commands.count && i < MAX_NODES_PER_DRAW; i++)
        page->failed |= json_array_append_new(
                            nodes, weft_json_source(scene, draw->commands.items[i].source)) != 0;
    weft_string_builder blend = {0};
    weft_write_blend(&blend, draw->call.blend);
    weft_submission gl = weft_device_submission(scene->renderer->device);
    json_t *step = json_pack("{ss sI so so sI so ss sb si sI}", "kind", "draw", "draw",
                             (json_int_t)scene->renderer->record.draws.count, "textures", textures,
                             "nodes", nodes, "node_count", (json_int_t)draw->commands.count,
                             "outline", outline(page, draw), "blend", weft_string_text(&blend),
                             "shader", draw->call.program != NULL, "gl_count", gl.count,
                             "gl_offset", (json_int_t)gl.offset);
    page->failed |= blend.failed;
    weft_string_free(&blend);
    add_step(page, scene, step, draw->scope.target, weft_traced_box(draw, 0, draw->indices.count));
}

void weft_frame_page_finish(weft_frame_page *page, const weft_scene *scene)
{
    page->pixels = page->bytes = 0;
    page->last = capture_region(page, scene, 0, WEFT_INFINITE_BOX);
}

bool weft_frame_page_save(const weft_frame_page *page, weft_scene *scene, const char *path)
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
        page->steps, "textures", page->textures, "first", page->first, "last", page->last, "size",
        scene->core->width, scene->core->height, "level",
        weft_batching_name(scene->renderer->level), "driver",
        weft_json_text(weft_device_name(scene->renderer->device)), "tree", weft_string_text(&tree));
    bool ok = weft_save_page(path, "frame", page->failed || tree.failed ? NULL : data);
    json_decref(data);
    weft_string_free(&tree);
    return ok;
}

void weft_frame_page_free(weft_frame_page *page)
{
    json_t *const parts[] = {page->steps,           page->textures,
                             page->texture_indices, page->captured_targets,
                             page->first,           page->last};
    for (size_t i = 0; i < sizeof parts / sizeof(json_t *); i++)
        json_decref(parts[i]);
}
