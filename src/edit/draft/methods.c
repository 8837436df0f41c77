/* A draft's new code. The verifier reads a whole class, so the class is written in rounds: each
 * shows what a method still lacks, which is its stack maps and its max_stack. */
#include "classfile/format.h"
#include "classfile/member.h"
#include "classfile/signature.h"
#include "classfile/version.h"
#include "edit/draft/draft_private.h"
#include "edit/draft/encode.h"
#include "program/surroundings.h"

typedef enum {
    STAGE_ENCODED, /* with the maps that were moved along, if any */
    STAGE_MAPPED,  /* with new ones */
    STAGE_SETTLED,
} Stage;

struct NewMethod {
    Assembly *code;
    MethodHead head;
    const Node *old;   /* the method or Code attribute that it takes the place of; or NULL */
    uint32_t position; /* among the class's methods */
    EncodedCode encoded;
    uint16_t max_stack;
    Stage stage;
};

static const Node *method_table(const Draft *draft)
{
    return node_child(draft->cls, class_root(draft->cls), F_METHODS);
}

void draft_set_code(Draft *draft, const Node *method, Assembly *code)
{
    Member member;
    if (!code || !member_read(draft->cls, method, &member))
        return;
    const NewMethod new = {code,
                           {member.flags, member.name, member.descriptor},
                           code_attribute(draft->cls, method),
                           node_position(method)};
    ARENA_ADD(&draft->arena, draft->methods, new);
}

void draft_put_method(Draft *draft, const Node *old, const MethodHead *head, Assembly *code)
{
    const Node *const table = method_table(draft);
    if (!old)
        draft_append(draft, table, (Slice){NULL, 0});
    if (draft->error)
        return;
    draft->added_methods += !old;
    draft->has_new_flags |= old && node_u2(draft->cls, old, F_METHOD_FLAGS) != head->flags;
    const NewMethod new = {code,
                           {head->flags, arena_keep_slice(&draft->arena, head->name),
                            arena_keep_slice(&draft->arena, head->descriptor),
                            arena_keep_slice(&draft->arena, head->attributes),
                            head->attribute_count},
                           old,
                           old ? node_position(old) : (uint32_t)draft_value(draft, table - 1) - 1};
    ARENA_ADD(&draft->arena, draft->methods, new);
}

static bool has_code(const NewMethod *method)
{
    return method->code->items.count > 0 || !(method->head.flags & (ACC_ABSTRACT | ACC_NATIVE));
}

static const CodeItem *item_at(const Assembly *code, uint32_t pc)
{
    const CodeItem *found = NULL;
    for (uint32_t i = 0; i < code->items.count && code->items.items[i].pc <= pc; i++)
        found = code->items.items[i].opcode == OP_LABEL ? found : &code->items.items[i];
    return found;
}

static gboolean put_line_for_pc(const GMatchInfo *match, GString *out, void *data)
{
    const Assembly *const code = data;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    const CodeItem *const item = item_at(code, (uint32_t)g_ascii_strtoull(digits, NULL, 10));
    g_string_append_printf(out, "on line %u",
                           code_text_line(code->source, item ? item->origin : code->origin));
    return FALSE;
}

/* `item` and `fix` may be NULL. Who wrote a text knows its lines, and no pcs. */
static void complain(GError **error, const NewMethod *method, const CodeItem *item,
                     const char *cause, const char *fix)
{
    Assembly *const code = method->code;
    g_autofree char *message = g_strconcat(cause, fix ? "; " : NULL, fix, NULL);
    if (code->source) {
        g_autoptr(GRegex) pcs = g_regex_new("at pc (\\d+)", G_REGEX_RAW, 0, NULL);
        g_autofree char *lined =
            g_regex_replace_eval(pcs, message, -1, 0, 0, put_line_for_pc, code, NULL);
        code_text_fail(code->source, item ? item->origin : code->origin, error, "%s", lined);
    } else if (item) {
        refuse(error, "%.*s@%u: %s", SLICE_ARGS(method->head.name), item->pc, message);
    } else {
        refuse(error, "%.*s: %s", SLICE_ARGS(method->head.name), message);
    }
}

static GError **verdict_of(Draft *draft)
{
    return draft->takes_rejected ? &draft->rejection : &draft->error;
}

