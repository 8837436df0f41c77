/* What clients on the module path depend on: a module's name and its directives. */
#include "classfile/pool.h"
#include "diff/judge.h"
#include "input/manifest.h"

static char *declared_name(const ClassFile *cls)
{
    const Node *const module = node_attribute(cls, class_root(cls), F_MODULE);
    return slice_dup(pool_text(cls, node_u2(cls, module, F_MODULE_NAME)));
}

/* As ModuleFinder.of derives it: "a.b" for a-b-1.0.jar. */
static char *name_from_file(Slice file)
{
    GString *const name = g_string_new(NULL);
    g_autofree char *text = slice_dup(file);
    g_autoptr(GRegex) ending = g_regex_new("(-\\d+(\\..*)?|\\.jar)$", G_REGEX_RAW, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(ending, text, -1, 0, "", 0, NULL);
    for (const char *at = stem; at && *at; at++) {
        if (g_ascii_isalnum(*at))
            g_string_append_c(name, *at);
        else if (name->len > 0 && g_ascii_isalnum(at[1]))
            g_string_append_c(name, '.');
    }
    return g_string_free(name, FALSE);
}

static const Entry *descriptor_of(Container *container)
{
    return container_find_class(container, "module-info", 0);
}

/* Whether the module path finds the container under that name; true if that cannot be read. */
static bool is_module_named(Container *container, const char *name)
{
    if (!container || container->kind == CONTAINER_IMAGE)
        return false;
    const Entry *const descriptor = descriptor_of(container);
    g_auto(OpenClass) open = {0};
    if (descriptor && !open_class(descriptor, &open))
        return true;
    const char *const automatic = container_manifest(container, "Automatic-Module-Name");
    g_autofree char *own = descriptor  ? declared_name(open.cls)
                           : automatic ? g_strdup(automatic)
                                       : name_from_file(container_short_name(container));
    return g_strcmp0(own, name) == 0;
}

static void judge_name(const DiffPair *pair, const char *name, Verdict *verdict)
{
    if (!name || is_module_named(pair->containers[NEW], name))
        return;
    verdict->in_api = true;
    verdict_raise(verdict, IMPACT_BREAKING, "FindException",
                  "modules that require % no longer find it", (Slice[]){slice_of(name)});
}

static const char *automatic_name(Container *container)
{
    return container && !descriptor_of(container)
               ? container_manifest(container, "Automatic-Module-Name")
               : NULL;
}

Verdict diff_judge_resource(const DiffPair *pair)
{
    Verdict verdict = {0};
    Container *const new = pair->containers[NEW];
    if (pair->entries[OLD] && new &&strcmp(pair->entries[OLD]->name, "META-INF/MANIFEST.MF") == 0 &&
        !descriptor_of(new) && !manifest_of(new)->flaw &&
        (pair->entries[NEW] || new->kind == CONTAINER_ZIP))
        judge_name(pair, automatic_name(pair->containers[OLD]), &verdict);
    return verdict;
}

static bool is_qualified(const ClassFile *cls, const Node *row)
{
    return node_value(cls, row, F_EXPORTS_TO_COUNT) + node_value(cls, row, F_OPENS_TO_COUNT) > 0;
}

static void judge_directive(const Judge *judge, Change *change)
{
    const ClassFile *const old = judge->diff->classes[OLD], *const new = judge->diff->classes[NEW];
    const Node *const before = change->nodes[OLD], *const after = change->nodes[NEW];
    Verdict *const verdict = &change->verdict;
    verdict->in_api = change->aspect != ASPECT_PACKAGE && change->aspect != ASPECT_ATTRIBUTE;
    if (!before)
        return;
    const Node *const first = before->field == F_MODULE_NAME ? before : node_nth(old, before, 0);
    const Slice name = first ? pool_text(old, node_pool_index(first)) : (Slice){NULL, 0};
    const bool is_narrowed = !is_qualified(old, before) && (!after || is_qualified(new, after));
    const int64_t lost_flags =
        node_value(old, before, F_REQUIRES_FLAGS) & ~node_value(new, after, F_REQUIRES_FLAGS);
    if (before->field == F_MODULE_NAME)
        verdict_raise(verdict, IMPACT_BREAKING, "FindException",
                      "modules that require % no longer find it", &name);
    else if (change->aspect == ASPECT_EXPORTS && is_narrowed)
        verdict_raise(verdict, IMPACT_BREAKING, "IllegalAccessError",
                      "% is no longer exported to every module", &name);
    else if (change->aspect == ASPECT_OPENS && is_narrowed)
        verdict_raise(verdict, IMPACT_NOTE, "InaccessibleObjectException",
                      "reflection may no longer reach into %", &name);
    else if (before->field == F_MODULE_FLAGS && after && (before->value & ~after->value & ACC_OPEN))
        verdict_raise(verdict, IMPACT_NOTE, "InaccessibleObjectException",
                      "reflection may no longer reach into every package", NULL);
    else if (change->aspect == ASPECT_PROVIDES && !after)
        verdict_raise(verdict, IMPACT_NOTE, NULL, "a ServiceLoader no longer finds a % here",
                      &name);
    else if (lost_flags & ACC_TRANSITIVE)
        verdict_raise(verdict, IMPACT_BREAKING, "IllegalAccessError",
                      "clients no longer read % through this module", &name);
}

void judge_module(const Judge *judge, Change *change)
{
    const DiffPair *const pair = judge->result->pair;
    if (change->aspect != ASPECT_CLASS) {
        judge_directive(judge, change);
        return;
    }
    change->verdict.in_api = true;
    if (change->nodes[OLD]) {
        g_autofree char *name = declared_name(judge->diff->classes[OLD]);
        judge_name(pair, name, &change->verdict);
    } else if (pair->containers[OLD] && !descriptor_of(pair->containers[OLD])) {
        judge_name(pair, automatic_name(pair->containers[OLD]), &change->verdict);
        verdict_raise(&change->verdict, IMPACT_NOTE, "IllegalAccessError",
                      "on the module path, clients now reach only what it exports", NULL);
    }
}
