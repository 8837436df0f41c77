#include "code/idioms/cleanup.h"

/* In instructions looked at: about a millisecond. */
enum { WORK_LIMIT = 200000 };

/* In the patterns, R is the resource, T what was thrown first, and S what was thrown after it. */
#define NULL_TEST "aload:R ifnull"
#define CLOSE "aload:R .close"
#define SUPPRESS "astore:S aload:T aload:S .addSuppressed"
#define ECJ_SUPPRESS                                                                               \
    "astore:S aload:T ifnonnull aload:S astore:T goto aload:T aload:S if_acmpeq aload:T aload:S "  \
    ".addSuppressed"

/* The rows of the exception table that lead to one handler. Places are positions. */
typedef struct {
    const Sequence *code;
    int64_t *work_left;
    const Handler *rows;
    uint32_t row_count;
    uint32_t start, end;      /* up to and with its athrow */
    uint32_t body, length;    /* what is copied */
    uint32_t suppress, after; /* the part that suppresses; equal if there is none */
    Bindings bindings;
    bool is_resource;
} Catcher;

static bool take(Catcher *catcher, const char *pattern)
{
    return sequence_match(catcher->code, &catcher->end, pattern, &catcher->bindings);
}

static bool take_suppress(Catcher *catcher, const char *pattern)
{
    catcher->suppress = catcher->end;
    const bool is_taken = take(catcher, pattern);
    catcher->after = catcher->end;
    return is_taken;
}

/* Also where there is no close. */
static void take_close(Catcher *catcher)
{
    catcher->body = catcher->end;
    if (!take(catcher, NULL_TEST " " CLOSE))
        take(catcher, CLOSE);
    catcher->length = catcher->end - catcher->body;
}

/* From javac 11. */
static bool read_closer(Catcher *catcher)
{
    if (!take(catcher, "astore:T"))
        return false;
    take_close(catcher);
    return catcher->length > 0 && take(catcher, "goto") && take_suppress(catcher, SUPPRESS) &&
           take(catcher, "aload:T athrow");
}

/* ecj's for all but the last resource, and around them all. */
static bool read_merger(Catcher *catcher)
{
    if (!take_suppress(catcher, ECJ_SUPPRESS))
        return false;
    take_close(catcher);
    return take(catcher, "aload:T athrow");
}

/* ecj's for the last resource, which only the handler around it tells from a finally. */
static bool read_last_closer(Catcher *catcher)
{
    const Sequence *const code = catcher->code;
    if (!take(catcher, "astore:T"))
        return false;
    take_close(catcher);
    if (catcher->length == 0 || !take(catcher, "aload:T athrow"))
        return false;
    const uint32_t pc = code->items[catcher->body].pc;
    *catcher->work_left -= code->code.handler_count;
    for (uint32_t i = 0; i < code->code.handler_count; i++) {
        const Handler row = code_handler(&code->code, i);
        if (pc < row.start_pc || pc >= row.end_pc)
            continue;
        uint32_t at = sequence_position(code, row.handler_pc);
        return sequence_match(code, &at, ECJ_SUPPRESS, &catcher->bindings);
    }
    return false;
}

/* javac 7 to 10: a finally, in which T is null unless the body has thrown. */
static bool read_old_closer(Catcher *catcher)
{
    if (!take(catcher, "astore:X"))
        return false;
    catcher->body = catcher->end;
    take(catcher, NULL_TEST " aload:T ifnull");
    if (catcher->end == catcher->body && !take(catcher, "aload:T ifnull " CLOSE " goto"))
        take(catcher, NULL_TEST);
    else
        take(catcher, CLOSE " goto");
    if (!take(catcher, "aload:T aload:R .$closeResource") &&
        !(take_suppress(catcher, SUPPRESS) && take(catcher, "goto " CLOSE)))
        return false;
    catcher->length = catcher->end - catcher->body;
    return take(catcher, "aload:X athrow");
}

