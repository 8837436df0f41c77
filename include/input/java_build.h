/* What came of compiling the .java files among the inputs, together, at one moment. A build never
 * changes; it is reference-counted, and any thread may use it. */
#pragma once

#include "input/javac.h"

/* The .java file that a spelling names, alone or before "!/"; else NULL. */
char *java_build_file_in(const char *typed);

/* Whatever goes wrong is among its errors, and so is finding no class. `files` is NULL-terminated;
 * of `options`, those count that say what to compile against. */
JavaBuild *java_build_new(const char *const *files, const InputOptions *options);
/* The same files as they are now, for `release`; 0 is the JDK's own. */
JavaBuild *java_build_again(const JavaBuild *last, unsigned release, const atomic_bool *cancel);
/* Both take NULL. */
JavaBuild *java_build_ref(JavaBuild *build);
void java_build_unref(JavaBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(JavaBuild, java_build_unref)

/* JavacError. With any, there are no classes. */
const GPtrArray *java_build_errors(const JavaBuild *build);
/* NULL unless javac ran to its end. */
const Compilation *java_build_compilation(const JavaBuild *build);
/* As it was asked for. */
unsigned java_build_release(const JavaBuild *build);

/* Whether a file has changed that went into it, or that could mend its errors. A stat for each. */
bool java_build_is_outdated(const JavaBuild *build);

/* The one class that an input stands for. For a .java file with several, that is the one that it is
 * named after, or else its first. NULL for any other archive or directory. */
const Entry *input_leading_class(const Input *input);
