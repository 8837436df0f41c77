#include "edit/archive.h"
#include "input/entry.h"

#include <libdeflate.h>

enum { LEVEL = 6 };

Packer *packer_new(void)
{
    return libdeflate_alloc_compressor(LEVEL);
}

void packer_free(Packer *packer)
{
    libdeflate_free_compressor(packer);
}

static Replacement *pack(char *name, GBytes *content, Packer *packer)
{
    Replacement *const replacement = g_new0(Replacement, 1);
    replacement->name = name;
    if (!content)
        return replacement;
    size_t size = 0;
    const void *const bytes = g_bytes_get_data(content, &size);
    replacement->size = size;
    replacement->crc = libdeflate_crc32(0, bytes, size);
    if (!packer) {
        replacement->packed = g_bytes_ref(content);
        return replacement;
    }
    const size_t room = libdeflate_deflate_compress_bound(packer, size);
    void *const packed = g_malloc(room);
    size = libdeflate_deflate_compress(packer, bytes, size, packed, room);
    replacement->packed = g_bytes_new_take(g_realloc(packed, size), size);
    return replacement;
}

Replacement *replacement_new(const Entry *entry, char *name, GBytes *content, Packer *packer)
{
    return pack(name, content, packer && entry_is_deflated(entry) ? packer : NULL);
}

Replacement *replacement_new_entry(Container *zip, char *name, GBytes *content)
{
    g_autoptr(Packer) packer = g_bytes_get_size(content) > 0 ? packer_new() : NULL;
    Replacement *const replacement = pack(name, content, packer);
    replacement->added = (Entry){zip, name};
    return replacement;
}

void replacement_free(void *replacement)
{
    if (!replacement)
        return;
    g_free(((Replacement *)replacement)->name);
    g_bytes_unref(((Replacement *)replacement)->packed);
    g_free(replacement);
}
