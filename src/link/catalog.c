/* What the class path does hold, to explain what it lacks. */
#include "base/bisect.h"
#include "classfile/names.h"
#include "classfile/version.h"
#include "input/entry.h"
#include "link/judge.h"
#include "link/loading.h"
#include "program/ancestry.h"

typedef struct {
    uint32_t hash; /* of its name_ending */
    const Entry *entry;
} Ending;

struct Holdings {
    GHashTable *packages; /* each package that has a class, and those above it */
    GArray *endings;      /* of all classes, by hash */
};

/* The simple name and the package part before it, which relocation leaves alone. */
static Slice name_ending(Slice name)
{
    const Slice package = name_package(name);
    return slice_after(name, package.length - slice_tail(package, '/').length);
}

/* The key borrows the entry's text. False if it was there already. */
static bool add_name(GHashTable *table, Slice name, const Entry *entry)
{
    return !g_hash_table_contains(table, &name) &&
           g_hash_table_insert(table, g_memdup2(&name, sizeof name), (void *)entry);
}

static int compare_endings(const void *a, const void *b)
{
    const uint32_t first = ((const Ending *)a)->hash, second = ((const Ending *)b)->hash;
    return (first > second) - (first < second);
}

/* The first class whose name ends as this one does; NULL if none does, or several names do. */
static const Entry *find_by_ending(const Holdings *catalog, Slice name)
{
    const Slice ending = name_ending(name);
    const uint32_t hash = slice_hash(ending), count = catalog->endings->len;
    const Ending *const endings = (const void *)catalog->endings->data;
    const Entry *found = NULL;
    uint32_t at = 0;
    BISECT(at, count, endings[at].hash < hash);
    for (; at < count && endings[at].hash == hash; at++) {
        const Slice other = entry_class_name(endings[at].entry);
        if (!slice_equal(name_ending(other), ending))
            continue;
        if (found && !slice_equal(entry_class_name(found), other))
            return NULL;
        found = found ? found : endings[at].entry;
    }
    return found;
}

static void catalog_add(Holdings *catalog, const Container *container)
{
    Slice last = {NULL, 0};
    for (size_t i = 0; i < container->count; i++) {
        const Entry *const entry = &container->entries[i];
        const Slice name = entry_class_name(entry);
        if (!name.data)
            continue;
        g_array_append_vals(catalog->endings, &(Ending){slice_hash(name_ending(name)), entry}, 1);
        Slice package = name_package(name);
        if (slice_equal(package, last))
            continue;
        last = package;
        while (package.length > 0 && add_name(catalog->packages, package, entry))
            package = name_package(package);
    }
}

static const Holdings *catalog_of(Checker *checker)
{
    LOCK_SCOPE(&checker->catalog_lock);
    if (!checker->catalog) {
        checker->catalog = g_new(Holdings, 1);
        *checker->catalog =
            (Holdings){slice_table_new(g_free, NULL), g_array_new(FALSE, FALSE, sizeof(Ending))};
        const GArray *const items = inputs_class_path(checker->inputs)->items;
        for (uint32_t i = 0; i < items->len; i++)
            catalog_add(checker->catalog, g_array_index(items, ClassPathItem, i).container);
        catalog_add(checker->catalog, inputs_jdk_classes(checker->inputs, NULL));
        g_array_sort(checker->catalog->endings, compare_endings);
    }
    return checker->catalog;
}

void check_catalog_free(Holdings *catalog)
{
    g_hash_table_unref(catalog->packages);
    g_array_unref(catalog->endings);
    g_free(catalog);
}

static void add_modular(GHashTable *packages, const Container *container)
{
    for (size_t i = 0; container->kind == CONTAINER_IMAGE && i < container->count; i++) {
        const Slice name = entry_class_name(&container->entries[i]);
        if (name.data)
            add_name(packages, name_package(name), &container->entries[i]);
    }
}

static GHashTable *modular_packages(Checker *checker)
{
    LOCK_SCOPE(&checker->catalog_lock);
    if (!checker->modular) {
        checker->modular = slice_table_new(g_free, NULL);
        add_modular(checker->modular, inputs_jdk_classes(checker->inputs, NULL));
    }
    return checker->modular;
}

bool check_is_in_jdk_package(Checker *checker, const Summary *summary)
{
    /* All that a JDK has is under these, so most class paths need no list of them. */
    static const char *const roots[] = {"java/",    "javax/",    "jdk/",      "sun/",
                                        "com/sun/", "netscape/", "org/ietf/", "org/jcp/",
                                        "org/w3c/", "org/xml/"};
    if (summary->in_jdk || checker->is_platform || checker->release < FIRST_MODULAR_RELEASE)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(roots); i++) {
        if (slice_has_prefix(summary->name, roots[i])) {
            const Slice package = name_package(summary->name);
            return g_hash_table_contains(modular_packages(checker), &package);
        }
    }
    return false;
}

/* The widest package around a class that holds nothing, which stands for its library; or no data.
 * A first part alone, such as "org", is shared by too many. */
static Slice absent_root(const Holdings *catalog, Slice name)
{
    Slice root = {NULL, 0};
    for (Slice package = name_package(name);
         package.length > 0 && !g_hash_table_contains(catalog->packages, &package);
         package = name_package(package)) {
        if (!root.data || name_package(package).length > 0)
            root = package;
    }
    return root;
}

