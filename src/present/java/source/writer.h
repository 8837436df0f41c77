/* What the files that write a unit share. */
#pragma once

#include "decompile/imports.h"
#include "present/java/source/java_text.h"

enum { INDENT = 4, WIDEST_LINE = 100 };

typedef struct {
    Text text;
    Unit *unit;
    JavaText *java;
    JavaOptions options;
    NameScope scope;
    uint32_t indent;  /* of the statement or member at hand */
    uint32_t hanging; /* of the line at hand */
    uint32_t span;    /* the innermost that is open */
    uint32_t margin;  /* within a sketch: the column of the // that starts each line; else 0 */
    bool is_inside_wanted;
    /* Annotations on a type, which go before the next simple name. */
    GPtrArray *waiting;
    const ClassFile *waiting_file;
} Writer;

static inline void put(Writer *writer, const char *text)
{
    text_add(&writer->text, text);
}

static inline void put_keyword(Writer *writer, const char *keyword)
{
    text_styled(&writer->text, STYLE_KEYWORD, keyword);
}

/* layout.c */
void start_line_at(Writer *writer, uint32_t indent);

static inline void start_line(Writer *writer)
{
    start_line_at(writer, writer->indent);
}

/* spans.c. Each does nothing unless spans are wanted, but for the parts and their problems. */
void spans_start(Writer *writer);
void spans_finish(Writer *writer);
Span *span_open(Writer *writer, SpanKind kind);
void span_open_part(Writer *writer, SpanKind kind, uint32_t part);
void span_close(Writer *writer);

/* Gives the open span a node's instruction; or a whole method, which has no span of its own. */
void span_take(Writer *writer, const Tree *tree);
void span_take_part(Writer *writer, uint32_t part);

/* names.c. What Java does not allow in a name is written as $, its code in hex, and $. */
void write_identifier(Writer *writer, Style style, Slice name);
void write_declared_name(Writer *writer, Variable *variable);
void write_dotted(Writer *writer, Style style, Slice name);
void write_class(Writer *writer, Class *cls);
void write_type(Writer *writer, const Type *type);
void write_types(Writer *writer, Types types, const char *separator);
void write_type_arguments(Writer *writer, Types arguments);
void write_type_parameters(Writer *writer, Types variables);

/* Text from a file that has been escaped, as part of a // comment. */
void write_in_comment(Writer *writer, const GString *escaped);

/* literals.c. `bits` are those of a float or a double. */
void write_number(Writer *writer, char letter, int64_t bits, bool as_hex);

/* annotations.c. Takes over the list, which may be NULL. Those on the type wait for it. */
void write_annotations(Writer *writer, const ClassFile *file, GPtrArray *annotations,
                       bool on_own_lines);
void write_waiting_annotations(Writer *writer);
void write_element_value(Writer *writer, const ClassFile *file, const Node *value);

/* layout.c: before a part of an expression. Starts a line at `indent` if it would not fit, and
 * otherwise adds `gap`. */
void break_before(Writer *writer, const Tree *next, uint32_t indent, const char *gap);
bool fits_on_line(const Writer *writer, const Tree *tree);
bool fits_from(const Tree *tree, uint32_t column);

/* The same before a type in a declaration's head, with `more` columns that go with it. */
void break_before_type(Writer *writer, const Type *type, uint32_t more, const char *gap);

/* The list after `extends`, `implements` or `throws`, which is written with its space. */
void write_type_clause(Writer *writer, const char *keyword, Types types);

/* expressions.c */
void write_expression(Writer *writer, const Tree *tree);

/* The same for one whose value is not used. */
void write_effect(Writer *writer, const Tree *tree);

/* The same for the value of an assignment to that type, which may be NULL. */
void write_assigned(Writer *writer, const Tree *tree, const Type *declared);

void write_arguments(Writer *writer, const Tree *call);

/* statements.c. From the opening brace to the closing one. */
void write_block(Writer *writer, const Tree *block);
/* The same for its first `count` statements; and those without the braces. */
void write_braced(Writer *writer, const Tree *block, uint32_t count);
void write_statements(Writer *writer, const Tree *block, uint32_t count);

/* switches.c */
void write_switch(Writer *writer, const Tree *tree);

/* fallback.c: the body of a method that has a problem; and a DYNAMIC, up to its arguments. */
void write_fallback(Writer *writer, const Definition *method);
void write_dynamic(Writer *writer, const Tree *tree);

/* members.c */
void write_member(Writer *writer, const Definition *member);
void write_enum_constant(Writer *writer, const Definition *constant);
bool member_is_shown(Writer *writer, const Definition *member);

/* classes.c */
void write_declaration(Writer *writer, const Declaration *declaration);
void write_class_body(Writer *writer, const Declaration *declaration);
bool declaration_is_shown(Writer *writer, const Declaration *declaration);

/* module.c */
void write_module(Writer *writer, const ClassFile *file, const Node *module);
