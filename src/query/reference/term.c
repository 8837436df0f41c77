#include "query/reference/term.h"

#include "classfile/pool.h"

GArray *terms_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Term));
}

Term term_of_opcode(Opcode opcode, bool is_wide)
{
    const OpcodeInfo *const info = &OPCODES[opcode];
    if (!is_wide)
        return (Term){TERM_OPCODE, info->mnemonic, info->help, opcode, info->layout};
    g_autofree char *name = g_strconcat(info->mnemonic, "_w", NULL);
    const FieldId layout = opcode == OP_IINC ? F_INSTRUCTION_WIDE_IINC : F_INSTRUCTION_WIDE;
    return (Term){TERM_OPCODE, g_intern_string(name), info->help, opcode, layout, true};
}

Term term_of_flag(const Flag *flag)
{
    return (Term){TERM_FLAG, flag->name, flag->help, flag->bit};
}

Term term_of_choice(FieldId field, const Choice *choice)
{
    return (Term){TERM_CHOICE, choice->name, choice->help, choice->first, field};
}

Term term_of_field(FieldId field)
{
    Term term = {FIELDS[field].places ? TERM_ATTRIBUTE : TERM_STRUCTURE, field_name(field),
                 FIELDS[field].help, -1, field};
    for (Tag tag = TAG_UTF8; tag < TAG_LIMIT; tag++) {
        if (TAGS[tag].name && TAGS[tag].field == field) {
            term.kind = TERM_TAG;
            term.number = tag;
        }
    }
    return term;
}

bool term_of_type(Slice text, Term *term, SyntaxError *fault)
{
    static const Syntax PLAINEST_FIRST[] = {SYNTAX_RETURN_DESCRIPTOR, SYNTAX_METHOD_DESCRIPTOR,
                                            SYNTAX_FIELD_SIGNATURE, SYNTAX_METHOD_SIGNATURE,
                                            SYNTAX_CLASS_SIGNATURE};
    /* The name in a descriptor may have a <, but that is never what is meant. */
    const size_t first = slice_contains(text, slice_of("<")) ? 2 : 0;
    SyntaxError furthest = {0};
    for (size_t i = first; i < G_N_ELEMENTS(PLAINEST_FIRST) && text.data; i++) {
        SyntaxError error = {0};
        if (signature_walk(text, PLAINEST_FIRST[i], NULL, NULL, &error)) {
            g_autofree char *name = slice_dup(text);
            *term = (Term){TERM_TYPE, g_intern_string(name), NULL, -1, .syntax = PLAINEST_FIRST[i]};
            return true;
        }
        if (!furthest.expected || error.position > furthest.position)
            furthest = error;
    }
    if (fault)
        *fault = furthest;
    return false;
}

bool term_equal(const Term *a, const Term *b)
{
    return a->kind == b->kind && a->field == b->field && g_str_equal(a->name, b->name);
}

static bool is_whole(FieldId field)
{
    const Meaning meaning = FIELDS[field].meaning;
    return FIELDS[field].places || meaning == MEANS_ENTRY || meaning == MEANS_INSTRUCTION ||
           meaning == MEANS_MEMBER || field == F_CLASS_FILE;
}

static bool has_part(const Field *outer, FieldId field)
{
    for (uint32_t i = 0; i < outer->member_count; i++) {
        if (outer->members[i] == field)
            return true;
    }
    for (const Choice *choice = outer->choices; choice && choice->name; choice++) {
        if (choice->field == field)
            return true;
    }
    return false;
}

FieldId field_whole(FieldId field)
{
    /* Annotations and frames can hold their own kind. */
    bool is_passed[FIELD_COUNT] = {false};
    for (FieldId outer = is_whole(field) ? FIELD_COUNT : F_NONE + 1; outer < FIELD_COUNT; outer++) {
        if (is_passed[outer] || !has_part(&FIELDS[outer], field))
            continue;
        if (is_whole(outer))
            return outer;
        is_passed[field] = is_passed[outer] = true;
        field = outer;
        outer = F_NONE;
    }
    return F_NONE;
}

static void add(GArray *terms, Term term)
{
    g_array_append_val(terms, term);
}

static void add_opcodes(GArray *terms)
{
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++)
        add(terms, term_of_opcode(opcode, false));
    for (Opcode opcode = 0; opcode < OPCODE_COUNT; opcode++) {
        if (OPCODES[opcode].layout == F_INSTRUCTION_LOCAL || opcode == OP_IINC)
            add(terms, term_of_opcode(opcode, true));
    }
}

static void add_fields(GArray *terms, TermKind kind)
{
    for (FieldId field = F_NONE + 1; field < FIELD_COUNT; field++) {
        const Term term = term_of_field(field);
        if (term.kind == kind && FIELDS[field].meaning != MEANS_INSTRUCTION && field != F_DAMAGE)
            add(terms, term);
    }
}

/* The rows of one name are neighbours, and make one term. */
static void add_flags(GArray *terms)
{
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag == FLAGS || !g_str_equal(flag->name, flag[-1].name))
            add(terms, term_of_flag(flag));
    }
}

static void add_letters(GArray *terms)
{
    for (uint32_t code = 'A'; code <= 'Z'; code++) {
        const uint8_t letter = (uint8_t)code;
        Term term;
        if (term_of_type((Slice){&letter, 1}, &term, NULL))
            add(terms, term);
    }
}

/* A union and its first byte share their list. */
static void add_choices(GArray *terms)
{
    for (FieldId field = F_NONE + 1; field < FIELD_COUNT; field++) {
        const Choice *choice = FIELDS[field].meaning == MEANS_CHOICE ? FIELDS[field].choices : NULL;
        for (; choice && choice->name; choice++)
            add(terms, term_of_choice(field, choice));
    }
}

GArray *terms_all(void)
{
    GArray *const terms = terms_new();
    add_opcodes(terms);
    add_fields(terms, TERM_ATTRIBUTE);
    add_fields(terms, TERM_TAG);
    add_flags(terms);
    add_letters(terms);
    add_choices(terms);
    add_fields(terms, TERM_STRUCTURE);
    return terms;
}
