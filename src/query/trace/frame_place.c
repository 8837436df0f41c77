#include "query/trace/frame_place.h"

#include "base/cut.h"
#include "classfile/debug.h"
#include "classfile/member.h"
#include "input/jdk.h"
#include "program/ancestry.h"
#include "query/trace/packaging.h"
#include "query/trace/suspect.h"

struct FramePlacer {
    Loader *loader;
    char *name;      /* of the last class */
    GArray *copies;  /* its ClassCopy */
    OpenClass *open; /* one for each */
};

/* The search of one copy of a class. */
typedef struct {
    const Suspicion *suspicion;
    const ClassFile *cls;
    const Summary *summary;
    FramePlace place;
    int32_t best; /* the Match of its pc, or -1 */
} Hunt;

FramePlacer *frame_placer_new(Loader *loader)
{
    return g_memdup2(&(FramePlacer){loader}, sizeof(FramePlacer));
}

static void close_class(FramePlacer *placer)
{
    for (uint32_t i = 0; placer->copies && i < placer->copies->len; i++)
        open_class_clear(&placer->open[i]);
    g_clear_pointer(&placer->copies, g_array_unref);
    g_clear_pointer(&placer->open, g_free);
    g_clear_pointer(&placer->name, g_free);
}

void frame_placer_free(FramePlacer *placer)
{
    close_class(placer);
    g_free(placer);
}

static void turn_to(FramePlacer *placer, Slice traced)
{
    g_autofree char *name = traced_class_name(traced);
    if (g_strcmp0(name, placer->name) == 0)
        return;
    close_class(placer);
    placer->copies = loader_copies(placer->loader, slice_of(name));
    placer->open = g_new0(OpenClass, placer->copies->len);
    placer->name = g_steal_pointer(&name);
}

static void take_method(Hunt *hunt, const SummaryMember *method, const Node *node)
{
    hunt->place.method = method;
    hunt->place.offset = node->offset;
}

/* How well an instruction fits, or -1. Without lines, only a sure match counts. */
static int32_t rate(const Hunt *hunt, const Instruction *instruction, const Instruction *previous,
                    uint16_t line)
{
    const TracedFrame *const frame = hunt->suspicion->clues->frame;
    if (has_part(frame->class_name, "$$Lambda"))
        return suspicion_makes_callee(hunt->suspicion, hunt->cls, instruction) ? MATCH_EXACT : -1;
    const bool has_lines = frame->line && line;
    if (has_lines && line != frame->line)
        return -1;
    const Match match = suspicion_match(hunt->suspicion, hunt->cls, instruction, previous);
    return has_lines || match >= MATCH_NAME ? (int32_t)match : -1;
}

static void search_method(Hunt *hunt, const SummaryMember *method)
{
    const ClassFile *const cls = hunt->cls;
    FramePlace *const place = &hunt->place;
    const Node *const node =
        node_nth(cls, node_child(cls, class_root(cls), F_METHODS), summary_member_position(method));
    const bool is_native = hunt->suspicion->clues->frame->is_native;
    Code code;
    if (node && (!place->method || (is_native && !(place->method->flags & ACC_NATIVE))))
        take_method(hunt, method, node);
    if (!node || is_native || !code_read(cls, node, &code))
        return;
    g_autoptr(DebugInfo) debug = debug_info_new(cls, &code);
    Instruction instruction = {0};
    for (uint32_t pc = 0; pc < code.bytes.length; pc += instruction.length) {
        const Instruction previous = instruction;
        if (instruction_decode(code.bytes, pc, &instruction) != INSTRUCTION_OK)
            break;
        const uint16_t line = debug_info_traced_line(debug, pc);
        if (line && !(method->flags & ACC_BRIDGE)) {
            place->first_line = place->first_line ? MIN(place->first_line, line) : line;
            place->last_line = MAX(place->last_line, line);
        }
        const int32_t rating = rate(hunt, &instruction, &previous, line);
        if (rating <= hunt->best)
            continue;
        hunt->best = rating;
        place->method = method;
        place->offset = code.array->offset + pc;
        place->pc = (int32_t)pc;
        place->source_line = debug_info_line(debug, pc);
    }
}

/* HotSpot gives a class a method that only throws, where it inherits no body or several. */
static bool is_inherited(const Hunt *hunt, const char *name)
{
    g_auto(Ancestry) ancestry = ancestry_of(hunt->suspicion->loader, hunt->summary);
    g_autoptr(GPtrArray) members = ancestry_members_named(&ancestry, slice_of(name));
    for (uint32_t i = 0; i < members->len; i++) {
        if (summary_is_interface(member_owner(members->pdata[i])))
            return hunt->suspicion->thrown && g_str_has_suffix(hunt->suspicion->thrown, "Error");
    }
    return false;
}

