/* Switches on enums, and switch expressions. */
#include "classfile/skim.h"
#include "code/idioms/made_up.h"
#include "code/idioms/switch_map.h"
#include "decompile/idioms/idioms.h"

enum { FIRST_WITH_YIELD = 58, FIRST_WITHOUT_MAP = 65 };

static Tree *constant_label(Unit *unit, Feature *constant)
{
    Tree *const label = LEAF(unit, TREE_FIELD);
    label->flags = IS_STATIC;
    label->feature = constant;
    label->type = label->named = &constant->owner->raw;
    return label;
}

static Feature *constant_by_ordinal(Class *cls, int64_t ordinal)
{
    for (uint32_t i = 0; class_summary(cls) && i < cls->summary->field_count; i++) {
        if ((cls->summary->members[i].flags & ACC_ENUM) && ordinal-- == 0)
            return class_feature(cls, i);
    }
    return NULL;
}

typedef ARENA_LIST(Feature *) Constants;

/* The constants by their numbers. */
static Constants read_switch_map(Unit *unit, const Feature *map)
{
    Constants constants = {0};
    const ClassFile *const file = class_file(map->owner);
    if (!file)
        return constants;
    SwitchMap entries = switch_map_open(file, map->name, map->is_method ? map->node : NULL);
    count_steps(unit, entries.code.length / 16);
    for (MappedConstant mapped; switch_map_next(&entries, &mapped);) {
        while (constants.count <= (uint32_t)mapped.number)
            SCRATCH_ADD(unit, constants, NULL);
        constants.items[mapped.number] = library_resolve(unit->library, &mapped.constant);
    }
    return constants;
}

static bool is_switch_map(const Tree *tree)
{
    return (tree->kind == TREE_FIELD || tree->kind == TREE_CALL) && tree->count == 0 &&
           (made_up_name(tree->feature->name) == MADE_SWITCH_MAP ||
            slice_has_prefix(tree->feature->name, "$EnumSwitchMapping$"));
}

static void find_enum_switch(Unit *unit, Tree *statement)
{
    Match match = {0};
    Tree *const selector = statement->kids[0];
    const bool is_mapped =
        tree_match(selector, "(element m o)", &match) && is_switch_map(captured(&match, 'm'));
    Tree *const ordinal = is_mapped ? captured(&match, 'o') : selector;
    if (ordinal->kind != TREE_CALL || ordinal->flags || !tree_fits(ordinal, "(.ordinal _)") ||
        ordinal->named->kind != TYPE_CLASS)
        return;
    /* Elsewhere javac would add a map, and filling that initialises the enum at another time. */
    if (!is_mapped && (unit->file->major < FIRST_WITHOUT_MAP || !ordinal->named->cls->declaration))
        return;
    const Constants map =
        is_mapped ? read_switch_map(unit, captured(&match, 'm')->feature) : (Constants){0};
    Trees labels = {0};
    for (uint32_t i = 1; i < statement->count; i++) {
        for (uint32_t k = 0; statement->kids[i]->kids[k]->kind == TREE_NUMBER; k++) {
            const int64_t key = statement->kids[i]->kids[k]->number;
            Feature *const constant = !is_mapped ? constant_by_ordinal(ordinal->named->cls, key)
                                      : key > 0 && key < map.count ? map.items[key]
                                                                   : NULL;
            if (!constant || constant->owner != ordinal->named->cls)
                return;
            SCRATCH_ADD(unit, labels, constant_label(unit, constant));
        }
    }
    if (labels.count == 0 && !is_mapped)
        return;
    for (uint32_t i = 1, used = 0; i < statement->count; i++) {
        for (uint32_t k = 0; statement->kids[i]->kids[k]->kind == TREE_NUMBER; k++)
            statement->kids[i]->kids[k] = labels.items[used++];
    }
    tree_inherit(unit, statement, ordinal);
    tree_inherit(unit, statement, selector);
    if (is_mapped)
        tree_inherit(unit, statement, captured(&match, 'm'));
    statement->kids[0] = ordinal->kids[0];
    statement->named = ordinal->named;
}

/* A switch that leaves a value on the stack. It is gone through once to check, and once to change.
 */
typedef struct {
    Unit *unit;
    Tree *statement;
    Variable *result;

    uint32_t yields;
    bool changes, has_failed;
} Yielding;

