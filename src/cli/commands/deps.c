#include "cli/command.h"

static void run(Invocation *invocation G_GNUC_UNUSED, const void *settings G_GNUC_UNUSED)
{
}

const Command deps_command = {
    .name = "deps",
    .operands = "INPUT...",
    .summary = "show what needs what",
    .examples = "  classview deps app.jar\n",
    .run = run,
};
