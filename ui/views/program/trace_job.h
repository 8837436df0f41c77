/* Reads and places the explorer's last trace in the background. */
#pragma once

#include "present/reports/trace/report.h"
#include "ui/core/program.h"

typedef struct Tracing Tracing;

/* A g_rc_box, to be the data of a view. */
typedef struct {
    Job *job;
    Tracing *tracing; /* the job's */
    uint32_t edits;   /* how many had been made at its start */
    uint32_t cursor;  /* where the list was left */
} TraceJob;

/* Both give a new reference. The first takes the last job, unless that was stopped or is stale. */
TraceJob *trace_job_resume(Explorer *explorer);
TraceJob *trace_job_start(Explorer *explorer);

void trace_job_clear(void *job);
void trace_job_release(void *job);

/* NULL until the frames are placed; their code comes later. */
const TraceReport *trace_job_report(const TraceJob *job);

/* Once it has ended with no report: why. */
const char *trace_job_failure(const TraceJob *job);
