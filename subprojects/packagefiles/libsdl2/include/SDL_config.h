/* The parts of SDL that Weft uses. This replaces the header that SDL's configure script writes. */
#ifndef SDL_config_h_
#define SDL_config_h_

#if defined(__EMSCRIPTEN__)

#include "SDL_config_emscripten.h"

#undef HAVE_ICONV /* whose tables are larger than the rest of the C library */
#undef HAVE_ICONV_H
#undef SDL_AUDIO_DRIVER_DISK
#undef SDL_AUDIO_DRIVER_DUMMY
#undef SDL_LOADSO_DLOPEN
#undef SDL_VIDEO_OPENGL_EGL /* Weft makes its WebGL contexts itself */
#undef SDL_VIDEO_OPENGL_ES2
#undef SDL_VIDEO_RENDER_OGL_ES2
#define SDL_LOADSO_DISABLED 1
#define EM_JS_DEPS(tag, names) /* which this Emscripten lacks; see engine/platform/web/browser.js */

#elif defined(_WIN32)

#define HAVE_LIBC 1
#include "SDL_config_windows.h"

#undef HAVE_WINDOWS_GAMING_INPUT_H /* which this MinGW lacks */
#undef SDL_AUDIO_DRIVER_DSOUND
#undef SDL_HAPTIC_DINPUT
#undef SDL_HAPTIC_XINPUT
#undef SDL_JOYSTICK_HIDAPI
#undef SDL_JOYSTICK_RAWINPUT
#undef SDL_JOYSTICK_WGI
#undef SDL_VIDEO_DRIVER_DUMMY
#undef SDL_VIDEO_VULKAN
#define SDL_HAPTIC_DISABLED 1

#else

#include "SDL_config_linux.h"

#endif

#define SDL_LEAN_AND_MEAN 1
#define SDL_RENDER_DISABLED 1
#define SDL_SENSOR_DISABLED 1

#endif
