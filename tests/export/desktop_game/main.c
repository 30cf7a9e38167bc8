/* An exported program that needs no player. It prints each asset that its arguments name, draws a
 * frame with no window, and counts its runs in a save. */
#include <weft/weft.h>

#include <stdio.h>

int main(int argc, char **argv)
{
    weft_engine engine = weft_engine_create(&(weft_engine_desc){.headless = true});
    for (int i = 1; i < argc; i++) {
        weft_file_data data = weft_file_data_load(engine, argv[i]);
        printf("%zu %s\n", data.size, data.bytes ? data.bytes : "missing");
        weft_file_data_destroy(data);
    }
    weft_save save = weft_save_open(engine, &(weft_save_desc){"игра", .folder = "Сохранения"});
    double runs = weft_save_number(save, "runs", 0) + 1;
    printf("run %g\n", runs);
    bool ok = weft_save_set_number(save, "runs", runs) && weft_save_write(save) &&
              weft_director_step(engine, 0);
    weft_engine_destroy(engine);
    return ok ? 0 : 1;
}
