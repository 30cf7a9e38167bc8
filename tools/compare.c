/* weft compare. */
#include "commands.h"

#include <stdio.h>

static void print_verdict(weft_image a, weft_image b, weft_comparison result)
{
    if (a.width != b.width || a.height != b.height) {
        printf("different: %d x %d against %d x %d\n", a.width, a.height, b.width, b.height);
        return;
    }
    if (!result.greatest) {
        printf("same: %d x %d\n", a.width, a.height);
        return;
    }
    printf("%s: %d of %d pixels wrong; a channel is off by up to %d",
           result.matches ? "within tolerance" : "different", result.wrong_pixels,
           a.width * a.height, result.greatest);
    weft_color p = a.pixels[result.first_y * a.width + result.first_x],
               q = b.pixels[result.first_y * a.width + result.first_x];
    if (result.wrong_pixels)
        printf("; the first, at (%d, %d), is #%02x%02x%02x%02x against #%02x%02x%02x%02x",
               result.first_x, result.first_y, p.r, p.g, p.b, p.a, q.r, q.g, q.b, q.a);
    putchar('\n');
}

int run_compare(const options *given)
{
    weft_image a = weft_image_load(given->operands[0]), b = weft_image_load(given->operands[1]);
    weft_image diff = {0};
    int status = EXIT_BAD_INPUT;
    if (a.pixels && b.pixels) {
        weft_comparison result = weft_image_compare_files(given->operands[0], given->operands[1],
                                                          given->tolerance, &diff);
        if (diff.pixels)
            print_verdict(a, b, result);
        if (diff.pixels && (!given->diff || weft_image_save(diff, given->diff)))
            status = result.matches ? 0 : EXIT_DIFFERENT;
    }
    weft_image_destroy(a);
    weft_image_destroy(b);
    weft_image_destroy(diff);
    return status;
}
