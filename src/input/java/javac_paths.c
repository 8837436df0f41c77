#include "input/java/javac_paths.h"

#include "input/class_files.h"
#include "input/class_path/class_path.h"

#include <sys/stat.h>
#include <unistd.h>

bool javac_paths_add_classes(GString *path, const Temporary *folder, const JavacRequest *request,
                             GError **error)
{
    if (request->inputs &&
        !class_files_lay_out(path, folder, request->inputs, CLASSES_AS_EDITED, error))
        return false;
    g_autoptr(GPtrArray) elements =
        class_path_split(request->class_path ? request->class_path : "");
    for (unsigned i = 0; i < elements->len; i++)
        class_files_add_element(path, elements->pdata[i]);
    return true;
}

void sibling_root_clear(void *data)
{
    SiblingRoot *const root = data;
    g_free(root->view);
    g_free(root->inner);
    g_free(root->real);
}

/* A module's declaration is left out, or javac would refuse the copies, which lie elsewhere. */
static void link_children(const SiblingRoot *root)
{
    g_autofree char *real = realpath(*root->real ? root->real : ".", NULL);
    g_autoptr(GDir) folder = real ? g_dir_open(real, 0, NULL) : NULL;
    g_mkdir_with_parents(root->inner, S_IRWXU);
    for (const char *name = NULL; folder && (name = g_dir_read_name(folder));) {
        const bool may_count = !strchr(name, '.') || g_str_has_suffix(name, ".java") ||
                               g_str_has_suffix(name, ".class");
        g_autofree char *target = g_build_filename(real, name, NULL);
        g_autofree char *link = g_strconcat(root->inner, name, NULL);
        if (may_count && !g_str_has_prefix(name, "module-info.") && symlink(target, link) != 0)
            return;
    }
}

static char *folder_of(const char *path)
{
    return g_strndup(path, strlen(path) - slice_tail(slice_of(path), '/').length);
}

/* The folder above the package's, or NULL if `folder` is not named after the package. */
static char *above_package(const char *folder, const char *package)
{
    g_autofree char *ending = g_strconcat("/", package, NULL);
    if (g_str_equal(folder, package) || g_str_has_suffix(folder, ending))
        return g_strndup(folder, strlen(folder) - strlen(package));
    g_autofree char *absolute = g_canonicalize_filename(*folder ? folder : ".", NULL);
    g_autofree char *closed = g_strconcat(absolute, "/", NULL);
    if (!g_str_has_suffix(closed, ending))
        return NULL;
    GString *const above = g_string_new(folder);
    for (const char *at = strchr(package, '/'); at; at = strchr(at + 1, '/'))
        g_string_append(above, "../");
    return g_string_free(above, FALSE);
}

void javac_paths_add_siblings(GArray *roots, const Temporary *folder, const JavacSource *source)
{
    g_autofree char *own = folder_of(source->path);
    g_autofree char *package = folder_of(source->name);
    g_autofree char *above = above_package(own, package);
    const char *const real = above ? above : own;
    const char *const inner = above ? "" : package;
    for (unsigned i = 0; i < roots->len; i++) {
        const SiblingRoot *const known = &g_array_index(roots, SiblingRoot, i);
        if (g_str_equal(known->real, real) &&
            g_str_equal(known->inner + strlen(known->view), inner))
            return;
    }
    SiblingRoot root = {.view =
                            g_strdup_printf("%s/siblings/%u/", temporary_path(folder), roots->len),
                        .real = g_strdup(real)};
    root.inner = g_strconcat(root.view, inner, NULL);
    link_children(&root);
    g_array_append_val(roots, root);
}

char *javac_paths_unveil(const GArray *roots, const char *seen)
{
    for (unsigned i = 0; i < roots->len; i++) {
        const SiblingRoot *const root = &g_array_index(roots, SiblingRoot, i);
        if (g_str_has_prefix(seen, root->inner))
            return g_strconcat(root->real, seen + strlen(root->inner), NULL);
    }
    return NULL;
}
