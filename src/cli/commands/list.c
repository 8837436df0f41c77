#include "base/lock.h"
#include "classfile/problem.h"
#include "classfile/version.h"
#include "cli/from.h"
#include "cli/print_classes.h"
#include "present/reports/inventory.h"
#include "present/reports/overview/archives.h"

typedef struct {
    bool summary, archives, libraries, largest_methods;
    unsigned max_release;
    GPtrArray *from;
} Settings;

static const Option options[] = {
    {"summary", 0, FLAG(summary), "count the classes of each Java release"},
    {"max-release", 0, TAKES(NUMBER, max_release, "N"),
     "only classes too new for Java N; exit 1 if any"},
    {"archives", 0, FLAG(archives), "a row an archive, by size, and what each is"},
    {"libraries", 0, FLAG(libraries), "the libraries, embedded and shaded ones too"},
    {"largest-methods", 0, FLAG(largest_methods), "the largest methods, with HotSpot's limits"},
    FROM_OPTION,
    {0},
};

typedef struct {
    const Settings *settings;
    bool json;
    bool several_inputs;
    pthread_mutex_t lock;
    GArray *counts; /* ReleaseCount, oldest first */
} Listing;

static bool is_module_descriptor(const ClassFile *cls)
{
    return slice_is(class_name(cls), "module-info");
}

static bool is_too_new(const PrintedClass *item, unsigned release)
{
    if (version_release(item->cls->major, item->cls->minor) <= (int32_t)release)
        return false;
    if (release < FIRST_MODULAR_RELEASE && is_module_descriptor(item->cls))
        return false;
    return entry_is_loaded(item->entry, release);
}

static void count_class(Listing *listing, const PrintedClass *item)
{
    const ClassFile *cls = item->cls;
    const ReleaseCount empty = {version_release(cls->major, cls->minor), cls->major};
    EntryPath path;
    entry_path(item->entry, &path);

    LOCK_SCOPE(&listing->lock);
    GArray *counts = listing->counts;
    guint i = 0;
    while (i < counts->len && g_array_index(counts, ReleaseCount, i).release < empty.release)
        i++;
    if (i == counts->len || g_array_index(counts, ReleaseCount, i).release != empty.release)
        g_array_insert_val(counts, i, empty);
    ReleaseCount *count = &g_array_index(counts, ReleaseCount, i);
    count->classes++;
    count->optional += path.release || is_module_descriptor(cls);
}

static void visit(const PrintedClass *item, void *user)
{
    Listing *listing = user;
    const Settings *settings = listing->settings;
    if (settings->max_release && !is_too_new(item, settings->max_release))
        return;
    const InventoryRow row = {item->cls, item->entry, item->source,
                              item->damage ? node_problem(item->cls, item->damage)->message : NULL};
    if (settings->summary)
        count_class(listing, item);
    else if (listing->json)
        inventory_row_json(item->text, &row);
    else
        inventory_row_text(item->text, &row, listing->several_inputs);
}

static void list_whole(Invocation *invocation, Inputs *inputs, const Settings *settings,
                       const GPtrArray *reached)
{
    g_autoptr(Contents) contents = contents_new(inputs);
    if (reached)
        contents_limit_to(contents, reached);
    Progress *const progress = console_progress(invocation->console);
    if (!contents_survey(contents, invocation->threads, progress) ||
        (!settings->libraries && !contents_read(contents, invocation->threads, progress)))
        return;
    g_auto(Text) text = text_new(invocation->mode);
    if (settings->archives)
        (invocation->json ? archives_json : archives_text)(&text, contents);
    else if (settings->libraries)
        (invocation->json ? libraries_json : libraries_text)(&text, contents);
    else
        (invocation->json ? largest_methods_json : largest_methods_text)(&text, contents);
    console_print(invocation->console, &text);
    for (uint32_t i = 0; i < contents->all->len; i++) {
        const Archive *const archive = contents->all->pdata[i];
        if (archive->error)
            console_report(invocation->console, STATUS_REPORTED, "%s", archive->error);
        console_report_all(invocation->console, STATUS_REPORTED, archive->problems);
    }
    if (text.out->len == 0)
        console_report(invocation->console, STATUS_OK, "found no %s",
                       settings->archives    ? "archive and no class"
                       : settings->libraries ? "library that names itself"
                                             : "method with code");
}

static void run(Invocation *invocation, const void *data)
{
    const Settings *settings = data;
    const int wholes = settings->archives + settings->libraries + settings->largest_methods;
    if (wholes + (settings->summary || settings->max_release) > 1) {
        invocation_refuse(invocation, "give only one of --archives, --libraries and "
                                      "--largest-methods, and not with --summary or --max-release");
        return;
    }
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(GPtrArray) reached =
        settings->from ? from_entries(invocation, inputs, settings->from) : NULL;
    if (settings->from && !reached)
        return;
    if (wholes > 0) {
        list_whole(invocation, inputs, settings, reached);
        return;
    }
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(ReleaseCount));
    Listing listing = {settings, invocation->json, inputs_count(inputs) > 1, .counts = counts};
    pthread_mutex_init(&listing.lock, NULL);
    size_t rows = print_classes(invocation, inputs,
                                &(ClassPrinter){visit, .user = &listing, .entries = reached,
                                                .is_gate = settings->max_release != 0});
    pthread_mutex_destroy(&listing.lock);

    if (settings->summary) {
        g_auto(Text) text = text_new(invocation->mode);
        (invocation->json ? inventory_summary_json : inventory_summary_text)(&text, counts);
        console_print(invocation->console, &text);
    }
    if (settings->max_release && (rows > 0 || counts->len > 0))
        console_raise(invocation->console, STATUS_REPORTED);
}

const Command list_command = {
    .name = "list",
    .operands = "INPUT...",
    .summary = "list classes with their version, Java release, kind and size",
    .details = "--max-release leaves out what such a JVM would never load: multi-release\n"
               "variants for other releases, shadowed duplicates and, before 9, module-info.\n",
    .examples = "  classview list app.jar\n"
                "  classview list --summary app.jar        which Java does it need?\n"
                "  classview list --max-release 8 lib/     what keeps it off Java 8?\n"
                "  classview list --archives lib/          what makes it big?\n"
                "  classview list --libraries lib/ | grep jackson\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
