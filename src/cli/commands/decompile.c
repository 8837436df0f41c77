#include "classfile/mutf8.h"
#include "classfile/problem.h"
#include "cli/command.h"
#include "cli/java_files.h"
#include "cli/methods.h"
#include "input/scan.h"
#include "present/java/source/java_text.h"
#include "present/text/json.h"

typedef struct {
    GPtrArray *methods;
    const char *folder;
    bool made_up;
} Settings;

static const Option options[] = {
    METHOD_OPTION,
    {"directory", 'd', TAKES(TEXT, folder, "DIR"),
     "write DIR/pkg/Name.java for each top-level class"},
    {"made-up", 0, FLAG(made_up), "also show what the compiler made up"},
    {0},
};

typedef struct {
    Invocation *invocation;
    const Settings *settings;
    Loader *loader;
    const GArray *methods;
    JavaFiles *files;
    GPtrArray *tops;  /* Entry, in the order of the inputs */
    GHashTable *seen; /* the same */
    size_t printed;
} Run;

/* A thread's. */
typedef struct {
    Decompiler *decompiler;
} State;

static Decompiler *decompiler_of(const Run *run, State *state)
{
    if (!state->decompiler)
        state->decompiler = decompiler_new(run->loader);
    return state->decompiler;
}

static void state_clear(void *state, void *user G_GNUC_UNUSED)
{
    g_clear_pointer(&((State *)state)->decompiler, decompiler_free);
}

/* The first scan finds the top-level classes. Its text is a class's damage. */
static void find_top(const ScanClass *item, void *user)
{
    const Run *const run = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    g_autofree char *damage = class_layout_damage_text(cls);
    g_string_append(item->out, damage ? damage : "");
    if (loader_summarize(run->loader, item->entry, cls))
        *(const Entry **)item->result =
            decompiler_top(decompiler_of(run, item->state), item->entry, cls);
}

static bool add_top(const ScanResult *scanned, void *user)
{
    const Run *const run = user;
    Console *const console = run->invocation->console;
    if (scanned->error) {
        console_report(console, STATUS_REPORTED, "%s", scanned->error->message);
        return true;
    }
    g_autofree char *damage = g_strndup(scanned->text, scanned->length);
    console_report_entry(console, scanned->entry, scanned->problem);
    if (scanned->length > 0)
        console_report_entry(console, scanned->entry, damage);
    void *const top = *(void **)scanned->result;
    if (top && g_hash_table_add(run->seen, top))
        g_ptr_array_add(run->tops, top);
    return true;
}

static bool wants(Slice class_name, Slice name, Slice descriptor, const void *methods)
{
    return methods_select(methods, class_name, name, descriptor);
}

static void write_unit(const ScanClass *item, void *user)
{
    const Run *const run = user;
    const Invocation *const invocation = run->invocation;
    g_autoptr(Unit) unit = decompile(decompiler_of(run, item->state), item->entry,
                                     (DecompileOptions){run->settings->made_up});
    if (!unit)
        return;
    JavaText *const java = *(JavaText **)item->result = java_text_new(
        unit, run->files ? TEXT_PLAIN : invocation->mode,
        (JavaOptions){run->methods->len > 0 ? wants : NULL, run->methods, invocation->json});
    if (!invocation->json || java->text->len == 0) {
        g_string_append_len(item->out, java->text->str, (gssize)java->text->len);
    } else {
        Text text = text_on(item->out, TEXT_PLAIN);
        json_open(&text, NULL, '{');
        json_source(&text, "source", item->entry);
        json_class(&text, "class", slice_of(java_part(java, 0)->class_name));
        java_text_json(&text, java);
        text_line(&text, "}");
    }
    g_string_free(java->text, TRUE);
    java->text = g_string_new(NULL);
}

static void report_problems(Console *console, const JavaText *java)
{
    for (uint32_t i = 0; i < java->parts->len; i++) {
        const JavaPart *const part = java_part(java, i);
        if (!part->problem)
            continue;
        g_autoptr(GString) message = g_string_new(NULL);
        mutf8_decode(message, part->name);
        g_string_append(message, part->name.data ? ": not decompiled, as " : "a JVM refuses it: ");
        console_report_entry(console, part->entry, g_string_append(message, part->problem)->str);
    }
    if (java->is_cut) {
        g_autofree char *problem =
            g_strdup_printf("past the limit of %d MB of text for one class", TEXT_LIMIT_MB);
        console_report_entry(console, java_part(java, 0)->entry, problem);
    }
}

static bool deliver_unit(const ScanResult *scanned, void *user)
{
    Run *const run = user;
    Console *const console = run->invocation->console;
    const JavaText *const java = scanned->error ? NULL : *(JavaText **)scanned->result;
    if (!java || scanned->length == 0)
        return true;
    g_autoptr(GError) error = NULL;
    if (run->files) {
        if (!java_files_write(run->files, slice_of(java_part(java, 0)->class_name),
                              slice_of_chars(scanned->text, scanned->length), &error))
            console_report(console, STATUS_FAILED, "%s", error->message);
    } else if (!console_write(console, "\n", run->printed > 0 && !run->invocation->json) ||
               !console_write(console, scanned->text, scanned->length)) {
        return false;
    }
    run->printed++;
    report_problems(console, java);
    return true;
}

static void result_clear(void *result)
{
    g_clear_pointer((JavaText **)result, java_text_free);
}

static void decompile_all(Run *run, Inputs *inputs)
{
    Console *const console = run->invocation->console;
    Scan scan = {find_top,
                 add_top,
                 sizeof(Entry *),
                 NULL,
                 sizeof(State),
                 state_clear,
                 .user = run,
                 .threads = run->invocation->threads,
                 .progress = console_progress(console)};
    if (!scan_inputs(inputs, &scan))
        return;
    scan.visit = write_unit;
    scan.deliver = deliver_unit;
    scan.result_clear = result_clear;
    scan.entries = run->tops;
    scan.unfiltered = true;
    if (!scan_inputs(inputs, &scan) || run->printed > 0)
        return;
    console_report(console, STATUS_OK, "%s",
                   run->tops->len > 0 ? "no method matches --method"
                                      : invocation_why_no_class(run->invocation));
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *const settings = data;
    if (settings->folder && (invocation->json || settings->methods)) {
        invocation_refuse(invocation,
                          "--directory writes whole Java files, so it does not go with %s",
                          invocation->json ? "--json" : "--method");
        return;
    }
    invocation->input.neighbours = true;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GArray) methods = methods_read(invocation->console, loader, settings->methods);
    g_autoptr(GError) error = NULL;
    g_autoptr(JavaFiles) files =
        methods && settings->folder ? java_files_new(settings->folder, &error) : NULL;
    if (error)
        console_report(invocation->console, STATUS_FAILED, "%s", error->message);
    g_autoptr(GPtrArray) tops = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    if (methods && !error)
        decompile_all(&(Run){invocation, settings, loader, methods, files, tops, seen}, inputs);
}

const Command decompile_command = {
    .name = "decompile",
    .operands = "INPUT...",
    .summary = "show classes as Java",
    .details = "A nested class is shown in its place, within its top-level class. A method that\n"
               "Java cannot express is shown as its instructions. Exits with 1 if there is one.\n",
    .examples = "  classview decompile Hello.class\n"
                "  classview decompile -m putVal java.util.HashMap\n"
                "  classview decompile -d src --class-path 'lib/*' app.jar\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
