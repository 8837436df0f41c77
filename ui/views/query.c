#include "ui/views/query.h"

#include "base/lock.h"
#include "classfile/link.h"
#include "input/scan.h"
#include "present/reports/hit.h"
#include "present/text/escape.h"

enum { SCREENFUL = 60, PATIENCE_US = 2000 };

/* A small class can refer to 64 KB of text very often. Once its rows have taken CLASS_BYTES, the
 * rest are cut short; each still leads to the whole text. */
enum { CLASS_BYTES = 8 << 20, ROW_BYTES = 64 << 10, SHORT_ROW_BYTES = 200 };

struct Query {
    Inputs *inputs;
    GPtrArray *searches;
    GPtrArray *printers;     /* one a search */
    const UsageIndex *index; /* to pick the classes to read, or NULL */
    Job *job, *running;      /* the same, as the main thread and its own know it */
    GStringChunk *texts;
    pthread_mutex_t lock; /* guards `hits` */
    GArray *hits;
};

/* One class's hits. Their texts go to the scan's: for each, the holder and the subject, with NULs.
 */
typedef struct {
    const Query *query;
    uint32_t search;
    GString *out;
    size_t start; /* of this class's texts in `out` */
    GArray **hits;
} Finder;

const Node *hit_member(const ClassFile *cls, const Hit *hit)
{
    const Node *const table =
        node_child(cls, class_root(cls), hit->in_method ? F_METHODS : F_FIELDS);
    return hit->member >= 0 ? node_nth(cls, table, (uint32_t)hit->member) : NULL;
}

const Node *hit_node(const ClassFile *cls, const Hit *hit)
{
    const Node *const member = hit_member(cls, hit);
    if (hit->member >= 0 && (!member || hit->distance == 0))
        return member;
    if (hit->pc < 0)
        return node_at_offset(cls, (member ? member->offset : cls->pool_end) + hit->distance);
    const Node *const instruction = link_instruction(cls, member, hit->pc);
    return instruction ? instruction : member;
}

static void keep_hit(const Finder *finder, Hit hit)
{
    if (!*finder->hits)
        *finder->hits = g_array_new(FALSE, FALSE, sizeof(Hit));
    g_array_append_val(*finder->hits, hit);
}

static void add_hit(const ClassFile *cls, const Use *use, void *data)
{
    const Finder *const finder = data;
    const Search *const search = finder->query->searches->pdata[finder->search];
    const Hit hit = {.member = use->holder_offset ? use->holder_position : -1,
                     .pc = use->pc,
                     .distance =
                         use->offset - (use->holder_offset ? use->holder_offset : cls->pool_end),
                     .line = use->line,
                     .search = (uint8_t)search->kind,
                     .kind = (uint8_t)use->kind,
                     .in_method = use->in_method};
    keep_hit(finder, hit);
    Text text = text_on(finder->out, TEXT_MARKED);
    if (finder->out->len - finder->start > CLASS_BYTES)
        text.longest = SHORT_ROW_BYTES;
    text.enough = finder->out->len + MIN(text.longest, ROW_BYTES);
    hit_holder(&text, cls, use, NAMES_SIMPLE);
    text_char(&text, '\0');
    hit_subject(&text, finder->query->printers->pdata[finder->search], cls, use, NAMES_SIMPLE);
    text_char(&text, '\0');
}

static void visit(const ScanClass *item, void *data)
{
    const Query *const query = data;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    for (Finder finder = {query, 0, item->out, item->out->len, item->result};
         finder.search < query->searches->len; finder.search++)
        search_class(query->searches->pdata[finder.search], cls, add_hit, &finder, NULL);
}

static void add_resource_hit(const ResourceHit *hit, void *data)
{
    const Finder *const finder = data;
    if (finder->out->len - finder->start > CLASS_BYTES)
        return;
    keep_hit(finder, (Hit){.member = -1, .pc = -1, .line = hit->line, .in_resource = true});
    Text text = text_on(finder->out, TEXT_MARKED);
    const Slice path = slice_of(hit->entry->name);
    text_name(&text, STYLE_PLAIN, hit->line > 0 ? slice_tail(path, '/') : path);
    text_char(&text, '\0');
    text_name(&text, STYLE_STRING, hit->text);
    text_char(&text, '\0');
}

