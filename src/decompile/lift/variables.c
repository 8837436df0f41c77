#include "code/value.h"
#include "decompile/lift/lift.h"

enum { MOST_ENTRIES = 1 << 22 };

typedef struct {
    uint32_t block;
    bool is_thrown; /* an exception leads from there */
} Source;

typedef ARENA_LIST(Source) Sources;

typedef struct {
    uint32_t block, slot;
} Waiting;

/* A set for each instruction, then each slot at the method's start, then each slot at the start of
 * a block where some load needs it. */
typedef struct {
    Unit *unit;
    const Graph *graph;
    uint32_t slots;
    ARENA_LIST(uint32_t) parents;
    uint32_t *entries; /* by block and slot: its set, or 0 */
    Sources *sources;
    ARENA_LIST(Waiting) waiting;
} Webs;

static uint32_t find(const Webs *webs, uint32_t set)
{
    return set_root(webs->parents.items, set);
}

static void join(const Webs *webs, uint32_t a, uint32_t b)
{
    webs->parents.items[find(webs, a)] = find(webs, b);
}

static uint32_t entry_of(Webs *webs, uint32_t block, uint32_t slot)
{
    uint32_t *const entry = &webs->entries[block * webs->slots + slot];
    if (!*entry) {
        *entry = webs->parents.count;
        SCRATCH_ADD(webs->unit, webs->parents, *entry);
        SCRATCH_ADD(webs->unit, webs->waiting, ((Waiting){block, slot}));
    }
    return *entry;
}

static bool stores(const Instruction *at, uint32_t slot)
{
    return OPCODES[at->opcode].local == LOCAL_STORE && (uint32_t)at->operand == slot;
}

/* A handler sees the locals as they are before each instruction, so not after the last. */
static void join_source(Webs *webs, uint32_t set, Source source, uint32_t slot)
{
    const Block *const block = &webs->graph->blocks[source.block];
    count_steps(webs->unit, (block->end - block->first) / 4 + 1);
    for (uint32_t i = block->end - source.is_thrown; i-- > block->first;) {
        if (!stores(&webs->graph->instructions[i], slot))
            continue;
        join(webs, set, i);
        if (!source.is_thrown)
            return;
    }
    join(webs, set, entry_of(webs, source.block, slot));
}

static void join_loads(Webs *webs)
{
    const Graph *const graph = webs->graph;
    uint32_t *const latest = SCRATCH_NEW(webs->unit, uint32_t, webs->slots);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Instruction *const at = &graph->instructions[i];
        const LocalUse use = OPCODES[at->opcode].local;
        const uint32_t block = graph->block_of[i];
        if (use == LOCAL_NONE || !graph->blocks[block].reachable)
            continue;
        const uint32_t slot = (uint32_t)at->operand;
        if (use == LOCAL_STORE)
            latest[slot] = i + 1;
        else
            join(webs, i,
                 latest[slot] > graph->blocks[block].first ? latest[slot] - 1
                                                           : entry_of(webs, block, slot));
    }
    while (webs->waiting.count > 0) {
        const Waiting next = webs->waiting.items[--webs->waiting.count];
        const uint32_t set = entry_of(webs, next.block, next.slot);
        if (next.block == 0)
            join(webs, set, graph->count + next.slot);
        for (uint32_t i = 0; i < webs->sources[next.block].count; i++)
            join_source(webs, set, webs->sources[next.block].items[i], next.slot);
    }
}

static void start_webs(Webs *webs)
{
    Unit *const unit = webs->unit;
    const Graph *const graph = webs->graph;
    webs->slots = MIN(graph->code.max_locals, 2 * unit->method->feature->parameters.count + 1);
    for (uint32_t i = 0; i < graph->count; i++) {
        if (OPCODES[graph->instructions[i].opcode].local != LOCAL_NONE)
            webs->slots = MAX(webs->slots, (uint32_t)graph->instructions[i].operand + 1);
    }
    if ((uint64_t)webs->slots * graph->block_count > MOST_ENTRIES)
        give_up(unit, "it is past the limit on blocks times locals");
    webs->entries = SCRATCH_NEW(unit, uint32_t, webs->slots * graph->block_count);
    webs->sources = SCRATCH_NEW(unit, Sources, graph->block_count);
    for (uint32_t i = 0; i < graph->count + webs->slots; i++)
        SCRATCH_ADD(unit, webs->parents, i);
    for (uint32_t b = 0; b < graph->block_count; b++) {
        const Block *const block = &graph->blocks[b];
        for (uint32_t i = 0; block->reachable && i < block->edge_count; i++)
            SCRATCH_ADD(unit, webs->sources[block->edges[i].to],
                        ((Source){b, i < block->handler_count}));
    }
}

static char letter_at(const Instruction *at)
{
    const OpcodeInfo *const info = &OPCODES[at->opcode];
    return (char)(info->local == LOCAL_INCREMENT ? 'I'
                  : info->local == LOCAL_LOAD    ? *info->pushes
                                                 : *info->pops);
}

