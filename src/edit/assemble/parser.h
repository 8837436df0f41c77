/* The state of the assembler, and its parts. Each `read_` skips blanks first and moves past what it
 * has read. After a mistake they give false, 0 or no data, and only the first mistake is kept. */
#pragma once

#include "base/lock.h"
#include "classfile/signature.h"
#include "edit/assemble.h"
#include "edit/assembler_syntax.h"
#include "edit/draft/literal.h"
#include "query/class_lookup.h"

#include <stdatomic.h>

/* A local with a name. */
typedef struct {
    FieldId table; /* F_LOCAL_VARIABLE_TABLE, or that of types */
    Slice name, type;
    int32_t slot; /* negative until all the code is read, if none was written */
    Label start, end;
    const char *at; /* where it is declared */
} Variable;

typedef ARENA_LIST(Variable) Variables;

typedef struct Heading {
    Slice owner, name, descriptor;
    struct Heading *next, *last; /* of the same class; only its first has the last */
    struct Heading *overload;    /* the next of that class and name */
    int32_t flags;               /* -1 if none were written */
    unsigned release;
    Variables parameters; /* those that it names; a slot counts from the first parameter */
    const char *start, *body;
    atomic_bool is_used;
} Heading;

struct Script {
    CodeText source;
    Loader *loader;
    Demand demand;
    Arena arena;
    GPtrArray *headings;
    GHashTable *classes; /* the first Heading of each */
    GHashTable *methods; /* each Heading, by its class, name, descriptor and release */
    GHashTable *names;   /* the first Heading, by its class and name */
    pthread_mutex_t mutex;
    GHashTable *short_names[2]; /* under that: the class that each means, in code and headings */
};

typedef struct {
    const CodeText *source;
    const char *at;
    const char *line; /* where the directive starts that is being read */
    GError **error;
    Loader *loader;
    Demand demand;
    Arena *arena;
    GString *scratch;
    Script *script; /* NULL for a single instruction */
    uint32_t depth;

    /* NULL while the headings are read: */
    Draft *draft;
    Assembly *code;
    GHashTable *labels; /* NamedLabel by name; NULL for a single instruction */
    const Node *method; /* for that: the one whose pcs are the labels */
    bool is_static;
    Variables variables;
    GHashTable *variable_names; /* made on first use, and then kept up by read_local */
    uint32_t variables_indexed;
} Parser;

/* scanner.c */

/* Blanks out the comments, and leaves one kind of blank and of line end. Fails on an open one. */
bool scanner_clean(const CodeText *source, GError **error);
bool mistake(Parser *parser, const char *at, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* The same with "expected WHAT, found" and the next word. */
bool expected(Parser *parser, const char *what);

static inline uint32_t parser_offset(const Parser *parser, const char *at)
{
    return (uint32_t)(at - (const char *)parser->source->text.data);
}

/* The next byte. Within braces it goes on to further lines. */
static inline char peek(Parser *parser)
{
    while (*parser->at == ' ' || (*parser->at == '\n' && parser->depth > 0))
        parser->at++;
    return *parser->at;
}

static inline bool at_line_end(Parser *parser)
{
    return peek(parser) == '\n' || *parser->at == '\0';
}

static inline bool take_char(Parser *parser, char wanted)
{
    const bool is_there = peek(parser) == wanted;
    parser->at += is_there;
    return is_there;
}

/* These two may be empty, and are not decoded. */
Slice peek_word(Parser *parser);
Slice peek_name(Parser *parser);
/* Moves past it, if that is the next word. */
bool take_keyword(Parser *parser, const char *keyword);
bool at_heading(Parser *parser);
bool need_keyword(Parser *parser, const char *keyword, const char *example);
/* `bare`, which is next; or else a text in quotes. It is given as a class file stores it. */
Slice read_text(Parser *parser, Slice bare, const char *what);
/* A String's text goes to `scratch`. */
bool read_literal(Parser *parser, Literal *literal);
bool read_integer(Parser *parser, const char *what, int64_t least, int64_t most, int32_t *value);
/* For a list in braces: `for (bool more = open_list(p); more; more = next_in_list(p))`. */
bool open_list(Parser *parser);
bool next_in_list(Parser *parser);

/* names.c */

/* An internal name, or an array's descriptor. */
Slice read_class(Parser *parser);
/* The same for a word that has been read, and stands at `at`. */
Slice class_meant(Parser *parser, const char *at, Slice typed, Among among);
/* A field descriptor, from that or from Java's name of a type. */
Slice read_type(Parser *parser);
/* The same, or V for void. */
Slice read_result_type(Parser *parser);
Slice read_method_descriptor(Parser *parser);
/* A word or a quoted text, as a Utf8 entry. One that the class has already may be malformed. */
Slice read_in_syntax(Parser *parser, Syntax syntax, const char *what);
/* What to say after a name that no class of the input has. Free it with g_free. */
char *input_class_hint(Loader *loader, const char *typed);
/* The class of that name, if it loads. */
const Summary *summary_named(const Parser *parser, Slice name);

/* members.c */

/* Reads [CLASS.]NAME, and leaves the owner without data if there is none. */
bool read_member_name(Parser *parser, Among among, Reference *member);
/* Whether a field or a method, as its tag says, can have that name. */
bool check_member_name(Parser *parser, const char *at, const Reference *member);
/* Reads a descriptor, if one is next. */
bool read_descriptor(Parser *parser, bool is_field, Slice *descriptor);
/* What an instruction with that opcode names. Gives its pool index. */
uint16_t read_member(Parser *parser, Opcode opcode, Reference *member);
/* Completes a member whose types are left out or are Java's, from its class and the script. */
bool complete_member(Parser *parser, const char *at, bool is_declared, Reference *member);

/* constants.c */

/* A loadable constant, for the pool. A number is converted to the type with that letter; to a long
 * or double for '2'; and for 0 not at all. */
uint16_t read_constant(Parser *parser, char type, bool *is_wide);
/* Name, descriptor, bootstrap method and its arguments. `tag` is one of TAGS_DYNAMIC. */
uint16_t read_dynamic(Parser *parser, Tag tag, Slice *descriptor);

/* instructions.c */
bool read_instruction(Parser *parser);

/* labels.c */
Label read_label(Parser *parser);
/* Places one, if `name:` is next. */
bool take_label(Parser *parser);
/* Whether each is placed, and where its uses need it. */
bool check_labels(Parser *parser);

/* variables.c. The slot of a local; below 0 for one that settle_variables is to number. */
bool read_local(Parser *parser, Opcode opcode, int32_t *slot);
/* Call it before the next method, and at the end. */
void forget_variables(Parser *parser);
Slice read_variable_name(Parser *parser);
bool read_variable(Parser *parser, FieldId table);
/* `first_free` is the slot after the parameters. */
void settle_variables(Parser *parser, uint32_t first_free);

/* attributes.c. What follows an attribute's name: rows for the code, or else a whole attribute. */
bool read_code_attribute(Parser *parser, FieldId attribute);
bool read_attribute(Parser *parser, FieldId attribute, GString *out);

/* heading.c: what follows .method */
bool read_heading(Parser *parser, Heading *heading);

/* method.c: all up to the next heading. */
void read_method(Parser *parser, const Heading *heading);

/* script.c. The method that the script has under that name, in the base release; or NULL. */
const Heading *script_find(const Script *script, const Reference *method);
/* The first of those with its class and name, in any release. */
const Heading *script_find_named(const Script *script, const Reference *method);
