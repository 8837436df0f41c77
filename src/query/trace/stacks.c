/* A heading counts only once a frame follows, so it waits with the lines after it. */
#include "query/trace/stacks.h"

#include "base/cut.h"
#include "query/trace/heading.h"

enum {
    MOST_DETAILS = 400, /* lines between a heading and its first frame */
    MOST_STRAYS = 4,    /* lines that other threads may have printed between two frames */
    FEWEST_REPEATED = 4,
    TAB_WIDTH = 4,
};

struct StackReader {
    Log *log;
    GHashTable *frames; /* TracedFrame, by its text */
    GHashTable *runs;   /* GBytes of the addresses of frames -> the first Stack with those */
    Stack *open;        /* the one that a frame would go on, or NULL */
    uint32_t strays;    /* lines since its last */
    uint32_t margin;    /* the indentation of the trace's first frame */
    GPtrArray *waiting; /* Slice: a heading's line, and those after it */
    uint32_t waiting_number;
    GString *previous; /* the last line that had text and was no part of a stack */
    uint32_t previous_number, number;
};

StackReader *stack_reader_new(void)
{
    StackReader *const reader = g_new(StackReader, 1);
    *reader = (StackReader){
        g_new0(Log, 1), slice_table_new(NULL, NULL),
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
        .waiting = g_ptr_array_new_with_free_func(g_free), .previous = g_string_new(NULL)};
    return reader;
}

static Slice keep(Log *log, Slice text)
{
    return text.data ? arena_keep_slice(&log->arena, text) : text;
}

/* The same part of a copy of the text that it lies in. */
static Slice moved(Slice part, Slice from, Slice to)
{
    return part.data ? (Slice){to.data + (part.data - from.data), part.length} : part;
}

static const TracedFrame *keep_frame(StackReader *reader, const TracedFrame *read)
{
    TracedFrame *frame = g_hash_table_lookup(reader->frames, read);
    if (frame)
        return frame;
    frame = ARENA_NEW(&reader->log->arena, TracedFrame, 1);
    *frame = *read;
    frame->text = keep(reader->log, read->text);
    Slice *const parts[] = {&frame->class_name,     &frame->method, &frame->file,
                            &frame->module_version, &frame->jar,    &frame->jar_version};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        *parts[i] = moved(*parts[i], read->text, frame->text);
    g_hash_table_add(reader->frames, frame);
    return frame;
}

static void close_stack(StackReader *reader)
{
    Stack *const stack = g_steal_pointer(&reader->open);
    if (!stack || stack->frame_count < FEWEST_REPEATED)
        return;
    const TracedFrame **const frames = g_new(const TracedFrame *, stack->lines.count);
    for (uint32_t i = 0; i < stack->lines.count; i++)
        frames[i] = stack->lines.items[i].frame;
    g_autoptr(GBytes) key = g_bytes_new_take(frames, stack->lines.count * sizeof(TracedFrame *));
    stack->repeats = g_hash_table_lookup(reader->runs, key);
    if (!stack->repeats)
        g_hash_table_insert(reader->runs, g_bytes_ref(key), stack);
}

static bool goes_on_trace(const StackReader *reader, StackRole role)
{
    return reader->open && (role == STACK_CAUSE || role == STACK_SUPPRESSED);
}

static Stack *open_stack(StackReader *reader, const Heading *heading, uint32_t number)
{
    Log *const log = reader->log;
    log->trace_count += !goes_on_trace(reader, heading->role);
    close_stack(reader);
    const Slice text = keep(log, heading->text);
    Stack *const stack = reader->open = ARENA_NEW(&log->arena, Stack, 1);
    *stack = (Stack){heading->role,
                     text,
                     moved(heading->thrown, heading->text, text),
                     moved(heading->message, heading->text, text),
                     .log_line = number,
                     .trace = log->trace_count};
    ARENA_ADD(&log->arena, log->stacks, stack);
    reader->strays = 0;
    return stack;
}

/* A logger's prefix changes from line to line, but keeps its number of words. */
static Slice without_prefix(Slice line, Slice prefix)
{
    if ((prefix = trimmed(prefix)).length == 0)
        return line;
    for (; prefix.length > 0; prefix = trimmed(text_after(prefix, " "))) {
        line = without_leading(line, " \t");
        line = slice_after(line, MIN(position_of(line, " "), position_of(line, "\t")));
    }
    return slice_after(line, line.length > 0);
}

static Slice waiting_line(const StackReader *reader, uint32_t index)
{
    return *(const Slice *)reader->waiting->pdata[index];
}

static void add_detail(StackReader *reader, Slice line)
{
    if (trimmed(line).length == 0)
        return;
    const Slice kept = keep(reader->log, without_trailing(line, " \t"));
    ARENA_ADD(&reader->log->arena, reader->open->details, kept);
}

