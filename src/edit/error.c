#include "edit/error.h"

GQuark edit_error_quark(void)
{
    return g_quark_from_static_string("classview-edit");
}

bool edit_refuse(GError **error, const char *format, ...)
{
    if (!error || *error)
        return false;
    va_list list;
    va_start(list, format);
    *error = g_error_new_valist(EDIT_ERROR, EDIT_ERROR_REFUSED, format, list);
    va_end(list);
    return false;
}
