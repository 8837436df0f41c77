/* A method's heading, its tables and its instructions. */
#include "present/assembler/writer.h"
#include "present/text/escape.h"

uint32_t label_pc(const AssemblerWriter *writer, uint32_t pc)
{
    pc = MIN(pc, writer->code.length);
    while (!(writer->marks[pc] & MARK_START))
        pc++;
    return pc;
}

void spell_label(Text *text, uint32_t pc)
{
    text_style(text, STYLE_LINK);
    text_char(text, 'L');
    text_number(text, pc);
    text_style(text, STYLE_PLAIN);
}

static void start_directive(Text *text, const char *directive)
{
    text_add(text, "    ");
    text_styled(text, STYLE_KEYWORD, directive);
}

/* With `marks`, a switch has a line for each case; else all is on one, and labels are pcs. */
static void write_target(const AssemblerWriter *writer, int32_t pc)
{
    if (writer->marks)
        spell_label(writer->text, (uint32_t)pc);
    else
        text_styled_number(writer->text, STYLE_LINK, pc);
}

static void write_cases(const AssemblerWriter *writer, const Instruction *instruction)
{
    Text *const text = writer->text;
    text_char(text, '{');
    for (uint32_t i = 0; i <= (uint32_t)instruction->extra; i++) {
        if (writer->marks)
            text_newline(text);
        text_add(text, writer->marks ? "        " : i > 0 ? ", " : "");
        if (i < (uint32_t)instruction->extra)
            text_styled_number(text, STYLE_NUMBER, instruction_case(instruction, i).key);
        else
            text_styled(text, STYLE_KEYWORD, "default");
        text_add(text, ": ");
        write_target(writer, instruction_target(instruction, i));
    }
    if (writer->marks)
        text_newline(text);
    text_add(text, writer->marks ? "    }" : "}");
}

static void write_instruction(AssemblerWriter *writer, const Instruction *instruction)
{
    Text *const text = writer->text;
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    TEXT_IN(text, STYLE_MNEMONIC, text_bytes(text, info->mnemonic, info->mnemonic_length));
    if (info->layout == F_INSTRUCTION_PLAIN)
        return;
    text_char(text, ' ');
    const Choice *const type = info->layout == F_INSTRUCTION_NEWARRAY
                                   ? field_choice(F_ARRAY_TYPE, instruction->operand)
                                   : NULL;
    if (info->flow == FLOW_SWITCH)
        write_cases(writer, instruction);
    else if (instruction_target_count(instruction) > 0)
        write_target(writer, instruction->operand);
    else if (FIELDS[FIELDS[info->layout].members[1]].meaning == MEANS_INDEX)
        spell_operand(writer, (uint16_t)instruction->operand, instruction->opcode);
    else if (type)
        text_styled(text, STYLE_KEYWORD, type->name);
    else
        text_styled_number(text, STYLE_NUMBER, instruction->operand);
    if (instruction->opcode == OP_IINC || instruction->opcode == OP_MULTIANEWARRAY) {
        text_add(text, ", ");
        text_styled_number(text, STYLE_NUMBER, instruction->extra);
    }
}

void assembler_instruction(Text *text, const ClassFile *cls, const Instruction *instruction)
{
    write_instruction(&(AssemblerWriter){text, cls}, instruction);
}

static void mark_exactly(AssemblerWriter *writer, int64_t pc)
{
    if (pc >= 0 && pc <= writer->code.length && (writer->marks[pc] & MARK_START))
        writer->marks[pc] |= MARK_LABEL;
    else
        writer->fault = "a jump or a handler leads to no instruction";
}

static void mark_instructions(AssemblerWriter *writer)
{
    Instruction next;
    g_autoptr(GArray) targets = NULL;
    for (uint32_t pc = 0; pc < writer->code.length; pc += next.length) {
        writer->marks[pc] |= MARK_START;
        if (instruction_decode(writer->code, pc, &next) != INSTRUCTION_OK)
            continue;
        for (uint32_t i = OPCODES[next.opcode].flow ? instruction_target_count(&next) : 0;
             i-- > 0;) {
            const int32_t target = instruction_target(&next, i);
            targets = targets ? targets : g_array_new(FALSE, FALSE, sizeof target);
            g_array_append_val(targets, target);
        }
    }
    writer->marks[writer->code.length] |= MARK_START;
    for (guint i = 0; targets && i < targets->len; i++)
        mark_exactly(writer, g_array_index(targets, int32_t, i));
}

