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
} Program;

struct Job {
    Program *program; /* NULL once the thread has been joined */
    const char *activity;
    bool (*work)(void *data, Progress *progress);
    void *data;
    pthread_t thread;
    Progress progress;
    _Atomic JobState state;
};

static void program_free(void *data)
{
    Program *const program = data;
    while (program->jobs->len > 0)
        job_stop(program->jobs->pdata[0]);
    job_free(program->indexing);
    g_clear_handle_id(&program->tick, g_source_remove);
    g_string_truncate(program->explorer->status, 0);
    usage_index_free(program->index);
    loader_free(program->loader);
    g_ptr_array_unref(program->jobs);
    g_free(program);
}

static Program *program_of(Explorer *explorer)
{
    Program *program = g_datalist_get_data(&explorer->input_attachments, "library");
    if (!program) {
        program = g_new(Program, 1);
        *program = (Program){explorer, loader_new(explorer->inputs, LOAD_JDK_FIRST),
                             .jobs = g_ptr_array_new()};
        g_datalist_set_data_full(&explorer->input_attachments, "library", program, program_free);
    }
    return program;
}

Loader *program_loader(Explorer *explorer)
{
    return program_of(explorer)->loader;
}

const Summary *program_summary(Explorer *explorer, const Document *document)
{
    return document && document->cls && document->entry
               ? loader_summarize(program_loader(explorer), document->entry, NULL)
               : NULL;
}

const Node *program_subject(Explorer *explorer)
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

Resolution program_resolve(Explorer *explorer, const Document *from, const Reference *symbol)
{
    Loader *const loader = program_loader(explorer);
    const Summary *const own = program_summary(explorer, from);
    if (symbol->name.data)
        return resolve_reference(loader, own, symbol);
    const Summary *const found =
        own && slice_equal(own->name, symbol->owner) ? own : loader_find(loader, symbol->owner);
    return (Resolution){.status = found ? RESOLVE_FOUND : RESOLVE_NO_CLASS,
                        .start = found,
                        .missing = found ? (Slice){NULL, 0} : symbol->owner};
}

static void show_progress(const Program *program)
{
    Text text = text_on(g_string_truncate(program->explorer->status, 0), TEXT_MARKED);
    if (program->jobs->len == 0)
        return;
    const Job *const job = program->jobs->pdata[program->jobs->len - 1];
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
    Program *const program = data;
    for (uint32_t i = program->jobs->len; i-- > 0;) {
        Job *const job = program->jobs->pdata[i];
        if (job->state != JOB_RUNNING)
            job_stop(job);
    }
    /* The first search goes ahead of the index, which then makes the later ones quick. */
    if (program->jobs->len == 0 && program->index_when_idle)
        program_want_index(program->explorer, 0);
    refresh_list(program->explorer);
    show_progress(program);
    explorer_redraw(program->explorer);
    if (program->jobs->len == 0)
        program->tick = 0;
    return program->tick != 0;
}

static void *run_job(void *data)
{
    Job *const job = data;
    job->state = job->work(job->data, &job->progress) ? JOB_DONE : JOB_STOPPED;
    return NULL;
}

Job *job_start(Explorer *explorer, const char *activity,
               bool (*work)(void *data, Progress *progress), void *data)
{
    Program *const program = program_of(explorer);
    Job *const job = g_new(Job, 1);
    *job = (Job){.program = program, .activity = activity, .work = work, .data = data};
    if (pthread_create(&job->thread, NULL, run_job, job) != 0) {
        job->program = NULL;
        job->state = JOB_STOPPED;
        return job;
    }
    g_ptr_array_add(program->jobs, job);
    program->index_when_idle = data != program->index;
    if (!program->tick)
        program->tick = g_timeout_add(TICK_MS, on_tick, program);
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
    if (!job || !job->program)
        return;
    job->progress.cancel = true;
    pthread_join(job->thread, NULL);
    g_ptr_array_remove(job->program->jobs, job);
    job->program = NULL;
}

void job_free(Job *job)
{
    job_stop(job);
    g_free(job);
}

static JobState index_state(const Program *program)
{
    return program && program->indexing ? program->indexing->state : JOB_STOPPED;
}

const UsageIndex *program_index(Explorer *explorer)
{
    const Program *const program = program_of(explorer);
    return index_state(program) == JOB_DONE ? program->index : NULL;
}

static bool build_index(void *index, Progress *progress)
{
    return usage_index_build(index, progress);
}

void program_want_index(Explorer *explorer, uint32_t patience_ms)
{
    Program *const program = program_of(explorer);
    if (!program->index)
        program->index = usage_index_new(program->loader);
    if (index_state(program) == JOB_STOPPED) {
        job_free(program->indexing);
        program->indexing = job_start(explorer, "indexing", build_index, program->index);
    }
    program->index_when_idle = false;
    job_wait(program->indexing, patience_ms * 1000);
}

bool program_is_indexing(Explorer *explorer)
{
    return index_state(program_of(explorer)) == JOB_RUNNING;
}

void program_stop_indexing(Explorer *explorer)
{
    Program *const program = g_datalist_get_data(&explorer->input_attachments, "library");
    if (!program)
        return;
    program->index_when_idle = false;
    job_stop(program->indexing);
}

void program_show(Explorer *explorer, const Summary *summary, const SummaryMember *member,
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

void program_add_origin(Text *text, const Entry *entry)
{
    EntryPath path;
    entry_path(entry, &path);
    const Slice module = slice_of_chars(entry->name, path.module_length);
    const Slice source = slice_of(container_source(entry->container));
    const Slice file = slice_tail(source, '/');
    text_name(text, STYLE_DIM, module.length > 0 ? module : file.length > 0 ? file : source);
}
