#include "ui/terminal/terminal.h"

#include "base/error.h"

#include <curses.h>
#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MS = 25 };

/* Asked for directly, as terminfo offers only the old protocol under tmux and screen. */
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"
/* Has pasted text marked as such. */
#define BRACKETS_ON "\033[?2004h"
#define BRACKETS_OFF "\033[?2004l"

static const int FATAL_SIGNALS[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM, SIGPIPE,
                                    SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT,
                                    SIGSEGV, SIGBUS,  SIGFPE,  SIGILL,  SIGTRAP};

struct Terminal {
    SCREEN *screen;
    FILE *keys;
    int descriptor;
    const char *reports_on, *reports_off; /* of the mouse and of pastes */
    struct termios modes;
    char *farewell; /* what endwin would send, ready for a signal handler */
    struct sigaction before[G_N_ELEMENTS(FATAL_SIGNALS)];
    struct sigaction curses_stop;
};

/* A signal handler has no other way to reach it. */
static const Terminal *open_terminal;

static void transmit(const char *sequence)
{
    for (size_t left = strlen(sequence); left > 0;) {
        const ssize_t written = write(STDOUT_FILENO, sequence, left);
        if (written <= 0)
            return;
        sequence += written;
        left -= (size_t)written;
    }
}

static void restore_signals(const Terminal *terminal)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++)
        sigaction(FATAL_SIGNALS[i], &terminal->before[i], NULL);
}

static void on_fatal_signal(int number)
{
    transmit(open_terminal->farewell);
    tcsetattr(open_terminal->descriptor, TCSAFLUSH, &open_terminal->modes);
    restore_signals(open_terminal);
    raise(number);
}

/* ncurses looks after the screen, but knows nothing of those reports. */
static void on_stop(int number)
{
    const int saved = errno;
    struct sigaction ours;
    sigaction(SIGTSTP, NULL, &ours);
    transmit(open_terminal->reports_off);
    open_terminal->curses_stop.sa_handler(number);
    transmit(open_terminal->reports_on);
    sigaction(SIGTSTP, &ours, NULL);
    /* The window may have been resized meanwhile. */
    raise(SIGWINCH);
    errno = saved;
}

static const char *capability(const char *name)
{
    const char *const sequence = tigetstr(name);
    return sequence && !strstr(sequence, "$<") ? sequence : "";
}

static void catch_signals(Terminal *terminal)
{
    terminal->farewell = g_strconcat(terminal->reports_off, capability("sgr0"), capability("cnorm"),
                                     capability("rmkx"), capability("rmcup"), NULL);
    open_terminal = terminal;
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++) {
        if (terminal->before[i].sa_handler != SIG_IGN)
            sigaction(FATAL_SIGNALS[i], &(struct sigaction){.sa_handler = on_fatal_signal}, NULL);
    }
    sigaction(SIGTSTP, NULL, &terminal->curses_stop);
    if (terminal->curses_stop.sa_handler != SIG_IGN && terminal->curses_stop.sa_handler != SIG_DFL)
        sigaction(SIGTSTP, &(struct sigaction){.sa_handler = on_stop, .sa_flags = SA_RESTART},
                  NULL);
}

static bool start_curses(Terminal *terminal, GError **error)
{
    terminal->screen = newterm(NULL, stdout, terminal->keys);
    if (terminal->screen && tigetstr("cup"))
        return true;
    const char *const type = g_getenv("TERM");
    return fail(error, FAIL_UNSUPPORTED,
                "the explorer cannot draw on a terminal of type \"%s\": set TERM, for example to "
                "xterm-256color, or use classview dump",
                type ? type : "");
}

Terminal *terminal_open(bool mouse, GError **error)
{
    FILE *const keys = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
    if (!keys) {
        fail(error, FAIL_IO, "the explorer has no terminal to read keys from: %s",
             g_strerror(errno));
        return NULL;
    }
    Terminal *const terminal = g_new0(Terminal, 1);
    terminal->keys = keys;
    terminal->descriptor = fileno(keys);
    tcgetattr(terminal->descriptor, &terminal->modes);
    for (size_t i = 0; i < G_N_ELEMENTS(FATAL_SIGNALS); i++)
        sigaction(FATAL_SIGNALS[i], NULL, &terminal->before[i]);
    setlocale(LC_CTYPE, "");
    if (!start_curses(terminal, error)) {
        terminal_close(terminal);
        return NULL;
    }
    terminal->reports_on = mouse ? MOUSE_ON BRACKETS_ON : BRACKETS_ON;
    terminal->reports_off = mouse ? MOUSE_OFF BRACKETS_OFF : BRACKETS_OFF;
    catch_signals(terminal);
    raw();
    noecho();
    nonl();
    keypad(stdscr, TRUE);
    keyok(KEY_MOUSE, FALSE);
    nodelay(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY_MS);
    /* Until it has been ended once, ncurses writes after every cursor move: a hundred packets a
     * frame. */
    endwin();
    refresh();
    transmit(terminal->reports_on);
    return terminal;
}

void terminal_close(Terminal *terminal)
{
    transmit(terminal->reports_off ? terminal->reports_off : "");
    if (terminal->screen) {
        endwin();
        delscreen(terminal->screen);
    }
    restore_signals(terminal);
    signal(SIGTSTP, SIG_DFL);
    if (terminal->keys != stdin)
        fclose(terminal->keys);
    g_free(terminal->farewell);
    g_free(terminal);
}

int terminal_descriptor(const Terminal *terminal)
{
    return terminal->descriptor;
}

void terminal_resize(const Terminal *terminal)
{
    struct winsize size;
    if (ioctl(terminal->descriptor, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, TRUE);
}

void terminal_suspend(void)
{
    kill(0, SIGTSTP);
}

static void overlook(int number G_GNUC_UNUSED)
{
}

bool terminal_lend(const Terminal *terminal, const char *command, const char *const *arguments,
                   GError **error)
{
    /* The keys that send these are then meant for the command. */
    static const int SIGNALS[] = {SIGINT, SIGQUIT, SIGTSTP};
    struct sigaction ours[G_N_ELEMENTS(SIGNALS)];
    g_autofree char *script = g_strconcat(command, " \"$@\"", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "/bin/sh", "-c", script, "sh", NULL);
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    transmit(terminal->reports_off);
    endwin();
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i],
                  &(struct sigaction){.sa_handler = SIGNALS[i] == SIGTSTP ? SIG_DFL : overlook},
                  &ours[i]);
    GPid child = 0;
    int status = 0;
    const bool has_started =
        g_spawn_async_with_fds(NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                               terminal->descriptor, -1, -1, error);
    while (has_started && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++)
        sigaction(SIGNALS[i], &ours[i], NULL);
    refresh();
    transmit(terminal->reports_on);
    terminal_resize(terminal);
    return has_started && g_spawn_check_wait_status(status, error);
}

void terminal_copy(const char *text, size_t length)
{
    g_autofree char *encoded = g_base64_encode((const guchar *)text, length);
    g_autofree char *sequence = g_strconcat("\033]52;c;", encoded, "\a", NULL);
    transmit(sequence);
}
