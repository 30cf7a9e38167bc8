# Writes each block of C in a page to a file of its own. A block with no #include is a fragment: its
# functions stay at the top level, and its statements go into one.
/^```/ && inside {
    file = page "-" first ".c"
    place = "#line " first " \"" page "\"\n"
    if (whole)
        printf "%s%s", place, all >file
    else
        printf "#include \"surroundings.h\"\n%s%s\nint example(void)\n{\n%s%s\nreturn 0;\n}\n", place, functions, place, statements >file
    close(file)
}
/^```/ {
    inside = $0 == "```c"
    first = NR + 1
    whole = in_function = 0
    all = functions = statements = ""
    next
}
inside {
    whole = whole || /^#include/
    in_function = in_function || /^static .*\(/
    all = all $0 "\n"
    functions = functions (in_function ? $0 : "") "\n"
    statements = statements (in_function ? "" : $0) "\n"
    in_function = in_function && !/^}|^static .*}$/
}
