#include "base/suggest.h"
#include "classfile/names.h"
#include "edit/assemble/parser.h"

enum { MOST_CASES = UINT16_MAX / 4 };

typedef struct {
    Case one;
    const char *at;
} PlacedCase;

static int compare_cases(const void *first, const void *second)
{
    const PlacedCase *const a = first, *const b = second;
    return a->one.key != b->one.key ? (a->one.key > b->one.key) - (a->one.key < b->one.key)
                                    : (a->at > b->at) - (a->at < b->at);
}

/* A table sends the keys between its cases to the default. */
static bool lay_out_cases(Parser *parser, const char *at, const GArray *placed, CodeItem *item)
{
    const PlacedCase *const all = (const PlacedCase *)(const void *)placed->data;
    const bool is_table = item->opcode == OP_TABLESWITCH;
    if (is_table && placed->len == 0)
        return mistake(parser, at, "a tableswitch needs a case; a lookupswitch does not");
    const int64_t count =
        is_table ? (int64_t)all[placed->len - 1].one.key - all[0].one.key + 1 : placed->len;
    if (count > MOST_CASES)
        return mistake(parser, at, "this switch is too large for a method%s",
                       is_table ? "; a lookupswitch takes no room between its keys" : "");
    Case *const cases = ARENA_NEW(parser->arena, Case, (size_t)count);
    for (int32_t i = 0; is_table && i < count; i++)
        cases[i] = (Case){all[0].one.key + i, (Label)item->operand};
    for (guint i = 0; i < placed->len; i++) {
        if (i > 0 && all[i].one.key == all[i - 1].one.key)
            return mistake(parser, all[i].at, "there is a case for %d already", all[i].one.key);
        cases[is_table ? (guint)(all[i].one.key - all[0].one.key) : i] = all[i].one;
    }
    item->cases = cases;
    item->extra = (int32_t)count;
    return true;
}

static bool read_switch(Parser *parser, const char *at, CodeItem *item)
{
    g_autoptr(GArray) placed = g_array_new(FALSE, FALSE, sizeof(PlacedCase));
    if (peek(parser) != '{')
        return expected(parser, "cases, such as { 1: one, 2: two, default: other }");
    for (bool more = open_list(parser); more; more = next_in_list(parser)) {
        take_keyword(parser, "case");
        const bool is_default = slice_is(peek_name(parser), "default");
        PlacedCase next = {.at = parser->at};
        parser->at += is_default ? strlen("default") : 0;
        if (!is_default &&
            !read_integer(parser, "an int or default", INT32_MIN, INT32_MAX, &next.one.key))
            return false;
        next.one.target = take_char(parser, ':') ? read_label(parser) : expected(parser, "a colon");
        if (is_default && item->operand)
            return mistake(parser, next.at, "there is a default already");
        if (is_default)
            item->operand = (int32_t)next.one.target;
        else
            g_array_append_val(placed, next);
    }
    if (!item->operand)
        return mistake(parser, at, "a switch needs a line such as default: end");
    g_array_sort(placed, compare_cases);
    return !*parser->error && lay_out_cases(parser, at, placed, item);
}

static bool read_array_type(Parser *parser, CodeItem *item)
{
    for (const Choice *type = FIELDS[F_ARRAY_TYPE].choices; type->name; type++) {
        item->operand = type->first;
        if (take_keyword(parser, type->name))
            return true;
    }
    return expected(parser, "a primitive type such as int (anewarray takes a class)");
}

static bool read_class_operand(Parser *parser, CodeItem *item)
{
    const Slice name = read_class(parser);
    if (!name.data)
        return false;
    item->operand = draft_named(parser->draft, TAG_CLASS, name);
    take_char(parser, ',');
    return item->opcode != OP_MULTIANEWARRAY ||
           read_integer(parser, "a number of dimensions", 1, MOST_DIMENSIONS, &item->extra);
}

static bool read_member_operand(Parser *parser, CodeItem *item)
{
    Reference member;
    item->operand = read_member(parser, item->opcode, &member);
    if (item->operand && item->opcode == OP_INVOKEINTERFACE)
        item->extra = (int32_t)assembly_argument_slots(member.descriptor) + 1;
    return item->operand != 0;
}

static bool read_ldc(Parser *parser, CodeItem *item)
{
    bool is_wide = false;
    item->operand = read_constant(parser, item->opcode == OP_LDC2_W ? '2' : 0, &is_wide);
    item->opcode = is_wide ? OP_LDC2_W : OP_LDC;
    return item->operand != 0;
}

static bool read_small_number(Parser *parser, CodeItem *item)
{
    if (!read_integer(parser, "an int", INT32_MIN, INT32_MAX, &item->operand))
        return false;
    if (item->operand != (int16_t)item->operand)
        *item = (CodeItem){
            OP_LDC, .operand = draft_number(parser->draft, TAG_INTEGER, (uint32_t)item->operand)};
    else if (item->operand != (int8_t)item->operand)
        item->opcode = OP_SIPUSH;
    return true;
}

