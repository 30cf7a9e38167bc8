# Turns the public headers into the reference: comments become prose, and declarations code. The
# bodies of inline functions are left out.
function flush_code() {
    if (code != "")
        printf "```c\n%s```\n\n", code
    code = ""
}

function flush_prose() {
    if (prose == "")
        return
    flush_code()
    sub(/\n+$/, "", prose)
    print prose "\n"
    prose = ""
}

BEGIN {
    print "# API reference\n"
    print "Made from the headers by `./dev api`. `#include <weft/weft.h>` brings in all of them but `test.h`.\n"
    for (i = 1; i < ARGC; i++) {
        name = ARGV[i]
        sub(/.*\//, "", name)
        anchor = name
        sub(/\./, "", anchor)
        printf "[%s](#%s)%s", name, anchor, i == ARGC - 1 ? "\n\n" : i % 4 ? " · " : " ·\n"
    }
}

FNR == 1 {
    flush_code()
    name = FILENAME
    sub(/.*\//, "", name)
    print "## " name "\n"
}

/^#if(def)? / { conditionals++ }
conditionals {
    conditionals -= /^#endif/
    next
}
/^#(ifndef|endif|include)|^#define WEFT_[A-Z_]*_H$|clang-format o|NOLINT[A-Z]/ { next }

/^\/\*/ || in_comment {
    in_comment = !/\*\/$/
    sub(/ ?\*\/$/, "")
    sub(/^(\/\*| \*) ?/, "")
    if (!/^    /)
        gsub(/</, "\\&lt;")
    prose = prose $0 "\n"
    if (!in_comment)
        flush_prose()
    next
}

/^{$/ { in_body = 1; sub(/\n$/, ";\n", code) }
in_body { in_body = !/^}$/; next }
/^$/ && !in_type { gap = code != ""; next }

{
    in_type = (in_type || /{$/) && !/^}/
    # A line that goes on a declaration is aligned to its first, which loses a prefix.
    if (match($0, /^(WEFT_API|WEFT_INLINE) /))
        cut = RLENGTH
    else if (!/^ / || in_type)
        cut = 0
    code = code (gap && code != "" ? "\n" : "")
    gap = 0
    code = code (/^(WEFT_API|WEFT_INLINE) / || substr($0, 1, cut) ~ /^ *$/ ? substr($0, cut + 1) : $0) "\n"
}

END { flush_code() }
