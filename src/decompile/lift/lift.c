/* A vertex for each block, and the stack from one to the next. */
#include "decompile/lift/lift.h"

/* One way into a block, with what the stack then holds. */
typedef struct {
    Vertex *from;
    uint32_t link;
    Trees stack;
    Parking parking;
} Arrival;

typedef struct {
    Vertex *vertex;
    uint32_t expected; /* arrivals, but for those from landings */
    ARENA_LIST(Arrival) arrivals;
    ARENA_LIST(Catcher *) catchers; /* that lead here */
    Variable **joined; /* by depth, once it has been lifted: what each arrival assigns, or NULL */
    Tree **stack;      /* as its code found it */
    uint32_t depth;
    bool is_lifted, is_seen;
} Entrance;

typedef struct {
    Lifter lifter;
    Entrance *entrances;
    bool joins_in_loops, has_failed;
} Lifting;

static bool is_same_list(Types a, Types b)
{
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof *a.items) == 0);
}

static Catcher *catcher_for(Lifting *lifting, uint32_t block, Types types)
{
    Chart *const chart = lifting->lifter.chart;
    Unit *const unit = chart->unit;
    Entrance *const entrance = &lifting->entrances[block];
    count_steps(unit, (uint64_t)entrance->catchers.count * (types.count + 1));
    for (uint32_t i = 0; i < entrance->catchers.count; i++) {
        if (is_same_list(entrance->catchers.items[i]->types, types))
            return entrance->catchers.items[i];
    }
    Catcher *const catcher = SCRATCH_NEW(unit, Catcher, 1);
    *catcher = (Catcher){types, vertex_new(chart, NULL, entrance->vertex->pc),
                         variable_new(unit, ROLE_BOUND, 'A'), .pc = entrance->vertex->pc};
    catcher->landing->is_landing = true;
    vertex_link(chart, catcher->landing, entrance->vertex);
    const Type *type = &library_named(unit->library, "java/lang/Throwable")->raw;
    for (uint32_t i = 0; i < types.count; i++)
        type = i == 0 ? types.items[0] : type_common(unit->library, type, types.items[i]);
    catcher->caught->type = type;
    Arrival arrival = {catcher->landing};
    SCRATCH_ADD(unit, arrival.stack, tree_read(unit, catcher->caught));
    SCRATCH_ADD(unit, entrance->arrivals, arrival);
    SCRATCH_ADD(unit, entrance->catchers, catcher);
    SCRATCH_ADD(unit, chart->catchers, catcher);
    return catcher;
}

/* From the last row to the first. Rows in a run that lead to one place are one catcher. */
static Cover *cover_of(Lifting *lifting, const Block *block)
{
    Lifter *const lifter = &lifting->lifter;
    Unit *const unit = lifter->unit;
    Cover *cover = &lifter->chart->uncovered;
    for (uint32_t end = block->handler_count, start = end; end > 0; end = start) {
        const uint32_t target = block->edges[end - 1].to;
        while (start > 0 && block->edges[start - 1].to == target)
            start--;
        Types types = {0};
        bool takes_any = false;
        for (uint32_t i = start; i < end; i++) {
            const Slice name = pool_class_name(
                unit->file, code_handler(&lifter->graph->code, block->edges[i].index).catch_type);
            takes_any |= !name.data;
            if (name.data)
                ADD(unit, types, type_of_name(unit->library, name));
        }
        cover = cover_within(lifter->chart, cover,
                             catcher_for(lifting, target, takes_any ? (Types){0} : types));
    }
    return cover;
}

/* Whether a branch jumps over just this block. Any other lone goto ends a statement of the source,
 * such as a loop's body, and a branch may lead to it by chance. */
static bool is_guarded_jump(const Graph *graph, const Block *block)
{
    const Instruction *const jump = &graph->instructions[block->first];
    return block->end == block->first + 1 && block->first > 0 &&
           graph_flow(graph, block->first - 1) == FLOW_BRANCH &&
           jump[-1].operand > (int32_t)jump->pc;
}

