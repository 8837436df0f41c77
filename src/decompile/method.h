/* One method, from its instructions to statements that have no types yet. */
#pragma once

#include "code/verify.h"
#include "decompile/work.h"

/* Numbers its instructions, and gives it its parameters. */
void method_prepare(Unit *unit, Definition *method);

/* Gives it its body, with new variables, or else its problem. Its code must have been verified. */
void method_decompile(Unit *unit, Definition *method);

/* Why Java cannot say something in a tree, or NULL. */
const char *tree_unsayable(const Tree *tree);
