/* A table in main memory, with a copy on the GPU. Its owner writes cells in place and marks them,
 * and an upload sends the marked ones: those that lie close together as ranges, and the rest in one
 * scattered write. renderer/backend/table_formats.h says what the tables hold. */
#ifndef RENDERER_RESOURCES_TABLE_H
#define RENDERER_RESOURCES_TABLE_H

#include "engine/base/array.h"
#include "engine/base/failure.h"
#include "renderer/backend/table_formats.h"

typedef struct weft_device weft_device;

typedef struct weft_table_column {
    void *cells;
    uint64_t *dirty;   /* a bit for each row */
    uint64_t *summary; /* a bit for each word of `dirty` that is not 0 */
    uint32_t dirty_words;
} weft_table_column;

/* All zeros is empty. */
typedef struct weft_table {
    weft_table_column columns[WEFT_NODE_COLUMNS];
    uint32_t column_count;
    uint32_t count, capacity; /* of rows; the owner keeps the count */
    weft_gpu_table gpu;
    uint64_t upload_count;                /* of those that sent anything */
    WEFT_ARRAY(weft_table_patch) patches; /* working memory */
} weft_table;

/* Gives it exactly this capacity, and at least this many columns. New cells are undefined. */
bool weft_table_resize(weft_table *table, uint32_t column_count, size_t capacity);

/* Raises the count of a table of one column to at least `count`, with marked cells of zeros. */
bool weft_table_extend(weft_table *table, size_t count);

static inline weft_table_cell *weft_table_cells(const weft_table *table)
{
    return table->columns[0].cells;
}

static inline void weft_table_mark(weft_table *table, uint32_t column, uint32_t row)
{
    weft_table_column *marks = &table->columns[column];
    uint64_t word = marks->dirty[row / 64];
    marks->dirty[row / 64] = word | (uint64_t)1 << row % 64;
    if (WEFT_RARELY(!word)) {
        marks->summary[row / 4096] |= (uint64_t)1 << row / 64 % 64;
        marks->dirty_words++;
    }
}

/* Marks rows of the first column. */
void weft_table_mark_range(weft_table *table, uint32_t first, uint32_t count);

/* Copies bytes to any offset in the first column, and marks the cells that this changes. */
void weft_table_assign(weft_table *table, size_t offset, const void *bytes, size_t size);

bool weft_table_is_dirty(const weft_table *table);

/* The first marked row of a column from `row` on, or UINT32_MAX. */
uint32_t weft_table_next_dirty(const weft_table *table, uint32_t column, uint32_t row);

/* Brings the GPU up to date, and adds what the driver was given to `bytes`. */
bool weft_table_upload(weft_table *table, weft_device *device, size_t *bytes);

void weft_table_free(weft_table *table, weft_device *device);

#endif
