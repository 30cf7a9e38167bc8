/* Reads the animations of a JSON export. */
#include "json.h"

static bool read_bezier(const weft_skeleton_def *def, const json_t *item, weft_key *key,
                        size_t values)
{
    float *handles = (float *)key->handles;
    if (json_is_array(weft_field(item, "curve")))
        return weft_field_numbers(item, "curve", handles, def->version < 40 ? 4 : 4 * values);
    if (def->version >= 40)
        return weft_fail(WEFT_ERROR_FORMAT, "a curve must be \"stepped\" or an array");
    memcpy(handles, (const float[]){0, 0, 1, 1}, sizeof key->handles[0]);
    return WEFT_NUMBERS(item, {"curve", handles}, {"c2", handles + 1}, {"c3", handles + 2},
                        {"c4", handles + 3});
}

/* Adds a key, and reads its time and the curves of its `curved` values. Returns NULL on failure. */
static weft_key *start_key(const weft_json_reader *reader, const json_t *item, size_t curved)
{
    weft_key *key = WEFT_REQUIRE(item, NULL) ? weft_build_key(reader->builder) : NULL;
    if (!key || !weft_field_number(item, "time", &key->time))
        return NULL;
    const json_t *curve = curved ? weft_field(item, "curve") : NULL;
    int kind = curve ? WEFT_KEY_BEZIER : WEFT_KEY_LINEAR;
    bool ok =
        !curve || (json_is_string(curve)
                       ? weft_field_choice(item, "curve",
                                           (const char *const[]){"linear", "stepped", NULL}, &kind)
                       : read_bezier(reader->def, item, key, curved));
    key->curve = (weft_curve_kind)kind;
    return ok ? key : NULL;
}

static bool read_discrete_value(const weft_json_reader *reader, const json_t *item, float *value)
{
    const char *name = NULL;
    uint32_t placeholder = 0;
    int inherit = 0;
    bool ok = reader->timeline_kind == WEFT_TIMELINE_INHERIT
                  ? weft_field_choice(item, "inherit", weft_inherit_names, &inherit)
                  : weft_field_text(item, "name", &name) &&
                        weft_build_placeholder(reader->def, reader->slot, name, &placeholder);
    *value = (float)(placeholder + (uint32_t)inherit);
    return ok;
}

static bool read_numbers(const weft_json_reader *reader, const json_t *item, float *values)
{
    weft_timeline_kind kind = reader->timeline_kind;
    const weft_timeline_format *format = &weft_timeline_formats[kind];
    values[0] = values[1] = kind >= WEFT_TIMELINE_SCALE && kind <= WEFT_TIMELINE_SCALE_Y ? 1 : 0;
    if (format->count == 2)
        return WEFT_NUMBERS(item, {"x", values}, {"y", values + 1});
    const char *old_key = kind == WEFT_TIMELINE_ROTATE ? "angle" : format->name;
    return weft_field_number(item, reader->def->version < 40 ? old_key : "value", values);
}

static bool read_key(json_t *item, const char *name, void *context)
{
    (void)name;
    const weft_json_reader *reader = context;
    const weft_timeline_format *format = &weft_timeline_formats[reader->timeline_kind];
    weft_key *key = start_key(reader, item, format->curved);
    if (!key)
        return false;
    switch (reader->timeline_kind) {
    case WEFT_TIMELINE_INHERIT:
    case WEFT_TIMELINE_ATTACHMENT:
        return read_discrete_value(reader, item, key->values);
    case WEFT_TIMELINE_RGBA:
    case WEFT_TIMELINE_RGB:
        return WEFT_REQUIRE(item, "color") &&
               weft_json_color(item, "color", key->values, format->count);
    case WEFT_TIMELINE_RGBA2:
    case WEFT_TIMELINE_RGB2:
        return WEFT_REQUIRE(item, "light", "dark") &&
               weft_json_color(item, "light", key->values, format->count - 3u) &&
               weft_json_color(item, "dark", key->values + format->count - 3, 3);
    case WEFT_TIMELINE_PATH_MIX:
    case WEFT_TIMELINE_TRANSFORM:
        return weft_json_mixes(reader->def, item, key->values, format->count);
    case WEFT_TIMELINE_IK:
        return weft_json_ik_properties(item, key->values);
    default:
        return read_numbers(reader, item, key->values);
    }
}

