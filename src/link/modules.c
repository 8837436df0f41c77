/* Which of the JDK's modules a JVM resolves for the class path, and what they export to it. */
#include "base/error.h"
#include "classfile/names.h"
#include "classfile/version.h"
#include "input/entry.h"
#include "input/manifest.h"
#include "input/open_class.h"
#include "link/loading.h"

enum {
    FIRST_ENCAPSULATED_RELEASE = 16,
    DO_NOT_RESOLVE_BY_DEFAULT = 0x0001,
    REQUIRES_STATIC = 0x0040
};

typedef struct {
    GPtrArray *required, *used, *provided; /* char *: modules, services, services */
    bool exports, is_opt_in, is_resolved;
} Module;

struct Modules {
    GHashTable *by_name; /* Slice -> Module */
};

static void module_free(void *data)
{
    Module *const module = data;
    g_ptr_array_unref(module->required);
    g_ptr_array_unref(module->used);
    g_ptr_array_unref(module->provided);
    g_free(module);
}

void modules_free(Modules *modules)
{
    g_hash_table_unref(modules->by_name);
    g_free(modules);
}

static void add_text(GPtrArray *list, const ClassFile *cls, uint16_t index)
{
    const Slice text = pool_text(cls, index);
    if (text.data)
        g_ptr_array_add(list, slice_dup(text));
}

static Module *read_module(const ClassFile *cls)
{
    Module *const module = g_new(Module, 1);
    *module =
        (Module){g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                 g_ptr_array_new_with_free_func(g_free)};
    const Node *const node = node_attribute(cls, class_root(cls), F_MODULE);
    NODE_FOR_EACH (row, cls, node_child(cls, node, F_REQUIRES_TABLE)) {
        if (!(node_u2(cls, row, F_REQUIRES_FLAGS) & REQUIRES_STATIC))
            add_text(module->required, cls, node_u2(cls, row, F_REQUIRES_INDEX));
    }
    NODE_FOR_EACH (row, cls, node_child(cls, node, F_EXPORTS_TABLE))
        module->exports |= node_u2(cls, row, F_EXPORTS_TO_COUNT) == 0;
    NODE_FOR_EACH (row, cls, node_child(cls, node, F_USES_TABLE))
        add_text(module->used, cls, node_pool_index(row));
    NODE_FOR_EACH (row, cls, node_child(cls, node, F_PROVIDES_TABLE))
        add_text(module->provided, cls, node_u2(cls, row, F_PROVIDES_INDEX));
    const Node *const resolution = node_attribute(cls, class_root(cls), F_MODULE_RESOLUTION);
    module->is_opt_in =
        resolution && (node_u2(cls, resolution, F_RESOLUTION_FLAGS) & DO_NOT_RESOLVE_BY_DEFAULT);
    return module;
}

static Module *find_module(const Modules *modules, Slice name)
{
    return g_hash_table_lookup(modules->by_name, &name);
}

/* A module brings along those that it requires, and the providers of the services that it uses. */
static void resolve(const Modules *modules, Module *module)
{
    if (!module || module->is_resolved)
        return;
    module->is_resolved = true;
    for (uint32_t i = 0; i < module->required->len; i++)
        resolve(modules, find_module(modules, slice_of(module->required->pdata[i])));
    g_autoptr(GList) all = g_hash_table_get_values(modules->by_name);
    for (uint32_t i = 0; i < module->used->len; i++) {
        for (const GList *link = all; link; link = link->next) {
            Module *const other = link->data;
            if (g_ptr_array_find_with_equal_func(other->provided, module->used->pdata[i],
                                                 g_str_equal, NULL))
                resolve(modules, other);
        }
    }
}

static GStrv added_modules(const Checker *checker)
{
    g_autofree char *all = g_strjoinv(",", (char **)inputs_add_modules(checker->inputs));
    return g_strsplit(all, ",", -1);
}

