/* The full-screen explorer. */
#pragma once

#include "diff/diff.h"

typedef struct {
    /* Opened already, with the class path, JDK, release and --class globs. The explorer takes it
     * over, because it replaces it when an input changes. */
    Inputs *inputs;
    const char *source_path; /* --source-path, or NULL; it outlives the explorer */
    bool color;              /* false for NO_COLOR and --color=never */
    bool mouse;
    bool demo; /* the first input is the built-in class */
    /* For `diff -i`: what to compare `inputs` with, taken over likewise, and how. */
    Inputs *old_inputs;
    const DiffOptions *diff_options;
    bool diffs_java;
} ExplorerOptions;

/* Runs until the user quits. Fails if there is no terminal to use. */
bool explorer_run(const ExplorerOptions *options, GError **error);