static bool is_own_break(const Yielding *yielding, const Tree *tree)
{
    return tree->kind == TREE_BREAK && tree->target == yielding->statement;
}

/* `leaves` says that the end of the tree is followed by the switch's end. */
static void yield_in(Yielding *yielding, Tree *tree, bool leaves);

static void yield_in_list(Yielding *yielding, Tree *block, bool leaves)
{
    for (uint32_t i = 0; i < block->count; i++) {
        const bool is_last = i + 1 == block->count;
        if (is_own_break(yielding, block->kids[i])) {
            yielding->has_failed |= i == 0;
            block->count -= yielding->changes;
            return;
        }
        yield_in(yielding, block->kids[i],
                 is_last ? leaves : is_own_break(yielding, block->kids[i + 1]));
    }
    yielding->has_failed |= leaves && (block->count == 0 || block->breaks > 0);
}

static void yield_in(Yielding *yielding, Tree *tree, bool leaves)
{
    const TreeKind kind = tree->kind;
    count_steps(yielding->unit, 1);
    if (leaves && tree_assigned(tree) && tree_assigned(tree) == yielding->result) {
        yielding->yields++;
        if (yielding->changes)
            *tree = (Tree){TREE_YIELD, .kids = tree->kids + 1, .count = 1, .room = 1,
                           .height = tree->height};
    } else if (kind == TREE_BREAK || kind == TREE_CONTINUE || kind == TREE_RETURN) {
        yielding->has_failed |= kind == TREE_RETURN || !tree->target->label;
    } else if (kind < TREE_BLOCK) {
        yielding->has_failed |= leaves;
    } else {
        const bool passes_on =
            kind == TREE_IF || kind == TREE_TRY || kind == TREE_CATCH || kind == TREE_SYNCHRONIZED;
        yielding->has_failed |= leaves && !passes_on && kind != TREE_BLOCK && tree_completes(tree);
        /* Meanwhile, a label marks the statements that jumps may leave. */
        tree->label = 1;
        if (kind == TREE_BLOCK)
            yield_in_list(yielding, tree, leaves);
        for (uint32_t i = 1; kind != TREE_BLOCK && i < tree->count; i++)
            yield_in(yielding, tree->kids[i],
                     leaves && passes_on && tree->kids[i]->kind != TREE_FINALLY);
        if (kind == TREE_FINALLY)
            yield_in(yielding, tree->kids[0], false);
        tree->label = 0;
    }
}

static void yield_in_cases(Yielding *yielding)
{
    const Tree *const statement = yielding->statement;
    for (uint32_t i = 1; i < statement->count; i++)
        yield_in(yielding, tree_last(statement->kids[i]), i + 1 == statement->count);
}

static Variable *find_result(const Tree *tree)
{
    Variable *result = tree_assigned(tree);
    if (result)
        return result->role == ROLE_TEMPORARY ? result : NULL;
    for (uint32_t i = tree->count; tree->kind >= TREE_BLOCK && !result && i-- > 0;)
        result = tree->kids[i]->kind >= TREE_BLOCK || tree->kind == TREE_BLOCK
                     ? find_result(tree->kids[i])
                     : NULL;
    return result;
}

static bool has_default(const Tree *statement)
{
    if (statement->flags & IS_TYPED)
        return true;
    for (uint32_t i = 1; i < statement->count; i++) {
        if (statement->kids[i]->kids[statement->kids[i]->count - 2]->kind == TREE_DEFAULT)
            return true;
    }
    return false;
}

void find_switch_forms(Unit *unit, Tree *block, const uint32_t *position)
{
    Tree *const statement = block->kids[*position];
    if (!(statement->flags & IS_TYPED))
        find_enum_switch(unit, statement);
    Yielding yielding = {unit, statement,
                         unit->file->major >= FIRST_WITH_YIELD ? find_result(statement) : NULL};
    if (!yielding.result || !has_default(statement) || statement->height >= DEEPEST_EXPRESSION)
        return;
    yield_in_cases(&yielding);
    if (yielding.has_failed || yielding.yields != yielding.result->writes)
        return;
    yielding.changes = true;
    yield_in_cases(&yielding);
    statement->flags |= IS_EXPRESSION;
    statement->breaks = yielding.result->writes = 0;
    statement->type =
        yielding.result->letter == 'A' ? NULL : type_primitive(yielding.result->letter);
    block->kids[*position] = tree_assign(unit, yielding.result, statement);
}
