/* Tiled's files: what is read from them, and what is refused. */
#include "maps.h"

#include <locale.h>

#define TWO_BY_TWO(data)                                                                           \
    SQUARE_MAP("width='2' height='2'",                                                             \
               TILESET "<layer name='a' width='2' height='2'>" data "</layer>")
#define JSON_MAP(layer)                                                                            \
    "{\"width\": 2, \"height\": 2, \"tilewidth\": 8, \"tileheight\": 8, \"tilesets\": [{"          \
    "\"firstgid\": 1, \"tilewidth\": 8, \"tileheight\": 8, \"image\": \"tiles.png\"}], "           \
    "\"layers\": [{\"name\": \"a\", \"width\": 2, \"height\": 2, " layer "}]}"
#define JSON_TILES(data) JSON_MAP("\"type\": \"tilelayer\", " data)

TEST(every_encoding_gives_the_same_cells)
{
    static const char *const files[] = {
        TWO_BY_TWO("<data encoding='csv'>\r\n1,0,\r\n2147483651,4\r\n</data>"),
        "\xEF\xBB\xBF" TWO_BY_TWO(
            "<data><tile gid='1'/><tile/><tile gid='2147483651'/><tile gid='4'/></data>"),
        TWO_BY_TWO("<data encoding='base64'>\n AQAAAAAAAAADAACABAAAAA==\n </data>"),
        TWO_BY_TWO("<data encoding='base64' compression='zlib'>eJxjZIAAZgaGBhYgDQACyACJ</data>"),
        TWO_BY_TWO("<data encoding='base64' compression='gzip'>"
                   "H4sIAAAAAAACA2NkgABmBoYGFiANAOL62PIQAAAA</data>"),
        TWO_BY_TWO("<data encoding='base64' compression='zstd'>"
                   "KLUv/SAQgQAAAQAAAAAAAAADAACABAAAAA==</data>"),
        JSON_TILES("\"data\": [1, 0, 2147483651, 4]"),
        JSON_TILES("\"encoding\": \"base64\", \"compression\": \"\", \"data\": "
                   "\"AQAAAAAAAAADAACABAAAAA==\""),
    };
    static const weft_tile expected[] = {1, 0, WEFT_TILE_FLIP_X | 3, 4};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        weft_node layer = weft_node_find(load_map(files[i]), "a");
        for (int cell = 0; cell < 4; cell++)
            assert_int_equal(weft_tilemap_tile(layer, (weft_cell){cell % 2, cell / 2}),
                             expected[cell]);
    }
}

TEST(a_layer_may_be_longer_than_libxml2_likes)
{
    const size_t side = 2300;
    char *text = malloc(side * (2 * side + 2) + 1000), *end = text;
    end += sprintf(end, "<map width='2300' height='2300' tilewidth='8' tileheight='8'>" TILESET
                        "<layer name='a' width='2300' height='2300'><data encoding='csv'>");
    for (size_t i = 1; i < side * side; i++)
        end = stpcpy(end, i % side ? "0," : "0,\r\n");
    (void)sprintf(end, "3</data></layer></map>");
    weft_node layer = weft_node_find(load_map(text), "a");
    free(text);
    assert_int_equal(weft_tilemap_tile(layer, (weft_cell){2299, 2299}), 3);
}

