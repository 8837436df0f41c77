/* A method's code as a list of symbolic instructions with labels. It holds no pc, no choice between
 * short and wide forms and no max_stack: those are worked out when its Draft is written.
 *
 * An Assembly belongs to a Draft, and lives as long. Its pool indexes are that Draft's, and its
 * refusals go there. To change code, take its items and add them again, with others between. */
#pragma once

#include "classfile/code.h"
#include "edit/draft/draft.h"

/* A place in the code. LABEL_START lies before all items. */
typedef uint32_t Label;
enum { LABEL_NONE, LABEL_START, FIRST_FREE_LABEL };

/* In place of an opcode: an item that is only a label. */
enum { OP_LABEL = OPCODE_COUNT };

typedef struct {
    int32_t key;
    Label target;
} Case;

typedef struct {
    uint16_t opcode; /* as opcode_general gives it, or OP_LABEL */
    Label label;     /* of the item itself, or LABEL_NONE */
    /* As in an Instruction, but a jump or a switch's default goes to a Label. */
    int32_t operand, extra;
    const Case *cases; /* `extra` of them, by rising key; those of a tableswitch have no gap */
    uint32_t origin;   /* the pc that it was read from, or its offset in a text */
    uint32_t pc;       /* once the Draft has been written */
} CodeItem;

typedef ARENA_LIST(CodeItem) CodeItems;

/* A row of the exception table. One that covers no instruction is left out. */
typedef struct {
    Label start, end, handler;
    uint16_t type;
    uint32_t origin; /* in a text */
} Catch;

/* One number in a table of the Code attribute. But for the first two, its value is a Label. */
typedef enum {
    PIECE_NUMBER,
    PIECE_CATCH,     /* the position of a Catch */
    PIECE_PC,        /* may be the end of the code */
    PIECE_START,     /* may not */
    PIECE_LENGTH,    /* from the piece before it */
    PIECE_LAST_BYTE, /* before the label */
    PIECE_FRAME,     /* a stack-map frame's type and distance */
} PieceKind;

typedef struct {
    uint8_t kind;
    uint8_t width; /* in bytes; for PIECE_FRAME, the frame_type */
    uint32_t value;
} Piece;

/* A line number, a local variable, a type annotation or a frame. It is left out if what it points
 * at is gone. */
typedef struct {
    FieldId attribute;
    uint32_t first, count; /* of the pieces */
    uint32_t locals;       /* the max_locals that it needs */
} TableRow;

/* A text that code was read from. */
typedef struct {
    const char *name; /* NULL for a single line, whose messages need no place */
    Slice text;
} CodeText;

struct Assembly {
    Draft *draft;
    CodeItems items;
    ARENA_LIST(Catch) catches;
    ARENA_LIST(TableRow) rows;
    ARENA_LIST(Piece) pieces;
    Label label_count;
    uint16_t max_stack, max_locals; /* as they were read */
    /* A promise that the change leaves the type of every value as it was. The code is then not
     * verified, and keeps its stack maps and these two numbers, which the caller may raise. */
    bool keeps_types;
    const CodeText *source; /* or NULL */
    uint32_t origin;        /* of the method in that text */
};

Assembly *assembly_new(Draft *draft);

/* The code of a method of the class of `from`, with the changes that have been asked of its nodes.
 * Before each instruction, and at the end, stands an item with the assembly_label_of its pc. NULL,
 * with a refusal, if the code is damaged or has an unknown attribute. */
Assembly *assembly_import(Draft *draft, const Draft *from, const Node *method);

static inline Assembly *assembly_read(Draft *draft, const Node *method)
{
    return assembly_import(draft, draft, method);
}

static inline Label assembly_label_of(uint32_t pc)
{
    return FIRST_FREE_LABEL + 2 * pc;
}

/* Leaves it with no items. */
static inline CodeItems assembly_take_items(Assembly *code)
{
    const CodeItems items = code->items;
    code->items = (CodeItems){0};
    return items;
}

static inline Label assembly_new_label(Assembly *code)
{
    return code->label_count++;
}

/* These append one item. */

static inline void assembly_add(Assembly *code, CodeItem item)
{
    ARENA_ADD(&code->draft->arena, code->items, item);
}

static inline void assembly_op(Assembly *code, Opcode opcode, int32_t operand)
{
    assembly_add(code, (CodeItem){opcode, .operand = operand});
}

static inline void assembly_place(Assembly *code, Label label)
{
    assembly_add(code, (CodeItem){OP_LABEL, label});
}

/* A field instruction or a call. */
void assembly_member(Assembly *code, Opcode opcode, const Reference *member);

/* The shortest instruction that pushes a number. `tag` is one of TAGS_NUMBER. */
void assembly_number(Assembly *code, Tag tag, uint64_t bits);

/* `first` is OP_ILOAD, OP_ISTORE or OP_IRETURN, and the descriptor `type` picks among its kind. */
void assembly_typed(Assembly *code, Opcode first, Slice type, uint32_t slot);

/* The slots that a call takes from the stack, without a receiver. */
uint32_t assembly_argument_slots(Slice descriptor);

/* What a leaf of a table becomes. */
PieceKind assembly_piece_kind(FieldId leaf);

/* The place in the code that such a leaf stands for; false if it is no place. */
bool assembly_leaf_pc(const Node *leaf, int64_t *pc);

static inline void assembly_add_piece(Assembly *code, PieceKind kind, uint32_t width,
                                      uint32_t value)
{
    ARENA_ADD(&code->draft->arena, code->pieces, ((Piece){kind, (uint8_t)width, value}));
}

/* Makes a row of the pieces from `first` on. */
void assembly_add_row(Assembly *code, FieldId attribute, uint32_t first, uint32_t locals);

/* Sets a FAIL_MISTAKE at an offset of the text, and returns false. */
bool code_text_fail(const CodeText *source, uint32_t offset, GError **error, const char *format,
                    ...) G_GNUC_PRINTF(4, 5);

/* From 1. */
uint32_t code_text_line(const CodeText *source, uint32_t offset);
