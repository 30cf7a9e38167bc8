/* Reads labels and their fonts from scene files. */
#include "scene_file.h"

#include "scene/nodes/text/text.h"

typedef struct label_reader {
    const weft_load_context *loading;
    weft_label_desc desc;
    const char *markup;
    weft_text_bytes text;
    weft_text_attribute_list colors;
} label_reader;

typedef struct font_reader {
    const weft_load_context *loading;
    weft_font font; /* the fallback chain so far, which is built from its end */
} font_reader;

static bool read_font_options(json_t *object, weft_font_desc *desc)
{
    static const char *const fields[] = {"sdf", "psdf", "msdf", "mtsdf", NULL};
    int field = -1;
    weft_warn_of_unknown_keys(
        object, WEFT_KEYS("file", "face_index", "weight", "atlas", "distance_field"), NULL);
    bool ok = weft_field_integer(object, "face_index", 0, INT16_MAX, &desc->face_index) &&
              weft_field_integer(object, "weight", 100, 900, &desc->weight) &&
              weft_field_choice(object, "distance_field", fields, &field);
    desc->distance_field = field < 0   ? WEFT_FIELD_FROM_FILE
                           : field < 2 ? WEFT_FIELD_SDF
                                       : WEFT_FIELD_MSDF;
    return ok;
}

/* Reads a path, or an object with "file" and options. */
static bool read_one_font(json_t *value, font_reader *reader)
{
    weft_font_desc desc = {.fallback = reader->font};
    const bool is_object = json_is_object(value);
    const json_t *file = is_object ? weft_field(value, "file") : value;
    const json_t *atlas = is_object ? weft_field(value, "atlas") : NULL;
    char *path = NULL, *atlas_path = NULL;
    bool ok = (!is_object || read_font_options(value, &desc)) &&
              (!file || (path = weft_value_path(reader->loading, file))) &&
              (!atlas || (atlas_path = weft_value_path(reader->loading, atlas)));
    desc.path = path;
    desc.atlas = atlas_path;
    if (ok)
        reader->font = weft_font_create(weft_scene_engine(reader->loading->scene), &desc);
    weft_free(path);
    weft_free(atlas_path);
    return ok && reader->font.id;
}

/* Reads one font, or an array of a font and its fallbacks. */
static bool read_fonts(json_t *value, void *context)
{
    bool ok = json_is_array(value) || read_one_font(value, context);
    for (size_t i = json_array_size(value); ok && i-- > 0;) {
        weft_error_context place;
        weft_context_push_index(&place, i);
        ok = read_one_font(json_array_get(value, i), context);
        weft_context_pop(&place);
    }
    return ok;
}

bool weft_field_font(const weft_load_context *loading, const json_t *object, const char *key,
                     weft_font *out)
{
    font_reader reader = {.loading = loading};
    bool ok = weft_field_with(object, key, read_fonts, &reader);
    *out = reader.font;
    return ok;
}

bool weft_field_stated_color(const json_t *object, const char *key, weft_color *out)
{
    bool ok = weft_field_color(object, key, out);
    /* All zeros would mean the default, so a transparent colour gets a red of at least 1. */
    out->r |= weft_field(object, key) && !out->a;
    return ok;
}

/* Reads a string, or an object with "text" and "color". */
static bool read_span(json_t *value, const char *name, void *context)
{
    (void)name;
    label_reader *reader = context;
    const char *text = "";
    weft_color color = {0};
    if (json_is_object(value)) {
        weft_warn_of_unknown_keys(value, WEFT_KEYS("text", "color"), NULL);
        if (!WEFT_REQUIRE(value, "text") || !weft_field_text(value, "text", &text) ||
            !weft_field_stated_color(value, "color", &color))
            return false;
    } else if (!weft_value_text(value, &text)) {
        return false;
    }
    size_t length = strlen(text);
    if (!weft_check_text_length(reader->text.count + length) ||
        !weft_array_make_room(&reader->text, length) ||
        !weft_array_make_room(&reader->colors, length))
        return false;
    for (size_t i = 0; i < length; i++) {
        reader->text.items[reader->text.count++] = text[i];
        reader->colors.items[reader->colors.count++] = (weft_text_attributes){.span = color};
    }
    return true;
}

static bool read_text(label_reader *reader, const json_t *object)
{
    if (weft_field(object, "markup"))
        return weft_field_text(object, "markup", &reader->markup) &&
               (!weft_field(object, "text") ||
                weft_fail(WEFT_ERROR_FORMAT, "a label has \"text\" or \"markup\", not both"));
    return json_is_array(weft_field(object, "text"))
               ? weft_field_each(object, "text", WEFT_IN_ARRAY, read_span, reader)
               : weft_field_text(object, "text", &reader->desc.text);
}

static bool read_style(weft_label_desc *desc, const json_t *object)
{
    static const char *const aligns[] = {"start", "left", "center", "right", "justify", NULL};
    int align = WEFT_TEXT_START;
    bool ok = weft_field_choice(object, "align", aligns, &align);
    desc->align = (weft_text_align)align;
    return ok && weft_field_number(object, "font_size", &desc->font_size) &&
           weft_field_number(object, "width", &desc->width) &&
           weft_field_vec2(object, "anchor", &desc->anchor) &&
           weft_field_number(object, "line_spacing", &desc->line_spacing) &&
           weft_field_number(object, "letter_spacing", &desc->letter_spacing) &&
           weft_field_number(object, "outline", &desc->outline) &&
           weft_field_stated_color(object, "outline_color", &desc->outline_color) &&
           weft_field_vec2(object, "shadow", &desc->shadow) &&
           weft_field_number(object, "shadow_blur", &desc->shadow_blur) &&
           weft_field_stated_color(object, "shadow_color", &desc->shadow_color) &&
           weft_field_number(object, "resolution", &desc->resolution);
}

static weft_node create(label_reader *reader)
{
    weft_node node = weft_label_create(reader->loading->parent, &reader->desc);
    if (!node.id || !(reader->text.count || reader->markup))
        return node;
    weft_label *label = weft_label_of(node);
    if (reader->markup)
        return weft_keep_node_if(
            node, weft_label_take_markup(label, reader->markup, false, reader->loading->path));
    weft_label_content content = {&label->style, label->font, reader->text.items,
                                  reader->text.count, .colors = reader->colors.items};
    return weft_keep_node_if(node, weft_label_rebuild(label, content));
}

static weft_node load_label(const weft_load_context *loading, const json_t *object)
{
    label_reader reader = {.loading = loading};
    bool ok = read_text(&reader, object) && read_style(&reader.desc, object) &&
              weft_field_font(loading, object, "font", &reader.desc.font);
    weft_node node = ok ? create(&reader) : (weft_node){0};
    weft_array_free(&reader.text);
    weft_array_free(&reader.colors);
    return node;
}

static const weft_file_type file_types[] = {
    {"label",
     WEFT_KEYS(WEFT_SHADING_KEYS, "filter", "batched", "text", "markup", "font", "font_size",
               "width", "align", "anchor", "line_spacing", "letter_spacing", "outline",
               "outline_color", "shadow", "shadow_blur", "shadow_color", "resolution"),
     load_label},
    {0},
};

const weft_file_family weft_label_family = {
    .types = file_types, .recognises = weft_is_font_asset, .preview = weft_preview_font};
