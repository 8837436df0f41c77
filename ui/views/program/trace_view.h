#pragma once

#include "ui/views/program/trace_job.h"

/* Takes over a job that has its report. */
View *trace_view_new(Explorer *explorer, TraceJob *job);

bool trace_view_is_open(const Explorer *explorer);
