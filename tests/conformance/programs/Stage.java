import java.util.function.IntSupplier;

/** What random programs call. It notes all that they do, and is never decompiled. */
public abstract class Stage {
    public enum Hue { RED, GREEN, BLUE }

    public static class Oops extends RuntimeException {
        public Oops(int n) { note("oops " + n); }
    }

    public static class Checked extends Exception {}

    /** Its initialisation shows. */
    public static class Late {
        public static int n = t(-2);
        public int v;

        public Late(int v) { this.v = t(v); }
    }

    public static class Door implements AutoCloseable {
        final int n;

        public Door(int n) { this.n = t(n); }

        public void close() { risky(t(n) + 1); }
    }

    static final StringBuilder NOTES = new StringBuilder();
    public static int fuel;
    public int iField, jField = 2, kField = 3;
    public long lField;
    public double dField = 1.5;
    public byte yField;
    public char cField = 'd';
    public short hField;
    public boolean zField;
    public String sField = "f";
    public Object oField = 5;
    public Integer xField = 2;
    public int[] aField = {4, 3, 2, 1}, table = {0, 1, 2, 3, 4};
    public byte[] bytes = {127, -1};
    public boolean[] flags = {true, false};

    public abstract int run(int i) throws Throwable;

    public static void note(Object value) {
        NOTES.append(value == null ? "" : value.getClass().getSimpleName()).append(value).append(' ');
    }

    public static int t(int n) { NOTES.append(n).append(' '); return n; }
    public static boolean b(int n) { return (t(n) + NOTES.length()) % 3 != 0; }
    public static int f(int a, int b) { return t(a) * 3 - t(b); }
    public static int risky(int n) { if ((n + NOTES.length()) % 5 == 0) throw new Oops(n); return n; }
    public static void check(int n) throws Checked { if (t(n) % 4 == 0) throw new Checked(); }
    public static String text(int n) { return "t" + t(n); }
    public static String cut(String text) { note(text); return text.substring(0, Math.min(text.length(), 6)); }
    public static Object thing(int n) { return new Object[] {n, "o", 3, "Aa", 2.5, null}[t(n & 0xFF) % 6]; }
    public static Hue hue(int n) { return Hue.values()[t(n & 0xFF) % 3]; }
    public static Door door(int n) { return n % 4 == 0 ? null : new Door(n); }
    public static int call(IntSupplier code) { t(-3); return code.getAsInt(); }
    public static int pick(byte n) { return t(1) + n; }
    public static int pick(char n) { return t(2) + n; }
    public static int pick(int n) { return t(3) + n; }
    public static int pick(long n) { return t(4) + (int) n; }
    public static int pick(Integer n) { note(n); return 5; }
    public static int pick(String n) { note(n); return 6; }
    public static int pick(Object n) { note(n); return 7; }
    public static int all(int... values) { return t(java.util.Arrays.hashCode(values)); }

    /** All that a program does, for several arguments. */
    public String play() {
        for (int i = 0; i < 8; i++) {
            fuel = 12;
            try {
                note(run(i));
            } catch (Throwable e) {
                note(e.getClass() + " " + e.getSuppressed().length);
            }
            note(iField + " " + jField + kField + lField + dField + yField + cField + hField + zField + sField + "\n");
        }
        return NOTES.toString();
    }
}
