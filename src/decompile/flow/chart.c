#include "decompile/flow/chart.h"

Vertex *vertex_new(Chart *chart, Cover *cover, uint32_t pc)
{
    Vertex *const vertex = SCRATCH_NEW(chart->unit, Vertex, 1);
    vertex->code = LEAF(chart->unit, TREE_BLOCK);
    vertex->cover = cover;
    vertex->pc = pc;
    return vertex;
}

void vertex_link(Chart *chart, Vertex *from, Vertex *to)
{
    SCRATCH_ADD(chart->unit, from->next, ((Link){to}));
}

static uint32_t first_origin(const Tree *tree)
{
    uint32_t first = tree->origin ? tree->origin : UINT32_MAX;
    for (uint32_t i = 0; i < tree->count; i++) {
        const uint32_t other = first_origin(tree->kids[i]);
        first = MIN(first, other);
    }
    return first;
}

Vertex *vertex_split(Chart *chart, Vertex *vertex, uint32_t position)
{
    const Definition *const method = chart->unit->method;
    Tree *const code = vertex->code;
    Vertex *const rest = SCRATCH_NEW(chart->unit, Vertex, 1);
    *rest = *vertex;
    rest->code = tree_make(chart->unit, TREE_BLOCK, code->kids + position, code->count - position);
    rest->is_landing = false;
    const uint32_t index =
        position < code->count ? first_origin(code->kids[position]) - method->first_origin : 0;
    if (index < method->instruction_count)
        rest->pc = MAX(rest->pc, method->pcs[index]);
    code->count = position;
    memset(&vertex->next, 0, sizeof vertex->next);
    vertex->is_apart = false;
    vertex->ends = NULL;
    vertex_link(chart, vertex, rest);
    return rest;
}

Cover *cover_within(Chart *chart, Cover *outer, Catcher *catcher)
{
    count_steps(chart->unit, outer->inner.count + 1);
    for (uint32_t i = outer->inner.count; i-- > 0;) {
        if (outer->inner.items[i]->catcher == catcher)
            return outer->inner.items[i];
    }
    if (outer->depth > DEEPEST_STATEMENT)
        give_up(chart->unit, "its handlers nest past the limit");
    Cover *const cover = SCRATCH_NEW(chart->unit, Cover, 1);
    *cover = (Cover){catcher, outer, outer->depth + 1};
    SCRATCH_ADD(chart->unit, outer->inner, cover);
    return cover;
}

bool cover_is_within(const Cover *cover, const Cover *outer)
{
    while (cover->depth > outer->depth)
        cover = cover->outer;
    return cover == outer;
}

Cover *cover_common(Cover *a, Cover *b)
{
    while (a != b) {
        if (a->depth > b->depth)
            a = a->outer;
        else
            b = b->outer;
    }
    return a;
}

static bool is_empty(const Vertex *vertex)
{
    return vertex->code->count == 0 && vertex->next.count == 1 && !vertex->is_gate;
}

/* An endless loop of empty vertices keeps one of them. */
static void pass_over_empty(Chart *chart, Link *link)
{
    const uint32_t stamp = new_stamp(chart->unit);
    while (is_empty(link->to) && link->to->number != stamp) {
        count_steps(chart->unit, 1);
        link->to->number = stamp;
        const Link next = link->to->next.items[0];
        *link = link->origin ? (Link){next.to, link->origin, link->is_written} : next;
    }
}

typedef struct {
    Vertex *vertex;
    uint32_t links_left;
    Cover *cover; /* the next whose landing is to be visited */
} Visit;

static Vertex *next_to_visit(Chart *chart, Visit *visit, uint32_t stamp)
{
    /* Landings first, so that they come after the code that they cover. */
    for (; visit->cover->catcher; visit->cover = visit->cover->outer) {
        Vertex *const landing = visit->cover->catcher->landing;
        if (landing && landing->stamp != stamp)
            return landing;
    }
    while (visit->links_left > 0) {
        Link *const link = &visit->vertex->next.items[--visit->links_left];
        pass_over_empty(chart, link);
        if (link->to->stamp != stamp)
            return link->to;
    }
    return NULL;
}

static void order_vertices(Chart *chart)
{
    Unit *const unit = chart->unit;
    const uint32_t stamp = new_stamp(unit);
    ARENA_LIST(Visit) path = {0};
    chart->vertices.count = 0;
    for (Vertex *next = chart->entry; next || path.count > 0;) {
        if (next) {
            next->stamp = stamp;
            next->entries = next == chart->entry || next->is_landing;
            count_steps(unit, next->cover->depth + next->next.count + next->code->count + 1);
            SCRATCH_ADD(unit, path, ((Visit){next, next->next.count, next->cover}));
        }
        next = next_to_visit(chart, &path.items[path.count - 1], stamp);
        if (!next) {
            path.count--;
            SCRATCH_ADD(unit, chart->vertices, path.items[path.count].vertex);
        }
    }
    REVERSE(Vertex *, chart->vertices.items, chart->vertices.count);
}

static void count_cover(Cover *cover, uint32_t stamp)
{
    for (; cover->catcher; cover = cover->outer) {
        Catcher *const catcher = cover->catcher;
        if (cover->stamp != stamp) {
            cover->stamp = stamp;
            cover->covered = 0;
            catcher->cover = catcher->covered == 0 ? cover : NULL;
        }
        cover->covered++;
        catcher->covered++;
    }
}

void chart_refresh(Chart *chart)
{
    order_vertices(chart);
    const uint32_t stamp = new_stamp(chart->unit);
    for (uint32_t i = 0; i < chart->catchers.count; i++) {
        Catcher *const catcher = chart->catchers.items[i];
        catcher->covered = 0;
        catcher->cover = NULL;
        *catcher->caught = (Variable){.role = ROLE_BOUND,
                                      .letter = 'A',
                                      .type = catcher->caught->type,
                                      .writes = 1,
                                      .stamp = stamp};
    }
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        vertex->number = i;
        vertex->data = NULL;
        for (uint32_t k = 0; k < vertex->next.count; k++)
            vertex->next.items[k].to->entries++;
        count_cover(vertex->cover, stamp);
        tree_count_variables(vertex->code, stamp);
    }
    for (uint32_t i = 0; i < chart->catchers.count; i++) {
        if (chart->catchers.items[i]->resource)
            chart->catchers.items[i]->resource->is_pinned = true;
    }
}
