#include "edit/pass.h"

static bool prepare(Pass *pass G_GNUC_UNUSED, GError **error)
{
    return refuse(error, "not built yet");
}

const Operation rename_package_operation = {REACH_ALL, 0, prepare};
