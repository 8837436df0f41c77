#include "classfile/member.h"
#include "classfile/problem.h"
#include "link/judge.h"
#include "link/loading.h"

#include "input/entry.h"
#include "link/reached.h"

static guint hash_fault(const void *key)
{
    const Fault *const fault = &((const LinkFinding *)key)->fault;
    return slice_hash(fault->target.owner) ^ slice_hash(fault->target.name) * 31 ^
           slice_hash(fault->target.descriptor);
}

static bool same_member(const Symbol *a, const Symbol *b)
{
    return slice_equal(a->name, b->name) && slice_equal(a->descriptor, b->descriptor);
}

static gboolean same_fault(const void *first, const void *second)
{
    const Fault *const a = &((const LinkFinding *)first)->fault;
    const Fault *const b = &((const LinkFinding *)second)->fault;
    return a->cause == b->cause && a->is_warning == b->is_warning &&
           slice_equal(a->target.owner, b->target.owner) && same_member(&a->target, &b->target);
}

/* What keeps a class from loading is told once, a class that it uses once a method, and a member
 * once a line. */
static bool repeats(const LinkFinding *finding, const LinkFinding *last)
{
    if (finding->role == ROLE_VERIFY && finding_error(finding) != LINK_VERIFY)
        return true;
    if (last->role == ROLE_EXTENDS || last->role == ROLE_IMPLEMENTS || finding->fault.via.data)
        return true;
    return same_member(&finding->site, &last->site) &&
           (!finding->fault.target.name.data || finding->line == last->line);
}

void check_add(ClassCheck *check, LinkFinding *finding)
{
    /* Each finding owns its texts, and a small class can name 64 KB of text very often. */
    enum { MOST_BYTES = 64 << 20 };
    if (!finding->fault.cause || check->finding_bytes > MOST_BYTES)
        return;
    const ClassFile *const cls = check->cls;
    finding->site.owner = class_name(cls);
    finding->entry = check->entry;
    if (check->checker->reach && finding_distance(check->checker->reach, finding) == REACH_NEVER)
        return;
    finding->source_file = class_source_file(cls);
    check->finding_bytes += finding_size(finding);
    if (check->finding_bytes > MOST_BYTES) {
        finding->fault = (Fault){
            .cause = CAUSE_TOO_MANY, .target = {class_name(cls)}, .target_entry = check->entry};
        finding->caught = (Slice){NULL, 0};
    }
    if (!check->said)
        check->said = g_hash_table_new(hash_fault, same_fault);
    const LinkFinding *const last = g_hash_table_lookup(check->said, finding);
    finding->is_repeat = (last && repeats(finding, last)) ||
                         check_is_told_with_input(check->checker, &finding->fault);
    LinkFinding *const copy = finding_copy(finding);
    g_ptr_array_add(check->findings, copy);
    if (!copy->is_repeat)
        g_hash_table_add(check->said, copy);
}

static uint32_t offset_of(const ClassFile *cls, FieldId field)
{
    const Node *const node = node_child(cls, class_root(cls), field);
    return node ? node->offset : 0;
}

static void check_supertypes(ClassCheck *check)
{
    const ClassFile *const cls = check->cls;
    const Summary *const self = check->self;
    for (uint32_t i = 0; i < summary_supertype_count(self); i++) {
        const Summary *const super = loader_supertype(check->loader, self, i);
        const Fault *const inherited = super ? check_load(check->checker, super) : NULL;
        LinkFinding finding = {.fault = check_supertype(check->checker, self, i)};
        if (!finding.fault.cause)
            finding.fault = inherited ? *inherited : judge_deprecation(check, super, NULL);
        if (!finding.fault.cause)
            continue;
        const bool is_interface = i < self->interfaces.count;
        const Node *const node =
            is_interface ? node_nth(cls, node_child(cls, class_root(cls), F_INTERFACES), i)
                         : node_child(cls, class_root(cls), F_SUPER_CLASS);
        finding.role = is_interface && !summary_is_interface(self) ? ROLE_IMPLEMENTS : ROLE_EXTENDS;
        finding.offset = node ? node->offset : 0;
        finding.fault.index = node ? node_pool_index(node) : 0;
        check_add(check, &finding);
    }
}

/* For a fault of the class as a whole. */
static void add_own(ClassCheck *check, Fault fault)
{
    fault.via = (Slice){NULL, 0};
    if (fault.cause)
        check_add(check,
                  &(LinkFinding){.fault = fault, .offset = offset_of(check->cls, F_THIS_CLASS)});
}

static bool fault_is_of_definition(const Fault *fault, const Summary *summary)
{
    return fault->target_entry == summary->entry &&
           (CAUSES[fault->cause].error == LINK_SECURITY || fault->cause == CAUSE_SHORT_ENTRY);
}

