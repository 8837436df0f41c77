/* Methods, and the pool entries that they need. */
#include "classfile/link.h"
#include "classfile/member.h"
#include "classfile/version.h"
#include "code/idioms/instruction.h"
#include "edit/draft/assembly.h"
#include "edit/draft/literal.h"
#include "edit/names/remap.h"
#include "edit/transplant/transplanter.h"
#include "program/resolve.h"

/* The result may lie in `room`. */
static Slice mapped_descriptor(const Transplant *self, Slice descriptor, GString *room)
{
    const Syntax syntax = descriptor_syntax(descriptor);
    return remap_text(descriptor, syntax, transplant_map, self, room) ? slice_of_string(room)
                                                                      : descriptor;
}

static bool map_donor(Slice name, GString *out, const void *data)
{
    const Transplant *const self = data;
    return slice_equal(name, class_name(self->donor)) && transplant_map(name, out, self);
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

Reference transplant_reference(Transplant *self, const Reference *old, GString *room)
{
    Reference new = *old;
    new.descriptor = mapped_descriptor(self, old->descriptor, room);
    if (!slice_equal(old->owner, class_name(self->donor))) {
        if (g_hash_table_contains(self->new_names, &old->owner))
            return new;
        /* Before nests, a private constructor is called through one that takes an anonymous class
         * too. A third class knows that by its old name. */
        const Syntax syntax = descriptor_syntax(old->descriptor);
        new.descriptor = remap_text(old->descriptor, syntax, map_donor, self, room)
                             ? slice_of_string(room)
                             : old->descriptor;
        transplant_find_accessor(self, &new);
        return new;
    }
    const bool is_method = old->tag != TAG_FIELDREF;
    new.owner = self->summary->name;
    if (is_method)
        new.tag = summary_is_interface(self->summary) ? TAG_INTERFACE_METHODREF : TAG_METHODREF;
    Member member;
    const Node *const declaration =
        member_find(self->donor, is_method ? F_METHODS : F_FIELDS, old->name, old->descriptor);
    if (!declaration || !member_read(self->donor, declaration, &member))
        return new;
    const bool is_lacking = !resolve_reference(self->target->loader, self->summary, &new).member;
    const bool is_private = (member.flags & ACC_PRIVATE) != 0;
    const bool is_generated =
        (member.flags & ACC_SYNTHETIC) &&
        (is_private || slice_has_prefix(member.name, "access$") || slice_is(member.name, "<init>"));
    if (g_hash_table_contains(self->names, declaration) ||
        (is_method && (((is_private || self->source->is_fleeting) && is_lacking) || is_generated)))
        new.name = carry(self, &member, is_generated && !slice_has_prefix(member.name, "<"));
    else if (is_lacking && !is_private && (member.flags & ACC_STATIC) &&
             !self->source->is_fleeting && !slice_is(member.name, ASSERTIONS_FIELD) &&
             slice_equal(old->descriptor, new.descriptor))
        new = *old;
    return new;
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
        } else if (remap_leaf(donor, node, transplant_map, self, text)) {
            draft_set(copy, node, draft_utf8(self->target, slice_of_string(text)));
        } else {
            draft_set(copy, node, transplant_entry(self, node_pool_index(node)));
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

void transplant_check_entry(const Transplant *self, const ClassFile *cls, uint32_t index)
{
    const TagInfo *const tag = &TAGS[pool_tag(cls, index)];
    if (FIELDS[tag->field].since > version_release(self->summary->major, self->summary->minor))
        refuse(&self->target->error,
               "the method needs a %s constant, which came with Java %u; this class is older",
               tag->name, FIELDS[tag->field].since);
}

static uint16_t import_entry(Transplant *self, uint16_t index)
{
    const Node *const entry = link_pool_entry(self->donor, index);
    Reference reference = {0};
    const bool is_own = pool_reference(self->donor, index, &reference) &&
                        slice_equal(reference.owner, class_name(self->donor));
    transplant_need_class(self, self->donor, name_element(pool_class_name(self->donor, index)));
    if (pool_is(self->donor, index, TAGS_MEMBER) &&
        (is_own || slice_has_prefix(reference.name, "access$") ||
         slice_is(reference.name, "<init>"))) {
        g_autoptr(GString) room = g_string_new(NULL);
        transplant_need_class(self, self->donor, reference.owner);
        Reference new = transplant_reference(self, &reference, room);
        const Slice *const owner = g_hash_table_lookup(self->new_names, &new.owner);
        new.owner = owner && !is_own ? *owner : new.owner;
        return draft_reference(self->target, &new);
    }
    transplant_check_entry(self, self->donor, index);
    g_autoptr(Draft) copy = draft_new(self->donor);
    g_autoptr(GString) bytes = g_string_new(NULL);
    if (is_own && kinds_differ(self))
        adapt_handle(self, copy, entry, &reference);
    import_leaves(self, copy, entry);
    draft_write(copy, entry, bytes);
    return draft_entry(self->target, slice_of_string(bytes));
}

uint16_t transplant_entry(Transplant *self, uint16_t index)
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

static void check_instruction(Transplant *self, const Instruction *instruction)
{
    const ClassFile *const donor = self->donor;
    const uint16_t major = self->summary->major;
    const Opcode opcode = instruction->opcode;
    const Tag tag = pool_tag(donor, instruction_pool_index(instruction));
    const bool is_dispatched = opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE;
    Reference called;
    const char *lacks = NULL;
    if (major < JAVA_5 && tag == TAG_CLASS && (opcode == OP_LDC || opcode == OP_LDC_W))
        lacks = "the method loads a class constant, which came with Java 5; this class is older";
    else if (major < JAVA_8 && tag == TAG_INTERFACE_METHODREF && !is_dispatched)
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
    literal_check_member_flags(self->target->cls, method->name, method->flags, error);
    for (const Node *node = method->node; node; node = node_next(donor, node, method->node)) {
        Instruction instruction;
        if (instruction_of_node(donor, node, &instruction))
            check_instruction(self, &instruction);
        else if (node->field == F_INFO && node->length > 0)
            refuse(error,
                   "the method's attribute %.*s is unknown, and may point into the "
                   "donor's pool",
                   SLICE_ARGS(pool_utf8(donor, node_pool_index(node - 2))));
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
    g_autoptr(GPtrArray) calls = idiom_super_calls(self->donor, node);
    for (guint i = 0; i < calls->len && self->summary->super_name.data; i++) {
        Reference called;
        pool_reference(self->donor, node_pool_index(calls->pdata[i]), &called);
        called.owner = self->summary->super_name;
        draft_set(copy, calls->pdata[i], draft_reference(self->target, &called));
    }

    g_autoptr(GString) attributes = g_string_new(NULL);
    g_autoptr(GString) room = g_string_new(NULL);
    MethodHead head = {method.flags, name, mapped_descriptor(self, method.descriptor, room)};
    NODE_FOR_EACH (attribute, self->donor, node_child(self->donor, node, F_ATTRIBUTES)) {
        if (attribute->field == F_CODE)
            continue;
        draft_write(copy, attribute, attributes);
        head.attribute_count++;
    }
    head.attributes = slice_of_string(attributes);
    Assembly *const code = code_attribute(self->donor, node)
                               ? assembly_import(self->target, copy, node)
                               : assembly_new(self->target);
    if (code) {
        transplant_adapt_assertions(self, code);
        transplant_note_serial_lambdas(self, node);
    }
    draft_put_method(self->target, member_find(cls, F_METHODS, name, head.descriptor), &head, code);
}

GPtrArray *transplant_methods(Draft *target, const Donor *donor, const GArray *methods)
{
    g_autofree uint16_t *imported = g_new0(uint16_t, donor->cls->pool_count);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GPtrArray) locals = g_ptr_array_new();
    g_autoptr(GHashTable) new_names = slice_table_new(g_free, g_free);
    g_autoptr(GArray) serial_lambdas = g_array_new(FALSE, FALSE, sizeof(uint16_t));
    Transplant self = {donor, donor->cls, target,    draft_summary(target), imported, queue,
                       names, locals,     new_names, serial_lambdas};
    GPtrArray *const brought = g_ptr_array_new_with_free_func(brought_class_free);
    for (guint i = 0; i < methods->len; i++)
        carry(&self, &g_array_index(methods, Member, i), false);
    /* A method may need a class, and that another method. */
    for (guint copied = 0; !target->error && (copied < queue->len || brought->len < locals->len);) {
        if (copied < queue->len)
            copy_method(&self, queue->pdata[copied++]);
        else
            g_ptr_array_add(brought,
                            transplant_bring(&self, *(Slice *)locals->pdata[brought->len]));
    }
    transplant_restore_serial_lambdas(&self);
    if (target->error)
        g_ptr_array_set_size(brought, 0);
    transplant_list_classes(&self, brought);
    return brought;
}
