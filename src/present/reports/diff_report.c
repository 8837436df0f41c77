#include "present/reports/diff_report.h"

#include "classfile/version.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"

enum { INDENT = 4, PC_WIDTH = 6, ONE_LINE_BYTES = 100, COMPARED_BYTES = 1 << 20 };

static const Change *quiet_version(const PairDiff *result)
{
    for (uint32_t i = 0; i < pair_diff_count(result); i++) {
        const Change *const change = &result->classes->changes[i];
        if (change_is_quiet_version(change))
            return change;
    }
    return NULL;
}

DiffTally diff_tally(const PairDiff *result)
{
    DiffTally tally = {.is_partial = result->problems[OLD] || result->problems[NEW]};
    const uint32_t count = pair_diff_count(result);
    if (count > 0 || result->entry_changed)
        (result->classes ? tally.classes : tally.others)[pair_kind(result->pair)]++;
    tally.impacts[result->entry_verdict.impact] += result->entry_verdict.reason != NULL;
    const Change *const version = quiet_version(result);
    for (uint32_t i = 0; i < count; i++)
        tally.impacts[result->classes->changes[i].verdict.impact] +=
            &result->classes->changes[i] != version;
    if (version) {
        const ClassFile *const old = result->files[OLD], *const new = result->files[NEW];
        tally.shift = (VersionShift){{old->major, new->major}, {old->minor, new->minor}, 1};
        tally.version_only = count == 1 && !result->entry_changed;
    }
    return tally;
}

void diff_tally_add(DiffTally *total, const DiffTally *part, GArray *shifts)
{
    enum { MOST_SHIFTS = 16 };
    for (size_t i = 0; i < G_N_ELEMENTS(total->classes); i++) {
        total->classes[i] += part->classes[i];
        total->others[i] += part->others[i];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(total->impacts); i++)
        total->impacts[i] += part->impacts[i];
    total->is_partial |= part->is_partial;
    for (guint i = 0; part->shift.count > 0 && i < MOST_SHIFTS; i++) {
        if (i == shifts->len) {
            g_array_append_val(shifts, part->shift);
            return;
        }
        VersionShift *const shift = &g_array_index(shifts, VersionShift, i);
        if (memcmp(shift, &part->shift, offsetof(VersionShift, count)) == 0) {
            shift->count++;
            return;
        }
    }
}

static void add_verdict(Text *text, const Verdict *verdict, size_t indent)
{
    if (!verdict->reason)
        return;
    text_spaces(text, indent + 2);
    text_verdict(text, verdict);
    text_newline(text);
}

static void add_pc(Text *text, const CodeDiff *code, CodeRow row, Side side)
{
    const CodeLine *const line =
        row.lines[side] == UNMATCHED ? NULL : &code->lines[side][row.lines[side]];
    if (line && line->kind == CODE_INSTRUCTION)
        text_number_right(text, line->pc, PC_WIDTH);
    else
        text_spaces(text, PC_WIDTH);
}

static void add_code(Text *text, const ClassDiff *diff, const CodeDiff *code, size_t indent)
{
    bool first = true;
    for (uint32_t start = 0, count = 0; (count = code_next_hunk(code, &start)) > 0;
         start += count) {
        if (!first) {
            text_spaces(text, indent + 1 + 2 * PC_WIDTH + 2);
            text_styled(text, STYLE_DIM, "…");
            text_newline(text);
        }
        first = false;
        for (const CodeRow *row = code->rows + start; row < code->rows + start + count; row++) {
            if (text_is_full(text))
                return;
            const Side side = row->lines[NEW] == UNMATCHED ? OLD : NEW;
            const bool is_change = code_row_is_change(*row);
            text_spaces(text, indent);
            text_style(text, !is_change ? STYLE_DIM : side == OLD ? STYLE_REMOVED : STYLE_ADDED);
            text_add(text, !is_change ? " " : side == OLD ? "-" : "+");
            if (code->lines[side][row->lines[side]].kind != CODE_JAVA) {
                add_pc(text, code, *row, OLD);
                add_pc(text, code, *row, NEW);
            }
            text_spaces(text, 2);
            /* One colour a line: here it tells the versions apart, not the parts of a line. */
            Text plain = text_part_of(text, text->out);
            text_code_line(&plain, diff, code, side, row->lines[side], NAMES_SIMPLE);
            text_newline(text);
        }
    }
}

