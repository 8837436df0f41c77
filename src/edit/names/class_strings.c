/* Strings that name a renamed class, or a resource by a path from it. */
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "code/idioms/bootstrap.h"
#include "code/idioms/instruction.h"
#include "code/idioms/lambda.h"
#include "edit/names/class_rename.h"
#include "edit/names/lookups.h"
#include "edit/names/remap.h"
#include "edit/resources.h"
#include "input/entry.h"
#include "program/ancestry.h"

typedef struct {
    const Pass *pass;
    const ClassRename *rename;
    Work *work;
    GHashTable *carried; /* literals */
    GHashTable *entries; /* the indexes of the same */
    GString *text;
} Carrier;

/* As Class.getName gives it: "a.b.C" or "[La.b.C;". */
static bool map_binary_name(const ClassRename *rename, Slice name, GString *out)
{
    if (!slice_contains(name, rename->clue) || memchr(name.data, '/', name.length))
        return false;
    g_autofree char *internal = g_strdelimit(slice_dup(name), ".", '/');
    if (strpbrk(internal, " :(#") ||
        !remap_text(slice_of(internal), SYNTAX_CLASS_NAME, class_rename_map, rename, out))
        return false;
    g_strdelimit(out->str, "/", '.');
    return true;
}

/* "a/b/C.class", with or without a first slash. */
static bool map_class_file(const ClassRename *rename, Slice path, GString *out)
{
    static const char ENDING[] = ".class";
    const uint32_t root = slice_has_prefix(path, "/");
    if (path.length < root + sizeof ENDING)
        return false;
    const uint32_t end = path.length - (uint32_t)strlen(ENDING);
    g_string_assign(out, root ? "/" : "");
    if (!slice_is(slice_after(path, end), ENDING) ||
        !class_rename_map((Slice){path.data + root, end - root}, out, rename))
        return false;
    g_string_append(out, ENDING);
    return true;
}

/* "a/b/C", "La/b/C;" or "(La/b/C;)V", as MethodType, ClassDesc and ASM take them. */
static bool map_internal_form(const ClassRename *rename, Slice text, GString *out)
{
    const Syntax syntax = slice_has_prefix(text, "(")   ? SYNTAX_METHOD_DESCRIPTOR
                          : slice_has_suffix(text, ";") ? SYNTAX_FIELD_DESCRIPTOR
                                                        : SYNTAX_CLASS_NAME;
    return slice_contains(text, rename->clue) && !slice_contains(text, slice_of(" ")) &&
           (syntax != SYNTAX_CLASS_NAME || slice_contains(text, slice_of("/"))) &&
           remap_text(text, syntax, class_rename_map, rename, out);
}

/* Where Class.getResource looks for a relative name. */
static char *path_from(Slice class, Slice name)
{
    const Slice package = name_package(class);
    return g_strdup_printf("/%.*s%s%.*s", SLICE_ARGS(package), package.length ? "/" : "",
                           SLICE_ARGS(name));
}

static Slice resource_path(const Entry *entry)
{
    EntryPath path;
    entry_path(entry, &path);
    return path.name;
}

static bool is_beside(const ClassRename *rename, Slice name)
{
    return g_hash_table_contains(rename->paths, &name);
}

static bool is_wanted(Slice string, void *data)
{
    const Carrier *const carrier = data;
    return map_binary_name(carrier->rename, string, carrier->text) ||
           (carrier->rename->changes_package && is_beside(carrier->rename, string));
}

static void carry(Carrier *carrier, const Lookup *lookup, Slice text)
{
    g_hash_table_add(carrier->entries, GUINT_TO_POINTER(node_pool_index(lookup->literal)));
    if (g_hash_table_add(carrier->carried, (void *)lookup->literal))
        draft_retext(carrier->work->draft, lookup->literal, text);
}

static void visit_class(Carrier *carrier, const Lookup *lookup)
{
    if (!lookup->name.data || !map_binary_name(carrier->rename, lookup->name, carrier->text))
        return;
    if (lookup->is_certain)
        carry(carrier, lookup, slice_of_string(carrier->text));
    else
        work_doubt(carrier->pass, carrier->work,
                   "%.*s may find the class by \"%.*s\", through %.*s" ADVISE_REPLACING,
                   SLICE_ARGS(lookup->caller), SLICE_ARGS(lookup->name),
                   SLICE_ARGS(lookup->callee));
}

