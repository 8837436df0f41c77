#include "cli/command.h"
#include "input/source.h"
#include "ui/core/explorer.h"

typedef struct {
    const char *source_path;
} Settings;

static const Option own_options[] = {
    {"source-path", 0, TAKES(TEXT, source_path, "PATH"),
     "folders and archives of sources, for the Code view"},
    {0},
};

static void run(Invocation *invocation, const void *data)
{
    const Settings *settings = data;
    if (invocation->json) {
        invocation_refuse(invocation, "--json needs a command, such as list or tree");
        return;
    }
    if (invocation->operand_count == 0 && !invocation->demo) {
        invocation_refuse(invocation, "name a jar, a class file or a class, or try --demo");
        return;
    }
    g_autoptr(GError) error = NULL;
    source_finder_free(source_finder_new(settings->source_path, &error));
    if (error) {
        console_report(invocation->console, STATUS_FAILED, "--source-path: %s", error->message);
        return;
    }
    invocation->input.neighbours = true;
    invocation->input.takes_mistakes = true;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    /* The screen would hide the message about an input that is missing. */
    if (!inputs || inputs_count(inputs) < invocation->operand_count + invocation->demo)
        return;

    ExplorerOptions options = {
        .inputs = g_steal_pointer(&inputs),
        .color = invocation->mode == TEXT_ANSI,
        .mouse = !invocation->no_mouse,
        .demo = invocation->demo,
        .source_path = settings->source_path,
    };
    if (!explorer_run(&options, &error))
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
}

const Command explore_command = {
    .name = "",
    .operands = "INPUT...",
    .summary = "explore Java class files: structure, constant pool, bytecode and bytes",
    .details = "With no command, the explorer opens; press ? there for its keys. With the output\n"
               "piped, the classes are printed as dump prints them.\n",
    .examples = "  classview --demo                    learn the format on a small class\n"
                "  classview Loop.java                 compile it, and again at each save\n"
                "  classview app.jar                   browse a jar\n"
                "  classview java.lang.String          open a class of the JDK\n"
                "  classview list --summary app.jar    which Java does this jar need?\n",
    .options = own_options,
    .settings_size = sizeof(Settings),
    .run = run,
};
