/* --rename-package. */
#include "classfile/names.h"
#include "edit/names/class_rename.h"
#include "edit/names/metadata.h"
#include "edit/resources.h"
#include "input/entry.h"

/* Takes a.b, a/b, a.b. and a.b.**, as the shading tools' own settings have them. */
static Slice read_package(Pass *pass, const char *typed, GError **error)
{
    g_autofree char *name = g_strdelimit(g_strstrip(g_strdup(typed)), ".", '/');
    size_t length = strlen(name);
    while (length > 0 && strchr("/*", name[length - 1]))
        name[--length] = '\0';
    /* Paths and files spell it in UTF-8, and classes in their own form of that. */
    const Slice stored = pass_text(pass, name);
    if (length > 0 && slice_is(stored, name) && !strpbrk(name, "[*? <>:=\\") &&
        signature_walk(stored, SYNTAX_CLASS_NAME, NULL, NULL, NULL))
        return stored;
    refuse(error, "'%s' is not a package name", typed);
    return (Slice){NULL, 0};
}

static void add_content(ClassRename *plan, Slice path, Content content)
{
    if (GPOINTER_TO_UINT(g_hash_table_lookup(plan->contents, &path)) >= content)
        return;
    g_hash_table_insert(plan->contents, g_memdup2(&path, sizeof path), GUINT_TO_POINTER(content));
    for (path = name_package(path); path.length > plan->old.length; path = name_package(path)) {
        if (!g_hash_table_contains(plan->contents, &path))
            g_hash_table_insert(plan->contents, g_memdup2(&path, sizeof path),
                                GUINT_TO_POINTER(CONTENT_FOLDER));
    }
}

/* A resource bundle goes by its path without the ending and the locale, and code may add the
 * locale or a number to the rest. */
static void add_resource(ClassRename *plan, const Entry *entry, Slice path)
{
    g_hash_table_add(plan->moving, (void *)entry);
    add_content(plan, path, CONTENT_FILE);
    const bool is_bundle = slice_has_suffix(path, ".properties") || slice_has_suffix(path, ".xml");
    for (Slice stem = path; is_bundle && stem.data[--stem.length - 1] != '/';) {
        if (strchr("._0123456789", stem.data[stem.length]) || stem.data[stem.length - 1] == '_')
            add_content(plan, stem, CONTENT_FILE);
    }
}

static void add_resources(Pass *pass)
{
    g_autoptr(GPtrArray) resources = resources_list(pass->inputs);
    const Container *archive = NULL;
    const char *root = NULL;
    for (guint i = 0; i < resources->len; i++) {
        const Entry *const entry = resources->pdata[i];
        if (entry->container != archive)
            root = resources_class_root(archive = entry->container);
        const Slice path = resources_path(entry, root);
        if (path.data && class_rename_covers(pass->plan, path))
            add_resource(pass->plan, entry, path);
    }
}

typedef struct {
    Pass *pass;
    bool has_classes;   /* the input has some of the package */
    GPtrArray *staying; /* Slice */
} Outside;

/* The JDK's classes stay. So do a library's, unless it has been moved too or they are all that the
 * edit can mean. */
static void visit_outside(Slice name, const Entry *entry, void *data)
{
    const Outside *const outside = data;
    Loader *const loader = outside->pass->loader;
    const ClassRename *const plan = outside->pass->plan;
    if (!class_rename_covers(plan, name) || g_hash_table_contains(plan->contents, &name))
        return;
    g_autoptr(GString) new = g_string_new(NULL);
    class_rename_map(name, new, plan);
    if (loader_is_in_jdk(loader, entry) ||
        (outside->has_classes && !loader_is_input(loader, entry) &&
         !loader_locate(loader, new->str)))
        g_ptr_array_add(outside->staying, slice_copy(name));
}

