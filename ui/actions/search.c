/* Searching the focused view. A search runs between keys, a little at a time, so that typing never
 * waits for it. */
#include "ui/core/state.h"

enum { TURN_US = 1500, ROWS_BETWEEN_CLOCKS = 32 };

/* The rows inside a folded row, which the view does not hold. */
typedef struct {
    GArray *rows;
    int64_t index;
} Level;

typedef struct {
    Explorer *explorer;
    char *pattern;
    bool highlights;
    Scene origin; /* while the prompt is open */

    /* The search that is running, if `source` is set. */
    guint source;
    int32_t direction;
    int64_t index; /* among the view's own rows */
    uint32_t left; /* of those, to look at */
    bool has_wrapped;
    GArray *levels;
    GString *text;
} RowSearch;

static void level_clear(void *level)
{
    g_array_unref(((Level *)level)->rows);
}

static void stop(RowSearch *search)
{
    g_clear_handle_id(&search->source, g_source_remove);
    g_array_set_size(search->levels, 0);
}

static void search_free(void *data)
{
    RowSearch *const search = data;
    stop(search);
    scene_clear(&search->origin);
    g_array_unref(search->levels);
    g_string_free(search->text, TRUE);
    g_free(search->pattern);
    g_free(search);
}

static RowSearch *search_of(Explorer *explorer)
{
    RowSearch *search = g_datalist_get_data(&explorer->attachments, "search");
    if (!search) {
        search = g_new0(RowSearch, 1);
        search->explorer = explorer;
        search->levels = g_array_new(FALSE, FALSE, sizeof(Level));
        g_array_set_clear_func(search->levels, level_clear);
        search->text = g_string_new(NULL);
        g_datalist_set_data_full(&explorer->attachments, "search", search, search_free);
    }
    return search;
}

static Level *deepest(const RowSearch *search)
{
    GArray *const levels = search->levels;
    return levels->len > 0 ? &g_array_index(levels, Level, levels->len - 1) : NULL;
}

static Row present_row(const RowSearch *search, const View *view)
{
    const Level *const level = deepest(search);
    return level ? g_array_index(level->rows, Row, level->index)
                 : view_row(view, (uint32_t)search->index);
}

/* Goes to the first or last child of the present row, if it is folded. */
static bool descend(RowSearch *search, View *view)
{
    const Row row = present_row(search, view);
    if (row.fold != FOLD_CLOSED || !view->type->search_folded)
        return false;
    Level level = {g_array_new(FALSE, FALSE, sizeof(Row)), 0};
    view->type->children(view, &row, level.rows);
    if (level.rows->len == 0) {
        level_clear(&level);
        return false;
    }
    level.index = search->direction > 0 ? 0 : level.rows->len - 1;
    g_array_append_val(search->levels, level);
    return true;
}

static bool next_own_row(RowSearch *search, const View *view)
{
    if (search->left == 0)
        return false;
    search->left--;
    search->index += search->direction;
    search->has_wrapped |= search->index < 0 || search->index >= view_count(view);
    search->index = (search->index + view_count(view)) % view_count(view);
    return true;
}

/* Moves one row on, as if all were unfolded. False once all have been seen. */
static bool advance(RowSearch *search, View *view)
{
    if (search->direction > 0 && descend(search, view))
        return true;
    Level *level = NULL;
    while ((level = deepest(search))) {
        level->index += search->direction;
        if (level->index >= 0 && level->index < level->rows->len)
            break;
        g_array_set_size(search->levels, search->levels->len - 1);
        if (search->direction < 0)
            return true;
    }
    if (!level && !next_own_row(search, view))
        return false;
    while (search->direction < 0 && descend(search, view)) {
    }
    return true;
}

static bool matches(RowSearch *search, View *view)
{
    const Row row = present_row(search, view);
    Text text = text_on(g_string_truncate(search->text, 0), TEXT_PLAIN);
    view->type->draw(view, &row, &text);
    g_string_truncate(search->text, strcspn(search->text->str, "\t"));
    return pattern_find(search->text->str, search->pattern) != NULL;
}

