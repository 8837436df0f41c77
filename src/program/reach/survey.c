/* What the code and the annotations of one class lead to. The threads read and resolve; the graph
 * is changed only as their results are delivered. */
#include "classfile/names.h"
#include "classfile/skim.h"
#include "code/idioms/lambda.h"
#include "input/entry.h"
#include "input/open_class.h"
#include "program/reach/graph.h"
#include "program/resolve.h"
#include "program/uses.h"

enum { CLASSES_A_TURN = 8, RECENT_COUNT = 4096, DEEPEST_CONSTANT = 8 };

/* An aim of a method's instruction or, after the last method, of the class's annotations. */
typedef struct {
    uint32_t aim;
    uint16_t pc, method;
} Step;

typedef struct {
    ClassState *state;
    bool is_noted;
    Arena arena;
    ARENA_LIST(Aim) aims;
    ARENA_LIST(Step) steps;
    ARENA_LIST(const Summary *) loads;
} Survey;

/* The aims of a pool entry in one of its two uses, and the last method that has had them. */
typedef struct {
    uint32_t first, end, method;
} Known;

typedef struct {
    const Summary *recent[RECENT_COUNT]; /* classes that this thread has had loaded already */
} Memory;

typedef struct {
    Reach *reach;
    ClassState *const *classes;
    Memory *memories; /* by thread */
} Surveying;

typedef struct {
    const Reach *reach;
    Memory *memory;
    Survey *survey;
    const Summary *own;
    const ClassFile *cls;
    Known *known;
    bool uses_reflection, loads_by_name, has_annotations;
} Reading;

static void add_aim(Aim aim, void *data)
{
    Survey *const survey = ((Reading *)data)->survey;
    ARENA_ADD(&survey->arena, survey->aims, aim);
}

static const Summary *class_named(const Reading *reading, Slice name)
{
    return !name.data                              ? NULL
           : slice_equal(name, reading->own->name) ? reading->own
                                                   : loader_find(reading->reach->loader, name);
}

static void aim_at_class(Reading *reading, Slice name, FactKind kind, HopKind hop)
{
    const Summary *const cls = class_named(reading, name_element(name));
    if (cls && !cls->in_jdk)
        add_aim((Aim){cls, NULL, (uint8_t)kind, (uint8_t)hop}, reading);
}

/* A call of the JDK's own method needs no aim: what overrides that is a callback. */
static void aim_at_member(Reading *reading, const Reference *reference, bool is_virtual,
                          HopKind hop)
{
    if (slice_has_prefix(reference->owner, "java/") && !loader_is_platform(reading->reach->loader))
        return;
    const Resolution found = resolve_reference(reading->reach->loader, reading->own, reference);
    const SummaryMember *const member = found.member;
    if (!member || member_owner(member)->in_jdk)
        return;
    if (!member->is_method)
        add_aim((Aim){member_owner(member), NULL, FACT_INITIALIZED}, reading);
    else if (is_virtual && summary_member_is_virtual(member) && !(member->flags & ACC_FINAL))
        add_aim((Aim){member, found.start, FACT_CALL, (uint8_t)MAX(hop, HOP_VIRTUAL)}, reading);
    else
        add_aim((Aim){member, NULL, FACT_METHOD, (uint8_t)hop}, reading);
}

/* Code that loads by name may finish a name that starts as "own.package.Impl" does. */
static void aim_at_completions(Reading *reading, Slice text)
{
    const Container *const container = reading->own->entry->container;
    const Slice package = name_package(reading->own->name);
    if (package.length == 0 || text.length <= package.length + 1 ||
        !g_ascii_isupper(text.data[package.length + 1]))
        return;
    g_autofree char *start = g_strdelimit(slice_dup(text), ".", '/');
    start[strcspn(start, "\1\2")] = '\0';
    if (!slice_equal(name_package(slice_of(start)), package))
        return;
    for (size_t i = 0; i < container->count; i++) {
        const Slice name = entry_class_name(&container->entries[i]);
        if (slice_has_prefix(name, start))
            aim_at_class(reading, name, FACT_NAMED, HOP_REFLECTION);
    }
}

static void aim_at_text(Reading *reading, Slice text)
{
    if (reading->loads_by_name)
        aim_at_completions(reading, text);
    enum { LONGEST_WORD = 80 };
    resources_each_named(reading->reach->resources, text, add_aim, reading);
    if (!reading->uses_reflection || text.length == 0 || text.length > LONGEST_WORD ||
        memchr(text.data, ' ', text.length))
        return;
    Arena *const arena = &reading->survey->arena;
    Slice *const word = ARENA_NEW(arena, Slice, 1);
    *word = (Slice){memcpy(arena_alloc(arena, text.length), text.data, text.length), text.length};
    add_aim((Aim){word, NULL, FACT_WORD}, reading);
}

