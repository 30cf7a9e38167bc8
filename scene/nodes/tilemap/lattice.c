/* The geometry of orthogonal, isometric, staggered and hexagonal maps. */
#include "lattice.h"

#include <math.h>

static int least(int a, int b)
{
    return a < b ? a : b;
}

static int most(int a, int b)
{
    return a > b ? a : b;
}

/* The floor, or a number beyond every map. */
static int whole(double value)
{
    const double far = 4.0 * WEFT_FARTHEST_CELL;
    return (int)floor(value > far ? far : value > -far ? value : -far);
}

/* A staggered map is a hexagonal one whose straight sides have no length. */
static weft_vec2 measure_staggered(weft_lattice *lattice, float columns, float rows)
{
    int side = lattice->orientation == WEFT_ORIENTATION_HEXAGONAL ? lattice->hex_side : 0;
    lattice->width = most(lattice->width & ~1, 2); /* as Tiled rounds them */
    lattice->height = most(lattice->height & ~1, 2);
    float width = (float)lattice->width, height = (float)lattice->height;
    float slope = truncf(((lattice->stagger_x ? width : height) - (float)side) / 2);
    if (lattice->stagger_x) {
        lattice->pitch = (weft_vec2){slope + (float)side, height};
        lattice->shift = (weft_vec2){0, height / 2};
        return (weft_vec2){columns * lattice->pitch.x + slope,
                           rows * height + (columns > 1 ? height / 2 : 0)};
    }
    lattice->pitch = (weft_vec2){width, slope + (float)side};
    lattice->shift = (weft_vec2){width / 2, 0};
    return (weft_vec2){columns * width + (rows > 1 ? width / 2 : 0),
                       rows * lattice->pitch.y + slope};
}

weft_vec2 weft_lattice_place(weft_lattice *lattice, weft_cell_range bounds)
{
    float columns = (float)(bounds.right - bounds.left), rows = (float)(bounds.bottom - bounds.top);
    weft_vec2 cell = {(float)lattice->width, (float)lattice->height};
    if (lattice->orientation == WEFT_ORIENTATION_ISOMETRIC) {
        weft_vec2 half = lattice->pitch = (weft_vec2){cell.x / 2, cell.y / 2};
        lattice->origin = (weft_vec2){(float)(bounds.bottom - 1 - bounds.left) * half.x,
                                      (float)-(bounds.left + bounds.top) * half.y};
        return (weft_vec2){(columns + rows) * half.x, (columns + rows) * half.y};
    }
    lattice->pitch = cell;
    weft_vec2 size = lattice->orientation == WEFT_ORIENTATION_ORTHOGONAL
                         ? (weft_vec2){columns * cell.x, rows * cell.y}
                         : measure_staggered(lattice, columns, rows);
    lattice->origin =
        (weft_vec2){(float)-bounds.left * lattice->pitch.x, (float)-bounds.top * lattice->pitch.y};
    return size;
}

static bool is_shifted(const weft_lattice *lattice, int line)
{
    return (line & 1) != lattice->stagger_even;
}

weft_vec2 weft_lattice_corner(const weft_lattice *lattice, weft_cell cell)
{
    double x = cell.x, y = cell.y;
    bool isometric = lattice->orientation == WEFT_ORIENTATION_ISOMETRIC;
    weft_vec2 shift =
        is_shifted(lattice, lattice->stagger_x ? cell.x : cell.y) ? lattice->shift : (weft_vec2){0};
    return (weft_vec2){
        (float)((isometric ? x - y : x) * lattice->pitch.x + lattice->origin.x + shift.x),
        (float)((isometric ? x + y : y) * lattice->pitch.y + lattice->origin.y + shift.y)};
}

weft_vec2 weft_lattice_center(const weft_lattice *lattice, weft_cell cell)
{
    weft_vec2 corner = weft_lattice_corner(lattice, cell);
    return (weft_vec2){corner.x + (float)lattice->width / 2, corner.y + (float)lattice->height / 2};
}

/* The cell in one row, or column, whose box holds the point. */
static weft_cell cell_in_line(const weft_lattice *lattice, int line, double x, double y)
{
    double shift = is_shifted(lattice, line) ? 0.5 : 0;
    return lattice->stagger_x ? (weft_cell){line, whole(y - shift)}
                              : (weft_cell){whole(x - shift), line};
}

