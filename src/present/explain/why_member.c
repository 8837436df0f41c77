#include "classfile/link.h"
#include "classfile/names.h"
#include "code/idioms/instruction.h"
#include "code/idioms/lambda.h"
#include "code/idioms/made_up.h"
#include "code/idioms/switch_map.h"
#include "present/explain/why.h"
#include "present/java/type.h"
#include "present/text/escape.h"

static void add_own(Text *text, Slice name, Slice descriptor)
{
    text_member(text, (Slice){NULL, 0}, name, descriptor, NAMES_SIMPLE);
}

static void add_reference(Text *text, const ClassFile *cls, const Reference *member)
{
    const bool is_own = slice_equal(member->owner, class_name(cls));
    text_member(text, is_own ? (Slice){NULL, 0} : member->owner, member->name, member->descriptor,
                NAMES_SIMPLE);
}

static void add_bridge(Text *text, const ClassFile *cls, const Member *bridge)
{
    Reference called;
    Signature own, other;
    if (!idiom_bridge_call(cls, bridge->name, bridge->descriptor, &called) ||
        !signature_split(bridge->descriptor, SYNTAX_METHOD_DESCRIPTOR, &own) ||
        !signature_split(called.descriptor, SYNTAX_METHOD_DESCRIPTOR, &other))
        return;
    if (slice_equal(called.descriptor, bridge->descriptor) &&
        slice_equal(called.owner, class_name(cls)))
        return;
    text_add(text, "A bridge to ");
    add_reference(text, cls, &called);
    if (!slice_equal(own.types, other.types)) {
        text_add(text, ". With its generics erased, a supertype's method is ");
        add_own(text, bridge->name, bridge->descriptor);
        text_line(text, ", and only the same descriptor overrides that. So the compiler added this "
                        "one, to pass the call on.");
    } else if (!slice_equal(own.result, other.result)) {
        text_add(text, ", which returns ");
        text_type(text, other.result, NAMES_SIMPLE);
        text_add(text, " where a supertype's returns ");
        text_type(text, own.result, NAMES_SIMPLE);
        text_line(text, ". To the JVM that is another method, so the compiler added this one to "
                        "override it.");
    } else {
        text_line(text,
                  ". The compiler repeats a public method that is inherited from a class that "
                  "is not public, so that reflection can call it from other packages.");
    }
}

/* Of the fields that a method sets, those that the compiler made up, or the others. */
static bool add_fields_set(Text *text, const GArray *fields, bool made_up, const char *lead)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (uint32_t i = 0; i < fields->len; i++) {
        Reference *const field = &g_array_index(fields, Reference, i);
        if ((made_up_name(field->name) != MADE_NOT) == made_up)
            g_ptr_array_add(chosen, field);
    }
    text_add(text, chosen->len > 0 ? lead : "");
    for (uint32_t i = 0; i < chosen->len && next_item(text, i, chosen->len); i++)
        text_name(text, STYLE_MEMBER, ((const Reference *)chosen->pdata[i])->name);
    text_add(text, chosen->len > 0 ? "." : "");
    return chosen->len > 0;
}

static void add_constructor(Text *text, const ClassFile *cls, const Member *constructor)
{
    enum { ONLY_SUPER = 5 };
    Reference called;
    Code code;
    text_add(text, "A constructor, which the JVM calls <init>.");
    if (class_is_from_java(cls) && constructor_chain(cls, constructor, &called)) {
        const bool is_own = slice_equal(called.owner, class_name(cls));
        text_add(text, is_own ? " It hands over to this" : " It calls super");
        text_parameter_types(text, called.descriptor, NAMES_SIMPLE);
        text_add(text, is_own ? "" : " of ");
        if (!is_own)
            text_class(text, called.owner, NAMES_SIMPLE);
        if (slice_has_prefix(constructor->descriptor, "()") &&
            code_read(cls, constructor->node, &code) && code.bytes.length == ONLY_SUPER && !is_own)
            text_add(text, " and no more, as does the one that a class gets if it declares none.");
        else
            text_add(text, is_own ? "." : "; any initialisers of fields are copied in after that.");
        g_autoptr(GArray) fields = fields_set_by(cls, constructor, 4 * LISTED);
        add_fields_set(text, fields, true, " The compiler added parameters, to set ");
        if (cls->access_flags & ACC_ENUM)
            text_add(text, " The compiler added the first two parameters: the constant's name and "
                           "ordinal.");
    }
    text_newline(text);
}

static void add_initializer(Text *text, const ClassFile *cls, const Member *initializer)
{
    text_add(text, "The static initialiser: the JVM runs it once, before the class is first used.");
    if (class_is_from_java(cls)) {
        text_add(text, " The compiler gathers in it the static blocks and the values of static "
                       "fields, in source order.");
        g_autoptr(GArray) fields = fields_set_by(cls, initializer, 4 * LISTED);
        const bool has_some = add_fields_set(text, fields, false, " It sets ");
        add_fields_set(text, fields, true,
                       has_some ? " It also sets the compiler's " : " It sets the compiler's ");
    }
    text_newline(text);
}

