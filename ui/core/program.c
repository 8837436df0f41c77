#include "ui/core/program.h"

#include "classfile/member.h"
#include "present/text/escape.h"

#include <pthread.h>

enum { TICK_MS = 25, POLL_US = 250 };

typedef struct {
    Explorer *explorer;
    Loader *loader;
    UsageIndex *index;
    Job *indexing;
    GPtrArray *jobs; /* those whose thread has not been joined */
    guint tick;
    bool index_when_idle;
} Library;

struct Job {
    Library *library; /* NULL once the thread has been joined */
    const char *activity;
    bool (*work)(void *data, ScanProgress *progress);
    void *data;
    pthread_t thread;
    ScanProgress progress;
    _Atomic JobState state;
};

static void library_free(void *data)
{
    Library *const library = data;
    while (library->jobs->len > 0)
        job_stop(library->jobs->pdata[0]);
    job_free(library->indexing);
    g_clear_handle_id(&library->tick, g_source_remove);
    g_string_truncate(library->explorer->status, 0);
    usage_index_free(library->index);
    loader_free(library->loader);
    g_ptr_array_unref(library->jobs);
    g_free(library);
}

static Library *library_of(Explorer *explorer)
{
    Library *library = g_datalist_get_data(&explorer->input_attachments, "library");
    if (!library) {
        library = g_new(Library, 1);
        *library = (Library){explorer, loader_new(explorer->inputs, LOAD_JDK_FIRST),
                             .jobs = g_ptr_array_new()};
        g_datalist_set_data_full(&explorer->input_attachments, "library", library, library_free);
    }
    return library;
}

Loader *library_loader(Explorer *explorer)
{
    return library_of(explorer)->loader;
}

const Summary *library_summary(Explorer *explorer, const Document *document)
{
    return document && document->cls && document->entry
               ? loader_summarize(library_loader(explorer), document->entry, NULL)
               : NULL;
}

const Node *library_subject(Explorer *explorer)
{
    const ClassFile *const cls = explorer_need_class(explorer);
    const Scene *const scene = &explorer->scene;
    if (!cls || scene->focus == PANEL_CLASSES)
        return cls ? class_root(cls) : NULL;
    if (scene->focus != PANEL_MAIN || scene->shown != SLOT_OUTLINE)
        return scene->selection;
    const Node *const node = view_current(scene_view(explorer, SLOT_OUTLINE)).node;
    return node && node->field != F_THIS_CLASS ? node : class_root(cls);
}

Resolution library_resolve(Explorer *explorer, const Document *from, const Reference *symbol)
{
    Loader *const loader = library_loader(explorer);
    const Summary *const own = library_summary(explorer, from);
    if (symbol->name.data)
        return resolve_reference(loader, own, symbol);
    const Summary *const found =
        own && slice_equal(own->name, symbol->owner) ? own : loader_find(loader, symbol->owner);
    return (Resolution){.status = found ? RESOLVE_FOUND : RESOLVE_NO_CLASS,
                        .start = found,
                        .missing = found ? (Slice){NULL, 0} : symbol->owner};
}

static void show_progress(const Library *library)
{
    Text text = text_on(g_string_truncate(library->explorer->status, 0), TEXT_MARKED);
    if (library->jobs->len == 0)
        return;
    const Job *const job = library->jobs->pdata[library->jobs->len - 1];
    const size_t done = job->progress.done;
    const size_t total = job->progress.total;
    text_style(&text, STYLE_NOTE);
    text_printf(&text, "%s %zu%%", job->activity, MIN(100 * done / MAX(total, 1), 99));
    text_style(&text, STYLE_PLAIN);
}

/* A row that arrives under the cursor is previewed, as if the user had moved there. */
static void refresh_list(Explorer *explorer)
{
    View *const list = explorer->scene.views[SLOT_LIST];
    if (!list || !list->type->prepare)
        return;
    const Row before = view_current(list);
    list->type->prepare(list);
    if (explorer->scene.focus == PANEL_LOWER && view_current(list).kind != before.kind)
        view_move_cursor(list, list->cursor);
}

