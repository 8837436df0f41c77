/* From the outside in, as a class's captured variables are known only where it is made. */
#include "code/idioms/made_up.h"
#include "decompile/classes/classes.h"

typedef struct {
    Unit *unit;
    Declaration *here;
    uint32_t depth;
    Declarations *waiting;
} Placing;

static void rewrite(Placing placing, Tree **place);

/* What the code has in place of `this.this$0` or `this.val$x`; NULL for any other field. */
static Tree *kept_value(Unit *unit, const Tree *read)
{
    const Definition *const field = read->feature->definition;
    if (!field || !field->is_hidden || field->owner->form != FORM_CLASS || read->count == 0)
        return NULL;
    const Declaration *const owner = field->owner;
    Tree *value =
        read->feature == owner->outer_field ? tree_this(unit, read->feature->type->cls) : NULL;
    for (uint32_t i = 0; i < owner->captures.count; i++) {
        if (owner->captures.items[i].field == read->feature && owner->captures.items[i].value)
            value = tree_copy(unit, owner->captures.items[i].value);
    }
    if (!value || read->kids[0]->kind != TREE_THIS) {
        demote(unit, owner);
        return NULL;
    }
    value->origin = 0;
    tree_inherit_all(unit, value, read);
    return value;
}

/* The same for a chain of such fields. */
static Tree *kept_chain(Unit *unit, Tree *read)
{
    Tree *const object = read->count > 0 && read->kids[0]->kind == TREE_FIELD
                             ? kept_chain(unit, read->kids[0])
                             : NULL;
    if (object)
        read->kids[0] = object;
    return kept_value(unit, read);
}

static void note_captured(Tree *value, Slice field_name)
{
    Variable *const variable = tree_variable(value);
    if (!variable)
        return;
    variable->is_captured = true;
    if (!variable->name.data && made_up_name(field_name) == MADE_CAPTURE)
        variable->name = captured_name(field_name);
}

static void take_captures(Placing placing, Tree *tree, Declaration *made)
{
    const uint32_t count = made->captures.count;
    for (uint32_t i = 0; i < count && count <= tree->count; i++) {
        Capture *const capture = &made->captures.items[i];
        Tree *const value = tree->kids[tree->count - count + i];
        if (value->kind > TREE_VARIABLE || !capture->field ||
            (capture->value && !tree_equal(capture->value, value))) {
            demote(placing.unit, made);
            continue;
        }
        tree_inherit(placing.unit, tree, value);
        note_captured(value, capture->field->name);
        capture->value = value;
    }
    tree->count -= MIN(count, tree->count);
    if (!made->is_rewritten) {
        made->is_rewritten = true;
        made->depth = placing.depth + 1;
        if (made->depth > DEEPEST_BODY)
            demote(placing.unit, made);
        ADD(placing.unit, *placing.waiting, made);
    }
}

/* The instance that Java supplies unasked is that of the nearest class which has the member. */
static bool is_implied_outer(const Declaration *here, const Tree *outer, const Class *cls)
{
    for (; here && outer->kind == TREE_THIS; here = here->outer) {
        if (class_is_subclass(here->cls, cls->outer))
            return here->cls == outer->cls;
    }
    return false;
}

static void take_added_arguments(Placing placing, Tree *tree)
{
    Class *const cls = tree->feature->owner;
    const uint32_t count = MIN(class_added_arguments(cls), tree->count);
    const bool calls_super = tree->kind == TREE_CONSTRUCT && cls != placing.here->cls;
    if (count == 2 && tree->kind == TREE_CONSTRUCT && placing.here->is_flat)
        return;
    if (count == 1) {
        Tree *const outer = tree->kids[0] = without_null_check(placing.unit, tree->kids[0]);
        if (cls->nested == NESTED_MEMBER && !(tree->kind == TREE_CONSTRUCT && !calls_super) &&
            !is_implied_outer(calls_super ? placing.here->outer : placing.here, outer, cls)) {
            tree->flags |= HAS_OUTER | IS_RESOLVED;
            return;
        }
        if (outer->kind != TREE_THIS && cls->declaration)
            demote(placing.unit, cls->declaration);
    }
    for (uint32_t i = 0; i < count; i++)
        tree_inherit_all(placing.unit, tree, tree->kids[i]);
    tree_remove(tree, 0, count);
    tree->flags |= IS_RESOLVED;
}

/* Puts the arguments in the constructor's call of super. A parameter that is not passed on there
 * stands for its argument's variable. */
static bool bind_arguments(Unit *unit, const Tree *tree, const Definition *constructor, Tree *call)
{
    uint32_t next = constructor->added_first;
    for (uint32_t i = 0; i < call->count; i++) {
        Tree *const passed = without_null_check(unit, call->kids[i]);
        if (next < tree->count && tree_variable(passed) == constructor->parameters.items[next])
            call->kids[i] = tree->kids[next++];
        else
            call->kids[i] = passed->kind == TREE_FIELD     ? kept_chain(unit, passed)
                            : passed->kind < TREE_VARIABLE ? passed
                                                           : NULL;
        if (!call->kids[i]) {
            call->count = 0;
            return false;
        }
    }
    for (uint32_t i = constructor->added_first; i < tree->count; i++) {
        if (i < next ? constructor->parameters.items[i]->reads > 1
                     : tree->kids[i]->kind > TREE_VARIABLE)
            return false;
        if (i >= next) {
            note_captured(tree->kids[i], slice_of(""));
            constructor->parameters.items[i]->replacement = tree->kids[i];
        }
    }
    return constructor->added_first == 0 || tree->kids[0]->kind == TREE_THIS;
}

