/* --add-class. */
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/opcode.h"
#include "classfile/problem.h"
#include "classfile/version.h"
#include "edit/names/class_rename.h"
#include "edit/resources.h"
#include "input/entry.h"
#include "input/java_build.h"

typedef struct {
    Slice name;       /* of the class that was typed */
    const Entry *old; /* a copy of it that is replaced; or NULL */
    GPtrArray *files; /* Entry: the input's classes */
    GHashTable *seen; /* Slice: the names of those that have been added */
} AddPlan;

static Container *top_archive(const Pass *pass)
{
    return inputs_get(pass->inputs, 0)->container;
}

/* The version that most of the classes have which every release loads, and the newest of those. */
static uint16_t usual_version(Pass *pass, uint16_t *newest)
{
    enum { VERSIONS = 256 };
    uint32_t counts[VERSIONS] = {0};
    uint16_t usual = JAVA_8;
    *newest = 0;
    for (guint i = 0; i < pass_classes(pass)->len; i++) {
        const Summary *const summary = pass->classes->pdata[i];
        EntryPath path;
        entry_path(summary->entry, &path);
        if (path.release > 0 || (summary->flags & ACC_MODULE) || summary->major >= VERSIONS)
            continue;
        *newest = MAX(*newest, summary->major);
        if (++counts[summary->major] > counts[usual])
            usual = summary->major;
    }
    return usual;
}

static void put_utf8(GString *out, Slice text)
{
    put_number(out, TAG_UTF8, 1);
    put_number(out, text.length, 2);
    put_slice(out, text);
}

/* What javac makes of `public class Name {}`. */
static GBytes *empty_class(Slice name, uint16_t major)
{
    static const char *const TEXTS[] = {"java/lang/Object", "<init>", "()V", "Code"};
    enum { NAME = 1, OBJECT, INIT, VOID, CODE, THIS, SUPER, INIT_TYPE, SUPER_INIT, POOL_COUNT };
    /* clang-format off */
    static const uint8_t REST[] = {
        TAG_CLASS, 0, NAME,
        TAG_CLASS, 0, OBJECT,
        TAG_NAME_AND_TYPE, 0, INIT, 0, VOID,
        TAG_METHODREF, 0, SUPER, 0, INIT_TYPE,
        0, ACC_PUBLIC | ACC_SUPER, 0, THIS, 0, SUPER,
        0, 0, 0, 0, 0, 1,                     /* no interface, no field, one method */
        0, ACC_PUBLIC, 0, INIT, 0, VOID, 0, 1,
        0, CODE, 0, 0, 0, 17, 0, 1, 0, 1,     /* its length, max_stack and max_locals */
        0, 0, 0, 5, OP_ALOAD_0, OP_INVOKESPECIAL, 0, SUPER_INIT, OP_RETURN,
        0, 0, 0, 0,                           /* no handler, no attribute */
        0, 0,                                 /* none of the class either */
    };
    /* clang-format on */
    GString *const out = g_string_new(NULL);
    put_number(out, CLASS_MAGIC, 4);
    put_number(out, major == VERSION_OLDEST ? 3 : 0, 2);
    put_number(out, major, 2);
    put_number(out, POOL_COUNT, 2);
    put_utf8(out, name);
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++)
        put_utf8(out, slice_of(TEXTS[i]));
    put_slice(out, (Slice){REST, sizeof REST});
    return g_string_free_to_bytes(out);
}

/* Replaces each copy of the class that every release loads; false if there is none. */
static bool replace_copies(Pass *pass, Slice name, GBytes *bytes)
{
    AddPlan *const plan = pass->plan;
    g_autoptr(Packer) packer = packer_new();
    bool found = false;
    for (guint i = 0; i < plan->files->len; i++) {
        const Entry *const entry = plan->files->pdata[i];
        EntryPath path;
        entry_path(entry, &path);
        /* Each archive has a module-info of its own. */
        if (!slice_equal(path.name, name) ||
            (slice_is(name, "module-info") && entry->container != top_archive(pass)))
            continue;
        rewrite_note(pass->rewrite,
                     path.release > 0 ? "%s stays, and later releases load that"
                                      : "%s was there, and is replaced",
                     entry->name);
        if (path.release > 0)
            continue;
        g_hash_table_insert(pass->replacements, (void *)entry,
                            replacement_new(entry, NULL, bytes, packer));
        pass->edit->classes++;
        plan->old = plan->old ? plan->old : entry;
        found = true;
    }
    return found;
}

/* A new class goes where the archive's own do, or beside the replaced one that it is nested in. */
static bool place_class(Pass *pass, Slice name, GBytes *bytes, GError **error)
{
    const AddPlan *const plan = pass->plan;
    g_autoptr(GString) own = g_string_new(NULL);
    mutf8_decode(own, name);
    if (!signature_walk(name, SYNTAX_CLASS_NAME, NULL, NULL, NULL) || name_is_array(name) ||
        own->len != strlen(own->str))
        return refuse(error, "'%s' is not a class name", own->str);
    if (replace_copies(pass, slice_of_string(own), bytes))
        return true;
    if (slice_has_prefix(name, "java/") && top_archive(pass)->kind != CONTAINER_JMOD)
        return refuse(error, "a JVM loads the packages under java from the JDK alone");
    Container *const zip = plan->old ? plan->old->container : top_archive(pass);
    Replacement *const addition = replacement_new_entry(
        zip, g_strconcat(resources_class_root(zip), own->str, ".class", NULL), bytes);
    g_hash_table_insert(pass->replacements, &addition->added, addition);
    pass->edit->classes++;
    pass->edit->added++;
    g_hash_table_insert(pass->rewrite->adders, slice_copy(name), pass->edit);
    return true;
}

