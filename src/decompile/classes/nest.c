/* Which classes a unit has, and which of their members are the compiler's. */
#include "classfile/format.h"
#include "decompile/classes/classes.h"
#include "decompile/method.h"

void demote(Unit *unit, const Declaration *declaration)
{
    if (!declaration->is_flat && !g_ptr_array_find(unit->demoted, declaration->cls, NULL))
        g_ptr_array_add(unit->demoted, declaration->cls);
}

Definition *declaration_find(const Declaration *declaration, const char *name)
{
    for (uint32_t i = declaration->members.count; i-- > 0;) {
        const Feature *const feature = declaration->members.items[i]->feature;
        if (feature->is_method && slice_is(feature->name, name))
            return declaration->members.items[i];
    }
    return NULL;
}

/* Itself, or a bridge to it, has the descriptor of the other. */
bool definition_overrides(const Definition *method)
{
    const Feature *const feature = method->feature;
    const Summary *const own = feature->owner->summary;
    if ((feature->flags & (ACC_STATIC | ACC_PRIVATE)) || definition_is_constructor(method))
        return false;
    const Classes ancestors = class_ancestors(feature->owner);
    const SummaryMember *const first = summary_member(own, true, feature->name, (Slice){NULL, 0});
    uint32_t written = 0;
    for (const SummaryMember *at = first; at; at = summary_next_overload(at))
        written += !(at->flags & ACC_BRIDGE);
    for (const SummaryMember *at = first; at; at = summary_next_overload(at)) {
        const Definition *const other = class_feature(feature->owner, at->index)->definition;
        if (other != method && !(written == 1 && other && other->is_hidden &&
                                 other->feature->parameters.count == feature->parameters.count))
            continue;
        for (uint32_t i = 1; i < ancestors.count; i++) {
            const Summary *const type = class_summary(ancestors.items[i]);
            const SummaryMember *const above =
                type ? summary_member(type, true, feature->name, member_descriptor(at)) : NULL;
            if (above && !(above->flags & (ACC_STATIC | ACC_PRIVATE | ACC_SYNTHETIC)) &&
                ((above->flags & ACC_PUBLIC) ||
                 (!summary_is_interface(own) &&
                  ((above->flags & ACC_PROTECTED) || summary_same_package(type, own)))))
                return true;
        }
    }
    return false;
}

static ClassForm form_of(const Declaration *declaration)
{
    const ClassFile *const file = declaration->cls->file;
    if (file->access_flags & ACC_INTERFACE)
        return file->access_flags & ACC_ANNOTATION ? FORM_ANNOTATION : FORM_INTERFACE;
    const char *const kind = declaration->is_flat ? "class" : class_kind(file);
    if (g_str_equal(kind, "record") && node_attribute(file, class_root(file), F_RECORD))
        return FORM_RECORD;
    return g_str_equal(kind, "enum") ? FORM_ENUM : FORM_CLASS;
}

static void define_members(Unit *unit, Declaration *declaration)
{
    Class *const cls = declaration->cls;
    for (uint32_t i = 0; i < cls->summary->member_count; i++) {
        Feature *const feature = class_feature(cls, i);
        if (!feature->node)
            continue;
        Definition *const definition = feature->definition = NEW(unit, Definition);
        *definition = (Definition){feature, declaration, unit->numbered++};
        if (!unit->options.shows_made_up && !declaration->problem) {
            definition->is_hidden = feature->is_method && method_is_remade(declaration, feature);
            definition->is_optional = member_is_helper(feature);
        }
        if (feature->is_method)
            method_prepare(unit, definition);
        ADD(unit, declaration->members, definition);
    }
}

static void borrow(Unit *unit, Types *all, Types more)
{
    for (uint32_t i = 0; i < more.count; i++) {
        bool is_hidden = false;
        for (uint32_t k = 0; k < all->count; k++)
            is_hidden |= slice_equal(all->items[k]->name, more.items[i]->name);
        if (!is_hidden)
            ADD(unit, *all, more.items[i]);
    }
}

static Types borrowed_variables(Unit *unit, Class *cls)
{
    Types all = {0};
    borrow(unit, &all, cls->parameters);
    for (Class *at = cls; class_nested(at)->nested >= NESTED_LOCAL || class_is_inner(at);
         at = at->outer) {
        const Feature *const method = class_enclosing_method(at);
        if (method)
            borrow(unit, &all, method->type_parameters);
        if (method && (method->flags & ACC_STATIC))
            break;
        borrow(unit, &all, class_generics(at->outer)->parameters);
    }
    return all.count > cls->parameters.count ? all : (Types){0};
}

static Declaration *declare(Unit *unit, Class *cls, Declaration *outer)
{
    Declaration *const declaration = cls->declaration = NEW(unit, Declaration);
    Refusal refusal;
    class_generics(class_nested(cls));
    const bool is_static_member =
        cls->nested == NESTED_MEMBER && !class_is_inner(cls) && !(cls->flags & ACC_ENUM);
    const bool is_flat = g_ptr_array_find(unit->demoted, cls, NULL) || (!outer && cls->nested) ||
                         (outer && outer->depth >= DEEPEST_BODY) ||
                         (unit->options.shows_made_up && !(outer && is_static_member));
    if (is_flat && outer)
        outer = unit->classes.items[0];
    *declaration = (Declaration){.cls = cls,
                                 .number = unit->numbered++,
                                 .outer = outer,
                                 .nested = !outer    ? NESTED_NOT
                                           : is_flat ? NESTED_MEMBER
                                                     : cls->nested,
                                 .is_flat = is_flat,
                                 .name = is_flat ? slice_tail(cls->name, '/') : cls->simple_name,
                                 .depth = outer ? outer->depth + 1 : 0};
    declaration->form = form_of(declaration);
    if (is_flat)
        declaration->borrowed = borrowed_variables(unit, cls);
    if (!format_check(cls->file, 0, &refusal) &&
        (refusal.kind != REFUSED_MODULE || cls->summary->member_count > 0))
        declaration->problem = arena_keep(&unit->arena, refusal.message);
    ADD(unit, unit->classes, declaration);
    if (outer)
        ADD(unit, outer->classes, declaration);
    library_guess_nesting(unit->library, cls->file);
    define_members(unit, declaration);
    return declaration;
}

void declare_classes(Unit *unit, Class *top)
{
    declare(unit, top, NULL);
    for (uint32_t i = 0; i < unit->classes.count; i++) {
        Declaration *const outer = unit->classes.items[i];
        const ClassFile *const file = outer->cls->file;
        NODE_FOR_EACH (row, file, class_nesting_table(file)) {
            const Slice name = node_class_name(file, row, F_INNER_INFO);
            Class *const cls =
                name.length > outer->cls->name.length ? library_class(unit->library, name) : NULL;
            if (cls && !cls->declaration && class_nested(cls)->outer == outer->cls && cls->file &&
                cls->summary)
                declare(unit, cls, outer);
            else if (cls && !class_summary(cls) && cls->outer == outer->cls)
                ADD(unit, outer->missing, cls);
        }
    }
}