/* Whether one of `classes` that can have instances is below `type`, and is renamed or is not. */
static bool has_instances(const Carrier *carrier, const GPtrArray *classes, Slice type,
                          bool is_renamed)
{
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        if (!(summary->flags & (ACC_ABSTRACT | ACC_INTERFACE)) &&
            class_rename_map(summary->name, g_string_truncate(carrier->text, 0), carrier->rename) ==
                is_renamed &&
            ancestry_is_subtype(carrier->pass->loader, summary, type))
            return true;
    }
    return false;
}

static bool starts_at_renamed(const Carrier *carrier, const Lookup *lookup)
{
    return lookup->or_subclass
               ? has_instances(carrier, carrier->rename->renamed, lookup->owner, true)
               : class_rename_map(lookup->owner, g_string_truncate(carrier->text, 0),
                                  carrier->rename);
}

/* One that a computed name may miss from now on; or NULL. */
static const Entry *resource_at_risk(const ClassRename *rename)
{
    for (guint i = 0; i < rename->beside->len; i++) {
        const Entry *const entry = rename->beside->pdata[i];
        if (rename->changes_package || slice_has_prefix(slice_tail(resource_path(entry), '/'),
                                                        (const char *)rename->clue.data))
            return entry;
    }
    return NULL;
}

static void doubt_resource(const Carrier *carrier, const Lookup *lookup, Slice resource)
{
    work_doubt(carrier->pass, carrier->work,
               "%.*s may find %.*s by a path from the class, through %.*s; %s",
               SLICE_ARGS(lookup->caller), SLICE_ARGS(resource), SLICE_ARGS(lookup->callee),
               lookup->name.data ? "--replace-string can make the path absolute"
                                 : "the file would have to follow the class");
}

/* The resource stays where it is, for its other users, and this one gets its absolute path. */
static void visit_resource(Carrier *carrier, const Lookup *lookup)
{
    const ClassRename *const rename = carrier->rename;
    const bool is_renamed = lookup->owner.data && starts_at_renamed(carrier, lookup);
    if (!lookup->name.data) {
        const Entry *const entry = is_renamed ? resource_at_risk(rename) : NULL;
        if (entry)
            doubt_resource(carrier, lookup, slice_of(entry->name));
        return;
    }
    const bool is_absolute = slice_has_prefix(lookup->name, "/");
    const Slice from = lookup->owner.data && !is_renamed ? lookup->owner : rename->old;
    g_autofree char *path = is_absolute ? slice_dup(lookup->name) : path_from(from, lookup->name);
    g_autoptr(GString) target = g_string_new(NULL);
    const bool is_class = map_class_file(rename, slice_of(path), target);
    const bool is_left = !is_absolute && rename->changes_package && lookup->name.length > 0 &&
                         !slice_is(lookup->name, ".") && (is_renamed || !lookup->owner.data);
    if (!is_class && !is_left)
        return;
    const bool has_one_start =
        is_absolute || (lookup->owner.data &&
                        !(lookup->or_subclass && is_renamed &&
                          has_instances(carrier, carrier->pass->classes, lookup->owner, false)));
    if (lookup->is_certain && has_one_start)
        carry(carrier, lookup, is_class ? slice_of_string(target) : slice_of(path));
    else if (is_class || is_beside(rename, lookup->name))
        doubt_resource(carrier, lookup, slice_of(path + 1));
}

static void visit(const Lookup *lookup, void *data)
{
    Carrier *const carrier = data;
    if (lookup->name.data && pass_replaces_later(carrier->pass, carrier->work, lookup->name))
        return;
    (lookup->finder.seeks == SEEKS_CLASS ? visit_class : visit_resource)(carrier, lookup);
}

/* A name without a package is too likely to be a mere word. */
static void check_string(const Carrier *carrier, Slice string)
{
    if (!string.data)
        return;
    const bool is_name = memchr(string.data, '.', string.length)
                             ? map_binary_name(carrier->rename, string, carrier->text) ||
                                   map_class_file(carrier->rename, string, carrier->text)
                             : map_internal_form(carrier->rename, string, carrier->text);
    if (is_name && !pass_replaces_later(carrier->pass, carrier->work, string))
        work_doubt(carrier->pass, carrier->work,
                   "the string \"%.*s\" names the class" ADVISE_REPLACING, SLICE_ARGS(string));
}

static void check_argument(const Carrier *carrier, const Node *leaf)
{
    Slice string = idiom_string(carrier->work->cls, leaf);
    Bootstrap bootstrap;
    bootstrap_read(carrier->work->cls, leaf->parent->parent, &bootstrap);
    if (bootstrap.kind == BOOTSTRAP_RECIPE && node_position(leaf) == 0) {
        for (RecipePart part; recipe_next(&string, &part);)
            check_string(carrier, part.text);
    } else if (bootstrap.kind != BOOTSTRAP_CLASS_DESC) {
        check_string(carrier, string);
    }
}

