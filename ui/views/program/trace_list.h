/* The list of a stack trace's frames. */
#pragma once

#include "ui/core/request.h"

/* Opens it for text that was pasted, if that has a frame or a linkage error; else gives false. */
bool trace_list_take(Explorer *explorer, const char *text);

/* The same, but it leaves a lone frame to the caller, which can go straight there. */
bool trace_list_take_whole(Explorer *explorer, const char *text);
