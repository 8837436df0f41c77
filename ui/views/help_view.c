/* The keys, from the same table that binds them. */
#include "present/text/escape.h"
#include "ui/core/state.h"

enum { HELP_COLUMN = 17, MEANING_COLUMN = 14, NAMES_END = 76, STYLES_A_ROW = 4, STYLE_WIDTH = 19 };
enum { SECOND_COLUMN = 82, ROOM_FOR_TWO = SECOND_COLUMN + NAMES_END + 2, KEYS_AN_AIM = 6 };

typedef enum {
    ROW_BLANK,
    ROW_KEY_GROUP,
    ROW_GROUP,
    ROW_AIM,
    ROW_REQUEST,
    ROW_REMARK,
    ROW_SYMBOL,
    ROW_STYLES
} RowKind;

static const Hint HINTS[] = {
    {REQUEST_BACK, "close"},    {REQUEST_PAGE_DOWN, "more"}, {REQUEST_LAST, "symbols"},
    {REQUEST_SEARCH, "search"}, {REQUEST_NONE, NULL},
};

typedef struct {
    const char *aim;
    Hint keys[KEYS_AN_AIM];
} Aim;

/* They come first, for one who does not know yet what there is. */
static const Aim AIMS[] = {
    {"Read a class",
     {{REQUEST_STRUCTURE, "structure"},
      {REQUEST_POOL, "pool"},
      {REQUEST_CODE, "code"},
      {REQUEST_OUTLINE, "outline"},
      {REQUEST_JAVA, "Java"},
      {REQUEST_SOURCE_FILE, "source"}}},
    {"Learn",
     {{REQUEST_REFERENCE, "look up a word"},
      {REQUEST_STEP, "step along an index"},
      {REQUEST_EXPLAIN, "explain"}}},
    {"Try it out",
     {{REQUEST_RUN, "run a method"},
      {REQUEST_EDIT, "edit"},
      {REQUEST_UNDO, "undo"},
      {REQUEST_GO_TO, "w PATH saves a copy"}}},
    {"Map a program",
     {{REQUEST_OVERVIEW, "overview"},
      {REQUEST_DEPS, "dependencies"},
      {REQUEST_REACH, "call path"},
      {REQUEST_USAGES, "usages"}}},
    {"Find a fault",
     {{REQUEST_PROBLEMS, "what a JVM would refuse"}, {REQUEST_TRACE, "place a stack trace"}}},
    {"Get there",
     {{REQUEST_OPEN, "open by fuzzy name"},
      {REQUEST_FIND, "find in all inputs"},
      {REQUEST_GO_TO, "any action"}}},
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
    {"13:┃", STYLE_FOCUS, "Code: an instruction of what is selected in Java or Source"},
    {"+ * ^", STYLE_ADDED, "Code: an instruction that is new; altered; after a removal"},
    {"⊖ ⊕", STYLE_ADDED, "Stack: popped and pushed; a local's old and new value"},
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

/* The view's data points at all the lines, and its row N shows line N. */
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
        "Left goes up. Tab leads to Classes, and 1 to 6 open the class at the cursor.", NULL};
    static const char *const SETTINGS[] = {
        "~/.config/classview/config sets keys by the names above, and these colours:", NULL};
    GArray *const rows = g_array_new(FALSE, FALSE, sizeof(Row));
    view_set_data(view, g_rc_box_dup(sizeof(GArray *), (void *)&rows));
    rows_add(rows, (Row){.kind = ROW_GROUP, .item = "Where to start"});
    for (size_t i = 0; i < G_N_ELEMENTS(AIMS); i++)
        rows_add(rows, (Row){.kind = ROW_AIM, .item = &AIMS[i]});
    g_array_append_vals(rows, KEYS, G_N_ELEMENTS(KEYS));
    add_remarks(rows, "Mouse", MOUSE);
    add_remarks(rows, "In the Overview", OVERVIEW);
    add_remarks(rows, "Settings", SETTINGS);
    for (int32_t style = 0; style < STYLE_COUNT; style += STYLES_A_ROW)
        rows_add(rows, (Row){.kind = ROW_STYLES, .number = style});
    rows_add(rows, (Row){.kind = ROW_GROUP, .item = "Symbols"});
    for (size_t i = 0; i < G_N_ELEMENTS(LEGENDS); i++)
        rows_add(rows, (Row){.kind = ROW_SYMBOL, .item = &LEGENDS[i]});
}

static Row line_at(const View *view, uint32_t index)
{
    const GArray *const lines = *(GArray **)view->data;
    return index < lines->len ? g_array_index(lines, Row, index) : (Row){.kind = ROW_BLANK};
}

static bool is_heading(Row line)
{
    return line.kind == ROW_GROUP || line.kind == ROW_KEY_GROUP;
}

/* In a wide panel, the lines from `made_for` on are a second column, which is the longer one. */
static void prepare(View *view)
{
    const uint32_t count = (*(GArray **)view->data)->len;
    uint32_t split = view->area.width >= ROOM_FOR_TWO ? count / 2 : 0;
    while (!is_heading(line_at(view, split)))
        split--;
    view->made_for = (int32_t)split;
    view->virtual_count = count - split;
}

static void draw_aim(const View *view, const Aim *aim, Text *text)
{
    text_char(text, ' ');
    text_add(text, aim->aim);
    text_pad(text, HELP_COLUMN - 2);
    for (const Hint *key = aim->keys; key < aim->keys + KEYS_AN_AIM && key->label; key++) {
        text_spaces(text, 2);
        text_key(text, view->explorer, key->request);
        text_char(text, ' ');
        text_add(text, key->label);
    }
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

static void draw_line(const View *view, const Row *row, Text *text)
{
    if (row->kind == ROW_AIM) {
        draw_aim(view, row->item, text);
    } else if (row->kind == ROW_REQUEST) {
        draw_request(view, (Request)row->number, text);
    } else if (row->kind == ROW_SYMBOL) {
        draw_legend(row->item, text);
    } else if (row->kind == ROW_KEY_GROUP) {
        text_styled(text, STYLE_HEADING, row->item);
        add_last_column(text, STYLE_HEADING, "Its name, at : and in the config file");
    } else if (row->kind == ROW_STYLES) {
        for (int32_t i = 0; i < STYLES_A_ROW && row->number + i < STYLE_COUNT; i++) {
            text_pad(text, 1 + (size_t)i * STYLE_WIDTH);
            text_styled(text, (Style)(row->number + i), LOOKS[row->number + i].name);
        }
    } else if (row->kind != ROW_BLANK) {
        text_spaces(text, row->kind == ROW_REMARK);
        text_styled(text, row->kind == ROW_GROUP ? STYLE_HEADING : STYLE_PLAIN, row->item);
    }
}

static void add_column(Text *text, const View *view, uint32_t index, int32_t width)
{
    const Row line = line_at(view, index);
    g_auto(Text) column = text_new(TEXT_MARKED);
    draw_line(view, &line, &column);
    marked_copy(marked_of(column.out), text);
    text_spaces(text, (size_t)MAX(width - marked_cells(column.out), 0));
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->number < view->made_for)
        add_column(text, view, (uint32_t)row->number, SECOND_COLUMN);
    else if (view->made_for > 0)
        text_spaces(text, SECOND_COLUMN);
    add_column(text, view, (uint32_t)(view->made_for + row->number), 0);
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
    .fills_screen = true,
    .is_virtual = true,
    .load = load,
    .prepare = prepare,
    .draw = draw,
    .request = request,
    .clear_data = view_clear_array,
};

void request_help(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    scene_open_list(explorer, view_new(&help_view, explorer, NULL, NULL));
}
