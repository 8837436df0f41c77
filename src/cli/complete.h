/* `classview --complete WORD...`, which the shells' completion scripts call. They hold no list of
 * their own, so they cannot fall behind the program. */
#pragma once

/* The words follow the program's name; the last is the one being typed, and may be empty. Returns
 * a line "candidate<tab>description" for each command, option or choice that it could become. The
 * shell adds file names. */
char *complete_words(const char *const *words);
