#!/usr/bin/env bash
# Renames, run on a JVM. They are threaded.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

# prints_as_before SED_SCRIPT: new.jar verifies, and prints what app.jar does but for these changes.
prints_as_before() {
    verified new.jar
    jvm -jar new.jar >printed
    jvm -jar app.jar | sed -E "$1" | assert_file printed
}

test_a_class_is_renamed_everywhere_but_in_strings() {
    edited --rename-class app.Box app.Crate --rename-class Shape other.Form
    assert_has out 'and 2 resources changed' 'and 1 resource changed'
    prints_as_before 's/app\.Box/app.Crate/g'
    assert_has printed 'app.Crate app/Box Lid' 'app.Crate<java.lang.String>$Lid'
    unzip -Z1 new.jar >names
    assert_has names 'app/Crate$1Local.class' other/Form.class 'app/Box$Stranger.class'
    assert_equal "$(grep -c Box names)" 1
    unzip -p new.jar META-INF/services/other.Form >service
    printf '# app.Box\napp.Crate # the only one\n' | assert_file service
    run 0 check new.jar
}

test_a_nested_class_is_renamed() {
    edited --rename-class app.Box.Lid app.Box.Cap
    prints_as_before 's/Lid/Cap/'
    edited --rename-class app.Box.Lid app.Cover
    prints_as_before 's/^app.Box<java.lang.String>.Lid/class app.Cover/; s/Lid/Cover/'
}

test_a_long_main_class_is_folded() {
    local name
    name=app.$(printf 'Long%.0s' {1..30})
    edited --rename-class app.Box "$name" --rename-class "$name" "${name}er"
    prints_as_before "s/app\.Box/${name}er/g"
    unzip -p new.jar META-INF/MANIFEST.MF | awk 'length > 73 { exit 1 }'
}

test_a_rename_and_its_reverse_give_the_same_class() {
    run 0 edit "$CLASSES/app/Hooked.class" -o Back.class --rename-class app.Hooked app.Other \
        --rename-member loop spin --rename-class app.Other app.Hooked --rename-member spin loop
    cmp Back.class "$CLASSES/app/Hooked.class"
}

test_class_keeps_selecting_a_renamed_class() {
    edited --class app.Members --rename-class app.Members app.Later --add-field 'public int count'
    ran app.Later
    assert_has printed 'public int app.Later.count'
}

test_moving_a_class_says_which_accesses_break() {
    make_app
    run 1 edit app.jar -o new.jar --rename-class app.Box.Apart other.Apart
    assert_has out IllegalAccessError 'at app.Box.main'
}

test_moving_a_class_keeps_its_overrides() {
    refused 'would no longer override' --rename-class app.Types.Base other.Base
    edited --rename-class app.Types.Base other.Base --class other.Base --flags +public \
        --flags '*=+public' --flags 'Child#who=+public'
    ran app.Types
    assert_has printed 'Base by Base by child thanks'
}

test_class_renames_that_are_refused() {
    refused 'app/Shape already' --rename-class app.Box app.Shape
    refused 'neither declares nor uses' --rename-class app.Absent app.Other
    refused 'not a class name' --rename-class app.Box 'a;b'
    refused 'from the JDK alone' --rename-class app.Box java.lang.Box
    echo 'class Bound { native void run(); }' | write src/Bound.java
    run 2 edit "$(compiled src)/Bound.class" -o New.class --rename-class Bound Free
    assert_has err 'native method run'
}

test_a_method_takes_its_overrides_and_lambdas_along() {
    edited --rename-member 'app.Box.Plain#area' size --rename-member 'app.Box.Words#take' accept \
        --rename-member 'app.Box.Plain#count' total
    prints_as_before 's/^area$/size/'
    javap -p -cp new.jar app.Shape 'app.Box$Apart' 'app.Box$Sink' 'app.Box$Plain' >listing
    assert_has listing 'public abstract int size()' '  int area()' 'String accept(V)' 'int total'
}

test_a_generic_method_takes_the_target_of_its_bridge_along() {
    edited --rename-member 'app.Box.Sink#take' accept
    javap -p -cp new.jar 'app.Box$Words' >listing
    assert_has listing 'accept(java.lang.String)' 'accept(java.lang.Object)'
}

test_enum_constants_elements_and_components() {
    edited --rename-member RED CRIMSON --rename-member Tag#colour hue --rename-member Point#x left
    prints_as_before 's/RED RED/CRIMSON RED/; s/x=1, y=2\] x/left=1, y=2] left/'
}

