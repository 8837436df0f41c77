/* try-with-resources, as javac writes it from version 11: a handler that closes the resource and
 * notes what that throws, and a plain close on each other way out. */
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
    if (!type_is_class(catcher->types.items[0], "java/lang/Throwable") ||
        !read_handler(&handling, catcher) || !chart_find_exits(chart, catcher, &exits))
        return false;
    Vertices closings = {0};
    for (uint32_t i = 0; i < exits.count; i++) {
        ADD(chart->unit, closings,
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
    catcher->kind = CATCHER_RESOURCE;
    catcher->resource = captured_variable(&handling.match, 'R');
    catcher->landing = NULL;
    return true;
}