TEST(bad_files_are_refused_by_place_and_in_little_memory)
{
    static const struct {
        const char *text;
        weft_error_code code;
        const char *message;
    } cases[] = {
        {SQUARE_MAP("width='1' height='1'", "<tileset firstgid='1' source='level.tmx'/>"),
         WEFT_ERROR_FORMAT, "not a tileset"},
        {SQUARE_MAP("width='1' height='1'", "<layer opacity='0,5'/>"), WEFT_ERROR_FORMAT,
         "layers[0].opacity: expected a number"},
        {SQUARE_MAP("width='1' height='1'", "<tileset firstgid='99999999'/>"), WEFT_ERROR_FORMAT,
         "firstgid"},
        {SQUARE_MAP("width='100000' height='100000'", ""), WEFT_ERROR_LIMIT, "67108864"},
        {SQUARE_MAP("width='8000' height='8000'",
                    TILESET "<layer width='8000' height='8000'><data encoding='base64' "
                            "compression='zlib'>eJxjZIAAZgaGBhYgDQACyACJ</data></layer>"),
         WEFT_ERROR_FORMAT, "holds 4 cells, but 8000 x 8000 need 64000000"},
        {TWO_BY_TWO("<data encoding='base64' compression='zstd'>"
                    "KLUv/"
                    "QA4AgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAACABAAAgAQAAIAEAA"
                    "CABAAAwAQAA=="
                    "</data>"),
         WEFT_ERROR_LIMIT, "layers[0].data: the compressed data expands past 16 bytes"},
        {TWO_BY_TWO("<data encoding='base64' compression='lz4'/>"), WEFT_ERROR_FORMAT,
         "zlib, gzip, zstd"},
        {TWO_BY_TWO("<data encoding='csv'>1,-1,1,1</data>"), WEFT_ERROR_FORMAT,
         "value 2 is \"-1\""},
        {TWO_BY_TWO("<data encoding='csv'>1,1,1,1,1</data>"), WEFT_ERROR_FORMAT, "holds 5 cells"},
        {JSON_TILES("\"data\": [1, 1, 4294967296, 1]"), WEFT_ERROR_FORMAT, "data[2]"},
        {"<tileset/>", WEFT_ERROR_FORMAT, "not a map"},
    };
    mount_tiles();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t before = heap.peak_bytes = heap.live_bytes;
        assert_fails(load_map(cases[i].text).id, cases[i].code, cases[i].message);
        assert_in_range(heap.peak_bytes - before, 0, 1 << 19);
        assert_false(weft_node_first_child(root).id);
    }
}

static const char objects_tmx[] = SQUARE_MAP(
    "width='2' height='2' class='cave'",
    "<properties><property name='gravity' type='float' value='9.5'/>"
    "<property name='note'>two\nlines</property><property name='code' value='007'/>"
    "<property name='fog' type='color' value='#80102030'/>"
    "<property name='next' type='file' value='..\\two.tmx'/>"
    "<property name='boss' type='class'><properties><property name='flies' type='bool' "
    "value='true'/></properties></property></properties>" TILESET
    "<objectgroup name='zones'><object id='7' name='pit' type='trap' x='10.5' y='20' width='4' "
    "height='2' rotation='90'/><object x='5' y='5'><polygon points='0,0 4,-2.5 4,3'/></object>"
    "<object><text>Hi</text></object></objectgroup><group><objectgroup name='items'>"
    "<object template='kit/coin.tx' x='16' y='32'><properties><property name='worth' type='int' "
    "value='5'/></properties></object></objectgroup></group>");

static const char objects_json[] =
    "{'width': 2, 'height': 2, 'tilewidth': 8, 'tileheight': 8, 'class': 'cave', 'properties': ["
    "{'name': 'gravity', 'value': 9.5}, {'name': 'note', 'value': 'two\\nlines'},"
    "{'name': 'code', 'value': '007'}, {'name': 'fog', 'type': 'color', 'value': '#80102030'},"
    "{'name': 'next', 'type': 'file', 'value': '../two.tmx'},"
    "{'name': 'boss', 'type': 'class', 'value': {'flies': true}}],"
    "'layers': [{'type': 'objectgroup', 'name': 'zones', 'objects': [{'id': 7, 'name': 'pit',"
    "'class': 'trap', 'x': 10.5, 'y': 20, 'width': 4, 'height': 2, 'rotation': 90},"
    "{'x': 5, 'y': 5, 'polygon': [{'x': 0, 'y': 0}, {'x': 4, 'y': -2.5}, {'x': 4, 'y': 3}]},"
    "{'text': {'text': 'Hi'}}]}, {'type': 'group', 'layers': [{'type': 'objectgroup', 'objects': ["
    "{'template': 'kit/coin.tx', 'x': 16, 'y': 32, 'properties': [{'name': 'worth', 'value': 5}]}"
    "]}]}]}";

