/* Keeps a table's dirty bits, and chooses how to send the cells that they mark. */
#include "table.h"

#include "renderer/backend/backend.h"

#include "engine/base/bits.h"
#include "engine/base/failure.h"

enum {
    CELL = sizeof(weft_table_cell),
    /* Of the 64 rows of a word: so many marked ones begin a range, and so many go on with it. */
    MIN_TO_BEGIN_RANGE = 16,
    MIN_TO_EXTEND_RANGE = 6,
    MAX_SINGLE_WRITES = 16,
    SMALL_TABLE = 1024 /* rows: one range costs less than scattering them */
};

static bool resize_bits(uint64_t **bits, size_t old_count, size_t count)
{
    size_t old_words = *bits ? old_count / 64 + 1 : 0, words = count / 64 + 1;
    uint64_t *resized = weft_reallocate(*bits, words * sizeof **bits);
    if (resized && words > old_words)
        memset(resized + old_words, 0, (words - old_words) * sizeof **bits);
    *bits = resized ? resized : *bits;
    return resized != NULL;
}

static void clear_marks(weft_table_column *column)
{
    for (uint32_t group = 0; column->dirty_words; group++) {
        for (uint64_t *words = &column->summary[group]; *words; *words &= *words - 1) {
            column->dirty[group * 64 + weft_lowest_bit(*words)] = 0;
            column->dirty_words--;
        }
    }
}

bool weft_table_resize(weft_table *table, uint32_t column_count, size_t capacity)
{
    if (capacity > WEFT_ENTRY_CELL)
        return weft_fail(WEFT_ERROR_LIMIT, "%zu rows are too many for one table", capacity);
    /* Marks past the new end must go, so all go, and the next upload sends everything. */
    for (uint32_t i = 0; capacity < table->capacity && i < table->column_count; i++) {
        clear_marks(&table->columns[i]);
        table->gpu.capacity = 0;
    }
    table->capacity = capacity < table->capacity ? (uint32_t)capacity : table->capacity;
    column_count = column_count > table->column_count ? column_count : table->column_count;
    for (weft_table_column *column = table->columns; column < table->columns + column_count;
         column++) {
        void *cells = weft_reallocate(column->cells, capacity * CELL);
        column->cells = cells ? cells : column->cells;
        if (!cells || !resize_bits(&column->dirty, table->capacity, capacity) ||
            !resize_bits(&column->summary, table->capacity / 64, capacity / 64))
            return false;
    }
    table->column_count = column_count;
    table->capacity = (uint32_t)capacity;
    return true;
}

bool weft_table_extend(weft_table *table, size_t count)
{
    if (count <= table->count)
        return true;
    if (count > table->capacity && !weft_table_resize(table, 1, count + count / 4 + 64))
        return false;
    memset(weft_table_cells(table) + table->count, 0, (count - table->count) * CELL);
    weft_table_mark_range(table, table->count, (uint32_t)count - table->count);
    table->count = (uint32_t)count;
    return true;
}

void weft_table_mark_range(weft_table *table, uint32_t first, uint32_t count)
{
    for (uint32_t end = first + count; first < end; first = (first | 63) + 1) {
        uint32_t in_word = end - first < 64 ? end - first : 64;
        weft_table_mark(table, 0, first);
        table->columns[0].dirty[first / 64] |= UINT64_MAX >> (64 - in_word) << first % 64;
    }
}

static void assign_part_of_cell(weft_table *table, size_t offset, const char *bytes, size_t size)
{
    char *to = (char *)weft_table_cells(table) + offset;
    if (!size || memcmp(to, bytes, size) == 0)
        return;
    memcpy(to, bytes, size);
    weft_table_mark(table, 0, (uint32_t)(offset / CELL));
}

/* The rows must share a word of dirty bits. */
static void assign_cells(weft_table *table, uint32_t first, const char *bytes, uint32_t count)
{
    weft_table_cell *to = weft_table_cells(table) + first;
    if (memcmp(to, bytes, (size_t)count * CELL) == 0)
        return;
    uint64_t changed = 0;
    for (uint32_t i = count; i--;)
        changed = 2 * changed + !weft_same_bytes(to + i, bytes + (size_t)i * CELL, CELL);
    memcpy(to, bytes, (size_t)count * CELL);
    weft_table_mark(table, 0, first + weft_lowest_bit(changed));
    table->columns[0].dirty[first / 64] |= changed << first % 64;
}

void weft_table_assign(weft_table *table, size_t offset, const void *bytes, size_t size)
{
    size_t head = (CELL - offset % CELL) % CELL;
    head = head < size ? head : size;
    assign_part_of_cell(table, offset, bytes, head);
    const char *from = (const char *)bytes + head;
    uint32_t row = (uint32_t)((offset + head) / CELL);
    for (uint32_t left = (uint32_t)((size - head) / CELL), count; left; left -= count) {
        count = 64 - row % 64 < left ? 64 - row % 64 : left;
        assign_cells(table, row, from, count);
        row += count;
        from += (size_t)count * CELL;
    }
    assign_part_of_cell(table, (size_t)row * CELL, from, (size - head) % CELL);
}

bool weft_table_is_dirty(const weft_table *table)
{
    uint32_t words = 0;
    for (uint32_t i = 0; i < table->column_count; i++)
        words |= table->columns[i].dirty_words;
    return words != 0;
}

