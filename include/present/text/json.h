/* Writes JSON into a plain Text. Commas are added where they are needed. `key` is trusted ASCII,
 * or NULL for an item of an array and for the outermost object. */
#pragma once

#include "input/entry.h"
#include "present/text/escape.h"

static inline void json_key(Text *text, const char *key)
{
    if (text_column(text) > 0) {
        const char last = text->out->str[text->out->len - 1];
        if (last != '{' && last != '[')
            text_char(text, ',');
    }
    if (key) {
        text_char(text, '"');
        text_add(text, key);
        text_add(text, "\":");
    }
}

/* `bracket` is { or [. Close it with text_char, and end a line with text_newline. */
static inline void json_open(Text *text, const char *key, char bracket)
{
    json_key(text, key);
    text_char(text, bracket);
}

static inline void json_number(Text *text, const char *key, int64_t number)
{
    json_key(text, key);
    text_number(text, number);
}

static inline void json_bool(Text *text, const char *key, bool value)
{
    json_key(text, key);
    text_add(text, value ? "true" : "false");
}

/* Writes null if `raw` has no data. */
static inline void json_escaped(Text *text, const char *key, Slice raw, Escape escape)
{
    json_key(text, key);
    if (!raw.data) {
        text_add(text, "null");
        return;
    }
    text_char(text, '"');
    text_escaped(text, raw, escape);
    text_char(text, '"');
}

static inline void json_slice(Text *text, const char *key, Slice raw)
{
    json_escaped(text, key, raw, ESCAPE_JSON);
}

static inline void json_string(Text *text, const char *key, const char *string)
{
    json_slice(text, key, string ? slice_of(string) : (Slice){NULL, 0});
}

/* An internal name, as a dotted binary name. */
static inline void json_class(Text *text, const char *key, Slice name)
{
    json_escaped(text, key, name, ESCAPE_JSON_DOTTED);
}

/* entry_source, or null. */
static inline void json_source(Text *text, const char *key, const Entry *entry)
{
    g_autofree char *source = entry ? entry_source(entry) : NULL;
    json_string(text, key, source);
}

/* Writes null unless the number is known. */
static inline void json_optional(Text *text, const char *key, bool is_known, int64_t number)
{
    if (is_known)
        json_number(text, key, number);
    else
        json_string(text, key, NULL);
}

/* The keys `class`, `method` and `descriptor` of the member that something is in. For a field,
 * `method` is null and `field` follows it. */
static inline void json_holder(Text *text, Slice owner, Slice name, Slice descriptor, bool is_field)
{
    json_class(text, "class", owner);
    json_slice(text, "method", is_field ? (Slice){NULL, 0} : name);
    if (is_field && name.data)
        json_slice(text, "field", name);
    json_slice(text, "descriptor", descriptor);
}

static inline void json_method(Text *text, Slice owner, Slice name, Slice descriptor)
{
    json_holder(text, owner, name, descriptor, false);
}

/* The keys `pc` and `line`, which are null for a negative pc and for line 0. */
static inline void json_position(Text *text, int64_t pc, uint32_t line)
{
    json_optional(text, "pc", pc >= 0, pc);
    json_optional(text, "line", line != 0, line);
}

/* As `refs` takes it: pkg.Class#member:descriptor, without the parts that have no data. */
static inline void json_member(Text *text, const char *key, Slice owner, Slice name,
                               Slice descriptor)
{
    json_key(text, key);
    text_char(text, '"');
    text_escaped(text, owner, ESCAPE_JSON_DOTTED);
    text_add(text, name.data ? "#" : "");
    text_escaped(text, name, ESCAPE_JSON);
    text_add(text, descriptor.data ? ":" : "");
    text_escaped(text, descriptor, ESCAPE_JSON);
    text_char(text, '"');
}