static void aim_at_constant(Reading *reading, uint16_t index, uint32_t depth);

static void aim_at_call_site(Reading *reading, uint16_t index, uint32_t depth)
{
    Lambda lambda;
    if (lambda_read(reading->cls, index, &lambda))
        aim_at_class(reading, lambda.implemented.owner, FACT_INSTANTIATED, HOP_NONE);
    const Bootstrap *const bootstrap = &lambda.call.bootstrap;
    if (!bootstrap->node)
        return;
    aim_at_member(reading, &bootstrap->method, false, HOP_CALL);
    /* The labels of a switch and the class of a record are only compared with. */
    const bool only_compares =
        bootstrap->kind == BOOTSTRAP_TYPE_SWITCH || bootstrap->kind == BOOTSTRAP_RECORD;
    for (uint32_t i = 0; i < bootstrap->arguments.count; i++) {
        const uint16_t argument = bootstrap_argument(bootstrap, i);
        if (pool_tag(reading->cls, argument) != TAG_CLASS || !only_compares)
            aim_at_constant(reading, argument, depth + 1);
    }
}

static void aim_at_constant(Reading *reading, uint16_t index, uint32_t depth)
{
    enum { MOST_AIMS = 1 << 20 };
    const ClassFile *const cls = reading->cls;
    const Tag tag = pool_tag(cls, index);
    Reference handle;
    if (depth > DEEPEST_CONSTANT || reading->survey->aims.count > MOST_AIMS)
        return;
    if (tag == TAG_STRING) {
        aim_at_text(reading, pool_text(cls, index));
    } else if (tag == TAG_CLASS) {
        aim_at_class(reading, pool_class_name(cls, index), FACT_NAMED, HOP_REFLECTION);
    } else if (tag == TAG_METHOD_HANDLE && pool_reference(cls, index, &handle)) {
        if (handle.kind == REF_NEW_INVOKE_SPECIAL)
            aim_at_class(reading, handle.owner, FACT_INSTANTIATED, HOP_NONE);
        aim_at_member(reading, &handle,
                      handle.kind == REF_INVOKE_VIRTUAL || handle.kind == REF_INVOKE_INTERFACE,
                      HOP_LAMBDA);
    } else if (pool_is(cls, index, TAGS_DYNAMIC)) {
        /* As an argument it is opened once, or constants that share others could take ages. */
        Known *const known = &reading->known[2 * index + 1];
        if (depth == 0 || known->end++ == 0)
            aim_at_call_site(reading, index, depth);
    }
}

/* Whether a class literal goes straight to something that can neither make nor call anything. */
static bool is_only_looked_at(const Reading *reading, Slice code, uint32_t pc)
{
    static const char *const LOOKS[] = {
        "getLogger",  "getLog", "desiredAssertionStatus", "getSimpleName", "getClassLoader",
        "getPackage", NULL};
    Instruction next;
    Reference call;
    if (pc >= code.length || instruction_decode(code, pc, &next) != INSTRUCTION_OK)
        return false;
    if (next.opcode == OP_IF_ACMPEQ || next.opcode == OP_IF_ACMPNE)
        return true;
    if (!pool_is(reading->cls, instruction_pool_index(&next), TAGS_METHOD) ||
        !pool_reference(reading->cls, instruction_pool_index(&next), &call))
        return false;
    for (const char *const *name = LOOKS; *name; name++) {
        if (slice_is(call.name, *name))
            return true;
    }
    return false;
}

static void add_steps(Reading *reading, uint32_t first, uint32_t end, uint32_t pc, uint32_t method)
{
    Survey *const survey = reading->survey;
    for (uint32_t aim = first; aim < end; aim++)
        ARENA_ADD(&survey->arena, survey->steps, ((Step){aim, (uint16_t)pc, (uint16_t)method}));
}

static void read_instruction(Reading *reading, Slice code, const Instruction *at, uint32_t method)
{
    const ClassFile *const cls = reading->cls;
    const Opcode opcode = at->opcode;
    const uint16_t index = instruction_pool_index(at);
    const bool loads = opcode >= OP_LDC && opcode <= OP_LDC2_W;
    const bool is_virtual = opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE;
    if (index >= cls->pool_readable || opcode == OP_GETFIELD || opcode == OP_PUTFIELD ||
        (!loads && (opcode < OP_GETSTATIC || opcode > OP_NEW)) ||
        (loads && pool_tag(cls, index) == TAG_CLASS &&
         is_only_looked_at(reading, code, at->pc + at->length)))
        return;
    Known *const known = &reading->known[2 * index + (is_virtual || opcode == OP_NEW)];
    Reference reference;
    if (known->method == 0) {
        known->first = reading->survey->aims.count;
        if (loads || opcode == OP_INVOKEDYNAMIC)
            aim_at_constant(reading, index, 0);
        else if (opcode == OP_NEW)
            aim_at_class(reading, pool_class_name(cls, index), FACT_INSTANTIATED, HOP_NONE);
        else if (pool_is(cls, index, TAGS_MEMBER) && pool_reference(cls, index, &reference))
            aim_at_member(reading, &reference, is_virtual, HOP_CALL);
        known->end = reading->survey->aims.count;
    }
    if (known->method != method + 1)
        add_steps(reading, known->first, known->end, at->pc, method);
    known->method = method + 1;
}