static void mount_template(void)
{
    mount_text("kit/coins.tsx",
               "<tileset tilewidth='8' tileheight='8' objectalignment='center'>"
               "<image source='../tiles.png'/><tile id='2' type='coin'><properties>"
               "<property name='worth' type='int' value='1'/><property name='metal' value='tin'/>"
               "<property name='round' type='bool' value='true'/></properties></tile></tileset>");
    mount_text(
        "kit/coin.tx",
        "<template><tileset firstgid='10' source='coins.tsx'/><object name='gold' gid='12' "
        "width='16' height='16'><properties><property name='metal' value='gold'/>"
        "<property name='sound' type='file' value='ding.wav'/></properties></object></template>");
}

static void assert_rect(weft_rect actual, weft_rect expected)
{
    assert_near(actual.x, expected.x);
    assert_near(actual.y, expected.y);
    assert_near(actual.width, expected.width);
    assert_near(actual.height, expected.height);
}

static void check_properties(weft_properties p)
{
    assert_near(weft_property_number(p, "gravity", 0), 9.5);
    assert_near(weft_property_number(p, "wind", 3), 3);
    assert_string_equal(weft_property_text(p, "class", ""), "cave");
    assert_string_equal(weft_property_text(p, "note", ""), "two\nlines");
    assert_string_equal(weft_property_text(p, "code", ""), "007");
    assert_string_equal(weft_property_text(p, "next", ""), "../two.tmx");
    assert_true(weft_property_bool(p, "boss.flies", false));
    weft_color fog = weft_property_color(p, "fog", CLEAR);
    assert_true(fog.r == 0x10 && fog.g == 0x20 && fog.b == 0x30 && fog.a == 0x80);
    assert_fails(weft_property_number(p, "code", 0) != 0, WEFT_ERROR_FORMAT,
                 "code: expected a number");
}

static void check_objects(weft_node map)
{
    check_properties(weft_tilemap_properties(map));
    const weft_map_object *pit = weft_tilemap_find_object(map, "pit");
    assert_true(pit->id == 7 && pit->shape == WEFT_OBJECT_RECTANGLE && !pit->sprite.id);
    assert_string_equal(pit->type, "trap");
    assert_rect(pit->bounds, (weft_rect){8.5f, 20, 2, 4});
    const weft_map_object *polygon = weft_tilemap_object_at(pit->layer, 1);
    assert_true(polygon->shape == WEFT_OBJECT_POLYGON && polygon->point_count == 3);
    assert_true(polygon->points[1].x == 9 && polygon->points[1].y == 2.5f);
    assert_string_equal(weft_tilemap_object_at(pit->layer, 2)->text, "Hi");
    assert_null(weft_tilemap_object_at(pit->layer, 3));
    assert_fails(weft_tilemap_find_object(map, "pet"), WEFT_ERROR_NOT_FOUND, "\"pit\"");

    const weft_map_object *coin = weft_tilemap_object_at(map, 3);
    assert_string_equal(coin->name, "gold");
    assert_string_equal(coin->type, "coin");
    assert_near(weft_property_number(coin->properties, "worth", 0), 5);
    assert_near(weft_property_number(weft_tilemap_tile_properties(map, coin->tile), "worth", 0), 1);
    assert_string_equal(weft_property_text(coin->properties, "metal", ""), "gold");
    assert_string_equal(weft_property_text(coin->properties, "sound", ""), "kit/ding.wav");
    assert_true(weft_property_bool(coin->properties, "round", false));
    assert_rect(coin->bounds, (weft_rect){8, 24, 16, 16});
    assert_rect(weft_node_bounds(coin->sprite), coin->bounds);
    draw();
    assert_pixel(picture(), 8, 24, BLUE);
    weft_node_destroy(map);
}

