/* An inner class's constructors take the instance around it first, and the variables that it
 * captures last, and keep them in fields. */
#include "code/idioms/made_up.h"
#include "decompile/classes/classes.h"

/* From this version, javac leaves out the field for an outer instance that nothing uses. */
enum { FIRST_WITHOUT_OUTER_FIELD = 63 };

/* The position of this(...) or super(...) among a constructor's statements, or their count. */
static uint32_t constructor_call_position(const Tree *body)
{
    uint32_t position = 0;
    while (position < body->count && body->kids[position]->kind != TREE_CONSTRUCT)
        position++;
    return position;
}

Tree *without_null_check(Unit *unit, Tree *tree)
{
    if (tree->kind != TREE_CALL || !(tree->flags & IS_NULL_CHECK))
        return tree;
    tree_inherit(unit, tree->kids[0], tree);
    return tree->kids[0];
}

static bool is_kept_value(const Feature *field)
{
    return !field->is_method && !(field->flags & ACC_STATIC) &&
           (made_up_name(field->name) == MADE_OUTER || made_up_name(field->name) == MADE_CAPTURE ||
            ((field->flags & ACC_SYNTHETIC) && slice_has_prefix(field->name, "$") &&
             !slice_is(field->name, "$outer")));
}

/* The position of the parameter that a statement keeps in such a field, or their count. */
static uint32_t kept_parameter(Unit *unit, const Definition *constructor, Tree *statement)
{
    const Variables parameters = constructor->parameters;
    if (statement->kind != TREE_ASSIGN || !tree_fits(statement, "(= (field this) _)") ||
        statement->kids[0]->feature->owner != constructor->feature->owner ||
        !is_kept_value(statement->kids[0]->feature))
        return parameters.count;
    const Variable *const value = tree_variable(without_null_check(unit, statement->kids[1]));
    uint32_t position = 0;
    while (position < parameters.count && parameters.items[position] != value)
        position++;
    return position;
}

/* False if it keeps them in another way than the constructors before it. */
static bool take_keeping(Unit *unit, Declaration *declaration, Definition *constructor)
{
    Tree *const body = constructor->body;
    const uint32_t count = constructor->parameters.count;
    for (uint32_t i = MIN(body->count, constructor_call_position(body) + count + 1); i-- > 0;) {
        const uint32_t position = kept_parameter(unit, constructor, body->kids[i]);
        if (position == count)
            continue;
        Feature *const field = body->kids[i]->kids[0]->feature;
        const uint32_t number = position + declaration->captures.count - count;
        if (field == declaration->outer_field ? position != 0
                                              : number >= declaration->captures.count)
            return false;
        Capture *const capture =
            field == declaration->outer_field ? NULL : &declaration->captures.items[number];
        if (capture && capture->field && capture->field != field)
            return false;
        if (capture)
            capture->field = field;
        tree_remove(body, i, 1);
    }
    return true;
}

static bool has_unkept_outer(const Declaration *declaration, const Definition *constructor)
{
    const Feature *const method = class_enclosing_method(declaration->cls);
    return declaration->cls->file->major >= FIRST_WITHOUT_OUTER_FIELD && constructor &&
           constructor->parameters.count > declaration->captures.count &&
           !(declaration->cls->flags & ACC_STATIC) &&
           constructor->parameters.items[0]->type->cls == declaration->cls->outer &&
           !(method && (method->flags & ACC_STATIC));
}

static bool replace_added(Unit *unit, const Declaration *declaration, Definition *constructor)
{
    const Variables parameters = constructor->parameters;
    constructor->added_first = class_added_arguments(declaration->cls);
    constructor->added_last = declaration->captures.count;
    if (constructor->added_first + constructor->added_last > parameters.count)
        return false;
    if (declaration->has_outer_instance)
        parameters.items[0]->replacement =
            tree_this(unit, declaration->outer_field ? declaration->outer_field->type->cls
                                                     : declaration->cls->outer);
    for (uint32_t i = 0; i < declaration->captures.count; i++) {
        Tree *const read = NODE(unit, TREE_FIELD, tree_this(unit, declaration->cls));
        read->feature = declaration->captures.items[i].field;
        read->named = &declaration->cls->raw;
        if (!read->feature)
            return false;
        parameters.items[parameters.count - declaration->captures.count + i]->replacement = read;
    }
    for (uint32_t i = 0; i < parameters.count; i++) {
        if (parameters.items[i]->replacement && parameters.items[i]->writes > 1)
            return false;
    }
    Tree *const body = constructor->body;
    if (body)
        replace_variables(unit, &constructor->body);
    for (uint32_t i = body ? constructor_call_position(body) : 0; i-- > 0;) {
        if (tree_fits(body->kids[i], "(Objects.requireNonNull this)") ||
            tree_fits(body->kids[i], "(.getClass this)"))
            tree_remove(body, i, 1);
    }
    return true;
}

static void find_kept_fields(Unit *unit, Declaration *declaration)
{
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        Definition *const member = declaration->members.items[i];
        Feature *const field = member->feature;
        const bool is_outer = made_up_name(field->name) == MADE_OUTER &&
                              field->type->kind == TYPE_CLASS && field->type->cls->declaration &&
                              !declaration->outer_field;
        if (!is_kept_value(field) || (!is_outer && declaration->nested == NESTED_MEMBER))
            continue;
        member->is_hidden = true;
        if (is_outer)
            declaration->outer_field = field;
        else
            ADD(unit, declaration->captures, ((Capture){0}));
    }
}

/* Object's constructor does nothing, so it may as well come first, where Java wants it. */
void hoist_constructor_calls(const Declaration *declaration)
{
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        const Definition *const member = declaration->members.items[i];
        Tree *const body = definition_is_constructor(member) ? member->body : NULL;
        uint32_t position = body ? constructor_call_position(body) : 0;
        if (!body || position == body->count ||
            !class_is(body->kids[position]->feature->owner, "java/lang/Object"))
            continue;
        for (; position > 0; position--)
            SWAP(Tree *, body->kids[position], body->kids[position - 1]);
    }
}

void read_inner_class(Unit *unit, Declaration *declaration)
{
    const bool is_inner = declaration->nested >= NESTED_LOCAL ||
                          (declaration->nested && class_is_inner(declaration->cls));
    if (declaration->is_flat || declaration->is_hidden ||
        (!is_inner && declaration->form != FORM_ENUM))
        return;
    if (declaration->form == FORM_CLASS) {
        find_kept_fields(unit, declaration);
        declaration->has_outer_instance =
            declaration->nested == NESTED_MEMBER || declaration->outer_field ||
            has_unkept_outer(declaration, declaration_find(declaration, "<init>"));
    }
    bool is_understood = true;
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; is_understood && i < declaration->members.count; i++) {
            Definition *const member = declaration->members.items[i];
            if (definition_is_constructor(member) && !member->is_hidden)
                is_understood = round == 1
                                    ? replace_added(unit, declaration, member)
                                    : !member->body || take_keeping(unit, declaration, member);
        }
    }
    if (!is_understood)
        demote(unit, declaration);
}
