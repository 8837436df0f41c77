#include "classfile/pool.h"
#include "present/explain/reference_parts.h"
#include "present/java/declaration.h"
#include "present/text/json.h"

enum { NAME_COLUMN = 6, DEEPEST_PART = 2, LONGEST_NAME = 200 };

/* By their bits in Places and in FlagSet. */
static const char *const PLACE_NAMES[] = {
    "a class", "a field", "a method", "a Code attribute", "a record component", NULL};
static const char *const FLAG_SET_NAMES[] = {"a class",
                                             "a field",
                                             "a method",
                                             "a row of InnerClasses",
                                             "a parameter",
                                             "a module",
                                             "a requires",
                                             "an exports or opens",
                                             "ModuleResolution",
                                             "a range of CharacterRangeTable",
                                             NULL};

static void add_names_of_bits(Text *text, const char *const *names, uint32_t bits)
{
    for (bool is_first = true; *names; names++, bits >>= 1) {
        if (!(bits & 1))
            continue;
        if (!is_first)
            text_add(text, bits == 1 ? " or " : ", ");
        text_add(text, *names);
        is_first = false;
    }
}

const char *term_kind_name(const Term *term)
{
    static const char *const NAMES[] = {
        [TERM_OPCODE] = "opcode",       [TERM_ATTRIBUTE] = "attribute", [TERM_TAG] = "tag",
        [TERM_FLAG] = "flag",           [TERM_TYPE] = "descriptor",     [TERM_CHOICE] = "value",
        [TERM_STRUCTURE] = "structure",
    };
    return term->syntax >= SYNTAX_CLASS_SIGNATURE ? "signature" : NAMES[term->kind];
}

void term_name(Text *text, const Term *term)
{
    const uint32_t longest = text->longest;
    text->longest = MIN(longest, LONGEST_NAME);
    text_name(text, STYLE_HEADING, slice_of(term->name));
    text->longest = longest;
}

static void add_number(Text *text, const Term *term)
{
    const Choice *const choice =
        term->kind == TERM_CHOICE ? field_choice(term->field, term->number) : NULL;
    text_style(text, STYLE_NUMBER);
    if (term->kind == TERM_OPCODE)
        text_printf(text, "0x%02X", term->number);
    else if (term->kind == TERM_FLAG)
        text_printf(text, "0x%04X", term->number);
    else if (term->number >= 0)
        text_number(text, term->number);
    if (choice && choice->last > choice->first)
        text_printf(text, " to %u", choice->last);
    text_style(text, STYLE_PLAIN);
}

/* "of reference_kind in CONSTANT_MethodHandle_info", "in Code"; each after a space. */
static void add_context(Text *text, const Term *term)
{
    if (term->kind == TERM_CHOICE)
        text_printf(text, " of %s", field_name(term->field));
    const FieldId whole = term->kind >= TERM_CHOICE ? field_whole(term->field) : F_NONE;
    if (whole)
        text_printf(text, " in %s%s", FIELDS[whole].meaning == MEANS_INSTRUCTION ? "an " : "",
                    field_name(whole));
}

static const Flag *first_row(const Term *term)
{
    const Flag *flag = FLAGS;
    while (!g_str_equal(flag->name, term->name))
        flag++;
    return flag;
}

/* One bit has several names, so it says where this one applies. */
static void add_flag_summary(Text *text, const Term *term)
{
    uint32_t sets = 0;
    for (const Flag *flag = first_row(term); g_strcmp0(flag->name, term->name) == 0; flag++)
        sets |= flag->sets;
    text_add(text, "on ");
    add_names_of_bits(text, FLAG_SET_NAMES, sets & FLAGS_CLASS ? sets & ~FLAGS_INNER_CLASS : sets);
    text_add(text, first_row(term)->value_preview ? ", as a preview" : "");
}

void term_summary(Text *text, const Term *term)
{
    add_number(text, term);
    text_add(text, term->number >= 0 ? "  " : "");
    if (term->kind == TERM_OPCODE)
        text_stack_effect(text, (Opcode)term->number);
    else if (term->kind == TERM_TYPE)
        add_type_in_java(text, term, false);
    else if (term->kind == TERM_FLAG)
        add_flag_summary(text, term);
    else
        text_add(text, term->help);
}

