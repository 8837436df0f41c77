/* What most commands do: turn each class of the inputs into text, on every core, and print it in
 * input order. Damage, bad checksums and unreadable entries are reported, and raise the status to
 * STATUS_REPORTED; a damaged class is still visited. */
#pragma once

#include "classfile/class.h"
#include "cli/command.h"
#include "present/text/text.h"

typedef struct {
    const ClassFile *cls;
    const Entry *entry;
    const char *source;  /* entry_source; not escaped */
    const Node *damage;  /* what the check found, or NULL */
    Text *text;          /* to append whole lines to; coloured if the invocation is */
    void *state;         /* this thread's */
    GPtrArray **reports; /* for printed_class_report */
} PrintedClass;

/* Only `visit` is required. */
typedef struct {
    /* On any thread. */
    void (*visit)(const PrintedClass *item, void *user);
    /* Looks for damage: class_damage for a command that reads all of a class anyway. The default
     * is class_layout_damage. */
    const Node *(*check)(const ClassFile *cls);
    /* See Scan.visit_resource. The item has no `cls`. */
    void (*visit_resource)(const PrintedClass *item, Slice head, void *user);
    size_t state_size; /* of the zeroed `state` that each thread gets */

    void *user;
    /* Set this if anything holds on to an Entry or a Container, such as a class path. Otherwise
     * nested archives are closed on the way. */
    bool keeps_entries;
    const GPtrArray *entries; /* only these, as for a Scan; or NULL */
    bool is_gate;             /* see invocation_saw_classes */
} ClassPrinter;

/* Returns how many classes wrote some text. */
size_t print_classes(Invocation *invocation, Inputs *inputs, const ClassPrinter *class_printer);

/* From `visit`: reports a fault in the class after its text, as damage is reported. */
void printed_class_report(const PrintedClass *item, const char *format, ...) G_GNUC_PRINTF(2, 3);
