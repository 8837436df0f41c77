#include "support/assembler.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    GByteArray *body;
    GByteArray *pool;
    GHashTable *indexes; /* From an entry's word to its index. */
    GArray *open_blocks; /* Where each pending length goes. */
    guint pool_count;
    gssize pool_at;
} Assembler;

typedef struct {
    const char *name;
    uint8_t tag;
    /* For an entry that points at others, the word for each part: "" for a whole word, "u1:" or
     * "u2:" for a number. The last part takes the rest of the text. */
    const char *parts[2];
} EntryKind;

enum { UTF8 = 1, INTEGER = 3, FLOAT = 4, LONG = 5, DOUBLE = 6 };

static const EntryKind entry_kinds[] = {
    {"raw", 0},
    {"utf8", UTF8},
    {"int", INTEGER},
    {"float", FLOAT},
    {"long", LONG},
    {"double", DOUBLE},
    {"class", 7, {"utf8:"}},
    {"string", 8, {"utf8:"}},
    {"field", 9, {"class:", "nat:"}},
    {"method", 10, {"class:", "nat:"}},
    {"imethod", 11, {"class:", "nat:"}},
    {"nat", 12, {"utf8:", "utf8:"}},
    {"handle", 15, {"u1:", ""}},
    {"methodtype", 16, {"utf8:"}},
    {"dynamic", 17, {"u2:", "nat:"}},
    {"indy", 18, {"u2:", "nat:"}},
    {"module", 19, {"utf8:"}},
    {"package", 20, {"utf8:"}},
};

static void put_word(Assembler *assembler, GByteArray *out, const char *word);

static void put_number(GByteArray *out, uint64_t value, int size)
{
    uint64_t big_endian = GUINT64_TO_BE(value);
    g_byte_array_append(out, (const uint8_t *)&big_endian + 8 - size, size);
}

static void put_hex(GByteArray *out, const char *word)
{
    size_t digits = strspn(word, "0123456789abcdefABCDEF");
    if (digits % 2 || (word[digits] && word[digits] != '*'))
        g_error("assembler: unknown word: %s", word);
    guint64 times = word[digits] ? g_ascii_strtoull(word + digits + 1, NULL, 10) : 1;
    for (; times > 0; times--) {
        for (size_t i = 0; i < digits; i += 2)
            put_number(out, g_ascii_xdigit_value(word[i]) * 16 + g_ascii_xdigit_value(word[i + 1]),
                       1);
    }
}

static void put_literal(GByteArray *out, uint8_t tag, const char *text)
{
    if (tag == UTF8) {
        g_autofree char *bytes = g_strcompress(text);
        put_number(out, strlen(bytes), 2);
        g_byte_array_append(out, (const uint8_t *)bytes, strlen(bytes));
    } else if (tag == FLOAT) {
        union {
            float value;
            uint32_t bits;
        } number = {(float)g_ascii_strtod(text, NULL)};
        put_number(out, number.bits, 4);
    } else if (tag == DOUBLE) {
        union {
            double value;
            uint64_t bits;
        } number = {g_ascii_strtod(text, NULL)};
        put_number(out, number.bits, 8);
    } else {
        put_number(out, g_ascii_strtoll(text, NULL, 0), tag == LONG ? 8 : 4);
    }
}

static void put_entry(Assembler *assembler, GByteArray *out, const EntryKind *kind,
                      const char *text)
{
    if (kind->tag == 0) {
        put_hex(out, text);
        return;
    }
    put_number(out, kind->tag, 1);
    if (!kind->parts[0]) {
        put_literal(out, kind->tag, text);
        return;
    }
    g_auto(GStrv) values = g_strsplit(text, ":", kind->parts[1] ? 2 : 1);
    for (int i = 0; i < 2 && kind->parts[i]; i++) {
        g_autofree char *word = g_strconcat(kind->parts[i], values[i], NULL);
        put_word(assembler, out, word);
    }
}

