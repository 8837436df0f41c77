#include "decompile/classes/classes.h"

static bool type_names(const Type *type, const Class *cls)
{
    if (!type || type->kind == TYPE_VARIABLE || type->kind == TYPE_CAPTURE)
        return false;
    for (const Class *at = type->cls; at && at->declaration; at = at->outer) {
        if (at == cls)
            return true;
        if (at->nested != NESTED_MEMBER)
            break;
    }
    for (uint32_t i = 0; i < type->arguments.count; i++) {
        if (type_names(type->arguments.items[i], cls))
            return true;
    }
    return type_names(type->inner, cls);
}

static bool types_name(Types types, const Class *cls)
{
    for (uint32_t i = 0; i < types.count; i++) {
        if (type_names(types.items[i], cls))
            return true;
    }
    return false;
}

static bool tree_names(const Tree *tree, const Class *cls);

static bool declaration_names(const Declaration *declaration, const Class *cls)
{
    bool names = types_name(declaration->cls->supertypes, cls);
    for (uint32_t i = 0; !names && i < declaration->members.count; i++) {
        const Definition *const member = declaration->members.items[i];
        names = !member->is_hidden && (type_names(member->feature->type, cls) ||
                                       types_name(member->feature->parameters, cls) ||
                                       (member->body && tree_names(member->body, cls)));
    }
    for (uint32_t i = 0; !names && i < declaration->classes.count; i++)
        names = declaration->classes.items[i]->nested == NESTED_MEMBER &&
                declaration_names(declaration->classes.items[i], cls);
    return names;
}

static bool node_names(const Tree *tree, const Class *cls)
{
    const Declaration *const declared = tree_declared(tree);
    return type_names(tree->kind == TREE_VARIABLE  ? tree->variable->type
                      : tree->kind == TREE_CLOSURE ? tree->closure->owner
                                                   : tree->named,
                      cls) ||
           (tree->kind == TREE_CATCH && types_name(*tree->caught, cls)) ||
           (declared && declaration_names(declared, cls));
}

static bool tree_names(const Tree *tree, const Class *cls)
{
    bool names = node_names(tree, cls);
    for (uint32_t i = 0; !names && i < tree->count; i++)
        names = tree_names(tree->kids[i], cls);
    return names;
}

/* In the innermost block that has all its uses. False if the tree has no such block. */
static bool declare_in(Unit *unit, Tree *tree, Class *cls)
{
    uint32_t first = tree->count, count = 0;
    for (uint32_t i = 0; i < tree->count && count < 2; i++) {
        if (tree_names(tree->kids[i], cls) && count++ == 0)
            first = i;
    }
    const bool is_in_header =
        tree->kind == TREE_TRY ? first == 0 : tree->kind == TREE_LOOP && first < 3;
    if (count == 1 && !node_names(tree, cls) && !is_in_header &&
        declare_in(unit, tree->kids[first], cls))
        return true;
    if (tree->kind != TREE_BLOCK)
        return false;
    Tree *const declaration = LEAF(unit, TREE_DECLARATION);
    declaration->cls = cls;
    tree_insert(unit, tree,
                count > 0 ? first : tree->count > 0 && tree->kids[0]->kind == TREE_CONSTRUCT,
                declaration);
    return true;
}

static void place_class(Unit *unit, Declaration *local)
{
    const Feature *const method = class_enclosing_method(local->cls);
    Tree *host = NULL;
    uint32_t hosts = 0;
    for (uint32_t i = 0; i < local->outer->members.count; i++) {
        const Definition *const member = local->outer->members.items[i];
        if (!member->is_hidden && member->body && tree_names(member->body, local->cls)) {
            host = member->body;
            hosts++;
        }
    }
    if (!host && method && method->definition && !method->definition->is_hidden)
        host = method->definition->body;
    local->is_placed = host && hosts < 2 && declare_in(unit, host, local->cls);
    if (!local->is_placed)
        demote(unit, local);
}

/* The blocks that kept two of one name apart have left no trace. */
static void tell_namesakes_apart(Unit *unit, Declarations locals)
{
    for (uint32_t i = locals.count; i-- > 0;) {
        Declaration *const local = locals.items[i];
        uint32_t number = 1;
        for (uint32_t k = 0; k < i; k++)
            number +=
                locals.items[k]->outer == local->outer &&
                slice_equal(locals.items[k]->name, local->name) &&
                class_enclosing_method(locals.items[k]->cls) == class_enclosing_method(local->cls);
        g_autofree char *name = g_strdup_printf("%.*s$%u", SLICE_ARGS(local->name), number);
        local->name = number > 1 ? slice_of(arena_keep(&unit->arena, name)) : local->name;
    }
}

void place_local_classes(Unit *unit)
{
    enum { MOST_LOCAL_CLASSES = 200 };
    Declarations locals = {0};
    for (uint32_t i = 0; i < unit->classes.count; i++) {
        if (unit->classes.items[i]->nested == NESTED_LOCAL)
            ADD(unit, locals, unit->classes.items[i]);
    }
    for (uint32_t i = MOST_LOCAL_CLASSES; i < locals.count; i++)
        demote(unit, locals.items[i]);
    if (locals.count <= MOST_LOCAL_CLASSES)
        tell_namesakes_apart(unit, locals);
    /* One that another names has to come before it, and so is placed after it. */
    for (uint32_t round = 0; round < 4 && locals.count <= MOST_LOCAL_CLASSES; round++) {
        for (uint32_t i = locals.count; i-- > 0;) {
            bool waits = false;
            for (uint32_t k = 0; round < 3 && !waits && k < locals.count; k++)
                waits = k != i && !locals.items[k]->is_placed &&
                        locals.items[k]->outer == locals.items[i]->outer &&
                        declaration_names(locals.items[k], locals.items[i]->cls);
            if (!locals.items[i]->is_placed && !waits)
                place_class(unit, locals.items[i]);
        }
    }
}
