/* Users' shaders. A shader is a fragment program with its own uniform values. Shaders of one source
 * share the compiled program, and share draws whenever their values are equal.
 *
 * The source is GLSL that suits both 3.30 and ES 3.00, with no #version line. It defines
 *
 *     vec4 shade(vec2 uv, vec4 color) { return texture(weft_texture, uv) * color; }
 *
 * where the texture, the colour and the result are all premultiplied. */
#ifndef WEFT_SHADER_H
#define WEFT_SHADER_H

#include <weft/texture.h>

typedef struct weft_shader {
    uint64_t id;
} weft_shader;

typedef struct weft_shader_desc {
    const char *path;   /* a file of source */
    const char *source; /* or the source itself */
} weft_shader_desc;

/* Uniforms start at zero, and extra textures as opaque white. */
WEFT_API weft_shader weft_shader_create(weft_engine engine, const weft_shader_desc *desc);

WEFT_API bool weft_shader_destroy(weft_shader shader);

/* Sets a float, int or bool scalar, vector, matrix (by columns) or array. `count` is the number of
 * values, which for an array may cover only its first elements. A frame is drawn with the values
 * that stand when it ends, so this fails inside a custom command. */
WEFT_API bool weft_shader_set_uniform(weft_shader shader, const char *name, const float *values,
                                      size_t count);

/* Sets one of up to seven sampler2D uniforms beside weft_texture. */
WEFT_API bool weft_shader_set_texture(weft_shader shader, const char *name, weft_texture texture);

#endif
