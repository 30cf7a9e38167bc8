/* Recognises formats by their signatures, root elements and keys. */
#include "foreign_formats.h"

#define AS_PNG "export it as PNG"
#define AS_BMFONT "export it as BMFont text, XML or binary"
#define AS_SPINE "Weft reads the skeletons that Spine exports"
#define AS_TILED "Weft reads the maps of Tiled and LDtk"
#define AS_DESIGNER "Weft reads the emitters of Particle Designer"
#define SIGNATURE(text) text, sizeof(text) - 1

static const struct {
    size_t offset;
    const char *signature;
    size_t length;
    const char *name, *remedy;
} signatures[] = {
    {0, SIGNATURE("version https://git-lfs"), "a Git LFS pointer", "run git lfs pull"},
    {0, SIGNATURE("8BPS"), "a Photoshop document", AS_PNG},
    {0, SIGNATURE("gimp xcf"), "a GIMP image", AS_PNG},
    {0, SIGNATURE("CSFCHUNK"), "a Clip Studio Paint document", AS_PNG},
    {0, SIGNATURE("PDN3"), "a Paint.NET image", AS_PNG},
    {38, SIGNATURE("application/x-krita"), "a Krita document", AS_PNG},
    {38, SIGNATURE("image/openraster"), "an OpenRaster image", AS_PNG},
    {0, SIGNATURE("PK\3\4"), "a ZIP archive, or a document in one", "unpack or export it"},
    {0, SIGNATURE("ASEF"), "an Adobe colour swatch", "it is not an Aseprite sprite"},
    {0, SIGNATURE("II*\0"), "a TIFF image", AS_PNG},
    {0, SIGNATURE("MM\0*"), "a TIFF image", AS_PNG},
    {0, SIGNATURE("DDS |"), "a DDS texture", AS_PNG},
    {0, SIGNATURE("\xABKTX "), "a KTX texture", AS_PNG},
    {0, SIGNATURE("PKM "), "an ETC texture", AS_PNG},
    {0, SIGNATURE("\x13\xAB\xA1\x5C"), "an ASTC texture", AS_PNG},
    {0, SIGNATURE("sB\x13\0"), "a Basis Universal texture", AS_PNG},
    {0, SIGNATURE("CCZp"), "an encrypted CCZ texture", "export it without content protection"},
    {4, SIGNATURE("ftypavi"), "an AVIF image", AS_PNG},
    {4, SIGNATURE("ftyphei"), "a HEIF image", AS_PNG},
    {4, SIGNATURE("JXL "), "a JPEG XL image", AS_PNG},
    {0, SIGNATURE("\xFF\x0A"), "a JPEG XL image", AS_PNG},
    {4, SIGNATURE("jP  "), "a JPEG 2000 image", AS_PNG},
    {0, SIGNATURE("qoif"), "a QOI image", AS_PNG},
    {0, SIGNATURE("v/1\1"), "an OpenEXR image", AS_PNG},
    {0, SIGNATURE("#?RADIANCE"), "a Radiance HDR image", AS_PNG},
    {0, SIGNATURE("%PDF-"), "a PDF document", AS_PNG},
    {0, SIGNATURE("DBDT"), "a DragonBones skeleton", AS_SPINE},
    {0, SIGNATURE("RIVE"), "a Rive animation", AS_SPINE},
    {0, SIGNATURE("[gd_"), "a Godot scene or resource", "name the image that it uses"},
    {0, SIGNATURE("%YAML 1.1"), "a Unity asset", "name the image that it uses"},
    {0, SIGNATURE("STARTFONT"), "a BDF font", AS_BMFONT},
};

/* An XML document has this root element, and a JSON one has both of these keys. */
static const struct {
    const char *root, *keys[2];
    const char *name, *remedy;
} documents[] = {
    {"svg", .name = "an SVG drawing", "export it as PNG, or give a path's data to a shape"},
    {"Font", .name = "a Divo or Proun font, as FontBuilder writes", AS_BMFONT},
    {"spriter_data", .name = "a Spriter project", AS_SPINE},
    {"dragonBones", .name = "a DragonBones skeleton", AS_SPINE},
    {"GameFile", .name = "a Cocos Studio project", "Weft has scene files of its own"},
    {"Map", .name = "a tIDE map", AS_TILED},
    {.keys = {"armature", "frameRate"}, "a DragonBones skeleton", AS_SPINE},
    {.keys = {"scon_version", "entity"}, "a Spriter project", AS_SPINE},
    {.keys = {"SubTexture", "imagePath"}, "a DragonBones atlas", "export it as XML"},
    {.keys = {"ogmoVersion", "layers"}, "an Ogmo level or project", AS_TILED},
    {.keys = {"automappingRulesFile", "folders"}, "a Tiled project", "name one of its maps"},
    {.keys = {"layerInstances", "identifier"},
     "one level of an LDtk project",
     "name the project, and give the level's name as `level`"},
    {.keys = {"chars", "common"}, "a BMFont in JSON", AS_BMFONT},
    {.keys = {"atlas", "glyphs"}, "a font of msdf-atlas-gen", AS_BMFONT},
    {.keys = {"fr", "layers"}, "a Lottie animation", "export it as a sprite sheet"},
    {.keys = {"modelVersion", "piskel"}, "a Piskel project", AS_PNG},
    {.keys = {"lifetime", "frequency"}, "a PixiJS emitter", AS_DESIGNER},
};

static bool refuse(const char *name, const char *remedy)
{
    return weft_fail(WEFT_ERROR_UNSUPPORTED, "this is %s, which Weft does not read; %s", name,
                     remedy);
}

bool weft_refuse_foreign_bytes(const void *bytes, size_t size)
{
    for (size_t i = 0; i < WEFT_COUNT_OF(signatures); i++) {
        if (size >= signatures[i].offset + signatures[i].length &&
            weft_same_bytes((const char *)bytes + signatures[i].offset, signatures[i].signature,
                            signatures[i].length))
            return refuse(signatures[i].name, signatures[i].remedy);
    }
    return true;
}

bool weft_refuse_foreign_document(const weft_document *document)
{
    const json_t *tree = document->tree;
    if (document->syntax == WEFT_SYNTAX_LINES)
        return !strstr(document->text, "- Emission - ") || refuse("a libGDX emitter", AS_DESIGNER);
    for (size_t i = 0; i < WEFT_COUNT_OF(documents); i++) {
        const char *root = documents[i].root, *const *keys = documents[i].keys;
        if (root ? document->syntax == WEFT_SYNTAX_XML && weft_element_is(tree, root)
                 : json_object_get(tree, keys[0]) && json_object_get(tree, keys[1]))
            return refuse(documents[i].name, documents[i].remedy);
    }
    return true;
}
