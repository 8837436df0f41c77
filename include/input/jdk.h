/* Finds a JDK or JRE, and the files in it that hold its classes and sources. */
#pragma once

#include "input/container.h"

typedef struct {
    char *home;
    char *classes;    /* lib/modules, or rt.jar before Java 9 */
    char *sources;    /* src.zip; NULL if there is none */
    unsigned release; /* 8, 17, 25; 0 if its release file does not say */
} Jdk;

/* The JDK in `directory`; given NULL, that of JAVA_HOME, else of the java on PATH. */
Jdk *jdk_find(const char *directory, GError **error);
void jdk_free(Jdk *jdk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Jdk, jdk_free)
