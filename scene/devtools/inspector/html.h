/* Self-contained HTML pages, for the inspector and for the reports of render tests. */
#ifndef SCENE_DEVTOOLS_INSPECTOR_HTML_H
#define SCENE_DEVTOOLS_INSPECTOR_HTML_H

#include "engine/io/string_builder.h"

#include <weft/image.h>

/* A data: URL, or NULL. */
json_t *weft_json_image(weft_image image);

/* Saves one self-contained page from NAME.html and NAME.js, whose script finds `data` in it. */
bool weft_save_page(const char *path, const char *name, const json_t *data);

#endif
