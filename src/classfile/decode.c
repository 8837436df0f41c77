/* The one decoder: it walks the rows of field.h over the bytes, and makes nodes. */
#include "classfile/cache.h"
#include "classfile/code.h"
#include "classfile/pool.h"
#include "classfile/skim.h"

#include <inttypes.h>

/* A count is only a claim, so a table gets this much room at first and grows as it proves true. */
enum { TRUSTED_COUNT = 64 };

typedef struct {
    const ClassFile *cls;
    uint32_t position, end;
    FieldId bound; /* the structure that `end` is the end of */
    uint32_t depth;
    bool narrow;
} Cursor;

/* A node whose children are being added. */
typedef struct {
    Node *node;
    uint32_t capacity;
} Parent;

/* Every function here that gives a bool gives false after damage, which has then taken all the
 * bytes up to the cursor's end. */
static bool decode_composite(Cursor *cursor, Parent *parent, FieldId id);

static Slice rest(const Cursor *cursor)
{
    return (Slice){cursor->cls->data + cursor->position, cursor->end - cursor->position};
}

static void reserve(const Cursor *cursor, Parent *parent, uint32_t capacity)
{
    Node *const node = parent->node;
    Node *const children = arena_alloc(&cursor->cls->cache->arena, capacity * sizeof(Node));
    for (uint32_t i = 0; i < node->count; i++) {
        children[i] = node->children[i];
        for (uint32_t k = 0; k < children[i].count; k++)
            children[i].children[k].parent = &children[i];
    }
    node->children = children;
    parent->capacity = capacity;
}

/* Adds a child that takes the next `length` bytes, which the caller knows to be there. */
static inline Node *add(Cursor *cursor, Parent *parent, FieldId id, uint32_t length)
{
    if (G_UNLIKELY(parent->node->count == parent->capacity))
        reserve(cursor, parent, parent->capacity * 2 + 1);
    Node *const node = &parent->node->children[parent->node->count++];
    *node = (Node){.parent = parent->node,
                   .offset = cursor->position,
                   .length = length,
                   .field = (uint16_t)id};
    cursor->position += length;
    return node;
}

static Node *add_pending(Cursor *cursor, Parent *parent, FieldId id, uint32_t length)
{
    Node *const node = add(cursor, parent, id, length);
    node->pending = length > 0;
    return node;
}

G_GNUC_PRINTF(3, 4) static bool damage(Cursor *cursor, Parent *parent, const char *format, ...)
{
    const Node *const node = add(cursor, parent, F_DAMAGE, rest(cursor).length);
    va_list list;
    va_start(list, format);
    problem_report_list(cursor->cls, node, format, list);
    va_end(list);
    return false;
}

static const char *bound_name(const Cursor *cursor)
{
    if (cursor->bound == F_CLASS_FILE)
        return "file";
    return FIELDS[cursor->bound].places ? "attribute" : field_name(cursor->bound);
}

static bool cut_short(Cursor *cursor, Parent *parent, FieldId id, int64_t size)
{
    const char *const what = id == F_UTF8_BYTES ? "text" : field_name(id);
    return damage(cursor, parent,
                  "expected %" PRId64 " byte%s of %s, found %u before the end of the %s", size,
                  size == 1 ? "" : "s", what, rest(cursor).length, bound_name(cursor));
}

static int64_t previous_value(const Parent *parent)
{
    return parent->node->children[parent->node->count - 1].value;
}

static inline int64_t read_number(const Field *field, const uint8_t *bytes, uint32_t width)
{
    int64_t value = width == 2 ? read_u2(bytes) : bytes[0];
    if (width == 4)
        value = read_u4(bytes);
    if (G_UNLIKELY(field->is_signed) && (bytes[0] & 0x80))
        value -= (int64_t)1 << (8 * width);
    return value;
}

static inline bool decode_field(Cursor *cursor, Parent *parent, FieldId id)
{
    const Field *const field = &FIELDS[id];
    if (field->shape != SHAPE_NUMBER)
        return decode_composite(cursor, parent, id);
    const uint32_t width = cursor->narrow && field->narrows ? field->width / 2U : field->width;
    const Slice bytes = rest(cursor);
    if (G_UNLIKELY(bytes.length < width))
        return cut_short(cursor, parent, id, width);
    add(cursor, parent, id, width)->value = read_number(field, bytes.data, width);
    return true;
}

