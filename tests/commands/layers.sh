#!/usr/bin/env bash
# The lint of the folders, on a small tree of its own.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

sound_tree() {
    [[ -x $TOP/.ci/layers ]] || skip "a release has no .ci"
    printf 'include %s/module.am\n' src/low src/high ui >Makefile.am
    write include/low/a.h <<<'#pragma once'
    write src/low/own.h <<<'#pragma once'
    write src/low/a.c <<<'#include "low/own.h"'
    write src/high/b.c <<<'#include "low/a.h"'
    write ui/terminal/c.c <<<'#include <curses.h>'
    "$TOP/.ci/layers" .
}

# refused FILE LINE: the tree with that file fails, and the file is named.
refused() {
    write "$1" <<<"$2"
    ! "$TOP/.ci/layers" . >out || fail "$1 passed with $2"
    assert_has out "$1"
    rm "$1"
}

test_each_rule_is_enforced() {
    sound_tree
    refused src/high/d.c '#include "low/own.h"'
    refused ui/core/d.c '#include <curses.h>'
    refused include/low/unused.h '#pragma once'
    write include/high/b.h <<<'#pragma once'
    refused src/low/d.c '#include "high/b.h"'
}

run_tests
