/* The Java view's cursor is a row, and within that the scene's `span`. But for `find`, these need a
 * view that has its page. */
#pragma once

#include "ui/views/java/java_page.h"

const Span *java_selected_span(const View *view);
uint32_t java_first_row_of_line(const View *view);

/* The outermost that starts on the row, unless that is only a part of a declaration. */
uint32_t java_span_of_row(const View *view, const Row *row);

/* The byte of the text at which to show a span: for a declaration, past its annotations. */
uint32_t java_span_place(const JavaPage *page, uint32_t index);

/* Along the line. Right unfolds first; from the line's start, Left folds, or goes out to the line
 * that opens the block. */
void java_cursor_right(View *view);
void java_cursor_left(View *view);

/* To its declaration; false if the selection is no local variable. */
bool java_cursor_to_variable(View *view);

/* In the order of the text, which has the methods of nested classes too. */
void java_cursor_to_method(View *view, int32_t direction);

/* For the ViewType. */
void java_cursor_moved(View *view, const Row *row);
void java_cursor_click(View *view, int32_t x, int32_t y);
bool java_cursor_find(View *view, const char *pattern, int32_t direction);
