#!/usr/bin/env bash
# What `edit` does to files: nothing is lost.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

test_no_edit_gives_an_identical_copy() {
    edited
    cmp app.jar new.jar
    run 0 edit - -o Box.class <"$CLASSES/app/Box.class"
    cmp Box.class "$CLASSES/app/Box.class"
    run 0 edit 'app.jar!/app/Shape.class' -o Shape.class
    cmp Shape.class "$CLASSES/app/Shape.class"
}

test_a_flag_changes_one_byte() {
    run 0 edit "$CLASSES/app/Members.class" -o New.class --flags hidden=+public
    assert_equal "$(cmp -l New.class "$CLASSES/app/Members.class" | wc -l || true)" 1
}

test_one_class_of_a_jar_becomes_a_file() {
    make_app
    run 0 edit 'app.jar!/app/Members.class' -o One.class --flags hidden=+public
    run 0 edit "$CLASSES/app/Members.class" -o Two.class --flags hidden=+public
    cmp One.class Two.class
}

test_an_input_is_never_written_to() {
    make_app
    cp app.jar kept.jar
    cp "$CLASSES/donor/Donor.class" .
    ln app.jar hard.jar
    ln -s app.jar soft.jar
    local name
    for name in app.jar ./files/../app.jar hard.jar soft.jar Donor.class; do
        run 2 edit app.jar -o "$name" --force --class app.Members --copy-method Donor.class#helper
        assert_has err 'never written to'
    done
    run 2 edit 'app.jar!/app/Box.class' -o hard.jar --force
    run 2 edit - -o hard.jar --force <app.jar
    run 2 edit app.Box --class-path files -o files/app/Box.class --force
    assert_has err 'never written to'
    cmp app.jar kept.jar
}

test_a_file_is_replaced_only_by_force_and_only_whole() {
    make_app
    echo precious >new.jar
    run 2 edit app.jar -o new.jar
    assert_has err '--force'
    run 2 edit app.jar -o new.jar --force --replace-string greet wave --remove absent
    (
        trap '' XFSZ
        ulimit -f 4
        run 2 edit app.jar -o new.jar --force --replace-string greet wave
    )
    assert_has err 'cannot write new.jar'
    assert_equal "$(cat new.jar)$(find . -name '.classview-*')" precious
    run 2 edit app.jar -o files --force
    assert_has err 'not a regular file'
    run 2 edit app.jar -o absent/new.jar
    assert_has err 'cannot write absent/new.jar'
    run 2 edit app.jar
    assert_has err '-o OUT'
    run 2 edit files -o other.jar
    assert_has err 'neither a class nor a jar'
}

test_an_interrupted_edit_leaves_nothing() {
    make_app
    local edits=() signal pid status i
    for ((i = 0; i < 3000; i++)); do
        edits+=(--replace-string greet wave --replace-string wave greet)
    done
    for signal in INT TERM HUP; do
        # A background job starts with SIGINT ignored.
        env --default-signal "$CLASSVIEW" edit app.jar -o new.jar "${edits[@]}" &
        pid=$!
        until compgen -G '.classview-*' >/dev/null; do kill -0 $pid; done
        kill -s $signal $pid
        status=0
        wait $pid || status=$?
        assert_equal "$(kill -l $status)" $signal
        assert_equal "$(find . -name new.jar -o -name '.classview-*')" ''
    done
}

# same_but_strings OLD NEW: only that class differs, in content, packing, time or order.
same_but_strings() {
    local script='/Strings\.class|^Archive|^Zip file|files,/d'
    diff <(zipinfo -l "$1" 2>&1 | sed -E "$script; s/$1//") <(zipinfo -l "$2" 2>&1 | sed -E "$script; s/$2//")
    assert_equal "$(jvm -cp "$2" app.Strings | head -n 1 | cut -d' ' -f1)" wave
}

test_zips_of_every_build_keep_their_other_entries() {
    make_app
    (cd files && zip -qr -9 ../best.jar . && zip -qr -0 ../stored.jar . && zip -qr -fz ../wide.jar .)
    jar --create --file streamed.jar --no-manifest -C files .
    echo 'a comment' | zip -qz best.jar
    local name
    for name in best stored wide streamed; do
        run 0 edit $name.jar -o $name.new --replace-string greet wave --rename-class Label app.Strings.Sign
        unzip -tq $name.new
        verified $name.new
        jar -t <$name.new | grep -c Sign.class
        run 0 edit $name.jar -o $name.new --force --replace-string apple pear --replace-string greet wave
        same_but_strings $name.jar $name.new
    done
    unzip -z best.new | grep -q 'a comment'
}

test_a_launch_script_stays() {
    make_app
    printf '#!/bin/sh\nexec java -cp "$0" app.Strings\n' >script
    cat script app.jar >plain
    cp plain adjusted.zip
    zip -qA adjusted.zip
    local name
    for name in plain adjusted.zip; do
        chmod +x $name
        run 0 edit $name -o new --force --replace-string greet wave
        cmp -n "$(wc -c <script)" script new
        ./new >printed
        assert_has printed 'wave wave'
    done
}

