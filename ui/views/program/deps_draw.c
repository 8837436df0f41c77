/* What the rows say, and what Explain says of them. */
#include "ui/views/program/deps_view.h"

#include "input/entry.h"
#include "present/text/escape.h"

enum { COUNT_COLUMN = 64, ROOM_FOR_COUNTS = 32 };

/* Pads to a column that is the same at every depth. */
static void pad(const View *view, const Row *row, Text *text)
{
    const int32_t column = MIN(COUNT_COLUMN, view->area.width - ROOM_FOR_COUNTS) - 2 * row->depth;
    text_char(text, ' ');
    text_pad(text, (size_t)MAX(0, column));
}

/* It takes one cell, and three bytes. */
static void add_arrow(Text *text, const char *arrow)
{
    text_styled(text, STYLE_DIM, arrow);
    text->line_start += 2;
}

static void add_origin(Text *text, const DepsNode *node)
{
    if (node->level == DEPS_ARCHIVE)
        return;
    text_char(text, '\t');
    deps_origin_text(text, node);
}

static void draw_node(const View *view, const Row *row, Text *text)
{
    const DepsNode *const node = row->item;
    deps_node_text(text, node, NAMES_QUALIFIED);
    pad(view, row, text);
    text_style(text, STYLE_DIM);
    text_printf(text, "needed by %-4u", node->needed_by);
    if (node->is_read)
        text_printf(text, " needs %u", node->needs);
    text_style(text, STYLE_PLAIN);
    add_origin(text, node);
}

static void draw_edge(const View *view, const Row *row, Text *text)
{
    static const char *const VERBS[2][2] = {{"needs ", "names "}, {"needed by ", "named by "}};
    const DepsEdge *const edge = row->item;
    if (row->kind == ROW_EDGE) {
        deps_node_text(text, edge->from, NAMES_SIMPLE);
        add_arrow(text, " → ");
        deps_node_text(text, edge->to, NAMES_SIMPLE);
    } else {
        text_styled(text, row->kind == ROW_NEEDS ? STYLE_KEYWORD : STYLE_STRING,
                    VERBS[row->kind == ROW_NEEDED][edge->by_string]);
        deps_node_text(text, deps_row_node(row), NAMES_QUALIFIED);
    }
    pad(view, row, text);
    deps_uses_text(text, edge);
    add_origin(text, deps_row_node(row));
}

static void draw_heading(const DepsSurvey *survey, const Row *row, Text *text)
{
    text_style(text, row->kind == ROW_PROBLEMS ? STYLE_PROBLEM : STYLE_HEADING);
    if (row->kind == ROW_GROUP) {
        deps_group_count(text, (DepsGroup)row->number, survey->groups[row->number]->len);
    } else if (row->kind == ROW_CYCLES) {
        text_count(text, survey->cycles[row->number]->len, "cycle", "cycles");
    } else if (row->kind == ROW_UNUSED) {
        deps_level_count(text, DEPS_ARCHIVE, survey->unused->len);
        text_add(text, " that no code uses");
    } else {
        text_count(text, survey->graph->problems->len, "file", "files");
        text_add(text, " that could not be read in full");
    }
    text_style(text, STYLE_PLAIN);
}

static void draw_chain(const ChainRow *chain, Text *text)
{
    text_styled(text, STYLE_HEADING, "a shortest chain from ");
    deps_node_text(text, chain->edges[0].from, NAMES_SIMPLE);
    text_styled(text, STYLE_HEADING, " to ");
    deps_node_text(text, chain->edges[chain->count - 1].to, NAMES_SIMPLE);
}

