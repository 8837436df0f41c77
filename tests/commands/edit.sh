#!/usr/bin/env bash
# Each kind of edit but the renames, run on a JVM.
# shellcheck disable=SC2016 # Names of nested classes hold a $.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

# index_of CLASS REGEX: the index of the pool entry that javap shows that way.
index_of() {
    [[ -e pool ]] || javap -v "$CLASSES/$1.class" >pool
    grep -E "^ *#[0-9]+ = $2\$" pool | grep -oE -m 1 '#[0-9]+'
}

test_a_class_prints_another_greeting() {
    mkdir new
    local greeting
    greeting=$(jvm -cp "$(fixture hello)" Hello)
    run 0 edit "$(fixture hello)/Hello.class" -o new/Hello.class --replace-string "$greeting" 'Grüß 😀'
    assert_has out '1 class changed' 'wrote new/Hello.class'
    assert_equal "$(jvm -Dfile.encoding=UTF-8 -cp new Hello)" 'Grüß 😀'
}

test_a_string_parts_from_the_name_that_shares_its_entry() {
    edited --replace-string greet wave --replace-string 'Hello, ' 'Bye, '
    ran app.Strings
    assert_has printed 'wave wave' 'Bye, 0!'
    javap -p -cp new.jar app.Strings >listing
    assert_has listing 'String greet()'
    refused 'stand for values' --replace-string 'Hello, ' $'\1'
    refused 'no string constant' --replace-string Hello Bye
}

test_a_switch_follows_its_replaced_string() {
    edited --replace-string apple zzzzz --replace-string b bee
    ran app.Strings apple zzzzz melon zebra a b bee c
    tail -n 8 printed >cases
    assert_file cases <<'END'
apple 0 0
zzzzz 1 0
melon 2 0
zebra 3 0
a 0 1
b 0 0
bee 0 2
c 0 3
END
    refused 'shares its hash' --replace-string apple melon
}

test_set() {
    local class=app/Strings
    edited --class app.Strings --set "$(index_of $class 'Integer +1234567')=-5" \
        --set "$(index_of $class 'Long +123456789012l')=0x10L" \
        --set "$(index_of $class 'Double +2.5d')=1e3" --set "$(index_of $class 'Utf8 +greet')=hail"
    ran app.Strings
    assert_has printed '-5 16 1000.0' 'hail hail'
    refused 'from -2147483648 to 2147483647' --class app.Strings \
        --set "$(index_of $class 'Integer +1234567')=2147483648"
    refused 'would be damaged' --class app.Strings --set "$(index_of $class 'Utf8 +\(\)V')=oops"
    refused 'cannot name a method' --class app.Strings --set "$(index_of $class 'Utf8 +greet')=a.b"
    refused 'already has a member' --class app.Strings --set "$(index_of $class 'Utf8 +dense')=sparse"
    refused 'needs the name Code' --class app.Strings --set "$(index_of $class 'Utf8 +Code')=Cone"
    refused 'of kind Methodref' --class app.Strings --set '#1=x'
    refused 'no entry #60000' --class app.Strings --set '#60000=x'
    refused 'pick one' --set '#1=x'
    refused '65,535' --class app.Strings \
        --set "$(index_of $class 'Utf8 +greet')=$(printf '%065536d' 0)"
}

test_a_switch_follows_a_label_that_is_set() {
    edited --class app.Strings --set "$(index_of app/Strings 'Utf8 +apple')=zzzzz" \
        --set "$(index_of app/Strings 'String .*// b' | sed -n 1p)=bee"
    ran app.Strings apple zzzzz b bee c
    assert_equal "$(tail -n 5 printed | xargs)" 'apple 0 0 zzzzz 1 0 b 0 0 bee 0 2 c 0 3'
    refused 'shares its hash' --class app.Strings --set "$(index_of app/Strings 'Utf8 +apple')=melon"
}

test_release_is_no_downgrade() {
    refused 'needs Java 17, and edit does not make' --release 11 --replace-string greet wave
    refused 'needs Java 17' --release 8
    edited --release 17 --replace-string greet wave
}

