/* What --help prints, made from the tables of commands and options. */
#pragma once

#include "cli/command.h"

char *help_text(const Command *command);