/* Most records are only numbers. This takes those that a record starts with, and counts them. */
static inline uint32_t decode_leading_numbers(Cursor *cursor, Node *record)
{
    const Field *const layout = node_field(record);
    const uint8_t *const data = cursor->cls->data;
    Node *const children = record->children;
    uint32_t position = cursor->position;
    uint32_t count = 0;
    for (; count < layout->member_count; count++) {
        const uint16_t id = layout->members[count];
        const Field *const field = &FIELDS[id];
        if (field->shape != SHAPE_NUMBER || field->narrows || field->width > cursor->end - position)
            break;
        children[count] = (Node){.parent = record,
                                 .value = read_number(field, data + position, field->width),
                                 .offset = position,
                                 .length = field->width,
                                 .field = id};
        position += field->width;
    }
    cursor->position = position;
    return record->count = count;
}

static bool decode_bytes(Cursor *cursor, Parent *parent, FieldId id, int64_t length)
{
    if (length > rest(cursor).length)
        return cut_short(cursor, parent, id, length);
    add(cursor, parent, id, (uint32_t)length);
    return true;
}

static inline bool fill_record(Cursor *cursor, Parent *record)
{
    const ClassFile *const cls = cursor->cls;
    const Field *const field = node_field(record->node);
    if (record->node->field == F_CODE)
        cursor->narrow = skim_code_is_narrow(cls, rest(cursor));
    record->capacity = field->member_count;
    record->node->children = arena_alloc(&cls->cache->arena, record->capacity * sizeof(Node));
    for (uint32_t i = decode_leading_numbers(cursor, record->node); i < field->member_count; i++) {
        if (!decode_field(cursor, record, field->members[i]))
            return false;
    }
    return true;
}

/* Gives each frame its pc, which the file holds only as a distance from the frame before. */
static void number_frames(const Node *table)
{
    int64_t pc = -1;
    for (uint32_t i = 0; i < table->count; i++) {
        Node *const outer = &table->children[i];
        const bool wraps = outer->field == F_EARLY_LARVAL_FRAME;
        Node *const frame = wraps ? &outer->children[outer->count - 1] : outer;
        if (node_field(frame)->meaning != MEANS_FRAME)
            return;
        const bool extended = frame->count > 1 && frame->children[1].field == F_OFFSET_DELTA;
        pc += 1 + (extended ? frame->children[1].value : frame->children[0].value % 64);
        outer->value = frame->value = pc;
    }
}

static int64_t table_count(const Node *table)
{
    const Node *const counter = table - 1;
    const uint8_t base = node_field(table)->count_base;
    if (base)
        return counter[-1].value - base;
    if (counter->field != F_SWITCH_HIGH)
        return counter->value;
    const int64_t count = counter->value - counter[-1].value + 1;
    return count > 0 ? count : -1;
}

static bool fill_table(Cursor *cursor, Parent *table)
{
    const int64_t count = table_count(table->node);
    if (count < 0)
        return damage(cursor, table, "expected a switch with a sound size, found a negative one");
    reserve(cursor, table, (uint32_t)MIN(count, TRUSTED_COUNT));
    const FieldId element = node_field(table->node)->members[0];
    bool whole = true;
    for (int64_t i = 0; whole && i < count; i++)
        whole = decode_field(cursor, table, element);
    if (element == F_FRAME)
        number_frames(table->node);
    return whole;
}

static bool decode_in_place(Cursor *cursor, Parent *parent, FieldId id, int64_t value);

static bool fill_pool(Cursor *cursor, Parent *pool)
{
    const ClassFile *const cls = cursor->cls;
    reserve(cursor, pool, cls->pool_readable);
    for (uint32_t index = 1; index < cls->pool_readable; index++) {
        const Tag tag = pool_tag(cls, index);
        const uint32_t size = TAGS[tag].size + pool_utf8(cls, index).length;
        add_pending(cursor, pool, TAGS[tag].field, size)->value = index;
    }
    if (cls->pool_readable == cls->pool_count)
        return true;
    if (rest(cursor).length == 0)
        return damage(cursor, pool, "expected pool entry #%u, found the end of the file",
                      cls->pool_readable);
    const uint8_t tag = rest(cursor).data[0];
    if (tag < TAG_LIMIT && TAGS[tag].name)
        return decode_in_place(cursor, pool, TAGS[tag].field, cls->pool_readable);
    return damage(cursor, pool, "expected the tag of pool entry #%u, found the unknown tag %u",
                  cls->pool_readable, tag);
}

