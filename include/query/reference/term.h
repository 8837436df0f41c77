/* The words of the class-file format. They are the rows of its tables, and have no list of their
 * own. Every GArray here is of Term, and is the caller's to free. */
#pragma once

#include "classfile/opcode.h"

/* In the order in which the reference lists them. */
typedef enum {
    TERM_OPCODE,
    TERM_ATTRIBUTE,
    TERM_TAG,
    TERM_FLAG,
    TERM_TYPE,      /* a descriptor or a signature */
    TERM_CHOICE,    /* a named value, such as REF_getField */
    TERM_STRUCTURE, /* any other part of the file, such as max_stack */
} TermKind;

/* A value that owns nothing. */
typedef struct {
    TermKind kind;
    const char *name; /* a TERM_TYPE's may hold any bytes */
    const char *help; /* NULL for a TERM_TYPE */
    int32_t number;   /* of an opcode, a tag, a flag's bit or a choice; else -1 */
    FieldId field;    /* its structure, or an opcode's layout, or what a choice is a value of */
    bool is_wide;     /* an opcode after the wide prefix */
    Syntax syntax;    /* of a TERM_TYPE */
} Term;

GArray *terms_new(void);

/* All but the descriptors and signatures, of which only the one-letter ones are here. */
GArray *terms_all(void);

Term term_of_opcode(Opcode opcode, bool is_wide);
Term term_of_flag(const Flag *flag);
Term term_of_choice(FieldId field, const Choice *choice);

/* An attribute, a tag or a structure. */
Term term_of_field(FieldId field);

/* False unless all of the text is a descriptor or a signature. `fault` may be NULL. */
bool term_of_type(Slice text, Term *term, SyntaxError *fault);

bool term_equal(const Term *a, const Term *b);

/* The attribute, kind of pool entry, instruction layout, member or ClassFile that a field is a part
 * of; the first, if it is in several. F_NONE for those themselves. */
FieldId field_whole(FieldId field);
