/* The types of view that other files name. Each is in a file of its own. */
#pragma once

#include "classfile/link.h"
#include "ui/core/view.h"
#include "ui/views/query.h"

extern const ViewType overview_view;
extern const ViewType structure_view;
extern const ViewType pool_view;
extern const ViewType code_view;
extern const ViewType outline_view;
extern const ViewType java_view;
extern const ViewType source_view;
extern const ViewType resource_view;
extern const ViewType bytes_view;
extern const ViewType explain_view;
extern const ViewType deps_view;

/* The internal name of the class that the Java view's cursor is on, while it has the focus; or
 * NULL. */
const char *java_view_type(Explorer *explorer);

/* Ends a row of Structure or Pool with what there is room for of the node's raw bytes, its offset
 * and its size. */
void structure_add_extent(Text *text, const View *view, const Node *node);

/* The hints of a list. */
extern const Hint LIST_HINTS[];

/* The Classes panel; NULL if the input is one lone class. */
View *classes_view_new(Explorer *explorer);

/* Puts the Classes cursor on an entry, if that is among the inputs. */
void classes_view_reveal(View *view, const Entry *entry);

/* The entry to show first; NULL if the inputs hold none. */
const Entry *classes_view_first(View *view);

/* Opens a list of places in the class on the screen, each a link. `title` is marked text. */
void node_list_open(Explorer *explorer, const char *title, const Node *const *nodes,
                    uint32_t count);

/* Opens such a list of what uses the selected pool entry, bootstrap method or instruction. */
void node_list_open_users(Explorer *explorer);

/* Opens the list of what will not link in all inputs, which fills when the check is done. */
void problem_list_open(Explorer *explorer);

/* A view whose rows are marked text, wrapped to its width, uses these. It keeps the text in `data`.
 * wrapped_set lays it out afresh only if the text or the width has changed. */
void wrapped_set(View *view, const GString *marked);
void wrapped_draw(View *view, const Row *row, Text *text);

/* The cells in one of its lines, and how many lines a text would take. */
int32_t wrapped_width(const View *view);
int32_t wrapped_height(const View *view, Marked text);

/* Appends each line of `lines`, cut short where it would wrap. */
void wrapped_add_cut(const View *view, Text *text, const GString *lines);

/* Opens the list of the hits of some searches, which it takes over as query_start does. `title` is
 * marked text to follow the count. A hit in a method unfolds into the uses of that method. */
void hit_list_open(Explorer *explorer, GPtrArray *searches, const char *one, const char *many,
                   const char *title);

/* Opens it for the uses of a symbol. `jumps` are leaves of the class on the screen to list first.
 */
void hit_list_open_uses(Explorer *explorer, const Reference *symbol, NodeUsers jumps);

/* The Outline's rows for inherited members, before its last row. Their item is a SummaryMember. */
void inherited_rows_add(View *view);
void inherited_row_text(Text *text, const View *view, const Row *row);

/* A request on such a row goes to the declaration first. True if that is all there is to do. */
bool inherited_row_request(View *view, Request request);
