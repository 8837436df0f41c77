/* A loader lets a sealed package come from one jar only, and any package have one set of signers.
 * It is the second class to load that fails, so both have to be needed for it to be an error. */
#include "classfile/names.h"
#include "input/entry.h"
#include "input/manifest.h"
#include "link/loading.h"

/* The classes of a package that come from one container, with the same signers. */
typedef struct {
    const Summary *sample; /* one that is needed, if any is */
    const char *signers;
    bool is_needed;
} Share;

typedef struct {
    Checker *checker;
    GHashTable *guarded; /* a package that is sealed or signed somewhere -> its Entries */
    GPtrArray *order;    /* those lists, as they were met */
} Survey;

static void find_guarded(Survey *survey, Container *container)
{
    if (container->kind != CONTAINER_ZIP)
        return;
    const Manifest *const manifest = manifest_of(container);
    const bool is_signed =
        g_hash_table_size(manifest->sections) > 0 &&
        g_hash_table_size(check_signing(survey->checker, container)->signers) > 0;
    if (!is_signed && !manifest_seals_any(manifest))
        return;
    for (size_t i = 0; i < container->count; i++) {
        const Slice name = entry_class_name(&container->entries[i]);
        const Slice package = name_package(name);
        if (!name.data || g_hash_table_contains(survey->guarded, &package))
            continue;
        GPtrArray *const entries = g_ptr_array_new();
        g_hash_table_insert(survey->guarded, slice_copy(package), entries);
        g_ptr_array_add(survey->order, entries);
    }
}

static void collect(Slice name, const Entry *entry, void *data)
{
    const Survey *const survey = data;
    const Slice package = name_package(name);
    GPtrArray *const entries = g_hash_table_lookup(survey->guarded, &package);
    if (entries && entry_class_name(entry).data && !slice_is(name, "module-info"))
        g_ptr_array_add(entries, (void *)entry);
}

static const char *signers_of(Checker *checker, const Entry *entry)
{
    return signing_signers(check_signing(checker, entry->container), entry);
}

static bool is_uniform(Checker *checker, const GPtrArray *entries)
{
    for (uint32_t i = 1; i < entries->len; i++) {
        const Entry *const first = entries->pdata[0];
        const Entry *const entry = entries->pdata[i];
        if (entry->container != first->container ||
            !g_str_equal(signers_of(checker, entry), signers_of(checker, first)))
            return false;
    }
    return true;
}

static void add_share(GArray *shares, Share share)
{
    for (uint32_t i = 0; i < shares->len; i++) {
        Share *const known = &g_array_index(shares, Share, i);
        if (known->sample->entry->container != share.sample->entry->container ||
            !g_str_equal(known->signers, share.signers))
            continue;
        if (share.is_needed && !known->is_needed)
            *known = share;
        return;
    }
    g_array_append_val(shares, share);
}

static GArray *find_shares(Checker *checker, const GPtrArray *entries)
{
    GArray *const shares = g_array_new(FALSE, FALSE, sizeof(Share));
    for (uint32_t i = 0; i < entries->len; i++) {
        const Entry *const entry = entries->pdata[i];
        const Summary *const summary = loader_find(checker->loader, entry_class_name(entry));
        if (summary && summary->entry == entry && !summary->in_jdk &&
            !loader_obstacle(checker->loader, entry).kind &&
            !check_signing(checker, entry->container)->flaw)
            add_share(shares, (Share){summary, signers_of(checker, entry),
                                      check_was_loaded(checker, summary)});
    }
    return shares;
}

static bool seals(const Share *share)
{
    Container *const container = share->sample->entry->container;
    return container->kind == CONTAINER_ZIP &&
           manifest_seals(manifest_of(container), name_package(share->sample->name));
}

static Fault clash(Checker *checker, const Share *first, const Share *second)
{
    const Container *const here = second->sample->entry->container;
    const Container *const there = first->sample->entry->container;
    Fault fault = fault_in_class(CAUSE_SEALED_PACKAGE, second->sample);
    fault.other.owner = first->sample->name;
    fault.is_warning = !second->is_needed;
    if (here != there && (seals(first) || seals(second))) {
        fault.note =
            check_keep_text(checker, g_strdup_printf("%s seals it, and %s has classes of it too",
                                                     (seals(first) ? there : here)->source,
                                                     (seals(first) ? here : there)->source));
        return fault_advise(fault, slice_of("keep one of them, as they are often two versions of "
                                            "one library, or take Sealed out of the manifest"));
    }
    if (g_str_equal(first->signers, second->signers))
        return (Fault){0};
    const char *const other = *first->signers ? "has other signers" : "is signed";
    fault.cause = CAUSE_TWO_SIGNERS;
    fault.note =
        check_keep_text(checker, g_strdup_printf("in %s is %ssigned, and this class %s",
                                                 there->source, *first->signers ? "" : "not ",
                                                 *second->signers ? other : "is not"));
    return fault_advise(fault, slice_of("take the package from one jar, or sign all of it alike"));
}

static void check_package(Checker *checker, const GPtrArray *entries, GPtrArray *findings)
{
    g_autoptr(GArray) shares = find_shares(checker, entries);
    const Share *first = NULL;
    for (uint32_t i = 0; i < shares->len && !first; i++) {
        if (g_array_index(shares, Share, i).is_needed)
            first = &g_array_index(shares, Share, i);
    }
    for (uint32_t i = 0; first && i < shares->len; i++) {
        const Share *const share = &g_array_index(shares, Share, i);
        const LinkFinding finding = {.fault = clash(checker, first, share),
                                     .site = {share->sample->name},
                                     .entry = share->sample->entry};
        if (finding.fault.cause)
            g_ptr_array_add(findings, finding_copy(&finding));
    }
}

void check_packages(Checker *checker, GPtrArray *findings)
{
    g_autoptr(GHashTable) guarded = slice_table_new(g_free, (GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    Survey survey = {checker, guarded, order};
    const GArray *const items = inputs_class_path(checker->inputs)->items;
    for (uint32_t i = 0; i < items->len; i++)
        find_guarded(&survey, g_array_index(items, ClassPathItem, i).container);
    if (order->len > 0)
        loader_each_name(checker->loader, collect, &survey);
    for (uint32_t i = 0; i < order->len; i++) {
        if (!is_uniform(checker, order->pdata[i]))
            check_package(checker, order->pdata[i], findings);
    }
}