static void write_marked_label(AssemblerWriter *writer, const char *keyword, uint32_t pc)
{
    pc = label_pc(writer, pc);
    writer->marks[pc] |= MARK_LABEL;
    text_styled(writer->text, STYLE_KEYWORD, keyword);
    spell_label(writer->text, pc);
}

static void write_handlers(AssemblerWriter *writer, const Code *code)
{
    for (uint32_t i = 0; i < code->handler_count; i++) {
        const Handler handler = code_handler(code, i);
        start_directive(writer->text, handler.catch_type ? ".catch " : ".catch any");
        if (handler.catch_type)
            spell_class(writer, pool_class_name(writer->cls, handler.catch_type));
        mark_exactly(writer, handler.start_pc);
        mark_exactly(writer, handler.end_pc);
        mark_exactly(writer, handler.handler_pc);
        write_marked_label(writer, " from ", handler.start_pc);
        write_marked_label(writer, " to ", handler.end_pc);
        write_marked_label(writer, " using ", handler.handler_pc);
        text_newline(writer->text);
    }
}

static void write_variables(AssemblerWriter *writer, const char *directive, Slice table)
{
    Text *const text = writer->text;
    const Slice rows = skim_rows(table, VARIABLE_ROW_SIZE);
    for (uint32_t at = 0; at < rows.length; at += VARIABLE_ROW_SIZE) {
        const uint8_t *const row = rows.data + at;
        start_directive(text, directive);
        text_styled_number(text, STYLE_NUMBER, read_u2(row + 8));
        text_char(text, ' ');
        spell_name(writer, pool_utf8(writer->cls, read_u2(row + 4)));
        text_char(text, ' ');
        spell_word(writer, pool_utf8(writer->cls, read_u2(row + 6)));
        if (read_u2(row) != 0 || read_u2(row + 2) != writer->code.length) {
            write_marked_label(writer, " from ", read_u2(row));
            write_marked_label(writer, " to ", (uint32_t)read_u2(row) + read_u2(row + 2));
        }
        text_newline(text);
    }
}

static bool are_in_order(Slice rows)
{
    for (uint32_t at = LINE_ROW_SIZE; at < rows.length; at += LINE_ROW_SIZE) {
        if (read_u2(rows.data + at) < read_u2(rows.data + at - LINE_ROW_SIZE))
            return false;
    }
    return true;
}

/* Takes the rows up to a pc off the front. With `names_labels`, the lines stand apart from it. */
static void write_lines(AssemblerWriter *writer, Slice *rows, uint32_t pc, bool names_labels)
{
    for (; rows->length > 0 && read_u2(rows->data) <= pc;
         *rows = slice_after(*rows, LINE_ROW_SIZE)) {
        start_directive(writer->text, ".line ");
        text_styled_number(writer->text, STYLE_NUMBER, read_u2(rows->data + 2));
        if (names_labels)
            write_marked_label(writer, " at ", read_u2(rows->data));
        text_newline(writer->text);
    }
}

static const Node *attribute_node(const AssemblerWriter *writer, const SkimAttribute *attribute)
{
    const uint32_t offset = skim_offset(writer->cls, attribute->body.data) - ATTRIBUTE_HEADER_SIZE;
    return node_at_offset(writer->cls, offset)->parent;
}

