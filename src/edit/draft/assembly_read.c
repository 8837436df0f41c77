/* From a Code attribute to an Assembly. */
#include "classfile/signature.h"
#include "edit/draft/draft_private.h"

typedef struct {
    Assembly *code;
    Draft *draft;      /* that of the assembly */
    const Draft *from; /* that of the nodes */
    const ClassFile *cls;
    uint32_t length;
    bool *starts; /* by pc, and for the end */
} CodeReader;

/* Unlike the label before it, this one stays with the instruction. */
static Label own_label(uint32_t pc)
{
    return assembly_label_of(pc) + 1;
}

static Label exact_label(const CodeReader *reader, int64_t pc, const Node *user)
{
    if (pc >= 0 && pc <= reader->length && reader->starts[pc])
        return assembly_label_of((uint32_t)pc);
    refuse(&reader->draft->error, "the class is damaged at 0x%04X: no instruction starts at pc %d",
           user->offset, (int32_t)pc);
    return LABEL_START;
}

static void read_cases(const CodeReader *reader, const Node *node, const Instruction *instruction,
                       CodeItem *item)
{
    const GArray *const changed = draft_cases(reader->from, node);
    const uint32_t count = changed ? changed->len : (uint32_t)instruction->extra;
    Case *const cases = ARENA_NEW(&reader->draft->arena, Case, count);
    for (uint32_t i = 0; i < count; i++) {
        const SwitchCase one =
            changed ? g_array_index(changed, SwitchCase, i) : instruction_case(instruction, i);
        cases[i] = (Case){one.key, exact_label(reader, one.target, node)};
    }
    item->opcode = changed ? OP_LOOKUPSWITCH : item->opcode;
    item->cases = cases;
    item->extra = (int32_t)count;
}

static void read_instruction(const CodeReader *reader, const Node *node)
{
    Instruction instruction;
    if (!instruction_of_node(reader->cls, node, &instruction)) {
        refuse(&reader->draft->error, "the class is damaged at 0x%04X: that is no instruction",
               node->offset);
        return;
    }
    CodeItem item = {opcode_general(instruction.opcode), own_label(instruction.pc),
                     instruction.operand, instruction.extra, .origin = instruction.pc};
    if (instruction_pool_index(&instruction))
        item.operand = (int32_t)draft_value(reader->from, node_nth(reader->cls, node, 1));
    if (instruction_target_count(&instruction) > 0)
        item.operand = (int32_t)exact_label(reader, instruction.operand, node);
    if (OPCODES[instruction.opcode].flow == FLOW_SWITCH)
        read_cases(reader, node, &instruction, &item);
    assembly_add(reader->code,
                 (CodeItem){OP_LABEL, assembly_label_of(instruction.pc), .origin = instruction.pc});
    assembly_add(reader->code, item);
}

/* A pc outside the code marks something that the compiler dropped, and stays a number. One within
 * an instruction takes effect at the next. */
static Label label_for(const CodeReader *reader, const Node *leaf)
{
    int64_t pc = 0;
    if (!assembly_leaf_pc(leaf, &pc) || pc < 0 || pc > reader->length)
        return LABEL_NONE;
    while (!reader->starts[pc])
        pc++;
    if ((leaf->field == F_TARGET_PC || leaf->field == F_NEW_PC) && pc < reader->length)
        return own_label((uint32_t)pc);
    /* The first line and the parameters begin with the method, whatever is put before its code. */
    const Meaning meaning = node_field(leaf)->meaning;
    return pc == 0 && (meaning == MEANS_DEBUG_PC || meaning == MEANS_PC_LENGTH)
               ? LABEL_START
               : assembly_label_of((uint32_t)pc);
}

