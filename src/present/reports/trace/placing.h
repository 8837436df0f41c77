#pragma once

#include "present/reports/trace/report.h"

/* Gives each frame of the rows its place, and counts those that do not fit. */
void place_frames(TraceReport *report, Loader *loader, Progress *progress);
