/* Which rows there are: a node unfolds into its edges, and an edge into finer ones, down to the
 * places. */
#include "ui/views/program/deps_view.h"

/* With this many uses or fewer, an edge unfolds straight into its places. */
enum { FEW_USES = 8, PLACE_COLUMN = 44, LONGEST_NAME = 300 };

static void add_folded(GArray *rows, DepsRowKind kind, const void *item, uint32_t number)
{
    rows_add(rows,
             (Row){.item = item, .number = (int32_t)number, .kind = kind, .fold = FOLD_CLOSED});
}

static void add_nodes(GArray *rows, void *const *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        add_folded(rows, ROW_NODE, nodes[i], 0);
}

void deps_rows_top(DepsSurvey *survey, DepsLevel level, GArray *rows)
{
    if (survey->graph->problems->len > 0)
        add_folded(rows, ROW_PROBLEMS, NULL, 0);
    for (DepsGroup group = 0; group < DEPS_GROUP_COUNT; group++) {
        if (survey->groups[group]->len > 0)
            add_folded(rows, ROW_GROUP, NULL, group);
    }
    if (survey->cycles[level]->len > 0)
        add_folded(rows, ROW_CYCLES, NULL, level);
    if (survey->unused->len > 0)
        add_folded(rows, ROW_UNUSED, NULL, 0);
    add_nodes(rows, survey->nodes[level]->pdata, survey->nodes[level]->len);
}

static const DepsEdge *keep_edges(DepsSurvey *survey, const GArray *edges)
{
    DepsEdge *const kept = ARENA_NEW(&survey->items, DepsEdge, edges->len);
    return edges->len > 0 ? memcpy(kept, edges->data, edges->len * sizeof *kept) : NULL;
}

Row deps_chain_row(DepsSurvey *survey, const GArray *chain)
{
    ChainRow *const item = ARENA_NEW(&survey->items, ChainRow, 1);
    *item = (ChainRow){keep_edges(survey, chain), chain->len};
    return (Row){.item = item, .kind = ROW_CHAIN, .fold = FOLD_CLOSED};
}

static void add_edges(GArray *rows, DepsRowKind kind, const DepsEdge *edges, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        add_folded(rows, kind, &edges[i], 0);
}

static int compare_by_weight(const void *a, const void *b)
{
    const DepsEdge *const first = a;
    const DepsEdge *const second = b;
    if (first->by_string != second->by_string)
        return first->by_string - second->by_string;
    return (first->uses < second->uses) - (first->uses > second->uses);
}

/* The heaviest first. Gives how many there are. */
static uint32_t add_query(DepsSurvey *survey, GArray *rows, DepsRowKind kind, DepsQuery query)
{
    g_autoptr(GArray) edges = deps_edges(survey->graph, &query);
    g_array_sort(edges, compare_by_weight);
    add_edges(rows, kind, keep_edges(survey, edges), edges->len);
    return edges->len;
}

static void add_note(GArray *rows, const char *note)
{
    rows_add(rows, (Row){.item = note, .kind = ROW_NOTE});
}

/* Of the JDK and of what is missing, people first ask which archives need it. */
static void add_node_parts(DepsSurvey *survey, const DepsNode *node, GArray *rows)
{
    const DepsEnd own = {node->level, node};
    const DepsEnd other = {node->level};
    const bool by_archive = node->origin >= DEPS_JDK && survey->graph->archives_read > 1;
    const DepsEnd users = {by_archive ? DEPS_ARCHIVE : node->level};
    if (add_query(survey, rows, ROW_NEEDED, (DepsQuery){users, own, DEPS_USES_AND_STRINGS}) == 0)
        add_note(rows, "needed by nothing");
    add_query(survey, rows, ROW_NEEDS, (DepsQuery){own, other, DEPS_USES_AND_STRINGS});
    if (node->children.count > 0)
        add_folded(rows, ROW_INSIDE, node, 0);
}

typedef struct {
    DepsSurvey *survey;
    GArray *rows;
    Text text;
    size_t column;
} PlaceAdder;

