/* Reads emitters from cocos2d property lists and from .pex files. The two formats have the same
 * keys apart from case: <gravity x="1"/> is gravityx, and <speed value="1"/> is speed. */
#include "emitter_config.h"

#include "engine/io/fields.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The values as they appear in the file, before any conversion. */
typedef struct settings {
    weft_emitter_numbers n;
    float max_count, emitter_type, position_type, y_flipped, faces_heading;
    float source, destination; /* GL's blend factors */
} settings;

#define KEY(name, member)                                                                          \
    {                                                                                              \
        name, offsetof(settings, member)                                                           \
    }
/* NOLINTBEGIN(bugprone-macro-parentheses): a member designator takes none */
#define SPREAD(name, variance_name, member)                                                        \
    KEY(name, n.member.value), KEY(variance_name, n.member.variance)
#define COLOR(name, member)                                                                        \
    SPREAD(name "red", name "variancered", member[0]),                                             \
        SPREAD(name "green", name "variancegreen", member[1]),                                     \
        SPREAD(name "blue", name "varianceblue", member[2]),                                       \
        SPREAD(name "alpha", name "variancealpha", member[3])
/* NOLINTEND(bugprone-macro-parentheses) */

static const struct {
    const char *name;
    size_t offset;
} keys[] = {
    KEY("maxparticles", max_count),
    KEY("emissionrate", n.rate),
    KEY("duration", n.duration),
    KEY("emittertype", emitter_type),
    KEY("positiontype", position_type),
    KEY("ycoordflipped", y_flipped),
    KEY("rotationisdir", faces_heading),
    KEY("blendfuncsource", source),
    KEY("blendfuncdestination", destination),
    KEY("sourcepositionvariancex", n.area[0].variance),
    KEY("sourcepositionvariancey", n.area[1].variance),
    KEY("gravityx", n.gravity.x),
    KEY("gravityy", n.gravity.y),
    SPREAD("particlelifespan", "particlelifespanvariance", life),
    SPREAD("startparticlesize", "startparticlesizevariance", size),
    SPREAD("finishparticlesize", "finishparticlesizevariance", end_size),
    SPREAD("rotationstart", "rotationstartvariance", rotation),
    SPREAD("rotationend", "rotationendvariance", end_rotation),
    SPREAD("angle", "anglevariance", angle),
    SPREAD("speed", "speedvariance", speed),
    SPREAD("radialacceleration", "radialaccelvariance", radial),
    SPREAD("tangentialacceleration", "tangentialaccelvariance", tangential),
    SPREAD("maxradius", "maxradiusvariance", radius),
    SPREAD("minradius", "minradiusvariance", end_radius),
    SPREAD("rotatepersecond", "rotatepersecondvariance", orbit),
    COLOR("startcolor", color),
    COLOR("finishcolor", end_color),
};

typedef struct reader {
    settings settings;
    weft_designer_file *file;
    const char *tag; /* of the element being read; empty in a property list */
} reader;

/* Exporters write numbers as numbers, as strings and as Booleans. */
static bool read_number(const json_t *value, float *out)
{
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    if (json_is_boolean(value) || strcmp(text, "true") == 0 || strcmp(text, "false") == 0) {
        *out = json_is_true(value) || *text == 't';
        return true;
    }
    return json_is_string(value) ? weft_parse_numbers(text, " \t\r\n", out, 1)
                                 : weft_value_number(value, out);
}

static bool read_setting(reader *r, const char *name, const json_t *value)
{
    char key[40];
    (void)snprintf(key, sizeof key, "%s%s", r->tag, strcmp(name, "value") == 0 ? "" : name);
    for (char *c = key; *c; c++)
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    if (strcmp(key, "texturefilename") == 0 || strcmp(key, "texturename") == 0)
        return weft_value_text(value, &r->file->image);
    if (strcmp(key, "textureimagedata") == 0 || strcmp(key, "texturedata") == 0)
        return weft_value_text(value, &r->file->image_data);
    for (size_t i = 0; i < WEFT_COUNT_OF(keys); i++) {
        if (strcmp(key, keys[i].name) == 0)
            return read_number(value, (float *)(void *)((char *)&r->settings + keys[i].offset));
    }
    return true;
}

static bool read_members(reader *r, json_t *object)
{
    bool ok = true;
    for (void *i = json_object_iter(object); ok && i; i = json_object_iter_next(object, i)) {
        weft_error_context context;
        weft_context_push_key(&context, json_object_iter_key(i));
        ok = read_setting(r, json_object_iter_key(i), json_object_iter_value(i));
        weft_context_pop(&context);
    }
    return ok;
}

static bool read_elements(reader *r, const json_t *elements)
{
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(elements); i++) {
        const json_t *element = json_array_get(elements, i);
        weft_error_context context;
        r->tag = weft_element_tag(element);
        weft_context_push_key(&context, r->tag);
        ok = read_members(r, weft_element_attributes(element));
        weft_context_pop(&context);
    }
    return ok;
}

