package classview;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Map;
import java.util.TreeSet;

/**
 * An object that the log has described, under a number. It is held weakly, so that it is collected
 * as it would be. None of the program's own methods is called to describe it.
 */
final class Seen extends WeakReference<Object> {
    static final int UNKNOWN = -1;
    private static final int PLAIN = 0, STRING = 1, BOX = 2, CLASS = 3, CONSTANT = 4, THROWABLE = 5,
        SEQUENCE = 6;
    private static final int CHARS = 200, ELEMENTS = 32, LEVELS = 2;
    private static final int RESULT_CHARS = 1 << 20, RESULT_ELEMENTS = 10_000, RESULT_LEVELS = 8;
    private static final int RESULT_DIGITS = 100_000, RESULT_VALUES = 200_000, CAUSES = 4;

    private static Seen[] table = new Seen[1 << 10];
    private static int count;
    /** The sequences that were on a stack last, and so are the ones that a step can change. */
    private static final Seen[] recent = new Seen[8];
    private static boolean isResult;
    private static int resultValues;

    private final int hash, number;
    private Seen next;
    private boolean isSequence, isWhole;
    private int length = -1;
    private long[] elements = {};

    private Seen(Object value, int hash) {
        super(value);
        this.hash = hash;
        number = ++count;
    }

    static int look(Object value) {
        if (value == null)
            return 0;
        Seen seen = find(value, CAUSES);
        // A TreeSet may be a view of another, which calls its comparator.
        if (seen.isSequence && !(value instanceof TreeSet)) {
            int at = 0;
            while (at < recent.length - 1 && recent[at] != seen)
                at++;
            if (recent[at] != seen)
                seen.compare(value, LEVELS);
            for (; at > 0; at--)
                recent[at] = recent[at - 1];
            recent[0] = seen;
        }
        return seen.number;
    }

    static void forgetAll() {
        table = new Seen[table.length];
        recent[0] = null;
        count = 0;
    }

    static void lookAgain() {
        for (int i = 0; i < recent.length && recent[i] != null; i++) {
            Object value = recent[i].get();
            if (value != null)
                recent[i].compare(value, LEVELS);
        }
    }

    /** Describes more of it than is worth doing at each step. */
    static int lookAtResult(Object value) {
        isResult = true;
        return (int) inner(value, RESULT_LEVELS);
    }

    private static long inner(Object value, int levels) {
        if (value == null)
            return 0;
        Seen seen = find(value, CAUSES);
        boolean isDue = isResult ? ++resultValues < RESULT_VALUES && !seen.isWhole
                                 : seen.length < 0 && !(value instanceof TreeSet);
        if (isDue && levels > 0 && seen.isSequence)
            seen.compare(value, levels);
        else if (isDue && levels > 0 && isResult)
            seen.logFields(value, levels);
        return seen.number;
    }

    private static Seen find(Object value, int causes) {
        int hash = System.identityHashCode(value);
        boolean wasCut = isResult && (value instanceof String && ((String) value).length() > CHARS
                                      || value instanceof Number && !Kinds.isBox(value.getClass())
                                          && value.getClass().getClassLoader() == null);
        for (Seen seen = table[hash & table.length - 1]; seen != null; seen = seen.next) {
            if (seen.hash == hash && seen.get() == value && !wasCut)
                return seen;
        }
        int type = value instanceof Class ? 0 : find(value.getClass(), 0).number;
        Throwable cause =
            causes > 0 && value instanceof Throwable ? Kinds.causeOf((Throwable) value) : null;
        long bits = cause != null ? find(cause, causes - 1).number
            : Kinds.isBox(value.getClass()) ? Kinds.bitsOf(value) : value instanceof Map ? 1 : 0;
        if (count >= table.length)
            grow();
        Seen seen = new Seen(value, hash);
        seen.describe(value, type, bits);
        seen.next = table[hash & table.length - 1];
        return table[hash & table.length - 1] = seen;
    }

