#include "edit/resources.h"

#include "input/entry.h"

bool resources_unsign(Container *zip, const Rewrite *rewrite, GHashTable *replacements,
                      GError **error)
{
    g_autoptr(GRegex) signature = g_regex_new("^META-INF/([^/]*\\.(SF|RSA|DSA|EC)|SIG-[^/]*)$",
                                              G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    for (size_t i = 0; i < zip->count; i++) {
        const Entry *const entry = &zip->entries[i];
        if (g_ascii_toupper(entry->name[0]) != 'M' ||
            !g_regex_match(signature, entry->name, 0, NULL))
            continue;
        if (!rewrite->drop_signature) {
            return fail(error, FAIL_SIGNED,
                        "%s is signed (%s), and a JVM would refuse the changed classes; "
                        "--drop-signature makes an unsigned copy",
                        zip->source, entry->name);
        }
        g_hash_table_insert(replacements, (void *)entry, replacement_new(entry, NULL, NULL, NULL));
    }
    return true;
}

bool resources_unsign_nested(const Container *top, const Rewrite *rewrite, GHashTable *replacements,
                             GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GList) entries = g_hash_table_get_keys(replacements);
    for (const GList *link = entries; link; link = link->next) {
        Container *zip = ((const Entry *)link->data)->container;
        for (; zip != top; zip = zip->parent->container) {
            if (g_hash_table_add(seen, zip) && !resources_unsign(zip, rewrite, replacements, error))
                return false;
        }
    }
    return true;
}

static GPtrArray *list_entries(Inputs *inputs, bool classes)
{
    GPtrArray *const resources = g_ptr_array_new();
    const GArray *const items = inputs_class_path(inputs)->items;
    for (guint i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        const bool is_archive = item->is_input && item->container->kind != CONTAINER_FILE;
        for (size_t k = 0; is_archive && k < item->container->count; k++) {
            if ((entry_class_name(&item->container->entries[k]).data != NULL) == classes)
                g_ptr_array_add(resources, &item->container->entries[k]);
        }
    }
    return resources;
}

GPtrArray *resources_list(Inputs *inputs)
{
    return list_entries(inputs, false);
}

GPtrArray *resources_list_classes(Inputs *inputs)
{
    return list_entries(inputs, true);
}

const char *resources_class_root(const Container *zip)
{
    if (zip->kind == CONTAINER_JMOD)
        return "classes/";
    for (size_t i = 0; i < zip->count; i++) {
        if (g_str_has_prefix(zip->entries[i].name, "BOOT-INF/"))
            return "BOOT-INF/classes/";
        if (g_str_has_prefix(zip->entries[i].name, "WEB-INF/"))
            return "WEB-INF/classes/";
    }
    return "";
}

Slice resources_path(const Entry *entry, const char *root)
{
    EntryPath path;
    entry_path(entry, &path);
    return g_str_has_prefix(entry->name, root) || g_str_has_prefix(root, "BOOT-INF/")
               ? path.name
               : (Slice){NULL, 0};
}

bool resources_is_for_people(const Entry *entry)
{
    static const char *const ENDINGS[] = {"java", "kt", "scala", "tasty", "md", "adoc", NULL};
    static const char *const STARTS[] = {"README",       "LICENSE",      "NOTICE",       "CHANGE",
                                         "DEPENDENCIES", "package.html", "overview.html"};
    const Slice base = slice_tail(slice_of(entry->name), '/');
    for (size_t i = 0; i < G_N_ELEMENTS(STARTS); i++) {
        if (slice_has_prefix(base, STARTS[i]))
            return true;
    }
    return g_strv_contains(ENDINGS, (const char *)slice_tail(base, '.').data) ||
           g_str_has_prefix(entry->name, "META-INF/maven/") || strstr(entry->name, "/doc-files/");
}
