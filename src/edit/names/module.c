/* A module holds only the packages that it lists, and must hold each that it exports or opens. */
#include "classfile/names.h"
#include "edit/names/class_rename.h"
#include "input/entry.h"

/* What the module's archive holds, apart from the classes that move. */
typedef struct {
    const ClassRename *rename;
    Work *work;
    Slice from, to;
    bool moves, moves_public;
    bool classes_stay, resources_stay; /* in `from` */
    bool has_company;                  /* classes in `to` */
} Move;

static void survey(const Pass *pass, Move *move)
{
    const Container *const archive = move->work->entry->container;
    for (guint i = 0; i < pass->classes->len; i++) {
        const Summary *const summary = pass->classes->pdata[i];
        if (summary->entry->container != archive)
            continue;
        const bool moves = class_rename_covers(move->rename, summary->name);
        move->moves |= moves;
        move->moves_public |= moves && (summary->flags & ACC_PUBLIC);
        move->classes_stay |= !moves && slice_equal(name_package(summary->name), move->from);
        move->has_company |= slice_equal(name_package(summary->name), move->to);
    }
    for (size_t i = 0; i < archive->count; i++) {
        EntryPath path;
        move->resources_stay |= !entry_path(&archive->entries[i], &path) &&
                                slice_equal(name_package(path.name), move->from);
    }
}

/* A row is a package's index, or starts with one. */
static const Node *row_of(const ClassFile *cls, const Node *table, Slice package)
{
    NODE_FOR_EACH (row, cls, table) {
        const Node *const leaf = node_is_leaf(row) ? row : node_nth(cls, row, 0);
        if (leaf && node_pool_index(leaf) &&
            slice_equal(pool_text(cls, node_pool_index(leaf)), package))
            return row;
    }
    return NULL;
}

static void add_row(Work *work, const Node *table, Slice package, Slice rest)
{
    g_autoptr(GString) row = g_string_new(NULL);
    put_number(row, draft_named(work->draft, TAG_PACKAGE, package), 2);
    put_slice(row, rest);
    draft_append(work->draft, table, slice_of_string(row));
}

/* Whether the `wider` row of exports or opens names every module that `row` does. */
static bool covers(const ClassFile *cls, const Node *wider, const Node *row)
{
    const Node *const allowed = node_nth(cls, wider, 3);
    const Nodes needed = node_children(cls, node_nth(cls, row, 3));
    if (!wider || node_children(cls, allowed).count == 0)
        return wider != NULL;
    for (uint32_t i = 0; i < needed.count; i++) {
        if (!row_of(cls, allowed, pool_text(cls, node_pool_index(&needed.items[i]))))
            return false;
    }
    return needed.count > 0;
}

/* A new package is exported or opened as the old one was. One with other classes is left alone. */
static void follow_grant(const Pass *pass, const Move *move, const Node *table, bool is_needed,
                         bool stays)
{
    const ClassFile *const cls = move->work->cls;
    const Node *const old = row_of(cls, table, move->from);
    const Node *const new = row_of(cls, table, move->to);
    if (!old)
        return;
    if (move->to.length > 0 && !new && !move->has_company)
        add_row(move->work, table, move->to, slice_after(node_bytes(cls, old), 2));
    else if (move->to.length > 0 && is_needed && !covers(cls, new, old))
        work_doubt(pass, move->work,
                   "the module %s %.*s more widely than %.*s; move the class to a new package",
                   field_name(table->field), SLICE_ARGS(move->from), SLICE_ARGS(move->to));
    if (!stays)
        draft_remove(move->work->draft, old);
}

static const Node *package_table(const ClassFile *cls)
{
    return node_child(cls, node_attribute(cls, class_root(cls), F_MODULE_PACKAGES), F_PACKAGES);
}

void module_add_package(Work *work, Slice package)
{
    const Node *const packages = package_table(work->cls);
    if (packages && package.length > 0 && !row_of(work->cls, packages, package))
        add_row(work, packages, package, (Slice){NULL, 0});
}

void module_follow_class(const Pass *pass, Work *work)
{
    const ClassFile *const cls = work->cls;
    const ClassRename *const rename = pass->plan;
    Move move = {rename, work, name_package(rename->old), name_package(rename->new)};
    if (rename->changes_package)
        survey(pass, &move);
    if (!move.moves)
        return;
    if (rename->new.length > 0 && move.to.length == 0) {
        work_doubt(pass, work, "a module cannot hold a class without a package; give it one");
        return;
    }
    const bool is_inhabited = move.classes_stay || move.resources_stay;
    const Node *const module = node_attribute(cls, class_root(cls), F_MODULE);
    follow_grant(pass, &move, node_child(cls, module, F_EXPORTS_TABLE), move.moves_public,
                 move.classes_stay);
    follow_grant(pass, &move, node_child(cls, module, F_OPENS_TABLE), true, is_inhabited);

    const Node *const old = row_of(cls, package_table(cls), move.from);
    module_add_package(work, move.to);
    if (old && !is_inhabited)
        draft_remove(work->draft, old);
}
