#include "input/java/javac_paths.h"

#include "base/error.h"
#include "classfile/mutf8.h"
#include "input/class_path.h"
#include "input/entry.h"

#include <sys/stat.h>
#include <unistd.h>

static void add_element(GString *path, const char *element)
{
    g_autofree char *absolute = g_canonicalize_filename(element, NULL);
    g_string_append_printf(path, "%s%s", path->len > 0 ? G_SEARCHPATH_SEPARATOR_S : "", absolute);
}

/* A class that cannot be read or named is left out, and javac says so if it needs it. */
static void write_class(const Temporary *folder, const char *place, const Entry *entry)
{
    g_auto(EntryData) data = {0};
    if (!entry_read(entry, &data, NULL) || data.kind != ENTRY_CLASS)
        return;
    g_autoptr(ClassFile) cls = class_open_bytes(data.bytes);
    g_autoptr(GString) name = g_string_new(place);
    g_string_append_c(name, '/');
    mutf8_decode(name, class_name(cls));
    temporary_write(folder, g_string_append(name, ".class")->str, data.bytes, NULL);
}

static bool write_archive(const Temporary *folder, const char *name, Container *archive,
                          GError **error)
{
    const size_t size = archive->extent.size;
    g_autofree void *data = g_try_malloc(size);
    if (!data || !container_read_raw(archive, 0, data, size, error))
        return fail(error, FAIL_LIMIT, "%s: out of memory", archive->source);
    g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&data), size);
    return temporary_write(folder, name, bytes, error);
}

/* Whether javac would miss the class, or find an older one, if it were given the container. */
static bool needs_writing(const Entry *entry)
{
    const ContainerKind kind = entry->container->kind;
    EntryPath path;
    return entry_overlay(entry) || kind == CONTAINER_FILE ||
           (kind != CONTAINER_IMAGE && entry_path(entry, &path) && path.release == 0 &&
            (const char *)path.name.data != entry->name);
}

static bool add_container(GString *path, const Temporary *folder, unsigned number,
                          Container *container, GError **error)
{
    g_autofree char *name = g_strdup_printf("libraries/%u", number);
    g_autofree char *loose = g_build_filename(temporary_path(folder), name, NULL);
    for (size_t i = 0; i < container->count; i++) {
        if (needs_writing(&container->entries[i]))
            write_class(folder, name, &container->entries[i]);
    }
    if (g_file_test(loose, G_FILE_TEST_EXISTS))
        add_element(path, loose);
    if (container->kind != CONTAINER_ZIP && container->kind != CONTAINER_DIRECTORY)
        return true;
    if (container->path) {
        add_element(path, container->path);
        return true;
    }
    g_autofree char *jar = g_strconcat(loose, ".jar", NULL);
    add_element(path, jar);
    return write_archive(folder, jar + strlen(temporary_path(folder)), container, error);
}

bool javac_paths_add_classes(GString *path, const Temporary *folder, const JavacRequest *request,
                             GError **error)
{
    const GArray *const items = request->inputs ? inputs_class_path(request->inputs)->items : NULL;
    for (unsigned i = 0; items && i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        if (!item->in_jdk && !add_container(path, folder, i, item->container, error))
            return false;
    }
    g_autoptr(GPtrArray) elements =
        class_path_split(request->class_path ? request->class_path : "");
    for (unsigned i = 0; i < elements->len; i++)
        add_element(path, elements->pdata[i]);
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
