#include "input/java/java_container.h"

#include "base/error.h"
#include "input/entry.h"
#include "input/java/java_text.h"
#include "input/zip/pack.h"

static void add_file(GArray *files, PackedFile file)
{
    if (file.bytes)
        g_array_append_val(files, file);
    else
        g_free(file.name);
}

Container *java_container_open(JavaBuild *build, const char *path, GError **error)
{
    g_autoptr(GArray) files = packed_files_new();
    g_autoptr(GPtrArray) classes = java_build_classes_of(build, path);
    for (unsigned i = 0; i < classes->len; i++) {
        const JavacClass *const compiled = classes->pdata[i];
        add_file(files, (PackedFile){g_strconcat(compiled->name, ".class", NULL),
                                     g_bytes_ref(compiled->bytes)});
    }
    if (java_build_errors(build)->len > 0)
        add_file(files, (PackedFile){g_path_get_basename(path), java_text_read(path, NULL)});
    g_autoptr(GBytes) zip = zip_pack(files, error);
    Container *const container = zip ? container_open_bytes(path, zip, error) : NULL;
    if (container)
        container->build = java_build_ref(build);
    return container;
}

const Entry *input_leading_class(const Input *input)
{
    const Container *const container = input->container;
    return !input->entry && container->build && container->count > 0 ? container->entries
                                                                     : input->entry;
}
