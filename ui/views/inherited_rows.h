/* The Outline's rows for inherited members. Such a row has no node; its item is a SummaryMember. */
#pragma once

#include "ui/core/view.h"

/* Inserts them before the view's last row. */
void inherited_rows_add(View *view);
void inherited_row_text(Text *text, const View *view, const Row *row);

/* A request on such a row goes to the declaration first. True if that is all there is to do. */
bool inherited_row_request(View *view, Request request);
