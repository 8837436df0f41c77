/* Descriptors (JVMS 4.3) and generic signatures (4.7.9.1). */
#include "classfile/signature.h"
#include "support/structure.h"

typedef struct {
    Syntax syntax;
    const char *sound;     /* texts with spaces between them */
    const char *malformed; /* the same */
} Grammar;

static const Grammar grammars[] = {
    {SYNTAX_CLASS_NAME, "A a/b/C$D module-info [I [[La/B;", "a.B a//B a/ /a a;b [ [V [La/B"},
    {SYNTAX_FIELD_DESCRIPTOR, "B C D F I J S Z [[J La/B; La-b$<c>;",
     "V X II [ L; La La.B; TT; ()V"},
    {SYNTAX_RETURN_DESCRIPTOR, "V I [La/B;", "[V VV"},
    {SYNTAX_METHOD_DESCRIPTOR, "()V (IJ[[La/B;D)La/B;", "( () (V)V I ()VV ()V^LE; <T:LA;>()V"},
    {SYNTAX_FIELD_SIGNATURE, "TT; [TT; [I LA<*>; LA<+TT;-[ILB<TU;>;>.C<*>.D;",
     "T; TT LA<>; LA<V>; LA<+*>; LA<TT; LA.;"},
    {SYNTAX_CLASS_SIGNATURE, "LA; LA;LB<TT;>; <T:LA;>LA; <T::LI;:LJ;U:TT;>LA;",
     "<>LA; <T>LA; <T:LA;> I <:LA;>LA;"},
    {SYNTAX_METHOD_SIGNATURE, "()V <T:LA;>([TT;I)TT;^LE;^TX;", "()V^ ()V^I <T:LA;>V (V)V"},
};

static void check_texts(const char *list, Syntax syntax, bool expected)
{
    g_auto(GStrv) texts = g_strsplit(list, " ", -1);
    for (char **text = texts; *text; text++) {
        if (signature_walk(slice_of(*text), syntax, NULL, NULL, NULL) != expected)
            g_test_fail_printf("%s should be %s", *text, expected ? "accepted" : "refused");
    }
}

static void test_grammar(const void *data)
{
    const Grammar *grammar = data;
    check_texts(grammar->sound, grammar->syntax, true);
    check_texts(grammar->malformed, grammar->syntax, false);
    g_assert_false(signature_walk(slice_of(""), grammar->syntax, NULL, NULL, NULL));
}

static void test_a_fault_has_a_place(void)
{
    SyntaxError error = {0};
    g_assert_false(signature_walk(slice_of("(IQ)V"), SYNTAX_METHOD_DESCRIPTOR, NULL, NULL, &error));
    g_assert_cmpuint(error.position, ==, 2);
    g_assert_nonnull(error.expected);
}

static void test_splitting(void)
{
    Signature signature;
    g_assert_true(signature_split(slice_of("<K:LA;:LB;V::LC;>(J[LD<TK;>;)TV;^LE;"),
                                  SYNTAX_METHOD_SIGNATURE, &signature));
    Slice name;
    Slice bounds;
    Slice type;
    g_assert_true(signature_next_parameter(&signature.type_parameters, &name, &bounds));
    assert_slice(name, "K");
    g_assert_true(signature_next_type(&bounds, &type));
    assert_slice(type, "LA;");
    g_assert_true(signature_next_type(&bounds, &type));
    assert_slice(type, "LB;");
    g_assert_true(signature_next_parameter(&signature.type_parameters, &name, &bounds));
    assert_slice(name, "V");
    g_assert_false(signature_next_parameter(&signature.type_parameters, &name, &bounds));

    g_assert_true(signature_next_type(&signature.types, &type));
    g_assert_cmpuint(signature_slots(type), ==, 2);
    g_assert_true(signature_next_type(&signature.types, &type));
    assert_slice(type, "[LD<TK;>;");
    g_assert_false(signature_next_type(&signature.types, &type));
    assert_slice(signature.result, "TV;");
    g_assert_true(signature_next_type(&signature.throws, &type));
    assert_slice(type, "LE;");
}

static bool accepts_nesting(unsigned depth)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < depth; i++)
        g_string_append(text, "LA<");
    g_string_append(text, "TT;");
    for (unsigned i = 0; i < depth; i++)
        g_string_append(text, ">;");
    return signature_walk(slice_of(text->str), SYNTAX_FIELD_SIGNATURE, NULL, NULL, NULL);
}

static void test_nesting_is_limited(void)
{
    g_assert_true(accepts_nesting(CLASS_NESTING_LIMIT - 1));
    g_assert_false(accepts_nesting(13000));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(grammars); i++) {
        g_autofree char *path = g_strdup_printf("/signature/grammar/%zu", i);
        g_test_add_data_func(path, &grammars[i], test_grammar);
    }
    g_test_add_func("/signature/fault-has-a-place", test_a_fault_has_a_place);
    g_test_add_func("/signature/splitting", test_splitting);
    g_test_add_func("/signature/nesting-is-limited", test_nesting_is_limited);
    return g_test_run();
}