static Modules *modules_read(const Checker *checker)
{
    Modules *const modules = g_new(Modules, 1);
    modules->by_name = slice_table_new(g_free, module_free);
    const Container *const jdk = inputs_jdk_classes(checker->inputs, NULL);
    for (size_t i = 0; jdk->kind == CONTAINER_IMAGE && i < jdk->count; i++) {
        const Entry *const entry = &jdk->entries[i];
        EntryPath path;
        g_auto(OpenClass) open = {0};
        if (entry_path(entry, &path) && slice_is(path.name, "module-info") &&
            open_class(entry, &open))
            g_hash_table_insert(modules->by_name, slice_copy(path.module), read_module(open.cls));
    }
    g_auto(GStrv) added = added_modules(checker);
    const bool wants_all = g_strv_contains((const char *const *)added, "ALL-SYSTEM");
    g_autoptr(GList) all = g_hash_table_get_values(modules->by_name);
    for (const GList *link = all; link; link = link->next) {
        Module *const module = link->data;
        if (wants_all || (module->exports && !module->is_opt_in))
            resolve(modules, module);
    }
    for (char **name = added; *name; name++)
        resolve(modules, find_module(modules, slice_of(*name)));
    return modules;
}

static const Modules *modules_of(Checker *checker)
{
    if (!checker->modules) {
        LOCK_SCOPE(&checker->catalog_lock);
        if (!checker->modules)
            checker->modules = modules_read(checker);
    }
    return checker->modules;
}

static bool is_absent(Checker *checker, Slice name)
{
    if (!name.data || slice_is(name, "java.base"))
        return false;
    const Module *const module = find_module(modules_of(checker), name);
    return module && !module->is_resolved;
}

bool checker_test_options(Checker *checker, GError **error)
{
    for (const char *const *value = inputs_add_exports(checker->inputs); *value; value++) {
        if (!g_regex_match_simple("^[^/=]+/[^/=]+=.", *value, G_REGEX_RAW, 0))
            return fail(error, FAIL_FORMAT, "%s: an export is written MODULE/PACKAGE=ALL-UNNAMED",
                        *value);
    }
    static const char *const sets[] = {"", "ALL-DEFAULT", "ALL-MODULE-PATH", "ALL-SYSTEM", NULL};
    g_auto(GStrv) added = added_modules(checker);
    for (char **name = added; *name; name++) {
        if (!g_strv_contains(sets, *name) && !find_module(modules_of(checker), slice_of(*name)))
            return fail(error, FAIL_NOT_FOUND, "--add-modules: the JDK has no module %s", *name);
    }
    return true;
}

static bool has_word(const char *list, const char *separator, const char *word)
{
    g_auto(GStrv) words = g_strsplit(list ? list : "", separator, -1);
    return g_strv_contains((const char *const *)words, word);
}

/* `package` is "module/a.b". */
static bool manifest_exports(Container *jar, const char *package)
{
    return has_word(container_manifest(jar, "Add-Exports"), " ", package) ||
           has_word(container_manifest(jar, "Add-Opens"), " ", package);
}

static bool is_exported_on_request(const Checker *checker, const char *package)
{
    const size_t length = strlen(package);
    for (const char *const *value = inputs_add_exports(checker->inputs); *value; value++) {
        if (g_str_has_prefix(*value, package) && (*value)[length] == '=' &&
            has_word(*value + length + 1, ",", "ALL-UNNAMED"))
            return true;
    }
    return inputs_count(checker->inputs) > 0 &&
           manifest_exports(inputs_get(checker->inputs, 0)->container, package);
}

Fault check_module_access(Checker *checker, const Summary *from, const Summary *target)
{
    if (from->in_jdk || !target->in_jdk ||
        (checker->api && checker->release < FIRST_MODULAR_RELEASE))
        return (Fault){0};
    Fault fault = fault_in_class(CAUSE_NO_MODULE, target);
    fault.note = target->module;
    if (is_absent(checker, target->module))
        return fault;
    if (target->is_exported)
        return (Fault){0};
    g_autofree char *dotted = name_dotted(name_package(target->name));
    g_autofree char *package = g_strdup_printf("%.*s/%s", SLICE_ARGS(target->module), dotted);
    if (is_exported_on_request(checker, package))
        return (Fault){0};
    fault.cause = CAUSE_NOT_EXPORTED;
    /* Until then, the packages of Java 8 were open to the class path by default. */
    fault.is_warning = checker->release > 0 && checker->release < FIRST_ENCAPSULATED_RELEASE;
    if (!manifest_exports(from->entry->container, package))
        return fault;
    return fault_advise(fault, slice_of("the jar's own manifest asks for that, but only the main "
                                        "jar's counts, which is the first input"));
}