TEST(objects_templates_and_properties_read_alike_from_xml_and_json)
{
    char json[sizeof objects_json];
    memcpy(json, objects_json, sizeof json);
    for (char *quote = json; (quote = strchr(quote, '\''));)
        *quote = '"';
    mount_template();
    check_objects(load_map(objects_tmx));
    check_objects(load_map(json));
}

TEST(a_decimal_comma_in_the_locale_changes_nothing)
{
    set_german_locale();
    mount_template();
    weft_node map = load_map(objects_tmx);
    assert_non_null(setlocale(LC_ALL, "C"));
    check_objects(map);
}

TEST(objects_on_an_isometric_map_are_projected)
{
    weft_node map = load_map("<map orientation='isometric' width='4' height='3' tilewidth='16' "
                             "tileheight='8'><objectgroup><object x='16' y='8' width='8' "
                             "height='8'/></objectgroup></map>");
    weft_vec2 center = weft_tilemap_cell_center(map, (weft_cell){2, 1});
    assert_rect(weft_tilemap_object_at(map, 0)->bounds,
                (weft_rect){center.x - 8, center.y - 4, 16, 8});
}

TEST(running_out_of_memory_anywhere_leaves_no_map_behind)
{
    const char *const files[] = {objects_tmx, TWO_BY_TWO("<data encoding='csv'>1,0,3,4</data>")};
    mount_tiles();
    mount_template();
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        weft_node map = {0};
        mount_text("level.tmx", files[i]);
        for (size_t allowed = 1; !map.id; allowed++) {
            assert_false(weft_node_first_child(root).id);
            heap.calls_until_failure = allowed;
            map = weft_tilemap_create(root, &(weft_tilemap_desc){.file = "level.tmx"});
            heap.calls_until_failure = 0;
            assert_true(forgive_failures() > 0 || map.id);
        }
        weft_node_destroy(map);
    }
}

static const char numerous_tmx[] =
    "<map orientation='%s' width='2' height='2' tilewidth='8' tileheight='8' hexsidelength='4' "
    "infinite='1' parallaxoriginx='1'><tileset firstgid='1' tilewidth='8' tileheight='8' "
    "margin='0' "
    "spacing='0'><tileoffset x='1' y='1'/><image source='tiles.png'/><tile id='1'><animation>"
    "<frame tileid='2' duration='9'/></animation></tile></tileset><tileset firstgid='9'>"
    "<tile id='1' x='1' width='2'><image source='tiles.png'/></tile></tileset>"
    "<group offsetx='1' parallaxy='2'><layer opacity='1' offsetx='1' parallaxy='2'>"
    "<data encoding='csv'><chunk x='1' y='1' width='1' height='1'>2</chunk></data></layer></group>"
    "<imagelayer repeatx='1' offsetx='1'><image source='tiles.png'/></imagelayer><objectgroup>"
    "<object id='1' gid='2' x='1' y='1' width='4' height='4' rotation='5'/></objectgroup></map>";

TEST(any_number_anywhere_is_drawn_or_refused)
{
    static const char *const orientations[] = {"orthogonal", "isometric", "hexagonal"};
    static const char *const numbers[] = {"0",       "-1",       "1e-30",      "16384",
                                          "1048575", "-1048576", "2147483647", "3e38"};
    char text[1024], changed[1100];
    int drawn = 0;
    for (size_t i = 0; i < COUNT_OF(numbers) * COUNT_OF(orientations); i++) {
        (void)snprintf(text, sizeof text, numerous_tmx, orientations[i / COUNT_OF(numbers)]);
        for (const char *digit = text; (digit = strpbrk(digit + 1, "0123456789"));) {
            (void)snprintf(changed, sizeof changed, "%.*s%s%s", (int)(digit - text), text,
                           numbers[i % COUNT_OF(numbers)], digit + 1);
            weft_node map = load_map(changed);
            bool shown = map.id && weft_director_step(engine, 0.1f);
            assert_int_equal(forgive_failures(), !shown);
            drawn += shown;
            assert_true(!map.id || weft_node_destroy(map));
        }
    }
    assert_in_range(drawn, 300, 800);
}