/* The files were made for opaque screens, where the target's alpha is one. */
static bool read_factor(float number, weft_blend_factor *out)
{
    static const struct {
        float number;
        weft_blend_factor factor;
    } factors[] = {{0, WEFT_FACTOR_ZERO},        {1, WEFT_FACTOR_ONE},
                   {768, WEFT_FACTOR_SRC_COLOR}, {769, WEFT_FACTOR_ONE_MINUS_SRC_COLOR},
                   {770, WEFT_FACTOR_SRC_ALPHA}, {771, WEFT_FACTOR_ONE_MINUS_SRC_ALPHA},
                   {772, WEFT_FACTOR_ONE},       {773, WEFT_FACTOR_ZERO},
                   {774, WEFT_FACTOR_DST_COLOR}, {775, WEFT_FACTOR_ONE_MINUS_DST_COLOR},
                   {776, WEFT_FACTOR_ZERO}};
    for (size_t i = 0; i < WEFT_COUNT_OF(factors); i++) {
        *out = factors[i].factor;
        if (number == factors[i].number)
            return true;
    }
    return weft_fail(WEFT_ERROR_FORMAT, "the blend factor %g is not one of GL's: 0, 1, 768 to 776",
                     (double)number);
}

/* Premultiplying replaces a source factor of GL_SRC_ALPHA. It is also what GL_ONE (1) with
 * GL_ONE_MINUS_SRC_ALPHA (771) expects. */
static bool convert_blend(weft_emitter_config *config, const settings *s)
{
    weft_blend_factor source, destination;
    if (!read_factor(s->source, &source) || !read_factor(s->destination, &destination))
        return false;
    bool is_over = destination == WEFT_FACTOR_ONE_MINUS_SRC_ALPHA;
    config->has_straight_alpha = source != WEFT_FACTOR_SRC_ALPHA && !(s->source == 1 && is_over);
    config->blend = weft_blend_custom(source == WEFT_FACTOR_SRC_ALPHA ? WEFT_FACTOR_ONE : source,
                                      destination, is_over ? WEFT_FACTOR_ONE : WEFT_FACTOR_ZERO,
                                      is_over ? destination : WEFT_FACTOR_ONE);
    return true;
}

static void flip_y(weft_emitter_numbers *n)
{
    n->angle = (weft_spread){-n->angle.value, -n->angle.variance};
    n->tangential.value = -n->tangential.value;
    n->orbit.value = -n->orbit.value;
    n->gravity.y = -n->gravity.y;
}

static bool convert_settings(weft_emitter_config *config, const settings *s)
{
    if (s->max_count < 1 || s->max_count > WEFT_MAX_PARTICLES)
        return weft_fail(s->max_count < 1 ? WEFT_ERROR_FORMAT : WEFT_ERROR_LIMIT,
                         "maxParticles must be there, and from 1 to %d", WEFT_MAX_PARTICLES);
    if (s->emitter_type != 0 && s->emitter_type != 1)
        return weft_fail(WEFT_ERROR_FORMAT, "emitterType is 0 for gravity or 1 for radius, not %g",
                         (double)s->emitter_type);
    *config = (weft_emitter_config){s->n,
                                    (uint32_t)s->max_count,
                                    s->position_type == 2   ? WEFT_SPACE_LOCAL
                                    : s->position_type == 1 ? WEFT_SPACE_PARENT
                                                            : WEFT_SPACE_WORLD,
                                    .orbits = s->emitter_type == 1,
                                    .constant_size = s->n.end_size.value == -1,
                                    .constant_radius = s->n.end_radius.value == -1,
                                    .has_end_rotation = true,
                                    .faces_heading = s->faces_heading != 0 && s->emitter_type == 0,
                                    .is_square = true};
    weft_emitter_numbers *n = &config->numbers;
    if (n->rate <= 0)
        n->rate = n->life.value > 0 ? fminf(s->max_count / n->life.value, WEFT_MAX_EMISSION_RATE)
                                    : WEFT_MAX_EMISSION_RATE;
    if (s->y_flipped >= 0)
        flip_y(n);
    /* In these files, the radius points in the direction opposite to the angle. */
    n->angle.value += config->orbits ? 180 : 0;
    return convert_blend(config, s) && weft_check_emitter_config(config);
}

bool weft_is_designer_file(const weft_document *document)
{
    return document->syntax == WEFT_SYNTAX_XML
               ? weft_element_is(document->tree, "particleEmitterConfig")
               : weft_field(document->tree, "maxParticles") ||
                     weft_field(document->tree, "particleLifespan");
}

bool weft_read_designer_file(const weft_document *document, weft_designer_file *file)
{
    if (!weft_is_designer_file(document))
        return weft_fail(WEFT_ERROR_UNSUPPORTED, "not an emitter: expected a property list with "
                                                 "maxParticles, or a <particleEmitterConfig>");
    /* Unless yCoordFlipped says otherwise, y runs up in cocos, and down in Starling's .pex. */
    bool is_pex = document->syntax == WEFT_SYNTAX_XML;
    reader r = {{.n.duration = -1, .y_flipped = is_pex ? -1 : 1, .source = 770, .destination = 771},
                file,
                ""};
    file->image = file->image_data = "";
    return (is_pex ? read_elements(&r, weft_element_children(document->tree))
                   : read_members(&r, document->tree)) &&
           convert_settings(&file->config, &r.settings);
}
