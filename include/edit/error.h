/* Why an edit is refused. A message quotes text from files as it is: escape it to show it. */
#pragma once

#include "base/slice.h"

#include <glib.h>

#define EDIT_ERROR (edit_error_quark())

typedef enum {
    EDIT_ERROR_REFUSED,
    EDIT_ERROR_EXISTS, /* this and the next are the user's to allow */
    EDIT_ERROR_SIGNED,
} EditError;

GQuark edit_error_quark(void);

/* Sets `error`, unless it holds an earlier reason, and returns false. */
bool edit_refuse(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
