#include "ui/core/state.h"

void request_reach(Explorer *explorer G_GNUC_UNUSED, Request request G_GNUC_UNUSED)
{
}
