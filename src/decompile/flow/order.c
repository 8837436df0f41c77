#include "decompile/flow/order.h"

/* Calls `visit` for each vertex that a link or an exception leads to. */
typedef void (*Visitor)(Chart *chart, Vertex *from, Vertex *to, void *data);

static inline void each_successor(Chart *chart, Vertex *vertex, Visitor visit, void *data)
{
    for (uint32_t i = 0; i < vertex->next.count; i++)
        visit(chart, vertex, vertex->next.items[i].to, data);
    for (const Cover *cover = vertex->cover; cover->catcher; cover = cover->outer) {
        if (cover->catcher->landing)
            visit(chart, vertex, cover->catcher->landing, data);
    }
}

static void add_source(Chart *chart, Vertex *from, Vertex *to, void *data G_GNUC_UNUSED)
{
    count_steps(chart->unit, 4);
    SCRATCH_ADD(chart->unit, place_of(to)->sources, from);
    place_of(to)->waiting += from->number < to->number;
}

static void add_to_loop(Unit *unit, Loop *loop, Vertex *vertex, Vertices *waiting)
{
    Loop *inner = place_of(vertex)->loop;
    for (; inner && inner->outer; inner = inner->outer)
        count_steps(unit, 1);
    if (inner == loop)
        return;
    *(inner ? &inner->outer : &place_of(vertex)->loop) = loop;
    loop->cover = cover_common(loop->cover, inner ? inner->cover : vertex->cover);
    loop->last_pc = MAX(loop->last_pc, inner ? inner->last_pc : vertex->pc);
    const Vertices sources = place_of(inner ? inner->header : vertex)->sources;
    for (uint32_t i = 0; i < sources.count; i++)
        SCRATCH_ADD(unit, *waiting, sources.items[i]);
}

/* False if the loop can be entered elsewhere. */
static bool find_loop(Unit *unit, Vertex *header)
{
    Place *const place = place_of(header);
    if (place->waiting == place->sources.count)
        return true;
    Vertices waiting = {0};
    for (uint32_t i = 0; i < place->sources.count; i++) {
        if (place->sources.items[i]->number >= header->number)
            SCRATCH_ADD(unit, waiting, place->sources.items[i]);
    }
    Loop *const loop = place->loop = SCRATCH_NEW(unit, Loop, 1);
    *loop = (Loop){header, NULL, header->cover, header->pc,
                   waiting.count == 1 ? waiting.items[0] : NULL};
    while (waiting.count > 0) {
        Vertex *const vertex = waiting.items[--waiting.count];
        if (vertex->number < header->number)
            return false;
        add_to_loop(unit, loop, vertex, &waiting);
    }
    return true;
}

/* Gives a vertex that starts a loop with several entrances, or NULL. */
static Vertex *find_loops(Chart *chart)
{
    const Vertices all = chart->vertices;
    Place *const places = SCRATCH_NEW(chart->unit, Place, all.count);
    count_steps(chart->unit, 32 * (uint64_t)all.count);
    for (uint32_t i = 0; i < all.count; i++)
        all.items[i]->data = &places[i];
    for (uint32_t i = 0; i < all.count; i++)
        each_successor(chart, all.items[i], add_source, NULL);
    for (uint32_t i = all.count; i-- > 0;) {
        if (!find_loop(chart->unit, all.items[i]))
            return all.items[i];
    }
    return NULL;
}

static Vertex *make_dispatcher(Chart *chart)
{
    Unit *const unit = chart->unit;
    Variable *const state = variable_new(unit, ROLE_LOCAL, 'I');
    state->name = slice_of("state");
    state->type = type_primitive('I');
    Vertex *const start = vertex_new(chart, &chart->uncovered, 0);
    Vertex *const dispatcher = vertex_new(chart, &chart->uncovered, 0);
    tree_add(unit, start->code, tree_assign(unit, state, tree_number(unit, 'I', 0)));
    tree_add(unit, dispatcher->code, NODE(unit, TREE_SWITCH, tree_read(unit, state)));
    vertex_link(chart, start, dispatcher);
    vertex_link(chart, dispatcher, chart->entry);
    chart->entry = start;
    return dispatcher;
}

static void dispatch_to(Chart *chart, Vertex *dispatcher, Vertex *target)
{
    Unit *const unit = chart->unit;
    Tree *const choice = dispatcher->code->kids[0];
    Vertices sources = place_of(target)->sources;
    if (target->is_landing) {
        sources = (Vertices){0};
        SCRATCH_ADD(unit, sources, target);
        target = vertex_split(chart, target, 0);
    }
    for (uint32_t i = 0; i < sources.count; i++) {
        Vertex *const from = sources.items[i];
        for (uint32_t k = 0; from != dispatcher && k < from->next.count; k++) {
            if (from->next.items[k].to != target)
                continue;
            for (const Cover *cover = cover_common(from->cover, target->cover); cover->catcher;
                 cover = cover->outer)
                chart->has_misfit |= cover->catcher->kind != CATCHER_PLAIN;
            Vertex *const setting = vertex_new(chart, from->cover, from->pc);
            tree_add(unit, setting->code,
                     tree_assign(unit, choice->kids[0]->variable,
                                 tree_number(unit, 'I', choice->count)));
            vertex_link(chart, setting, dispatcher);
            from->next.items[k].to = setting;
        }
    }
    tree_add(unit, choice, tree_number(unit, 'I', choice->count));
    vertex_link(chart, dispatcher, dispatcher->next.items[dispatcher->next.count - 1].to);
    dispatcher->next.items[dispatcher->next.count - 2] = (Link){target};
    chart_refresh(chart);
}

static bool comes_first(const Vertex *a, const Vertex *b)
{
    return a->pc != b->pc ? a->pc < b->pc : a->number < b->number;
}

/* Into a heap of the vertices that wait for no other. */
static void release(Chart *chart, Vertex *from, Vertex *to, void *data)
{
    Vertices *const heap = data;
    if (from->number >= to->number || --place_of(to)->waiting > 0)
        return;
    SCRATCH_ADD(chart->unit, *heap, to);
    uint32_t at = heap->count - 1;
    for (; at > 0 && comes_first(to, heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = to;
}

static Vertex *take_first(Vertices *heap)
{
    Vertex *const first = heap->items[0], *const last = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && comes_first(heap->items[child + 1], heap->items[child]);
        if (!comes_first(heap->items[child], last))
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = last;
    return first;
}

Vertices chart_order(Chart *chart)
{
    Vertex *dispatcher = NULL;
    for (Vertex *header = NULL; (header = find_loops(chart));) {
        dispatcher = dispatcher ? dispatcher : make_dispatcher(chart);
        dispatch_to(chart, dispatcher, header);
    }
    Vertices order = {0}, heap = {0};
    SCRATCH_ADD(chart->unit, heap, chart->entry);
    while (heap.count > 0) {
        Vertex *const next = take_first(&heap);
        place_of(next)->rank = order.count;
        SCRATCH_ADD(chart->unit, order, next);
        each_successor(chart, next, release, &heap);
    }
    return order;
}
