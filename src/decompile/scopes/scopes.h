/* Where variables are declared, and what everything is called. Types must be known. */
#pragma once

#include "decompile/work.h"

/* declarations.c: for all code of a top-level or member class, with the classes in that code. */
void declare_variables(Unit *unit, Declaration *declaration);

/* assignment.c (JLS 16), for a variable that is declared with no value at the start of `scope`. */
typedef struct {
    bool is_always_set; /* before each read */
    bool is_set_once;   /* and so it is effectively final */
} Assignment;

Assignment assignment_of(Unit *unit, const Variable *variable, const Tree *scope);

/* names.c: gives variables and labels their names, and says which members need qualifying. */
void choose_names(Unit *unit);

/* Calls `visit` with each body of a class that is shown, and of its member classes. */
static inline void each_body(Declaration *declaration,
                             void (*visit)(Definition *member, void *data), void *data)
{
    for (uint32_t i = 0; i < declaration->members.count; i++) {
        if (declaration->members.items[i]->body && !declaration->members.items[i]->is_hidden)
            visit(declaration->members.items[i], data);
    }
    for (uint32_t i = 0; i < declaration->classes.count; i++) {
        if (declaration->classes.items[i]->nested == NESTED_MEMBER)
            each_body(declaration->classes.items[i], visit, data);
    }
}
