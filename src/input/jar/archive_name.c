#include "input/archive_name.h"

/* How many bytes from `at` on are among `bytes`. */
static uint32_t span(Slice text, uint32_t at, const char *bytes)
{
    uint32_t end = at;
    while (end < text.length && text.data[end] && strchr(bytes, text.data[end]))
        end++;
    return end - at;
}

static bool has_at(Slice text, uint32_t at, char byte)
{
    return at < text.length && text.data[at] == (uint8_t)byte;
}

/* Whether a version starts at `at`. A number before a word is part of the name if it is short, as
 * in "http-4-client", or if a version follows, as in "log4j-1.2-api-2.20.0". */
static bool starts_version(Slice stem, uint32_t at)
{
    enum { SHORT_NUMBER = 2 };
    static const char DIGITS[] = "0123456789";
    const uint32_t number = span(stem, at, "0123456789.");
    if (span(stem, at, DIGITS) == 0)
        return false;
    const uint32_t word = at + number + 1;
    const uint32_t end = word + span(stem, word, "abcdefghijklmnopqrstuvwxyz");
    if (!has_at(stem, word - 1, '-') || end == word ||
        (end < stem.length && !has_at(stem, end, '-')))
        return true;
    const uint32_t major = span(stem, end + 1, DIGITS);
    return number > SHORT_NUMBER && !(major > 0 && has_at(stem, end + 1 + major, '.'));
}

/* The last part of "a-1.2" or "a-1.2.Final" is no ending. */
static Slice without_ending(Slice name)
{
    const Slice last = slice_tail(name, '.');
    const bool has_ending = last.length > 0 && last.length < name.length &&
                            span(last, 0, "abcdefghijklmnopqrstuvwxyz") == last.length;
    return (Slice){name.data,
                   name.length -
                       (has_ending || slice_has_suffix(name, ".JAR") ? last.length + 1 : 0)};
}

ArchiveName archive_name_split(Slice name)
{
    const Slice stem = without_ending(name);
    for (uint32_t at = 0; at < stem.length; at++) {
        if (stem.data[at] == '-' && starts_version(stem, at + 1))
            return (ArchiveName){{stem.data, at}, slice_after(stem, at + 1)};
    }
    return (ArchiveName){stem};
}

/* The version may be Scala's: "spark-sql" means "spark-sql_2.12-3.5.0.jar". */
bool archive_name_is_artifact(const char *name, const char *typed)
{
    const size_t length = strlen(typed) - (g_str_has_suffix(typed, ".jar") ? strlen(".jar") : 0);
    if (length == 0 || strncmp(name, typed, length) != 0)
        return false;
    const char *const rest = name + length;
    if (*rest != '-' && *rest != '_')
        return !*rest || (*rest == '.' && !strchr(rest + 1, '.'));
    return starts_version(without_ending(slice_of(name)), (uint32_t)length + 1);
}
