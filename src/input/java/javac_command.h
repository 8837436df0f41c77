/* One run of the javac program. */
#pragma once

#include "input/javac.h"

/* Whether the request's JDK has a javac, and that knows its release. */
bool javac_command_check(const JavacRequest *request, GError **error);

/* Runs it in `folder` with the request's options and then `arguments`, and adds the JavacErrors
 * that it reports. False if it failed for another reason. */
bool javac_command_run(const JavacRequest *request, const char *folder, const GPtrArray *arguments,
                       GPtrArray *errors, GError **error);
