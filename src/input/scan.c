/* Each container is one ordered map, and delivering a nested archive runs the map of that one. */
#include "input/scan.h"

#include "base/error.h"
#include "input/backend.h"
#include "input/describe.h"
#include "input/entry.h"
#include "input/limits.h"
#include "input/sniff.h"

/* Enough to make taking the locks cheap, and little enough to keep the waiting output small. */
enum { TURN_ENTRIES = 64, TURN_BYTES = 128 << 10 };

/* Up to this size, inflating a whole entry costs no more than inflating its head. */
enum { SMALL_ENTRY_BYTES = 16 << 10, HEAD_BYTES = 512 };

typedef enum { ITEM_SKIPPED, ITEM_RESULT, ITEM_ARCHIVE } ItemKind;

typedef struct {
    const Entry *entry;
    ItemKind kind;
    GError *error;
    char *problem;
    size_t text_start, text_length;
    uint64_t result[];
} Item;

typedef struct {
    void *state;
    Reader reader;
} Visitor;

/* One map of a scan. */
typedef struct {
    const Scan *scan;
    const Inputs *filter; /* NULL to visit every class */
    Progress *progress;
    Crew *crew;
    Visitor *visitors; /* one a thread */
    size_t item_size;
    const Entry *const *entries;
    size_t count;
    bool named; /* the user named these entries, so one that is no class is an error */
} Walk;

static bool path_is_selected(const Walk *walk, const Entry *entry)
{
    return !walk->filter || inputs_selects_class(walk->filter, entry, NULL);
}

static void fail_item(const Walk *walk, Item *item, GError *error)
{
    item->error = error;
    if (entry_guess_kind(item->entry) == ENTRY_ARCHIVE || path_is_selected(walk, item->entry))
        item->kind = ITEM_RESULT;
}

static void visit_item(const Walk *walk, const Turn *turn, Item *item, Slice bytes,
                       void (*visit)(const ScanClass *item, void *user))
{
    item->kind = ITEM_RESULT;
    item->text_start = turn->text->len;
    visit(&(ScanClass){item->entry, bytes, item->problem, turn->text, item->result,
                       walk->visitors[turn->thread].state},
          walk->scan->user);
    item->text_length = turn->text->len - item->text_start;
}

/* Settles an item that is no class; returns whether it is one. */
static bool sort_item(const Walk *walk, const Turn *turn, Item *item, Slice bytes)
{
    const EntryKind kind = sniff_entry(item->entry, bytes.data, bytes.length);
    if (kind == ENTRY_ARCHIVE) {
        item->kind = ITEM_ARCHIVE;
    } else if (kind == ENTRY_RESOURCE && walk->named) {
        g_autofree char *refusal = describe_refusal(bytes.data, bytes.length);
        fail(&item->error, FAIL_FORMAT, "%s", refusal);
        entry_blame(item->entry, &item->error);
        item->kind = ITEM_RESULT;
    } else if (kind == ENTRY_RESOURCE && walk->scan->visit_resource && !walk->filter) {
        visit_item(walk, turn, item, bytes, walk->scan->visit_resource);
    }
    return kind == ENTRY_CLASS;
}

/* A large entry shows its head first, unless its name says that it will be needed whole. */
static bool needs_loading(const Walk *walk, const Turn *turn, Item *item)
{
    const Entry *const entry = item->entry;
    /* jlink names every class after its this_class, so an image can be filtered unread. */
    if (entry->container->kind == CONTAINER_IMAGE && !path_is_selected(walk, entry))
        return false;
    if (entry->size <= SMALL_ENTRY_BYTES ||
        (entry->size <= LIMIT_CLASS_BYTES && entry_guess_kind(entry) == ENTRY_CLASS))
        return true;
    GError *error = NULL;
    g_autoptr(GBytes) head = entry_read_head(entry, HEAD_BYTES, &error);
    if (!head)
        fail_item(walk, item, error);
    return head && sort_item(walk, turn, item, slice_of_bytes(head));
}

static void visit_class(const Walk *walk, const Turn *turn, Item *item, Slice bytes)
{
    g_autoptr(ClassFile) cls = walk->filter ? class_open(bytes.data, bytes.length) : NULL;
    if (!walk->filter || inputs_selects_class(walk->filter, item->entry, cls))
        visit_item(walk, turn, item, bytes, walk->scan->visit);
}

/* Visits a class that is in memory already; false if it is not. */
static bool visit_held(const Walk *walk, const Turn *turn, Item *item)
{
    const Scan *const scan = walk->scan;
    g_autoptr(GBytes) recalled = scan->recall ? scan->recall(item->entry, scan->user) : NULL;
    GBytes *const edited = entry_overlay(item->entry);
    if (edited || recalled)
        visit_class(walk, turn, item, slice_of_bytes(edited ? edited : recalled));
    return edited || recalled;
}

static void visit_loaded(const Walk *walk, const Turn *turn, Item *item, Load *load)
{
    Reader *const reader = &walk->visitors[turn->thread].reader;
    /* Asked again, as visiting its neighbours may have read it since it was fetched. */
    if (!load->error && visit_held(walk, turn, item))
        return;
    if (!load_finish(load, reader)) {
        fail_item(walk, item, load->error);
        return;
    }
    const Slice bytes = {reader->bytes.data, (uint32_t)reader->bytes.size};
    if (sort_item(walk, turn, item, bytes)) {
        item->problem = g_steal_pointer(&reader->problem);
        visit_class(walk, turn, item, bytes);
    }
}

