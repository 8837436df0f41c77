/* What a compiler does for nested classes, enums, records and lambdas, undone. */
#pragma once

#include "decompile/work.h"

/* nest.c: declares the class and those in it, with their members. */
void declare_classes(Unit *unit, Class *top);

/* Has the unit made again, with this class as it was compiled: flat, and with nothing hidden. */
void demote(Unit *unit, const Declaration *declaration);

/* The method of that name, or NULL. */
Definition *declaration_find(const Declaration *declaration, const char *name);

/* made_up.c: whether a compiler would write the method again from the text. */
bool method_is_remade(const Declaration *declaration, const Feature *method);

/* Whether a member only serves code of the compiler's; and whether it does so as an accessor. */
bool member_is_helper(const Feature *member);
bool member_is_accessor(const Feature *member);
bool method_only_fills_helpers(const Feature *method);

/* Whether the first argument of its constructors is the instance around it. */
static inline bool class_takes_outer(Class *cls)
{
    return cls->declaration ? cls->declaration->has_outer_instance : class_is_inner(cls);
}

/* How many arguments the compiler puts before those that the source gives a constructor. */
static inline uint32_t class_added_arguments(Class *cls)
{
    return class_is(cls, "java/lang/Enum") ||
                   (cls->declaration && cls->declaration->form == FORM_ENUM)
               ? 2
               : class_takes_outer(cls);
}

/* What a call that only checks for null is given; any other tree as it is. */
Tree *without_null_check(Unit *unit, Tree *tree);

/* accessors.c: has code use what an accessor stands for; and hides what nothing then uses. */
void inline_accessors(Unit *unit);
void inline_accessors_in(Unit *unit, Definition *member);
void hide_unused(Unit *unit);

/* inner.c: takes the outer instance and the captured variables out of the constructors. */
void read_inner_class(Unit *unit, Declaration *declaration);
void hoist_constructor_calls(const Declaration *declaration);

/* initializers.c: gives fields their initial values, and hides the members that Java implies. */
void find_initializers(Unit *unit, Declaration *declaration);
void hide_implied_members(Declaration *declaration);

/* placing.c: puts lambdas and anonymous classes where they are made. */
void place_bodies(Unit *unit);

/* lambdas.c, for that. `depth` is of the classes and lambdas around. Gives the body that is then
 * still to be gone through, or NULL. */
Definition *open_closure(Unit *unit, Tree *tree, uint32_t depth);

/* Makes a method reference the lambda that calls the method. */
void closure_spell_out(Unit *unit, Tree *tree);

/* local_classes.c: declares each local class before its first use. Types must be known. */
void place_local_classes(Unit *unit);
