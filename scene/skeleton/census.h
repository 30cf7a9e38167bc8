/* What the inspector asks of skeletons, in builds with and without them. */
#ifndef WEFT_CENSUS_H
#define WEFT_CENSUS_H

#include <jansson.h>

struct weft_scene;

/* An array with what each skeleton gave to the last frame, or NULL. */
json_t *weft_json_skeletons(const struct weft_scene *scene);

#endif
