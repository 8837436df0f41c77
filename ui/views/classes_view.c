/* The Classes panel. A row's item is its Branch. */
#include "input/class_name.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"
#include "ui/core/state.h"
#include "ui/views/class_tree.h"
#include "ui/views/package_name.h"
#include "ui/views/views.h"

/* A class up to this size is read for its real name as soon as its row is drawn. */
enum { CHEAP_CLASS_BYTES = 4096 };

/* What a package's row needs beside its name. */
enum { COUNT_CELLS = 7 };

static const Hint HINTS[] = {
    {REQUEST_FOLLOW, "open"},
    {REQUEST_OPEN, "open by name"},
    {REQUEST_JAVA, "Java"},
    {REQUEST_PROBLEMS, "problems"},
    {REQUEST_SEARCH, "search"},
    {REQUEST_DEPS, "deps", FOR_PROGRAM},
    {REQUEST_TRACE, "stack trace", FOR_PROGRAM},
    {REQUEST_NEXT_PANEL, "panel"},
    {REQUEST_ZOOM, "zoom"},
    {REQUEST_NONE, NULL},
};

static Branch *branch_of(const Row *row)
{
    return (Branch *)row->item;
}

static Branch *root_of(const View *view)
{
    return *(Branch **)view->data;
}

static void tree_clear(void *data)
{
    class_tree_free(*(Branch **)data);
}

static void add_rows(const View *view, Branch *parent, GArray *rows)
{
    const GPtrArray *const branches = class_tree_children(view->explorer->inputs, parent);
    for (uint32_t i = 0; i < branches->len; i++) {
        const Branch *const branch = branches->pdata[i];
        rows_add(rows, (Row){.item = branch,
                             .fold = branch->kind == BRANCH_ENTRY ? FOLD_NONE : FOLD_CLOSED});
    }
}

static void load(View *view)
{
    add_rows(view, root_of(view), view_rows(view));
}

static void children(View *view, const Row *row, GArray *rows)
{
    add_rows(view, branch_of(row), rows);
}

static void add_aside(Text *text, Slice words)
{
    text_char(text, ' ');
    text_name(text, STYLE_DIM, words);
}

static Slice package_of(const Branch *folder)
{
    return folder->real_name
               ? slice_of(folder->real_name)
               : slice_after(slice_of_chars(folder->path, folder->path_length), folder->name_start);
}

/* All packages of a container lose the same parts, so that a part looks alike in every row. */
static uint32_t parts_cut_in(Branch *container, int64_t room)
{
    if (container->cut_for != room) {
        container->cut_for = room;
        container->cut_parts = 0;
        for (uint32_t i = 0; i < container->children->len; i++) {
            const Branch *const child = container->children->pdata[i];
            if (child->kind == BRANCH_FOLDER && child->is_class)
                container->cut_parts =
                    MAX(container->cut_parts, package_parts_to_cut(package_of(child), room));
        }
    }
    return container->cut_parts;
}

static void draw_folder(Text *text, const Branch *branch, Slice path, uint32_t cut_parts)
{
    if (!branch->is_class) {
        text_name(text, STYLE_PLAIN, path);
        text_char(text, '/');
    } else {
        const Slice package = package_of(branch);
        text_style(text, STYLE_TYPE);
        package_add_name(text, package.length > 0 ? package : slice_of("(no package)"), cut_parts);
        EntryPath implied;
        entry_path(branch->entry, &implied);
        if (implied.release > 0) {
            text_style(text, STYLE_NOTE);
            text_printf(text, " Java %u+", implied.release);
        }
        text_style(text, STYLE_PLAIN);
        const uint32_t root = branch->real_name ? path.length : branch->name_start;
        if (root > 0)
            add_aside(text, (Slice){path.data, root - (root < path.length)});
    }
    text_char(text, '\t');
    text_styled_number(text, STYLE_DIM, branch->members->len);
}

static void draw_entry(Text *text, const Branch *branch, Slice file)
{
    EntryPath path;
    if (branch->real_name) {
        text_name(text, STYLE_PLAIN, slice_tail(slice_of(branch->real_name), '/'));
        add_aside(text, file);
    } else if (branch->is_class && entry_path(branch->entry, &path)) {
        text_name(text, STYLE_PLAIN, slice_tail(path.name, '/'));
    } else {
        text_name(text, STYLE_DIM, file);
    }
    if (!branch->is_repeated)
        return;
    const bool is_loaded = entry_duplicate(branch->entry) == ENTRY_DUPLICATE_LOADED;
    text_styled(text, STYLE_NOTE, is_loaded ? " (loaded)" : " (shadowed)");
}

static void draw(View *view, const Row *row, Text *text)
{
    Branch *const branch = branch_of(row);
    /* A search draws every row, and must not read every class. */
    if (text->mode == TEXT_MARKED && branch->is_class && branch->entry->size <= CHEAP_CLASS_BYTES)
        class_tree_name(branch);
    const Slice path = slice_of_chars(branch->path, branch->path_length);
    if (branch->kind == BRANCH_FOLDER) {
        const int64_t room = view->area.width - 2 * row->depth - COUNT_CELLS;
        draw_folder(text, branch, path,
                    text->mode == TEXT_MARKED ? parts_cut_in(branch->parent, room) : 0);
    } else if (branch->kind == BRANCH_ENTRY) {
        draw_entry(text, branch, slice_after(path, branch->name_start));
    } else {
        text_name(text, STYLE_HEADING, slice_after(path, branch->name_start));
        text_styled(text, STYLE_PROBLEM, branch->error ? " ✗" : "");
    }
}

