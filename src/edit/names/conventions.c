#include "edit/names/conventions.h"

#include "classfile/names.h"
#include "edit/names/class_rename.h"
#include "program/ancestry.h"

/* A companion's name is that of another class, and then the suffix. */
typedef struct {
    const char *suffix;    /* NULL for a locale */
    const char *supertype; /* of the companion; NULL if the other class implements it */
    const char *seeker;
} Convention;

static const Convention CONVENTIONS[] = {
    {"MBean", NULL, "JMX"},
    {"BeanInfo", "java/beans/BeanInfo", "java.beans"},
    {"Customizer", "java/beans/Customizer", "java.beans"},
    {"Editor", "java/beans/PropertyEditor", "java.beans"},
    {"PersistenceDelegate", "java/beans/PersistenceDelegate", "java.beans"},
    {NULL, "java/util/ResourceBundle", "ResourceBundle"},
};

bool conventions_is_managed(const Summary *summary)
{
    return summary_is_interface(summary) &&
           (slice_has_suffix(summary->name, "MBean") || slice_has_suffix(summary->name, "MXBean"));
}

/* "_fr" or "_fr_CA" at the end of a name; else empty. */
static Slice locale_in(Slice name)
{
    const Slice word = name_last_word(name);
    for (uint32_t at = 1; at < word.length; at++) {
        uint32_t end = at + 1;
        while (word.data[at] == '_' && end < word.length && g_ascii_islower(word.data[end]))
            end++;
        const uint32_t letters = end - at - 1;
        if ((letters == 2 || letters == 3) && (end == word.length || word.data[end] == '_'))
            return slice_after(word, at);
    }
    return slice_of("");
}

static Slice suffix_in(Slice name, const Convention *convention)
{
    if (!convention->suffix)
        return locale_in(name);
    return slice_of(slice_has_suffix(name, convention->suffix) ? convention->suffix : "");
}

static GString *last_name(const Pass *pass, Slice name)
{
    GString *const last = g_string_new(NULL);
    if (!class_rename_map(name, last, pass->plan))
        put_slice(last, name);
    return last;
}

/* `by_first_name` has the input's classes, by the names that they had before any edit. */
static bool check_companion(Pass *pass, GHashTable *by_first_name, const Summary *companion,
                            const Convention *convention, GError **error)
{
    const Slice first = rewrite_first_name(pass->rewrite, companion->name);
    const Slice suffix = suffix_in(first, convention);
    if (suffix.length == 0)
        return true;
    const Slice stem = {first.data, first.length - suffix.length};
    const Summary *const other = g_hash_table_lookup(by_first_name, &stem);
    g_autoptr(GString) sought = last_name(pass, other ? other->name : stem);
    g_autoptr(GString) last = last_name(pass, companion->name);
    put_slice(sought, suffix);
    if (g_string_equal(sought, last))
        return true;
    /* A bundle's base may be a properties file, or be missing. */
    const bool has_other = other || !convention->suffix || loader_find(pass->loader, stem);
    const bool is_pair = convention->supertype
                             ? has_other && ancestry_is_subtype(pass->loader, companion,
                                                                slice_of(convention->supertype))
                             : other && summary_is_interface(companion) &&
                                   ancestry_is_subtype(pass->loader, other, companion->name);
    return !is_pair ||
           pass_doubt(pass, error,
                      "%s finds %.*s by the name of %.*s, and would look for %s; rename both in "
                      "one call",
                      convention->seeker, SLICE_ARGS(first), SLICE_ARGS(stem), sought->str);
}

static bool check_mxbean(Pass *pass, const Summary *summary, GError **error)
{
    const Slice first = rewrite_first_name(pass->rewrite, summary->name);
    if (!summary_is_interface(summary) || !slice_has_suffix(first, "MXBean"))
        return true;
    g_autoptr(GString) last = last_name(pass, summary->name);
    return slice_has_suffix(slice_of_string(last), "MXBean") ||
           pass_doubt(pass, error, "JMX knows %.*s by the MXBean at the end of its name",
                      SLICE_ARGS(first));
}

bool conventions_check(Pass *pass, GError **error)
{
    const Rewrite *const rewrite = pass->rewrite;
    for (const Edit *edit = pass->edit + 1; edit < rewrite->edits + rewrite->count; edit++) {
        if (edit->kind == EDIT_RENAME_CLASS)
            return true;
    }
    const GPtrArray *const classes = pass_classes(pass);
    g_autoptr(GHashTable) by_first_name = slice_table_new(g_free, NULL);
    for (guint i = 0; i < classes->len; i++) {
        const Summary *const summary = classes->pdata[i];
        g_hash_table_replace(by_first_name, slice_copy(rewrite_first_name(rewrite, summary->name)),
                             (void *)summary);
    }
    for (guint i = 0; i < classes->len; i++) {
        if (!check_mxbean(pass, classes->pdata[i], error))
            return false;
        for (size_t k = 0; k < G_N_ELEMENTS(CONVENTIONS); k++) {
            if (!check_companion(pass, by_first_name, classes->pdata[i], &CONVENTIONS[k], error))
                return false;
        }
    }
    return true;
}
