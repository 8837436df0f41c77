#include "edit/draft/encode.h"

#include "classfile/skim.h"
#include "classfile/stack_map.h"

#include <inttypes.h>

#define NOWHERE UINT32_MAX

enum { SHORT_JUMP = 3, WIDE_JUMP = 5 };

typedef struct {
    Assembly *code;
    EncodedCode *result;
    GString *out;
    uint32_t *pcs;     /* by Label; NOWHERE if it is not placed */
    bool *is_far;      /* by item */
    uint32_t *catches; /* the row of each Catch; NOWHERE if it is left out */
    uint32_t length;
    uint32_t next_frame_pc;
} Encoder;

static bool is_wide_local(const CodeItem *item)
{
    return item->operand > UINT8_MAX ||
           (item->opcode == OP_IINC && item->extra != (int8_t)item->extra);
}

static bool has_implied_local(const CodeItem *item)
{
    return item->operand < IMPLIED_LOCALS && item->opcode != OP_RET;
}

static uint32_t padding_at(uint32_t pc)
{
    return 3 - pc % 4;
}

static uint32_t size_of(const CodeItem *item, bool is_far)
{
    if (item->opcode == OP_LABEL)
        return 0;
    const OpcodeInfo *const info = &OPCODES[item->opcode];
    switch (info->layout) {
    case F_INSTRUCTION_PLAIN:
        return 1;
    case F_INSTRUCTION_BYTE:
    case F_INSTRUCTION_NEWARRAY:
        return 2;
    case F_INSTRUCTION_LOCAL:
        return has_implied_local(item) ? 1 : is_wide_local(item) ? 4 : 2;
    case F_INSTRUCTION_IINC:
        return is_wide_local(item) ? 6 : 3;
    case F_INSTRUCTION_LDC:
        return item->operand > UINT8_MAX ? 3 : 2;
    case F_INSTRUCTION_MULTIARRAY:
        return 4;
    case F_INSTRUCTION_INTERFACE:
    case F_INSTRUCTION_DYNAMIC:
        return 5;
    case F_INSTRUCTION_BRANCH:
        return !is_far                     ? SHORT_JUMP
               : info->flow == FLOW_BRANCH ? SHORT_JUMP + WIDE_JUMP
                                           : WIDE_JUMP;
    case F_INSTRUCTION_TABLESWITCH:
        return 13 + padding_at(item->pc) + 4 * (uint32_t)item->extra;
    case F_INSTRUCTION_LOOKUPSWITCH:
        return 9 + padding_at(item->pc) + 8 * (uint32_t)item->extra;
    default:
        return 3;
    }
}

static bool is_short_jump(const Encoder *encoder, uint32_t position)
{
    const uint16_t opcode = encoder->code->items.items[position].opcode;
    return opcode != OP_LABEL && OPCODES[opcode].layout == F_INSTRUCTION_BRANCH &&
           !encoder->is_far[position];
}

/* Widening one jump may put another out of reach. None is narrowed again, so this ends. */
static bool lay_out(Encoder *encoder)
{
    const CodeItems items = encoder->code->items;
    for (bool has_grown = true; has_grown;) {
        uint64_t pc = 0;
        const CodeItem *too_far = NULL;
        for (uint32_t i = 0; i < items.count; i++) {
            encoder->pcs[items.items[i].label] = items.items[i].pc = (uint32_t)pc;
            pc += size_of(&items.items[i], encoder->is_far[i]);
            too_far = too_far || pc <= UINT16_MAX ? too_far : &items.items[i];
        }
        if (too_far) {
            encoder->result->at_fault = too_far;
            encoder->result->refusal = g_strdup_printf(
                "the method would have %" PRIu64 " bytes of code, and the limit is 65,535", pc);
            return false;
        }
        encoder->length = (uint32_t)pc;
        has_grown = false;
        for (uint32_t i = 0; i < items.count && pc > INT16_MAX; i++) {
            const CodeItem *const item = &items.items[i];
            const int64_t distance =
                is_short_jump(encoder, i) ? (int64_t)encoder->pcs[item->operand] - item->pc : 0;
            if (distance != (int16_t)distance)
                has_grown = encoder->is_far[i] = true;
        }
    }
    encoder->pcs[LABEL_NONE] = NOWHERE;
    return true;
}

