/* What the launcher asks of a main class. */
#include "input/entry.h"
#include "input/manifest.h"
#include "input/open_class.h"
#include "link/loading.h"
#include "program/ancestry.h"

enum { FIRST_INSTANCE_MAIN_RELEASE = 25 };

static const char WITH_ARGUMENTS[] = "([Ljava/lang/String;)V";

typedef struct {
    Checker *checker;
    Fault fault;
} Reflection;

static void load_type(TypePart part, Slice name, void *data)
{
    Reflection *const reflection = data;
    const Summary *summary = NULL;
    /* The launcher has loaded String already. */
    if (part != PART_CLASS || reflection->fault.cause || slice_is(name, "java/lang/String"))
        return;
    const Fault fault = check_named(reflection->checker, name, &summary);
    if (!check_is_told_with_input(reflection->checker, &fault))
        reflection->fault = fault;
}

bool check_reflection(Checker *checker, const Summary *summary, bool constructors, bool only_public,
                      LinkFinding *finding)
{
    g_auto(OpenClass) open = {0};
    if (summary->in_jdk || !open_class(summary->entry, &open))
        return false;
    const ClassFile *const cls = open.cls;
    SkimList methods = skim_class(cls).methods;
    SkimMember next;
    for (uint32_t i = summary->field_count;
         i < summary->member_count && skim_next_member(cls, &methods, &next); i++) {
        const SummaryMember *const method = &summary->members[i];
        if (slice_is(member_name(method), "<init>") != constructors ||
            (only_public && !(method->flags & ACC_PUBLIC)))
            continue;
        Reflection reflection = {checker};
        check_walk_descriptor(member_descriptor(method), load_type, &reflection);
        const Slice thrown = skim_rows(skim_attribute(cls, next.attributes, F_EXCEPTIONS), 2);
        for (uint32_t at = 0; at < thrown.length; at += 2) {
            const Slice name = pool_class_name(cls, read_u2(thrown.data + at));
            if (name.length > 0)
                load_type(PART_CLASS, check_keep_text(checker, slice_dup(name)), &reflection);
        }
        if (reflection.fault.cause) {
            *finding = (LinkFinding){.fault = reflection.fault,
                                     .role = ROLE_METHOD,
                                     .site = symbol_of(method),
                                     .entry = summary->entry,
                                     .offset = next.offset};
            return true;
        }
    }
    return false;
}

static const SummaryMember *find_main(Loader *loader, const Summary *summary,
                                      const char *descriptor)
{
    const SummaryMember *const method =
        resolve_method(loader, summary, slice_of("main"), slice_of(descriptor)).member;
    return method && !(method->flags & ACC_PRIVATE) ? method : NULL;
}

static bool is_classic(const SummaryMember *method)
{
    return method && (method->flags & ACC_PUBLIC) && (method->flags & ACC_STATIC) &&
           slice_is(member_descriptor(method), WITH_ARGUMENTS);
}

static bool takes_any_main(const Checker *checker)
{
    return checker->release == 0 || checker->release >= FIRST_INSTANCE_MAIN_RELEASE;
}

/* The method that the newest launcher would call. */
static const SummaryMember *pick_main(Loader *loader, const Summary *summary)
{
    const SummaryMember *const method = find_main(loader, summary, WITH_ARGUMENTS);
    return method ? method : find_main(loader, summary, "()V");
}

static Cause main_cause(const Checker *checker, const Summary *summary, const SummaryMember *method)
{
    if (is_classic(method))
        return CAUSE_NONE;
    if (!takes_any_main(checker))
        return method ? CAUSE_MAIN_TOO_NEW : CAUSE_NO_CLASSIC_MAIN;
    if (!method)
        return CAUSE_NO_MAIN;
    const SummaryMember *const constructor =
        summary_member(summary, true, slice_of("<init>"), slice_of("()V"));
    const bool can_be_made = !(summary->flags & (ACC_ABSTRACT | ACC_INTERFACE)) && constructor &&
                             !(constructor->flags & ACC_PRIVATE);
    return (method->flags & ACC_STATIC) || can_be_made ? CAUSE_NONE : CAUSE_MAIN_NO_INSTANCE;
}

/* The launcher seeks main by reflection: among the public methods, and failing that among all. */
static void check_signatures(Checker *checker, const Summary *summary, const SummaryMember *method,
                             GPtrArray *findings)
{
    const bool is_public =
        (method->flags & ACC_PUBLIC) && slice_is(member_descriptor(method), WITH_ARGUMENTS);
    bool only_public = is_public;
    for (Climb up = climb_from(summary); up.at; climb_next(checker->loader, &up)) {
        LinkFinding finding;
        if (check_reflection(checker, up.at, false, only_public, &finding)) {
            finding.launched = summary->name;
            g_ptr_array_add(findings, finding_copy(&finding));
            return;
        }
        if (up.at == member_owner(method) && is_public)
            return;
        only_public |=
            up.at == member_owner(method) && slice_is(member_descriptor(method), WITH_ARGUMENTS);
    }
}

