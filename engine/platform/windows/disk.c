/* Files on Windows. A file is locked by being open, since no one can then open it exclusively. */
#include "engine/platform/disk.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

enum {
    SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
    REPLACE_ATTEMPTS = 10,
    REPLACE_PAUSE = 20 /* milliseconds */
};

const bool weft_disk_has_network_paths = true;

static int errno_of(DWORD error)
{
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
        return EACCES;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    case ERROR_INVALID_NAME:
        return EINVAL;
    default:
        return EIO;
    }
}

/* Opens a file or a folder without getting in anyone's way. */
static HANDLE open_to_ask(const char *path)
{
    return CreateFileA(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

weft_file_stamp weft_disk_stamp(const char *path)
{
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE)
        return (weft_file_stamp){0};
    BY_HANDLE_FILE_INFORMATION status = {0};
    GetFileInformationByHandle(file, &status);
    CloseHandle(file);
    return (weft_file_stamp){
        status.dwVolumeSerialNumber, join(status.nFileIndexHigh, status.nFileIndexLow),
        join(status.nFileSizeHigh, status.nFileSizeLow),
        join(status.ftLastWriteTime.dwHighDateTime, status.ftLastWriteTime.dwLowDateTime)};
}

bool weft_disk_is_link(const char *path)
{
    DWORD attributes = GetFileAttributesA(path);
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT);
}

const char *weft_disk_resolve_links(const char *path, char buffer[WEFT_MAX_PATH])
{
    HANDLE file = weft_disk_is_link(path) ? open_to_ask(path) : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return path;
    DWORD length = GetFinalPathNameByHandleA(file, buffer, WEFT_MAX_PATH, 0);
    CloseHandle(file);
    return length > 0 && length < WEFT_MAX_PATH ? buffer : path;
}

bool weft_disk_make_folder(const char *path)
{
    return _mkdir(path) == 0;
}

int weft_disk_create_locked(const char *path)
{
    HANDLE file =
        CreateFileA(path, GENERIC_WRITE, SHARE_ALL, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        errno = errno_of(GetLastError());
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)file, _O_WRONLY | _O_BINARY | _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(file);
    return descriptor;
}

void weft_disk_remove_unless_locked(const char *path)
{
    HANDLE file = CreateFileA(path, DELETE, 0, NULL, OPEN_EXISTING,
                              FILE_FLAG_DELETE_ON_CLOSE | FILE_FLAG_OPEN_REPARSE_POINT, NULL);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
}

void weft_disk_set_permissions(int descriptor, unsigned mode)
{
    (void)descriptor, (void)mode;
}

bool weft_disk_flush(int descriptor)
{
    return _commit(descriptor) == 0;
}

/* A file cannot be replaced while it is open, and a virus scanner opens each new one for a moment.
 */
bool weft_disk_replace(const char *from, const char *to)
{
    for (int attempt = 1;; attempt++) {
        if (MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
            return true;
        errno = errno_of(GetLastError());
        if (errno != EACCES || attempt == REPLACE_ATTEMPTS)
            return false;
        Sleep(REPLACE_PAUSE);
    }
}