/* Each line's pointed ends reach in between those of the line before. (x, y) is in pitches. */
static weft_cell staggered_cell_at(const weft_lattice *lattice, double x, double y)
{
    double across = lattice->stagger_x ? x : y, along = lattice->stagger_x ? y : x;
    double pitch = lattice->stagger_x ? lattice->pitch.x : lattice->pitch.y;
    double slope =
        pitch - (lattice->orientation == WEFT_ORIENTATION_HEXAGONAL ? lattice->hex_side : 0);
    int line = whole(across);
    along -= is_shifted(lattice, line) ? 0.5 : 0;
    double off_tip = fabs(2 * (along - floor(along)) - 1);
    return cell_in_line(lattice, (across - line) * pitch < off_tip * slope ? line - 1 : line, x, y);
}

weft_cell weft_lattice_cell_at(const weft_lattice *lattice, weft_vec2 point)
{
    double x = ((double)point.x - lattice->origin.x) / lattice->pitch.x;
    double y = ((double)point.y - lattice->origin.y) / lattice->pitch.y;
    if (lattice->orientation == WEFT_ORIENTATION_ORTHOGONAL)
        return (weft_cell){whole(x), whole(y)};
    if (lattice->orientation == WEFT_ORIENTATION_ISOMETRIC)
        return (weft_cell){whole((y + x - 1) / 2), whole((y - x + 1) / 2)};
    return staggered_cell_at(lattice, x, y);
}

weft_vec2 weft_lattice_project(const weft_lattice *lattice, weft_vec2 offset)
{
    if (lattice->orientation != WEFT_ORIENTATION_ISOMETRIC)
        return offset;
    return (weft_vec2){(offset.x - offset.y) * lattice->pitch.x / (float)lattice->height,
                       (offset.x + offset.y) / 2};
}

typedef struct sweep {
    const weft_lattice *lattice;
    weft_cell_run_fn visit;
    void *context;
} sweep;

static bool visit_run(const sweep *s, weft_cell first, weft_cell step, int count)
{
    weft_cell_run run = {first, step, count, weft_lattice_corner(s->lattice, first),
                         (float)(step.x - step.y) * s->lattice->pitch.x};
    return count <= 0 || s->visit(&run, s->context);
}

/* On screen an isometric map has a row for each x + y, and a column for each x - y. */
static bool sweep_isometric(const sweep *s, weft_cell_range bounds, weft_cell_range screen)
{
    int end = least(screen.bottom, bounds.right + bounds.bottom - 1);
    for (int sum = most(screen.top, bounds.left + bounds.top); sum < end; sum++) {
        int first =
            most(whole((sum + screen.left + 1) / 2.0), most(bounds.left, sum - bounds.bottom + 1));
        int last =
            least(whole((sum + screen.right - 1) / 2.0), least(bounds.right - 1, sum - bounds.top));
        if (!visit_run(s, (weft_cell){first, sum - first}, (weft_cell){1, -1}, last - first + 1))
            return false;
    }
    return true;
}

/* Where columns are staggered, a row's upper cells come before its lower ones. */
static bool sweep_row(const sweep *s, int left, int right, int y)
{
    const weft_lattice *lattice = s->lattice;
    if (lattice->shift.y == 0)
        return visit_run(s, (weft_cell){lattice->leftwards ? right - 1 : left, y},
                         (weft_cell){lattice->leftwards ? -1 : 1, 0}, right - left);
    int upper = left + is_shifted(lattice, left), lower = left + !is_shifted(lattice, left);
    return visit_run(s, (weft_cell){upper, y}, (weft_cell){2, 0}, (right - upper + 1) / 2) &&
           visit_run(s, (weft_cell){lower, y}, (weft_cell){2, 0}, (right - lower + 1) / 2);
}

bool weft_lattice_sweep(const weft_lattice *lattice, weft_cell_range bounds, const float area[4],
                        weft_cell_run_fn visit, void *context)
{
    const sweep s = {lattice, visit, context};
    const weft_vec2 origin = lattice->origin, pitch = lattice->pitch;
    weft_cell_range seen = {whole(ceil(((double)area[0] - origin.x - lattice->shift.x) / pitch.x)),
                            whole(ceil(((double)area[1] - origin.y - lattice->shift.y) / pitch.y)),
                            whole(((double)area[2] - origin.x) / pitch.x) + 1,
                            whole(((double)area[3] - origin.y) / pitch.y) + 1};
    if (lattice->orientation == WEFT_ORIENTATION_ISOMETRIC)
        return sweep_isometric(&s, bounds, seen);
    int left = most(seen.left, bounds.left), right = least(seen.right, bounds.right);
    int top = most(seen.top, bounds.top), bottom = least(seen.bottom, bounds.bottom);
    for (int row = 0; left < right && row < bottom - top; row++) {
        if (!sweep_row(&s, left, right, lattice->upwards ? bottom - 1 - row : top + row))
            return false;
    }
    return true;
}
