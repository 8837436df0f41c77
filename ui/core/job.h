/* The one kind of background work: a function on a thread of its own. It never calls into the
 * interface. While it runs, its progress shows in the title line, and the open list is prepared and
 * drawn afresh several times a second. */
#pragma once

#include "base/parallel.h"
#include "present/text/text.h"
#include "ui/core/request.h"

typedef struct Job Job;

typedef struct {
    const char *activity; /* such as "searching"; NULL for work that is too brief to show */
    /* On the job's thread. False if it gave up because it was cancelled. */
    bool (*work)(Job *job, void *data);
    /* Optional, and on the main thread, once the work has ended; not after job_free. */
    void (*finish)(Explorer *explorer, Job *job, void *data);
    GDestroyNotify free_data; /* optional; once the job is both freed and ended */
} JobType;

Job *job_start(Explorer *explorer, const JobType *type, void *data);

/* Neither waits for the thread. Both take NULL. */
void job_cancel(Job *job);
void job_free(Job *job);

/* For the key that stops work: cancels it, and says whether that was still to be done. */
bool job_stop(Job *job);

/* Whether it has been cancelled before it was done, even if its thread has yet to notice. */
bool job_is_stopped(const Job *job);

typedef enum { JOB_RUNNING, JOB_DONE, JOB_STOPPED } JobState;

/* JOB_STOPPED for NULL. What the work wrote may be read once it is not running. */
JobState job_state(const Job *job);

/* The same after waiting, for no longer than that, until it ends or calls job_nudge. */
JobState job_wait(Job *job, uint32_t microseconds);

/* For the work: its counts and whether to stop; and saying that there is enough to show,
 * which brings on the next frame. */
Progress *job_progress(Job *job);
void job_nudge(Job *job);

/* All of an explorer's jobs. */
typedef struct Jobs Jobs;

Jobs *jobs_new(Explorer *explorer);
void jobs_free(Jobs *jobs);

/* Cancels them and waits for their threads, before what they read is changed or freed. */
void jobs_stop(Jobs *jobs);

/* "searching 42%  ", or nothing. */
void jobs_add_progress(const Jobs *jobs, Text *text);
