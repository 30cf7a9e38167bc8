# From Clang's tree of the public headers, a C program that prints the API: a line to each function,
# type, field and constant. Only a descriptor, or a structure that Weft lends by pointer, may grow.
def can_grow:
    endswith("_desc") or IN(
        "weft_draw_info", "weft_grid_point", "weft_input_event", "weft_layer_filter", "weft_map_object",
        "weft_pointer_event", "weft_skeleton_event", "weft_stats", "weft_test_result", "weft_tilemap_info");

def say(text; value): "    printf(\(text + "\n" | @json), (long long)(\(value)));";
def say(text): "    puts(\(text | @json));";
def spelling: .type.qualType | gsub("\\(unnamed[^)]*\\)"; "") | gsub("\\b_Bool\\b"; "bool");

"#include <weft/test.h>\n#include <stdio.h>\nint main(void)\n{",
(.inner[] | select(.kind == "EnumDecl" or (.name // "" | startswith("weft_"))) | .name as $name |
    if .kind == "FunctionDecl" then
        say("function \($name): \(spelling)")
    elif .kind == "TypedefDecl" and (spelling | test("^struct ") | not) then
        say("type \($name): \(spelling)")
    elif .kind == "RecordDecl" and .completeDefinition then
        say("\(if $name | can_grow then "growing" else "fixed" end) \($name): %lld bytes"; "sizeof(\($name))"),
        (.inner[] | select(.kind == "FieldDecl") |
            say("field \($name).\(.name): %lld \(spelling)"; "offsetof(\($name), \(.name))"))
    elif .kind == "EnumDecl" then
        .inner[] | select(.name // "" | startswith("WEFT_")) | say("constant \(.name): %lld"; .name)
    else empty end),
"}"
