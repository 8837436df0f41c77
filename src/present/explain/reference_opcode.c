/* An opcode's bytes and its stack. */
#include "present/explain/reference_parts.h"
#include "present/text/json.h"

static const char *kind_name(char letter)
{
    if (letter == 'A')
        return "reference";
    return letter == 'R' ? "return address" : signature_primitive((uint8_t)letter);
}

/* Two of a kind are a and b, as in the opcodes' texts. */
static char *spell_kinds(const char *letters)
{
    GString *const words = g_string_new(NULL);
    const bool is_pair = strlen(letters) == 2 && letters[0] == letters[1];
    for (size_t i = 0; letters[i]; i++) {
        g_string_append_printf(words, "%s%s", i > 0 ? ", " : "", kind_name(letters[i]));
        if (is_pair)
            g_string_append(words, i == 0 ? " a" : " b");
    }
    return g_string_free(words, FALSE);
}

/* The stack before and the stack after, for each form in turn. */
static GPtrArray *forms_of(Opcode opcode)
{
    const OpcodeInfo *const info = &OPCODES[opcode];
    GPtrArray *const sides = g_ptr_array_new_with_free_func(g_free);
    for (const StackForm *form = info->forms; form && form->before; form++) {
        g_ptr_array_add(sides, g_strdup(form->before));
        g_ptr_array_add(sides, g_strdup(form->after));
    }
    if (!info->forms) {
        g_ptr_array_add(sides, spell_kinds(info->pops));
        g_ptr_array_add(sides, spell_kinds(info->pushes));
    }
    return sides;
}

void text_stack_effect(Text *text, Opcode opcode)
{
    g_autoptr(GPtrArray) sides = forms_of(opcode);
    const char *const before = sides->pdata[0], *const after = sides->pdata[1];
    if (*before || *after)
        text_printf(text, "%s%s→%s%s", before, *before ? " " : "", *after ? " " : "", after);
    else
        text_add(text, "no change");
}

static void add_side(Text *text, const char *values, size_t width)
{
    text_styled(text, STYLE_DIM, *values ? "…, " : "…  ");
    text_styled(text, STYLE_TYPE, values);
    text_spaces(text, width - MIN(width, (size_t)g_utf8_strlen(values, -1)));
}

/* What sets a form apart from the opcode's first. */
static const char *form_remark(Opcode opcode, uint32_t form)
{
    return form == 1 && opcode >= OP_INVOKEVIRTUAL && opcode <= OP_INVOKEDYNAMIC ? "  if it is void"
                                                                                 : "";
}

static void add_stack(Text *text, Opcode opcode)
{
    g_autoptr(GPtrArray) sides = forms_of(opcode);
    size_t width = 0;
    for (uint32_t i = 0; i < sides->len; i += 2)
        width = MAX(width, (size_t)g_utf8_strlen(sides->pdata[i], -1));
    text_styled(text, STYLE_HEADING, "Stack");
    text_styled(text, STYLE_DIM, " before → after, with the top on the right");
    text_newline(text);
    for (uint32_t i = 0; i < sides->len; i += 2) {
        const char *const after = sides->pdata[i + 1];
        text_spaces(text, 2);
        add_side(text, sides->pdata[i], width);
        text_add(text, "  →  ");
        if (*after)
            add_side(text, after, 0);
        else
            text_styled(text, STYLE_DIM, "…");
        text_styled(text, STYLE_DIM, form_remark(opcode, i / 2));
        text_newline(text);
    }
    if (opcode >= OP_POP && opcode <= OP_SWAP)
        text_line(text, sides->len > 2
                            ? "  A capital is a long or double, and a small letter any other value."
                            : "  A letter is any value but a long or double.");
    else if (OPCODES[opcode].flow == FLOW_RETURN || OPCODES[opcode].flow == FLOW_THROW)
        text_line(text, "  The rest of the method's stack is thrown away.");
}

void add_opcode_facts(Text *text, const Term *term)
{
    const Opcode opcode = (Opcode)term->number;
    if (opcode != OP_WIDE)
        add_stack(text, opcode);
    if (OPCODES[opcode].throws) {
        text_styled(text, STYLE_HEADING, "Throws ");
        text_line(text, OPCODES[opcode].throws);
    }
    text_styled(text, STYLE_HEADING, "Bytes ");
    text_style(text, STYLE_NUMBER);
    if (term->is_wide)
        text_printf(text, "%02X ", OP_WIDE);
    text_printf(text, "%02X", opcode);
    text_style(text, STYLE_PLAIN);
    text_line(text, FIELDS[term->field].member_count > 0 ? ", and then" : ", with no operands");
    add_parts(text, term->field, 1 + term->is_wide);
}

static void add_json_list(Text *text, const char *key, const char *words)
{
    g_auto(GStrv) items = g_strsplit(words ? words : "", ", ", -1);
    json_open(text, key, '[');
    for (char **item = items; *item; item++)
        json_string(text, NULL, *item);
    text_char(text, ']');
}

void add_opcode_json(Text *text, const Term *term)
{
    g_autoptr(GPtrArray) sides = forms_of((Opcode)term->number);
    json_open(text, "stack", '[');
    for (uint32_t i = 0; i < sides->len; i += 2) {
        json_open(text, NULL, '{');
        add_json_list(text, "before", sides->pdata[i]);
        add_json_list(text, "after", sides->pdata[i + 1]);
        text_char(text, '}');
    }
    text_char(text, ']');
    add_json_list(text, "throws", OPCODES[term->number].throws);
}
