#!/usr/bin/env bash
# A .java file in the explorer: the Source view, and compiling again. javap gives the pcs.
# Compiling is threaded.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

write_loop() {
    write Loop.java <<'END'
public class Loop {
    static int sum(int limit) {
        int total = 0;
        for (int i = 1; i <= limit; i++)
            total += i;
        return total;
    }
    static String label(int n) { return "n = " + n; }
    class Inner {
        int seven() { return 7; }
    }
}
END
}

test_source_and_code_follow_each_other() {
    write_loop
    screen_start 80 24 Loop.java
    screen_wait '[6 Source]' 'int total = 0;' 'iconst_0' 'sum@0'
    screen_keys j j
    screen_wait 'sum@9' '12:┃istore_1'
    screen_keys Tab G
    screen_wait 'sum@20'
    screen_wait_match '> 6 +return total'
    screen_keys BTab j j j j
    screen_wait "Loop\$Inner" 'bipush 7'
}

test_saving_keeps_the_place_and_marks_the_changes() {
    write_loop
    mkdir scratch
    TMPDIR=$PWD/scratch screen_start 100 30 Loop.java
    screen_wait 'sum@0'
    screen_keys j j j 3
    screen_wait '[3 Code]' 'sum@19'
    # sed saves by renaming, as many editors do.
    sed -i 's/total += i;/total -= i * limit;/' Loop.java
    screen_wait 'Recompiled: sum changed' '[3 Code]' 'sum@21' 'total -= i * limit;' \
        '11:*iload_0' '12:+imul' '13:+isub' '10: iload_2'
    sed -i 's/total -= i \* limit;/total -= i;/' Loop.java
    screen_wait 'sum@19' '11:^isub'
    screen_keys q
    screen_wait_exit 0
    assert_equal "$(find scratch -name 'classview*')" ''
}

test_errors_are_listed_over_the_last_good_class() {
    write_loop
    screen_start 80 24 Loop.java
    screen_wait 'sum@0'
    sed -i 's/total += i;/total += k;/' Loop.java
    screen_wait 'Loop.java:5:22: cannot find symbol' 'total += k;' 'total += i;' 'does not compile'
    screen_keys Escape
    screen_wait_gone 'cannot find symbol'
    screen_keys '!'
    screen_wait 'cannot find symbol'
    sed -i 's/total += k;/total += 2;/' Loop.java
    screen_wait 'Recompiled: sum changed' 'sum@0'
    screen_wait_gone 'cannot find symbol'
}

test_a_file_that_does_not_compile_at_first_and_its_sibling() {
    write Main.java <<<'class Main { int f() { return Helper.seven() } }'
    screen_start 80 24 Main.java
    screen_wait "';' expected" 'save the file to try again'
    write Main.java <<<'class Main { int g() { return Helper.seven(); } }'
    screen_wait 'symbol: variable Helper'
    write Helper.java <<<'class Helper { static int seven() { return 7; } }'
    screen_wait 'It compiles now' '[6 Source]' 'g@0'
    sed -i 's/7/8/' Helper.java
    screen_wait 'Recompiled: class Helper changed'
}

test_the_release_is_switched() {
    write_loop
    screen_start 120 30 --release 9 Loop.java
    screen_wait 'Java 9'
    screen_keys '}'
    screen_wait invokedynamic
    screen_keys V
    screen_wait 'Enter for 8'
    screen_keys Enter
    screen_wait 'Java 8 (52.0)' StringBuilder 'label changed'
    screen_keys V Enter
    screen_wait 'Java 9 (53.0)' invokedynamic
    screen_keys V 3 Enter
    screen_wait 'This javac compiles for'
}

test_the_demo_has_its_source() {
    screen_start 80 24 --demo
    screen_wait magic
    screen_keys 6
    screen_wait 'for (int i = 1; i <= limit; i++)'
    screen_keys V
    screen_wait 'needs a .java file'
}

run_tests
