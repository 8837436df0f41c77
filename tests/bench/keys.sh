#!/usr/bin/env bash
# From a key to its finished frame, on a typical large class and on one at the format's limits.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

# By line, by page, and from end to end.
moves() {
    repeat 10 G '\033[5~' G k g '\033[6~' g j j k
}

# typed TEXT: times each of its characters.
typed() {
    local i
    for ((i = 0; i < ${#1}; i++)); do echo "time ${1:i:1}"; done
}

# tour NAME CALL WORD: CALL is a call instruction; WORD is text late in the pool.
tour() {
    printf '%s\n' "wait magic" "send :$2\\r" "time 1"
    moves
    printf '%s\n' "report $1, Structure" "time 2"
    moves
    printf '%s\n' "report $1, Pool" "send :$2\\r"
    moves
    printf '%s\n' "report $1, Code" "time 4"
    repeat 50 G g
    printf '%s\n' "report $1, Outline" "send :$2\\r" 'time \t'
    moves
    printf '%s\n' "report $1, Bytes" 'send \033[Z' "send :$2\\r"
    repeat 15 s s S S '\r' x '[' '['
    printf '%s\n' "report $1, links" "send 2"
    for _ in 1 2 3 4 5 6 7 8 9 10; do
        printf '%s\n' "send g" "time /"
        typed "$3"
        printf '%s\n' 'time \r'
    done
    echo "report $1, search"
}

fuzzy_open() {
    local name
    echo "wait magic"
    moves
    echo "report jdk.jar, Classes"
    for name in ConcurrentHashMap jlString e swingbtn jdk.internal.misc.Unsafe xmlimpl \
        aeiost sun.security.ssl.Handshake zzqx ArrayList; do
        echo "time o"
        typed $name
        printf '%s\n' 'time \177' 'time \r'
    done
    echo "report jdk.jar, fuzzy open"
}

cp "$(corpus String.class)" .
time_keys 5 String.class < <(tour String concat@1 SourceFile)

giant_class Giant.class
time_keys 5 Giant.class < <(tour Giant main@32007 filler56000)
time_keys 5 "$(corpus jdk.jar)" < <(fuzzy_open)