static void add_values(Text *text, const ClassDiff *diff, const Change *change, size_t indent)
{
    if (change_kind(change) != CHANGE_ALTERED) {
        text_change_value(text, diff, change, change_side(change), NAMES_SIMPLE);
        return;
    }
    g_autoptr(GString) old = g_string_new(NULL);
    g_autoptr(GString) new = g_string_new(NULL);
    Text plain[] = {text_on(old, TEXT_PLAIN), text_on(new, TEXT_PLAIN)};
    FOR_EACH_SIDE (side) {
        plain[side].limit = COMPARED_BYTES;
        text_change_value(&plain[side], diff, change, side, NAMES_SIMPLE);
    }
    const Names names = g_string_equal(old, new) ? NAMES_QUALIFIED : NAMES_SIMPLE;
    const size_t column = text_column(text);
    text_change_value(text, diff, change, OLD, names);
    if (column + old->len + new->len > ONE_LINE_BYTES) {
        text_newline(text);
        text_spaces(text, MAX(column, indent + 3) - 3);
    }
    text_add(text, " → ");
    text_change_value(text, diff, change, NEW, names);
}

static void add_change(Text *text, const ClassDiff *diff, const Change *change, size_t indent,
                       bool brief)
{
    if (change->code && !brief) {
        add_code(text, diff, change->code, indent);
        return;
    }
    text_spaces(text, indent);
    text_change_mark(text, change_kind(change));
    text_change_label(text, change);
    if (change->code)
        text_code_size(text, change->code);
    else
        add_values(text, diff, change, indent);
    text_newline(text);
    add_verdict(text, &change->verdict, indent);
}

static void add_places(Text *text, const GPtrArray *places, size_t indent)
{
    enum { FEW_PLACES = 5 };
    const uint32_t shown = places->len <= FEW_PLACES + 1 ? places->len : FEW_PLACES;
    for (uint32_t i = 0; i < shown; i++) {
        text_spaces(text, indent);
        text_client_place(text, places->pdata[i]);
        text_newline(text);
    }
    if (shown < places->len) {
        text_spaces(text, indent);
        text_style(text, STYLE_DIM);
        text_add(text, "and ");
        text_count(text, places->len - shown, "more place", "more places");
        text_newline(text);
    }
}

static void add_changes(Text *text, const ClassDiff *diff, const Change *skipped, bool brief)
{
    const Node *member = NULL;
    for (uint32_t i = 0; i < diff->count; i++) {
        const Change *const change = &diff->changes[i];
        if (text_is_full(text))
            return;
        const bool is_inside = change->members[OLD] && change->members[NEW];
        if (is_inside && change->members[NEW] != member) {
            member = change->members[NEW];
            text_spaces(text, INDENT);
            text_change_mark(text, CHANGE_ALTERED);
            text_change_member(text, diff, change, NEW, NAMES_SIMPLE);
            text_newline(text);
        }
        if (change->aspect == ASPECT_CLASS)
            add_verdict(text, &change->verdict, INDENT - 2);
        else if (change != skipped)
            add_change(text, diff, change, is_inside ? 2 * INDENT : INDENT, brief);
        if (change_shows_places(diff, change))
            add_places(text, change->places,
                       change->members[OLD] || change->members[NEW] ? 2 * INDENT : INDENT + 2);
    }
}

