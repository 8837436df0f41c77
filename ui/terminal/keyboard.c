#include "ui/terminal/keyboard.h"

#include <curses.h>
#include <errno.h>

enum { FUNCTION_KEYS = 12, PARAMETERS = 3, PASTE_START = 200, LONGEST_PASTE = 8 << 20 };

/* A slow line may stall in the middle of a report or a paste, whose rest must not become keys. */
enum { REPORT_PATIENCE_MS = 1000, PASTE_PATIENCE_MS = 5000 };

static const struct {
    Key key;
    const char *name;
    int curses;
    char final;     /* of its usual control sequence, for terminals that terminfo gets wrong */
    uint8_t number; /* before a final ~ */
} NAMED[] = {
    {K_UP, "Up", KEY_UP, 'A', 0},
    {K_DOWN, "Down", KEY_DOWN, 'B', 0},
    {K_LEFT, "Left", KEY_LEFT, 'D', 0},
    {K_RIGHT, "Right", KEY_RIGHT, 'C', 0},
    {K_HOME, "Home", KEY_HOME, 'H', 1},
    {K_END, "End", KEY_END, 'F', 4},
    {K_PAGE_UP, "PgUp", KEY_PPAGE, 0, 5},
    {K_PAGE_DOWN, "PgDn", KEY_NPAGE, 0, 6},
    {K_DELETE, "Delete", KEY_DC, 0, 3},
    {K_BACK_TAB, "Shift-Tab", KEY_BTAB, 'Z', 0},
    {K_ENTER, "Enter", KEY_ENTER, 0, 0},
    {K_BACKSPACE, "Backspace", KEY_BACKSPACE, 0, 0},
    {K_TAB, "Tab", 0, 0, 0},
    {K_ESCAPE, "Esc", 0, 0, 0},
    {' ', "Space", 0, 0, 0},
};

static Key from_curses(wint_t code)
{
    if (code >= KEY_F(1) && code <= KEY_F(FUNCTION_KEYS))
        return K_F1 + (code - KEY_F(1));
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        if ((wint_t)NAMED[i].curses == code)
            return NAMED[i].key;
    }
    return K_NONE;
}

static Key mouse_key(int32_t button)
{
    if (button == 0)
        return K_CLICK;
    if (button == 64)
        return K_WHEEL_UP;
    return button == 65 ? K_WHEEL_DOWN : K_NONE;
}

/* The old report has three bytes, each 32 more than its number. */
static KeyEvent read_old_mouse(void)
{
    int32_t numbers[PARAMETERS];
    for (size_t i = 0; i < PARAMETERS; i++) {
        const int byte = getch();
        numbers[i] = (byte == KEY_BACKSPACE ? K_BACKSPACE : byte) - ' ';
        if (byte == ERR)
            return (KeyEvent){K_NONE};
    }
    return (KeyEvent){mouse_key(numbers[0]), numbers[1] - 1, numbers[2] - 1};
}

static KeyEvent read_paste(void)
{
    static const char END[] = "\033[201~";
    GString *const text = g_string_new(NULL);
    size_t matched = 0;
    wint_t code = 0;
    timeout(PASTE_PATIENCE_MS);
    for (int status = OK; END[matched];) {
        errno = 0;
        status = get_wch(&code);
        /* A signal, or a byte that is part of no character. */
        if (status == ERR && (errno == EINTR || errno == EILSEQ))
            continue;
        if (status == ERR)
            break;
        /* What began like the end was a log's colour. */
        if (code != (wint_t)END[matched] && text->len < LONGEST_PASTE)
            g_string_append_len(text, END, (gssize)matched);
        matched = code == (wint_t)END[matched] ? matched + 1 : code == K_ESCAPE;
        if (status == OK && matched == 0 && code != 0 && text->len < LONGEST_PASTE &&
            g_unichar_validate(code))
            g_string_append_unichar(text, code);
    }
    return (KeyEvent){K_PASTE, .pasted = g_string_free(text, FALSE)};
}

/* Reads the rest of a control sequence that ncurses did not know: the mouse, a paste, or a key that
 * would otherwise act as several. */
static KeyEvent read_sequence(int introducer)
{
    int32_t numbers[PARAMETERS] = {0};
    size_t count = 0;
    bool is_mouse = false;
    timeout(get_escdelay());
    int next = getch();
    timeout(REPORT_PATIENCE_MS);
    if (next == 'M' && introducer == '[')
        return read_old_mouse();
    for (; next >= ' ' && next < '@'; next = getch()) {
        is_mouse |= next == '<';
        if (next == ';')
            count++;
        else if (g_ascii_isdigit(next) && count < PARAMETERS && numbers[count] < G_MAXINT16)
            numbers[count] = numbers[count] * 10 + (next - '0');
    }
    if (is_mouse)
        return (KeyEvent){next == 'M' ? mouse_key(numbers[0]) : K_NONE, numbers[1] - 1,
                          numbers[2] - 1};
    if (next == '~' && numbers[0] == PASTE_START)
        return read_paste();
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        if (next == '~' ? NAMED[i].number && NAMED[i].number == numbers[0]
                        : NAMED[i].final && NAMED[i].final == next)
            return (KeyEvent){NAMED[i].key};
    }
    return (KeyEvent){K_NONE};
}

bool keyboard_read(KeyEvent *event)
{
    wint_t code = 0;
    const int status = get_wch(&code);
    if (status == ERR)
        return false;
    *event = (KeyEvent){code, 0, 0};
    if (status == KEY_CODE_YES) {
        event->key = from_curses(code);
    } else if (code == '\n') {
        event->key = K_ENTER;
    } else if (code == '\b') {
        event->key = K_BACKSPACE;
    } else if (code == K_ESCAPE) {
        const int next = getch();
        if (next == '[' || next == 'O')
            *event = read_sequence(next);
        else if (next != ERR)
            ungetch(next);
        timeout(0);
    }
    return true;
}

char *key_label(Key key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        if (NAMED[i].key == key)
            return g_strdup(NAMED[i].name);
    }
    if (key >= K_F1)
        return g_strdup_printf("F%u", key - K_F1 + 1);
    if (key < ' ')
        return g_strdup_printf("Ctrl-%c", '@' + key);
    return g_ucs4_to_utf8(&key, 1, NULL, NULL, NULL);
}

Key key_from_label(const char *name)
{
    if (g_utf8_validate(name, -1, NULL) && g_utf8_strlen(name, -1) == 1)
        return g_utf8_get_char(name);
    for (size_t i = 0; i < G_N_ELEMENTS(NAMED); i++) {
        if (g_ascii_strcasecmp(NAMED[i].name, name) == 0)
            return NAMED[i].key;
    }
    if (g_ascii_strncasecmp(name, "Ctrl-", 5) == 0 && g_ascii_isalpha(name[5]) && !name[6])
        return CONTROL(name[5]);
    guint64 number = 0;
    if (g_ascii_toupper(name[0]) == 'F' &&
        g_ascii_string_to_unsigned(name + 1, 10, 1, FUNCTION_KEYS, &number, NULL))
        return K_F1 + (Key)number - 1;
    return K_NONE;
}