#define BEFORE_NESTS                                                                               \
    "Before Java 11, the JVM let no other class use a private member, even a nested one."

static void add_accessor(Text *text, const ClassFile *cls, const Member *accessor)
{
    static const char *const VERBS[] = {"reads ", "assigns ", "updates ", "calls "};
    Reference target;
    AccessKind kind;
    Member declared;
    if (!accessor_read(cls, accessor, &target, &kind))
        return;
    const bool is_private =
        slice_equal(target.owner, class_name(cls)) &&
        member_read(cls,
                    member_find(cls, kind == ACCESS_CALLS ? F_METHODS : F_FIELDS, target.name,
                                target.descriptor),
                    &declared) &&
        (declared.flags & ACC_PRIVATE);
    text_add(text, "An accessor, added by the compiler: it ");
    text_add(text, VERBS[kind]);
    add_reference(text, cls, &target);
    text_add(text, " for another class of the same source file. ");
    text_line(text, is_private ? BEFORE_NESTS
                               : "The JVM lets only a subclass itself use a protected member from "
                                 "another package, or call super.");
}

static void add_added_constructor(Text *text, const ClassFile *cls, const Member *added)
{
    Reference called;
    if (!constructor_chain(cls, added, &called) || !slice_equal(called.owner, class_name(cls)) ||
        called.descriptor.length >= added->descriptor.length)
        return;
    text_add(text, "An accessor, added by the compiler: it calls the private constructor ");
    text_class(text, called.owner, NAMES_SIMPLE);
    text_parameter_types(text, called.descriptor, NAMES_SIMPLE);
    text_line(text, ", from which an unused last parameter sets it apart. " BEFORE_NESTS);
}

static void add_switch_map(Text *text, const ClassFile *cls, const Member *map)
{
    /* ecj fills its field in a method of the same name. */
    SwitchMap entries =
        switch_map_open(cls, map->name, member_find(cls, F_METHODS, map->name, (Slice){NULL, 0}));
    g_autoptr(GArray) constants = g_array_new(FALSE, FALSE, sizeof(MappedConstant));
    for (MappedConstant mapped; constants->len <= LISTED && switch_map_next(&entries, &mapped);)
        g_array_append_val(constants, mapped);
    if (constants->len == 0)
        return;
    text_add(text, "A table for switches on ");
    text_class(text, g_array_index(constants, MappedConstant, 0).constant.owner, NAMES_SIMPLE);
    text_add(text, ", from ordinal() to a case number: ");
    for (uint32_t i = 0; i < constants->len && next_item(text, i, constants->len); i++) {
        const MappedConstant *const mapped = &g_array_index(constants, MappedConstant, i);
        text_name(text, STYLE_MEMBER, mapped->constant.name);
        text_printf(text, " is %d", mapped->number);
    }
    text_line(text, ". It is filled at run time, so the switch survives a reordering of the "
                    "constants.");
}

static void add_outer(Text *text, const Reference *field)
{
    text_name(text, STYLE_MEMBER, field->name);
    text_add(text, " holds the enclosing object, which the source calls ");
    text_class(text, name_in_descriptor(field->descriptor), NAMES_SIMPLE);
    text_line(text, ".this. The JVM has no inner classes, so the compiler adds this field, and a "
                    "parameter of each constructor to set it.");
}

static void add_capture(Text *text, const ClassFile *cls, const Reference *field)
{
    const Node *const enclosing = node_attribute(cls, class_root(cls), F_ENCLOSING_METHOD);
    Reference method;
    text_name(text, STYLE_MEMBER, field->name);
    text_add(text, " holds a copy of the local variable ");
    text_name(text, STYLE_MEMBER, captured_name(field->name));
    if (slice_equal(field->owner, class_name(cls)) &&
        pool_reference(cls, node_u2(cls, enclosing, F_ENCLOSING_METHOD_INDEX), &method)) {
        text_add(text, ", as it was when ");
        add_own(text, method.name, method.descriptor);
        text_add(text, " made this object");
    }
    text_line(text, ". The object may outlive that call. As it is a copy, the variable must be "
                    "effectively final.");
}

static const char *const SENTENCES[] = {
    [MADE_ENUM_VALUES] = "The enum's constants in order, in an array that the compiler adds and "
                         "<clinit> fills. values() returns a copy of it.",
    [MADE_VALUES_BUILDER] = "The compiler adds this to build the array in $VALUES, which leaves "
                            "<clinit> room for more constants.",
    [MADE_VALUES_METHOD] = "The compiler gives every enum values(). Each call makes a new copy of "
                           "its array of constants, as the caller could change it.",
    [MADE_VALUE_OF] = "The compiler gives every enum valueOf(String), which finds the constant of "
                      "that name or throws IllegalArgumentException.",
    [MADE_ASSERT_FLAG] = "The compiler adds this field to a class with an assert. <clinit> sets it "
                         "once, to false if java was run with -ea.",
    [MADE_CLOSER] = "javac 9 and 10 add this for try-with-resources: it closes a resource, and "
                    "attaches what that throws to any earlier exception.",
    [MADE_DESERIALIZER] = "The compiler adds this to a class with a serialisable lambda. Reading "
                          "one back calls it, to make the lambda again from its names.",
};

