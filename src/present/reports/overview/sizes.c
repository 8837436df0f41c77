#include "present/reports/overview/sizes.h"

#include "present/java/declaration.h"
#include "present/java/type.h"
#include "present/text/escape.h"

enum { SIZE_CELLS = 9, NARROW_BAR = 12, WIDE_BAR = 20, COUNT_WIDTH = 8, RELEASE_WIDTH = 10 };

static const struct {
    const char *name;
    char mark;
    Style style;
} KINDS[] = {
    [CONTENT_CLASS] = {"classes", '#', STYLE_SECTION_POOL},
    [CONTENT_NATIVE] = {"native code", '=', STYLE_SECTION_HEADER},
    [CONTENT_RESOURCE] = {"resources", ':', STYLE_SECTION_FIELDS},
};

static void add_size(Text *text, uint64_t bytes, int width)
{
    static const char *const UNITS[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 999.5; unit++)
        size /= 1000;
    const unsigned tenths = (unsigned)(size * 10 + 0.5);
    char digits[16];
    if (unit > 0 && tenths < 1000)
        g_snprintf(digits, sizeof digits, "%u.%u", tenths / 10, tenths % 10);
    else
        g_snprintf(digits, sizeof digits, "%u", (unsigned)(size + 0.5));
    text_printf(text, "%*s %-*s", MAX(width - 3, 0), digits, width ? 2 : 0, UNITS[unit]);
}

/* "812 B", "59.1 MB"; a kB is 1,000 bytes. */
static void text_size(Text *text, uint64_t bytes)
{
    add_size(text, bytes, 0);
}

static uint64_t amount_size(Amount amount, ShareOrder order)
{
    return order == ORDER_INFLATED ? amount.inflated : amount.packed;
}

SizeTable size_table(GArray *shares, ShareOrder order)
{
    shares_sort(shares, order);
    SizeTable table = {order, 1};
    for (uint32_t i = 0; i < shares->len; i++) {
        const Share *const share = &g_array_index(shares, Share, i);
        table.largest = MAX(table.largest, share_size(share, order));
        table.in_class |= share->node != NULL;
    }
    return table;
}

static size_t bar_width(const SizeTable *table)
{
    return table->is_wide ? WIDE_BAR : NARROW_BAR;
}

static void add_title(Text *text, const char *title, int width, bool is_order)
{
    text_style(text, is_order ? STYLE_HEADING : STYLE_DIM);
    text_printf(text, "%*s", width, title);
}

void size_heading(Text *text, const SizeTable *table)
{
    add_title(text, table->in_class ? "in file" : "packed", SIZE_CELLS - 1,
              table->order == ORDER_PACKED);
    add_title(text, table->in_class ? "code" : "inflated", SIZE_CELLS,
              table->order == ORDER_INFLATED);
    text_spaces(text, 2 + bar_width(table) + 1);
    if (table->is_wide && !table->in_class) {
        add_title(text, "classes", COUNT_WIDTH, false);
        add_title(text, "  needs", -RELEASE_WIDTH - 2, false);
    }
    add_title(text, "name", 0, table->order == ORDER_NAME);
    text_style(text, STYLE_PLAIN);
}

/* Each kind ends where its share of the bar does, so that rounding does not add up. */
static void add_bar(Text *text, const SizeTable *table, const Share *share)
{
    const size_t width = bar_width(table);
    const double length =
        (double)share_size(share, table->order) * (double)width / (double)table->largest;
    const double total = (double)amount_size(weight_total(&share->weight), table->order);
    size_t drawn = 0;
    double sum = 0;
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        sum += (double)amount_size(share->weight.of[kind], table->order);
        const size_t end = MIN((size_t)(length * (total > 0 ? sum / total : 1) + 0.5), width);
        text_style(text, total > 0 || share->node ? KINDS[kind].style : STYLE_DIM);
        for (; drawn < end; drawn++)
            text_char(text, KINDS[kind].mark);
    }
    text_style(text, STYLE_PLAIN);
    text_spaces(text, width - drawn + 1);
}

static void add_name(Text *text, const SizeTable *table, const Share *share)
{
    if (share->kind == SHARE_METHOD)
        text_member(text, (Slice){NULL, 0}, share->name, share->descriptor, NAMES_SIMPLE);
    else if (share->kind == SHARE_PACKAGE)
        TEXT_IN(text, STYLE_TYPE, text_escaped(text, share->name, ESCAPE_DOTTED));
    else if (share->kind == SHARE_ARCHIVE)
        text_name(text, STYLE_HEADING,
                  table->shows_sources ? slice_of(share->archive->source) : share->name);
    else
        text_name(text, share->kind == SHARE_SECTION ? STYLE_DIM : STYLE_PLAIN, share->name);
}

static void add_release(Text *text, const Share *share)
{
    if (share->kind == SHARE_ARCHIVE && share->archive->is_read && share->archive->census.newest)
        text_release(text, share->archive->census.release);
}

