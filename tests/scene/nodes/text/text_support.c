/* Fixtures and measures for the tests of text. */
#include "text_support.h"

void mount_page(const char *path, weft_color color)
{
    weft_color pixels[32 * 32];
    for (size_t i = 0; i < COUNT_OF(pixels); i++)
        pixels[i] = color;
    mount_image(path, (weft_image){32, 32, pixels});
}

weft_font block_font(void)
{
    static const unsigned wide[] = {U'你', U'好', U'世', U'界', U'。', U'再',
                                    U'见', U'「', U'」', U'あ', U'っ'};
    static char text[16384];
    int length = sprintf(text, "info size=10\ncommon lineHeight=10 base=9\n"
                               "page id=0 file=\"block.png\"\n");
    for (unsigned i = 0; i < 95 + COUNT_OF(wide); i++) {
        int advance = i < 95 ? 5 : 10;
        length += sprintf(text + length,
                          "char id=%u x=1 y=1 width=%d height=8 xoffset=0 yoffset=1 xadvance=%d\n",
                          i < 95 ? ' ' + i : wide[i - 95], i ? advance - 1 : 0, advance);
    }
    mount_page("block.png", WHITE);
    mount_text("block.fnt", text);
    return FONT(.path = "block.fnt");
}

weft_rect ink_of(weft_image image)
{
    float left = INFINITY, top = INFINITY, right = 0, bottom = 0;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            if (image.pixels[y * image.width + x].a < 128)
                continue;
            left = fminf(left, (float)x);
            top = fminf(top, (float)y);
            right = fmaxf(right, (float)x + 1);
            bottom = (float)y + 1;
        }
    }
    return right > 0 ? (weft_rect){left, top, right - left, bottom - top} : (weft_rect){0};
}

float ink_area(weft_image image)
{
    long sum = 0;
    for (int i = 0; i < image.width * image.height; i++)
        sum += image.pixels[i].a;
    return (float)sum / 255;
}

void check_rect(weft_rect actual, weft_rect expected, const char *file, int line)
{
    if (fabsf(actual.x - expected.x) + fabsf(actual.y - expected.y) +
            fabsf(actual.width - expected.width) + fabsf(actual.height - expected.height) <
        1e-3f)
        return;
    print_error("the rectangle is %g, %g, %g x %g\n", (double)actual.x, (double)actual.y,
                (double)actual.width, (double)actual.height);
    _fail(file, line);
}

weft_image render_label(weft_node label)
{
    draw();
    assert_true(weft_node_destroy(label));
    return weft_renderer_read_pixels(engine);
}

int label_difference(weft_node label, weft_node other)
{
    weft_node_set_visible(other, false);
    weft_image first = render_label(label);
    weft_node_set_visible(other, true);
    weft_image second = render_label(other);
    assert_true(ink_area(first) > 0);
    int difference = image_difference(first, second);
    weft_image_destroy(first);
    weft_image_destroy(second);
    return difference;
}

const char *lines_of(weft_node label)
{
    static char lines[1024];
    const char *text = weft_label_text(label);
    size_t length = 0;
    for (size_t i = 0; text[i] && length < sizeof lines - 2; i++) {
        if (i && weft_label_caret(label, i).y > weft_label_caret(label, i - 1).y)
            lines[length++] = '|';
        lines[length++] = text[i];
    }
    lines[length] = '\0';
    return lines;
}
