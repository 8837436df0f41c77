#include "classfile/names.h"
#include "classfile/version.h"
#include "input/class_name.h"
#include "input/entry.h"
#include "link/check_private.h"

static const char OBJECT[] = "java/lang/Object";

/* Inputs that bring their own Object are a JDK's classes, and link against each other first. */
static void open_loader(Checker *checker)
{
    checker->loader = loader_new(checker->inputs, LOAD_INPUTS_FIRST);
    const Summary *const object = loader_find(checker->loader, slice_of(OBJECT));
    checker->is_platform = object && loader_is_input(checker->loader, object->entry);
    if (!checker->is_platform) {
        loader_free(checker->loader);
        checker->loader = loader_new(checker->inputs, LOAD_JDK_FIRST);
    }
}

Checker *checker_new(Inputs *inputs, GError **error)
{
    const Jdk *const jdk = inputs_jdk(inputs, error);
    if (!jdk || !inputs_jdk_classes(inputs, error))
        return NULL;
    Checker *const checker = g_new0(Checker, 1);
    checker->inputs = inputs;
    open_loader(checker);
    check_measure_opcodes(checker);
    checker->release = inputs_release(inputs);
    checker->settled = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    pthread_mutex_init(&checker->lock, NULL);
    pthread_mutex_init(&checker->catalog_lock, NULL);

    /* A JDK's classes run on their own JVM, whichever JDK is at hand. */
    const bool ask_object =
        checker->release == 0 || (checker->is_platform && checker->release == jdk->release);
    const Summary *const object =
        ask_object ? loader_find(checker->loader, slice_of(OBJECT)) : NULL;
    if (object)
        checker->release = (unsigned)MAX(version_release(object->major, object->minor), 0);
    return checker;
}

void checker_free(Checker *checker)
{
    if (!checker)
        return;
    g_clear_pointer(&checker->catalog, check_catalog_free);
    g_hash_table_unref(checker->settled);
    pthread_mutex_destroy(&checker->lock);
    pthread_mutex_destroy(&checker->catalog_lock);
    loader_free(checker->loader);
    g_free(checker);
}

void checker_verify_all(Checker *checker)
{
    checker->verifies_all = true;
}

unsigned checker_release(const Checker *checker)
{
    return checker->release;
}

GPtrArray *checker_check_class(Checker *checker, const Entry *entry, const ClassFile *cls)
{
    return check_class(checker, entry, cls, CHECK_AS_EDITED);
}

typedef struct {
    Checker *checker;
    CheckReport *report;
    GPtrArray *ignore; /* normalized globs */
} Run;

static bool is_ignored(const Run *run, const Fault *fault)
{
    const Slice names[] = {name_element(fault->target.owner), fault->via};
    for (uint32_t i = 0; i < run->ignore->len; i++) {
        for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
            if (names[n].data && class_name_matches(run->ignore->pdata[i],
                                                    (const char *)names[n].data, names[n].length))
                return true;
        }
    }
    return false;
}

static void take_findings(Run *run, GPtrArray *findings)
{
    for (uint32_t i = 0; i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        if (finding->is_repeat)
            continue;
        if (is_ignored(run, &finding->fault))
            run->report->ignored++;
        else
            g_ptr_array_add(run->report->findings, g_steal_pointer(&findings->pdata[i]));
    }
    g_ptr_array_unref(findings);
}

static void *visit(const ScanClass *item, void *state G_GNUC_UNUSED, void *user)
{
    const Run *const run = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes, (uint32_t)item->size);
    return check_class(run->checker, item->entry, cls, CHECK_AS_READ);
}

static GBytes *recall(const Entry *entry, void *user)
{
    return loader_take_bytes(((const Run *)user)->checker->loader, entry);
}

static bool deliver(const ScanResult *result, void *user)
{
    Run *const run = user;
    if (result->error)
        g_ptr_array_add(run->report->unreadable, g_strdup(result->error->message));
    if (result->problem) {
        g_autofree char *source = entry_source(result->entry);
        g_ptr_array_add(run->report->unreadable,
                        g_strdup_printf("%s: %s", source, result->problem));
    }
    if (result->value) {
        run->report->classes++;
        take_findings(run, result->value);
    }
    return true;
}

static void check_libraries(Run *run, const Progress *progress)
{
    g_autoptr(GPtrArray) repeats = check_library_repeats(run->checker);
    for (uint32_t i = 0; i < repeats->len && !(progress && progress->cancel); i++) {
        g_auto(EntryData) data = {0};
        if (!entry_read(repeats->pdata[i], &data, NULL))
            continue;
        g_autoptr(ClassFile) cls = class_open_bytes(data.bytes);
        take_findings(run, check_class(run->checker, repeats->pdata[i], cls, CHECK_ONLY_COPIES));
    }
}

CheckReport *checker_check_inputs(Checker *checker, const CheckOptions *options)
{
    CheckReport *const report = g_new0(CheckReport, 1);
    report->findings = g_ptr_array_new_with_free_func(g_free);
    report->unreadable = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) ignore = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *glob = options->ignore; glob && *glob; glob++)
        g_ptr_array_add(ignore, class_name_normalize(*glob));

    Run run = {checker, report, ignore};
    loader_keep_bytes(checker->loader);
    scan_inputs(checker->inputs, &(Scan){.visit = visit,
                                         .deliver = deliver,
                                         .recall = recall,
                                         .value_free = (GDestroyNotify)g_ptr_array_unref,
                                         .user = &run,
                                         .threads = options->threads,
                                         .progress = options->progress});
    check_libraries(&run, options->progress);
    return report;
}

void check_report_free(CheckReport *report)
{
    if (!report)
        return;
    g_ptr_array_unref(report->findings);
    g_ptr_array_unref(report->unreadable);
    g_free(report);
}
