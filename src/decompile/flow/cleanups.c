/* finally, and the unlocking of synchronized. A compiler writes the clean-up once in a handler that
 * throws again, and once on each other way out. If every copy equals the handler, the copies go. */
#include "decompile/flow/chart.h"

/* Before a statement. */
typedef struct {
    Vertex *vertex;
    uint32_t position;
} Point;

typedef struct {
    Point own, copy;
} Pair;

typedef struct {
    Tree *own;
    const Tree *copy;
} Twins;

typedef struct {
    Chart *chart;
    Point start; /* of the clean-up in the handler */
    const Tree *rethrow;
    Point end;      /* where that is, once it has been met */
    Point after;    /* in the copy at hand, where it ends */
    uint32_t stamp; /* of that copy, in vertices and variables */
    ARENA_LIST(Pair) waiting;
    Variables paired;
    ARENA_LIST(Twins) twins; /* of all copies */
} Comparison;

static bool is_same_point(Point a, Point b)
{
    return a.vertex == b.vertex && a.position == b.position;
}

static Point pass_ends(Unit *unit, Point point, bool passes_gates)
{
    while (point.position == point.vertex->code->count && vertex_is_plain(point.vertex) &&
           (point.position > 0 || point.vertex->is_landing ||
            (passes_gates && point.vertex->is_gate))) {
        count_steps(unit, 1);
        point = (Point){point.vertex->next.items[0].to, 0};
    }
    return point;
}

static Point next_statement(Unit *unit, Point point)
{
    return pass_ends(unit, point, true);
}

/* Each copy has variables of its own. They pair if all their uses do, which `number` counts. */
static bool pair_variables(Comparison *comparison, Variable *own, Variable *copy, uint32_t uses)
{
    if (own == copy)
        return true;
    if (own->stamp != comparison->stamp && copy->stamp != comparison->stamp &&
        own->letter == copy->letter && own->role != ROLE_PARAMETER &&
        copy->role != ROLE_PARAMETER) {
        own->stamp = copy->stamp = comparison->stamp;
        own->twin = copy;
        copy->twin = NULL;
        own->number = 0;
        SCRATCH_ADD(comparison->chart->unit, comparison->paired, own);
    }
    own->number += uses;
    return own->stamp == comparison->stamp && own->twin == copy;
}

static bool pair_trees(Comparison *comparison, const Tree *own, const Tree *copy, uint32_t uses)
{
    count_steps(comparison->chart->unit, 1);
    if (own->kind == TREE_VARIABLE && copy->kind == TREE_VARIABLE)
        return pair_variables(comparison, own->variable, copy->variable, uses);
    bool are_equal = tree_is_alike(own, copy);
    for (uint32_t i = 0; are_equal && i < own->count; i++)
        are_equal = pair_trees(comparison, own->kids[i], copy->kids[i],
                               1 + (tree_writes_kid(own, i) && tree_updates(own)));
    return are_equal;
}

static bool pair_catchers(Comparison *comparison, const Catcher *own, const Catcher *copy)
{
    if (!own || !copy || own->kind != copy->kind || own->types.count != copy->types.count)
        return false;
    for (uint32_t i = 0; i < own->types.count; i++) {
        if (own->types.items[i] != copy->types.items[i])
            return false;
    }
    if (own->kind == CATCHER_RESOURCE)
        return pair_variables(comparison, own->resource, copy->resource, 0);
    SCRATCH_ADD(comparison->chart->unit, comparison->waiting,
                ((Pair){{own->landing}, {copy->landing}}));
    return pair_variables(comparison, own->caught, copy->caught,
                          own->caught->stamp != comparison->stamp);
}

static bool pair_covers(Comparison *comparison, const Cover *own, const Cover *copy)
{
    for (; own != copy; own = own->outer, copy = copy->outer) {
        if (!pair_catchers(comparison, own->catcher, copy->catcher))
            return false;
    }
    return true;
}