static void encode(Draft *draft, NewMethod *method)
{
    Assembly *const code = method->code;
    EncodedCode *const encoded = &method->encoded;
    if (!has_code(method))
        return;
    encode_code(code, encoded);
    if (encoded->refusal)
        complain(&draft->error, method, code->source ? encoded->at_fault : NULL, encoded->refusal,
                 NULL);
    const uint32_t parameters =
        assembly_argument_slots(method->head.descriptor) + !(method->head.flags & ACC_STATIC);
    encoded->max_locals = MAX(encoded->max_locals, parameters);
    /* No instruction pushes more than two slots, so this is enough for now. */
    method->max_stack = (uint16_t)MIN(code->max_stack + 2 * code->items.count, UINT16_MAX);
    if (code->keeps_types && !encoded->has_new_joins) {
        method->max_stack = code->max_stack;
        encoded->max_locals = MAX(encoded->max_locals, code->max_locals);
        method->stage = STAGE_SETTLED;
    } else if (draft->cls->major < JAVA_6) {
        g_string_truncate(encoded->maps, 0);
    }
}

static void put_method(Draft *draft, const NewMethod *method, GString *out)
{
    const MethodHead *const head = &method->head;
    if (!method->old || method->old->field != F_CODE) {
        put_number(out, head->flags, 2);
        put_number(out, draft_utf8(draft, head->name), 2);
        put_number(out, draft_utf8(draft, head->descriptor), 2);
        put_number(out, head->attribute_count + has_code(method), 2);
    }
    if (has_code(method))
        encoded_code_put(&method->encoded, draft, method->max_stack, out);
    put_slice(out, head->attributes);
}

static void write_round(Draft *draft, GString *out)
{
    g_string_truncate(out, 0);
    g_autoptr(GString) added = g_string_new(NULL);
    for (uint32_t i = 0; i < draft->methods.count; i++) {
        const NewMethod *const method = &draft->methods.items[i];
        put_method(draft, method, method->old ? out : added);
        if (method->old)
            draft_replace(draft, method->old, slice_of_string(out));
        g_string_truncate(out, 0);
    }
    if (added->len > 0)
        draft_set_appended(draft, method_table(draft), slice_of_string(added));
    draft_write(draft, class_root(draft->cls), out);
}

static void drop_unreached(Draft *draft, NewMethod *method, const GArray *pcs)
{
    const CodeItems items = assembly_take_items(method->code);
    guint next = 0;
    for (const CodeItem *item = items.items; item < items.items + items.count; item++) {
        while (next < pcs->len && g_array_index(pcs, uint32_t, next) < item->pc)
            next++;
        if (item->opcode != OP_LABEL && next < pcs->len &&
            g_array_index(pcs, uint32_t, next) == item->pc)
            draft->unreached++;
        else
            assembly_add(method->code, *item);
    }
    method->code->keeps_types = false;
    encode(draft, method);
    g_string_truncate(method->encoded.maps, 0);
}

/* One round's look at the class. */
typedef struct {
    Draft *draft;
    Verifier *verifier;
    MapMaker maker;
    bool must_rewrite;
} Round;

static void settle(Round *round, NewMethod *method, const Rejection *rejection)
{
    const uint16_t deepest = verifier_deepest_stack(round->verifier);
    const uint16_t max_stack = rejection ? MAX(deepest, method->code->max_stack) : deepest;
    round->must_rewrite |= max_stack != method->max_stack;
    method->max_stack = max_stack;
    method->stage = STAGE_SETTLED;
    if (!rejection)
        return;
    /* The verifier's advice on two classes is for code that a compiler made. */
    const bool lacks_cast = method->code->source && rejection->given.data;
    complain(verdict_of(round->draft), method, item_at(method->code, rejection->pc),
             rejection->message,
             lacks_cast ? "if it is one at run time, a checkcast says so" : rejection->fix);
}

static void make_maps(Round *round, NewMethod *method, const SkimMember *member,
                      const Rejection *of_old_maps)
{
    GString *const maps = method->encoded.maps;
    const Rejection *const rejection = verifier_make_maps(round->verifier, member, &round->maker);
    round->must_rewrite = true;
    if (round->maker.unreached->len > 0) {
        drop_unreached(round->draft, method, round->maker.unreached);
        return;
    }
    settle(round, method, rejection);
    /* Broken code keeps its maps, if a JVM finds the same fault with those. */
    if (rejection && of_old_maps && of_old_maps->pc == rejection->pc)
        return;
    g_string_truncate(maps, 0);
    put_slice(maps, slice_of_string(round->maker.table));
    method->stage = rejection ? STAGE_SETTLED : STAGE_MAPPED;
}

