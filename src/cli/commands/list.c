#include "base/lock.h"
#include "classfile/problem.h"
#include "classfile/version.h"
#include "cli/from.h"
#include "cli/print_classes.h"
#include "present/reports/inventory.h"

typedef struct {
    bool summary;
    unsigned max_release;
    GPtrArray *from;
} Settings;

static const Option options[] = {
    {"summary", 0, FLAG(summary), "count the classes of each Java release"},
    {"max-release", 0, TAKES(NUMBER, max_release, "N"),
     "only classes too new for Java N; exit 1 if any"},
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

static void run(Invocation *invocation, const void *data)
{
    const Settings *settings = data;
    g_autoptr(Inputs) inputs = invocation_open(invocation, 0);
    if (!inputs)
        return;
    g_autoptr(GPtrArray) reached =
        settings->from ? from_entries(invocation, inputs, settings->from) : NULL;
    if (settings->from && !reached)
        return;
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
                "  classview list --max-release 8 lib/     what keeps it off Java 8?\n",
    .options = options,
    .settings_size = sizeof(Settings),
    .run = run,
};
