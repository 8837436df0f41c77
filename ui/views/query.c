#include "ui/views/query.h"

#include "base/lock.h"
#include "input/open_class.h"
#include "present/reports/hit.h"

enum { SCREENFUL = 60, PATIENCE_US = 8000, STEP_US = 250 };

/* A small class can refer to 64 KB of text very often. Once its rows have taken CLASS_BYTES, the
 * rest are cut short; each still leads to the whole text. */
enum { CLASS_BYTES = 8 << 20, ROW_BYTES = 64 << 10, SHORT_ROW_BYTES = 200 };

struct Query {
    Inputs *inputs;
    GPtrArray *searches;
    GPtrArray *printers; /* one a search */
    GPtrArray *entries;  /* the only ones that can have hits; NULL if any can */
    Job *job;
    GStringChunk *texts;
    const char *last_holder;
    pthread_mutex_t lock; /* guards `hits` */
    GArray *hits;
};

/* A class's hits travel between threads as text: each a Hit, then its two texts with their NULs. */
typedef struct {
    const Query *query;
    uint32_t search;
    GString *out;
    size_t start; /* of this class's hits in `out` */
} Packer;

static void pack_hit(const ClassFile *cls, const Use *use, void *data)
{
    const Packer *const packer = data;
    const Search *const search = packer->query->searches->pdata[packer->search];
    const Hit hit = {.offset = use->offset,
                     .pc = use->pc,
                     .line = use->line,
                     .search = (uint8_t)search->kind,
                     .kind = (uint8_t)use->kind,
                     .in_method = use->in_method};
    g_string_append_len(packer->out, (const char *)&hit, sizeof hit);
    Text text = text_on(packer->out, TEXT_MARKED);
    if (packer->out->len - packer->start > CLASS_BYTES)
        text.longest = SHORT_ROW_BYTES;
    text.enough = packer->out->len + MIN(text.longest, ROW_BYTES);
    hit_holder(&text, cls, use, NAMES_SIMPLE);
    text_char(&text, '\0');
    hit_subject(&text, packer->query->printers->pdata[packer->search], cls, use, NAMES_SIMPLE);
    text_char(&text, '\0');
}

static void pack_class(const Query *query, const ClassFile *cls, GString *out)
{
    for (Packer packer = {query, 0, out, out->len}; packer.search < query->searches->len;
         packer.search++)
        search_class(query->searches->pdata[packer.search], cls, pack_hit, &packer);
}

static void unpack(Query *query, const Entry *entry, const char *text, size_t length)
{
    for (const char *at = text; at < text + length;) {
        Hit hit;
        memcpy(&hit, at, sizeof hit);
        const char *const holder = at + sizeof hit;
        const char *const subject = holder + strlen(holder) + 1;
        at = subject + strlen(subject) + 1;
        if (g_strcmp0(query->last_holder, holder) != 0)
            query->last_holder = g_string_chunk_insert(query->texts, holder);
        hit.entry = entry;
        hit.holder = query->last_holder;
        hit.subject = g_string_chunk_insert_const(query->texts, subject);
        pthread_mutex_lock(&query->lock);
        g_array_append_val(query->hits, hit);
        pthread_mutex_unlock(&query->lock);
    }
}

static void *visit(const ScanClass *item, void *state G_GNUC_UNUSED, void *query)
{
    g_autoptr(ClassFile) cls = class_open(item->bytes, (uint32_t)item->size);
    pack_class(query, cls, item->out);
    return NULL;
}

static bool deliver(const ScanResult *result, void *query)
{
    if (result->length > 0)
        unpack(query, result->entry, result->text, result->length);
    return true;
}

static bool work(void *data, Progress *progress)
{
    Query *const query = data;
    if (!query->entries)
        return scan_inputs(query->inputs,
                           &(Scan){visit, deliver, .user = query, .progress = progress});
    g_autoptr(GString) packed = g_string_new(NULL);
    progress->total = query->entries->len;
    for (; progress->done < query->entries->len && !progress->cancel; progress->done++) {
        const Entry *const entry = query->entries->pdata[progress->done];
        g_auto(OpenClass) open = {0};
        if (!open_class(entry, &open))
            continue;
        pack_class(query, open.cls, g_string_truncate(packed, 0));
        unpack(query, entry, packed->str, packed->len);
    }
    return progress->done == query->entries->len;
}

Query *query_start(Explorer *explorer, GPtrArray *searches)
{
    Query *const query = g_new(Query, 1);
    *query = (Query){.inputs = explorer->inputs,
                     .searches = searches,
                     .printers = g_ptr_array_new_with_free_func((GDestroyNotify)hit_printer_free),
                     .texts = g_string_chunk_new(1 << 16),
                     .hits = g_array_new(FALSE, FALSE, sizeof(Hit))};
    pthread_mutex_init(&query->lock, NULL);
    for (uint32_t i = 0; i < searches->len; i++)
        g_ptr_array_add(query->printers, hit_printer_new(searches->pdata[i]));
    const Search *const first = searches->pdata[0];
    const UsageIndex *const index = program_index(explorer);
    if (index && searches->len == 1 &&
        (first->kind == SEARCH_USES || first->kind == SEARCH_ANNOTATION))
        query->entries = usage_index_users(index, first->target);

    query->job = job_start(explorer, "searching", work, query);
    const int64_t deadline = g_get_monotonic_time() + PATIENCE_US;
    while (job_wait(query->job, STEP_US) == JOB_RUNNING && query_count(query) < SCREENFUL &&
           g_get_monotonic_time() < deadline) {
    }
    return query;
}

void query_free(Query *query)
{
    job_free(query->job);
    pthread_mutex_destroy(&query->lock);
    g_ptr_array_unref(query->printers);
    g_ptr_array_unref(query->searches);
    g_clear_pointer(&query->entries, g_ptr_array_unref);
    g_string_chunk_free(query->texts);
    g_array_unref(query->hits);
    g_free(query);
}

Job *query_job(const Query *query)
{
    return query->job;
}

uint32_t query_count(Query *query)
{
    pthread_mutex_lock(&query->lock);
    const uint32_t count = query->hits->len;
    pthread_mutex_unlock(&query->lock);
    return count;
}

Hit query_hit(Query *query, uint32_t index)
{
    pthread_mutex_lock(&query->lock);
    const Hit hit = g_array_index(query->hits, Hit, index);
    pthread_mutex_unlock(&query->lock);
    return hit;
}
