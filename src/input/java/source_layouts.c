#include "input/java/source_layouts.h"

#include <dirent.h>

enum {
    /* build/intermediates/javac/debug/compileDebugJavaWithJavac/classes is about the deepest. */
    DEEPEST_OUTPUT = 7,
    MOST_LISTED = 20000,
};

/* Those of Maven and sbt, Gradle and Ant, IntelliJ, Eclipse, and by hand. */
static const char *const OUTPUTS[] = {"target", "build", "out", "bin", "classes", "dist", NULL};
static const char *const LANGUAGES[] = {"java", "kotlin", "scala", "groovy", NULL};

static void add_project(GPtrArray *folders, const char *project, char *const *below)
{
    const bool is_test = g_strv_contains((const char *const *)below, "test") ||
                         g_strv_contains((const char *const *)below, "test-classes");
    const char *const sets[] = {is_test ? "test" : "main", is_test ? "main" : "test"};
    for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
        for (const char *const *language = LANGUAGES; *language; language++)
            g_ptr_array_add(folders, g_build_filename(project, "src", sets[i], *language, NULL));
    }
    /* IntelliJ's out/production/MODULE. */
    if (below[0] && below[1] && (is_test || g_str_equal(below[0], "production")))
        g_ptr_array_add(folders, g_build_filename(project, below[1], "src", NULL));
    if (is_test)
        g_ptr_array_add(folders, g_build_filename(project, "test", NULL));
    g_ptr_array_add(folders, g_build_filename(project, "src", NULL));
    g_ptr_array_add(folders, g_build_filename(project, "target", "generated-sources", NULL));
    g_ptr_array_add(folders, g_build_filename(project, "build", "generated", NULL));
}

GPtrArray *source_layout_folders(const char *built, const char *source)
{
    GPtrArray *const folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = g_path_get_dirname(built);
    g_autofree char *package = g_path_get_dirname(source);
    g_autofree char *ending = g_strconcat("/", package, NULL);
    if (g_str_has_suffix(built, ".class") && g_str_has_suffix(folder, ending))
        folder[strlen(folder) - strlen(ending)] = '\0';
    g_auto(GStrv) parts = g_strsplit(folder, "/", -1);
    const guint count = g_strv_length(parts);
    for (guint i = count; i-- > 1 && count - i <= DEEPEST_OUTPUT;) {
        *strrchr(folder, '/') = '\0';
        if (g_strv_contains(OUTPUTS, parts[i]))
            add_project(folders, *folder ? folder : "/", parts + i + 1);
    }
    return folders;
}

static GHashTable *names_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                 (GDestroyNotify)g_ptr_array_unref);
}

static void add_name(GHashTable *names, const char *path)
{
    const char *const name = (const char *)slice_tail(slice_of(path), '/').data;
    GPtrArray *paths = g_hash_table_lookup(names, name);
    if (!paths) {
        paths = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(names, g_strdup(name), paths);
    }
    g_ptr_array_add(paths, g_strdup(path));
}

GHashTable *source_names_in_archive(const Container *archive)
{
    GHashTable *const names = names_new();
    for (size_t i = 0; i < archive->count; i++)
        add_name(names, archive->entries[i].name);
    return names;
}

/* Links to folders are not followed, so there is no loop. */
GHashTable *source_names_in_folder(const char *folder)
{
    GHashTable *const names = names_new();
    g_autoptr(GPtrArray) waiting = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(waiting, g_strdup(""));
    for (guint next = 0, listed = 0; next < waiting->len && listed < MOST_LISTED; next++) {
        g_autofree char *path = g_build_filename(folder, waiting->pdata[next], NULL);
        struct dirent **children = NULL;
        const int count = scandir(path, &children, NULL, alphasort);
        for (int i = 0; i < count; i++, listed++) {
            const char *const name = children[i]->d_name;
            g_autofree char *child = g_build_filename(waiting->pdata[next], name, NULL);
            if (*name != '.' && children[i]->d_type != DT_DIR && strchr(name, '.'))
                add_name(names, child);
            else if (*name != '.' && children[i]->d_type != DT_LNK)
                g_ptr_array_add(waiting, g_steal_pointer(&child));
            free(children[i]);
        }
        free((void *)children);
    }
    return names;
}
