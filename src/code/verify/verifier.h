/* The state of the verifier, and its parts. Functions that give a bool give false after a fault. */
#pragma once

#include "base/arena.h"
#include "classfile/pool.h"
#include "classfile/version.h"
#include "code/verify.h"

/* What one slot holds: a Kind in the low four bits. Above them an object has its dimensions in
 * eight bits and then its element's number among the names; T_NEW and T_ADDRESS have a pc. */
typedef uint32_t Type;

typedef enum {
    T_TOP,
    T_INT,
    T_FLOAT,
    T_DOUBLE,
    T_LONG,
    T_NULL,
    T_THIS, /* before a constructor has run on it. So far, these are the tags of a stack map */
    T_OBJECT,
    T_NEW,
    T_HALF,    /* the second slot of a long or double */
    T_ADDRESS, /* to return from the subroutine at that pc */
} Kind;

/* The first names. The primitives, which only arrays have, are as in ARRAY_TYPE_LETTERS. */

enum {
    N_OBJECT = sizeof ARRAY_TYPE_LETTERS - 1,
    N_THROWABLE,
    N_STRING,
    N_CLASS,
    N_METHOD_TYPE,
    N_METHOD_HANDLE,
    N_CLONEABLE,
    N_SERIALIZABLE,
    N_UNKNOWN, /* what two classes have in common, if one of them does not load */
    N_FIRST_OWN,
};
enum { ONE_DIMENSION = 1 << 4 };

static inline Kind kind_of(Type type)
{
    return (Kind)(type & 15);
}

static inline Type object_type(uint32_t name, uint32_t dimensions)
{
    return name << 12 | dimensions << 4 | T_OBJECT;
}

static inline uint32_t name_of(Type type)
{
    return type >> 12;
}

static inline uint32_t dimensions_of(Type type)
{
    return type >> 4 & MOST_DIMENSIONS;
}

static inline bool is_wide(Type type)
{
    return type == T_LONG || type == T_DOUBLE;
}

static inline bool is_unfinished(Type type)
{
    return type == T_THIS || kind_of(type) == T_NEW;
}

/* For a letter of a descriptor or of OpcodeInfo, other than a reference's. */
static inline Type primitive_type(uint8_t letter)
{
    return letter == 'J' ? T_LONG : letter == 'D' ? T_DOUBLE : letter == 'F' ? T_FLOAT : T_INT;
}

typedef struct {
    Type *locals, *stack;
    uint32_t local_count; /* the locals past this are T_TOP */
    uint32_t depth;       /* in slots */
    bool before_super;
    /* For each subroutine that is running: its pc, then a bit for each local that it has used. */
    uint32_t *calls;
    uint32_t call_count;
} State;

/* While maps are made, classes that meet are kept apart: only when all uses of the value are known
 * does one class take their place. */
typedef struct Union {
    const uint32_t *members; /* numbers of names, ascending */
    uint32_t count;
    uint32_t choice;                  /* the class in their place; 0 until it is chosen */
    ARENA_LIST(uint32_t) uses;        /* the classes and interfaces that it has to pass for */
    ARENA_LIST(struct Union *) parts; /* those that flow into it */
} Union;

typedef struct {
    Slice text;
    Union *several; /* if it stands for one */
    const void *loaded;
    bool was_sought, is_interface;
} Name;

/* A method descriptor. */
typedef struct {
    Type result; /* T_TOP for void */
    uint32_t count, slots;
    Type parameters[];
} Prototype;

/* What is remembered of a pool entry. */
typedef struct {
    const Prototype *prototype; /* of a Utf8 */
    Type type;                  /* of a Class, or of a Utf8 that is a field descriptor */
    uint8_t guard;              /* of a member: 0 if not known, else 1 more than is_guarded */
} Known;

/* Of each pc. PENDING: its state has changed since the code there was last run. */
enum { STARTS_INSTRUCTION = 1, STARTS_HANDLED = 2, STARTS_BLOCK = 4, PENDING = 8 };

/* Ends a walk up a cycle of classes. */
enum { MOST_SUPERCLASSES = 4096 };

struct Verifier {
    const ClassFile *cls;
    const Surroundings *surroundings;
    Arena arena;
    Known *known;
    Name *names;
    uint32_t *name_slots; /* a hash table of numbers of names, twice as large as their room */
    uint32_t name_count, name_room;
    struct {
        Type given, wanted;
    } fitting[64]; /* recent pairs */
    Type self;
    unsigned release;
    bool ignores_maps, has_tried_maps;
    bool infers;     /* in the method at hand, with the rules for old classes */
    bool makes_maps; /* it infers, with the rules for maps */

    /* The method. Its arrays are in `scratch`. */
    Arena scratch;
    const SkimMember *method;
    Code code;
    SkimList attributes;
    const Prototype *prototype;
    Instruction *instructions;
    uint32_t count, instruction_room;
    uint8_t *marks;     /* by pc, and one for the end */
    State **states;     /* by pc: from the stack map, or as inferred so far */
    uint32_t call_size; /* of one subroutine in State.calls */
    uint64_t work;
    uint32_t deepest; /* stack */

    const Instruction *at;
    State state;
    bool locals_changed; /* since the handlers last got them */

