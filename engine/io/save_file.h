/* A save on the disk: {"weft_save": 1, "version": the game's own, "values": {...}}. */
#ifndef ENGINE_IO_SAVE_FILE_H
#define ENGINE_IO_SAVE_FILE_H

#include <weft/save.h>

#include <jansson.h>

typedef struct weft_save_file {
    char *path;
    bool is_in_memory; /* then the path only tells one save from another */
    int version, game_version;
    json_t *values;
} weft_save_file;

/* Sets the path, and whether it is in memory. */
bool weft_save_file_locate(weft_save_file *file, const weft_save_desc *desc, bool headless);

/* Sets the values and the version. */
bool weft_save_file_read(weft_save_file *file);
bool weft_save_file_write(weft_save_file *file);

#endif
