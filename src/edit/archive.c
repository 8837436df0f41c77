/* libzip would rewrite every header and drop a launch script, so the records are patched here. */
#include "edit/archive.h"

#include "edit/draft/draft.h"
#include "edit/folders.h"
#include "input/zip/record.h"

enum { COPY_BYTES = 256 << 10 };

typedef struct {
    ZipRecord record; /* in the central directory */
    uint64_t start;   /* of its local header */
    const Replacement *replacement;
} Item;

typedef struct {
    Container *zip;
    ZipExtent extent;
    Sink sink;
    void *target;
    uint64_t written;
    uint8_t *scratch;
    GError **error;
} Copy;

static bool refuse_large(const Copy *copy)
{
    return refuse(copy->error, "%s: the copy would pass 4 GB, which its records cannot hold",
                  copy->zip->source);
}

static bool refuse_layout(const Copy *copy)
{
    return refuse(copy->error, "%s: its entries overlap or are damaged, so it cannot be copied",
                  copy->zip->source);
}

static bool put(Copy *copy, const void *bytes, size_t size)
{
    copy->written += size;
    return copy->sink(copy->target, bytes, size, copy->error);
}

static bool put_range(Copy *copy, uint64_t start, uint64_t end)
{
    for (size_t part = 0; start < end; start += part) {
        part = MIN(end - start, COPY_BYTES);
        if (!container_read_raw(copy->zip, start, copy->scratch, part, copy->error) ||
            !put(copy, copy->scratch, part))
            return false;
    }
    return true;
}

static bool is_dropped(const Item *item)
{
    return item->replacement && !item->replacement->name && !item->replacement->packed;
}

static bool put_record(Copy *copy, const ZipRecord *record, const Replacement *with)
{
    uint64_t flags = zip_get(record->flags, 2);
    if (with && with->packed) {
        flags &= ~(uint64_t)FLAG_DESCRIPTOR;
        zip_set(record->crc, 4, with->crc);
        if (!zip_record_set(record, ZIP_FULL_SIZE, with->size) ||
            !zip_record_set(record, ZIP_PACKED_SIZE, g_bytes_get_size(with->packed)))
            return refuse_large(copy);
    }
    const char *const name = with ? with->name : NULL;
    zip_set(record->flags, 2, flags | (name && !g_str_is_ascii(name) ? FLAG_UTF8 : 0));
    if (!name)
        return put(copy, record->start, record->size);
    if (strlen(name) > UINT16_MAX)
        return refuse(copy->error, "an entry's name would pass 65,535 bytes");
    const size_t fixed = (size_t)(record->name - record->start);
    zip_set(record->name_length, 2, strlen(name));
    return put(copy, record->start, fixed) && put(copy, name, strlen(name)) &&
           put(copy, record->name + record->name_size, record->size - fixed - record->name_size);
}

/* `end` is where the next entry starts. */
static bool put_replaced(Copy *copy, const Item *item, uint64_t end)
{
    ZipRecord header;
    if (!container_read_raw(copy->zip, item->start, copy->scratch, LOCAL_SIZE, copy->error))
        return false;
    if (!zip_record_read(copy->scratch, LOCAL_SIZE, ZIP_LOCAL, &header) ||
        item->start + header.size > end)
        return refuse_layout(copy);
    if (!container_read_raw(copy->zip, item->start, copy->scratch, header.size, copy->error) ||
        !put_record(copy, &header, item->replacement))
        return false;
    GBytes *const packed = item->replacement->packed;
    return packed ? put(copy, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed))
                  : put_range(copy, item->start + header.size, end);
}

static int compare_starts(const void *a, const void *b)
{
    const uint64_t first = (*(const Item *const *)a)->start;
    const uint64_t second = (*(const Item *const *)b)->start;
    return (first > second) - (first < second);
}

/* Writes all before the directory, each run of untouched entries in one go. */
static bool put_entries(Copy *copy, GArray *items)
{
    g_autoptr(GPtrArray) order = g_ptr_array_sized_new(items->len);
    for (guint i = 0; i < items->len; i++)
        g_ptr_array_add(order, &g_array_index(items, Item, i));
    g_ptr_array_sort(order, compare_starts);
    uint64_t done = 0;
    for (guint i = 0; i < order->len; i++) {
        const Item *const item = order->pdata[i];
        const uint64_t end =
            i + 1 < order->len ? ((Item *)order->pdata[i + 1])->start : copy->extent.directory;
        if (end <= item->start ||
            end - item->start < zip_record_get(&item->record, ZIP_PACKED_SIZE))
            return refuse_layout(copy);
        const uint64_t start = copy->written + item->start - done;
        if (!zip_record_set(&item->record, ZIP_OFFSET, start - copy->extent.base))
            return refuse_large(copy);
        if (!item->replacement)
            continue;
        if (!put_range(copy, done, item->start) ||
            (!is_dropped(item) && !put_replaced(copy, item, end)))
            return false;
        done = end;
    }
    return put_range(copy, done, copy->extent.directory);
}