/* What became of a resource or an archive that both sides have: "12 → 14 bytes". No newline. */
static void diff_report_entry(Text *text, const DiffPair *pair)
{
    if (pair->kind == ENTRY_ARCHIVE) {
        text_add(text, "was ");
        g_autofree char *path = diff_pair_path(pair, OLD);
        text_untrusted(text, path);
        return;
    }
    text_count(text, pair->entries[OLD]->size, "byte", "bytes");
    text_add(text, " → ");
    text_count(text, pair->entries[NEW]->size, "byte", "bytes");
}

static void add_shift(Text *text, const VersionShift *shift)
{
    const bool by_release = shift->majors[OLD] != shift->majors[NEW] &&
                            !version_is_preview(shift->majors[NEW], shift->minors[NEW]);
    FOR_EACH_SIDE (side) {
        text_add(text, side == NEW ? " → " : "");
        if (by_release)
            text_release(text, version_release(shift->majors[side], shift->minors[side]));
        else
            text_version(text, shift->majors[side], shift->minors[side]);
    }
}

void diff_report_text(Text *text, const PairDiff *result, bool brief)
{
    if (!result->entry_changed && pair_diff_count(result) == 0)
        return;
    const DiffPair *const pair = result->pair;
    const ChangeKind kind = pair_kind(pair);
    const DiffTally tally = diff_tally(result);
    text_change_mark(text, kind);
    text_pair_title(text, result, kind == CHANGE_REMOVED ? OLD : NEW);
    text_pair_place(text, result);
    if (tally.shift.count > 0 || (!result->classes && kind == CHANGE_ALTERED)) {
        text_spaces(text, 2);
        text_style(text, STYLE_DIM);
        if (result->classes)
            add_shift(text, &tally.shift);
        else
            diff_report_entry(text, pair);
    }
    text_newline(text);
    add_verdict(text, &result->entry_verdict, INDENT - 2);
    if (pair_diff_count(result) > 0)
        add_changes(text, result->classes, quiet_version(result), brief);
}

static void add_counts(Text *text, const char *label, const uint64_t counts[])
{
    static const char *const words[] = {"added", "removed", "changed"};
    bool first = true;
    for (size_t kind = 0; kind < G_N_ELEMENTS(words); kind++) {
        if (counts[kind] == 0)
            continue;
        text_add(text, first ? label : ", ");
        text_count(text, counts[kind], words[kind], words[kind]);
        first = false;
    }
    if (!first)
        text_newline(text);
}

void diff_report_summary(Text *text, const DiffTally *total, const GArray *shifts,
                         uint64_t unlisted)
{
    text_newline(text);
    add_counts(text, "Classes:   ", total->classes);
    if (unlisted > 0) {
        text_spaces(text, DIFF_SUMMARY_INDENT);
        text_count(text, unlisted, "that changed only its version is",
                   "that changed only their version are");
        text_line(text, " not listed");
    }
    add_counts(text, "Resources: ", total->others);
    for (guint i = 0; i < shifts->len; i++) {
        const VersionShift *const shift = &g_array_index(shifts, VersionShift, i);
        text_add(text, i == 0 ? "Versions:  " : "           ");
        add_shift(text, shift);
        text_add(text, " in ");
        text_count(text, shift->count, "class", "classes");
        text_line(text, shift->majors[NEW] > shift->majors[OLD]
                            ? ", which an older JVM no longer loads"
                            : "");
    }
    const uint64_t breaking = total->impacts[IMPACT_BREAKING];
    text_add(text, "Clients:   ");
    text_style(text, breaking > 0 ? STYLE_PROBLEM : STYLE_ADDED);
    if (breaking > 0)
        text_count(text, breaking, "breaking change", "breaking changes");
    else
        text_add(text, total->is_partial ? "nothing breaks in what could be read"
                                         : "nothing breaks existing binaries");
    text_style(text, STYLE_PLAIN);
    if (total->impacts[IMPACT_NOTE] > 0) {
        text_add(text, "; ");
        text_count(text, total->impacts[IMPACT_NOTE], "change links but matters",
                   "changes link but matter");
    }
    text_newline(text);
}
