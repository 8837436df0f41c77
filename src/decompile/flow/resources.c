/* try-with-resources, as ecj writes it, and javac from version 11: a handler that closes the
 * resource, another that notes what that throws, and a plain close on each other way out. */
#include "decompile/flow/chart.h"

typedef struct {
    Chart *chart;
    Match match; /* R is the resource, and T what was thrown */
    bool tests_null;
} Handling;

static bool has_code(Handling *handling, const Vertex *vertex, const char *pattern)
{
    return tree_match(vertex->code, pattern, &handling->match);
}

static Vertex *past_landing(Vertex *landing)
{
    return landing->code->count == 0 ? landing->next.items[0].to : landing;
}

static bool suppresses(Handling *handling, const Catcher *catcher, const Vertex *rethrow)
{
    if (!catcher || catcher->kind != CATCHER_PLAIN || catcher->types.count != 1 ||
        !type_is_class(catcher->types.items[0], "java/lang/Throwable"))
        return false;
    const Vertex *const vertex = past_landing(catcher->landing);
    return (has_code(handling, vertex, "(block (= S E) (.addSuppressed T S))") ||
            has_code(handling, vertex, "(block (.addSuppressed T E))")) &&
           captured_variable(&handling->match, 'E') == catcher->caught && vertex_is_plain(vertex) &&
           vertex->next.items[0].to == rethrow;
}

static bool read_handler(Handling *handling, const Catcher *catcher)
{
    const Vertex *const first = past_landing(catcher->landing);
    handling->tests_null = has_code(handling, first, "(block (= T C) (if (!= R null)))");
    if ((!handling->tests_null &&
         !(has_code(handling, first, "(block (= T C))") && vertex_is_plain(first))) ||
        captured_variable(&handling->match, 'C') != catcher->caught)
        return false;
    const Vertex *const closing = first->next.items[0].to;
    if (!has_code(handling, closing, "(block (.close R))") || !vertex_is_plain(closing))
        return false;
    const Vertex *const rethrow = closing->next.items[0].to;
    const Variable *const resource = captured_variable(&handling->match, 'R');
    return has_code(handling, rethrow, "(block (throw T))") &&
           rethrow->cover == catcher->cover->outer && closing->cover->outer == rethrow->cover &&
           suppresses(handling, closing->cover->catcher, rethrow) &&
           (handling->tests_null ? first->next.items[1].to == rethrow
                                 : tree_is(resource->value, TREE_NEW)) &&
           resource->writes == 1;
}

/* ecj keeps what is being thrown in T. A handler makes a second exception a suppressed one of that.
 * Gives the vertex after this, or NULL. */
static Vertex *past_merging(Handling *handling, const Catcher *catcher)
{
    Handling own = {.match.captured['T' - 'A'] = captured(&handling->match, 'T')};
    const Vertex *const first = catcher && catcher->landing && catcher->types.count == 0
                                    ? past_landing(catcher->landing)
                                    : NULL;
    if (!first || !has_code(&own, first, "(block (= S C) (if (== T null)))") ||
        captured_variable(&own.match, 'C') != catcher->caught)
        return NULL;
    const Vertex *const setting = first->next.items[0].to, *const test = first->next.items[1].to;
    if (!has_code(&own, setting, "(block (= T S))") ||
        !has_code(&own, test, "(block (if (!= T S)))") ||
        !has_code(&own, test->next.items[0].to, "(block (.addSuppressed T S))"))
        return NULL;
    Vertex *const after = setting->next.items[0].to;
    handling->match.captured['T' - 'A'] = captured(&own.match, 'T');
    return test->next.items[1].to == after && test->next.items[0].to->next.items[0].to == after
               ? after
               : NULL;
}

/* So that it is still null when the handler starts. */
static bool is_unset_within(const Chart *chart, const Catcher *catcher, const Variable *thrown)
{
    count_steps(chart->unit, chart->unit->method->instruction_count);
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        if (cover_is_within(chart->vertices.items[i]->cover, catcher->cover) &&
            tree_sets(chart->vertices.items[i]->code, thrown))
            return false;
    }
    return true;
}

