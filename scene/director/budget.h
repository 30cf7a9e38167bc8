/* The limits on one frame that a scene file or a recording's checkpoint states, and that a render
 * test checks. */
#ifndef SCENE_DIRECTOR_BUDGET_H
#define SCENE_DIRECTOR_BUDGET_H

enum {
    WEFT_BUDGET_DRAWS,
    WEFT_BUDGET_UPLOADED_BYTES,
    WEFT_BUDGET_OVERDRAW,
    WEFT_BUDGET_TEXTURE_BYTES,
    WEFT_BUDGETS
};

/* Their names in both formats. */
#define WEFT_BUDGET_KEYS "max_draws", "max_uploaded_bytes", "max_overdraw", "max_texture_bytes"

typedef struct weft_budget {
    double limits[WEFT_BUDGETS]; /* negative where there is none */
} weft_budget;

#define WEFT_NO_BUDGET                                                                             \
    {                                                                                              \
        {                                                                                          \
            -1, -1, -1, -1                                                                         \
        }                                                                                          \
    }

#endif
