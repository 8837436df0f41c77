#include "ui/core/program.h"

#include "base/lock.h"
#include "classfile/member.h"
#include "present/text/escape.h"

struct Program {
    Loader *loader;
    Job *opening, *indexing, *cataloguing;
    UsageIndex *index;
    Catalog *catalog;
    uint32_t edits;
    GData *derived;
    pthread_mutex_t lock; /* guards the making of `checker` */
    Checker *checker;
};

Program *program_new(Inputs *inputs)
{
    Program *const program = g_new0(Program, 1);
    program->loader = loader_new(inputs, LOAD_AS_RUN);
    pthread_mutex_init(&program->lock, NULL);
    return program;
}

/* All that depends on how the classes link. */
static void forget(Program *program)
{
    g_clear_pointer(&program->indexing, job_free);
    g_clear_pointer(&program->index, usage_index_free);
    g_clear_pointer(&program->checker, checker_free);
    g_clear_pointer(&program->cataloguing, job_free);
    g_clear_pointer(&program->catalog, catalog_free);
}

GData **program_derived(Explorer *explorer)
{
    return &explorer->program->derived;
}

void program_free(Program *program)
{
    g_datalist_clear(&program->derived);
    forget(program);
    job_free(program->opening);
    loader_free(program->loader);
    pthread_mutex_destroy(&program->lock);
    g_free(program);
}

Loader *program_loader(Explorer *explorer)
{
    return explorer->program->loader;
}

static bool open_loader(Job *job G_GNUC_UNUSED, void *loader)
{
    loader_open(loader);
    return true;
}

static bool request_once_open(Explorer *explorer, void *request)
{
    if (job_wait(explorer->program->opening, ERRAND_TURN_US) == JOB_RUNNING)
        return false;
    loader_open(program_loader(explorer));
    explorer_request(explorer, (Request)GPOINTER_TO_UINT(request));
    return true;
}

bool program_defer(Explorer *explorer, Request request)
{
    static const JobType OPENING = {NULL, open_loader};
    Program *const program = explorer->program;
    if (loader_is_open(program->loader))
        return false;
    if (!program->opening)
        program->opening = job_start(explorer, &OPENING, program->loader);
    errand_start(explorer, request_once_open, GUINT_TO_POINTER(request), NULL);
    return true;
}

void program_edit(Explorer *explorer, const Entry *entry, GBytes *bytes)
{
    Program *const program = explorer->program;
    jobs_stop(explorer->jobs);
    entry_set_overlay(entry, bytes);
    program->edits++;
    g_datalist_clear(&program->derived);
    if (loader_refresh(program->loader, entry))
        forget(program);
    else if (program->index)
        usage_index_distrust(program->index, loader_summarize(program->loader, entry, NULL));
}

uint32_t program_edit_count(Explorer *explorer)
{
    return explorer->program->edits;
}

Checker *program_checker(Program *program, GError **error)
{
    LOCK_SCOPE(&program->lock);
    if (!program->checker)
        program->checker = checker_new(program->loader, error);
    return program->checker;
}

const UsageIndex *program_index(Explorer *explorer)
{
    return job_state(explorer->program->indexing) == JOB_DONE ? explorer->program->index : NULL;
}

static bool build_index(Job *job, void *index)
{
    return usage_index_build(index, job_progress(job));
}

void program_want_index(Explorer *explorer, uint32_t patience_us)
{
    static const JobType INDEXING = {"indexing", build_index};
    Program *const program = explorer->program;
    if (!program->index)
        program->index = usage_index_new(program->loader);
    /* One that is still stopping has the index to itself until then. */
    while (program_is_indexing(explorer) && job_is_stopped(program->indexing))
        job_wait(program->indexing, ERRAND_TURN_US);
    if (job_state(program->indexing) == JOB_STOPPED) {
        job_free(program->indexing);
        program->indexing = job_start(explorer, &INDEXING, program->index);
    }
    job_wait(program->indexing, patience_us);
}

bool program_is_indexing(Explorer *explorer)
{
    return job_state(explorer->program->indexing) == JOB_RUNNING;
}

void program_stop_indexing(Explorer *explorer)
{
    job_cancel(explorer->program->indexing);
}

static bool make_catalog(Job *job G_GNUC_UNUSED, void *data)
{
    Program *const program = data;
    program->catalog = catalog_new(program->loader);
    return true;
}

const Catalog *program_catalog(Explorer *explorer, uint32_t patience_us)
{
    static const JobType CATALOGUING = {NULL, make_catalog};
    Program *const program = explorer->program;
    if (!program->cataloguing)
        program->cataloguing = job_start(explorer, &CATALOGUING, program);
    return job_wait(program->cataloguing, patience_us) == JOB_DONE ? program->catalog : NULL;
}

const Summary *program_summary(Explorer *explorer, const Document *document)
{
    return document && document->cls && document->entry
               ? loader_summarize(program_loader(explorer), document->entry, NULL)
               : NULL;
}

const Node *program_subject(Explorer *explorer, Request request)
{
    const ClassFile *const cls = explorer_need_class(explorer);
    const Scene *const scene = &explorer->scene;
    if (!cls || program_defer(explorer, request))
        return NULL;
    if (scene->focus == PANEL_CLASSES)
        return class_root(cls);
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

void program_show(Explorer *explorer, const Summary *summary, const SummaryMember *member,
                  bool jumps)
{
    g_autoptr(Document) document = explorer_document(explorer, summary->entry);
    const Node *node = document->cls ? class_root(document->cls) : NULL;
    if (node && member)
        node = member_find(document->cls, member->is_method ? F_METHODS : F_FIELDS,
                           member_name(member), member_descriptor(member));
    (jumps ? scene_jump : scene_show)(explorer, document, node);
    if (node && !member && !scene_shows_text(&explorer->scene))
        scene_choose(explorer, SLOT_OUTLINE);
}

void program_add_origin(Text *text, const Entry *entry)
{
    EntryPath path;
    entry_path(entry, &path);
    text_name(text, STYLE_DIM,
              path.module.data ? path.module : container_short_name(entry->container));
}
