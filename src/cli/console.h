/* Standard output, standard error and the exit status of one run. For the main thread only. */
#pragma once

#include "base/error.h"
#include "input/scan.h"
#include "present/text/text.h"

typedef enum {
    STATUS_OK = 0,
    STATUS_REPORTED = 1, /* done, and: damage, a failed check, a difference, or no match */
    STATUS_FAILED = 2,   /* a wrong call, an input that cannot be opened, or unwritable output */
} Status;

typedef struct Console Console;

Console *console_new(void);
/* Flushes the output, frees the console and returns the worst status raised. */
Status console_finish(Console *console);

/* The exit status becomes at least `status`. */
void console_raise(Console *console, Status status);
Status console_status(const Console *console);

/* Writes to standard output. False once that has failed, and the command should then stop: a closed
 * pipe is passed over in silence, and any other failure has been reported. */
bool console_write(Console *console, const char *bytes, size_t length);

static inline bool console_print(Console *console, const Text *text)
{
    return console_write(console, text->out->str, text->out->len);
}

/* Raises `status` and prints "classview: message" on standard error. The message is escaped, so it
 * may quote anything. STATUS_OK makes it a note. */
void console_report(Console *console, Status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The same for each of some messages, which may be NULL. */
void console_report_all(Console *console, Status status, const GPtrArray *messages);

/* Reports what is wrong with an entry, after its source, with STATUS_REPORTED; or does nothing if
 * `problem` is NULL. */
void console_report_entry(Console *console, const Entry *entry, const char *problem);

/* Returns zeroed counters for a scan. Once the work has taken half a second, they are shown on
 * standard error, if that is a terminal, until the next call or console_finish. */
Progress *console_progress(Console *console);
