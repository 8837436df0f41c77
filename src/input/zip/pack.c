#include "input/zip/pack.h"

#include "base/error.h"

#include <zip.h>

static void packed_file_clear(void *data)
{
    PackedFile *const file = data;
    g_free(file->name);
    g_bytes_unref(file->bytes);
}

GArray *packed_files_new(void)
{
    GArray *const files = g_array_new(FALSE, FALSE, sizeof(PackedFile));
    g_array_set_clear_func(files, packed_file_clear);
    return files;
}

static bool add_file(zip_t *zip, const PackedFile *file)
{
    gsize size = 0;
    const void *const data = g_bytes_get_data(file->bytes, &size);
    zip_source_t *const source = zip_source_buffer(zip, data, size, 0);
    const zip_int64_t index = source ? zip_file_add(zip, file->name, source, ZIP_FL_OVERWRITE) : -1;
    if (index < 0)
        zip_source_free(source);
    return index >= 0 && zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0) == 0;
}

static GBytes *read_all(zip_source_t *source)
{
    zip_stat_t status;
    if (zip_source_stat(source, &status) != 0 || zip_source_open(source) != 0)
        return NULL;
    g_autofree void *data = g_try_malloc(status.size);
    const bool is_read =
        data && zip_source_read(source, data, status.size) == (zip_int64_t)status.size;
    zip_source_close(source);
    return is_read ? g_bytes_new_take(g_steal_pointer(&data), status.size) : NULL;
}

GBytes *zip_pack(const GArray *files, GError **error)
{
    /* libzip writes nothing for an archive with no entry. */
    static const char EMPTY[22] = "PK\5\6";
    if (files->len == 0)
        return g_bytes_new_static(EMPTY, sizeof EMPTY);
    zip_source_t *const buffer = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *const zip = buffer ? zip_open_from_source(buffer, ZIP_TRUNCATE, NULL) : NULL;
    bool is_sound = zip != NULL;
    if (zip)
        zip_source_keep(buffer);
    for (guint i = 0; is_sound && i < files->len; i++)
        is_sound = add_file(zip, &g_array_index(files, PackedFile, i));
    is_sound = is_sound && zip_close(zip) == 0;
    GBytes *const bytes = is_sound ? read_all(buffer) : NULL;
    if (!bytes)
        fail(error, FAIL_LIMIT, "cannot make a copy in memory: %s",
             zip && !is_sound ? zip_strerror(zip) : "out of memory");
    if (zip && !is_sound)
        zip_discard(zip);
    zip_source_free(buffer);
    return bytes;
}
