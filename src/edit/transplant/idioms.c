/* Code for which a compiler also puts something elsewhere in the class. */
#include "classfile/names.h"
#include "classfile/pool.h"
#include "classfile/signature.h"
#include "code/idioms/lambda.h"
#include "edit/names/remap.h"
#include "edit/transplant/transplanter.h"

static const char SERIALIZED[] = "java/lang/invoke/SerializedLambda";

static void call(Assembly *code, Opcode opcode, const char *owner, const char *name,
                 const char *descriptor)
{
    assembly_member(code, opcode,
                    &(Reference){TAG_METHODREF, .owner = slice_of(owner), slice_of(name),
                                 slice_of(descriptor)});
}

void transplant_adapt_assertions(const Transplant *self, Assembly *code)
{
    const Reference field = {TAG_FIELDREF, .owner = self->summary->name, slice_of(ASSERTIONS_FIELD),
                             slice_of("Z")};
    const uint16_t index = draft_find_reference(self->target, &field);
    if (!index || summary_member(self->summary, false, field.name, field.descriptor))
        return;
    const CodeItems items = assembly_take_items(code);
    for (const CodeItem *item = items.items; item < items.items + items.count; item++) {
        if (item->opcode != OP_GETSTATIC || item->operand != index) {
            assembly_add(code, *item);
            continue;
        }
        assembly_op(code, OP_LDC, draft_named(self->target, TAG_CLASS, self->summary->name));
        call(code, OP_INVOKEVIRTUAL, "java/lang/Class", "desiredAssertionStatus", "()Z");
        assembly_op(code, OP_ICONST_1, 1);
        assembly_op(code, OP_IXOR, 0);
    }
}

static bool is_noted(const GArray *indexes, uint16_t index)
{
    for (guint i = 0; i < indexes->len; i++) {
        if (g_array_index(indexes, uint16_t, i) == index)
            return true;
    }
    return false;
}

void transplant_note_serial_lambdas(const Transplant *self, const Node *method)
{
    enum { FLAGS_ARGUMENT = 3, IS_SERIALIZABLE = 1 };
    const ClassFile *const donor = self->donor;
    for (const Node *node = method; node; node = node_next(donor, node, method)) {
        const uint16_t index = node_pool_index(node);
        Lambda lambda;
        if (!index || !lambda_read(donor, index, &lambda))
            continue;
        const uint16_t flags = bootstrap_argument(&lambda.call.bootstrap, FLAGS_ARGUMENT);
        if (pool_tag(donor, flags) == TAG_INTEGER &&
            (read_u4(pool_payload(donor, flags)) & IS_SERIALIZABLE) &&
            !is_noted(self->serial_lambdas, index))
            g_array_append_val(self->serial_lambdas, index);
    }
}

/* Jumps to `other` unless that getter of the SerializedLambda gives the text. */
static void compare(Assembly *code, const char *getter, Slice text, Label other)
{
    assembly_op(code, OP_LDC, draft_named(code->draft, TAG_STRING, text));
    assembly_op(code, OP_ALOAD, 0);
    call(code, OP_INVOKEVIRTUAL, SERIALIZED, getter, "()Ljava/lang/String;");
    call(code, OP_INVOKEVIRTUAL, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
    assembly_op(code, OP_IFEQ, (int32_t)other);
}

static void load_captured(Assembly *code, uint32_t position, Slice type)
{
    assembly_op(code, OP_ALOAD, 0);
    assembly_number(code, TAG_INTEGER, position);
    call(code, OP_INVOKEVIRTUAL, SERIALIZED, "getCapturedArg", "(I)Ljava/lang/Object;");
    const char *const box = signature_box(*type.data);
    const Slice name = box ? slice_of(box) : name_is_array(type) ? type : name_in_descriptor(type);
    assembly_op(code, OP_CHECKCAST, draft_named(code->draft, TAG_CLASS, name));
    if (!box)
        return;
    g_autofree char *getter = g_strconcat(signature_primitive(*type.data), "Value", NULL);
    call(code, OP_INVOKEVIRTUAL, box, getter, (char[]){'(', ')', (char)*type.data, '\0'});
}

static Slice mapped(const Transplant *self, Slice text, Syntax syntax, GString *room)
{
    return remap_text(text, syntax, transplant_map, self, room) ? slice_of_string(room) : text;
}

static void restore(Transplant *self, Assembly *code, uint16_t index)
{
    Lambda lambda;
    lambda_read(self->donor, index, &lambda);
    g_autoptr(GString) room = g_string_new(NULL);
    const Label other = assembly_new_label(code);
    const Reference body = transplant_reference(self, &lambda.target, room);
    const Slice *const brought = g_hash_table_lookup(self->new_names, &body.owner);
    const bool is_own = slice_equal(lambda.target.owner, class_name(self->donor));
    compare(code, "getImplMethodName", body.name, other);
    compare(code, "getImplMethodSignature", body.descriptor, other);
    compare(code, "getImplClass", brought && !is_own ? *brought : body.owner, other);
    compare(code, "getFunctionalInterfaceClass",
            mapped(self, lambda.implemented.owner, SYNTAX_CLASS_NAME, room), other);
    uint32_t position = 0;
    for (Slice type; signature_next_type(&lambda.call.type.types, &type); position++)
        load_captured(code, position, mapped(self, type, SYNTAX_FIELD_DESCRIPTOR, room));
    assembly_op(code, OP_INVOKEDYNAMIC, transplant_entry(self, index));
    assembly_op(code, OP_ARETURN, 0);
    assembly_place(code, other);
}

static void refuse_others(Assembly *code)
{
    static const char REFUSAL[] = "java/lang/IllegalArgumentException";
    assembly_op(code, OP_NEW, draft_named(code->draft, TAG_CLASS, slice_of(REFUSAL)));
    assembly_op(code, OP_DUP, 0);
    call(code, OP_INVOKESPECIAL, REFUSAL, "<init>", "()V");
    assembly_op(code, OP_ATHROW, 0);
}

void transplant_restore_serial_lambdas(Transplant *self)
{
    Draft *const target = self->target;
    const Node *const donors = lambda_deserializer(self->donor);
    if (self->serial_lambdas->len == 0 || target->error ||
        g_hash_table_contains(self->names, donors))
        return;
    const Node *const old = lambda_deserializer(target->cls);
    Assembly *const code = old ? assembly_read(target, old) : assembly_new(target);
    if (!code)
        return;
    const CodeItems items = assembly_take_items(code);
    for (guint i = 0; i < self->serial_lambdas->len; i++)
        restore(self, code, g_array_index(self->serial_lambdas, uint16_t, i));
    for (uint32_t i = 0; i < items.count; i++)
        assembly_add(code, items.items[i]);
    if (old) {
        draft_set_code(target, old, code);
        return;
    }
    refuse_others(code);
    draft_put_method(
        target, NULL,
        &(MethodHead){ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, slice_of("$deserializeLambda$"),
                      slice_of("(Ljava/lang/invoke/SerializedLambda;)Ljava/lang/Object;")},
        code);
}
