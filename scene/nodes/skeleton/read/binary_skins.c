/* Reads the skins of a binary export, and their attachments. From 4.2 on a byte of flags says which
 * fields an attachment has. */
#include "binary.h"

typedef struct draft {
    weft_binary_reader *reader;
    weft_attachment attachment;
    bool is_packed;
    unsigned flags;
} draft;

static bool has(const draft *d, int bit)
{
    return !d->is_packed || d->flags >> bit & 1;
}

static bool take_flag(const draft *d, int bit)
{
    return d->is_packed ? d->flags >> bit & 1 : weft_take_bool(d->reader);
}

static void skip_extras(const draft *d, size_t size)
{
    weft_skip(d->reader, d->reader->has_extras ? size : 0);
}

static float *take_array(weft_binary_reader *r, uint32_t count)
{
    float *numbers = NULL;
    count = weft_fitting(r, count, sizeof(float));
    if (WEFT_BUILD(r, numbers = weft_rig_allocate(r->rig, count, sizeof(float))))
        weft_take_floats(r, numbers, count);
    return numbers;
}

static void read_influences(weft_binary_reader *r, uint32_t vertex)
{
    weft_builder *builder = r->builder;
    uint32_t count = weft_take_count(r, 13);
    if (!WEFT_BUILD(r, weft_array_make_room(&builder->influences, count)))
        return;
    for (; count > 0; count--) {
        weft_influence *influence = &builder->influences.items[builder->influences.count++];
        influence->vertex = vertex;
        influence->bone = weft_take_index(r, r->rig->bones.count, "bone");
        influence->point.x = weft_take_float(r);
        influence->point.y = weft_take_float(r);
        influence->weight = weft_take_float(r);
    }
}

