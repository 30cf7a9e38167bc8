/* The label node: it keeps the quads of its text, and makes them again when anything changes. */
#include "text.h"

#define LONGEST 65536.0f /* of any length or factor in a style, so that no sum overflows */
#define SMALLEST (1 / 1024.0f)

static bool draw_run(weft_scene *scene, uint32_t node, const weft_geometry_writer *writer,
                     weft_glyph_run *run, const weft_quad *quads)
{
    weft_material_key key = weft_material_key_of(scene, node);
    key.texture = run->texture;
    key.shader = key.shader ? key.shader : run->shader;
    weft_quads_desc desc = {.quads = quads, .count = run->count};
    return weft_material_hold(weft_scene_renderer(scene), &run->material, key) &&
           weft_writer_quads(writer, run->material, &desc);
}

/* Upright, unscaled text is sharpest on whole pixels. The shift stays within the glyphs' blank
 * borders, so culling need not know of it. */
static weft_affine settle_on_pixels(weft_affine m, float grid)
{
    if (grid > 0 && m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1) {
        m.tx = weft_snap_to_grid(m.tx, grid);
        m.ty = weft_snap_to_grid(m.ty, grid);
    }
    return m;
}

static bool draw(weft_scene *scene, uint32_t node, const weft_geometry_writer *given)
{
    const weft_lettering *lettering = &((weft_label *)weft_node_kind_state(scene, node))->lettering;
    weft_geometry_writer writer = *given;
    const weft_tint colored = writer.tint;
    weft_tint uncolored = weft_parent_writer(scene, node).tint;
    uncolored.a = colored.a;
    writer.transform = settle_on_pixels(writer.transform, lettering->grid);
    for (uint32_t i = 0, first = 0; i < lettering->runs.count; i++) {
        weft_glyph_run *run = &lettering->runs.items[i];
        writer.tint = run->has_own_color ? uncolored : colored;
        if (!draw_run(scene, node, &writer, run, lettering->quads.items + first))
            return false;
        first += run->count;
    }
    return true;
}

void weft_label_drop_runs(weft_label *label)
{
    weft_lettering *lettering = &label->lettering;
    for (uint32_t i = 0; i < lettering->runs.count; i++)
        weft_material_drop(weft_scene_renderer(label->state->scene),
                           &lettering->runs.items[i].material);
    lettering->runs.count = lettering->quads.count = 0;
}

static void release(weft_scene *scene, uint32_t node)
{
    weft_label *label = weft_node_kind_state(scene, node);
    label->state->laid_out = NULL;
    weft_label_drop_runs(label);
    weft_font_release(label->state, label->font);
    weft_array_free(&label->text);
    weft_array_free(&label->colors);
    weft_array_free(&label->lettering.quads);
    weft_array_free(&label->lettering.runs);
}

const weft_node_class weft_label_class = {.name = "label", .draw = draw, .release = release};

weft_label *weft_label_of(weft_node node)
{
    const weft_scene *scene = weft_node_scene_as(node, &weft_label_class);
    return scene ? weft_node_kind_state(scene, weft_node_index(node)) : NULL;
}

weft_label_draft weft_label_as_draft(const weft_label *label)
{
    return (weft_label_draft){&label->style, label->font, label->text.items, label->text.count,
                              label->colors.count ? label->colors.items : NULL};
}

bool weft_check_text_length(size_t length)
{
    return length <= WEFT_MAX_TEXT ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "a text of %zu bytes is past the limit of %d; split it among labels", length,
                     WEFT_MAX_TEXT);
}

static bool check_value(float value, float least, const char *what)
{
    return value == 0 || (value >= least && value <= LONGEST) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "%s must be from %g to %g, not %g", what, (double)least,
                     (double)LONGEST, (double)value);
}

bool weft_check_text_style(const weft_label_desc *style)
{
    if ((unsigned)style->align > WEFT_TEXT_JUSTIFY)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_TEXT_ value", (int)style->align);
    return check_value(style->font_size, SMALLEST, "a font size") &&
           check_value(style->width, 0, "a label's width") &&
           check_value(style->anchor.x, -LONGEST, "an anchor") &&
           check_value(style->anchor.y, -LONGEST, "an anchor") &&
           check_value(style->line_spacing, SMALLEST, "the spacing of lines") &&
           check_value(style->letter_spacing, -LONGEST, "the spacing of letters") &&
           check_value(style->outline, 0, "an outline") &&
           check_value(style->shadow.x, -LONGEST, "a shadow's offset") &&
           check_value(style->shadow.y, -LONGEST, "a shadow's offset") &&
           check_value(style->shadow_blur, 0, "a shadow's blur") &&
           check_value(style->resolution, SMALLEST, "a resolution");
}