static FieldId instruction_layout(const Instruction *instruction)
{
    if (!instruction->wide)
        return OPCODES[instruction->opcode].layout;
    return instruction->opcode == OP_IINC ? F_INSTRUCTION_WIDE_IINC : F_INSTRUCTION_WIDE;
}

static void add_unknown_opcode(Cursor *cursor, Parent *code, const Instruction *instruction)
{
    const Node *const node = add(cursor, code, F_DAMAGE, 1);
    if (instruction->wide)
        problem_report(cursor->cls, node,
                       "expected a load, a store, iinc or ret after wide, found opcode 0x%02X",
                       instruction->bytes[1]);
    else
        problem_report(cursor->cls, node, "expected an opcode at pc %u, found the undefined 0x%02X",
                       instruction->pc, instruction->bytes[0]);
}

static bool fill_code(Cursor *cursor, Parent *code)
{
    const Slice bytes = rest(cursor);
    reserve(cursor, code, bytes.length / 2 + 4);
    Instruction instruction;
    for (uint32_t pc = 0; pc < bytes.length; pc += instruction.length) {
        if (opcode_is_plain(bytes.data[pc])) {
            instruction.length = 1;
            add(cursor, code, F_INSTRUCTION_PLAIN, 1)->value = pc;
            continue;
        }
        const InstructionStatus status = instruction_decode(bytes, pc, &instruction);
        if (status == INSTRUCTION_UNKNOWN) {
            add_unknown_opcode(cursor, code, &instruction);
            continue;
        }
        const FieldId layout = instruction_layout(&instruction);
        if (status == INSTRUCTION_MALFORMED)
            return decode_in_place(cursor, code, layout, pc);
        add_pending(cursor, code, layout, instruction.length)->value = pc;
    }
    const int64_t declared = code->node[-1].value;
    if (declared == bytes.length)
        return true;
    return damage(cursor, code,
                  "expected %" PRId64 " bytes of code, found %u before the end of the %s", declared,
                  bytes.length, bound_name(cursor));
}

static bool fill_list(Cursor *cursor, Parent *parent)
{
    const Shape shape = node_field(parent->node)->shape;
    if (shape == SHAPE_TABLE)
        return fill_table(cursor, parent);
    return shape == SHAPE_POOL ? fill_pool(cursor, parent) : fill_code(cursor, parent);
}

static inline bool fill(Cursor *cursor, Parent *parent)
{
    const bool is_record = node_field(parent->node)->shape == SHAPE_RECORD;
    return is_record ? fill_record(cursor, parent) : fill_list(cursor, parent);
}

/* For a structure whose length is known only once it has been read. */
static bool decode_in_place(Cursor *cursor, Parent *parent, FieldId id, int64_t value)
{
    Parent self = {add(cursor, parent, id, 0), 0};
    self.node->value = value;
    const bool whole = fill(cursor, &self);
    self.node->length = cursor->position - self.node->offset;
    return whole;
}

/* Leaves a structure for later if it is known to fit; else reads what there is of it now. */
static bool decode_lazily(Cursor *cursor, Parent *parent, FieldId id, bool fits, uint32_t length)
{
    if (!fits)
        return decode_in_place(cursor, parent, id, 0);
    add_pending(cursor, parent, id, length);
    return true;
}

static Places place_of(const Node *owner)
{
    switch (owner->field) {
    case F_CLASS_FILE:
        return IN_CLASS;
    case F_FIELD_INFO:
        return IN_FIELD;
    case F_METHOD_INFO:
        return IN_METHOD;
    case F_CODE:
        return IN_CODE;
    default:
        return IN_COMPONENT;
    }
}

static FieldId attribute_named(const ClassFile *cls, Slice bytes, Places place)
{
    const uint16_t name = bytes.length >= 2 ? read_u2(bytes.data) : 0;
    if (pool_tag(cls, name) != TAG_UTF8)
        return F_UNKNOWN_ATTRIBUTE;
    uint16_t *const known = &entry_cache(cls, name)->attribute;
    if (*known == F_NONE)
        *known = (uint16_t)field_of_attribute(pool_utf8(cls, name));
    return FIELDS[*known].places & place ? *known : F_UNKNOWN_ATTRIBUTE;
}

static bool decode_attribute(Cursor *cursor, Parent *table)
{
    const Slice bytes = rest(cursor);
    const FieldId id = attribute_named(cursor->cls, bytes, place_of(table->node->parent));
    const uint32_t size = skim_attribute_size(bytes);
    const bool whole = decode_lazily(cursor, table, id, size > 0, size);
    if (size == 0 && bytes.length >= ATTRIBUTE_HEADER_SIZE) {
        const Node *const length = &table->node->children[table->node->count - 1].children[1];
        problem_report(
            cursor->cls, length, "expected a length within the %u bytes left in the %s, found %u",
            bytes.length - ATTRIBUTE_HEADER_SIZE, bound_name(cursor), (uint32_t)length->value);
    }
    return whole;
}