Fault check_missing_class(Checker *checker, Slice name)
{
    /* The JDK defines these as it runs, and its own code names some of them. */
    if (slice_has_prefix(name, "java/lang/invoke/BoundMethodHandle$Species_"))
        return (Fault){0};
    g_autoptr(GArray) copies = loader_copies(checker->loader, name);
    if (copies->len > 0)
        return check_bad_file(checker, name, g_array_index(copies, ClassCopy, 0).entry);
    Fault fault = {.target = {name}};
    const Holdings *const catalog = catalog_of(checker);
    fault.note = absent_root(catalog, name);
    fault.cause = fault.note.data ? CAUSE_NO_LIBRARY : CAUSE_NO_CLASS;
    const Entry *const moved = find_by_ending(catalog, name);
    if (moved && !slice_equal(entry_class_name(moved), name)) {
        fault.near.owner = entry_class_name(moved);
        fault.near_kind = NEAR_MOVED;
        fault.near_entry = moved;
    }
    return judge_absence(checker, fault);
}

static void set_near(Fault *fault, NearKind kind, const SummaryMember *member)
{
    fault->near_kind = kind;
    fault->near = symbol_of(member);
    fault->near_entry = member_owner(member)->entry;
}

static bool has_copy(const Fault *fault)
{
    return fault->near_kind == NEAR_SHADOWED || fault->near_kind == NEAR_UNORDERED;
}

static void find_in_shadowed(Loader *loader, const Summary *type, bool is_method, Fault *fault)
{
    g_autoptr(GArray) copies = loader_copies(loader, type->name);
    for (uint32_t i = 0; i < copies->len && !has_copy(fault); i++) {
        const ClassCopy *const copy = &g_array_index(copies, ClassCopy, i);
        const Summary *const other = copy->differs && !copy->obstacle.kind
                                         ? loader_summarize(loader, copy->entry, NULL)
                                         : NULL;
        const SummaryMember *const member =
            other ? (is_method ? resolve_method : resolve_field)(loader, other, fault->target.name,
                                                                 fault->target.descriptor)
                        .member
                  : NULL;
        if (member) {
            set_near(fault, copy->may_load ? NEAR_UNORDERED : NEAR_SHADOWED, member);
            fault->near_entry = copy->entry;
        }
    }
}

/* Higher for a likelier successor: one with the same parameters, else with as many of them. */
static uint32_t likeness(Slice wanted, const SummaryMember *member)
{
    Signature a, b;
    if (!signature_split(wanted, SYNTAX_METHOD_DESCRIPTOR, &a) ||
        !signature_split(member_descriptor(member), SYNTAX_METHOD_DESCRIPTOR, &b))
        return 1;
    uint32_t score = slice_equal(a.types, b.types) ? UINT16_MAX : 1;
    Slice first, second;
    while (a.types.length > 0 && signature_next_type(&b.types, &second) &&
           signature_next_type(&a.types, &first))
        score += slice_equal(first, second) ? 4 : 0;
    return score + (a.types.length == 0 && b.types.length == 0 ? 3 : 0) +
           (member->flags & (ACC_SYNTHETIC | ACC_PRIVATE) ? 0 : 1);
}

Fault check_missing_member(Loader *loader, const Summary *start, const Reference *reference)
{
    const bool is_method = reference->tag != TAG_FIELDREF;
    const bool is_constructor = is_method && slice_is(reference->name, "<init>");
    Fault fault = fault_in_class(is_method ? CAUSE_NO_METHOD : CAUSE_NO_FIELD, start);
    fault.cause = is_constructor ? CAUSE_NO_CONSTRUCTOR : fault.cause;
    fault.target = (Symbol){reference->owner, reference->name, reference->descriptor};
    g_auto(Ancestry) ancestry = ancestry_of(loader, start);
    uint32_t best = 0;
    for (uint32_t i = 0; i < (is_constructor ? 1 : ancestry.count); i++) {
        const Summary *const type = ancestry.items[i].summary;
        if (!type || type->is_cut)
            return (Fault){0};
        find_in_shadowed(loader, type, is_method, &fault);
        const SummaryMember *member =
            summary_member(type, is_method, reference->name, (Slice){NULL, 0});
        for (; member && !has_copy(&fault); member = summary_next_overload(member)) {
            const uint32_t score = likeness(reference->descriptor, member);
            if (score > best)
                set_near(&fault, NEAR_DESCRIPTOR, member);
            best = MAX(best, score);
        }
    }
    return fault;
}

GPtrArray *check_library_repeats(Checker *checker)
{
    GPtrArray *const repeats = g_ptr_array_new();
    const GArray *const items = inputs_class_path(checker->inputs)->items;
    uint32_t count = items->len;
    while (count > 0 && g_array_index(items, ClassPathItem, count - 1).is_input)
        count--;
    Container *const jdk = inputs_jdk_classes(checker->inputs, NULL);
    g_autoptr(GHashTable) seen = slice_table_new(g_free, NULL);
    g_autoptr(GString) terminated = g_string_new(NULL);
    for (uint32_t i = 0; i < count; i++) {
        const Container *const container = g_array_index(items, ClassPathItem, i).container;
        for (size_t e = 0; e < container->count; e++) {
            const Entry *const entry = &container->entries[e];
            const Slice name = entry_class_name(entry);
            if (!name.data)
                continue;
            const bool is_first = add_name(seen, name, entry);
            if (loader_is_input(checker->loader, entry) || !inputs_selects(checker->inputs, name))
                continue;
            g_string_overwrite_len(g_string_truncate(terminated, 0), 0, (const char *)name.data,
                                   name.length);
            if (!is_first || container_find_class(jdk, terminated->str, 0))
                g_ptr_array_add(repeats, (void *)entry);
        }
    }
    return repeats;
}
