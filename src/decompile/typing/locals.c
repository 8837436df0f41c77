/* The JVM has one kind of int and one of reference, and a class may have no table that tells more.
 */
#include "decompile/typing/typing.h"

enum {
    FITS_BOOLEAN = 1,
    FITS_BYTE = 2,
    FITS_SHORT = 4,
    FITS_CHAR = 8,
    FITS_INT = 16,
    FITS_ALL = 31
};
enum { MOST_ROUNDS = 24 };

typedef struct {
    Typing *typing;
    Trees settings; /* the ASSIGNs, STEPs and EACHes */
    Variables untyped;
    uint32_t stamp;
    bool has_changed;
} Locals;

static const Type *guess_common(Typing *typing, const Type *a, const Type *b)
{
    return a && b && type_is_reference(a)
               ? type_erase(typing->library, type_common(typing->library, a, b))
           : a ? a
               : b;
}

static const Type *guess_yields(Typing *typing, const Tree *tree)
{
    const Type *type = tree->kind == TREE_YIELD ? type_guess(typing, tree->kids[0]) : NULL;
    for (uint32_t i = 0; tree->kind != TREE_YIELD && i < tree->count; i++) {
        if (tree->kids[i]->kind >= TREE_BLOCK && !(tree->kids[i]->flags & IS_EXPRESSION))
            type = guess_common(typing, type, guess_yields(typing, tree->kids[i]));
    }
    return type;
}

const Type *type_guess(Typing *typing, const Tree *tree)
{
    const Type *type = tree->type;
    if (tree->kind == TREE_VARIABLE) {
        type = tree->variable->type            ? tree->variable->type
               : tree->variable->letter == 'A' ? tree->variable->guess
                                               : type;
    } else if (tree->kind == TREE_ELEMENT) {
        const Type *const array = type_guess(typing, tree->kids[0]);
        type = array && array->kind == TYPE_ARRAY ? array->inner : type ? type : array;
    } else if (tree->kind == TREE_ASSIGN || tree->kind == TREE_STEP ||
               (tree->flags & IS_NULL_CHECK)) {
        type = type_guess(typing, tree->kids[0]);
    } else if (tree->kind == TREE_CHOICE && letter_of(type) == 'A') {
        type = guess_common(typing, type_guess(typing, tree->kids[1]),
                            type_guess(typing, tree->kids[2]));
    } else if (tree->kind == TREE_SWITCH && letter_of(type) == 'A') {
        type = guess_yields(typing, tree);
    }
    return type ? type_erase(typing->library, type) : NULL;
}

static uint8_t bit_of(const Type *type)
{
    const char *const letter =
        type && !type_is_reference(type) ? strchr("ZBSC", type->letter) : NULL;
    return !letter          ? FITS_INT
           : *letter == 'Z' ? FITS_BOOLEAN
           : *letter == 'B' ? FITS_BYTE
           : *letter == 'S' ? FITS_SHORT
                            : FITS_CHAR;
}

static uint8_t type_fits(const Type *type)
{
    const uint8_t bit = bit_of(type);
    return bit == FITS_BOOLEAN ? bit : bit | FITS_INT | (bit == FITS_BYTE ? FITS_SHORT : 0);
}

static uint8_t value_fits(Typing *typing, const Tree *tree)
{
    const int64_t number = tree->number;
    if (tree->kind == TREE_NUMBER && !type_is_primitive(tree->type, 'Z'))
        return FITS_INT | (number == 0 || number == 1 ? FITS_BOOLEAN : 0) |
               (number == (int8_t)number ? FITS_BYTE : 0) |
               (number == (int16_t)number ? FITS_SHORT : 0) |
               (number == (uint16_t)number ? FITS_CHAR : 0);
    if (tree->kind == TREE_VARIABLE && !tree->variable->type)
        return tree->variable->fits;
    if (tree->kind == TREE_ASSIGN || tree->kind == TREE_YIELD)
        return value_fits(typing, tree->kids[0]);
    if (tree->kind == TREE_CHOICE)
        return value_fits(typing, tree->kids[1]) & value_fits(typing, tree->kids[2]);
    if (tree->kind == TREE_BINARY && operator_is_bitwise(tree->op))
        return value_fits(typing, tree->kids[0]) & value_fits(typing, tree->kids[1]) &
               (FITS_BOOLEAN | FITS_INT);
    if (tree->kind < TREE_BLOCK)
        return type_fits(type_guess(typing, tree));
    uint8_t fits = FITS_ALL;
    for (uint32_t i = 0; i < tree->count; i++) {
        if (tree->kids[i]->kind >= TREE_BLOCK && !(tree->kids[i]->flags & IS_EXPRESSION))
            fits &= value_fits(typing, tree->kids[i]);
    }
    return fits;
}

