#include "ui/core/state.h"

void request_reference(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    explorer_say(explorer, STYLE_PLAIN, "Not built yet");
}
