/* The stack and the locals around the instruction at the Code view's cursor. Where there is room,
 * before and after stand side by side; else they are one list, marked as a diff is. */
#include "ui/core/state.h"
#include "ui/views/code/code_page.h"
#include "ui/views/code/snapshot.h"
#include "ui/views/views.h"

enum { ROOM_FOR_COLUMNS = 60 };

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "go to what made it"},
    {REQUEST_BACK, "back"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_ZOOM, "zoom"},
    {REQUEST_NONE, NULL},
};

/* A value's row has its position or slot as `number`, and as `item` the value that Enter follows.
 */
typedef enum {
    ROW_BLANK,
    ROW_NO_FRAME,
    ROW_STACK_HEADING,
    ROW_LOCALS_HEADING,
    ROW_EMPTY,
    ROW_STACK,
    ROW_PUSHED, /* this and the last only in the single list */
    ROW_LOCAL,
    ROW_STORED,
} RowKind;

typedef struct {
    CodePage *page;
    Snapshot snapshot;
    bool runs, has_columns;
    int32_t height;
} Sheet;

static void sheet_clear(void *data)
{
    Sheet *const sheet = data;
    snapshot_clear(&sheet->snapshot);
    g_rc_box_release_full(sheet->page, code_page_clear);
}

static void add_row(View *view, RowKind kind, uint32_t number, const Value *value)
{
    rows_add(view_rows(view), (Row){.item = value, .number = (int32_t)number, .kind = kind});
}

/* The top is uppermost. Blank rows keep the locals from moving about. */
static void add_stack_rows(View *view, const Sheet *sheet)
{
    const Frame *const before = &sheet->snapshot.before;
    const Frame *const after = &sheet->snapshot.after;
    const uint32_t pushed = sheet->has_columns ? 0 : sheet->snapshot.effect.pushed;
    const uint32_t depth = sheet->has_columns ? MAX(before->depth, after->depth) : before->depth;
    const uint32_t usual = MIN(frames_max_stack(sheet->page->body->frames) + !sheet->has_columns,
                               (uint32_t)MAX(sheet->height, 0) * 2 / 5);
    add_row(view, ROW_STACK_HEADING, 0, NULL);
    for (uint32_t i = after->depth; i-- > after->depth - pushed;)
        add_row(view, ROW_PUSHED, i, &after->stack[i]);
    for (uint32_t i = depth; i-- > 0;)
        add_row(view, ROW_STACK, i, i < before->depth ? &before->stack[i] : &after->stack[i]);
    if (depth + pushed == 0)
        add_row(view, ROW_EMPTY, 0, NULL);
    while (view_count(view) <= usual)
        add_row(view, ROW_BLANK, 0, NULL);
}

static void add_local_rows(View *view, const Sheet *sheet, uint32_t slot)
{
    const Snapshot *const snapshot = &sheet->snapshot;
    const Value *const before = &snapshot->before.locals[slot];
    const Value *const after = &snapshot->after.locals[slot];
    const bool stores =
        local_is_live(after) && snapshot_changes_local(snapshot, sheet->page->body, slot);
    if (local_is_live(before) || (stores && sheet->has_columns))
        add_row(view, ROW_LOCAL, slot, local_is_live(before) ? before : after);
    if (stores && !sheet->has_columns)
        add_row(view, ROW_STORED, slot, after);
}

/* The local that the instruction uses comes first if it would be out of sight otherwise. */
static void add_locals_rows(View *view, const Sheet *sheet)
{
    const Snapshot *const snapshot = &sheet->snapshot;
    add_row(view, ROW_LOCALS_HEADING, 0, NULL);
    const uint32_t first = view_count(view);
    for (uint32_t slot = 0; slot < snapshot->before.local_count; slot++) {
        const uint32_t start = view_count(view);
        add_local_rows(view, sheet, slot);
        if (slot != snapshot->local || (int64_t)view_count(view) <= sheet->height)
            continue;
        GArray *const rows = view_rows(view);
        for (uint32_t i = start; i < rows->len; i++) {
            const Row row = view_row(view, i);
            g_array_insert_val(g_array_remove_index(rows, i), first + i - start, row);
        }
    }
    if (view_count(view) == first)
        add_row(view, ROW_EMPTY, 0, NULL);
}