static void read_pieces(const CodeReader *reader, const Node *node)
{
    const Field *const field = node_field(node);
    const bool is_frame = field->meaning == MEANS_FRAME && node->field != F_EARLY_LARVAL_FRAME;
    if (node->field == F_DAMAGE) {
        refuse(&reader->draft->error, "the class is damaged at 0x%04X", node->offset);
    } else if (field->shape == SHAPE_NUMBER) {
        const PieceKind kind = assembly_piece_kind(node->field);
        const Label label = label_for(reader, node);
        assembly_add_piece(reader->code, label || kind == PIECE_CATCH ? kind : PIECE_NUMBER,
                           node->length, label ? label : (uint32_t)draft_value(reader->from, node));
    } else if (is_frame) {
        assembly_add_piece(reader->code, PIECE_FRAME, reader->cls->data[node->offset],
                           label_for(reader, node));
    }
    NODE_FOR_EACH (child, reader->cls, node) {
        if (!is_frame || (child->field != F_FRAME_TYPE && child->field != F_OFFSET_DELTA))
            read_pieces(reader, child);
    }
}

static void read_table(const CodeReader *reader, const Node *attribute)
{
    const ClassFile *const cls = reader->cls;
    if (node_child(cls, attribute, F_DAMAGE) || attribute->field == F_DAMAGE)
        refuse(&reader->draft->error, "the class is damaged at 0x%04X", attribute->offset);
    else if (attribute->field == F_UNKNOWN_ATTRIBUTE &&
             node_value(cls, attribute, F_ATTRIBUTE_LENGTH))
        refuse(&reader->draft->error,
               "instructions would move, and the unknown bytes at 0x%04X may point at them",
               node_child(cls, attribute, F_INFO)->offset);
    NODE_FOR_EACH (row, cls, node_nth(cls, attribute, ATTRIBUTE_TABLE_POSITION)) {
        const uint32_t first = reader->code->pieces.count;
        read_pieces(reader, row);
        const uint32_t locals = row->field != F_VARIABLE
                                    ? 0
                                    : node_u2(cls, row, F_VARIABLE_SLOT) +
                                          signature_slots(node_utf8(cls, row, F_FIELD_DESCRIPTOR));
        assembly_add_row(reader->code, attribute->field, first, locals);
    }
}

Assembly *assembly_import(Draft *draft, const Draft *from, const Node *method)
{
    const ClassFile *const cls = from->cls;
    Code old;
    if (!code_read(cls, method, &old) || node_child(cls, old.attribute, F_DAMAGE)) {
        refuse(&draft->error, "the method at 0x%04X has no whole code", method->offset);
        return NULL;
    }
    g_autofree bool *starts = g_new0(bool, old.bytes.length + 1);
    const CodeReader reader = {assembly_new(draft), draft, from, cls, old.bytes.length, starts};
    Assembly *const code = reader.code;
    code->label_count = own_label(reader.length);
    code->max_stack = old.max_stack;
    code->max_locals = old.max_locals;
    starts[reader.length] = true;
    NODE_FOR_EACH (node, cls, old.array)
        starts[node->offset - old.array->offset] = true;
    NODE_FOR_EACH (node, cls, old.array)
        read_instruction(&reader, node);
    assembly_add(code,
                 (CodeItem){OP_LABEL, assembly_label_of(reader.length), .origin = reader.length});
    NODE_FOR_EACH (row, cls, node_child(cls, old.attribute, F_HANDLERS)) {
        const Node *const type = node_child(cls, row, F_CATCH_TYPE);
        const Catch one = {exact_label(&reader, node_value(cls, row, F_HANDLER_START), row),
                           exact_label(&reader, node_value(cls, row, F_HANDLER_END), row),
                           exact_label(&reader, node_value(cls, row, F_HANDLER_PC), row),
                           type ? (uint16_t)draft_value(from, type) : 0};
        ARENA_ADD(&draft->arena, code->catches, one);
    }
    NODE_FOR_EACH (attribute, cls, node_child(cls, old.attribute, F_ATTRIBUTES))
        read_table(&reader, attribute);
    return draft->error ? NULL : code;
}
