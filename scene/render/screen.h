/* Where the design lies in the framebuffer. */
#ifndef SCENE_RENDER_SCREEN_H
#define SCENE_RENDER_SCREEN_H

#include <weft/screen.h>

struct weft_scene;

typedef struct weft_layout {
    weft_affine to_pixels; /* from design units; it only scales and moves */
    weft_rect pixels;      /* all but the bars */
    weft_rect area;        /* the same, in design units */
} weft_layout;

weft_layout weft_screen_layout(const struct weft_scene *scene);

bool weft_check_screen(const weft_screen_desc *screen);

#endif
