/* Writes a skeleton's pose as JSON, for weft_skeleton_describe(). */
#include "skeleton_node.h"

#include "engine/io/document.h"

enum {
    MAX_LISTED_VERTICES = 8 /* beyond this, only four vertices and the bounds are listed */
};

/* These take ownership of both values, and return NULL if either is NULL. */
static json_t *with_item(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *with_member(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

/* To six decimals, and never -0. */
static json_t *json_number(float value)
{
    return isfinite(value) ? json_real(round(value * 1e6) / 1e6 + 0.0) : json_null();
}

static json_t *with_numbers(json_t *array, const float *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        array = with_item(array, json_number(numbers[i]));
    return array;
}

static json_t *json_points(const weft_vec2 *points, uint32_t count)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < (count > MAX_LISTED_VERTICES ? 4 : count); i++)
        array = with_numbers(
            array, (const float *)&points[count > MAX_LISTED_VERTICES ? i * (count - 1) / 3 : i],
            2);
    return array;
}

static json_t *json_bounds(const weft_vec2 *points, uint32_t count)
{
    float sides[] = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        sides[0] = fminf(sides[0], points[i].x);
        sides[1] = fminf(sides[1], points[i].y);
        sides[2] = fmaxf(sides[2], points[i].x);
        sides[3] = fmaxf(sides[3], points[i].y);
    }
    return with_numbers(json_array(), sides, 4);
}

static json_t *with_image(json_t *entry, const weft_skeleton_def *def, const weft_posed_slot *posed)
{
    const weft_slot_def *setup = &def->slots.items[posed->slot];
    const weft_attachment *attachment = posed->attachment;
    const weft_attachment_image *image = posed->image;
    if (strcmp(image->region, attachment->name) != 0)
        entry = with_member(entry, "region", weft_json_text(image->region));
    entry = with_member(entry, "color", with_numbers(json_array(), posed->light, 4));
    if (setup->has_dark)
        entry = with_member(entry, "dark", with_numbers(json_array(), posed->dark, 3));
    entry = with_member(entry, "blend", json_string(weft_slot_blend_names[setup->blend]));
    entry = with_member(entry, "page", json_integer(image->page));
    entry = with_member(entry, "uv", json_points(image->uvs, attachment->vertices.count));
    return with_member(entry, "indexCount", json_integer(attachment->index_count));
}

static json_t *json_of_slot(const weft_skeleton_def *def, const weft_posed_slot *posed)
{
    static const char *const types[] = {
        [WEFT_BOUNDING_BOX] = "boundingbox", [WEFT_POINT] = "point", [WEFT_CLIPPING] = "clipping"};
    const weft_attachment *attachment = posed->attachment;
    const weft_vec2 *points = posed->points;
    uint32_t count = attachment->vertices.count;
    json_t *entry = json_pack("{si so}", "slot", (int)posed->slot, "attachment",
                              weft_json_text(attachment->name));
    entry = weft_attachment_is_drawn(attachment)
                ? with_image(entry, def, posed)
                : with_member(entry, "type", json_string(types[attachment->type]));
    if (attachment->type == WEFT_CLIPPING && attachment->end_slot != WEFT_NO_INDEX)
        entry = with_member(entry, "end", json_integer(attachment->end_slot));
    entry = with_member(entry, "vertexCount", json_integer(count));
    entry = with_member(entry, "vertices", json_points(points, count));
    return count > MAX_LISTED_VERTICES ? with_member(entry, "bounds", json_bounds(points, count))
                                       : entry;
}

/* What was posed: the animation on track 0, and the last skin that was set. */
static json_t *json_of_header(const weft_skeleton *skeleton)
{
    weft_track_info track =
        weft_skeleton_track(weft_node_handle(skeleton->scene, skeleton->node), 0);
    const char *skin = skeleton->instance.skin;
    json_t *origin = json_pack("{ss so}", "kind", track.animation ? "animation" : "setup", "skin",
                               skin ? weft_json_text(skin) : json_null());
    if (!track.animation)
        return origin;
    origin = with_member(origin, "animation", weft_json_text(track.animation));
    return with_member(origin, "time", json_number(track.time));
}

static json_t *with_pose(json_t *pose, const weft_skeleton_instance *instance)
{
    json_t *bones = json_array(), *order = json_array(), *slots = json_array(),
           *shapes = json_array();
    for (uint32_t i = 0; i < instance->def->bones.count; i++) {
        const weft_bone_matrix *b = &instance->matrices[i];
        const float numbers[] = {b->x.x, b->y.x, b->x.y, b->y.y, b->origin.x, b->origin.y};
        bones = with_item(bones, instance->is_active[i] ? with_numbers(json_array(), numbers, 6)
                                                        : json_null());
    }
    for (uint32_t i = 0; i < instance->def->slots.count; i++)
        order = with_item(order, json_integer(instance->order[i]));
    for (uint32_t i = 0; i < instance->posed_slot_count; i++) {
        const weft_posed_slot *posed = &instance->posed_slots[i];
        if (weft_attachment_is_drawn(posed->attachment))
            slots = with_item(slots, json_of_slot(instance->def, posed));
        else if (posed->attachment->type != WEFT_PATH_ATTACHMENT)
            shapes = with_item(shapes, json_of_slot(instance->def, posed));
    }
    pose = with_member(with_member(pose, "bones", bones), "drawOrder", order);
    return with_member(with_member(pose, "slots", slots), "shapes", shapes);
}

static bool write_pose(void *context)
{
    const weft_skeleton *skeleton = context;
    weft_string_builder *text = &skeleton->cache->description;
    json_t *pose = with_pose(json_of_header(skeleton), &skeleton->instance);
    if (!pose)
        return weft_fail(WEFT_ERROR_MEMORY, "out of memory");
    weft_string_clear(text);
    weft_string_append_json(text, pose, JSON_REAL_PRECISION(8));
    weft_string_printf(text, "\n");
    json_decref(pose);
    return !text->failed;
}

const char *weft_skeleton_describe(weft_node skeleton)
{
    weft_skeleton *s = weft_skeleton_of(skeleton);
    return s && weft_with_c_locale(write_pose, s) ? weft_string_text(&s->cache->description) : NULL;
}
