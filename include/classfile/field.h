/* The class-file format as data: one Field for every kind of structure, number and table in it.
 * The rows are in the .def files beside this header. The decoder, the checks, the labels and the
 * explanations are all driven by them. */
#pragma once

#include "classfile/flags.h"
#include "classfile/signature.h"

typedef enum {
    F_NONE,
#define FIELD(id, ...) F_##id,
#include "classfile/fields.def"
#undef FIELD
    FIELD_COUNT
} FieldId;

/* How a field is laid out. */
typedef enum {
    SHAPE_NUMBER,    /* `width` bytes */
    SHAPE_BYTES,     /* as many bytes as the number before it says */
    SHAPE_PADDING,   /* up to a multiple of four from the start of the code */
    SHAPE_RECORD,    /* `members`, one after another */
    SHAPE_TABLE,     /* members[0], as many times as the number before it says */
    SHAPE_UNION,     /* one of `choices`, picked by its own first byte; never a node itself */
    SHAPE_VARIANT,   /* the same, picked by the number before it */
    SHAPE_POOL,      /* a child a slot */
    SHAPE_CODE,      /* a child an instruction */
    SHAPE_ATTRIBUTE, /* the attribute that its first two bytes name; never a node itself */
} Shape;

/* What a node's value stands for. */
typedef enum {
    MEANS_NOTHING, /* it has no value */
    MEANS_NUMBER,
    MEANS_COUNT,  /* of the table that follows */
    MEANS_LENGTH, /* in bytes */
    MEANS_BITS,   /* best read in hex */
    MEANS_MAGIC,
    MEANS_MINOR,
    MEANS_MAJOR,
    MEANS_TAG,       /* of a pool entry */
    MEANS_TEXT,      /* modified UTF-8; no value */
    MEANS_INDEX,     /* into the pool */
    MEANS_BOOTSTRAP, /* an index into BootstrapMethods */
    MEANS_FLAGS,
    MEANS_CHOICE, /* one of `choices` */
    MEANS_OPCODE,
    MEANS_LOCAL,     /* a local variable's slot */
    MEANS_PC,        /* the start of an instruction */
    MEANS_END_PC,    /* the same, or the end of the code */
    MEANS_DEBUG_PC,  /* a place in the code that a JVM does not hold to instruction starts */
    MEANS_PC_LENGTH, /* code bytes from the pc before it */
    MEANS_BRANCH,    /* code bytes from the start of its instruction */
    /* Whole structures, whose value is not read from their bytes: */
    MEANS_ENTRY,       /* a pool entry; the value is its index */
    MEANS_INSTRUCTION, /* the value is its pc */
    MEANS_FRAME,       /* a stack-map frame; the value is the pc that it describes */
    MEANS_MEMBER,      /* a field or method; no value */
} Meaning;

/* Where an attribute may stand. Anywhere else, a JVM takes it as unknown. */
typedef enum {
    IN_CLASS = 1,
    IN_FIELD = 2,
    IN_METHOD = 4,
    IN_CODE = 8,
    IN_COMPONENT = 16,
    IN_DECLARATION = IN_CLASS | IN_FIELD | IN_METHOD | IN_COMPONENT,
} Places;

/* A named value or range of values. A list of them ends with a NULL name. */
typedef struct {
    uint8_t first, last;
    FieldId field; /* the structure that it selects in a union */
    const char *name;
    const char *help;
} Choice;

typedef struct {
    Shape shape;
    Meaning meaning;
    uint8_t width;
    uint8_t member_count;
    uint8_t count_base; /* a table counted by the number two before it, less this */
    uint8_t since;      /* the release that brought it (version.h); 0 if as old as its parent */
    bool is_signed;
    bool narrows;  /* half as wide in the Code header of versions before 45.3 */
    bool optional; /* an index that may be 0 */
    uint32_t tags; /* an index: the kinds that it may point at, as TAG_BIT */
    Syntax syntax; /* an index: the grammar of the text or descriptor that it points at */
    FlagSet flag_set;
    Places places; /* nonzero for attributes only */
    const uint16_t *members;
    const Choice *choices;
    Slice name;          /* the specification's; NUL-terminated */
    const char *section; /* of the JVMS, or NULL for its parent's, or "" if it is not in there */
    const char *summary; /* a record in one line: $N is child N's value */
    const char *help;
} Field;

extern const Field FIELDS[FIELD_COUNT];

static inline const char *field_name(FieldId id)
{
    return (const char *)FIELDS[id].name.data;
}

/* The attribute of that name, or F_UNKNOWN_ATTRIBUTE. */
FieldId field_of_attribute(Slice name);

/* The row of the field's `choices` that holds `value`, or NULL. */
const Choice *field_choice(FieldId id, int64_t value);
