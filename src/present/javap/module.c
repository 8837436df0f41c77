/* The attributes of module-info.class. */
#include "present/java/directive.h"
#include "present/javap/listing_private.h"

void listing_directives(Listing *listing, const Node *attribute)
{
    const ClassFile *const cls = listing->cls;
    const Node *directive = NULL;
    while (!listing_is_full(listing) && (directive = directive_next(cls, attribute, directive))) {
        listing_begin(listing);
        text_directive(listing->text, cls, directive);
        LISTING_FOR_EACH (target, listing, directive_targets(cls, directive)) {
            listing_add(listing, NULL, "\n  ");
            text_directive_target(listing->text, cls, target);
        }
        listing_end(listing);
    }
}

static void add_flag(Listing *listing, const Node *flags, uint16_t bit)
{
    const Flag *const flag =
        flags->value & bit ? flag_find(listing->cls, node_field(flags)->flag_set, bit) : NULL;
    if (flag) {
        text_char(listing->text, ' ');
        text_styled(listing->text, STYLE_KEYWORD, flag->name);
    }
}

/* "#5,8000  // name ACC_MANDATED", from an index and the flags after it. */
static void add_flagged(Listing *listing, const Node *record, uint32_t position)
{
    static const uint16_t ORDERS[][4] = {
        {ACC_OPEN, ACC_MANDATED, ACC_SYNTHETIC},
        {ACC_TRANSITIVE, ACC_STATIC_PHASE, ACC_SYNTHETIC, ACC_MANDATED},
    };
    const Node *const name = node_nth(listing->cls, record, position);
    const Node *const flags = node_nth(listing->cls, record, position + 1);
    listing_begin(listing);
    listing_add(listing, name, "%#.,");
    listing_add(listing, flags, "%x.\t");
    listing_add(listing, name, "%c.");
    for (size_t i = 0; flags && i < G_N_ELEMENTS(ORDERS[0]); i++)
        add_flag(listing, flags, ORDERS[record->field == F_REQUIRES][i]);
}

static void write_version(Listing *listing, const Node *version)
{
    listing_end(listing);
    listing_line(listing, version, version && version->value == 0 ? "%#." : "%#.\t%c.");
}

static void write_directive(Listing *listing, const Node *row)
{
    const Node *const targets = directive_targets(listing->cls, row);
    if (row->field == F_USES) {
        listing_line(listing, row, "%#.\t%c.");
    } else if (row->field == F_PROVIDES) {
        listing_line(listing, row, "%#0\t%c0 with ... %d1");
        listing_rows(listing, targets, "%#.\t... with %c.");
    } else if (row->field == F_REQUIRES) {
        add_flagged(listing, row, 0);
        write_version(listing, node_child(listing->cls, row, F_REQUIRES_VERSION));
    } else {
        add_flagged(listing, row, 0);
        listing_add(listing, row, targets ? " to ... %d2" : "");
        listing_end(listing);
        listing_rows(listing, targets, "%#.\t... to %c.");
    }
}

void listing_module(Listing *listing, const Node *attribute)
{
    static const char *const COUNTS[FIELD_COUNT] = {
        [F_REQUIRES_COUNT] = "%d.\trequires", [F_EXPORTS_COUNT] = "%d.\texports",
        [F_OPENS_COUNT] = "%d.\topens",       [F_USES_COUNT] = "%d.\tuses",
        [F_PROVIDES_COUNT] = "%d.\tprovides",
    };
    add_flagged(listing, attribute, 2);
    write_version(listing, node_child(listing->cls, attribute, F_MODULE_VERSION));
    LISTING_FOR_EACH (part, listing, attribute) {
        if (COUNTS[part->field])
            listing_line(listing, part, COUNTS[part->field]);
        listing->indent += LISTING_INDENT;
        LISTING_FOR_EACH (row, listing, part) {
            write_directive(listing, row);
            listing_problems(listing, row);
        }
        listing->indent -= LISTING_INDENT;
    }
}

void listing_module_hashes(Listing *listing, const Node *attribute)
{
    listing_line(listing, attribute, "algorithm: %#2\t%n2\n%d3\thashes");
    LISTING_FOR_EACH (row, listing, node_child(listing->cls, attribute, F_HASHES)) {
        listing_begin(listing);
        listing_add(listing, row, "%#0\t%n0\nhash_length: %d1\nhash: [");
        const Node *const hash = node_child(listing->cls, row, F_HASH_BYTES);
        for (uint32_t i = 0; hash && i < hash->length; i++)
            listing_hex(listing, listing->cls->data[hash->offset + i], 2);
        text_char(listing->text, ']');
        listing_end(listing);
    }
}

void listing_module_target(Listing *listing, const Node *attribute)
{
    const bool is_named = node_u2(listing->cls, attribute, F_TARGET_PLATFORM) != 0;
    listing_line(listing, attribute,
                 is_named ? "target_platform: %#2\t%n2" : "target_platform: %#2");
}

void listing_module_resolution(Listing *listing, const Node *attribute)
{
    const Node *const flags = node_child(listing->cls, attribute, F_RESOLUTION_FLAGS);
    listing_begin(listing);
    listing_add(listing, flags, "%x.\t");
    for (uint16_t bit = 1; flags && bit != 0; bit = (uint16_t)(bit << 1))
        add_flag(listing, flags, bit);
    listing_end(listing);
}
