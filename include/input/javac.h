/* The one way to call javac. It works in a private temporary folder, of which nothing is left, with
 * debug tables on, and with annotation processors and plug-ins off. Any thread may call it. */
#pragma once

#include "input/inputs.h"

/* A file to compile. */
typedef struct {
    const char *path; /* what its errors are blamed on */
    GBytes *text;     /* as an editor saved it, in any usual encoding; NULL to read `path` */
} JavacFile;

/* All but the first three may be zero. */
typedef struct {
    const Jdk *jdk;
    const JavacFile *files; /* their names need not be those of their public classes */
    size_t count;
    unsigned release; /* 0 for the JDK's own. Not above that */
    /* Compile against these, as they are now: with edits, nested jars and their class path. */
    Inputs *inputs;
    const char *class_path;     /* and then against this, written as for java -cp */
    bool finds_siblings;        /* also compile what they use of the sources around each `path` */
    const char *const *options; /* more of javac's, NULL-terminated */
    const atomic_bool *cancel;
} JavacRequest;

typedef struct {
    char *file;            /* a JavacFile's `path` or a sibling's; NULL if it is about no file */
    unsigned line, column; /* from 1, the column in characters; 0 if javac gives none */
    char *message;         /* one line; not escaped, nor are the next two */
    char *details;         /* further lines, such as "symbol: variable x"; may be empty */
    char *quote;           /* the line of source; may be empty */
} JavacError;

/* A file that was compiled. */
typedef struct {
    char *path;
    char *name;   /* the package's folders, then the SourceFile of its classes: "a/b/C.java" */
    GBytes *text; /* in UTF-8 */
} JavacSource;

typedef struct {
    char *name; /* internal */
    GBytes *bytes;
    const JavacSource *source; /* NULL if that is not known */
} JavacClass;

typedef struct {
    GPtrArray *errors;  /* JavacError, in javac's order. With any, there are no classes */
    GPtrArray *classes; /* JavacClass, by name */
    GPtrArray *sources; /* JavacSource: the request's files in order, then the siblings used */
} Compilation;

/* Mistakes in the source are in the result. NULL if there is no javac, a file cannot be read, the
 * release is out of its range, javac itself fails, or it is cancelled. */
Compilation *javac_compile(const JavacRequest *request, GError **error);
void compilation_free(Compilation *compilation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Compilation, compilation_free)

/* The class with that internal name, or NULL. */
const JavacClass *compilation_class(const Compilation *compilation, const char *name);

/* "Loop.java:3:9: cannot find symbol; symbol: variable x", on one line; not escaped. */
char *javac_error_text(const JavacError *error);

/* The oldest release that the JDK's javac compiles for. */
unsigned javac_oldest_release(const Jdk *jdk);