static void make_vertices(Lifting *lifting)
{
    const Graph *const graph = lifting->lifter.graph;
    Chart *const chart = lifting->lifter.chart;
    for (uint32_t b = 0; b < graph->block_count; b++)
        lifting->entrances[b].vertex =
            vertex_new(chart, NULL, graph->instructions[graph->blocks[b].first].pc);
    for (uint32_t b = 0; b < graph->block_count; b++) {
        const Block *const block = &graph->blocks[b];
        if (!block->reachable)
            continue;
        Vertex *const vertex = lifting->entrances[b].vertex;
        vertex->cover = cover_of(lifting, block);
        for (uint32_t i = block->handler_count; i < block->edge_count; i++) {
            vertex_link(chart, vertex, lifting->entrances[block->edges[i].to].vertex);
            lifting->entrances[block->edges[i].to].expected++;
        }
        if (graph_flow(graph, block->end - 1) == FLOW_GOTO) {
            vertex->next.items[0].origin = lift_origin(&lifting->lifter, block->end - 1);
            vertex->next.items[0].is_written = is_guarded_jump(graph, block);
        }
    }
}

/* The assignments go on the link, in a vertex of their own if there are other links. */
static void assign_joined(Chart *chart, const Entrance *entrance, const Arrival *arrival)
{
    Unit *const unit = chart->unit;
    Vertex *place = arrival->from;
    for (uint32_t i = 0; i < entrance->depth; i++) {
        if (!entrance->joined[i])
            continue;
        if (!vertex_is_plain(place)) {
            place = vertex_new(chart, arrival->from->cover, arrival->from->pc);
            vertex_link(chart, place, entrance->vertex);
            arrival->from->next.items[arrival->link].to = place;
        }
        tree_add(unit, place->code,
                 tree_assign(unit, entrance->joined[i], tree_copy(unit, arrival->stack.items[i])));
    }
}

/* In a loop, values are copied out of the joined variables before those are set again. */
static void enter(Lifter *lifter, Entrance *entrance, bool joins_in_loops)
{
    Unit *const unit = lifter->unit;
    const Arrival *const first = entrance->arrivals.items;
    const bool is_in_loop =
        joins_in_loops && entrance->arrivals.count < entrance->expected + entrance->catchers.count;
    entrance->depth = first->stack.count;
    entrance->joined = SCRATCH_NEW(unit, Variable *, entrance->depth);
    entrance->is_lifted = true;
    lifter->vertex = entrance->vertex;
    lifter->stack = (Trees){0};
    lifter->parking = (Parking){0};
    count_steps(unit, (uint64_t)(entrance->depth + first->parking.count) *
                          (entrance->expected + entrance->catchers.count) * 8);
    for (uint32_t i = 0; i < first->parking.count; i++)
        SCRATCH_ADD(unit, lifter->parking, first->parking.items[i]);
    for (uint32_t i = 0; i < entrance->depth; i++) {
        Tree *value = first->stack.items[i];
        bool differs = is_in_loop;
        for (uint32_t k = 1; k < entrance->arrivals.count; k++)
            differs |= entrance->arrivals.items[k].stack.items[i] != value;
        if (differs && value->kind != TREE_ALLOCATION) {
            entrance->joined[i] = variable_new(unit, is_in_loop ? ROLE_LOCAL : ROLE_TEMPORARY,
                                               letter_of(value->type));
            value = tree_read(unit, entrance->joined[i]);
        }
        SCRATCH_ADD(unit, lifter->stack, value);
    }
    lifter->settled = 0;
    lift_settle(lifter);
    entrance->stack = SCRATCH_NEW(unit, Tree *, entrance->depth);
    for (uint32_t i = 0; i < entrance->depth; i++)
        entrance->stack[i] = lifter->stack.items[i];
    for (uint32_t k = 0; k < entrance->arrivals.count; k++)
        assign_joined(lifter->chart, entrance, &entrance->arrivals.items[k]);
}

/* A handler's code may finish an object that waits in a local. */
static void pass_parking(Lifting *lifting, const Block *block)
{
    for (uint32_t i = 0; lifting->lifter.parking.count > 0 && i < block->handler_count; i++) {
        const Entrance *const handler = &lifting->entrances[block->edges[i].to];
        if (handler->is_lifted || handler->arrivals.items[0].parking.count > 0)
            continue;
        for (uint32_t k = 0; k < lifting->lifter.parking.count; k++)
            SCRATCH_ADD(lifting->lifter.unit, handler->arrivals.items[0].parking,
                        lifting->lifter.parking.items[k]);
    }
}

