#include "cli/command.h"

static void run(Invocation *invocation G_GNUC_UNUSED, const void *settings G_GNUC_UNUSED)
{
}

const Command trace_command = {
    .name = "trace",
    .operands = "INPUT...",
    .summary = "place a stack trace in the code",
    .examples = "  classview trace app.jar\n",
    .run = run,
};
