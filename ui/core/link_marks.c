#include "ui/core/link_marks.h"

#include "classfile/link.h"
#include "link/check.h"
#include "present/reports/linkage.h"

static const char KEY[] = "linkage";
static const char WAITING[] = "Checking links…";

typedef struct {
    Document *document; /* for the main thread only */
    Slice bytes;
    /* Set last, and read first: ThreadSanitizer cannot see the pool's own lock. */
    const Entry *_Atomic entry;
    GPtrArray *findings;
    atomic_bool is_done;
} Job;

typedef struct {
    Explorer *explorer;
    Inputs *inputs;
    GThreadPool *thread;
    GQueue jobs;
    const Job *awaited;

    /* Set by the first job. */
    Checker *checker;
    GError *error;
    bool has_libraries;
    atomic_bool is_open;
} Linkage;

static void job_free(void *data)
{
    Job *const job = data;
    if (job->is_done && job->findings)
        g_ptr_array_unref(job->findings);
    document_unref(job->document);
    g_free(job);
}

const Node *link_marks_place(const ClassFile *cls, const LinkFinding *finding)
{
    const Node *const leaf = node_at_offset(cls, finding->offset);
    const Node *const whole = finding->role == ROLE_METHOD ? node_ancestor(leaf, F_METHOD_INFO)
                              : finding->role == ROLE_CATCH
                                  ? node_ancestor(leaf, F_HANDLER)
                                  : node_ancestor_meaning(leaf, MEANS_INSTRUCTION);
    return whole ? whole : leaf;
}

static void mark(const Linkage *linkage, Document *document, const LinkFinding *finding)
{
    const Node *const place = link_marks_place(document->cls, finding);
    const Fault *const fault = &finding->fault;
    /* The search for damage has marked that already. */
    if (!place || (fault->cause == CAUSE_DAMAGED && !fault->via.data))
        return;
    const bool is_lone = container_kind(finding->entry->container) == CONTAINER_FILE;
    /* Someone who named no library is reading the code, not asking whether it is complete. */
    const bool is_expected =
        !linkage->has_libraries &&
        (fault->cause == CAUSE_NO_LIBRARY || (fault->cause == CAUSE_NO_CLASS && is_lone));
    g_autoptr(GString) words = g_string_new(NULL);
    Text text = text_on(words, TEXT_PLAIN);
    linkage_sentence(&text, finding);
    text_add(&text, is_expected ? " --class-path names libraries." : "");
    const bool is_note = fault->is_warning || is_expected;
    document_add_finding(document, place, is_note, words->str);

    const Node *const entries[] = {link_target(document->cls, place),
                                   link_pool_entry(document->cls, fault->index)};
    for (size_t i = 0; finding->role != ROLE_VERIFY && i < G_N_ELEMENTS(entries); i++) {
        if (entries[i] && fault->index)
            document_add_echo(document, entries[i], is_note, words->str);
    }
}

/* A pool entry keeps its first mark, so errors go before warnings. */
static void mark_all(const Linkage *linkage, const Job *job, bool warnings)
{
    for (uint32_t i = 0; job->findings && i < job->findings->len; i++) {
        const LinkFinding *const finding = job->findings->pdata[i];
        if (finding->fault.is_warning == warnings &&
            !(finding->role == ROLE_VERIFY && finding->is_repeat))
            mark(linkage, job->document, finding);
    }
}

static gboolean on_done(void *data)
{
    Linkage *const linkage = data;
    Explorer *const explorer = linkage->explorer;
    Job *job = NULL;
    while ((job = g_queue_peek_head(&linkage->jobs)) && job->is_done) {
        g_queue_pop_head(&linkage->jobs);
        mark_all(linkage, job, false);
        mark_all(linkage, job, true);
        const bool is_shown = job->document == explorer->scene.document;
        const bool is_awaited = job == linkage->awaited;
        if (is_awaited)
            linkage->awaited = NULL;
        if (is_shown && is_awaited && strstr(explorer->message->str, WAITING)) {
            g_string_truncate(explorer->message, 0);
            explorer_request(explorer, REQUEST_PROBLEMS);
        }
        if (is_shown && (is_awaited || (job->findings && job->findings->len > 0)))
            explorer_redraw(explorer);
        job_free(job);
    }
    return G_SOURCE_REMOVE;
}

static void open_checker(Linkage *linkage)
{
    linkage->checker = checker_new(linkage->inputs, &linkage->error);
    const GArray *const items = linkage->checker ? inputs_class_path(linkage->inputs)->items : NULL;
    for (uint32_t i = 1; items && i < items->len; i++)
        linkage->has_libraries |=
            container_kind(g_array_index(items, ClassPathItem, i).container) != CONTAINER_FILE;
    linkage->is_open = true;
}

static void work(void *data, void *user)
{
    Job *const job = data;
    const Entry *const entry = job->entry;
    Linkage *const linkage = user;
    if (!linkage->is_open)
        open_checker(linkage);
    if (linkage->checker) {
        g_autoptr(ClassFile) cls = class_open(job->bytes.data, job->bytes.length);
        job->findings = checker_check_class(linkage->checker, entry, cls);
    }
    job->is_done = true;
    g_idle_add_full(G_PRIORITY_LOW, on_done, linkage, NULL);
}

static void linkage_free(void *data)
{
    Linkage *const linkage = data;
    g_thread_pool_free(linkage->thread, TRUE, TRUE);
    while (g_idle_remove_by_data(linkage))
        continue;
    g_queue_clear_full(&linkage->jobs, job_free);
    checker_free(linkage->checker);
    g_clear_error(&linkage->error);
    g_free(linkage);
}

static Linkage *linkage_of(Explorer *explorer)
{
    Linkage *linkage = g_datalist_get_data(&explorer->input_attachments, KEY);
    if (!linkage) {
        linkage = g_new0(Linkage, 1);
        linkage->explorer = explorer;
        linkage->inputs = explorer->inputs;
        linkage->thread = g_thread_pool_new(work, linkage, 1, FALSE, NULL);
        g_datalist_set_data_full(&explorer->input_attachments, KEY, linkage, linkage_free);
    }
    return linkage;
}

bool link_marks_check_document(Explorer *explorer, Document *document)
{
    /* The old side of a comparison would be held against the new side's classes. */
    if (!document->entry ||
        (explorer->old_inputs &&
         inputs_find_source(explorer->old_inputs, document->source) == document->entry))
        return true;
    Linkage *const linkage = linkage_of(explorer);
    Job *const job = g_new0(Job, 1);
    job->document = document_ref(document);
    job->bytes = document_bytes(document);
    job->entry = document->entry;
    g_queue_push_tail(&linkage->jobs, job);
    g_thread_pool_push(linkage->thread, job, NULL);
    return true;
}

bool link_marks_defer_problems(Explorer *explorer)
{
    Linkage *const linkage = linkage_of(explorer);
    for (const GList *item = linkage->jobs.head; item; item = item->next) {
        if (((const Job *)item->data)->document == explorer->scene.document) {
            linkage->awaited = item->data;
            explorer_say(explorer, STYLE_DIM, "%s", WAITING);
            return true;
        }
    }
    return false;
}

const char *link_marks_trouble(Explorer *explorer)
{
    const Linkage *const linkage = linkage_of(explorer);
    return linkage->is_open && linkage->error ? linkage->error->message : NULL;
}