/* People leave out the package. */
static void find_namesake(Slice name, const Entry *entry, void *data)
{
    Fault *const fault = data;
    if (!fault->near_kind && entry->container->kind != CONTAINER_IMAGE &&
        slice_equal(slice_tail(name, '/'), slice_tail(fault->target.owner, '/'))) {
        fault->near_kind = NEAR_MOVED;
        fault->near.owner = name;
        fault->near_entry = entry;
    }
}

/* Of a class that is not `is_main`, the launcher wants another method. */
static void check_main_class(Checker *checker, const Manifest *manifest, const char *header,
                             bool is_main, GPtrArray *findings)
{
    const char *const value = manifest_value(&manifest->main, header);
    const char *const typed = value ? value : manifest_unended(manifest, header);
    if (!typed || (!is_main && !value))
        return;
    g_autofree char *name = g_strdelimit(g_strstrip(g_strdup(typed)), ".", '/');
    const Summary *summary = NULL;
    LinkFinding finding = {.fault = check_named(checker, slice_of(name), &summary),
                           .entry = manifest->entry};
    Fault *const fault = &finding.fault;
    if (check_is_told_with_input(checker, fault) ||
        !inputs_selects(checker->inputs, slice_of(name)))
        return;
    const char *const flaw =
        manifest->stops_launcher ? "its last line has no end; add a newline" : manifest->flaw;
    if (flaw || !value) {
        *fault = (Fault){.cause = flaw ? CAUSE_MAIN_MANIFEST : CAUSE_MAIN_UNENDED,
                         .target = {slice_of(name)},
                         .note = slice_of(flaw ? flaw : header)};
    } else if (!summary && !fault->target_entry) {
        fault->cause = CAUSE_NO_MAIN_CLASS;
        fault->note = slice_of(header);
        fault->target.owner = slice_of(name);
        loader_each_name(checker->loader, find_namesake, fault);
        if (g_str_has_suffix(name, "/class"))
            *fault = fault_advise(*fault, slice_of("write the class's name, with no .class"));
    } else if (is_main && !fault->cause &&
               !ancestry_is_subtype(checker->loader, summary,
                                    slice_of("javafx/application/Application"))) {
        const SummaryMember *const method = pick_main(checker->loader, summary);
        *fault = fault_in_class(main_cause(checker, summary, method), summary);
        fault->release = (uint16_t)checker->release;
        if (!fault->cause)
            check_signatures(checker, summary, method, findings);
    }
    if (fault->cause)
        g_ptr_array_add(findings, finding_copy(&finding));
}

/* A jar with no Main-Class is a library, unless its manifest tried to have one. */
static void check_near_miss(Checker *checker, const Manifest *manifest, GPtrArray *findings)
{
    g_autofree char *reason = manifest_near_miss(manifest, "Main-Class");
    if (!reason || inputs_has_filter(checker->inputs))
        return;
    const LinkFinding finding = {.fault = {.cause = CAUSE_MAIN_MISSED,
                                           .target = {slice_of("Main-Class")},
                                           .note = slice_of(reason)},
                                 .entry = manifest->entry};
    g_ptr_array_add(findings, finding_copy(&finding));
}

/* With no Main-Class to go by, each class that declares a main may be the one. */
static void check_candidates(Checker *checker, const Input *input, GPtrArray *findings)
{
    const Entry *const entries = input->entry ? input->entry : input->container->entries;
    const size_t count = input->entry ? 1 : input->container->count;
    for (size_t i = 0; i < count; i++) {
        const Slice name = entry_class_name(&entries[i]);
        if (!name.data || !inputs_selects(checker->inputs, name))
            continue;
        const Summary *const summary = loader_summary_so_far(checker->loader, &entries[i]);
        if (!summary || !summary_member(summary, true, slice_of("main"), (Slice){NULL, 0}) ||
            !check_was_loaded(checker, summary) || check_load(checker, summary))
            continue;
        const SummaryMember *const method = pick_main(checker->loader, summary);
        if (method && !main_cause(checker, summary, method))
            check_signatures(checker, summary, method, findings);
    }
}

void check_launch(Checker *checker, GPtrArray *findings)
{
    for (size_t i = 0; i < inputs_count(checker->inputs); i++) {
        const Input *const input = inputs_get(checker->inputs, i);
        const ContainerKind kind = input->container->kind;
        const Manifest *const manifest = manifest_of(input->container);
        const bool names_main = manifest_value(&manifest->main, "Main-Class") ||
                                manifest_unended(manifest, "Main-Class");
        if (i == 0 && !input->entry && !names_main)
            check_near_miss(checker, manifest, findings);
        if (i == 0 && !input->entry && names_main) {
            check_main_class(checker, manifest, "Main-Class", true, findings);
            check_main_class(checker, manifest, "Start-Class", true, findings);
            check_main_class(checker, manifest, "Launcher-Agent-Class", false, findings);
        } else if (kind == CONTAINER_FILE || kind == CONTAINER_DIRECTORY ||
                   (i == 0 && kind == CONTAINER_ZIP)) {
            check_candidates(checker, input, findings);
        }
    }
}
