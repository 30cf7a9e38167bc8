/* Whole files in and out: from the disk, or from an engine's mounts ahead of it. Failures name no
 * path; callers enter the file as a place first. `mounts` may be NULL, which also leaves out the
 * asset folder. */
#ifndef ENGINE_IO_FILE_H
#define ENGINE_IO_FILE_H

#include "mounts.h"

enum {
    WEFT_MAX_FILE_SIZE = 256 << 20,
    WEFT_MAX_PATH = 4096
};

/* Where on the disk to seek the file: its place in the asset folder, spelled in `buffer`, if it is
 * there, and else `path` itself. */
const char *weft_file_locate(const weft_mounts *mounts, const char *path,
                             char buffer[WEFT_MAX_PATH]);

bool weft_file_exists(const weft_mounts *mounts, const char *path);
bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes);

/* The user's own folder for the program, which is made if need be. */
bool weft_file_user_folder(const char *program, char folder[WEFT_MAX_PATH]);

bool weft_check_file_size(uint64_t size);

/* Drops a UTF-8 byte-order mark, and refuses what cannot be UTF-8 text. */
bool weft_bytes_as_text(weft_bytes *bytes);

/* Returns the first line of `*rest`, cut off in place at its LF, CRLF or CR. `*rest` moves on to
 * the next, or becomes NULL if nothing ended this one. */
char *weft_cut_line(char **rest);

/* Replaces the file in one step, or leaves it as it was. `path` need not be clean. */
bool weft_file_write(const char *path, const void *data, size_t size);

/* The same even if the power fails, for which it waits on the disk. */
bool weft_file_write_durably(const char *path, const void *data, size_t size);

#endif