static void read_outline(draft *d, uint32_t count, int weighted_bit)
{
    weft_binary_reader *r = d->reader;
    weft_rig_outline *outline = &d->attachment.outline;
    bool weighted = take_flag(d, weighted_bit);
    if (!WEFT_BUILD(r, weft_build_outline(r->rig, outline, count, weighted)))
        return;
    if (!weighted) {
        weft_take_floats(r, (float *)outline->points, 2 * (size_t)count);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        read_influences(r, i);
    (void)WEFT_BUILD(r, weft_build_influences(r->builder, outline));
}

static void read_sequence(draft *d)
{
    weft_sequence *sequence = &d->attachment.sequence;
    if (d->reader->version < 41 || !take_flag(d, 6))
        return;
    sequence->count = (int)weft_take_varint(d->reader);
    sequence->start = (int)weft_take_varint(d->reader);
    sequence->digits = (int)weft_take_varint(d->reader);
    sequence->setup = (int)weft_take_varint(d->reader);
}

/* What comes first in a region or mesh. The rest of it comes later before 4.2. */
static void read_look(draft *d)
{
    d->attachment.path = has(d, 4) ? weft_take_reference(d->reader) : NULL;
    if (d->is_packed ? has(d, 5) : d->attachment.type != WEFT_REGION)
        weft_take_color(d->reader, d->attachment.color, 4);
    if (d->is_packed)
        read_sequence(d);
}

static void read_region(draft *d)
{
    weft_binary_reader *r = d->reader;
    weft_attachment *a = &d->attachment;
    read_look(d);
    a->outline.count = 4;
    a->region.rotation = weft_take_float_if(r, has(d, 7), 0);
    a->region.x = weft_take_float(r);
    a->region.y = weft_take_float(r);
    a->region.scale_x = weft_take_float(r);
    a->region.scale_y = weft_take_float(r);
    a->region.width = weft_take_float(r);
    a->region.height = weft_take_float(r);
    if (!d->is_packed) {
        weft_take_color(r, a->color, 4);
        read_sequence(d);
    }
}

static uint16_t take_vertex_index(const draft *d)
{
    return d->is_packed ? (uint16_t)weft_take_index(d->reader, UINT16_MAX + 1, "vertex")
                        : weft_read_u16_be(&d->reader->cursor);
}

static void read_indices(draft *d, uint32_t count)
{
    uint16_t *indices = NULL;
    count = weft_fitting(d->reader, count, 1);
    if (!WEFT_BUILD(d->reader, indices = weft_rig_allocate(d->reader->rig, count, sizeof *indices)))
        return;
    for (uint32_t i = 0; i < count; i++)
        indices[i] = take_vertex_index(d);
    d->attachment.indices = indices;
    d->attachment.index_count = count;
}

static void read_mesh(draft *d)
{
    weft_binary_reader *r = d->reader;
    read_look(d);
    uint32_t hull = d->is_packed ? weft_take_varint(r) : 0, count = weft_take_count(r, 8);
    if (d->is_packed)
        read_outline(d, count, 7);
    d->attachment.uvs = (weft_vec2 *)take_array(r, 2 * count);
    read_indices(d, d->is_packed ? 3 * (2 * count - weft_bounded(r, hull, count + 1, "hull") - 2)
                                 : weft_take_varint(r));
    if (!d->is_packed) {
        read_outline(d, count, 7);
        (void)weft_take_varint(r);
        read_sequence(d);
    }
    for (uint32_t edges = r->has_extras ? weft_take_count(r, 1) : 0; edges > 0; edges--)
        (void)(d->is_packed ? weft_take_varint(r) : weft_read_u16_be(&r->cursor));
    skip_extras(d, 8);
}

static void read_linked_mesh(draft *d)
{
    weft_attachment *a = &d->attachment;
    read_look(d);
    if (d->is_packed) {
        a->link.skin = weft_take_varint(d->reader);
    } else {
        const char *skin = weft_take_reference(d->reader);
        a->link.skin_name = skin ? skin : "default";
    }
    a->link.parent = weft_take_reference(d->reader);
    a->link.follows = take_flag(d, 7);
    if (!d->is_packed)
        read_sequence(d);
    skip_extras(d, 8);
}

static void read_polygon(draft *d)
{
    read_outline(d, weft_take_count(d->reader, 1), 4);
    skip_extras(d, 4);
}

static void read_path(draft *d)
{
    weft_attachment *a = &d->attachment;
    a->curve.closed = take_flag(d, 4);
    a->curve.constant_speed = take_flag(d, 5);
    read_outline(d, weft_take_count(d->reader, 1), 6);
    a->curve.lengths = take_array(d->reader, a->outline.count / 3);
    skip_extras(d, 4);
}

static void read_point(draft *d)
{
    weft_rig_outline *outline = &d->attachment.outline;
    weft_skip(d->reader, 4);
    if (WEFT_BUILD(d->reader, weft_build_outline(d->reader->rig, outline, 1, false)))
        weft_take_floats(d->reader, (float *)outline->points, 2);
    skip_extras(d, 4);
}

static void read_clipping(draft *d)
{
    d->attachment.end_slot = weft_take_index(d->reader, d->reader->rig->slots.count, "slot");
    read_polygon(d);
}

static void read_attachment(weft_binary_reader *r, uint32_t slot)
{
    static void (*const readers[])(draft *) = {read_region,      read_polygon, read_mesh,
                                               read_linked_mesh, read_path,    read_point,
                                               read_clipping};
    const char *key = weft_name_or_blank(weft_take_reference(r));
    draft d = {r, {.color = {1, 1, 1, 1}}, .is_packed = r->version >= 42};
    weft_error_context place;
    weft_context_push_key(&place, key);
    d.flags = d.is_packed ? weft_take_byte(r) : 0;
    d.attachment.name = has(&d, 3) ? weft_take_reference(r) : NULL;
    d.attachment.type = weft_bounded(r, d.is_packed ? d.flags & 7 : weft_take_byte(r),
                                     WEFT_ATTACHMENT_TYPES, "attachment type");
    readers[d.attachment.type](&d);
    (void)WEFT_BUILD(r, weft_build_attachment(r->rig, slot, key, &d.attachment));
    weft_context_pop(&place);
}

static void read_body(weft_binary_reader *r, uint32_t slots)
{
    for (; slots > 0 && !r->failed; slots--) {
        uint32_t slot = weft_take_index(r, r->rig->slots.count, "slot");
        for (uint32_t count = weft_take_count(r, 1); count > 0 && !r->failed; count--)
            read_attachment(r, slot);
    }
}

static void read_skin(weft_binary_reader *r)
{
    bool is_packed = r->version >= 42;
    const char *name = is_packed ? weft_take_text(r) : weft_take_reference(r);
    (void)WEFT_BUILD(r, weft_build_skin(r->rig, weft_name_or_blank(name)));
    weft_skip(r, is_packed && r->has_extras ? 4 : 0);
    /* Its bones, and then its constraints of each kind. */
    int lists = is_packed ? 5 : r->version >= 38 ? 4 : 0;
    for (int list = 0; list < lists; list++) {
        for (uint32_t count = weft_take_count(r, 1); count > 0; count--) {
            uint32_t row = list ? weft_take_constraint(r, (weft_constraint_kind)(list - 1))
                                : weft_take_index(r, r->rig->bones.count, "bone");
            (void)WEFT_BUILD(r, weft_build_member(r->rig, row));
        }
    }
    read_body(r, weft_take_count(r, 1));
}

void weft_read_binary_skins(weft_binary_reader *r)
{
    weft_error_context place;
    weft_context_push_key(&place, "default skin");
    uint32_t slots = weft_take_count(r, 1);
    if (slots && WEFT_BUILD(r, weft_build_skin(r->rig, "default")))
        read_body(r, slots);
    weft_context_pop(&place);
    weft_take_list(r, "skins", read_skin);
}
