#include "present/reports/hit.h"

#include "classfile/names.h"
#include "present/java/annotation_values.h"
#include "present/text/constant.h"
#include "present/text/json.h"
#include "present/text/text.h"

HitPrinter *hit_printer_new(const Search *search)
{
    HitPrinter *const printer = g_new0(HitPrinter, 1);
    printer->search = search;
    if (search->kind == SEARCH_ANNOTATION)
        printer->defaults = defaults_new(search->target->summary);
    return printer;
}

void hit_printer_free(HitPrinter *printer)
{
    g_clear_pointer(&printer->defaults, g_array_unref);
    g_free(printer);
}

void text_symbol(Text *text, const Reference *symbol)
{
    if (symbol->name.data)
        text_member(text, symbol->owner, symbol->name, symbol->descriptor, NAMES_SIMPLE);
    else
        text_class(text, symbol->owner, NAMES_QUALIFIED);
}

void hit_kind(Text *text, SearchKind search, UseKind kind)
{
    const char *const name = use_kind_name(kind);
    const size_t width = search == SEARCH_USES || search == SEARCH_NAME ? strlen("element") : 0;
    const Style quiet = kind == USE_TYPE ? STYLE_DIM : STYLE_KEYWORD;
    text_styled(text, kind == USE_WRITE || kind == USE_NEW ? STYLE_NUMBER : quiet, name);
    text_spaces(text, 1 + (width > strlen(name) ? width - strlen(name) : 0));
}

void hit_holder(Text *text, const ClassFile *cls, const Use *use, Names names)
{
    if (use->holder_name.data)
        text_member(text, class_name(cls), use->holder_name, use->holder_descriptor, names);
    else
        text_class(text, class_name(cls), names);
}

static Slice target_name(const HitPrinter *printer)
{
    return *(const Slice *)printer->search->target->names->pdata[0];
}

typedef struct {
    const Target *target;
    const ClassFile *cls;
    Slice name;
} Mention;

static bool pick_mention(Slice name, void *data)
{
    Mention *const mention = data;

    if (!target_is_class(mention->target, name))
        return false;
    mention->name = uses_lasting_name(mention->cls, name);
    return true;
}

/* Which reading of the target's name a use of a type has. */
static Slice mentioned_class(const HitPrinter *printer, const ClassFile *cls, const Use *use)
{
    if (!use->by_types)
        return name_element(pool_class_name(cls, use->index));
    Mention mention = {printer->search->target, cls, {NULL, 0}};
    if (!mention.target->summary || mention.target->any_package)
        uses_each_class(uses_types_text(cls, use->index), pick_mention, &mention);
    return mention.name.data ? mention.name : target_name(printer);
}

static void add_mention(Text *text, const HitPrinter *printer, const ClassFile *cls, const Use *use,
                        Names names)
{
    Reference reference;
    if (!use->by_types) {
        text_class(text, pool_class_name(cls, use->index), names);
    } else if (pool_reference(cls, use->index, &reference)) {
        text_member(text, reference.owner, reference.name, reference.descriptor, NAMES_SIMPLE);
    } else {
        text_class(text, mentioned_class(printer, cls, use), names);
    }
}

void hit_subject(Text *text, const HitPrinter *printer, const ClassFile *cls, const Use *use,
                 Names names)
{
    const Reference *const member = &use->reference;
    if (use->role) {
        text_styled(text, STYLE_DIM, use->role);
        text_styled(text, STYLE_DIM, use->kind == USE_SUBTYPE ? " " : ": ");
    }
    if (member->owner.data) {
        text_member(text, member->owner, member->name, member->descriptor, names);
    } else if (use->kind == USE_ANNOTATION) {
        annotation_values_text(text, printer->defaults, cls, use->node->parent, names);
    } else if (use->kind == USE_STRING) {
        text_quoted(text, pool_text(cls, use->index));
    } else if (use->kind == USE_NUMBER && use->index == 0) {
        text_styled_number(text, STYLE_NUMBER, use->immediate);
    } else if (use->kind == USE_NUMBER) {
        text_constant(text, cls, use->index, NOTATION_BRIEF);
    } else if (use->index != 0) {
        add_mention(text, printer, cls, use, use->kind == USE_SUBTYPE ? NAMES_QUALIFIED : names);
    }
}

/* Hits come in runs from one method, whose text is then copied instead of being made again. */
static void add_holder(Text *text, HitClass *in, const Use *use,
                       void (*make)(Text *text, const HitClass *in, const Use *use))
{
    if (use->holder_name.data && use->holder_name.data == in->holder_name.data &&
        use->holder_descriptor.data == in->holder_descriptor.data) {
        char *const copy = text_extend(text, in->holder_length);
        memcpy(copy, text->out->str + in->holder_start, in->holder_length);
        return;
    }
    in->holder_name = use->holder_name;
    in->holder_descriptor = use->holder_descriptor;
    in->holder_start = text->out->len;
    make(text, in, use);
    in->holder_length = text->out->len - in->holder_start;
}

