#include "present/explain/explain.h"

#include "classfile/problem.h"
#include "cli/command.h"
#include "input/entry.h"
#include "present/explain/label.h"
#include "present/explain/reference.h"
#include "present/text/json.h"
#include "query/class_lookup.h"
#include "query/place.h"
#include "query/reference/lookup.h"

/* The classes that the input holds, as far as the second. */
typedef struct {
    Console *console;
    const Entry *entry;
    bool has_more;
} Found;

static void pass_over(const ScanClass *item G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
}

static bool take_first(const ScanResult *result, void *user)
{
    Found *const found = user;
    if (result->error)
        console_report(found->console, STATUS_REPORTED, "%s", result->error->message);
    else if (found->entry)
        found->has_more = true;
    else
        found->entry = result->entry;
    return !found->has_more;
}

/* Of several, the one that the place names. NULL, having reported why, if it names none. */
static const Entry *pick_class(Console *console, Inputs *inputs, const char *place)
{
    const char *const input = inputs_get(inputs, 0)->typed;
    g_auto(TypedName) typed = {0};
    if (!typed_name_read_member(&typed, place) || !typed.owner) {
        console_report(console, STATUS_FAILED,
                       "%s: there are several classes; pick one with --class NAME or %s!/PATH",
                       input, input);
        return NULL;
    }
    g_autoptr(Loader) loader = loader_new(inputs, LOAD_INPUTS_FIRST);
    g_autoptr(GError) error = NULL;
    const Entry *const entry = class_lookup_input(loader, typed.owner, &error);
    if (!entry)
        console_report(console, STATUS_FAILED, "%s: %s", input, error->message);
    return entry;
}

static void add_explanation(Text *text, const ClassFile *cls, Place place)
{
    explain_heading(text, cls, place.node, true);
    for (const Node *node = place.node; node; node = node_next(cls, node, place.node)) {
        const Problem *const problem = node_problem(cls, node);
        if (problem)
            explain_problem(text, node, problem->is_note, problem->message);
    }
    explain_body(text, cls, place.node, place.offset);
}

static void add_json(Text *text, const ClassFile *cls, const char *source, Place place)
{
    g_auto(Text) plain = text_new(TEXT_PLAIN);
    label_place(&plain, cls, place.node);
    json_open(text, NULL, '{');
    json_string(text, "source", source);
    json_class(text, "class", class_name(cls));
    json_string(text, "place", plain.out->str);
    json_string(text, "name", field_name(place.node->field));
    json_number(text, "offset", place.node->offset);
    json_number(text, "length", place.node->length);
    plain = text_on(g_string_truncate(plain.out, 0), TEXT_PLAIN);
    add_explanation(&plain, cls, place);
    json_string(text, "text", plain.out->str);
    text_line(text, "}");
}

static void explain(Invocation *invocation, const Entry *entry, const char *typed)
{
    g_autofree char *source = entry_source(entry);
    g_auto(EntryData) data = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(ClassFile) cls =
        entry_read(entry, &data, &error) ? class_open_bytes(data.bytes) : NULL;
    Place place;
    if (!cls || !place_find(cls, typed, NULL, &place, &error)) {
        console_report(invocation->console, STATUS_FAILED, "%s%s%s", cls ? source : "",
                       cls ? ": " : "", error->message);
        return;
    }
    g_auto(Text) text = text_new(invocation->mode);
    if (invocation->json) {
        add_json(&text, cls, source, place);
    } else {
        label_place(&text, cls, place.node);
        text_spaces(&text, 2);
        label_value(&text, cls, place.node);
        text_newline(&text);
        add_explanation(&text, cls, place);
    }
    console_print(invocation->console, &text);
    const Node *const damage = class_damage(cls);
    if (damage)
        console_report(invocation->console, STATUS_REPORTED, "%s: damaged at 0x%04X: %s", source,
                       damage->offset, node_problem(cls, damage)->message);
}

static void refuse_operands(Invocation *invocation)
{
    invocation_refuse(invocation, "name a word such as iadd, or a class and a place in it; a place "
                                  "like '#12' needs its quotes in a shell");
}

