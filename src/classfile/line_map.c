#include "classfile/line_map.h"

#include "base/bisect.h"
#include "classfile/cache.h"
#include "classfile/member.h"

#include <stdlib.h>

/* "12#2,3:40,5": from `first`, `count` lines of a file have `step` numbers each, from `start`. */
typedef struct {
    uint32_t start, step, count, first;
    bool is_own; /* the file is the class's */
} Range;

typedef struct {
    Range *ranges; /* sorted by start */
    uint32_t count;
} Stratum;

struct LineMap {
    Stratum origins; /* where code was written */
    Stratum calls;   /* where it was inlined */
};

static Slice take_line(Slice *rest)
{
    const uint8_t *const end = memchr(rest->data, '\n', rest->length);
    Slice line = {rest->data, end ? (uint32_t)(end - rest->data) : rest->length};
    *rest = slice_after(*rest, MIN(line.length + 1, rest->length));
    line.length -= line.length > 0 && line.data[line.length - 1] == '\r';
    return line;
}

/* The number after `lead`, or at the start if that is empty; `otherwise` if there is none. */
static uint32_t take_number(Slice *rest, const char *lead, uint32_t otherwise)
{
    if (!slice_has_prefix(*rest, lead))
        return otherwise;
    uint32_t number = 0;
    for (*rest = slice_after(*rest, (uint32_t)strlen(lead));
         rest->length > 0 && g_ascii_isdigit(*rest->data); *rest = slice_after(*rest, 1))
        number = MIN(number * 10 + (uint32_t)(*rest->data - '0'), UINT16_MAX + 1U);
    return number;
}

static int compare_ranges(const void *a, const void *b)
{
    return (int)((const Range *)a)->start - (int)((const Range *)b)->start;
}

static Stratum read_stratum(const ClassFile *cls, Slice text, const char *heading)
{
    while (text.length > 0 && !slice_is(take_line(&text), heading))
        continue;
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(Range));
    const Slice source_file = class_source_file(cls);
    uint32_t own_file = UINT32_MAX, file = 0;
    for (uint8_t section = 0; text.length > 0 && section != 'S' && section != 'E';) {
        Slice line = take_line(&text);
        if (slice_has_prefix(line, "*")) {
            section = line.length > 1 ? line.data[1] : 0;
        } else if (section == 'F' && own_file == UINT32_MAX) {
            const uint32_t number = take_number(&line, slice_has_prefix(line, "+") ? "+ " : "", 0);
            if (slice_has_prefix(line, " ") && slice_equal(slice_after(line, 1), source_file))
                own_file = number;
        } else if (section == 'L') {
            Range range = {.first = take_number(&line, "", 0)};
            file = take_number(&line, "#", file);
            range.is_own = file == own_file;
            range.count = take_number(&line, ",", 1);
            range.start = take_number(&line, ":", 0);
            range.step = take_number(&line, ",", 1);
            if (range.start > 0 && range.step > 0)
                g_array_append_val(ranges, range);
        }
    }
    g_array_sort(ranges, compare_ranges);
    const Stratum stratum = {ARENA_NEW(&cls->cache->arena, Range, ranges->len), ranges->len};
    if (ranges->len > 0)
        memcpy(stratum.ranges, ranges->data, ranges->len * sizeof(Range));
    return stratum;
}

static const Range *find_range(Stratum stratum, uint32_t number)
{
    uint32_t at = 0;
    BISECT(at, stratum.count, stratum.ranges[at].start <= number);
    const Range *const range = at > 0 ? &stratum.ranges[at - 1] : NULL;
    return range && (number - range->start) / range->step < range->count ? range : NULL;
}

uint16_t line_map_apply(const ClassFile *cls, uint16_t number)
{
    static const struct LineMap NONE = {0};
    if (!cls->cache->line_map) {
        const Slice text =
            skim_attribute(cls, skim_class(cls).attributes, F_SOURCE_DEBUG_EXTENSION);
        struct LineMap *const map =
            text.data ? ARENA_NEW(&cls->cache->arena, struct LineMap, 1) : NULL;
        if (map)
            *map = (struct LineMap){read_stratum(cls, text, "*S Kotlin"),
                                    read_stratum(cls, text, "*S KotlinDebug")};
        cls->cache->line_map = map ? map : &NONE;
    }
    const Range *const origin = find_range(cls->cache->line_map->origins, number);
    if (!origin)
        return number;
    /* Older compilers give a call a count of lines, and mean its first for all. */
    const Range *const call = find_range(cls->cache->line_map->calls, number);
    const uint32_t line = origin->is_own ? origin->first + (number - origin->start) / origin->step
                          : call && call->is_own ? call->first
                                                 : 0;
    return line <= UINT16_MAX ? (uint16_t)line : 0;
}
