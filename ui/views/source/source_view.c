/* The class's source file, with Code beside it. A line selects its instructions, and the reverse.
 */
#include "classfile/code.h"
#include "classfile/member.h"
#include "present/text/escape.h"
#include "ui/views/code/code_page.h"
#include "ui/views/source/source_page.h"
#include "ui/views/source/source_views.h"
#include "ui/views/views.h"

enum { ROOM_FOR_FULL_INDENT = 60 };

static const Hint HINTS[] = {
    {REQUEST_RUN, "run"},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_FOLLOW, "code"},
    {REQUEST_EDIT, "edit"},
    {REQUEST_RELEASE, "release", FOR_STUDY},
    {REQUEST_REFERENCE, "look up", FOR_STUDY},
    {REQUEST_NEXT_METHOD, "method"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_BACK, "back"},
    {REQUEST_ZOOM, "zoom"},
    {REQUEST_NONE, NULL},
};

static void load(View *view)
{
    SourcePage *const page = source_page_new(view->explorer, view->document);
    view_set_data(view, page);
    view->virtual_count = page ? page->count : 0;
}

static void header(View *view, Text *text)
{
    if (view->data)
        return;
    text_line(text, " No source was found for this class.");
    text_line(text, " --source-path says where to look.");
}

static void draw(View *view, const Row *row, Text *text)
{
    const SourcePage *const page = view->data;
    const uint32_t number = (uint32_t)row->number + 1;
    const SourceLine line = page->lines[number];
    text_style(text, line.owner ? STYLE_PLAIN : STYLE_DIM);
    text_number_right(text, number, (size_t)number_cells(page->count));
    if (!code_add_novelty_sign(text, line.novelty))
        text_styled(text, STYLE_PLAIN, " ");
    const char *const words = source_indented_line(page->source, number);
    const bool halves_indent = text->mode == TEXT_MARKED && view->area.width < ROOM_FOR_FULL_INDENT;
    source_colour_line(text, words + (halves_indent ? strspn(words, " ") / 2 : 0),
                       line.is_in_comment);
}

static void light_line(View *view, const GArray *pieces, uint32_t number)
{
    Scene *const scene = &view->explorer->scene;
    const uint32_t size = view->document->cls->size;
    uint8_t *const lights = g_malloc0(size);
    for (guint i = 0; i < pieces->len; i++) {
        const LinePiece piece = g_array_index(pieces, LinePiece, i);
        if (piece.line == number)
            memset(lights + piece.offset, LIT_FULLY, piece.length);
    }
    g_bytes_unref(scene->lights);
    scene->lights = g_bytes_new_take(lights, size);
}

static bool reveal(View *view, const Node *node)
{
    const Node *const method = node_ancestor(node, F_METHOD_INFO);
    if (!method || !view->data)
        return !view->data || !node->parent || node->field == F_THIS_CLASS ||
               node_ancestor_meaning(node, MEANS_MEMBER);
    g_autoptr(GArray) pieces = source_pieces(view->document->cls, method);
    const bool is_in_code = node_ancestor(node, F_CODE_ARRAY);
    uint32_t line = 0;
    for (guint i = 0; i < pieces->len; i++) {
        const LinePiece piece = g_array_index(pieces, LinePiece, i);
        if (i == 0 || (is_in_code && piece.offset <= node->offset))
            line = piece.line;
    }
    if (line > 0) {
        view_place_cursor(view, line - 1);
        light_line(view, pieces, line);
    }
    return true;
}

/* The first with code that is no constructor or initialiser, or else one that is. */
static const Node *first_method(const ClassFile *cls)
{
    const Nodes methods = class_members(cls, F_METHODS);
    const Node *found = NULL;
    for (uint32_t i = 0; i < methods.count; i++) {
        Member method;
        if (!member_read(cls, &methods.items[i], &method) || !code_attribute(cls, method.node))
            continue;
        if (!slice_has_prefix(method.name, "<"))
            return method.node;
        found = found ? found : method.node;
    }
    return found;
}

static const Node *start(View *view, const Node *selection G_GNUC_UNUSED)
{
    const ClassFile *const cls = view->document->cls;
    Code code;
    const Node *const first =
        code_read(cls, first_method(cls), &code) ? node_nth(cls, code.array, 0) : NULL;
    return first ? first : class_root(cls);
}

static const LinePiece *first_of_line(const GArray *pieces, uint32_t number)
{
    for (guint i = 0; i < pieces->len; i++) {
        if (g_array_index(pieces, LinePiece, i).line == number)
            return &g_array_index(pieces, LinePiece, i);
    }
    return NULL;
}

/* A line without code leaves the selection, unless a method starts next: it may be its heading. */
static void moved(View *view, const Row *row)
{
    const SourcePage *const page = view->data;
    const uint32_t own = (uint32_t)row->number + 1;
    uint32_t number = own;
    while (page && number < page->count && !page->lines[number].owner)
        number++;
    g_clear_pointer(&view->explorer->scene.lights, g_bytes_unref);
    if (!page || number > page->count || !page->lines[number].owner)
        return;
    g_autoptr(Document) document = explorer_document(view->explorer, page->lines[number].owner);
    g_autoptr(GArray) pieces = document->cls ? source_pieces(document->cls, NULL) : NULL;
    const LinePiece *const first = pieces ? first_of_line(pieces, number) : NULL;
    if (!first || (number != own && !first->starts_method))
        return;
    const Node *const leaf = node_at_offset(document->cls, first->offset);
    const Node *const instruction = node_ancestor_meaning(leaf, MEANS_INSTRUCTION);
    scene_select_across(view->explorer, document,
                        number != own ? node_ancestor(leaf, F_METHOD_INFO)
                        : instruction ? instruction
                                      : leaf,
                        view);
    if (number == own)
        light_line(view, pieces, number);
}

/* Scrolls Code so that the rest of the line's instructions are in sight too. */
static void prepare(View *view)
{
    const Scene *const scene = &view->explorer->scene;
    View *const code = scene->views[SLOT_SIDE];
    const uint32_t height = (uint32_t)view->explorer->panels[PANEL_SIDE].height;
    if (!code || scene->focus == PANEL_SIDE || !scene->lights || code->document != scene->document)
        return;
    for (uint32_t i = code->cursor; i < code->cursor + height && i < view_count(code); i++) {
        const Node *const node = view_row(code, i).node;
        if (node && scene_light(scene, node->offset) && i >= code->top + height)
            code->top = i + 1 - height;
    }
}

static bool request(View *view, Request request)
{
    Explorer *const explorer = view->explorer;
    if (request == REQUEST_FOLLOW) {
        history_remember(explorer);
        scene_choose(explorer, SLOT_CODE);
    } else if (request == REQUEST_LEFT || request == REQUEST_RIGHT) {
        view_move(view, request == REQUEST_LEFT ? REQUEST_SCROLL_LEFT : REQUEST_SCROLL_RIGHT);
    } else {
        return false;
    }
    return true;
}

const ViewType source_view = {
    .name = "Source",
    .hints = HINTS,
    .is_virtual = true,
    .side = &code_view,
    .load = load,
    .prepare = prepare,
    .draw = draw,
    .header = header,
    .reveal = reveal,
    .start = start,
    .moved = moved,
    .request = request,
    .clear_data = source_page_clear,
};

void source_view_open(Explorer *explorer, const Entry *entry)
{
    g_autoptr(Document) document = explorer_document(explorer, entry);
    scene_show(explorer, document, NULL);
    explorer->scene.focus = PANEL_MAIN;
    if (document->cls)
        scene_choose(explorer, SLOT_SOURCE);
}
