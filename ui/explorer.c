#include "ui/explorer.h"

bool explorer_run(const ExplorerOptions *options, GError **error)
{
    inputs_free(options->inputs);
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "this build has no explorer yet");
    return false;
}