typedef struct {
    const char *section; /* NULL if it is not in the JVMS */
    uint8_t since;
} Origin;

static Origin origin_of_field(FieldId field)
{
    const Field *const whole = &FIELDS[field_whole(field)];
    const char *const section = FIELDS[field].section ? FIELDS[field].section : whole->section;
    if (!section)
        return (Origin){FIELDS[F_ATTRIBUTES].section};
    return (Origin){*section ? section : NULL, MAX(FIELDS[field].since, whole->since)};
}

/* That of the first structure with it, which has it longest. */
static Origin origin_of_flag(const Term *term)
{
    const Flag *const flag = first_row(term);
    FieldId field = F_NONE;
    while (!(FIELDS[field].flag_set & flag->sets))
        field++;
    return (Origin){origin_of_field(field).section, flag->since};
}

static Origin origin_of(const Term *term)
{
    if (term->kind == TERM_FLAG)
        return origin_of_flag(term);
    if (term->kind == TERM_TYPE)
        return term->syntax >= SYNTAX_CLASS_SIGNATURE
                   ? (Origin){"4.7.9.1", FIELDS[F_SIGNATURE].since}
                   : (Origin){*term->name == '(' || *term->name == 'V' ? "4.3.3" : "4.3.2"};
    Origin origin = origin_of_field(term->field);
    if (term->kind == TERM_OPCODE)
        origin.since = OPCODES[term->number].since;
    if (term->kind == TERM_CHOICE)
        origin.since =
            MAX(origin.since, FIELDS[field_choice(term->field, term->number)->field].since);
    return origin;
}

void add_origin(Text *text, const char *section, uint8_t since)
{
    text_style(text, STYLE_DIM);
    text_add(text, section && *section ? "JVMS " : "not in the JVMS");
    text_add(text, section ? section : "");
    text_add(text, " · since ");
    text_release(text, since);
    text_style(text, STYLE_PLAIN);
}

/* " → Class": what an index may point at. */
static void add_targets(Text *text, uint32_t tags)
{
    for (Tag tag = TAG_UTF8; tag < TAG_LIMIT; tag++) {
        if (!(tags & TAG_BIT(tag)))
            continue;
        text_add(text, tags & (TAG_BIT(tag) - 1) ? ", " : " → ");
        text_styled(text, STYLE_TYPE, TAGS[tag].name);
    }
}

static void add_part(Text *text, FieldId id, uint32_t depth)
{
    const Field *const field = &FIELDS[id];
    text_spaces(text, 2 + (size_t)depth * 2);
    text_style(text, STYLE_DIM);
    if (field->shape == SHAPE_NUMBER)
        text_printf(text, "%c%u ", field->is_signed ? 's' : 'u', field->width);
    else
        text_add(text, field->shape == SHAPE_RECORD || field->choices ? "{} " : "[] ");
    text_styled(text, STYLE_MEMBER, field_name(id));
    add_targets(text, field->tags);
    text_add(text, ": ");
    text_line(text, field->help);
    if (field->shape != SHAPE_TABLE || id == F_ATTRIBUTES || depth == DEEPEST_PART)
        return;
    const Field *const row = &FIELDS[field->members[0]];
    if (row->shape != SHAPE_RECORD || row->meaning == MEANS_MEMBER)
        add_part(text, field->members[0], depth + 1);
    for (uint32_t i = 0; row->shape == SHAPE_RECORD && !row->meaning && i < row->member_count; i++)
        add_part(text, row->members[i], depth + 1);
}

void add_parts(Text *text, FieldId field, uint32_t first)
{
    for (uint32_t i = first; i < FIELDS[field].member_count; i++)
        add_part(text, FIELDS[field].members[i], 0);
}

