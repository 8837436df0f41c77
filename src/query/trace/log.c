/* From a log's bytes to its lines. */
#include "query/trace/log.h"

#include "base/cut.h"
#include "base/error.h"
#include "query/trace/stacks.h"
#include "query/trace/unwrap.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>

/* A longer line is taken as several. */
enum { CHUNK_BYTES = 64 << 10, LONGEST_LINE = 16 << 20 };

typedef struct {
    StackReader *stacks;
    GString *line;
    uint32_t number;
    bool has_begun, follows_return;
    GString *undecoded; /* NULL unless the text is UTF-16 */
    GIConv decoder;
} LineReader;

static void take_printed(Slice line, void *data)
{
    const LineReader *const reader = data;
    stack_reader_add(reader->stacks, line, reader->number);
}

static void end_line(LineReader *reader)
{
    reader->number++;
    unwrap_line(slice_of_string(reader->line), take_printed, reader);
    g_string_truncate(reader->line, 0);
}

/* A line ends in LF, CR or both. Terminals paste CR alone. */
static void split(LineReader *reader, Slice text)
{
    while (text.length > 0) {
        const bool ends_pair = reader->follows_return && *text.data == '\n';
        uint32_t length = 0;
        while (length < text.length && text.data[length] != '\n' && text.data[length] != '\r')
            length++;
        g_string_append_len(reader->line, (const char *)text.data, length);
        const bool is_ended = length < text.length;
        if ((is_ended && !ends_pair) || reader->line->len >= LONGEST_LINE)
            end_line(reader);
        reader->follows_return = is_ended && text.data[length] == '\r';
        text = slice_after(text, length + is_ended);
    }
}

/* A unit that is part of no character is passed over. */
static void decode(LineReader *reader)
{
    char *rest = reader->undecoded->str;
    gsize left = reader->undecoded->len;
    for (bool is_cut = false; left >= 2 && !is_cut;) {
        char decoded[4096];
        char *end = decoded;
        gsize room = sizeof decoded;
        const int failure =
            g_iconv(reader->decoder, &rest, &left, &end, &room) == (gsize)-1 ? errno : 0;
        split(reader, slice_of_chars(decoded, sizeof decoded - room));
        is_cut = failure == EINVAL;
        rest += failure == EILSEQ ? 2 : 0;
        left -= failure == EILSEQ ? 2 : 0;
    }
    g_string_erase(reader->undecoded, 0, rest - reader->undecoded->str);
}

static void feed(LineReader *reader, Slice bytes)
{
    if (!reader->has_begun && is_utf16(bytes)) {
        reader->decoder = g_iconv_open("UTF-8", "UTF-16");
        reader->undecoded = (intptr_t)reader->decoder == -1 ? NULL : g_string_new(NULL);
    }
    reader->has_begun = true;
    if (!reader->undecoded) {
        split(reader, bytes);
        return;
    }
    g_string_append_len(reader->undecoded, (const char *)bytes.data, bytes.length);
    decode(reader);
}

static Log *finish(LineReader *reader)
{
    end_line(reader);
    g_string_free(reader->line, TRUE);
    if (reader->undecoded) {
        g_string_free(reader->undecoded, TRUE);
        g_iconv_close(reader->decoder);
    }
    return stack_reader_finish(reader->stacks);
}

Log *log_of_text(Slice text)
{
    LineReader reader = {stack_reader_new(), g_string_new(NULL)};
    feed(&reader, text);
    return finish(&reader);
}

/* The ending of a packing that zlib does not undo, or NULL. */
static const char *packing_of(Slice head)
{
    static const char *const MAGICS[][2] = {{"PK\3\4", "zip"},
                                            {"\xFD"
                                             "7zXZ",
                                             "xz"},
                                            {"\x28\xB5\x2F\xFD", "zstd"},
                                            {"BZh9", "bzip2"}};
    for (size_t i = 0; i < G_N_ELEMENTS(MAGICS); i++) {
        if (slice_has_prefix(head, MAGICS[i][0]))
            return MAGICS[i][1];
    }
    return NULL;
}

Log *log_of_file(const char *path, Progress *progress, GError **error)
{
    const bool is_piped = g_str_equal(path, "-");
    gzFile file = is_piped ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path, "rbe");
    if (!file) {
        fail(error, FAIL_IO, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    LineReader reader = {stack_reader_new(), g_string_new(NULL)};
    g_autofree char *chunk = g_malloc(CHUNK_BYTES);
    int size = 0;
    const char *packing = NULL;
    while (!(progress && progress->cancel) && (size = gzread(file, chunk, CHUNK_BYTES)) > 0) {
        const Slice bytes = slice_of_chars(chunk, (size_t)size);
        if (!reader.has_begun && (packing = packing_of(bytes)))
            break;
        feed(&reader, bytes);
    }
    if (size < 0)
        fail(error, FAIL_IO, "%s", gzerror(file, NULL));
    else if (packing)
        fail(error, FAIL_UNSUPPORTED,
             "%s is packed with %s; unpack it if it is the log, which goes before the inputs", path,
             packing);
    gzclose(file);
    g_autoptr(Log) log = finish(&reader);
    return size < 0 || packing ? NULL : g_steal_pointer(&log);
}

void log_free(Log *log)
{
    if (log)
        arena_clear(&log->arena);
    g_free(log);
}