static void add_member_row(Text *text, const SizeTable *table, const Share *share)
{
    text_number_right(text, (int64_t)share->packed, SIZE_CELLS - 1);
    if (share->code_length > 0)
        text_number_right(text, share->code_length, SIZE_CELLS);
    text_spaces(text, 2 + (share->code_length > 0 ? 0 : SIZE_CELLS));
    add_bar(text, table, share);
    limit_remark(text, share->name, share->code_length);
    add_name(text, table, share);
}

void size_row(Text *text, const SizeTable *table, const Share *share)
{
    if (table->in_class) {
        add_member_row(text, table, share);
        return;
    }
    const Amount total = weight_total(&share->weight);
    const uint64_t classes = share->weight.of[CONTENT_CLASS].files;
    const bool is_group = share->kind <= SHARE_FOLDER;
    add_size(text, share->packed, SIZE_CELLS - 1);
    if (total.files > 0)
        add_size(text, total.inflated, SIZE_CELLS);
    text_spaces(text, 2 + (total.files > 0 ? 0 : SIZE_CELLS));
    add_bar(text, table, share);
    if (table->is_wide) {
        const size_t start = text_column(text);
        if (is_group && classes > 0)
            text_number_right(text, (int64_t)classes, COUNT_WIDTH);
        text_pad(text, start + COUNT_WIDTH + 2);
        add_release(text, share);
        text_pad(text, start + COUNT_WIDTH + 2 + RELEASE_WIDTH);
    }
    add_name(text, table, share);
    if (share->kind == SHARE_ARCHIVE && total.files > 0 && share->archive->error) {
        text_styled(text, STYLE_PROBLEM, "  cannot be opened");
    } else if (share->kind == SHARE_ARCHIVE && share->archive->is_loose) {
        text_styled(text, STYLE_DIM, "  loose files");
    } else if (!table->is_wide && is_group && total.files > 0) {
        text_aside(text);
        text_style(text, STYLE_DIM);
        text_count(text, classes ? classes : total.files, classes ? "class" : "file",
                   classes ? "classes" : "files");
        text_style(text, STYLE_PLAIN);
    }
}

void size_summary(Text *text, uint64_t packed, const Weight *weight)
{
    const Amount total = weight_total(weight);
    TEXT_IN(text, STYLE_HEADING, text_size(text, packed));
    if (total.files > 0 && total.inflated != packed) {
        text_add(text, ", ");
        text_size(text, total.inflated);
        text_add(text, " inflated");
    }
    if (weight->of[CONTENT_CLASS].files > 0 && total.files > 1) {
        text_styled(text, STYLE_DIM, " · ");
        text_count(text, weight->of[CONTENT_CLASS].files, "class", "classes");
    }
    /* Each entry's path is stored twice, which tells in a jar of small classes. */
    if (total.files > 0 && packed > total.packed && packed - total.packed > packed / 20) {
        text_styled(text, STYLE_DIM, " · ");
        text_size(text, packed - total.packed);
        text_add(text, " of zip headers");
    }
}

void size_legend(Text *text, const Weight *weight, ShareOrder order)
{
    if (weight_total(weight).files == 0)
        return;
    text_styled(text, STYLE_DIM, order == ORDER_INFLATED ? "inflated:" : "packed:");
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        if (weight->of[kind].files == 0)
            continue;
        text_spaces(text, 2);
        TEXT_IN(text, KINDS[kind].style, text_printf(text, "[%c]", KINDS[kind].mark));
        text_printf(text, " %s ", KINDS[kind].name);
        text_size(text, amount_size(weight->of[kind], order));
    }
}

void limit_remark(Text *text, Slice name, uint32_t code_length)
{
    enum { WIDTH = 13 };
    const size_t start = text_column(text);
    if (code_length > FREQ_INLINE_SIZE && slice_is(name, "<clinit>"))
        text_styled(text, STYLE_DIM, "runs once");
    else if (code_length > HUGE_METHOD_LIMIT)
        text_styled(text, STYLE_PROBLEM, "not compiled");
    else if (code_length > FREQ_INLINE_SIZE)
        text_styled(text, STYLE_NOTE, "not inlined");
    else if (code_length > MAX_INLINE_SIZE)
        text_styled(text, STYLE_DIM, "only if hot");
    text_pad(text, start + WIDTH);
}

void limit_explain(Text *text, uint32_t code_length)
{
    text_count(text, code_length, "byte of code. ", "bytes of code. ");
    if (code_length > HUGE_METHOD_LIMIT)
        text_printf(text,
                    "HotSpot compiles no method of over %d bytes, unless it is run with "
                    "-XX:-DontCompileHugeMethods, so this one is always interpreted.",
                    HUGE_METHOD_LIMIT);
    else if (code_length > FREQ_INLINE_SIZE)
        text_printf(text, "HotSpot inlines no method of over %d (-XX:FreqInlineSize).",
                    FREQ_INLINE_SIZE);
    else if (code_length > MAX_INLINE_SIZE)
        text_printf(text,
                    "HotSpot inlines a method of over %d (-XX:MaxInlineSize) only if it is hot.",
                    MAX_INLINE_SIZE);
    else
        text_add(text, "That is small enough for HotSpot to inline.");
}