/* No frame has followed. `next` is the heading that came instead, or NULL. */
static void settle_waiting(StackReader *reader, const Heading *next)
{
    Heading heading;
    if (reader->waiting->len == 0 || !heading_find(waiting_line(reader, 0), &heading))
        return;
    /* A logger often quotes the error in the line before its trace. */
    const bool is_foretold =
        next && slice_equal(next->thrown, heading.thrown) &&
        slice_equal(next->message, first_bytes(heading.message, next->message.length));
    if (goes_on_trace(reader, heading.role) ||
        (stack_is_linkage_error(&(Stack){.thrown = heading.thrown}) && !is_foretold)) {
        open_stack(reader, &heading, reader->waiting_number);
        /* Only a verifier's details can be told from the rest of the log. */
        for (uint32_t i = 1; i < reader->waiting->len; i++) {
            const Slice line = waiting_line(reader, i);
            const Slice first = waiting_line(reader, 1);
            const Slice detail = without_prefix(line, text_before(first, "Exception Details:"));
            if (!has_part(first, "Exception Details:") || (i > 1 && !slice_has_prefix(detail, " ")))
                break;
            add_detail(reader, detail);
        }
    } else {
        close_stack(reader);
    }
    g_ptr_array_set_size(reader->waiting, 0);
}

/* Makes sure that there is a stack for a line that has this prefix. */
static void begin_lines(StackReader *reader, Slice prefix)
{
    Heading sure, guess;
    const bool is_sure = reader->waiting->len > 0 && heading_find(waiting_line(reader, 0), &sure);
    const bool may_guess = !is_sure || (reader->waiting->len > 1 && sure.role == STACK_THROWN);
    if (may_guess &&
        heading_guess(without_prefix(slice_of_string(reader->previous), prefix), &guess)) {
        settle_waiting(reader, NULL);
        open_stack(reader, &guess, reader->previous_number);
    } else if (is_sure) {
        open_stack(reader, &sure, reader->waiting_number);
        for (uint32_t i = 1; i < reader->waiting->len; i++)
            add_detail(reader, without_prefix(waiting_line(reader, i), prefix));
    } else if (!reader->open || reader->strays > MOST_STRAYS) {
        open_stack(reader, &(Heading){STACK_HEADLESS}, reader->number);
    }
    g_ptr_array_set_size(reader->waiting, 0);
    g_string_truncate(reader->previous, 0);
    reader->strays = 0;
}

static void add_line(StackReader *reader, Slice prefix, StackLine line)
{
    begin_lines(reader, prefix);
    Stack *const stack = reader->open;
    if (stack->lines.count == 0) {
        uint32_t indent = 0;
        for (uint32_t i = without_trailing(prefix, " \t").length; i < prefix.length; i++)
            indent += prefix.data[i] == '\t' ? TAB_WIDTH : 1;
        if (stack->role != STACK_CAUSE && stack->role != STACK_SUPPRESSED)
            reader->margin = indent;
        const uint32_t step = MAX(reader->margin / TAB_WIDTH, 1) * TAB_WIDTH;
        stack->depth = indent > reader->margin ? (indent - reader->margin) / step : 0;
    }
    ARENA_ADD(&reader->log->arena, stack->lines, line);
    stack->frame_count += line.frame != NULL;
    reader->log->frame_count += line.frame != NULL;
}

static void add_other(StackReader *reader, Slice line)
{
    Heading heading;
    const bool is_heading = heading_find(line, &heading);
    const Slice remark = remark_find(is_heading ? text_before(line, "Caused by: ") : line);
    const bool takes_remark = reader->waiting->len > 0 ? slice_has_prefix(remark, ".")
                                                       : reader->open && reader->strays == 0;
    if (remark.data && takes_remark && (!is_heading || remark.data < heading.text.data))
        add_line(reader, first_bytes(line, (uint32_t)(remark.data - line.data)),
                 (StackLine){.remark = keep(reader->log, remark)});
    if (remark.data && takes_remark && !is_heading)
        return;
    if (is_heading || reader->waiting->len > MOST_DETAILS)
        settle_waiting(reader, is_heading ? &heading : NULL);
    if (is_heading)
        reader->waiting_number = reader->number;
    if (is_heading || reader->waiting->len > 0)
        g_ptr_array_add(reader->waiting, slice_copy(line));
    if (trimmed(line).length == 0)
        return;
    g_string_append_len(g_string_truncate(reader->previous, 0), (const char *)line.data,
                        line.length);
    reader->previous_number = reader->number;
    if (reader->waiting->len == 0 && ++reader->strays > MOST_STRAYS)
        close_stack(reader);
}

/* Where line breaks were lost, one line has many frames, with headings between them. */
void stack_reader_add(StackReader *reader, Slice line, uint32_t number)
{
    reader->number = number;
    TracedFrame frame;
    Heading heading;
    bool has_frames = false;
    for (Slice before; frame_find(line, &frame, &before); has_frames = true) {
        if (has_frames || heading_find(before, &heading)) {
            add_other(reader, before);
            before = first_bytes(before, 0);
        }
        add_line(reader, before, (StackLine){keep_frame(reader, &frame)});
        line = slice_after(line, (uint32_t)(frame.text.data - line.data) + frame.text.length);
    }
    if (!has_frames || remark_find(line).data || heading_find(line, &heading))
        add_other(reader, line);
}

Log *stack_reader_finish(StackReader *reader)
{
    settle_waiting(reader, NULL);
    close_stack(reader);
    Log *const log = reader->log;
    g_hash_table_unref(reader->frames);
    g_hash_table_unref(reader->runs);
    g_ptr_array_unref(reader->waiting);
    g_string_free(reader->previous, TRUE);
    g_free(reader);
    return log;
}
