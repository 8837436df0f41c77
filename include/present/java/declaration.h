/* Classes, members and annotations as Java source declares them. */
#pragma once

#include "classfile/member.h"
#include "present/java/type.h"

/* "public static ": the keywords among `flags`, each followed by a space. */
void text_modifiers(Text *text, const ClassFile *cls, FlagSet set, uint16_t flags);

/* "ACC_PUBLIC, ACC_SUPER". Bits with no meaning there are given in hex. */
void text_flag_names(Text *text, const ClassFile *cls, FlagSet set, uint16_t flags);

/* "Java 17", "Java 1.4". */
void text_release(Text *text, int32_t release);

/* "Java 17 (61.0)", "Java 25 preview (69.65535)". */
void text_version(Text *text, uint16_t major, uint16_t minor);

/* "public static <T> void sort(List<T>) throws X", "private int count": generic where the member
 * has a sound Signature. With no closing semicolon. */
void text_member_declaration(Text *text, const ClassFile *cls, const Member *member, Names names);

/* "List<T> items", for a record's component. */
void text_component(Text *text, const ClassFile *cls, const Node *component, Names names);

/* "@Retry(times = 3)", for an annotation or type_annotation node. */
void text_annotation(Text *text, const ClassFile *cls, const Node *annotation, Names names);

/* An element_value node, as a Java expression. */
void text_element_value(Text *text, const ClassFile *cls, const Node *value, Names names);
