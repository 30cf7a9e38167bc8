/* Reads the skins of a JSON export, and their attachments. */
#include "json.h"

/* The attachment being read. */
typedef struct attachment_reader {
    weft_def_builder *builder;
    weft_attachment *attachment;
    size_t vertex_count;
} attachment_reader;

static bool read_influences(weft_def_builder *builder, uint32_t vertex, const json_t *numbers,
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
                                (int)builder->def->bones.count - 1, &bone) ||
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
    const attachment_reader *d = context;
    weft_attachment_vertices *vertices = &d->attachment->vertices;
    if (!json_is_array(value))
        return weft_value_mismatch(value, "an array");
    bool weighted = json_array_size(value) != 2 * d->vertex_count;
    if (!weft_build_vertices(d->builder->def, vertices, d->vertex_count, weighted))
        return false;
    if (!weighted)
        return weft_value_numbers(value, (float *)vertices->points, 2 * d->vertex_count);
    size_t next = 0;
    for (uint32_t i = 0; i < vertices->count; i++) {
        weft_error_context error_context;
        weft_context_push_index(&error_context, next);
        bool ok = read_influences(d->builder, i, value, &next);
        weft_context_pop(&error_context);
        if (!ok)
            return false;
    }
    return (next == json_array_size(value) ||
            weft_fail(WEFT_ERROR_FORMAT, "there are too many numbers for %u vertices",
                      vertices->count)) &&
           weft_build_influences(d->builder, vertices);
}

static bool read_triangles(json_t *value, void *context)
{
    const attachment_reader *d = context;
    if (!json_is_array(value))
        return weft_value_mismatch(value, "an array");
    uint16_t *indices = weft_def_allocate(d->builder->def, json_array_size(value), sizeof *indices);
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

static bool read_appearance(const json_t *item, const attachment_reader *d)
{
    weft_attachment *a = d->attachment;
    return weft_json_name(d->builder->def, item, "path", &a->path) &&
           weft_json_color(item, "color", a->color, 4) &&
           weft_field_with(item, "sequence", read_sequence, &a->sequence);
}

static bool read_region(const json_t *item, attachment_reader *d)
{
    weft_attachment *a = d->attachment;
    a->vertices.count = 4;
    a->region.scale_x = a->region.scale_y = 1;
    return WEFT_REQUIRE(item, "width", "height") && read_appearance(item, d) &&
           WEFT_NUMBERS(item, {"x", &a->region.x}, {"y", &a->region.y},
                        {"rotation", &a->region.rotation}, {"scaleX", &a->region.scale_x},
                        {"scaleY", &a->region.scale_y}, {"width", &a->region.width},
                        {"height", &a->region.height});
}

static bool read_mesh(const json_t *item, attachment_reader *d)
{
    weft_attachment *a = d->attachment;
    d->vertex_count = json_array_size(weft_field(item, "uvs")) / 2;
    return WEFT_REQUIRE(item, "uvs", "triangles", "vertices") && read_appearance(item, d) &&
           (a->uvs = weft_def_allocate(d->builder->def, d->vertex_count, sizeof *a->uvs)) &&
           weft_field_numbers(item, "uvs", (float *)a->uvs, 2 * d->vertex_count) &&
           weft_field_with(item, "triangles", read_triangles, d) &&
           weft_field_with(item, "vertices", read_vertices, d);
}

static bool read_linked_mesh(const json_t *item, attachment_reader *d)
{
    weft_skeleton_def *def = d->builder->def;
    weft_attachment *a = d->attachment;
    a->link.skin_name = "default";
    a->link.inherits_timelines = true;
    return WEFT_REQUIRE(item, "parent") && read_appearance(item, d) &&
           weft_json_name(def, item, "parent", &a->link.parent) &&
           weft_json_name(def, item, "skin", &a->link.skin_name) &&
           weft_field_bool(item, def->version < 41 ? "deform" : "timelines",
                           &a->link.inherits_timelines);
}

static bool read_polygon(const json_t *item, attachment_reader *d)
{
    int count = 0;
    bool ok = WEFT_REQUIRE(item, "vertexCount", "vertices") &&
              weft_field_integer(item, "vertexCount", 0, INT32_MAX, &count);
    d->vertex_count = (size_t)count;
    return ok && weft_field_with(item, "vertices", read_vertices, d);
}

static bool read_path(const json_t *item, attachment_reader *d)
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
    a->curve.lengths = weft_def_allocate(d->builder->def, count, sizeof(float));
    return a->curve.lengths && weft_field_numbers(item, "lengths", a->curve.lengths, count);
}

