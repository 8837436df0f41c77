#include "input/class_files.h"

#include "base/error.h"
#include "classfile/mutf8.h"
#include "input/entry.h"

void class_files_add_element(GString *path, const char *element)
{
    g_autofree char *absolute = g_canonicalize_filename(element, NULL);
    g_string_append_printf(path, "%s%s", path->len > 0 ? G_SEARCHPATH_SEPARATOR_S : "", absolute);
}

/* A class that cannot be read or named is left out, and the tool says so if it needs it. */
static void write_class(const Temporary *folder, const char *place, const Entry *entry)
{
    g_auto(EntryData) data = {0};
    if (!entry_read(entry, &data, NULL) || data.kind != ENTRY_CLASS)
        return;
    g_autoptr(ClassFile) cls = class_open_bytes(data.bytes);
    if (!class_name(cls).data)
        return;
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

/* Whether a tool would miss the class, or find an older one, if it were given the container. */
static bool needs_writing(const Entry *entry, ClassesWanted wanted)
{
    const ContainerKind kind = entry->container->kind;
    EntryPath path;
    return (wanted == CLASSES_AS_EDITED && entry_overlay(entry)) || kind == CONTAINER_FILE ||
           (kind != CONTAINER_IMAGE && entry_path(entry, &path) && path.release == 0 &&
            (const char *)path.name.data != entry->name);
}

static bool add_container(GString *path, const Temporary *folder, unsigned number,
                          Container *container, ClassesWanted wanted, GError **error)
{
    g_autofree char *name = g_strdup_printf("libraries/%u", number);
    g_autofree char *loose = g_build_filename(temporary_path(folder), name, NULL);
    for (size_t i = 0; i < container->count; i++) {
        if (needs_writing(&container->entries[i], wanted))
            write_class(folder, name, &container->entries[i]);
    }
    if (g_file_test(loose, G_FILE_TEST_EXISTS))
        class_files_add_element(path, loose);
    if (container->kind != CONTAINER_ZIP && container->kind != CONTAINER_DIRECTORY)
        return true;
    if (container->path) {
        class_files_add_element(path, container->path);
        return true;
    }
    g_autofree char *jar = g_strconcat(loose, ".jar", NULL);
    class_files_add_element(path, jar);
    return write_archive(folder, jar + strlen(temporary_path(folder)), container, error);
}

bool class_files_lay_out(GString *path, const Temporary *folder, Inputs *inputs,
                         ClassesWanted wanted, GError **error)
{
    const GArray *const items = inputs_class_path(inputs)->items;
    for (unsigned i = 0; i < items->len; i++) {
        const ClassPathItem *const item = &g_array_index(items, ClassPathItem, i);
        if (!item->in_jdk && !add_container(path, folder, i, item->container, wanted, error))
            return false;
    }
    return true;
}
