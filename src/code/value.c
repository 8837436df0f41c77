#include "code/value.h"

#include "classfile/pool.h"

Value value_of_descriptor(Slice descriptor)
{
    Value value = {.kind = value_kind_of(descriptor.data[0])};
    if (value.kind != VALUE_OBJECT)
        return value;
    uint32_t brackets = 0;
    while (descriptor.data[brackets] == '[')
        brackets++;
    value.dimensions = (uint8_t)MIN(brackets, UINT8_MAX);
    if (descriptor.data[brackets] == 'L')
        value.name = (Slice){descriptor.data + brackets + 1, descriptor.length - brackets - 2};
    else
        value.primitive = descriptor.data[brackets];
    return value;
}

static Value of_unchecked_descriptor(Slice descriptor)
{
    const bool sound = signature_walk(descriptor, SYNTAX_FIELD_DESCRIPTOR, NULL, NULL, NULL);
    return sound ? value_of_descriptor(descriptor) : (Value){0};
}

Value value_of_class(const ClassFile *cls, uint32_t index)
{
    const Slice name = pool_class_name(cls, index);
    if (name.length == 0)
        return (Value){0};
    return name.data[0] == '[' ? of_unchecked_descriptor(name) : value_object(name);
}

static Value known_object(const char *name, uint32_t index)
{
    Value value = value_known(VALUE_OBJECT, index);
    value.name = slice_of(name);
    return value;
}

Value value_of_constant(const ClassFile *cls, uint32_t index)
{
    Reference reference;
    switch (pool_tag(cls, index)) {
    case TAG_INTEGER:
        return value_known(VALUE_INT, pool_integer(cls, index));
    case TAG_LONG:
        return value_known(VALUE_LONG, pool_integer(cls, index));
    case TAG_FLOAT:
        return value_known(VALUE_FLOAT, (int64_t)pool_bits(cls, index));
    case TAG_DOUBLE:
        return value_known(VALUE_DOUBLE, (int64_t)pool_bits(cls, index));
    case TAG_STRING:
        return known_object("java/lang/String", index);
    case TAG_CLASS:
        return known_object("java/lang/Class", index);
    case TAG_METHOD_TYPE:
        return known_object("java/lang/invoke/MethodType", index);
    case TAG_METHOD_HANDLE:
        return known_object("java/lang/invoke/MethodHandle", index);
    case TAG_DYNAMIC:
        return pool_reference(cls, index, &reference)
                   ? of_unchecked_descriptor(reference.descriptor)
                   : (Value){0};
    default:
        return (Value){0};
    }
}

bool value_same_kind(const Value *a, const Value *b)
{
    const bool has_identity = a->kind == VALUE_UNINITIALIZED || a->kind == VALUE_RETURN_ADDRESS;
    return a->kind == b->kind && (!has_identity || a->constant == b->constant);
}

static bool same_type(const Value *a, const Value *b)
{
    return a->dimensions == b->dimensions && a->primitive == b->primitive &&
           a->name.length == b->name.length &&
           (a->name.data == b->name.data || slice_equal(a->name, b->name));
}

/* An int[][] is an array of objects in one dimension only. */
static uint8_t object_dimensions(const Value *value)
{
    return value->dimensions - (value->primitive != 0);
}

static bool merge_types(Value *into, const Value *other)
{
    if (same_type(into, other))
        return false;
    const Value before = *into;
    into->dimensions = MIN(object_dimensions(into), object_dimensions(other));
    into->primitive = 0;
    into->name = slice_of("java/lang/Object");
    return !same_type(into, &before);
}

bool value_merge(Value *into, const Value *other)
{
    if (into->kind == VALUE_TOP)
        return false;
    bool changed = false;
    if (value_same_kind(into, other)) {
        changed = into->kind == VALUE_OBJECT && merge_types(into, other);
    } else if (into->kind == VALUE_NULL && other->kind == VALUE_OBJECT) {
        *into =
            (Value){other->name,     0, into->origin, VALUE_OBJECT, into->flags, other->dimensions,
                    other->primitive};
        changed = true;
    } else if (into->kind != VALUE_OBJECT || other->kind != VALUE_NULL) {
        *into = (Value){0};
        return true;
    }
    const uint8_t known = into->constant == other->constant ? other->flags & VALUE_KNOWN : 0;
    const uint8_t flags = (into->flags & known) | ((into->flags | other->flags) & VALUE_DROPPED);
    changed |= flags != into->flags;
    into->flags = flags;
    return changed;
}

/* On unsigned numbers, which wrap as the JVM's do. `bits` is 32 or 64. */
static uint64_t fold_arithmetic(Opcode long_opcode, int64_t a, int64_t b, uint32_t bits)
{
    const uint64_t x = (uint64_t)a;
    const uint64_t y = (uint64_t)b;
    const uint32_t distance = y & (bits - 1);
    switch (long_opcode) {
    case OP_LADD:
        return x + y;
    case OP_LSUB:
        return x - y;
    case OP_LMUL:
        return x * y;
    case OP_LDIV:
        return b == -1 ? 0 - x : (uint64_t)(a / b);
    case OP_LREM:
        return b == -1 ? 0 : (uint64_t)(a % b);
    case OP_LNEG:
        return 0 - x;
    case OP_LSHL:
        return x << distance;
    case OP_LSHR:
        return a < 0 ? ~(~x >> distance) : x >> distance;
    case OP_LUSHR:
        return (bits == 32 ? (uint32_t)x : x) >> distance;
    case OP_LAND:
        return x & y;
    case OP_LOR:
        return x | y;
    default:
        return x ^ y;
    }
}

bool value_fold(Opcode opcode, int64_t a, int64_t b, int64_t *result)
{
    switch (opcode) {
    case OP_I2L:
    case OP_L2I:
        *result = (int32_t)a;
        return true;
    case OP_I2B:
        *result = ((a & 0xFF) ^ 0x80) - 0x80;
        return true;
    case OP_I2C:
        *result = (uint16_t)a;
        return true;
    case OP_I2S:
        *result = (int16_t)a;
        return true;
    case OP_LCMP:
        *result = (a > b) - (a < b);
        return true;
    default: {
        /* Each int operation comes just before its long one. */
        const bool is_int = OPCODES[opcode].pushes[0] == 'I';
        const Opcode wide = opcode + is_int;
        if (wide < OP_LADD || wide > OP_LXOR || OPCODES[wide].pushes[0] != 'J' ||
            ((wide == OP_LDIV || wide == OP_LREM) && b == 0))
            return false;
        const uint64_t bits = fold_arithmetic(wide, a, b, is_int ? 32 : 64);
        *result = is_int ? (int32_t)bits : (int64_t)bits;
        return true;
    }
    }
}
