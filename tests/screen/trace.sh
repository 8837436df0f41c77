#!/usr/bin/env bash
# Stack traces in the explorer, which places them in a threaded job.
# shellcheck source=../support/screen.sh
source "$(dirname "$0")/../support/screen.sh"
# shellcheck source=../support/traces.sh
source "$TESTS/support/traces.sh"

paste_file() {
    screen_tmux load-buffer "$1"
    screen_tmux paste-buffer -p
}

# start LIBRARY_THAT_RAN WAY LIBRARY_AT_HAND
start() {
    trace_jars
    java_trace "$1" "$2" >log
    screen_start 100 30 app.jar "$3"
    screen_wait quit
}

test_a_paste_lists_the_frames_and_each_is_a_link() {
    start shop-1.jar chain shop-1.jar
    sed -i 's/.*/10:00 \x1b[31m&\x1b[0m\r/' log
    paste_file log
    screen_wait '1 trace, 2 frames' 'NullPointerException: Cannot read field' 'app.jar › app.Main'
    screen_wait_match 'Main.chain:36 +return first.name.length'
    screen_wait_match '^│> +[0-9]+: getfield .*Main.name'
    screen_keys j Enter
    screen_wait_gone '2 frames'
    screen_wait_styled reverse 'invokestatic .*chain'
    screen_keys Escape
    screen_wait '2 frames'
}

test_the_key_asks_for_a_file_and_then_reopens_it() {
    start shop-1.jar nested shop-2.jar
    screen_keys T
    screen_type absent
    screen_keys Enter
    screen_wait 'absent: No such file'
    screen_keys T
    screen_type log
    screen_keys Enter
    screen_wait '2 of another version'
    screen_keys '}' '}' j
    screen_wait 'shop-2.jar › shop.Cart  another version: the method has no line 7'
    screen_keys Enter 2
    screen_wait_gone 'another version'
    screen_keys T
    screen_wait 'shop-2.jar › shop.Cart  another version'
    # The build brings the right version.
    cp shop-1.jar new.jar
    mv new.jar shop-2.jar
    screen_wait Reloaded
    screen_keys T z
    screen_wait 'return total / this.items' '1 trace'
    screen_keys T
    screen_wait 'Trace: paste'
}

test_the_go_to_prompt_takes_a_trace_or_an_error() {
    start shop-2.jar nested shop-2.jar
    screen_keys :
    paste_file log
    screen_wait 'why    neither shop.Cart' 'hint   there is' "lambda\$nested\$1@"
    screen_keys Escape
    screen_wait_gone 'why  '
    screen_go "java.lang.NoSuchMethodError: 'int shop.Cart.share(long)'"
    screen_wait '0 frames' 'why    neither shop.Cart' "lambda\$nested\$1@"
    screen_keys Escape
    screen_go '10:00 (main) at shop.Cart.share(Cart.java:16) ~[shop-2.jar:?]'
    screen_wait 'share@0'
    screen_lacks 'frames'
}

test_a_missing_exception_class_leads_to_its_try_block() {
    write src/Main.java <<<'class Gone extends RuntimeException {}
        public class Main { public static void main(String[] args) { Late.run(); } }
        class Late { static void run() { try { System.gc(); } catch (Gone e) { } } }'
    cp -r "$(compiled src)" classes
    rm classes/Gone.class
    java -cp classes Main 2>log && fail 'it ran'
    screen_start 80 24 classes
    screen_wait quit
    paste_file log
    screen_wait '[3 Code]' 'try 0–3 Gone'
}

run_tests