static Fit search_overloads(Hunt *hunt)
{
    const TracedFrame *const frame = hunt->suspicion->clues->frame;
    g_autofree char *name = traced_class_name(frame->method);
    for (const SummaryMember *method = summary_member(hunt->summary, true, slice_of(name), NO_TEXT);
         method; method = summary_next_overload(method))
        search_method(hunt, method);
    if (!hunt->place.method)
        return !frame->line && is_inherited(hunt, name) ? FIT_GENERATED : FIT_NO_METHOD;
    hunt->place.is_unconfirmed = frame->line && hunt->best < MATCH_HIDDEN_CALL;
    if (frame->is_native)
        return hunt->place.method->flags & ACC_NATIVE ? FIT_EXACT : FIT_NOT_NATIVE;
    /* A class that was stripped of its lines is not the one that ran either. */
    return frame->line && !hunt->place.source_line && (hunt->place.pc < 0 || !hunt->place.last_line)
               ? FIT_NO_LINE
               : FIT_EXACT;
}

static Fit search_lambdas(Hunt *hunt)
{
    for (uint32_t i = hunt->summary->field_count; i < hunt->summary->member_count; i++)
        search_method(hunt, &hunt->summary->members[i]);
    if (hunt->place.pc < 0)
        hunt->place =
            (FramePlace){.entry = hunt->place.entry, .in_jdk = hunt->place.in_jdk, .pc = -1};
    return FIT_GENERATED;
}

static FramePlace search_copy(FramePlacer *placer, uint32_t index, const Suspicion *suspicion)
{
    const ClassCopy *const copy = &g_array_index(placer->copies, ClassCopy, index);
    const TracedFrame *const frame = suspicion->clues->frame;
    OpenClass *const open = &placer->open[index];
    Hunt hunt = {suspicion, .best = -1,
                 .place = {FIT_UNREADABLE, copy->entry, .in_jdk = copy->in_jdk, .pc = -1}};
    if (open->cls || (!open->bytes && open_class(copy->entry, open)))
        hunt.summary = loader_summarize(placer->loader, copy->entry, hunt.cls = open->cls);
    if (!hunt.summary)
        return hunt.place;
    const Fit fit =
        has_part(frame->class_name, "$$Lambda") ? search_lambdas(&hunt) : search_overloads(&hunt);
    FramePlace place = hunt.place;
    place.fit = hunt.summary->is_cut && fit_is_other_version(fit) ? FIT_UNREADABLE : fit;
    place.version = place.in_jdk ? NO_TEXT : packaging_version(copy->entry);
    const Jdk *const jdk = place.in_jdk ? inputs_jdk(loader_inputs(placer->loader), NULL) : NULL;
    if (fit == FIT_EXACT && jdk && packaging_has_other_jdk(frame, jdk->release))
        place.fit = FIT_OTHER_JDK;
    else if (fit == FIT_EXACT && !place.in_jdk && packaging_has_other_jar(frame, copy->entry))
        place.fit = FIT_OTHER_JAR;
    return place;
}

/* Proxies, reflection's accessors, and what CGLIB, Byte Buddy and Mockito make. */
static bool sounds_generated(const TracedFrame *frame)
{
    static const char *const MARKS[] = {"$Proxy",          "$$",          ".reflect.Generated",
                                        "$MockitoMock$",   "$ByteBuddy$", "$HibernateProxy",
                                        ".GeneratedClass$"};
    /* Scala has $$ in the names of ordinary classes. */
    bool is_marked = false;
    for (size_t i = 0; i < G_N_ELEMENTS(MARKS) && !has_part(frame->class_name, "$$anon"); i++)
        is_marked |= has_part(frame->class_name, MARKS[i]);
    return is_marked || frame->is_hidden || slice_is(frame->file, "<generated>");
}

static int32_t merit(const FramePlace *place, const TracedFrame *frame)
{
    const int32_t fit = place->fit == FIT_EXACT ? 4 : place->fit == FIT_OTHER_JAR ? 2 : 0;
    return fit + packaging_names(frame, place->entry);
}

FramePlace frame_place(FramePlacer *placer, const Clues *clues)
{
    const TracedFrame *const frame = clues->frame;
    turn_to(placer, text_before(frame->class_name, "$$Lambda"));
    if (placer->copies->len == 0 || (frame->is_hidden && !has_part(frame->class_name, "$$Lambda")))
        return (FramePlace){sounds_generated(frame) ? FIT_GENERATED : FIT_NO_CLASS, .pc = -1};
    g_auto(Suspicion) suspicion = suspicion_of(placer->loader, clues);
    FramePlace best = search_copy(placer, 0, &suspicion);
    const Entry *const loaded = best.entry;
    const bool loaded_fits = best.fit == FIT_EXACT;
    for (uint32_t i = 1; i < placer->copies->len; i++) {
        const FramePlace other = search_copy(placer, i, &suspicion);
        if (merit(&other, frame) > merit(&best, frame))
            best = other;
    }
    best.shadowed_by = best.entry != loaded && !loaded_fits ? loaded : NULL;
    return best;
}
