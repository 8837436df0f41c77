#include "ui/views/diff/versions.h"

#include "classfile/link.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"

enum { PC_WIDTH = 4 };

typedef struct {
    GArray *lines;
    bool stacked;
} Builder;

static void add(const Builder *builder, VersionLine line)
{
    if (builder->stacked && line.differs && line.has[OLD] && line.has[NEW]) {
        line.has[NEW] = false;
        g_array_append_val(builder->lines, line);
        line.has[OLD] = false;
        line.has[NEW] = true;
    }
    g_array_append_val(builder->lines, line);
}

VersionLine version_line_of_row(const Change *change, uint32_t row)
{
    const CodeRow at = change->code->rows[row];
    return (VersionLine){LINE_CODE,
                         change,
                         {at.lines[OLD] != UNMATCHED, at.lines[NEW] != UNMATCHED},
                         code_row_is_change(at),
                         {at.lines[OLD], at.lines[NEW]}};
}

/* Sets each added line beside a removed one, while its run of changes has any. */
static void add_hunk(const Builder *builder, const Change *change, uint32_t start, uint32_t count)
{
    guint beside = builder->lines->len;
    for (uint32_t row = start; row < start + count; row++) {
        const VersionLine line = version_line_of_row(change, row);
        if (!builder->stacked && !line.has[OLD] && beside < builder->lines->len) {
            VersionLine *const removed = &g_array_index(builder->lines, VersionLine, beside++);
            removed->has[NEW] = true;
            removed->at[NEW] = line.at[NEW];
            continue;
        }
        add(builder, line);
        if (line.has[NEW])
            beside = builder->lines->len;
    }
}

static void add_code(const Builder *builder, const Change *change)
{
    for (uint32_t shown = 0; shown < change->code->row_count;) {
        uint32_t start = shown;
        const uint32_t count = code_next_hunk(change->code, &start);
        start = count > 0 ? start : change->code->row_count;
        if (start == shown + 1)
            add(builder, version_line_of_row(change, shown));
        else if (start > shown)
            add(builder, (VersionLine){LINE_GAP, change, .at = {shown, start - shown}});
        add_hunk(builder, change, start, count);
        shown = start + count;
    }
}

static void add_change(const Builder *builder, const Change *change, const Change *before)
{
    const Side side = change_member_side(change);
    const bool is_inside = change->members[OLD] && change->members[NEW];
    if (change->members[side] != (before ? before->members[change_member_side(before)] : NULL)) {
        if (is_inside || !before || before->aspect != change->aspect)
            add(builder, (VersionLine){LINE_BLANK});
        if (is_inside)
            add(builder, (VersionLine){LINE_MEMBER, change, {true, true}});
    }
    if (change->code)
        add_code(builder, change);
    else if (change->aspect != ASPECT_CLASS)
        add(builder,
            (VersionLine){LINE_VALUE, change, {change->nodes[OLD], change->nodes[NEW]}, true});
    if (change->verdict.reason && !change_is_quiet_version(change))
        add(builder, (VersionLine){LINE_VERDICT, change});
}

static const Node *listed_member(const ClassFile *cls, uint32_t index)
{
    const Nodes fields = class_members(cls, F_FIELDS), methods = class_members(cls, F_METHODS);
    if (index < fields.count)
        return &fields.items[index];
    return index - fields.count < methods.count ? &methods.items[index - fields.count] : NULL;
}

