/* The "test" key of a scene file: the terms on which it passes. */
#ifndef SCENE_FILE_TEST_SETTINGS_H
#define SCENE_FILE_TEST_SETTINGS_H

#include <stdbool.h>

struct json_t;

typedef struct weft_test_settings {
    double time;
    int frames;
    int channel_tolerance, pixel_tolerance;
    int max_draws, max_uploaded_bytes; /* -1 is no limit */
} weft_test_settings;

#define WEFT_DEFAULT_TEST_SETTINGS ((weft_test_settings){.max_draws = -1, .max_uploaded_bytes = -1})

/* A weft_value_fn whose context is a weft_test_settings. */
bool weft_read_test_settings(struct json_t *value, void *context);

#endif
