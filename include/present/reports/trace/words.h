/* A placed trace in words. */
#pragma once

#include "present/java/type.h"
#include "present/reports/trace/report.h"

/* One line, without indentation or end. A frame is as the log has it, or with NAMES_SIMPLE brief.
 */
void trace_row_text(Text *text, const TraceRow *row, Names names);

/* What is amiss with a frame, in its style; nothing if it fits. */
void trace_frame_problem(Text *text, const TraceReport *report, const PlacedFrame *frame);

/* "2 traces, 31 frames: 1 of another version". */
void trace_report_summary(Text *text, const TraceReport *report);

/* The whole lines that the command prints for a row; there may be none. */
void trace_row_lines(Text *text, const TraceReport *report, uint32_t index);

/* A line for a frame, or for a linkage error that has none; else nothing. The code must be plain.
 */
void trace_row_json(Text *text, const TraceReport *report, uint32_t index);