/* Returns 0 for a word that names no entry. */
static guint add_entry(Assembler *assembler, const char *word)
{
    guint index = GPOINTER_TO_UINT(g_hash_table_lookup(assembler->indexes, word));
    for (size_t i = 0; !index && i < G_N_ELEMENTS(entry_kinds); i++) {
        const EntryKind *kind = &entry_kinds[i];
        if (!g_str_has_prefix(word, kind->name) || word[strlen(kind->name)] != ':')
            continue;
        g_autoptr(GByteArray) entry = g_byte_array_new();
        put_entry(assembler, entry, kind, word + strlen(kind->name) + 1);
        g_byte_array_append(assembler->pool, entry->data, entry->len);
        index = assembler->pool_count;
        assembler->pool_count += entry->data[0] == LONG || entry->data[0] == DOUBLE ? 2 : 1;
        g_hash_table_insert(assembler->indexes, g_strdup(word), GUINT_TO_POINTER(index));
    }
    return index;
}

static void put_word(Assembler *assembler, GByteArray *out, const char *word)
{
    if (word[0] == 'u' && g_ascii_isdigit(word[1]) && word[2] == ':') {
        put_number(out, g_ascii_strtoll(word + 3, NULL, 0), word[1] - '0');
        return;
    }
    int size = g_str_has_prefix(word, "quiet:") ? 0 : g_str_has_prefix(word, "byte:") ? 1 : 2;
    guint index = add_entry(assembler, size == 2 ? word : strchr(word, ':') + 1);
    if (index)
        put_number(out, index, size);
    else
        put_hex(out, word);
}

static void close_block(Assembler *assembler)
{
    GArray *blocks = assembler->open_blocks;
    g_assert_cmpuint(blocks->len, >, 0);
    guint at = g_array_index(blocks, guint, blocks->len - 1);
    uint32_t length = GUINT32_TO_BE(assembler->body->len - at - 4);
    memcpy(assembler->body->data + at, &length, 4);
    g_array_set_size(blocks, blocks->len - 1);
}

static GBytes *join_pool_and_body(const Assembler *assembler)
{
    const GByteArray *body = assembler->body;
    GByteArray *out = g_byte_array_new();
    guint split = assembler->pool_at < 0 ? 0 : assembler->pool_at;
    if (assembler->pool_at >= 0) {
        g_byte_array_append(out, body->data, split);
        put_number(out, assembler->pool_count, 2);
        g_byte_array_append(out, assembler->pool->data, assembler->pool->len);
    }
    if (body->len > split)
        g_byte_array_append(out, body->data + split, body->len - split);
    /* An allocation of the exact size lets AddressSanitizer see a read past the end. */
    GBytes *bytes = g_bytes_new(out->data, out->len);
    g_byte_array_unref(out);
    return bytes;
}

GBytes *assemble(const char *source)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(source, NULL, &words, &error))
        g_error("assembler: %s", error->message);

    g_autoptr(GByteArray) body = g_byte_array_new();
    g_autoptr(GByteArray) pool = g_byte_array_new();
    g_autoptr(GHashTable) indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) open_blocks = g_array_new(FALSE, FALSE, sizeof(guint));
    Assembler assembler = {body, pool, indexes, open_blocks, .pool_count = 1, .pool_at = -1};
    for (char **word = words; *word; word++) {
        if (g_str_equal(*word, "pool")) {
            assembler.pool_at = body->len;
        } else if (g_str_equal(*word, "{")) {
            g_array_append_val(open_blocks, body->len);
            put_number(body, 0, 4);
        } else if (g_str_equal(*word, "}")) {
            close_block(&assembler);
        } else {
            put_word(&assembler, body, *word);
        }
    }
    g_assert_cmpuint(open_blocks->len, ==, 0);
    return join_pool_and_body(&assembler);
}

GBytes *assemble_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *source = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return assemble(source);
}

static const char *either(const char *given, const char *usual)
{
    return given ? given : usual;
}

GBytes *assemble_method(Spec spec)
{
    return assemble_printf(
        "cafebabe %s pool 0021 class:A class:java/lang/Object 0000 0000 0001 %s 0001 "
        "utf8:Code { %s { %s } %s 0001 utf8:StackMapTable { %s } } 0000",
        either(spec.version, spec.maps ? "0000 u2:61" : "0000 u2:49"),
        either(spec.method, "0009 utf8:f 'utf8:()V'"), either(spec.sizes, "0009 0009"), spec.code,
        either(spec.handlers, "0000"), either(spec.maps, "0000"));
}
