/* A command is one file that defines a Command, and one row in COMMANDS. */
#pragma once

#include "cli/console.h"
#include "cli/options.h"
#include "input/inputs.h"
#include "input/source.h"

typedef struct Command Command;

/* One run of a command, with the options that all commands share. */
typedef struct {
    const Command *command;
    Console *console;
    const char *const *operands; /* NULL-terminated */
    size_t operand_count;

    InputOptions input;
    unsigned threads; /* 0 means one a core */
    bool json;
    TextMode mode; /* settled from --color, NO_COLOR and the terminal; plain with --json */
    bool demo;
    bool no_mouse;
} Invocation;

struct Command {
    const char *name;
    const char *operands; /* for the usage line */
    const char *summary;  /* one line, no full stop */
    const char *details;  /* whole lines of at most 80 columns; may be NULL */
    const char *examples; /* whole lines, indented by two spaces */
    const Option *options;
    size_t settings_size; /* of the struct that `options` fill, which starts zeroed */
    /* Raises the exit status through the console. */
    void (*run)(Invocation *invocation, const void *settings);
};

/* In the order that help shows them, by what people come for. */
#define COMMANDS(ROW)                                                                              \
    ROW(decompile, "Read a class")                                                                 \
    ROW(dump, NULL)                                                                                \
    ROW(frames, NULL)                                                                              \
    ROW(tree, NULL)                                                                                \
    ROW(run, NULL)                                                                                 \
    ROW(explain, NULL)                                                                             \
    ROW(list, "Find your way in a program")                                                        \
    ROW(find, NULL)                                                                                \
    ROW(refs, NULL)                                                                                \
    ROW(deps, NULL)                                                                                \
    ROW(check, "Learn why it fails")                                                               \
    ROW(trace, NULL)                                                                               \
    ROW(which, NULL)                                                                               \
    ROW(diff, NULL)                                                                                \
    ROW(edit, "Change it")                                                                         \
    ROW(disassemble, NULL)                                                                         \
    /* One row a line. */

#define COMMAND_DECLARE(name, heading) extern const Command name##_command;
COMMANDS(COMMAND_DECLARE)

/* What runs when no command is named. */
extern const Command explore_command;

/* NULL-terminated. */
extern const Command *const commands[];

const Command *command_find(const char *name);

/* Reports a wrong call, and how to get help. */
void invocation_refuse(Invocation *invocation, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Opens the operands from `first` on, after the built-in class if --demo was given. One that cannot
 * be opened is reported and left out. Returns NULL, having reported why, if none is left. */
Inputs *invocation_open(Invocation *invocation, size_t first);

/* The same for a command that needs no input, so that naming none gives an empty Inputs. */
Inputs *invocation_open_any(Invocation *invocation, size_t first);

/* Opens one input alone, by its position among the operands; with --demo, the built-in class is at
 * 0. A wildcard that matches several files is refused. */
Inputs *invocation_open_one(Invocation *invocation, size_t position);

/* Adds what a spelling stands for, or reports why not. */
void invocation_add(Invocation *invocation, Inputs *inputs, const char *typed);

/* What to say when the inputs gave no class to work on. */
const char *invocation_why_no_class(const Invocation *invocation);

/* For a command whose status is a verdict, which it cannot give on nothing: if `count` is 0,
 * reports why with STATUS_FAILED, and gives false. */
bool invocation_saw_classes(Invocation *invocation, size_t count);

#define SOURCE_PATH_OPTION                                                                         \
    {                                                                                              \
        "source-path", 0, TAKES(TEXT, source_path, "PATH"), "folders and archives of sources"      \
    }

/* For the value of --source-path, which may be NULL. NULL, having reported why, if a part of it
 * cannot be opened. */
SourceFinder *invocation_find_sources(Invocation *invocation, const char *source_path);

/* demo.c: the class that --demo opens, compiled from src/cli/Demo.java. */
#define DEMO_SOURCE "Demo.class"

GBytes *demo_class(void);
GBytes *demo_source(void);
