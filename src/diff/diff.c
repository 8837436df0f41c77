#include "diff/diff.h"

#include "classfile/problem.h"
#include "diff/judge.h"
#include "diff/other_version.h"

struct Diff {
    Inputs *inputs[SIDES];
    DiffOptions options;
    DiffPairs *pairs;
    Atlas *atlas;
    OtherVersion *others[SIDES];
    Api *apis[SIDES];
    Client *client;
};

Diff *diff_new(Inputs *const inputs[SIDES], const DiffOptions *options)
{
    Diff *const diff = g_new(Diff, 1);
    *diff = (Diff){{inputs[OLD], inputs[NEW]}, *options, diff_pairs_new(inputs, options->threads)};
    diff->atlas = atlas_new(diff->pairs, options->threads);
    FOR_EACH_SIDE (side) {
        diff->others[side] = other_version_new(inputs[side], inputs[side_other(side)]);
        diff->apis[side] = api_new(inputs[side], other_version_filter(diff->others[side]),
                                   diff->pairs, side, diff->atlas);
    }
    api_pair_up(diff->apis[OLD], diff->apis[NEW]);
    return diff;
}

void diff_free(Diff *diff)
{
    FOR_EACH_SIDE (side) {
        api_free(diff->apis[side]);
        other_version_free(diff->others[side]);
    }
    g_clear_pointer(&diff->client, client_free);
    atlas_free(diff->atlas);
    diff_pairs_free(diff->pairs);
    g_free(diff);
}

Loader *diff_loader(const Diff *diff, Side side)
{
    return api_loader(diff->apis[side]);
}

const DiffPairs *diff_pairs(const Diff *diff)
{
    return diff->pairs;
}

static void set_problem(PairDiff *result, Side side, const char *problem)
{
    g_autofree char *source = entry_source(result->pair->entries[side]);
    if (!result->problems[side])
        result->problems[side] = g_strdup_printf("%s: %s", source, problem);
}

/* False if it is there but unreadable. */
static bool read_side(PairDiff *result, Side side)
{
    const Entry *const entry = result->pair->entries[side];
    g_auto(EntryData) data = {0};
    g_autoptr(GError) error = NULL;
    if (!entry)
        return true;
    if (side == NEW && result->bytes[OLD] && !result->problems[OLD] &&
        entries_are_stored_alike(result->pair->entries[OLD], entry)) {
        data = (EntryData){g_bytes_ref(result->bytes[OLD]),
                           result->files[OLD] ? ENTRY_CLASS : ENTRY_RESOURCE};
    } else if (!entry_read(entry, &data, &error)) {
        result->problems[side] = g_strdup(error->message);
        return false;
    }
    if (data.problem)
        set_problem(result, side, data.problem);
    result->bytes[side] = g_steal_pointer(&data.bytes);
    if (data.kind == ENTRY_CLASS)
        result->files[side] = class_open_bytes(result->bytes[side]);
    return true;
}

static bool is_selected(const Diff *diff, const PairDiff *result)
{
    FOR_EACH_SIDE (side) {
        const Entry *const entry = result->pair->entries[side];
        if (entry && inputs_selects_class(diff->inputs[side], entry, result->files[side]))
            return true;
    }
    return false;
}

static bool is_wanted(const Change *change, const void *data)
{
    const DiffOptions *const options = data;
    const Verdict *const verdict = &change->verdict;
    return verdict->impact >= options->least &&
           (!options->api || verdict->in_api || verdict->impact == IMPACT_BREAKING);
}

static bool has_places(const Change *change, const void *data G_GNUC_UNUSED)
{
    return change->places != NULL;
}

static void keep_used(ClassDiff *classes, const Client *client)
{
    for (uint32_t i = 0; i < classes->count; i++)
        classes->changes[i].places = client_places(client, classes, &classes->changes[i]);
    class_diff_keep(classes, has_places, NULL);
}

static void compare_classes(Diff *diff, PairDiff *result)
{
    FOR_EACH_SIDE (side) {
        /* Whatever has taken the place of a class is a damaged class to a JVM. */
        GBytes *const bytes = result->bytes[side];
        if (bytes && !result->files[side])
            result->files[side] = class_open_bytes(bytes);
    }
    ClassDiff *const classes =
        class_diff_new(result->files[OLD], result->files[NEW], diff->options.debug);
    result->classes = classes;
    FOR_EACH_SIDE (side) {
        const ClassFile *const cls = result->files[side];
        const Node *const damage = cls ? class_layout_damage(cls) : NULL;
        if (damage)
            set_problem(result, side, node_problem(cls, damage)->message);
    }
    diff_judge(diff->apis, result, &diff->options);
    class_diff_keep(classes, is_wanted, &diff->options);
    if (diff->client)
        keep_used(classes, diff->client);
}

static bool resources_differ(PairDiff *result)
{
    const DiffPair *const pair = result->pair;
    if (!pair->entries[OLD] || !pair->entries[NEW])
        return true;
    if (pair->kind == ENTRY_ARCHIVE)
        return diff_pair_has_moved(pair);
    if (pair->entries[OLD]->size != pair->entries[NEW]->size)
        return true;
    return (result->bytes[OLD] || (read_side(result, OLD) && read_side(result, NEW))) &&
           !g_bytes_equal(result->bytes[OLD], result->bytes[NEW]);
}

