/* Taking over the terminal, and giving it back however the program ends. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Terminal Terminal;

/* Keys come from the controlling terminal when standard input is something else. One at a time. */
Terminal *terminal_open(bool mouse, GError **error);
void terminal_close(Terminal *terminal);

/* Readable when a key has come. */
int terminal_descriptor(const Terminal *terminal);

/* Takes the new size after SIGWINCH. */
void terminal_resize(const Terminal *terminal);

/* Stops the job, and returns when it is resumed. */
void terminal_suspend(void);

/* Gives the terminal to a shell command until that ends. `arguments` is NULL-terminated, and comes
 * after the command as it is. False if it could not be run, or failed. */
bool terminal_lend(const Terminal *terminal, const char *command, const char *const *arguments,
                   GError **error);

/* Offers `text` to the clipboard of the user's own machine, by OSC 52. */
void terminal_copy(const char *text, size_t length);
