/* Threaded scans: order, bounds and early ends, at several thread counts. */
#include "input/scan.h"
#include "support/entries.h"

enum { PER_ARCHIVE = 700, ARCHIVES = 4, CLASSES = PER_ARCHIVE * ARCHIVES };

typedef struct {
    GString *text;
    unsigned delivered, merged, stop_after, most_ahead;
    atomic_uint visited;
    Progress progress;
    bool cancel;
} Tally;

/* Classes numbered in reading order; one third of the way in lies the next archive. */
static GBytes *numbered_archive(unsigned depth, unsigned *number)
{
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GBytes) inner = NULL;
    ZipMember members[PER_ARCHIVE + 1];
    for (unsigned i = 0; i <= PER_ARCHIVE; i++) {
        if (i != PER_ARCHIVE / 3) {
            char *text = g_strdup_printf(CLASS("%u "), (*number)++);
            g_ptr_array_add(texts, text);
            members[i] = (ZipMember){"C.class", text};
        } else {
            inner = depth > 1 ? numbered_archive(depth - 1, number) : NULL;
            members[i] = (ZipMember){"inner.bin", "a resource", inner, .deflate = depth % 2};
        }
    }
    return zip_write((ZipLayout){0}, members, G_N_ELEMENTS(members));
}

static void visit(const ScanClass *item, void *user)
{
    ++*(unsigned *)item->state;
    ++((Tally *)user)->visited;
    g_autoptr(ClassFile) cls = class_open(item->bytes.data, item->bytes.length);
    const Slice text = class_name(cls).data ? class_name(cls) : slice_after(item->bytes, 4);
    g_string_append_len(item->out, (const char *)text.data, text.length);
    *(char **)item->result = entry_source(item->entry);
}

static void result_clear(void *result)
{
    g_free(*(char **)result);
}

static bool deliver(const ScanResult *result, void *user)
{
    Tally *tally = user;
    g_autofree char *source = entry_source(result->entry);
    g_assert_cmpstr(*(char **)result->result, ==, result->error ? NULL : source);
    g_string_append_len(tally->text, result->text, (gssize)result->length);
    if (result->error || result->problem)
        g_string_append_printf(tally->text, "[%s %s]", result->error ? "error" : "problem", source);
    unsigned ahead = tally->visited - tally->delivered++;
    tally->most_ahead = MAX(tally->most_ahead, ahead);
    if (tally->delivered != tally->stop_after)
        return true;
    tally->progress.cancel = tally->cancel;
    return tally->cancel;
}

static void state_clear(void *state, void *user)
{
    ((Tally *)user)->merged += *(unsigned *)state;
}

static bool run(InputOptions options, GBytes *archive, unsigned threads, Tally *tally)
{
    g_autoptr(Inputs) inputs = inputs_new(&options);
    g_assert_true(inputs_add_bytes(inputs, "t.jar", archive, NULL));
    Scan scan = {.visit = visit,
                 .deliver = deliver,
                 .state_size = sizeof(unsigned),
                 .state_clear = state_clear,
                 .result_size = sizeof(char *),
                 .result_clear = result_clear,
                 .user = tally,
                 .threads = threads,
                 .progress = &tally->progress,
                 .streaming = threads % 2 == 0};
    return scan_inputs(inputs, &scan);
}

static void test_order(void)
{
    unsigned number = 0;
    g_autoptr(GBytes) archive = numbered_archive(ARCHIVES, &number);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (unsigned i = 0; i < CLASSES; i++)
        g_string_append_printf(expected, "%u ", i);
    for (unsigned threads = 1; threads <= 8; threads++) {
        g_autoptr(GString) text = g_string_new(NULL);
        Tally tally = {text};
        g_assert_true(run((InputOptions){0}, archive, threads, &tally));
        g_assert_cmpstr(text->str, ==, expected->str);
        g_assert_cmpuint(tally.merged, ==, CLASSES);
        g_assert_cmpuint(tally.progress.total, ==, CLASSES + ARCHIVES);
        g_assert_cmpuint(tally.progress.done, ==, CLASSES + ARCHIVES);
    }
}

static void test_early_end(void)
{
    unsigned number = 0;
    g_autoptr(GBytes) archive = numbered_archive(ARCHIVES, &number);
    for (unsigned stop = 1; stop < CLASSES; stop += 97) {
        g_autoptr(GString) text = g_string_new(NULL);
        Tally tally = {text, .stop_after = stop, .cancel = stop % 2};
        g_assert_false(run((InputOptions){0}, archive, 1 + stop % 5, &tally));
        g_assert_cmpuint(tally.delivered, ==, stop);
    }
}

static void test_work_ahead_is_bounded(void)
{
    enum { COUNT = 20000 };
    g_autofree ZipMember *members = g_new(ZipMember, COUNT);
    for (unsigned i = 0; i < COUNT; i++)
        members[i] = (ZipMember){"C.class", CLASS("")};
    g_autoptr(GBytes) archive = zip_write((ZipLayout){0}, members, COUNT);
    g_autoptr(GString) text = g_string_new(NULL);
    Tally tally = {text};
    g_assert_true(run((InputOptions){0}, archive, 4, &tally));
    g_assert_cmpuint(tally.most_ahead, <, 1000);
}

/* A.class holds the class p/Z, or with `is_nameless` only its name after the magic number. */
static void assert_scan(InputOptions options, bool is_nameless, const char *expected)
{
    static const char NAMED[] = CLASS("\0\0\0\64\0\3\1\0\3p/Z\7\0\1\0\0\0\2\0\0");
    g_autoptr(GBytes) named = g_bytes_new_static(NAMED, sizeof NAMED - 1);
    g_autoptr(GBytes) archive =
        ZIP_OF({"A.class", CLASS("p/Z"), is_nameless ? NULL : named}, {"B.class", "x", .flags = 1},
               {"c.jar", "<html>"}, {"D.class", CLASS("D"), .crc = 1}, {"e.txt", "text"});
    g_autoptr(GString) text = g_string_new(NULL);
    Tally tally = {text};
    g_assert_true(run(options, archive, 2, &tally));
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_faults_in_order(void)
{
    assert_scan((InputOptions){0}, false,
                "p/Z[error t.jar!/B.class][error t.jar!/c.jar]D[problem t.jar!/D.class]");
}

/* An archive that does not open might have held a match. */
static void test_filter(void)
{
    const char *const by_content[] = {"p.*", NULL};
    const char *const by_path[] = {"A", "B", NULL};
    assert_scan((InputOptions){.class_globs = by_content}, false, "p/Z[error t.jar!/c.jar]");
    assert_scan((InputOptions){.class_globs = by_path}, true,
                "p/Z[error t.jar!/B.class][error t.jar!/c.jar]");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/scan/order", test_order);
    g_test_add_func("/scan/early-end", test_early_end);
    g_test_add_func("/scan/work-ahead-is-bounded", test_work_ahead_is_bounded);
    g_test_add_func("/scan/faults-in-order", test_faults_in_order);
    g_test_add_func("/scan/filter", test_filter);
    return g_test_run();
}
