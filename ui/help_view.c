/* The keys, from the same table that binds them. */
#include "present/escape.h"
#include "ui/state.h"
#include "ui/views.h"

enum { HELP_COLUMN = 19 };

typedef enum { ROW_GROUP, ROW_REQUEST, ROW_REMARK } RowKind;

static const Hint HINTS[] = {
    {REQUEST_BACK, "close"},
    {REQUEST_PAGE_DOWN, "more"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_NONE, NULL},
};

static void load(View *view)
{
    static const Row ROWS[] = {
#define GROUP(title) {.kind = ROW_GROUP, .item = (title)},
#define REQUEST(id, ...) {.kind = ROW_REQUEST, .number = REQUEST_##id},
#include "ui/requests.def"
        GROUP("Mouse"){.kind = ROW_REMARK,
                       .item = "A click selects, a double click follows, and the wheel scrolls."},
        GROUP("In the Bytes panel"){
            .kind = ROW_REMARK,
            .item = "The selection is in reverse, its parent underlined, its target in [ ]."},
        {.kind = ROW_REMARK,
         .item = "The bar on top is the whole file by section, with the selection's place."},
#undef REQUEST
#undef GROUP
    };
    g_array_append_vals(view_rows(view), ROWS, G_N_ELEMENTS(ROWS));
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->kind != ROW_REQUEST) {
        text_spaces(text, row->kind == ROW_REMARK ? 2 : 0);
        text_styled(text, row->kind == ROW_GROUP ? STYLE_HEADING : STYLE_PLAIN, row->item);
        return;
    }
    const Request request = (Request)row->number;
    text_char(text, ' ');
    Key key = K_NONE;
    for (uint32_t i = 0; (key = keymap_key(view->explorer->keymap, request, i)) != K_NONE; i++) {
        g_autofree char *name = key_spelling(key);
        text_char(text, ' ');
        text_name(text, STYLE_KEY, slice_of(name));
    }
    text_pad(text, HELP_COLUMN);
    text_add(text, REQUESTS[request].help);
    text_char(text, '\t');
    text_styled(text, STYLE_DIM, REQUESTS[request].name);
}

static bool request(View *view, Request request)
{
    if (request != REQUEST_HELP && request != REQUEST_BACK && request != REQUEST_FOLLOW)
        return false;
    history_cancel(view->explorer);
    return true;
}

static const ViewType help_view = {
    .name = "Keys",
    .hints = HINTS,
    .has_no_cursor = true,
    .load = load,
    .draw = draw,
    .request = request,
};

void request_help(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    scene_open_list(explorer, view_new(&help_view, explorer, NULL, NULL));
    explorer->scene.zoomed = true;
}
