/* Compiles the built-in programs and users' programs, and moves uniform values into them. */
#include "device.h"

#include "embedded.h"
#include "engine/base/failure.h"

#include <stdio.h>
#include <stdlib.h>

extern const weft_embedded_file weft_shader_files[];

enum {
    LOG_CAPACITY = 2048,
    MAX_UNIFORM_VALUES = 1024 /* what GL 3.3 guarantees for a fragment shader */
};

static const struct uniform_type {
    GLenum type;
    uint32_t components;
    enum {
        FLOATS,
        INTEGERS,
        MATRIX,
        TEXTURE
    } family;
} uniform_types[] = {
    {GL_FLOAT, 1, FLOATS},       {GL_FLOAT_VEC2, 2, FLOATS}, {GL_FLOAT_VEC3, 3, FLOATS},
    {GL_FLOAT_VEC4, 4, FLOATS},  {GL_INT, 1, INTEGERS},      {GL_INT_VEC2, 2, INTEGERS},
    {GL_INT_VEC3, 3, INTEGERS},  {GL_INT_VEC4, 4, INTEGERS}, {GL_BOOL, 1, FLOATS},
    {GL_BOOL_VEC2, 2, FLOATS},   {GL_BOOL_VEC3, 3, FLOATS},  {GL_BOOL_VEC4, 4, FLOATS},
    {GL_FLOAT_MAT2, 4, MATRIX},  {GL_FLOAT_MAT3, 9, MATRIX}, {GL_FLOAT_MAT4, 16, MATRIX},
    {GL_SAMPLER_2D, 1, TEXTURE},
};

static bool fail_with_log(char *log)
{
    for (size_t length = strlen(log); length && log[length - 1] == '\n';)
        log[--length] = '\0';
    return weft_fail(WEFT_ERROR_SHADER, "the shader does not compile: %s", log);
}

static const char *text_of(const char *file)
{
    return weft_embedded_text(weft_shader_files, file);
}

static bool attach_stage(const weft_device *device, GLuint program, GLenum stage,
                         const char *defines, const char *head, const char *tail)
{
    const GladGLContext *gl = &device->gl;
    const char *parts[] = {device->gles
                               ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                 "precision highp sampler2D;\nprecision highp sampler2DArray;\n"
                                 "precision highp usampler2DArray;\n"
                               : "#version 330 core\n",
                           defines, head, "#line 1\n", tail};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, WEFT_COUNT_OF(parts), parts, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[LOG_CAPACITY] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || fail_with_log(log);
}

static bool link(const GladGLContext *gl, GLuint program)
{
    gl->LinkProgram(program);
    GLint linked = 0;
    char log[LOG_CAPACITY] = "";
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || fail_with_log(log);
}

static void assign_units(weft_device *device, GLuint program)
{
    static const char *const names[WEFT_TEXTURE_UNITS] = {
        [1] = "weft_normal_atlas",
        "weft_glow_atlas",
        [WEFT_FIRST_TABLE_UNIT] = "weft_node_table",
        "weft_image_table",
        "weft_geometry_table",
        "weft_entry_table",
        "weft_palette_table"};
    const GladGLContext *gl = &device->gl;
    GLint current = 0; /* may be the user's, in a borrowed context */
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &current);
    gl->UseProgram(program);
    for (int unit = 0; unit < WEFT_TEXTURE_UNITS; unit++) {
        if (names[unit])
            gl->Uniform1i(gl->GetUniformLocation(program, names[unit]), unit);
    }
    gl->UseProgram((GLuint)current);
}

static bool attach_stages(const weft_device *device, const weft_gpu_program *built,
                          const char *defines, const char *source)
{
    const char *placement = text_of("placement.glsl");
    const GLuint program = built->name;
    if (built->has_vertex_stage)
        return attach_stage(device, program, GL_VERTEX_SHADER, "#define WEFT_VERTEX_STAGE\n",
                            placement, source) &&
               attach_stage(device, program, GL_FRAGMENT_SHADER, "", "", source);
    return attach_stage(device, program, GL_VERTEX_SHADER, defines, placement,
                        text_of("triangles.vert")) &&
           attach_stage(device, program, GL_FRAGMENT_SHADER, defines, text_of("triangles.frag"),
                        source);
}