static bool decode_union(Cursor *cursor, Parent *parent, FieldId id)
{
    const bool by_own_byte = FIELDS[id].shape == SHAPE_UNION;
    if (by_own_byte && rest(cursor).length == 0)
        return cut_short(cursor, parent, id, 1);
    const int64_t tag = by_own_byte ? rest(cursor).data[0] : previous_value(parent);
    const Choice *const choice = field_choice(id, tag);
    if (!choice)
        return damage(cursor, parent, "expected a known kind of %s, found the tag %u (0x%02X)",
                      field_name(id), (uint32_t)tag, (uint32_t)tag);
    if (cursor->depth == CLASS_NESTING_LIMIT)
        return damage(cursor, parent, "expected values nested at most %d deep, found more",
                      CLASS_NESTING_LIMIT);
    cursor->depth++;
    const bool whole = decode_field(cursor, parent, choice->field);
    cursor->depth--;
    return whole;
}

static bool decode_composite(Cursor *cursor, Parent *parent, FieldId id)
{
    const ClassFile *const cls = cursor->cls;
    switch (FIELDS[id].shape) {
    case SHAPE_BYTES:
        return decode_bytes(cursor, parent, id, previous_value(parent));
    case SHAPE_PADDING:
        return decode_bytes(cursor, parent, id, 3 - parent->node->value % 4);
    case SHAPE_UNION:
    case SHAPE_VARIANT:
        return decode_union(cursor, parent, id);
    case SHAPE_ATTRIBUTE:
        return decode_attribute(cursor, parent);
    case SHAPE_POOL:
        return decode_lazily(cursor, parent, id, cls->pool_readable == cls->pool_count,
                             cls->pool_end - cursor->position);
    case SHAPE_CODE:
        return decode_lazily(cursor, parent, id, previous_value(parent) <= rest(cursor).length,
                             (uint32_t)previous_value(parent));
    case SHAPE_NUMBER:
    case SHAPE_RECORD:
    case SHAPE_TABLE:
        break;
    }
    const uint32_t size = FIELDS[id].meaning == MEANS_MEMBER ? skim_member_size(rest(cursor)) : 0;
    return decode_lazily(cursor, parent, id, size > 0, size);
}

/* Decodes a node whose length is known, and accounts for all of it. */
static void fill_whole(const ClassFile *cls, Node *node)
{
    Cursor cursor = {cls, node->offset, node->offset + node->length, node->field, 0, false};
    Parent self = {node, 0};
    node->pending = false;
    if (fill(&cursor, &self) && rest(&cursor).length > 0)
        damage(&cursor, &self, "expected the end of the %s, found %u more byte%s",
               bound_name(&cursor), rest(&cursor).length, rest(&cursor).length == 1 ? "" : "s");
}

void node_expand(const ClassFile *cls, const Node *node)
{
    fill_whole(cls, node_writable(node));
}

const Node *node_misplaced(const ClassFile *cls, const Node *attribute)
{
    if (attribute->field != F_UNKNOWN_ATTRIBUTE)
        return NULL;
    const FieldId id = attribute_named(cls, node_bytes(cls, attribute), IN_DECLARATION | IN_CODE);
    if (id == F_UNKNOWN_ATTRIBUTE)
        return NULL;
    /* It is the only child of a stand-in for its table. */
    Node *const table = arena_alloc(&cls->cache->arena, 2 * sizeof *table);
    Node *const copy = table + 1;
    *table = *attribute->parent;
    table->children = copy;
    table->count = 1;
    *copy = (Node){.parent = table,
                   .offset = attribute->offset,
                   .length = attribute->length,
                   .field = (uint16_t)id};
    fill_whole(cls, copy);
    for (const Node *node = copy; node; node = node_next(cls, node, copy)) {
        if (node->field == F_DAMAGE)
            return NULL;
    }
    return copy;
}

Node *decode_root(const ClassFile *cls)
{
    Node *const root = arena_alloc(&cls->cache->arena, sizeof *root);
    *root = (Node){.length = cls->size, .field = F_CLASS_FILE, .checked = true};
    fill_whole(cls, root);
    return root;
}