static void add_flag_rows(Text *text, const Term *term)
{
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (!g_str_equal(flag->name, term->name))
            continue;
        text_add(text, "On ");
        add_names_of_bits(text, FLAG_SET_NAMES, flag->sets);
        if (flag->keyword) {
            text_add(text, ", written ");
            text_styled(text, STYLE_KEYWORD, flag->keyword);
        }
        text_line(text, flag->value_preview ? ", as a preview:" : ":");
        text_spaces(text, 2);
        text_line(text, flag->help);
    }
    const char *last = NULL;
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag->bit != term->number || g_str_equal(flag->name, term->name) ||
            !g_str_has_prefix(flag->name, "ACC_") || g_strcmp0(flag->name, last) == 0)
            continue;
        text_add(text, last ? ", " : "Elsewhere the same bit is ");
        text_styled(text, STYLE_KEYWORD, last = flag->name);
    }
    if (last)
        text_line(text, ".");
}

static void add_values(Text *text, FieldId id)
{
    const Field *const field = &FIELDS[id];
    for (const Choice *choice = field->choices; choice && choice->name; choice++) {
        const Term term = term_of_choice(id, choice);
        text_spaces(text, 2);
        add_number(text, &term);
        text_pad(text, NAME_COLUMN);
        text_styled(text, STYLE_MEMBER, choice->name);
        text_add(text, ": ");
        text_line(text, choice->help);
    }
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (!(flag->sets & field->flag_set) || flag->value_preview)
            continue;
        text_printf(text, "  0x%04X ", flag->bit);
        text_styled(text, STYLE_KEYWORD, flag->name);
        text_add(text, ": ");
        text_line(text, flag->help);
    }
}

static void add_structure(Text *text, const Term *term)
{
    const Field *const field = &FIELDS[term->field];
    if (field->places) {
        text_add(text, "It belongs to ");
        add_names_of_bits(text, PLACE_NAMES, field->places);
        text_line(text, ".");
    }
    const uint32_t common = term->kind == TERM_ATTRIBUTE ? 2 : term->kind == TERM_TAG;
    text_styled(text, STYLE_HEADING, field->member_count > 0 || field->width ? "Bytes" : "");
    if (field->shape == SHAPE_NUMBER) {
        text_printf(text, " %c%u", field->is_signed ? 's' : 'u', field->width);
        add_targets(text, field->tags);
    } else if (common > 0) {
        text_add(text, term->kind == TERM_TAG ? " u1 tag" : " u2 name and u4 length");
        text_add(text, field->member_count > common ? ", and then" : ", and no more");
    }
    if (text_column(text) > 0)
        text_newline(text);
    add_parts(text, term->field, common);
    add_values(text, term->field);
}

void term_page(Text *text, const Term *term)
{
    const Origin origin = origin_of(term);
    term_name(text, term);
    text_styled(text, STYLE_DIM, " · ");

    text_add(text, term_kind_name(term));
    text_add(text, term->number >= 0 ? " " : "");
    add_number(text, term);
    if (term->kind == TERM_OPCODE)
        text_printf(text, " = %d%s", term->number, term->is_wide ? ", after wide" : "");
    add_context(text, term);
    text_styled(text, STYLE_DIM, " · ");
    add_origin(text, origin.section, origin.since);
    text_newline(text);
    if (term->help && term->kind != TERM_FLAG)
        text_line(text, term->help);
    if (term->kind == TERM_OPCODE)
        add_opcode_facts(text, term);
    else if (term->kind == TERM_FLAG)
        add_flag_rows(text, term);
    else if (term->kind == TERM_TYPE)
        add_type_facts(text, term);
    else if (term->kind == TERM_CHOICE)
        add_parts(text, field_choice(term->field, term->number)->field, 0);
    else
        add_structure(text, term);
}

void term_json(Text *text, const Term *term)
{
    const Origin origin = origin_of(term);
    g_auto(Text) page = text_new(TEXT_PLAIN);
    term_page(&page, term);
    json_open(text, NULL, '{');
    json_string(text, "name", term->name);
    json_string(text, "kind", term_kind_name(term));
    json_optional(text, "number", term->number >= 0, term->number);
    json_string(text, "section", origin.section);
    json_number(text, "since", origin.since);
    if (term->kind == TERM_OPCODE)
        add_opcode_json(text, term);
    if (term->kind == TERM_TYPE) {
        g_auto(Text) java = text_new(TEXT_PLAIN);
        add_type_in_java(&java, term, true);
        json_string(text, "java", java.out->str);
    }
    json_string(text, "text", page.out->str);
    text_line(text, "}");
}
