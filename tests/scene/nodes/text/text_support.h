/* Fixtures and measurements that the text tests share. */
#ifndef WEFT_TEST_TEXT_SUPPORT_H
#define WEFT_TEST_TEXT_SUPPORT_H

#include <weft/label.h>
#include <weft/screen.h>
#include <weft/test.h>

#include "support.h"

#define LABEL(...) weft_label_create(root, &(weft_label_desc){__VA_ARGS__})
#define FONT(...) weft_font_create(engine, &(weft_font_desc){__VA_ARGS__})
#define MEASURE(...) weft_label_measure(engine, &(weft_label_desc){__VA_ARGS__})

/* Mounts an image of 32 x 32 in one colour. */
void mount_page(const char *path, weft_color color);

/* A BMFont whose lines are 10 tall. Printable ASCII advances by 5, and a few Chinese and Japanese
 * characters by 10. Each but the space is a white block, 1 narrower than that and 8 tall. */
weft_font block_font(void);

/* The bounding box of the pixels that are at least half covered. */
weft_rect ink_of(weft_image image);

/* The sum of alpha, in whole pixels. */
float ink_area(weft_image image);

#define assert_rect(rect, x, y, width, height)                                                     \
    check_rect(rect, (weft_rect){x, y, width, height}, __FILE__, __LINE__)
void check_rect(weft_rect actual, weft_rect expected, const char *file, int line);

/* Draws a frame and destroys the label. The caller owns the image. */
weft_image render_label(weft_node label);

/* Draws each label by itself, destroys it, and returns the difference between the two images. Fails
 * if the first shows nothing. */
int label_difference(weft_node label, weft_node other);

/* The label's text with a "|" wherever the caret moves down. Valid until the next call. */
const char *lines_of(weft_node label);

#endif
