/* Stands in for the EGL library of a machine with a GPU. It lists a hardware device before those of
 * the real library, and says on standard error which kind is opened. Mesa draws for either. */
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef __eglMustCastToProperFunctionPointerType egl_function;

static char hardware;

static egl_function real(const char *name)
{
    egl_function (*get_function)(const char *name);
    void *address = dlsym(dlopen("libEGL.so.1", RTLD_NOW), "eglGetProcAddress");
    memcpy(&get_function, &address, sizeof address);
    return get_function(name);
}

static EGLBoolean query_devices(EGLint capacity, EGLDeviceEXT *devices, EGLint *count)
{
    devices[0] = &hardware;
    EGLBoolean ok =
        ((PFNEGLQUERYDEVICESEXTPROC)real("eglQueryDevicesEXT"))(capacity - 1, devices + 1, count);
    ++*count;
    return ok;
}

static const char *query_string(EGLDeviceEXT device, EGLint name)
{
    if (device == &hardware)
        return "EGL_EXT_device_drm";
    return ((PFNEGLQUERYDEVICESTRINGEXTPROC)real("eglQueryDeviceStringEXT"))(device, name);
}

static EGLDisplay get_display(EGLenum platform, void *device, const EGLint *attributes)
{
    EGLDeviceEXT devices[16];
    EGLint count;
    if (device != &hardware && getenv("ONLY_HARDWARE"))
        return EGL_NO_DISPLAY;
    (void)fprintf(stderr, "opened the %s device\n",
                  strstr(query_string(device, EGL_EXTENSIONS), "software") ? "software"
                                                                           : "hardware");
    if (device == &hardware && query_devices(16, devices, &count))
        device = devices[count - 1];
    return ((PFNEGLGETPLATFORMDISPLAYEXTPROC)real("eglGetPlatformDisplayEXT"))(platform, device,
                                                                               attributes);
}

egl_function eglGetProcAddress(const char *procname)
{
    if (strcmp(procname, "eglQueryDevicesEXT") == 0)
        return (egl_function)query_devices;
    if (strcmp(procname, "eglQueryDeviceStringEXT") == 0)
        return (egl_function)query_string;
    return strcmp(procname, "eglGetPlatformDisplayEXT") == 0 ? (egl_function)get_display
                                                             : real(procname);
}
