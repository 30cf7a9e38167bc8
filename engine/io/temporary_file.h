/* The temporary files through which other files are replaced atomically. Each is named .weft-*.tmp,
 * lies beside its target, and is locked for as long as it is being written. The system drops the
 * lock when a process dies, so an unlocked one is stale, and any process may delete it. */
#ifndef ENGINE_IO_TEMPORARY_FILE_H
#define ENGINE_IO_TEMPORARY_FILE_H

#include "engine/base/size_limits.h"

/* Creates one beside `target`, and stores its path. Returns a descriptor that holds the lock, so
 * close it only after renaming or removing the file. On failure, returns -1 and sets errno. */
int weft_temporary_file_create(const char *target, char path[WEFT_MAX_PATH]);

/* Deletes the stale ones beside `target`, as far as permissions allow. Reports nothing. */
void weft_temporary_files_sweep(const char *target);

#endif
