#include "present/reports/trace/placing.h"

/* By name, which also brings a class and those nested in it together. */
static int compare_classes(const void *first, const void *second)
{
    const Slice a = (*(PlacedFrame *const *)first)->clues.frame->class_name;
    const Slice b = (*(PlacedFrame *const *)second)->clues.frame->class_name;
    return slice_compare(a, b);
}

/* In another version, a line may be there by chance. This takes the rows of one trace. */
static void doubt_neighbours(const TraceRow *rows, uint32_t count)
{
    g_autoptr(GHashTable) changed = g_hash_table_new(NULL, NULL); /* classes and their archives */
    for (uint32_t i = 0; i < count; i++) {
        const FramePlace *const place = rows[i].frame ? &rows[i].frame->place : NULL;
        if (place && fit_is_other_version(place->fit) && place->fit != FIT_COINCIDENCE) {
            g_hash_table_add(changed, (void *)place->entry);
            g_hash_table_add(changed, place->entry->container);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        PlacedFrame *const frame = rows[i].frame;
        if (!frame || frame->place.fit != FIT_EXACT || !frame->place.is_unconfirmed)
            continue;
        const Entry *const entry = frame->place.entry;
        if (g_hash_table_contains(changed, entry) ||
            (frame->clues.callee && g_hash_table_contains(changed, entry->container)))
            frame->place.fit = FIT_COINCIDENCE;
    }
}

static void count_row(TraceCounts *counts, const TraceRow *row)
{
    if (!row->frame)
        return;
    const FramePlace *const place = &row->frame->place;
    counts->missing += place->fit == FIT_NO_CLASS || place->fit == FIT_UNREADABLE;
    if (fit_is_other_version(place->fit))
        ++*(place->in_jdk ? &counts->other_jdk : &counts->other_version);
}

static void weigh_frames(TraceReport *report)
{
    const uint32_t count = report->rows->len;
    for (uint32_t first = 0, end = 1; end <= count; end++) {
        if (end == count ||
            trace_row(report, end)->stack->trace != trace_row(report, first)->stack->trace) {
            doubt_neighbours(trace_row(report, first), end - first);
            first = end;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        count_row(&report->counts, trace_row(report, i));
}

void place_frames(TraceReport *report, Loader *loader, Progress *progress)
{
    g_ptr_array_sort(report->frames, compare_classes);
    g_autoptr(FramePlacer) placer = frame_placer_new(loader);
    progress->total += report->frames->len;
    for (uint32_t i = 0; i < report->frames->len && !progress->cancel; i++, progress->done++) {
        PlacedFrame *const frame = report->frames->pdata[i];
        frame->place = frame_place(placer, &frame->clues);
    }
    weigh_frames(report);
}
