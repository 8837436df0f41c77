/* Going to the declaration of what the selection names. */
#include "present/reports/hit.h"
#include "present/text/escape.h"
#include "program/ancestry.h"
#include "program/symbol.h"
#include "ui/core/program.h"
#include "ui/views/views.h"

static const Summary *declarer(const Resolution *resolution)
{
    return resolution->member ? member_owner(resolution->member) : resolution->start;
}

static void add_failure(Text *text, Loader *loader, const Resolution *resolution)
{
    if (resolution->status == RESOLVE_NO_MEMBER) {
        text_styled(text, STYLE_PROBLEM, "is not declared in that class or its supertypes");
        return;
    }
    text_styled(text, STYLE_PROBLEM, resolution->start ? "may be in " : "needs ");
    text_class(text, resolution->missing, NAMES_QUALIFIED);
    const char *const problem = loader_jdk_problem(loader);
    text_styled(text, STYLE_PROBLEM, ", which is not on the class path");
    if (problem) {
        text_add(text, "; the JDK was not searched: ");
        text_untrusted(text, problem);
    }
}

static void add_path(Text *text, Loader *loader, const Resolution *resolution)
{
    g_autoptr(GPtrArray) path = ancestry_path(loader, resolution->start, declarer(resolution));
    text_add(text, path->len > 1 ? "is inherited: " : "is in ");
    for (uint32_t i = 0; path->len > 1 && i < path->len; i++) {
        text_class(text, ((const Summary *)path->pdata[i])->name, NAMES_SIMPLE);
        text_add(text, i + 1 < path->len ? " → " : ", in ");
    }
    program_add_origin(text, declarer(resolution)->entry);
    if (resolution->is_polymorphic)
        text_add(text, "; it takes any descriptor");
    g_autoptr(GArray) copies = loader_copies(loader, declarer(resolution)->name);
    if (copies->len > 1 &&
        g_array_index(copies, ClassCopy, 0).entry == declarer(resolution)->entry) {
        text_styled(text, STYLE_NOTE, "; it shadows ");
        text_count(text, copies->len - 1, "copy", "copies");
    }
}

/* "Book.price() is inherited: Book → Item, in app.jar". */
static void add_outcome(Text *text, Explorer *explorer, const Reference *symbol,
                        const Resolution *resolution)
{
    text_symbol(text, symbol);
    text_char(text, ' ');
    if (slice_has_prefix(symbol->owner, "[") && resolution->member)
        text_add(text, "is Object's, as on any array, and ");
    (resolution->status == RESOLVE_FOUND ? add_path : add_failure)(text, program_loader(explorer),
                                                                   resolution);
}

static void go(Explorer *explorer, const Reference *symbol)
{
    const Resolution resolution = program_resolve(explorer, explorer->scene.document, symbol);
    Text text = text_on(g_string_truncate(explorer->message, 0), TEXT_MARKED);
    add_outcome(&text, explorer, symbol, &resolution);
    if (resolution.status == RESOLVE_FOUND)
        program_show(explorer, declarer(&resolution), resolution.member, true);
}

/* The list of several symbols. A row's item is one of them; the view's data holds the array. */
static void draw(View *view, const Row *row, Text *text)
{
    const Resolution resolution = program_resolve(view->explorer, view->document, row->item);
    add_outcome(text, view->explorer, row->item, &resolution);
}

static void moved(View *view, const Row *row)
{
    const Resolution resolution = program_resolve(view->explorer, view->document, row->item);
    if (resolution.status == RESOLVE_FOUND)
        program_show(view->explorer, declarer(&resolution), resolution.member, false);
}

static const ViewType definitions_view = {
    .name = "Definitions",
    .hints = LIST_HINTS,
    .draw = draw,
    .moved = moved,
    .clear_data = view_clear_array,
};

static void offer(Explorer *explorer, GArray *symbols)
{
    GArray **const data = g_rc_box_new(GArray *);
    *data = g_array_ref(symbols);
    View *const view = view_new(&definitions_view, explorer, explorer->scene.document, data);
    for (uint32_t i = 0; i < symbols->len; i++)
        rows_add(view_rows(view), (Row){.item = &g_array_index(symbols, Reference, i)});
    scene_open_list(explorer, view);
}

/* A declaration refers to the types in its signature, or failing that in its descriptor; a class to
 * its supertypes. */
static GArray *symbols_at(const ClassFile *cls, const Node *node)
{
    if (node->parent && node_field(node)->meaning != MEANS_MEMBER)
        return symbols_named(cls, node);
    const Node *const generic = node_attribute(cls, node, F_SIGNATURE);
    if (generic || node->parent)
        return symbols_named(cls, generic ? generic : node_nth(cls, node, 2));
    GArray *const symbols = symbols_named(cls, node_child(cls, node, F_SUPER_CLASS));
    g_autoptr(GArray) interfaces = symbols_named(cls, node_child(cls, node, F_INTERFACES));
    return g_array_append_vals(symbols, interfaces->data, interfaces->len);
}

void request_definition(Explorer *explorer, Request request)
{
    const Node *const node = program_subject(explorer, request);
    if (!node)
        return;
    const ClassFile *const cls = explorer->scene.document->cls;
    if (java_view_type(explorer)) {
        g_autofree char *name = g_strdup(java_view_type(explorer));
        go(explorer, &(Reference){.tag = TAG_CLASS, .owner = slice_of(name)});
        return;
    }
    g_autoptr(GArray) symbols = symbols_at(cls, node);
    if (symbols->len == 0)
        explorer_say(explorer, STYLE_PLAIN, "Nothing here names a class, field or method");
    else if (symbols->len == 1)
        go(explorer, &g_array_index(symbols, Reference, 0));
    else
        offer(explorer, symbols);
}
