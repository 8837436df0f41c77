/* Opening a class, a member or a resource by fuzzy name. A row's number is its score. */
#include "classfile/member.h"
#include "classfile/names.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"
#include "ui/actions/member_ranking.h"

enum { BEST_KEPT = 200, NAME_COLUMN = 36, CLASSES_A_TURN = 200000 };

/* Inputs of up to this many classes are indexed for their members unasked. */
enum { CHEAP_TO_INDEX = 3000 };

/* A ROW_OTHER_MEMBER is of another class; its item is a SummaryMember. */
typedef enum { ROW_CLASS, ROW_RESOURCE, ROW_MEMBER, ROW_OTHER_MEMBER } RowKind;

/* While the prompt is open. */
typedef struct {
    Explorer *explorer;
    Crew *crew; /* kept from key to key, as a new thread may take milliseconds to get a core */
    Progress progress;
    FuzzyQuery query;
    bool is_capitalized;
    uint32_t next_item; /* of the catalog */
    bool has_classes;   /* they have all been ranked, for this query */
    MemberRanking members;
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
    g_autofree char *typed = g_strndup((const char *)opener->query.folded, opener->query.length);
    const FuzzyQuery query = fuzzy_query(typed + (*typed == '/'));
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

/* True once it has come to the end. */
static bool rank_classes(Opener *opener, const Catalog *catalog, GArray *rows)
{
    FuzzyQuery *const query = &opener->query;
    if (query->length > 0 && query->folded[0] == '/')
        return true;
    const uint32_t end = MIN(opener->next_item + CLASSES_A_TURN, catalog->items->len);
    g_autoptr(GArray) best =
        catalog_rank(catalog, opener->crew, query, opener->next_item, end, BEST_KEPT);
    for (uint32_t i = 0; i < best->len; i++) {
        const CatalogMatch match = g_array_index(best, CatalogMatch, i);
        offer(rows, (Row){.item = match.item->entry,
                          .number = (int32_t)match.score,
                          .kind = match.item->is_resource ? ROW_RESOURCE : ROW_CLASS});
    }
    if (rows->len == BEST_KEPT)
        query->floor = (uint32_t)g_array_index(rows, Row, BEST_KEPT - 1).number;
    opener->next_item = end;
    return end == catalog->items->len;
}

static void draw_file(const Row *row, Text *text)
{
    const Entry *const entry = row->item;
    EntryPath path;
    entry_path(entry, &path);
    const bool is_class = row->kind == ROW_CLASS;
    const Slice name = is_class ? path.name : slice_of(entry->name);
    text_name(text, is_class ? STYLE_TYPE : STYLE_PLAIN, slice_tail(name, '/'));
    text_pad(text, NAME_COLUMN);
    text_style(text, STYLE_DIM);
    text_escaped(text, name_package(name), is_class ? ESCAPE_DOTTED : ESCAPE_NAME);
    if (path.release > 0)
        text_printf(text, " (Java %u+)", path.release);
    text_styled(text, STYLE_PLAIN, "\t");
    text_name(text, STYLE_DIM, container_short_name(entry->container));
}

static void draw_member(const View *view, const Row *row, Text *text)
{
    const SummaryMember *const other = row->kind == ROW_OTHER_MEMBER ? row->item : NULL;
    Member member =
        other ? (Member){NULL, 0, member_name(other), member_descriptor(other)} : (Member){0};
    if (!other && !member_read(view->document->cls, row->node, &member))
        return;
    const bool is_method = slice_has_prefix(member.descriptor, "(");
    text_member(text, (Slice){NULL, 0}, member.name, member.descriptor, NAMES_SIMPLE);
    text_pad(text, NAME_COLUMN);
    text_style(text, STYLE_DIM);
    text_add(text, is_method ? "method of " : "field of ");
    text_escaped(
        text, other ? member_owner(other)->name : slice_tail(class_name(view->document->cls), '/'),
        ESCAPE_DOTTED);
    text_styled(text, STYLE_PLAIN, other ? "\t" : "");
    if (other)
        program_add_origin(text, member_owner(other)->entry);
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->kind == ROW_CLASS || row->kind == ROW_RESOURCE)
        draw_file(row, text);
    else
        draw_member(view, row, text);
}

