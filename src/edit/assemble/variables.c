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
    g_autofree char *advice = g_strdup_printf(
        "; name it among the heading's parameters, or declare it above, as in .var %s int", typed);
    return mistake(parser, at, "there is no variable %s%s", typed,
                   *hint            ? hint
                   : parser->script ? advice
                                    : " here; write the number of its slot");
}

/* What a name stands for. */
typedef struct {
    Slice name;
    int32_t slot;
    bool is_ambiguous;
    char kind; /* the first letter of its instructions; 0 if that is open */
} Meant;

static char kind_of_type(Slice type)
{
    static const char LETTERS[] = "JFDL[";
    const char *const letter = type.length > 0 ? strchr(LETTERS, *type.data) : NULL;
    return (char)(letter ? "lfdaa"[letter - LETTERS] : type.length > 0 ? 'i' : 0);
}

static const Meant *variable_named(Parser *parser, Slice name)
{
    if (!parser->variable_names)
        parser->variable_names = slice_table_new(NULL, NULL);
    while (parser->variables_indexed < parser->variables.count) {
        const Variable *const one = &parser->variables.items[parser->variables_indexed++];
        const Meant new = {
            one->name, one->slot, false,
            (char)(one->table == F_LOCAL_VARIABLE_TABLE ? kind_of_type(one->type) : 0)};
        Meant *known = g_hash_table_lookup(parser->variable_names, &one->name);
        if (!known) {
            known = ARENA_NEW(parser->arena, Meant, 1);
            *known = new;
            g_hash_table_add(parser->variable_names, known);
        }
        known->is_ambiguous |= known->slot != new.slot;
        known->kind = (char)(known->kind == new.kind ? new.kind : 0);
    }
    return g_hash_table_lookup(parser->variable_names, &name);
}

void forget_variables(Parser *parser)
{
    g_clear_pointer(&parser->variable_names, g_hash_table_unref);
    parser->variables.count = parser->variables_indexed = 0;
}

bool read_local(Parser *parser, Opcode opcode, int32_t *slot)
{
    const Slice word = peek_name(parser);
    const char *const at = parser->at;
    if (g_ascii_isdigit(*at) || *at == '-' || at_line_end(parser))
        return read_integer(parser, "a variable, or a slot", 0, UINT16_MAX, slot);
    const Slice name = read_text(parser, word, "a variable or a slot");
    if (!name.data)
        return false;
    const Meant *const found = variable_named(parser, name);
    const char *const mnemonic = OPCODES[opcode].mnemonic;
    *slot = found ? found->slot : 0;
    if (!found && !slice_is(name, "this"))
        return no_variable(parser, at, name);
    if (!found)
        return !parser->is_static || mistake(parser, at, "a static method has no this");
    if (found->is_ambiguous)
        return mistake(parser, at, "several slots have the name %.*s; write the number of one",
                       SLICE_ARGS(name));
    if (!found->kind || found->kind == *mnemonic || opcode == OP_RET)
        return true;
    return opcode == OP_IINC ? mistake(parser, at, "%.*s is not an int", SLICE_ARGS(name))
                             : mistake(parser, at, "%.*s has another type; write %c%s",
                                       SLICE_ARGS(name), found->kind, mnemonic + 1);
}

/* Whether the type comes first, as in Java. */
static bool is_in_java_order(Parser *parser, Slice name)
{
    const Slice next = peek_name(parser);
    return (signature_primitive_named(name) || g_ascii_isupper(*name.data)) && next.length > 0 &&
           g_ascii_islower(*next.data) && !signature_primitive_named(next) &&
           strcspn(parser->at, "./[ \n") >= next.length;
}

Slice read_variable_name(Parser *parser)
{
    const Slice word = peek_name(parser);
    const char *const at = parser->at;
    const Slice name = read_text(parser, word, "the variable's name");
    g_autofree char *text = name.data ? slice_dup(name) : NULL;
    if (!text || *at == '"' || !strpbrk(text, ".;[/"))
        return name;
    mistake(parser, at, "%s cannot name a variable%s", text,
            g_str_has_suffix(text, "[]") ? "; the brackets go after the type" : "");
    return (Slice){NULL, 0};
}

/* Whether the heading has said the same. Its parameters come first, and have no line. */
static bool is_parameter(const Parser *parser, const Variable *variable)
{
    for (uint32_t i = 0; i < parser->variables.count && !parser->variables.items[i].at; i++) {
        const Variable *const one = &parser->variables.items[i];
        if (one->table == variable->table && one->slot == variable->slot && !variable->end &&
            slice_equal(one->name, variable->name))
            return true;
    }
    return false;
}

bool read_variable(Parser *parser, FieldId table)
{
    static const char EXAMPLE[] = ".var 1 count int from start to end";
    Variable variable = {table, .slot = -1 - (int32_t)parser->variables.count, .start = LABEL_START,
                         .at = parser->line};
    const bool is_generic = table == F_LOCAL_VARIABLE_TYPE_TABLE;
    if ((g_ascii_isdigit(peek(parser)) || is_generic) &&
        !read_integer(parser, "a slot", 0, UINT16_MAX, &variable.slot))
        return false;
    variable.name = read_variable_name(parser);
    if (!variable.name.data)
        return false;
    if (!is_generic && variable.name.length > 0 && is_in_java_order(parser, variable.name))
        return mistake(parser, parser->line,
                       "the name comes before the type, as in .var count int");
    variable.type = is_generic ? read_in_syntax(parser, SYNTAX_FIELD_SIGNATURE, "a signature")
                               : read_type(parser);
    if (variable.type.data && !at_line_end(parser) && need_keyword(parser, "from", EXAMPLE)) {
        variable.start = read_label(parser);
        variable.end = need_keyword(parser, "to", EXAMPLE) ? read_label(parser) : LABEL_NONE;
    }
    if (!is_parameter(parser, &variable))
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
