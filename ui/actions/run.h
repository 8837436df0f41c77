#pragma once

#include "ui/core/request.h"

/* Runs the selected method without a question, and so is only for the demo. */
void run_selection_with(Explorer *explorer, const char *arguments);
