#include "query/trace/heading.h"

#include "base/cut.h"

static Slice leading_name(Slice text)
{
    uint32_t length = 0;
    while (length < text.length && is_name_byte(text.data[length]))
        length++;
    return first_bytes(text, length);
}

/* "a.B" or "a.B: message". */
static bool read_throwable(Slice text, Heading *heading)
{
    const Slice name = leading_name(text);
    const Slice rest = slice_after(text, name.length);
    if (name.length == 0 || starts_with_digit(name) || slice_has_suffix(name, ".") ||
        (trimmed(rest).length > 0 && *rest.data != ':'))
        return false;
    heading->thrown = name;
    heading->message = trimmed(without_leading(rest, ":"));
    return true;
}

static bool sounds_thrown(Slice name)
{
    return (slice_has_suffix(name, "Exception") || slice_has_suffix(name, "Error") ||
            slice_has_suffix(name, "Throwable")) &&
           has_part(name, ".");
}

/* Where the first throwable that is known by its name starts, or the line's length. */
static uint32_t find_throwable(Slice line, Heading *heading)
{
    if (!has_part(line, "Exception") && !has_part(line, "Error") && !has_part(line, "Throwable"))
        return line.length;
    for (uint32_t at = 0; at < line.length; at++) {
        const Slice name = leading_name(slice_after(line, at));
        if (sounds_thrown(name) && read_throwable(slice_after(line, at), heading))
            return at;
        at += name.length;
    }
    return line.length;
}

static bool find_thread(Slice line, Heading *heading)
{
    const Slice quoted = slice_after(line, position_of(line, "\""));
    const Slice rest = text_after(text_after(quoted, "\""), "\"");
    const bool is_numbered = slice_has_prefix(line, "#") && starts_with_digit(slice_after(line, 1));
    const bool is_in_deadlock = quoted.data == line.data && slice_is(rest, ":");
    if (!rest.data || !(is_numbered || is_in_deadlock || has_part(rest, " prio=") ||
                        has_part(rest, " tid=") || has_part(rest, " Id=")))
        return false;
    *heading = (Heading){STACK_THREAD, trimmed(is_numbered ? line : quoted)};
    return true;
}

bool heading_find(Slice line, Heading *heading)
{
    static const struct {
        const char *lead, *end;
        StackRole role;
    } LEADS[] = {
        {"Exception in thread \"", "\" ", STACK_THROWN},
        {"Caused by: ", ": ", STACK_CAUSE},
        {"Suppressed: ", ": ", STACK_SUPPRESSED},
        {"Wrapped by: ", ": ", STACK_CAUSE},
    };
    *heading = (Heading){STACK_THROWN};
    uint32_t start = find_throwable(line, heading);
    for (size_t i = 0; i < G_N_ELEMENTS(LEADS); i++) {
        const uint32_t at = position_of(line, LEADS[i].lead);
        const Slice led = slice_after(line, at);
        if (at >= start)
            continue;
        const Slice rest = slice_after(led, (uint32_t)strlen(LEADS[i].lead) - 2);
        const Slice throwable = text_after(rest, LEADS[i].end);
        if (throwable.data)
            read_throwable(throwable, heading);
        heading->role = LEADS[i].role;
        start = at;
    }
    heading->text = trimmed(slice_after(line, start));
    return start < line.length || find_thread(line, heading);
}

bool heading_guess(Slice line, Heading *heading)
{
    *heading = (Heading){STACK_THROWN, trimmed(line)};
    if (!read_throwable(heading->text, heading))
        return false;
    const Slice simple = slice_tail(heading->thrown, '.');
    /* With no package, it has to differ from a level such as INFO. */
    return g_ascii_isupper(*simple.data) && (simple.length < heading->thrown.length ||
                                             g_ascii_islower(simple.data[simple.length - 1]));
}

Slice remark_find(Slice line)
{
    static const char *const LOCKS[] = {"locked ",         "waiting on ", "waiting to ",
                                        "parking to wait", "blocked on ", "eliminated "};
    const Slice dots = slice_after(line, position_of(line, "... "));
    const Slice count = text_after(dots, " ");
    const Slice what = first_bytes(without_leading(count, "0123456789"), 30);
    if (starts_with_digit(count) &&
        (slice_has_prefix(what, " more") || has_part(what, " frames") || has_part(what, " elided")))
        return trimmed(dots);
    for (Slice rest = line; (rest = text_after(rest, "- ")).data;) {
        for (size_t i = 0; i < G_N_ELEMENTS(LOCKS); i++) {
            if (slice_has_prefix(without_leading(rest, " "), LOCKS[i]))
                return has_part(rest, "<") || has_part(rest, "@")
                           ? trimmed(slice_after(line, line.length - rest.length - 2))
                           : NO_TEXT;
        }
    }
    return NO_TEXT;
}