static const LocalName *name_at(const DebugInfo *debug, const Instruction *at)
{
    const LocalName *const name = debug_info_operand(debug, at);
    return name && name->descriptor.length > 0 &&
                   value_kind_of(*name->descriptor.data) == value_kind_of((uint8_t)letter_at(at))
               ? name
               : NULL;
}

/* What the source had as one variable may be several webs. */
static void join_namesakes(Webs *webs, const DebugInfo *debug, const char *start_letters)
{
    const Graph *const graph = webs->graph;
    uint32_t *const sets = SCRATCH_NEW(webs->unit, uint32_t, debug_info_local_count(debug));
    for (uint32_t i = 0; i < graph->count; i++) {
        const Instruction *const at = &graph->instructions[i];
        const LocalName *const name = name_at(debug, at);
        if (!name || !graph->blocks[graph->block_of[i]].reachable)
            continue;
        if (sets[name->position])
            join(webs, i, sets[name->position] - 1);
        else if (name->start_pc == 0 && start_letters[name->slot] == letter_at(at))
            join(webs, i, graph->count + name->slot);
        sets[name->position] = i + 1;
    }
}

/* Clojure clears a local as it reads it for the last time, and `this` before a last call. */
static bool *find_clearings(const Webs *webs, bool has_this)
{
    const Graph *const graph = webs->graph;
    const Instruction *const all = graph->instructions;
    bool *const is_read = SCRATCH_NEW(webs->unit, bool, webs->parents.count);
    bool *const clears = SCRATCH_NEW(webs->unit, bool, graph->count);
    for (uint32_t i = 0; i < graph->count; i++)
        is_read[find(webs, i)] |= OPCODES[all[i].opcode].local != LOCAL_STORE;
    for (uint32_t i = 2; i < graph->count; i++)
        clears[i] =
            OPCODES[all[i].opcode].local == LOCAL_STORE && all[i - 1].opcode == OP_ACONST_NULL &&
            !is_read[find(webs, i)] && graph->block_of[i - 1] == graph->block_of[i] &&
            ((has_this && all[i].operand == 0) || (OPCODES[all[i - 2].opcode].local == LOCAL_LOAD &&
                                                   all[i - 2].operand == all[i].operand));
    return clears;
}

static void take_name(Unit *unit, Variable *variable, const LocalName *name)
{
    if (!name || variable->is_listed)
        return;
    variable->is_listed = true;
    variable->name = name->name;
    variable->signature = name->signature;
    if (!variable->type)
        variable->type = type_of_descriptor(unit->library, name->descriptor);
}

Variable *lift_variables(Lifter *lifter, const DebugInfo *debug)
{
    Unit *const unit = lifter->unit;
    const Graph *const graph = lifter->graph;
    const Definition *const method = unit->method;
    Webs webs = {unit, graph};
    start_webs(&webs);
    join_loads(&webs);
    const bool has_this = !(method->feature->flags & ACC_STATIC);
    const bool *const clears = find_clearings(&webs, has_this);
    char *const letters = SCRATCH_NEW(unit, char, webs.slots + 1);
    for (uint32_t i = 0, slot = has_this; i < method->parameters.count; i++) {
        letters[slot] = method->parameters.items[i]->letter;
        slot += strchr("JD", letters[slot]) ? 2 : 1;
    }
    join_namesakes(&webs, debug, letters);

    Variable **const of_set = SCRATCH_NEW(unit, Variable *, webs.parents.count);
    for (uint32_t i = 0, slot = has_this; i < method->parameters.count; i++) {
        Variable *const parameter = method->parameters.items[i];
        of_set[find(&webs, graph->count + slot)] = parameter;
        take_name(unit, parameter, debug_info_local(debug, slot, 0));
        slot += strchr("JD", parameter->letter) ? 2 : 1;
    }
    uint32_t this_set = has_this ? find(&webs, graph->count) : UINT32_MAX;
    Variable *stored_this = NULL;
    for (uint32_t i = 0; has_this && !stored_this && i < graph->count; i++) {
        if (stores(&graph->instructions[i], 0) && !clears[i] && find(&webs, i) == this_set)
            stored_this = of_set[this_set] = variable_new(unit, ROLE_LOCAL, 'A');
    }
    lifter->variables = SCRATCH_NEW(unit, Variable *, graph->count);
    for (uint32_t i = 0; i < graph->count; i++) {
        const Instruction *const at = &graph->instructions[i];
        const uint32_t set = find(&webs, i);
        if (OPCODES[at->opcode].local == LOCAL_NONE || clears[i] ||
            (set == this_set && !stored_this))
            continue;
        if (!of_set[set])
            of_set[set] = variable_new(unit, ROLE_LOCAL, letter_at(at));
        lifter->variables[i] = of_set[set];
        if (set != this_set)
            take_name(unit, of_set[set], name_at(debug, at));
    }
    return stored_this;
}
