/* The reference, as a list that fills the screen. */
#pragma once

#include "query/reference/term.h"
#include "ui/core/state.h"

/* Opens it on these terms, which it takes over, and lists all others with them. With none, it asks
 * for a word. */
void reference_view_open(Explorer *explorer, GArray *terms);

/* example.c: goes to the next example of it in the class on the screen, or else to the first in the
 * inputs. */
void example_visit(Explorer *explorer, const Term *term);