static bool add_empty(Pass *pass, const char *typed, GError **error)
{
    AddPlan *const plan = pass->plan;
    plan->name = pass_new_class_name(pass, typed, error);
    if (!plan->name.data)
        return false;
    if (plan->name.length > UINT16_MAX || slice_is(plan->name, "module-info"))
        return refuse(error, "an empty class cannot have that name");
    const Entry *const other = loader_find_file(pass->loader, (const char *)plan->name.data);
    if (other && (loader_is_input(pass->loader, other) || loader_is_in_jdk(pass->loader, other)))
        return refuse(error, "there is a class %.*s already", SLICE_ARGS(plan->name));
    uint16_t newest = 0;
    g_autoptr(GBytes) bytes = empty_class(plan->name, usual_version(pass, &newest));
    return place_class(pass, plan->name, bytes, error);
}

static GBytes *read_file(Pass *pass, const char *path, GError **error)
{
    g_autoptr(Inputs) inputs = pass_open_donor(pass, path, error);
    return inputs ? donor_read(inputs_get(inputs, 0)->entry, path, error) : NULL;
}

static bool add_file(Pass *pass, const char *path, GBytes *bytes, GError **error);

/* One that is not beside the file at `path` is left to the link check. */
static bool add_nested(Pass *pass, const char *path, Slice name, GError **error)
{
    const AddPlan *const plan = pass->plan;
    if (!name.data || !name_is_within(name, plan->name) ||
        !g_hash_table_add(plan->seen, slice_copy(name)))
        return true;
    g_autoptr(GString) beside =
        g_string_new_len(path, (const char *)slice_tail(slice_of(path), '/').data - path);
    mutf8_decode(beside, slice_tail(name, '/'));
    g_string_append(beside, ".class");
    if (!strstr(path, "!/") && !g_file_test(beside->str, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GError) why = NULL;
    g_autoptr(GBytes) bytes = read_file(pass, beside->str, &why);
    if (!bytes)
        return why->code == FAIL_NOT_FOUND || refuse(error, "%s", why->message);
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    return !slice_equal(class_name(cls), name) || add_file(pass, beside->str, bytes, error);
}

static bool add_file(Pass *pass, const char *path, GBytes *bytes, GError **error)
{
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    if (!place_class(pass, class_name(cls), bytes, error))
        return false;
    NODE_FOR_EACH (row, cls, class_nesting_table(cls)) {
        if (!add_nested(pass, path, node_class_name(cls, row, F_INNER_INFO), error))
            return false;
    }
    return true;
}

/* All that javac makes of a file belongs together. */
static bool add_compiled(Pass *pass, const Container *compiled, GError **error)
{
    for (size_t i = 0; i < compiled->count; i++) {
        const Entry *const entry = &compiled->entries[i];
        g_autoptr(GBytes) bytes = donor_read(entry, entry->name, error);
        g_autoptr(ClassFile) cls = bytes ? class_open_bytes(bytes) : NULL;
        if (!cls || !place_class(pass, class_name(cls), bytes, error))
            return false;
    }
    return true;
}

static bool prepare(Pass *pass, GError **error)
{
    AddPlan *const plan = pass->plan;
    const char *const typed = pass->edit->values[0];
    plan->files = resources_list_classes(pass->inputs);
    plan->seen = slice_table_new(g_free, NULL);
    if (!pass_check_archive(pass, error))
        return false;
    if (!g_regex_match_simple("\\.(class|jar|java)$", typed, G_REGEX_RAW, 0) &&
        !strstr(typed, "!/") && !g_file_test(typed, G_FILE_TEST_IS_REGULAR))
        return add_empty(pass, typed, error);
    if (!strstr(typed, "!/") && !g_file_test(typed, G_FILE_TEST_EXISTS))
        return refuse(error, "there is no such file; for an empty class, give its name alone");
    g_autoptr(Inputs) inputs = pass_open_donor(pass, typed, error);
    const Input *const input = inputs ? inputs_get(inputs, 0) : NULL;
    g_autoptr(GBytes) bytes = input ? donor_read(input_leading_class(input), typed, error) : NULL;
    if (!bytes)
        return false;
    g_autoptr(ClassFile) cls = class_open_bytes(bytes);
    Slice *const name = slice_copy(class_name(cls));
    plan->name = *name;
    g_ptr_array_add(pass->owned, name);
    g_hash_table_add(plan->seen, slice_copy(*name));
    uint16_t newest = 0;
    usual_version(pass, &newest);
    if (newest > 0 && cls->major > newest && !(cls->access_flags & ACC_MODULE))
        rewrite_note(pass->rewrite, "%s needs Java %d, and the other classes only Java %d", typed,
                     version_release(cls->major, cls->minor), version_release(newest, 3));
    return input->container->build ? add_compiled(pass, input->container, error)
                                   : add_file(pass, typed, bytes, error);
}

static void change(const Pass *pass, Work *work)
{
    const AddPlan *const plan = pass->plan;
    if (!(work->cls->access_flags & ACC_MODULE) || plan->old ||
        slice_is(plan->name, "module-info") || work->entry->container != top_archive(pass))
        return;
    if (name_package(plan->name).length == 0)
        work->note = g_strdup("a class without a package keeps the archive off the module path");
    module_add_package(work, name_package(plan->name));
}

static void plan_clear(void *data)
{
    AddPlan *const plan = data;
    g_ptr_array_unref(plan->files);
    g_hash_table_unref(plan->seen);
}

const Operation add_class_operation = {COVERS_ARCHIVE, sizeof(AddPlan), prepare, change,
                                       NULL,           plan_clear};
