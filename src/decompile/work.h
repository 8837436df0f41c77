/* The inside of a Unit, and what all passes do with trees. */
#pragma once

#include "decompile/types/types.h"
#include "decompile/unit.h"

#include <setjmp.h>

struct Unit {
    Arena arena;
    Arena scratch; /* for what no tree points at; it is emptied before each method */
    Library *library;
    bool owns_library;
    DecompileOptions options;
    Declarations classes;
    ARENA_LIST(uint32_t) heirs; /* by origin */
    uint32_t stamp, numbered;
    GPtrArray *demoted; /* the Classes that are to be flat; it outlasts an attempt at the unit */
    Classes spelt;      /* the top-level ones that have their simple names */
    uint64_t assignment_steps;
    uint32_t repeats; /* of a lambda's body that stands in several places */

    /* Of the method at hand. All its memory is in arenas, so it can be left by a jump. */
    Definition *method;
    const ClassFile *file;
    bool has_names;      /* it has a LocalVariableTable */
    bool inlines_locals; /* any that is read once, as if it were a temporary */
    uint64_t steps_left;
    jmp_buf *escape;
};

/* Leaves the method as instructions. `reason` lives as long as the unit. */
_Noreturn void give_up(Unit *unit, const char *reason);

static inline void count_steps(Unit *unit, uint64_t steps)
{
    if (unit->steps_left < steps)
        give_up(unit, "it is past the limit on the work for one method");
    unit->steps_left -= steps;
}

/* The set that `item` is in, where each has a parent and a set's root is its own. */
static inline uint32_t set_root(uint32_t *parents, uint32_t item)
{
    for (; parents[item] != item; item = parents[item])
        parents[item] = parents[parents[item]];
    return item;
}

static inline uint32_t new_stamp(Unit *unit)
{
    return ++unit->stamp;
}

