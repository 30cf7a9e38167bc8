/* Reads the values that occur in several places in a JSON export. */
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

bool weft_json_name(weft_skeleton_def *def, const json_t *object, const char *key, const char **out)
{
    const char *text = NULL;
    return weft_field_text(object, key, &text) &&
           (!text || (*out = weft_def_copy_text(def, text, strlen(text))));
}

bool weft_json_index(const weft_skeleton_def *def, const json_t *object, const char *key,
                     uint32_t scope, uint32_t *out)
{
    const char *name = NULL;
    if (!weft_field_text(object, key, &name))
        return false;
    weft_error_context error_context;
    weft_context_push_key(&error_context, key);
    bool ok = !name || weft_def_require(def, scope, name, out);
    weft_context_pop(&error_context);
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

bool weft_json_mixes(const weft_skeleton_def *def, const json_t *object, float *out, size_t count)
{
    static const char *const keys[2][6] = {
        {"rotateMix", "translateMix", "translateMix", "scaleMix", "scaleMix", "shearMix"},
        {"mixRotate", "mixX", "mixY", "mixScaleX", "mixScaleY", "mixShearY"}};
    for (size_t i = 0; i < count; i++) {
        bool is_y = i == WEFT_PROPERTY(transform.y) || i == WEFT_PROPERTY(transform.scale_y);
        out[i] = is_y ? out[i - 1] : 1;
        if (!weft_field_number(object, keys[def->version >= 40][i], &out[i]))
            return false;
    }
    return true;
}

bool weft_json_ik_properties(const json_t *object, float *out)
{
    weft_property_block block = {.ik.mix = 1};
    bool bends_positive = true, compress = false, stretch = false;
    bool ok = WEFT_NUMBERS(object, {"mix", &block.ik.mix}, {"softness", &block.ik.softness}) &&
              weft_field_bool(object, "bendPositive", &bends_positive) &&
              weft_field_bool(object, "compress", &compress) &&
              weft_field_bool(object, "stretch", &stretch);
    block.ik.bend = bends_positive ? 1 : -1;
    block.ik.compress = compress;
    block.ik.stretch = stretch;
    memcpy(out, &block.ik, sizeof block.ik);
    return ok;
}

bool weft_json_event_values(weft_skeleton_def *def, const json_t *object,
                            weft_skeleton_event *event)
{
    return weft_field_integer(object, "int", INT32_MIN, INT32_MAX, &event->integer) &&
           weft_json_name(def, object, "string", &event->text) &&
           WEFT_NUMBERS(object, {"float", &event->number}, {"volume", &event->volume},
                        {"balance", &event->balance});
}