/* A mask of flags gets a line for each. */
static void add_meanings(Text *text, const GArray *terms, uint32_t count)
{
    enum { SUMMARY_COLUMN = 18 };
    const bool is_mask = count > 1 && g_array_index(terms, Term, 0).kind == TERM_FLAG &&
                         g_array_index(terms, Term, count - 1).kind == TERM_FLAG;
    for (uint32_t i = 0; i < count; i++) {
        const Term *const term = &g_array_index(terms, Term, i);
        if (is_mask) {
            term_name(text, term);
            text_pad(text, SUMMARY_COLUMN);
            term_summary(text, term);
        }
        if (is_mask || i > 0)
            text_newline(text);
        if (!is_mask)
            term_page(text, term);
    }
}

static void add_other_meanings(Text *text, const GArray *terms, uint32_t first)
{
    for (uint32_t i = first; i < terms->len; i++) {
        const Term *const term = &g_array_index(terms, Term, i);
        if (i > first && term->kind == term[-1].kind && g_str_equal(term->name, term[-1].name))
            continue;
        text_add(text, i == first ? "\nSee also: " : ", ");
        term_name(text, term);
        text_printf(text, " (%s)", term_kind_name(term));
    }
    if (first < terms->len)
        text_newline(text);
}

static void explain_word(Invocation *invocation, const char *typed)
{
    g_autoptr(GError) error = NULL;
    uint32_t best = 0;
    g_autoptr(GArray) terms = terms_named(typed, &best, &error);
    if (!terms) {
        if (g_file_test(typed, G_FILE_TEST_EXISTS) ||
            (error->code == FAIL_NOT_FOUND && strpbrk(typed, "./#@")))
            refuse_operands(invocation);
        else
            console_report(invocation->console, STATUS_FAILED, "%s", error->message);
        return;
    }
    g_auto(Text) text = text_new(invocation->mode);
    for (uint32_t i = 0; invocation->json && i < best; i++)
        term_json(&text, &g_array_index(terms, Term, i));
    if (!invocation->json) {
        add_meanings(&text, terms, best);
        add_other_meanings(&text, terms, best);
    }
    console_print(invocation->console, &text);
}

static void run(Invocation *invocation, const void *settings G_GNUC_UNUSED)
{
    if (invocation->operand_count == 1 && !invocation->demo) {
        explain_word(invocation, invocation->operands[0]);
        return;
    }
    if (invocation->operand_count + invocation->demo != 2) {
        refuse_operands(invocation);
        return;
    }
    g_autoptr(Inputs) inputs = invocation_open_one(invocation, 0);
    if (!inputs)
        return;
    Found found = {.console = invocation->console};
    scan_inputs(inputs,
                &(Scan){pass_over, take_first, .user = &found, .threads = invocation->threads});
    const char *const place = invocation->operands[invocation->operand_count - 1];
    const Entry *const entry =
        found.has_more ? pick_class(found.console, inputs, place) : found.entry;
    if (entry)
        explain(invocation, entry, place);
    else if (!found.has_more)
        console_report(invocation->console, STATUS_FAILED, "%s",
                       invocation_why_no_class(invocation));
}

const Command explain_command = {
    .name = "explain",
    .operands = "WORD | INPUT PLACE",
    .summary = "say what an opcode, a descriptor or a place in a class means",
    .details = "WORD is an opcode (dup2_x1, 0x60), an attribute (Code), a pool tag (Utf8), a\n"
               "flag (bridge, 0x0021), a structure (max_stack), a descriptor or a signature.\n"
               "\n"
               "PLACE is a pool entry ('#12'), an offset in the file (0x1a4), an instruction\n"
               "(main@17), a member (main, 'add(int, int)', or as a JVM spells it), or a\n"
               "top-level structure (major_version). INPUT must come to one class, unless\n"
               "PLACE names it.\n",
    .examples = "  classview explain dup2_x1\n"
                "  classview explain '(I[Ljava/lang/String;)V'\n"
                "  classview explain --demo main@8\n"
                "  classview explain Hello.class '#12'\n"
                "  classview explain app.jar --class com.example.Main 0x6\n",
    .run = run,
};
