/* Opening a class, or a member, by fuzzy name. A row's number is its score. */
#include "classfile/member.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"
#include "ui/actions/catalog.h"
#include "ui/actions/member_ranking.h"

enum { BEST_KEPT = 200, NAME_COLUMN = 36, HANDICAP = 256 };

/* Inputs of up to this many classes are indexed for their members unasked. */
enum { CHEAP_TO_INDEX = 3000, INDEX_POLL_MS = 2 };

/* A ROW_OTHER_MEMBER is of another class; its item is a SummaryMember. */
typedef enum { ROW_CLASS, ROW_MEMBER, ROW_OTHER_MEMBER } RowKind;

/* While the prompt is open. */
typedef struct {
    Explorer *explorer;
    FuzzyQuery query;
    bool is_capitalized;
    uint32_t ranked; /* how many of the catalog's items have been */
    /* For each of them, the length of a start of the query that it does not match, or 0. What
     * fails one query fails every longer one. */
    GArray *ruled_out;
    guint source;
    MemberRanking members;
    guint members_source;
    bool seeks_members; /* of other classes too, for this query */
    bool is_accepted;   /* Enter came before the best answer was known */
} Opener;

static void offer(GArray *rows, Row row)
{
    uint32_t place = rows->len;
    if (row.number == 0 ||
        (place == BEST_KEPT && row.number <= g_array_index(rows, Row, place - 1).number))
        return;
    while (place > 0 && g_array_index(rows, Row, place - 1).number < row.number)
        place--;
    g_array_insert_val(rows, place, row);
    g_array_set_size(rows, MIN(rows->len, BEST_KEPT));
}

static void rank_members(const Opener *opener, View *view, FieldId table)
{
    const ClassFile *const cls = view->document->cls;
    const Nodes members = class_members(cls, table);
    /* A query that starts with # or . asks for members only. */
    FuzzyQuery query = opener->query;
    if (query.length > 0 && query.folded[0] == '/')
        memmove(query.folded, query.folded + 1, --query.length);
    for (uint32_t i = 0; i < members.count; i++) {
        Member member;
        if (!member_read(cls, &members.items[i], &member) || member.name.length == 0)
            continue;
        const uint32_t score =
            query.length > 0
                ? fuzzy_score(&query, (const char *)member.name.data, member.name.length, 0)
                : 2;
        /* "Cart" means the class before the method cart. */
        const bool gives_way = opener->is_capitalized && g_ascii_islower(*member.name.data);
        offer(view_rows(view), (Row){.node = member.node,
                                     .number = (int32_t)(gives_way ? score / 4 * 3 : score),
                                     .kind = ROW_MEMBER});
    }
}

/* Among names that fit as well, the inputs' classes come first, and the variant that loads. */
static int32_t weigh(Explorer *explorer, const Entry *entry, uint32_t score, bool is_library)
{
    const bool gives_way =
        is_library || (container_is_multi_release(entry->container) &&
                       !entry_is_loaded(entry, inputs_release(explorer->inputs)));
    return gives_way ? MAX((int32_t)score - HANDICAP, 1) : (int32_t)score;
}

static void rank_new_classes(Opener *opener, View *view)
{
    const GArray *const items = catalog_items(opener->explorer);
    FuzzyQuery *const query = &opener->query;
    GArray *const rows = view_rows(view);
    const uint32_t input_count = catalog_input_count(opener->explorer);
    const bool wants_members = query->length > 0 && query->folded[0] == '/';
    uint8_t *const ruled_out = (uint8_t *)g_array_set_size(opener->ruled_out, items->len)->data;
    for (uint32_t i = opener->ranked; i < items->len && !wants_members; i++) {
        const CatalogItem *const item = &g_array_index(items, CatalogItem, i);
        if (ruled_out[i] || (query->letters & ~item->letters))
            continue;
        const uint32_t score =
            query->length > 0 ? fuzzy_score(query, item->name, item->length, item->simple) : 1;
        if (score == 0)
            ruled_out[i] = (uint8_t)query->length;
        if (score <= query->floor)
            continue;
        offer(rows, (Row){.item = item->entry,
                          .number = weigh(opener->explorer, item->entry, score, i >= input_count),
                          .kind = ROW_CLASS});
        if (rows->len == BEST_KEPT)
            query->floor = (uint32_t)g_array_index(rows, Row, BEST_KEPT - 1).number;
    }
    opener->ranked = items->len;
}