/* The kinds of timeline for each scope. If there is only one, the keys follow without its name. */
static const struct {
    weft_timeline_kind first, last;
} kinds_in[] = {
    [WEFT_IK] = {WEFT_TIMELINE_IK, WEFT_TIMELINE_IK},
    [WEFT_TRANSFORM] = {WEFT_TIMELINE_TRANSFORM, WEFT_TIMELINE_TRANSFORM},
    [WEFT_PATH] = {WEFT_TIMELINE_POSITION, WEFT_TIMELINE_PATH_MIX},
    [WEFT_PHYSICS] = {WEFT_TIMELINE_INERTIA, WEFT_TIMELINE_RESET},
    [WEFT_NAME_BONE] = {WEFT_TIMELINE_ROTATE, WEFT_TIMELINE_INHERIT},
    [WEFT_NAME_SLOT] = {WEFT_TIMELINE_ATTACHMENT, WEFT_TIMELINE_ALPHA},
};

static bool read_timeline(json_t *keys, const char *name, void *context)
{
    weft_json_reader *reader = context;
    for (unsigned i = kinds_in[reader->scope].first; i <= kinds_in[reader->scope].last; i++) {
        const weft_timeline_format *format = &weft_timeline_formats[i];
        const char *known =
            format->old_name && reader->def->version < 40 ? format->old_name : format->name;
        if (name && strcmp(name, known) != 0)
            continue;
        reader->timeline_kind = (weft_timeline_kind)i;
        return weft_value_each(keys, WEFT_IN_ARRAY, read_key, reader) &&
               weft_build_timeline(reader->builder, reader->timeline_kind, reader->block);
    }
    weft_warn("an unknown kind of timeline is ignored");
    return true;
}

static bool read_target(json_t *item, const char *name, void *context)
{
    weft_json_reader *reader = context;
    uint32_t scope = reader->scope, index = 0;
    bool is_all = scope == WEFT_PHYSICS && !*name;
    if (!is_all && !weft_def_require(reader->def, scope, name, &index))
        return false;
    reader->slot = index;
    reader->block = is_all                    ? WEFT_NO_INDEX
                    : scope == WEFT_NAME_BONE ? index
                    : scope == WEFT_NAME_SLOT ? weft_slot_block(reader->def, index)
                                              : weft_constraint_block(reader->def, index);
    return kinds_in[scope].first == kinds_in[scope].last
               ? read_timeline(item, NULL, reader)
               : weft_value_each(item, WEFT_IN_OBJECT, read_timeline, reader);
}

static bool read_deform_key(json_t *item, const char *name, void *context)
{
    (void)name;
    const weft_json_reader *reader = context;
    weft_def_builder *builder = reader->builder;
    weft_attachment_key *key = &reader->attachment_keys[builder->keys.count];
    size_t count = json_array_size(weft_field(item, "vertices"));
    int first = 0;
    if (!start_key(reader, item, 1) || !weft_field_integer(item, "offset", 0, INT32_MAX, &first) ||
        !weft_array_reserve(&builder->offsets, count) ||
        !weft_field_numbers(item, "vertices", builder->offsets.items, count))
        return false;
    builder->offsets.count = (uint32_t)count;
    return weft_build_deform_key(builder, reader->attachment, key, (size_t)first);
}

static bool read_sequence_key(json_t *item, const char *name, void *context)
{
    static const char *const modes[] = {
        "hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse", NULL};
    (void)name;
    const weft_json_reader *reader = context;
    weft_attachment_key *key = &reader->attachment_keys[reader->builder->keys.count];
    int mode = 0, index = 0;
    key->delay = key > reader->attachment_keys ? key[-1].delay : 0;
    bool ok = start_key(reader, item, 0) && weft_field_choice(item, "mode", modes, &mode) &&
              weft_field_integer(item, "index", 0, INT32_MAX >> 4, &index) &&
              weft_field_number(item, "delay", &key->delay);
    key->mode = (weft_sequence_mode)mode;
    key->index = (uint32_t)index;
    return ok;
}

