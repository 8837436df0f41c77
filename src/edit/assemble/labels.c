#include "base/suggest.h"
#include "classfile/link.h"
#include "edit/assemble/parser.h"

typedef struct {
    Slice name;
    Label label;
    const char *placed, *first_use; /* or NULL */
} NamedLabel;

static NamedLabel *label_named(Parser *parser, Slice name)
{
    NamedLabel *label = g_hash_table_lookup(parser->labels, &name);
    if (!label) {
        label = ARENA_NEW(parser->arena, NamedLabel, 1);
        *label = (NamedLabel){name, assembly_new_label(parser->code)};
        g_hash_table_add(parser->labels, label);
    }
    return label;
}

static Label read_pc(Parser *parser)
{
    const char *const at = parser->at;
    int32_t pc = 0;
    parser->at += *at == 'L' || *at == '@';
    if (!read_integer(parser, "the pc of an instruction,", 0, UINT16_MAX, &pc))
        return LABEL_NONE;
    if (!link_instruction(parser->draft->cls, parser->method, pc))
        return mistake(parser, at, "no instruction starts at pc %d", pc);
    return assembly_label_of((uint32_t)pc);
}

Label read_label(Parser *parser)
{
    const Slice name = peek_name(parser);
    if (!parser->labels)
        return read_pc(parser);
    if (name.length == 0)
        return expected(parser, "a label");
    NamedLabel *const label = label_named(parser, name);
    label->first_use = label->first_use ? label->first_use : parser->at;
    parser->at += name.length;
    return label->label;
}

bool take_label(Parser *parser)
{
    const Slice name = peek_name(parser);
    const char *const at = parser->at;
    const char *const colon = at + name.length + strspn(at + name.length, " ");
    if (name.length == 0 || *colon != ':')
        return false;
    NamedLabel *const label = label_named(parser, name);
    if (label->placed)
        return mistake(parser, at, "the label %.*s is on line %u already", SLICE_ARGS(name),
                       code_text_line(parser->source, parser_offset(parser, label->placed)));
    label->placed = at;
    assembly_place(parser->code, label->label);
    parser->at = colon + 1;
    return true;
}

bool check_labels(Parser *parser)
{
    GHashTableIter all;
    void *item = NULL;
    const NamedLabel *missing = NULL;
    for (g_hash_table_iter_init(&all, parser->labels); g_hash_table_iter_next(&all, &item, NULL);) {
        const NamedLabel *const label = item;
        if (!label->placed && (!missing || label->first_use < missing->first_use))
            missing = label;
    }
    if (!missing)
        return true;
    g_autofree char *name = slice_dup(missing->name);
    NameHints *const hints = name_hints_new(name);
    for (g_hash_table_iter_init(&all, parser->labels); g_hash_table_iter_next(&all, &item, NULL);) {
        if (((const NamedLabel *)item)->placed)
            name_hints_offer(hints, ((const NamedLabel *)item)->name);
    }
    g_autofree char *hint = name_hints_finish(hints);
    g_autofree char *advice = g_strdup_printf("; write %s: before an instruction", name);
    return mistake(parser, missing->first_use, "this method has no label %s%s", name,
                   *hint ? hint : advice);
}
