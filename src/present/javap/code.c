/* The Code attribute and the tables in it that need more than a pattern. */
#include "classfile/code.h"
#include "classfile/member.h"
#include "present/javap/listing_private.h"
#include "present/text/constant.h"

enum { PC_WIDTH = 4, MNEMONIC_WIDTH = 14, CASE_INDENT = 6, KEY_WIDTH = 12 };

/* A source position is a line, then a column in this many bits. */
enum { COLUMN_BITS = 10 };

/* javap counts arguments, not the slots that they take. */
static uint32_t argument_count(const Listing *listing)
{
    Member member;
    if (!member_read(listing->cls, listing->member, &member))
        return 0;
    uint32_t count = !(member.flags & ACC_STATIC);
    Slice type;
    if (slice_has_prefix(member.descriptor, "(")) {
        for (Slice rest = slice_after(member.descriptor, 1); signature_next_type(&rest, &type);)
            count++;
    }
    return count;
}

static void add_cases(Listing *listing, const Instruction *instruction)
{
    Text *const text = listing->text;
    listing->indent += CASE_INDENT;
    for (uint32_t i = 0; i < (uint32_t)instruction->extra && !listing_is_full(listing); i++) {
        const SwitchCase item = instruction_case(instruction, i);
        listing_add(listing, NULL, "\n");
        text_number_right(text, item.key, KEY_WIDTH);
        text_add(text, ": ");
        text_styled_number(text, STYLE_LINK, item.target);
    }
    listing_add(listing, NULL, "\n     default: ");
    text_styled_number(text, STYLE_LINK, instruction->operand);
    listing_add(listing, NULL, "\n}");
    listing->indent -= CASE_INDENT;
}

static void write_instruction(Listing *listing, const Instruction *instruction)
{
    Text *const text = listing->text;
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    text_style(text, STYLE_DIM);
    text_number_right(text, instruction->pc, listing->indent + PC_WIDTH);
    text_add(text, ": ");
    text_instruction(text, instruction, MNEMONIC_WIDTH);
    const uint16_t index = instruction->length > 1 ? instruction_pool_index(instruction) : 0;
    if (index != 0) {
        listing_comment(listing);
        listing_kind_and_constant(listing, index);
    } else if (info->flow == FLOW_SWITCH) {
        add_cases(listing, instruction);
    }
    listing_end(listing);
}

/* Their nodes are made only if the class has a problem. */
static void write_instructions(Listing *listing, const Node *array)
{
    const Slice code = array ? node_bytes(listing->cls, array) : (Slice){NULL, 0};
    Instruction instruction;
    for (uint32_t pc = 0; pc < code.length && !listing_is_full(listing); pc += instruction.length) {
        if (instruction_decode(code, pc, &instruction) == INSTRUCTION_OK)
            write_instruction(listing, &instruction);
        if (listing->problem)
            listing_problems(listing, node_child_at(listing->cls, array, array->offset + pc));
    }
    listing_problems(listing, array);
}

static void write_handlers(Listing *listing, const Node *table)
{
    if (node_children(listing->cls, table).count == 0)
        return;
    listing_begin(listing);
    text_styled(listing->text, STYLE_HEADING, "Exception table");
    listing_add(listing, NULL, ":\n   from    to  target type");
    listing_end(listing);
    LISTING_FOR_EACH (handler, listing, table) {
        const Node *const type = node_child(listing->cls, handler, F_CATCH_TYPE);
        listing_begin(listing);
        listing_add(listing, handler, "   %5d0 %5d1 %5d2   ");
        listing_add(listing, type, type && type->value == 0 ? "any" : "Class %c.");
        listing_end(listing);
        listing_problems(listing, handler);
    }
}

void listing_code(Listing *listing, const Node *attribute)
{
    const ClassFile *const cls = listing->cls;
    if (listing->options.verbose) {
        listing_begin(listing);
        listing_add(listing, attribute, "stack=%d2, locals=%d3, args_size=");
        text_number(listing->text, argument_count(listing));
        listing_end(listing);
    }
    write_instructions(listing, node_child(cls, attribute, F_CODE_ARRAY));
    write_handlers(listing, node_child(cls, attribute, F_HANDLERS));
    if (listing->options.verbose) {
        listing_attributes(listing, attribute);
    } else if (listing->options.lines) {
        listing_attribute(listing, node_attribute(cls, attribute, F_LINE_NUMBER_TABLE));
        listing_attribute(listing, node_attribute(cls, attribute, F_LOCAL_VARIABLE_TABLE));
    }
}

void listing_character_range(Listing *listing, const Node *range)
{
    const ClassFile *const cls = listing->cls;
    listing_begin(listing);
    listing_add(listing, range, "    %2d0, %2d1, %6x2, %6x3, %4x4\t%2d0, %2d1");
    for (FieldId field = F_CHARACTER_START; field <= F_CHARACTER_END; field++) {
        const int32_t position = (int32_t)node_value(cls, range, field);
        text_printf(listing->text, ", %4d:%02d", position >> COLUMN_BITS,
                    position & ((1 << COLUMN_BITS) - 1));
    }
    const uint16_t flags = node_u2(cls, range, F_CHARACTER_FLAGS);
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag->sets == FLAGS_CHARACTER_RANGE && (flags & flag->bit))
            text_printf(listing->text, ", %s", flag->name);
    }
    listing_end(listing);
}

static void add_verification_type(Listing *listing, const Node *type)
{
    enum { UNINITIALIZED_THIS = 6 };
    if (type->field == F_OBJECT_TYPE)
        listing_add(listing, type, "%k1");
    else if (type->field == F_UNINITIALIZED_TYPE)
        listing_add(listing, type, "uninitialized %d1");
    else if (type->field == F_SIMPLE_TYPE)
        listing_add(listing, type, type->value == UNINITIALIZED_THIS ? "this" : "%t.");
    else
        listing_add(listing, type, "%k.");
}

static void write_types(Listing *listing, const char *name, Nodes types)
{
    listing_begin(listing);
    text_add(listing->text, name);
    text_add(listing->text, " = [");
    for (uint32_t i = 0; i < types.count && !listing_is_full(listing); i++) {
        text_add(listing->text, i == 0 ? " " : ", ");
        if (types.items[i].field == F_DAMAGE)
            text_styled(listing->text, STYLE_PROBLEM, "?");
        else
            add_verification_type(listing, &types.items[i]);
    }
    text_add(listing->text, types.count > 0 ? " ]" : "]");
    listing_end(listing);
}

void listing_frame(Listing *listing, const Node *frame)
{
    listing_line(listing, frame, "frame_type = %d0 /* %t0 */");
    listing->indent += LISTING_INDENT;
    LISTING_FOR_EACH (part, listing, frame) {
        const FieldId field = part->field;
        if (field == F_OFFSET_DELTA)
            listing_line(listing, part, "offset_delta = %d.");
        else if (field == F_APPENDED_LOCALS || field == F_FRAME_LOCALS)
            write_types(listing, "locals", node_children(listing->cls, part));
        else if (field == F_FRAME_STACK)
            write_types(listing, "stack", node_children(listing->cls, part));
        else if (field == F_UNSET_FIELDS)
            write_types(listing, "unset_fields", node_children(listing->cls, part));
        else if (node_field(part)->meaning == MEANS_FRAME)
            listing_frame(listing, part);
        else if (node_field(part)->shape == SHAPE_RECORD || field == F_SIMPLE_TYPE)
            write_types(listing, "stack", (Nodes){part, 1});
    }
    listing->indent -= LISTING_INDENT;
}
