#include "edit/operations/transplant.h"

#include "classfile/link.h"
#include "classfile/version.h"
#include "code/idioms/instruction.h"
#include "edit/draft/literal.h"
#include "edit/operations/remap.h"
#include "program/resolve.h"

/* The class-file versions that brought these. */
enum { FIRST_CLASS_CONSTANTS = 49, FIRST_STRICT_FRAMES = 51 };

typedef struct {
    const Pass *pass;
    const ClassFile *donor;
    Draft *target;
    const Summary *summary; /* the target's */
    uint16_t *imported;     /* the target's index for each of the donor's; 0 until needed */
    GPtrArray *queue;       /* the donor's methods to carry */
    GHashTable *names;      /* the name that each of them gets */
    uint32_t depth;
} Transplant;

static uint16_t import(Transplant *self, uint16_t index);

static bool map_donor(Slice name, GString *out, const void *data)
{
    const Transplant *const self = data;
    if (!slice_equal(name, class_name(self->donor)))
        return false;
    put_slice(out, self->summary->name);
    return true;
}

/* The result may lie in `room`. */
static Slice mapped_descriptor(const Transplant *self, Slice descriptor, GString *room)
{
    const Syntax syntax = descriptor_syntax(descriptor);
    return remap_text(descriptor, syntax, map_donor, self, room) ? slice_of_string(room)
                                                                 : descriptor;
}

static bool kinds_differ(const Transplant *self)
{
    return ((self->donor->access_flags ^ self->summary->flags) & ACC_INTERFACE) != 0;
}

static bool is_name_taken(const Transplant *self, const char *name)
{
    return summary_member(self->summary, true, slice_of(name), (Slice){NULL, 0}) != NULL;
}

/* With `apart`, it keeps clear of the target's own methods: two lambda$main$0 are unrelated. */
static Slice carry(Transplant *self, const Member *method, bool apart)
{
    char *name = g_hash_table_lookup(self->names, method->node);
    if (name)
        return slice_of(name);
    name = g_strdup_printf("%.*s", SLICE_ARGS(method->name));
    for (uint32_t number = 1; apart && is_name_taken(self, name); number++) {
        g_free(name);
        name = g_strdup_printf("%.*s$%u", SLICE_ARGS(method->name), number);
    }
    g_hash_table_insert(self->names, (void *)method->node, name);
    g_ptr_array_add(self->queue, (void *)method->node);
    return slice_of(name);
}

/* A reference to one of the donor's own members. */
static uint16_t import_own(Transplant *self, uint16_t index, const Reference *old)
{
    g_autoptr(GString) room = g_string_new(NULL);
    Reference new = *old;
    new.owner = self->summary->name;
    new.descriptor = mapped_descriptor(self, old->descriptor, room);
    if (old->tag != TAG_FIELDREF)
        new.tag = summary_is_interface(self->summary) ? TAG_INTERFACE_METHODREF : TAG_METHODREF;
    Member member;
    const Node *const declaration = link_declaration(self->donor, index);
    if (!declaration || !member_read(self->donor, declaration, &member))
        return draft_reference(self->target, &new);
    const bool is_lacking = !resolve_reference(self->pass->loader, self->summary, &new).member;
    const bool is_private = (member.flags & ACC_PRIVATE) != 0;
    const bool is_generated = is_private && (member.flags & ACC_SYNTHETIC);
    if (g_hash_table_contains(self->names, declaration) ||
        (old->tag != TAG_FIELDREF && is_private && (is_lacking || is_generated)))
        new.name = carry(self, &member, is_generated);
    else if (is_lacking && !is_private && (member.flags & ACC_STATIC) &&
             slice_equal(old->descriptor, new.descriptor))
        new = *old;
    return draft_reference(self->target, &new);
}

static void import_leaves(Transplant *self, Draft *copy, const Node *top)
{
    const ClassFile *const donor = self->donor;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const Node *node = top; node; node = node_next(donor, node, top)) {
        if (node->field == F_BOOTSTRAP_INDEX) {
            g_autoptr(GString) bytes = g_string_new(NULL);
            const Node *const method = link_bootstrap_method(donor, (uint32_t)node->value);
            import_leaves(self, copy, method);
            draft_write(copy, method, bytes);
            draft_set(copy, node, draft_bootstrap(self->target, slice_of_string(bytes)));
        } else if (node_pool_index(node) == 0) {
            continue;
        } else if (remap_leaf(donor, node, map_donor, self, text)) {
            draft_set(copy, node, draft_utf8(self->target, slice_of_string(text)));
        } else {
            draft_set(copy, node, import(self, node_pool_index(node)));
        }
    }
}

static void refuse_call(Transplant *self, Slice name)
{
    refuse(&self->target->error,
           "it calls its own class's %.*s, and only one of the two classes is an interface",
           SLICE_ARGS(name));
}

/* Classes and interfaces are called differently, but invokespecial suits a private method of both.
 */
static void adapt_handle(Transplant *self, Draft *copy, const Node *entry, const Reference *handle)
{
    if (handle->kind != REF_INVOKE_VIRTUAL && handle->kind != REF_INVOKE_INTERFACE)
        return;
    const Node *const method = link_declaration(self->donor, (uint16_t)entry->value);
    if (method && (node_value(self->donor, method, F_METHOD_FLAGS) & ACC_PRIVATE))
        draft_set(copy, node_child(self->donor, entry, F_REFERENCE_KIND), REF_INVOKE_SPECIAL);
    else
        refuse_call(self, handle->name);
}

