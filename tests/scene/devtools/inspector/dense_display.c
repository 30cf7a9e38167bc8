/* Preloaded to stand in for a display of two pixels per point, which an X server never is. */
#include <SDL.h>

void SDL_GetWindowSize(SDL_Window *window, int *w, int *h)
{
    int density = SDL_GetWindowFlags(window) & SDL_WINDOW_ALLOW_HIGHDPI ? 2 : 1, width, height;
    SDL_GL_GetDrawableSize(window, &width, &height);
    if (w)
        *w = width / density;
    if (h)
        *h = height / density;
}
