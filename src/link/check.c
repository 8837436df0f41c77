#include "classfile/version.h"
#include "input/entry.h"
#include "input/open_class.h"
#include "link/loading.h"
#include "link/reached.h"
#include "link/report/kinds.h"

Checker *checker_new(Loader *loader, GError **error)
{
    Inputs *const inputs = loader_inputs(loader);
    const Jdk *const jdk = inputs_jdk(inputs, error);
    if (!jdk || !inputs_jdk_classes(inputs, error))
        return NULL;
    Checker *const checker = g_new0(Checker, 1);
    checker->inputs = inputs;
    checker->is_platform = loader_is_platform(loader);
    checker->api = checker->is_platform ? NULL : inputs_release_api(inputs);
    checker->newest = loader;
    checker->loader = checker->api ? loader_new(inputs, LOAD_AS_RELEASE) : loader;
    checker->release = inputs_release(inputs);
    checker->settled = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    checker->used_of_jdk = g_hash_table_new(NULL, NULL);
    checker->defining = defining_new();
    pthread_mutex_init(&checker->lock, NULL);
    pthread_mutex_init(&checker->catalog_lock, NULL);

    /* A JDK's classes run on their own JVM, whichever JDK is at hand. */
    const bool ask_object =
        checker->release == 0 || (checker->is_platform && checker->release == jdk->release);
    const Summary *const object =
        ask_object ? loader_find(checker->loader, slice_of("java/lang/Object")) : NULL;
    if (object)
        checker->release = (unsigned)MAX(version_release(object->major, object->minor), 0);
    return checker;
}

void checker_free(Checker *checker)
{
    g_clear_pointer(&checker->catalog, check_catalog_free);
    g_clear_pointer(&checker->modular, g_hash_table_unref);
    if (checker->modules)
        modules_free(checker->modules);
    defining_free(checker->defining);
    g_clear_pointer(&checker->deprecations, g_hash_table_unref);
    if (checker->api)
        loader_free(checker->loader);
    g_hash_table_unref(checker->settled);
    g_hash_table_unref(checker->used_of_jdk);
    pthread_mutex_destroy(&checker->lock);
    pthread_mutex_destroy(&checker->catalog_lock);
    g_free(checker);
}

void checker_find_deprecated(Checker *checker)
{
    checker->deprecations = g_hash_table_new_full(NULL, NULL, NULL, g_free);
}

bool checker_knows_release(const Checker *checker)
{
    const unsigned own = inputs_jdk(checker->inputs, NULL)->release;
    return checker->api || checker->is_platform || own == 0 || own == checker->release;
}

unsigned checker_release(const Checker *checker)
{
    return checker->release;
}

void checker_limit_to(Checker *checker, const Reach *reach)
{
    checker->reach = reach;
}

typedef struct {
    Checker *checker;
    CheckReport *report;
    const CheckOptions *options;
} Run;

static bool is_cancelled(const Run *run)
{
    return run->options->progress && run->options->progress->cancel;
}

static void take_findings(Run *run, GPtrArray *findings)
{
    for (uint32_t i = 0; i < findings->len; i++) {
        const LinkFinding *const finding = findings->pdata[i];
        if (finding->is_repeat)
            continue;
        g_ptr_array_add(run->report->findings, g_steal_pointer(&findings->pdata[i]));
        if (run->options->found)
            run->options->found(finding, run->options->data);
    }
}

/* A class's result is its findings. */
static void visit(const ScanClass *item, void *user)
{
    const Run *const run = user;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    *(GPtrArray **)item->result = checker_check_class(run->checker, item->entry, cls);
}

static void findings_clear(void *result)
{
    g_clear_pointer((GPtrArray **)result, g_ptr_array_unref);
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
        run->report->harmless++;
    }
    if (!result->error) {
        run->report->classes++;
        take_findings(run, *(GPtrArray **)result->result);
    }
    return true;
}

/* Libraries' copies of a class matter only if the inputs need it. */
static void check_libraries(Run *run)
{
    g_autoptr(GPtrArray) repeats = check_library_repeats(run->checker);
    for (uint32_t i = 0; i < repeats->len && !is_cancelled(run); i++) {
        const Summary *const loaded =
            loader_find(run->checker->loader, entry_class_name(repeats->pdata[i]));
        g_auto(OpenClass) open = {0};
        if (!loaded || !check_was_loaded(run->checker, loaded) ||
            !open_class(repeats->pdata[i], &open))
            continue;
        g_autoptr(GPtrArray) findings = check_copies(run->checker, repeats->pdata[i], open.cls);
        take_findings(run, findings);
    }
}

static void check_packaging(Run *run)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_free);
    void (*const steps[])(Checker *, GPtrArray *) = {check_launch, check_services, check_packages};
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !is_cancelled(run); i++)
        steps[i](run->checker, findings);
    for (uint32_t i = findings->len; run->checker->reach && i-- > 0;) {
        if (finding_distance(run->checker->reach, findings->pdata[i]) == REACH_NEVER)
            g_ptr_array_remove_index(findings, i);
    }
    take_findings(run, findings);
}

/* The inputs' classes that are reached, with the copies that those shadow. */
static GPtrArray *reached_inputs(const Checker *checker)
{
    const GPtrArray *const reached = reach_entries(checker->reach);
    g_autoptr(GHashTable) names = slice_table_new(g_free, NULL);
    for (uint32_t i = 0; i < reached->len; i++)
        g_hash_table_add(names, slice_copy(entry_class_name(reached->pdata[i])));
    GPtrArray *const entries = g_ptr_array_new();
    const GArray *const items = inputs_class_path(checker->inputs)->items;
    for (uint32_t i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        for (size_t k = 0; item->is_input && k < item->container->count; k++) {
            Entry *const entry = &item->container->entries[k];
            const Slice name = entry_class_name(entry);
            if (name.data ? g_hash_table_contains(names, &name)
                          : reach_of_class(checker->reach, entry) != REACHED_NOT)
                g_ptr_array_add(entries, entry);
        }
    }
    return entries;
}

CheckReport *checker_check_inputs(Checker *checker, const CheckOptions *options)
{
    CheckReport *const report = g_new0(CheckReport, 1);
    report->findings = g_ptr_array_new_with_free_func(g_free);
    report->unreadable = g_ptr_array_new_with_free_func(g_free);

    Run run = {checker, report, options};
    g_autoptr(GPtrArray) reached = checker->reach ? reached_inputs(checker) : NULL;
    loader_keep_bytes(checker->loader, true);
    scan_inputs(checker->inputs, &(Scan){.visit = visit,
                                         .deliver = deliver,
                                         .recall = recall,
                                         .result_size = sizeof(GPtrArray *),
                                         .result_clear = findings_clear,
                                         .user = &run,
                                         .threads = options->threads,
                                         .progress = options->progress,
                                         .entries = reached ? reached : options->entries});
    loader_keep_bytes(checker->loader, false);
    if (!is_cancelled(&run))
        check_libraries(&run);
    check_packaging(&run);
    if (is_cancelled(&run))
        return report;
    findings_classify(checker->loader, report->findings);
    if (checker->reach)
        findings_sort_by_distance(checker->reach, report->findings);
    return report;
}
