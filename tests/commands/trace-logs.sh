#!/usr/bin/env bash
# classview trace: a JVM's traces, as logs hold them.
# shellcheck source=../support/test.sh
source "$(dirname "$0")/../support/test.sh"
# shellcheck source=../support/traces.sh
source "$TESTS/support/traces.sh"

frames_of() {
    run 0 trace --json "$1" app.jar shop-1.jar
    jq -c 'del(.log_line)' out
}

prepare() {
    trace_jars
    java_trace shop-1.jar nested >clean
    frames_of clean >frames
    assert_equal "$(wc -l <frames)" "$(grep -cP '\tat ' clean)"
    run 0 trace clean app.jar shop-1.jar
    mv out text
}

# same_frames COMMAND...: the trace, once that has filtered it, gives what the clean one does.
same_frames() {
    "$@" <clean >log
    frames_of log | diff frames - || fail "the frames differ after: $*"
}

same_text() {
    same_frames "$@"
    run 0 trace log app.jar shop-1.jar
    diff text out || fail "the text differs after: $*"
}

test_prefixes() {
    prepare
    same_text sed 's/^/2024-05-01T10:00:00.123Z /'
    same_text nl -ba -w1 -s ' May  1 host java[12]: '
    same_text sed 's/^/web-1  | /'
    same_text sed 's/^/10:00 ERROR [stderr] (main) com.x.Logger.log(Logger.java:3) - /'
    same_text sed 's/^/> /'
    same_text sed 's/\t/    /g'
    same_text sed 's/\t/\xc2\xa0\xc2\xa0\xc2\xa0\xc2\xa0/g'
    same_text sed 's/.*/\x1b[1;31m&\x1b[0m/; s/at /\x1b[2mat\x1b[m /'
    same_frames sed 's/^\s*//'
    same_frames sed '3a 10:00 INFO another thread got in between'
    same_frames sed 's/at app/at app\/\/app/; s/at shop/at loader\/shop@1.0\/shop/'
}

test_encodings_and_line_ends() {
    prepare
    same_text sed 's/$/\r/'
    same_text tr '\n' '\r'
    same_text sed G
    same_text sed '1s/^/\xef\xbb\xbf/'
    same_text iconv -f UTF-8 -t UTF-16
    same_text bash -c "printf '\xfe\xff'; iconv -f UTF-8 -t UTF-16BE"
    same_text gzip
    same_frames tr '\n' ' '
}

test_escaped_lines() {
    prepare
    same_text jq -Rsc '{level: "ERROR", logger: "a.B", stack_trace: ., time: 1}'
    same_text jq -Rsa '{level: "ERROR", error: {stack: .}}'
    same_text jq -Rc '{log: (. + "\n"), stream: "stderr", time: "2024-05-01T10:00:00Z"}'
    same_text jq -Rsc '{log: ({stack: .} | tojson)}'
    same_text jq -Rsr '"level=error stack=" + tojson'
    same_text sed -z 's/\t/#011/g; s/\n/#012/g; s/^/May 1 host app: /'
}

test_several_traces_among_other_lines() {
    prepare
    java_trace shop-1.jar chain >other
    {
        echo '10:00 WARN retrying after java.io.IOException: {"reset":"by peer"}'
        seq -f '10:00 INFO request %g (a.b) served at 10 ms' 100000
        cat clean other
        seq -f '10:01 INFO request %g' 10
        cat clean
    } >log
    run 0 trace log app.jar shop-1.jar
    assert_lacks out INFO retrying
    assert_matches out '^3 traces'
    assert_matches out '^  \.\.\. the same [0-9]+ frames as at line 100002 of the log$'
    run 0 trace --json log app.jar shop-1.jar
    assert_equal "$(wc -l <out)" "$(grep -cP '\tat ' log)"
}

test_a_throwable_with_any_name() {
    prepare
    sed -n '/^Caused by: app/,$ { s/^Caused by: app/app/; /^for two/d; s/^/10:00 E /; p }' clean >log
    run 0 trace --json log app.jar shop-1.jar
    assert_json 'select(.line == 31) | .exception' "app.Main\$Refusal"
}

test_thread_dumps() {
    trace_jars
    java_trace shop-1.jar dump >log
    run 0 trace --json log app.jar shop-1.jar
    assert_equal "$(wc -l <out)" "$(grep -cP '\tat ' log)"
    assert_json 'select(.problem or .role != "thread")' ''

    java -cp app.jar:shop-1.jar app.Main sleep >asleep &
    local jvm=$!
    until [[ -s asleep ]]; do sleep 0.1; done
    jstack -l $jvm >log || true
    kill $jvm
    [[ -s log ]] || skip "jstack cannot attach here"
    run 0 trace log app.jar shop-1.jar
    assert_matches out '^"main" #'
    assert_has out 'java.lang.Thread.State: ' '- locked <' 'at app.Main.sleep(Main.java:55)  [app.jar]'
    run 0 trace --json log app.jar shop-1.jar
    assert_equal "$(wc -l <out)" "$(grep -cP '\tat ' log)"
    assert_json 'select(.problem or .role != "thread")' ''
}

test_frames_as_other_tools_print_them() {
    trace_jars
    cat >log <<'END'
Request failed: [java.lang.NoSuchFieldError: x] with root cause
java.lang.NoSuchFieldError: x
    at shop.Cart.share (Cart.java:7)
    at shop.Cart.a Kotlin test(Cart.kt)
    at com.sun.proxy.$Proxy12.run(Unknown Source)
    at app.Main$$Lambda$1/1851691492.accept(Unknown Source)
    ... 23 common frames omitted
#21 "" virtual
      app.Main.sleep(Main.java:55)
Oops: no package
	at app.Main.sleep(Main.java:55)
4XESTACKTRACE   at app/Main.sleep(Main.java:55(Compiled Code))
END
    run 1 trace --json log app.jar shop-1.jar
    assert_json '"\(.trace) \(.class) \(.method) \(.line) \(.generated)"' "1 shop.Cart share 7 false
1 shop.Cart a Kotlin test null false
1 com.sun.proxy.\$Proxy12 run null true
1 app.Main\$\$Lambda\$1 accept null true
2 app.Main sleep 55 false
3 app.Main sleep 55 false
3 app.Main sleep 55 false"
}

test_text_from_a_log_stays_text() {
    printf 'a.BError: \e]0;title\a \xff\n\tat a.B\e.run(B\a.java:1)\n' >log
    run 0 trace log
    assert_has out '\u001b]0;title\u0007 \xFF'
    assert_lacks out $'\e' $'\a'
    run 0 trace --json log
    assert_json .method run
}

run_tests
