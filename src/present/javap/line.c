/* The listing's lines: indentation, comments, patterns and damage. */
#include "classfile/pool.h"
#include "classfile/problem.h"
#include "present/explain/label.h"
#include "present/javap/listing_private.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

void listing_hex(Listing *listing, uint64_t number, size_t digits)
{
    GString *const out = listing->text->out;
    size_t position = out->len;
    text_hex(listing->text, number, digits);
    for (; position < out->len; position++)
        out->str[position] |= 'a' - 'A';
}

/* A member is spelt as its two entries are, and those are most often copies. */
static void spell_constant(Listing *listing, uint16_t index)
{
    const ClassFile *const cls = listing->cls;
    Reference member;
    if (!pool_is(cls, index, TAGS_MEMBER) || !pool_reference(cls, index, &member)) {
        text_constant(listing->text, cls, index, NOTATION_JAVAP);
        return;
    }
    listing_constant(listing, read_u2(pool_payload(cls, index)));
    text_char(listing->text, '.');
    listing_constant(listing, read_u2(pool_payload(cls, index) + 2));
}

void listing_constant(Listing *listing, uint16_t index)
{
    Text *const text = listing->text;
    GString *const out = text->out;
    Written *const written = text->mode == TEXT_PLAIN && index < listing->cls->pool_readable
                                 ? &listing->written[index]
                                 : NULL;
    if (written && written->length > 0) {
        char *const place = text_extend(text, written->length);
        memcpy(place, out->str + listing->start + written->offset, written->length);
        return;
    }
    const size_t before = out->len;
    spell_constant(listing, index);
    /* Spaces at its end may yet be taken away. */
    if (written && out->len > before && out->str[out->len - 1] != ' ')
        *written = (Written){(uint32_t)(before - listing->start), (uint32_t)(out->len - before)};
}

void listing_kind_and_constant(Listing *listing, uint16_t index)
{
    static const char *const KINDS[TAG_LIMIT] = {
        [TAG_INTEGER] = "int",      [TAG_FLOAT] = "float",
        [TAG_LONG] = "long",        [TAG_DOUBLE] = "double",
        [TAG_CLASS] = "class",      [TAG_FIELDREF] = "Field",
        [TAG_METHODREF] = "Method", [TAG_INTERFACE_METHODREF] = "InterfaceMethod",
    };
    const ClassFile *const cls = listing->cls;
    const Tag tag = pool_tag(cls, index);
    if (tag != TAG_NONE) {
        text_styled(listing->text, STYLE_DIM, KINDS[tag] ? KINDS[tag] : TAGS[tag].name);
        text_char(listing->text, ' ');
    }
    /* The class's own members go without their owner. */
    if (pool_is(cls, index, TAGS_MEMBER) && read_u2(pool_payload(cls, index)) == cls->this_class)
        index = read_u2(pool_payload(cls, index) + 2);
    listing_constant(listing, index);
}

static void add_text(Listing *listing, uint16_t index, Escape escape)
{
    const Slice raw = pool_text(listing->cls, index);
    if (!raw.data) {
        text_constant(listing->text, listing->cls, index, NOTATION_JAVAP);
        return;
    }
    text_style(listing->text, pool_tag(listing->cls, index) == TAG_UTF8 ? STYLE_PLAIN : STYLE_TYPE);
    text_escaped(listing->text, raw, escape);
    text_style(listing->text, STYLE_PLAIN);
}

static void add_value(Listing *listing, const Node *node, char verb, size_t width)
{
    Text *const text = listing->text;
    const uint16_t index = (uint16_t)node->value;
    switch (verb) {
    case 'd':
        text_number_right(text, node->value, width);
        break;
    case 'x':
        text_spaces(text,
                    (uint32_t)(width - MIN((g_bit_storage((gulong)node->value) + 3) / 4, width)));
        listing_hex(listing, (uint64_t)node->value, 1);
        break;
    case '#':
        text_index(text, index);
        break;
    case 't': {
        const Choice *const choice = field_choice(node->field, node->value);
        text_add(text, choice ? choice->name : "?");
        break;
    }
    case 'c':

        listing_constant(listing, index);
        break;
    case 'k':
        listing_kind_and_constant(listing, index);
        break;
    default:
        add_text(listing, index, verb == 'j' ? ESCAPE_DOTTED : ESCAPE_NAME);
        break;
    }
}

/* Returns what follows the directive. */
static const char *add_directive(Listing *listing, const Node *node, const char *directive)
{
    size_t width = 0;
    if (*directive >= '1' && *directive <= '9')
        width = (size_t)(*directive++ - '0');
    if (directive[1] != '.')
        node = node_nth(listing->cls, node, (uint32_t)(directive[1] - '0'));
    if (node)
        add_value(listing, node, directive[0], width);
    else
        text_styled(listing->text, STYLE_PROBLEM, "?");
    return directive + 2;
}

void listing_add(Listing *listing, const Node *node, const char *pattern)
{
    while (*pattern) {
        const size_t literal = *pattern == '%' ? 0 : strcspn(pattern, "%\t\n");
        text_bytes(listing->text, pattern, literal);
        pattern += literal;
        if (*pattern == '%') {
            pattern = add_directive(listing, node, pattern + 1);
        } else if (*pattern == '\t') {
            listing_comment(listing);
            pattern++;
        } else if (*pattern == '\n') {
            listing_end(listing);
            listing_begin(listing);
            pattern++;
        }
    }
}

void listing_line(Listing *listing, const Node *node, const char *pattern)
{
    listing_begin(listing);
    listing_add(listing, node, pattern);
    listing_end(listing);
}

void listing_rows(Listing *listing, const Node *table, const char *pattern)
{
    listing->indent += LISTING_INDENT;
    LISTING_FOR_EACH (row, listing, table) {
        listing_line(listing, row, pattern);
        listing_problems(listing, row);
    }
    listing->indent -= LISTING_INDENT;
}

static void add_problem(Listing *listing, const Node *node, const Problem *problem)
{
    Text *const text = listing->text;
    const Style style = problem->is_note ? STYLE_NOTE : STYLE_PROBLEM;
    if (text_column(text) > 0)
        listing_end(listing);
    text_styled(text, style, problem->is_note ? "Note: " : "Error: ");
    label_place(text, listing->cls, node);
    text_printf(text, " at 0x%04X: ", node->offset);
    text_styled(text, style, problem->message);
    text_newline(text);
}

void listing_pass_problems(Listing *listing, const Node *node)
{
    while (listing->problem && !listing_is_full(listing) &&
           (listing->problem->offset < node->offset + node->length ||
            node_contains(node, listing->problem))) {
        const Problem *const problem = node_problem(listing->cls, listing->problem);
        /* Other notes hide nothing from the listing, and javap is silent about them. */
        if (!problem->is_note || listing->problem->field == F_DAMAGE)
            add_problem(listing, listing->problem, problem);
        listing->problem = class_next_problem(listing->cls, listing->problem);
    }
}