static bool build(weft_device *device, weft_gpu_program *program, const char *defines,
                  const char *source)
{
    const GladGLContext *gl = weft_gl_make_current(device);
    GLuint name = gl->CreateProgram();
    *program = (weft_gpu_program){
        .name = name, .has_vertex_stage = strstr(source, "#ifdef WEFT_VERTEX_STAGE") != NULL};
    if (!attach_stages(device, program, defines, source) || !link(gl, name))
        return false;
    program->view_location = gl->GetUniformLocation(name, "weft_view");
    program->target_location = gl->GetUniformLocation(name, "weft_target");
    program->route_location = gl->GetUniformLocation(name, "weft_route");
    program->cutoff_location = gl->GetUniformLocation(name, "weft_cutoff");
    program->texel_location = gl->GetUniformLocation(name, "weft_atlas_texel");
    program->jitter_location = gl->GetUniformLocation(name, "weft_jitter");
    program->bias_location = gl->GetUniformLocation(name, "weft_bias");
    assign_units(device, name);
    return true;
}

weft_gpu_program *weft_gl_built_in_program(weft_device *device, unsigned variant)
{
    weft_gpu_program *program = &device->built_in_programs[variant];
    if (program->name)
        return program;
    char defines[80];
    (void)snprintf(defines, sizeof defines, "%s%s%s",
                   variant & WEFT_VARIANT_ATLAS ? "#define WEFT_ATLAS\n" : "",
                   variant & WEFT_VARIANT_EFFECTS ? "#define WEFT_EFFECTS\n" : "",
                   variant & WEFT_VARIANT_LIT ? "#define WEFT_LIT\n" : "");
    if (build(device, program, defines, text_of("sprite.frag")))
        return program;
    weft_gpu_program_destroy(device, program);
    return NULL;
}

bool weft_device_prepare_plain_textures(weft_device *device)
{
    return weft_gl_built_in_program(device, 0) != NULL;
}

weft_gpu_program *weft_gl_scatter_program(weft_device *device)
{
    weft_gpu_program *program = &device->scatter_program;
    if (program->name)
        return program;
    const GladGLContext *gl = weft_gl_make_current(device);
    program->name = gl->CreateProgram();
    if (!attach_stage(device, program->name, GL_VERTEX_SHADER, "", "", text_of("scatter.vert")) ||
        !attach_stage(device, program->name, GL_FRAGMENT_SHADER, "", "", text_of("scatter.frag")) ||
        !link(gl, program->name)) {
        weft_gpu_program_destroy(device, program);
        return NULL;
    }
    program->texel_location = gl->GetUniformLocation(program->name, "texel");
    return program;
}

static bool add_uniform(const GladGLContext *gl, weft_gpu_program *program, GLuint index)
{
    char name[256] = "";
    GLint elements = 0;
    GLenum type = 0;
    gl->GetActiveUniform(program->name, index, sizeof name, NULL, &elements, &type, name);
    size_t length = strlen(name);
    bool is_array = length > 3 && strcmp(name + length - 3, "[0]") == 0;
    if (is_array)
        name[length - 3] = '\0';
    if (strncmp(name, "weft_", 5) == 0 || strncmp(name, "gl_", 3) == 0)
        return true;

    weft_uniform uniform = {.location = gl->GetUniformLocation(program->name, name),
                            .is_array = is_array,
                            .elements = (uint32_t)elements};
    while (uniform.type < WEFT_COUNT_OF(uniform_types) && uniform_types[uniform.type].type != type)
        uniform.type++;
    if (uniform.type == WEFT_COUNT_OF(uniform_types) || uniform.location < 0 ||
        (type == GL_SAMPLER_2D && elements > 1))
        return weft_fail(WEFT_ERROR_SHADER,
                         "Weft cannot set the uniform \"%s\": use float, int or bool scalars and "
                         "vectors, square matrices, arrays of those, or a sampler2D",
                         name);
    uniform.components = uniform_types[uniform.type].components;
    uniform.is_texture = type == GL_SAMPLER_2D;
    return weft_array_make_room(&program->uniforms, 1) && (uniform.name = weft_copy_text(name)) &&
           weft_array_push(&program->uniforms, uniform);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const weft_uniform *)a)->name, ((const weft_uniform *)b)->name);
}

