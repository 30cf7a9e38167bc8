/* What a scene keeps for text, and what a label keeps. A change to a label runs
 *
 *     characters.c -> layout.c (line.c, shaper.c) -> lettering.c (atlas.c)
 *
 * in the scene's working arrays, and only the quads are copied to the label. */
#ifndef SCENE_NODES_TEXT_TEXT_H
#define SCENE_NODES_TEXT_TEXT_H

#include "lettering.h"
#include "scene/director/feature.h"

enum {
    WEFT_MAX_TEXT = 1 << 20 /* bytes */
};

typedef struct weft_font_entry {
    weft_face *face;
    char *path;  /* clean; "" for the built-in font */
    int variant; /* the index of the face, or the built-in font's weight */
    uint32_t fallback;
    weft_filter filter;
} weft_font_entry;

typedef WEFT_ARRAY(char) weft_text_bytes;
typedef WEFT_ARRAY(weft_color) weft_text_colors;

typedef struct weft_text_state {
    weft_scene *scene;
    weft_pool fonts;
    weft_face *built_in;
    uint32_t last_serial;

    weft_glyph_atlas atlas;
    size_t texels_in_use; /* when the atlas was last made afresh */
    float density;        /* that the labels are lettered for */
    bool has_blank_labels;

    weft_text_layout layout;
    const struct weft_label *laid_out; /* whose layout that is, if anyone's */
    weft_lettering lettering;
    weft_text_bytes bytes;
    weft_text_colors colors;
} weft_text_state;

typedef struct weft_label {
    weft_text_state *state;
    uint32_t node, font;     /* a font of 0 is the built-in one */
    weft_label_desc style;   /* its name, position, text, font and colour are not used */
    weft_text_bytes text;    /* followed by a NUL */
    weft_text_colors colors; /* one for each byte, or none */
    weft_lettering lettering;
    weft_vec2 size;
    weft_rect box;
    uint32_t line_count;
} weft_label;

/* What a label is to become. It may point into the label. */
typedef struct weft_label_draft {
    const weft_label_desc *style;
    uint32_t font;
    const char *text;
    size_t length;
    const weft_color *colors;
} weft_label_draft;

extern const weft_node_class weft_label_class;

/* text.c. NULL after a report. */
weft_text_state *weft_text_state_of(weft_scene *scene);

/* fonts.c */

/* Turns a handle into an index, and none into 0. */
bool weft_font_resolve(weft_text_state *state, weft_font font, uint32_t *index);
void weft_font_retain(weft_text_state *state, uint32_t font);
void weft_font_release(weft_text_state *state, uint32_t font);
void weft_fonts_free(weft_text_state *state);

/* Gives the layout the font's chain of faces, at a size of 0 or more. */
void weft_font_choose(weft_text_state *state, uint32_t font, float size);

/* label.c */

/* NULL after a report. */
weft_label *weft_label_of(weft_node node);
weft_label_draft weft_label_as_draft(const weft_label *label);
bool weft_check_text_length(size_t length);
bool weft_check_text_style(const weft_label_desc *style);

/* Makes the label so, or leaves it as it was. */
bool weft_label_become(weft_label *label, weft_label_draft draft);
void weft_label_drop_runs(weft_label *label);

/* Valid until any label changes; NULL after a report. */
const weft_text_layout *weft_label_layout(const weft_label *label);

extern const weft_feature weft_text_feature;

#endif
