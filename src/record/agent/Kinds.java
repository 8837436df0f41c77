package classview;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;

/** What can be learnt of an object without running any code of the program. */
final class Kinds {
    /** Wrappers and views are left out, as they call what they wrap. */
    private static final Class<?>[] HOLDERS = {
        ArrayList.class, StringBuilder.class, HashMap.class, HashSet.class, LinkedList.class,
        ArrayDeque.class, LinkedHashMap.class, LinkedHashSet.class, TreeMap.class, TreeSet.class,
        PriorityQueue.class, Optional.class, Arrays.asList().getClass()};

    static boolean isBox(Class<?> of) {
        return of == Integer.class || of == Long.class || of == Double.class || of == Float.class
            || of == Boolean.class || of == Character.class || of == Byte.class || of == Short.class;
    }

    static long bitsOf(Object box) {
        return box instanceof Double ? Double.doubleToRawLongBits((Double) box)
            : box instanceof Float ? Float.floatToRawIntBits((Float) box)
            : box instanceof Boolean ? ((Boolean) box ? 1 : 0)
            : box instanceof Character ? (Character) box : ((Number) box).longValue();
    }

    /** Null unless it is a BigInteger or BigDecimal of at most so many digits. */
    static String digitsOf(Object value, int most) {
        Class<?> of = value.getClass();
        int digits = of == BigInteger.class ? ((BigInteger) value).bitLength() / 3
            : of == BigDecimal.class ? ((BigDecimal) value).unscaledValue().bitLength() / 3 : -1;
        return digits >= 0 && digits <= most ? value.toString() : null;
    }

    static boolean holdsElements(Class<?> of) {
        for (Class<?> holder : HOLDERS) {
            if (of == holder)
                return true;
        }
        return of.isArray() || of.getClassLoader() == null
            && of.getName().startsWith("java.util.ImmutableCollections$")
            && (Collection.class.isAssignableFrom(of) || Map.class.isAssignableFrom(of));
    }

    /** A map's keys and values both count. */
    static int lengthOf(Object holder) {
        return holder instanceof StringBuilder ? ((StringBuilder) holder).length()
            : holder instanceof Collection ? ((Collection<?>) holder).size()
            : holder instanceof Map ? 2 * ((Map<?, ?>) holder).size()
            : holder instanceof Optional ? (((Optional<?>) holder).isPresent() ? 1 : 0)
            : java.lang.reflect.Array.getLength(holder);
    }

    /** The holder itself, or its first elements in an array if it has no positions. */
    static Object byPosition(Object holder, int count) {
        if (holder instanceof Optional)
            return new Object[] {((Optional<?>) holder).orElse(null)};
        boolean isMap = holder instanceof Map;
        if (!isMap && (holder instanceof ArrayList || !(holder instanceof Collection)))
            return holder;
        Object[] first = new Object[count];
        Iterator<?> all = (isMap ? ((Map<?, ?>) holder).entrySet() : (Collection<?>) holder).iterator();
        for (int i = 0; i < count; i++) {
            Object next = all.next();
            if (isMap)
                first[i++] = ((Map.Entry<?, ?>) next).getKey();
            first[i] = isMap ? ((Map.Entry<?, ?>) next).getValue() : next;
        }
        return first;
    }

    /** Even the JDK's own getMessage may call toString on the cause. */
    static String messageOf(Throwable thrown) {
        boolean isSafe = thrown.getClass().getClassLoader() == null && thrown.getCause() == null
            || isInherited(thrown, "getMessage");
        return isSafe ? thrown.getMessage() : null;
    }

    static Throwable causeOf(Throwable thrown) {
        boolean isSafe = thrown.getClass().getClassLoader() == null || isInherited(thrown, "getCause");
        return isSafe ? thrown.getCause() : null;
    }

    private static boolean isInherited(Throwable thrown, String method) {
        try {
            return thrown.getClass().getMethod(method).getDeclaringClass() == Throwable.class;
        } catch (Exception | LinkageError unknown) {
            return false;
        }
    }
}