static void ask(Locals *locals, const Tree *tree, uint8_t bits)
{
    Variable *const variable = tree_variable(tree->kind == TREE_ASSIGN ? tree->kids[0] : tree);
    if (variable && !variable->type && (bits & ~variable->asked)) {
        variable->asked |= bits;
        locals->has_changed = true;
    }
    for (uint32_t i = tree->kind == TREE_CHOICE; i < tree->count; i++) {
        if (tree->kind == TREE_CHOICE ||
            (tree->kind == TREE_BINARY && operator_is_bitwise(tree->op)))
            ask(locals, tree->kids[i], bits);
    }
}

/* What the context of each operand would have it be. */
static void ask_of_kids(Locals *locals, const Tree *tree, const Type *result)
{
    const TreeKind kind = tree->kind;
    const bool calls = kind >= TREE_CALL && kind <= TREE_NEW;
    for (uint32_t i = 0; i < tree->count; i++) {
        const Tree *const kid = tree->kids[i];
        if (letter_of(kid->type) != 'I' || kind == TREE_BLOCK || kind == TREE_CHOICE ||
            kind == TREE_YIELD || kind == TREE_IF || kind == TREE_LOOP ||
            (kind == TREE_BINARY && operator_is_bitwise(tree->op)))
            continue;
        const Types parameters = calls ? tree->feature->parameters : (Types){0};
        const uint32_t from_end =
            tree->count - i +
            (calls && tree->feature->definition ? tree->feature->definition->added_last : 0);
        if (operator_tests_equality(tree->op) ||
            (kind == TREE_ASSIGN && (!tree->op || operator_is_bitwise(tree->op)))) {
            const uint8_t other = value_fits(locals->typing, tree->kids[!i]);
            const Variable *const copy = tree_variable(tree->kids[0]);
            if (kind == TREE_ASSIGN && i == 1)
                ask(locals, kid,
                    copy && !copy->type ? copy->asked
                                        : bit_of(type_guess(locals->typing, tree->kids[0])));
            else if (!(other & FITS_INT) || (!(other & FITS_BOOLEAN) && kind != TREE_ASSIGN))
                ask(locals, kid, other & FITS_INT ? FITS_INT : FITS_BOOLEAN);
        } else {
            ask(locals, kid,
                bit_of(from_end <= parameters.count ? parameters.items[parameters.count - from_end]
                       : kind == TREE_RETURN        ? result
                       : kind == TREE_ARRAY         ? tree->named->inner
                       : tree->flags & IS_IMPLICIT  ? tree->named
                                                    : NULL));
        }
    }
    for (uint32_t i = 0; i < tree->count; i++)
        ask_of_kids(locals, tree->kids[i], kind == TREE_CLOSURE ? tree->closure->result : result);
}

static Variable *set_by(const Tree *setting)
{
    return tree_variable(setting->kids[setting->kind == TREE_EACH]);
}

static void gather(Locals *locals, Tree *tree)
{
    Unit *const unit = locals->typing->unit;
    for (uint32_t i = 0; i < tree->count; i++)
        gather(locals, tree->kids[i]);
    Variable *const variable = tree_variable(tree);
    if ((tree->kind == TREE_ASSIGN || tree->kind == TREE_STEP || tree->kind == TREE_EACH) &&
        set_by(tree))
        SCRATCH_ADD(unit, locals->settings, tree);
    if (!variable || variable->stamp == locals->stamp)
        return;
    variable->stamp = locals->stamp;
    Slice signature = variable->signature;
    const Type *const generic =
        type_read(unit->library, &unit->arena, &signature, locals->typing->scope);
    if (generic && variable->role != ROLE_PARAMETER &&
        type_equal(type_erase(unit->library, generic), variable->type))
        variable->type = generic;
    if (!variable->type && variable->letter != 'A' && variable->letter != 'I')
        variable->type = type_primitive(variable->letter);
    if (!variable->type)
        SCRATCH_ADD(unit, locals->untyped, variable);
    variable->fits = FITS_ALL;
}

static const Type *guess_set(Typing *typing, const Tree *setting)
{
    if (setting->kind != TREE_EACH)
        return setting->op ? &typing->library->string->raw : type_guess(typing, setting->kids[1]);
    if (setting->named)
        return set_by(setting)->letter == 'A' ? setting->named : type_unboxed(setting->named);
    const Type *const array = type_guess(typing, setting->kids[0]);
    return array && array->kind == TYPE_ARRAY ? array->inner : NULL;
}

