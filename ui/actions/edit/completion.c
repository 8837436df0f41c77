/* What may be typed at an instruction's prompt: mnemonics, and then that instruction's operands. A
 * row's item is an Offer. */
#include "classfile/debug.h"
#include "present/assembler.h"
#include "present/explain/reference.h"
#include "present/java/type.h"
#include "present/text/escape.h"
#include "program/ancestry.h"
#include "query/class_lookup.h"
#include "ui/actions/edit/editing.h"
#include "ui/core/program.h"
#include "ui/views/views.h"

enum { MOST_ROWS = 300, EFFECT_COLUMN = 17, HELP_COLUMN = 44, LONGEST_OPERAND = 1000 };

typedef struct {
    const char *answer; /* the whole of it */
    const char *shown;  /* marked */
} Offer;

/* The list's data. */
typedef struct {
    Arena arena;
    const char *mistake; /* or NULL */
} Offers;

struct Completion {
    Explorer *explorer;
    const ClassFile *cls;
    const Node *instruction;
    char *owner_typed; /* the class that was looked up last, and what that gave */
    const Summary *owner;

    /* Of the update at hand: */
    View *view;
    const char *mnemonic;
    const char *wanted; /* in lower case */
    GHashTable *seen;
};

static void draw(View *view G_GNUC_UNUSED, const Row *row, Text *text)
{
    const char *const shown = ((const Offer *)row->item)->shown;
    marked_copy((Marked){shown, shown + strlen(shown)}, text);
}

static void header(View *view, Text *text)
{
    const char *const mistake = ((const Offers *)view->data)->mistake;
    g_auto(Text) line = text_new(TEXT_MARKED);
    text_name(&line, STYLE_PROBLEM, slice_of(mistake ? mistake : ""));
    Marked rest = marked_of(line.out);
    for (int32_t i = 0; mistake && rest.next < rest.end && i < view->area.height; i++) {
        marked_copy(marked_take_line(&rest, wrapped_width(view)), text);
        text_newline(text);
    }
}

static void moved(View *view, const Row *row)
{
    if (view->explorer->prompt)
        prompt_set_answer(view->explorer, ((const Offer *)row->item)->answer);
}

static void offers_clear(void *offers)
{
    arena_clear(&((Offers *)offers)->arena);
}

static const ViewType completion_view = {.name = "Tab completes · Up and Down pick · Enter applies",
                                         .draw = draw,
                                         .header = header,
                                         .moved = moved,
                                         .clear_data = offers_clear};

static bool is_full(const Completion *self)
{
    return view_count(self->view) >= MOST_ROWS;
}

static void add_row(Completion *self, const char *answer, const GString *shown)
{
    Arena *const arena = &((Offers *)self->view->data)->arena;
    Offer *const offer = ARENA_NEW(arena, Offer, 1);
    *offer = (Offer){arena_keep(arena, answer), arena_keep(arena, shown->str)};
    rows_add(view_rows(self->view), (Row){.item = offer});
}

static void offer_mnemonic(Completion *self, Opcode opcode)
{
    const OpcodeInfo *const info = &OPCODES[opcode];
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_styled(&text, STYLE_MNEMONIC, info->mnemonic);
    text_pad(&text, EFFECT_COLUMN);
    text_stack_effect(&text, opcode);
    text_spaces(&text,
                (size_t)MAX(HELP_COLUMN - marked_width(marked_of(text.out), HELP_COLUMN), 2));
    text_styled(&text, STYLE_DIM, info->help);
    g_autofree char *answer =
        g_strconcat(info->mnemonic, info->layout == F_INSTRUCTION_PLAIN ? "" : " ", NULL);
    add_row(self, answer, text.out);
}

/* The one that was typed in full, then those that start so, then those that hold it. */
static void offer_mnemonics(Completion *self)
{
    for (uint32_t rank = 0; rank < 3; rank++) {
        for (uint32_t opcode = 0; opcode < OPCODE_COUNT; opcode++) {
            const char *const mnemonic = OPCODES[opcode].mnemonic;
            const char *const at = strstr(mnemonic, self->wanted);
            if (at && opcode != OP_WIDE &&
                rank == (g_str_equal(mnemonic, self->wanted) ? 0U
                         : at == mnemonic                    ? 1U
                                                             : 2U))
                offer_mnemonic(self, opcode);
        }
    }
}