TEST(an_empty_layer_of_an_infinite_map_may_hold_blanks)
{
    assert_true(
        load_map(
            SQUARE_MAP("width='2' height='2' infinite='1'",
                       "<layer width='2' height='2'><data encoding='csv'>\r\n </data></layer>"))
            .id);
}

TEST(each_shape_of_object_and_the_background_are_read)
{
    weft_node map = load_map(SQUARE_MAP(
        "width='2' height='2' backgroundcolor='#102030'", TILESET
        "<objectgroup><object width='4' height='6'><ellipse/></object><object><point/></object>"
        "<object><polyline points='0,0 3,4'/></object><object><text>a</text></object>"
        "<object gid='1' y='8' visible='0'/></objectgroup>"));
    static const weft_object_shape shapes[] = {WEFT_OBJECT_ELLIPSE, WEFT_OBJECT_POINT,
                                               WEFT_OBJECT_POLYLINE, WEFT_OBJECT_TEXT,
                                               WEFT_OBJECT_TILE};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        assert_int_equal(weft_tilemap_object_at(map, i)->shape, shapes[i]);
        assert_int_equal(weft_tilemap_object_at(map, i)->visible, shapes[i] != WEFT_OBJECT_TILE);
    }
    assert_near(weft_tilemap_object_at(map, 0)->size.y, 6);
    assert_rect(weft_tilemap_object_at(map, 2)->bounds, (weft_rect){0, 0, 3, 4});
    assert_int_equal(weft_tilemap_details(map)->background.g, 0x20);
    draw();
    assert_pixel(picture(), 4, 4, CLEAR);
}

TEST(a_map_from_code_takes_a_tileset_file_or_cuts_around_gaps)
{
    mount_tiles();
    mount_template();
    weft_tilemap_desc desc = {"level",          .columns = 2,         .rows = 1,   .cell_width = 4,
                              .cell_height = 4, .image = "tiles.png", .margin = 2, .spacing = 4};
    weft_tilemap_create(root, &desc);
    weft_tilemap_add_layer(weft_node_find(root, "level"), NULL, (const weft_tile[]){2, 4});
    draw();
    assert_pixel(picture(), 0, 0, GREEN);
    assert_pixel(picture(), 3, 3, GREEN);
    assert_pixel(picture(), 4, 0, WHITE);
    desc.image = NULL;
    desc.tileset = "kit/coins.tsx";
    weft_properties coin = weft_tilemap_tile_properties(weft_tilemap_create(root, &desc), 3);
    assert_string_equal(weft_property_text(coin, "metal", ""), "tin");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ENGINE_TEST(every_encoding_gives_the_same_cells),
        ENGINE_TEST(a_layer_may_be_longer_than_libxml2_likes),
        ENGINE_TEST(bad_files_are_refused_by_place_and_in_little_memory),
        ENGINE_TEST(objects_templates_and_properties_read_alike_from_xml_and_json),
        ENGINE_TEST(a_decimal_comma_in_the_locale_changes_nothing),
        ENGINE_TEST(objects_on_an_isometric_map_are_projected),
        ENGINE_TEST(running_out_of_memory_anywhere_leaves_no_map_behind),
        ENGINE_TEST(any_number_anywhere_is_drawn_or_refused),
        ENGINE_TEST(an_empty_layer_of_an_infinite_map_may_hold_blanks),
        ENGINE_TEST(each_shape_of_object_and_the_background_are_read),
        ENGINE_TEST(a_map_from_code_takes_a_tileset_file_or_cuts_around_gaps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
