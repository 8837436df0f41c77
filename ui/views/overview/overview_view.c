/* The inputs as a whole. */
#include "ui/views/overview/page.h"

#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/views.h"

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "open"},
    {REQUEST_PROBLEMS, "problems"},
    {REQUEST_TRACE, "stack trace"},
    {REQUEST_DEPS, "deps"},
    {REQUEST_NEXT_PANEL, "classes"},
    {REQUEST_SORT, "sort"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_LEFT, "up"},
    {REQUEST_OPEN, "open by name"},
    {REQUEST_FIND, "find"},
    {REQUEST_NONE, NULL},
};

static void add_crumb(Text *text, Slice words)
{
    text_add(text, " › ");
    text_escaped(text, words, ESCAPE_NAME);
}

/* The end of a path tells more than its start, so that is what stays where room is short. */
static void add_path(Text *text, Slice path, int32_t width)
{
    const int64_t room = width - (int64_t)text_column(text) - 4;
    text_add(text, " › ");
    text_add(text, path.length > room ? "…" : "");
    for (const uint8_t *slash = NULL;
         path.length > MAX(room, 1) && (slash = memchr(path.data + 1, '/', path.length - 2));)
        path = slice_after(path, (uint32_t)(slash - path.data));
    text_escaped(text, path, ESCAPE_NAME);
}

static void title(View *view, Text *text)
{
    static const char *const NAMES[] = {[PAGE_LIBRARIES] = "libraries",
                                        [PAGE_METHODS] = "largest methods",
                                        [PAGE_SERVICES] = "services",
                                        [PAGE_OVERLAPS] = "duplicates",
                                        [PAGE_DUPLICATES] = "duplicates"};
    const Address *const address = &page_of(view)->address;
    text_add(text, view->type->name);
    if (address->archive)
        add_crumb(text, archive_name(address->archive));
    if (address->kind == PAGE_FOLDER)
        add_path(text, address->folder, view->area.width);
    else if (address->kind == PAGE_CLASS)
        add_path(text, slice_of(address->entry->name), view->area.width);
    else if (address->kind != PAGE_WHOLE)
        add_crumb(text, slice_of(NAMES[address->kind]));
    if (address->overlap)
        add_crumb(text, container_short_name(address->overlap->later));
}

static void header(View *view, Text *text)
{
    const Page *const page = page_of(view);
    if (page->shares) {
        text_char(text, ' ');
        if (!page->address.archive) {
            text_count(text, page->shares->len, "archive", "archives");
            text_styled(text, STYLE_DIM, " · ");
        }
        size_summary(text, page->packed, &page->weight);
        text_newline(text);
    }
    if (page->shares && !page->table.in_class) {
        text_char(text, ' ');
        size_legend(text, &page->weight, page->address.order);
        text_newline(text);
    }
    if (page->address.kind == PAGE_METHODS && view_count(view) > 0) {
        text_char(text, ' ');
        large_method_heading(text);
        text_newline(text);
    }
    if (survey_is_stopped(page->survey)) {
        text_styled(text, STYLE_NOTE, " Stopped before all was read. ");
        text_key(text, view->explorer, REQUEST_OVERVIEW);
        text_line(text, " goes on.");
    } else if (view_count(view) == 0) {
        text_line(text, page_is_waiting(page) ? " Reading…" : " There is nothing in here.");
    }
}

/* Leaves for the class that was open last, or else for a likely one. */
static void show_some_class(View *view, const Row *row)
{
    Explorer *const explorer = view->explorer;
    Scene *const scene = &explorer->scene;
    const Entry *entry = scene->document ? NULL : row_some_class(row);
    if (!entry && !scene->document && scene->views[SLOT_CLASSES] && !explorer->old_inputs)
        entry = classes_view_first(scene->views[SLOT_CLASSES]);
    g_autoptr(Document) document = entry ? explorer_document(explorer, entry) : NULL;
    if (document) {
        scene_jump(explorer, document, NULL);
        return;
    }
    history_remember(explorer);
    scene_choose(explorer, scene->selection ? scene->chosen : SLOT_CONTENT);
}

static bool browse_classes(View *view, const Row *row)
{
    Scene *const scene = &view->explorer->scene;
    if (!scene->views[SLOT_CLASSES] || scene->views[SLOT_LIST] || view->explorer->old_inputs)
        return false;
    if (!row_open_class(view, row))
        show_some_class(view, row);
    scene->focus = PANEL_CLASSES;
    return true;
}

static bool request(View *view, Request request)
{
    const Row row = view_current(view);
    const Page *const page = page_of(view);
    switch (request) {
    case REQUEST_FOLLOW:
    case REQUEST_RIGHT:
        if (view_count(view) > 0)
            row_follow(view, &row);
        return true;
    case REQUEST_LEFT:
        if (view->left > 0)
            return false;
        page_go_up(view);
        return true;
    case REQUEST_BACK:
        return (!page->above || page_is_waiting(page)) && survey_stop(page->survey);
    case REQUEST_SORT:
        if (!page->shares)
            return false;
        page_sort(view);
        return true;
    case REQUEST_PROBLEMS:
        problem_list_open(view->explorer);
        return true;
    case REQUEST_NEXT_PANEL:
        return browse_classes(view, &row);
    /* These go on to their handlers, with the row's class open. */
    case REQUEST_STRUCTURE:
    case REQUEST_POOL:
    case REQUEST_CODE:
    case REQUEST_OUTLINE:
    case REQUEST_JAVA:
    case REQUEST_SOURCE_FILE:
        if (!row_open_class(view, &row) && !view->explorer->old_inputs)
            show_some_class(view, &row);
        return false;
    case REQUEST_USAGES:
    case REQUEST_HIERARCHY:
    case REQUEST_REACH:
        row_open_class(view, &row);
        return false;
    default:
        return false;
    }
}

const ViewType overview_view = {
    .name = "Overview",
    .hints = HINTS,
    .load = page_go_home,
    .prepare = page_refresh,
    .draw = row_draw,
    .header = header,
    .title = title,
    .explain = row_explain,
    .request = request,
    .clear_data = page_clear,
};

/* From elsewhere it shows the page that was left, and from there the first. */
void request_overview(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    Scene *const scene = &explorer->scene;
    View *const view = scene_view(explorer, SLOT_OVERVIEW);
    const Page *const page = page_of(view);
    const bool is_shown = scene->shown == SLOT_OVERVIEW;
    const bool goes_home = is_shown && page->above && !survey_is_stopped(page->survey);
    if (!is_shown || goes_home)
        history_remember(explorer);
    Survey *const survey = survey_get(explorer);
    if (goes_home || survey != page->survey)
        page_go_home(view);
    survey_unref(survey);
    scene_close_list(explorer);
    scene_choose(explorer, SLOT_OVERVIEW);
}

void request_sort(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    explorer_say(explorer, STYLE_PLAIN, "Only the sizes in the Overview can be sorted");
}