/* Compares one statement, and notes what is to be compared next. */
static bool pair_points(Comparison *comparison, Point own, Point copy)
{
    Unit *const unit = comparison->chart->unit;
    own = next_statement(unit, own);
    copy = pass_ends(unit, copy, false);
    Tree *const statement =
        own.position < own.vertex->code->count ? own.vertex->code->kids[own.position] : NULL;
    if (statement && statement == comparison->rethrow) {
        const bool agrees = !comparison->after.vertex || is_same_point(comparison->after, copy);
        comparison->end = own;
        comparison->after = copy;
        return agrees;
    }
    copy = next_statement(unit, copy);
    if (is_same_point(own, copy))
        return true;
    if (own.position == 0 && own.vertex->stamp == comparison->stamp)
        return is_same_point(*(Point *)own.vertex->data, copy);
    if (own.position == 0) {
        own.vertex->stamp = comparison->stamp;
        own.vertex->data = memcpy(SCRATCH_NEW(unit, Point, 1), &copy, sizeof copy);
    }
    if (!statement || copy.position == copy.vertex->code->count)
        return !statement && copy.position == copy.vertex->code->count && own.vertex->ends &&
               copy.vertex->ends;
    const Tree *const other = copy.vertex->code->kids[copy.position];
    const bool covers_matter = tree_can_throw(statement) || statement->kind == TREE_RETURN;
    if (!pair_trees(comparison, statement, other, 1) ||
        (covers_matter && !pair_covers(comparison, own.vertex->cover, copy.vertex->cover)))
        return false;
    SCRATCH_ADD(unit, comparison->twins, ((Twins){statement, other}));
    if (statement->kind < TREE_IF || statement->kind == TREE_LOCK ||
        statement->kind == TREE_UNLOCK) {
        SCRATCH_ADD(unit, comparison->waiting,
                    ((Pair){{own.vertex, own.position + 1}, {copy.vertex, copy.position + 1}}));
        return true;
    }
    for (uint32_t i = 0; i < own.vertex->next.count; i++)
        SCRATCH_ADD(unit, comparison->waiting,
                    ((Pair){{own.vertex->next.items[i].to}, {copy.vertex->next.items[i].to}}));
    return true;
}

static bool is_copy(Comparison *comparison, Vertex *vertex)
{
    comparison->stamp = new_stamp(comparison->chart->unit);
    comparison->after = (Point){0};
    comparison->waiting.count = comparison->paired.count = 0;
    for (Pair next = {comparison->start, {vertex}};;
         next = comparison->waiting.items[--comparison->waiting.count]) {
        if (!pair_points(comparison, next.own, next.copy))
            return false;
        if (comparison->waiting.count == 0)
            break;
    }
    for (uint32_t i = 0; i < comparison->paired.count; i++) {
        const Variable *const own = comparison->paired.items[i];
        if (own->number != own->reads + own->writes ||
            own->number != own->twin->reads + own->twin->writes)
            return false;
    }
    return true;
}

/* Where an empty catch clause is followed by a copy, its variable is set before that. */
static void take_caught_store(Unit *unit, const Catcher *catcher)
{
    Vertex *const landing = catcher->landing, *const next = vertex_is_plain(landing)
                                                                ? landing->next.items[0].to
                                                                : NULL;
    Tree *const first =
        next && next->entries == 1 && next->code->count > 0 ? next->code->kids[0] : NULL;
    if (landing->code->count > 0 || !first || !tree_assigned(first) ||
        tree_variable(first->kids[1]) != catcher->caught)
        return;
    tree_add(unit, landing->code, first);
    tree_remove(next->code, 0, 1);
    if (next->code->count == 0 && vertex_is_plain(next))
        landing->next.items[0] = next->next.items[0];
}