static void text_holder(Text *text, const HitClass *in, const Use *use)
{
    hit_holder(text, in->cls, use, NAMES_QUALIFIED);
}

void hit_row_text(Text *text, const HitPrinter *printer, HitClass *in, const Use *use)
{
    hit_kind(text, printer->search->kind, use->kind);
    add_holder(text, in, use, text_holder);
    text_style(text, STYLE_DIM);
    if (use->pc >= 0) {
        text_char(text, '@');
        text_number(text, use->pc);
    }
    if (use->line != 0) {
        text_add(text, in->source_file.data ? "  " : "  line ");
        text_escaped(text, in->source_file, ESCAPE_NAME);
        text_add(text, in->source_file.data ? ":" : "");
        text_number(text, use->line);
    }
    text_style(text, STYLE_PLAIN);
    if (use->kind < USE_CLASS) {
        text_add(text, "  ");
        hit_subject(text, printer, in->cls, use, NAMES_SIMPLE);
    }
    if (in->origin) {
        text_styled(text, STYLE_DIM, "  in ");
        text_name(text, STYLE_DIM, slice_of(in->origin));
    }
    text_newline(text);
}

static void json_found_number(Text *text, const ClassFile *cls, const Use *use)
{
    const Tag tag = pool_tag(cls, use->index);
    json_key(text, "target");
    text_char(text, '"');
    if (tag == TAG_FLOAT || tag == TAG_DOUBLE)
        text_real(text, pool_real(cls, use->index), tag == TAG_FLOAT);
    else
        text_number(text, use->index ? pool_integer(cls, use->index) : use->immediate);
    text_char(text, '"');
    if (use->index)
        json_pool_number(text, "value", cls, use->index);
    else
        json_number(text, "value", use->immediate);
}

static void json_subject(Text *text, const HitPrinter *printer, const ClassFile *cls,
                         const Use *use)
{
    const Reference *const member = &use->reference;
    if (member->owner.data) {
        json_member(text, "target", member->owner, member->name, member->descriptor);
    } else if (use->kind >= USE_CLASS) {
        json_member(text, "target", class_name(cls), use->holder_name, use->holder_descriptor);
    } else if (use->kind == USE_STRING) {
        json_slice(text, "target", pool_text(cls, use->index));
    } else if (use->kind == USE_NUMBER) {
        json_found_number(text, cls, use);
    } else if (use->kind == USE_SUBTYPE) {
        json_class(text, "target", target_name(printer));
        json_class(text, "supertype", pool_class_name(cls, use->index));
    } else {
        json_class(text, "target", mentioned_class(printer, cls, use));
    }
    if (use->kind == USE_ANNOTATION)
        annotation_values_json(text, printer->defaults, cls, use->node->parent);
}

static void start_json_row(Text *text, const HitClass *in, const Use *use)
{
    json_open(text, NULL, '{');
    json_string(text, "source", in->source);
    json_holder(text, class_name(in->cls), use->holder_name, use->holder_descriptor,
                !use->in_method);
}

void hit_use_json(Text *text, const Use *use)
{
    json_position(text, use->pc, use->line);
    json_string(text, "kind", use_kind_name(use->kind));
    if (use->role)
        json_string(text, "role", use->role);
}

void hit_row_json(Text *text, const HitPrinter *printer, HitClass *in, const Use *use)
{
    add_holder(text, in, use, start_json_row);
    hit_use_json(text, use);
    json_subject(text, printer, in->cls, use);
    text_line(text, "}");
}

void resource_hit_kind(Text *text)
{
    text_styled(text, STYLE_KEYWORD, "resource");
    text_char(text, ' ');
}

void resource_hit_text(Text *text, const ResourceHit *hit, bool several)
{
    const Container *const container = hit->entry->container;
    resource_hit_kind(text);
    text_untrusted(text, hit->entry->name);
    if (hit->line > 0) {
        TEXT_IN(text, STYLE_DIM, text_printf(text, ":%u  ", hit->line));
        text_name(text, STYLE_STRING, hit->text);
    }
    if (several || container->parent) {
        text_styled(text, STYLE_DIM, "  in ");
        text_name(text, STYLE_DIM, slice_of(container->source));
    }
    text_newline(text);
}

void resource_hit_json(Text *text, const ResourceHit *hit)
{
    const Slice none = {NULL, 0};
    json_open(text, NULL, '{');
    json_source(text, "source", hit->entry);
    json_method(text, none, none, none);
    json_position(text, -1, hit->line);
    json_string(text, "kind", "resource");
    json_slice(text, "target", hit->line > 0 ? hit->text : slice_of(hit->entry->name));
    text_line(text, "}");
}
