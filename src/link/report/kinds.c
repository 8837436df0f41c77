#include "link/report/kinds.h"

#include "classfile/names.h"
#include "program/ancestry.h"

/* A package that some missing class would be in. */
typedef struct {
    Slice name;
    uint32_t missing, present; /* classes */
    const Entry *holders[2];   /* of the present ones, two from different places */
} Gap;

typedef struct {
    Loader *loader;
    GHashTable *gaps;
    GHashTable *lacking; /* the projects of which a whole package is missing */
} Survey;

static bool is_missing_class(const Fault *fault)
{
    return fault->cause == CAUSE_NO_CLASS || fault->cause == CAUSE_NO_LIBRARY;
}

/* Whether unrelated libraries share this start of a name. */
static bool is_umbrella(Slice package)
{
    static const char *const UMBRELLAS[] = {
        "javax",      "jakarta",      "org/apache",    "org/apache/commons", "org/apache/hadoop",
        "com/google", "com/sun",      "org/eclipse",   "org/codehaus",       "org/springframework",
        "com/github", "io/github",    "net/sf",        "org/jboss",          "org/glassfish",
        "org/jvnet",  "com/squareup", "org/jetbrains", "com/sun/xml"};
    enum { LONGEST_DOMAIN = 3 };
    for (size_t i = 0; i < G_N_ELEMENTS(UMBRELLAS); i++) {
        if (slice_is(package, UMBRELLAS[i]))
            return true;
    }
    return package.length <= LONGEST_DOMAIN;
}

/* The start of a package's name that names its project: org/apache/tez, or x/shaded/org/joda. */
static Slice project_of(Slice package)
{
    Slice own = package;
    for (uint32_t at = 1; at < package.length; at++) {
        const Slice rest = slice_after(package, at);
        if (package.data[at - 1] == '/' &&
            (slice_has_prefix(rest, "com/") || slice_has_prefix(rest, "org/") ||
             slice_has_prefix(rest, "javax/")))
            own = rest;
    }
    Slice project = name_first_parts(own, 1);
    for (uint32_t parts = 2; project.length < own.length && is_umbrella(project); parts++)
        project = name_first_parts(own, parts);
    return (Slice){package.data, package.length - own.length + project.length};
}

static void note_present(Slice name, const Entry *entry, void *data)
{
    const Slice package = name_package(name);
    Gap *const gap = g_hash_table_lookup(data, &package);
    if (!gap)
        return;
    gap->present++;
    if (!gap->holders[0])
        gap->holders[0] = entry;
    else if (!gap->holders[1] && entry->container != gap->holders[0]->container)
        gap->holders[1] = entry;
}

static void find_gaps(const Survey *survey, const GPtrArray *findings)
{
    g_autoptr(GHashTable) seen = slice_table_new(NULL, NULL);
    for (uint32_t i = 0; i < findings->len; i++) {
        Fault *const fault = &((LinkFinding *)findings->pdata[i])->fault;
        if (!is_missing_class(fault) || !g_hash_table_add(seen, &fault->target.owner))
            continue;
        const Slice package = name_package(fault->target.owner);
        if (!g_hash_table_contains(survey->gaps, &package))
            g_hash_table_add(survey->gaps, g_memdup2(&(Gap){package}, sizeof(Gap)));
        ((Gap *)g_hash_table_lookup(survey->gaps, &package))->missing++;
    }
    if (g_hash_table_size(survey->gaps) > 0)
        loader_each_name(survey->loader, note_present, survey->gaps);
    GHashTableIter each;
    g_hash_table_iter_init(&each, survey->gaps);
    for (void *key = NULL; g_hash_table_iter_next(&each, &key, NULL);) {
        const Gap *const gap = key;
        if (gap->present == 0)
            g_hash_table_add(survey->lacking, slice_copy(project_of(gap->name)));
    }
}

/* Whether an OSGi Import-Package has `resolution:=optional` in the clause for the package. */
static bool declares_optional(Container *container, Slice package)
{
    const char *const imports =
        container->kind == CONTAINER_ZIP ? container_manifest(container, "Import-Package") : NULL;
    if (!imports)
        return false;
    g_autofree char *dotted = name_dotted(package);
    const size_t length = strlen(dotted);
    for (const char *clause = imports, *end = imports; *clause; clause = end += *end == ',') {
        for (bool is_quoted = false; *end && (is_quoted || *end != ','); end++)
            is_quoted ^= *end == '"';
        clause += strspn(clause, " ");
        if (strncmp(clause, dotted, length) == 0 && clause[length] == ';')
            return g_strstr_len(clause, end - clause, ":=optional") ||
                   g_strstr_len(clause, end - clause, ":=\"optional\"");
    }
    return false;
}

