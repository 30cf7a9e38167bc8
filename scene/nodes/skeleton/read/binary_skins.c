/* Reads the skins of a binary export, and their attachments. From 4.2 on a byte of flags says which
 * fields an attachment has. */
#include "binary.h"

typedef struct attachment_reader {
    weft_binary_reader *reader;
    weft_attachment attachment;
    bool is_packed;
    unsigned flags;
} attachment_reader;

static bool has(const attachment_reader *d, int bit)
{
    return !d->is_packed || d->flags >> bit & 1;
}

static bool read_flag(const attachment_reader *d, int bit)
{
    return d->is_packed ? d->flags >> bit & 1 : weft_binary_read_bool(d->reader);
}

static void skip_nonessential(const attachment_reader *d, size_t size)
{
    weft_binary_skip(d->reader, d->reader->has_nonessential ? size : 0);
}

static float *read_array(weft_binary_reader *r, uint32_t count)
{
    float *numbers = NULL;
    count = weft_binary_check_count(r, count, sizeof(float));
    if (WEFT_BUILD(r, numbers = weft_def_allocate(r->def, count, sizeof(float))))
        weft_binary_read_floats(r, numbers, count);
    return numbers;
}

static void read_influences(weft_binary_reader *r, uint32_t vertex)
{
    weft_def_builder *builder = r->builder;
    uint32_t count = weft_binary_read_count(r, 13);
    if (!WEFT_BUILD(r, weft_array_make_room(&builder->influences, count)))
        return;
    for (; count > 0; count--) {
        weft_influence *influence = &builder->influences.items[builder->influences.count++];
        influence->vertex = vertex;
        influence->bone = weft_binary_read_index(r, r->def->bones.count, "bone");
        influence->point.x = weft_binary_read_float(r);
        influence->point.y = weft_binary_read_float(r);
        influence->weight = weft_binary_read_float(r);
    }
}

