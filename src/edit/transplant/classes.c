/* The local and anonymous classes that come along with a method. */
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/problem.h"
#include "classfile/skim.h"
#include "classfile/version.h"
#include "edit/names/remap.h"
#include "edit/transplant/transplanter.h"

bool transplant_map(Slice name, GString *out, const void *data)
{
    const Transplant *const self = data;
    const Slice *const new = slice_equal(name, class_name(self->donor))
                                 ? &self->summary->name
                                 : g_hash_table_lookup(self->new_names, &name);
    if (new)
        put_slice(out, *new);
    return new != NULL;
}

static bool is_free(const Transplant *self, Slice name)
{
    for (guint i = 0; i < self->locals->len; i++) {
        if (slice_equal(name,
                        *(Slice *)g_hash_table_lookup(self->new_names, self->locals->pdata[i])))
            return false;
    }
    return self->source->is_free(self->source->user, name);
}

/* javac puts the table of an enum switch in a class of the outermost one. */
static bool is_donor_s(const Transplant *self, const ClassFile *user, const Node *row, Slice name)
{
    const Slice donor = class_name(self->donor);
    const Slice last = slice_tail(name, '$');
    return name_is_nested_in(name, donor) ||
           ((node_value(user, row, F_INNER_FLAGS) & ACC_SYNTHETIC) && last.length < name.length &&
            name_is_nested_in(donor, (Slice){name.data, name.length - last.length - 1}));
}

/* One that is not beside the donor may be among the target's classes already. */
static bool stays_behind(const Transplant *self, Slice name)
{
    if (self->source->leaves_classes)
        return true;
    g_autoptr(GBytes) bytes = self->source->find(self->source->user, name);
    return !bytes && loader_find(self->target->loader, name);
}

/* As javac would number it. One within a class that comes along follows that. */
static bool name_class(const Transplant *self, const ClassFile *user, Slice name, GString *out)
{
    for (guint i = self->locals->len; i-- > 0;) {
        const Slice outer = *(Slice *)self->locals->pdata[i];
        if (name_is_nested_in(name, outer) && transplant_map(outer, out, self)) {
            put_slice(out, slice_after(name, outer.length));
            return true;
        }
    }
    const Node *const row = class_nesting(user, name);
    if (row && node_value(user, row, F_OUTER_INFO) && self->source->is_fleeting &&
        user == self->donor && name_is_nested_in(name, class_name(self->donor)) &&
        !loader_find(self->target->loader, name))
        refuse(&self->target->error,
               "it needs the member class %.*s; declare that inside the method, or add the file "
               "with --add-class first",
               SLICE_ARGS(name));
    if (!row || node_value(user, row, F_OUTER_INFO) || !is_donor_s(self, user, row, name) ||
        stays_behind(self, name))
        return false;
    if (!self->source->is_free)
        put_slice(out, name);
    for (uint32_t number = 1;
         self->source->is_free && (number == 1 || !is_free(self, slice_of_string(out))); number++)
        g_string_printf(out, "%.*s$%u%.*s", SLICE_ARGS(self->summary->name), number,
                        SLICE_ARGS(node_utf8(user, row, F_INNER_NAME)));
    return true;
}

void transplant_need_class(Transplant *self, const ClassFile *user, Slice name)
{
    g_autoptr(GString) new = g_string_new(NULL);
    if (!name.data || g_hash_table_contains(self->new_names, &name) ||
        !name_class(self, user, name, new))
        return;
    Slice *const old = slice_copy(name);
    g_ptr_array_add(self->locals, old);
    g_hash_table_insert(self->new_names, old, slice_copy(slice_of_string(new)));
}

static Slice nest_host(const Transplant *self)
{
    return self->summary->ties->nest_host.data ? self->summary->ties->nest_host
                                               : self->summary->name;
}

static void change_references(Transplant *self, Draft *draft)
{
    const ClassFile *const cls = draft->cls;
    g_autoptr(GString) room = g_string_new(NULL);
    for (uint32_t i = 1; i < cls->pool_count; i++)
        transplant_need_class(self, cls, name_element(pool_class_name(cls, i)));
    for (const Node *node = class_root(cls); node; node = node_next(cls, node, NULL)) {
        const uint16_t index = node_pool_index(node);
        Reference old;
        if (pool_is(cls, index, TAGS_MEMBER) && pool_reference(cls, index, &old)) {
            const Reference new = transplant_reference(self, &old, room);
            if (new.tag != old.tag)
                refuse(&draft->error,
                       "it calls %.*s, and only one of the two classes is an "
                       "interface",
                       SLICE_ARGS(old.name));
            if (!slice_equal(new.name, old.name) || slice_equal(old.owner, class_name(self->donor)))
                draft_set(draft, node, draft_reference(draft, &new));
        } else if (index && remap_leaf(cls, node, transplant_map, self, room)) {
            draft_retext(draft, node, slice_of_string(room));
        }
    }
}

