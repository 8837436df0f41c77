/* The readers of JDK images and zips. The seeds decide which of the two a run explores. */
#include "fuzz/target.h"
#include "input/entry.h"
#include "input/scan.h"
#include "input/sniff.h"

/* Many entries can share one large run of bytes, which is slow without being a fault. */
enum { MOST_ENTRIES = 64 };

static void exercise_entry(const Entry *entry)
{
    g_auto(EntryData) data = {0};
    g_autoptr(GError) error = NULL;
    g_assert_true(entry_read(entry, &data, &error) == (error == NULL));
    entry_kind(entry);
    entry_is_loaded(entry, 17);
    const Entry *found = container_find(entry->container, entry->name);
    g_assert_nonnull(found);
    g_assert_cmpstr(found->name, ==, entry->name);
}

static void visit(const ScanClass *item, G_GNUC_UNUSED void *user)
{
    g_autofree char *source = entry_source(item->entry);
    g_string_append(item->out, source);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* Anything else would spend its time in libmagic. */
    if (sniff_magic(bytes, size) == MAGIC_NONE)
        return -1;
    g_autoptr(GBytes) input = g_bytes_new_static(bytes, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    const bool opened = inputs_add_bytes(inputs, "fuzz", input, &error);
    g_assert_true(opened == (error == NULL));
    if (!opened)
        return 0;
    const Container *container = inputs_get(inputs, 0)->container;
    size_t count = container->count;
    for (size_t i = 0; i < MIN(count, MOST_ENTRIES); i++)
        exercise_entry(&container->entries[i]);
    if (count <= MOST_ENTRIES)
        scan_inputs(inputs, &(Scan){.visit = visit, .threads = 1});
    return 0;
}