static void go_to_match(RowSearch *search, View *view)
{
    uint32_t index = (uint32_t)search->index;
    for (uint32_t i = 0; i < search->levels->len; i++) {
        view_unfold(view, index, FOLD_OPEN);
        index += 1 + (uint32_t)g_array_index(search->levels, Level, i).index;
    }
    view_move_cursor(view, index);
    view->jumped = true;
    if (search->has_wrapped && !search->explorer->prompt)
        explorer_say(search->explorer, STYLE_DIM, "Search wrapped around");
}

static void say_no_match(RowSearch *search)
{
    if (search->explorer->prompt)
        explorer_say(search->explorer, STYLE_PROBLEM, "no match");
    else
        explorer_say(search->explorer, STYLE_PROBLEM, "No match for %s", search->pattern);
}

static void run_until(RowSearch *search, int64_t deadline)
{
    View *const view = scene_focused(search->explorer);
    for (uint32_t i = 1; i % ROWS_BETWEEN_CLOCKS || g_get_monotonic_time() < deadline; i++) {
        if (view_count(view) == 0 || !advance(search, view))
            say_no_match(search);
        else if (matches(search, view))
            go_to_match(search, view);
        else
            continue;
        stop(search);
        explorer_redraw(search->explorer);
        return;
    }
}

static gboolean on_idle(void *search)
{
    run_until(search, g_get_monotonic_time() + TURN_US);
    return G_SOURCE_CONTINUE;
}

/* `direction` is 0 to allow the row under the cursor. */
static void start(RowSearch *search, int32_t direction)
{
    View *const view = scene_focused(search->explorer);
    stop(search);
    search->highlights = true;
    if (view->type->find) {
        if (!view->type->find(view, search->pattern, direction))
            say_no_match(search);
        return;
    }
    search->direction = direction < 0 ? -1 : 1;
    search->index = view->cursor;
    search->left = view_count(view);
    search->has_wrapped = false;
    if (direction == 0 && search->left > 0 && matches(search, view))
        return;
    search->source = g_idle_add(on_idle, search);
    on_idle(search);
}

void search_finish(Explorer *explorer)
{
    RowSearch *const search = search_of(explorer);
    if (search->source)
        run_until(search, G_MAXINT64);
}

const char *search_pattern(Explorer *explorer)
{
    const RowSearch *const search = search_of(explorer);
    return search->highlights ? search->pattern : NULL;
}

void search_forget_highlight(Explorer *explorer)
{
    search_of(explorer)->highlights = false;
}

static void return_to_origin(RowSearch *search)
{
    stop(search);
    search->highlights = false;
    history_restore(search->explorer, &search->origin);
}

static void on_change(Explorer *explorer G_GNUC_UNUSED, const char *answer, void *data)
{
    RowSearch *const search = data;
    return_to_origin(search);
    if (!*answer)
        return;
    g_free(search->pattern);
    search->pattern = g_strdup(answer);
    start(search, 0);
}

static void on_accept(Explorer *explorer G_GNUC_UNUSED, const char *answer, void *data)
{
    RowSearch *const search = data;
    scene_clear(&search->origin);
    /* Again, so that a miss is still reported now that the prompt has gone. */
    if (search->pattern && !search->source)
        start(search, *answer ? 0 : 1);
}

static void on_cancel(Explorer *explorer G_GNUC_UNUSED, void *data)
{
    RowSearch *const search = data;
    return_to_origin(search);
    scene_clear(&search->origin);
}

void request_search(Explorer *explorer, Request request)
{
    RowSearch *const search = search_of(explorer);
    if (request != REQUEST_SEARCH && search->pattern) {
        start(search, request == REQUEST_NEXT_MATCH ? 1 : -1);
        return;
    }
    scene_copy(&search->origin, &explorer->scene);
    prompt_open(explorer, &(Question){.label = "/",
                                      .changed = on_change,
                                      .accept = on_accept,
                                      .cancel = on_cancel,
                                      .data = search});
}