/* The first word of dirty bits that is not 0, from `word` on; or UINT32_MAX. */
static uint32_t next_word(const weft_table *table, const weft_table_column *column, uint32_t word)
{
    uint64_t mask = UINT64_MAX << word % 64;
    for (uint32_t group = word / 64; column->dirty_words && group <= table->capacity / 4096;
         group++, mask = UINT64_MAX) {
        if (column->summary[group] & mask)
            return group * 64 + weft_lowest_bit(column->summary[group] & mask);
    }
    return UINT32_MAX;
}

uint32_t weft_table_next_dirty(const weft_table *table, uint32_t column, uint32_t row)
{
    const weft_table_column *marks = &table->columns[column];
    if (row >= table->capacity)
        return UINT32_MAX;
    uint64_t rest = marks->dirty[row / 64] & UINT64_MAX << row % 64;
    if (rest)
        return row / 64 * 64 + weft_lowest_bit(rest);
    uint32_t word = next_word(table, marks, row / 64 + 1);
    return word == UINT32_MAX ? word : word * 64 + weft_lowest_bit(marks->dirty[word]);
}

typedef struct upload {
    weft_table *table;
    weft_device *device;
    uint32_t column;
    size_t bytes;
} upload;

static const weft_table_cell *cells_of(const upload *u)
{
    return u->table->columns[u->column].cells;
}

static void write_range(upload *u, uint32_t first, uint32_t end)
{
    end = end < u->table->count ? end : u->table->count;
    if (first >= end)
        return;
    weft_gpu_table_write(u->device, &u->table->gpu, u->column, first, cells_of(u) + first,
                         end - first);
    u->bytes += (size_t)(end - first) * CELL;
}

/* The patches have only their rows so far. Their cells are read in one loop with no branches, so
 * that the cache misses overlap. */
static bool write_patches(upload *u)
{
    weft_table_patch *patches = u->table->patches.items;
    uint32_t count = u->table->patches.count, ranges = 0;
    for (uint32_t i = 0; i < count && ranges <= MAX_SINGLE_WRITES; i++)
        ranges += !i || patches[i].row != patches[i - 1].row + 1;
    if (ranges > MAX_SINGLE_WRITES && u->table->count > SMALL_TABLE) {
        const weft_table_cell *cells = cells_of(u);
        for (uint32_t i = 0; i < count; i++)
            patches[i].cell = cells[patches[i].row];
        u->bytes += count * sizeof *patches;
        return weft_gpu_table_scatter(u->device, &u->table->gpu, u->column, patches, count);
    }
    for (uint32_t first = 0, end; first < count; first = end) {
        for (end = first + 1; end < count && (ranges > MAX_SINGLE_WRITES ||
                                              patches[end].row == patches[end - 1].row + 1);)
            end++;
        write_range(u, patches[first].row, patches[end - 1].row + 1);
    }
    return true;
}

static bool add_patches(upload *u, uint32_t word, uint64_t bits)
{
    weft_table *table = u->table;
    if (!weft_array_make_room(&table->patches, 64))
        return false;
    weft_table_patch *out = table->patches.items + table->patches.count;
    for (; bits; bits &= bits - 1) {
        out->row = word * 64 + weft_lowest_bit(bits);
        out += out->row < table->count;
    }
    table->patches.count = (uint32_t)(out - table->patches.items);
    return true;
}

static bool upload_marked(upload *u)
{
    const weft_table_column *column = &u->table->columns[u->column];
    const uint64_t *dirty = column->dirty;
    u->table->patches.count = 0;
    for (uint32_t word = 0; (word = next_word(u->table, column, word)) != UINT32_MAX; word++) {
        if (weft_bit_count(dirty[word]) < MIN_TO_BEGIN_RANGE) {
            if (!add_patches(u, word, dirty[word]))
                return false;
            continue;
        }
        uint32_t first = word * 64 + weft_lowest_bit(dirty[word]);
        while (word < u->table->capacity / 64 &&
               weft_bit_count(dirty[word + 1]) >= MIN_TO_EXTEND_RANGE)
            word++;
        write_range(u, first, word * 64 + weft_highest_bit(dirty[word]) + 1);
    }
    return write_patches(u);
}

/* A large table's first cell is also scattered, so that the driver compiles that program now, and
 * not in the middle of play. */
static bool upload_whole(upload *u)
{
    write_range(u, 0, u->table->count);
    return u->column || u->table->count <= SMALL_TABLE ||
           weft_gpu_table_scatter(u->device, &u->table->gpu, 0,
                                  &(weft_table_patch){0, *cells_of(u)}, 1);
}

bool weft_table_upload(weft_table *table, weft_device *device, size_t *bytes)
{
    bool is_new = table->count > weft_gpu_table_capacity(device, &table->gpu) ||
                  (table->count && table->gpu.column_count < table->column_count);
    if (is_new && !weft_gpu_table_allocate(device, &table->gpu, table->count, table->column_count))
        return false;
    upload u = {table, device, 0, 0};
    bool ok = true;
    for (; ok && u.column < table->column_count; u.column++) {
        if (is_new || table->columns[u.column].dirty_words)
            ok = is_new ? upload_whole(&u) : upload_marked(&u);
        clear_marks(&table->columns[u.column]);
    }
    if (!ok)
        weft_gpu_table_destroy(device, &table->gpu);
    *bytes += u.bytes;
    table->upload_count += u.bytes != 0;
    return ok;
}

void weft_table_free(weft_table *table, weft_device *device)
{
    for (int i = 0; i < WEFT_NODE_COLUMNS; i++) {
        weft_free(table->columns[i].cells);
        weft_free(table->columns[i].dirty);
        weft_free(table->columns[i].summary);
    }
    weft_array_free(&table->patches);
    weft_gpu_table_destroy(device, &table->gpu);
    *table = (weft_table){0};
}