static void resolve_creation(Placing placing, Tree *tree);

/* `new Outer$1(a, b)` becomes the call of super in its constructor, with those arguments. */
static void place_anonymous(Placing placing, Tree *tree, Declaration *made)
{
    Unit *const unit = placing.unit;
    const Definition *const constructor = tree->feature->definition;
    Tree *const call =
        constructor && constructor->body && !constructor->problem && constructor->body->count > 0
            ? constructor->body->kids[0]
            : NULL;
    if (made->is_placed || !call || call->kind != TREE_CONSTRUCT ||
        call->feature->owner == made->cls || made->outer != placing.here ||
        class_generics(made->cls)->supertypes.count - 1 >
            (call->feature->owner == unit->library->object) ||
        tree->count < constructor->added_first || tree_contains(constructor->body, TREE_RETURN)) {
        demote(unit, made);
        return;
    }
    made->is_placed = true;
    if (!bind_arguments(unit, tree, constructor, call))
        demote(unit, made);
    if (constructor->added_first > 0)
        tree_inherit(unit, tree, tree->kids[0]);
    tree->count = 0;
    for (uint32_t i = 0; i < call->count; i++)
        tree_add(unit, tree, call->kids[i]);
    tree->feature = call->feature;
    call->count = 0;
    call->flags |= IS_IMPLICIT | IS_RESOLVED;
    resolve_creation(placing, tree);
}

static void resolve_creation(Placing placing, Tree *tree)
{
    Declaration *const made = tree->feature->owner->declaration;
    if (made && made->nested >= NESTED_LOCAL)
        take_captures(placing, tree, made);
    if (made && made->nested == NESTED_ANONYMOUS && tree->kind == TREE_NEW &&
        tree->named->cls == made->cls)
        place_anonymous(placing, tree, made);
    else if (made && made->nested == NESTED_ANONYMOUS)
        demote(placing.unit, made);
    else
        take_added_arguments(placing, tree);
    if (tree->kind == TREE_CONSTRUCT && tree->count == 0 &&
        tree->feature->owner != placing.here->cls && !placing.unit->options.shows_made_up)
        tree->flags |= IS_IMPLICIT;
}

static void rewrite_closure(Placing placing, Tree *tree)
{
    Definition *const method = open_closure(placing.unit, tree, placing.depth);
    placing.depth++;
    if (method) {
        method->is_placing = true;
        rewrite(placing, &tree->kids[0]);
        method->is_placing = false;
    } else if (tree->closure->is_lambda && tree->closure->kind == REF_NEW_INVOKE_SPECIAL) {
        Tree *const statement = tree->kids[0]->kids[0];
        resolve_creation(placing, statement->kind == TREE_RETURN ? statement->kids[0] : statement);
    }
}

static void rewrite(Placing placing, Tree **place)
{
    Tree *const tree = *place;
    for (uint32_t i = 0; i < tree->count; i++) {
        const Tree *const kid = tree->kids[i];
        rewrite(placing, &tree->kids[i]);
        if (tree->kids[i] != kid && tree_writes_kid(tree, i))
            demote(placing.unit, kid->feature->definition->owner);
    }
    Tree *const kept = tree->kind == TREE_FIELD ? kept_value(placing.unit, tree) : NULL;
    if (kept)
        *place = kept;
    else if ((tree->kind == TREE_NEW || tree->kind == TREE_CONSTRUCT) &&
             !(tree->flags & IS_RESOLVED))
        resolve_creation(placing, tree);
    else if (tree->kind == TREE_CLOSURE)
        rewrite_closure(placing, tree);
}

static bool may_be_lambda(const Definition *member)
{
    return member->feature->is_method &&
           (slice_contains(member->feature->name, slice_of("lambda")) ||
            slice_contains(member->feature->name, slice_of("$anonfun$")));
}

/* A method that might be a lambda's body waits until those that might take it have had their turn.
 */
static void rewrite_class(Placing placing)
{
    Declaration *const declaration = placing.here;
    const Definitions members = declaration->members;
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < members.count; i++) {
            Definition *const member = members.items[i];
            if (!member->body || member->is_hidden || may_be_lambda(member) != round)
                continue;
            member->is_placing = true;
            if (declaration->nested == NESTED_ANONYMOUS)
                replace_variables(placing.unit, &member->body);
            rewrite(placing, &member->body);
        }
    }
    for (uint32_t i = 0; i < declaration->classes.count; i++) {
        Declaration *const inner = declaration->classes.items[i];
        if (!inner->is_rewritten && !inner->is_hidden && inner->nested != NESTED_ANONYMOUS &&
            inner->captures.count == 0) {
            inner->is_rewritten = true;
            ADD(placing.unit, *placing.waiting, inner);
        }
    }
}

void place_bodies(Unit *unit)
{
    Declarations waiting = {0};
    unit->classes.items[0]->is_rewritten = true;
    ADD(unit, waiting, unit->classes.items[0]);
    for (uint32_t i = 0; i < waiting.count; i++)
        rewrite_class((Placing){unit, waiting.items[i], waiting.items[i]->depth, &waiting});
    for (uint32_t i = 1; i < unit->classes.count; i++) {
        const Declaration *const declaration = unit->classes.items[i];
        if (!declaration->is_rewritten && !declaration->is_hidden &&
            declaration->outer->is_rewritten)
            demote(unit, declaration);
    }
}
