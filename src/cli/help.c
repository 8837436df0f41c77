#include "cli/arguments.h"

static const char about_inputs[] =
    "\nAn INPUT is a class or .java file, an archive (jar, war, ear, jmod, zip, aar),\n"
    "outer.jar!/inner.jar, a directory, a JDK's lib/modules, - for standard input, or\n"
    "the name of a class on the class path or in the JDK.\n";

static void append_overview(GString *out)
{
    g_string_append(out, "\nCommands:\n");
    for (const Command *const *command = commands; *command; command++)
        g_string_append_printf(out, "  %-11s%s\n", (*command)->name, (*command)->summary);
}

char *help_text(const Command *command)
{
    bool is_program = command == &explore_command;
    GString *out = g_string_new(NULL);
    g_string_printf(out, "Usage: classview %s%s[OPTIONS] %s\n", command->name,
                    is_program ? "" : " ", command->operands);
    if (is_program)
        g_string_append(out, "       classview COMMAND [OPTIONS] ...\n");
    g_string_append_printf(out, "\n%c%s.\n", g_ascii_toupper(command->summary[0]),
                           command->summary + 1);
    if (command->details)
        g_string_append_printf(out, "\n%s", command->details);
    if (is_program)
        append_overview(out);
    g_string_append(out, about_inputs);
    if (command->options) {
        g_string_append(out, "\nOptions:\n");
        options_describe(command->options, out);
    }
    g_string_append(out, "\nShared options:\n");
    options_describe(shared_options, out);
    g_string_append_printf(out, "\nExamples:\n%s", command->examples);
    if (is_program)
        g_string_append(out, "\nEach command has its own --help. classview(1) is the reference.\n");
    return g_string_free(out, FALSE);
}
