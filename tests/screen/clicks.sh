#!/usr/bin/env bash
# Clicks outside the rows: on hints, the breadcrumb, and what Explain names. Indexes are those that
# javap -v gives for the demo class.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"

# click_on TEXT: on the first cell of the last place where it stands.
click_on() {
    local LC_ALL=C.UTF-8 line before row=0 at
    screen_wait "$1"
    while IFS= read -r line; do
        row=$((row + 1))
        before=${line%"$1"*}
        [[ $line != *"$1"* ]] || at=("$((${#before} + 1))" "$row")
    done < <(screen_text)
    screen_mouse 0 "${at[@]}"
}

test_a_hint_acts_as_its_key() {
    screen_start 80 24 --demo
    screen_go main@5
    screen_wait '› main@5'
    click_on 'step  e'
    screen_wait 'Step 1 of 6'
    click_on 'Esc back'
    screen_wait '› main@5'
    click_on help
    screen_wait '[Keys]'
    click_on quit
    screen_wait_exit 0
}

test_the_breadcrumb_leads_up() {
    screen_start 80 24 --demo
    screen_go sum@10
    click_on '@9.index'
    screen_wait '› sum@9 '
    screen_wait_lit 'B4 00 07'
    click_on 'sum@9 '
    screen_wait '› sum ' '[3 Code]'
    click_on 'sum     '
    screen_wait '› sum ' '[1 Structure]'
    click_on 'Demo ›'
    screen_wait '[4 Outline]'
    click_on 'Demo.class'
    screen_wait Overview
}

test_a_hop_of_the_trail_can_be_picked() {
    screen_start 80 24 --demo
    screen_go main@5
    screen_keys s s s
    screen_wait 'Step 3 of 6'
    click_on '#30 Class →'
    screen_wait 'Step 2 of 6' '› #30'
    click_on '‹name_and_type›'
    screen_wait 'Step 4 of 6' '› #31'
    screen_keys s
    screen_wait 'Step 5 of 6'
    click_on 'invokevirtual →'
    screen_wait '› main@5' '[3 Code]'
}

test_hops_that_look_alike_are_told_apart() {
    screen_start 140 40 --demo
    screen_go main@8
    screen_keys s s
    screen_wait 'Step 2 of 23'
    click_on '├─ ‹bootstrap_argument›'
    screen_wait '› #92'
}

test_places_that_explain_names_are_links() {
    screen_start 140 40 --demo
    screen_go main@5
    click_on 'NameAndType →'
    screen_wait '› #31'
    screen_go '#29'
    screen_wait 'is used by: main@5'
    click_on 'main@5'
    screen_wait '› main@5' '[3 Code]'
}

run_tests
