/* Loads and caches fonts, and keeps their fallback chains. */
#include "text.h"

#include "engine/io/path.h"
#include "engine/io/string_builder.h"

enum {
    DEFAULT_SIZE = 16,
    MIN_WEIGHT = 100,
    MAX_WEIGHT = 900,
    MAX_FACE_INDEX = 0xFFFF
};

static weft_font_entry *entry_at(const weft_text_state *state, uint32_t font)
{
    return weft_pool_at(&state->fonts, font);
}

bool weft_is_truetype(const char *bytes, size_t size)
{
    static const char tags[][5] = {"\0\1\0\0", "true", "OTTO", "ttcf", "wOFF", "wOF2"};
    for (size_t i = 0; size >= 4 && i < WEFT_COUNT_OF(tags); i++) {
        if (memcmp(bytes, tags[i], 4) == 0)
            return true;
    }
    return false;
}

static weft_face *load_face(const weft_scene *scene, const weft_font_entry *entry)
{
    weft_error_context context;
    weft_bytes bytes;
    weft_face *face = NULL;
    const weft_font_desc desc = {entry->path, .filter = entry->filter, .atlas = entry->atlas,
                                 .distance_field = entry->distance_field};
    weft_context_push_file(&context, entry->path);
    if (weft_file_read(weft_scene_mounts(scene), entry->path, &bytes))
        face = weft_is_truetype(bytes.data, bytes.size)
                   ? weft_truetype_face_create(bytes, entry->variant)
                   : weft_bitmap_face_create(weft_scene_renderer(scene), &context, bytes, &desc);
    weft_context_pop(&context);
    return face;
}

static bool reload(void *owner, uint32_t font)
{
    weft_text_state *state = owner;
    weft_font_entry *entry = entry_at(state, font);
    weft_face *old = entry->face, *fresh = load_face(state->scene, entry);
    if (!fresh)
        return false;
    fresh->serial = ++state->last_serial;
    entry->face = fresh;
    (void)weft_text_rebuild_all(state->scene, state);
    old->class->destroy(old);
    return true;
}

static void remove_font(weft_text_state *state, uint32_t font)
{
    weft_font_entry *entry = entry_at(state, font);
    if (entry->face)
        entry->face->class->destroy(entry->face);
    weft_watch_destroy(entry->watch);
    weft_free(entry->path);
    weft_free(entry->atlas);
    weft_pool_remove(&state->fonts, font);
}

void weft_font_retain(weft_text_state *state, uint32_t font)
{
    if (font)
        weft_pool_retain(&state->fonts, font);
}

void weft_font_release(weft_text_state *state, uint32_t font)
{
    while (font && weft_pool_release(&state->fonts, font)) {
        uint32_t fallback = entry_at(state, font)->fallback;
        remove_font(state, font);
        font = fallback;
    }
}

void weft_fonts_free(weft_text_state *state)
{
    for (uint32_t font = 0; (font = weft_pool_next(&state->fonts, font));)
        remove_font(state, font);
    weft_pool_free(&state->fonts);
    if (state->built_in)
        state->built_in->class->destroy(state->built_in);
}

bool weft_font_resolve(weft_text_state *state, weft_font font, uint32_t *index)
{
    *index = font.id ? weft_pool_resolve(&state->fonts, font.id) : 0;
    return *index || !font.id;
}

static bool load(weft_text_state *state, uint32_t font, bool is_built_in)
{
    weft_font_entry *entry = entry_at(state, font);
    if (is_built_in)
        return (entry->face = weft_stroke_face_create(entry->variant)) != NULL;
    entry->watch = weft_watch_begin(weft_scene_mounts(state->scene)->watches, reload, state, font);
    entry->face = entry->watch ? load_face(state->scene, entry) : NULL;
    return weft_watch_end(entry->watch) && entry->face;
}

/* Takes ownership of the entry's paths, even if it fails. */
static uint32_t find_or_load(weft_text_state *state, weft_font_entry entry, const char *key_text,
                             bool is_built_in)
{
    weft_pool_key key = {key_text, (uint64_t)entry.fallback << 32 | (uint32_t)entry.variant << 4 |
                                       entry.distance_field << 2 | entry.filter};
    uint32_t found = key_text ? weft_pool_find(&state->fonts, key) : 0,
             font = found || !key_text ? 0 : weft_pool_add(&state->fonts);
    if (!font) {
        weft_free(entry.path);
        weft_free(entry.atlas);
        return found;
    }
    *entry_at(state, font) = entry;
    if (!load(state, font, is_built_in) || !weft_pool_set_key(&state->fonts, font, key)) {
        remove_font(state, font);
        return 0;
    }
    entry_at(state, font)->face->serial = ++state->last_serial;
    weft_font_retain(state, entry.fallback);
    return font;
}

