#!/usr/bin/env bash
# The Classes panel, and inputs that change while they are open.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# class FILE NAME [METHOD...]
class() {
    local file=$1 name=$2 methods='' method
    shift 2
    for method; do
        methods+=" 0009 utf8:$method 'utf8:()V' 0001 utf8:Code { 0000 0000 { 00 b1 } 0000 0000 }"
    done
    mkdir -p "$(dirname "$file")"
    assemble "$file" <<<"cafebabe 0000 u2:52 pool 0021 class:$name class:java/lang/Object
        0000 0000 u2:$# $methods 0000"
}

application() {
    class app/com/example/Alpha.class com/example/Alpha run
    class app/com/example/BetaGamma.class com/example/BetaGamma start stop
    class lib/org/lib/Helper.class org/lib/Helper help
    printf 'greeting=hello\tthere\033[31m\r\n' >app/app.properties
    printf '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x06\0\0\0' >app/logo.png
    make_jar app/helper.jar lib
    make_jar app.jar app
}

test_moving_previews_classes_and_resources() {
    application
    screen_start 130 30 app.jar
    screen_wait '[Classes]' com.example 'com.example.Alpha › magic'
    screen_keys j
    screen_wait 'com.example.BetaGamma › magic'
    screen_type /app.prop
    screen_keys Enter
    screen_wait 'greeting=hello  there\u001b[31m' 'ASCII text'
    screen_keys j
    screen_wait 'PNG image data, 1 x 1' '89 50 4E 47'
    screen_type /Helper
    screen_keys Enter Enter
    screen_wait 'helper.jar › org.lib.Helper' ' Classes '
}

test_at_80_columns_classes_shows_while_it_has_the_focus() {
    application
    screen_start 80 24 app.jar
    screen_wait '[Classes]' magic 'CA FE BA BE'
    screen_keys Enter
    screen_wait_gone Classes
    screen_wait magic 'CA FE BA BE'
    screen_keys Escape
    screen_wait '[Classes]'
}

test_fuzzy_open_finds_classes_in_nested_jars_and_members() {
    application
    screen_start 130 30 app.jar
    screen_type obga
    screen_wait_match 'BetaGamma +com.example'
    screen_type b
    screen_wait 'open: bgab'
    ! screen_matches 'BetaGamma +com.example' || fail 'bgab is offered BetaGamma'
    screen_keys BSpace Enter
    screen_wait 'com.example.BetaGamma › magic'
    screen_type 'o#stop'
    screen_keys Enter
    screen_wait 'BetaGamma › stop' '[3 Code]'
    screen_keys C-p
    screen_type Helper
    screen_keys Enter
    screen_wait 'org.lib.Helper › magic'
    screen_go 'Lcom/example/Alpha;'
    screen_wait 'com.example.Alpha › magic'
    screen_keys Escape Escape
    screen_wait 'BetaGamma › stop'
}

test_classes_go_by_their_own_name_and_the_path_stays() {
    class app/BOOT-INF/classes/a/A.class a/A
    class app/META-INF/versions/11/b/B.class b/B
    class app/moved/Renamed.class c/C
    make_jar app.jar app
    screen_start 200 30 app.jar
    screen_keys z
    screen_wait 'a BOOT-INF/classes' 'b Java 11+ META-INF/versions/11' 'c moved'
    screen_type /Renamed
    screen_keys Enter
    screen_wait 'C Renamed.class' 'c.C › magic'
}

test_a_module_descriptor_is_not_the_first_thing_shown() {
    class app/first/module-info.class module-info
    class app/first/z/Z.class z/Z
    screen_start 130 30 app
    screen_wait 'z.Z › magic' first/
}

test_a_lone_class_knows_its_neighbours() {
    assemble classes/A.class <<<"cafebabe 0000 u2:52 pool 0021 class:A class:B 00*8"
    class classes/B.class B
    screen_start 130 30 classes/A.class
    screen_go super_class
    screen_keys d
    screen_wait 'B.class › B'
    run 1 check classes/A.class
    assert_has out NoClassDefFoundError
}

test_a_rebuilt_jar_is_reloaded_at_the_same_place() {
    application
    screen_start 130 30 app.jar
    screen_go BetaGamma
    screen_go stop@1
    screen_wait 'BetaGamma › stop@1'
    screen_keys m a
    class app/com/example/BetaGamma.class com/example/BetaGamma added more start stop
    class app/com/example/Added.class com/example/Added
    make_jar new.jar app
    cat new.jar >app.jar
    screen_wait Reloaded Added 'BetaGamma › stop@1' '[3 Code]'
    screen_keys 4
    screen_wait 'more()'
    screen_keys Escape Escape
    screen_wait 'com.example.Alpha › magic'
    screen_keys "'" a
    screen_wait 'BetaGamma › stop@1'
}

test_a_cut_or_deleted_jar_keeps_the_old_class_until_it_is_back() {
    application
    cp app.jar good.jar
    screen_start 130 30 app.jar
    screen_wait 'com.example.Alpha › magic'
    head -c 100 good.jar >app.jar
    screen_wait 'Still showing the old content' 'com.example.Alpha › magic'
    rm app.jar
    screen_keys j
    mv good.jar app.jar
    screen_wait Reloaded 'com.example.BetaGamma › magic'
}

test_a_class_that_has_gone_is_said_to_have() {
    application
    screen_start 130 30 app
    screen_wait 'com.example.Alpha › magic'
    rm app/com/example/Alpha.class
    screen_wait 'Alpha.class is no longer there' 'com.example.BetaGamma › magic'
}

test_a_change_among_very_many_files_is_noticed() {
    local last
    [[ $(uname) == Linux ]] || return 0
    application
    mkdir app/zz
    (cd app/zz && seq 20000 | xargs touch)
    screen_start 130 30 app
    screen_wait Classes
    # Looking at a few files at a time would come to these after a minute or more.
    for last in 9999 9998; do
        screen_go BetaGamma
        screen_wait_gone Reloaded
        echo changed >app/zz/$last
        screen_wait Reloaded
    done
}

test_an_empty_input_says_so() {
    mkdir empty
    screen_start 80 24 empty
    screen_wait 'There is nothing in here'
    screen_type 'jkl3x!sy'
    screen_keys Enter Tab Enter Tab q
    screen_wait_exit 0
}

run_tests
