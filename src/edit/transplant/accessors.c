#include "classfile/member.h"
#include "diff/code_diff.h"
#include "edit/transplant/transplanter.h"
#include "input/open_class.h"

static bool is_accessor(Slice name)
{
    return slice_has_prefix(name, "access$");
}

void transplant_find_accessor(Transplant *self, Reference *call)
{
    const Summary *const owner = call->tag != TAG_FIELDREF && is_accessor(call->name)
                                     ? loader_find(self->target->loader, call->owner)
                                     : NULL;
    g_autoptr(GBytes) bytes = owner ? self->source->find(self->source->user, call->owner) : NULL;
    g_auto(OpenClass) present = {0};
    if (!bytes || !open_class(owner->entry, &present))
        return;
    g_autoptr(ClassFile) compiled = class_open_bytes(bytes);
    const Node *const meant = member_find(compiled, F_METHODS, call->name, call->descriptor);
    if (!meant)
        return;
    Fingerprints prints;
    const uint64_t seed = g_random_int();
    fingerprints_init(&prints, compiled, seed);
    const uint64_t wanted = code_fingerprint(&prints, meant);
    fingerprints_clear(&prints);

    fingerprints_init(&prints, present.cls, seed);
    Slice found = {NULL, 0};
    NODE_FOR_EACH (node, present.cls, node_child(present.cls, class_root(present.cls), F_METHODS)) {
        Member method;
        if (!found.data && member_read(present.cls, node, &method) && is_accessor(method.name) &&
            slice_equal(method.descriptor, call->descriptor) &&
            code_fingerprint(&prints, node) == wanted)
            found = arena_keep_slice(&self->target->arena, method.name);
    }
    fingerprints_clear(&prints);
    if (found.data)
        call->name = found;
    else
        refuse(&self->target->error,
               "it uses a private member of %.*s, which has no accessor for that, such as %.*s",
               SLICE_ARGS(call->owner), SLICE_ARGS(call->name));
}
