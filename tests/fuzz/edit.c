/* Every kind of edit, on a class or an archive. Nothing is written to disk. */
#include "edit/pass.h"
#include "fuzz/target.h"

/* The first class's name and one each of its fields, methods and strings, as a user types them. */
typedef struct {
    char *class, *field, *method, *string;
    uint32_t string_index;
} Words;

static char *member_of(const ClassFile *cls, FieldId table, size_t choice)
{
    const Nodes members = class_members(cls, table);
    Member member;
    if (members.count == 0 || !member_read(cls, &members.items[choice % members.count], &member) ||
        !member.name.data)
        return g_strdup("main");
    return slice_dup(member.name);
}

static Words words_of(const uint8_t *bytes, size_t size)
{
    g_autoptr(ClassFile) cls = class_open(bytes, (uint32_t)size);
    Words words = {g_strdup_printf("L%.*s;", SLICE_ARGS(class_name(cls).data ? class_name(cls)
                                                                             : slice_of("a/A"))),
                   member_of(cls, F_FIELDS, size), member_of(cls, F_METHODS, size / 2)};
    for (uint32_t i = 1, left = size % 4; i < cls->pool_readable && !words.string_index; i++) {
        if (pool_tag(cls, i) == TAG_STRING && left-- == 0)
            words.string_index = i;
    }
    words.string = g_strdup_printf("%.*s", SLICE_ARGS(pool_text(cls, words.string_index)));
    return words;
}

static bool discard(void *target G_GNUC_UNUSED, const void *bytes G_GNUC_UNUSED,
                    size_t size G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
    return true;
}

static void try_edit(Inputs *inputs, const InputOptions *options, Edit edit)
{
    const Input *const input = inputs_get(inputs, 0);
    g_auto(Rewrite) rewrite = {inputs,
                               input,
                               options,
                               .edits = &edit,
                               .count = 1,
                               .output = "",
                               .ignore_lookups = true,
                               .threads = 1,
                               .notes = g_ptr_array_new_with_free_func(g_free),
                               .names = slice_table_new(g_free, g_free)};
    g_autoptr(GHashTable) replacements = g_hash_table_new_full(NULL, NULL, NULL, replacement_free);
    g_autoptr(GError) error = NULL;
    if (!pass_run(&rewrite, &edit, inputs, replacements, &error))
        g_assert_nonnull(error);
    else if (input->container->kind == CONTAINER_ZIP)
        archive_write(input->container, replacements, discard, NULL, &error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    /* A JDK would only be slow to open. */
    const InputOptions options = {.class_path = "", .jdk = "/dev/null"};
    g_autoptr(Inputs) inputs = inputs_new(&options);
    g_autoptr(GBytes) content = g_bytes_new(bytes, size);
    if (!inputs_add_bytes(inputs, "input", content, NULL))
        return 0;
    const Words words = words_of(bytes, size);
    g_autofree char *set =
        g_strdup_printf("#%zu=7", words.string_index ? words.string_index : size % 64);
    g_autofree char *donor = g_strdup_printf("%s#%s", words.class, words.method);
    g_autofree char *package = g_strndup(words.class + 1, strcspn(words.class + 1, "/"));
    const Edit edits[] = {
        {EDIT_REPLACE_STRING, {words.string, "other"}},
        {EDIT_SET, {set}},
        {EDIT_FLAGS, {"+final"}},
        {EDIT_FLAGS, {"*=+public"}},
        {EDIT_SUPER, {"b.Base"}},
        {EDIT_ADD_INTERFACE, {"b.Face"}},
        {EDIT_REMOVE_INTERFACE, {"java.io.Serializable"}},
        {EDIT_RENAME_CLASS, {words.class, "b.Moved"}},
        {EDIT_RENAME_PACKAGE, {package, "b.moved"}},
        {EDIT_ADD_CLASS, {"b.Added"}},
        {EDIT_REMOVE_CLASS, {words.class}},
        {EDIT_RENAME_MEMBER, {words.field, "other"}},
        {EDIT_RENAME_MEMBER, {words.method, "other"}},
        {EDIT_ADD_FIELD, {"int added"}},
        {EDIT_REMOVE, {words.method}},
        {EDIT_COPY_METHOD, {donor}},
        {EDIT_HOOK, {"*=b.Trace#enter"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++)
        try_edit(inputs, &options, edits[i]);
    g_free(words.class);
    g_free(words.field);
    g_free(words.method);
    g_free(words.string);
    return 0;
}
