#include "cli/hits.h"

typedef struct {
    GArray *questions;
    bool ignore_case;
} Settings;

#define QUESTION(argument) 0, TAKES(SEQUENCE, questions, argument)

/* The questions are in the order of SearchKind. */
static const Option options[] = {
    {"string", QUESTION("RE"), "string constants, and lines of resources"},
    {"name", QUESTION("RE"), "classes, fields, methods and resources, by name"},
    {"number", QUESTION("N"), "constants of that value, of any numeric type"},
    {"annotation", QUESTION("TYPE"), "uses of the annotation, with all of its values"},
    {"subtypes", QUESTION("TYPE"), "what extends or implements the type, at any depth"},
    {"ignore-case", 'i', FLAG(ignore_case), "let RE match in either case"},
    {0},
};

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    if (!settings->questions || settings->questions->len != 1) {
        invocation_refuse(
            invocation,
            "give exactly one of --string, --name, --number, --annotation and --subtypes");
        return;
    }
    const OptionUse *const question = &g_array_index(settings->questions, OptionUse, 0);
    hits_run(invocation, &(HitsRequest){(SearchKind)(SEARCH_STRING + (question->option - options)),
                                        question->values[0], .ignore_case = settings->ignore_case});
}

const Command find_command = {
    .name = "find",
    .operands = "WHAT INPUT...",
    .summary = "search for strings, names, numbers, annotations or subtypes",
    .details = "WHAT is one of the first five options. RE is a Perl-style regular expression,\n"
               "which may match anywhere. --class leaves resources out. Exits with 1 if nothing\n"
               "is found.\n",
    .examples = "  classview find --string 'jdbc:' app.jar\n"
                "  classview find --number 8080 app.jar\n"
                "  classview find --annotation app.Retry app.jar\n"
                "  classview find --subtypes java.io.Closeable lib/\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
