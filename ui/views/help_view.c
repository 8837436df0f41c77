/* The keys, from the same table that binds them. */
#include "present/text/escape.h"
#include "ui/core/state.h"

enum { HELP_COLUMN = 17, NAME_COLUMN = 61, STYLES_A_ROW = 4, STYLE_WIDTH = 19 };

typedef enum { ROW_GROUP, ROW_REQUEST, ROW_REMARK, ROW_STYLES } RowKind;

static const Hint HINTS[] = {
    {REQUEST_BACK, "close"},
    {REQUEST_PAGE_DOWN, "more"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_NONE, NULL},
};

static void add_remarks(GArray *rows, const char *title, const char *const *remarks)
{
    rows_add(rows, (Row){.kind = ROW_GROUP, .item = title});
    for (; *remarks; remarks++)
        rows_add(rows, (Row){.kind = ROW_REMARK, .item = *remarks});
}

static void load(View *view)
{
    static const Row KEYS[] = {
#define GROUP(title) {.kind = ROW_GROUP, .item = (title)},
#define REQUEST(id, ...) {.kind = ROW_REQUEST, .number = REQUEST_##id},
#include "ui/core/requests.def"
#undef REQUEST
#undef GROUP
    };
    static const char *const MOUSE[] = {
        "A click selects, a double click follows, and the wheel scrolls.", NULL};
    static const char *const BYTES[] = {
        "The selection is in reverse, its parent underlined, its target in [ ].",
        "The bar on top is the whole file by section, with the selection's place.", NULL};
    static const char *const CODE[] = {
        "L9 is a source line, 13: a pc, and #7 a pool index. ┊ marks a try block.",
        "Beside it, − is popped, + is pushed, and @12 is the pc that made the value.", NULL};
    static const char *const OVERVIEW[] = {
        "In a bar, # is classes, = native libraries and : resources. Left goes up.",
        "Tab leads to the Classes panel, and 1 to 5 open the class at the cursor.", NULL};
    static const char *const SETTINGS[] = {
        "~/.config/classview/config sets keys, by their dim names, and colours:", NULL};
    GArray *const rows = g_array_append_vals(view_rows(view), KEYS, G_N_ELEMENTS(KEYS));
    add_remarks(rows, "Mouse", MOUSE);
    add_remarks(rows, "In the Overview", OVERVIEW);
    add_remarks(rows, "In the Bytes panel", BYTES);
    add_remarks(rows, "In the Code view", CODE);
    add_remarks(rows, "Settings", SETTINGS);
    for (int32_t style = 0; style < STYLE_COUNT; style += STYLES_A_ROW)
        rows_add(rows, (Row){.kind = ROW_STYLES, .number = style});
}

static void draw_request(const View *view, Request request, Text *text)
{
    const Keymap *const keymap = view->explorer->config.keymap;
    Key key = K_NONE;
    for (uint32_t i = 0; (key = keymap_key(keymap, request, i)) != K_NONE; i++) {
        g_autofree char *name = key_label(key);
        text_char(text, ' ');
        text_name(text, STYLE_KEY, slice_of(name));
    }
    text_pad(text, HELP_COLUMN);
    text_add(text, REQUESTS[request].help);
    text_pad(text, NAME_COLUMN);
    text_styled(text, STYLE_DIM, REQUESTS[request].name);
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->kind == ROW_REQUEST) {
        draw_request(view, (Request)row->number, text);
    } else if (row->kind == ROW_STYLES) {
        for (int32_t i = 0; i < STYLES_A_ROW && row->number + i < STYLE_COUNT; i++) {
            text_pad(text, 1 + (size_t)i * STYLE_WIDTH);
            text_styled(text, (Style)(row->number + i), LOOKS[row->number + i].name);
        }
    } else {
        text_spaces(text, row->kind == ROW_REMARK);
        text_styled(text, row->kind == ROW_GROUP ? STYLE_HEADING : STYLE_PLAIN, row->item);
    }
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