static void moved(View *view, const Row *row)
{
    Branch *const branch = branch_of(row);
    const Document *const shown = view->explorer->scene.document;
    if (branch->kind != BRANCH_ENTRY || (shown && shown->entry == branch->entry))
        return;
    g_autoptr(Document) document = explorer_document(view->explorer, branch->entry);
    scene_set_document(view->explorer, document);
    class_tree_name(branch);
    /* Content decides: an archive under any name unfolds. */
    if (!document->cls && entry_kind(branch->entry) == ENTRY_ARCHIVE) {
        branch->kind = BRANCH_CONTAINER;
        branch->is_class = false;
        g_array_index(view_rows(view), Row, view->cursor).fold = FOLD_CLOSED;
    }
}

static bool request(View *view, Request request)
{
    const Row row = view_current(view);
    if (!row.item || (request != REQUEST_FOLLOW && request != REQUEST_RIGHT))
        return false;
    if (row.fold == FOLD_NONE) {
        moved(view, &row);
        history_remember(view->explorer);
        view->explorer->scene.focus = PANEL_MAIN;
        view->explorer->scene.zoomed = false;
    } else {
        const bool closes = request == REQUEST_FOLLOW && row.fold != FOLD_CLOSED;
        view_move(view, closes ? REQUEST_LEFT : REQUEST_RIGHT);
    }
    return true;
}

static void explain_class(Text *text, const Document *document)
{
    const ClassFile *const cls = document->cls;
    const uint16_t implied = cls->access_flags & ACC_INTERFACE ? ACC_ABSTRACT : 0;
    text_modifiers(text, cls, FLAGS_CLASS, cls->access_flags & ~implied);
    text_styled(text, STYLE_KEYWORD, class_kind(cls));
    text_char(text, ' ');
    text_class(text, class_name(cls), NAMES_QUALIFIED);
    text_styled(text, STYLE_DIM, " · ");
    text_count(text, class_members(cls, F_FIELDS).count, "field", "fields");
    text_add(text, ", ");
    text_count(text, class_members(cls, F_METHODS).count, "method", "methods");
    text_newline(text);
    text_untrusted(text, document->source);
    text_newline(text);
    if (document->trouble) {
        text_name(text, STYLE_PROBLEM, slice_of(document->trouble));
        text_newline(text);
    }
}

static bool explain(View *view, Text *text)
{
    const Row row = view_current(view);
    const Branch *const branch = branch_of(&row);
    const Document *const document = view->explorer->scene.document;
    if (!branch)
        return false;
    if (branch->kind == BRANCH_ENTRY) {
        if (document && document->cls)
            explain_class(text, document);
        return document && document->cls;
    }
    text_name(text, STYLE_HEADING, slice_of_chars(branch->path, branch->path_length));
    text_newline(text);
    if (branch->error)
        text_name(text, STYLE_PROBLEM, slice_of(branch->error));
    else if (branch->container || branch->members)
        text_count(text, branch->members ? branch->members->len : branch->container->count, "entry",
                   "entries");
    else
        text_count(text, branch->entry->size, "byte, an archive", "bytes, an archive");
    return true;
}

static const ViewType classes_view = {
    .name = "Classes",
    .hints = HINTS,
    .is_tree = true,
    .search_folded = true,
    .load = load,
    .children = children,
    .draw = draw,
    .explain = explain,
    .moved = moved,
    .request = request,
    .clear_data = tree_clear,
};

View *classes_view_new(Explorer *explorer)
{
    if (inputs_count(explorer->inputs) == 1 && inputs_get(explorer->inputs, 0)->entry)
        return NULL;
    Branch **const root = g_rc_box_new(Branch *);
    *root = class_tree_new(explorer->inputs);
    View *const view = view_new(&classes_view, explorer, NULL, root);
    if (view_count(view) == 1)
        view_unfold(view, 0, FOLD_OPEN);
    return view;
}

void classes_view_reveal(View *view, const Entry *entry)
{
    if (view->type != &classes_view)
        return;
    for (uint32_t i = 0; i < view_count(view); i++) {
        const Row row = view_row(view, i);
        if (!class_tree_holds(branch_of(&row), entry)) {
            if (row.fold == FOLD_PEEKED)
                view_fold(view, i);
        } else if (row.fold == FOLD_NONE) {
            view_place_cursor(view, i);
        } else {
            view_unfold(view, i, FOLD_PEEKED);
        }
    }
}

/* Depth first: the first class if `wants_class`, else the first entry of any kind. */
static const Entry *first_below(Inputs *inputs, Branch *branch, bool wants_class)
{
    if (branch->kind == BRANCH_ENTRY)
        return branch->is_class || !wants_class ? branch->entry : NULL;
    const GPtrArray *const branches = class_tree_children(inputs, branch);
    const Entry *found = NULL;
    for (uint32_t i = 0; !found && i < branches->len; i++)
        found = first_below(inputs, branches->pdata[i], wants_class);
    return found;
}

static const Entry *main_class(Inputs *inputs)
{
    Container *const container = inputs_get(inputs, 0)->container;
    const char *name = container_manifest(container, "Start-Class");
    name = name ? name : container_manifest(container, "Main-Class");
    if (!name || inputs_has_filter(inputs))
        return NULL;
    g_autofree char *internal = class_name_normalize(name);
    return container_find_class(container, internal, 0);
}

const Entry *classes_view_first(View *view)
{
    Inputs *const inputs = view->explorer->inputs;
    const Entry *entry = main_class(inputs);
    entry = entry ? entry : first_below(inputs, root_of(view), true);
    return entry ? entry : first_below(inputs, root_of(view), false);
}
