#include "cli/print_classes.h"

#include "classfile/problem.h"
#include "input/entry.h"

typedef struct {
    Invocation *invocation;
    const ClassPrinter *class_printer;
    size_t visited;
    size_t printed;
} Run;

void printed_class_report(const PrintedClass *item, const char *format, ...)
{
    if (!*item->reports)
        *item->reports = g_ptr_array_new_with_free_func(g_free);
    FORMAT_ARGUMENTS(message, format);
    g_ptr_array_add(*item->reports, g_steal_pointer(&message));
}

/* A class's result is the messages to report, or NULL. */
static void visit(const ScanClass *scanned, void *user)
{
    const Run *run = user;
    const ClassPrinter *class_printer = run->class_printer;
    g_autofree char *source = entry_source(scanned->entry);

    g_autoptr(ClassFile) cls = class_open(scanned->bytes.data, scanned->bytes.length);
    Text text = text_on(scanned->out, run->invocation->mode);
    PrintedClass item = {
        .cls = cls,
        .entry = scanned->entry,
        .source = source,
        .damage = (class_printer->check ? class_printer->check : class_layout_damage)(cls),
        .text = &text,
        .state = scanned->state,
        .reports = scanned->result,
    };
    class_printer->visit(&item, class_printer->user);
    if (item.damage)
        printed_class_report(&item, "damaged at 0x%04X: %s", item.damage->offset,
                             node_problem(cls, item.damage)->message);
}

static void visit_resource(const ScanClass *scanned, void *user)
{
    const Run *run = user;
    Text text = text_on(scanned->out, run->invocation->mode);
    const PrintedClass item = {.entry = scanned->entry, .text = &text, .reports = scanned->result};
    run->class_printer->visit_resource(&item, scanned->bytes, run->class_printer->user);
}

static void reports_clear(void *result)
{
    g_clear_pointer((GPtrArray **)result, g_ptr_array_unref);
}

static bool deliver(const ScanResult *result, void *user)
{
    Run *run = user;
    Console *console = run->invocation->console;
    const GPtrArray *const reports = *(GPtrArray **)result->result;
    if (result->error) {
        console_report(console, STATUS_REPORTED, "%s", result->error->message);
        return true;
    }
    run->visited++;
    run->printed += result->length > 0;
    if (!console_write(console, result->text, result->length))
        return false;
    console_report_entry(console, result->entry, result->problem);
    for (guint i = 0; reports && i < reports->len; i++)
        console_report_entry(console, result->entry, reports->pdata[i]);
    return true;
}

size_t print_classes(Invocation *invocation, Inputs *inputs, const ClassPrinter *class_printer)
{
    Run run = {invocation, class_printer};
    Scan scan = {
        .visit = visit,
        .visit_resource = class_printer->visit_resource ? visit_resource : NULL,
        .deliver = deliver,
        .state_size = class_printer->state_size,
        .result_size = sizeof(GPtrArray *),
        .result_clear = reports_clear,
        .user = &run,
        .threads = invocation->threads,
        .progress = console_progress(invocation->console),
        .entries = class_printer->entries,
        .streaming = !class_printer->keeps_entries && !class_printer->entries,
    };
    const bool is_complete = scan_inputs(inputs, &scan);
    if (is_complete && class_printer->is_gate)
        invocation_saw_classes(invocation, run.visited);
    else if (is_complete && run.visited == 0)
        console_report(invocation->console, STATUS_OK, "%s", invocation_why_no_class(invocation));
    return run.printed;
}
