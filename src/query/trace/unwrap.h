/* From a line of a log file to the lines that the program printed: without colours, and out of the
 * JSON or the escapes that a collector packed them in. */
#pragma once

#include "base/slice.h"

typedef void (*LineVisitor)(Slice line, void *data);

void unwrap_line(Slice line, LineVisitor visit, void *data);
