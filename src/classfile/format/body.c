/* The Code attribute and its debug tables (JVMS 4.7.3, 4.7.12 to 4.7.14). */
#include "classfile/format/parse.h"

enum { CODE_LIMIT = 65535, FEW_VARIABLES = 16 };

static const char STALE[] = "a tool changed the code and not this table; strip the debug tables";

static uint16_t parse_pc(Parse *parse, const char *fix)
{
    const uint16_t pc = parse_u2(parse);
    if (pc >= parse->code_length)
        parse_refuse(parse, parse->at - 2, fix,
                     "expected a pc within the %u bytes of code, found %u", parse->code_length, pc);
    return pc;
}

void parse_lines(Parse *parse)
{
    for (uint32_t left = parse_u2(parse); left > 0 && !parse->refused; left--) {
        parse_pc(parse, STALE);
        parse_u2(parse);
    }
}

static void parse_variable_rows(Parse *parse, bool is_generic)
{
    if (!parse->variables)
        parse->variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    const uint32_t count = parse_u2(parse);
    const uint32_t first = parse->variables->len;
    g_array_set_size(parse->variables, first + MIN(count, (parse->end - parse->at) / 10 + 1));
    for (uint32_t i = first; i < parse->variables->len; i++) {
        const uint32_t offset = parse->at;
        const uint64_t start = parse_pc(parse, STALE);
        const uint64_t length = parse_u2(parse);
        if (start + length > parse->code_length)
            parse_refuse(parse, offset + 2, STALE,
                         "expected a range within the %u bytes of code, found one to pc %u",
                         parse->code_length, (uint32_t)(start + length));
        const uint64_t name = parse_text(parse, AS_FIELD_NAME);
        const Slice type =
            pool_utf8(parse->cls, parse_text(parse, is_generic ? AS_TEXT : AS_FIELD_TYPE));
        const uint32_t slot = parse_u2(parse);
        const uint32_t last = slot + (!is_generic && signature_slots(type) == 2);
        if (last >= parse->max_locals)
            parse_refuse(parse, offset + 8, STALE,
                         "expected a variable below max_locals %u, found slot %u",
                         parse->max_locals, last);
        g_array_index(parse->variables, Variable, i) =
            (Variable){start << 48 | length << 32 | name << 16 | slot, offset, is_generic};
    }
}

void parse_variables(Parse *parse)
{
    parse_variable_rows(parse, false);
}

void parse_variable_types(Parse *parse)
{
    parse_variable_rows(parse, true);
}

static int compare_variables(const void *first, const void *second)
{
    const Variable *const a = first, *const b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->is_generic != b->is_generic ? a->is_generic - b->is_generic
                                          : (int)(a->offset - b->offset);
}

/* Most methods have a handful, for which calling qsort would be most of the work. */
static void sort_variables(Variable *rows, uint32_t count)
{
    if (count > FEW_VARIABLES)
        qsort(rows, count, sizeof *rows, compare_variables);
    for (uint32_t i = 1; i < count && count <= FEW_VARIABLES; i++) {
        const Variable row = rows[i];
        uint32_t place = i;
        for (; place > 0 && compare_variables(&rows[place - 1], &row) > 0; place--)
            rows[place] = rows[place - 1];
        rows[place] = row;
    }
}

/* A JVM ignores the generic table if there is no plain one. */
static void match_variables(Parse *parse)
{
    Variable *const rows = (void *)parse->variables->data;
    const uint32_t count = parse->variables->len;
    bool has_plain = false;
    for (uint32_t i = 0; i < count; i++)
        has_plain |= !rows[i].is_generic;
    sort_variables(rows, count);
    for (uint32_t i = 0; i < count && has_plain; i++) {
        const bool has_twin = i > 0 && rows[i - 1].key == rows[i].key;
        if (has_twin && rows[i - 1].is_generic == rows[i].is_generic)
            parse_refuse(parse, rows[i].offset, STALE,
                         "expected each variable once in its table, found the one at 0x%04X again",
                         rows[i - 1].offset);
        else if (rows[i].is_generic && !has_twin)
            parse_refuse(
                parse, rows[i].offset, STALE,
                "expected a row of LocalVariableTable with this range, name and slot, found none");
    }
}

static void parse_handlers(Parse *parse)
{
    for (uint32_t left = parse_u2(parse); left > 0 && !parse->refused; left--) {
        const uint16_t start = parse_u2(parse);
        const uint16_t end = parse_u2(parse);
        if (start >= end || end > parse->code_length)
            parse_refuse(
                parse, parse->at - 2, "a handler whose code was all removed must be removed too",
                "expected a range within the %u bytes of code that is not empty, found %u to %u",
                parse->code_length, start, end);
        parse_pc(parse, NULL);
        parse_index(parse, TAG_BIT(TAG_CLASS) | TAG_BIT(TAG_NONE));
    }
}

void parse_code(Parse *parse)
{
    if (parse->flags & (ACC_ABSTRACT | ACC_NATIVE))
        parse_refuse(parse, parse->at - 6, "remove the attribute, or the flag",
                     "expected no Code in an abstract or native method");
    parse_u2(parse);
    parse->max_locals = parse_u2(parse);
    if (parse->max_locals < parse->argument_slots)
        parse_refuse(parse, parse->at - 2, "this takes a slot, and a long or double two",
                     "expected the %u slots of the parameters to fit in max_locals, found %u",
                     parse->argument_slots, parse->max_locals);
    parse->code_length = parse_u4(parse);
    if (parse->code_length == 0 || parse->code_length > CODE_LIMIT)
        parse_refuse(parse, parse->at - 4,
                     parse->code_length ? "split the method"
                                        : "even an empty method needs its return",
                     "expected 1 to 65,535 bytes of code, found %u", parse->code_length);
    parse_bytes(parse, parse->code_length);
    parse_handlers(parse);
    parse_attributes(parse, IN_CODE);
    if (parse->variables && parse->variables->len > 0) {
        if (parse->cls->major >= JAVA_5)
            match_variables(parse);
        g_array_set_size(parse->variables, 0);
    }
}
