#include "input/error.h"

#include <errno.h>
#include <inttypes.h>

GQuark input_error_quark(void)
{
    return g_quark_from_static_string("classview-input-error");
}

bool input_fail(GError **error, InputError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(INPUT_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

bool input_fail_errno(GError **error)
{
    int number = errno;
    return input_fail(error, number == ENOENT ? INPUT_ERROR_NOT_FOUND : INPUT_ERROR_IO, "%s",
                      g_strerror(number));
}

bool input_check_limit(uint64_t size, uint64_t limit, const char *what, GError **error)
{
    return size <= limit ||
           input_fail(error, INPUT_ERROR_LIMIT, "larger than %" PRIu64 " MiB, the limit for %s",
                      limit >> 20, what);
}