static void read_vertices(attachment_reader *d, uint32_t count, int weighted_bit)
{
    weft_binary_reader *r = d->reader;
    weft_attachment_vertices *vertices = &d->attachment.vertices;
    bool weighted = read_flag(d, weighted_bit);
    if (!WEFT_BUILD(r, weft_build_vertices(r->def, vertices, count, weighted)))
        return;
    if (!weighted) {
        weft_binary_read_floats(r, (float *)vertices->points, 2 * (size_t)count);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        read_influences(r, i);
    (void)WEFT_BUILD(r, weft_build_influences(r->builder, vertices));
}

static void read_sequence(attachment_reader *d)
{
    weft_sequence *sequence = &d->attachment.sequence;
    if (d->reader->version < 41 || !read_flag(d, 6))
        return;
    sequence->count = (int)weft_binary_read_varint(d->reader);
    sequence->start = (int)weft_binary_read_varint(d->reader);
    sequence->digits = (int)weft_binary_read_varint(d->reader);
    sequence->setup = (int)weft_binary_read_varint(d->reader);
}

/* Reads the image path, colour and sequence that start a region or mesh. Before 4.2, the sequence
 * and a region's colour come later instead. */
static void read_appearance(attachment_reader *d)
{
    d->attachment.path = has(d, 4) ? weft_binary_read_reference(d->reader) : NULL;
    if (d->is_packed ? has(d, 5) : d->attachment.type != WEFT_REGION)
        weft_binary_read_color(d->reader, d->attachment.color, 4);
    if (d->is_packed)
        read_sequence(d);
}

static void read_region(attachment_reader *d)
{
    weft_binary_reader *r = d->reader;
    weft_attachment *a = &d->attachment;
    read_appearance(d);
    a->vertices.count = 4;
    a->region.rotation = weft_binary_read_float_if(r, has(d, 7), 0);
    a->region.x = weft_binary_read_float(r);
    a->region.y = weft_binary_read_float(r);
    a->region.scale_x = weft_binary_read_float(r);
    a->region.scale_y = weft_binary_read_float(r);
    a->region.width = weft_binary_read_float(r);
    a->region.height = weft_binary_read_float(r);
    if (!d->is_packed) {
        weft_binary_read_color(r, a->color, 4);
        read_sequence(d);
    }
}

static uint16_t read_vertex_index(const attachment_reader *d)
{
    return d->is_packed ? (uint16_t)weft_binary_read_index(d->reader, UINT16_MAX + 1, "vertex")
                        : weft_read_u16_be(&d->reader->cursor);
}

static void read_indices(attachment_reader *d, uint32_t count)
{
    uint16_t *indices = NULL;
    count = weft_binary_check_count(d->reader, count, 1);
    if (!WEFT_BUILD(d->reader, indices = weft_def_allocate(d->reader->def, count, sizeof *indices)))
        return;
    for (uint32_t i = 0; i < count; i++)
        indices[i] = read_vertex_index(d);
    d->attachment.indices = indices;
    d->attachment.index_count = count;
}

static void read_mesh(attachment_reader *d)
{
    weft_binary_reader *r = d->reader;
    read_appearance(d);
    uint32_t hull = d->is_packed ? weft_binary_read_varint(r) : 0,
             count = weft_binary_read_count(r, 8);
    if (d->is_packed)
        read_vertices(d, count, 7);
    d->attachment.uvs = (weft_vec2 *)read_array(r, 2 * count);
    read_indices(d, d->is_packed
                        ? 3 * (2 * count - weft_binary_check_index(r, hull, count + 1, "hull") - 2)
                        : weft_binary_read_varint(r));
    if (!d->is_packed) {
        read_vertices(d, count, 7);
        (void)weft_binary_read_varint(r);
        read_sequence(d);
    }
    for (uint32_t edges = r->has_nonessential ? weft_binary_read_count(r, 1) : 0; edges > 0;
         edges--)
        (void)(d->is_packed ? weft_binary_read_varint(r) : weft_read_u16_be(&r->cursor));
    skip_nonessential(d, 8);
}

static void read_linked_mesh(attachment_reader *d)
{
    weft_attachment *a = &d->attachment;
    read_appearance(d);
    if (d->is_packed) {
        a->link.skin = weft_binary_read_varint(d->reader);
    } else {
        const char *skin = weft_binary_read_reference(d->reader);
        a->link.skin_name = skin ? skin : "default";
    }
    a->link.parent = weft_binary_read_reference(d->reader);
    a->link.inherits_timelines = read_flag(d, 7);
    if (!d->is_packed)
        read_sequence(d);
    skip_nonessential(d, 8);
}

static void read_polygon(attachment_reader *d)
{
    read_vertices(d, weft_binary_read_count(d->reader, 1), 4);
    skip_nonessential(d, 4);
}

static void read_path(attachment_reader *d)
{
    weft_attachment *a = &d->attachment;
    a->curve.closed = read_flag(d, 4);
    a->curve.constant_speed = read_flag(d, 5);
    read_vertices(d, weft_binary_read_count(d->reader, 1), 6);
    a->curve.lengths = read_array(d->reader, a->vertices.count / 3);
    skip_nonessential(d, 4);
}

static void read_point(attachment_reader *d)
{
    weft_attachment_vertices *vertices = &d->attachment.vertices;
    weft_binary_skip(d->reader, 4);
    if (WEFT_BUILD(d->reader, weft_build_vertices(d->reader->def, vertices, 1, false)))
        weft_binary_read_floats(d->reader, (float *)vertices->points, 2);
    skip_nonessential(d, 4);
}

static void read_clipping(attachment_reader *d)
{
    d->attachment.end_slot = weft_binary_read_index(d->reader, d->reader->def->slots.count, "slot");
    read_polygon(d);
}

static void read_attachment(weft_binary_reader *r, uint32_t slot)
{
    static void (*const readers[])(attachment_reader *) = {
        read_region, read_polygon, read_mesh,    read_linked_mesh,
        read_path,   read_point,   read_clipping};
    const char *key = weft_name_or_blank(weft_binary_read_reference(r));
    attachment_reader d = {r, {.color = {1, 1, 1, 1}}, .is_packed = r->version >= 42};
    weft_error_context error_context;
    weft_context_push_key(&error_context, key);
    d.flags = d.is_packed ? weft_binary_read_byte(r) : 0;
    d.attachment.name = has(&d, 3) ? weft_binary_read_reference(r) : NULL;
    d.attachment.type =
        weft_binary_check_index(r, d.is_packed ? d.flags & 7 : weft_binary_read_byte(r),
                                WEFT_ATTACHMENT_TYPES, "attachment type");
    readers[d.attachment.type](&d);
    (void)WEFT_BUILD(r, weft_build_attachment(r->def, slot, key, &d.attachment));
    weft_context_pop(&error_context);
}

static void read_body(weft_binary_reader *r, uint32_t slots)
{
    for (; slots > 0 && !r->failed; slots--) {
        uint32_t slot = weft_binary_read_index(r, r->def->slots.count, "slot");
        for (uint32_t count = weft_binary_read_count(r, 1); count > 0 && !r->failed; count--)
            read_attachment(r, slot);
    }
}

static void read_skin(weft_binary_reader *r)
{
    bool is_packed = r->version >= 42;
    const char *name = is_packed ? weft_binary_read_text(r) : weft_binary_read_reference(r);
    (void)WEFT_BUILD(r, weft_build_skin(r->def, weft_name_or_blank(name)));
    weft_binary_skip(r, is_packed && r->has_nonessential ? 4 : 0);
    /* Its bones, and then its constraints of each kind. */
    int lists = is_packed ? 5 : r->version >= 38 ? 4 : 0;
    for (int list = 0; list < lists; list++) {
        for (uint32_t count = weft_binary_read_count(r, 1); count > 0; count--) {
            uint32_t block = list ? weft_binary_read_constraint(r, (weft_constraint_kind)(list - 1))
                                  : weft_binary_read_index(r, r->def->bones.count, "bone");
            (void)WEFT_BUILD(r, weft_build_member(r->def, block));
        }
    }
    read_body(r, weft_binary_read_count(r, 1));
}

void weft_read_binary_skins(weft_binary_reader *r)
{
    weft_error_context error_context;
    weft_context_push_key(&error_context, "default skin");
    uint32_t slots = weft_binary_read_count(r, 1);
    if (slots && WEFT_BUILD(r, weft_build_skin(r->def, "default")))
        read_body(r, slots);
    weft_context_pop(&error_context);
    weft_binary_read_list(r, "skins", read_skin);
}