test_a_signed_jar() {
    make_app
    keytool -genkeypair -keystore keys -storepass secret -alias key -keyalg EC -dname CN=test 2>log
    jarsigner -keystore keys -storepass secret app.jar key >log
    refused --drop-signature --replace-string greet wave
    edited --replace-string greet wave --drop-signature
    unzip -Z1 new.jar >names
    assert_lacks names KEY.SF KEY.EC
    ran app.Strings
    assert_has printed 'wave wave'
}

test_damaged_classes() {
    make_app
    head -c -9 "$CLASSES/app/Members.class" >files/app/Members.class
    head -c 40 "$CLASSES/app/Hooked.class" >files/app/Hooked.class
    make_jar app.jar files
    refused 'app/Members.class: the class is damaged at' --rename-class app.Members app.Later
    refused 'app/Members.class: the class is damaged at' --flags hidden=+public
    edited --rename-class app.Strings app.Texts
    assert_has err 'app/Hooked.class: damaged, so it is copied as it is'
    unzip -p new.jar app/Members.class | cmp - files/app/Members.class
}

test_no_cut_of_a_class_crashes_an_edit() {
    echo 'class A implements Cloneable { int n; String f() { return "s"; } }' | write src/A.java
    local whole size edit
    whole=$(compiled src)/A.class
    for ((size = $(wc -c <"$whole") - 1; size > 0; size -= 7)); do
        head -c $size "$whole" >A.class
        for edit in '--add-field|int z' '--hook|*=a.B#c' '--super|a.B' '--add-interface|a.B' '--flags|+final'; do
            run 2 edit A.class -o B.class "${edit%|*}" "${edit#*|}"
        done
    done
}

test_code_that_ends_within_an_instruction() {
    echo 'class A { static void f() {} }' | write src/A.java
    LC_ALL=C sed 's/\x00\x00\x00\x01\xB1/\x00\x00\x00\x01\x12/' "$(compiled src)/A.class" >A.class
    run 2 edit A.class -o B.class --hook 'f=a.B#c'
    LC_ALL=C sed 's/\x00\x00\x00\x01\xB1/\x00\x00\x00\x01\xBB/' "$(compiled src)/A.class" >A.class
    run 2 edit A.class -o B.class --super a.B
}

test_the_class_path_and_the_jdk_are_never_written_to() {
    make_app
    mkdir lib jdk jdk/lib
    cp app.jar lib/lib.jar
    ln lib/lib.jar hard.jar
    local name
    for name in lib/lib.jar hard.jar files/app/Box.class files/META-INF/services/app.Shape; do
        run 2 edit app.jar -o "$name" --force --class-path 'lib/*:files'
        assert_has err 'on the class path'
    done
    cp app.jar jdk/lib/rt.jar
    echo 'JAVA_VERSION="1.8.0"' >jdk/release
    ln -s jdk/release soft
    for name in jdk/lib/rt.jar jdk/release soft; do
        run 2 edit app.jar -o "$name" --force --jdk jdk
        assert_has err 'in the JDK'
    done
    # No loader would take these from the folder.
    for name in first again; do
        run 0 edit app.jar -o new.jar --force --class-path .
        run 0 edit files/app/Box.class -o Copy.class --force --class-path .
    done
}

# has_mode FILE MODE
has_mode() {
    [[ $(find "$1" -perm "$2") ]] || fail "expected mode $2: $(ls -l "$1")"
}

test_a_copy_is_no_more_open_than_its_source_or_what_it_replaces() {
    make_app
    umask 022
    chmod 600 files/app/Strings.class
    chmod 700 app.jar
    run 0 edit files/app/Strings.class -o One.class --replace-string greet wave --replace-string wave hail
    has_mode One.class 600
    run 0 edit app.Strings --class-path files -o Two.class
    has_mode Two.class 600
    run 0 edit 'app.jar!/app/Box.class' -o Three.class
    has_mode Three.class 600
    run 0 edit - -o piped.jar <app.jar
    has_mode piped.jar 700
    chmod 666 app.jar
    run 0 edit app.jar -o One.class --force
    has_mode One.class 600
    run 0 edit app.jar -o open.jar
    has_mode open.jar 644
}

test_the_copy_is_synced_before_its_name_and_the_folder_after() {
    strace -o calls true 2>/dev/null || skip 'needs strace'
    [[ -z ${SANITIZERS:-} ]] || skip 'LeakSanitizer cannot run under strace'
    make_app
    strace -o calls -e trace='fsync,/^rename' "$CLASSVIEW" edit app.jar -o new.jar --force >out
    assert_equal "$(grep -oE '^(fsync|rename)' calls | xargs)" 'fsync rename fsync'
}

run_tests
