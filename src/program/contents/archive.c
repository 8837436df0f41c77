#include "program/contents/survey.h"

#include <stdlib.h>

uint64_t size_sum(uint64_t a, uint64_t b)
{
    return MIN(a + MIN(b, (uint64_t)INT64_MAX), (uint64_t)INT64_MAX);
}

void amount_add(Amount *sum, Amount more)
{
    *sum = (Amount){sum->files + more.files, size_sum(sum->packed, more.packed),
                    size_sum(sum->inflated, more.inflated)};
}

void weight_add(Weight *sum, const Weight *more)
{
    for (ContentKind kind = 0; kind < CONTENT_KIND_COUNT; kind++)
        amount_add(&sum->of[kind], more->of[kind]);
}

Amount weight_total(const Weight *weight)
{
    Amount total = {0};
    for (ContentKind kind = 0; kind < CONTENT_KIND_COUNT; kind++)
        amount_add(&total, weight->of[kind]);
    return total;
}

void archive_free(void *data)
{
    Archive *const archive = data;
    identity_clear(&archive->identity);
    g_ptr_array_unref(archive->nested);
    g_ptr_array_unref(archive->problems);
    g_array_unref(archive->methods);
    g_free(archive->kinds);
    g_free(archive->error);
    g_free(archive->source);
    g_free(archive);
}

Archive *archive_new(char *source, const Entry *entry)
{
    Archive *const archive = g_new0(Archive, 1);
    archive->source = source;
    archive->entry = entry;
    archive->bytes = entry ? size_sum(0, entry->size) : 0;
    archive->nested = g_ptr_array_new_with_free_func(archive_free);
    archive->problems = g_ptr_array_new_with_free_func(g_free);
    archive->methods = g_array_new(FALSE, FALSE, sizeof(LargeMethod));
    g_array_set_clear_func(archive->methods, large_method_clear);
    archive->identity = (Identity){.own.archive = archive,
                                   .libraries = g_array_new(FALSE, FALSE, sizeof(KnownLibrary)),
                                   .providers = g_array_new(FALSE, FALSE, sizeof(Provider)),
                                   .texts = g_string_chunk_new(256)};
    return archive;
}

Slice archive_name(const Archive *archive)
{
    Slice source = slice_of(archive->source);
    while (source.length > 1 && source.data[source.length - 1] == '/')
        source.length--;
    return slice_tail(source, '/');
}

static int compare_to_entry(const void *entry, const void *item)
{
    const Entry *const other = (*(Archive *const *)item)->entry;
    return ((const Entry *)entry > other) - ((const Entry *)entry < other);
}

const Archive *archive_nested(const Archive *archive, const Entry *entry)
{
    const GPtrArray *const nested = archive->nested;
    Archive *const *const found =
        nested->len ? bsearch(entry, nested->pdata, nested->len, sizeof(void *), compare_to_entry)
                    : NULL;
    return found ? *found : NULL;
}
