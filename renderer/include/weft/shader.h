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

/* Creates a shader. Its uniforms start at zero, and its extra textures as opaque white. */
WEFT_API weft_shader weft_shader_create(weft_engine engine, const weft_shader_desc *desc);

WEFT_API bool weft_shader_destroy(weft_shader shader);

/* Sets a float, int or bool scalar, vector, matrix (by columns) or array. `count` is the number of
 * values, which for an array may cover only its first elements. Each command is drawn with the
 * values that its shader had when the command was submitted. Fails inside a custom command. */
WEFT_API bool weft_shader_set_uniform(weft_shader shader, const char *name, const float *values,
                                      size_t count);

/* Copies a uniform's first `count` values to `values`; `count` follows the same rules as when they
 * are set. Array elements that the compiler removed, because the shader never reads them, are 0. */
WEFT_API bool weft_shader_uniform(weft_shader shader, const char *name, float *values,
                                  size_t count);

/* Sets one of up to seven sampler2D uniforms besides weft_texture. Like any other value, it applies
 * to the commands that are submitted afterwards. */
WEFT_API bool weft_shader_set_texture(weft_shader shader, const char *name, weft_texture texture);

/* The texture of a sampler2D uniform, or none if it has not been set. */
WEFT_API weft_texture weft_shader_texture(weft_shader shader, const char *name);

#endif
