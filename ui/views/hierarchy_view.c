/* A class's supertypes, subtypes and copies; for a method, also what it overrides and what
 * overrides it. */
#include "classfile/names.h"
#include "present/java/type.h"
#include "present/reports/copies.h"
#include "present/text/escape.h"
#include "program/symbol.h"
#include "ui/views/late_rows.h"
#include "ui/views/views.h"

enum { NAME_COLUMN = 15, PACKAGE_COLUMN = 52, UNFOLDED_ROWS = 24, PATIENCE_US = 8000 };

/* A row's item is a Summary, but for the first three kinds a SummaryMember. */
typedef enum {
    ROW_METHOD,
    ROW_OVERRIDDEN,
    ROW_OVERRIDER,
    ROW_CLASS,
    ROW_SUPERTYPE, /* the item is its subtype; number: which of that one's supertypes */
    ROW_SUBTYPE,   /* number: whether it implements an interface, as opposed to extending */
    ROW_COPY,      /* the item is the view's array of copies; number: which of them */
    ROW_WAITING,   /* for the index; number: whether the item is a method */
    ROW_LATE,      /* for late_rows_catch_up */
} RowKind;

typedef struct {
    GArray *copies;
    GPtrArray *late; /* LateRows */
} Relatives;

static void relatives_clear(void *data)
{
    g_array_unref(((Relatives *)data)->copies);
    g_ptr_array_unref(((Relatives *)data)->late);
}

static const Summary *summary_of(View *view, const Row *row)
{
    if (row->kind <= ROW_OVERRIDER)
        return member_owner(row->item);
    if (row->kind == ROW_SUPERTYPE)
        return loader_supertype(program_loader(view->explorer), row->item, (uint32_t)row->number);
    return row->kind >= ROW_WAITING ? NULL : row->item;
}

/* An interface names Object as its superclass only because the format demands one. */
static uint32_t shown_supertypes(const Summary *type)
{
    return summary_is_interface(type) ? type->interfaces.count : summary_supertype_count(type);
}

static void add_supertypes(View *view, const Summary *type, GArray *rows)
{
    const uint32_t count = shown_supertypes(type);
    const uint32_t first = count > type->interfaces.count ? count - 1 : 0;
    for (uint32_t i = 0; i < count; i++) {
        Row row = {.item = type, .number = (int32_t)((first + i) % count), .kind = ROW_SUPERTYPE};
        const Summary *const super = summary_of(view, &row);
        row.fold = super && shown_supertypes(super) > 0 ? FOLD_CLOSED : FOLD_NONE;
        rows_add(rows, row);
    }
}

static void add_subtypes(const LateQuestion *question, uint32_t enough, GArray *rows)
{
    const Hierarchy *const hierarchy = question->hierarchy;
    const Summary *const type = question->subject;
    const GPtrArray *const subtypes = hierarchy_subtypes(hierarchy, type->name);
    for (uint32_t i = 0; subtypes && i < MIN(subtypes->len, enough); i++) {
        const Summary *const subtype = subtypes->pdata[i];
        rows_add(rows, (Row){.item = subtype,
                             .number = summary_is_interface(type) && !summary_is_interface(subtype),
                             .kind = ROW_SUBTYPE,
                             .fold = hierarchy_subtypes(hierarchy, subtype->name) ? FOLD_CLOSED
                                                                                  : FOLD_NONE});
    }
}

/* Takes over `methods`. */
static void add_methods(GPtrArray *methods, RowKind kind, GArray *rows)
{
    for (uint32_t i = 0; i < methods->len; i++)
        rows_add(rows, (Row){.item = methods->pdata[i], .kind = (uint8_t)kind});
    g_ptr_array_unref(methods);
}

static void add_overriders(const LateQuestion *question, uint32_t enough, GArray *rows)
{
    add_methods(hierarchy_overriders(question->hierarchy, question->subject, enough), ROW_OVERRIDER,
                rows);
}

static void children(View *view, const Row *row, GArray *rows)
{
    const UsageIndex *const index = program_index(view->explorer);
    if (row->kind == ROW_SUPERTYPE) {
        if (summary_of(view, row))
            add_supertypes(view, summary_of(view, row), rows);
    } else if (index) {
        add_subtypes(&(LateQuestion){NULL, usage_index_hierarchy(index), row->item}, UINT32_MAX,
                     rows);
    } else {
        /* An edit has outdated the index. */
        program_want_index(view->explorer, 0);
        rows_add(rows, (Row){.item = row->item, .kind = ROW_WAITING});
    }
}

static void prepare(View *view)
{
    for (uint32_t i = view->rows->len; i-- > 0;) {
        const Row row = g_array_index(view->rows, Row, i);
        if (row.kind == ROW_WAITING && program_index(view->explorer)) {
            LateRows *const late = late_rows_start(
                view->explorer, row.number ? add_overriders : add_subtypes, row.item, true);
            g_ptr_array_add(((Relatives *)view->data)->late, late);
            g_array_index(view_rows(view), Row, i) =
                (Row){.item = late, .kind = ROW_LATE, .depth = row.depth};
        }
        if (g_array_index(view->rows, Row, i).kind == ROW_LATE)
            late_rows_catch_up(view, i);
    }
}

static const char *relation(const Row *row)
{
    static const char *const WORDS[] = {"method", "overrides", "overridden by"};
    const Summary *const type = row->item;
    if (row->kind <= ROW_OVERRIDER)
        return WORDS[row->kind];
    if (row->kind == ROW_CLASS)
        return summary_is_interface(type) ? "interface" : "class";
    if (row->kind == ROW_SUBTYPE)
        return row->number ? "implemented by" : "extended by";
    return (uint32_t)row->number < type->interfaces.count && !summary_is_interface(type)
               ? "implements"
               : "extends";
}

