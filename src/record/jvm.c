/* Starts the JVM, and answers agent/Agent.java as classes load. They meet in a temporary folder. */
#include "record/record.h"

#include "base/child.h"
#include "base/error.h"
#include "base/temporary.h"
#include "classfile/mutf8.h"
#include "classfile/names.h"
#include "classfile/version.h"
#include "input/class_files.h"
#include "input/jdk.h"
#include "record/classes.h"
#include "record/store.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

static const uint8_t AGENT[] = {
#include "record/agent/jar.def"
};

enum {
    LOG_BYTES_A_STEP = 64,
    LOG_SPARE_BYTES = 32 << 20,
    QUESTION_HEAD = 6, /* its number, and the length of the name */
    PATIENCE_MS = 10,  /* classes load in bursts, so the next question is worth waiting for */
    TURN_MS = 100,
};

typedef struct {
    Loader *loader;
    const SummaryMember *method;
    const RunOptions *options;
    Recording *run;
    Temporary *folder;
    int questions, answers;
    GString *unread;
} Session;

static char *path_in(const Session *session, const char *name)
{
    return g_build_filename(temporary_path(session->folder), name, NULL);
}

/* Open at both ends, so that neither side waits for the other. */
static int open_pipe(const Session *session, const char *name)
{
    g_autofree char *path = path_in(session, name);
    return mkfifo(path, S_IRUSR | S_IWUSR) == 0 ? open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC) : -1;
}

static bool answer(Session *session, uint8_t number, Slice name)
{
    g_autoptr(GBytes) copy = classes_serve(session->run, session->loader, session->method, name);
    const uint8_t reply[] = {number, copy && temporary_write(session->folder, "class", copy, NULL)};
    return write(session->answers, reply, sizeof reply) == sizeof reply;
}

static bool serve(void *data)
{
    Session *const session = data;
    const int64_t end = g_get_monotonic_time() + TURN_MS * G_TIME_SPAN_MILLISECOND;
    GString *const unread = session->unread;
    while (g_get_monotonic_time() < end &&
           poll(&(struct pollfd){session->questions, POLLIN}, 1, PATIENCE_MS) > 0) {
        char part[PIPE_BUF];
        const ssize_t got = read(session->questions, part, sizeof part);
        g_string_append_len(unread, part, MAX(got, 0));
        const uint8_t *const head = (const uint8_t *)unread->str;
        while (unread->len >= QUESTION_HEAD &&
               unread->len - QUESTION_HEAD >= (size_t)read_u2(head + 4)) {
            const Slice name = {head + QUESTION_HEAD, read_u2(head + 4)};
            if (!answer(session, head[3], name))
                return false;
            g_string_erase(unread, 0, QUESTION_HEAD + (gssize)name.length);
        }
    }
    return true;
}

static bool write_files(const Session *session, const RunRequest *request, GError **error)
{
    const RunOptions *const options = session->options;
    const uint32_t steps = options->step_limit ? options->step_limit : RUN_STEP_LIMIT;
    const Slice platform = classes_platform_name(request->method);
    GString *const call = g_string_new(NULL);
    put_number(call, (uint64_t)steps * LOG_BYTES_A_STEP + LOG_SPARE_BYTES, 8);
    put_number(call, steps, 4);
    put_number(call, platform.length, 2);
    put_slice(call, platform);
    put_number(call, slice_is(member_name(request->method), "main"), 1);
    put_slice(call, slice_of_string(request->encoded));
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(call);
    g_autoptr(GBytes) agent = g_bytes_new_static(AGENT, sizeof AGENT);
    return temporary_write(session->folder, "call", bytes, error) &&
           temporary_write(session->folder, "agent.jar", agent, error) &&
           (!options->input || temporary_write(session->folder, "input", options->input, error));
}

/* A class may have been opened from above or below the folder that its package starts in. */
static void add_own_root(GString *path, const Summary *owner)
{
    const Container *const container = owner->entry->container;
    if (!container->path || container->kind > CONTAINER_DIRECTORY)
        return;
    g_autofree char *file = g_build_filename(
        container->path, container->kind == CONTAINER_FILE ? NULL : owner->entry->name, NULL);
    g_autofree char *whole = g_canonicalize_filename(file, NULL);
    g_autoptr(GString) ending = g_string_new("/");
    mutf8_decode(ending, owner->name);
    if (g_str_has_suffix(whole, g_string_append(ending, ".class")->str)) {
        whole[strlen(whole) - ending->len + 1] = '\0';
        class_files_add_element(path, whole);
    }
}

G_GNUC_PRINTF(2, 3) static void add_word(GPtrArray *words, const char *format, ...)
{
    FORMAT_ARGUMENTS(word, format);
    g_ptr_array_add(words, g_steal_pointer(&word));
}

static void add_module_words(GPtrArray *words, const Inputs *inputs, const Summary *owner)
{
    g_autofree char *package = name_dotted(name_package(owner->name));
    if (owner->module.data)
        add_word(words, "--add-opens=%.*s/%s=ALL-UNNAMED", SLICE_ARGS(owner->module), package);
    for (const char *const *one = inputs_add_exports(inputs); *one; one++)
        add_word(words, "--add-opens=%s", *one);
    for (const char *const *one = inputs_add_modules(inputs); *one; one++)
        add_word(words, "--add-modules=%s", *one);
}

