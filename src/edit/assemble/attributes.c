/* Any attribute, from its rows in the table of fields: its numbers in order, without counts, and
 * each inner table as a list in braces. */
#include "base/suggest.h"
#include "edit/assemble/parser.h"

enum { FIRST_MEMBER = 2 }; /* after the name and the length */

static bool read_field(Parser *parser, FieldId id);

static const Choice *read_choice(Parser *parser, const Choice *choices)
{
    for (const Choice *choice = choices; choice->name; choice++) {
        if (take_keyword(parser, choice->name)) {
            assembly_add_piece(parser->code, PIECE_NUMBER, 1, choice->first);
            return choice;
        }
    }
    g_autoptr(GString) names = g_string_new("one of");
    for (const Choice *choice = choices; choice->name; choice++)
        g_string_append_printf(names, " %s", choice->name);
    expected(parser, names->str);
    return NULL;
}

static uint16_t read_index(Parser *parser, FieldId id)
{
    const Field *const field = &FIELDS[id];
    bool is_wide = false;
    if (field->optional && take_keyword(parser, "-"))
        return 0;
    if (field->tags & TAGS_NUMBER)
        return read_constant(parser, "IFJD"[g_bit_nth_lsf(field->tags, -1) - TAG_INTEGER],
                             &is_wide);
    const bool is_class = field->tags == TAG_BIT(TAG_CLASS);
    const Slice text =
        is_class ? read_class(parser) : read_text(parser, peek_word(parser), field_name(id));
    return !text.data ? 0
           : is_class ? draft_named(parser->draft, TAG_CLASS, text)
                      : draft_utf8(parser->draft, text);
}

static bool read_leaf(Parser *parser, FieldId id)
{
    const Field *const field = &FIELDS[id];
    PieceKind kind = assembly_piece_kind(id);
    int32_t value = 0;
    if (field->meaning == MEANS_CHOICE)
        return read_choice(parser, field->choices) != NULL;
    if (kind != PIECE_CATCH && g_ascii_isdigit(peek(parser)))
        kind = PIECE_NUMBER;
    if (field->meaning == MEANS_INDEX)
        value = read_index(parser, id);
    else if (kind > PIECE_CATCH)
        value = (int32_t)read_label(parser);
    else if (field->meaning != MEANS_COUNT)
        read_integer(parser, field_name(id), field->width < 4 ? 0 : INT32_MIN,
                     (INT64_C(1) << 8 * field->width) - 1, &value);
    assembly_add_piece(parser->code, kind, field->width, (uint32_t)value);
    return !*parser->error;
}

/* The count is the last piece so far. */
static bool read_item(Parser *parser, FieldId table, uint32_t count_at)
{
    Piece *const count = &parser->code->pieces.items[count_at];
    if (++count->value >> 8 * count->width)
        return mistake(parser, parser->at, "%s can hold no more", field_name(table));
    return read_field(parser, FIELDS[table].members[0]);
}

static bool read_members(Parser *parser, FieldId record, uint32_t first)
{
    for (uint32_t i = first; i < FIELDS[record].member_count; i++) {
        if (!read_field(parser, FIELDS[record].members[i]))
            return false;
    }
    return true;
}

static bool read_field(Parser *parser, FieldId id)
{
    const Field *const field = &FIELDS[id];
    const uint32_t last = parser->code->pieces.count - 1;
    const Choice *choice = NULL;
    switch (field->shape) {
    case SHAPE_NUMBER:
        return read_leaf(parser, id);
    case SHAPE_TABLE:
        for (bool more = open_list(parser); more; more = next_in_list(parser))
            read_item(parser, id, last);
        return !*parser->error;
    case SHAPE_UNION:
        choice = read_choice(parser, field->choices);
        return choice && read_members(parser, choice->field, 1);
    case SHAPE_VARIANT:
        return read_field(parser, field_choice(id, parser->code->pieces.items[last].value)->field);
    default:
        return read_members(parser, id, 0);
    }
}

static bool is_table(FieldId attribute)
{
    return FIELDS[attribute].member_count > ATTRIBUTE_TABLE_POSITION;
}

bool read_code_attribute(Parser *parser, FieldId attribute)
{
    const FieldId row = FIELDS[FIELDS[attribute].members[ATTRIBUTE_TABLE_POSITION]].members[0];
    for (bool more = !at_line_end(parser); more; more = take_char(parser, ',')) {
        const uint32_t first = parser->code->pieces.count;
        if (!read_field(parser, row))
            return false;
        assembly_add_row(parser->code, attribute, first, 0);
    }
    return true;
}

bool read_attribute(Parser *parser, FieldId attribute, GString *out)
{
    Assembly *const code = parser->code;
    const char *const at = parser->at;
    const uint32_t first = code->pieces.count;
    const uint16_t *const members = FIELDS[attribute].members;
    if (is_table(attribute)) {
        read_leaf(parser, members[FIRST_MEMBER]);
        for (bool more = !at_line_end(parser); more;)
            more = read_item(parser, members[ATTRIBUTE_TABLE_POSITION], first) &&
                   take_char(parser, ',');
    } else {
        read_members(parser, attribute, FIRST_MEMBER);
    }
    const size_t start = out->len;
    put_number(out, (uint64_t)draft_utf8(parser->draft, FIELDS[attribute].name) << 32, 6);
    for (uint32_t i = first; i < code->pieces.count; i++) {
        if (code->pieces.items[i].kind > PIECE_CATCH)
            mistake(parser, at, "only a .code-attribute can have labels");
        put_number(out, code->pieces.items[i].value, code->pieces.items[i].width);
    }
    set_number(out, start + 2, out->len - start - 6, 4);
    code->pieces.count = first;
    return !*parser->error;
}
