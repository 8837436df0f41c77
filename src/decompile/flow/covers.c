/* Code that cannot throw means the same under any catchers. */
#include "decompile/flow/chart.h"

static Cover *without_unreached(Chart *chart, Cover *cover, uint32_t reached)
{
    if (!cover->catcher)
        return cover;
    Cover *const outer = without_unreached(chart, cover->outer, reached);
    return cover->catcher->stamp == reached || cover->catcher->kind != CATCHER_PLAIN
               ? cover_within(chart, outer, cover->catcher)
               : outer;
}

void chart_prune_covers(Chart *chart)
{
    const uint32_t reached = new_stamp(chart->unit);
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        const Vertex *const vertex = chart->vertices.items[i];
        if (!vertex->cover->catcher || !tree_can_throw(vertex->code))
            continue;
        for (const Cover *cover = vertex->cover; cover->catcher; cover = cover->outer)
            cover->catcher->stamp = reached;
    }
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        vertex->cover = without_unreached(chart, vertex->cover, reached);
    }
    chart_refresh(chart);
}

void chart_uncover_handlers(Chart *chart)
{
    for (uint32_t i = 0; i < chart->catchers.count; i++) {
        const Catcher *const catcher = chart->catchers.items[i];
        for (Vertex *at = catcher->landing; at && !tree_can_throw(at->code);) {
            count_steps(chart->unit, 1);
            if (at->cover->catcher == catcher)
                at->cover = at->cover->outer;
            at = vertex_is_plain(at) && at->next.items[0].to->entries == 1 ? at->next.items[0].to
                                                                           : NULL;
        }
    }
    chart_refresh(chart);
}

static void lead_by_gate(Chart *chart, const Catcher *catcher, Link *link, uint32_t stamp)
{
    Vertex *const entrance = link->to;
    if (!cover_is_within(entrance->cover, catcher->cover))
        return;
    if (entrance->stamp != stamp) {
        Vertex *const gate = entrance->data =
            vertex_new(chart, catcher->cover->outer, entrance->pc);
        gate->is_gate = true;
        vertex_link(chart, gate, entrance);
        entrance->stamp = stamp;
    }
    link->to = entrance->data;
}

void chart_add_gates(Chart *chart, const Catcher *catcher, Exits exits)
{
    const uint32_t stamp = new_stamp(chart->unit);
    for (uint32_t i = 0; i < exits.count; i++)
        lead_by_gate(chart, catcher, exits.items[i], stamp);
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        for (uint32_t k = 0;
             k < vertex->next.count && !cover_is_within(vertex->cover, catcher->cover); k++)
            lead_by_gate(chart, catcher, &vertex->next.items[k], stamp);
    }
}

void chart_drop_catcher(Chart *chart, const Catcher *catcher)
{
    const uint32_t kept = new_stamp(chart->unit);
    for (uint32_t i = 0; i < chart->catchers.count; i++)
        chart->catchers.items[i]->stamp = chart->catchers.items[i] == catcher ? 0 : kept;
    for (uint32_t i = 0; i < chart->vertices.count; i++)
        chart->vertices.items[i]->cover =
            without_unreached(chart, chart->vertices.items[i]->cover, kept);
}

/* Whether it is the same to return before a clean-up runs as after it. */
static bool returns_settled_value(const Vertex *vertex)
{
    const Tree *const statement = tree_last(vertex->code);
    if (vertex->code->count != 1 || statement->kind != TREE_RETURN)
        return false;
    const Tree *const value = tree_last(statement);
    const Variable *const variable = tree_variable(value);
    return variable ? !variable->is_set_in_cleanup : !value || value->count == 0;
}

/* The innermost of the covers that it comes from in whose statement it lies. */
static Cover *widened(const Vertex *vertex)
{
    Cover *best = vertex->data;
    for (Cover *cover = best; cover != vertex->cover; cover = cover->outer) {
        const Catcher *const catcher = cover->catcher;
        if (vertex->pc >= catcher->pc ||
            (catcher->kind != CATCHER_PLAIN && !returns_settled_value(vertex)))
            best = cover->outer;
    }
    return best;
}

void chart_widen_covers(Chart *chart)
{
    for (uint32_t i = 0; i < chart->vertices.count; i++) {
        Vertex *const vertex = chart->vertices.items[i];
        /* A link back is the one entry that has not been seen yet. */
        if (vertex->data && vertex->entries == 0 && vertex->data != vertex->cover &&
            !vertex->ends && cover_is_within(vertex->data, vertex->cover) &&
            !tree_can_throw(vertex->code))
            vertex->cover = widened(vertex);
        for (uint32_t k = 0; k < vertex->next.count; k++) {
            Vertex *const next = vertex->next.items[k].to;
            next->data = next->data ? cover_common(next->data, vertex->cover) : vertex->cover;
            next->entries--;
        }
    }
    chart_refresh(chart);
}
