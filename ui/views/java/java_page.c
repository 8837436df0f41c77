#include "ui/views/java/java_page.h"

#include "classfile/skim.h"
#include "input/open_class.h"
#include "ui/core/program.h"

/* Nearly every class is ready by then, and so is never seen to arrive. */
enum { PATIENCE_US = 80 * 1000, PREVIEW_PATIENCE_US = 1000 };

/* A method of this size takes longer than a key should, so the key does not wait for it. */
enum { HUGE_CODE_BYTES = 12000 };

typedef struct {
    Loader *loader;
    const Entry *entry;
    bool shows_made_up;
    uint32_t edit_count;
    JavaPage *page;
} Order;

struct JavaCache {
    Job *job;
    Order *order; /* the job's */
};

/* A block is the lines that are indented further, with its closing brace unless more follows that.
 */
static void find_blocks(JavaPage *page)
{
    JavaLine *const lines = (JavaLine *)(void *)page->lines->data;
    const char *const text = page->java->text->str;
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < page->lines->len; i++) {
        if (lines[i].end == lines[i].start)
            continue;
        const char *const first = text + lines[i].start + lines[i].indent;
        if (*first == '}' && open->len > 0) {
            lines[g_array_index(open, uint32_t, open->len - 1)].last =
                i - (first + 1 < text + lines[i].end);
            g_array_set_size(open, open->len - 1);
        }
        if (text[lines[i].end - 1] == '{' &&
            !g_str_has_prefix(first + 2 * (*first == TEXT_MARK), "//"))
            g_array_append_val(open, i);
    }
}

static JavaPage *page_new(JavaText *java)
{
    JavaPage *const page = g_rc_box_new(JavaPage);
    *page = (JavaPage){java, g_array_new(FALSE, FALSE, sizeof(JavaLine))};
    const char *const text = java->text->str;
    for (uint32_t start = 0; start < java->text->len;) {
        const JavaLine line = {start, start + (uint32_t)strcspn(text + start, "\n"),
                               (uint32_t)strspn(text + start, " "), page->lines->len};
        g_array_append_val(page->lines, line);
        start = line.end + 1;
    }
    find_blocks(page);
    return page;
}

void java_page_clear(void *page)
{
    java_text_free(((JavaPage *)page)->java);
    g_array_unref(((JavaPage *)page)->lines);
}

uint32_t java_line_at(const JavaPage *page, uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = page->lines->len; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        *(java_line(page, middle)->start <= offset ? &low : &high) = middle;
    }
    return low;
}

Marked java_line_text(const JavaPage *page, uint32_t number)
{
    const JavaLine *const line = java_line(page, number);
    const char *const text = page->java->text->str;
    return (Marked){text + line->start + line->indent, text + line->end, STYLE_PLAIN, 0};
}

uint32_t java_span_at(const JavaPage *page, uint32_t offset)
{
    const JavaText *const java = page->java;
    uint32_t span = 0;
    for (uint32_t high = java->spans->len; high - span > 1;) {
        const uint32_t middle = span + (high - span) / 2;
        *(java_span(java, middle)->start <= offset ? &span : &high) = middle;
    }
    while (span > 0 && java_span(java, span)->end <= offset)
        span = java_span(java, span)->parent;
    return span;
}

static bool make_page(Job *job, void *data)
{
    Order *const order = data;
    g_autoptr(Decompiler) decompiler = decompiler_new(order->loader);
    g_auto(OpenClass) open = {0};
    const Entry *const top = open_class(order->entry, &open)
                                 ? decompiler_top(decompiler, order->entry, open.cls)
                                 : order->entry;
    g_autoptr(Unit) unit = decompile(
        decompiler, top, (DecompileOptions){order->shows_made_up, &job_progress(job)->cancel});
    if (unit)
        order->page = page_new(java_text_new(unit, TEXT_MARKED, (JavaOptions){.has_spans = true}));
    return unit || !job_progress(job)->cancel;
}

static void order_free(void *data)
{
    Order *const order = data;
    if (order->page)
        g_rc_box_release_full(order->page, java_page_clear);
    g_free(order);
}

void java_cache_free(JavaCache *cache)
{
    job_free(cache->job);
    g_free(cache);
}

static bool serves(Explorer *explorer, const JavaCache *cache, const Entry *entry)
{
    const Order *const order = cache->order;
    const JobState state = job_state(cache->job);
    if (!order || state == JOB_STOPPED || order->shows_made_up != explorer->shows_made_up ||
        order->edit_count != program_edit_count(explorer))
        return false;
    return order->entry == entry ||
           (state == JOB_DONE && order->page && java_part_of(order->page->java, entry, NULL));
}

static bool has_huge_method(const ClassFile *cls)
{
    SkimMember method;
    for (SkimList list = skim_class(cls).methods; skim_next_member(cls, &list, &method);) {
        if (skim_attribute(cls, method.attributes, F_CODE).length > HUGE_CODE_BYTES)
            return true;
    }
    return false;
}

JavaPage *java_page_of(Explorer *explorer, const Document *document, bool starts)
{
    static const JobType DECOMPILING = {NULL, make_page, NULL, order_free};
    if (!explorer->java_cache)
        explorer->java_cache = g_new0(JavaCache, 1);
    JavaCache *const cache = explorer->java_cache;
    if (!document->entry || !serves(explorer, cache, document->entry)) {
        if (!starts || !document->entry)
            return NULL;
        job_free(cache->job);
        cache->order = g_memdup2(&(Order){program_loader(explorer), document->entry,
                                          explorer->shows_made_up, program_edit_count(explorer)},
                                 sizeof(Order));
        cache->job = job_start(explorer, &DECOMPILING, cache->order);
        /* A list must not wait for the lines between the instructions that it previews. */
        const Scene *const scene = &explorer->scene;
        const bool is_preview = scene->views[SLOT_LIST] && scene->shown != SLOT_JAVA;
        if (!document->cls || !has_huge_method(document->cls))
            job_wait(cache->job, is_preview ? PREVIEW_PATIENCE_US : PATIENCE_US);
    }
    return job_state(cache->job) == JOB_DONE ? cache->order->page : NULL;
}

bool java_page_is_coming(const Explorer *explorer)
{
    return explorer->java_cache && job_state(explorer->java_cache->job) == JOB_RUNNING;
}

bool java_page_wait(Explorer *explorer, int64_t microseconds)
{
    if (java_page_is_coming(explorer))
        job_wait(explorer->java_cache->job, microseconds);
    return !java_page_is_coming(explorer);
}
