/* The list of a search's hits. It fills as they come, and a hit in a method unfolds into the uses
 * of that method. */
#pragma once

#include "classfile/link.h"
#include "ui/views/query.h"

/* Opens the list for the searches, which it takes over as query_start does. `title` is marked text
 * to follow the count. */
void hit_list_open(Explorer *explorer, GPtrArray *searches, const char *one, const char *many,
                   const GString *title);

/* Opens it for the uses of a symbol. `jumps` are leaves of the class on the screen to list first.
 */
void hit_list_open_uses(Explorer *explorer, const Reference *symbol, NodeUsers jumps);
