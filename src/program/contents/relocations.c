/* What a pom.xml tells the shade plugin. */
#include "program/contents/shading.h"

enum { MOST_RELOCATIONS = 200 };

/* The text of the first such element that starts in `xml`; NULL if there is none. */
static char *element_text(const char *xml, const char *name)
{
    enum { LONGEST = 500 };
    g_autofree char *tag = g_strconcat("<", name, ">", NULL);
    const char *const start = strstr(xml, tag);
    const char *const text = start ? start + strlen(tag) : NULL;
    return text ? g_strstrip(g_strndup(text, MIN(strcspn(text, "<"), LONGEST))) : NULL;
}

/* With the pom's own properties put in. NULL if it needs one that a parent defines. */
static char *relocation_package(const char *pom, const char *relocation, const char *element)
{
    enum { MOST_PROPERTIES = 8 };
    g_autofree char *text = element_text(relocation, element);
    for (int i = 0; text && i < MOST_PROPERTIES; i++) {
        char *const start = strstr(text, "${");
        char *const end = start ? strchr(start, '}') : NULL;
        if (!end) {
            if (g_str_has_suffix(g_strdelimit(text, "/", '.'), "."))
                text[strlen(text) - 1] = '\0';
            return g_steal_pointer(&text);
        }
        *start = *end = '\0';
        g_autofree char *value = element_text(pom, start + 2);
        g_autofree char *before = g_steal_pointer(&text);
        text = value ? g_strconcat(before, value, end + 1, NULL) : NULL;
    }
    return NULL;
}

void relocations_read(GHashTable *relocations, const char *pom)
{
    const char *start = strstr(pom, "<relocation>");
    for (int i = 0; start && i < MOST_RELOCATIONS; i++, start = strstr(start + 1, "<relocation>")) {
        const char *const end = strstr(start, "</relocation>");
        g_autofree char *relocation = g_strndup(start, end ? (size_t)(end - start) : 0);
        g_autofree char *old = relocation_package(pom, relocation, "pattern");
        g_autofree char *new = relocation_package(pom, relocation, "shadedPattern");
        if (old && *old && new && !g_str_equal(old, new))
            g_hash_table_insert(relocations, g_steal_pointer(&new), g_steal_pointer(&old));
    }
}
