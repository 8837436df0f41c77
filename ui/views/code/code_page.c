#include "ui/views/code/code_page.h"

/* Handlers, by the instructions where they start, end and lead. Each entry is 1 more than a
 * handler's index, or 0. */
typedef struct {
    uint16_t starting, catching;
    int32_t opened; /* the ranges that start here, less those that have just ended */
} Tries;

typedef struct {
    CodePage *page;
    Tries *tries;           /* by instruction, and one for the end */
    uint16_t *next_handler; /* the one after each that starts at the same place */
    uint16_t depth;
    uint16_t line;
    const JavaPart *part; /* the method's in the decompiled text, or NULL */
    uint32_t java_line;
} Builder;

const Node *code_page_node(const CodePage *page, uint32_t instruction)
{
    const Graph *const graph = page->body->graph;
    const Nodes nodes = node_children(page->body->cls, graph->code.array);
    const uint32_t offset = graph->code.array->offset + graph->instructions[instruction].pc;
    if (instruction < nodes.count && nodes.items[instruction].offset == offset)
        return &nodes.items[instruction];
    return node_child_at(page->body->cls, graph->code.array, offset);
}

/* Returns the row's index. Only a row that is its node's own shows that node's problems. */
static uint32_t add_row(const Builder *builder, LineKind kind, const Node *node,
                        uint32_t instruction, uint32_t which)
{
    const CodePage *const page = builder->page;
    const uint32_t index = page->rows->len;
    const bool is_own = kind != LINE_RULE && kind != LINE_SOURCE;
    const Line line = {instruction, (uint16_t)which, builder->java_line, builder->depth};
    rows_add(page->rows, (Row){is_own ? node : NULL, node, (int32_t)index, kind});
    g_array_append_val(page->lines, line);
    return index;
}

static void add_handler(const Builder *builder, uint32_t handler, uint32_t instruction)
{
    const Body *const body = builder->page->body;
    const Node *const table = node_child(body->cls, body->graph->code.attribute, F_HANDLERS);
    builder->page->handler_rows[handler] =
        add_row(builder, LINE_HANDLER, node_nth(body->cls, table, handler), instruction, handler);
}

/* One that covers no instructions is listed after the last. */
static void index_handlers(const Builder *builder)
{
    const Graph *const graph = builder->page->body->graph;
    g_autoptr(GHashTable) ranges = g_hash_table_new(NULL, NULL);
    for (uint32_t i = graph->code.handler_count; i-- > 0;) {
        HandlerRange range;
        const bool is_sound = graph_handler(graph, i, &range);
        Tries *const start = &builder->tries[is_sound ? range.first : graph->count];
        builder->next_handler[i] = start->starting;
        start->starting = (uint16_t)(i + 1);
        if (!is_sound)
            continue;
        builder->tries[range.target].catching = (uint16_t)(i + 1);
        if (g_hash_table_add(ranges, GUINT_TO_POINTER(range.first << 16 | range.end))) {
            start->opened++;
            builder->tries[range.end].opened--;
        }
    }
}

/* Whether the instruction is the first of another line of the decompiled text. */
static bool starts_java_line(Builder *builder, uint32_t index)
{
    const JavaPage *const page = builder->page->java;
    const JavaPart *const part = builder->part;
    if (!part || part->problem || index >= part->instruction_count)
        return false;
    const Span *const span = java_span(page->java, page->java->owners[part->first_origin + index]);
    const uint32_t line = java_line_at(page, span->start);
    const bool is_between = span->kind < SPAN_STATEMENT ||
                            (span->kind == SPAN_STATEMENT && java_line(page, line)->last > line);
    if (is_between || line == builder->java_line)
        return false;
    builder->java_line = line;
    return true;
}

static void add_headings(Builder *builder, uint32_t index, const Node *node)
{
    CodePage *const page = builder->page;
    const Body *const body = page->body;
    const uint32_t block = body->graph->block_of[index];
    const uint16_t line = debug_info_line(body->debug, body->graph->instructions[index].pc);
    const bool has_source = (line != builder->line && source_line(page->source, line)) ||
                            starts_java_line(builder, index);
    const bool starts_block = graph_starts_block(body->graph, index);
    const uint16_t catching = builder->tries[index].catching;
    const bool has_label = starts_block && (catching || body->loops[block].last != GRAPH_NONE ||
                                            !body->graph->blocks[block].reachable);
    if (has_label || (starts_block && !has_source))
        add_row(builder, LINE_RULE, node, index, catching);
    if (has_source)
        add_row(builder, LINE_SOURCE, node, index, starts_block && !has_label);
    builder->line = line;
    page->last_line = MAX(page->last_line, line);
}

