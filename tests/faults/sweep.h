/* Runs a story once for each allocation that it makes, in a new engine, with that one failing. */
#ifndef WEFT_TEST_SWEEP_H
#define WEFT_TEST_SWEEP_H

#include "fixtures.h"

/* Gives the number of faults, having printed each. A leak is one. */
int sweep(const char *name, void (*story)(void));

#define SWEEP(test, story)                                                                         \
    TEST(test)                                                                                     \
    {                                                                                              \
        assert_int_equal(sweep(#story, story), 0);                                                 \
    }

/* The call succeeds, or else it reports a lack of memory and succeeds when it is made again. */
#define PERSIST(call)                                                                              \
    for (int attempt = 0; must_repeat(call, attempt, #call); attempt++)                            \
    continue
bool must_repeat(bool succeeded, int attempt, const char *call);

/* Draws, again if that reports a lack of memory, and demands the picture of the run with no
 * failure.
 */
void check_frame(void);

void demand(bool holds, const char *what);

/* Whether a failure was logged since the last look. It must be the lack of memory. */
bool take_reports(void);

#endif
