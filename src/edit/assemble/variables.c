/* Locals that have names. */
#include "base/suggest.h"
#include "classfile/signature.h"
#include "edit/assemble/parser.h"

static bool no_variable(Parser *parser, const char *at, Slice name)
{
    g_autofree char *typed = slice_dup(name);
    NameHints *const hints = name_hints_new(typed);
    for (uint32_t i = 0; i < parser->variables.count; i++)
        name_hints_offer(hints, parser->variables.items[i].name);
    g_autofree char *hint = name_hints_finish(hints);
    g_autofree char *advice = g_strdup_printf("; declare it above, as in .var %s int", typed);
    return mistake(parser, at, "there is no variable %s%s", typed,
                   *hint            ? hint
                   : parser->script ? advice
                                    : " here; write the number of its slot");
}

bool read_local(Parser *parser, int32_t *slot)
{
    const Slice word = peek_name(parser);
    const char *const at = parser->at;
    if (g_ascii_isdigit(*at) || *at == '-' || at_line_end(parser))
        return read_integer(parser, "a variable, or a slot", 0, UINT16_MAX, slot);
    const Slice name = read_text(parser, word, "a variable or a slot");
    const Variable *found = NULL;
    for (uint32_t i = 0; name.data && i < parser->variables.count; i++) {
        const Variable *const variable = &parser->variables.items[i];
        if (!slice_equal(variable->name, name))
            continue;
        if (found && found->slot != variable->slot)
            return mistake(parser, at, "several slots have the name %.*s; write the number of one",
                           SLICE_ARGS(name));
        found = variable;
    }
    *slot = found ? found->slot : 0;
    return found || (name.data && (slice_is(name, "this") || no_variable(parser, at, name)));
}

bool read_variable(Parser *parser, FieldId table)
{
    static const char EXAMPLE[] = ".var 1 count int from start to end";
    Variable variable = {table, .slot = -1 - (int32_t)parser->variables.count,
                         .start = LABEL_START};
    const bool is_generic = table == F_LOCAL_VARIABLE_TYPE_TABLE;
    if ((g_ascii_isdigit(peek(parser)) || is_generic) &&
        !read_integer(parser, "a slot", 0, UINT16_MAX, &variable.slot))
        return false;
    variable.name = read_text(parser, peek_name(parser), "the variable's name");
    if (!variable.name.data)
        return false;
    variable.type =
        is_generic ? read_text(parser, peek_word(parser), "a signature") : read_type(parser);
    if (variable.type.data && !at_line_end(parser) && need_keyword(parser, "from", EXAMPLE)) {
        variable.start = read_label(parser);
        variable.end = need_keyword(parser, "to", EXAMPLE) ? read_label(parser) : LABEL_NONE;
    }
    ARENA_ADD(parser->arena, parser->variables, variable);
    return !*parser->error;
}

static bool has_local(const CodeItem *item)
{
    return item->opcode != OP_LABEL && OPCODES[item->opcode].local != LOCAL_NONE;
}

static void number_variables(Parser *parser, uint32_t first_free)
{
    const Variables variables = parser->variables;
    const CodeItems items = parser->code->items;
    int64_t next = first_free;
    for (const CodeItem *item = items.items; item < items.items + items.count; item++) {
        if (has_local(item) && item->operand >= 0)
            next = MAX(next, item->operand + opcode_local_slots(item->opcode));
    }
    for (const Variable *one = variables.items; one < variables.items + variables.count; one++)
        next = MAX(next, one->slot < 0 ? 0 : one->slot + signature_slots(one->type));
    for (Variable *one = variables.items; one < variables.items + variables.count; one++) {
        if (one->slot < 0) {
            one->slot = (int32_t)next;
            next += signature_slots(one->type);
        }
    }
    for (CodeItem *item = items.items; item < items.items + items.count; item++) {
        if (has_local(item) && item->operand < 0)
            item->operand = variables.items[-1 - item->operand].slot;
    }
}

void settle_variables(Parser *parser, uint32_t first_free)
{
    Assembly *const code = parser->code;
    if (parser->variables.count == 0 || code->items.count == 0)
        return;
    number_variables(parser, first_free);
    const Label end = assembly_new_label(code);
    assembly_place(code, end);
    for (uint32_t i = 0; i < parser->variables.count; i++) {
        const Variable *const one = &parser->variables.items[i];
        const uint32_t first = code->pieces.count;
        assembly_add_piece(code, PIECE_START, 2, one->start);
        assembly_add_piece(code, PIECE_LENGTH, 2, one->end ? one->end : end);
        assembly_add_piece(code, PIECE_NUMBER, 2, draft_utf8(code->draft, one->name));
        assembly_add_piece(code, PIECE_NUMBER, 2, draft_utf8(code->draft, one->type));
        assembly_add_piece(code, PIECE_NUMBER, 2, (uint32_t)one->slot);
        assembly_add_row(code, one->table, first, (uint32_t)one->slot + signature_slots(one->type));
    }
}