static void put_local(const Encoder *encoder, const CodeItem *item)
{
    const OpcodeInfo *const info = &OPCODES[item->opcode];
    const uint32_t slot = (uint32_t)item->operand;
    encoder->result->max_locals =
        MAX(encoder->result->max_locals, slot + (uint32_t)opcode_local_slots(item->opcode));
    if (item->opcode != OP_IINC && has_implied_local(item)) {
        const uint32_t first = info->local == LOCAL_LOAD
                                   ? OP_ILOAD_0 + (item->opcode - OP_ILOAD) * IMPLIED_LOCALS
                                   : OP_ISTORE_0 + (item->opcode - OP_ISTORE) * IMPLIED_LOCALS;
        put_number(encoder->out, first + slot, 1);
        return;
    }
    const uint32_t width = 1 + is_wide_local(item);
    put_number(encoder->out, OP_WIDE << 8 | item->opcode, width);
    put_number(encoder->out, slot, width);
    put_number(encoder->out, (uint64_t)item->extra, item->opcode == OP_IINC ? width : 0);
}

/* Only goto and jsr have wide forms, so a far branch becomes its opposite, over a goto_w. */
static void put_jump(const Encoder *encoder, const CodeItem *item, bool is_far)
{
    uint32_t distance = encoder->pcs[item->operand] - item->pc;
    if (is_far && OPCODES[item->opcode].flow == FLOW_BRANCH) {
        put_number(encoder->out, opcode_opposite(item->opcode), 1);
        put_number(encoder->out, SHORT_JUMP + WIDE_JUMP, 2);
        distance -= SHORT_JUMP;
        encoder->result->has_new_joins = true;
    }
    put_number(encoder->out,
               !is_far                  ? item->opcode
               : item->opcode == OP_JSR ? OP_JSR_W
                                        : OP_GOTO_W,
               1);
    put_number(encoder->out, distance, is_far ? 4 : 2);
}

static void put_switch(const Encoder *encoder, const CodeItem *item)
{
    GString *const out = encoder->out;
    const bool is_table = item->opcode == OP_TABLESWITCH;
    put_number(out, item->opcode, 1);
    put_number(out, 0, padding_at(item->pc));
    put_number(out, encoder->pcs[item->operand] - item->pc, 4);
    if (is_table)
        put_number(out, (uint64_t)item->cases[0].key, 4);
    put_number(out, (uint64_t)(is_table ? item->cases[item->extra - 1].key : item->extra), 4);
    for (int32_t i = 0; i < item->extra; i++) {
        put_number(out, (uint64_t)item->cases[i].key, is_table ? 0 : 4);
        put_number(out, encoder->pcs[item->cases[i].target] - item->pc, 4);
    }
}

static void put_instruction(const Encoder *encoder, const CodeItem *item, bool is_far)
{
    const OpcodeInfo *const info = &OPCODES[item->opcode];
    const uint32_t size = size_of(item, is_far);
    const bool is_last = item->pc + size == encoder->length;
    encoder->result->has_joins |=
        info->flow != FLOW_NEXT && !(is_last && info->flow >= FLOW_RETURN);
    encoder->result->has_subroutines |= info->flow == FLOW_JSR;
    if (info->local != LOCAL_NONE) {
        put_local(encoder, item);
    } else if (info->layout == F_INSTRUCTION_BRANCH) {
        put_jump(encoder, item, is_far);
    } else if (info->flow == FLOW_SWITCH) {
        put_switch(encoder, item);
    } else {
        put_number(encoder->out, item->opcode == OP_LDC && size == 3 ? OP_LDC_W : item->opcode, 1);
        put_number(encoder->out, (uint64_t)item->operand, MIN(size - 1, 2));
        put_number(encoder->out, item->opcode == OP_INVOKEDYNAMIC ? 0 : (uint64_t)item->extra,
                   size > 3);
        put_number(encoder->out, 0, size > 4);
    }
}

