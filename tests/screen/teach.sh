#!/usr/bin/env bash
# Stepping and the tour. Indexes are those that javap -v gives for the demo class.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

test_steps_go_depth_first_and_build_the_reference() {
    screen_start 96 40 --demo
    screen_go main@5
    screen_keys s
    screen_wait 'Step 1 of 6 · ‹class›.‹name_and_type›' 'invokevirtual → #29 Methodref'
    screen_wait_lit '0A 00 1E 00 1F'
    screen_keys s
    screen_wait_lit '07 00 20'
    screen_keys s s
    screen_wait 'Step 4 of 6 · java/io/PrintStream.‹name›:‹descriptor›' '► └─ #31 NameAndType' '   ├─ ‹name›'
    screen_wait_lit '0C 00 21 00 22'
    screen_keys s s s
    screen_wait 'Step 6 of 6 · java/io/PrintStream.println:(Ljava/lang/String;)V' 'the last hop'
    screen_keys S S S S
    screen_wait_lit '07 00 20'
    screen_keys S S
    screen_wait_lit 'B6 00 1D'
    screen_wait '[3 Code]'
}

# The colour that the screen gives to the last place where TEXT stands.
color_of() {
    screen_tmux capture-pane -pe | tr -d '\n' | sed -E "s/(.*)$1.*/\\1/" |
        grep -oE '38;5;[0-9]+' | tail -n 1
}

test_a_hop_has_the_colour_of_its_bytes() {
    screen_start 96 40 --demo
    screen_go main@5
    screen_keys s s s s
    screen_wait 'Step 4 of 6'
    assert_equal "$(color_of '#29 Methodref')" "$(color_of '0A 00 1E')"
    assert_equal "$(color_of '#30 Class')" "$(color_of '07 00 20')"
    [[ $(color_of '#29 Methodref') != "$(color_of '#30 Class')" ]] || fail 'two hops share a colour'
}

test_steps_run_through_a_bootstrap_method() {
    screen_start 120 40 --demo
    screen_go main@8
    screen_keys s s s
    screen_wait '→ #35 InvokeDynamic' '├─ bootstrap method 0' '► │  ├─ #84 MethodHandle' '[2 Pool]'
}

test_a_small_screen_never_loses_the_present_hop() {
    local step=0 entry
    screen_start 80 24 --demo
    screen_go main@8
    for entry in '#35' 'method 0' '#'{84,85,86,88,87,89,90,91,46,92,93,8,10,94,79,46,91,46,36,37,38}; do
        screen_keys s
        screen_wait "Step $((++step)) of 23"
        screen_wait_match "^│ ► .*$entry "
    done
}

test_the_tour_moves_the_panels_from_magic_to_return() {
    local places=(magic major_version constant_pool '#28' '#29' access_flags sum sum@13 sum@20
        parse@5 '#32' main@8 sum@4 sum@0 main@62) stop=0 place
    screen_start 80 24 --demo
    screen_wait 'Press Space for a guided tour'
    for place in "${places[@]}"; do
        screen_keys Space
        screen_wait "Tour $((++stop))/${#places[@]}" "› $place "
        screen_wait_match '─ (Explain ─|Step 4 of 44)'
        [[ $place != sum@0 ]] || screen_wait 'returned 6'
    done
    screen_wait_lit B1
    screen_keys b b
    screen_wait 'Tour 13/' '[5 Java]' 'iload_2 · iload_1 · if_icmpgt'
    screen_keys Space Space Space
    screen_wait_gone Tour
    screen_wait_lit B1
}

test_the_tour_shows_both_ends_of_its_loop() {
    screen_start 80 24 --demo
    screen_type '         '
    screen_wait 'Tour 9/' '► 2: iload_2' '20: goto 2'
}

test_the_tour_makes_way_for_one_who_strays() {
    screen_start 80 24 --demo
    screen_keys Space j
    screen_wait 'Tour 1/' 'Space goes on' 'minor_version · u2'
    screen_keys Space
    screen_wait 'Tour 2/' 'high byte first'
}

test_the_tour_can_be_left_at_any_stop() {
    local stops
    screen_start 80 24 --demo
    for stops in 1 5 11; do
        screen_type "$(printf '%*s' $stops '')"
        screen_wait "Tour $stops/"
        screen_keys Escape
        screen_wait 'Press Space for a guided tour'
    done
}

test_the_bytes_show_where_instructions_start() {
    screen_start 96 40 --demo
    screen_go sum@13
    screen_wait_lit 60
    screen_wait_styled bold '^ ?B4 00 07 ?$'
    assert_equal "$(screen_styled underline)" ''
    screen_go sum@10
    screen_wait_styled underline '^B4'
}

test_the_cases_of_a_string_switch_show_their_strings() {
    write src/Pick.java <<'END'
class Pick {
    static int f(String s) { switch (s) { case "a": return 1; case "bb": return 2; } return 0; }
}
END
    screen_start 80 24 "$(compiled src)/Pick.class"
    screen_go f@8
    screen_keys j j
    screen_wait 'case 97 → 36 "a"' 'case 3136 → 50 "bb"' '3136 is that of "bb"'
}

test_one_key_shows_the_whole_explanation() {
    screen_start 80 24 --demo
    screen_go '#29'
    screen_wait 'more lines: E' 'at 0x0118 · 0A 00 1E 00 1F  '
    screen_keys E
    screen_wait '[Explain]' 'returns void' 'JVMS 4.4.2 · since Java 1.0'
    screen_keys Escape
    screen_wait '[2 Pool]' '› #29'
    screen_keys E E j
    screen_wait '[2 Pool]' '› #30'
}

run_tests