static void prepare(View *view)
{
    const View *const code = view->explorer->scene.views[SLOT_CODE];
    if (!code || !code->data)
        return;
    CodePage *const page = code->data;
    const LineKind kind = view_current(code).kind;
    const uint32_t index = code_page_line(page, code->cursor).instruction;
    Sheet wanted = {page, .runs = kind > LINE_FACTS && kind != LINE_HANDLER,
                    .has_columns = view->area.width >= ROOM_FOR_COLUMNS,
                    .height = view->area.height};
    const Sheet *const shown = view->data;
    if (shown && shown->page == page && shown->snapshot.index == index &&
        shown->runs == wanted.runs && shown->has_columns == wanted.has_columns &&
        shown->height == wanted.height)
        return;
    Sheet *const sheet = g_rc_box_dup(sizeof wanted, &wanted);
    g_rc_box_acquire(page);
    snapshot_take(&sheet->snapshot, page->body, index, wanted.runs);
    view_clear(view);
    view_set_data(view, sheet);
    if (!sheet->snapshot.exists) {
        add_row(view, ROW_NO_FRAME, 0, NULL);
        return;
    }
    add_stack_rows(view, sheet);
    add_locals_rows(view, sheet);
    while (view->cursor + 1 < view_count(view) && !view_current(view).item)
        view->cursor++;
}

/* The name of the variable that a stack value was loaded from, if only one load can have made it.
 */
static const LocalName *loaded_from(const Body *body, const Value *value)
{
    const uint32_t index = graph_index(body->graph, value->origin);
    return index == GRAPH_NONE ? NULL
                               : debug_info_operand(body->debug, &body->graph->instructions[index]);
}

static void add_sign(Text *text, char sign)
{
    text_styled(text,
                sign == '+'   ? STYLE_ADDED
                : sign == '-' ? STYLE_REMOVED
                              : STYLE_LINK,
                sign == '+'   ? "+ "
                : sign == '-' ? "− "
                : sign == '>' ? "• "
                              : "  ");
}

/* Cuts or pads the text from byte `start` on to `width` cells, and ends it with the origin. */
static void finish_cell(Text *text, size_t start, int32_t width, const Body *body,
                        const Value *value)
{
    g_auto(Text) tail = text_new(text->mode);
    if (value && value->origin != ORIGIN_CALLER)
        text_origins(&tail, body, value);
    Marked rest = {text->out->str + start, text->out->str + text->out->len};
    if (value && value->origin >= ORIGIN_SEVERAL &&
        marked_width(rest, width) + marked_width(marked_of(tail.out), width) >= width) {
        g_string_truncate(tail.out, 0);
        text_styled(&tail, STYLE_LINK, "@…");
    }
    const int32_t tail_width = marked_width(marked_of(tail.out), width);
    const bool has_tail = tail_width > 0 && tail_width <= width / 2;
    const int32_t room = width - (has_tail ? tail_width + 1 : 0);
    if (marked_width(rest, room) > room) {
        const int32_t dots = marked_width((Marked){"…", &"…"[sizeof "…" - 1]}, room);
        const char *end = rest.next;
        Glyph glyph;
        for (int32_t used = dots; marked_next(&rest, &glyph) && (used += glyph.width) <= room;)
            end = rest.next;
        g_string_truncate(text->out, (size_t)(end - text->out->str));
        text->style = STYLE_COUNT;
        text_styled(text, STYLE_PLAIN, "…");
    }
    const int32_t used =
        marked_width((Marked){text->out->str + start, text->out->str + text->out->len}, width);
    text_spaces(text, (size_t)MAX(width - used - (has_tail ? tail_width : 0), 0));
    if (has_tail)
        marked_copy(marked_of(tail.out), text);
}

static int32_t cell_width(const View *view, const Sheet *sheet)
{
    return sheet->has_columns ? (view->area.width - 5) / 2 : view->area.width - 2;
}

/* One value of the frame before or after; nothing but the padding if there is none. */
static void add_cell(View *view, const Row *row, Text *text, bool is_after)
{
    const Sheet *const sheet = view->data;
    const Body *const body = sheet->page->body;
    const Snapshot *const snapshot = &sheet->snapshot;
    const Frame *const frame = is_after ? &snapshot->after : &snapshot->before;
    const uint32_t at = (uint32_t)row->number;
    const size_t start = text->out->len;
    const Value *value = NULL;
    const LocalName *name = NULL;
    if (row->kind >= ROW_LOCAL && local_is_live(&frame->locals[at])) {
        const bool changes = snapshot_changes_local(snapshot, body, at);
        value = &frame->locals[at];
        name = debug_info_local(body->debug, at,
                                is_after && changes ? snapshot->next_pc : snapshot->pc);
        add_sign(text, changes ? "-+"[is_after] : at == snapshot->local && !is_after ? '>' : ' ');
        text_styled_number(text, STYLE_DIM, at);
        text_char(text, ' ');
    } else if (row->kind < ROW_LOCAL && at < frame->depth) {
        value = &frame->stack[at];
        name = loaded_from(body, value);
        add_sign(text,
                 at >= snapshot->before.depth - snapshot->effect.popped ? "-+"[is_after] : ' ');
    }
    if (name) {
        text_name(text, STYLE_PLAIN, name->name);
        text_add(text, ": ");
    }
    if (value)
        text_value(text, body->cls, value);
    finish_cell(text, start, cell_width(view, sheet), body, value);
}

