#include "ui/views/program/trace_job.h"

#include "base/error.h"

static const char LAST_JOB[] = "trace";

struct Tracing {
    char *text;
    bool is_path;
    Program *program;
    Loader *loader;
    SourceFinder *finder;
    TraceReport *_Atomic report;
    GError *error;
};

static bool work(Job *job, void *data)
{
    Tracing *const tracing = data;
    Progress *const progress = job_progress(job);
    g_autoptr(Log) log = tracing->is_path ? log_of_file(tracing->text, progress, &tracing->error)
                                          : log_of_text(slice_of(tracing->text));
    if (progress->cancel || !log)
        return !progress->cancel;
    if (log->stacks.count == 0)
        return !fail(&tracing->error, FAIL_NOT_FOUND, "%s has no stack trace", tracing->text);
    g_autoptr(TraceReport) report = trace_report_new(
        g_steal_pointer(&log), tracing->loader, program_checker(tracing->program, NULL), progress);
    if (progress->cancel)
        return false;
    tracing->report = g_steal_pointer(&report);
    job_nudge(job);
    trace_report_add_code(tracing->report, tracing->loader, tracing->finder, TEXT_MARKED, progress);
    return !progress->cancel;
}

static void tracing_free(void *data)
{
    Tracing *const tracing = data;
    trace_report_free(tracing->report);
    g_clear_error(&tracing->error);
    g_free(tracing->text);
    g_free(tracing);
}

void trace_job_clear(void *job)
{
    job_free(((TraceJob *)job)->job);
}

void trace_job_release(void *job)
{
    g_rc_box_release_full(job, trace_job_clear);
}

TraceJob *trace_job_start(Explorer *explorer)
{
    static const JobType TRACING = {"tracing", work, NULL, tracing_free};
    Tracing *const tracing = g_new0(Tracing, 1);
    tracing->text = g_strdup(explorer->last_trace);
    tracing->is_path = explorer->last_trace_is_path;
    tracing->program = explorer->program;
    tracing->loader = program_loader(explorer);
    tracing->finder = explorer_source_finder(explorer);
    TraceJob *const job = g_rc_box_new(TraceJob);
    *job =
        (TraceJob){job_start(explorer, &TRACING, tracing), tracing, program_edit_count(explorer)};
    g_datalist_set_data_full(program_derived(explorer), LAST_JOB, g_rc_box_acquire(job),
                             trace_job_release);
    return job;
}

TraceJob *trace_job_resume(Explorer *explorer)
{
    TraceJob *const last = g_datalist_get_data(program_derived(explorer), LAST_JOB);
    const uint32_t cursor = last ? last->cursor : 0;
    if (last && (job_state(last->job) == JOB_DONE || !job_progress(last->job)->cancel))
        return g_rc_box_acquire(last);
    TraceJob *const job = trace_job_start(explorer);
    job->cursor = cursor;
    return job;
}

const TraceReport *trace_job_report(const TraceJob *job)
{
    return job->tracing->report;
}

const char *trace_job_failure(const TraceJob *job)
{
    return job->tracing->error ? job->tracing->error->message : "Stopped";
}