static void draw(View *view, const Row *row, Text *text)
{
    Member member;
    if (row->kind == ROW_MEMBER && member_read(view->document->cls, row->node, &member)) {
        text_member(text, (Slice){NULL, 0}, member.name, member.descriptor, NAMES_SIMPLE);
        text_pad(text, NAME_COLUMN);
        text_styled(text, STYLE_DIM,
                    row->node->field == F_METHOD_INFO ? "method of " : "field of ");
        text_name(text, STYLE_DIM, slice_tail(class_name(view->document->cls), '/'));
        return;
    }
    if (row->kind == ROW_OTHER_MEMBER) {
        const SummaryMember *const other = row->item;
        text_member(text, (Slice){NULL, 0}, other->name, other->descriptor, NAMES_SIMPLE);
        text_pad(text, NAME_COLUMN);
        text_styled(text, STYLE_DIM, other->is_method ? "method of " : "field of ");
        text_style(text, STYLE_DIM);
        text_escaped(text, other->owner->name, ESCAPE_DOTTED);
        text_styled(text, STYLE_PLAIN, "\t");
        program_add_origin(text, other->owner->entry);
        return;
    }
    const Entry *const entry = row->item;
    EntryPath path;
    entry_path(entry, &path);
    const Slice name = slice_of_chars(path.name, path.length);
    const Slice simple = slice_tail(name, '/');
    text_name(text, STYLE_TYPE, simple);
    text_pad(text, NAME_COLUMN);
    text_style(text, STYLE_DIM);
    text_escaped(text, (Slice){name.data, MAX(name.length - simple.length, 1) - 1}, ESCAPE_DOTTED);
    if (path.release > 0)
        text_printf(text, " (Java %u+)", path.release);
    text_styled(text, STYLE_PLAIN, "\t");
    text_name(text, STYLE_DIM, slice_tail(slice_of(container_source(entry->container)), '/'));
}

/* Nothing is previewed: reading a class for every key would slow typing down. */
static void moved(View *view G_GNUC_UNUSED, const Row *row G_GNUC_UNUSED)
{
}

static const ViewType open_view = {.name = "Open", .draw = draw, .moved = moved};

static View *list_of(const Opener *opener)
{
    return opener->explorer->scene.views[SLOT_LIST];
}

static gboolean on_idle(void *data)
{
    Opener *const opener = data;
    const bool goes_on = catalog_grow(opener->explorer);
    rank_new_classes(opener, list_of(opener));
    explorer_redraw(opener->explorer);
    if (!goes_on)
        opener->source = 0;
    return goes_on;
}

static void offer_member(const SummaryMember *member, uint32_t score, void *rows)
{
    offer(rows, (Row){.item = member, .number = (int32_t)score, .kind = ROW_OTHER_MEMBER});
}

/* A large input is searched only once it is plain that a member is meant. True if there is more to
 * do, now or when the index is ready. */
static bool rank_other_members(Opener *opener)
{
    Explorer *const explorer = opener->explorer;
    View *const view = list_of(opener);
    const bool has_all_classes = opener->source == 0;
    opener->seeks_members |= opener->members.asks_for_members ||
                             (has_all_classes && (view_count(view) == 0 ||
                                                  catalog_input_count(explorer) <= CHEAP_TO_INDEX));
    if (!opener->seeks_members)
        return !has_all_classes;
    program_want_index(explorer, 0);
    const UsageIndex *const index = program_index(explorer);
    if (!index)
        return program_is_indexing(explorer);
    explorer_redraw(explorer);
    return member_ranking_advance(&opener->members, explorer, index, offer_member, view_rows(view));
}