static void add_heading(const View *view, const Sheet *sheet, Text *text, const char *name,
                        const char *after)
{
    text_styled(text, STYLE_HEADING, name);
    if (sheet->runs && sheet->has_columns) {
        text_styled(text, STYLE_HEADING, " before");
        text_pad(text, (size_t)cell_width(view, sheet) + 3);
        text_styled(text, STYLE_HEADING, after);
    }
}

static void add_effect(Text *text, Effect effect)
{
    text_char(text, '\t');
    if (effect.popped > 0) {
        text_styled(text, STYLE_REMOVED, "pops ");
        text_styled_number(text, STYLE_REMOVED, effect.popped);
    }
    if (effect.pushed > 0) {
        text_styled(text, STYLE_ADDED, effect.popped > 0 ? " pushes " : "pushes ");
        text_styled_number(text, STYLE_ADDED, effect.pushed);
    }
}

static void draw(View *view, const Row *row, Text *text)
{
    const Sheet *const sheet = view->data;
    if (row->kind == ROW_NO_FRAME) {
        text_styled(text, STYLE_NOTE, body_why_no_frame(sheet->page->body, sheet->snapshot.index));
    } else if (row->kind == ROW_STACK_HEADING) {
        add_heading(view, sheet, text, "Stack", "after");
        add_effect(text, sheet->snapshot.effect);
    } else if (row->kind == ROW_LOCALS_HEADING) {
        add_heading(view, sheet, text, "Locals", "changed to");
    } else if (row->kind == ROW_EMPTY) {
        text_styled(text, STYLE_DIM, "  empty");
    } else if (row->item) {
        add_cell(view, row, text, row->kind == ROW_PUSHED || row->kind == ROW_STORED);
        if (sheet->has_columns && sheet->runs) {
            text_styled(text, STYLE_BORDER, " │ ");
            if (row->kind == ROW_STACK ||
                snapshot_changes_local(&sheet->snapshot, sheet->page->body, (uint32_t)row->number))
                add_cell(view, row, text, true);
        }
    }
}

static bool explain(View *view, Text *text)
{
    const Sheet *const sheet = view->data;
    const Row row = view_current(view);
    if (!row.item)
        return false;
    value_explain(text, sheet->page->body, row.item, row.kind >= ROW_LOCAL);
    return true;
}

/* What comes from the caller leads to the method's declaration. */
static void follow(View *view, const Value *value)
{
    const Sheet *const sheet = view->data;
    const Body *const body = sheet->page->body;
    const Origins origins = frames_origins(body->frames, value);
    g_autoptr(GPtrArray) makers = g_ptr_array_new();
    for (uint32_t i = 0; i < origins.count; i++) {
        const uint32_t index = graph_index(body->graph, origin_pc(origins.items[i]));
        g_ptr_array_add(makers, (void *)(index == GRAPH_NONE ? body->method.node
                                                             : code_page_node(sheet->page, index)));
    }

    view->explorer->scene.zoomed = false;
    if (makers->len == 1)
        scene_jump(view->explorer, view->document, makers->pdata[0]);
    else if (makers->len > 1)
        node_list_open(view->explorer, "What may have made this value",
                       (const Node *const *)makers->pdata, makers->len);
}

static bool on_request(View *view, Request request)
{
    prepare(view);
    const Value *const value = view_current(view).item;
    if (request == REQUEST_FOLLOW && value)
        follow(view, value);
    return request == REQUEST_FOLLOW;
}

const ViewType frame_view = {
    .name = "Stack and locals",
    .hints = HINTS,
    .hides_idle_cursor = true,
    .prepare = prepare,
    .draw = draw,
    .explain = explain,
    .request = on_request,
    .clear_data = sheet_clear,
};
