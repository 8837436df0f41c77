/* The members that a Java compiler adds to a class, and what each is for. */
#pragma once

#include "classfile/member.h"

typedef enum {
    MADE_NOT,
    /* Known by their names: */
    MADE_OUTER,          /* this$0 */
    MADE_CAPTURE,        /* val$x */
    MADE_ACCESSOR,       /* access$000 */
    MADE_ENUM_VALUES,    /* $VALUES, or ecj's ENUM$VALUES */
    MADE_VALUES_BUILDER, /* $values() */
    MADE_SWITCH_MAP,     /* $SwitchMap$E, or ecj's $SWITCH_TABLE$E, a field and a method */
    MADE_ASSERT_FLAG,
    MADE_CLOSER,       /* $closeResource(), of javac 9 and 10 */
    MADE_DESERIALIZER, /* $deserializeLambda$() */
    MADE_CONSTRUCTOR,
    MADE_INITIALIZER,
    /* Known by more than that: */
    MADE_BRIDGE,
    MADE_LAMBDA,
    MADE_ADDED_CONSTRUCTOR, /* an accessor for a private one */
    MADE_VALUES_METHOD,     /* an enum's values() */
    MADE_VALUE_OF,
} MadeUp;

/* What the name alone suggests. */
MadeUp made_up_name(Slice name);

/* What a member is, going by its flags too. In a class that is not from Java, only constructors and
 * initialisers are known. */
MadeUp made_up_member(const ClassFile *cls, const Member *member);

/* False if there is a sign of another language, whose compiler has idioms of its own. */
bool class_is_from_java(const ClassFile *cls);

/* The x of val$x. */
Slice captured_name(Slice field_name);

typedef enum { ACCESS_READS, ACCESS_WRITES, ACCESS_UPDATES, ACCESS_CALLS } AccessKind;

/* The member that an accessor stands for, and what it does with it. */
bool accessor_read(const ClassFile *cls, const Member *accessor, Reference *target,
                   AccessKind *kind);

/* The super(...) or this(...) of a constructor. */
bool constructor_chain(const ClassFile *cls, const Member *constructor, Reference *called);

/* Of Reference: the first fields of its own class that a method sets, each once and `most` at most.
 */
GArray *fields_set_by(const ClassFile *cls, const Member *method, uint32_t most);