bool chart_find_exits(Chart *chart, const Catcher *catcher, Exits *exits)
{
    Unit *const unit = chart->unit;
    count_steps(unit, chart->vertices.count + chart->catchers.count);
    /* The way from a catch clause's start is a way out too, if its code is not covered. */
    for (uint32_t i = 0; i < chart->catchers.count; i++) {
        const Catcher *const inner = chart->catchers.items[i];
        if (inner != catcher && inner->landing && inner->cover &&
            cover_is_within(inner->cover, catcher->cover) &&
            !cover_is_within(inner->landing->cover, catcher->cover)) {
            take_caught_store(unit, inner);
            if (tree_can_throw(inner->landing->code) || !vertex_is_plain(inner->landing))
                return false;
            inner->landing->cover = inner->cover->outer;
            while (inner->landing->cover != catcher->cover &&
                   inner->landing->cover->catcher->kind == CATCHER_PLAIN)
                inner->landing->cover = inner->landing->cover->outer;
        }
    }
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        if (!cover_is_within(vertex->cover, catcher->cover))
            continue;
        if (tree_is(tree_last(vertex->code), TREE_RETURN))
            return false;
        for (const Cover *cover = vertex->cover; cover != catcher->cover; cover = cover->outer) {
            if (cover->catcher->landing &&
                !cover_is_within(cover->catcher->landing->cover, catcher->cover))
                return false;
        }
        for (uint32_t k = 0; k < vertex->next.count; k++) {
            if (!cover_is_within(vertex->next.items[k].to->cover, catcher->cover))
                SCRATCH_ADD(unit, *exits, &vertex->next.items[k]);
        }
    }
    return true;
}

static Point find_rethrow(const Chart *chart, const Variable *thrown)
{
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        const Tree *const last = tree_last(vertex->code);
        if (tree_is(last, TREE_THROW) && tree_variable(last->kids[0]) == thrown)
            return (Point){vertex, vertex->code->count - 1};
    }
    return (Point){0};
}

/* False unless the handler does nothing with what it caught but to throw it once. */
static bool read_handler(Comparison *comparison, const Catcher *catcher)
{
    Point start = next_statement(comparison->chart->unit, (Point){catcher->landing});
    const Variable *thrown = catcher->caught;
    const Tree *const first = start.vertex->code->count > 0 ? start.vertex->code->kids[0] : NULL;
    if (start.vertex->entries != 1 || thrown->reads > 1)
        return false;
    if (first && tree_assigned(first) && tree_variable(first->kids[1]) == thrown) {
        thrown = tree_assigned(first);
        start.position++;
    }
    comparison->start = start;
    comparison->end = find_rethrow(comparison->chart, thrown);
    comparison->rethrow = comparison->end.vertex ? tree_last(comparison->end.vertex->code) : NULL;
    return thrown->writes == 1 && thrown->reads == (comparison->rethrow != NULL) &&
           (!comparison->rethrow || comparison->end.vertex->cover == catcher->cover->outer);
}

static void inherit_twin(Unit *unit, Tree *own, const Tree *copy)
{
    tree_inherit(unit, own, copy);
    for (uint32_t i = 0; i < own->count; i++) {
        if (tree_writes_kid(own, i) && own->kids[i]->kind == TREE_VARIABLE)
            own->kids[i]->variable->is_set_in_cleanup = true;
        inherit_twin(unit, own->kids[i], copy->kids[i]);
    }
}

