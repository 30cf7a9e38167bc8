/* Reads markup into plain text, and the attributes of each byte. label.h gives the syntax. */
#include "text.h"

#include "engine/io/document.h"
#include "engine/io/find_file.h"
#include "scene/nodes/sheet/sheets.h"

#include <stdio.h>

enum {
    MAX_NESTING = 32,
    MAX_TAG = 1024 /* bytes */
};

/* What the open tags give the text. */
typedef struct open_tag {
    size_t kind;
    weft_color color;
    weft_span_style style;
} open_tag;

typedef struct markup_reader {
    weft_text_state *state;
    const char *base;
    weft_text_bytes text;
    weft_text_attribute_list attributes;
    weft_span_styles spans;
    open_tag open[MAX_NESTING + 1];
    uint32_t depth;
} markup_reader;

static bool add_text(markup_reader *r, const char *text, size_t length, const open_tag *tag)
{
    uint32_t style = 0;
    if (length && !weft_same_bytes(&tag->style, &(weft_span_style){0}, sizeof tag->style)) {
        while (style < r->spans.count &&
               !weft_same_bytes(&r->spans.items[style], &tag->style, sizeof tag->style))
            style++;
        if (style + 1 == WEFT_MAX_SPAN_FACES)
            return weft_fail_with_too_many_styles();
        if (style++ == r->spans.count && !weft_array_push(&r->spans, tag->style))
            return false;
    }
    if (!weft_check_text_length(r->text.count + length) ||
        !weft_array_make_room(&r->text, length + 1) ||
        !weft_array_make_room(&r->attributes, length + 1))
        return false;
    for (size_t i = 0; i < length; i++) {
        r->text.items[r->text.count++] = text[i];
        r->attributes.items[r->attributes.count++] =
            (weft_text_attributes){tag->color, .style = style};
    }
    return true;
}

static bool read_color(markup_reader *r, const char *value, open_tag *tag)
{
    (void)r;
    bool ok = (*value == '#' && weft_parse_color(value + 1, WEFT_ALPHA_LAST, &tag->color)) ||
              weft_fail(WEFT_ERROR_FORMAT, "a colour is #rrggbb or #rrggbbaa");
    tag->color.r |= !tag->color.a; /* all zeros would be the label's own */
    return ok;
}

static bool read_number(const char *value, float low, float high, float *number)
{
    return (weft_scan_number(&value, "", number) && *number >= low && *number <= high) ||
           weft_fail(WEFT_ERROR_FORMAT, "it takes a number from %g to %g", (double)low,
                     (double)high);
}

static bool read_size(markup_reader *r, const char *value, open_tag *tag)
{
    (void)r;
    return read_number(value, 1, 4096, &tag->style.size);
}

static bool use_font(const markup_reader *r, const weft_font_desc *desc, open_tag *tag)
{
    tag->style.font = weft_id_index(weft_font_create(weft_scene_engine(r->state->scene), desc).id);
    tag->style.has_font = true;
    return tag->style.font != 0;
}

static char *find_file(const markup_reader *r, const char *name)
{
    return r->base ? weft_file_find(weft_scene_mounts(r->state->scene), r->base, name)
                   : weft_copy_text(name);
}

static bool read_font(markup_reader *r, const char *value, open_tag *tag)
{
    char *path = find_file(r, value);
    bool ok = path && use_font(r, &(weft_font_desc){.path = path}, tag);
    weft_free(path);
    return ok;
}

static bool read_weight(markup_reader *r, const char *value, open_tag *tag)
{
    float weight;
    return read_number(value, 100, 900, &weight) &&
           use_font(r, &(weft_font_desc){.weight = (int)weight}, tag);
}

/* An icon is not closed, so this leaves the tag for the caller to drop. */
static bool read_icon(markup_reader *r, const char *value, open_tag *tag)
{
    weft_scene *scene = r->state->scene;
    tag->style =
        (weft_span_style){.size = tag->style.size,
                          .frame = weft_sheets_of(scene) ? weft_frame_named(scene, 0, value) : 0};
    char *path = tag->style.frame ? NULL : find_file(r, value);
    if (path)
        tag->style.texture = weft_scene_texture(scene, path, (weft_texture){0}, 0);
    weft_free(path);
    const char icon[] = "\xEF\xBF\xBC"; /* WEFT_ICON_CHARACTER */
    return (tag->style.frame || tag->style.texture) && add_text(r, icon, strlen(icon), tag);
}

static const struct {
    const char *name;
    bool (*read)(markup_reader *r, const char *value, open_tag *tag);
} tags[] = {{"color", read_color},
            {"size", read_size},
            {"font", read_font},
            {"weight", read_weight},
            {"icon", read_icon}};