static void visit_resource(const ScanClass *item, void *data)
{
    const Query *const query = data;
    for (Finder finder = {query, 0, item->out, item->out->len, item->result};
         finder.search < query->searches->len; finder.search++)
        search_resource(query->searches->pdata[finder.search], item->entry, item->bytes,
                        add_resource_hit, &finder, NULL);
}

static void hits_clear(void *result)
{
    g_clear_pointer((GArray **)result, g_array_unref);
}

static bool deliver(const ScanResult *scanned, void *data)
{
    Query *const query = data;
    GArray *const hits = *(GArray **)scanned->result;
    if (!hits)
        return true;
    const char *holder = scanned->text;
    for (uint32_t i = 0; i < hits->len; i++) {
        Hit *const hit = &g_array_index(hits, Hit, i);
        const char *const subject = holder + strlen(holder) + 1;
        hit->entry = scanned->entry;
        hit->holder = i > 0 && g_str_equal(hit[-1].holder, holder)
                          ? hit[-1].holder
                          : g_string_chunk_insert(query->texts, holder);
        hit->subject = g_string_chunk_insert_const(query->texts, subject);
        holder = subject + strlen(subject) + 1;
    }
    LOCK_SCOPE(&query->lock);
    if (g_array_append_vals(query->hits, hits->data, hits->len)->len >= SCREENFUL)
        job_nudge(query->running);
    return true;
}

static bool work(Job *job, void *data)
{
    Query *const query = data;
    query->running = job;
    g_autoptr(GPtrArray) candidates =
        query->index ? search_candidates(query->searches->pdata[0], query->index) : NULL;
    /* Among those, hits come at once, and drawing them must not wait. */
    const unsigned threads = candidates ? threads_sparing_a_core() : 0;
    return scan_inputs(query->inputs,
                       &(Scan){visit, deliver, sizeof(GArray *), hits_clear,
                               .visit_resource = visit_resource, .user = query, .threads = threads,
                               .progress = job_progress(job), .entries = candidates});
}

/* The first search goes ahead of the index, which then makes the later ones quick. */
static void finish(Explorer *explorer, Job *job, void *data G_GNUC_UNUSED)
{
    if (!job_progress(job)->cancel)
        program_want_index(explorer, 0);
}

static void destroy(void *data)
{
    Query *const query = data;
    pthread_mutex_destroy(&query->lock);
    g_ptr_array_unref(query->printers);
    g_ptr_array_unref(query->searches);
    g_string_chunk_free(query->texts);
    g_array_unref(query->hits);
    g_free(query);
}

Query *query_start(Explorer *explorer, GPtrArray *searches)
{
    static const JobType SEARCHING = {"searching", work, finish, destroy};
    Query *const query = g_new(Query, 1);
    *query = (Query){.inputs = explorer->inputs,
                     .searches = searches,
                     .printers = g_ptr_array_new_with_free_func((GDestroyNotify)hit_printer_free),
                     .texts = g_string_chunk_new(1 << 16),
                     .hits = g_array_new(FALSE, FALSE, sizeof(Hit))};
    pthread_mutex_init(&query->lock, NULL);
    for (uint32_t i = 0; i < searches->len; i++)
        g_ptr_array_add(query->printers, hit_printer_new(searches->pdata[i]));
    query->index = searches->len == 1 ? program_index(explorer) : NULL;
    query->job = job_start(explorer, &SEARCHING, query);
    job_wait(query->job, PATIENCE_US);
    return query;
}

void query_free(Query *query)
{
    job_free(query->job);
}

Job *query_job(const Query *query)
{
    return query->job;
}

uint32_t query_count(Query *query)
{
    LOCK_SCOPE(&query->lock);
    return query->hits->len;
}

Hit query_hit(Query *query, uint32_t index)
{
    LOCK_SCOPE(&query->lock);
    return g_array_index(query->hits, Hit, index);
}
