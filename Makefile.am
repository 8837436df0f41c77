AM_CPPFLAGS = -include config.h -I$(srcdir)/include $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 $(WARN_CFLAGS) $(HARDEN_CFLAGS)
AM_LDFLAGS = $(HARDEN_LDFLAGS)
LDADD = libclassview.a $(DEPS_LIBS) -lm

bin_PROGRAMS = classview
classview_SOURCES = src/cli/main.c

# Everything but main, so that unit tests link the same code.
noinst_LIBRARIES = libclassview.a
libclassview_a_SOURCES =

dist_man1_MANS = man/classview.1
EXTRA_DIST = HACKING bootstrap include

include src/classfile/module.am
include src/input/module.am
include src/classpath/module.am
include src/analysis/module.am
include src/edit/module.am
include src/present/module.am
include src/cli/module.am
include ui/module.am
include tests/module.am

print-lint-flags:
	@echo -std=c11 -include $(abs_builddir)/config.h -I$(abs_srcdir)/include \
		-I$(abs_srcdir)/tests $(DEPS_CFLAGS) $(WARN_CFLAGS)

.PHONY: print-lint-flags