/* Kotlin's own annotations name the class that they are on, for debuggers. */
static bool is_for_kotlin(const ClassFile *cls, const Node *leaf)
{
    return slice_has_prefix(node_utf8(cls, node_ancestor(leaf, F_ANNOTATION), F_ANNOTATION_TYPE),
                            "Lkotlin/");
}

static void check_other_strings(Carrier *carrier)
{
    const ClassFile *const cls = carrier->work->cls;
    /* The rename itself sees to the strings of this method. */
    const Node *const deserializer = lambda_deserializer(cls);
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        const uint16_t index = node_pool_index(node);
        const Slice string = idiom_string(cls, node);
        if (node->field == F_STRING_CONSTANT && !is_for_kotlin(cls, node))
            check_string(carrier, pool_utf8(cls, index));
        else if (!string.data || g_hash_table_contains(carrier->carried, node) ||
                 (deserializer && node_ancestor(node, F_METHOD_INFO) == deserializer))
            continue;
        else if (node->field == F_BOOTSTRAP_ARGUMENT)
            check_argument(carrier, node);
        /* The constant field that a compiler copied the carried literal from. */
        else if (node->field == F_CONSTANT_VALUE_INDEX &&
                 g_hash_table_contains(carrier->entries, GUINT_TO_POINTER(index)) &&
                 (map_binary_name(carrier->rename, string, carrier->text) ||
                  map_class_file(carrier->rename, string, carrier->text)))
            draft_retext(carrier->work->draft, node, slice_of_string(carrier->text));
        else
            check_string(carrier, string);
    }
}

static bool has_wanted_string(Carrier *carrier)
{
    const ClassFile *const cls = carrier->work->cls;
    for (uint32_t i = 1; i < cls->pool_readable; i++) {
        if (pool_tag(cls, i) == TAG_STRING && is_wanted(pool_text(cls, i), carrier))
            return true;
    }
    return false;
}

void class_strings_carry(const Pass *pass, Work *work)
{
    g_autoptr(GHashTable) carried = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entries = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    Carrier carrier = {pass, pass->plan, work, carried, entries, text};
    if (has_wanted_string(&carrier) ||
        slice_contains(pool_bytes(work->cls), slice_of("getResource")))
        lookups_search(
            &(LookupSearch){pass->loader, SEEKS_CLASS | SEEKS_RESOURCE, is_wanted, visit, &carrier},
            work->cls);
    if (slice_contains(pool_bytes(work->cls), carrier.rename->clue))
        check_other_strings(&carrier);
}

/* ResourceBundle.getBundle(C.class.getName()) finds C.properties and C_de.properties. */
static bool is_bundle_of(Slice path, const char *class)
{
    const size_t length = strlen(class);
    return slice_has_prefix(path, class) && path.length > length &&
           strchr("._", path.data[length]) && slice_is(slice_tail(path, '.'), "properties");
}

static void add_paths(GHashTable *paths, Slice path)
{
    for (uint32_t end = 1; end <= path.length; end++) {
        if (end == path.length || path.data[end] == '/' || path.data[end - 1] == '/')
            g_hash_table_add(paths, g_memdup2(&(Slice){path.data, end}, sizeof(Slice)));
    }
}

bool class_strings_prepare(Pass *pass, GError **error)
{
    ClassRename *const rename = pass->plan;
    g_autoptr(GPtrArray) resources = resources_list(pass->inputs);
    g_autoptr(GString) class = g_string_new(NULL);
    mutf8_decode(class, rename->old);
    g_autofree char *folder = path_from(slice_of_string(class), slice_of(""));
    for (guint i = 0; i < resources->len; i++) {
        const Entry *const entry = resources->pdata[i];
        const Slice path = resource_path(entry);
        if (!slice_has_prefix(path, folder + 1) || slice_has_prefix(path, "META-INF/") ||
            resources_is_for_people(entry))
            continue;
        g_ptr_array_add(rename->beside, (void *)entry);
        add_paths(rename->paths, slice_after(path, (uint32_t)strlen(folder + 1)));
        if (is_bundle_of(path, class->str) &&
            !pass_doubt(pass, error, "%s is a resource bundle that goes by the class's name",
                        entry->name))
            return false;
    }
    return true;
}
