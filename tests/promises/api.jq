# From Clang's tree of the public headers, a C program that prints the API: a line to each function,
# type, field and constant. A field has its position, which initialisers without names depend on. Sizes
# and offsets are left out, since programs are compiled again for each release.
def say(text; value): "    printf(\(text + "\n" | @json), (long long)(\(value)));";
def say(text): "    puts(\(text | @json));";
def spelling: .type.qualType | gsub("\\(unnamed[^)]*\\)"; "") | gsub("\\b_Bool\\b"; "bool");

"#include <weft/test.h>\n#include <stdio.h>\nint main(void)\n{",
(.inner[] | select(.kind == "EnumDecl" or (.name // "" | startswith("weft_"))) | .name as $name |
    if .kind == "FunctionDecl" then
        say("function \($name): \(spelling)")
    elif .kind == "TypedefDecl" then
        say("type \($name): \(spelling)")
    elif .kind == "RecordDecl" and .completeDefinition then
        [.inner[] | select(.kind == "FieldDecl")] | to_entries[] |
            say("field \($name).\(.value.name): \(.key) \(.value | spelling)")
    elif .kind == "EnumDecl" then
        .inner[] | select(.name // "" | startswith("WEFT_")) | say("constant \(.name): %lld"; .name)
    else empty end),
"}"