static void check_whole(ClassCheck *check)
{
    const ClassFile *const cls = check->cls;
    check->linked = g_new0(Linked, (size_t)cls->pool_readable + 1);
    check->faults = g_ptr_array_new_with_free_func(g_free);
    const Fault version = check_version(check->checker, check->self);
    if (version.cause)
        check_add(check,
                  &(LinkFinding){.fault = version, .offset = offset_of(cls, F_MAJOR_VERSION)});
    const Summary *const loaded = loader_find(check->loader, check->self->name);
    const Fault *const own = loaded ? check_load(check->checker, loaded) : NULL;
    if (own && loaded == check->self && fault_is_of_definition(own, loaded))
        add_own(check, *own);
    if (fault_is_endless(own) && slice_equal(own->target.owner, check->self->name))
        add_own(check, *own);
    else
        check_supertypes(check);
    if (!fault_is_endless(own)) {
        check_inherited(check, offset_of(cls, F_THIS_CLASS));
        judge_methods(check);
    }
    g_ptr_array_unref(check->faults);
    g_free(check->linked);
}

static bool has_bytes(const Entry *entry, const ClassFile *cls)
{
    g_auto(EntryData) data = {0};
    return entry_read(entry, &data, NULL) &&
           slice_equal(slice_of_bytes(data.bytes), (Slice){cls->data, cls->size});
}

static const Summary *warn_unloaded(ClassCheck *check, Cause cause, const Summary *target)
{
    LinkFinding finding = {.fault = fault_in_class(cause, target),
                           .offset = offset_of(check->cls, F_THIS_CLASS)};
    finding.fault.is_warning = true;
    check_add(check, &finding);
    return NULL;
}

/* What to check a class as whose name loads `loaded`, which is another copy or NULL. */
static const Summary *find_stand_in(ClassCheck *check, const Summary *own, const Summary *loaded,
                                    bool is_misnamed)
{
    const unsigned release = inputs_release(check->checker->inputs);
    if (entry_duplicate(check->entry) != ENTRY_DUPLICATE_SHADOWED &&
        !entry_is_loaded(check->entry, release))
        return NULL;
    if (is_misnamed && check->entry->container->kind != CONTAINER_FILE)
        return NULL;
    if (!loaded)
        return own;
    /* Part of a JDK, as in a jmod, has that JDK's rights. */
    if (has_bytes(loaded->entry, check->cls))
        return loaded->in_jdk || !loader_is_input(check->loader, loaded->entry) ? loaded : NULL;
    const bool may_load = loader_are_unordered(check->loader, loaded->entry, check->entry);
    return warn_unloaded(check, may_load ? CAUSE_UNORDERED : CAUSE_DUPLICATE, loaded);
}

/* The summary to check the class as; NULL if a JVM would load a different copy, or none. */
static const Summary *find_self(ClassCheck *check)
{
    /* In an archive, a class under another ending is data, such as the stubs in ct.sym. */
    EntryPath path;
    if (!entry_path(check->entry, &path) && check->entry->container->kind == CONTAINER_ZIP)
        return NULL;
    const Summary *const own = loader_summarize(check->loader, check->entry, check->cls);
    if (!own)
        return NULL;
    const Summary *const loaded = loader_find(check->loader, own->name);
    const bool is_input = loader_is_input(check->loader, check->entry);
    Fault unreached = check_obstacle(check->checker, own);
    if (unreached.cause) {
        unreached.is_warning = unreached.cause == CAUSE_OUT_OF_REACH;
        if (is_input && (loaded == own || !unreached.is_warning))
            add_own(check, unreached);
        return NULL;
    }
    const Fault misnamed = is_input ? check_file_name(own) : (Fault){0};
    /* A JVM parses the class before it compares names. */
    if (misnamed.cause && !misnamed.is_warning && !judge_format(check))
        return NULL;
    add_own(check, misnamed);
    if (loaded != own)
        return find_stand_in(check, own, loaded, misnamed.cause != CAUSE_NONE);
    return check_is_in_jdk_package(check->checker, own)
               ? warn_unloaded(check, CAUSE_JDK_PACKAGE, own)
               : own;
}

static GPtrArray *check_entry(Checker *checker, const Entry *entry, const ClassFile *cls,
                              bool only_copies)
{

    ClassCheck check = {.checker = checker,
                        .loader = checker->loader,
                        .cls = cls,
                        .entry = entry,
                        .findings = g_ptr_array_new_with_free_func(g_free)};

    const bool has_name = !class_layout_damage(cls) && class_name(cls).data;
    if (has_name && !slice_is(class_name(cls), "module-info"))
        check.self = find_self(&check);
    if (!only_copies && (check.self || !has_name) && judge_format(&check) && check.self)
        check_whole(&check);
    g_clear_pointer(&check.said, g_hash_table_unref);
    return check.findings;
}

GPtrArray *checker_check_class(Checker *checker, const Entry *entry, const ClassFile *cls)
{
    return check_entry(checker, entry, cls, false);
}

GPtrArray *check_copies(Checker *checker, const Entry *entry, const ClassFile *cls)
{
    return check_entry(checker, entry, cls, true);
}
