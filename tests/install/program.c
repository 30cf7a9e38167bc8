/* A user's program, in what C and C++ have in common. It saves a red square on blue as out.png.
 * Two of its names are also Weft's private ones, and must neither clash with nor replace them. */
#include <weft/test.h>

#include <stdio.h>
#include <string.h>

int stbi_write_png_to_mem, gladLoadGLContext;

int main(void)
{
    const weft_color red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};
    weft_rect_desc square;
    memset(&square, 0, sizeof square);
    square.size.x = square.size.y = 8;
    square.color = red;
    weft_reference_desc out;
    memset(&out, 0, sizeof out);
    out.path = "out.png";
    out.update = true;

    weft_engine engine = weft_test_create(NULL);
    bool ok = weft_scene_set_background(engine, blue) &&
              weft_rect_create(weft_scene_root(engine), &square).id && weft_test_step(engine, 0) &&
              weft_test_pixel(engine, 7, 7, red, 0) && weft_test_pixel(engine, 8, 8, blue, 0) &&
              weft_test_image(engine, &out);
    weft_engine_destroy(engine);
    puts(weft_version());
    return ok ? 0 : 1;
}
