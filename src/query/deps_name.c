#include "query/deps_name.h"

#include "base/error.h"
#include "base/suggest.h"
#include "classfile/mutf8.h"
#include "input/archive_name.h"
#include "input/class_name.h"
#include "query/class_lookup.h"

enum { LISTED_CANDIDATES = 8 };

typedef struct {
    const DepsGraph *graph;
    const char *text;
    const char *folded;   /* in lower case */
    const char *internal; /* as a class file would spell it */
    GPtrArray *found;
} Lookup;

typedef bool (*Test)(const Lookup *lookup, const DepsNode *node);

static bool find(const Lookup *lookup, DepsLevel level, Test test)
{
    g_autoptr(GPtrArray) nodes = deps_nodes_at(lookup->graph, level);
    for (uint32_t i = 0; i < nodes->len; i++) {
        if (test(lookup, nodes->pdata[i]))
            g_ptr_array_add(lookup->found, nodes->pdata[i]);
    }
    return lookup->found->len > 0;
}

static Slice file_name(const DepsNode *archive)
{
    return archive->container ? container_short_name(archive->container) : archive->name;
}

static char *folded_name(const DepsNode *archive)
{
    return g_ascii_strdown((const char *)file_name(archive).data, file_name(archive).length);
}

static bool is_archive(const Lookup *lookup, const DepsNode *archive)
{
    return archive->container ? container_is_typed(archive->container, lookup->text)
                              : glob_matches(lookup->text, archive->name) ||
                                    slice_is(archive->label, lookup->text);
}

static bool is_artifact(const Lookup *lookup, const DepsNode *archive)
{
    g_autofree char *name = folded_name(archive);
    return archive->container && archive_name_is_artifact(name, lookup->folded);
}

static bool holds_text(const Lookup *lookup, const DepsNode *archive)
{
    g_autofree char *name = folded_name(archive);
    return strstr(name, lookup->folded) != NULL;
}

static bool is_whole_class(const Lookup *lookup, const DepsNode *node)
{
    return !strpbrk(lookup->internal, "*?") && glob_matches(lookup->internal, node->name);
}

static bool is_in_package(const Lookup *lookup, const DepsNode *package)
{
    const uint8_t *const name = package->name.data;
    const size_t length = strlen(lookup->internal);
    return slice_has_prefix(package->name, lookup->internal) &&
           (name[length] == '\0' || name[length] == '/');
}

static bool fits_class(const Lookup *lookup, const DepsNode *node)
{
    return class_name_matches(lookup->internal, node->name);
}

static bool is_unused_module(const Lookup *lookup)
{
    Container *const jdk = inputs_jdk_classes(loader_inputs(lookup->graph->loader), NULL);
    g_autofree char *path = g_strconcat(lookup->text, "/module-info.class", NULL);
    return jdk && container_find(jdk, path);
}

static bool refuse_several(const Lookup *lookup, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (uint32_t i = 0; i < MIN(lookup->found->len, LISTED_CANDIDATES); i++) {
        const DepsNode *const node = lookup->found->pdata[i];
        g_autofree char *name = slice_dup(node->label);
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "",
                               node->level == DEPS_CLASS ? g_strdelimit(name, "/", '.') : name);
    }
    return fail(error, FAIL_AMBIGUOUS, "%s could mean %s%s; name one, or all with '*%s*'",
                lookup->text, list->str, lookup->found->len > LISTED_CANDIDATES ? ", ..." : "",
                lookup->text);
}

static bool refuse_unknown(const Lookup *lookup, GError **error)
{
    NameHints *const hints = name_hints_new(lookup->folded);
    g_autoptr(GPtrArray) stems = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < lookup->graph->archives->len; i++) {
        g_autofree char *name = folded_name(lookup->graph->archives->pdata[i]);
        g_auto(GStrv) parts = g_regex_split_simple("[-_][0-9]|\\.jar$", name, G_REGEX_RAW, 0);
        g_ptr_array_add(stems, g_strdup(parts[0] ? parts[0] : ""));
        name_hints_offer(hints, slice_of(stems->pdata[i]));
    }
    g_autofree char *of_archives = name_hints_finish(hints);
    g_autofree char *of_classes = class_lookup_hint(lookup->graph->loader, lookup->text, AMONG_ALL);
    return fail(error, FAIL_NOT_FOUND, "%s: no archive, package or class has that name%s",
                lookup->text, *of_archives ? of_archives : of_classes);
}

static bool look_up(Lookup *lookup, GError **error)
{
    if (!*lookup->text)
        return fail(error, FAIL_FORMAT, "expected the name of an archive, a package or a class");
    if (find(lookup, DEPS_ARCHIVE, is_archive) || find(lookup, DEPS_CLASS, is_whole_class) ||
        find(lookup, DEPS_PACKAGE, is_in_package) || find(lookup, DEPS_ARCHIVE, is_artifact))
        return true;
    const bool is_glob = strpbrk(lookup->text, "*?") != NULL;
    g_autofree char *name =
        is_glob ? NULL
                : class_lookup(lookup->graph->loader, lookup->internal, AMONG_ALL, NULL, error);
    if (name) {
        lookup->internal = name;
        find(lookup, DEPS_CLASS, is_whole_class);
        return true;
    }
    if (*error || is_unused_module(lookup))
        return !*error;
    if (!find(lookup, DEPS_CLASS, fits_class) && !find(lookup, DEPS_ARCHIVE, holds_text))
        return refuse_unknown(lookup, error);
    return is_glob || lookup->found->len == 1 || refuse_several(lookup, error);
}

DepsSet *deps_name_read(const DepsGraph *graph, const char *typed, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    g_autofree char *folded = g_ascii_strdown(text, -1);
    g_autoptr(GString) encoded = g_string_new(NULL);
    mutf8_encode(encoded, slice_of(text));
    if (encoded->len > 1 && strchr("./", encoded->str[encoded->len - 1]))
        g_string_truncate(encoded, encoded->len - 1);
    g_autofree char *internal = class_name_normalize(encoded->str);
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    if (!look_up(&(Lookup){graph, text, folded, internal, found}, error))
        return NULL;
    DepsSet *const set = deps_set_new(graph);
    for (uint32_t i = 0; i < found->len; i++)
        deps_set_add(set, found->pdata[i]);
    return set;
}