void version_lines_add(GArray *lines, const PairDiff *result, bool stacked)
{
    const Builder builder = {lines, stacked};
    const DiffPair *const pair = result->pair;
    const bool is_whole = !result->classes || !pair->entries[OLD] || !pair->entries[NEW];
    add(&builder,
        (VersionLine){LINE_TITLE, NULL, {pair->entries[OLD], pair->entries[NEW]}, is_whole});
    FOR_EACH_SIDE (side) {
        if (result->problems[side])
            add(&builder, (VersionLine){LINE_PROBLEM, .at = {side}});
    }
    for (uint32_t i = 0; i < pair_diff_count(result); i++) {
        const Change *const change = &result->classes->changes[i];
        add_change(&builder, change, i > 0 ? change - 1 : NULL);
        const uint32_t places =
            change_shows_places(result->classes, change) ? change->places->len : 0;
        for (uint32_t k = 0; k < places; k++)
            add(&builder, (VersionLine){LINE_PLACE, change, .at = {k}});
    }
    const Side only = pair->entries[OLD] ? OLD : NEW;
    for (uint32_t i = 0; is_whole && result->classes && listed_member(result->files[only], i); i++)
        add(&builder, (VersionLine){LINE_LISTED, NULL, {only == OLD, only == NEW}, true, {i, i}});
}

static void add_title(Text *text, const PairDiff *result, Side side)
{
    text_pair_title(text, result, side);
    text_pair_place(text, result);
    if (!result->classes) {
        text_add(text, ", ");
        text_count(text, result->pair->entries[side]->size, "byte", "bytes");
    }
}

static void add_code_line(Text *text, const PairDiff *result, const VersionLine *line, Side side,
                          Names names)
{
    const CodeLine *const at = &line->change->code->lines[side][line->at[side]];
    if (at->kind == CODE_INSTRUCTION)
        text_number_right(text, at->pc, PC_WIDTH);
    text_spaces(text, at->kind == CODE_JAVA ? 0 : at->kind == CODE_INSTRUCTION ? 1 : PC_WIDTH + 1);
    text_code_line(text, result->classes, line->change->code, side, line->at[side], names);
}

/* An annotation can list a text of 64 KB tens of thousands of times. */
static void add_value(Text *text, const PairDiff *result, const VersionLine *line, Side side,
                      Names names)
{
    enum { LONGEST_VALUE = 64 << 10 };
    const size_t enough = text->enough;
    text->enough = MIN(enough, text->out->len + LONGEST_VALUE);
    text_change_label(text, line->change);
    text_change_value(text, result->classes, line->change, side, names);
    text->enough = enough;
}

void version_line_text(Text *text, const PairDiff *result, const VersionLine *line, Side side,
                       Names names)
{
    Member member;
    switch (line->kind) {
    case LINE_BLANK:
        break;
    case LINE_TITLE:
        add_title(text, result, side);
        break;
    case LINE_PROBLEM:
        text_name(text, STYLE_PROBLEM, slice_of(result->problems[line->at[0]]));
        break;
    case LINE_LISTED:
        if (member_read(result->files[side], listed_member(result->files[side], line->at[side]),
                        &member))
            text_member_declaration(text, result->files[side], &member, names);
        break;
    case LINE_MEMBER:
        text_change_member(text, result->classes, line->change, side, names);
        break;
    case LINE_VALUE:
        add_value(text, result, line, side, names);
        break;
    case LINE_VERDICT:
        text_verdict(text, &line->change->verdict);
        break;
    case LINE_PLACE:
        text_client_place(text, line->change->places->pdata[line->at[0]]);
        break;
    case LINE_CODE:
        add_code_line(text, result, line, side, names);
        break;
    case LINE_GAP:
        text_count(text, line->at[1], "unchanged line", "unchanged lines");
        break;
    }
}

const Node *version_line_node(const PairDiff *result, const VersionLine *line, Side side)
{
    const ClassFile *const cls = result->files[side];
    if (line->kind == LINE_LISTED)
        return listed_member(cls, line->at[side]);
    if (line->kind == LINE_MEMBER)
        return line->change->members[side];
    if (line->kind != LINE_CODE)
        return line->change ? line->change->nodes[side] : NULL;
    const CodeLine *const at = &line->change->code->lines[side][line->at[side]];
    return at->kind == CODE_NODE ? at->node
                                 : link_instruction(cls, line->change->members[side], at->pc);
}
