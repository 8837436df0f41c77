/* The one reader of a frame, as JVMs, thread dumps and logging libraries print it:
 * "at loader/module@1/a.B.run(B.java:12) ~[b.jar:1.2]". */
#pragma once

#include "base/slice.h"

/* The texts point into what was read. Any but `text` and `method` may have no data. */
typedef struct {
    Slice text;       /* from the name on, without "at" */
    Slice class_name; /* with dots or slashes; a hidden class's without its address */
    Slice method;
    Slice file;
    Slice module_version;
    Slice jar, jar_version; /* what log4j and logback add */
    uint32_t line;          /* or 0 */
    bool is_native, is_hidden;
} TracedFrame;

/* From what precedes the parenthesis, and what is inside it. Leaves `text` empty. */
TracedFrame frame_of(Slice name, Slice place);

/* The first frame in a line of a log, and in `before` what precedes it and its "at". One with no
 * "at" has to be the whole line. */
bool frame_find(Slice line, TracedFrame *frame, Slice *before);
