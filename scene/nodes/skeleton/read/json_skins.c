/* Reads the skins of a JSON export, and their attachments. */
#include "json.h"

/* The attachment being read. */
typedef struct draft {
    weft_builder *builder;
    weft_attachment *attachment;
    size_t vertex_count;
} draft;

static bool read_influences(weft_builder *builder, uint32_t vertex, const json_t *numbers,
                            size_t *next)
{
    size_t left = json_array_size(numbers) - *next;
    int count, bone;
    if (!left)
        return weft_fail(WEFT_ERROR_FORMAT, "there are too few numbers for its vertices");
    if (!weft_value_integer(json_array_get(numbers, (*next)++), 0, (int)((left - 1) / 4), &count))
        return false;
    for (; count > 0; count--, *next += 4) {
        weft_influence influence = {.vertex = vertex};
        if (!weft_value_integer(json_array_get(numbers, *next), 0,
                                (int)builder->rig->bones.count - 1, &bone) ||
            !weft_value_number(json_array_get(numbers, *next + 1), &influence.point.x) ||
            !weft_value_number(json_array_get(numbers, *next + 2), &influence.point.y) ||
            !weft_value_number(json_array_get(numbers, *next + 3), &influence.weight))
            return false;
        influence.bone = (uint32_t)bone;
        if (!weft_array_push(&builder->influences, influence))
            return false;
    }
    return true;
}

static bool read_vertices(json_t *value, void *context)
{
    const draft *d = context;
    weft_rig_outline *outline = &d->attachment->outline;
    if (!json_is_array(value))
        return weft_value_mismatch(value, "an array");
    bool weighted = json_array_size(value) != 2 * d->vertex_count;
    if (!weft_build_outline(d->builder->rig, outline, d->vertex_count, weighted))
        return false;
    if (!weighted)
        return weft_value_numbers(value, (float *)outline->points, 2 * d->vertex_count);
    size_t next = 0;
    for (uint32_t i = 0; i < outline->count; i++) {
        weft_error_context place;
        weft_context_push_index(&place, next);
        bool ok = read_influences(d->builder, i, value, &next);
        weft_context_pop(&place);
        if (!ok)
            return false;
    }
    return (next == json_array_size(value) ||
            weft_fail(WEFT_ERROR_FORMAT, "there are too many numbers for %u vertices",
                      outline->count)) &&
           weft_build_influences(d->builder, outline);
}

static bool read_triangles(json_t *value, void *context)
{
    const draft *d = context;
    if (!json_is_array(value))
        return weft_value_mismatch(value, "an array");
    uint16_t *indices = weft_rig_allocate(d->builder->rig, json_array_size(value), sizeof *indices);
    d->attachment->indices = indices;
    d->attachment->index_count = (uint32_t)json_array_size(value);
    for (uint32_t i = 0; indices && i < d->attachment->index_count; i++) {
        int index;
        if (!weft_value_integer(json_array_get(value, i), 0, UINT16_MAX, &index))
            return false;
        indices[i] = (uint16_t)index;
    }
    return indices != NULL;
}

static bool read_sequence(json_t *value, void *context)
{
    weft_sequence *sequence = context;
    sequence->start = 1;
    return WEFT_REQUIRE(value, "count") &&
           weft_field_integer(value, "count", 0, INT32_MAX, &sequence->count) &&
           weft_field_integer(value, "start", 0, INT32_MAX, &sequence->start) &&
           weft_field_integer(value, "digits", 0, INT32_MAX, &sequence->digits) &&
           weft_field_integer(value, "setup", 0, INT32_MAX, &sequence->setup);
}

static bool read_look(const json_t *item, const draft *d)
{
    weft_attachment *a = d->attachment;
    return weft_json_name(d->builder->rig, item, "path", &a->path) &&
           weft_json_color(item, "color", a->color, 4) &&
           weft_field_with(item, "sequence", read_sequence, &a->sequence);
}

static bool read_region(const json_t *item, draft *d)
{
    weft_attachment *a = d->attachment;
    a->outline.count = 4;
    a->region.scale_x = a->region.scale_y = 1;
    return WEFT_REQUIRE(item, "width", "height") && read_look(item, d) &&
           WEFT_NUMBERS(item, {"x", &a->region.x}, {"y", &a->region.y},
                        {"rotation", &a->region.rotation}, {"scaleX", &a->region.scale_x},
                        {"scaleY", &a->region.scale_y}, {"width", &a->region.width},
                        {"height", &a->region.height});
}

static bool read_mesh(const json_t *item, draft *d)
{
    weft_attachment *a = d->attachment;
    d->vertex_count = json_array_size(weft_field(item, "uvs")) / 2;
    return WEFT_REQUIRE(item, "uvs", "triangles", "vertices") && read_look(item, d) &&
           (a->uvs = weft_rig_allocate(d->builder->rig, d->vertex_count, sizeof *a->uvs)) &&
           weft_field_numbers(item, "uvs", (float *)a->uvs, 2 * d->vertex_count) &&
           weft_field_with(item, "triangles", read_triangles, d) &&
           weft_field_with(item, "vertices", read_vertices, d);
}