static uint16_t import_entry(Transplant *self, uint16_t index)
{
    const Node *const entry = link_pool_entry(self->donor, index);
    Reference reference = {0};
    const bool is_own = pool_reference(self->donor, index, &reference) &&
                        slice_equal(reference.owner, class_name(self->donor));
    if (is_own && entry->field != F_POOL_METHOD_HANDLE)
        return import_own(self, index, &reference);
    if (node_field(entry)->since > version_release(self->summary->major, self->summary->minor))
        refuse(&self->target->error,
               "the method needs a %s constant, which came with Java %u; this class is older",
               TAGS[pool_tag(self->donor, index)].name, node_field(entry)->since);
    g_autoptr(Draft) copy = draft_new(self->donor);
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (is_own && kinds_differ(self))
        adapt_handle(self, copy, entry, &reference);
    import_leaves(self, copy, entry);
    draft_write(copy, entry, bytes);
    return draft_entry(self->target, slice_of_string(bytes));
}

static uint16_t import(Transplant *self, uint16_t index)
{
    if (pool_tag(self->donor, index) == TAG_NONE || self->depth == CLASS_NESTING_LIMIT)
        refuse(&self->target->error, "the donor's #%u is missing or nests too deeply", index);
    if (self->target->error)
        return 0;
    if (self->imported[index] == 0) {
        self->depth++;
        self->imported[index] = import_entry(self, index);
        self->depth--;
    }
    return self->imported[index];
}

static void check_instruction(Transplant *self, const Instruction *instruction, bool has_frames)
{
    const ClassFile *const donor = self->donor;
    const uint16_t major = self->summary->major;
    const Opcode opcode = instruction->opcode;
    const Tag tag = pool_tag(donor, instruction_pool_index(instruction));
    const bool is_dispatched = opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE;
    Reference called;
    const char *lacks = NULL;
    if (major >= FIRST_STRICT_FRAMES && !has_frames && instruction_target_count(instruction) > 0)
        lacks = "the method has no stack map, which this class's version demands";
    else if (major < FIRST_CLASS_CONSTANTS && tag == TAG_CLASS &&
             (opcode == OP_LDC || opcode == OP_LDC_W))
        lacks = "the method loads a class constant, which came with Java 5; this class is older";
    else if (major < FIRST_DEFAULT_METHODS && tag == TAG_INTERFACE_METHODREF && !is_dispatched)
        lacks = "the method calls an interface's static or default method, which came with Java 8; "
                "this class is older";
    if (lacks)
        refuse(&self->target->error, "%s", lacks);
    if (is_dispatched && kinds_differ(self) &&
        pool_reference(donor, instruction_pool_index(instruction), &called) &&
        slice_equal(called.owner, class_name(donor)))
        refuse_call(self, called.name);
}

static void check_method(Transplant *self, const Member *method)
{
    const ClassFile *const donor = self->donor;
    GError **const error = &self->target->error;
    const bool has_frames =
        node_attribute(donor, code_attribute(donor, method->node), F_STACK_MAP_TABLE) != NULL;
    literal_check_member_flags(self->target->cls, method->name, method->flags, error);
    for (const Node *node = method->node; node; node = node_next(donor, node, method->node)) {
        Instruction instruction;
        if (instruction_of_node(donor, node, &instruction))
            check_instruction(self, &instruction, has_frames);
        else if (node->field == F_INFO && node->length > 0)
            refuse(error,
                   "the method's attribute %.*s is unknown, and may point into the "
                   "donor's pool",
                   SLICE_ARGS(pool_utf8(donor, node_pool_index(node - 2))));
        else if (node->field == F_MAX_STACK && node->length < 2)
            refuse(error, "the method's code is in the format of before Java 1.0.2");
        else if (node->field == F_HANDLER && !has_frames &&
                 self->summary->major >= FIRST_STRICT_FRAMES)
            refuse(error, "the method has no stack map, which this class's version demands");
    }
}

static void copy_method(Transplant *self, const Node *node)
{
    const ClassFile *const cls = self->target->cls;
    Member method;
    member_read(self->donor, node, &method);
    check_method(self, &method);
    g_autoptr(Draft) copy = draft_new(self->donor);
    import_leaves(self, copy, node);
    const Slice name = slice_of(g_hash_table_lookup(self->names, node));
    draft_set(copy, node_child(self->donor, node, F_MEMBER_NAME), draft_utf8(self->target, name));
    g_autoptr(GPtrArray) calls = idiom_super_calls(self->donor, node);
    for (guint i = 0; i < calls->len && self->summary->super_name.data; i++) {
        Reference called;
        pool_reference(self->donor, node_pool_index(calls->pdata[i]), &called);
        called.owner = self->summary->super_name;
        draft_set(copy, calls->pdata[i], draft_reference(self->target, &called));
    }

    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    draft_write(copy, node, bytes);
    if (copy->error)
        refuse(&self->target->error, "%s", copy->error->message);
    const Node *const old =
        member_find(cls, F_METHODS, name, mapped_descriptor(self, method.descriptor, room));
    if (old)
        draft_replace(self->target, old, slice_of_string(bytes));
    else
        draft_append(self->target, node_child(cls, class_root(cls), F_METHODS),
                     slice_of_string(bytes));
}

void transplant_methods(const Pass *pass, Work *work, const ClassFile *donor, const GArray *methods)
{
    g_autofree uint16_t *imported = g_new0(uint16_t, donor->pool_count);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Transplant self = {
        pass,     donor, work->draft, loader_summarize(pass->loader, work->entry, work->cls),
        imported, queue, names,       0};
    for (guint i = 0; i < methods->len; i++)
        carry(&self, &g_array_index(methods, Member, i), false);
    for (guint i = 0; i < queue->len && !work->draft->error; i++)
        copy_method(&self, queue->pdata[i]);
}