#define SWAP(type, a, b)                                                                           \
    do {                                                                                           \
        type swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

#define REVERSE(type, items, count)                                                                \
    for (uint32_t low = 0; low < (count) / 2; low++)                                               \
    SWAP(type, (items)[low], (items)[(count)-1 - low])

#define ADD(unit, list, value) ARENA_ADD(&(unit)->arena, list, value)
#define NEW(unit, type) ARENA_NEW0(&(unit)->arena, type, 1)
#define SCRATCH_ADD(unit, list, value) ARENA_ADD(&(unit)->scratch, list, value)
#define SCRATCH_NEW(unit, type, count) ARENA_NEW0(&(unit)->scratch, type, count)

/* tree.c */

Tree *tree_make(Unit *unit, TreeKind kind, Tree *const *kids, uint32_t count);
#define LEAF(unit, kind) tree_make(unit, kind, NULL, 0)
#define NODE(unit, kind, ...)                                                                      \
    tree_make(unit, kind, (Tree *[]){__VA_ARGS__}, sizeof((Tree *[]){__VA_ARGS__}) / sizeof(Tree *))

void tree_add(Unit *unit, Tree *tree, Tree *kid);
void tree_insert(Unit *unit, Tree *tree, uint32_t position, Tree *kid);
void tree_remove(Tree *tree, uint32_t position, uint32_t count);

Variable *variable_new(Unit *unit, VariableRole role, char letter);
Tree *tree_read(Unit *unit, Variable *variable);
Tree *tree_assign(Unit *unit, Variable *variable, Tree *value);
Tree *tree_number(Unit *unit, char letter, int64_t number);
Tree *tree_default_value(Unit *unit, const Type *type);
Tree *tree_binary(Unit *unit, Operator op, Tree *left, Tree *right);
Tree *tree_cast(Unit *unit, const Type *type, Tree *operand);
/* A value that is turned into text, and has to count as that type there. */
Tree *tree_operand_of_type(Unit *unit, Tree *operand, const Type *type);
Tree *tree_this(Unit *unit, Class *cls);
Tree *tree_jump(Unit *unit, TreeKind kind, Tree *target);
Tree *tree_if(Unit *unit, Tree *condition, Tree *statement);

/* A call of a static method, or `new` for <init>. The caller adds the arguments. */
Tree *tree_invoke(Unit *unit, const char *owner, const char *name, const char *descriptor);

/* The opposite of a condition, which it uses up. */
Tree *tree_negate(Unit *unit, Tree *condition);

/* One that has the same kids; and one of a whole expression. */
Tree *tree_copy_node(Unit *unit, const Tree *tree);
Tree *tree_copy(Unit *unit, const Tree *tree);

/* Puts each variable's replacement in its place. */
void replace_variables(Unit *unit, Tree **place);

/* Whether two nodes are the same but for their kids, and with those. */
bool tree_is_alike(const Tree *a, const Tree *b);
bool tree_equal(const Tree *a, const Tree *b);

/* The kind of value that the JVM has for a type: I, J, F, D or A. */
char letter_of(const Type *type);

/* facts.c */

/* Whether a node itself, its kids aside, neither throws nor has an effect nor reads the heap. */
bool tree_is_quiet(const Tree *tree);
bool tree_is_pure(const Tree *tree);
bool tree_can_throw(const Tree *tree);

/* Whether Java would take it for a constant expression. */
bool tree_is_constant(const Tree *tree);

/* Whether it is a call such as Integer.valueOf(int), or such as Integer.intValue(). */
bool tree_is_boxing(const Tree *tree);
bool tree_is_unboxing(const Tree *tree);

/* Whether it reads $assertionsDisabled. */
bool tree_is_assert_flag(const Tree *tree);
/* Whether Java lets it stand as a statement. */
bool tree_can_stand_alone(const Tree *tree);

/* The variable that a plain assignment sets, or NULL. */
Variable *tree_assigned(const Tree *statement);

/* Whether kid `position` is a place that is written; and if so, whether it is read too. */
bool tree_writes_kid(const Tree *tree, uint32_t position);
bool tree_updates(const Tree *tree);

uint32_t tree_count_uses(const Tree *tree, const Variable *variable);
bool tree_sets(const Tree *tree, const Variable *variable);
bool tree_contains(const Tree *tree, TreeKind kind);

/* Counts the reads and writes of each variable afresh, over all trees that come with one stamp. */
void tree_count_variables(Tree *tree, uint32_t stamp);

/* Takes a tree that is dropped out of those counts, and out of those of jumps. */
void tree_forget(const Tree *tree);

/* Gives the instructions of a node, or of a whole tree, to the tree that has taken its place. */
void tree_inherit(Unit *unit, Tree *heir, const Tree *gone);
void tree_inherit_all(Unit *unit, Tree *heir, const Tree *gone);

/* The source line of its instruction in the method at hand, or 0. */
uint32_t tree_line(const Unit *unit, const Tree *tree);

/* match.c: patterns such as "(= X (.next I))".
 *
 *   (NAME kid...)  a node. NAME is a kind from trees.def, an operator, `.name` for a call or a
 *                  field, or `Owner.name` with the simple name of a class of the JDK
 *   ...            any more kids
 *   a              captures any tree. A letter that has captured must be equal again
 *   A              the same for a VARIABLE
 *   _              anything
 *   null           any node of that kind
 *   7              that number
 */
typedef struct {
    Tree *captured['z' - 'A' + 1];
} Match;

/* Adds to the captures, which start as zeros. `tree` may be NULL. */
bool tree_match(Tree *tree, const char *pattern, Match *match);

static inline Tree *captured(const Match *match, char letter)
{
    return match->captured[letter - 'A'];
}

static inline Variable *captured_variable(const Match *match, char letter)
{
    return captured(match, letter)->variable;
}

static inline bool tree_fits(Tree *tree, const char *pattern)
{
    return tree_match(tree, pattern, &(Match){0});
}

/* Whether the statements of a block from `first` on start with those of a pattern such as "a b". */
bool tree_match_run(const Tree *block, uint32_t first, const char *pattern, Match *match);
