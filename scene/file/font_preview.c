/* Previews a font file: a pangram to show its spacing, and then its first characters. */
#include "scene_file.h"

#include "engine/io/path.h"
#include "scene/nodes/text/bmfont.h"
#include "scene/nodes/text/text.h"

#define PANGRAM "Woven by a dozy fox: jump, click, quit, grab the AVATAR!\n"

enum {
    MAX_CHARACTERS = 512,
    TRUETYPE_SIZE = 28,
    WIDTH_IN_LINES = 24, /* the preview's width, in line heights */
    MAX_WIDTH = 4096
};

bool weft_is_font_asset(const weft_asset *asset)
{
    return asset->document ? weft_is_tagged_bmfont(asset->document)
                           : weft_is_binary_bmfont(asset->bytes, asset->size) ||
                                 weft_is_truetype(asset->bytes, asset->size);
}

static char *encode_utf8(char *out, uint32_t code)
{
    int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    *out++ = (char)(more ? 0xFF80u >> more | code >> 6 * more : code);
    while (more-- > 0)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
    return out;
}

static void write_sample(char *out, weft_font font)
{
    const char *letter = PANGRAM;
    while (*letter != '\n' && weft_font_has_character(font, (uint32_t)*letter))
        letter++;
    if (*letter == '\n')
        out = (char *)memcpy(out, PANGRAM, sizeof PANGRAM) + strlen(PANGRAM);
    for (uint32_t code = '!', count = 0; code < WEFT_MISSING_CHARACTER && count < MAX_CHARACTERS;
         code++) {
        if ((code < 0x7F || code > 0xA0) && weft_font_has_character(font, code)) {
            out = encode_utf8(out, code);
            *out++ = ' ';
            count++;
        }
    }
    *out = '\0';
}

bool weft_preview_font(const weft_load_context *loading, weft_scene_settings *setting)
{
    weft_engine engine = weft_scene_engine(loading->scene);
    char sample[sizeof PANGRAM + (size_t)5 * MAX_CHARACTERS];
    weft_label_desc desc = {weft_path_name(loading->path), .align = WEFT_TEXT_LEFT,
                            .font =
                                weft_font_create(engine, &(weft_font_desc){.path = loading->path})};
    if (!desc.font.id)
        return false;
    const weft_font_entry *entry =
        weft_pool_at(&weft_text_state_of(loading->scene)->fonts, weft_id_index(desc.font.id));
    desc.font_size = weft_face_is_bitmap(entry->face) ? 0 : TRUETYPE_SIZE;
    float line = weft_label_measure(engine, &desc).y, margin = ceilf(line / 4);
    write_sample(sample, desc.font);
    desc.text = sample;
    desc.width = fminf(WIDTH_IN_LINES * line, MAX_WIDTH);
    desc.position = (weft_vec2){margin, margin};
    weft_node label = line > 0 ? weft_label_create(loading->parent, &desc) : (weft_node){0};
    if (!label.id)
        return false;
    weft_vec2 size = weft_label_size(label);
    weft_preview_size(setting, (weft_vec2){size.x + 2 * margin, size.y + 2 * margin});
    return true;
}
