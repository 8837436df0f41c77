#include "decompile/imports.h"

#include "classfile/names.h"
#include "decompile/work.h"

#include <stdlib.h>

/* What a name means where it means no class. */
static const Class TYPE_VARIABLE_FOUND;

Class *class_written_outer(Class *cls)
{
    if (cls->declaration)
        return cls->declaration->nested == NESTED_MEMBER ? cls->declaration->outer->cls : NULL;
    return class_nested(cls)->nested == NESTED_MEMBER ? cls->outer : NULL;
}

Slice class_written_name(Class *cls)
{
    if (cls->declaration)
        return cls->declaration->name;
    return class_nested(cls)->nested == NESTED_MEMBER ? cls->simple_name
                                                      : slice_tail(cls->name, '/');
}

NameScope unit_enter(Unit *unit, const Declaration *body, const Declaration *header,
                     const Feature *method)
{
    return (NameScope){body, header, method, ++unit->library->scopes};
}

static bool has_variable(Types variables, Slice name)
{
    for (uint32_t i = 0; i < variables.count; i++) {
        if (slice_equal(variables.items[i]->name, name))
            return true;
    }
    return false;
}

/* One that several supertypes have, or that may not be inherited, means none of them. */
static const Class *inherited_class(Class *heir, Slice name)
{
    const Class *found = NULL;
    const Classes ancestors = class_ancestors(heir);
    for (uint32_t i = 1; i < ancestors.count; i++) {
        const MemberClass *const member = class_find_member_class(ancestors.items[i], name);
        if (!member)
            continue;
        const bool is_inherited =
            member->flags & (ACC_PUBLIC | ACC_PROTECTED) ||
            (!(member->flags & ACC_PRIVATE) &&
             slice_equal(name_package(member->cls->name), name_package(heir->name)));
        found = found || !is_inherited ? &TYPE_VARIABLE_FOUND : member->cls;
    }
    return found;
}

/* A local class is taken to be in scope all through the class around it. */
static const Class *found_in_body(const Declaration *body, Slice name)
{
    const Class *found = NULL;
    for (uint32_t i = 0; i < body->classes.count; i++) {
        if (body->classes.items[i]->nested != NESTED_ANONYMOUS &&
            (!found || body->classes.items[i]->nested == NESTED_LOCAL) &&
            slice_equal(body->classes.items[i]->name, name))
            found = body->classes.items[i]->cls;
    }
    if (has_variable(body->cls->parameters, name))
        return &TYPE_VARIABLE_FOUND;
    found = found ? found : inherited_class(body->cls, name);
    const Feature *const method = found ? NULL : class_enclosing_method(body->cls);
    return method && has_variable(method->type_parameters, name) ? &TYPE_VARIABLE_FOUND : found;
}

static const Class *found_in_scope(const NameScope *scope, Slice name)
{
    if ((scope->method && has_variable(scope->method->type_parameters, name)) ||
        (scope->header && has_variable(scope->header->cls->parameters, name)))
        return &TYPE_VARIABLE_FOUND;
    const Class *found = NULL;
    for (const Declaration *body = scope->body; body && !found; body = body->outer)
        found = found_in_body(body, name);
    return found;
}

static bool package_has(Unit *unit, Slice package, Slice name)
{
    uint8_t *const text = arena_alloc(&unit->scratch, package.length + 1 + name.length);
    memcpy(text, package.data, package.length);
    text[package.length] = '/';
    memcpy(text + package.length + 1, name.data, name.length);
    return library_has(unit->library,
                       package.length ? (Slice){text, package.length + 1 + name.length} : name);
}

/* The classes that need no import keep their names, whether or not the text uses them. */
static bool claim_name(Unit *unit, Class *cls, Slice name)
{
    const Declaration *const top = unit_top(unit);
    if (slice_equal(name, top->name))
        return cls == top->cls;
    for (uint32_t i = 0; i < unit->spelt.count; i++) {
        if (unit->spelt.items[i] == cls ||
            slice_equal(class_written_name(unit->spelt.items[i]), name))
            return unit->spelt.items[i] == cls;
    }
    const Slice own = name_package(top->cls->name), package = name_package(cls->name);
    if (!slice_equal(package, own) &&
        (package_has(unit, own, name) ||
         (!slice_is(package, "java/lang") && package_has(unit, slice_of("java/lang"), name))))
        return false;
    enum { MOST_SIMPLE_NAMES = 2000 };
    if (unit->spelt.count == MOST_SIMPLE_NAMES)
        return false;
    ADD(unit, unit->spelt, cls);
    return true;
}

static Spelling spelling_of(Unit *unit, const NameScope *scope, Class *cls)
{
    const Slice name = class_written_name(cls);
    if (cls->declaration && cls->declaration->nested >= NESTED_LOCAL)
        return SPELT_SIMPLY;
    const Class *const found = found_in_scope(scope, name);
    if (found == cls)
        return SPELT_SIMPLY;
    if (class_written_outer(cls))
        return SPELT_AFTER_OUTER;
    return !found && claim_name(unit, cls, name) ? SPELT_SIMPLY : SPELT_IN_FULL;
}

Spelling unit_spell(Unit *unit, const NameScope *scope, Class *cls)
{
    if (cls->spelt_in != scope->stamp) {
        cls->spelling = (uint8_t)spelling_of(unit, scope, cls);
        cls->spelt_in = scope->stamp;
    }
    return cls->spelling;
}

bool unit_implies_outer(Unit *unit, const NameScope *scope, const Type *type)
{
    for (const Declaration *body = scope->body; body; body = body->outer) {
        const Type *const outer = type_as_super(unit->library, body->cls->own, type->cls->outer);
        if (outer)
            return type->inner ? type_equal(outer, type->inner) : !type_has_arguments(outer);
    }
    return false;
}

const Type *unit_written_type(Unit *unit, const Type *type)
{
    return type_written(unit->library, type);
}

const Type *unit_described_type(Unit *unit, Slice descriptor)
{
    return type_of_descriptor(unit->library, descriptor);
}

Class *unit_class(Unit *unit, Slice name)
{
    return library_class(unit->library, name);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp((const char *)(*(Class *const *)first)->name.data,
                  (const char *)(*(Class *const *)second)->name.data);
}

Classes unit_imports(Unit *unit)
{
    Classes imports = {0};
    const Slice own = name_package(unit_top(unit)->cls->name);
    for (uint32_t i = 0; i < unit->spelt.count; i++) {
        const Slice package = name_package(unit->spelt.items[i]->name);
        if (package.length > 0 && !slice_equal(package, own) && !slice_is(package, "java/lang"))
            ADD(unit, imports, unit->spelt.items[i]);
    }
    if (imports.count > 1)
        qsort(imports.items, imports.count, sizeof *imports.items, compare_names);
    return imports;
}
