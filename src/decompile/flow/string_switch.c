/* A switch on strings goes by hashCode(), and each case then tests with equals(). javac's tests
 * only set a number, on which a second switch goes. */
#include "decompile/flow/chart.h"

#include "classfile/mutf8.h"

typedef struct {
    Trees labels;
    ARENA_LIST(Link) links;
    Trees dropped;
} Cases;

/* The string that a vertex tests for and does nothing else, with the link for a match; or NULL. */
static Tree *tested_string(const Vertex *vertex, Match *match, uint32_t *side)
{
    Match own = *match;
    Tree *const test =
        vertex->code->count == 1 && vertex_test(vertex) ? vertex_test(vertex)->kids[0] : NULL;
    if (!test || (!tree_match(test, "(!= t 0)", &own) && !tree_match(test, "(== t 0)", &own)))
        return NULL;
    *side = test->op == OPERATOR_EQUAL;
    return tree_match(captured(&own, 't'), "(.equals S l)", &own) ||
                   tree_match(captured(&own, 't'), "(.equals l S)", &own)
               ? captured(&own, 'l')
               : NULL;
}

static bool read_cases(Unit *unit, const Vertex *vertex, Match *match, Cases *cases)
{
    const Tree *const keys = tree_last(vertex->code);
    const Vertex *const otherwise = vertex->next.items[keys->count - 1].to;
    for (uint32_t i = 1; i < keys->count; i++) {
        const uint32_t first = cases->labels.count;
        for (const Vertex *at = vertex->next.items[i - 1].to; at != otherwise;) {
            uint32_t side = 0;
            Tree *const label = at->entries == 1 && at->cover == vertex->cover
                                    ? tested_string(at, match, &side)
                                    : NULL;
            if (!tree_is(label, TREE_STRING) ||
                mutf8_hash_code(*label->text) != keys->kids[i]->number)
                return false;
            for (uint32_t k = first; k < cases->labels.count; k++) {
                count_steps(unit, 1);
                if (tree_equal(cases->labels.items[k], label))
                    return false;
            }
            SCRATCH_ADD(unit, cases->labels, label);
            SCRATCH_ADD(unit, cases->links, at->next.items[side]);
            SCRATCH_ADD(unit, cases->dropped, at->code);
            at = at->next.items[!side].to;
        }
    }
    SCRATCH_ADD(unit, cases->links, vertex->next.items[keys->count - 1]);
    return cases->labels.count > 0;
}

static Link link_for_key(Unit *unit, const Vertex *vertex, int64_t key)
{
    const Tree *const keys = tree_last(vertex->code);
    uint32_t i = 1;
    count_steps(unit, keys->count / 4);
    while (i < keys->count && keys->kids[i]->number != key)
        i++;
    return vertex->next.items[i - 1];
}

static void skip_second_switch(Unit *unit, Vertex *vertex, Cases *cases)
{
    Tree *const code = vertex->code;
    const Vertex *const second = cases->links.items[cases->labels.count].to;
    Match match = {0};
    if (code->count < 2 || second->cover != vertex->cover ||
        !tree_match(code->kids[code->count - 2], "(= N -1)", &match) ||
        !tree_match(second->code, "(block (switch N ...))", &match) ||
        captured_variable(&match, 'N')->reads != 1)
        return;
    for (uint32_t i = 0; i < cases->labels.count; i++) {
        const Vertex *const setting = cases->links.items[i].to;
        if (!tree_match(setting->code, "(block (= N number))", &match) ||
            !vertex_is_plain(setting) || setting->next.items[0].to != second)
            return;
    }
    for (uint32_t i = 0; i < cases->labels.count; i++) {
        Tree *const setting = cases->links.items[i].to->code;
        tree_inherit_all(unit, cases->labels.items[i], setting);
        cases->links.items[i] = link_for_key(unit, second, setting->kids[0]->kids[1]->number);
    }
    cases->links.items[cases->labels.count] = link_for_key(unit, second, -1);
    tree_inherit_all(unit, tree_last(code), second->code);
    tree_inherit_all(unit, tree_last(code), code->kids[code->count - 2]);
    tree_remove(code, code->count - 2, 1);
}

static bool find_switch(Unit *unit, Vertex *vertex)
{
    Tree *const choice = tree_last(vertex->code);
    Match match = {0};
    Cases cases = {0};
    if (!tree_is(choice, TREE_SWITCH) ||
        !tree_match(choice->kids[0], "(String.hashCode s)", &match))
        return false;
    Tree *const selector = captured(&match, 's');
    if (!tree_match(tree_assigned(selector) ? selector->kids[0] : selector, "S", &match) ||
        !read_cases(unit, vertex, &match, &cases))
        return false;
    tree_inherit(unit, choice, choice->kids[0]);
    for (uint32_t i = 0; i < cases.labels.count; i++)
        tree_inherit_all(unit, cases.labels.items[i], cases.dropped.items[i]);
    skip_second_switch(unit, vertex, &cases);
    Variable *const copy = captured_variable(&match, 'S');
    const bool is_needless = !copy->is_listed && copy->role == ROLE_LOCAL && copy->writes == 1 &&
                             copy->reads == cases.labels.count + !tree_assigned(selector);
    choice->kids[0] = is_needless && tree_assigned(selector) ? selector->kids[1] : selector;
    if (is_needless)
        copy->role = ROLE_TEMPORARY;
    choice->count = 1;
    vertex->next.count = 0;
    for (uint32_t i = 0; i < cases.links.count; i++) {
        if (i < cases.labels.count)
            tree_add(unit, choice, cases.labels.items[i]);
        SCRATCH_ADD(unit, vertex->next, cases.links.items[i]);
    }
    return true;
}

void chart_find_string_switches(Chart *chart)
{
    bool has_found = false;
    for (uint32_t i = 0; i < chart->vertices.count; i++)
        has_found |= find_switch(chart->unit, chart->vertices.items[i]);
    if (has_found)
        chart_refresh(chart);
}