/* Gives the line numbers that are to stand among the instructions. */
static Slice write_tables(AssemblerWriter *writer, SkimList attributes)
{
    Slice lines = {NULL, 0};
    SkimAttribute next;
    while (skim_next_attribute(writer->cls, &attributes, &next)) {
        const FieldId kind = field_of_attribute(next.name);
        if (kind == F_LINE_NUMBER_TABLE) {
            write_lines(writer, &lines, UINT16_MAX, true);
            lines = skim_rows(next.body, LINE_ROW_SIZE);
            write_lines(writer, are_in_order(lines) ? &(Slice){0} : &lines, UINT16_MAX, true);
        } else if (kind == F_LOCAL_VARIABLE_TABLE || kind == F_LOCAL_VARIABLE_TYPE_TABLE) {
            write_variables(writer, kind == F_LOCAL_VARIABLE_TABLE ? ".var " : ".vartype ",
                            next.body);
        } else if (attribute_is_spelt(kind, IN_CODE)) {
            mark_attribute(writer, attribute_node(writer, &next));
            spell_attribute(writer, attribute_node(writer, &next));
        } else if (!(FIELDS[kind].places & IN_CODE)) {
            text_styled(writer->text, STYLE_DIM, "    // left out: the unknown attribute ");
            text_name(writer->text, STYLE_DIM, next.name);
            text_newline(writer->text);
        }
    }
    return lines;
}

static void write_code(AssemblerWriter *writer, Slice body)
{
    Text *const text = writer->text;
    Code code;
    SkimList attributes;
    if (!skim_code(writer->cls, body, &code, &attributes)) {
        writer->fault = "its code is cut short";
        return;
    }
    g_autofree uint8_t *marks = g_new0(uint8_t, code.bytes.length + 1);
    writer->code = code.bytes;
    writer->marks = marks;
    mark_instructions(writer);
    Slice lines = write_tables(writer, attributes);
    write_handlers(writer, &code);
    Instruction next = {.length = 1};
    for (uint32_t pc = 0; pc <= code.bytes.length && !text_is_full(text); pc += next.length) {
        if (marks[pc] & MARK_LABEL) {
            spell_label(text, pc);
            text_line(text, ":");
        }
        if (pc == code.bytes.length)
            break;
        write_lines(writer, &lines, pc, false);
        text_add(text, "    ");
        if (instruction_decode(code.bytes, pc, &next) == INSTRUCTION_OK) {
            write_instruction(writer, &next);
        } else {
            writer->fault = "it has bytes that are no instruction";
            text_hex_bytes(text, next.bytes, next.length, 8);
        }
        text_newline(text);
    }
    writer->marks = NULL;
}

static void write_flags(Text *text, uint16_t flags)
{
    text_style(text, STYLE_KEYWORD);
    for (const Flag *flag = FLAGS; flag->name && flags; flag++) {
        if (!(flag->sets & FLAGS_METHOD) || !(flags & flag->bit))
            continue;
        flags &= (uint16_t)~flag->bit;
        for (const char *at = flag->keyword ? flag->keyword : flag->name + strlen("ACC_"); *at;
             at++)
            text_char(text, g_ascii_tolower(*at));
        text_char(text, ' ');
    }
    text_style(text, STYLE_PLAIN);
    if (flags)
        text_printf(text, "0x%04X ", flags);
}

const char *assembler_method(Text *text, const ClassFile *cls, const SkimMember *method,
                             unsigned release)
{
    AssemblerWriter writer = {text, cls};
    text_styled(text, STYLE_KEYWORD, ".method ");
    write_flags(text, method->flags);
    spell_member(&writer, &(Reference){.owner = class_name(cls),
                                       pool_utf8(cls, method->name_index),
                                       pool_utf8(cls, method->descriptor_index)});
    if (release)
        text_printf(text, " release %u", release);
    text_newline(text);
    Slice code = {NULL, 0};
    SkimAttribute next;
    for (SkimList list = method->attributes; skim_next_attribute(cls, &list, &next);) {
        const FieldId kind = field_of_attribute(next.name);
        if (kind == F_CODE)
            code = next.body;
        else if (attribute_is_spelt(kind, IN_METHOD))
            spell_attribute(&writer, attribute_node(&writer, &next));
    }
    if (code.data)
        write_code(&writer, code);
    if (writer.fault) {
        text_styled(text, STYLE_PROBLEM, "    // damaged: ");
        TEXT_IN(text, STYLE_PROBLEM, text_add(text, writer.fault));
        text_newline(text);
    }
    return writer.fault;
}
