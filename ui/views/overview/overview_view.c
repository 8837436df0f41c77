#include "ui/views/views.h"

const ViewType overview_view = {.name = "Overview"};
