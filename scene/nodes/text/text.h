/* The text module: labels, and the fonts and glyph atlas that a scene's labels share.
 *
 * A font is a chain of faces (face.h). When a label changes, characters.c decodes its text and
 * picks a face for each character. layout.c breaks the text into lines and positions the glyphs,
 * with shaper.c for TrueType faces. glyph_quads.c then makes a quad for each glyph, and atlas.c
 * rasterises the glyphs that it does not have yet. All of this happens in the scene's scratch
 * arrays, and only the finished quads are copied to the label. So a failed change leaves the label
 * as it was, and drawing a label only writes out its quads.
 *
 * Those plain quads are right for a label that is drawn opaque, at the screen's density. Before
 * each frame, label_views.c gives other quads to any label that is magnified or must be flattened.
 */
#ifndef SCENE_NODES_TEXT_TEXT_H
#define SCENE_NODES_TEXT_TEXT_H

#include "glyph_quads.h"
#include "scene/director/feature.h"
#include "scene/render/magnification.h"
#include "scene/render/node_failure.h"

enum {
    WEFT_MAX_TEXT = 1 << 20,    /* bytes */
    WEFT_LONG_LABEL_LINES = 128 /* see long_label.c */
};

typedef struct weft_font_entry {
    weft_face *face;
    char *path, *atlas; /* normalised; the path is "" for the built-in font */
    int variant;        /* the index of the face, or the built-in font's weight */
    uint32_t fallback;
    weft_filter filter;
    weft_distance_field distance_field;
    weft_watch *watch;
} weft_font_entry;

typedef WEFT_ARRAY(char) weft_text_bytes;
typedef WEFT_ARRAY(weft_text_attributes) weft_text_attribute_list;

/* The font and size of a span, or its icon. It holds a reference to each asset that it names. */
typedef struct weft_span_style {
    uint32_t has_font, font;
    float size;              /* 0 for the label's, or for the icon's own */
    uint32_t frame, texture; /* an icon is a frame, or else a whole texture */
} weft_span_style;

typedef WEFT_ARRAY(weft_span_style) weft_span_styles;

/* All that is read of a label before a frame in which it looks as it did. */
typedef struct weft_label_entry {
    uint32_t node;
    weft_raster_inputs inputs; /* for which its views were last updated */
    bool needs_update;         /* even if those stay the same */
} weft_label_entry;

typedef struct weft_text_state {
    weft_scene *scene;
    weft_pool fonts;
    weft_face *built_in;
    uint32_t last_serial;

    WEFT_ARRAY(weft_label_entry) labels;
    weft_indices long_labels; /* their nodes */
    uint64_t inputs_digest;   /* for which every label is up to date, or 0 */
    double time;              /* in seconds */

    weft_text_raster raster;
    size_t texels_in_use;  /* just after the atlas was last rebuilt */
    uint32_t crowd_size;   /* the number of labels then, if they were too many to magnify in full */
    float density;         /* for which the labels' plain quads were built */
    float overfull_area;   /* of all the labels then, if some were left out; or else 0 */
    bool has_blank_labels; /* because memory ran out */

    weft_text_layout layout;
    const struct weft_label *laid_out; /* the label that `layout` belongs to, or NULL */
    weft_glyph_quads geometry;
    weft_text_bytes bytes;
    weft_text_attribute_list colors;
} weft_text_state;

/* A label as some of the cameras see it. Scales are in pixels per unit of the label. */
typedef struct weft_label_view {
    bool has_geometry; /* or else the label's plain quads serve */
    bool is_settling;  /* its scale has changed lately */
    bool is_aligned;   /* its raster is exact, so its origin goes on a whole pixel */
    uint32_t cameras;
    float density, node_scale;
    float scale, raster_scale; /* at which it is drawn, and at which it is to be rasterised */
    double rest_time;          /* when it stops settling */
    weft_raster_desc built;
    weft_glyph_quads geometry;
} weft_label_view;

typedef struct weft_paragraph {
    uint32_t offset, line;
    float width_before; /* of the widest line */
} weft_paragraph;

typedef struct weft_paragraph_range {
    uint32_t first, end;
} weft_paragraph_range;

typedef struct weft_label {
    weft_text_state *state;
    uint32_t list_index;             /* in the state's `labels` */
    uint32_t node, font;             /* a font of 0 is the built-in one */
    weft_label_desc style;           /* its name, position, text, font and colour are not used */
    weft_text_bytes text;            /* followed by a NUL */
    weft_text_attribute_list colors; /* one for each byte, or none */
    weft_span_styles spans;
    size_t hidden;                           /* the bytes at the end that are not revealed yet */
    weft_glyph_quads geometry;               /* its plain quads */
    WEFT_ARRAY(weft_label_view) other_views; /* if cameras see it at different scales */
    weft_label_view view;
    weft_vec2 size;
    weft_rect box;
    uint32_t line_count;
    float line_height;
    WEFT_ARRAY(weft_paragraph) paragraphs; /* none unless it is long, */
    weft_paragraph_range window;           /* and then it has quads only for these */
} weft_label;