/* A switch's node has its default, and last of all a table of its cases. */
static void add_cases(const Builder *builder, uint32_t index, const Node *node)
{
    const Body *const body = builder->page->body;
    const uint32_t cases = (uint32_t)body->graph->instructions[index].extra;
    const Nodes parts = node_children(body->cls, node);
    for (uint32_t which = 0; which < cases; which++)
        add_row(builder, LINE_CASE, node_nth(body->cls, &parts.items[parts.count - 1], which),
                index, which);
    add_row(builder, LINE_CASE, node_child(body->cls, node, F_SWITCH_DEFAULT), index, cases);
}

static void add_instruction(Builder *builder, uint32_t index)
{
    CodePage *const page = builder->page;
    const Graph *const graph = page->body->graph;
    const Node *const node = code_page_node(page, index);
    const uint16_t depth = (uint16_t)(builder->depth + builder->tries[index].opened);
    builder->depth = MIN(builder->depth, depth);
    add_headings(builder, index, node);
    builder->depth = depth;
    page->deepest_try = MAX(page->deepest_try, depth);
    for (uint32_t h = builder->tries[index].starting; h > 0; h = builder->next_handler[h - 1])
        add_handler(builder, h - 1, index);
    page->row_of[index] = add_row(builder, LINE_INSTRUCTION, node, index, 0);
    if (graph_flow(graph, index) == FLOW_SWITCH && !graph->damaged[index])
        add_cases(builder, index, node);
}

static Gutter *make_gutter(const CodePage *page)
{
    const Graph *const graph = page->body->graph;
    g_autoptr(GArray) jumps = g_array_new(FALSE, FALSE, sizeof(Jump));
    for (uint32_t b = 0; b < graph->block_count; b++) {
        const Block *const block = &graph->blocks[b];
        const uint32_t last = block->end - 1;
        for (uint32_t i = block->handler_count; i < block->edge_count; i++) {
            const Edge *const edge = &block->edges[i];
            const uint32_t below = graph_flow(graph, last) == FLOW_SWITCH ? edge->index + 1U : 0;
            const Jump jump = {
                page->row_of[last] + below, page->row_of[graph->blocks[edge->to].first],
                loops_closed_by(page->body->loops, b, edge) ? JUMP_LOOP : JUMP_PLAIN};
            if (edge->kind == EDGE_JUMP)
                g_array_append_val(jumps, jump);
        }
    }
    for (uint32_t i = 0; i < graph->code.handler_count; i++) {
        HandlerRange range;
        if (graph_handler(graph, i, &range)) {
            const Jump jump = {page->handler_rows[i], page->row_of[range.target], JUMP_QUIET};
            g_array_append_val(jumps, jump);
        }
    }
    return gutter_new((const void *)jumps->data, jumps->len, page->rows->len);
}

CodePage *code_page_new(const Document *document, const Node *method, const Source *source,
                        JavaPage *java)
{
    Body *const body = body_new(document->cls, method, FRAMES_WITH_STACK_MAPS);
    if (!body)
        return NULL;
    const Graph *const graph = body->graph;
    const uint32_t expected = graph->count + graph->block_count + 2;
    CodePage *const page = g_rc_box_new(CodePage);
    *page = (CodePage){.body = body,
                       .source = source,
                       .java = java ? g_rc_box_acquire(java) : NULL,
                       .rows = g_array_sized_new(FALSE, FALSE, sizeof(Row), expected),
                       .lines = g_array_sized_new(FALSE, FALSE, sizeof(Line), expected),
                       .row_of = g_new(uint32_t, graph->count),
                       .handler_rows = g_new(uint32_t, graph->code.handler_count)};
    g_autofree Tries *tries = g_new0(Tries, graph->count + 1);
    g_autofree uint16_t *next_handler = g_new(uint16_t, graph->code.handler_count);
    Builder builder = {page, tries, next_handler,
                       .part = java ? java_part_of(java->java, document->entry, method) : NULL};
    index_handlers(&builder);
    add_row(&builder, LINE_METHOD, method, 0, 0);
    add_row(&builder, LINE_FACTS, graph->code.attribute, 0, 0);
    for (uint32_t i = 0; i < graph->count; i++)
        add_instruction(&builder, i);
    builder.depth = 0;
    for (uint32_t h = tries[graph->count].starting; h > 0; h = next_handler[h - 1])
        add_handler(&builder, h - 1, 0);
    page->gutter = make_gutter(page);
    return page;
}

void code_page_clear(void *data)
{
    CodePage *const page = data;
    if (page->java)
        g_rc_box_release_full(page->java, java_page_clear);
    gutter_free(page->gutter);
    g_free(page->handler_rows);
    g_free(page->row_of);
    g_array_unref(page->lines);
    g_array_unref(page->rows);
    body_free(page->body);
}
