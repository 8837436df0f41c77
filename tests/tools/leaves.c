/* leaves INPUT...: checks that every class's leaves cover it exactly, and prints each problem. */
#include "classfile/problem.h"
#include "input/entry.h"
#include "input/scan.h"
#include "support/structure.h"

#include <stdio.h>

typedef struct {
    atomic_uint classes, uncovered, damaged, noted;
} Counts;

static void visit(const ScanClass *item, void *user)
{
    Counts *counts = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    g_autofree char *source = entry_source(item->entry);
    counts->classes++;
    if (!structure_covers(cls)) {
        counts->uncovered++;
        g_string_append_printf(item->out, "%s: the leaves do not cover the file\n", source);
    }
    const Node *node = class_damage(cls);
    counts->damaged += node != NULL;
    if (!node && (node = class_next_problem(cls, NULL)))
        counts->noted++;
    if (node) {
        const Problem *problem = node_problem(cls, node);
        g_string_append_printf(item->out, "%s: %s in %s at 0x%x: %s\n", source,
                               problem->is_note ? "note" : "problem", field_name(node->field),
                               node->offset, problem->message);
    }
}

static bool deliver(const ScanResult *result, void *user)
{
    Counts *counts = user;
    if (result->error) {
        counts->damaged++;
        return puts(result->error->message) >= 0;
    }
    return fwrite(result->text, 1, result->length, stdout) == result->length;
}

int main(int argc, char **argv)
{
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    for (int i = 1; i < argc; i++) {
        g_autoptr(GError) error = NULL;
        if (!inputs_add(inputs, argv[i], &error)) {
            g_printerr("%s\n", error->message);
            return 2;
        }
    }
    Counts counts = {0};
    scan_inputs(inputs, &(Scan){.visit = visit, .deliver = deliver, .user = &counts});
    printf("%u classes: %u not covered, %u damaged, %u with only notes\n", counts.classes,
           counts.uncovered, counts.damaged, counts.noted);
    return counts.classes == 0 || counts.uncovered > 0 || counts.damaged > 0;
}