    private static void grow() {
        Seen[] larger = new Seen[2 * table.length];
        for (Seen first : table) {
            for (Seen seen = first, after; seen != null; seen = after) {
                after = seen.next;
                seen.next = larger[seen.hash & larger.length - 1];
                larger[seen.hash & larger.length - 1] = seen;
            }
        }
        table = larger;
    }

    private void describe(Object value, int type, long bits) {
        Class<?> of = value.getClass();
        isSequence = Kinds.holdsElements(of);
        String digits = Kinds.digitsOf(value, isResult ? RESULT_DIGITS : CHARS);
        int kind = isSequence ? SEQUENCE
            : of == String.class ? STRING
            : of == Class.class ? CLASS
            : value instanceof Enum || digits != null ? CONSTANT
            : value instanceof Throwable ? THROWABLE
            : Kinds.isBox(of) ? BOX : PLAIN;
        String text = kind == STRING ? (String) value
            : kind == CLASS ? ((Class<?>) value).getName()
            : value instanceof Enum ? ((Enum<?>) value).name()
            : kind == THROWABLE ? Kinds.messageOf((Throwable) value) : digits;
        isWhole = kind != PLAIN && kind != SEQUENCE;
        if (text != null)
            Log.text(text, kind == STRING && !isResult ? CHARS : RESULT_CHARS);
        Log.add(Log.OBJECT, kind, number, type, bits);
    }

    /** Only once the run is over, since reflection loads the classes of all the fields. */
    private void logFields(Object value, int levels) {
        isWhole = true;
        try {
            logFields(value, value.getClass(), levels);
        } catch (IllegalAccessException | RuntimeException | LinkageError closed) {
            // It is shown with the fields that have been read.
        }
    }

    private void logFields(Object value, Class<?> of, int levels) throws IllegalAccessException {
        if (of.getClassLoader() == null || of.isSynthetic())
            return;
        logFields(value, of.getSuperclass(), levels);
        for (Field field : of.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()))
                continue;
            field.setAccessible(true);
            Class<?> type = field.getType();
            Object held = field.get(value);
            long bits = type.isPrimitive() ? Kinds.bitsOf(held) : inner(held, levels - 1);
            Log.text(field.getName(), Integer.MAX_VALUE);
            Log.add(Log.FIELD, type == long.class ? 'J' : type == boolean.class ? 'Z'
                    : type.isPrimitive() ? Character.toUpperCase(type.getName().charAt(0)) : 'L',
                    number, bits);
        }
    }

    /** Logs the length and the first elements, where they differ from the last time. */
    private void compare(Object value, int levels) {
        int now = Kinds.lengthOf(value);
        int most = isResult ? RESULT_ELEMENTS : ELEMENTS, shown = now < most ? now : most;
        if (shown > elements.length)
            elements = java.util.Arrays.copyOf(elements, shown);
        if (now != length || isResult)
            Log.add(Log.ELEMENT, 0, number, (long) now << 32 | shown);
        length = now;
        isWhole = isResult;
        try {
            Object all = Kinds.byPosition(value, shown);
            for (int i = 0; i < shown; i++) {
                long bits = element(all, i, levels - 1);
                if (bits != elements[i]) {
                    Log.add(Log.ELEMENT, i + 1, number, bits);
                    elements[i] = bits;
                }
            }
        } catch (RuntimeException changed) {
            // By another thread.
        }
    }

    private static long element(Object of, int i, int levels) {
        return of instanceof int[] ? ((int[]) of)[i]
            : of instanceof Object[] ? inner(((Object[]) of)[i], levels)
            : of instanceof char[] ? ((char[]) of)[i]
            : of instanceof byte[] ? ((byte[]) of)[i]
            : of instanceof long[] ? ((long[]) of)[i]
            : of instanceof short[] ? ((short[]) of)[i]
            : of instanceof boolean[] ? (((boolean[]) of)[i] ? 1 : 0)
            : of instanceof double[] ? Double.doubleToRawLongBits(((double[]) of)[i])
            : of instanceof float[] ? Float.floatToRawIntBits(((float[]) of)[i])
            : of instanceof StringBuilder ? ((StringBuilder) of).charAt(i)
            : inner(((ArrayList<?>) of).get(i), levels);
    }
}
