#!/usr/bin/env bash
# From a key to its finished frame, on a typical large class and on one at the format's limits.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

# By line, by page, and from end to end.
moves() {
    repeat 10 G '\033[5~' G k g '\033[6~' g j j k
}

# tour NAME CALL: CALL is the place of a call instruction.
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
    echo "report $1, links"
}

# search NAME WORD: types a word that lies late in the pool, up to the frame that shows the match.
search() {
    printf '%s\n' "wait magic" "send 2"
    for _ in {1..10}; do
        printf '%s\n' "send g" "time /"
        typed "$2"
        printf '%s\n' 'time \r'
    done
    echo "report $1, search"
}

# The name that fits no class comes last: it starts the index, whose progress line would be taken
# for the end of later frames.
fuzzy_open() {
    echo "wait magic"
    moves
    echo "report jdk.jar, Classes"
    opened ConcurrentHashMap jlString e swingbtn jdk.internal.misc.Unsafe xmlimpl \
        aeiost sun.security.ssl.Handshake ArrayList java.util.stream.Collectors HttpClient \
        MethodHandles.Lookup BufImg x509cert javac.comp.Attr FileChannelImpl inputstream \
        DateTimeFormatterBuilder nio.Files sslctx ThreadPoolExec Pattern zzqx
    echo "report jdk.jar, fuzzy open"
}

cp "$(corpus String.class)" .
time_keys 5 String.class < <(tour String concat@1)
time_keys 5 String.class < <(search String SourceFile)

giant_class Giant.class
time_keys 5 Giant.class < <(tour Giant main@32007)
# A search goes on between keys, which never wait for it; this is the time to read 65,000 rows.
time_keys 5 Giant.class < <(search Giant filler56000)
time_keys 5 "$(corpus jdk.jar)" < <(fuzzy_open)