static bool check_desc(const weft_text_state *state, const weft_font_desc *desc, uint32_t fallback)
{
    uint32_t faces = 2;
    for (; fallback; fallback = entry_at(state, fallback)->fallback)
        faces++;
    if (faces > WEFT_MAX_FACES)
        return weft_fail(WEFT_ERROR_LIMIT, "a chain of fallbacks holds at most %d fonts",
                         WEFT_MAX_FACES - 1);
    if (desc->face_index < 0 || desc->face_index > MAX_FACE_INDEX)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a face's index runs from 0 to %d, not %d",
                         MAX_FACE_INDEX, desc->face_index);
    if ((unsigned)desc->distance_field > WEFT_FIELD_MSDF)
        return weft_fail(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_FIELD_ value",
                         (int)desc->distance_field);
    if (desc->weight && desc->path)
        return weft_fail(WEFT_ERROR_ARGUMENT, "only the built-in font takes a weight; for another, "
                                              "name the file of the weight that you want");
    return !desc->weight || (desc->weight >= MIN_WEIGHT && desc->weight <= MAX_WEIGHT) ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a weight runs from %d to %d, not %d", MIN_WEIGHT,
                     MAX_WEIGHT, desc->weight);
}

weft_font weft_font_create(weft_engine engine, const weft_font_desc *desc)
{
    desc = desc ? desc : &(const weft_font_desc){0};
    weft_text_state *state = weft_text_state_of(weft_scene_of(engine));
    weft_font_entry entry = {.filter = desc->filter, .distance_field = desc->distance_field};
    if (!state || !weft_check_filter(desc->filter) ||
        !weft_font_resolve(state, desc->fallback, &entry.fallback) ||
        !check_desc(state, desc, entry.fallback))
        return (weft_font){0};
    entry.path = desc->path ? weft_path_normalize(desc->path) : weft_copy_text("");
    entry.variant = desc->path     ? desc->face_index
                    : desc->weight ? desc->weight
                                   : WEFT_REGULAR_WEIGHT;
    entry.atlas = desc->atlas && entry.path ? weft_path_normalize(desc->atlas) : NULL;
    weft_string_builder both = {0};
    if (entry.atlas)
        weft_string_printf(&both, "%s\n%s", entry.path, entry.atlas);
    const char *key = !desc->atlas ? entry.path : both.failed ? NULL : both.bytes.items;
    uint32_t font = find_or_load(state, entry, key, !desc->path);
    weft_string_free(&both);
    return (weft_font){weft_pool_id(&state->fonts, font)};
}

/* The font's index, or 0 after reporting a bad handle. */
static uint32_t resolve(weft_font font, weft_text_state **state)
{
    const weft_scene *scene = weft_id_slot(font.id)->scene;
    *state = scene ? weft_feature_state(scene, &weft_text_feature) : NULL;
    if (*state)
        return weft_pool_resolve(&(*state)->fonts, font.id);
    weft_report_handle(font.id, "font");
    return 0;
}

bool weft_font_destroy(weft_font font)
{
    weft_text_state *state;
    uint32_t index = resolve(font, &state);
    if (!index)
        return false;
    weft_pool_revoke(&state->fonts, index);
    weft_font_release(state, index);
    weft_materials_sweep(weft_scene_renderer(state->scene));
    return true;
}

bool weft_font_has_character(weft_font font, uint32_t code_point)
{
    weft_text_state *state;
    uint32_t index = resolve(font, &state);
    const weft_face *face = index ? entry_at(state, index)->face : NULL;
    return face && code_point < WEFT_MISSING_CHARACTER && face->class->find(face, code_point);
}

/* The size that a BMFont states is not always true of its glyphs, so it is matched to other faces
 * by the height of its lines. */
static weft_sized_face scale_to_match(const weft_face *face, weft_sized_face first)
{
    bool by_lines = weft_face_is_bitmap(face) || weft_face_is_bitmap(first.face);
    return (weft_sized_face){face,
                             first.scale * (by_lines ? first.face->line_height / face->line_height
                                                     : first.face->em / face->em)};
}

static const weft_face *face_of(const weft_text_state *state, uint32_t font)
{
    return font ? entry_at(state, font)->face : state->built_in;
}

float weft_font_size_or_default(const weft_text_state *state, uint32_t font, float size)
{
    const weft_face *face = face_of(state, font);
    return size > 0 ? size : weft_face_is_bitmap(face) ? face->em : DEFAULT_SIZE;
}

bool weft_font_add_layout_faces(weft_text_state *state, uint32_t font, float size)
{
    weft_text_layout *layout = &state->layout;
    const weft_face *face = face_of(state, font);
    const weft_sized_face first = {face, weft_font_size_or_default(state, font, size) / face->em};
    for (weft_sized_face next = first; layout->face_count < WEFT_MAX_SPAN_FACES;) {
        layout->faces[layout->face_count++] = next;
        if (!font)
            return true;
        font = entry_at(state, font)->fallback;
        next = scale_to_match(face_of(state, font), first);
    }
    return weft_fail_with_too_many_styles();
}
