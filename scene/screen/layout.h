/* Where the design lies in the framebuffer. */
#ifndef WEFT_SCREEN_LAYOUT_H
#define WEFT_SCREEN_LAYOUT_H

#include <weft/screen.h>

struct weft_scene;

typedef struct weft_layout {
    weft_affine to_pixels; /* from design units; it only scales and moves */
    weft_rect pixels;      /* all but the bars */
    weft_rect area;        /* the same, in design units */
} weft_layout;

weft_layout weft_screen_layout(const struct weft_scene *scene);

/* Pixels to a design unit, along the axis that has more. */
float weft_scene_density(const struct weft_scene *scene);

bool weft_check_screen(const weft_screen_desc *screen);

#endif
