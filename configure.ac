AC_INIT([classview], [0.2.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
dnl Automake's default, cru, draws a warning from an ar in deterministic mode.
AC_SUBST([ARFLAGS], [cr])
AM_PROG_AR
AC_PROG_RANLIB
AC_SYS_LARGEFILE
AC_CHECK_MEMBER([struct stat.st_mtimespec], [
    AC_DEFINE([st_mtim], [st_mtimespec], [As macOS names it.])
    AC_DEFINE([st_ctim], [st_ctimespec], [As macOS names it.])], [], [#include <sys/stat.h>])

PKG_CHECK_MODULES([DEPS],
    [glib-2.0 >= 2.72 libzip >= 1.7 libdeflate zlib libcrypto >= 1.1.1 libmagic ncursesw])
AC_DEFINE([GLIB_VERSION_MIN_REQUIRED], [GLIB_VERSION_2_72], [What came later is not used.])
AC_DEFINE([GLIB_VERSION_MAX_ALLOWED], [GLIB_VERSION_2_72], [What came later is not used.])
AC_DEFINE([OPENSSL_API_COMPAT], [0x10101000L], [The interface of 1.1.1, which needs no set-up.])
dnl Our warnings are for our code, not for the libraries' headers.
DEPS_CFLAGS=`echo " $DEPS_CFLAGS" | sed 's/ -I/ -isystem /g'`

AC_ARG_ENABLE([strict],
    [AS_HELP_STRING([--enable-strict], [treat compiler warnings as errors])])
AC_ARG_ENABLE([sanitizers],
    [AS_HELP_STRING([--enable-sanitizers=LIST], [build with -fsanitize=LIST, such as address,undefined])])

dnl CV_ADD_FLAGS(VARIABLE, FLAGS): appends each flag that the toolchain accepts in silence.
AC_DEFUN([CV_ADD_FLAGS], [
    for cv_flag in $2; do
        AC_MSG_CHECKING([whether $CC accepts $cv_flag])
        cv_saved=$CFLAGS
        CFLAGS="$CFLAGS -Werror $cv_flag"
        AC_LINK_IFELSE([AC_LANG_SOURCE([int main(void) { return 0; }])],
            [AS_VAR_APPEND([$1], [" $cv_flag"]); AC_MSG_RESULT([yes])],
            [AC_MSG_RESULT([no])])
        CFLAGS=$cv_saved
    done
])

WARN_CFLAGS="-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
-Wold-style-definition -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wpointer-arith \
-Wimplicit-fallthrough -Wno-missing-field-initializers -Wno-overlength-strings"
AS_IF([test "x$enable_strict" = xyes], [WARN_CFLAGS="$WARN_CFLAGS -Werror"])

CV_ADD_FLAGS([HARDEN_CFLAGS], [-fstack-protector-strong -fstack-clash-protection -fcf-protection])
CV_ADD_FLAGS([HARDEN_LDFLAGS], [-Wl,-z,relro -Wl,-z,now -Wl,-z,noexecstack -Wl,--as-needed])

AS_CASE([$enable_sanitizers],
    [''|no], [
        dnl Some compilers fortify by default, at a level that we must not lower.
        AC_COMPILE_IFELSE([AC_LANG_SOURCE([[
#if defined _FORTIFY_SOURCE || !defined __OPTIMIZE__
#error fortified already, or not optimised
#endif
int unused;]])], [HARDEN_CFLAGS="$HARDEN_CFLAGS -D_FORTIFY_SOURCE=2"])],
    [yes], [AC_MSG_ERROR([--enable-sanitizers needs a list, such as address,undefined])],
    [HARDEN_CFLAGS="$HARDEN_CFLAGS -fsanitize=$enable_sanitizers -fno-sanitize-recover=all"
     HARDEN_CFLAGS="$HARDEN_CFLAGS -fno-omit-frame-pointer"])

AS_CASE([$enable_sanitizers],
    [*thread*], [HARDEN_CFLAGS="$HARDEN_CFLAGS -include \$(top_srcdir)/tests/support/watched.h"])

AC_SUBST([WARN_CFLAGS])
AC_SUBST([HARDEN_CFLAGS])
AC_SUBST([HARDEN_LDFLAGS])
AC_SUBST([SANITIZERS], [$enable_sanitizers])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
