#include "cli/command.h"

static void run(Invocation *invocation, const void *settings G_GNUC_UNUSED)
{
    invocation_refuse(invocation, "not built yet");
}

const Command disassemble_command = {.name = "disassemble",
                                     .operands = "INPUT...",
                                     .summary = "print methods as text that edit --assemble takes",
                                     .details = "",
                                     .examples = "",
                                     .run = run};