/* Writes a record of an addition, whose local header is at `start`. */
static bool put_new_record(Copy *copy, ZipRecordKind kind, const Replacement *addition,
                           uint64_t start)
{
    enum {
        ZIP_VERSION = 20,
        DATE = 2 << 5 | 1
    }; /* 1 February 1980, so that a copy is repeatable */
    uint8_t bytes[CENTRAL_SIZE] = {'P', 'K', kind == ZIP_LOCAL ? 3 : 1, kind == ZIP_LOCAL ? 4 : 2,
                                   ZIP_VERSION};
    ZipRecord record;
    zip_record_read(bytes, sizeof bytes, kind, &record);
    /* Both kinds have the version, flags, method, time, date and CRC in a row. */
    zip_set(record.flags - 2, 2, ZIP_VERSION);
    zip_set(record.flags + 2, 2, addition->size > 0 ? METHOD_DEFLATED : METHOD_STORED);
    zip_set(record.crc - 2, 2, DATE);
    if (kind == ZIP_CENTRAL && !zip_record_set(&record, ZIP_OFFSET, start - copy->extent.base))
        return refuse_large(copy);
    return put_record(copy, &record, addition);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const Item *)a)->replacement->name, ((const Item *)b)->replacement->name);
}

/* As Item, by name. */
static GArray *list_additions(const Container *zip, GHashTable *replacements)
{
    GArray *const additions = g_array_new(FALSE, FALSE, sizeof(Item));
    GHashTableIter all;
    g_hash_table_iter_init(&all, replacements);
    for (void *value = NULL; g_hash_table_iter_next(&all, NULL, &value);) {
        const Item item = {.replacement = value};
        if (item.replacement->added.container == zip)
            g_array_append_val(additions, item);
    }
    g_array_sort(additions, compare_names);
    return additions;
}

static bool put_additions(Copy *copy, GArray *additions)
{
    for (guint i = 0; i < additions->len; i++) {
        Item *const item = &g_array_index(additions, Item, i);
        if (i > 0 && compare_names(item - 1, item) == 0)
            return refuse(copy->error, "%s would be added twice", item->replacement->name);
        item->start = copy->written;
        const Slice packed = slice_of_bytes(item->replacement->packed);
        if (!put_new_record(copy, ZIP_LOCAL, item->replacement, item->start) ||
            !put(copy, packed.data, packed.length))
            return false;
    }
    return true;
}

/* Sets a field of the end record, unless it defers to the zip64 one. */
static void set_end(uint8_t *field, unsigned width, uint64_t value)
{
    const uint64_t most = width == 2 ? UINT16_MAX : UINT32_MAX;
    if (zip_get(field, width) != most)
        zip_set(field, width, MIN(value, most));
}

/* `tail` is all that followed the old directory; the new one started at `start`. */
static bool put_end(Copy *copy, uint8_t *tail, size_t size, uint64_t start, uint64_t count)
{
    const uint64_t directory_size = copy->written - start;
    const uint64_t offset = start - copy->extent.base;
    ZipEnd ends;
    if (!zip_end_read(tail, size, &ends))
        return refuse_layout(copy);
    uint8_t wide[END64_SIZE + LOCATOR_SIZE] = {'P',
                                               'K',
                                               6,
                                               6,
                                               END64_SIZE - 12,
                                               [12] = 45,
                                               [14] = 45,
                                               [END64_SIZE] = 'P',
                                               'K',
                                               6,
                                               7,
                                               [END64_SIZE + LOCATOR_SIZE - 4] = 1};
    const bool widens = !ends.end64 && count > UINT16_MAX;
    if (widens)
        ends = (ZipEnd){wide, wide + END64_SIZE, ends.end};
    if (ends.end64) {
        zip_set(ends.end64 + END64_COUNT_ON_DISK, 8, count);
        zip_set(ends.end64 + END64_COUNT, 8, count);
        zip_set(ends.end64 + END64_DIRECTORY_SIZE, 8, directory_size);
        zip_set(ends.end64 + END64_DIRECTORY_OFFSET, 8, offset);
        zip_set(ends.locator + LOCATOR_END64_OFFSET, 8, offset + directory_size);
    } else if (offset >= UINT32_MAX) {
        return refuse_large(copy);
    }
    set_end(ends.end + END_COUNT_ON_DISK, 2, count);
    set_end(ends.end + END_COUNT, 2, count);
    set_end(ends.end + END_DIRECTORY_SIZE, 4, directory_size);
    set_end(ends.end + END_DIRECTORY_OFFSET, 4, offset);
    return (!widens || put(copy, wide, sizeof wide)) && put(copy, tail, size);
}

