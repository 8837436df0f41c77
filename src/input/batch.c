#include "input/batch.h"

#include "input/describe.h"
#include "input/error.h"
#include "input/limits.h"
#include "input/sniff.h"

/* Up to this size, inflating a whole entry costs no more than inflating its head. */
enum { SMALL_ENTRY_BYTES = 16 << 10, KEPT_TEXT_BYTES = 4 << 20, HEAD_BYTES = 512 };

Batch *batch_new(void)
{
    Batch *batch = g_new0(Batch, 1);
    batch->text = g_string_new(NULL);
    return batch;
}

void batch_free(Batch *batch)
{
    g_string_free(batch->text, TRUE);
    g_free(batch);
}

size_t batch_fill(Batch *batch, const Entry *const *entries, size_t count)
{
    count = MIN(count, BATCH_ENTRIES);
    for (uint64_t bytes = 0; batch->count < count && bytes < BATCH_BYTES; batch->count++) {
        batch->items[batch->count] = (BatchItem){.entry = entries[batch->count]};
        bytes += MIN(entries[batch->count]->size, BATCH_BYTES);
    }
    return batch->count;
}

static bool path_is_selected(const Visitor *visitor, const Entry *entry)
{
    return !visitor->filter || inputs_selects_class(visitor->filter, entry, NULL, 0);
}

static void fail_item(const Visitor *visitor, BatchItem *item, GError *error)
{
    item->error = error;
    if (entry_guess_kind(item->entry) == ENTRY_ARCHIVE || path_is_selected(visitor, item->entry))
        item->kind = ITEM_RESULT;
}

/* Settles an item that is no class; returns whether it is one. */
static bool sort_item(const Batch *batch, BatchItem *item, const uint8_t *bytes, size_t size)
{
    EntryKind kind = sniff_entry(item->entry, bytes, size);
    if (kind == ENTRY_ARCHIVE) {
        item->kind = ITEM_ARCHIVE;
    } else if (kind == ENTRY_RESOURCE && batch->named) {
        g_autofree char *refusal = describe_refusal(bytes, size);
        input_fail(&item->error, INPUT_ERROR_FORMAT, "%s", refusal);
        entry_blame(item->entry, &item->error);
        item->kind = ITEM_RESULT;
    }
    return kind == ENTRY_CLASS;
}

/* A large entry shows its head first, unless its name says that it will be needed whole. */
static bool needs_loading(const Batch *batch, const Visitor *visitor, BatchItem *item)
{
    const Entry *entry = item->entry;
    /* jlink names every class after its this_class, so an image can be filtered unread. */
    if (entry->container->kind == CONTAINER_IMAGE && !path_is_selected(visitor, entry))
        return false;
    if (entry->size <= SMALL_ENTRY_BYTES ||
        (entry->size <= LIMIT_CLASS_BYTES && entry_guess_kind(entry) == ENTRY_CLASS))
        return true;
    GError *error = NULL;
    g_autoptr(GBytes) head = entry_read_head(entry, HEAD_BYTES, &error);
    if (!head)
        fail_item(visitor, item, error);
    return head && sort_item(batch, item, g_bytes_get_data(head, NULL), g_bytes_get_size(head));
}

static void visit_bytes(Batch *batch, Visitor *visitor, BatchItem *item, const uint8_t *bytes,
                        size_t size)
{
    if (!sort_item(batch, item, bytes, size) ||
        (visitor->filter && !inputs_selects_class(visitor->filter, item->entry, bytes, size)))
        return;
    item->kind = ITEM_RESULT;
    item->problem = g_steal_pointer(&visitor->reader.problem);
    item->text_start = batch->text->len;
    ScanClass visited = {item->entry, bytes, size, item->problem, batch->text};
    item->value = visitor->scan->visit(&visited, visitor->state, visitor->scan->user);
    item->text_length = batch->text->len - item->text_start;
}

static bool visit_recalled(Batch *batch, Visitor *visitor, BatchItem *item)
{
    const Scan *scan = visitor->scan;
    g_autoptr(GBytes) bytes = scan->recall ? scan->recall(item->entry, scan->user) : NULL;
    if (!bytes)
        return false;
    g_clear_pointer(&visitor->reader.problem, g_free);
    visit_bytes(batch, visitor, item, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    return true;
}

static void visit_item(Batch *batch, Visitor *visitor, BatchItem *item, Load *load)
{
    const Buffer *bytes = &visitor->reader.bytes;
    /* Asked again, as visiting its neighbours may have read it since it was fetched. */
    if (!load->error && visit_recalled(batch, visitor, item))
        return;
    if (load_finish(load, &visitor->reader))
        visit_bytes(batch, visitor, item, bytes->data, bytes->size);
    else
        fail_item(visitor, item, load->error);
}

void batch_visit(Batch *batch, Visitor *visitor)
{
    Load loads[BATCH_ENTRIES];
    BatchItem *loaded[BATCH_ENTRIES];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++) {
        if (!visit_recalled(batch, visitor, &batch->items[i]) &&
            needs_loading(batch, visitor, &batch->items[i])) {
            loads[count] = (Load){.entry = batch->items[i].entry, .as_class = true};
            loaded[count++] = &batch->items[i];
        }
    }
    loads_fetch(loads, count, &visitor->reader);
    for (size_t i = 0; i < count; i++)
        visit_item(batch, visitor, loaded[i], &loads[i]);
}

void batch_reset(Batch *batch, GDestroyNotify value_free)
{
    for (size_t i = 0; i < batch->count; i++) {
        BatchItem *item = &batch->items[i];
        g_clear_error(&item->error);
        g_free(item->problem);
        if (item->value && value_free)
            value_free(item->value);
    }
    batch->count = 0;
    batch->done = false;
    g_string_truncate(batch->text, 0);
    if (batch->text->allocated_len > KEPT_TEXT_BYTES) {
        g_string_free(batch->text, TRUE);
        batch->text = g_string_new(NULL);
    }
}