test_flags_and_fields() {
    edited --class app.Members --flags 'hidden=+public,+volatile' --add-field 'public int count' \
        --add-field 'public static String[][] names' --add-field 'public java.util.Map.Entry e' \
        --flags 'app.Members.Secret#=+protected,-final'
    ran app.Members
    assert_file printed <<'END'
public static volatile int app.Members.hidden
public int app.Members.count
public static java.lang.String[][] app.Members.names
public java.util.Map$Entry app.Members.e
protected static
helped 2
helped
END
    javap -v -cp new.jar 'app.Members$Secret' app.Members >listing
    assert_has listing 'flags: (0x0021) ACC_PUBLIC, ACC_SUPER'
    assert_equal "$(grep -c '^  protected static #' listing)" 2
}

test_a_dot_may_stand_between_class_and_member() {
    edited --flags 'app.Members.hidden=+public'
    ran app.Members
    assert_has printed 'public static int app.Members.hidden'
}

test_an_overload_is_picked_by_its_parameters() {
    local member
    for member in 'helper(int)' 'Members.helper(int times)' 'app.Members::helper(int)' \
        'String app.Members.helper(int)' 'Members#helper:(I)' 'helper(I)Ljava/lang/String;'; do
        edited --flags "$member=+public" --flags 'Members#main(String...)=+final'
        classview dump -p new.jar --class app.Members >listing
        assert_has listing 'public static java.lang.String helper(int)' \
            '  static java.lang.String helper()' 'public static final void main'
    done
    refused 'declares such a member' --remove 'helper(long)'
    refused 'is not a member' --remove 'helper(int'
    refused 'is not a member' --remove 'helper:Q'
}

test_flags_and_fields_that_a_jvm_would_refuse() {
    refused 'cannot be abstract or native' --flags 'helper=+abstract'
    refused 'which slots' --flags 'helper=-static'
    refused 'final and volatile' --flags 'hidden=+final,+volatile'
    refused 'not a modifier of a field' --flags 'hidden=+native'
    refused 'only one of' --flags 'hidden=+public,+private'
    refused 'cannot be final' --class app.Shape --flags +final
    refused 'pick one with --class' --flags +public
    refused 'no selected class declares' --flags 'absent=+public'
    refused 'already has a field' --class app.Members --add-field 'long hidden'
    refused 'public static final' --class app.Shape --add-field 'int count'
    refused 'no type Nothing' --class app.Members --add-field 'Nothing count'
    refused 'matches no class' --class app.Absent --add-field 'int count'
}

test_a_writable_class_becomes_printable() {
    mkdir library
    cp -r "$CLASSES/donor" library
    edited --class app.Types.Child --remove-interface Writable --add-interface Printable \
        --copy-method "$CLASSES/donor/Donor.class#print"
    assert_has err 'needs donor.Donor at run time'
    ran app.Types
    assert_file printed <<'END'
Base by Base by child thanks
@app.Types$Mark() app.Types$Base [@app.Types$Mark() app.Types$Polite, app.Types$Printable]
CHILD 5000000000 1 in app.Types$Child
END
}

test_java_lang_goes_without_saying() {
    edited --class app.Members --super Thread --add-interface Cloneable
    assert_empty err
    verified new.jar
    classview dump new.jar --class app.Members >listing
    assert_has listing 'extends java.lang.Thread implements java.lang.Cloneable'
}

test_super_takes_the_super_calls_along_but_not_new() {
    edited --class app.Types.Child --super app.Types.Other
    ran app.Types
    assert_has printed 'Other by Base by child thanks' 'app.Types$Other [@'
    refused 'is an interface' --class app.Members --super java.lang.Runnable
}

test_hierarchies_that_cannot_be() {
    refused 'is final' --class app.Members --super java.lang.String
    refused 'own supertype' --class app.Types.Base --super app.Types.Child
    refused 'is a class' --class app.Members --add-interface app.Strings
    refused 'implemented already' --class app.Box --add-interface app.Shape
    refused 'calls its default method thanks' --remove-interface Polite
}

test_a_class_used_as_its_old_superclass_is_reported() {
    make_app
    run 1 edit app.jar -o new.jar --class app.Types.Held --super app.Types.Other
    assert_has out VerifyError 'app.Types$Held.itself'
    jvm -cp "new.jar:$CLASSES" Verify new.jar >printed
    assert_has printed 'app.Types$Held: VerifyError'
}

