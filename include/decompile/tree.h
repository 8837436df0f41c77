/* Java's expressions and statements. One kind of node serves for both, so that one walk does. */
#pragma once

#include "decompile/model.h"

typedef struct Tree Tree;
typedef struct Variable Variable;
typedef ARENA_LIST(Tree *) Trees;
typedef ARENA_LIST(Variable *) Variables;

typedef enum {
#define TREE(id, name) TREE_##id,
#include "classfile/pool.h"
#include "decompile/trees.def"
#undef TREE
} TreeKind;

/* The arithmetic ones are in the order of their opcodes, and so are the comparisons. */
typedef enum {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_SHIFT_UNSIGNED,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_AT_LEAST,
    OPERATOR_GREATER,
    OPERATOR_AT_MOST,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_NOT,
    OPERATOR_NEGATE,
    OPERATOR_COMPLEMENT,
    OPERATOR_COUNT
} Operator;

extern const char *const OPERATOR_SIGNS[OPERATOR_COUNT];

static inline bool operator_shifts(Operator op)
{
    return op >= OPERATOR_SHIFT_LEFT && op <= OPERATOR_SHIFT_UNSIGNED;
}

static inline bool operator_is_bitwise(Operator op)
{
    return op >= OPERATOR_BIT_AND && op <= OPERATOR_BIT_XOR;
}

static inline bool operator_tests_equality(Operator op)
{
    return op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
}

typedef enum {
    IS_STATIC = 1 << 0,    /* FIELD, CALL */
    IS_SPECIAL = 1 << 1,   /* a CALL that is not virtual */
    IS_POSTFIX = 1 << 2,   /* STEP */
    IS_REAL = 1 << 3,      /* a comparison that a NaN can make false both ways */
    IS_IMPLICIT = 1 << 4,  /* a cast, a boxing call, a THIS or an ARRAY of arguments: not written */
    IS_DECLARING = 1 << 5, /* VARIABLE */
    IS_EXPRESSION = 1 << 6,   /* SWITCH */
    IS_TESTED_LAST = 1 << 7,  /* LOOP */
    IS_WRITTEN = 1 << 8,      /* a jump that was a statement of its own */
    IS_QUALIFIED = 1 << 9,    /* a static member is written with its class; a case label is not */
    IS_NULL_CHECK = 1 << 10,  /* a CALL that gives its one operand, unless that is null */
    HAS_ALLOCATION = 1 << 11, /* NEW */
    HAS_OUTER = 1 << 12,      /* NEW, CONSTRUCT */
    HAS_DIAMOND = 1 << 13,    /* NEW */
    IS_RESOLVED = 1 << 14,    /* NEW, CONSTRUCT: the arguments that a compiler added are gone */
    IS_TYPED = 1 << 15,       /* a lambda that names its parameters' types; a SWITCH on patterns */
    IS_COMPONENT = 1 << 16,   /* a CALL of an accessor for a record pattern */
} TreeFlag;

/* A lambda or a method reference. */
typedef struct {
    Feature *target; /* what runs */
    const Type *owner;
    uint8_t kind;     /* a ReferenceKind */
    Types parameters; /* erased, as this site has them; and so is the next */
    const Type *result;
    Types markers;       /* further interfaces */
    bool is_lambda;      /* else it is a reference */
    Variables variables; /* a lambda's parameters */
} Closure;

/* Whether what runs is called on an object. */
static inline bool closure_has_receiver(const Closure *closure)
{
    return closure->kind != REF_INVOKE_STATIC && closure->kind != REF_NEW_INVOKE_SPECIAL;
}

struct Tree {
    uint8_t kind, op;
    uint16_t height; /* no less than that of its deepest kid, while there are only expressions */
    uint32_t flags;
    uint32_t origin; /* the instruction that it stands for, as a unit numbers them; or 0 */
    uint16_t label;  /* from 1, if a jump has to name it */
    Tree **kids;
    uint32_t count, room;
    const Type *type; /* of its value: erased or NULL at first, and in the end as Java has it */
    const Type *named;
    union {
        int64_t number;
        const Slice *text;
        Variable *variable;
        Feature *feature; /* FIELD, CALL, CONSTRUCT, NEW */
        Class *cls;
        Closure *closure;
        Tree *target;
        const Types *caught;
        struct {
            uint32_t breaks, continues; /* that lead to a BLOCK, LOOP, EACH or SWITCH */
        };
    };
    const Types *type_arguments; /* that a CALL writes; or NULL */
};

typedef enum {
    ROLE_TEMPORARY, /* a value of the operand stack */
    ROLE_LOCAL,
    ROLE_PARAMETER,
    ROLE_BOUND, /* by a catch, a pattern, a resource or a for-each */
} VariableRole;

struct Variable {
    Slice name; /* no data until it has one */
    const Type *type;
    Slice signature; /* its generic type in a debug table, or no data */
    uint8_t role;
    char letter;            /* I, J, F, D or A */
    bool is_listed;         /* a debug table has it */
    bool is_pinned;         /* it stays a variable */
    bool is_set_in_cleanup; /* in a finally */
    uint32_t reads, writes;
    Tree *value;       /* what some write gives it */
    Tree *replacement; /* what is to stand in its place */

    bool is_captured; /* by a class */
    bool is_declared, is_final;
    uint32_t written_at;   /* for a writer: where in its text the declaration is */
    bool is_bound_if_true; /* a pattern's, which is not known where its test fails */

    /* While its type is being worked out: the erased type of its values; the kinds of int that
     * those fit, and that its uses ask for. */
    const Type *guess;
    uint8_t fits, asked;

    /* For the pass at hand, which stamps what it has set. */
    uint32_t stamp, number;
    Variable *twin;
    Tree *place;
};

static inline Tree *tree_last(const Tree *tree)
{
    return tree->count > 0 ? tree->kids[tree->count - 1] : NULL;
}

static inline bool tree_is(const Tree *tree, TreeKind kind)
{
    return tree && tree->kind == kind;
}

/* The variable, if that is all that it is. */
static inline Variable *tree_variable(const Tree *tree)
{
    return tree_is(tree, TREE_VARIABLE) ? tree->variable : NULL;
}

/* The `true` of an endless loop. */
static inline bool tree_is_true(const Tree *tree)
{
    return tree->kind == TREE_NUMBER && tree->number == 1;
}

/* Whether a CALL that IS_SPECIAL can be written with `super`. */
bool tree_calls_super(const Tree *call);

/* Whether control can get past the end of a statement (JLS 14.22). */
bool tree_completes(const Tree *statement);
