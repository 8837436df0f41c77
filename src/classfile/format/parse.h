/* The state of a format check. It reads in the order of a JVM, and keeps only the first fault;
 * after that, or past the end, every number reads as 0. */
#pragma once

#include "classfile/format.h"
#include "classfile/pool.h"
#include "classfile/version.h"

/* What a Utf8 may have to be. */
typedef enum {
    AS_TEXT,
    AS_CLASS_NAME,
    AS_FIELD_NAME,
    AS_METHOD_NAME,
    AS_FIELD_TYPE,
    AS_METHOD_TYPE,
} TextRole;

typedef struct {
    uint8_t roles;      /* a bit for each TextRole that it is known to fit */
    uint8_t attribute;  /* 1 more than its row among the attributes, once that was sought */
    uint16_t arguments; /* the slots that they take, if it fits AS_METHOD_TYPE */
} TextFacts;

enum { FIRST_WITH_NEW_NAME_RULES = 18 }; /* a release */

/* A row of a LocalVariableTable or its generic twin. */
typedef struct {
    uint64_t key;
    uint32_t offset;
    bool is_generic;
} Variable;

typedef struct {
    const ClassFile *cls;
    uint32_t at, end; /* `end` is that of the file, or of the attribute being read */
    Refusal *refusal;
    unsigned release;
    bool refused, is_cut;
    TextFacts *texts;        /* one a pool slot */
    uint32_t bootstrap_user; /* the pool entry with the highest bootstrap index, or 0 */
    /* Of the member being read, or of the class: */
    uint16_t flags, descriptor;
    uint32_t argument_slots, code_length, max_locals;
    GArray *variables; /* Variable; NULL until a method has some */
} Parse;

/* `fix` may be NULL. */
void parse_refuse(Parse *parse, uint32_t offset, const char *fix, const char *format, ...)
    G_GNUC_PRINTF(4, 5) __attribute__((cold));

/* Passes over bytes, and gives them; NULL, with a fault, if there are too few. */
const uint8_t *parse_bytes(Parse *parse, uint32_t count);

static inline uint16_t parse_u2(Parse *parse)
{
    if (G_UNLIKELY(parse->end - parse->at < 2))
        return parse_bytes(parse, 2) != NULL;
    parse->at += 2;
    return read_u2(parse->cls->data + parse->at - 2);
}

static inline uint32_t parse_u4(Parse *parse)
{
    const uint32_t high = parse_u2(parse);
    return high << 16 | parse_u2(parse);
}

/* texts.c, for the next. */
bool parse_scan_text(Parse *parse, uint32_t offset, uint16_t index, TextRole role);

/* Whether a Utf8 fits; if not, a fault at `offset`. */
static inline bool parse_check_text(Parse *parse, uint32_t offset, uint16_t index, TextRole role)
{
    return !parse->refused && (role == AS_TEXT || parse->texts[index].roles & 1U << role ||
                               parse_scan_text(parse, offset, index, role));
}

void parse_refuse_index(Parse *parse, uint16_t index, uint32_t tags) __attribute__((cold));

/* Each reads an index and checks its entry. A set of tags with TAG_NONE allows 0. */
static inline uint16_t parse_index(Parse *parse, uint32_t tags)
{
    const uint16_t index = parse_u2(parse);
    const Tag tag = pool_tag(parse->cls, index);
    if (G_LIKELY((tags & TAG_BIT(tag)) && (tag != TAG_NONE || index == 0)))
        return index;
    parse_refuse_index(parse, index, tags);
    return 0;
}

static inline uint16_t parse_text(Parse *parse, TextRole role)
{
    const uint16_t index = parse_index(parse, TAG_BIT(TAG_UTF8));
    return parse_check_text(parse, parse->at - 2, index, role) ? index : 0;
}

/* entries.c: the whole pool. */
void parse_pool(Parse *parse);

/* attributes.c: a count and that many attributes. Gives the set of them, for parse_had. */
uint32_t parse_attributes(Parse *parse, Places place);
bool parse_had(uint32_t attributes, FieldId attribute);

/* body.c: the contents of the attributes of these names. */
void parse_code(Parse *parse);
void parse_lines(Parse *parse);
void parse_variables(Parse *parse);
void parse_variable_types(Parse *parse);

/* format.c: checks flags that were just read, as those of a class. */
void parse_class_flags(Parse *parse, uint16_t flags);