static void follow_settings(Locals *locals, char letter)
{
    Typing *const typing = locals->typing;
    for (uint32_t i = 0; i < locals->settings.count; i++) {
        const Tree *const setting = locals->settings.items[i];
        Variable *const variable = set_by(setting);
        if (variable->type || variable->letter != letter)
            continue;
        const Variable before = *variable;
        if (letter == 'A')
            variable->guess = guess_common(typing, variable->guess, guess_set(typing, setting));
        else if (setting->kind == TREE_EACH)
            variable->fits &= type_fits(guess_set(typing, setting));
        else
            variable->fits &= !setting->op ? value_fits(typing, setting->kids[1])
                              : operator_is_bitwise(setting->op)
                                  ? value_fits(typing, setting->kids[1]) & (FITS_BOOLEAN | FITS_INT)
                                  : FITS_INT;
        locals->has_changed |=
            variable->fits != before.fits || !type_equal(variable->guess, before.guess);
    }
}

static char choose_letter(const Variable *variable)
{
    const uint8_t fits = variable->fits, asked = variable->asked;
    if ((fits & FITS_BOOLEAN) && (!(fits & FITS_INT) || (asked & FITS_BOOLEAN) || !asked))
        return 'Z';
    const bool is_from_char = (fits & FITS_CHAR) && !(fits & (FITS_SHORT | FITS_BYTE));
    if (fits & asked & (FITS_CHAR | FITS_BYTE | FITS_SHORT))
        return (char)(fits & asked & FITS_BYTE ? 'B' : fits & asked & FITS_CHAR ? 'C' : 'S');
    if (variable->value && variable->value->kind == TREE_NUMBER)
        return 'I';
    return (char)(is_from_char ? 'C' : (fits & FITS_BYTE) && !(fits & FITS_CHAR) ? 'B' : 'I');
}

/* Whether a value, or one of those that it chooses among, is surely not of a class. */
static bool breaks_type(Typing *typing, const Tree *value, const Type *type)
{
    if (value->kind == TREE_CHOICE)
        return breaks_type(typing, value->kids[1], type) ||
               breaks_type(typing, value->kids[2], type);
    const Variable *const variable = tree_variable(value);
    const Type *const guess =
        value->kind == TREE_SWITCH || (variable && !variable->type && variable->writes > 1)
            ? NULL
            : type_guess(typing, value);
    const bool is_interface =
        type->kind == TYPE_CLASS && (class_nested(type->cls)->flags & ACC_INTERFACE);
    return guess && !is_interface && type_cannot_be(typing->library, guess, type);
}

/* Code may keep anything in a slot, whatever a table or a descriptor says. */
static void distrust_types(Locals *locals, Definition *method)
{
    Typing *const typing = locals->typing;
    Unit *const unit = typing->unit;
    for (uint32_t i = 0; i < locals->settings.count; i++) {
        const Tree *const setting = locals->settings.items[i];
        Variable *const variable = tree_assigned(setting);
        if (!variable || variable->letter != 'A' || !variable->type ||
            !breaks_type(typing, setting->kids[1], type_erase(typing->library, variable->type)))
            continue;
        for (uint32_t k = 0; k < method->parameters.count; k++) {
            if (method->parameters.items[k] != variable)
                continue;
            Variable *const given = method->parameters.items[k] = NEW(unit, Variable);
            *given = *variable;
            variable->role = ROLE_LOCAL;
            tree_insert(unit, method->body, 0, tree_assign(unit, variable, tree_read(unit, given)));
        }
        if (variable->role != ROLE_PARAMETER)
            variable->type = &typing->library->object->raw;
    }
}

void type_locals(Typing *typing, Definition *method)
{
    Locals locals = {typing, .stamp = new_stamp(typing->unit)};
    gather(&locals, method->body);
    for (const char *letter = "AI?"; *letter && locals.untyped.count > 0; letter++) {
        locals.has_changed = true;
        for (uint32_t round = 0; locals.has_changed && round < MOST_ROUNDS; round++) {
            locals.has_changed = false;
            if (*letter == '?')
                ask_of_kids(&locals, method->body, method->feature->type);
            else
                follow_settings(&locals, *letter);
        }
        for (uint32_t i = 0; locals.has_changed && i < locals.untyped.count; i++) {
            locals.untyped.items[i]->guess = &typing->library->object->raw;
            locals.untyped.items[i]->fits = FITS_INT;
        }
    }
    for (uint32_t i = 0; i < locals.untyped.count; i++) {
        Variable *const variable = locals.untyped.items[i];
        if (variable->letter == 'I')
            variable->type = type_primitive(choose_letter(variable));
    }
    distrust_types(&locals, method);
}
