#include "cli/arguments.h"

static const char about_inputs[] =
    "\nAn INPUT is a class or .java file, an archive (jar, war, ear, jmod, zip, aar),\n"
    "outer.jar!/inner.jar, a directory, a JDK's lib/modules, - for standard input, or\n"
    "the name of a class on the class path or in the JDK.\n";

static void append_command(GString *out, const Command *command, const char *heading)
{
    if (heading)
        g_string_append_printf(out, "\n%s:\n", heading);
    g_string_append_printf(out, "  %-13s%s\n", command->name, command->summary);
}

static void append_overview(GString *out)
{
#define COMMAND_APPEND(name, heading) append_command(out, &name##_command, heading);
    COMMANDS(COMMAND_APPEND)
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
        g_string_append(out,
                        "\nEach command has its own --help. For the rest, see man classview.\n");
    else
        g_string_append_printf(out, "\nFor the rest, see man classview-%s.\n", command->name);
    return g_string_free(out, FALSE);
}
