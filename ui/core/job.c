#include "ui/core/job.h"

#include "base/lock.h"
#include "ui/core/state.h"

#include <unistd.h>

enum { TICK_US = 25 * 1000, NICENESS = 5 };

struct Jobs {
    GSource source; /* ready when a job has ended, and for each tick of progress */
    Explorer *explorer;
    GPtrArray *running; /* those whose thread has not been joined */
};

struct Job {
    Jobs *jobs; /* NULL once the thread has been joined */
    const JobType *type;
    void *data;
    bool is_freed;
    pthread_t thread;
    Progress progress;
    pthread_mutex_t lock;
    pthread_cond_t nudged;
    bool was_nudged, is_awaited; /* under the lock */
    _Atomic JobState state;
};

static void destroy(Job *job)
{
    if (job->type->free_data)
        job->type->free_data(job->data);
    pthread_cond_destroy(&job->nudged);
    pthread_mutex_destroy(&job->lock);
    g_free(job);
}

static void join(Jobs *jobs, Job *job)
{
    pthread_join(job->thread, NULL);
    g_ptr_array_remove(jobs->running, job);
    job->jobs = NULL;
    if (job->is_freed)
        destroy(job);
    else if (job->type->finish)
        job->type->finish(jobs->explorer, job, job->data);
}

/* The latest that has an activity, or NULL. */
static const Job *shown_job(const Jobs *jobs)
{
    for (uint32_t i = jobs->running->len; i-- > 0;) {
        const Job *const job = jobs->running->pdata[i];
        if (job->type->activity && !job->progress.cancel)
            return job;
    }
    return NULL;
}

void jobs_add_progress(const Jobs *jobs, Text *text)
{
    const Job *const job = shown_job(jobs);
    if (!job || job->state != JOB_RUNNING)
        return;
    const size_t done = job->progress.done;
    const size_t total = job->progress.total;
    text_style(text, STYLE_NOTE);
    text_add(text, job->type->activity);
    if (total > 0)
        text_printf(text, " %zu%%", MIN(100 * done / total, 99));
    text_styled(text, STYLE_PLAIN, "  ");
}

/* A row that arrives under the cursor is previewed, as if the user had moved there. It may have
 * come in while the last frame was drawn. */
static void refresh_list(Explorer *explorer)
{
    View *const list = explorer->scene.views[SLOT_LIST];
    if (!list)
        return;
    view_prepare(list);
    if (explorer->scene.focus == PANEL_LOWER && list->has_arrival)
        view_move_cursor(list, list->cursor);
    list->has_arrival = false;
}

static gboolean dispatch(GSource *source, GSourceFunc unused G_GNUC_UNUSED,
                         void *data G_GNUC_UNUSED)
{
    Jobs *const jobs = (Jobs *)source;
    /* First, so that a job which ends from now on is not overlooked. */
    g_source_set_ready_time(source, shown_job(jobs) ? g_get_monotonic_time() + TICK_US : -1);
    for (uint32_t i = jobs->running->len; i-- > 0;) {
        if (job_state(jobs->running->pdata[i]) != JOB_RUNNING)
            join(jobs, jobs->running->pdata[i]);
    }
    refresh_list(jobs->explorer);
    explorer_redraw(jobs->explorer);
    return G_SOURCE_CONTINUE;
}

Jobs *jobs_new(Explorer *explorer)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    Jobs *const jobs = (Jobs *)g_source_new(&functions, sizeof(Jobs));
    jobs->explorer = explorer;
    jobs->running = g_ptr_array_new();
    g_source_attach(&jobs->source, NULL);
    return jobs;
}

void jobs_stop(Jobs *jobs)
{
    while (jobs->running->len > 0) {
        for (uint32_t i = 0; i < jobs->running->len; i++)
            job_cancel(jobs->running->pdata[i]);
        join(jobs, jobs->running->pdata[0]);
    }
}

void jobs_free(Jobs *jobs)
{
    jobs_stop(jobs);
    g_ptr_array_unref(jobs->running);
    g_source_destroy(&jobs->source);
    g_source_unref(&jobs->source);
}

/* So that a key need not wait for a core. Only on Linux does a thread have a priority of its own,
 * which the threads that it starts inherit. */
static void give_way(void)
{
#ifdef __linux__
    G_GNUC_UNUSED const int niceness = nice(NICENESS);
#endif
}

static void *run(void *data)
{
    Job *const job = data;
    give_way();
    job->state = job->type->work(job, job->data) ? JOB_DONE : JOB_STOPPED;
    job_nudge(job);
    g_source_set_ready_time(&job->jobs->source, 0);
    return NULL;
}

Job *job_start(Explorer *explorer, const JobType *type, void *data)
{
    Jobs *const jobs = explorer->jobs;
    Job *const job = g_new(Job, 1);
    *job = (Job){.jobs = jobs, .type = type, .data = data};
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->nudged, NULL);
    if (type->activity && g_source_get_ready_time(&jobs->source) < 0)
        g_source_set_ready_time(&jobs->source, 0);
    if (thread_start(&job->thread, run, job)) {
        g_ptr_array_add(jobs->running, job);
    } else {
        job->jobs = NULL;
        job->state = JOB_STOPPED;
    }
    return job;
}

void job_cancel(Job *job)
{
    if (job)
        job->progress.cancel = true;
}

bool job_is_stopped(const Job *job)
{
    const JobState state = job_state(job);
    return state == JOB_STOPPED || (state == JOB_RUNNING && job->progress.cancel);
}

bool job_stop(Job *job)
{
    if (job_state(job) != JOB_RUNNING || job_is_stopped(job))
        return false;
    job_cancel(job);
    return true;
}

void job_free(Job *job)
{
    job_cancel(job);
    if (job && job->jobs)
        job->is_freed = true;
    else if (job)
        destroy(job);
}

JobState job_state(const Job *job)
{
    return job ? job->state : JOB_STOPPED;
}

JobState job_wait(Job *job, uint32_t microseconds)
{
    const int64_t end = g_get_real_time() + microseconds;

    LOCK_SCOPE(&job->lock);
    job->is_awaited = true;
    while (job->state == JOB_RUNNING && !job->was_nudged &&
           lock_wait_until(&job->nudged, &job->lock, end)) {
    }
    job->is_awaited = false;
    return job->state;
}

Progress *job_progress(Job *job)
{
    return &job->progress;
}

void job_nudge(Job *job)
{
    LOCK_SCOPE(&job->lock);
    if (!job->was_nudged && !job->is_awaited)
        g_source_set_ready_time(&job->jobs->source, 0);
    job->was_nudged = true;
    pthread_cond_signal(&job->nudged);
}