static bool read_tag(markup_reader *r, char *name)
{
    const bool closes = *name == '/';
    char *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    open_tag tag = r->open[r->depth];
    if (closes) {
        if (!r->depth || value || strcmp(name + 1, tags[tag.kind].name) != 0)
            return weft_fail(WEFT_ERROR_FORMAT, "it does not close the last tag that was opened");
        r->depth--;
        return true;
    }
    for (tag.kind = 0; tag.kind < WEFT_COUNT_OF(tags) && strcmp(name, tags[tag.kind].name) != 0;)
        tag.kind++;
    if (tag.kind == WEFT_COUNT_OF(tags) || !value || !*value)
        return weft_fail(WEFT_ERROR_FORMAT, "the tags are color, size, font, weight and icon, each "
                                            "with \"=\" and a value; write \"[[\" for a bracket");
    if (r->depth == MAX_NESTING)
        return weft_fail(WEFT_ERROR_LIMIT, "tags nest only %d deep", MAX_NESTING);
    if (!tags[tag.kind].read(r, value, &tag))
        return false;
    if (tags[tag.kind].read != read_icon)
        r->open[++r->depth] = tag;
    return true;
}

/* `*next` is at the tag's bracket, and moves past the other. */
static bool read_bracketed(markup_reader *r, const char **next)
{
    char name[MAX_TAG], place[64];
    const size_t length = strcspn(*next, "]");
    (void)snprintf(place, sizeof place, "markup %.*s", (int)(length < 40 ? length + 1 : 40), *next);
    weft_error_context context;
    weft_context_push_file(&context, place);
    bool ok = ((*next)[length] && length < sizeof name) ||
              weft_fail(WEFT_ERROR_FORMAT, "the tag has no \"]\"; write \"[[\" for a bracket");
    if (ok) {
        (void)snprintf(name, sizeof name, "%.*s", (int)length - 1, *next + 1);
        ok = read_tag(r, name);
        *next += length + 1;
    }
    weft_context_pop(&context);
    return ok;
}

static bool read_markup(markup_reader *r, const char *next)
{
    bool ok = add_text(r, "", 0, r->open);
    while (ok && *next) {
        const size_t plain = strcspn(next, "[");
        const bool is_escape = next[plain] && next[plain + 1] == '[';
        ok = add_text(r, next, plain + is_escape, &r->open[r->depth]);
        next += plain + (is_escape ? 2 : 0);
        if (ok && *next && !is_escape)
            ok = read_bracketed(r, &next);
    }
    return ok;
}

static bool copy_label(markup_reader *r, const weft_label *label)
{
    bool ok = add_text(r, label->text.items, label->text.count, r->open);
    for (uint32_t i = 0; ok && i < label->colors.count && i < r->attributes.count; i++)
        r->attributes.items[i] = label->colors.items[i];
    for (uint32_t i = 0; ok && i < label->spans.count; i++)
        ok = weft_array_push(&r->spans, label->spans.items[i]);
    return ok;
}

static bool has_content(const weft_label *label, const markup_reader *r)
{
    const size_t length = r->text.count, spans = r->spans.count;
    return length == label->text.count && length == label->colors.count &&
           spans == label->spans.count &&
           weft_same_bytes(r->text.items, label->text.items, length) &&
           (!length || weft_same_bytes(r->attributes.items, label->colors.items,
                                       length * sizeof *r->attributes.items)) &&
           (!spans ||
            weft_same_bytes(r->spans.items, label->spans.items, spans * sizeof *r->spans.items));
}

bool weft_label_take_markup(weft_label *label, const char *markup, bool appends, const char *base)
{
    markup_reader r = {label->state, .base = base};
    bool ok = (!appends || copy_label(&r, label)) && read_markup(&r, markup ? markup : "");
    const size_t hidden =
        appends && label->hidden ? label->hidden + r.text.count - label->text.count : 0;
    const weft_label_content content = {
        &label->style,      label->font,   r.text.items,  r.text.count,
        r.attributes.items, r.spans.items, r.spans.count, hidden};
    ok = ok && (has_content(label, &r) || weft_label_rebuild(label, content));
    weft_array_free(&r.text);
    weft_array_free(&r.attributes);
    weft_array_free(&r.spans);
    return ok;
}

bool weft_label_set_markup(weft_node node, const char *markup)
{
    weft_label *label = weft_label_of(node);
    return label && weft_label_take_markup(label, markup, false, NULL);
}

bool weft_label_append_markup(weft_node node, const char *markup)
{
    weft_label *label = weft_label_of(node);
    return label && weft_label_take_markup(label, markup, true, NULL);
}
