/* The "test" key of a scene file: the terms on which it passes. */
#ifndef WEFT_TERMS_H
#define WEFT_TERMS_H

#include <stdbool.h>

struct json_t;

typedef struct weft_test_terms {
    double time;
    int frames;
    int channel_tolerance, pixel_tolerance;
    int max_draws, max_uploaded_bytes; /* -1 is no limit */
} weft_test_terms;

#define WEFT_DEFAULT_TEST_TERMS ((weft_test_terms){.max_draws = -1, .max_uploaded_bytes = -1})

/* A weft_value_fn whose context is a weft_test_terms. */
bool weft_read_test_terms(struct json_t *value, void *context);

#endif
