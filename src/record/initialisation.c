/* When classes are initialised (JVMS 5.5). One with no <clinit> leaves nothing in the log. */
#include "classfile/pool.h"
#include "program/resolve.h"
#include "record/replayer.h"

static const Summary *summary_of(const Replayer *replayer, const RunClass *owner)
{
    return loader_summarize(replayer->loader, owner->entry, owner->cls);
}

static RunClass *uninitialised(const Replayer *replayer, Slice name)
{
    RunClass *const owner = name.data ? g_hash_table_lookup(replayer->classes, &name) : NULL;
    return owner && !owner->is_initialised && summary_of(replayer, owner) ? owner : NULL;
}

static bool has_default_method(const Summary *summary)
{
    for (uint32_t i = summary->field_count; i < summary->member_count; i++) {
        if (!(summary->members[i].flags & (ACC_ABSTRACT | ACC_STATIC)))
            return true;
    }
    return false;
}

/* One whose <clinit> has not shown up was initialised by another thread. */
static void note(Replayer *replayer, RunClass *owner, bool runs_initialiser)
{
    owner->is_initialised = true;
    if (runs_initialiser || !member_find(owner->cls, F_METHODS, slice_of("<clinit>"), (Slice){0}))
        replayer_note(replayer, NOTE_INITIALISES, runs_initialiser, class_name(owner->cls));
}

static void initialise_interfaces(Replayer *replayer, const Summary *of, GHashTable *seen)
{
    for (uint32_t i = 0; i < of->interfaces.count; i++) {
        const Summary *const above = loader_supertype(replayer->loader, of, i);
        if (!above || !g_hash_table_add(seen, (void *)above))
            continue;
        initialise_interfaces(replayer, above, seen);
        RunClass *const owner = uninitialised(replayer, above->name);
        if (owner && has_default_method(above))
            note(replayer, owner, false);
    }
}

static void initialise(Replayer *replayer, Slice name, bool runs_initialiser)
{
    RunClass *const owner = uninitialised(replayer, name);
    if (!owner)
        return;
    owner->is_initialised = true;
    const Summary *const summary = summary_of(replayer, owner);
    if (!summary_is_interface(summary)) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        initialise(replayer, summary->super_name, false);
        initialise_interfaces(replayer, summary, seen);
    }
    note(replayer, owner, runs_initialiser);
}

void replayer_initialise_for_method(Replayer *replayer, const RunMethod *method)
{
    if (!method->owner->is_initialised)
        initialise(replayer, class_name(method->owner->cls),
                   slice_is(method->member.name, "<clinit>"));
}

void replayer_initialise_for_step(Replayer *replayer, const OpenFrame *frame)
{
    const Instruction *const instruction = run_step_instruction(replayer->run, frame->step);
    const RunClass *const user = frame->method->owner;
    Reference field;
    if (instruction->opcode == OP_NEW) {
        initialise(replayer, pool_class_name(user->cls, (uint32_t)instruction->operand), false);
    } else if ((instruction->opcode == OP_GETSTATIC || instruction->opcode == OP_PUTSTATIC) &&
               pool_reference(user->cls, (uint32_t)instruction->operand, &field)) {
        const SummaryMember *const found =
            resolve_reference(replayer->loader, summary_of(replayer, user), &field).member;
        if (found)
            initialise(replayer, member_owner(found)->name, false);
    }
}
