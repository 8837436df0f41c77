#include "query/trace/frame.h"

#include "base/cut.h"

/* These keep the search linear in a line that only looks like frames. */
enum { LONGEST_NAME = 2000, LONGEST_PLACE = 400 };

static void read_name(TracedFrame *frame, Slice name)
{
    frame->method = slice_tail(name, '.');
    Slice owner = text_before_last(name, '.');
    frame->is_hidden =
        text_before_last(owner, '/').data && starts_with_digit(slice_tail(owner, '/'));
    if (frame->is_hidden)
        owner = text_before_last(owner, '/');
    const Slice module = text_before_last(owner, '/');
    /* No module has a class without a package, so that is a name with slashes, as OpenJ9 has. */
    const bool is_slashed = !has_part(owner, ".") && !has_part(owner, "//");
    frame->class_name = is_slashed ? owner : slice_tail(owner, '/');
    frame->module_version = text_after(slice_tail(module, '/'), "@");
}

/* jstack puts the module here: "java.base@17/Thread.java:833". */
static void read_place(TracedFrame *frame, Slice place)
{
    const Slice version = text_after(text_before_last(place, '/'), "@");
    if (version.data)
        frame->module_version = version;
    place = slice_tail(place, '/');
    const Slice file = text_before(place, ":");
    frame->line = leading_number(without_leading(text_after(place, ":"), " "));
    frame->is_native = slice_is(file, "Native Method") || slice_is(file, "Native method");
    if (!frame->is_native && file.length > 0 && !slice_is(file, "Unknown Source"))
        frame->file = file;
}

TracedFrame frame_of(Slice name, Slice place)
{
    TracedFrame frame = {0};
    read_name(&frame, name);
    read_place(&frame, place);
    return frame;
}

static Slice if_known(Slice word)
{
    return word.length == 0 || slice_is(word, "?") || slice_is(word, "na") ? NO_TEXT : word;
}

/* Gives the length of " ~[b.jar:1.2]", or 0. */
static uint32_t read_packaging(TracedFrame *frame, Slice rest)
{
    const Slice start = without_leading(first_bytes(rest, LONGEST_PLACE), " ~");
    const Slice inside = text_before(start, "]");
    if (!slice_has_prefix(start, "[") || inside.length == start.length || !has_part(inside, ":"))
        return 0;
    const Slice jar = text_before_last(slice_after(inside, 1), ':');
    frame->jar = if_known(slice_tail(without_trailing(jar, "!/"), '/'));
    frame->jar_version = if_known(slice_tail(inside, ':'));
    return (uint32_t)(inside.data - rest.data) + inside.length + 1;
}

/* Whether the parentheses can hold nothing but a place in a source. */
static bool is_surely_frame(const TracedFrame *frame, Slice place)
{
    return frame->line > 0 || frame->is_native || slice_has_suffix(place, "Unknown Source") ||
           slice_has_suffix(place, ".java") || slice_has_suffix(place, ".scala") ||
           slice_has_suffix(place, ".kt");
}

static bool read_frame(Slice text, bool has_at, TracedFrame *frame)
{
    const Slice name = text_before(first_bytes(text, LONGEST_NAME), "(");
    if (name.length == text.length || text.data[name.length] != '(')
        return false;
    const Slice inside = slice_after(text, name.length + 1);
    const Slice place = text_before(first_bytes(inside, LONGEST_PLACE), ")");
    if (place.length == inside.length || inside.data[place.length] != ')')
        return false;
    /* Maven puts a space before the parenthesis; Kotlin has spaces in methods' names. */
    *frame = frame_of(without_trailing(name, " "), place);
    const bool has_space = has_part(name, " ");
    if (frame->class_name.length == 0 || frame->method.length == 0 ||
        has_part(text_before_last(name, '.'), " ") || has_part(name, "\t") ||
        (!is_surely_frame(frame, place) && (!has_at || has_space || has_part(place, " "))) ||
        slice_has_suffix(frame->file, ".js") || (has_space && has_part(frame->method, " at ")))
        return false;
    /* OpenJ9 has "B.java:12(Compiled Code)" there. */
    const bool is_nested =
        has_part(place, "(") && slice_has_prefix(slice_after(inside, place.length), "))");
    const uint32_t length = name.length + place.length + 2 + is_nested;
    frame->text = first_bytes(text, length + read_packaging(frame, slice_after(text, length)));
    return true;
}

bool frame_find(Slice line, TracedFrame *frame, Slice *before)
{
    if (!has_part(line, "("))
        return false;
    for (Slice rest = line; (rest = text_after(rest, "at ")).data;) {
        *before = first_bytes(line, line.length - rest.length - 3);
        const bool starts_word =
            before->length == 0 || !g_ascii_isalpha(before->data[before->length - 1]);
        if (starts_word && read_frame(without_leading(rest, " "), true, frame))
            return true;
    }
    const Slice bare = without_trailing(without_leading(line, " \t\""), " \t\",");
    *before = first_bytes(line, (uint32_t)(bare.data - line.data));
    return read_frame(bare, false, frame) && frame->text.length == bare.length;
}