static void read_methods(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    const uint32_t count = reading->own->member_count - reading->own->field_count;
    SkimList methods = skim_class(cls).methods;
    SkimMember method;
    add_aim((Aim){reading->own, NULL, FACT_INITIALIZED}, reading);
    for (uint32_t position = 0; position < count && skim_next_member(cls, &methods, &method);
         position++) {
        Code code = {0};
        SkimList attributes;
        Instruction at;
        if (method.flags & ACC_ABSTRACT)
            continue;
        add_steps(reading, 0, 1, NO_PC, position);
        skim_code(cls, skim_attribute(cls, method.attributes, F_CODE), &code, &attributes);
        for (uint32_t pc = 0; pc < MIN(code.bytes.length, NO_PC) &&
                              instruction_decode(code.bytes, pc, &at) == INSTRUCTION_OK;
             pc += at.length)
            read_instruction(reading, code.bytes, &at, position);
    }
}

static bool name_class(Slice name, void *data)
{
    aim_at_class(data, name, FACT_NAMED, HOP_REFLECTION);
    return false;
}

/* False if it has none that could matter to a framework. */
static bool read_annotations(Reading *reading, const Node *holder)
{
    const ClassFile *const cls = reading->cls;
    const Node *const attribute = node_attribute(cls, holder, F_VISIBLE_ANNOTATIONS);
    bool has_any = false;
    for (const Node *node = attribute; node; node = node_next(cls, node, attribute)) {
        const Slice text = pool_utf8(cls, node_pool_index(node));
        if (node->field == F_ANNOTATION_TYPE) {
            if (slice_is(text, "Lscala/reflect/ScalaSignature;") ||
                slice_is(text, "Lkotlin/Metadata;"))
                return has_any;
            has_any |= !slice_has_prefix(text, "Ljava/lang/");
            aim_at_class(reading, name_in_descriptor(text), FACT_ANNOTATED, HOP_LOAD);
        } else if (node->field == F_CLASS_LITERAL || node->field == F_ENUM_TYPE) {
            uses_each_class(text, name_class, reading);
        } else if (node->field == F_STRING_CONSTANT) {
            resources_each_named(reading->reach->resources, text, add_aim, reading);
        }
    }
    return has_any;
}

/* A framework may call an annotated method, and make what that or an annotated field takes. */
static void read_annotated(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    const Summary *const own = reading->own;
    const uint32_t first = reading->survey->aims.count;
    const Skim skim = skim_class(cls);
    SkimList lists[] = {skim.fields, skim.methods};
    SkimMember skimmed;
    read_annotations(reading, class_root(cls));
    for (uint32_t i = 0; i < own->member_count; i++) {
        const SummaryMember *const member = &own->members[i];
        if (!skim_next_member(cls, &lists[member->is_method], &skimmed) ||
            !skim_attribute(cls, skimmed.attributes, F_VISIBLE_ANNOTATIONS).data ||
            !read_annotations(
                reading,
                node_nth(cls,
                         node_child(cls, class_root(cls), member->is_method ? F_METHODS : F_FIELDS),
                         summary_member_position(member))))
            continue;
        uses_each_class(member_descriptor(member), name_class, reading);
        if (member->is_method && !(member->flags & ACC_ABSTRACT))
            add_aim((Aim){member, NULL, FACT_METHOD, HOP_REFLECTION}, reading);
    }
    add_steps(reading, first, reading->survey->aims.count, NO_PC, UINT16_MAX);
}

static bool load_class(Slice name, void *data)
{
    Reading *const reading = data;
    const Summary *const cls = class_named(reading, name);
    const Summary **const recent = &reading->memory->recent[(uintptr_t)cls / 64 % RECENT_COUNT];
    if (cls && *recent != cls)
        ARENA_ADD(&reading->survey->arena, reading->survey->loads, *recent = cls);
    return false;
}

/* Most are of java.base, which is in use anyway. */
static bool load_described(Slice name, void *reading)
{
    return !slice_has_prefix(name, "java/") && load_class(name, reading);
}

static bool is_reflective_name(Slice name)
{
    return slice_has_prefix(name, "getMethod") || slice_has_prefix(name, "getDeclaredMethod") ||
           slice_is(name, "findVirtual") || slice_is(name, "findStatic");
}

