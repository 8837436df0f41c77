/* What the files that write an expression share. */
#pragma once

#include "present/java/source/writer.h"

/* How tightly an expression holds together. */
typedef enum {
    BINDS_ANY,
    BINDS_CHOICE,
    BINDS_OR,
    BINDS_AND,
    BINDS_BIT_OR,
    BINDS_BIT_XOR,
    BINDS_BIT_AND,
    BINDS_EQUALITY,
    BINDS_ORDER,
    BINDS_SHIFT,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN, /* it starts with + or - */
    BINDS_UNARY,
    BINDS_ARRAY, /* a creation, which brackets would continue */
    BINDS_PRIMARY,
} Binding;

/* What the place of an expression lets it leave out, or makes clearer. */
typedef enum { AS_VALUE, AS_ASSIGNED, AS_MASK, AS_INITIALIZER, AS_STATEMENT } Use;

/* bindings.c: what is written of a tree, which is what its implicit conversions convert. */
const Tree *tree_shown(const Tree *tree);
Binding binding_of(const Tree *tree);
bool number_is_narrow(const Tree *number);

/* expressions.c: in brackets, if it binds less than `least`. */
void write_as(Writer *writer, const Tree *tree, Binding least, Use use);
void write_operand(Writer *writer, const Tree *tree, Binding least);

/* accesses.c. `keyword` is this or super. */
void write_this(Writer *writer, const Tree *tree, const char *keyword);
void write_access(Writer *writer, const Tree *tree);
void write_new(Writer *writer, const Tree *tree);
void write_new_array(Writer *writer, const Tree *tree);
void write_array(Writer *writer, const Tree *tree, Use use);
void write_record_pattern(Writer *writer, const Tree *tree);

/* closures.c: a lambda or a method reference. */
void write_closure(Writer *writer, const Tree *tree);
