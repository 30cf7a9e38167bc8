/* The geometry of orthogonal, isometric, staggered and hexagonal maps. */
#include "grid.h"

#include <math.h>

static int min_int(int a, int b)
{
    return a < b ? a : b;
}

static int max_int(int a, int b)
{
    return a > b ? a : b;
}

/* Rounds down, and clamps to a range that is well beyond every map. */
static int floor_to_int(double value)
{
    const double far = 4.0 * WEFT_MAX_CELL_COORDINATE;
    return (int)floor(value > far ? far : value > -far ? value : -far);
}

/* A staggered map is a hexagonal one whose straight sides have no length. */
static weft_vec2 measure_staggered(weft_map_grid *grid, float columns, float rows)
{
    int side = grid->orientation == WEFT_ORIENTATION_HEXAGONAL ? grid->hex_side : 0;
    grid->width = max_int(grid->width & ~1, 2); /* as Tiled rounds them */
    grid->height = max_int(grid->height & ~1, 2);
    float width = (float)grid->width, height = (float)grid->height;
    float slope = truncf(((grid->stagger_x ? width : height) - (float)side) / 2);
    if (grid->stagger_x) {
        grid->pitch = (weft_vec2){slope + (float)side, height};
        grid->shift = (weft_vec2){0, height / 2};
        return (weft_vec2){columns * grid->pitch.x + slope,
                           rows * height + (columns > 1 ? height / 2 : 0)};
    }
    grid->pitch = (weft_vec2){width, slope + (float)side};
    grid->shift = (weft_vec2){width / 2, 0};
    return (weft_vec2){columns * width + (rows > 1 ? width / 2 : 0), rows * grid->pitch.y + slope};
}

weft_vec2 weft_map_grid_place(weft_map_grid *grid, weft_cell_range bounds)
{
    float columns = (float)(bounds.right - bounds.left), rows = (float)(bounds.bottom - bounds.top);
    weft_vec2 cell = {(float)grid->width, (float)grid->height};
    if (grid->orientation == WEFT_ORIENTATION_ISOMETRIC) {
        weft_vec2 half = grid->pitch = (weft_vec2){cell.x / 2, cell.y / 2};
        grid->origin = (weft_vec2){(float)(bounds.bottom - 1 - bounds.left) * half.x,
                                   (float)-(bounds.left + bounds.top) * half.y};
        return (weft_vec2){(columns + rows) * half.x, (columns + rows) * half.y};
    }
    grid->pitch = cell;
    weft_vec2 size = grid->orientation == WEFT_ORIENTATION_ORTHOGONAL
                         ? (weft_vec2){columns * cell.x, rows * cell.y}
                         : measure_staggered(grid, columns, rows);
    grid->origin =
        (weft_vec2){(float)-bounds.left * grid->pitch.x, (float)-bounds.top * grid->pitch.y};
    return size;
}

static bool is_shifted(const weft_map_grid *grid, int line)
{
    return (line & 1) != grid->stagger_even;
}

weft_vec2 weft_map_grid_corner(const weft_map_grid *grid, weft_cell cell)
{
    double x = cell.x, y = cell.y;
    bool isometric = grid->orientation == WEFT_ORIENTATION_ISOMETRIC;
    weft_vec2 shift =
        is_shifted(grid, grid->stagger_x ? cell.x : cell.y) ? grid->shift : (weft_vec2){0};
    return (weft_vec2){(float)((isometric ? x - y : x) * grid->pitch.x + grid->origin.x + shift.x),
                       (float)((isometric ? x + y : y) * grid->pitch.y + grid->origin.y + shift.y)};
}

weft_vec2 weft_map_grid_center(const weft_map_grid *grid, weft_cell cell)
{
    weft_vec2 corner = weft_map_grid_corner(grid, cell);
    return (weft_vec2){corner.x + (float)grid->width / 2, corner.y + (float)grid->height / 2};
}

/* The cell in one row, or column, whose box holds the point. */
static weft_cell cell_in_line(const weft_map_grid *grid, int line, double x, double y)
{
    double shift = is_shifted(grid, line) ? 0.5 : 0;
    return grid->stagger_x ? (weft_cell){line, floor_to_int(y - shift)}
                           : (weft_cell){floor_to_int(x - shift), line};
}

/* The points of each row's or column's cells reach in between those of the one before. (x, y) is in
 * units of the pitch. */
