#include "decompile/flow/scope.h"

static Scope *scope_new(Unit *unit, ScopeKind kind, Scope *parent, uint32_t limit)
{
    if (2 * parent->depth > DEEPEST_STATEMENT)
        give_up(unit, "its statements nest past the limit");
    Scope *const scope = SCRATCH_NEW(unit, Scope, 1);
    *scope = (Scope){kind, parent, parent->depth + 1, parent->cover, MIN(limit, parent->limit)};
    return scope;
}

static Scope *common_scope(Scope *a, Scope *b)
{
    while (a && b && a != b) {
        if (a->depth > b->depth)
            a = a->parent;
        else
            b = b->parent;
    }
    return a ? a : b;
}

static void arrive(Vertex *vertex, Scope *from)
{
    Place *const place = place_of(vertex);
    if (from->kind == SCOPE_SWITCH && (!place->switched || place->switched == from))
        place->switched = from;
    else
        place->arrival = common_scope(place->arrival, from);
}

/* Whether Java would find a clause for the one needless after one for the other. */
static bool shadows(const Catcher *earlier, const Catcher *later)
{
    for (uint32_t i = 0; i < earlier->types.count; i++) {
        for (uint32_t k = 0; k < later->types.count; k++) {
            if (class_is_subclass(later->types.items[k]->cls, earlier->types.items[i]->cls))
                return true;
        }
        if (type_is_class(earlier->types.items[i], "java/lang/Throwable"))
            return true;
    }
    return earlier->types.count == 0;
}

/* Catchers that cover just the same code are clauses of one try. Gives the cover around that. */
static Cover *outside_try(Unit *unit, Cover *cover)
{
    Cover *outer = cover->outer;
    for (; cover->catcher->kind == CATCHER_PLAIN && outer->catcher &&
           outer->catcher->kind == CATCHER_PLAIN && outer->covered == cover->covered;
         outer = outer->outer) {
        for (const Cover *inner = cover; inner != outer; inner = inner->outer) {
            count_steps(unit,
                        1 + (uint64_t)inner->catcher->types.count * outer->catcher->types.count);
            if (shadows(inner->catcher, outer->catcher))
                return outer;
        }
    }
    return outer;
}

static Scope *open_tries(Chart *chart, Scope *scope, Cover *cover, Vertex *vertex)
{
    Unit *const unit = chart->unit;
    if (scope->cover->depth >= cover->depth)
        return scope;
    Cover *const outside = outside_try(unit, cover);
    scope = open_tries(chart, scope, outside, vertex);
    Scope *const body = scope_new(unit, SCOPE_TRY, scope, UINT32_MAX);
    body->cover = cover;
    body->limit = UINT32_MAX;
    SCRATCH_ADD(unit, scope->items, ((Item){vertex, body}));
    for (; cover != outside; cover = cover->outer) {
        Catcher *const catcher = cover->catcher;
        const bool has_later = cover->outer != outside && cover->outer->catcher->pc > catcher->pc;
        Scope *const clause = scope_new(unit, SCOPE_CLAUSE, scope,
                                        has_later ? cover->outer->catcher->pc : UINT32_MAX);
        clause->catcher = catcher;
        if (catcher->kind == CATCHER_FINALLY || (catcher->pc >= clause->limit && !has_later))
            clause->limit = UINT32_MAX;
        else if (catcher->pc >= clause->limit)
            clause->limit = cover->outer->catcher->pc;
        chart->has_misfit |= catcher->tries++ > 0 && catcher->kind != CATCHER_PLAIN;
        SCRATCH_ADD(unit, body->parts, clause);
        if (catcher->landing)
            arrive(catcher->landing, clause);
    }
    return body;
}

bool is_loop_update(const Unit *unit, const Tree *statement, const Tree *test)
{
    const Variable *const variable = statement->kind == TREE_ASSIGN || statement->kind == TREE_STEP
                                         ? tree_variable(statement->kids[0])
                                         : NULL;
    if (!variable || variable->role == ROLE_TEMPORARY || !test)
        return false;
    const uint32_t line = tree_line(unit, statement);
    return line ? line <= tree_line(unit, test)
                : tree_count_uses(test, variable) > 0 && tree_count_uses(statement, variable) > 1;
}

static void find_update(const Unit *unit, const Loop *loop)
{
    enum { MOST_UPDATES = 4 };
    const Vertex *const latch = loop->latch;
    const Tree *const code = loop->header->code;
    if (!latch || latch == loop->header || !vertex_is_plain(latch) || latch->is_landing ||
        latch->cover != loop->cover || latch->code->count > MOST_UPDATES)
        return;
    bool is_update = latch->code->count > 0;
    for (uint32_t i = 0; is_update && i < latch->code->count; i++)
        is_update = is_loop_update(unit, latch->code->kids[i], code->count ? code->kids[0] : NULL);
    place_of(latch)->is_update = is_update && latch->entries > 1;
}