static size_t measure(size_t first, void *data)
{
    const Walk *const walk = data;
    size_t end = first;
    for (uint64_t bytes = 0; end < MIN(walk->count, first + TURN_ENTRIES) && bytes < TURN_BYTES;
         end++)
        bytes += MIN(walk->entries[end]->size, TURN_BYTES);
    return end - first;
}

static void work(const Turn *turn, void *data)
{
    const Walk *const walk = data;
    Load loads[TURN_ENTRIES];
    Item *loaded[TURN_ENTRIES];
    size_t count = 0;
    for (size_t i = 0; i < turn->count && !walk->progress->cancel; i++) {
        Item *const item = (void *)((char *)turn->results + i * walk->item_size);
        item->entry = walk->entries[turn->first + i];
        if (!visit_held(walk, turn, item) && needs_loading(walk, turn, item)) {
            loads[count] = (Load){.entry = item->entry, .as_class = true};
            loaded[count++] = item;
        }
    }
    loads_fetch(loads, count, &walk->visitors[turn->thread].reader);
    for (size_t i = 0; i < count; i++) {
        if (walk->progress->cancel)
            g_clear_error(&loads[i].error);
        else
            visit_loaded(walk, turn, loaded[i], &loads[i]);
    }
}

/* What an archive counts for until it is opened, so that progress does not go backwards then. */
static size_t guess_entries(const Entry *entry)
{
    enum { USUAL_ENTRY_BYTES = 2000 };
    return entry->size >= USUAL_ENTRY_BYTES && entry_guess_kind(entry) == ENTRY_ARCHIVE
               ? entry->size / USUAL_ENTRY_BYTES
               : 0;
}

static bool walk_container(const Walk *outer, const Container *container);

static bool deliver(void *result, const GString *text, void *data)
{
    const Walk *const walk = data;
    const Scan *const scan = walk->scan;
    Item *const item = result;
    Container *const nested = item->kind != ITEM_ARCHIVE ? NULL
                              : scan->streaming ? container_open_entry(item->entry, &item->error)
                                                : container_open_nested(item->entry, &item->error);
    if (item->entry)
        walk->progress->total -= guess_entries(item->entry);
    if (nested) {
        G_GNUC_UNUSED g_autoptr(Container) owned = scan->streaming ? nested : NULL;
        walk->progress->total += nested->count;
        return walk_container(walk, nested);
    }
    return item->kind == ITEM_SKIPPED || !scan->deliver ||
           scan->deliver(&(ScanResult){item->entry, item->error, item->problem,
                                       text->str + item->text_start, item->text_length,
                                       item->result},
                         scan->user);
}

static void clear(void *result, void *data)
{
    const Scan *const scan = ((const Walk *)data)->scan;
    Item *const item = result;
    g_clear_error(&item->error);
    g_free(item->problem);
    if (scan->result_clear)
        scan->result_clear(item->result);
}

static bool walk_entries(Walk walk, const Entry *const *entries, size_t count, bool named)
{
    walk.entries = entries;
    walk.count = count;
    walk.named = named;
    for (size_t i = 0; i < count; i++)
        walk.progress->total += guess_entries(entries[i]);
    return crew_map(walk.crew,
                    &(OrderedMap){count, walk.item_size, measure, work, deliver, clear, &walk});
}

static bool walk_container(const Walk *outer, const Container *container)
{
    g_autofree const Entry **entries = g_new(const Entry *, container->count);
    for (size_t i = 0; i < container->count; i++)
        entries[i] = &container->entries[i];
    return walk_entries(*outer, entries, container->count, false);
}

/* Single entries in a row share a map, so that they are spread over the threads too. */
static bool walk_inputs(const Walk *walk, const Input *inputs, size_t count)
{
    for (size_t i = 0; i < count; i++)
        walk->progress->total += inputs[i].entry ? 1 : inputs[i].container->count;
    g_autofree const Entry **singles = g_new(const Entry *, count);
    bool goes_on = true;
    for (size_t i = 0; i < count && goes_on;) {
        size_t found = 0;
        while (i < count && inputs[i].entry)
            singles[found++] = inputs[i++].entry;
        goes_on = found > 0 ? walk_entries(*walk, singles, found, true)
                            : walk_container(walk, inputs[i++].container);
    }
    return goes_on;
}

bool scan_inputs(Inputs *inputs, const Scan *scan)
{
    Progress unwatched = {0};
    Progress *const progress = scan->progress ? scan->progress : &unwatched;
    g_autoptr(Crew) crew = crew_new(scan->threads, progress);
    g_autofree Visitor *visitors = g_new0(Visitor, crew_size(crew));
    for (unsigned i = 0; i < crew_size(crew); i++)
        visitors[i].state = g_malloc0(scan->state_size);
    const Inputs *const filter = inputs_has_filter(inputs) && !scan->unfiltered ? inputs : NULL;
    const Walk walk = {scan, filter,   progress,
                       crew, visitors, sizeof(Item) + (scan->result_size + 7) / 8 * 8};
    const GPtrArray *const chosen = scan->entries;
    const size_t count = inputs_count(inputs);
    progress->total += chosen ? chosen->len : 0;
    const bool complete = chosen
                              ? walk_entries(walk, (const void *)chosen->pdata, chosen->len, false)
                              : walk_inputs(&walk, count ? inputs_get(inputs, 0) : NULL, count);
    for (unsigned i = 0; i < crew_size(crew); i++) {
        reader_clear(&visitors[i].reader);
        if (scan->state_clear)
            scan->state_clear(visitors[i].state, scan->user);
        g_free(visitors[i].state);
    }
    return complete;
}
