/* Build tool: `embed OUT.c TABLE FILE...` writes the files as a C table, which embedded.h
 * describes. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool write_bytes(FILE *out, const char *path, int number)
{
    FILE *in = fopen(path, "rb");
    if (!in)
        return false;
    (void)fprintf(out, "static const unsigned char file_%d[] = {", number);
    for (int byte, count = 0; (byte = fgetc(in)) != EOF; count++)
        (void)fprintf(out, "%s%d,", count % 24 ? "" : "\n", byte);
    (void)fprintf(out, "0};\n");
    return fclose(in) == 0;
}

/* Its path from the nearest folder named assets, or else its last part. */
static const char *name_of(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (const char *found = path; (found = strstr(found, "/assets/")); found++)
        name = found + strlen("/assets/");
    return name;
}

static void write_table(FILE *out, const char *table, char **paths, int count)
{
    (void)fprintf(out, "const weft_embedded_file %s[] = {\n", table);
    for (int i = 0; i < count; i++) {
        (void)fprintf(out, "{\"%s\", (const char *)file_%d, sizeof file_%d - 1},\n",
                      name_of(paths[i]), i, i);
    }
    (void)fprintf(out, "{0}};\n");
}

int main(int argc, char **argv)
{
    FILE *out = argc > 3 ? fopen(argv[1], "w") : NULL;
    if (!out)
        return 1;
    (void)fprintf(out, "#include \"embedded.h\"\n");
    bool ok = true;
    for (int i = 3; i < argc; i++)
        ok &= write_bytes(out, argv[i], i - 3);
    write_table(out, argv[2], argv + 3, argc - 3);
    ok &= !ferror(out);
    return fclose(out) == 0 && ok ? 0 : 1;
}
