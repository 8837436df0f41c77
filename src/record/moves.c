#include "record/store.h"

#include "base/bisect.h"

static int compare_numbers(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_notes(const void *a, const void *b)
{
    return compare_numbers(((const RunNote *)a)->step, ((const RunNote *)b)->step);
}

static int compare_changes(const void *first, const void *second)
{
    const Change *const a = first, *const b = second;
    return a->object != b->object ? compare_numbers(a->object, b->object)
                                  : compare_numbers(a->key, b->key);
}

static int compare_turns(const void *first, const void *second)
{
    const RunTurn *const a = first, *const b = second;
    return a->call != b->call       ? compare_numbers(a->call, b->call)
           : a->header != b->header ? compare_numbers(a->header, b->header)
                                    : compare_numbers(a->step, b->step);
}

/* A counting sort. The counts lie two places on, so that filling moves each to where it belongs. */
static void list_visits(Recording *run)
{
    for (uint32_t i = 0; i < run->methods->len; i++) {
        RunMethod *const method = run->methods->pdata[i];
        if (method->body)
            method->first_visit = ARENA_NEW0(&run->arena, uint32_t, method->body->graph->count + 2);
    }
    for (uint32_t step = 0; step < run_length(run); step++)
        run_step_call(run, step)->method->first_visit[run_step(run, step)->index + 2]++;
    for (uint32_t i = 0; i < run->methods->len; i++) {
        RunMethod *const method = run->methods->pdata[i];
        if (!method->body)
            continue;
        const uint32_t last = method->body->graph->count + 1;
        for (uint32_t k = 1; k <= last; k++) {
            method->most_visits = MAX(method->most_visits, method->first_visit[k]);
            method->first_visit[k] += method->first_visit[k - 1];
        }
        method->visits = ARENA_NEW(&run->arena, uint32_t, method->first_visit[last]);
    }
    for (uint32_t step = 0; step < run_length(run); step++) {
        const RunMethod *const method = run_step_call(run, step)->method;
        method->visits[method->first_visit[run_step(run, step)->index + 1]++] = step;
    }
}

/* The sorts are stable, so what is equal stays in order of time. */
void recording_index(Recording *run)
{
    g_array_sort(run->notes, compare_notes);
    g_array_sort(run->changes, compare_changes);
    g_array_sort(run->turns, compare_turns);
    for (uint32_t i = 0; i < run->turns->len; i++) {
        RunTurn *const turn = &g_array_index(run->turns, RunTurn, i);
        const bool goes_on = turn->number != 1 && i > 0 && turn[-1].call == turn->call &&
                             turn[-1].header == turn->header;
        turn->number = goes_on ? turn[-1].number + 1 : 1;
    }
    list_visits(run);
}

uint32_t run_next_in_call(const Recording *run, uint32_t step)
{
    const RunCall *const call = run_step_call(run, step);
    if (step == call->last)
        return RUN_NONE;
    step++;
    while (run_step_call(run, step) != call)
        step = run_step_call(run, step)->end;
    return step;
}

uint32_t run_previous_in_call(const Recording *run, uint32_t step)
{
    const RunCall *const call = run_step_call(run, step);
    if (step == call->first)
        return RUN_NONE;
    step--;
    while (step != RUN_NONE && run_step_call(run, step) != call)
        step = run_step_call(run, step)->caller;
    return step;
}

const RunMethod *run_find_method(const Recording *run, const Entry *entry, uint32_t position)
{
    for (uint32_t i = 0; i < run->methods->len; i++) {
        const RunMethod *const method = run->methods->pdata[i];
        if (method->body && method->owner->entry == entry &&
            node_position(method->member.node) == position)
            return method;
    }
    return NULL;
}

uint32_t run_visits_before(const RunMethod *method, uint32_t index, uint32_t step)
{
    const uint32_t first = method->first_visit[index];
    uint32_t count;
    BISECT(count, method->first_visit[index + 1] - first, method->visits[first + count] < step);
    return count;
}

uint32_t run_visit(const RunMethod *method, uint32_t index, uint32_t nth)
{
    const uint32_t first = method->first_visit[index];
    return nth < method->first_visit[index + 1] - first ? method->visits[first + nth] : RUN_NONE;
}

const RunTurn *run_step_turn(const Recording *run, uint32_t step)
{
    const Body *const body = run_step_body(run, step);
    const uint32_t block = body->graph->block_of[run_step(run, step)->index];
    RunTurn wanted = {run_step(run, step)->call, block, step};
    while (wanted.header != GRAPH_NONE && (body->loops[wanted.header].last == GRAPH_NONE ||
                                           body->loops[wanted.header].last < block))
        wanted.header--;
    uint32_t end;
    BISECT(end, run->turns->len,
           compare_turns(&g_array_index(run->turns, RunTurn, end), &wanted) <= 0);
    const RunTurn *const turn = end > 0 ? &g_array_index(run->turns, RunTurn, end - 1) : NULL;
    return turn && turn->call == wanted.call && turn->header == wanted.header ? turn : NULL;
}

const RunTurn *run_next_turn(const Recording *run, const RunTurn *turn)
{
    return turn < &g_array_index(run->turns, RunTurn, run->turns->len - 1) && turn[1].number > 1
               ? turn + 1
               : NULL;
}
