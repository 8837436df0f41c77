/* diff, with its reports, between two classes or archives that lie one after the other. */
#include "fuzz/input.h"
#include "fuzz/target.h"
#include "present/reports/diff_report.h"

/* Many entries can share one large run of bytes, which is slow without being a fault. */
enum { MOST_PAIRS = 64, MOST_TEXT = 1 << 20 };

static void report(Diff *diff, const DiffPair *pair, bool is_identical)
{
    g_autoptr(PairDiff) result = pair_diff_new(diff, pair);
    g_assert_false(is_identical && (result->entry_changed || pair_diff_count(result) > 0));
    g_auto(Text) text = text_new(TEXT_PLAIN);
    text.limit = MOST_TEXT;
    diff_report_text(&text, result, false);
    diff_report_json(&text, result, false);
}

static void compare(Slice old, Slice new)
{
    const Slice sides[] = {old, new};
    Inputs *inputs[SIDES];
    bool is_open = true;
    FOR_EACH_SIDE (side) {
        g_autoptr(GBytes) bytes = g_bytes_new(sides[side].data, sides[side].length);
        /* With no JDK, as to open one would take most of the time. */
        inputs[side] = inputs_new(&(InputOptions){.class_path = "", .jdk = "/nonexistent"});
        is_open &= inputs_add_bytes(inputs[side], "fuzz", bytes, NULL);
    }
    if (is_open) {
        g_autoptr(Diff) diff = diff_new(inputs, &(DiffOptions){.debug = old.length % 2});
        const DiffPairs *const pairs = diff_pairs(diff);
        for (uint32_t i = 0; pairs->count <= MOST_PAIRS && i < pairs->count; i++)
            report(diff, &pairs->items[i], slice_equal(old, new));
    }
    FOR_EACH_SIDE (side)
        inputs_free(inputs[side]);
}

/* The seeds have these bytes between their halves. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const char mark[] = "=VERSUS=";
    const Slice all = {bytes, (uint32_t)size};
    for (uint32_t at = 0; at < size; at++) {
        if (!slice_has_prefix(slice_after(all, at), mark))
            continue;
        const Slice old = {bytes, at}, new = slice_after(all, at + (uint32_t)strlen(mark));
        if (!fuzz_is_input(old) || !fuzz_is_input(new))
            break;
        compare(old, new);
        return 0;
    }
    return -1;
}
