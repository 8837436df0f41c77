#!/usr/bin/env bash
# Keys in the reference, and in methods near 64 KB that are all compilers' idioms.
# shellcheck source=../support/keys.sh
source "$(dirname "$0")/../support/keys.sh"

reference() {
    local word i
    echo "wait magic"
    for word in dup2_x1 CONSTANT_Utf8_info overflow '(IJ)V' invokevirtaul; do
        printf 'time %s\n' K /
        for ((i = 0; i < ${#word}; i++)); do echo "time ${word:i:1}"; done
        printf 'time %s\n' '\r' j k E '[' '['
    done
    printf '%s\n' 'send :nop\r'
    repeat 40 '\033[6~' k
    echo "report the reference"
}

# lines COUNT TEXT: NUMBER in the text counts from 0.
lines() {
    local i
    for ((i = 0; i < $1; i++)); do echo "${2//NUMBER/$i}"; done
}

walk() {
    local method
    # With the source lines hidden, as the time to decompile them belongs to decompile.sh.
    printf '%s\n' 'wait magic' 'send 3' 'send v'
    for method in loops cleanups exits resources; do
        printf '%s\n' "send :$method@0\\r" 'send G'
        repeat 100 k
        echo "report $method"
    done
    printf '%s\n' 'send 4' 'send G'
    repeat 100 k
    echo "report bodies of lambdas"
}

mkdir src
cat >src/Idioms.java <<END
class Idioms {
    static int c;
    static void loops(java.util.List<String> l, int[] a) {
        $(lines 700 'for (String s : l) c++; for (int n : a) c += n;')
    }
    static void cleanups() { $(lines 1500 'try { c++; } finally { c--; }') }
    static void exits(int n) { try { $(lines 3000 'if (n == NUMBER) return;') } finally { c--; } }
    static void resources(java.io.Reader r) throws Exception {
        $(lines 1100 'try (java.io.Reader q = r) { c++; }')
    }
    static void lambdas(Runnable r) { $(lines 4000 'r = () -> c++;') }
}
END
time_keys 5 --demo < <(reference)
time_keys 5 "$(compiled src -g)/Idioms.class" < <(walk)