static gboolean on_tick(void *data)
{
    Library *const library = data;
    for (uint32_t i = library->jobs->len; i-- > 0;) {
        Job *const job = library->jobs->pdata[i];
        if (job->state != JOB_RUNNING)
            job_stop(job);
    }
    /* The first search goes ahead of the index, which then makes the later ones quick. */
    if (library->jobs->len == 0 && library->index_when_idle)
        library_want_index(library->explorer, 0);
    refresh_list(library->explorer);
    show_progress(library);
    explorer_redraw(library->explorer);
    if (library->jobs->len == 0)
        library->tick = 0;
    return library->tick != 0;
}

static void *run_job(void *data)
{
    Job *const job = data;
    job->state = job->work(job->data, &job->progress) ? JOB_DONE : JOB_STOPPED;
    return NULL;
}

Job *job_start(Explorer *explorer, const char *activity,
               bool (*work)(void *data, ScanProgress *progress), void *data)
{
    Library *const library = library_of(explorer);
    Job *const job = g_new(Job, 1);
    *job = (Job){.library = library, .activity = activity, .work = work, .data = data};
    if (pthread_create(&job->thread, NULL, run_job, job) != 0) {
        job->library = NULL;
        job->state = JOB_STOPPED;
        return job;
    }
    g_ptr_array_add(library->jobs, job);
    library->index_when_idle = data != library->index;
    if (!library->tick)
        library->tick = g_timeout_add(TICK_MS, on_tick, library);
    return job;
}

JobState job_wait(Job *job, uint32_t microseconds)
{
    const int64_t deadline = g_get_monotonic_time() + microseconds;
    while (job->state == JOB_RUNNING && g_get_monotonic_time() < deadline)
        g_usleep(POLL_US);
    return job->state;
}

void job_stop(Job *job)
{
    if (!job || !job->library)
        return;
    job->progress.cancel = true;
    pthread_join(job->thread, NULL);
    g_ptr_array_remove(job->library->jobs, job);
    job->library = NULL;
}

void job_free(Job *job)
{
    job_stop(job);
    g_free(job);
}

static JobState index_state(const Library *library)
{
    return library && library->indexing ? library->indexing->state : JOB_STOPPED;
}

const UsageIndex *library_index(Explorer *explorer)
{
    const Library *const library = library_of(explorer);
    return index_state(library) == JOB_DONE ? library->index : NULL;
}

static bool build_index(void *index, ScanProgress *progress)
{
    return usage_index_build(index, progress);
}

void library_want_index(Explorer *explorer, uint32_t patience_ms)
{
    Library *const library = library_of(explorer);
    if (!library->index)
        library->index = usage_index_new(library->loader);
    if (index_state(library) == JOB_STOPPED) {
        job_free(library->indexing);
        library->indexing = job_start(explorer, "indexing", build_index, library->index);
    }
    library->index_when_idle = false;
    job_wait(library->indexing, patience_ms * 1000);
}

bool library_is_indexing(Explorer *explorer)
{
    return index_state(library_of(explorer)) == JOB_RUNNING;
}

void library_stop_indexing(Explorer *explorer)
{
    Library *const library = g_datalist_get_data(&explorer->input_attachments, "library");
    if (!library)
        return;
    library->index_when_idle = false;
    job_stop(library->indexing);
}

void library_show(Explorer *explorer, const Summary *summary, const SummaryMember *member,
                  bool jumps)
{
    g_autoptr(Document) document = explorer_document(explorer, summary->entry);
    const Node *node = document->cls ? class_root(document->cls) : NULL;
    if (node && member)
        node = member_find(document->cls, member->is_method ? F_METHODS : F_FIELDS, member->name,
                           member->descriptor);
    (jumps ? scene_jump : scene_show)(explorer, document, node);
    if (node && !member)
        scene_choose(explorer, SLOT_OUTLINE);
}

void library_add_origin(Text *text, const Entry *entry)
{
    EntryPath path;
    entry_path(entry, &path);
    const Slice module = slice_of_chars(entry->name, path.module_length);
    const Slice source = slice_of(container_source(entry->container));
    const Slice file = slice_tail(source, '/');
    text_name(text, STYLE_DIM, module.length > 0 ? module : file.length > 0 ? file : source);
}
