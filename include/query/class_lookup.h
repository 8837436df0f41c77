/* The one rule for which class a typed name means (input/class_name.h has the spellings).
 *
 * A whole name means its class. Any other is sought by its end, in turn among the inputs, the
 * libraries, java.lang, the inputs' nested classes, the rest of the JDK, and the libraries' nested
 * classes. The first of these that has it decides, and must have only one. */
#pragma once

#include "program/loader.h"

/* The classes that a short name can mean. */
typedef enum { AMONG_ALL, AMONG_INPUTS, AMONG_APPLICATION, AMONG_ANNOTATIONS } Among;

/* The internal name, for g_free. NULL if there is no such class; then, if there are several, the
 * error lists them. `typed` is modified UTF-8. Unless it is NULL, `entry` gets the class's file:
 * that among the inputs, if there is one. */
char *class_lookup(Loader *loader, const char *typed, Among among, const Entry **entry,
                   GError **error);

/* The file of a class that must be among the inputs; else NULL, and why. */
const Entry *class_lookup_input(Loader *loader, const char *typed, GError **error);

/* As class_lookup, for whole names only. */
char *class_lookup_exact(Loader *loader, const char *typed, const Entry **entry);

/* For a name that means no class: "; did you mean a.B?", or "". With AMONG_INPUTS it offers
 * only their classes. Free it with g_free. */
char *class_lookup_hint(Loader *loader, const char *typed, Among among);
