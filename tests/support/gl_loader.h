/* For programs that make a GL context of their own with SDL, and load it with glad. */
#ifndef WEFT_GL_LOADER_H
#define WEFT_GL_LOADER_H

#include <glad/gl.h>

#include <SDL.h>
#include <string.h>

/* ISO C has no cast from an object pointer to a function pointer. */
static inline GLADapiproc load_gl_function(const char *name)
{
    void *address = SDL_GL_GetProcAddress(name);
    GLADapiproc function;
    memcpy(&function, &address, sizeof function);
    return function;
}

#endif
