/* From the arguments to a command's run. */
#pragma once

#include "cli/command.h"

/* The options that every command takes. */
extern const Option shared_options[];

/* `arguments` is NULL-terminated and leaves out the program's name. */
void arguments_run(Console *console, const char *const *arguments);

/* help.c: what --help prints, made from the tables of commands and options. */
char *help_text(const Command *command);

/* complete.c: for `classview --complete WORD...`, which the shells' scripts call in place of having
 * lists of their own. The last word is the one being typed, and may be empty. Returns a line
 * "candidate<tab>description" for each command, option, choice or word of the reference that it
 * could become. The shells add the names of files. */
char *complete_words(const char *const *words);
