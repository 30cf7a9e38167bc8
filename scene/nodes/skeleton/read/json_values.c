/* The kinds of value that recur in a JSON export. */
#include "json.h"

const char *const weft_inherit_names[] = {
    "normal", "onlyTranslation", "noRotationOrReflection", "noScale", "noScaleOrReflection", NULL};

bool weft_json_numbers(const json_t *object, const weft_json_number *numbers)
{
    for (; numbers->key; numbers++) {
        if (!weft_field_number(object, numbers->key, numbers->out))
            return false;
    }
    return true;
}

bool weft_json_name(weft_rig *rig, const json_t *object, const char *key, const char **out)
{
    const char *text = NULL;
    return weft_field_text(object, key, &text) &&
           (!text || (*out = weft_rig_copy_text(rig, text, strlen(text))));
}

bool weft_json_index(const weft_rig *rig, const json_t *object, const char *key, uint32_t scope,
                     uint32_t *out)
{
    const char *name = NULL;
    if (!weft_field_text(object, key, &name))
        return false;
    weft_error_context place;
    weft_context_push_key(&place, key);
    bool ok = !name || weft_rig_require(rig, scope, name, out);
    weft_context_pop(&place);
    return ok;
}

static bool read_color(json_t *value, void *context)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    return weft_parse_color(text, WEFT_ALPHA_LAST, context) ||
           weft_value_mismatch(value, "a colour as \"rrggbb\" or \"rrggbbaa\"");
}

bool weft_json_color(const json_t *object, const char *key, float *out, size_t count)
{
    weft_color color = {0};
    if (!weft_field_with(object, key, read_color, &color))
        return false;
    const uint8_t channels[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; weft_field(object, key) && i < count; i++)
        out[i] = (float)channels[i] / 255;
    return true;
}

bool weft_json_mixes(const weft_rig *rig, const json_t *object, float *out, size_t count)
{
    static const char *const keys[2][6] = {
        {"rotateMix", "translateMix", "translateMix", "scaleMix", "scaleMix", "shearMix"},
        {"mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"}};
    for (size_t i = 0; i < count; i++) {
        bool is_y = i == WEFT_CELL(transform.y) || i == WEFT_CELL(transform.scale_y);
        out[i] = is_y ? out[i - 1] : 1;
        if (!weft_field_number(object, keys[rig->version >= 40][i], &out[i]))
            return false;
    }
    return true;
}

bool weft_json_ik_cells(const json_t *object, float *out)
{
    weft_row row = {.ik.mix = 1};
    bool bends_positive = true, compress = false, stretch = false;
    bool ok = WEFT_NUMBERS(object, {"mix", &row.ik.mix}, {"softness", &row.ik.softness}) &&
              weft_field_bool(object, "bendPositive", &bends_positive) &&
              weft_field_bool(object, "compress", &compress) &&
              weft_field_bool(object, "stretch", &stretch);
    row.ik.bend = bends_positive ? 1 : -1;
    row.ik.compress = compress;
    row.ik.stretch = stretch;
    memcpy(out, &row.ik, sizeof row.ik);
    return ok;
}

bool weft_json_event_values(weft_rig *rig, const json_t *object, weft_skeleton_event *event)
{
    return weft_field_integer(object, "int", INT32_MIN, INT32_MAX, &event->integer) &&
           weft_json_name(rig, object, "string", &event->text) &&
           WEFT_NUMBERS(object, {"float", &event->number}, {"volume", &event->volume},
                        {"balance", &event->balance});
}