static Scope *open_loop(Unit *unit, Scope *scope, Loop *loop)
{
    Scope *const body = loop->scope = scope_new(unit, SCOPE_LOOP, scope, 0);
    const Vertex *const header = loop->header;
    body->loop = loop;
    body->limit = loop->last_pc + 1;
    for (uint32_t i = 0;
         vertex_test(header) && header->code->count == 1 && header->cover == loop->cover && i < 2;
         i++) {
        Vertex *const next = header->next.items[i].to;
        if (!loop_has(loop, next) && (next->pc > loop->last_pc || next->pc < header->pc)) {
            body->exit = next;
            body->has_set_exit = true;
            body->limit = MAX(body->limit, next->pc);
        }
    }
    find_update(unit, loop);
    SCRATCH_ADD(unit, scope->items, ((Item){loop->header, body}));
    return body;
}

/* Whether a vertex that may stand in a scope reads better after it. */
static bool is_after(const Scope *scope, const Vertex *vertex)
{
    if (scope->kind == SCOPE_LOOP)
        return (vertex->pc >= scope->limit || vertex == scope->exit) &&
               !loop_has(scope->loop, vertex);
    return scope->kind == SCOPE_SWITCH || vertex->pc >= scope->limit;
}

static uint32_t next_case_pc(const Vertex *choosing, const Vertex *target)
{
    uint32_t next = UINT32_MAX;
    for (uint32_t i = 0; i < choosing->next.count; i++) {
        const uint32_t pc = choosing->next.items[i].to->pc;
        next = pc > target->pc ? MIN(next, pc) : next;
    }
    return next;
}

static bool has_pattern(const Vertex *choosing, const Vertex *target)
{
    const Tree *const keys = tree_last(choosing->code);
    for (uint32_t i = 1; i < keys->count; i++) {
        if (keys->kids[i]->kind == TREE_PATTERN && choosing->next.items[i - 1].to == target)
            return true;
    }
    return false;
}

/* A case's code stands in the switch if only the switch and the case before it lead there. */
static Scope *open_case(Unit *unit, const Vertex *vertex, const Cover *cover)
{
    const Place *const place = place_of(vertex);
    Scope *const choice = place->switched;
    if (!choice || !cover_is_within(cover, choice->cover) || vertex->pc >= choice->limit)
        return NULL;
    const Vertex *const choosing = choice->items.items[0].vertex;
    count_steps(unit, choosing->next.count / 8);
    const uint32_t limit = next_case_pc(choosing, vertex);
    Scope *const previous =
        choice->parts.count ? choice->parts.items[choice->parts.count - 1] : NULL;
    const bool is_default = choosing->next.items[choosing->next.count - 1].to == vertex;
    if (place->arrival && (!previous || common_scope(previous, place->arrival) != previous ||
                           (is_default && limit == UINT32_MAX)))
        return NULL;
    if (choice->has_patterns && vertex->entries > 1 &&
        (place->arrival || has_pattern(choosing, vertex)))
        return NULL;
    Scope *const scope = scope_new(unit, SCOPE_CASE, choice, limit);
    SCRATCH_ADD(unit, choice->parts, scope);
    return scope;
}

static Scope *home_of(Unit *unit, const Vertex *vertex, const Cover *cover)
{
    const Place *const place = place_of(vertex);
    Scope *scope = open_case(unit, vertex, cover);
    if (scope)
        return scope;
    scope = common_scope(place->arrival, place->switched);
    count_steps(unit, scope->depth);
    while (!cover_is_within(cover, scope->cover))
        scope = scope->parent;
    while (is_after(scope, vertex))
        scope = scope->parent;
    return scope;
}

static bool ends_in_own_clause(const Scope *scope, const Catcher *finally)
{
    for (; scope && scope->catcher != finally; scope = scope->parent)
        continue;
    return scope != NULL;
}

static void place_vertex(Chart *chart, Vertex *vertex)
{
    Unit *const unit = chart->unit;
    Place *const place = place_of(vertex);
    Loop *const loop = place->loop && place->loop->header == vertex ? place->loop : NULL;
    Scope *scope = place->home = home_of(unit, vertex, loop ? loop->cover : vertex->cover);
    if (loop)
        scope = open_loop(unit, open_tries(chart, scope, loop->cover, vertex), loop);
    scope = open_tries(chart, scope, vertex->cover, vertex);
    chart->has_misfit |= vertex->ends && !ends_in_own_clause(scope, vertex->ends);
    const Tree *const last = tree_last(vertex->code);
    Scope *const choice =
        tree_is(last, TREE_SWITCH) ? scope_new(unit, SCOPE_SWITCH, scope, UINT32_MAX) : NULL;
    SCRATCH_ADD(unit, scope->items, ((Item){vertex, choice}));
    for (uint32_t i = 1; choice && i < last->count; i++)
        choice->has_patterns |= last->kids[i]->kind == TREE_PATTERN;
    if (choice)
        SCRATCH_ADD(unit, choice->items, ((Item){vertex}));
    for (uint32_t i = 0; i < vertex->next.count; i++)
        arrive(vertex->next.items[i].to, choice ? choice : scope);
}

Tree *chart_structure(Chart *chart)
{
    const Vertices order = chart_order(chart);
    Scope method = {SCOPE_METHOD, .cover = &chart->uncovered, .limit = UINT32_MAX};
    arrive(chart->entry, &method);
    for (uint32_t i = 0; i < order.count; i++) {
        if (!place_of(order.items[i])->is_update)
            place_vertex(chart, order.items[i]);
    }
    return chart->has_misfit ? NULL : scope_emit(chart, &method);
}
