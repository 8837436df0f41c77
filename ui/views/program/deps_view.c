#include "ui/core/state.h"

void request_deps(Explorer *explorer G_GNUC_UNUSED, Request request G_GNUC_UNUSED)
{
}