static void judge(Round *round, NewMethod *method, const SkimMember *member)
{
    const EncodedCode *const encoded = &method->encoded;
    const uint16_t major = round->draft->cls->major;
    if (major < JAVA_6 || (major == JAVA_6 && encoded->has_subroutines)) {
        settle(round, method, verifier_run_one_way(round->verifier, member, true));
        return;
    }
    const bool has_maps = encoded->maps->len > 0 || !encoded->has_joins;
    const Rejection *const rejection = has_maps || method->stage == STAGE_MAPPED
                                           ? verifier_run_one_way(round->verifier, member, false)
                                           : NULL;
    if (method->stage == STAGE_MAPPED || (has_maps && !rejection))
        settle(round, method, rejection);
    else
        make_maps(round, method, member, rejection);
}

static uint16_t class_entry(void *draft, Slice name)
{
    return draft_named(draft, TAG_CLASS, name);
}

/* The verifier cannot read such a class, so its methods stay as they are, with room to spare. */
static void settle_malformed(Draft *draft, const Refusal *refusal, const SkimMember *members)
{
    const NewMethod *at_fault = NULL;
    for (uint32_t i = 0; i < draft->methods.count; i++) {
        NewMethod *const method = &draft->methods.items[i];
        const SkimMember *const member = &members[method->position];
        method->stage = STAGE_SETTLED;
        if (refusal->offset >= member->offset && refusal->offset < member[1].offset)
            at_fault = method;
    }
    if (at_fault)
        complain(verdict_of(draft), at_fault, NULL, refusal->message, refusal->fix);
    else
        refuse(verdict_of(draft), "a JVM would refuse the class at 0x%04X: %s", refusal->offset,
               refusal->message);
}

/* By position, and then one whose offset is the end of the last. */
static SkimMember *list_methods(const Draft *draft, const ClassFile *cls)
{
    SkimMember *const members = g_new0(SkimMember, draft_value(draft, method_table(draft) - 1) + 1);
    SkimMember *next = members;
    SkimList list = skim_class(cls).methods;
    while (skim_next_member(cls, &list, next))
        next++;
    next->offset = list.bytes.data ? skim_offset(cls, list.bytes.data) : 0;
    return members;
}

/* Whether the class has to be written again. */
static bool judge_round(Draft *draft, const GString *bytes, bool is_first)
{
    g_autoptr(ClassFile) cls = class_open((const uint8_t *)bytes->str, (uint32_t)bytes->len);
    g_autofree SkimMember *members = list_methods(draft, cls);
    Refusal refusal;
    if (is_first && !format_check(cls, 0, &refusal)) {
        settle_malformed(draft, &refusal, members);
        return false;
    }
    Viewpoint viewpoint = {draft->loader, draft_summary(draft)};
    const Surroundings around = viewpoint.self ? surroundings_of(&viewpoint) : (Surroundings){0};
    g_autoptr(Verifier) verifier = verifier_new(cls, viewpoint.self ? &around : NULL);
    g_autoptr(GString) table = g_string_new(NULL);
    g_autoptr(GArray) unreached = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Round round = {draft, verifier, {class_entry, draft, table, unreached}};
    for (uint32_t i = 0; i < draft->methods.count && !draft->error; i++) {
        NewMethod *const method = &draft->methods.items[i];
        if (method->stage != STAGE_SETTLED && has_code(method))
            judge(&round, method, &members[method->position]);
        else
            method->stage = STAGE_SETTLED;
    }
    return round.must_rewrite;
}

static bool are_settled(const Draft *draft)
{
    for (uint32_t i = 0; i < draft->methods.count; i++) {
        if (draft->methods.items[i].stage != STAGE_SETTLED)
            return false;
    }
    return true;
}

void draft_write_class(Draft *draft, GString *out)
{
    for (uint32_t i = 0; i < draft->methods.count && !draft->error; i++)
        encode(draft, &draft->methods.items[i]);
    for (bool is_first = true; !draft->error; is_first = false) {
        write_round(draft, out);
        if (draft->error || are_settled(draft) || !judge_round(draft, out, is_first))
            break;
    }
    for (uint32_t i = 0; i < draft->methods.count; i++)
        encoded_code_clear(&draft->methods.items[i].encoded);
}
