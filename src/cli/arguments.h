/* From the arguments to a command's run. */
#pragma once

#include "cli/command.h"

/* The options that every command takes. */
extern const Option shared_options[];

/* `arguments` is NULL-terminated and leaves out the program's name. */
void arguments_run(Console *console, const char *const *arguments);