static bool lay_out(weft_text_state *state, weft_label_draft draft)
{
    state->laid_out = NULL;
    state->layout.style = draft.style;
    weft_font_choose(state, draft.font, draft.style->font_size);
    return weft_check_text_length(draft.length) &&
           weft_lay_out(&state->layout, draft.text, draft.length);
}

const weft_text_layout *weft_label_layout(const weft_label *label)
{
    weft_text_state *state = label->state;
    if (state->laid_out != label && !lay_out(state, weft_label_as_draft(label)))
        return NULL;
    state->laid_out = label;
    return &state->layout;
}

/* The array has room, and the items may be its own. */
#define ASSIGN(array, from, length)                                                                \
    ((array)->count = (uint32_t)(length),                                                          \
     (array)->count ? memmove((array)->items, from, WEFT_ITEM_SIZE(array) * (length)) : NULL)

bool weft_label_become(weft_label *label, weft_label_draft draft)
{
    weft_text_state *state = label->state;
    weft_lettering *made = &state->lettering, *kept = &label->lettering;
    size_t color_count = draft.colors ? draft.length : 0;
    if (!lay_out(state, draft) ||
        !weft_letter(made, &state->layout, draft.colors, &state->atlas, state->density) ||
        !weft_array_reserve(&kept->quads, made->quads.count) ||
        !weft_array_reserve(&kept->runs, made->runs.count) ||
        !weft_array_reserve(&label->colors, color_count) ||
        !weft_array_reserve(&label->text, draft.length + 1))
        return false;
    weft_label_drop_runs(label);
    ASSIGN(&kept->quads, made->quads.items, made->quads.count);
    ASSIGN(&kept->runs, made->runs.items, made->runs.count);
    ASSIGN(&label->colors, draft.colors, color_count);
    ASSIGN(&label->text, draft.text, draft.length);
    label->text.items[draft.length] = '\0';
    kept->grid = made->grid;

    weft_font_retain(state, draft.font);
    weft_font_release(state, label->font);
    label->font = draft.font;
    label->style = *draft.style;
    label->size = state->layout.size;
    label->box = state->layout.box;
    label->line_count = state->layout.lines.count;
    state->layout.style = &label->style;
    state->laid_out = label;
    weft_node_set_extent(state->scene, label->node, made->extent);
    return true;
}

static bool make_draft(weft_text_state *state, const weft_label_desc *desc, weft_label_draft *draft)
{
    const char *text = desc->text ? desc->text : "";
    *draft = (weft_label_draft){.style = desc, .text = text, .length = strlen(text)};
    if (!weft_check_text_style(desc))
        return false;
    if (!desc->font_file)
        return weft_font_resolve(state, desc->font, &draft->font);
    if (desc->font.id)
        return weft_fail(WEFT_ERROR_ARGUMENT, "give a font or a font's path, not both");
    weft_font font = weft_font_create(weft_scene_engine(state->scene),
                                      &(weft_font_desc){.path = desc->font_file});
    draft->font = weft_id_index(font.id);
    return font.id != 0;
}

weft_node weft_label_create(weft_node parent, const weft_label_desc *desc)
{
    weft_label_desc whole = desc ? *desc : (weft_label_desc){0};
    weft_label_draft draft;
    weft_scene *scene = weft_node_scene(parent);
    weft_text_state *state = weft_text_state_of(scene);
    if (!state || !make_draft(state, &whole, &draft))
        return (weft_node){0};
    weft_node_init init = {&weft_label_class,
                           WEFT_NODE_DRAWS,
                           whole.name,
                           whole.position,
                           .state_size = sizeof(weft_label),
                           .color = whole.color};
    uint32_t node = weft_node_add(scene, weft_node_index(parent), &init);
    if (!node)
        return (weft_node){0};
    weft_label *label = weft_node_kind_state(scene, node);
    label->state = state;
    label->node = node;
    if (weft_label_become(label, draft))
        return weft_node_handle(scene, node);
    weft_node_remove(scene, node);
    return (weft_node){0};
}

weft_vec2 weft_label_measure(weft_engine engine, const weft_label_desc *desc)
{
    weft_label_desc whole = desc ? *desc : (weft_label_desc){0};
    weft_label_draft draft;
    weft_text_state *state = weft_text_state_of(weft_scene_of(engine));
    return state && make_draft(state, &whole, &draft) && lay_out(state, draft) ? state->layout.size
                                                                               : (weft_vec2){0};
}
