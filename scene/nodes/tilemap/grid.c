/* The geometry of orthogonal, isometric, staggered, hexagonal and oblique maps. */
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
    int *across = grid->stagger_x ? &grid->width : &grid->height;
    int *along = grid->stagger_x ? &grid->height : &grid->width;
    /* As in Tiled, the two slopes of a cell are whole pixels, and so is half of a cell. */
    *across = max_int(*across - (*across - side) % 2, 2 - side % 2);
    *along = max_int(*along & ~1, 2);
    float width = (float)grid->width, height = (float)grid->height;
    float slope = (float)(*across - side) / 2;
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

/* The origin is the corner that the parallelogram of cell (0, 0) shares with no later cell. */
static weft_vec2 place_oblique(weft_map_grid *grid, weft_cell_range bounds)
{
    const float skew_x = (float)grid->skew_x, skew_y = (float)grid->skew_y;
    const float left = (float)bounds.left, top = (float)bounds.top;
    const float columns = (float)bounds.right - left, rows = (float)bounds.bottom - top;
    grid->origin = (weft_vec2){-left * grid->pitch.x - top * skew_x - fminf(rows * skew_x, 0),
                               -top * grid->pitch.y - left * skew_y - fminf(columns * skew_y, 0)};
    return (weft_vec2){columns * grid->pitch.x + rows * fabsf(skew_x),
                       rows * grid->pitch.y + columns * fabsf(skew_y)};
}

/* From an offset from the origin to cells. The reader refuses a skew that has no inverse. */
static void unskew(const weft_map_grid *grid, double *x, double *y)
{
    double area = (double)grid->width * grid->height - (double)grid->skew_x * grid->skew_y;
    double column = (*x * grid->height - *y * grid->skew_x) / area;
    *y = (*y * grid->width - *x * grid->skew_y) / area;
    *x = column;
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
    if (grid->orientation == WEFT_ORIENTATION_OBLIQUE)
        return place_oblique(grid, bounds);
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
    if (grid->orientation == WEFT_ORIENTATION_OBLIQUE) /* the box shares its bottom left */
        return (weft_vec2){(float)(x * grid->width + (y + 1) * grid->skew_x + grid->origin.x),
                           (float)(y * grid->height + x * grid->skew_y + grid->origin.y)};
    bool isometric = grid->orientation == WEFT_ORIENTATION_ISOMETRIC;
    weft_vec2 shift =
        is_shifted(grid, grid->stagger_x ? cell.x : cell.y) ? grid->shift : (weft_vec2){0};
    return (weft_vec2){(float)((isometric ? x - y : x) * grid->pitch.x + grid->origin.x + shift.x),
                       (float)((isometric ? x + y : y) * grid->pitch.y + grid->origin.y + shift.y)};
}

weft_vec2 weft_map_grid_center(const weft_map_grid *grid, weft_cell cell)
{
    weft_vec2 corner = weft_map_grid_corner(grid, cell);
    return (weft_vec2){corner.x + (float)(grid->width - grid->skew_x) / 2,
                       corner.y + (float)(grid->height + grid->skew_y) / 2};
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
    double x = (double)point.x - grid->origin.x, y = (double)point.y - grid->origin.y;
    if (grid->orientation == WEFT_ORIENTATION_OBLIQUE) {
        unskew(grid, &x, &y);
        return (weft_cell){floor_to_int(x), floor_to_int(y)};
    }
    x /= grid->pitch.x;
    y /= grid->pitch.y;
    if (grid->orientation == WEFT_ORIENTATION_ORTHOGONAL)
        return (weft_cell){floor_to_int(x), floor_to_int(y)};
    if (grid->orientation == WEFT_ORIENTATION_ISOMETRIC)
        return (weft_cell){floor_to_int((y + x - 1) / 2), floor_to_int((y - x + 1) / 2)};
    return staggered_cell_at(grid, x, y);
}

weft_vec2 weft_map_grid_project(const weft_map_grid *grid, weft_vec2 offset)
{
    if (grid->orientation == WEFT_ORIENTATION_OBLIQUE)
        return (weft_vec2){offset.x + offset.y * (float)grid->skew_x / grid->pitch.y,
                           offset.y + offset.x * (float)grid->skew_y / grid->pitch.x};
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
    weft_cell_run run = {
        first,
        step,
        count,
        weft_map_grid_corner(walk->grid, first),
        {(float)(step.x - step.y) * walk->grid->pitch.x, (float)(step.x * walk->grid->skew_y)}};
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

static weft_cell_range oblique_cells_in(const weft_map_grid *grid, const float area[4])
{
    weft_cell_range range = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < 4; i++) {
        double x = fmax(fmin(area[i & 2], 0x1p40), -0x1p40) - grid->origin.x - grid->skew_x;
        double y = fmax(fmin(area[1 + 2 * (i & 1)], 0x1p40), -0x1p40) - grid->origin.y;
        unskew(grid, &x, &y);
        range = (weft_cell_range){
            min_int(range.left, floor_to_int(x)), min_int(range.top, floor_to_int(y)),
            max_int(range.right, floor_to_int(x) + 2), max_int(range.bottom, floor_to_int(y) + 2)};
    }
    return range;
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
    if (grid->orientation == WEFT_ORIENTATION_OBLIQUE && area[0] <= area[2])
        in_area = oblique_cells_in(grid, area);
    int left = max_int(in_area.left, bounds.left), right = min_int(in_area.right, bounds.right);
    int top = max_int(in_area.top, bounds.top), bottom = min_int(in_area.bottom, bounds.bottom);
    for (int row = 0; left < right && row < bottom - top; row++) {
        if (!visit_row(&walk, left, right, grid->bottom_to_top ? bottom - 1 - row : top + row))
            return false;
    }
    return true;
}
