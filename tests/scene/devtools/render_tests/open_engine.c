/* Opens a headless engine for test_device.sh: with an argument, as a test does. */
#include <weft/test.h>

int main(int argc, char **argv)
{
    (void)argv;
    weft_engine engine = argc > 1 ? weft_test_create(NULL)
                                  : weft_engine_create(&(weft_engine_desc){.headless = true});
    return weft_engine_destroy(engine) ? 0 : 1;
}
