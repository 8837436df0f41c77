/* javac's errors: for each, what it is, the line with the place marked, and the details. */
#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/source/source_views.h"

/* A row's item is a JavacError. A detail's number is where its line starts. */
typedef enum { ROW_MESSAGE, ROW_QUOTE, ROW_DETAIL } RowKind;

static const Hint HINTS[] = {
    {REQUEST_BACK, "close"},       {REQUEST_RELEASE, "release"}, {REQUEST_ZOOM, "zoom"},
    {REQUEST_NEXT_PANEL, "panel"}, {REQUEST_NONE, NULL},
};

static JavaBuild *build_of(const View *view)
{
    return *(JavaBuild **)view->data;
}

static void clear_data(void *data)
{
    java_build_unref(*(JavaBuild **)data);
}

static void load(View *view)
{
    const GPtrArray *const errors = java_build_errors(build_of(view));
    for (guint i = 0; i < errors->len; i++) {
        const JavacError *const error = errors->pdata[i];
        rows_add(view_rows(view), (Row){.item = error, .kind = ROW_MESSAGE});
        if (*error->quote)
            rows_add(view_rows(view), (Row){.item = error, .kind = ROW_QUOTE});
        for (const char *line = error->details; *line; line += *line == '\n') {
            rows_add(view_rows(view), (Row){.item = error,
                                            .kind = ROW_DETAIL,
                                            .number = (int32_t)(line - error->details)});
            line += strcspn(line, "\n");
        }
    }
}

static void draw_message(const JavacError *error, Text *text)
{
    if (error->file) {
        text_name(text, STYLE_HEADING, slice_tail(slice_of(error->file), '/'));
        if (error->line)
            text_printf(text, ":%u", error->line);
        if (error->column)
            text_printf(text, ":%u", error->column);
        text_add(text, ": ");
    }
    text_name(text, STYLE_PROBLEM, slice_of(error->message));
}

static void draw_quote(const JavacError *error, Text *text)
{
    g_autofree char *line = g_strdelimit(g_strconcat(error->quote, " ", NULL), "\t", ' ');
    const char *const place = g_utf8_offset_to_pointer(line, error->column - 1);
    const char *const start = MIN(place, line + strspn(line, " "));
    const char *const after = g_utf8_next_char(place);
    text_name(text, STYLE_PLAIN, slice_of_chars(start, (size_t)(place - start)));
    text_emphasis(text, LOOK_REVERSE);
    text_name(text, STYLE_PROBLEM, slice_of_chars(place, (size_t)(after - place)));
    text_emphasis(text, 0);
    text_untrusted(text, after);
}

static void draw(View *view G_GNUC_UNUSED, const Row *row, Text *text)
{
    const JavacError *const error = row->item;
    const char *const detail = error->details + row->number;
    text_spaces(text, row->kind == ROW_MESSAGE ? 0 : 4);
    if (row->kind == ROW_MESSAGE)
        draw_message(error, text);
    else if (row->kind == ROW_QUOTE)
        draw_quote(error, text);
    else
        text_name(text, STYLE_NOTE, slice_of_chars(detail, strcspn(detail, "\n")));
}

static void title(View *view, Text *text)
{
    const JavaBuild *const build = build_of(view);
    const JavaBuild *const shown = inputs_build(view->explorer->inputs);
    text_count(text, java_build_errors(build)->len, "error", "errors");
    if (java_build_release(build))
        text_printf(text, " for Java %u", java_build_release(build));
    text_add(text, shown && java_build_errors(shown)->len == 0 ? " · above is what last compiled"
                                                               : " · save the file to try again");
}

/* The lines of the last good class are not those that the errors are in. */
static void moved(View *view G_GNUC_UNUSED, const Row *row G_GNUC_UNUSED)
{
}

static const ViewType error_list_view = {
    .name = "Errors",
    .hints = HINTS,
    .load = load,
    .draw = draw,
    .title = title,
    .moved = moved,
    .clear_data = clear_data,
};

bool error_list_is_open(const Explorer *explorer)
{
    const View *const list = explorer->scene.views[SLOT_LIST];
    return list && list->type == &error_list_view;
}

void error_list_open(Explorer *explorer, JavaBuild *build)
{
    prompt_cancel(explorer);
    g_string_truncate(explorer->message, 0);
    JavaBuild *kept = java_build_ref(build);
    View *const list = view_new(&error_list_view, explorer, NULL, g_rc_box_dup(sizeof kept, &kept));
    if (error_list_is_open(explorer)) {
        view_free(explorer->scene.views[SLOT_LIST]);
        explorer->scene.views[SLOT_LIST] = list;
    } else {
        scene_open_list(explorer, list);
    }
}

bool error_list_is_same(const JavaBuild *a, const JavaBuild *b)
{
    const GPtrArray *const first = java_build_errors(a), *const second = java_build_errors(b);
    bool is_same = first->len == second->len;
    for (guint i = 0; is_same && i < first->len; i++) {
        g_autofree char *one = javac_error_text(first->pdata[i]);
        g_autofree char *other = javac_error_text(second->pdata[i]);
        is_same = g_str_equal(one, other);
    }
    return is_same;
}