/* Nothing is previewed: reading a class for every key would slow typing down. */
static void moved(View *view, const Row *row G_GNUC_UNUSED)
{
    /* Enter means the best answer, and waits for it, unless the user has picked another. */
    if (view->cursor > 0)
        errand_cancel(view->explorer);
}

static const ViewType open_view = {.name = "Open", .draw = draw, .moved = moved};

static View *list_of(const Opener *opener)
{
    return opener->explorer->scene.views[SLOT_LIST];
}

static void offer_member(const SummaryMember *member, uint32_t score, void *rows)
{
    offer(rows, (Row){.item = member, .number = (int32_t)score, .kind = ROW_OTHER_MEMBER});
}

static bool has_only_resources(const View *view)
{
    for (uint32_t i = 0; i < view_count(view); i++) {
        if (view_row(view, i).kind != ROW_RESOURCE)
            return false;
    }
    return true;
}

/* The classes, and then the members of other classes. A large input is searched for those only once
 * it is plain that one is meant. */
static bool rank_some(Explorer *explorer, void *data)
{
    Opener *const opener = data;
    View *const view = list_of(opener);
    if (!opener->has_classes) {
        const Catalog *const catalog = program_catalog(explorer, ERRAND_TURN_US);
        if (!catalog)
            return false;
        opener->has_classes = rank_classes(opener, catalog, view_rows(view));
        explorer_redraw(explorer);
        if (!opener->has_classes)
            return false;
        return opener->query.length == 0 ||
               !(opener->members.asks_for_members || has_only_resources(view) ||
                 catalog->input_count <= CHEAP_TO_INDEX);
    }
    program_want_index(explorer, ERRAND_TURN_US);
    const UsageIndex *const index = program_index(explorer);
    if (!index)
        return !program_is_indexing(explorer);
    explorer_redraw(explorer);
    return !member_ranking_advance(&opener->members, explorer, index, offer_member,
                                   view_rows(view));
}

static void on_change(Explorer *explorer, const char *answer, void *data)
{
    Opener *const opener = data;
    View *const view = list_of(opener);
    g_autofree char *name =
        g_strndup(answer, strlen(answer) - 6 * g_str_has_suffix(answer, ".class"));
    *opener =
        (Opener){explorer, opener->crew, .query = fuzzy_query(name),
                 .is_capitalized = g_ascii_isupper(*name), .members = member_ranking_start(name)};
    view_clear(view);
    if (view->document && view->document->cls) {
        rank_members(opener, view, F_METHODS);
        rank_members(opener, view, F_FIELDS);
    }
    errand_start(explorer, rank_some, opener, NULL);
}

static void on_cancel(Explorer *explorer, void *data G_GNUC_UNUSED)
{
    program_stop_indexing(explorer);
    history_cancel(explorer);
}

static void on_accept(Explorer *explorer, const char *answer, void *data)
{
    const Opener *const opener = data;
    const Row row = view_current(list_of(opener));
    history_cancel(explorer);
    if (row.node) {
        scene_jump(explorer, explorer->scene.document, row.node);
    } else if (row.kind == ROW_OTHER_MEMBER) {
        program_show(explorer, member_owner(row.item), row.item, true);
    } else if (row.item) {
        g_autoptr(Document) document = explorer_document(explorer, row.item);
        scene_jump(explorer, document, NULL);
    } else if (*answer) {
        explorer_go_to(explorer, answer);
    }
}

static void opener_free(void *data)
{
    crew_free(((Opener *)data)->crew);
    g_free(data);
}

void request_open(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    Opener *const opener = g_new0(Opener, 1);
    opener->explorer = explorer;
    opener->crew = crew_new(0, &opener->progress);
    scene_open_list(explorer, view_new(&open_view, explorer, explorer->scene.document, NULL));
    prompt_open(explorer,
                &(Question){.label = "open: ",
                            .placeholder = "a class, member or file: HMap, #get, HMap#get, pom.xml",
                            .changed = on_change,
                            .accept = on_accept,
                            .cancel = on_cancel,
                            .data = opener,
                            .free_data = opener_free});
    on_change(explorer, "", opener);
}