static bool read_finally(Catcher *catcher)
{
    const Sequence *const code = catcher->code;
    if (catcher->rows->catch_type != 0 || !take(catcher, "astore:T"))
        return false;
    /* What was thrown is not touched until it is thrown again. */
    for (catcher->body = catcher->end; catcher->end < code->count && --*catcher->work_left > 0;
         catcher->end++) {
        const Instruction *const at = &code->items[catcher->end];
        if (OPCODES[at->opcode].local != LOCAL_NONE &&
            at->operand == bound(&catcher->bindings, 'T'))
            break;
    }
    catcher->length = catcher->end - catcher->body;
    if (catcher->length == 0 || !take(catcher, "aload:T athrow"))
        return false;
    const Opcode last = code->items[catcher->body + catcher->length - 1].opcode;
    return !(catcher->length == 2 && last == OP_MONITOREXIT) && OPCODES[last].flow != FLOW_JSR;
}

static bool read_catcher(Catcher *catcher)
{
    static bool (*const READERS[])(Catcher *) = {read_closer, read_merger, read_last_closer,
                                                 read_old_closer, read_finally};
    for (size_t i = 0; i < G_N_ELEMENTS(READERS); i++) {
        Catcher trial = *catcher;
        trial.is_resource = READERS[i] != read_finally;
        if (READERS[i](&trial)) {
            *catcher = trial;
            return true;
        }
    }
    return false;
}

/* Each copy has locals of its own. The table, made on first use, holds for each one of the
 * handler's one more than the copy's. */
static bool is_same_local(GHashTable **table, const Instruction *own, const Instruction *copy)
{
    void *const key = GINT_TO_POINTER(own->operand), *const twin =
                                                         GINT_TO_POINTER(copy->operand + 1);
    GHashTable *const twins = *table = *table ? *table : g_hash_table_new(NULL, NULL);
    if (OPCODES[own->opcode].local == LOCAL_STORE)
        g_hash_table_insert(twins, key, twin);
    const void *const known = g_hash_table_lookup(twins, key);
    return known ? known == twin : own->operand == copy->operand;
}

static bool is_copy(const Catcher *catcher, uint32_t start)
{
    const Instruction *const items = catcher->code->items;
    if (catcher->length == 0 || start + catcher->length > catcher->code->count ||
        (start + catcher->length > catcher->start && start < catcher->end))
        return false;
    g_autoptr(GHashTable) twins = NULL;
    for (uint32_t i = 0; i < catcher->length; i++, --*catcher->work_left) {
        const Instruction *const own = &items[catcher->body + i], *const copy = &items[start + i];
        if (opcode_general(own->opcode) != opcode_general(copy->opcode) ||
            own->extra != copy->extra)
            return false;
        /* A jump to its end may go straight to where that leads, so targets are not compared. */
        if (OPCODES[own->opcode].local != LOCAL_NONE
                ? !is_same_local(&twins, own, copy)
                : instruction_target_count(own) == 0 && own->operand != copy->operand)
            return false;
    }
    return true;
}

static int compare_with_range(const void *key, const void *row)
{
    const int64_t pc = *(const int64_t *)key;
    return (pc >= ((const Handler *)row)->end_pc) - (pc < ((const Handler *)row)->start_pc);
}

static bool is_covered(const Catcher *catcher, int64_t pc)
{
    return bsearch(&pc, catcher->rows, catcher->row_count, sizeof(Handler), compare_with_range);
}

static void note_exit(const Catcher *catcher, int64_t pc, GArray *copies)
{
    --*catcher->work_left;
    if (is_covered(catcher, pc))
        return;
    const uint32_t start = sequence_position(catcher->code, pc);
    if (is_copy(catcher, start))
        g_array_append_val(copies, start);
}

static int compare_positions(const void *a, const void *b)
{
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

/* Their positions, in order; some may come twice. */
static GArray *find_copies(const Catcher *catcher)
{
    const Sequence *const code = catcher->code;
    GArray *const copies = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i<catcher->row_count && * catcher->work_left> 0; i++) {
        const Handler row = catcher->rows[i];
        note_exit(catcher, row.end_pc, copies);
        for (uint32_t at = sequence_position(code, row.start_pc);
             at < code->count && code->items[at].pc < row.end_pc && --*catcher->work_left > 0;
             at++) {
            const Instruction *const jump = &code->items[at];
            for (uint32_t k = 0; k < instruction_target_count(jump) && *catcher->work_left > 0; k++)
                note_exit(catcher, instruction_target(jump, k), copies);
        }
    }
    g_array_sort(copies, compare_positions);
    return copies;
}

