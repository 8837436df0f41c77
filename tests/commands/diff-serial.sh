#!/usr/bin/env bash
# The serialVersionUID that diff computes, against ObjectStreamClass.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"

test_the_numbers_are_those_of_the_jdk() {
    local forms file names=()
    forms=$(fixture serial)
    for file in "$forms"/Forms?*.class; do
        names+=("$(basename "$file" .class)")
        assemble "new/${file##*/}" <<END
cafebabe 0000 u2:61 pool 0021 'class:${names[-1]}' class:java/lang/Object 0001 class:java/io/Serializable
0001 001a utf8:serialVersionUID utf8:J 0001 utf8:ConstantValue { long:1 } 0000 0000
END
    done
    java -XX:TieredStopAtLevel=1 -cp "$forms" Forms "${names[@]}" | sort >expected
    run 1 diff --json "$forms" new
    jq -r 'select(.what == "serialVersionUID") | "\(.class) \(.old | split(" ")[0])"' out | sort >found
    assert_file found <expected
}

test_only_a_number_that_a_stream_compares_is_noted() {
    local version added=''
    for version in old new; do
        write $version/All.java <<END
import java.io.Serializable;
class Implicit implements Serializable { $added }
class Inherited extends Implicit { $added }
class Declared implements Serializable { static final long serialVersionUID = 1; $added }
class Raised implements Serializable { static final long serialVersionUID = ${#added}; }
class Computed implements Serializable { static final long serialVersionUID = Long.valueOf(1); $added }
class Private implements Serializable { ${added:+private} $added }
class Plain { $added }
enum Choice { A; $added }
record Pair(int a) implements Serializable { $added }
END
        added='void f() {}'
    done
    run 1 diff --json "$(compiled "$PWD/old")" "$(compiled "$PWD/new")"
    assert_json 'select(.impact != "none") | "\(.class) \(.impact) \(.error)"' \
        "$(printf '%s note InvalidClassException\n' Implicit Inherited Raised)"
}

test_a_field_of_another_type_under_the_same_number() {
    local version number=int text='String text = ""' name
    for version in old new; do
        write $version/Stream.java <<END
import java.io.*;
class Number implements Serializable { static final long serialVersionUID = 1; private $number n; }
class Text implements Serializable { static final long serialVersionUID = 1; private $text; }
class Skipped implements Serializable { static final long serialVersionUID = 1; private transient $number n; }
public class Stream {
    public static void main(String[] args) throws Exception {
        if (!new File(args[0]).exists()) {
            try (var out = new ObjectOutputStream(new FileOutputStream(args[0]))) {
                out.writeObject(Class.forName(args[0]).getDeclaredConstructor().newInstance());
            }
        }
        try {
            new ObjectInputStream(new FileInputStream(args[0])).readObject();
        } catch (Exception e) {
            System.out.println(args[0] + " note " + e.getClass().getSimpleName());
        }
    }
}
END
        number=long text='Integer text'
        for name in Number Skipped Text; do
            java -XX:TieredStopAtLevel=1 -cp "$(compiled "$PWD/$version")" Stream $name
        done >expected
    done
    assert_has expected Number Text
    run 1 diff --json "$(compiled "$PWD/old")" "$(compiled "$PWD/new")"
    assert_json 'select(.impact != "none") | "\(.class) \(.impact) \(.error)"' "$(<expected)"
}

run_tests