/* Everything from which a label is built. It may point into the label itself. */
typedef struct weft_label_content {
    const weft_label_desc *style;
    uint32_t font;
    const char *text;
    size_t length;
    const weft_text_attributes *colors;
    const weft_span_style *spans;
    uint32_t span_count;
    size_t hidden; /* the bytes at the end that are not revealed yet */
} weft_label_content;

extern const weft_node_class weft_label_class;

/* text.c. Creates the state on first use. NULL after a report. */
weft_text_state *weft_text_state_of(weft_scene *scene);

/* Clears the atlas and builds every label again. If memory runs out, the next frame tries again. */
bool weft_text_rebuild_all(weft_scene *scene, weft_text_state *state);

/* fonts.c */

/* Turns a handle into an index. A null handle gives 0, the built-in font. */
bool weft_font_resolve(weft_text_state *state, weft_font font, uint32_t *index);
void weft_font_retain(weft_text_state *state, uint32_t font);
void weft_font_release(weft_text_state *state, uint32_t font);
void weft_fonts_free(weft_text_state *state);

/* Returns `size`, or the font's default size if that is 0. */
float weft_font_size_or_default(const weft_text_state *state, uint32_t font, float size);

/* Adds the font's chain to the layout's faces, scaled to `size`. A size of 0 is the font's default.
 */
bool weft_font_add_layout_faces(weft_text_state *state, uint32_t font, float size);

/* label.c */

/* NULL after a report. */
weft_label *weft_label_of(weft_node node);
weft_label_content weft_label_content_of(const weft_label *label);
bool weft_check_text_length(size_t length);
bool weft_check_text_style(const weft_label_desc *style);

/* Into the state's layout. */
bool weft_text_lay_out(weft_text_state *state, weft_label_content content);

/* Lays out the content and makes it the label's. A failure leaves the label as it was. */
bool weft_label_rebuild(weft_label *label, weft_label_content content);

/* The label's layout, which is valid until any label changes. NULL after a report. */
const weft_text_layout *weft_label_layout(const weft_label *label);

/* Gives the label all that the descriptor says but its name, position and colour. */
bool weft_label_assign(weft_label *label, const weft_label_desc *desc);

/* spans.c */

bool weft_fail_with_too_many_styles(void);

/* Gives the state's layout the faces of the content, and of each of its spans. */
bool weft_spans_set_layout_faces(weft_text_state *state, weft_label_content content);
void weft_spans_retain(weft_text_state *state, const weft_span_style *spans, uint32_t count);
void weft_spans_release(weft_text_state *state, const weft_span_style *spans, uint32_t count);

/* markup.c */

/* Replaces the label's text, or appends to it. Files are named from `base`, a file, unless that is
 * NULL. */
bool weft_label_take_markup(weft_label *label, const char *markup, bool appends, const char *base);

/* long_label.c */

/* The first makes room for the second, which makes the label a long one, with this whole layout. */
bool weft_long_label_reserve(weft_label *label, const weft_text_layout *layout);
void weft_long_label_index(weft_label *label, const weft_text_layout *layout);
void weft_long_label_forget(weft_label *label);

/* Into the state's layout, whose characters have these colours. */
bool weft_long_label_lay_out_window(const weft_label *label, const weft_text_attributes **colors);

/* `text` ends in a NUL, and is not the label's own. */
bool weft_long_label_append(weft_label *label, const char *text, size_t length, weft_color color);

/* Moves the windows to follow the cameras. One that cannot be built stays blank. */
bool weft_long_labels_update(weft_text_state *state);

/* label_views.c */

/* Follows every label's scale, opacity and cameras, and builds the quads that have become due. */
bool weft_labels_update_views(weft_text_state *state);

/* Builds those of one label's views that are out of date. It then gives a change notice if there
 * were any, or if `has_changed`. The plain quads serve for a view that cannot be built. False only
 * when memory has run out, and then the next update tries again. */
bool weft_label_build_views(weft_label *label, bool has_changed);
void weft_label_clear_views(weft_label *label);
void weft_label_free_views(weft_label *label);

/* Within a draw function: the view of the camera that is drawing. */
weft_label_view *weft_label_drawing_view(weft_label *label);

extern const weft_feature weft_text_feature;

#endif
