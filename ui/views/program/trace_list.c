/* How a trace gets into the explorer: by a paste, or by the key that asks for a file. */
#include "ui/views/program/trace_list.h"

#include "ui/views/program/trace_view.h"

#include <errno.h>
#include <glib/gstdio.h>

/* An errand that is called off stops the work too. */
static void end_waiting(void *data)
{
    const TraceJob *const job = data;
    if (!trace_job_report(job))
        job_cancel(job->job);
    trace_job_release(data);
}

static bool open_when_placed(Explorer *explorer, void *data)
{
    TraceJob *const job = data;
    if (!trace_job_report(job) && job_wait(job->job, ERRAND_TURN_US) == JOB_RUNNING)
        return false;
    if (trace_job_report(job)) {
        scene_open_list(explorer, trace_view_new(explorer, g_rc_box_acquire(job)));
    } else {
        explorer_say(explorer, STYLE_PROBLEM, "%s", trace_job_failure(job));
        g_clear_pointer(&explorer->last_trace, g_free);
    }
    return true;
}

static void open_new(Explorer *explorer, const char *text, bool is_path)
{
    g_free(explorer->last_trace);
    explorer->last_trace = g_strdup(text);
    explorer->last_trace_is_path = is_path;
    prompt_cancel(explorer);
    errand_start(explorer, open_when_placed, trace_job_start(explorer), end_waiting);
}

static bool take(Explorer *explorer, const char *text, bool takes_lone_frame)
{
    g_autoptr(Log) log = log_of_text(slice_of(text));
    const bool is_lone_frame =
        log->frame_count == 1 && log->stacks.count == 1 && !log->stacks.items[0]->thrown.data;
    if (log->stacks.count == 0 || (is_lone_frame && !takes_lone_frame))
        return false;
    open_new(explorer, text, false);
    return true;
}

bool trace_list_take(Explorer *explorer, const char *text)
{
    return take(explorer, text, true);
}

bool trace_list_take_whole(Explorer *explorer, const char *text)
{
    return take(explorer, text, false);
}

/* As a shell would read it, if no file has that very name: terminals quote a dropped file. */
static char *path_of(const char *typed)
{
    if (g_str_has_prefix(typed, "~/"))
        return g_build_filename(g_get_home_dir(), typed + 1, NULL);
    if (g_str_equal(typed, "-"))
        return g_strdup("./-");
    char *const unquoted =
        g_file_test(typed, G_FILE_TEST_EXISTS) ? NULL : g_shell_unquote(typed, NULL);
    return unquoted ? unquoted : g_strdup(typed);
}

static void on_accept(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    g_autofree char *typed = g_strstrip(g_strdup(answer));
    if (!*typed || trace_list_take(explorer, typed))
        return;
    g_autofree char *path = path_of(typed);
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        explorer_say(explorer, STYLE_PROBLEM, "%s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        explorer_say(explorer, STYLE_PROBLEM, "%s is no regular file", path);
    else
        open_new(explorer, path, true);
}

void request_trace(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    if (explorer->last_trace && !trace_view_is_open(explorer)) {
        errand_start(explorer, open_when_placed, trace_job_resume(explorer), end_waiting);
        return;
    }
    prompt_open(explorer, &(Question){.label = "Trace: ",
                                      .placeholder = "paste a stack trace, or type a log's path",
                                      .accept = on_accept,
                                      .take_paste = trace_list_take});
}
