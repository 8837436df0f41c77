#!/usr/bin/env bash
# Names that only a convention or a string ties to a class. A JVM shows what each refusal prevents.
# shellcheck source=../support/edit.sh
source "$(dirname "$0")/../support/edit.sh"

CLASSES=$(fixture conventions) || exit

make_app() {
    make_jar app.jar "$CLASSES"
}

runs_as_before() {
    ran app.Main
    jvm -cp app.jar app.Main | assert_file printed
}

# harmful WORD REASON EDIT...: it is refused, and if it is forced, the line for WORD changes.
harmful() {
    refused "${@:2}"
    edited --ignore-lookups "${@:3}"
    ran app.Main
    assert_lacks printed "$1 works"
    jvm -cp app.jar app.Main >printed
    assert_has printed "$1 works"
}

test_a_pair_is_not_parted() {
    harmful mbean 'would look for app/TallyMBean' --rename-class Counter app.Tally
    harmful mbean 'would look for app/CounterMBean' --rename-class CounterMBean other.CounterMBean
    harmful info 'would look for app/PeaBeanInfo' --rename-class Bean app.Pea
    harmful editor 'would look for app/BeanEditor' --rename-class BeanEditor app.Changer
    harmful bundle 'would look for app/Words_fr' --rename-class Texts app.Words
    harmful bundle 'would look for app/Texts_fr' --rename-class Texts_fr app.French
}

test_a_pair_is_renamed_in_one_call() {
    edited --rename-class Counter other.Tally --rename-class CounterMBean other.TallyMBean \
        --rename-class Texts_fr app.Words_fr --rename-class Texts app.Between \
        --rename-class Between app.Words --rename-class LoadMXBean app.BurdenMXBean
    assert_empty err
    runs_as_before
}

test_a_mere_likeness_is_no_pair() {
    edited --rename-class MainEditor app.Pen --rename-class Main_old app.Former
    assert_empty err
    runs_as_before
}

test_what_jmx_offers() {
    harmful mbean 'JMX offers it' --rename-member 'Counter#getHits' getCount
    harmful mxbean 'MXBean at the end' --rename-class LoadMXBean app.Burden
}

test_a_class_in_a_descriptor_or_with_slashes() {
    harmful descriptor '"(Lapp/Described;)V"' --rename-class Described app.Other
    harmful slashes '"app/Slashed"' --rename-class Slashed app.Other
    edited --rename-class Described app.Other --replace-string '(Lapp/Described;)V' '(Lapp/Other;)V'
    runs_as_before
}

test_the_name_of_an_enum_constant_is_no_mere_string() {
    refused 'name of an enum constant' --replace-string LOUD NOISY
    edited --rename-member LOUD NOISY --replace-string LOUD NOISY
    runs_as_before
}

run_tests