static void put_catches(const Encoder *encoder)
{
    const Assembly *const code = encoder->code;
    const size_t count_at = encoder->out->len;
    uint32_t count = 0;
    put_number(encoder->out, 0, 2);
    for (uint32_t i = 0; i < code->catches.count; i++) {
        const Catch *const one = &code->catches.items[i];
        const uint32_t start = encoder->pcs[one->start], end = encoder->pcs[one->end];
        encoder->catches[i] = start < end ? count++ : NOWHERE;
        if (start >= end)
            continue;
        put_number(encoder->out, (uint64_t)start << 16 | end, 4);
        put_number(encoder->out, (uint64_t)encoder->pcs[one->handler] << 16 | one->type, 4);
    }
    set_number(encoder->out, count_at, count, 2);
    encoder->result->has_joins |= count > 0;
    if (count > UINT16_MAX)
        encoder->result->refusal = g_strdup("the method would have over 65,535 handlers");
}

/* NOWHERE if its row has to go. */
static uint32_t value_of(const Encoder *encoder, const Piece *piece)
{
    if (piece->kind == PIECE_CATCH)
        return piece->value < encoder->code->catches.count ? encoder->catches[piece->value]
                                                           : piece->value;
    const uint32_t pc = encoder->pcs[piece->value];
    switch (pc == NOWHERE ? PIECE_PC : piece->kind) {
    case PIECE_START:
        return pc < encoder->length ? pc : NOWHERE;
    case PIECE_LAST_BYTE:
        return pc - 1;
    case PIECE_LENGTH:
        return piece[-1].kind == PIECE_NUMBER || pc >= encoder->pcs[piece[-1].value] ? pc : NOWHERE;
    case PIECE_FRAME:
        return pc < encoder->length && pc >= encoder->next_frame_pc ? pc : NOWHERE;
    default:
        return pc;
    }
}

static bool put_row(Encoder *encoder, const TableRow *row, GString *out)
{
    const size_t start = out->len;
    const Piece *const first = &encoder->code->pieces.items[row->first];
    uint32_t before = 0;
    for (const Piece *piece = first; piece < first + row->count; piece++) {
        const uint32_t value =
            piece->kind == PIECE_NUMBER ? piece->value : value_of(encoder, piece);
        if (value == NOWHERE && piece->kind != PIECE_NUMBER) {
            g_string_truncate(out, start);
            return false;
        }
        if (piece->kind == PIECE_FRAME) {
            put_frame_head(out, piece->width, value - encoder->next_frame_pc);
            encoder->next_frame_pc = value + 1;
        } else {
            put_number(out, piece->kind == PIECE_LENGTH ? value - before : value, piece->width);
        }
        before = value;
    }
    encoder->result->max_locals = MAX(encoder->result->max_locals, row->locals);
    return true;
}

/* Appends the count and all rows of one attribute; nothing if there are none. */
static bool put_rows(Encoder *encoder, FieldId attribute, GString *out)
{
    const Assembly *const code = encoder->code;
    const size_t start = out->len;
    uint32_t count = 0;
    put_number(out, 0, 2);
    for (uint32_t i = 0; i < code->rows.count; i++)
        count += code->rows.items[i].attribute == attribute &&
                 put_row(encoder, &code->rows.items[i], out);
    set_number(out, start, count, 2);
    if (count > UINT16_MAX && !encoder->result->refusal)
        encoder->result->refusal =
            g_strdup_printf("the method's %s would have over 65,535 rows", field_name(attribute));
    g_string_truncate(out, count > 0 ? out->len : start);
    return count > 0;
}

