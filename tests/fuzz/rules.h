/* What must hold whatever Weft is given: one message for a failure, no absurd allocation, and no
 * leak. A broken rule aborts. */
#ifndef WEFT_FUZZ_RULES_H
#define WEFT_FUZZ_RULES_H

#include "support.h"

/* Opens `engine`, under hooks that count its failures and its blocks of memory. */
void open_watched_engine(void);

/* No other watched engine may be open. */
void close_watched_engine(void);

/* The call must log one failure if it fails, and none if it does not. */
#define judge(call) (forget_failures(), check_outcome((call) != 0, #call))
bool check_outcome(bool succeeded, const char *call);

/* Returns how many were logged since the last time. */
int forget_failures(void);

/* Counts them as logged again. */
void note_failures(int count);

#endif