static gboolean on_members_turn(void *data)
{
    Opener *const opener = data;
    if (rank_other_members(opener))
        return G_SOURCE_CONTINUE;
    opener->members_source = 0;
    if (opener->is_accepted)
        explorer_handle(opener->explorer, &(KeyEvent){K_ENTER, 0, 0});
    return G_SOURCE_REMOVE;
}

static void set_query(Opener *opener, FuzzyQuery query)
{
    uint32_t shared = 0;
    while (shared < query.length && query.folded[shared] == opener->query.folded[shared])
        shared++;
    uint8_t *const ruled_out = (uint8_t *)opener->ruled_out->data;
    for (uint32_t i = 0; shared < opener->query.length && i < opener->ruled_out->len; i++)
        ruled_out[i] = ruled_out[i] > shared ? 0 : ruled_out[i];
    opener->query = query;
}

static void on_change(Explorer *explorer G_GNUC_UNUSED, const char *answer, void *data)
{
    Opener *const opener = data;
    View *const view = list_of(opener);
    g_autofree char *name =
        g_strndup(answer, strlen(answer) - 6 * g_str_has_suffix(answer, ".class"));
    set_query(opener, fuzzy_query(name));
    opener->is_capitalized = g_ascii_isupper(*name);
    opener->ranked = 0;
    opener->is_accepted = opener->seeks_members = false;
    opener->members = member_ranking_start(name);
    if (!opener->members_source && *name)
        opener->members_source = g_timeout_add(INDEX_POLL_MS, on_members_turn, opener);
    view_clear(view);
    if (view->document && view->document->cls) {
        rank_members(opener, view, F_METHODS);
        rank_members(opener, view, F_FIELDS);
    }
    rank_new_classes(opener, view);
}

static void on_cancel(Explorer *explorer, void *data G_GNUC_UNUSED)
{
    program_stop_indexing(explorer);
    history_cancel(explorer);
}

/* Enter means the best answer, unless the user has picked another. Only the index is slow enough
 * that the keys must not wait for it. */
static bool is_ready(Explorer *explorer, void *data)
{
    Opener *const opener = data;
    if (list_of(opener)->cursor > 0)
        return true;
    while (catalog_grow(explorer)) {
    }
    rank_new_classes(opener, list_of(opener));
    g_clear_handle_id(&opener->source, g_source_remove);
    while (opener->members_source && rank_other_members(opener)) {
        opener->is_accepted = !program_index(explorer);
        if (opener->is_accepted)
            return false;
    }
    return true;
}

static void on_accept(Explorer *explorer, const char *answer, void *data)
{
    const Opener *const opener = data;
    const Row row = view_current(list_of(opener));
    history_cancel(explorer);
    if (row.node) {
        scene_jump(explorer, explorer->scene.document, row.node);
    } else if (row.kind == ROW_OTHER_MEMBER) {
        program_show(explorer, ((const SummaryMember *)row.item)->owner, row.item, true);
    } else if (row.item) {
        g_autoptr(Document) document = explorer_document(explorer, row.item);
        scene_jump(explorer, document, NULL);
    } else if (*answer) {
        explorer_go_to(explorer, answer);
    }
}

static void opener_free(void *data)
{
    Opener *const opener = data;
    g_clear_handle_id(&opener->source, g_source_remove);
    g_clear_handle_id(&opener->members_source, g_source_remove);
    g_array_unref(opener->ruled_out);
    g_free(opener);
}

void request_open(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    Opener *const opener = g_new0(Opener, 1);
    opener->explorer = explorer;
    opener->ruled_out = g_array_new(FALSE, TRUE, sizeof(uint8_t));
    opener->source = g_idle_add(on_idle, opener);
    scene_open_list(explorer, view_new(&open_view, explorer, explorer->scene.document, NULL));
    on_change(explorer, "", opener);
    prompt_open(explorer,
                &(Question){.label = "open: ",
                            .placeholder = "a class or member, such as HMap, #get or HMap#get",
                            .changed = on_change,
                            .is_ready = is_ready,
                            .accept = on_accept,
                            .cancel = on_cancel,
                            .data = opener,
                            .free_data = opener_free});
}