static bool add_place(const DepsPlace *place, void *data)
{
    PlaceAdder *const adder = data;
    const Use *const use = place->use;
    adder->text = text_on(g_string_truncate(adder->text.out, 0), TEXT_MARKED);
    adder->text.longest = LONGEST_NAME;
    adder->text.enough = (size_t)4 * LONGEST_NAME;
    deps_place_text(&adder->text, place, NAMES_SIMPLE, adder->column);
    Hit *const hit = ARENA_NEW(&adder->survey->items, Hit, 1);
    *hit = (Hit){.entry = place->from->entry,
                 .holder = arena_keep(&adder->survey->items, adder->text.out->str),
                 .member = use->holder_offset ? use->holder_position : -1,
                 .pc = use->pc,
                 .distance =
                     use->offset - (use->holder_offset ? use->holder_offset : place->cls->pool_end),
                 .in_method = use->in_method};
    rows_add(adder->rows, (Row){.item = hit, .kind = ROW_PLACE});
    return true;
}

/* A level with a single edge tells nothing new, and is passed over. */
static void add_edge_parts(const View *view, DepsSurvey *survey, const DepsEdge *edge, GArray *rows)
{
    const DepsLevel deepest = MAX((DepsLevel)edge->from->level, (DepsLevel)edge->to->level);
    const DepsLevel next = edge->from->level == edge->to->level ? deepest + 1 : deepest;
    for (DepsLevel level = next; level < DEPS_LEVEL_COUNT && edge->uses > FEW_USES; level++) {
        if (add_query(survey, rows, ROW_EDGE, deps_query_within(NULL, edge, level)) > 1)
            return;
        g_array_set_size(rows, 0);
    }
    PlaceAdder adder = {survey, rows, text_new(TEXT_MARKED),
                        (size_t)MIN(PLACE_COLUMN, view->area.width / 3)};
    deps_each_place(survey->graph, NULL, edge, add_place, &adder);
    text_clear(&adder.text);
}

static void add_cycle_parts(const DepsCycle *cycle, GArray *rows)
{
    add_edges(rows, ROW_EDGE, (const void *)cycle->circle->data, cycle->circle->len);
    if (cycle->nodes->len > cycle->circle->len)
        add_nodes(rows, cycle->nodes->pdata, cycle->nodes->len);
}

void deps_rows_children(View *view, const Row *row, GArray *rows)
{
    DepsSurvey *const survey = deps_survey(view->explorer, false);
    const DepsNode *const node = deps_row_node(row);
    switch ((DepsRowKind)row->kind) {
    case ROW_NODE:
    case ROW_EXCUSE:
        add_node_parts(survey, node, rows);
        break;
    case ROW_NEEDS:
    case ROW_NEEDED:
    case ROW_EDGE:
        add_edge_parts(view, survey, row->item, rows);
        break;
    case ROW_INSIDE:
        add_nodes(rows, (void *const *)node->children.items, node->children.count);
        break;
    case ROW_GROUP:
        add_nodes(rows, survey->groups[row->number]->pdata, survey->groups[row->number]->len);
        break;
    case ROW_CYCLES:
        for (uint32_t i = 0; i < survey->cycles[row->number]->len; i++)
            add_folded(rows, ROW_CYCLE, survey->cycles[row->number]->pdata[i], 0);
        break;
    case ROW_CYCLE:
        add_cycle_parts(row->item, rows);
        break;
    case ROW_UNUSED:
        for (uint32_t i = 0; i < survey->unused->len; i++)
            add_folded(rows, ROW_EXCUSE, &g_array_index(survey->unused, DepsUnused, i), 0);
        break;
    case ROW_CHAIN:
        add_edges(rows, ROW_EDGE, ((const ChainRow *)row->item)->edges,
                  ((const ChainRow *)row->item)->count);
        break;
    case ROW_PROBLEMS:
        for (uint32_t i = 0; i < survey->graph->problems->len; i++)
            add_note(rows, survey->graph->problems->pdata[i]);
        break;
    default:
        break;
    }
}

const DepsNode *deps_row_node(const Row *row)
{
    switch ((DepsRowKind)row->kind) {
    case ROW_NODE:
    case ROW_INSIDE:
        return row->item;
    case ROW_EXCUSE:
        return ((const DepsUnused *)row->item)->archive;
    case ROW_NEEDED:
        return ((const DepsEdge *)row->item)->from;
    case ROW_NEEDS:
    case ROW_EDGE:
        return ((const DepsEdge *)row->item)->to;
    default:
        return NULL;
    }
}
