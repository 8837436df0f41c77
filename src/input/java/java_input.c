/* The .java files among the inputs. */
#include "base/error.h"
#include "input/entry.h"
#include "input/inputs_private.h"
#include "input/java/java_container.h"

/* Another input counts as a library, if it is one that javac can open. */
static void add_library(GString *class_path, const char *typed)
{
    const bool is_library =
        strchr(typed, '*') || g_file_test(typed, G_FILE_TEST_IS_DIR) ||
        (g_str_has_suffix(typed, ".jar") && g_file_test(typed, G_FILE_TEST_IS_REGULAR));
    g_autoptr(GPtrArray) files = is_library ? inputs_expand(typed, NULL) : NULL;
    for (unsigned i = 0; files && i < files->len; i++)
        g_string_append_printf(class_path, "%s%s", class_path->len ? ":" : "",
                               (char *)files->pdata[i]);
}

void inputs_compile(Inputs *inputs, const char *const *spellings)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *typed = spellings; *typed; typed++) {
        g_autofree char *file = java_build_file_in(*typed);
        if (file && !g_ptr_array_find_with_equal_func(files, file, g_str_equal, NULL))
            g_ptr_array_add(files, g_steal_pointer(&file));
    }
    if (files->len == 0)
        return;
    g_ptr_array_add(files, NULL);
    g_autoptr(GString) class_path = g_string_new(NULL);
    for (const char *const *typed = spellings; *typed; typed++)
        add_library(class_path, *typed);
    if (inputs->class_path_text)
        g_string_append_printf(class_path, "%s%s", class_path->len ? ":" : "",
                               inputs->class_path_text);
    const InputOptions options = {class_path->str, inputs->jdk_directory, inputs->release,
                                  .add_exports = inputs_add_exports(inputs)};
    java_build_unref(inputs->build);
    inputs->build = java_build_new((const char *const *)files->pdata, &options);
}

JavaBuild *inputs_build(const Inputs *inputs)
{
    return inputs->build;
}

static bool fail_with_first(const GPtrArray *errors, GError **error)
{
    g_autofree char *first = javac_error_text(errors->pdata[0]);
    return errors->len == 1
               ? fail(error, FAIL_FORMAT, "%s", first)
               : fail(error, FAIL_FORMAT, "%s (the first of %u errors)", first, errors->len);
}

bool locate_compiled(Inputs *inputs, const char *file, Input *input, GError **error)
{
    if (!inputs->build || !java_build_has_file(inputs->build, file))
        inputs_compile(inputs, (const char *const[]){file, NULL});
    if (!inputs->build)
        return fail(error, FAIL_NOT_FOUND, "%s: no such file", file);
    const GPtrArray *const errors = java_build_errors(inputs->build);
    if (errors->len > 0 && !inputs->takes_mistakes)
        return fail_with_first(errors, error);
    const char *const rest = input->typed + strlen(file);
    const char *const path = *rest && errors->len == 0 ? rest + strlen("!/") : "";
    Container *const container = java_container_open(inputs->build, file, error);
    if (!locate_in_container(inputs, container, path, input, error))
        return false;
    /* So that it is treated as its class file would be. */
    if (container->count == 1)
        input->entry = container->entries;
    return true;
}
