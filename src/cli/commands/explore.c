#include "cli/command.h"
#include "ui/core/explorer.h"

typedef struct {
    const char *source_path;
} Settings;

static const Option options[] = {
    SOURCE_PATH_OPTION,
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
        invocation_refuse(invocation,
                          "no input: name a jar, a class file or a class, or try --demo");
        return;
    }
    /* The explorer makes its own. This one shows a mistake before the screen would hide it. */
    SourceFinder *const finder = invocation_find_sources(invocation, settings->source_path);
    if (!finder)
        return;
    source_finder_free(finder);
    invocation->input.neighbours = true;
    invocation->input.takes_mistakes = true;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    /* The screen would hide the message about an input that is missing. */
    if (!inputs || console_status(invocation->console) == STATUS_FAILED)
        return;

    const ExplorerOptions screen = {
        .inputs = g_steal_pointer(&inputs),
        .color = invocation->mode == TEXT_ANSI,
        .mouse = !invocation->no_mouse,
        .demo = invocation->demo,
        .source_path = settings->source_path,
    };
    g_autoptr(GError) error = NULL;
    if (!explorer_run(&screen, &error))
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
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