/* A class that is gone from a package of another archive was most likely in another version of
 * it. A few classes that lie in the package of a library that is otherwise missing are guests. */
static void classify_missing(const Survey *survey, LinkFinding *finding)
{
    const Slice package = name_package(finding->fault.target.owner);
    const Slice project = project_of(package);
    const Gap *const gap = g_hash_table_lookup(survey->gaps, &package);
    const Entry *const holder =
        gap->holders[gap->holders[0] && gap->holders[0]->container == finding->entry->container];
    const bool has_only_guests =
        gap->missing > gap->present && g_hash_table_contains(survey->lacking, &project);
    if (slice_has_prefix(package, "java/") || slice_has_prefix(package, "sun/") ||
        (holder && loader_is_in_jdk(survey->loader, holder))) {
        finding->kind = FINDING_JDK;
    } else if (holder && package.length > 0 && !has_only_guests &&
               holder->container->kind != CONTAINER_FILE) {
        finding->kind = FINDING_CONFLICT;
        finding->rival = holder;
    } else {
        finding->kind = FINDING_MISSING;
        const bool is_library = g_hash_table_contains(survey->lacking, &project);
        const Slice root = finding->fault.cause == CAUSE_NO_LIBRARY ? finding->fault.note : project;
        /* Where even the umbrella is missing, all under it is one. */
        finding->library_length = is_library ? MIN(project.length, root.length) : 0;
        finding->is_optional = declares_optional(finding->entry->container, package);
    }
}

/* A member that an archive seeks in its own class was once in a supertype from elsewhere. */
static const Entry *supplier_of(Loader *loader, const LinkFinding *finding)
{
    const Fault *const fault = &finding->fault;
    const Container *const own = finding->entry->container;
    const bool may_be_inherited =
        (fault->cause == CAUSE_NO_METHOD || fault->cause == CAUSE_NO_FIELD) &&
        fault->target_entry && fault->target_entry->container == own;
    const Summary *const start = may_be_inherited ? loader_find(loader, fault->target.owner) : NULL;
    if (!start)
        return fault->target_entry;
    g_auto(Ancestry) ancestry = ancestry_of(loader, start);
    const Summary *supplier = NULL;
    for (uint32_t i = 1; i < ancestry.count; i++) {
        const Summary *const type = ancestry.items[i].summary;
        if (!type || type->in_jdk || type->entry->container == own)
            continue;
        if (ancestry.items[i].is_superclass)
            return type->entry;
        supplier = supplier ? supplier : type;
    }
    return supplier ? supplier->entry : fault->target_entry;
}

static void classify_present(Loader *loader, LinkFinding *finding)
{
    const Cause cause = finding->fault.cause;
    const LinkError error = finding_error(finding);
    const Entry *const target = supplier_of(loader, finding);
    if (cause == CAUSE_LATER_CLASS || cause == CAUSE_JDK_PACKAGE || error == LINK_CLASS_VERSION ||
        (target && loader_is_in_jdk(loader, target))) {
        finding->kind = FINDING_JDK;
    } else if (target && target->container != finding->entry->container &&
               error != LINK_NO_CLASS_DEF && error != LINK_CLASS_FORMAT) {
        finding->kind = FINDING_CONFLICT;
        finding->rival = target;
    } else {
        finding->kind = FINDING_BROKEN;
    }
}

void findings_classify(Loader *loader, GPtrArray *findings)
{
    g_autoptr(GHashTable) gaps = slice_table_new(g_free, NULL);
    g_autoptr(GHashTable) lacking = slice_table_new(g_free, NULL);
    const Survey survey = {loader, gaps, lacking};
    find_gaps(&survey, findings);
    for (uint32_t i = 0; i < findings->len; i++) {
        LinkFinding *const finding = findings->pdata[i];
        if (is_missing_class(&finding->fault))
            classify_missing(&survey, finding);
        else
            classify_present(loader, finding);
    }
}
