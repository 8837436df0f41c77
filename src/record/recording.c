#include "record/store.h"

#include "base/bisect.h"
#include "program/resolve.h"
#include "record/probes.h"

Recording *recording_new(void)
{
    Recording *const run = g_new(Recording, 1);
    *run = (Recording){.output = g_string_new(NULL),
                       .steps = g_array_new(FALSE, FALSE, sizeof(RunStep)),
                       .calls = g_array_new(FALSE, FALSE, sizeof(RunCall)),
                       .objects = g_array_new(FALSE, TRUE, sizeof(RunObject)),
                       .notes = g_array_new(FALSE, FALSE, sizeof(RunNote)),
                       .methods = g_ptr_array_new(),
                       .classes = g_ptr_array_new(),
                       .cells = g_array_new(FALSE, FALSE, sizeof(Cell)),
                       .changes = g_array_new(FALSE, FALSE, sizeof(Change)),
                       .field_names = g_array_new(FALSE, FALSE, sizeof(Slice)),
                       .printings = g_array_new(FALSE, FALSE, sizeof(Printing)),
                       .turns = g_array_new(FALSE, FALSE, sizeof(RunTurn))};
    g_array_set_size(run->objects, 1);
    g_array_append_vals(run->cells, &(Cell){.origin = RUN_NONE}, 1);
    return run;
}

void recording_free(Recording *run)
{
    for (uint32_t i = 0; i < run->methods->len; i++) {
        RunMethod *const method = run->methods->pdata[i];
        g_clear_pointer(&method->body, body_free);
        g_free(method->probes);
    }
    for (uint32_t i = 0; i < run->classes->len; i++) {
        RunClass *const owner = run->classes->pdata[i];
        class_free(owner->cls);
        g_bytes_unref(owner->bytes);
    }
    GArray *const arrays[] = {run->steps,       run->calls,     run->objects,
                              run->notes,       run->cells,     run->changes,
                              run->field_names, run->printings, run->turns};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(run->methods);
    g_ptr_array_unref(run->classes);
    g_string_free(run->output, TRUE);
    arena_clear(&run->arena);
    g_free(run);
}

void run_step_stack(const Recording *run, uint32_t step, GArray *values)
{
    const uint32_t top = run_step(run, step)->stack;
    uint32_t depth = 0;
    for (uint32_t cell = top; cell; cell = cell_at(run, cell)->rest)
        depth++;
    g_array_set_size(values, depth);
    for (uint32_t cell = top; cell; cell = cell_at(run, cell)->rest)
        g_array_index(values, RunValue, --depth) = cell_value(cell_at(run, cell));
}

void cells_read_locals(const Recording *run, uint32_t cell, uint32_t count, GArray *values)
{
    enum { OVERWRITTEN = 1 };
    g_array_set_size(g_array_set_size(values, 0), count + 1);
    RunValue *const slots = (RunValue *)(void *)values->data;
    for (; cell; cell = cell_at(run, cell)->rest) {
        const Cell *const store = cell_at(run, cell);
        const RunValue value = cell_value(store);
        if (store->slot >= count)
            continue;
        RunValue *const slot = &slots[store->slot];
        const bool is_split = run_value_is_wide(value) && slot[1].type != RUN_UNSET;
        if (slot->type == RUN_UNSET)
            *slot = is_split ? (RunValue){.type = OVERWRITTEN} : value;
        if (run_value_is_wide(value) && !is_split)
            slot[1].type = OVERWRITTEN;
    }
    for (uint32_t i = 0; i < count; i++)
        slots[i].type = (char)(slots[i].type == OVERWRITTEN ? RUN_UNSET : slots[i].type);
    g_array_set_size(values, count);
}

void run_step_locals(const Recording *run, uint32_t step, GArray *values)
{
    cells_read_locals(run, run_step(run, step)->locals,
                      run_step_body(run, step)->graph->code.max_locals, values);
}

const RunNote *run_step_notes(const Recording *run, uint32_t step, uint32_t *count)
{
    uint32_t first, end;
    BISECT(first, run->notes->len, g_array_index(run->notes, RunNote, first).step < step);
    BISECT(end, run->notes->len, g_array_index(run->notes, RunNote, end).step <= step);
    *count = end - first;
    return *count > 0 ? &g_array_index(run->notes, RunNote, first) : NULL;
}

RunValue run_step_thrown(const Recording *run, uint32_t step)
{
    uint32_t count = 0;
    const RunNote *const notes = run_step_notes(run, step, &count);
    while (count-- > 0) {
        if (notes[count].kind == NOTE_THROWS)
            return (RunValue){notes[count].number, step, RUN_REFERENCE};
    }
    return (RunValue){0};
}

size_t run_printed(const Recording *run, uint32_t step)
{
    if (step >= run_length(run))
        return run->output->len;
    uint32_t at;
    BISECT(at, run->printings->len, g_array_index(run->printings, Printing, at).step <= step);
    return at > 0 ? MIN(run->output->len, g_array_index(run->printings, Printing, at - 1).size) : 0;
}

const SummaryMember *run_step_reached(const Recording *run, Loader *loader, uint32_t step)
{
    const Instruction *const instruction = run_step_instruction(run, step);
    const RunMethod *const method = run_step_call(run, step)->method;
    Reference named;
    if ((instruction->opcode != OP_INVOKEVIRTUAL && instruction->opcode != OP_INVOKEINTERFACE) ||
        !pool_reference(method->owner->cls, (uint32_t)instruction->operand, &named))
        return NULL;
    const Cell *cell = cell_at(run, run_step(run, step)->stack);
    for (uint32_t i = 1; i < method->probes[run_step(run, step)->index].popped; i++)
        cell = cell_at(run, cell->rest);
    const RunObject *const receiver = run_object(run, cell_value(cell));
    const Summary *const of = receiver ? loader_find(loader, receiver->class_name) : NULL;
    const SummaryMember *const resolved =
        of ? resolve_reference(loader, NULL, &named).member : NULL;
    const Selection selection = resolved ? resolve_select(loader, of, resolved) : (Selection){0};
    return selection.status == SELECT_FOUND ? selection.method : NULL;
}
