/* A small sample of every format and kind of node, which can be saved as different users would. */
#ifndef WEFT_TEST_FIXTURES_H
#define WEFT_TEST_FIXTURES_H

#include "support.h"

/* How files are saved. */
typedef struct habit {
    const char *name;
    const char *folder; /* within the scratch folder */
    bool crlf, byte_order_mark, backslashes;
} habit;

extern const habit clean_habit;

typedef struct sample {
    const char *name;
    const char *nodes; /* of a scene file, as text for save_text() */
} sample;

/* The list ends with a sample that has no name. */
extern sample samples[];

/* Saves all that the samples name, "game.json", "game.replay" and "tone.ogg" in the habit's folder.
 */
void save_fixtures(const habit *way);

/* In `text`, ' stands for ", and $ for a way to the file's own folder. Both give the path. */
const char *save_text(const habit *way, const char *name, const char *text);
const char *save_sample(const habit *way, const sample *which);

/* As the habit would spell it. Valid until the next call. */
const char *fixture_path(const habit *way, const char *name);

/* The same two for the clean habit. The first is a cmocka group's set-up. */
int save_clean_fixtures(void **state);
const char *fixture(const char *name);

/* Replaces `engine` and `root`. */
void renew_engine(void);

/* As ENGINE_TEST, but all its engines draw in one GL context, which makes renewing them quick. */
int open_borrower(void **state);
int close_borrower(void **state);
#define BORROWER_TEST(function)                                                                    \
    cmocka_unit_test_setup_teardown(function, open_borrower, close_borrower)

bool is_blank(weft_image image);

#endif
