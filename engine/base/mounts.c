/* Keeps files in memory, by path. */
#include "mounts.h"

#include "size_limits.h"

#include <string.h>

static weft_mount *find_mount(const weft_mounts *mounts, const char *path)
{
    if (!mounts)
        return NULL;
    weft_hash_map_search search = weft_hash_map_find(&mounts->by_path, weft_hash_text(path));
    for (uint32_t number; (number = weft_hash_map_next(&search));) {
        if (strcmp(mounts->files.items[number - 1].path, path) == 0)
            return &mounts->files.items[number - 1];
    }
    return NULL;
}

static void free_mount(weft_mount mount)
{
    weft_free(mount.path);
    weft_free(mount.bytes.data);
    weft_free(mount.image.pixels);
}

/* On success, `mounts` owns the memory that `mount` points to. */
static bool store_mount(weft_mounts *mounts, weft_mount mount)
{
    weft_mount *old = find_mount(mounts, mount.path);
    if (old) {
        free_mount(*old);
        *old = mount;
        return true;
    }
    return weft_array_make_room(&mounts->files, 1) &&
           weft_hash_map_insert(&mounts->by_path, weft_hash_text(mount.path),
                                mounts->files.count + 1) &&
           weft_array_push(&mounts->files, mount);
}

bool weft_mounts_add(weft_mounts *mounts, const char *path, const void *data, size_t size)
{
    if (!weft_check_file_size(size))
        return false;
    weft_mount mount = {weft_copy_text(path), .bytes = {weft_copy_bytes(data, size), size},
                        .revision = weft_mounts_revision(mounts, path) + 1};
    if (mount.path && mount.bytes.data && store_mount(mounts, mount))
        return true;
    free_mount(mount);
    return false;
}

bool weft_mounts_add_preloaded(weft_mounts *mounts, weft_mount preloaded)
{
    weft_mount *old = find_mount(mounts, preloaded.path);
    if (old && !old->is_preloaded) {
        /* The file may have been mounted again while this copy was being decoded. */
        if (!old->image.pixels && old->bytes.size == preloaded.bytes.size &&
            memcmp(old->bytes.data, preloaded.bytes.data, preloaded.bytes.size) == 0) {
            old->image = preloaded.image;
            preloaded.image.pixels = NULL;
        }
        free_mount(preloaded);
        return true;
    }
    preloaded.is_preloaded = true;
    if (preloaded.image.pixels) {
        weft_free(preloaded.bytes.data);
        preloaded.bytes.data = NULL;
    }
    if (store_mount(mounts, preloaded))
        return true;
    free_mount(preloaded);
    return false;
}

void weft_mounts_drop_preloaded(weft_mounts *mounts)
{
    for (uint32_t i = 0; i < mounts->files.count; i++) {
        weft_mount *mount = &mounts->files.items[i];
        weft_free(mount->image.pixels);
        mount->image.pixels = NULL;
        if (mount->is_preloaded) {
            weft_free(mount->bytes.data);
            mount->bytes.data = NULL;
        }
    }
}

const weft_bytes *weft_mounts_bytes(const weft_mounts *mounts, const char *path)
{
    const weft_mount *mount = find_mount(mounts, path);
    return mount && mount->bytes.data ? &mount->bytes : NULL;
}

uint32_t weft_mounts_revision(const weft_mounts *mounts, const char *path)
{
    const weft_mount *mount = find_mount(mounts, path);
    return mount ? mount->revision : 0;
}

bool weft_mounts_read(const weft_mounts *mounts, const char *path, weft_bytes *bytes)
{
    weft_mount *mount = find_mount(mounts, path);
    *bytes = mount->bytes;
    if (mount->is_preloaded)
        mount->bytes.data = NULL;
    else
        bytes->data = weft_copy_bytes(bytes->data, bytes->size);
    return bytes->data != NULL;
}

weft_image weft_mounts_take_image(const weft_mounts *mounts, const char *path)
{
    weft_mount *mount = find_mount(mounts, path);
    if (!mount)
        return (weft_image){0};
    weft_image image = mount->image;
    mount->image = (weft_image){0};
    return image;
}

void weft_mounts_free(weft_mounts *mounts)
{
    for (uint32_t i = 0; i < mounts->files.count; i++)
        free_mount(mounts->files.items[i]);
    weft_free(mounts->folder);
    weft_array_free(&mounts->files);
    weft_hash_map_free(&mounts->by_path);
}