    Rejection *rejection;        /* NULL so far */
    int32_t bad_slot, bad_local; /* where the value is that was rejected; else -1 */
    bool lacks_frame;
    bool maps_are_unreadable; /* for which not even version 50 falls back on inference */
};

/* A Utf8 entry that format_check has vouched for. */
static inline Slice checked_text(const ClassFile *cls, uint32_t index)
{
    const uint8_t *const payload = pool_payload(cls, index);
    return (Slice){payload + 2, read_u2(payload)};
}

/* verifier.c. Keeps the first fault of a method. `fix` may be NULL. */
bool reject(Verifier *verifier, uint32_t pc, const char *fix, const char *format, ...)
    G_GNUC_PRINTF(4, 5) __attribute__((cold));

/* One way only, and without explanations. */
const Rejection *verify_method(Verifier *verifier, const SkimMember *method, bool infers);

/* Counts values that were copied or compared against the limit. */
bool spend(Verifier *verifier, uint64_t work);

static inline bool starts_instruction(const Verifier *verifier, int64_t pc)
{
    return pc >= 0 && pc < verifier->code.bytes.length &&
           (verifier->marks[pc] & STARTS_INSTRUCTION);
}

/* Sets the working state: to that at the method's start, or to a copy. */
void state_enter(Verifier *verifier);
void state_load(Verifier *verifier, const State *from);

/* What one way of verifying does with a state that arrives at a pc. */
typedef bool (*FlowTo)(Verifier *verifier, const State *state, uint32_t pc);

/* Runs `at`, and lets the state flow to its handlers and to where it jumps. */
bool advance(Verifier *verifier, FlowTo flow);

/* types.c */
void types_start(Verifier *verifier);
uint32_t name_number(Verifier *verifier, Slice text);   /* which it borrows */
Type type_of_class(Verifier *verifier, uint32_t index); /* a Class entry */
Type type_of_field(Verifier *verifier, uint32_t index); /* a Utf8 with a field descriptor */
const Prototype *prototype_of(Verifier *verifier, uint32_t index);
const Name *type_load(Verifier *verifier, Type type);
bool type_may_extend(Verifier *verifier, Type sub, Type super); /* which it does not load */
bool type_fits_slowly(Verifier *verifier, Type given, Type wanted);
Type type_merge(Verifier *verifier, Type a, Type b);

static inline bool type_fits(Verifier *verifier, Type given, Type wanted)
{
    return given == wanted || wanted == T_TOP || type_fits_slowly(verifier, given, wanted);
}

/* unions.c. Names are numbers. */
uint32_t union_of(Verifier *verifier, uint32_t a, uint32_t b);
bool union_fits(Verifier *verifier, Type given, Type wanted);
/* The type itself, unless it is a union. Rejects at `pc` if missing classes leave it open. */
Type union_settle(Verifier *verifier, Type type, uint32_t pc);

/* words.c: "an int", "a java.lang.String[]". The text lives as long as the verifier. */
const char *type_words(Verifier *verifier, Type type);

/* The same for the value that ends at a slot of the stack. */
const char *stack_words(Verifier *verifier, const State *state, uint32_t slot);

/* Notes both classes in the rejection, if that is what the types are. */
bool blame_types(Verifier *verifier, Type given, Type wanted);

/* Adds to the rejection where the wrong value came from, or the frame that is lacking. */
void rejection_explain(Verifier *verifier);

/* step.c: what one instruction does to the working state. */
bool step(Verifier *verifier);
bool pop_slowly(Verifier *verifier, Type wanted);
bool overflow(Verifier *verifier, uint32_t slots);

static inline bool pop(Verifier *verifier, Type wanted)
{
    State *const state = &verifier->state;
    if (G_UNLIKELY(state->depth == 0 || state->stack[state->depth - 1] != wanted))
        return pop_slowly(verifier, wanted);
    state->depth--;
    return true;
}

static inline bool push(Verifier *verifier, Type type)
{
    State *const state = &verifier->state;
    const uint32_t depth = state->depth + 1 + is_wide(type);
    if (G_UNLIKELY(depth > verifier->code.max_stack))
        return overflow(verifier, depth);
    state->stack[depth - 1] = T_HALF;
    state->stack[state->depth] = type;
    state->depth = depth;
    return true;
}

/* The type of the top slot; T_TOP if there is none. */
static inline Type peek(const Verifier *verifier)
{
    return verifier->state.depth > 0 ? verifier->state.stack[verifier->state.depth - 1] : T_TOP;
}

/* Rejects the top of the stack. */
bool reject_top(Verifier *verifier, const char *expected, const char *fix);

/* members.c: the same for an instruction that names a field, a method or a call site. */
bool step_member(Verifier *verifier);

/* operands.c: the rules that hold wherever an instruction stands (JVMS 4.9.1). */
bool check_operands(Verifier *verifier);

/* maps.c, infer.c: the two ways through a method. */
bool verify_by_maps(Verifier *verifier);
bool verify_by_inference(Verifier *verifier);

/* The parts of inference. `rets` is needed only with subroutines. */
bool merge(Verifier *verifier, const State *state, uint32_t pc);
bool run_block(Verifier *verifier, const Instruction *first, uint32_t *rets);
bool sweep(Verifier *verifier, uint32_t *rets);
