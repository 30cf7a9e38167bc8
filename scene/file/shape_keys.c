/* Reads shapes from scene files. */
#include "scene_file.h"

#include "scene/nodes/shape/shape.h"

typedef WEFT_ARRAY(weft_gradient_stop) stop_list;

typedef struct paint_reader {
    weft_color *color;
    weft_gradient *gradient;
    stop_list stops;
} paint_reader;

typedef WEFT_ARRAY(weft_vec2) point_list;

/* A transparent colour that is not all zeros, which in a descriptor would mean the default. */
static const weft_color transparent = {1, 0, 0, 0};

static bool read_points(json_t *value, void *context)
{
    point_list *points = context;
    size_t count = json_array_size(value);
    if (!json_is_array(value) || count % 2)
        return weft_value_mismatch(value, "a flat array of x, y pairs");
    if (!weft_array_reserve(points, count / 2))
        return false;
    points->count = (uint32_t)(count / 2);
    return weft_value_numbers(value, (float *)points->items, count);
}

static bool read_stop(json_t *item, const char *name, void *context)
{
    (void)name;
    weft_gradient_stop stop = {0};
    if (json_array_size(item) != 2)
        return weft_value_mismatch(item, "a stop such as [0.5, \"#ff8000\"]");
    return weft_value_number(json_array_get(item, 0), &stop.offset) &&
           weft_value_color(json_array_get(item, 1), &stop.color) &&
           weft_array_push((stop_list *)context, stop);
}

static bool read_paint(json_t *value, void *context)
{
    paint_reader *r = context;
    if (!json_is_object(value)) {
        bool ok = weft_value_color(value, r->color);
        *r->color = r->color->a ? *r->color : transparent;
        return ok;
    }
    weft_warn_of_unknown_keys(value, WEFT_KEYS("from", "to", "radius", "stops"), NULL);
    bool ok = WEFT_REQUIRE(value, "stops") && weft_field_vec2(value, "from", &r->gradient->from) &&
              weft_field_vec2(value, "to", &r->gradient->to) &&
              weft_field_number(value, "radius", &r->gradient->radius) &&
              weft_field_each(value, "stops", WEFT_IN_ARRAY, read_stop, &r->stops);
    r->gradient->stops = r->stops.items;
    r->gradient->stop_count = r->stops.count;
    return ok && (r->stops.count || weft_fail(WEFT_ERROR_FORMAT, "a gradient needs a stop")) &&
           weft_check_gradient(r->gradient);
}

static bool read_figure(const json_t *object, weft_shape_desc *desc)
{
    static const char *const figures[] = {"rect",    "circle", "ellipse", "arc",  "pie", "polyline",
                                          "polygon", "spline", "bezier",  "path", NULL};
    static const char *const required_keys[] = {"size",   "radius", "size",   "radius", "radius",
                                                "points", "points", "points", "points", "path"};
    int figure = weft_field(object, "path") ? WEFT_FIGURE_PATH : WEFT_FIGURE_RECT, join = 0,
        cap = 0;
    bool ok = weft_field_choice(object, "figure", figures, &figure) &&
              (figure || !weft_field(object, "points") || WEFT_REQUIRE(object, "figure")) &&
              WEFT_REQUIRE(object, required_keys[figure]) &&
              weft_field_choice(object, "join", WEFT_KEYS("miter", "round", "bevel"), &join) &&
              weft_field_choice(object, "cap", WEFT_KEYS("butt", "round", "square"), &cap);
    desc->figure = (weft_figure)figure;
    desc->join = (weft_join)join;
    desc->cap = (weft_cap)cap;
    desc->sweep = 360;
    return ok && weft_field_vec2(object, "size", &desc->size) &&
           weft_field_number(object, "radius", &desc->radius) &&
           weft_field_number(object, "start_angle", &desc->start_angle) &&
           weft_field_number(object, "sweep", &desc->sweep) &&
           weft_field_text(object, "path", &desc->path) &&
           weft_field_number(object, "stroke_width", &desc->stroke_width) &&
           weft_field_bool(object, "aliased", &desc->aliased);
}

static weft_node create_shape(const weft_load_context *loading, const json_t *object)
{
    weft_shape_desc desc = {0};
    point_list points = {0};
    paint_reader fill = {&desc.fill, &desc.fill_gradient, {0}};
    paint_reader stroke = {&desc.stroke, &desc.stroke_gradient, {0}};
    bool ok = read_figure(object, &desc) &&
              weft_field_with(object, "points", read_points, &points) &&
              weft_field_with(object, "fill", read_paint, &fill) &&
              weft_field_with(object, "stroke", read_paint, &stroke);
    if (weft_field(object, "stroke_width") && desc.stroke_width == 0 &&
        weft_shape_is_stroked(&desc)) {
        desc.stroke = transparent;
        desc.stroke_gradient.stop_count = 0;
    }
    desc.points = points.items;
    desc.point_count = points.count;
    weft_node shape = ok ? weft_shape_create(loading->parent, &desc) : (weft_node){0};
    weft_array_free(&points);
    weft_array_free(&fill.stops);
    weft_array_free(&stroke.stops);
    return shape;
}

static const weft_file_type file_types[] = {
    {"shape",
     WEFT_KEYS(WEFT_SHADING_KEYS, "figure", "size", "radius", "start_angle", "sweep", "points",
               "path", "fill", "stroke", "stroke_width", "join", "cap", "aliased", "batched"),
     create_shape},
    {0},
};

const weft_file_family weft_shape_family = {.types = file_types};
