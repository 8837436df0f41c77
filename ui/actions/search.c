/* Searching the focused view. A search is an errand, so typing never waits for it. */
#include "ui/core/state.h"

enum { ROWS_BETWEEN_CLOCKS = 64 };

/* The rows inside a folded row, which the view does not hold. */
typedef struct {
    GArray *rows;
    int64_t index;
} Level;

typedef struct RowSearch {
    Explorer *explorer;
    char *pattern;
    bool highlights;
    Scene origin;  /* while the prompt is open */
    RowTest lacks; /* the view's, for this pattern; or NULL */
    bool is_typed; /* the pattern comes from the open prompt, so its search began at `origin` */

    /* How far the search has come. */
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

void row_search_free(RowSearch *search)
{
    scene_clear(&search->origin);
    g_array_unref(search->levels);
    g_string_free(search->text, TRUE);
    g_free(search->pattern);
    g_free(search);
}

RowSearch *row_search_new(Explorer *explorer)
{
    RowSearch *const search = g_new(RowSearch, 1);
    *search = (RowSearch){explorer, .levels = g_array_new(FALSE, FALSE, sizeof(Level)),
                          .text = g_string_new(NULL)};
    g_array_set_clear_func(search->levels, level_clear);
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
    if (search->index < 0 || search->index >= view_count(view)) {
        search->has_wrapped = true;
        search->index = search->index < 0 ? view_count(view) - 1 : 0;
    }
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
    if (search->lacks && search->lacks(view, &row, search->pattern))
        return false;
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

static bool take_turn(Explorer *explorer, void *data)
{
    RowSearch *const search = data;
    View *const view = scene_focused(explorer);
    const int64_t deadline = g_get_monotonic_time() + ERRAND_TURN_US;
    for (uint32_t i = 1; i % ROWS_BETWEEN_CLOCKS || g_get_monotonic_time() < deadline; i++) {
        if (view_count(view) == 0 || !advance(search, view))
            say_no_match(search);
        else if (matches(search, view))
            go_to_match(search, view);
        else
            continue;
        return true;
    }
    return false;
}

static void go_on(RowSearch *search, View *view, bool allows_present)
{
    search->highlights = true;
    search->lacks = view->type->rule_out ? view->type->rule_out(search->pattern) : NULL;
    if (!allows_present || view_count(view) == 0 || !matches(search, view))
        errand_start(search->explorer, take_turn, search, NULL);
    else if (search->index != view->cursor || search->levels->len > 0)
        go_to_match(search, view);
}

/* `direction` is 0 to allow the row under the cursor. */
static void start(RowSearch *search, int32_t direction)
{
    View *const view = scene_focused(search->explorer);
    g_array_set_size(search->levels, 0);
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
    go_on(search, view, direction == 0);
}

const char *search_pattern(const Explorer *explorer)
{
    return explorer->search->highlights ? explorer->search->pattern : NULL;
}

void search_forget_highlight(Explorer *explorer)
{
    explorer->search->highlights = false;
}

static void return_to_origin(RowSearch *search)
{
    errand_cancel(search->explorer);
    search->highlights = false;
    history_restore(search->explorer, &search->origin);
}

static void on_change(Explorer *explorer, const char *answer, void *data)
{
    RowSearch *const search = data;
    return_to_origin(search);
    View *const view = scene_focused(explorer);
    /* The rows that lacked a pattern lack a longer one too, unless they may have changed. */
    const bool is_longer = search->is_typed && g_str_has_prefix(answer, search->pattern) &&
                           !view->type->find && !view->type->prepare;
    search->is_typed = *answer != '\0';
    if (!*answer)
        return;
    g_free(search->pattern);
    search->pattern = g_strdup(answer);
    if (is_longer)
        go_on(search, view, true);
    else
        start(search, 0);
}

static void on_accept(Explorer *explorer G_GNUC_UNUSED, const char *answer, void *data)
{
    RowSearch *const search = data;
    scene_clear(&search->origin);
    /* Again, so that a miss is still reported now that the prompt has gone. */
    if (search->pattern)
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
    RowSearch *const search = explorer->search;
    if (request != REQUEST_SEARCH && search->pattern) {
        start(search, request == REQUEST_NEXT_MATCH ? 1 : -1);
        return;
    }
    search->is_typed = false;
    scene_copy(&search->origin, &explorer->scene);
    prompt_open(explorer, &(Question){.label = "/",
                                      .changed = on_change,
                                      .accept = on_accept,
                                      .cancel = on_cancel,
                                      .data = search});
}