static Slice old_name(const Item *item)
{
    return (Slice){item->record.name, (uint32_t)item->record.name_size};
}

static Slice new_name(const Item *item)
{
    if (is_dropped(item))
        return (Slice){NULL, 0};
    return item->replacement && item->replacement->name ? slice_of(item->replacement->name)
                                                        : old_name(item);
}

static void follow_with_folders(Container *zip, GArray *items, GHashTable *replacements)
{
    static const Replacement DROPPED = {0};
    g_auto(Folders) folders = folders_new();
    g_autoptr(GArray) all = list_additions(zip, replacements);
    g_array_append_vals(all, items->data, items->len);
    for (guint i = 0; i < all->len; i++) {
        const Item *const item = &g_array_index(all, Item, i);
        folders_note(&folders, old_name(item), new_name(item));
    }
    for (guint i = 0; i < items->len; i++) {
        Item *const item = &g_array_index(items, Item, i);
        if (folders_is_emptied(&folders, old_name(item)))
            item->replacement = &DROPPED;
    }
    g_autoptr(GPtrArray) missing = folders_missing(&folders);
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    for (guint i = 0; i < missing->len; i++) {
        Replacement *const folder =
            replacement_new_entry(zip, slice_dup(*(const Slice *)missing->pdata[i]), nothing);
        g_hash_table_insert(replacements, &folder->added, folder);
    }
}

static bool put_archive(Copy *copy, GHashTable *replacements, uint8_t *directory, size_t size)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(Item));
    size_t at = 0;
    for (ZipRecord record; zip_record_read(directory + at, size - at, ZIP_CENTRAL, &record);
         at += record.size) {
        if (record.size > size - at)
            return refuse_layout(copy);
        const Item item = {record, copy->extent.base + zip_record_get(&record, ZIP_OFFSET), NULL};
        g_array_append_val(items, item);
    }
    for (size_t i = 0; i < copy->zip->count; i++) {
        const Entry *const entry = &copy->zip->entries[i];
        if (entry->index >= items->len)
            return refuse_layout(copy);
        g_array_index(items, Item, entry->index).replacement =
            g_hash_table_lookup(replacements, entry);
    }
    follow_with_folders(copy->zip, items, replacements);
    g_autoptr(GArray) additions = list_additions(copy->zip, replacements);
    if (!put_entries(copy, items) || !put_additions(copy, additions))
        return false;
    const uint64_t start = copy->written;
    uint64_t count = additions->len;
    for (guint i = 0; i < items->len; i++) {
        const Item *const item = &g_array_index(items, Item, i);
        count += !is_dropped(item);
        if (!is_dropped(item) && !put_record(copy, &item->record, item->replacement))
            return false;
    }
    for (guint i = 0; i < additions->len; i++) {
        const Item *const item = &g_array_index(additions, Item, i);
        if (!put_new_record(copy, ZIP_CENTRAL, item->replacement, item->start))
            return false;
    }
    return put_end(copy, directory + at, size - at, start, count);
}

static bool append(void *buffer, const void *bytes, size_t size, GError **error)
{
    return buffer_append(buffer, bytes, size, error);
}

/* Gives a replacement to each entry of `zip` that is an archive with changes inside. */
static bool replace_nested(const Container *zip, GHashTable *replacements, GError **error)
{
    g_autoptr(GList) entries = g_hash_table_get_keys(replacements);
    for (const GList *link = entries; link; link = link->next) {
        Container *inner = ((const Entry *)link->data)->container;
        const Entry *holder = inner->parent;
        while (holder && holder->container != zip) {
            inner = holder->container;
            holder = inner->parent;
        }
        if (!holder || g_hash_table_contains(replacements, holder))
            continue;
        g_auto(Buffer) buffer = {0};
        if (!archive_write(inner, replacements, append, &buffer, error))
            return false;
        g_autoptr(GBytes) content = buffer_steal(&buffer);
        g_autoptr(Packer) packer = packer_new();
        g_hash_table_insert(replacements, (void *)holder,
                            replacement_new(holder, NULL, content, packer));
    }
    return true;
}

bool archive_write(Container *zip, GHashTable *replacements, Sink sink, void *target,
                   GError **error)
{
    g_autofree uint8_t *scratch = g_malloc(COPY_BYTES);
    Copy copy = {zip, zip->extent, sink, target, 0, scratch, error};
    if (g_hash_table_size(replacements) == 0)
        return put_range(&copy, 0, copy.extent.size);
    const size_t size = copy.extent.size - copy.extent.directory;
    g_auto(Buffer) directory = {0};
    return replace_nested(zip, replacements, error) && buffer_reserve(&directory, size, error) &&
           container_read_raw(zip, copy.extent.directory, directory.data, size, error) &&
           put_archive(&copy, replacements, directory.data, size);
}