test_member_renames_that_are_refused() {
    refused 'java/lang/Comparable#compareTo' --rename-member 'compareTo:(Lapp/Box$Sorted;)I' order
    refused 'clash with java/lang/Object#hashCode' --rename-member app.Shape#area hashCode
    refused 'clash with app/Box#boxes' --rename-member lid boxes
    refused 'the JVM fixes' --rename-member 'app.Box#<init>' init
    refused 'serialisable lambda' --rename-member make create
    refused 'cannot name a method' --rename-member thaw 'a<b'
    refused 'no selected class declares' --rename-member absent other
    zip -qd app.jar app/Shape.class
    refused '--class-path' --rename-member app.Box#area size
}

test_multi_release_variants_and_nested_jars() {
    echo 'public class Lib { public static int get() { return 8; } }' | write old/Lib.java
    echo 'public class Lib { public static int get() { return 11; } }' | write new/Lib.java
    write old/Main.java <<<'class Main { public static void main(String[] a) { System.out.println(Lib.get()); } }'
    mkdir -p lib/META-INF/versions/11 fat/lib
    cp "$(compiled old)/Lib.class" lib
    cp "$(compiled old)/Main.class" fat
    cp "$(compiled new)/Lib.class" lib/META-INF/versions/11
    printf 'Multi-Release: true\n' >lib/META-INF/MANIFEST.MF
    make_jar fat/lib/lib.jar lib
    (cd fat && zip -qr -n .jar ../fat.jar .)
    run 0 edit fat.jar -o new.jar --rename-class Lib Shelf --rename-member Shelf#get fetch
    unzip -Z new.jar lib/lib.jar | grep -q stor
    unzip -q new.jar -d unpacked
    assert_equal "$(jvm -cp unpacked:unpacked/lib/lib.jar Main)" 11
    assert_equal "$(jvm -Djdk.util.jar.version=8 -cp unpacked:unpacked/lib/lib.jar Main)" 8
}

# Main is in the base and in the variants for Java 11 and 99, and each calls another method of Lib.
make_variants() {
    local release folder
    for release in 8 11 99; do
        write $release/Main.java <<END
class Main { public static void main(String[] a) { System.out.println(Lib.for$release() + Only$release.get()); } }
class Only$release { static int get() { return 0; } }
class Lib { static int for8() { return 8; } static int for11() { return 11; } static int for99() { return 99; } }
END
        folder=files/META-INF/versions/$release
        ((release > 8)) || folder=files
        mkdir -p $folder
        cp "$(compiled $release --release 8)"/{Main,Only$release}.class $folder
    done
    cp "$(compiled 8 --release 8)/Lib.class" files
    printf 'Multi-Release: true\n' | write files/META-INF/MANIFEST.MF
    make_jar app.jar files
}

test_every_release_of_a_jar_is_edited_and_checked() {
    make_variants
    edited --rename-member Only99#get fetch
    unzip -q new.jar -d unpacked
    assert_equal "$(jvm -cp unpacked/META-INF/versions/99:unpacked Main)" 99
    refused 'Only99 already' --rename-class Lib Only99
    local release
    for release in 8 11 99; do
        run 1 edit - -o new.jar --force --remove "Lib#for$release" < <(cat app.jar)
        assert_has out NoSuchMethodError "for$release" 'breaks in 1 place'
    done
}

test_a_class_that_is_too_new_for_the_jdk_is_checked() {
    echo 'class Main { int n = Lib.get(); } class Lib { static int get() { return 1; } }' | write src/Main.java
    cp -r "$(compiled src)/" files
    printf '\x47' | dd of=files/Main.class bs=1 seek=7 conv=notrunc status=none
    make_jar app.jar files
    run 1 edit app.jar -o new.jar --remove Lib#get
    assert_has out NoSuchMethodError
}

test_a_module_still_loads() {
    jar --create --file module.jar --main-class sample.impl.Main -C "$(fixture modular)" .
    local name
    name=$(jar --describe-module --file module.jar | awk 'NR == 1 { sub(/@.*/, "", $1); print $1 }')
    run 0 edit module.jar -o new.jar --rename-class sample.impl.Main sample.moved.Start
    assert_equal "$(jvm -p new.jar -m "$name")" "$(jvm -p module.jar -m "$name")"
    jar --describe-module --file new.jar >description
    assert_has description 'main-class sample.moved.Start'
}

run_tests