static weft_cell staggered_cell_at(const weft_map_grid *grid, double x, double y)
{
    double across = grid->stagger_x ? x : y, along = grid->stagger_x ? y : x;
    double pitch = grid->stagger_x ? grid->pitch.x : grid->pitch.y;
    double slope = pitch - (grid->orientation == WEFT_ORIENTATION_HEXAGONAL ? grid->hex_side : 0);
    int line = floor_to_int(across);
    along -= is_shifted(grid, line) ? 0.5 : 0;
    double off_tip = fabs(2 * (along - floor(along)) - 1);
    return cell_in_line(grid, (across - line) * pitch < off_tip * slope ? line - 1 : line, x, y);
}

weft_cell weft_map_grid_cell_at(const weft_map_grid *grid, weft_vec2 point)
{
    double x = ((double)point.x - grid->origin.x) / grid->pitch.x;
    double y = ((double)point.y - grid->origin.y) / grid->pitch.y;
    if (grid->orientation == WEFT_ORIENTATION_ORTHOGONAL)
        return (weft_cell){floor_to_int(x), floor_to_int(y)};
    if (grid->orientation == WEFT_ORIENTATION_ISOMETRIC)
        return (weft_cell){floor_to_int((y + x - 1) / 2), floor_to_int((y - x + 1) / 2)};
    return staggered_cell_at(grid, x, y);
}

weft_vec2 weft_map_grid_project(const weft_map_grid *grid, weft_vec2 offset)
{
    if (grid->orientation != WEFT_ORIENTATION_ISOMETRIC)
        return offset;
    return (weft_vec2){(offset.x - offset.y) * grid->pitch.x / (float)grid->height,
                       (offset.x + offset.y) / 2};
}

typedef struct traversal {
    const weft_map_grid *grid;
    weft_cell_run_fn visit;
    void *context;
} traversal;

static bool visit_run(const traversal *walk, weft_cell first, weft_cell step, int count)
{
    weft_cell_run run = {first, step, count, weft_map_grid_corner(walk->grid, first),
                         (float)(step.x - step.y) * walk->grid->pitch.x};
    return count <= 0 || walk->visit(&run, walk->context);
}

/* On screen an isometric map has a row for each x + y, and a column for each x - y. */
static bool visit_isometric(const traversal *walk, weft_cell_range bounds, weft_cell_range screen)
{
    int end = min_int(screen.bottom, bounds.right + bounds.bottom - 1);
    for (int sum = max_int(screen.top, bounds.left + bounds.top); sum < end; sum++) {
        int first = max_int(floor_to_int((sum + screen.left + 1) / 2.0),
                            max_int(bounds.left, sum - bounds.bottom + 1));
        int last = min_int(floor_to_int((sum + screen.right - 1) / 2.0),
                           min_int(bounds.right - 1, sum - bounds.top));
        if (!visit_run(walk, (weft_cell){first, sum - first}, (weft_cell){1, -1}, last - first + 1))
            return false;
    }
    return true;
}

/* Where columns are staggered, a row's upper cells come before its lower ones. */
static bool visit_row(const traversal *walk, int left, int right, int y)
{
    const weft_map_grid *grid = walk->grid;
    if (grid->shift.y == 0)
        return visit_run(walk, (weft_cell){grid->right_to_left ? right - 1 : left, y},
                         (weft_cell){grid->right_to_left ? -1 : 1, 0}, right - left);
    int upper = left + is_shifted(grid, left), lower = left + !is_shifted(grid, left);
    return visit_run(walk, (weft_cell){upper, y}, (weft_cell){2, 0}, (right - upper + 1) / 2) &&
           visit_run(walk, (weft_cell){lower, y}, (weft_cell){2, 0}, (right - lower + 1) / 2);
}

bool weft_map_grid_visit(const weft_map_grid *grid, weft_cell_range bounds, const float area[4],
                         weft_cell_run_fn visit, void *context)
{
    const traversal walk = {grid, visit, context};
    const weft_vec2 origin = grid->origin, pitch = grid->pitch;
    weft_cell_range in_area = {
        floor_to_int(ceil(((double)area[0] - origin.x - grid->shift.x) / pitch.x)),
        floor_to_int(ceil(((double)area[1] - origin.y - grid->shift.y) / pitch.y)),
        floor_to_int(((double)area[2] - origin.x) / pitch.x) + 1,
        floor_to_int(((double)area[3] - origin.y) / pitch.y) + 1};
    if (grid->orientation == WEFT_ORIENTATION_ISOMETRIC)
        return visit_isometric(&walk, bounds, in_area);
    int left = max_int(in_area.left, bounds.left), right = min_int(in_area.right, bounds.right);
    int top = max_int(in_area.top, bounds.top), bottom = min_int(in_area.bottom, bounds.bottom);
    for (int row = 0; left < right && row < bottom - top; row++) {
        if (!visit_row(&walk, left, right, grid->bottom_to_top ? bottom - 1 - row : top + row))
            return false;
    }
    return true;
}