static void offer_alike(Completion *self, Opcode own)
{
    const OpcodeInfo *const a = &OPCODES[own];
    offer_mnemonic(self, own);
    for (const OpcodeInfo *b = OPCODES; b < OPCODES + OPCODE_COUNT; b++) {
        if (b != a && g_strcmp0(a->pops, b->pops) == 0 && g_strcmp0(a->pushes, b->pushes) == 0 &&
            a->flow == b->flow && b != &OPCODES[OP_WIDE])
            offer_mnemonic(self, (Opcode)(b - OPCODES));
    }
}

/* `operand` and `remark` are escaped already. */
static void offer_operand(Completion *self, const char *operand, const char *remark)
{
    g_autofree char *lower = g_ascii_strdown(operand, -1);
    if (is_full(self) || !strstr(lower, self->wanted) || strlen(operand) > LONGEST_OPERAND ||
        !g_hash_table_add(self->seen, g_strdup(operand)))
        return;
    g_autofree char *answer = g_strconcat(self->mnemonic, " ", operand, NULL);
    g_auto(Text) text = text_new(TEXT_MARKED);
    text_add(&text, operand);
    if (*remark)
        text_pad(&text, EFFECT_COLUMN);
    text_styled(&text, STYLE_DIM, remark);
    add_row(self, answer, text.out);
}

static void offer_locals(Completion *self)
{
    Code code;
    code_read(self->cls, self->instruction, &code);
    g_autoptr(DebugInfo) debug = debug_info_new(self->cls, &code);
    for (uint32_t slot = 0; slot <= code.max_locals && !is_full(self); slot++) {
        const LocalName *const local =
            debug_info_local(debug, slot, (uint32_t)self->instruction->value);
        g_auto(Text) name = text_new(TEXT_PLAIN);
        g_auto(Text) remark = text_new(TEXT_PLAIN);
        g_autofree char *number = g_strdup_printf("%u", slot);
        if (local) {
            text_escaped(&name, local->name, ESCAPE_NAME);
            text_printf(&remark, "slot %u, ", slot);
            text_type(&remark, local->descriptor, NAMES_SIMPLE);
        }
        const bool goes_by_name = local && !g_ascii_isdigit(*self->wanted);
        offer_operand(self, goes_by_name ? name.out->str : number,
                      slot == code.max_locals ? "a new slot"
                      : goes_by_name          ? remark.out->str
                                              : name.out->str);
    }
}

static void offer_targets(Completion *self)
{
    NODE_FOR_EACH (node, self->cls, self->instruction->parent) {
        Instruction instruction;
        char pc[sizeof "4294967295"];
        g_snprintf(pc, sizeof pc, "%u", (uint32_t)node->value);
        if (is_full(self) || !g_str_has_prefix(pc, self->wanted) ||
            !instruction_of_node(self->cls, node, &instruction))
            continue;
        g_auto(Text) remark = text_new(TEXT_PLAIN);
        remark.limit = LONGEST_OPERAND;
        assembler_instruction(&remark, self->cls, &instruction);
        offer_operand(self, pc, remark.out->str);
    }
}

static void offer_entries(Completion *self, Opcode opcode, uint32_t tags)
{
    g_auto(Text) text = text_new(TEXT_PLAIN);
    text.limit = text.longest = LONGEST_OPERAND + 1;
    for (uint32_t i = 1; i < self->cls->pool_readable && !is_full(self); i++) {
        if (!pool_is(self->cls, i, tags))
            continue;
        g_string_truncate(text.out, 0);
        assembler_operand(&text, self->cls, (uint16_t)i, opcode);
        offer_operand(self, text.out->str, "");
    }
}

static bool suits(const SummaryMember *member, Opcode opcode)
{
    const bool wants_static =
        opcode == OP_GETSTATIC || opcode == OP_PUTSTATIC || opcode == OP_INVOKESTATIC;
    return member->is_method == (opcode > OP_PUTFIELD) && !(member->flags & ACC_SYNTHETIC) &&
           ((member->flags & ACC_STATIC) != 0) == wants_static &&
           (!slice_has_prefix(member_name(member), "<") || opcode == OP_INVOKESPECIAL);
}

static void offer_members_of(Completion *self, Opcode opcode, const Summary *owner, bool is_own)
{
    g_auto(Ancestry) ancestry = ancestry_of(program_loader(self->explorer), owner);
    for (uint32_t i = 0; i < ancestry.count; i++) {
        const Summary *const summary = ancestry.items[i].summary;
        for (uint32_t k = 0; summary && k < summary->member_count && !is_full(self); k++) {
            const SummaryMember *const member = &summary->members[k];
            const bool is_hidden = (member->flags & ACC_PRIVATE) ||
                                   (i > 0 && slice_has_prefix(member_name(member), "<"));
            if (!suits(member, opcode) || (is_hidden && !(is_own && i == 0)))
                continue;
            g_auto(Text) text = text_new(TEXT_PLAIN);
            assembler_member(&text, &(Reference){.owner = is_own ? (Slice){NULL, 0} : owner->name,
                                                 member_name(member),
                                                 member_descriptor(member)});
            offer_operand(self, text.out->str, "");
        }
    }
}