static bool read_attachment_timeline(json_t *keys, const char *name, void *context)
{
    weft_json_reader *reader = context;
    bool deforms = strcmp(name, "deform") == 0;
    if (!deforms && strcmp(name, "sequence") != 0)
        return true;
    reader->attachment_keys =
        weft_def_allocate(reader->def, json_array_size(keys), sizeof(weft_attachment_key));
    return reader->attachment_keys &&
           weft_value_each(keys, WEFT_IN_ARRAY, deforms ? read_deform_key : read_sequence_key,
                           reader) &&
           weft_build_attachment_timeline(reader->builder, reader->attachment,
                                          reader->attachment_keys, deforms);
}

static bool read_attachment(json_t *item, const char *key, void *context)
{
    weft_json_reader *reader = context;
    return weft_find_in_skin(reader->def, reader->skin, reader->slot, key, &reader->attachment) &&
           (json_is_array(item)
                ? read_attachment_timeline(item, "deform", reader)
                : weft_value_each(item, WEFT_IN_OBJECT, read_attachment_timeline, reader));
}

static bool read_slot(json_t *item, const char *name, void *context)
{
    weft_json_reader *reader = context;
    return weft_def_require(reader->def, WEFT_NAME_SLOT, name, &reader->slot) &&
           weft_value_each(item, WEFT_IN_OBJECT, read_attachment, reader);
}

static bool read_skin(json_t *item, const char *name, void *context)
{
    weft_json_reader *reader = context;
    return weft_def_require(reader->def, WEFT_NAME_SKIN, name, &reader->skin) &&
           weft_value_each(item, WEFT_IN_OBJECT, read_slot, reader);
}

static bool read_shift(json_t *item, const char *name, void *context)
{
    (void)name;
    const weft_json_reader *reader = context;
    weft_slot_shift shift = {0};
    return WEFT_REQUIRE(item, "slot", "offset") &&
           weft_json_index(reader->def, item, "slot", WEFT_NAME_SLOT, &shift.slot) &&
           weft_field_integer(item, "offset", INT32_MIN, INT32_MAX, &shift.offset) &&
           weft_array_push(&reader->builder->shifts, shift);
}

static bool read_order_key(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_json_reader *reader = context;
    weft_key *key = start_key(reader, item, 0);
    return key && weft_field_each(item, "offsets", WEFT_IN_ARRAY, read_shift, reader) &&
           weft_build_draw_order(reader->builder, key);
}

static bool read_event_key(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_skeleton_def *def = ((weft_json_reader *)context)->def;
    uint32_t index = 0;
    if (!WEFT_REQUIRE(item, "name") || !weft_json_index(def, item, "name", WEFT_NAME_EVENT, &index))
        return false;
    weft_event_key key = {.event = def->events.items[index]};
    return weft_field_number(item, "time", &key.event.time) &&
           weft_json_event_values(def, item, &key.event) && weft_build_event_key(def, key);
}

bool weft_read_json_animation(json_t *item, const char *name, void *context)
{
    weft_json_reader *reader = context;
    weft_skeleton_def *def = reader->def;
    const char *const groups[] = {"ik",      "transform", def->version < 38 ? "paths" : "path",
                                  "physics", "bones",     "slots"};
    name = WEFT_REQUIRE(item, NULL) ? weft_def_copy_text(def, name, strlen(name)) : NULL;
    bool ok = name && weft_build_animation(def, name);
    for (reader->scope = 0; ok && reader->scope < WEFT_COUNT_OF(groups); reader->scope++)
        ok = weft_field_each(item, groups[reader->scope], WEFT_IN_OBJECT, read_target, reader);
    return ok &&
           weft_field_each(item, def->version < 41 ? "deform" : "attachments", WEFT_IN_OBJECT,
                           read_skin, reader) &&
           weft_field_each(item, weft_field(item, "draworder") ? "draworder" : "drawOrder",
                           WEFT_IN_ARRAY, read_order_key, reader) &&
           weft_build_timeline(reader->builder, WEFT_TIMELINE_DRAW_ORDER,
                               weft_draw_order_block(def)) &&
           weft_field_each(item, "events", WEFT_IN_ARRAY, read_event_key, reader);
}
