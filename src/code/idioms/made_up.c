#include "code/idioms/made_up.h"

#include "classfile/names.h"
#include "code/idioms/lambda.h"
#include "code/idioms/sequence.h"

static const char CAPTURE_PREFIX[] = "val$";

MadeUp made_up_name(Slice name)
{
    static const struct {
        const char *prefix;
        MadeUp kind;
    } NAMES[] = {
        {"this$", MADE_OUTER},
        {CAPTURE_PREFIX, MADE_CAPTURE},
        {"access$", MADE_ACCESSOR},
        {"$VALUES", MADE_ENUM_VALUES},
        {"ENUM$VALUES", MADE_ENUM_VALUES},
        {"$values", MADE_VALUES_BUILDER},
        {"$SwitchMap$", MADE_SWITCH_MAP},
        {"$SWITCH_TABLE$", MADE_SWITCH_MAP},
        {"$assertionsDisabled", MADE_ASSERT_FLAG},
        {"$closeResource", MADE_CLOSER},
        {"$deserializeLambda$", MADE_DESERIALIZER},
        {"<init>", MADE_CONSTRUCTOR},
        {"<clinit>", MADE_INITIALIZER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES) && name.length > 0; i++) {
        if (*name.data == (uint8_t)*NAMES[i].prefix && slice_has_prefix(name, NAMES[i].prefix))
            return NAMES[i].kind;
    }
    return MADE_NOT;
}

Slice captured_name(Slice field_name)
{
    return slice_after(field_name, sizeof CAPTURE_PREFIX - 1);
}

bool class_is_from_java(const ClassFile *cls)
{
    static const char *const SIGNS[] = {"kotlin/", "scala/", "ScalaInlineInfo", "groovy/lang/",
                                        "clojure/lang/"};
    const Slice source = class_source_file(cls);
    if (slice_contains(source, slice_of(".")))
        return slice_has_suffix(source, ".java");
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNS); i++) {
        if (slice_contains(pool_bytes(cls), slice_of(SIGNS[i])))
            return false;
    }
    return true;
}

static MadeUp enum_method(const ClassFile *cls, const Member *method)
{
    if (!(cls->access_flags & ACC_ENUM) || !(method->flags & ACC_STATIC))
        return MADE_NOT;
    if (slice_is(method->name, "values") && slice_has_prefix(method->descriptor, "()"))
        return MADE_VALUES_METHOD;
    return slice_is(method->name, "valueOf") &&
                   slice_has_prefix(method->descriptor, "(Ljava/lang/String;)")
               ? MADE_VALUE_OF
               : MADE_NOT;
}

static bool fits_its_table(MadeUp kind, bool is_method)
{
    const bool is_field = kind == MADE_OUTER || kind == MADE_CAPTURE || kind == MADE_ENUM_VALUES ||
                          kind == MADE_ASSERT_FLAG;
    return kind == MADE_SWITCH_MAP || is_field != is_method;
}

MadeUp made_up_member(const ClassFile *cls, const Member *member)
{
    const bool is_method = member->node->field == F_METHOD_INFO;
    const bool is_synthetic =
        (member->flags & ACC_SYNTHETIC) || node_attribute(cls, member->node, F_SYNTHETIC);
    const MadeUp named = made_up_name(member->name);
    if (!fits_its_table(named, is_method))
        return MADE_NOT;
    if (named == MADE_INITIALIZER || (named == MADE_CONSTRUCTOR && !is_synthetic))
        return named;
    if (!class_is_from_java(cls))
        return MADE_NOT;
    if (is_method && (member->flags & ACC_BRIDGE))
        return MADE_BRIDGE;
    if (!is_synthetic)
        return is_method ? enum_method(cls, member) : MADE_NOT;
    if (named == MADE_CONSTRUCTOR)
        return MADE_ADDED_CONSTRUCTOR;
    const Reference own = {.owner = class_name(cls), .name = member->name};
    return !named && is_method && lambda_is_body(cls, &own) ? MADE_LAMBDA : named;
}

bool accessor_read(const ClassFile *cls, const Member *accessor, Reference *target,
                   AccessKind *kind)
{
    g_auto(Sequence) code = sequence_of(cls, accessor->node);
    bool reads = false, writes = false;
    uint32_t calls = 0;
    for (uint32_t i = 0; i < code.count; i++) {
        const Opcode opcode = code.items[i].opcode;
        Reference used;
        if (!sequence_member(&code, i, &used))
            continue;
        const bool is_field = used.tag == TAG_FIELDREF;
        /* An update may box or concatenate on the way. */
        if (is_field || !(reads || writes))
            *target = used;
        reads |= opcode == OP_GETFIELD || opcode == OP_GETSTATIC;
        writes |= opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC;
        calls += !is_field;
    }
    if (writes)
        *kind = reads ? ACCESS_UPDATES : ACCESS_WRITES;
    else
        *kind = reads ? ACCESS_READS : ACCESS_CALLS;
    return writes || calls == !reads;
}

bool constructor_chain(const ClassFile *cls, const Member *constructor, Reference *called)
{
    g_auto(Sequence) code = sequence_of(cls, constructor->node);
    /* Compilers nest each `new` with its constructor call, as brackets are nested. */
    uint32_t unfinished = 0;
    for (uint32_t i = 0; i < code.count; i++) {
        unfinished += code.items[i].opcode == OP_NEW;
        if (code.items[i].opcode == OP_INVOKESPECIAL && sequence_member(&code, i, called) &&
            slice_is(called->name, "<init>") && unfinished-- == 0)
            return true;
    }
    return false;
}

GArray *fields_set_by(const ClassFile *cls, const Member *method, uint32_t most)
{
    GArray *const fields = g_array_new(FALSE, FALSE, sizeof(Reference));
    const Opcode sets = made_up_name(method->name) == MADE_INITIALIZER ? OP_PUTSTATIC : OP_PUTFIELD;
    g_auto(Sequence) code = sequence_of(cls, method->node);
    for (uint32_t i = 0; i < code.count && fields->len < most; i++) {
        Reference field;
        bool is_new = code.items[i].opcode == sets && sequence_member(&code, i, &field) &&
                      slice_equal(field.owner, class_name(cls));
        for (uint32_t k = 0; is_new && k < fields->len; k++)
            is_new = !slice_equal(g_array_index(fields, Reference, k).name, field.name);
        if (is_new)
            g_array_append_val(fields, field);
    }
    return fields;
}
