# A header has one spelling, such as "code/frames.h", whether it lies in include/ or by its sources.
AM_CPPFLAGS = -include config.h -I$(srcdir)/include -I$(srcdir)/src $(DEPS_CFLAGS)
AM_CFLAGS = -std=c11 $(WARN_CFLAGS) $(HARDEN_CFLAGS)
AM_LDFLAGS = $(HARDEN_LDFLAGS)
LDADD = libclassview.a $(DEPS_LIBS) -lm

bin_PROGRAMS = classview
classview_SOURCES = src/cli/main.c

# Everything but main, so that unit tests link the same code.
noinst_LIBRARIES = libclassview.a
libclassview_a_SOURCES =

dist_man1_MANS = \
	man/classview.1 \
	man/classview-check.1 \
	man/classview-decompile.1 \
	man/classview-deps.1 \
	man/classview-diff.1 \
	man/classview-disassemble.1 \
	man/classview-dump.1 \
	man/classview-edit.1 \
	man/classview-explain.1 \
	man/classview-find.1 \
	man/classview-frames.1 \
	man/classview-list.1 \
	man/classview-refs.1 \
	man/classview-run.1 \
	man/classview-trace.1 \
	man/classview-tree.1 \
	man/classview-which.1
dist_man5_MANS = man/classview-assembler.5
dist_man7_MANS = man/classview-reach.7
EXTRA_DIST = HACKING bootstrap include $(patsubst $(srcdir)/%,%,$(shell find $(srcdir)/src \
	$(srcdir)/ui -name '*.h' -o -name '*.def'))

include src/base/module.am
include src/classfile/module.am
include src/input/module.am
include src/code/module.am
include src/program/module.am
include src/query/module.am
include src/link/module.am
include src/diff/module.am
include src/decompile/module.am
include src/edit/module.am
include src/record/module.am
include src/present/module.am
include ui/module.am
include src/cli/module.am
include tests/module.am

# The tests' helpers take the program from BUILD.
installcheck-local:
	@BUILD='$(DESTDIR)$(bindir)' DATADIR='$(DESTDIR)$(datadir)' MANDIR='$(DESTDIR)$(mandir)' \
		bash $(srcdir)/tests/install/installed.sh

print-lint-flags:
	@echo -std=c11 -include $(abs_builddir)/config.h -I$(abs_srcdir)/include \
		-I$(abs_srcdir)/src -I$(abs_srcdir) -I$(abs_srcdir)/tests $(DEPS_CFLAGS) $(WARN_CFLAGS)

.PHONY: print-lint-flags