static bool read_point(const json_t *item, attachment_reader *d)
{
    weft_attachment_vertices *vertices = &d->attachment->vertices;
    return weft_build_vertices(d->builder->def, vertices, 1, false) &&
           WEFT_NUMBERS(item, {"x", &vertices->points->x}, {"y", &vertices->points->y});
}

static bool read_clipping(const json_t *item, attachment_reader *d)
{
    d->attachment->end_slot = WEFT_NO_INDEX;
    return read_polygon(item, d) &&
           weft_json_index(d->builder->def, item, "end", WEFT_NAME_SLOT, &d->attachment->end_slot);
}

static bool read_attachment(json_t *item, const char *key, void *context)
{
    static const char *const types[] = {"region", "boundingbox", "mesh",     "linkedmesh",
                                        "path",   "point",       "clipping", NULL};
    static bool (*const readers[])(const json_t *, attachment_reader *) = {
        read_region, read_polygon, read_mesh,    read_linked_mesh,
        read_path,   read_point,   read_clipping};
    const weft_json_reader *reader = context;
    weft_attachment attachment = {.color = {1, 1, 1, 1}};
    int type = WEFT_REGION;
    if (!WEFT_REQUIRE(item, NULL) || !weft_field_choice(item, "type", types, &type) ||
        !weft_json_name(reader->def, item, "name", &attachment.name))
        return false;
    attachment.type = (weft_attachment_type)type;
    return readers[type](item, &(attachment_reader){reader->builder, .attachment = &attachment}) &&
           weft_build_attachment(reader->def, reader->slot, key, &attachment);
}

static bool read_slot(json_t *item, const char *name, void *context)
{
    weft_json_reader *reader = context;
    return weft_def_require(reader->def, WEFT_NAME_SLOT, name, &reader->slot) &&
           weft_value_each(item, WEFT_IN_OBJECT, read_attachment, reader);
}

static bool read_member(json_t *item, const char *name, void *context)
{
    const weft_json_reader *reader = context;
    uint32_t index;
    return weft_value_text(item, &name) &&
           weft_def_require(reader->def, reader->scope, name, &index) &&
           weft_build_member(reader->def, reader->scope == WEFT_NAME_BONE
                                              ? index
                                              : weft_constraint_block(reader->def, index));
}

/* Before 3.8 the skins are an object, whose members hold only the attachments. */
bool weft_read_json_skin(json_t *item, const char *name, void *context)
{
    static const char *const lists[] = {"ik", "transform", "path", "physics", "bones"};
    weft_json_reader *reader = context;
    weft_skeleton_def *def = reader->def;
    if (name)
        return (name = weft_def_copy_text(def, name, strlen(name))) && weft_build_skin(def, name) &&
               weft_value_each(item, WEFT_IN_OBJECT, read_slot, reader);
    bool ok = WEFT_REQUIRE(item, "name") && weft_json_name(def, item, "name", &name) &&
              weft_build_skin(def, name);
    for (reader->scope = 0; ok && reader->scope < WEFT_COUNT_OF(lists); reader->scope++)
        ok = weft_field_each(item, lists[reader->scope], WEFT_IN_ARRAY, read_member, reader);
    return ok && weft_field_each(item, "attachments", WEFT_IN_OBJECT, read_slot, reader);
}
