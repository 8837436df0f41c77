#!/usr/bin/env bash
# What the encoder works out: forms, offsets, tables and stack maps. Each runs threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/patching.sh
source "$(dirname "$0")/../support/patching.sh"

# old_app MAJOR: app.jar with Run, and an empty class Old of that version.
old_app() {
    cp -r "$(sources bare)" files
    assemble files/Old.class <<<"cafebabe 0000 u2:$1 pool 0021 class:Old class:java/lang/Object 00*8"
    make_jar app.jar files
}

test_short_and_wide_forms() {
    app bare
    assembled --add-class T <<'END'
.method static int T.f()
    push 1
    wide istore 3
    push 2
    istore 255
    push 3L
    lstore 256
    iinc 3, 127
    iinc 3, 128
    iinc_w 255, -1
    iload 3
    iload 255
    swap
    isub
    lload 256
    l2i
    goto_w end
end: iadd
    ireturn
END
    prints Run T <<<'f -252'
    listed T
    assert_has listing ' 1: istore_3' ' 3: istore 255' ' 8: lstore_w 256' ' 12: iinc 3, 127' \
        ' 15: iinc_w 3, 128' ' 21: iinc 255, -1' ': goto ' 'stack=3, locals=258'
}

test_ldc_past_the_first_255_entries() {
    app bare
    { echo '.method static int T.f()' && echo 'push 0' && repeated 300 'ldc %d\niadd' &&
        echo ireturn; } | assembled --add-class T
    prints Run T <<<"f $((299 * 300 / 2))"
    listed T
    assert_has listing 'ldc #255' 'ldc_w #256'
}

test_switches_at_each_alignment() {
    local count kind
    app bare
    for kind in lookup table; do
        for count in 0 1 2 3; do
            echo ".method static int T.$kind$count()"
            repeated $count nop
            printf '%s\n' 'push 2' "${kind}switch {1: no, 2: yes, default: no}" 'no: push 0' ireturn \
                'yes: push 1' ireturn
        done
    done | assembled --add-class T
    printf '%s 1\n' {lookup,table}{0..3} | prints Run T
}

test_far_jumps_with_a_handler_and_a_new_object() {
    app bare
    assembled --add-class T <<END
.method static Object T.f()
    .catch NumberFormatException from start to end using caught
    .var round int
    push 0
    istore round
start:
    new Integer
    dup
    iload round
    ifeq first
    ldc "no number"
$(repeated 33000 nop)
    goto made
first:
    ldc "1"
made:
    invokespecial Integer.<init>(String)
    iinc round, 1
    ifnonnull start
end:
    push null
    areturn
caught:
    iload round
    invokestatic Integer.valueOf(int)
    areturn
END
    prints Run T <<<'f 1'
    listed T
    assert_equal "$(grep -c goto_w listing)" 2
    assert_has listing ': ifne ' ': ifnull '
}

test_the_last_jump_that_is_short() {
    local count
    app bare
    for count in 32764 32765; do
        printf '%s\n' ".method static int T.f$count()" 'push 0' 'ifeq end' "$(repeated $count nop)" \
            'end: push 1' ireturn
    done | assembled --add-class T
    printf 'f%d 1\n' 32764 32765 | prints Run T
    listed T
    assert_has listing ' 1: ifeq 32768' ' 1: ifne 9' ' 4: goto_w 32774'
}

test_a_method_of_over_64_kb_is_refused() {
    app bare
    { echo '.method static void T.f()' && repeated 65534 nop && echo return; } |
        assembled --add-class T
    prints Run T <<<'f null'
    mv new.jar app.jar
    refused 'the limit is 65,535' --hook 'T#f=Trace#enter'
    sed -i '2i nop' patch.txt
    refused 'patch.txt:65537:1: the method would have 65536 bytes' --assemble patch.txt
}

