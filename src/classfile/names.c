#include "classfile/names.h"

static guint hash_key(gconstpointer key)
{
    return slice_hash(*(const Slice *)key);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return slice_equal(*(const Slice *)a, *(const Slice *)b);
}

GHashTable *name_table_new(GDestroyNotify free_key, GDestroyNotify free_value)
{
    return g_hash_table_new_full(hash_key, keys_equal, free_key, free_value);
}

Slice *name_copy(Slice name)
{
    Slice *const copy = g_malloc(sizeof *copy + name.length + 1);
    uint8_t *const text = (uint8_t *)(copy + 1);
    if (name.length > 0)
        memcpy(text, name.data, name.length);
    text[name.length] = '\0';
    *copy = (Slice){text, name.length};
    return copy;
}

Slice name_package(Slice name)
{
    const uint32_t prefix = name.length - slice_tail(name, '/').length;
    return (Slice){name.data, prefix > 0 ? prefix - 1 : 0};
}

Slice name_in_descriptor(Slice descriptor)
{
    while (name_is_array(descriptor))
        descriptor = slice_after(descriptor, 1);
    if (descriptor.length < 3 || descriptor.data[0] != 'L' ||
        descriptor.data[descriptor.length - 1] != ';')
        return (Slice){NULL, 0};
    return (Slice){descriptor.data + 1, descriptor.length - 2};
}

bool name_contains(Slice text, Slice part)
{
    return part.length == 0 ||
           (text.length >= part.length && memmem(text.data, text.length, part.data, part.length));
}

char *name_dotted(Slice name)
{
    return g_strdelimit(slice_dup(name), "/", '.');
}
