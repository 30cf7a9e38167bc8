/* Reads and writes whole files. A read looks in the engine's mounts, in the program's package, in
 * the asset folder, and then in the working directory. `mounts` may be NULL, which skips all but
 * the last. Error messages do not include the path, so callers push the file as an error context
 * first. */
#ifndef ENGINE_IO_FILE_H
#define ENGINE_IO_FILE_H

#include "engine/base/mounts.h"
#include "engine/base/size_limits.h"

/* Returns the path to open on disk. If the file is in the asset folder, that path is written to
 * `buffer`. Otherwise the result is `path` itself. */
const char *weft_file_locate(const weft_mounts *mounts, const char *path,
                             char buffer[WEFT_MAX_PATH]);

/* The path that `path` would have in the asset folder. False if it cannot be there. */
bool weft_file_asset_path(const weft_mounts *mounts, const char *path, char buffer[WEFT_MAX_PATH]);

/* Both add the path to the watches that are open. Given mounts, a read also finds a file whose name
 * differs only in letter case, with a warning. */
bool weft_file_exists(const weft_mounts *mounts, const char *path);
bool weft_file_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes);

/* A number that changes when a file or folder at this path is saved, created, removed or mounted.
 */
uint64_t weft_file_stamp_of(const weft_mounts *mounts, const char *path);

/* Adds the path to the watches that are open, for a load that is served from memory. */
void weft_file_watch(const weft_mounts *mounts, const char *path);

/* Finds the user's data folder for the program, and creates it if necessary. */
bool weft_file_user_folder(const char *program, char folder[WEFT_MAX_PATH]);

/* Removes a UTF-8 byte-order mark. Fails if the bytes contain a NUL, as UTF-16 does. */
bool weft_bytes_as_text(weft_bytes *bytes);

/* Returns the first line of `*rest`, terminated in place at its LF, CRLF or CR. `*rest` advances to
 * the next line, or becomes NULL if this one had no line ending. */
char *weft_cut_line(char **rest);

/* Replaces the file atomically, so a failure leaves it unchanged. `path` need not be normalised. */
bool weft_file_write(const char *path, const void *data, size_t size);

/* Like weft_file_write(), but also safe against a power failure, because it waits for the disk. */
bool weft_file_write_durably(const char *path, const void *data, size_t size);

#endif