static void add_member(Text *text, const ClassFile *cls, const Member *member, MadeUp kind)
{
    static void (*const DESCRIBERS[MADE_VALUE_OF + 1])(Text *, const ClassFile *,
                                                       const Member *) = {
        [MADE_BRIDGE] = add_bridge,           [MADE_CONSTRUCTOR] = add_constructor,
        [MADE_INITIALIZER] = add_initializer, [MADE_LAMBDA] = why_lambda,
        [MADE_ACCESSOR] = add_accessor,       [MADE_ADDED_CONSTRUCTOR] = add_added_constructor,
        [MADE_SWITCH_MAP] = add_switch_map,
    };
    const Reference own = {.owner = class_name(cls), member->name, member->descriptor};
    if (DESCRIBERS[kind])
        DESCRIBERS[kind](text, cls, member);
    else if (kind == MADE_OUTER)
        add_outer(text, &own);
    else if (kind == MADE_CAPTURE)
        add_capture(text, cls, &own);
    else if (SENTENCES[kind])
        text_line(text, SENTENCES[kind]);
}

/* Of a member of another class, only the name is at hand. */
static void add_foreign(Text *text, const ClassFile *cls, const Reference *member)
{
    const MadeUp kind = made_up_name(member->name);
    if (kind == MADE_OUTER && member->tag == TAG_FIELDREF && class_is_from_java(cls)) {
        add_outer(text, member);
    } else if (kind == MADE_CAPTURE && member->tag == TAG_FIELDREF && class_is_from_java(cls)) {
        add_capture(text, cls, member);
    } else if (kind == MADE_ACCESSOR && member->tag != TAG_FIELDREF && class_is_from_java(cls) &&
               g_ascii_isdigit(member->name.data[member->name.length - 1])) {
        text_add(text, "An accessor: the source uses a private or protected member of ");
        text_class(text, member->owner, NAMES_SIMPLE);
        text_line(text, " here, which the JVM would refuse. So the compiler gave that class this "
                        "method, to do it.");
    }
}

static void add_use(Text *text, const ClassFile *cls, uint16_t index)
{
    Reference used;
    Member member;
    if (!pool_is(cls, index, TAGS_MEMBER) || !pool_reference(cls, index, &used))
        return;
    const MadeUp named = made_up_name(used.name);
    if (!slice_equal(used.owner, class_name(cls))) {
        add_foreign(text, cls, &used);
    } else if ((named || lambda_is_body(cls, &used)) &&
               member_read(cls, link_declaration(cls, index), &member)) {
        const MadeUp kind = made_up_member(cls, &member);
        /* idiom.c has the words for the uses of the last two. */
        if (kind != MADE_CONSTRUCTOR && kind != MADE_SWITCH_MAP && kind != MADE_ASSERT_FLAG)
            add_member(text, cls, &member, kind);
    }
}

/* A class that javac makes has no constructor. */
static void add_class(Text *text, const ClassFile *cls)
{
    const Nodes fields = class_members(cls, F_FIELDS);
    Member first;
    if (!(cls->access_flags & ACC_SYNTHETIC) || !class_outer_name(cls).data ||
        class_members(cls, F_METHODS).count > 1 || !class_is_from_java(cls))
        return;
    if (fields.count == 0 && class_members(cls, F_METHODS).count == 0)
        text_line(text,
                  "The compiler made this empty class only to have a type for the unused last "
                  "parameter of the constructors that it adds.");
    else if (member_read(cls, fields.items, &first) &&
             made_up_member(cls, &first) == MADE_SWITCH_MAP)
        text_line(text, "The compiler made this class to hold the tables of switches on enums, so "
                        "that they are filled only when a switch first runs.");
}

void why_member(Text *text, const ClassFile *cls, const Node *node)
{
    const Meaning meaning = node_field(node)->meaning;
    Instruction instruction;
    Member member;
    if (node->field == F_THIS_CLASS) {
        add_class(text, cls);
    } else if (meaning == MEANS_ENTRY) {
        add_use(text, cls, (uint16_t)node->value);
    } else if (instruction_of_node(cls, node, &instruction)) {
        /* All the code of these few is the compiler's. */
        const MadeUp around = member_read(cls, node_ancestor(node, F_METHOD_INFO), &member)
                                  ? made_up_member(cls, &member)
                                  : MADE_NOT;
        if (around == MADE_BRIDGE || around == MADE_ACCESSOR || around == MADE_ADDED_CONSTRUCTOR)
            add_member(text, cls, &member, around);
        else
            add_use(text, cls, instruction_pool_index(&instruction));
    } else if (member_read(cls, node->field == F_MEMBER_NAME ? node->parent : node, &member)) {
        add_member(text, cls, &member, made_up_member(cls, &member));
    }
}
