/* Files other than classes that name a member. */
#include "classfile/names.h"
#include "edit/names/files.h"
#include "edit/names/member_rename.h"
#include "edit/resources.h"

/* `owners` holds the dotted names of the renamed members' classes. The member counts as a whole
 * value, such as "start", >start< or "#start", or after its class. */
static bool names_member(const Pass *pass, GHashTable *owners, Slice text)
{
    const char *const property = ((const MemberRename *)pass->plan)->property;
    bool has_owner = false;
    bool has_member = false;
    uint8_t before = ' ';
    while (text.length > 0) {
        const Slice word = file_next_word(&text);
        const Slice last = slice_tail(word, '.');
        const bool is_value =
            strchr("\"'>", before) && text.length > 0 && strchr("\"'<", *text.data);
        if (last.length < word.length && slice_equal(last, pass->member) &&
            g_hash_table_contains(owners, &(Slice){word.data, word.length - last.length - 1}))
            return true;
        has_owner = has_owner || g_hash_table_contains(owners, &word);
        has_member |= (is_value || before == '#') &&
                      (slice_equal(word, pass->member) || (property && slice_is(word, property)));
        before = word.data[word.length - 1];
    }
    return has_owner && has_member;
}

bool descriptors_check_member(Pass *pass, GError **error)
{
    const GPtrArray *const members = ((const MemberRename *)pass->plan)->family->members;
    g_autoptr(GHashTable) owners = slice_table_new(g_free, NULL);
    for (guint i = 0; i < members->len; i++) {
        g_autofree char *dotted = name_dotted(member_owner(members->pdata[i])->name);
        g_hash_table_add(owners, slice_copy(slice_of(dotted)));
    }
    g_autoptr(GPtrArray) resources = resources_list(pass->inputs);
    for (guint i = 0; i < resources->len; i++) {
        const Entry *const entry = resources->pdata[i];
        g_autoptr(GBytes) bytes =
            file_kind(entry) == FILE_DESCRIPTOR ? file_read(entry, FILE_DESCRIPTOR) : NULL;
        if (bytes && names_member(pass, owners, slice_of_bytes(bytes)) &&
            !pass_doubt(pass, error,
                        "%s names the member and its class, and would have to be changed by hand",
                        entry->name))
            return false;
    }
    return true;
}