static bool read_linked_mesh(const json_t *item, draft *d)
{
    weft_rig *rig = d->builder->rig;
    weft_attachment *a = d->attachment;
    a->link.skin_name = "default";
    a->link.follows = true;
    return WEFT_REQUIRE(item, "parent") && read_look(item, d) &&
           weft_json_name(rig, item, "parent", &a->link.parent) &&
           weft_json_name(rig, item, "skin", &a->link.skin_name) &&
           weft_field_bool(item, rig->version < 41 ? "deform" : "timelines", &a->link.follows);
}

static bool read_polygon(const json_t *item, draft *d)
{
    int count = 0;
    bool ok = WEFT_REQUIRE(item, "vertexCount", "vertices") &&
              weft_field_integer(item, "vertexCount", 0, INT32_MAX, &count);
    d->vertex_count = (size_t)count;
    return ok && weft_field_with(item, "vertices", read_vertices, d);
}

static bool read_path(const json_t *item, draft *d)
{
    weft_attachment *a = d->attachment;
    a->curve.constant_speed = true;
    if (!read_polygon(item, d) || !WEFT_REQUIRE(item, "lengths") ||
        !weft_field_bool(item, "closed", &a->curve.closed) ||
        !weft_field_bool(item, "constantSpeed", &a->curve.constant_speed))
        return false;
    /* An open path has no use for the length of its closing segment. */
    size_t count = d->vertex_count / 3;
    count -= !a->curve.closed && json_array_size(weft_field(item, "lengths")) + 1 == count;
    a->curve.lengths = weft_rig_allocate(d->builder->rig, count, sizeof(float));
    return a->curve.lengths && weft_field_numbers(item, "lengths", a->curve.lengths, count);
}

static bool read_point(const json_t *item, draft *d)
{
    weft_rig_outline *outline = &d->attachment->outline;
    return weft_build_outline(d->builder->rig, outline, 1, false) &&
           WEFT_NUMBERS(item, {"x", &outline->points->x}, {"y", &outline->points->y});
}

static bool read_clipping(const json_t *item, draft *d)
{
    d->attachment->end_slot = WEFT_NO_INDEX;
    return read_polygon(item, d) &&
           weft_json_index(d->builder->rig, item, "end", WEFT_NAME_SLOT, &d->attachment->end_slot);
}

static bool read_attachment(json_t *item, const char *key, void *context)
{
    static const char *const types[] = {"region", "boundingbox", "mesh",     "linkedmesh",
                                        "path",   "point",       "clipping", NULL};
    static bool (*const readers[])(const json_t *, draft *) = {
        read_region, read_polygon, read_mesh,    read_linked_mesh,
        read_path,   read_point,   read_clipping};
    const weft_json_reader *reader = context;
    weft_attachment attachment = {.color = {1, 1, 1, 1}};
    int type = WEFT_REGION;
    if (!WEFT_REQUIRE(item, NULL) || !weft_field_choice(item, "type", types, &type) ||
        !weft_json_name(reader->rig, item, "name", &attachment.name))
        return false;
    attachment.type = (weft_attachment_type)type;
    return readers[type](item, &(draft){reader->builder, .attachment = &attachment}) &&
           weft_build_attachment(reader->rig, reader->slot, key, &attachment);
}

static bool read_slot(json_t *item, const char *name, void *context)
{
    weft_json_reader *reader = context;
    return weft_rig_require(reader->rig, WEFT_NAME_SLOT, name, &reader->slot) &&
           weft_value_each(item, WEFT_IN_OBJECT, read_attachment, reader);
}

static bool read_member(json_t *item, const char *name, void *context)
{
    const weft_json_reader *reader = context;
    uint32_t index;
    return weft_value_text(item, &name) &&
           weft_rig_require(reader->rig, reader->scope, name, &index) &&
           weft_build_member(reader->rig, reader->scope == WEFT_NAME_BONE
                                              ? index
                                              : weft_constraint_row(reader->rig, index));
}

/* Before 3.8 the skins are an object, whose members hold only the attachments. */
bool weft_read_json_skin(json_t *item, const char *name, void *context)
{
    static const char *const lists[] = {"ik", "transform", "path", "physics", "bones"};
    weft_json_reader *reader = context;
    weft_rig *rig = reader->rig;
    if (name)
        return (name = weft_rig_copy_text(rig, name, strlen(name))) && weft_build_skin(rig, name) &&
               weft_value_each(item, WEFT_IN_OBJECT, read_slot, reader);
    bool ok = WEFT_REQUIRE(item, "name") && weft_json_name(rig, item, "name", &name) &&
              weft_build_skin(rig, name);
    for (reader->scope = 0; ok && reader->scope < WEFT_COUNT_OF(lists); reader->scope++)
        ok = weft_field_each(item, lists[reader->scope], WEFT_IN_ARRAY, read_member, reader);
    return ok && weft_field_each(item, "attachments", WEFT_IN_OBJECT, read_slot, reader);
}