static void put_table(Encoder *encoder, FieldId attribute)
{
    GString *const out = encoder->out;
    const size_t start = out->len;
    put_number(out, 0, ATTRIBUTE_HEADER_SIZE);
    if (!put_rows(encoder, attribute, out)) {
        g_string_truncate(out, start);
        return;
    }
    set_number(out, start, draft_utf8(encoder->code->draft, FIELDS[attribute].name), 2);
    set_number(out, start + 2, out->len - start - ATTRIBUTE_HEADER_SIZE, 4);
    encoder->result->table_count++;
}

/* In the order of their first rows. */
static void put_tables(Encoder *encoder)
{
    EncodedCode *const result = encoder->result;
    bool is_done[FIELD_COUNT] = {0};
    result->count_at = encoder->out->len;
    put_number(encoder->out, 0, 2);
    for (uint32_t i = 0; i < encoder->code->rows.count; i++) {
        const FieldId attribute = encoder->code->rows.items[i].attribute;
        if (is_done[attribute])
            continue;
        is_done[attribute] = true;
        if (attribute != F_STACK_MAP_TABLE)
            put_table(encoder, attribute);
        else if (put_rows(encoder, attribute, result->maps))
            result->maps_at = encoder->out->len;
    }
    result->maps_at = result->maps_at ? result->maps_at : encoder->out->len;
}

void encode_code(Assembly *code, EncodedCode *encoded)
{
    encoded_code_clear(encoded);
    *encoded =
        (EncodedCode){g_string_sized_new(4 * (size_t)code->items.count + 64), g_string_new(NULL)};
    g_autofree uint32_t *pcs = g_new(uint32_t, code->label_count + code->catches.count);
    g_autofree bool *is_far = g_new0(bool, code->items.count + 1);
    memset(pcs, 0xFF, code->label_count * sizeof *pcs);
    pcs[LABEL_START] = 0;
    Encoder encoder = {code, encoded, encoded->bytes, pcs, is_far, pcs + code->label_count};
    if (!lay_out(&encoder))
        return;
    put_number(encoder.out, encoder.length, 4);
    for (uint32_t i = 0; i < code->items.count; i++) {
        if (code->items.items[i].opcode != OP_LABEL)
            put_instruction(&encoder, &code->items.items[i], is_far[i]);
    }
    put_catches(&encoder);
    put_tables(&encoder);
    if (!encoded->refusal && encoder.length == 0)
        encoded->refusal = g_strdup("a method needs at least one instruction");
    if (!encoded->refusal && encoded->max_locals > UINT16_MAX)
        encoded->refusal = g_strdup("the method would need over 65,535 slots for its locals");
}

void encoded_code_clear(EncodedCode *encoded)
{
    if (!encoded->bytes)
        return;
    g_string_free(encoded->bytes, TRUE);
    g_string_free(encoded->maps, TRUE);
    g_free(encoded->refusal);
}

void encoded_code_put(const EncodedCode *encoded, Draft *draft, uint16_t max_stack, GString *out)
{
    const Slice bytes = slice_of_string(encoded->bytes);
    const uint32_t maps_at = (uint32_t)encoded->maps_at;
    const bool has_maps = encoded->maps->len > 0;
    put_number(out, draft_utf8(draft, FIELDS[F_CODE].name), 2);
    put_number(out, 4 + bytes.length + (has_maps ? ATTRIBUTE_HEADER_SIZE + encoded->maps->len : 0),
               4);
    put_number(out, (uint32_t)max_stack << 16 | encoded->max_locals, 4);
    const size_t count_at = out->len + encoded->count_at;
    put_slice(out, (Slice){bytes.data, maps_at});
    set_number(out, count_at, encoded->table_count + has_maps, 2);
    if (has_maps) {
        put_number(out, draft_utf8(draft, FIELDS[F_STACK_MAP_TABLE].name), 2);
        put_number(out, encoded->maps->len, 4);
        put_slice(out, slice_of_string(encoded->maps));
    }
    put_slice(out, slice_after(bytes, maps_at));
}
