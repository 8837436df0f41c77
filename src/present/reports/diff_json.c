#include "present/reports/diff_report.h"
#include "present/text/json.h"

typedef struct {
    Text *out;
    const PairDiff *result;
    GString *scratch;
} Writer;

static Text begin_value(const Writer *writer)
{
    return text_part_of(writer->out, g_string_truncate(writer->scratch, 0));
}

static void end_value(const Writer *writer, const char *key)
{
    json_slice(writer->out, key, slice_of_string(writer->scratch));
}

static const char *default_reason(const Writer *writer, const Change *change)
{
    if (!change)
        return "no binary links to it";
    if (change->aspect == ASPECT_CODE)
        return "a method's body is no part of linking";
    if (change->verdict.in_api || change->aspect == ASPECT_VERSION)
        return "existing binaries link as before";
    return writer->result->classes->concealed ? "its module does not export it"
                                              : "no client can see it";
}

/* `change` is NULL for a change of the entry itself. Leaves the object open. */
static void begin_change(const Writer *writer, const Change *change, ChangeKind kind,
                         const char *what)
{
    static const char *const kinds[] = {"added", "removed", "changed"};
    static const char *const impacts[] = {"none", "note", "breaking"};
    Text *const out = writer->out;
    const PairDiff *const result = writer->result;
    const Verdict verdict = change ? change->verdict : result->entry_verdict;
    Member member = {0};
    if (change)
        member_read(result->files[change_member_side(change)],
                    change->members[change_member_side(change)], &member);
    const Side side = pair_kind(result->pair) == CHANGE_REMOVED ? OLD : NEW;
    const bool is_field = member.node && member.node->field == F_FIELD_INFO;
    json_open(out, NULL, '{');
    json_source(out, "source", result->pair->entries[side]);
    json_class(out, "class", result->classes ? pair_class_name(result) : (Slice){NULL, 0});
    json_slice(out, "member", member.name);
    json_slice(out, "method", is_field ? (Slice){NULL, 0} : member.name);
    if (is_field)
        json_slice(out, "field", member.name);
    json_slice(out, "descriptor", member.descriptor);
    json_string(out, "change", kinds[kind]);
    json_string(out, "what", what);
    json_bool(out, "breaking", verdict.impact == IMPACT_BREAKING);
    json_string(out, "impact", impacts[verdict.impact]);
    json_string(out, "error", verdict.error);
    json_string(out, "reason", verdict.reason ? verdict.reason : default_reason(writer, change));
    json_bool(out, "api", verdict.in_api);
    g_autofree char *path = diff_pair_path(result->pair, side);
    json_string(out, "path", path);
    if (result->pair->release > 0) {
        json_number(out, "variant", result->pair->release);
        json_number(out, "release", result->pair->release);
    }
}

static void add_code(const Writer *writer, const CodeDiff *code, bool brief)
{
    Text *const out = writer->out;
    json_number(out, "removed", code->changed[OLD]);
    json_number(out, "added", code->changed[NEW]);
    if (brief)
        return;
    json_open(out, "lines", '[');
    for (uint32_t i = 0; i < code->row_count; i++) {
        const CodeRow *const row = &code->rows[i];
        if (!code_row_is_change(*row) || text_is_full(out))
            continue;
        const Side side = row->lines[NEW] == UNMATCHED ? OLD : NEW;
        const CodeLine *const line = &code->lines[side][row->lines[side]];
        json_open(out, NULL, '{');
        json_string(out, "op", side == OLD ? "-" : "+");
        if (line->kind != CODE_NODE)
            json_number(out, "pc", line->pc);
        Text value = begin_value(writer);
        text_code_line(&value, writer->result->classes, code, side, row->lines[side],
                       NAMES_QUALIFIED);
        end_value(writer, "text");
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void add_places(Text *out, const GPtrArray *places)
{
    json_open(out, "places", '[');
    for (uint32_t i = 0; i < places->len && !text_is_full(out); i++) {
        const ClientPlace *const place = places->pdata[i];
        json_open(out, NULL, '{');
        json_string(out, "source", place->source);
        json_holder(out, place->owner, place->member, place->descriptor,
                    !slice_has_prefix(place->descriptor, "("));
        json_position(out, place->pc, place->line);
        json_string(out, "use", place->use);
        text_char(out, '}');
    }
    text_char(out, ']');
}

static void add_entry(const Writer *writer)
{
    const DiffPair *const pair = writer->result->pair;
    const char *const what = pair->kind == ENTRY_ARCHIVE ? "archive" : "resource";
    begin_change(writer, NULL, pair_kind(pair), writer->result->classes ? "variant" : what);
    FOR_EACH_SIDE (side) {
        if (!pair->entries[side] || pair->stands_in[side])
            continue;
        g_autofree char *path = diff_pair_path(pair, side);
        json_string(writer->out, side == OLD ? "old" : "new", path);
        json_number(writer->out, side == OLD ? "old_size" : "new_size",
                    (int64_t)pair->entries[side]->size);
    }
    text_line(writer->out, "}");
}

void diff_report_json(Text *text, const PairDiff *result, bool brief)
{
    g_autoptr(GString) scratch = g_string_new(NULL);
    const Writer writer = {text, result, scratch};
    if (result->entry_changed)
        add_entry(&writer);
    for (uint32_t i = 0; i < pair_diff_count(result) && !text_is_full(text); i++) {
        const Change *const change = &result->classes->changes[i];
        begin_change(&writer, change, change_kind(change), aspect_name(change->aspect));
        if (change->code)
            add_code(&writer, change->code, brief);
        FOR_EACH_SIDE (side) {
            if (change->code || !change->nodes[side])
                continue;
            Text value = begin_value(&writer);
            text_change_value(&value, result->classes, change, side, NAMES_QUALIFIED);
            end_value(&writer, side == OLD ? "old" : "new");
        }
        if (change->places)
            add_places(text, change->places);
        text_line(text, "}");
    }
}
