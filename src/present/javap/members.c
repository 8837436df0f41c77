/* Fields, methods and record components. */
#include "classfile/code.h"
#include "present/java/declaration.h"
#include "present/javap/listing_private.h"
#include "present/text/constant.h"

bool listing_shows(const Listing *listing, uint16_t flags)
{
    const Visibility visibility = listing->options.visibility;
    /* Of flags that contradict each other, the narrowest counts. */
    if (flags & ACC_PRIVATE)
        return visibility == SHOW_PRIVATE;
    if (flags & ACC_PROTECTED)
        return visibility != SHOW_PUBLIC;
    return (flags & ACC_PUBLIC) || visibility == SHOW_PACKAGE || visibility == SHOW_PRIVATE;
}

void listing_flags(Listing *listing, FlagSet set, uint16_t flags)
{
    listing_begin(listing);
    text_add(listing->text, "flags: (0x");
    listing_hex(listing, flags, 4);
    text_add(listing->text, ") ");
    text_flag_names(listing->text, listing->cls, set, flags);
    listing_end(listing);
}

static Names names_of(const Listing *listing)
{
    return listing->options.verbose ? NAMES_JAVAP_VERBOSE : NAMES_JAVAP;
}

static void add_constant_value(Listing *listing, const Member *field)
{
    const Node *const attribute = node_attribute(listing->cls, field->node, F_CONSTANT_VALUE);
    if (!attribute)
        return;
    text_add(listing->text, " = ");
    text_literal(listing->text, listing->cls,
                 node_u2(listing->cls, attribute, F_CONSTANT_VALUE_INDEX), field->descriptor,
                 NOTATION_JAVAP);
}

static void write_member(Listing *listing, const Member *member)
{
    const ListingOptions *const options = &listing->options;
    const bool is_method = member->node->field == F_METHOD_INFO;
    listing->member = member->node;
    listing_begin(listing);
    text_member_declaration(listing->text, listing->cls, member, names_of(listing));
    if (options->constants && !is_method)
        add_constant_value(listing, member);
    text_char(listing->text, ';');
    listing_end(listing);

    listing->indent += LISTING_INDENT;
    if (options->descriptors)
        listing_line(listing, member->node, "descriptor: %n2");
    if (options->verbose) {
        listing_flags(listing, is_method ? FLAGS_METHOD : FLAGS_FIELD, member->flags);
        listing_attributes(listing, member->node);
    } else if (options->code && is_method) {
        listing_attribute(listing, code_attribute(listing->cls, member->node));
    }
    listing->indent -= LISTING_INDENT;
    listing->member = NULL;
    /* The empty line after the last member stays only if that is a field. */
    const bool is_spaced = options->verbose || options->code || options->lines;
    if (is_method)
        listing->blank_pending = is_spaced || options->descriptors;
    else if (is_spaced)
        text_newline(listing->text);
}

void listing_members(Listing *listing, FieldId table)
{
    LISTING_FOR_EACH (node, listing, node_child(listing->cls, class_root(listing->cls), table)) {
        Member member;
        if (member_read(listing->cls, node, &member) && listing_shows(listing, member.flags))
            write_member(listing, &member);
        listing_problems(listing, node);
    }
}

void listing_component(Listing *listing, const Node *component)
{
    listing_begin(listing);
    text_component(listing->text, listing->cls, component, names_of(listing));
    listing_add(listing, component, ";\n  descriptor: %n1");
    listing_end(listing);
    listing->indent += LISTING_INDENT;
    listing_attributes(listing, component);
    listing->indent -= LISTING_INDENT;
    text_newline(listing->text);
}