/* Uniforms are sorted by name, so that material IDs do not depend on the driver's order. */
static bool lay_out_uniforms(const GladGLContext *gl, weft_gpu_program *program)
{
    GLint count = 0;
    gl->GetProgramiv(program->name, GL_ACTIVE_UNIFORMS, &count);
    for (GLint i = 0; i < count; i++) {
        if (!add_uniform(gl, program, (GLuint)i))
            return false;
    }
    if (program->uniforms.count)
        qsort(program->uniforms.items, program->uniforms.count, sizeof(weft_uniform),
              compare_names);

    uint32_t textures = 1;
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        weft_uniform *uniform = &program->uniforms.items[i];
        uniform->offset = program->value_count;
        program->value_count += uniform->components * uniform->elements;
        textures += uniform->is_texture;
    }
    return (textures <= WEFT_MAX_DRAW_TEXTURES && program->value_count <= MAX_UNIFORM_VALUES) ||
           weft_fail(WEFT_ERROR_LIMIT, "a shader can have %d extra textures and %d uniform values",
                     WEFT_MAX_DRAW_TEXTURES - 1, MAX_UNIFORM_VALUES);
}

/* A user's shader has one variant, which serves every scene and target. */
bool weft_gpu_program_create(weft_device *device, weft_gpu_program *program, const char *source)
{
    const char *defines = "#define WEFT_USER_SHADER\n#define WEFT_EFFECTS\n#define WEFT_LIT\n";
    if (build(device, program, defines, source) && lay_out_uniforms(&device->gl, program))
        return true;
    weft_gpu_program_destroy(device, program);
    return false;
}

void weft_gpu_program_destroy(weft_device *device, weft_gpu_program *program)
{
    weft_gl_make_current(device)->DeleteProgram(program->name);
    for (uint32_t i = 0; i < program->uniforms.count; i++)
        weft_free(program->uniforms.items[i].name);
    weft_array_free(&program->uniforms);
    *program = (weft_gpu_program){0};
}

static void load_numbers(const GladGLContext *gl, const weft_uniform *uniform, const float *numbers)
{
    const PFNGLUNIFORM1FVPROC floats[] = {gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv,
                                          gl->Uniform4fv};
    const PFNGLUNIFORM1IVPROC integers[] = {gl->Uniform1iv, gl->Uniform2iv, gl->Uniform3iv,
                                            gl->Uniform4iv};
    const PFNGLUNIFORMMATRIX2FVPROC matrices[] = {gl->UniformMatrix2fv, gl->UniformMatrix3fv,
                                                  gl->UniformMatrix4fv};
    GLsizei elements = (GLsizei)uniform->elements;
    if (uniform_types[uniform->type].family == FLOATS) {
        floats[uniform->components - 1](uniform->location, elements, numbers);
    } else if (uniform_types[uniform->type].family == MATRIX) {
        matrices[uniform->components / 8](uniform->location, elements, GL_FALSE, numbers);
    } else {
        GLint converted[MAX_UNIFORM_VALUES];
        for (uint32_t i = 0; i < uniform->components * uniform->elements; i++)
            converted[i] = (GLint)fmaxf(-2e9f, fminf(numbers[i], 2e9f));
        integers[uniform->components - 1](uniform->location, elements, converted);
    }
}

/* Extra textures use the units from 1 on, in the order of their uniforms. */
void weft_gl_load_values(const weft_device *device, const weft_gpu_program *program,
                         const weft_uniform_value *values)
{
    GLint unit = 1;
    for (uint32_t i = 0; i < program->uniforms.count; i++) {
        const weft_uniform *uniform = &program->uniforms.items[i];
        if (uniform->is_texture)
            device->gl.Uniform1i(uniform->location, unit++);
        else
            load_numbers(&device->gl, uniform, &values[uniform->offset].number);
    }
}
