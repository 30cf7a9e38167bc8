/* Finds the software device by EGL_EXT_device_enumeration and EGL_MESA_device_software. */
#include "software_device.h"

#include <SDL.h>

enum {
    MAX_DEVICES = 8, /* as many as SDL asks for */
    EGL_EXTENSIONS = 0x3055
};

static const char device_hint[] = "SDL_HINT_EGL_DEVICE";

typedef void (*egl_function)(void);
typedef unsigned (*query_devices_fn)(int32_t capacity, void **devices, int32_t *count);
typedef const char *(*query_device_string_fn)(void *device, int32_t name);

/* Returns -1 if there is none. */
static int find_device(void *library)
{
    egl_function (*get_function)(const char *name);
    void *address = SDL_LoadFunction(library, "eglGetProcAddress");
    if (!address)
        return -1;
    SDL_memcpy(&get_function, &address, sizeof address);
    query_devices_fn query_devices = (query_devices_fn)get_function("eglQueryDevicesEXT");
    query_device_string_fn query_string =
        (query_device_string_fn)get_function("eglQueryDeviceStringEXT");

    void *devices[MAX_DEVICES];
    int32_t count = 0;
    if (!query_devices || !query_string || !query_devices(MAX_DEVICES, devices, &count))
        return -1;
    for (int i = 0; i < count; i++) {
        const char *extensions = query_string(devices[i], EGL_EXTENSIONS);
        if (extensions && SDL_strstr(extensions, "EGL_MESA_device_software"))
            return i;
    }
    return -1;
}

void *weft_software_device_select(void)
{
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") != 0 || SDL_GetHint(device_hint))
        return NULL;
    const char *name = SDL_getenv("SDL_VIDEO_EGL_DRIVER");
    void *library = SDL_LoadObject(name ? name : "libEGL.so.1");
    int index = library ? find_device(library) : -1;
    char digits[12];
    if (index >= 0 && SDL_SetHint(device_hint, SDL_itoa(index, digits, 10)))
        return library;
    SDL_UnloadObject(library);
    return NULL;
}

void weft_software_device_deselect(void *library)
{
    if (library)
        SDL_ResetHint(device_hint);
    SDL_UnloadObject(library);
}