static void find_finally(Chart *chart, Catcher *catcher)
{
    Unit *const unit = chart->unit;
    Comparison comparison = {chart};
    Exits exits = {0};
    ARENA_LIST(Point) afters = {0};
    if (!read_handler(&comparison, catcher) || !chart_find_exits(chart, catcher, &exits))
        return;
    const Point end = comparison.end;
    for (uint32_t i = 0; i < exits.count; i++) {
        if (!is_copy(&comparison, exits.items[i]->to))
            return;
        SCRATCH_ADD(unit, afters, comparison.after);
    }
    for (uint32_t i = 0; i < comparison.twins.count; i++)
        inherit_twin(unit, comparison.twins.items[i].own, comparison.twins.items[i].copy);
    /* Where the clean-up never ends, it does not matter where a way out leads. */
    Vertex *const nowhere = vertex_new(chart, catcher->cover->outer, catcher->pc);
    for (uint32_t i = 0; i < exits.count; i++) {
        const Point after = afters.items[i];
        if (!after.vertex) {
            *exits.items[i] = (Link){end.vertex ? exits.items[i]->to : nowhere};
            continue;
        }
        Vertex *rest = after.vertex;
        uint32_t position = after.position;
        for (; position >= rest->code->count && position > 0 && vertex_is_plain(rest);
             rest = rest->next.items[0].to)
            position -= rest->code->count;
        *exits.items[i] = (Link){position > 0 ? vertex_split(chart, rest, position) : rest};
    }
    chart_add_gates(chart, catcher, exits);
    catcher->kind = CATCHER_FINALLY;
    if (end.vertex) {
        end.vertex->code->count--;
        end.vertex->ends = catcher;
    }
    tree_remove(comparison.start.vertex->code, 0, comparison.start.position);
    chart_refresh(chart);
}

static const Tree *unlocking_of(Unit *unit, const Catcher *catcher)
{
    Point point = next_statement(unit, (Point){catcher->landing});
    if (point.vertex->code->count > 0 && tree_assigned(point.vertex->code->kids[0]))
        point = next_statement(unit, (Point){point.vertex, 1});
    const Tree *const code = point.vertex->code;
    return point.position < code->count && code->kids[point.position]->kind == TREE_UNLOCK
               ? code->kids[point.position]
               : NULL;
}

/* Gives the vertex that then starts with the unlocking, or NULL if there is none from `first` on.
 */
static Vertex *uncover_unlocking(Chart *chart, Vertex *vertex, uint32_t first)
{
    const Catcher *const catcher = vertex->cover->catcher;
    Tree *const *const code = vertex->code->kids;
    if (!catcher || catcher->types.count > 0)
        return NULL;
    for (uint32_t i = vertex->code->count; i-- > first && !tree_can_throw(code[i]);) {
        const Tree *const unlocking =
            code[i]->kind == TREE_UNLOCK ? unlocking_of(chart->unit, catcher) : NULL;
        if (unlocking && tree_variable(unlocking->kids[0]) && tree_equal(unlocking, code[i])) {
            Vertex *const rest = vertex_split(chart, vertex, i);
            rest->cover = vertex->cover->outer;
            return rest;
        }
    }
    return NULL;
}

/* An unlocking lies within the range of the handler that does it too, though it cannot throw.
 * Before Java 1.4, so did the further unlockings and the return that follow it. */
static void uncover_unlockings(Chart *chart)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        for (Vertex *rest = uncover_unlocking(chart, chart->vertices.items[i], 0); rest;
             rest = uncover_unlocking(chart, rest, 1))
            has_changed = true;
    }
    if (has_changed)
        chart_refresh(chart);
}

void chart_find_cleanups(Chart *chart, bool only_locks)
{
    uncover_unlockings(chart);
    /* The inner ones first: those in a copy have to be found before it can equal the handler. */
    Catcher **const catchers = chart->catchers.items;
    count_steps(chart->unit, (uint64_t)chart->catchers.count * chart->catchers.count / 4);
    for (uint32_t i = 1; i < chart->catchers.count; i++) {
        for (uint32_t k = i; k > 0 && catchers[k]->covered < catchers[k - 1]->covered; k--)
            SWAP(Catcher *, catchers[k], catchers[k - 1]);
    }
    for (bool has_found = true; has_found;) {
        has_found = false;
        for (uint32_t i = 0; i < chart->catchers.count; i++) {
            Catcher *const catcher = catchers[i];
            if (!catcher->cover || catcher->kind != CATCHER_PLAIN)
                continue;
            if (!only_locks && chart_find_resource(chart, catcher)) {
                chart_refresh(chart);
                has_found = true;
            } else if (catcher->types.count == 0 &&
                       (!only_locks || unlocking_of(chart->unit, catcher))) {
                find_finally(chart, catcher);
                has_found |= catcher->kind != CATCHER_PLAIN;
            }
        }
    }
}