test_dead_code_is_kept_if_it_verifies() {
    app bare
    assembled --add-class T <<'END'
.method static int T.f()
    push 1
    istore_0
    iload_0
    ireturn
    iinc 0, 1
    iload_0
    ireturn
    nop
    athrow
END
    assert_empty err
    prints Run T <<<'f 1'
    listed T
    assert_has listing iinc athrow
    printf '%s\n' '.method static int T.f()' 'push 1' ireturn iadd ireturn | assembled --add-class T
    assert_has err 'nothing reaches 2 of the instructions'
    prints Run T <<<'f 1'
}

test_subroutines_in_old_classes() {
    local major
    for major in 45 49 50; do
        rm -rf files
        old_app $major
        assembled <<END
.method static int Old.f()
    push 0
    istore_0
    jsr more
    jsr_w more
$(repeated 33000 nop)
    jsr more
    iload_0
    ireturn
more:
    astore 300
    iinc 0, 5
    ret 300
END
        prints Run Old <<<'f 15'
        listed Old
        assert_has listing ': jsr ' ': jsr_w ' ': ret_w 300'
        assert_lacks listing StackMapTable
        mv new.jar app.jar
        round_trip
    done
    refused 'expected no jsr in a class of Java 7' --assemble <(
        printf '%s\n' '.method static void Run.f()' 'jsr a' 'a: return'
    )
    refused 'MethodType constants came with Java 7' --assemble <(
        printf '%s\n' '.method static void Old.g()' 'ldc ()V'
    )
}

test_classes_that_meet_with_and_without_the_class_path() {
    local all
    all=$(sources joins)
    mkdir files library
    cp "$all"/Joins.class files
    cp -r "$all/zoo" library
    make_jar app.jar files
    jvm -cp app.jar:library Joins >expected
    CLASS_PATH=library round_trip
    prints Joins <expected
    listed Joins
    assert_has listing 'class zoo/Pet ]' 'class "[Lzoo/Pet;" ]'
    round_trip
    prints Joins <expected
}

test_a_superclass_that_cannot_be_told_is_refused() {
    app bare
    write patch.txt <<'END'
.method static Run.f:(ZLzoo/Cat;Lzoo/Dog;)V
    aload_1
    iload_0
    ifeq join
    pop
    aload_2
join:
    dup
    invokevirtual zoo/Pet.name:()Ljava/lang/String;
    pop
    invokevirtual zoo/Animal.legs:()I
    return
END
    refused 'patch.txt:8:5: cannot tell the common superclass' --assemble patch.txt
    assert_has err --class-path
    edited --assemble patch.txt --class-path "$(sources joins)"
    jvm -cp "new.jar:$(sources joins)" Run Run
}

# Each pc of the tables in `listing`, as the instruction that is there, or "end".
tables() {
    awk 'function at(pc) { return pc in code ? code[pc] : "end" }
        /^ Code:/ { delete code }
        /^ [0-9]+: [a-z]/ { code[$1 + 0] = $2 }
        /^ line [0-9]+:/ && $3 { print "line", $2, at($3) }
        /^ [0-9]+ [0-9]+ [0-9]+ (Class|any)/ { print "catch", at($1), at($2), at($3); next }
        /^ [0-9]+ [0-9]+ [0-9]+ [a-z]+ / { print "var", $4, $1 ? at($1) : 0, at($1 + $2) }
        /offset=/ { split($0, pc, "offset="); print $3, at(pc[2] + 0) }
        /start_pc=/ { split($0, n, /start_pc=|, length=/); print $3, at(n[2]), at(n[2] + n[3]) }' listing
}

test_tables_move_with_their_instructions() {
    app moved
    listed Moved app.jar
    tables >expected
    assert_has expected 'CAST, checkcast' 'NEW, new' 'INSTANCEOF, instanceof' LOCAL_VARIABLE catch
    edited --hook 'Moved#*=Hooks#enter' --trap 'Moved#count=Hooks#count' \
        --trap 'String#length=Hooks#length'
    listed Moved
    tables | assert_file expected
    prints Moved <<<'caught on line 17'
}

run_tests
