#include "cli/arguments.h"

#include <string.h>
#include <unistd.h>

enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };

typedef struct {
    Invocation invocation;
    GPtrArray *class_globs, *add_exports, *add_modules;
    unsigned color;
    bool help;
    bool version;
} Settings;

const Option shared_options[] = {
    {"class", 0, TAKES(LIST, class_globs, "GLOB"), "only the classes that match (repeatable)"},
    {"class-path", 0, TAKES(TEXT, invocation.input.class_path, "PATH"),
     "libraries, written as for java -cp"},
    {"classpath", 0, TAKES(TEXT, invocation.input.class_path, "PATH")},
    {"cp", 0, TAKES(TEXT, invocation.input.class_path, "PATH")},
    {"jdk", 0, TAKES(TEXT, invocation.input.jdk, "DIR"),
     "the JDK (default: JAVA_HOME, else java on PATH)"},
    {"release", 0, TAKES(NUMBER, invocation.input.release, "N"),
     "resolve and compile for Java N (default: the JDK's)"},
    {"add-exports", 0, TAKES(LIST, add_exports, "EXPORT"),
     "as for java: MODULE/PACKAGE=ALL-UNNAMED (repeatable)"},
    {"add-opens", 0, TAKES(LIST, add_exports, "EXPORT")},
    {"add-modules", 0, TAKES(LIST, add_modules, "NAMES"),
     "as for java: more modules of the JDK (repeatable)"},
    {"json", 0, FLAG(invocation.json), "write JSON Lines"},
    {"color", 0, TAKES(CHOICE, color, "auto|always|never"),
     "when to use colour; auto respects NO_COLOR"},
    {"jobs", 'j', TAKES(NUMBER, invocation.threads, "N"), "threads to use (default: one a core)"},
    {"demo", 0, FLAG(invocation.demo), "take the built-in class as an input"},
    {"no-mouse", 0, FLAG(invocation.no_mouse), "leave the mouse to the terminal"},
    {"help", 'h', FLAG(help), "show help"},
    {"version", 0, FLAG(version), "show the version"},
    {0},
};

static bool wants_color(const Settings *shared)
{
    if (shared->invocation.json || shared->color != COLOR_AUTO)
        return !shared->invocation.json && shared->color == COLOR_ALWAYS;
    const char *no_color = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(no_color && *no_color) &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static bool has_flag(const GPtrArray *words, const char *name)
{
    for (uint32_t i = 1; words->pdata[i]; i++) {
        const char *const word = words->pdata[i];
        const Option *const option = *word == '-' ? options_find(shared_options, word) : NULL;
        if (option && g_str_equal(option->name, name))
            return true;
    }
    return false;
}

/* Removes the command's name from the words. Shared options may come before it. */
static const Command *take_command(GPtrArray *words, bool *help)
{
    int at = options_first_operand(shared_options, (const char *const *)words->pdata + 1) + 1;
    if (at == 0)
        return &explore_command;
    if (g_str_equal(words->pdata[at], "help") && !g_file_test("help", G_FILE_TEST_EXISTS)) {
        *help = true;
        g_ptr_array_remove_index(words, at);
        return take_command(words, help);
    }
    const Command *command = command_find(words->pdata[at]);
    /* A command needs operands, and `deps` is a common name for a folder. */
    const bool is_file = !*help && !words->pdata[at + 1] &&
                         g_file_test(words->pdata[at], G_FILE_TEST_EXISTS) &&
                         !has_flag(words, "demo") && !has_flag(words, "help");
    if (!command || is_file)
        return &explore_command;
    g_ptr_array_remove_index(words, at);
    return command;
}

static const char *const *words_of(const GPtrArray *list)
{
    return list ? (const char *const *)list->pdata : NULL;
}

static void print(Console *console, const char *text)
{
    console_write(console, text, strlen(text));
}

void arguments_run(Console *console, const char *const *arguments)
{
    if (g_strcmp0(arguments[0], "--complete") == 0) {
        g_autofree char *candidates = complete_words(arguments + 1);
        print(console, candidates);
        return;
    }
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_add(words, (char *)PACKAGE_NAME);
    do
        g_ptr_array_add(words, (char *)*arguments);
    while (*arguments++);

    Settings shared = {.invocation = {.console = console}};
    Invocation *invocation = &shared.invocation;
    invocation->command = take_command(words, &shared.help);
    const Command *runner = invocation->command;
    if (runner == &explore_command && !isatty(STDOUT_FILENO))
        runner = &dump_command;

    g_autofree void *settings = g_malloc0(runner->settings_size);
    g_autoptr(OptionParser) parser = option_parser_new();
    g_autoptr(GError) error = NULL;
    option_parser_add(parser, runner->options, settings);
    option_parser_add(parser, shared_options, &shared);
    invocation->operands = option_parser_parse(parser, (char *const *)words->pdata, &error);

    if (!invocation->operands) {
        invocation_refuse(invocation, "%s", error->message);
    } else if (shared.help) {
        g_autofree char *help = help_text(invocation->command);
        print(console, help);
    } else if (shared.version) {
        print(console, PACKAGE_STRING "\n");
    } else {
        invocation->operand_count = g_strv_length((char **)invocation->operands);
        invocation->mode = wants_color(&shared) ? TEXT_ANSI : TEXT_PLAIN;
        invocation->input.threads = invocation->threads;
        invocation->input.class_globs = words_of(shared.class_globs);
        invocation->input.add_exports = words_of(shared.add_exports);
        invocation->input.add_modules = words_of(shared.add_modules);
        runner->run(invocation, settings);
    }
}
