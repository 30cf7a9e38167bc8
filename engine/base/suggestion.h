/* "Did you mean" suggestions. Start with the name that was not found, consider each known name in
 * turn, and append the resulting text to the error message. */
#ifndef ENGINE_BASE_SUGGESTION_H
#define ENGINE_BASE_SUGGESTION_H

#include <stddef.h>

enum {
    WEFT_LONGEST_SUGGESTION = 96
};

typedef struct weft_suggestion {
    const char *wanted, *best;
    size_t distance;
    char text[WEFT_LONGEST_SUGGESTION + 24];
} weft_suggestion;

weft_suggestion weft_suggest_for(const char *wanted);

/* `name` may be NULL, and must outlive the suggestion. */
void weft_suggestion_consider(weft_suggestion *suggestion, const char *name);

/* Returns a suffix for a message, or "" if no name was close. */
const char *weft_suggestion_text(weft_suggestion *suggestion);

#endif