/* It gets no later version than the target's, so that it runs wherever that does. */
static void change_nesting(const Transplant *self, Draft *draft)
{
    const ClassFile *const cls = draft->cls;
    const Node *const root = class_root(cls);
    const Node *const host = node_attribute(cls, root, F_NEST_HOST);
    const Node *const row = class_nesting(cls, class_name(self->donor));
    if (host && self->summary->major < JAVA_11)
        draft_remove(draft, host);
    else if (host)
        draft_set(draft, node_child(cls, host, F_HOST_CLASS),
                  draft_named(draft, TAG_CLASS, nest_host(self)));
    if (row && !slice_equal(class_name(self->donor), self->summary->name))
        draft_remove(draft, row);
    /* The table of an enum switch lay in the outermost class, which does not list the copy. */
    const Node *const place = node_attribute(cls, root, F_ENCLOSING_METHOD);
    if (place && !name_is_nested_in(class_name(cls), class_name(self->donor)))
        draft_set(draft, node_child(cls, place, F_ENCLOSING_CLASS),
                  draft_named(draft, TAG_CLASS, self->summary->name));
    if (cls->major > self->summary->major) {
        draft_set(draft, node_child(cls, root, F_MAJOR_VERSION), self->summary->major);
        draft_set(draft, node_child(cls, root, F_MINOR_VERSION), self->summary->minor);
    }
    for (uint32_t i = 1; i < cls->pool_count; i++)
        transplant_check_entry(self, cls, i);
}

BroughtClass *transplant_bring(Transplant *self, Slice name)
{
    GError **const error = &self->target->error;
    g_autoptr(GBytes) bytes = self->source->find(self->source->user, name);
    g_autoptr(ClassFile) cls = bytes ? class_open_bytes(bytes) : NULL;
    if (!cls || class_damage(cls) || !slice_equal(class_name(cls), name)) {
        refuse(error, "it needs the class %.*s, which is %s", SLICE_ARGS(name),
               cls ? "damaged" : "not beside the donor");
        return NULL;
    }
    g_autoptr(Draft) draft = draft_new(cls);
    change_references(self, draft);
    change_nesting(self, draft);
    const BroughtClass brought = {slice_copy(*(Slice *)g_hash_table_lookup(self->new_names, &name)),
                                  draft_finish(draft)};
    if (!brought.bytes)
        refuse(error, "%.*s: %s", SLICE_ARGS(name), draft->error->message);
    return g_memdup2(&brought, sizeof brought);
}

void brought_class_free(void *data)
{
    BroughtClass *const brought = data;
    if (!brought)
        return;
    g_free(brought->name);
    g_clear_pointer(&brought->bytes, g_bytes_unref);
    g_free(brought);
}

/* Adds rows of a fixed size to an attribute of the class that is only a table. */
static void add_rows(Draft *draft, FieldId kind, const GString *rows, uint32_t row_size)
{
    const Node *const attribute = node_attribute(draft->cls, class_root(draft->cls), kind);
    for (size_t at = 0; attribute && at < rows->len; at += row_size)
        draft_append(draft, node_nth(draft->cls, attribute, ATTRIBUTE_TABLE_POSITION),
                     slice_of_chars(rows->str + at, row_size));
    if (!attribute && rows->len > 0)
        draft_add_table(draft, kind, (uint32_t)(rows->len / row_size), slice_of_string(rows));
}

void transplant_join_nest(Draft *host, const GPtrArray *brought)
{
    const Summary *const summary = draft_summary(host);
    g_autoptr(GString) rows = g_string_new(NULL);
    for (guint i = 0; i < brought->len && summary->major >= JAVA_11; i++) {
        const Slice name = *((const BroughtClass *)brought->pdata[i])->name;
        if (!name_list_contains(summary->ties->nest_members, name))
            put_number(rows, draft_named(host, TAG_CLASS, name), 2);
    }
    add_rows(host, F_NEST_MEMBERS, rows, 2);
}

void transplant_list_classes(Transplant *self, const GPtrArray *brought)
{
    enum { ROW_SIZE = 8 };
    Draft *const target = self->target;
    g_autoptr(GString) rows = g_string_new(NULL);
    for (guint i = 0; i < brought->len; i++) {
        const BroughtClass *const one = brought->pdata[i];
        g_autoptr(ClassFile) cls = class_open_bytes(one->bytes);
        const Node *const row = class_nesting(cls, *one->name);
        if (!row || node_value(cls, row, F_OUTER_INFO) || class_nesting(target->cls, *one->name))
            continue;
        const Slice simple = node_utf8(cls, row, F_INNER_NAME);
        put_number(rows, draft_named(target, TAG_CLASS, *one->name), 2);
        put_number(rows, simple.data ? draft_utf8(target, simple) : 0, 4);
        put_number(rows, node_u2(cls, row, F_INNER_FLAGS), 2);
    }
    add_rows(target, F_INNER_CLASSES, rows, ROW_SIZE);
    if (!self->summary->ties->nest_host.data)
        transplant_join_nest(target, brought);
}
