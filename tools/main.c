/* The weft command: finds the subcommand, and parses its options. */
#include "commands.h"

#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name, *operands, *summary;
    int least_operands, most_operands;
    unsigned option_sets;
    int (*run)(const options *given); /* NULL for weft test, which the library parses and runs */
} command;

static const command commands[] = {
    {"render", "FILE -o OUT.png", "draw a scene file or an asset, with no display", 1, 1,
     OPTIONS_DRAWING | OPTIONS_STILL | OPTIONS_SKELETON, run_render},
    {"explain", "FILE", "list each draw, with its reason and its node", 1, 1,
     OPTIONS_DRAWING | OPTIONS_STILL | OPTIONS_EXPLAIN | OPTIONS_SKELETON, run_explain},
    {"view", "FILE", "show it in a window, and reload it when saved", 1, 1,
     OPTIONS_DRAWING | OPTIONS_VIEW | OPTIONS_SKELETON, run_view},
    {"demo", "[NAME]", "run a demo in a window, or with -o to a PNG", 0, 1,
     OPTIONS_DRAWING | OPTIONS_STILL | OPTIONS_EXPLAIN | OPTIONS_DEMO, run_demo},
    {"compare", "A.png B.png", "compare two images", 2, 2, OPTIONS_COMPARE, run_compare},
    {"test", "DIR", "check each X.scene.json against X.png", .run = NULL},
    {"pose", "SKELETON", "print one pose of a skeleton as JSON", 1, 1,
     OPTIONS_SKELETON | OPTIONS_POSE, run_pose},
    {"new", "DIR", "write a starter game, with its build file and a test", 1, 1, OPTIONS_HELP,
     run_new},
    {0},
};

static void print_overview(FILE *out)
{
    (void)fputs("usage: weft COMMAND [OPTIONS]\n\n", out);
    for (const command *c = commands; c->name; c++)
        (void)fprintf(out, "  %s %-*s %s\n", c->name, 23 - (int)strlen(c->name), c->operands,
                      c->summary);
    (void)fputs(
        "\nweft COMMAND --help lists a command's options; weft --version gives the version.\n"
        "Exit status: 0 success, 1 a comparison or test failed, 2 bad usage or input.\n",
        out);
}

static int run_command(const command *chosen, int argc, char **argv)
{
    static char test_name[] = "weft test";
    if (!chosen->run) {
        argv[0] = test_name;
        return weft_test_main(argc, argv, NULL);
    }
    options given;
    if (!options_parse(&given, chosen->option_sets, argc, argv))
        return EXIT_BAD_INPUT;
    if (given.help) {
        printf("usage: weft %s %s [OPTIONS]\n%s\n\n", chosen->name, chosen->operands,
               chosen->summary);
        options_print_help(chosen->option_sets);
        return 0;
    }
    if (given.operand_count >= chosen->least_operands &&
        given.operand_count <= chosen->most_operands)
        return check_outputs(&given) ? chosen->run(&given) : EXIT_BAD_INPUT;
    complain("usage: weft %s %s [OPTIONS]", chosen->name, chosen->operands);
    return EXIT_BAD_INPUT;
}

static int dispatch(int argc, char **argv)
{
    const char *word = argc > 1 ? argv[1] : "";
    for (const command *c = commands; c->name; c++) {
        if (strcmp(c->name, word) == 0)
            return run_command(c, argc - 1, argv + 1);
    }
    if (strcmp(word, "--version") == 0) {
        printf("weft %s\n", weft_version());
        return 0;
    }
    bool asked =
        strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0 || strcmp(word, "help") == 0;
    if (!asked && argc > 1)
        complain("there is no command \"%s\"", word);
    print_overview(asked ? stdout : stderr);
    return asked ? 0 : EXIT_BAD_INPUT;
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    complain("cannot write to standard output");
    return EXIT_BAD_INPUT;
}
