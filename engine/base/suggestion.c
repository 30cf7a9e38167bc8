/* Finds the closest name by Levenshtein distance, ignoring ASCII case. */
#include "suggestion.h"

#include <SDL_stdinc.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

weft_suggestion weft_suggest_for(const char *wanted)
{
    /* A long name may be up to four edits away, which is enough for a forgotten ".png". */
    size_t length = strlen(wanted);
    return (weft_suggestion){wanted, .distance = length < 3 ? 2 : length < 8 ? 3 : 5};
}

static size_t edit_distance(const char *a, const char *b, size_t b_length)
{
    size_t row[WEFT_LONGEST_SUGGESTION + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (; *a; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replaced =
                diagonal + (SDL_tolower((unsigned char)*a) != SDL_tolower((unsigned char)b[j - 1]));
            diagonal = row[j];
            row[j] = SDL_min(replaced, SDL_min(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

void weft_suggestion_consider(weft_suggestion *suggestion, const char *name)
{
    size_t length = name ? strlen(name) : 0, wanted_length = strlen(suggestion->wanted);
    if (!length || length > WEFT_LONGEST_SUGGESTION || wanted_length > WEFT_LONGEST_SUGGESTION)
        return;
    bool lacks_extension =
        strncmp(name, suggestion->wanted, wanted_length) == 0 && name[wanted_length] == '.';
    size_t distance = lacks_extension ? 1 : edit_distance(suggestion->wanted, name, length);
    if (distance < suggestion->distance) {
        suggestion->distance = distance;
        suggestion->best = name;
    }
}

const char *weft_suggestion_text(weft_suggestion *suggestion)
{
    if (!suggestion->best)
        return "";
    (void)snprintf(suggestion->text, sizeof suggestion->text, " (did you mean \"%s\"?)",
                   suggestion->best);
    return suggestion->text;
}