static bool read_ecj_handler(Handling *handling, const Catcher *catcher)
{
    const Vertex *test = past_merging(handling, catcher);
    if (test ? !has_code(handling, test, "(block (if (!= R null)))")
             : !has_code(handling, test = past_landing(catcher->landing),
                         "(block (= T C) (if (!= R null)))") ||
                   captured_variable(&handling->match, 'C') != catcher->caught)
        return false;
    const Vertex *const closing = test->next.items[0].to, *const rethrow = test->next.items[1].to;
    const Cover *const outside = catcher->cover->outer;
    handling->tests_null = true;
    return has_code(handling, closing, "(block (.close R))") &&
           closing->next.items[0].to == rethrow &&
           has_code(handling, rethrow, "(block (throw T))") && closing->cover == outside &&
           rethrow->cover == outside && past_merging(handling, outside->catcher) &&
           captured_variable(&handling->match, 'R')->writes == 1 &&
           is_unset_within(handling->chart, catcher, captured_variable(&handling->match, 'T'));
}

/* With the resources found, ecj's outermost handler only throws again, and its two locals are idle.
 */
static bool drop_ecj_rethrow(Chart *chart, Catcher *catcher)
{
    Handling handling = {chart};
    const Vertex *const rethrow = past_merging(&handling, catcher);
    if (!rethrow || !has_code(&handling, rethrow, "(block (throw T))") ||
        rethrow->cover != catcher->cover->outer ||
        captured_variable(&handling.match, 'T')->writes != 2 ||
        !is_unset_within(chart, catcher, captured_variable(&handling.match, 'T')))
        return false;
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Tree *const code = chart->vertices.items[i]->code;
        for (uint32_t k = 0; k < code->count; k++) {
            Match match = handling.match;
            if (!tree_assigned(code->kids[k]) ||
                !tree_match_run(code, k, "(= T null) (= U null)", &match) ||
                captured_variable(&match, 'U')->reads > 0)
                continue;
            tree_remove(code, k, 2);
            chart_drop_catcher(chart, catcher);
            return true;
        }
    }
    return false;
}

/* The vertex that starts with the call of close, if a way out leads to that; else NULL. */
static Vertex *closing_after(Handling *handling, Vertex *vertex, const Cover *outside)
{
    const Vertex *skipped_to = NULL;
    if (handling->tests_null) {
        if (!has_code(handling, vertex, "(block (if (!= R null)))"))
            return NULL;
        skipped_to = vertex->next.items[1].to;
        vertex = vertex->next.items[0].to;
    }
    if (vertex->cover != outside || !has_code(handling, vertex, "(block (.close R) ...)"))
        return NULL;
    return !skipped_to || (vertex->code->count == 1 && vertex_is_plain(vertex) &&
                           vertex->next.items[0].to == skipped_to)
               ? vertex
               : NULL;
}

bool chart_find_resource(Chart *chart, Catcher *catcher)
{
    Handling handling = {chart};
    Exits exits = {0};
    if (catcher->types.count == 0 && drop_ecj_rethrow(chart, catcher))
        return true;
    const bool has_handler = catcher->types.count == 0 ? read_ecj_handler(&handling, catcher)
                                                       : catcher->types.count == 1 &&
                                                             type_is_class(catcher->types.items[0],
                                                                           "java/lang/Throwable") &&
                                                             read_handler(&handling, catcher);
    if (!has_handler || !chart_find_exits(chart, catcher, &exits))
        return false;
    Vertices closings = {0};
    for (uint32_t i = 0; i < exits.count; i++) {
        SCRATCH_ADD(chart->unit, closings,
                    closing_after(&handling, exits.items[i]->to, catcher->cover->outer));
        if (!closings.items[i])
            return false;
    }
    for (uint32_t i = 0; i < exits.count; i++) {
        Vertex *const closing = closings.items[i];
        if (closing->code->count > 1)
            vertex_split(chart, closing, 1);
        *exits.items[i] = closing->next.items[0];
    }
    chart_add_gates(chart, catcher, exits);
    catcher->kind = CATCHER_RESOURCE;
    catcher->resource = captured_variable(&handling.match, 'R');
    catcher->landing = NULL;
    return true;
}
