#include "base/error.h"

#include <errno.h>
#include <inttypes.h>

bool fail(GError **error, Failure code, const char *format, ...)
{
    FORMAT_ARGUMENTS(message, format);
    if (error && !*error)
        *error = g_error_new_literal(FAILURE, (int)code, message);
    return false;
}

bool fail_errno(GError **error)
{
    int number = errno;
    return fail(error, number == ENOENT ? FAIL_NOT_FOUND : FAIL_IO, "%s", g_strerror(number));
}

bool check_size(uint64_t size, uint64_t limit, const char *what, GError **error)
{
    return size <= limit || fail(error, FAIL_LIMIT, "larger than %" PRIu64 " MiB, the limit for %s",
                                 limit >> 20, what);
}
