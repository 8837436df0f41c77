/* Compiling texts against inputs that javac could not open by itself. */
#include "input/javac.h"
#include "input/entry.h"

static Compilation *compile(Inputs *inputs, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    g_autoptr(GError) error = NULL;
    const JavacRequest request = {inputs_jdk(inputs, NULL), &(JavacFile){"typed", bytes}, 1,
                                  .inputs = inputs};
    Compilation *const compilation = javac_compile(&request, &error);
    g_assert_no_error(error);
    return compilation;
}

static void test_classes_in_memory(void)
{
    g_autoptr(Inputs) none = inputs_new(&(InputOptions){0});
    g_autoptr(Compilation) first = compile(none, "package a.b; public class C { class D {} }");
    g_autoptr(Compilation) second = compile(none, "package a.b; public class C { static int n; }");
    g_assert_cmpuint(first->classes->len, ==, 2);
    g_assert_cmpstr(compilation_class(first, "a/b/C$D")->source->name, ==, "a/b/C.java");

    const char *const user = "package a.b;\nclass User {\n\tint f() { return /*😀*/ C.n; }\n}";
    g_autoptr(Inputs) inputs = inputs_new(&(InputOptions){0});
    g_assert_true(inputs_add_bytes(inputs, "x", compilation_class(first, "a/b/C")->bytes, NULL));
    g_autoptr(Compilation) refused = compile(inputs, user);
    g_assert_cmpuint(refused->errors->len, ==, 1);
    g_autofree char *text = javac_error_text(refused->errors->pdata[0]);
    g_assert_cmpstr(text, ==,
                    "typed:3:26: cannot find symbol; symbol: variable n; location: class C");

    entry_set_overlay(inputs_get(inputs, 0)->entry, compilation_class(second, "a/b/C")->bytes);
    g_autoptr(Compilation) taken = compile(inputs, user);
    g_assert_cmpuint(taken->classes->len, ==, 1);
    g_assert_nonnull(compilation_class(taken, "a/b/User"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/javac/classes-in-memory", test_classes_in_memory);
    return g_test_run();
}