static void draw(View *view, const Row *row, Text *text)
{
    if (row->kind == ROW_COPY) {
        copy_text(text, row->item, (uint32_t)row->number);
        return;
    }
    if (row->kind == ROW_LATE) {
        text_styled(text, STYLE_DIM, "searching…");
        return;
    }
    if (row->kind == ROW_WAITING) {
        text_styled(text, STYLE_DIM, row->number ? "overriding methods: " : "subtypes: ");
        text_styled(text, STYLE_DIM,
                    program_is_indexing(view->explorer) ? "indexing…" : "indexing was stopped");
        return;
    }
    const Summary *const type = summary_of(view, row);
    const SummaryMember *const method = row->kind <= ROW_OVERRIDER ? row->item : NULL;
    const Slice name = row->kind == ROW_SUPERTYPE
                           ? summary_supertype_name(row->item, (uint32_t)row->number)
                           : type->name;
    const bool is_subject = row->kind == ROW_METHOD || row->kind == ROW_CLASS;
    text->line_start = text->out->len;
    text_styled(text, is_subject ? STYLE_HEADING : STYLE_KEYWORD, relation(row));
    text_pad(text, NAME_COLUMN);
    if (method)
        text_member(text, name, member_name(method), member_descriptor(method), NAMES_SIMPLE);
    else
        text_class(text, name, NAMES_SIMPLE);
    text_styled(text, STYLE_DIM, method && (method->flags & ACC_ABSTRACT) ? " abstract " : " ");
    text_pad(text, (size_t)MAX(0, MIN(PACKAGE_COLUMN, view->area.width / 2) - 2 * row->depth));
    text_style(text, STYLE_DIM);
    text_escaped(text, name_package(name), ESCAPE_DOTTED);
    text_styled(text, STYLE_PLAIN, "\t");
    if (type)
        program_add_origin(text, type->entry);
    else
        text_styled(text, STYLE_PROBLEM, "not on the class path");
}

static void moved(View *view, const Row *row)
{
    const GArray *const copies = row->item;
    const Summary *const type =
        row->kind == ROW_COPY
            ? loader_summarize(program_loader(view->explorer),
                               g_array_index(copies, ClassCopy, row->number).entry, NULL)
            : summary_of(view, row);
    if (type)
        program_show(view->explorer, type, row->kind <= ROW_OVERRIDER ? row->item : NULL, false);
}

static const ViewType hierarchy_view = {
    .name = "Hierarchy",
    .hints = LIST_HINTS,
    .is_tree = true,
    .children = children,
    .prepare = prepare,
    .draw = draw,
    .moved = moved,
    .clear_data = relatives_clear,
};

static void open_hierarchy(Explorer *explorer, const Summary *type, const SummaryMember *method)
{
    Loader *const loader = program_loader(explorer);
    GArray *copies = loader_copies(loader, type->name);
    g_auto(Text) title = text_new(TEXT_MARKED);
    text_add(&title, "Hierarchy of ");
    text_class(&title, type->name, NAMES_QUALIFIED);
    Relatives relatives = {copies, g_ptr_array_new_with_free_func((GDestroyNotify)late_rows_free)};
    View *const view =
        view_new(&hierarchy_view, explorer, NULL, g_rc_box_dup(sizeof relatives, &relatives));
    view->subject = g_ref_string_new(title.out->str);
    GArray *const rows = view_rows(view);
    if (method) {
        rows_add(rows, (Row){.item = method, .kind = ROW_METHOD});
        add_methods(resolve_overridden(loader, method), ROW_OVERRIDDEN, rows);
        rows_add(rows, (Row){.item = method, .number = true, .kind = ROW_WAITING});
    }
    rows_add(rows, (Row){.item = type, .kind = ROW_CLASS});
    for (uint32_t i = 0; i < copies->len; i++)
        rows_add(rows, (Row){.item = copies, .number = (int32_t)i, .kind = ROW_COPY});
    const uint32_t first = rows->len;
    add_supertypes(view, type, rows);
    for (uint32_t i = first; i < MIN(view_count(view), first + UNFOLDED_ROWS); i++)
        view_unfold(view, i, FOLD_OPEN);
    rows_add(view_rows(view), (Row){.item = type, .kind = ROW_WAITING});
    program_want_index(explorer, PATIENCE_US);
    prepare(view);
    scene_open_list(explorer, view);
}

void request_hierarchy(Explorer *explorer, Request request)
{
    const Node *const node = program_subject(explorer, request);
    if (!node)
        return;
    const ClassFile *const cls = explorer->scene.document->cls;
    g_autoptr(GArray) named = symbols_named(cls, node);
    Reference symbol;
    symbol_around(cls, node, &symbol);
    if (named->len > 0)
        symbol = g_array_index(named, Reference, 0);
    if (!symbol.owner.data) {
        explorer_say(explorer, STYLE_PROBLEM, "This class's name cannot be read");
        return;
    }
    const Resolution resolution = program_resolve(explorer, explorer->scene.document, &symbol);
    const SummaryMember *const member = resolution.member;
    if (!resolution.start) {
        g_autofree char *name = name_dotted(symbol.owner);
        explorer_say(explorer, STYLE_PROBLEM, "%s is not on the class path", name);
        return;
    }
    const bool can_be_overridden = member && member->is_method &&
                                   resolve_can_override(program_loader(explorer), member, member);
    open_hierarchy(explorer, can_be_overridden ? member_owner(member) : resolution.start,
                   can_be_overridden ? member : NULL);
}