static bool read_operands(Parser *parser, const char *at, Opcode written, CodeItem *item)
{
    Slice descriptor;
    switch (OPCODES[written].layout) {
    case F_INSTRUCTION_PLAIN:
        item->operand = OPCODES[written].implied;
        return true;
    case F_INSTRUCTION_LOCAL:
        return read_local(parser, &item->operand);
    case F_INSTRUCTION_IINC:
        if (!read_local(parser, &item->operand))
            return false;
        take_char(parser, ',');
        return read_integer(parser, "an amount", INT16_MIN, INT16_MAX, &item->extra);
    case F_INSTRUCTION_BYTE:
    case F_INSTRUCTION_SHORT:
        return read_small_number(parser, item);
    case F_INSTRUCTION_LDC:
    case F_INSTRUCTION_LDC_W:
    case F_INSTRUCTION_LDC2:
        return read_ldc(parser, item);
    case F_INSTRUCTION_DYNAMIC:
        item->operand = read_dynamic(parser, TAG_INVOKE_DYNAMIC, &descriptor);
        return item->operand != 0;
    case F_INSTRUCTION_CLASS:
    case F_INSTRUCTION_MULTIARRAY:
        return read_class_operand(parser, item);
    case F_INSTRUCTION_NEWARRAY:
        return read_array_type(parser, item);
    case F_INSTRUCTION_BRANCH:
    case F_INSTRUCTION_BRANCH_W:
        item->operand = (int32_t)read_label(parser);
        return item->operand != LABEL_NONE;
    case F_INSTRUCTION_TABLESWITCH:
    case F_INSTRUCTION_LOOKUPSWITCH:
        return read_switch(parser, at, item);
    default:
        return read_member_operand(parser, item);
    }
}

static bool read_push(Parser *parser)
{
    const char first = peek(parser);
    const char *const at = parser->at;
    Literal literal;
    const bool is_literal = first == '\''
                                ? read_literal(parser, &literal)
                                : literal_read(peek_word(parser), &literal, parser->scratch, NULL);
    parser->at = is_literal && first != '\'' ? at + peek_word(parser).length : parser->at;
    CodeItem item = {OP_LDC};
    if (is_literal && literal.type)
        assembly_number(parser->code, literal_tag(&literal), literal.bits);
    else if (is_literal)
        assembly_op(parser->code, OP_ACONST_NULL, 0);
    else if (!*parser->error && read_ldc(parser, &item))
        assembly_add(parser->code, item);
    return !*parser->error;
}

static bool no_mnemonic(Parser *parser, Slice word)
{
    if (word.length == 0 || !g_ascii_isalpha(*word.data))
        return expected(parser, "an instruction, a label or a directive");
    g_autofree char *typed = g_utf8_make_valid((const char *)word.data, word.length);
    const Slice number = slice_tail(word, '_');
    const Slice stem = {word.data, word.length - MIN(number.length + 1, word.length)};
    const bool is_numbered = number.length > 0 && stem.length > 0 && g_ascii_isdigit(*number.data);
    if (is_numbered && (slice_has_suffix(stem, "const") || opcode_named(stem) != OPCODE_COUNT))
        return mistake(parser, parser->at, "there is no instruction %s; write %.*s %.*s", typed,
                       SLICE_ARGS(slice_has_suffix(stem, "const") ? slice_of("push") : stem),
                       SLICE_ARGS(number));
    NameHints *const hints = name_hints_new(typed);
    name_hints_offer(hints, slice_of("push"));
    for (uint32_t opcode = 0; opcode < OPCODE_COUNT; opcode++)
        name_hints_offer(hints, slice_of(OPCODES[opcode].mnemonic));
    g_autofree char *hint = name_hints_finish(hints);
    return mistake(parser, parser->at, "there is no instruction %s%s", typed,
                   *hint || !parser->script ? hint : "; a label ends in a colon");
}

bool read_instruction(Parser *parser)
{
    take_keyword(parser, "wide");
    const Slice word = peek_word(parser);
    const char *const at = parser->at;
    Opcode opcode = opcode_named(word);
    /* javap's name for one that wide widens. */
    if (opcode == OPCODE_COUNT && slice_has_suffix(word, "_w"))
        opcode = opcode_named((Slice){word.data, word.length - 2});
    if (opcode == OP_WIDE || (opcode == OPCODE_COUNT && !slice_is(word, "push")))
        return no_mnemonic(parser, word);
    parser->at += word.length;
    CodeItem item = {opcode_general(opcode)};
    if (opcode == OPCODE_COUNT ? !read_push(parser) : !read_operands(parser, at, opcode, &item))
        return false;
    if (opcode != OPCODE_COUNT)
        assembly_add(parser->code, item);
    parser->code->items.items[parser->code->items.count - 1].origin = parser_offset(parser, at);
    if (at_line_end(parser))
        return true;
    g_autofree char *what =
        g_strdup_printf(opcode != OPCODE_COUNT && OPCODES[opcode].layout == F_INSTRUCTION_PLAIN
                            ? "the end of the line, as %.*s takes no operand"
                            : "the end of the line after %.*s and its operands",
                        SLICE_ARGS(word));
    return expected(parser, what);
}