test_a_removed_method_fails_as_check_predicts() {
    make_app
    run 1 edit app.jar -o new.jar --remove 'app.Members#helper:()Ljava/lang/String;'
    local error='NoSuchMethodError'
    assert_has out "$error" 'at app.Members.main(Members.java:19)' 'breaks in 1 place'
    run 1 check new.jar --json
    assert_json '[.error, .class, .method]' "[\"$error\",\"app.Members\",\"main\"]"
    if ran app.Members 2>thrown; then fail 'it ran'; fi
    assert_has printed 'helped 2'
    assert_has thrown "$error" 'at app.Members.main(Members.java:19)'

    run 0 edit new.jar -o later.jar --rename-class app.Members app.Later --hook main=app.Trace#enter
    assert_lacks out "$error"
    run 1 edit app.jar -o json.jar --remove app.Members#helper --json
    assert_json '.edit // .error' "remove"$'\n'"$error"$'\n'"$error"
}

test_a_copied_method_replaces_its_namesake() {
    edited --class app.Members --class-path "$CLASSES" --copy-method donor.Donor#helper
    ran app.Members
    assert_has printed 'helped 2' replaced
    refused 'declares no method absent' --class app.Members --copy-method app.Box#absent
}

# The target's pool is past 255 and it has a lambda$main$0 of its own.
test_a_copied_ldc_is_widened() {
    write src/Big.java <<END
public class Big {
    static String[] many = {$(printf '"s%d", ' {1..200})};
    public static void main(String[] args) { ((Runnable) () -> {}).run(); }
}
END
    mkdir new
    run 0 edit "$(compiled src)/Big.class" -o new/Big.class \
        --copy-method "$CLASSES/donor/Donor.class#main"
    assert_equal "$(jvm -cp new Big)" "$(jvm -cp "$CLASSES" donor.Donor)"
    javap -c -p new/Big.class >listing
    assert_matches listing 'ldc_w .*String zero'
    assert_has listing 'void lambda$main$0()' 'String lambda$main$1()'
}

test_a_method_too_new_for_its_class_is_refused() {
    echo 'class Old {}' | write src/Old.java
    cp "$(compiled src --release 8)/Old.class" .
    printf '\x32' | dd of=Old.class bs=1 seek=7 conv=notrunc status=none
    run 2 edit Old.class -o New.class --copy-method "$CLASSES/donor/Donor.class#main"
    assert_has err 'this class is older'
}

test_hooks_keep_branches_handlers_frames_and_debug_tables() {
    edited --class app.Hooked --hook '*=app.Hooked.Trace#enter'
    ran app.Hooked
    jvm -cp app.jar app.Hooked >before
    grep -v '^>' printed | assert_file before
    assert_has before 'because "text" is null'
    assert_equal "$(sed -n 's/^> //p' printed | xargs)" 'main <init> nothing loop pick pick far fail'
    javap -v -p -cp new.jar app.Hooked >listing
    assert_has listing same_frame_extended
    refused 'call itself' --hook 'enter=app.Hooked.Trace#enter'
    refused 'no static void main(String)' --hook 'loop=app.Hooked#main'
    refused 'with a body' --hook 'app.Shape#area=app.Hooked.Trace#enter'
}

test_every_method_of_the_zoo_can_be_hooked() {
    make_jar zoo.jar "$(fixture zoo)"
    run 0 edit zoo.jar -o new.jar --hook '*=Trace#enter'
    verified new.jar
    javap -v -p -cp zoo.jar zoo.Annotated | grep -oE '(NEW|CAST|INSTANCEOF), offset=[0-9]+' >before
    javap -c -v -p -cp new.jar zoo.Annotated | grep -oE '(NEW|CAST|INSTANCEOF), offset=[0-9]+' >after
    [[ -s before ]]
    paste -d= before after | awk -F= '$4 - $2 < 5 || $4 - $2 > 9 { exit 1 }'
}

test_limits_of_the_format() {
    giant_class Giant.class
    run 2 edit Giant.class -o New.class --add-field 'int fresh'
    assert_has err 'constant pool is full'
    write src/Long.java <<END
class Long { static void run(int n) { $(printf 'n++; %.0s' {1..21844}) } }
END
    run 2 edit "$(compiled src)/Long.class" -o New.class --hook run=Trace#enter
    assert_has err '65538 bytes of code'
    [[ ! -e New.class ]]
}

run_tests