/* The verifier or reflection may load any class that it names, also in a descriptor. */
static void read_pool(Reading *reading)
{
    const ClassFile *const cls = reading->cls;
    for (uint32_t index = 1; index < cls->pool_readable; index++) {
        const Slice text = pool_utf8(cls, index);
        const uint8_t first = text.length > 0 ? *text.data : 0;
        if (pool_tag(cls, index) == TAG_CLASS)
            load_class(name_element(pool_class_name(cls, index)), reading);
        else if (first == '(' || first == 'L' || first == '[' || first == '<')
            uses_each_class(text, load_described, reading);
        else if (slice_is(text, "forName") || slice_is(text, "loadClass"))
            reading->loads_by_name = true;
        else if (first == 'g' || first == 'f')
            reading->uses_reflection |= is_reflective_name(text);
        else if (first == 'R')
            reading->has_annotations |= slice_is(text, "RuntimeVisibleAnnotations");
    }
}

static void read_class(const Reach *reach, Memory *memory, Survey *survey)
{
    const Summary *const own = survey->state->summary;
    g_auto(OpenClass) open = {loader_take_bytes(reach->loader, own->entry)};
    if (open.bytes)
        open.cls = class_open(slice_of_bytes(open.bytes).data, slice_of_bytes(open.bytes).length);
    else if (!open_class(own->entry, &open))
        return;
    g_autofree Known *known = g_new0(Known, 2 * (size_t)open.cls->pool_readable + 2);
    Reading reading = {reach, memory, survey, own, open.cls, known};
    survey->is_noted = !reach->test || reach->test(open.cls, reach->test_data);
    read_pool(&reading);
    read_methods(&reading);
    if (reading.has_annotations)
        read_annotated(&reading);
}

static size_t measure(size_t first G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    return CLASSES_A_TURN;
}

static void work(const Turn *turn, void *user)
{
    const Surveying *const surveying = user;
    for (size_t i = 0; i < turn->count; i++) {
        Survey *const survey = (Survey *)turn->results + i;
        survey->state = surveying->classes[turn->first + i];
        read_class(surveying->reach, &surveying->memories[turn->thread], survey);
    }
}

/* Gives a fact the leads of a run of steps. */
static void add_leads(Reach *reach, uint32_t id, const Survey *survey, const Step *steps,
                      uint32_t count, uint32_t *facts)
{
    Lead *const leads = ARENA_NEW(&reach->arena, Lead, count + fact_at(reach, id)->leads.count);
    for (uint32_t i = 0; i < count; i++) {
        const Aim aim = survey->aims.items[steps[i].aim];
        uint32_t *const to = &facts[steps[i].aim];
        *to = *to ? *to : fact_for(reach, aim);
        leads[i] = (Lead){*to, steps[i].pc, aim.hop};
        if (fact_at(reach, id)->is_reached)
            mark_reached(reach, *to);
    }
    Fact *const fact = fact_at(reach, id);
    for (uint32_t i = 0; i < fact->leads.count; i++)
        leads[count + i] = fact->leads.items[i];
    fact->leads.items = leads;
    fact->leads.room = fact->leads.count += count;
}

static bool deliver(void *result, const GString *text G_GNUC_UNUSED, void *user)
{
    Reach *const reach = ((Surveying *)user)->reach;
    Survey *const survey = result;
    if (!survey->state)
        return false;
    const Summary *const own = survey->state->summary;
    const Step *const steps = survey->steps.items;
    survey->state->is_noted = survey->is_noted;
    uint32_t *const facts = ARENA_NEW0(&survey->arena, uint32_t, survey->aims.count);
    for (uint32_t i = 0; i < survey->loads.count; i++)
        lead_to(reach, survey->state->facts + FACT_LINKED,
                (Aim){survey->loads.items[i], NULL, FACT_LOADED, HOP_LOAD});
    for (uint32_t first = 0, end = 0; first < survey->steps.count; first = end) {
        while (end < survey->steps.count && steps[end].method == steps[first].method)
            end++;
        const uint32_t id =
            steps[first].method == UINT16_MAX
                ? survey->state->facts + FACT_ANNOTATED
                : fact_for(reach, (Aim){&own->members[own->field_count + steps[first].method], NULL,
                                        FACT_METHOD});
        add_leads(reach, id, survey, steps + first, end - first, facts);
    }
    return true;
}

static void clear(void *result, void *user G_GNUC_UNUSED)
{
    arena_clear(&((Survey *)result)->arena);
}

bool survey_classes(Reach *reach, Crew *crew, ClassState *const *classes, uint32_t count)
{
    g_autofree Memory *memories = g_new0(Memory, crew_size(crew));
    return crew_map(crew, &(OrderedMap){count, sizeof(Survey), measure, work, deliver, clear,
                                        &(Surveying){reach, classes, memories}});
}