void deps_row_draw(View *view, const Row *row, Text *text)
{
    const DepsNode *const node = deps_row_node(row);
    text->line_start = text->out->len;
    switch ((DepsRowKind)row->kind) {
    case ROW_WAITING:
        text_styled(text, STYLE_DIM, "reading every class… ");
        text_key(text, view->explorer, REQUEST_BACK);
        text_styled(text, STYLE_DIM, " stops");
        break;
    case ROW_NOTE:
        text_name(text, STYLE_DIM, slice_of(row->item));
        break;
    case ROW_NODE:
        draw_node(view, row, text);
        break;
    case ROW_NEEDS:
    case ROW_NEEDED:
    case ROW_EDGE:
        draw_edge(view, row, text);
        break;
    case ROW_PLACE:
        text_marked(text, ((const Hit *)row->item)->holder);
        break;
    case ROW_INSIDE:
        text_styled(text, STYLE_DIM, "its ");
        TEXT_IN(text, STYLE_DIM, deps_level_count(text, node->level + 1, node->children.count));
        break;
    case ROW_CYCLE:
        deps_cycle_text(text, row->item, " → ");
        break;
    case ROW_EXCUSE:
        deps_node_text(text, node, NAMES_QUALIFIED);
        pad(view, row, text);
        deps_excuse_text(text, row->item);
        break;
    case ROW_CHAIN:
        draw_chain(row->item, text);
        break;
    default:
        draw_heading(deps_survey(view->explorer, false), row, text);
        break;
    }
}

static void add_whole_name(Text *text, const DepsNode *node)
{
    deps_node_text(text, node, NAMES_QUALIFIED);
    if (node->level == DEPS_ARCHIVE)
        return;
    text_styled(text, STYLE_DIM, " (");
    deps_origin_text(text, node);
    text_styled(text, STYLE_DIM, ")");
}

static void explain_edge(const DepsEdge *edge, Text *text)
{
    add_whole_name(text, edge->from);
    text_add(text, " → ");
    add_whole_name(text, edge->to);
    text_add(text, ": ");
    deps_uses_text(text, edge);
    text_newline(text);
    if (edge->by_string)
        text_line(text, "No code uses it, but a constant spells the name of a class, as for "
                        "Class.forName.");
}

static void explain_node(const Explorer *explorer, const DepsNode *node, Text *text)
{
    if (node->level == DEPS_ARCHIVE)
        text_untrusted(text, (const char *)node->name.data);
    else
        add_whole_name(text, node);
    text_newline(text);
    text_add(text, "Needed by ");
    deps_level_count(text, node->level, node->needed_by);
    text_add(text, ". ");
    text_key(text, explorer, REQUEST_RIGHT);
    text_add(text, " shows them, down to the instructions. ");
    text_key(text, explorer, REQUEST_REACH);
    text_line(text, " finds a chain that leads here.");
}

static const char *help_for(const Row *row)
{
    static const char *const OF_GROUPS[DEPS_GROUP_COUNT] = {
        [DEPS_MISSING_PACKAGES] = "Classes name these, but nothing has them. Many are optional.",
        [DEPS_JDK_MODULES] = "The modules whose classes are used.",
        [DEPS_INTERNAL_CLASSES] = "These are no API: a later JDK may hide them or drop them.",
    };
    switch ((DepsRowKind)row->kind) {
    case ROW_GROUP:
        return OF_GROUPS[row->number];
    case ROW_CYCLES:
    case ROW_CYCLE:
        return "In a cycle each member needs all the others, so none can be had alone.";
    case ROW_UNUSED:
        return "No other archive uses a class of these. Some may still be needed, and their rows "
               "say why. A name that is put together at run time is not seen.";
    case ROW_NOTE:
        return row->item;
    default:
        return "";
    }
}

bool deps_row_explain(View *view, Text *text)
{
    const Row row = view_current(view);
    if (row.kind == ROW_NEEDS || row.kind == ROW_NEEDED || row.kind == ROW_EDGE) {
        explain_edge(row.item, text);
    } else if (deps_row_node(&row)) {
        explain_node(view->explorer, deps_row_node(&row), text);
    } else if (row.kind == ROW_PLACE) {
        const Hit *const hit = row.item;
        g_autofree char *source = entry_source(hit->entry);
        text_marked(text, hit->holder);
        text_newline(text);
        text_name(text, STYLE_DIM, slice_of(source));
        text_newline(text);
    } else {
        text_untrusted(text, help_for(&row));
        text_newline(text);
    }
    return true;
}