static void find_staying(Pass *pass, bool has_classes)
{
    ClassRename *const plan = pass->plan;
    g_autoptr(GPtrArray) staying = g_ptr_array_new();
    loader_each_name(pass->loader, visit_outside, &(Outside){pass, has_classes, staying});
    for (guint i = 0; i < staying->len; i++) {
        const Slice package = name_package(*(const Slice *)staying->pdata[i]);
        if (!g_hash_table_contains(plan->contents, &package) && package.length > plan->old.length)
            g_hash_table_add(plan->staying, slice_copy((Slice){package.data, package.length + 1}));
        g_hash_table_add(plan->staying, staying->pdata[i]);
    }
}

static bool prepare(Pass *pass, GError **error)
{
    ClassRename *const plan = pass->plan;
    class_rename_init(plan);
    plan->is_package = true;
    plan->old = read_package(pass, pass->edit->values[0], error);
    plan->new = read_package(pass, pass->edit->values[1], error);
    if (!plan->old.data || !plan->new.data)
        return false;
    plan->clue = slice_tail(plan->old, '/');
    const GPtrArray *const classes = pass_classes(pass);
    for (guint i = 0; i < classes->len; i++) {
        const Slice name = ((const Summary *)classes->pdata[i])->name;
        if (class_rename_covers(plan, name))
            add_content(plan, name, CONTENT_CLASS);
    }
    const bool has_classes = g_hash_table_size(plan->contents) > 0;
    add_content(plan, plan->old, CONTENT_FOLDER);
    add_resources(pass);
    find_staying(pass, has_classes);
    return class_rename_enlist(pass, error);
}

/* Sets `out` to a package's new name; false if it stays. */
static bool map_package(const ClassRename *plan, Slice package, GString *out)
{
    g_autofree char *folder = g_strdup_printf("%.*s/", SLICE_ARGS(package));
    if (!class_rename_map(slice_of(folder), g_string_truncate(out, 0), plan))
        return false;
    g_string_truncate(out, out->len - 1);
    return true;
}

static void rename_in_module(const ClassRename *plan, Work *work, const Node *leaf, GString *text)
{
    const ClassFile *const cls = work->cls;
    if (!map_package(plan, pool_utf8(cls, node_pool_index(leaf)), text))
        return;
    draft_retext(work->draft, leaf, slice_of_string(text));
    g_autoptr(GString) other = g_string_new(NULL);
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        if (pool_tag(cls, i) == TAG_PACKAGE && slice_is(pool_text(cls, i), text->str) &&
            !map_package(plan, pool_text(cls, i), other))
            refuse(&work->draft->error,
                   "the module has a package %s already; --rename-class moves a class into it",
                   text->str);
    }
}

static void rename_other(const Pass *pass, Work *work, const Node *node, GString *text)
{
    if (node->field == F_PACKAGE_NAME)
        rename_in_module(pass->plan, work, node, text);
    else
        package_strings_carry(pass, work, node, text);
}

static void change(const Pass *pass, Work *work)
{
    ClassRename *const plan = pass->plan;
    if (!plan->stale_language && class_rename_covers(plan, class_name(work->cls)) &&
        metadata_language(work->cls))
        plan->stale_language = metadata_language(work->cls);
    if (slice_contains(pool_bytes(work->cls), plan->clue))
        class_rename_apply(pass, work, rename_other);
}

static bool finish(Pass *pass, GError **error)
{
    const char *const language = ((const ClassRename *)pass->plan)->stale_language;
    if (language)
        rewrite_note(pass->rewrite,
                     "the metadata of %s keeps the old names, so the copy runs, but its compiler "
                     "and its reflection cannot use it",
                     language);
    return descriptors_carry_class(pass, error) &&
           (pass->edit->classes + pass->edit->resources > 0 ||
            refuse(error, "the input neither has nor uses that package"));
}

const Operation rename_package_operation = {COVERS_ARCHIVE, sizeof(ClassRename), prepare, change,
                                            finish,         class_rename_clear};
