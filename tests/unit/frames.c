/* The expected frames follow JVMS 4.10 and the instructions' pages in chapter 6. */
#include "present/text/body.h"
#include "support/assembler.h"

typedef struct {
    GBytes *bytes;
    ClassFile *cls;
    Body *body;
} Sample;

static void sample_clear(Sample *sample)
{
    body_free(sample->body);
    class_free(sample->cls);
    g_bytes_unref(sample->bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, sample_clear)

static Sample sample_of(Spec spec)
{
    Sample sample = {assemble_method(spec)};
    gsize size = 0;
    const uint8_t *const data = g_bytes_get_data(sample.bytes, &size);
    sample.cls = class_open(data, (uint32_t)size);
    sample.body =
        body_new(sample.cls, class_members(sample.cls, F_METHODS).items, FRAMES_WITH_STACK_MAPS);
    return sample;
}

typedef enum { STACK, ORIGINS, LOCALS } Part;

static void expect(const Sample *sample, uint32_t pc, Part part, const char *expected)
{
    const Body *const body = sample->body;
    const Frame *const frame = frames_before(body->frames, graph_index(body->graph, pc));
    g_autoptr(GString) out = g_string_new(frame ? "" : "none");
    Text text = text_on(out, TEXT_PLAIN);
    const uint32_t count = !frame ? 0 : part == LOCALS ? frame->local_count : frame->depth;
    for (uint32_t i = 0; i < count; i++) {
        const Value *const value = part == LOCALS ? &frame->locals[i] : &frame->stack[i];
        if (part == LOCALS && !local_is_live(value))
            continue;
        text_add(&text, out->len > 0 ? ", " : "");
        if (part == LOCALS)
            text_printf(&text, "%u:", i);
        if (part == ORIGINS)
            text_origins(&text, body, value);
        else
            text_value(&text, body->cls, value);
    }
    g_assert_cmpstr(out->str, ==, expected);
}

static Sample sound(Spec spec)
{
    const Sample sample = sample_of(spec);
    g_assert_null(frames_refusal(sample.body->frames));

    return sample;
}

/* Runs the code and then a return, and looks at the stack before that. */
static void expect_result(const char *code, Part part, const char *expected)
{
    g_autofree char *whole = g_strconcat(code, " b1", NULL);
    g_auto(Sample) sample = sound((Spec){whole});
    expect(&sample, sample.body->graph->length - 1, part, expected);
}

/* 03 pushes an int and 09 a long; each value is known by the pc that pushed it. */
static void test_every_shuffle(void)
{
    static const char *const CASES[][2] = {
        {"03 03 57", "@0"},
        {"03 03 03 58", "@0"},
        {"03 09 58", "@0"},
        {"03 59", "@0, @0"},
        {"03 03 5a", "@1, @0, @1"},
        {"03 03 03 5b", "@2, @0, @1, @2"},
        {"09 03 5b", "@1, @0, @1"},
        {"03 03 5c", "@0, @1, @0, @1"},
        {"09 5c", "@0, @0"},
        {"03 03 03 5d", "@1, @2, @0, @1, @2"},
        {"03 09 5d", "@1, @0, @1"},
        {"03 03 03 03 5e", "@2, @3, @0, @1, @2, @3"},
        {"03 03 09 5e", "@2, @0, @1, @2"},
        {"09 03 03 5e", "@1, @2, @0, @1, @2"},
        {"09 09 5e", "@1, @0, @1"},
        {"03 03 5f", "@1, @0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        expect_result(CASES[i][0], ORIGINS, CASES[i][1]);
}

static void test_constants(void)
{
    static const char *const CASES[][2] = {
        {"02 0a 0d 0f 01", "int = -1, long = 1, float = 2.0, double = 1.0, null"},
        {"13 string:hi 14 double:2.5", "String = \"hi\", double = 2.5"},
        {"10 07 3b 84 00 fd 1a", "int = 4"},
        {"13 int:2147483647 04 60", "int = -2147483648"},
        {"13 int:-2147483648 02 6c", "int = -2147483648"},
        {"14 long:-9223372036854775808 02 85 71", "long = 0"},
        {"10 f9 05 6c 10 f9 05 70", "int = -3, int = -1"},
        {"04 03 6c", "int"},
        {"02 10 1c 7c 10 f0 05 7a 04 10 21 78", "int = 15, int = -4, int = 2"},
        {"02 85 10 3c 7d", "long = 15"},
        {"11 0180 91 02 92 13 int:98304 93", "int = -128, int = 65535, int = -32768"},
        {"09 0a 94 08 06 7e 08 06 80 08 06 82 08 74",
         "int = -1, int = 1, int = 7, int = 6, int = -5"},
        {"0c 0c 62 04 86", "float, float"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        expect_result(CASES[i][0], STACK, CASES[i][1]);
}

static void test_arrays(void)
{
    expect_result("04 bc 0a 04 bd 'class:[I' 04 04 c5 'class:[[[LB;' 02 03 32", STACK,
                  "int[], int[][], B[][]");
}

static void test_a_store_breaks_a_long(void)
{
    g_auto(Sample) sample = sound((Spec){"09 3f 03 3c 09 3f b1"});
    expect(&sample, 4, LOCALS, "1:int = 0");
    expect(&sample, 6, LOCALS, "0:long = 0");
}

static void test_paths_meet(void)
{
    static const char *const CASES[][3] = {
        {"10 01", "10 01", "int = 1"},
        {"10 01", "10 02", "int"},
        {"01 00", "12 byte:string:x", "String"},
        {"2b 00", "2c 00", "Object[]"},
        {"2b 00", "2d 00", "Object"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *code =
            g_strdup_printf("1a 99 0008 %s a7 0005 %s b1", CASES[i][0], CASES[i][1]);
        g_auto(Sample) sample = sound((Spec){code, .method = "0009 utf8:f 'utf8:(I[LB;[[I[I)V'"});
        expect(&sample, 11, STACK, CASES[i][2]);
        expect(&sample, 11, ORIGINS, "@4|9");
    }
}

static void test_a_loop_forgets_its_counter(void)
{
    g_auto(Sample) sample = sound((Spec){"03 3b 08 3c 84 00 01 1a 9a fffc b1"});
    expect(&sample, 4, LOCALS, "0:int, 1:int = 5");
    const LoopInfo *const loops = sample.body->loops;
    g_assert_cmpuint(loops[1].last, ==, 1);
    g_assert_cmpuint(loops[0].depth * 100 + loops[1].depth * 10 + loops[2].depth, ==, 10);
}

static void test_a_jump_back_need_not_loop(void)
{
    g_auto(Sample) sample = sound((Spec){"a7 0004 b1 a7 ffff"});
    g_assert_cmpuint(sample.body->loops[1].last, ==, GRAPH_NONE);
}

static void test_construction(void)
{
    g_auto(Sample) sample =
        sound((Spec){"bb class:B 59 4c bb class:B 2b b7 'method:B:<init>:()V' 2a 03 b5 field:A:x:I "
                     "2a b7 'method:java/lang/Object:<init>:()V' b1",
                     .method = "0001 'utf8:<init>' 'utf8:()V'"});
    expect(&sample, 9, LOCALS, "0:uninitializedThis, 1:uninitialized B");
    expect(&sample, 12, STACK, "B, uninitialized B");
    expect(&sample, 21, LOCALS, "0:A, 1:B");
}

/* A handler sees the locals before each instruction of its range, not after the last. */
static void test_handlers(void)
{
    g_auto(Sample) sample = sound((Spec){"03 3b 03 3c 04 3b 0b 44 b1 bf bf",
                                         "0002 0004 0008 0009 class:E 0004 0009 000a 0000"});
    expect(&sample, 9, STACK, "E");
    expect(&sample, 9, ORIGINS, "@catch");
    expect(&sample, 9, LOCALS, "0:int, 1:int = 0");
    expect(&sample, 10, STACK, "Throwable");
    expect(&sample, 10, LOCALS, "0:int");
}

/* Local 0 is an int at one call and a float at the other; the inner subroutine writes local 3. */
static void test_subroutines(void)
{
    g_auto(Sample) sample = sound((Spec){"03 3b a8 000b 1a 86 43 a8 0005 22 b1 "
                                         "4c a8 0005 a9 01 "
                                         "4d 08 3e a9 02"});
    expect(&sample, 5, LOCALS, "0:int = 0, 1:returnAddress, 2:returnAddress, 3:int = 5");
    expect(&sample, 11, LOCALS, "0:float, 1:returnAddress, 2:returnAddress, 3:int = 5");
    expect(&sample, 13, STACK, "returnAddress");
    expect(&sample, 13, ORIGINS, "@2|8");
}

static void test_unreachable(void)
{
    g_auto(Sample) sample = sound((Spec){"a7 0005 60 60 b1"});
    expect(&sample, 3, STACK, "none");
    expect(&sample, 5, STACK, "");
    expect(&sample, 4, STACK, "none");
    g_assert_cmpstr(body_why_no_frame(sample.body, 1), ==, "unreachable");
}

static void test_stack_maps_name_classes(void)
{
    g_auto(Sample) sample = sound((Spec){"13 string:x 4b 03 3c a7 0003 b1",
                                         .maps = "0001 fc 0009 07 class:java/lang/CharSequence"});
    expect(&sample, 9, LOCALS, "0:CharSequence = \"x\"");
}

static void test_early_larval_frame(void)
{
    g_auto(Sample) sample =
        sound((Spec){"01 4c a7 0003 2a b7 'method:java/lang/Object:<init>:()V' b1",
                     .maps = "0001 f6 0001 nat:x:I fc 0005 07 class:B",
                     .method = "0001 'utf8:<init>' 'utf8:()V'", .version = "ffff u2:72"});
    expect(&sample, 5, LOCALS, "0:uninitializedThis, 1:B = null");
}

static void test_seeking_in_a_long_block(void)
{
    g_autoptr(GString) code = g_string_new("03 ");
    for (uint32_t i = 0; i < 2000; i++)
        g_string_append(code, "04 60 ");
    g_auto(Sample) sample = sound((Spec){g_string_append(code, "b1")->str});
    expect(&sample, 4001, STACK, "int = 2000");
    expect(&sample, 1025, STACK, "int = 512");
    expect(&sample, 1024, STACK, "int = 511, int = 1");
    Effect effect;
    g_assert_cmpuint(frames_after(sample.body->frames, 1024, &effect)->depth, ==, 1);
    g_assert_cmpuint(effect.popped * 10 + effect.pushed, ==, 21);
}

/* Each jump leads back to the one before it; each call is to the one subroutine. */
static void test_long_chains_are_within_the_limits(void)
{
    g_auto(Sample) jumps = sound((Spec){"c8 u4:60006 b1 a7ffff a7fffd*20000"});
    expect(&jumps, 5, STACK, "");
    g_autoptr(GString) code = g_string_new("a7 0006 4b a9 00 ");
    for (uint32_t i = 1; i <= 10000; i++)
        g_string_append_printf(code, "a8 u2:%u ", 65536 - 3 * i);
    g_auto(Sample) calls = sound((Spec){g_string_append(code, "b1")->str});
    expect(&calls, 30006, LOCALS, "0:returnAddress");
}

static void test_limits(void)
{
    g_autoptr(GString) jumps = g_string_new(NULL);
    g_autoptr(GString) handlers = g_string_new("u2:2000 ");
    for (uint32_t i = 0; i < 2000; i++) {
        g_string_append(jumps, "a7 0003 ");
        g_string_append(handlers, "0000 u2:6000 0000 0000 ");
    }
    g_autofree char *plain = g_strconcat(jumps->str, "b1", NULL);
    g_autofree char *far = g_strconcat(jumps->str, "03 c4 36 fffe b1", NULL);
    g_auto(Sample) roomy = sound((Spec){plain, .sizes = "ffff ffff"});
    g_auto(Sample) wide = sample_of((Spec){far, .sizes = "ffff ffff"});
    g_auto(Sample) covered = sample_of((Spec){plain, handlers->str});
    g_assert_true(g_str_has_prefix(frames_refusal(wide.body->frames), "past the limit of "));
    g_assert_true(g_str_has_prefix(frames_refusal(covered.body->frames), "past the limit of "));
    expect(&roomy, 6000, STACK, "");
    expect(&wide, 0, STACK, "none");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/frames/every-shuffle", test_every_shuffle);
    g_test_add_func("/frames/constants", test_constants);
    g_test_add_func("/frames/arrays", test_arrays);
    g_test_add_func("/frames/a-store-breaks-a-long", test_a_store_breaks_a_long);
    g_test_add_func("/frames/paths-meet", test_paths_meet);
    g_test_add_func("/frames/a-loop-forgets-its-counter", test_a_loop_forgets_its_counter);
    g_test_add_func("/frames/a-jump-back-need-not-loop", test_a_jump_back_need_not_loop);
    g_test_add_func("/frames/construction", test_construction);
    g_test_add_func("/frames/handlers", test_handlers);
    g_test_add_func("/frames/subroutines", test_subroutines);
    g_test_add_func("/frames/unreachable", test_unreachable);
    g_test_add_func("/frames/stack-maps-name-classes", test_stack_maps_name_classes);
    g_test_add_func("/frames/early-larval-frame", test_early_larval_frame);
    g_test_add_func("/frames/seeking-in-a-long-block", test_seeking_in_a_long_block);
    g_test_add_func("/frames/long-chains", test_long_chains_are_within_the_limits);
    g_test_add_func("/frames/limits", test_limits);
    return g_test_run();
}