static bool add_words(const Session *session, GPtrArray *words, GError **error)
{
    Inputs *const inputs = loader_inputs(session->loader);
    const Summary *const owner = member_owner(session->method);
    const char *const folder = temporary_path(session->folder);
    g_autoptr(GString) path = g_string_new(NULL);
    if (!class_files_lay_out(path, session->folder, inputs, CLASSES_AS_STORED, error))
        return false;
    add_own_root(path, owner);
    /* A frame with probes may be ten times as large as one that the JVM has compiled. */
    static const char *const FIXED[] = {"-XX:+IgnoreUnrecognizedVMOptions",
                                        "-XX:-UsePerfData",
                                        "-XX:-CreateCoredumpOnCrash",
                                        "-XX:+UseSerialGC",
                                        "-Xss16m",
                                        "-cp"};
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED); i++)
        add_word(words, "%s", FIXED[i]);
    add_word(words, "%s", path->len > 0 ? path->str : folder);
    add_word(words, "-XX:ErrorFile=%s/crash", folder);
    add_word(words, "-Xbootclasspath/a:%s/agent.jar", folder);
    add_word(words, "-javaagent:%s/agent.jar=%s", folder, folder);
    if (version_is_preview(owner->major, owner->minor))
        add_word(words, "--enable-preview");
    if (inputs_jdk(inputs, NULL)->release >= FIRST_MODULAR_RELEASE)
        add_module_words(words, inputs, owner);
    add_word(words, "classview.Launcher");
    g_ptr_array_add(words, NULL);
    return true;
}

char *run_find_java(Inputs *inputs, GError **error)
{
    const Jdk *const jdk = inputs_jdk(inputs, error);
    g_autofree char *java = jdk ? g_build_filename(jdk->home, "bin", "java", NULL) : NULL;
    if (java && g_file_test(java, G_FILE_TEST_IS_EXECUTABLE))
        return g_steal_pointer(&java);
    if (jdk)
        fail(error, FAIL_NOT_FOUND, "%s has no bin/java", jdk->home);
    g_prefix_error(error, "running needs a JVM: ");
    return NULL;
}

static bool take_result(const Session *session, ChildResult *result, GError **error)
{
    static const RunEnd ENDS[] = {[CHILD_EXITED] = END_EXITED,
                                  [CHILD_SIGNALLED] = END_CRASHED,
                                  [CHILD_CANCELLED] = END_CANCELLED,
                                  [CHILD_OUT_OF_TIME] = END_TIME_LIMIT,
                                  [CHILD_TOO_MUCH_OUTPUT] = END_OUTPUT_LIMIT};
    Recording *const run = session->run;
    g_autofree char *log = path_in(session, "log");
    if (result->end <= CHILD_SIGNALLED && !g_file_test(log, G_FILE_TEST_EXISTS))
        return fail(error, FAIL_IO, "the JVM did not start: %s",
                    g_strstrip(g_strdelimit(result->out->str, "\n", ' ')));
    put_slice(run->output, slice_of_string(result->out));
    bool has_end = false;
    if (!log_read(run, session->loader, session->method, log, &has_end, error))
        return false;
    run->status = result->status;
    g_autofree char *sign = path_in(session, "wanted-input");
    run->wanted_input = g_file_test(sign, G_FILE_TEST_EXISTS);
    run->left_threads |= has_end && run->end <= END_THREW && result->end > CHILD_SIGNALLED;
    run->end = has_end ? run->end : ENDS[result->end];
    return true;
}

static bool conduct(Session *session, const RunRequest *request, GPtrArray *words, GError **error)
{
    const unsigned seconds = session->options->time_limit_seconds;
    g_auto(ChildResult) result = {0};
    return write_files(session, request, error) && add_words(session, words, error) &&
           child_run(
               &(ChildOptions){(const char *const *)words->pdata,
                               .cancel = session->options->cancel,
                               .time_limit_ms = 1000 * (seconds ? seconds : RUN_TIME_LIMIT_SECONDS),
                               .output_limit = RUN_OUTPUT_LIMIT, .merges_streams = true,
                               .watch = serve, .user = session},
               &result, error) &&
           take_result(session, &result, error);
}

Recording *run_record(Loader *loader, const RunRequest *request, const RunOptions *options,
                      GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, run_find_java(loader_inputs(loader), error));
    g_autoptr(Temporary) folder = words->pdata[0] ? temporary_new_folder(error) : NULL;
    if (!folder)
        return NULL;
    g_autoptr(Recording) run = recording_new();
    g_autoptr(GString) unread = g_string_new(NULL);
    Session session = {loader, request->method, options, run, folder, .unread = unread};
    session.questions = open_pipe(&session, "questions");
    session.answers = open_pipe(&session, "answers");
    const bool is_done = session.questions >= 0 && session.answers >= 0
                             ? conduct(&session, request, words, error)
                             : fail_errno(error);
    if (session.questions >= 0)
        close(session.questions);
    if (session.answers >= 0)
        close(session.answers);
    return is_done ? g_steal_pointer(&run) : NULL;
}