/* Whether the position is in the handler that javac 7 to 10 put just before this one. */
static bool is_in_note(const Catcher *catcher, uint32_t position)
{
    enum { LENGTH = 5 };
    Bindings bindings = catcher->bindings;
    uint32_t at = catcher->start - LENGTH;
    return catcher->is_resource && position < catcher->start && position >= at &&
           sequence_match(catcher->code, &at, "astore:N aload:N astore:T aload:N athrow",
                          &bindings);
}

static const Instruction *resource_of(const Catcher *catcher)
{
    const Instruction *const body = catcher->code->items + catcher->body;
    for (uint32_t i = 0; catcher->is_resource && i < catcher->length; i++) {
        if (OPCODES[body[i].opcode].local == LOCAL_LOAD &&
            body[i].operand == bound(&catcher->bindings, 'R'))
            return &body[i];
    }
    return NULL;
}

static bool describe(const Catcher *catcher, uint32_t position, Cleanup *cleanup)
{
    const Instruction *const items = catcher->code->items;
    /* ecj puts one copy after the handler. */
    if (items[position].pc < catcher->rows->start_pc || position >= catcher->end + catcher->length)
        return false;
    g_autoptr(GArray) copies = find_copies(catcher);
    *cleanup = (Cleanup){CLEANUP_HANDLER, catcher->is_resource, resource_of(catcher),
                         catcher->rows->handler_pc};
    uint32_t own = position; /* what it is a copy of */
    for (uint32_t i = 0; i < copies->len; i++) {
        const uint32_t start = g_array_index(copies, uint32_t, i);
        if (i > 0 && start == g_array_index(copies, uint32_t, i - 1))
            continue;
        if (cleanup->copy_count++ < CLEANUP_LISTED)
            cleanup->copy_pcs[cleanup->copy_count - 1] = items[start].pc;
        if (position >= start && position < start + catcher->length) {
            cleanup->part = CLEANUP_COPY;
            own = catcher->body + position - start;
        }
    }
    if (own >= catcher->suppress && own < catcher->after)
        cleanup->part = CLEANUP_SUPPRESS;
    else if (is_in_note(catcher, position))
        cleanup->part = CLEANUP_NOTE;
    return cleanup->part == CLEANUP_NOTE || (own >= catcher->start && own < catcher->end);
}

static int compare_rows(const void *a, const void *b)
{
    const Handler *const first = a, *const second = b;
    return first->handler_pc != second->handler_pc ? first->handler_pc - second->handler_pc
                                                   : first->start_pc - second->start_pc;
}

bool cleanup_at(const Sequence *code, uint32_t position, Cleanup *cleanup)
{
    const uint32_t count = code->code.handler_count;
    if (count == 0)
        return false;
    g_autofree Handler *rows = g_new(Handler, count);
    for (uint32_t i = 0; i < count; i++)
        rows[i] = code_handler(&code->code, i);
    qsort(rows, count, sizeof *rows, compare_rows);
    int64_t work_left = WORK_LIMIT;
    uint32_t shortest = UINT32_MAX;
    for (uint32_t first = 0, end = 0; first < count && work_left > 0; first = end) {
        while (end < count && rows[end].handler_pc == rows[first].handler_pc)
            end++;
        if (rows[first].start_pc > code->items[position].pc)
            continue;
        const uint32_t start = sequence_position(code, rows[first].handler_pc);
        Catcher catcher = {code, &work_left, rows + first, end - first, start, start};
        Cleanup found;
        if (read_catcher(&catcher) && catcher.end - start < shortest &&
            describe(&catcher, position, &found)) {
            *cleanup = found;
            shortest = catcher.end - start;
        }
    }
    return shortest < UINT32_MAX && work_left > 0;
}
