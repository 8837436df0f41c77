#include "query/resource_search.h"

#include "base/cut.h"
#include "input/entry.h"

enum { SEARCHED_BYTES = 64 << 20, SNIFFED_BYTES = 4096, EXCERPT_BYTES = 200 };

static bool is_binary(Slice bytes)
{
    return !is_utf16(bytes) && memchr(bytes.data, 0, MIN(bytes.length, SNIFFED_BYTES));
}

/* The offset of the character that the byte at `offset` is part of. */
static uint32_t character_start(Slice line, uint32_t offset)
{
    for (int i = 0; i < 3 && offset > 0 && offset < line.length && line.data[offset] >> 6 == 2; i++)
        offset--;
    return MIN(offset, line.length);
}

static Slice window_at(Slice line, uint32_t offset)
{
    const uint32_t start = character_start(line, offset);
    return (Slice){line.data + start, character_start(line, offset + EXCERPT_BYTES) - start};
}

/* A minified script is one line. */
static Slice excerpt(const Pattern *pattern, Slice line)
{
    for (uint32_t at = 0; line.length > EXCERPT_BYTES && at < line.length;
         at += EXCERPT_BYTES / 2) {
        if (pattern_matches(pattern, window_at(line, at), NULL))
            return window_at(line, at);
    }
    return window_at(line, 0);
}

static bool search_lines(const Pattern *pattern, ResourceHit hit, Slice rest, ResourceVisitor visit,
                         void *data, GError **error)
{
    g_autoptr(GError) failure = NULL;
    rest = without_utf8_mark(rest);
    if (!pattern_may_be_in(pattern, rest))
        return true;
    for (hit.line = 1; rest.length > 0 && !failure; hit.line++) {
        const uint8_t *const end = memchr(rest.data, '\n', rest.length);
        Slice line = {rest.data, end ? (uint32_t)(end - rest.data) : rest.length};
        rest = slice_after(rest, line.length + (end != NULL));
        line.length -= slice_has_suffix(line, "\r");
        if (line.length > 0 && pattern_matches(pattern, line, &failure)) {
            hit.text = excerpt(pattern, without_leading(line, " \t\f\r"));
            visit(&hit, data);
        }
    }
    if (!failure)
        return true;
    g_propagate_error(error, g_steal_pointer(&failure));
    return false;
}

bool search_resource(const Search *search, const Entry *entry, Slice head, ResourceVisitor visit,
                     void *data, GError **error)
{
    const ResourceHit hit = {entry};
    const Slice path = slice_of(entry->name);
    if (search->kind == SEARCH_NAME &&
        (pattern_matches(search->pattern, path, NULL) ||
         pattern_matches(search->pattern, slice_tail(path, '/'), NULL)))
        visit(&hit, data);
    if (search->kind != SEARCH_STRING || head.length == 0 || is_binary(head))
        return true;
    g_autoptr(GBytes) bytes = NULL;
    if (head.length < entry->size &&
        !(bytes = entry_read_head(entry, MIN(entry->size, SEARCHED_BYTES), error)))
        return false;
    Slice text = bytes ? slice_of_bytes(bytes) : head;
    if (is_binary(text))
        return true;
    gsize length = 0;
    g_autofree char *converted = is_utf16(text) ? g_convert((const char *)text.data, text.length,
                                                            "UTF-8", "UTF-16", NULL, &length, NULL)
                                                : NULL;
    if (converted)
        text = slice_of_chars(converted, length);
    return search_lines(search->pattern, hit, text, visit, data, error);
}
