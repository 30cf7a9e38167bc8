/* Build tool: `embed [--assets] OUT.c TABLE FILE...` writes the files as a C table, which
 * embedded.h describes. */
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

/* A file's name in the table: its base name, or for assets its path below the nearest folder called
 * "assets". Only assets are named that way, since the whole checkout may lie in such a folder. */
static const char *name_of(const char *path, bool assets)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    for (const char *found = path; assets && (found = strstr(found, "/assets/")); found++)
        name = found + strlen("/assets/");
    return name;
}

static void write_table(FILE *out, const char *table, char **paths, int count, bool assets)
{
    (void)fprintf(out, "const weft_embedded_file %s[] = {\n", table);
    for (int i = 0; i < count; i++) {
        (void)fprintf(out, "{\"%s\", (const char *)file_%d, sizeof file_%d - 1},\n",
                      name_of(paths[i], assets), i, i);
    }
    (void)fprintf(out, "{0}};\n");
}

int main(int argc, char **argv)
{
    bool assets = argc > 1 && strcmp(argv[1], "--assets") == 0;
    argc -= assets;
    argv += assets;
    FILE *out = argc > 3 ? fopen(argv[1], "w") : NULL;
    if (!out)
        return 1;
    (void)fprintf(out, "#include \"embedded.h\"\n");
    bool ok = true;
    for (int i = 3; i < argc; i++)
        ok &= write_bytes(out, argv[i], i - 3);
    write_table(out, argv[2], argv + 3, argc - 3, assets);
    ok &= !ferror(out);
    return fclose(out) == 0 && ok ? 0 : 1;
}
