/* The keys, from the same table that binds them. */
#include "present/text/escape.h"
#include "ui/core/state.h"

enum { HELP_COLUMN = 17, MEANING_COLUMN = 14, NAMES_END = 76, STYLES_A_ROW = 4, STYLE_WIDTH = 19 };

typedef enum { ROW_KEY_GROUP, ROW_GROUP, ROW_REQUEST, ROW_REMARK, ROW_SYMBOL, ROW_STYLES } RowKind;

static const Hint HINTS[] = {
    {REQUEST_BACK, "close"},    {REQUEST_PAGE_DOWN, "more"}, {REQUEST_LAST, "symbols"},
    {REQUEST_SEARCH, "search"}, {REQUEST_NONE, NULL},
};

typedef struct {
    const char *symbol;
    Style style;
    const char *meaning;
} Legend;

/* They come last, and fill one screen of 24 lines. */
static const Legend LEGENDS[] = {
    {"▸ ▾", STYLE_DIM, "a row that is folded, and one that is open"},
    {"> ! ✗", STYLE_PROBLEM, "the cursor of an idle panel; a problem in a row; its text"},
    {"#7  13:", STYLE_LINK, "an index into the pool; the pc of an instruction"},
    {"#30.#31 [0]", STYLE_LINK, "Pool: the entries, or bootstrap method, that one is made of"},
    {"L9  ~", STYLE_NOTE, "Code: line 9 of the source; a line that is decompiled"},
    {"11×► Point#2", STYLE_HOP_1, "Replay: how often it ran, the present step; the second Point"},
    {"┌► ╔► ┊", STYLE_KEYWORD, "Code: a jump; one that makes a loop; a try block"},
    {"+ * ^", STYLE_ADDED, "Code: an instruction that is new; altered; after a removal"},
    {"− +", STYLE_ADDED, "Stack: popped and pushed; a local's old and new value"},
    {"•", STYLE_LINK, "Stack: the local that the instruction reads"},
    {"@12  @1|23", STYLE_LINK, "Stack: made at pc 12; at pc 1 or 23, by the path taken"},
    {"new Foo", STYLE_NOTE, "Stack: an object whose constructor has not run yet"},
    {"CA FE", STYLE_CURSOR, "Bytes: the selection, part by part; its parent is underlined"},
    {"[ ]", STYLE_LINK, "Bytes: what the selection points at, or a step came from"},
    {"*", STYLE_ADDED, "Bytes: an edit changed the next byte"},
    {"pool━█━ •", STYLE_SECTION_POOL,
     "Bytes: the file by section. █ is here; • is too small to name"},
    {"► ‹name›", STYLE_FOCUS, "Explain: the hop that a step is at; one that is still to come"},
    {"# = :", STYLE_PLAIN, "Overview: classes, native libraries and resources, in a bar"},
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
#define GROUP(title) {.kind = ROW_KEY_GROUP, .item = (title)},
#define REQUEST(id, ...) {.kind = ROW_REQUEST, .number = REQUEST_##id},
#include "ui/core/requests.def"
#undef REQUEST
#undef GROUP
    };
    static const char *const MOUSE[] = {
        "A click selects, a double click follows, and the wheel scrolls.",
        "Tabs, hints, the top line, and hops and indexes in Explain take clicks too.", NULL};
    static const char *const OVERVIEW[] = {
        "Left goes up. Tab leads to Classes, and 1 to 5 open the class at the cursor.", NULL};
    static const char *const SETTINGS[] = {
        "~/.config/classview/config sets keys by the names above, and these colours:", NULL};
    GArray *const rows = g_array_append_vals(view_rows(view), KEYS, G_N_ELEMENTS(KEYS));
    add_remarks(rows, "Mouse", MOUSE);
    add_remarks(rows, "In the Overview", OVERVIEW);
    add_remarks(rows, "Settings", SETTINGS);
    for (int32_t style = 0; style < STYLE_COUNT; style += STYLES_A_ROW)
        rows_add(rows, (Row){.kind = ROW_STYLES, .number = style});
    rows_add(rows, (Row){.kind = ROW_GROUP, .item = "Symbols"});
    for (size_t i = 0; i < G_N_ELEMENTS(LEGENDS); i++)
        rows_add(rows, (Row){.kind = ROW_SYMBOL, .item = &LEGENDS[i]});
}

static void add_last_column(Text *text, Style style, const char *words)
{
    text_pad(text, NAMES_END - strlen(words));
    text_styled(text, style, words);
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
    add_last_column(text, STYLE_DIM, REQUESTS[request].name);
}

static void draw_legend(const Legend *legend, Text *text)
{
    text_char(text, ' ');
    text_styled(text, legend->style, legend->symbol);
    text_spaces(
        text, (size_t)MAX(MEANING_COLUMN - marked_width(marked_of(text->out), MEANING_COLUMN), 1));
    text_add(text, legend->meaning);
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->kind == ROW_REQUEST) {
        draw_request(view, (Request)row->number, text);
    } else if (row->kind == ROW_SYMBOL) {
        draw_legend(row->item, text);
    } else if (row->kind == ROW_KEY_GROUP) {
        text_styled(text, STYLE_HEADING, row->item);
        add_last_column(text, STYLE_HEADING, "Name in the config file");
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