/* After a class and a dot, that class's members; else those that this class names or has. */
static void offer_members(Completion *self, Opcode opcode, uint32_t tags, const char *typed)
{
    Explorer *const explorer = self->explorer;
    const char *const dot = g_strrstr_len(typed, (gssize)strcspn(typed, ":("), ".");
    g_autofree char *owner = dot ? g_strndup(typed, (size_t)(dot - typed)) : NULL;
    if (owner && g_strcmp0(owner, self->owner_typed) != 0) {
        g_autofree char *name =
            class_lookup(program_loader(explorer), owner, AMONG_ALL, NULL, NULL);
        self->owner = name ? loader_find(program_loader(explorer), slice_of(name)) : NULL;
        g_free(self->owner_typed);
        self->owner_typed = g_strdup(owner);
    }
    const Summary *const own = program_summary(explorer, explorer->scene.document);
    if (dot && self->owner) {
        self->wanted += dot - typed + (self->owner == own);
        offer_members_of(self, opcode, self->owner, self->owner == own);
        return;
    }
    offer_entries(self, opcode, tags);
    if (own)
        offer_members_of(self, opcode, own, true);
}

static void offer_operands(Completion *self, Opcode opcode, const char *typed)
{
    const OpcodeInfo *const info = &OPCODES[opcode];
    if (info->layout == F_INSTRUCTION_PLAIN)
        return;
    const Field *const operand = &FIELDS[FIELDS[info->layout].members[1]];
    if (operand->meaning == MEANS_LOCAL)
        offer_locals(self);
    else if (operand->meaning == MEANS_BRANCH)
        offer_targets(self);
    else if (operand->tags & TAGS_MEMBER)
        offer_members(self, opcode, operand->tags, typed);
    else if (operand->tags)
        offer_entries(self, opcode, operand->tags);
    for (const Choice *type = operand->choices; type && type->name; type++)
        offer_operand(self, type->name, "");
}

static void start_afresh(Completion *self)
{
    self->view = self->explorer->scene.views[SLOT_LIST];
    view_clear(self->view);
    view_set_data(self->view, g_rc_box_new0(Offers));
}

void completion_update(Completion *self, const char *typed)
{
    typed += strspn(typed, " ");
    const size_t length = strcspn(typed, " ");
    const char *const operand = typed + length + strspn(typed + length, " ");
    const Opcode opcode = opcode_named(slice_of_chars(typed, length));
    g_autofree char *wanted = g_ascii_strdown(typed[length] ? operand : typed, -1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    start_afresh(self);
    self->wanted = wanted;
    self->seen = seen;
    self->mnemonic = opcode == OPCODE_COUNT ? "" : OPCODES[opcode].mnemonic;
    if (!typed[length])
        offer_mnemonics(self);
    else if (opcode != OPCODE_COUNT && opcode != OP_WIDE)
        offer_operands(self, opcode, operand);
}

void completion_blame(Completion *self, const char *message)
{
    Offers *const offers = self->view->data;
    offers->mistake = arena_keep(&offers->arena, message);
}

void completion_take(Completion *self)
{
    const Offer *const offer = view_current(self->view).item;
    g_autofree char *answer = offer ? g_strdup(offer->answer) : NULL;
    if (!answer)
        return;
    prompt_set_answer(self->explorer, answer);
    completion_update(self, answer);
}

Completion *completion_open(Explorer *explorer, const Node *instruction, bool replaces)
{
    Completion *const self = g_new(Completion, 1);
    *self = (Completion){explorer, explorer->scene.document->cls, instruction};
    scene_open_list(explorer, view_new(&completion_view, explorer, explorer->scene.document,
                                       g_rc_box_new0(Offers)));
    Instruction old;
    if (replaces && instruction_of_node(self->cls, instruction, &old)) {
        start_afresh(self);
        offer_alike(self, old.opcode);
    } else {
        completion_update(self, "");
    }
    return self;
}

void completion_free(Completion *self)
{
    g_free(self->owner_typed);
    g_free(self);
}
