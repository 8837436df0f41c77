#include "edit/draft/literal.h"

#include "classfile/format.h"
#include "classfile/link.h"
#include "classfile/mutf8.h"
#include "classfile/signature.h"
#include "edit/draft/switches.h"
#include "query/pattern.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum { ACCESS = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED };

bool literal_read_integer(const char *typed, uint32_t width, bool is_signed, uint64_t *bits,
                          GError **error)
{
    const uint64_t all = UINT64_MAX >> (64 - 8 * width);
    const int64_t most = (int64_t)(is_signed ? all / 2 : all);
    const int64_t least = is_signed ? -most - 1 : 0;
    Number number = {0};
    const bool read = number_parse(typed, &number, NULL) && number.is_whole &&
                      (number.is_bits ? (uint64_t)number.whole <= all
                                      : number.whole >= least && number.whole <= most);
    *bits = (uint64_t)number.whole & all;
    return read ||
           refuse(error, "expected a whole number from %" PRId64 " to %" PRId64 ", found '%s'",
                  least, most, typed);
}

static bool read_real(const char *typed, char type, uint64_t *bits, GError **error)
{
    Number number;
    if (!number_parse(typed, &number, NULL))
        return refuse(error, "expected a number, found '%s'", typed);
    const double wide = number.real;
    const bool overflows = isinf(wide) && !strpbrk(typed, "Ii");
    const float narrow = (float)wide;
    if (overflows || (type == 'F' && isinf(narrow) && !isinf(wide)))
        return refuse(error, "%s is too large for a %s", typed, signature_primitive((uint8_t)type));
    *bits = real_bits(wide, type == 'F');
    return true;
}

static void set_numeric_entry(Draft *draft, const Node *entry, Tag tag, const char *typed)
{
    const uint32_t width = entry->length - 1;
    uint64_t bits = 0;
    if (tag == TAG_INTEGER || tag == TAG_LONG)
        literal_read_integer(typed, width, true, &bits, &draft->error);
    else
        read_real(typed, tag == TAG_FLOAT ? 'F' : 'D', &bits, &draft->error);
    g_autoptr(GString) bytes = g_string_new(NULL);
    put_number(bytes, tag, 1);
    put_number(bytes, bits, width);
    draft_replace(draft, entry, slice_of_string(bytes));
}

void literal_set_constant(Draft *draft, uint32_t index, const char *typed)
{
    const ClassFile *const cls = draft->cls;
    const Node *const entry = link_pool_entry(cls, index);
    const Tag tag = pool_tag(cls, index);
    g_autoptr(GString) text = g_string_new(NULL);
    mutf8_encode(text, slice_of(typed));
    if ((tag == TAG_UTF8 || tag == TAG_STRING) && pool_text(cls, index).data)
        switches_relabel(draft, index, pool_text(cls, index), slice_of_string(text));
    if (tag == TAG_UTF8) {
        draft_set_utf8(draft, entry, slice_of_string(text));
    } else if (tag == TAG_STRING && pool_text(cls, index).data) {
        draft_retext(draft, node_nth(cls, entry, 1), slice_of_string(text));
    } else if (TAG_BIT(tag) & TAGS_NUMBER) {
        set_numeric_entry(draft, entry, tag, typed);
    } else if (tag == TAG_NONE) {
        refuse(&draft->error, "the pool has no entry #%u", index);
    } else {
        refuse(&draft->error, "#%u is of kind %s; only a Utf8, a String or a number can be set",
               index, TAGS[tag].name);
    }
}

const Flag *literal_find_flag(FlagSet set, const char *word)
{
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if ((flag->sets & set) &&
            (g_strcmp0(word, flag->keyword) == 0 || !g_ascii_strcasecmp(word, flag->name) ||
             !g_ascii_strcasecmp(word, flag->name + strlen("ACC_"))))
            return flag;
    }
    return NULL;
}

bool literal_read_flags(const ClassFile *cls, FlagSet set, const char *typed, uint16_t *flags,
                        GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(typed, ", ", -1);
    uint16_t added = 0;
    for (char **word = words; *word; word++) {
        if (!**word)
            continue;
        const char *const name = *word + (**word == '+' || **word == '-');
        const Flag *const flag = literal_find_flag(set, name);
        if (!flag || flag != flag_find(cls, set, flag->bit))
            return refuse(error, "'%s' is not a modifier of a %s", name,
                          set == FLAGS_FIELD    ? "field"
                          : set == FLAGS_METHOD ? "method"
                          : set == FLAGS_CLASS  ? "top-level class"
                                                : "structure of this kind");
        if (**word == '-') {
            *flags &= (uint16_t)~flag->bit;
            continue;
        }
        added |= flag->bit;
        *flags = (uint16_t)((flag->bit & ACCESS ? *flags & ~ACCESS : *flags) | flag->bit);
    }
    added &= ACCESS;
    return (added & (added - 1)) == 0 ||
           refuse(error, "only one of public, protected and private can be set");
}

bool literal_check_member_flags(const ClassFile *cls, Slice method, uint16_t flags, GError **error)
{
    const char *const fault =
        method.data ? format_method_flags(cls, method, flags) : format_field_flags(cls, flags);
    return !fault || refuse(error, "%s", fault);
}