/* Compilers let a handler cover its own first instructions, which cannot throw. */
static void drop_own_catchers(const Entrance *entrance)
{
    Vertex *const vertex = entrance->vertex;
    if (entrance->catchers.count == 0)
        return;
    while (vertex->cover->catcher && vertex->cover->catcher->pc == vertex->pc &&
           !tree_can_throw(vertex->code))
        vertex->cover = vertex->cover->outer;
    for (uint32_t i = 0; i < entrance->catchers.count; i++)
        entrance->catchers.items[i]->landing->cover = vertex->cover;
}

static void lift_block(Lifting *lifting, uint32_t number)
{
    Lifter *const lifter = &lifting->lifter;
    const Block *const block = &lifter->graph->blocks[number];
    Entrance *const entrance = &lifting->entrances[number];
    Vertex *const vertex = entrance->vertex;
    enter(lifter, entrance, lifting->joins_in_loops);
    pass_parking(lifting, block);
    lifter->end = block->end;
    for (lifter->index = block->first; lifter->index < block->end; lifter->index++)
        lift_instruction(lifter);
    lift_settle(lifter);
    drop_own_catchers(entrance);
    vertex->is_apart =
        vertex->next.count == 1 && vertex->next.items[0].origin && !lifter->stack.count;
    for (uint32_t i = 0; i < vertex->next.count; i++) {
        Entrance *const next = &lifting->entrances[block->edges[block->handler_count + i].to];
        const Arrival arrival = {vertex, i, lifter->stack, lifter->parking};
        if (!next->is_lifted)
            SCRATCH_ADD(lifter->unit, next->arrivals, arrival);
        else if (lifting->joins_in_loops)
            assign_joined(lifter->chart, next, &arrival);
        else if (next->depth > 0)
            lifting->has_failed |=
                memcmp(next->stack, arrival.stack.items, next->depth * sizeof *next->stack) != 0;
    }
    /* The graph has the way on first, and a chart the way for true. */
    if (vertex_test(vertex))
        tree_last(vertex->code)->kids[0] =
            tree_negate(lifter->unit, tree_last(vertex->code)->kids[0]);
}

/* In reverse postorder, so that a block comes after all ways into it but those that close a loop.
 */
static void lift_blocks(Lifting *lifting)
{
    const Graph *const graph = lifting->lifter.graph;
    Unit *const unit = lifting->lifter.unit;
    uint32_t *const path = SCRATCH_NEW(unit, uint32_t, graph->block_count);
    uint32_t *const edges_done = SCRATCH_NEW(unit, uint32_t, graph->block_count);
    uint32_t *const order = SCRATCH_NEW(unit, uint32_t, graph->block_count);
    uint32_t count = 0;
    lifting->entrances[0].is_seen = true;
    for (uint32_t depth = 1; depth > 0;) {
        const uint32_t b = path[depth - 1];
        if (edges_done[b] == graph->blocks[b].edge_count) {
            order[count++] = path[--depth];
            continue;
        }
        const uint32_t next = graph->blocks[b].edges[edges_done[b]++].to;
        if (!lifting->entrances[next].is_seen)
            path[depth++] = next;
        lifting->entrances[next].is_seen = true;
    }
    while (count > 0)
        lift_block(lifting, order[--count]);
}

bool chart_lift(Chart *chart, const Graph *graph, const DebugInfo *debug, bool joins_in_loops)
{
    Unit *const unit = chart->unit;
    Lifting lifting = {{unit, chart, graph}, .joins_in_loops = joins_in_loops};
    if (graph->lacks_handlers)
        give_up(unit, "it is past the limit on blocks times handlers");
    lift_subroutines(&lifting.lifter);
    lifting.entrances = SCRATCH_NEW(unit, Entrance, lifting.lifter.graph->block_count);
    Variable *const stored_this = lift_variables(&lifting.lifter, debug);
    make_vertices(&lifting);
    chart->entry = vertex_new(chart, &chart->uncovered, 0);
    if (stored_this)
        tree_add(unit, chart->entry->code,
                 tree_assign(unit, stored_this, tree_this(unit, unit->method->feature->owner)));
    vertex_link(chart, chart->entry, lifting.entrances[0].vertex);
    lifting.entrances[0].expected++;
    SCRATCH_ADD(unit, lifting.entrances[0].arrivals, ((Arrival){chart->entry}));
    lift_blocks(&lifting);
    chart_refresh(chart);
    return !lifting.has_failed;
}