PairDiff *pair_diff_new(Diff *diff, const DiffPair *pair)
{
    PairDiff *const result = g_new0(PairDiff, 1);
    result->pair = pair;
    const bool is_filtered = inputs_has_filter(diff->inputs[NEW]);
    const bool wants_entries =
        diff->options.least == IMPACT_NONE && !diff->options.api && !diff->options.program;
    if (pair->kind == ENTRY_CLASS) {
        const bool has_old = read_side(result, OLD), has_new = read_side(result, NEW);
        if (is_filtered && !is_selected(diff, result)) {
            FOR_EACH_SIDE (side)
                g_clear_pointer(&result->problems[side], g_free);
            return result;
        }
        result->is_class = result->files[OLD] || result->files[NEW] || !has_old || !has_new;
        if (!has_old || !has_new)
            return result;
    }
    if (result->files[OLD] || result->files[NEW]) {
        compare_classes(diff, result);
        result->entry_changed = wants_entries && (pair->stands_in[OLD] || pair->stands_in[NEW]);
    } else if (!is_filtered && !diff->options.program) {
        result->entry_verdict = diff_judge_resource(pair);
        result->entry_changed =
            result->entry_verdict.reason || (wants_entries && resources_differ(result));
        FOR_EACH_SIDE (side)
            g_clear_pointer(&result->files[side], class_free);
    }
    return result;
}

void pair_diff_free(PairDiff *result)
{
    if (!result)
        return;
    class_diff_free(result->classes);
    g_free(result->entry_verdict.reason);
    FOR_EACH_SIDE (side) {
        g_clear_pointer(&result->files[side], class_free);
        g_clear_pointer(&result->bytes[side], g_bytes_unref);
        g_free(result->problems[side]);
    }
    g_free(result);
}

typedef struct {
    Diff *diff;
    const DiffRun *run;
    size_t outcome_size;
    size_t classes;
} Comparing;

typedef struct {
    bool is_class, was_visited;
    uint64_t result[];
} Outcome;

static size_t measure(size_t first G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    enum { TURN_PAIRS = 8 };
    return TURN_PAIRS;
}

/* Most classes of a large program have not changed, and the atlas has read them already. */
static bool is_known_unchanged(const Diff *diff, const DiffPair *pair)
{
    const Slice name = atlas_unchanged_name(diff->atlas, pair);
    return name.data && !pair->stands_in[OLD] && !pair->stands_in[NEW] && !pair->is_dormant[NEW] &&
           !inputs_has_filter(diff->inputs[NEW]) && !diff_is_displaced(diff->apis, pair, name);
}

static void compare_pairs(const Turn *turn, void *data)
{
    const Comparing *const comparing = data;
    const DiffRun *const run = comparing->run;
    for (size_t i = 0; i < turn->count && !run->progress->cancel; i++) {
        Outcome *const outcome = (void *)((char *)turn->results + i * comparing->outcome_size);
        const DiffPair *const pair = &comparing->diff->pairs->items[turn->first + i];
        if (is_known_unchanged(comparing->diff, pair)) {
            outcome->is_class = true;
            continue;
        }
        g_autoptr(PairDiff) compared = pair_diff_new(comparing->diff, pair);
        outcome->is_class = compared->is_class;
        outcome->was_visited = compared->entry_changed || pair_diff_count(compared) > 0 ||
                               compared->problems[OLD] || compared->problems[NEW];
        if (outcome->was_visited)
            run->visit(compared, outcome->result, run->user);
    }
}

static bool deliver(void *result, const GString *text G_GNUC_UNUSED, void *data)
{
    Comparing *const comparing = data;
    const DiffRun *const run = comparing->run;
    Outcome *const outcome = result;
    comparing->classes += outcome->is_class;
    return !outcome->was_visited || run->deliver(outcome->result, run->user);
}

static void clear(void *result, void *data)
{
    Outcome *const outcome = result;
    if (outcome->was_visited)
        ((const Comparing *)data)->run->result_clear(outcome->result);
}

size_t diff_run(Diff *diff, const DiffRun *run)
{
    Comparing comparing = {diff, run, sizeof(Outcome) + (run->result_size + 7) / 8 * 8};
    run->progress->total = diff->pairs->count;
    g_autoptr(Crew) crew = crew_new(run->threads, run->progress);
    crew_map(crew, &(OrderedMap){diff->pairs->count, comparing.outcome_size, measure, compare_pairs,
                                 deliver, clear, &comparing});
    return comparing.classes;
}

static void take_name(const PairDiff *compared, void *result, void *user G_GNUC_UNUSED)
{
    if (compared->files[OLD] && pair_diff_count(compared) > 0)
        *(Slice **)result = slice_copy(class_name(compared->files[OLD]));
}

static bool add_name(void *result, void *names)
{
    if (*(Slice **)result)
        g_hash_table_add(names, g_steal_pointer((Slice **)result));
    return true;
}

static void name_clear(void *result)
{
    g_free(*(Slice **)result);
}

const Client *diff_read_client(Diff *diff, unsigned threads, Progress *progress,
                               GPtrArray *unreadable)
{
    g_autoptr(GHashTable) changed = slice_table_new(g_free, NULL);
    diff_run(diff, &(DiffRun){take_name, add_name, sizeof(Slice *), name_clear, changed, threads,
                              progress});
    /* A screen compares again after a build, which may have rewritten the program too. */
    Inputs *program = diff->options.program;
    g_autoptr(Inputs) fresh = inputs_changed(program, NULL) ? inputs_reopen(program, NULL) : NULL;
    program = fresh ? fresh : program;
    g_autoptr(Inputs) inputs = inputs_new(diff->options.program_options);
    inputs_borrow(inputs, inputs_get(diff->inputs[OLD], 0));
    for (size_t i = 0; i < inputs_count(program); i++)
        inputs_borrow(inputs, inputs_get(program, i));
    progress->done = progress->total = 0;
    diff->client = client_new(inputs, changed, threads, progress, unreadable);
    progress->done = 0;
    return diff->client;
}
