package random;

import java.util.Random;

/** Makes the text of random expressions, in which the order of evaluation shows. */
class Expressions {
    final Random random;
    final int release;
    int marks, names;
    /** Within a lambda or a class, where the method's locals cannot be used. */
    boolean isEnclosed;

    Expressions(long seed, int release) {
        this.random = new Random(seed);
        this.release = release;
    }

    String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** The forms of each kind of expression. The first few have no parts. */
    String form(char kind, boolean isLeaf) {
        return switch (kind) {
            case 'I' -> isLeaf ? any("$i", "$i", "$i", "#", "0", "1", "(-1)", "200", "t(#)", "$y", "$c", "$h", "Late.n",
                                     "Integer.MIN_VALUE", "'a'")
                : any("(`I + `I)", "(`I - `I)", "(`I * `I)", "(`I / `I)", "(`I % `I)", "(`I << `I)", "(`I >>> `J)",
                      "(`I & `I)", "(`I ^ `I)", "(~`I)", "(- `I)", "(`Z ? `I : `I)", "(`P = `I)", "(`P += `I)",
                      "(`P *= `D)", "(`P >>= `I)", "(`P++)", "(--`P)", "(`N++)", "(`N += `I)", "(`N >>>= `I)",
                      "((byte) +`I)", "((char) +`I)", "((short) `J)", "((int) `D)", "((int) `J)", "f(`I, `I)", "`P",
                      "`S.length()", "`A.length", "(`B + `I)", "pick(`I)", "pick(`J)", "pick(`O)", "pick(`B)",
                      "pick(`S)", "pick((byte) +`I)", "pick((char) +`I)", "all(`I, `I)", "all()", "all(`A)",
                      "new Late(`I).v", "risky(`I)", "(`Z ? 1 : 0)", "(`Z ? 'a' : `I)", "($x++)", "($x += +`I)",
                      "call(() -> ~I)", "call(new IntSupplier() { int k = ~I; public int getAsInt() { return k + ~I; } })",
                      "call(`S::length)", "self().new Inner(`I).get()",
                      release < 14 ? "`I" : "(switch (`I) { case 1, 2 -> `I; case 3 -> { t(#); yield 0 + `I; } default -> `I; })",
                      release < 14 ? "`I" : "(switch (`E) { case RED -> `I; case GREEN, BLUE -> `I; })",
                      release < 14 ? "`I" : "(switch (`I) { case 0: t(#); case 1: try { yield 0 + `I; } catch (RuntimeException @) { yield #; } default: yield 0 + `I; })",
                      release < 21 ? "`I" : "(switch (`O) { case Integer @ when @@ > 2 -> @@; case String @ -> @@.length() + `I; case null -> `I; default -> `I; })",
                      release < 21 ? "`I" : "(switch (shape(`I)) { case Box(int @, String _@) when _@@ != null -> `I; case Box @ -> @@.n(); case Dot @ -> `I; })");
            case 'J' -> isLeaf ? any("$l", "$l", "1L", "4000000000L", "((long) t(#))")
                : any("(`J + `I)", "(`J * `J)", "(`J / `J)", "(`J << `I)", "((long) `I)", "((long) `D)", "($l++)",
                      "($l -= `I)", "(`Z ? `J : `I)", "((long) `I * `I)", "((long) (`I * `I))", "($l = `I)");
            case 'D' -> isLeaf ? any("$d", "$d", "0.5", "Double.NaN", "(-0.0)", "((double) 1.1f)")
                : any("(`D + `I)", "(`D / `D)", "((double) `J)", "((double) (float) `J)", "((double) ((float) `D * `I))",
                      "($d *= `J)", "(`Z ? `D : `I)", "((double) (`I / 2))", "($d--)", "(- `D)");
            case 'Z' -> isLeaf ? any("$z", "$z", "b(#)", "b(#)", "($i > 1)")
                : any("(`Z && `Z)", "(`Z || `Z)", "(`Z && `Z)", "(`Z || `Z)", "(!`Z)", "(`Z & `Z)", "(`Z ^ `Z)",
                      "(`Z == `Z)", "(`I < `I)", "(`I == `I)", "(`J >= `J)", "(`D < `D)", "(!(`D >= `D))", "(`D != `D)",
                      "(`Z ? `Z : `Z)", "(`Z ? b(#) : false)", "(`Z ? true : `Z)", "($z = `Z)", "($z |= `Z)",
                      "(`O == null)", "(`O instanceof String)", "`S.equals(`O)", "(`B == `I)", "flags[`I & 1]",
                      release < 16 ? "`Z" : "(`O instanceof String @ && @@.length() > `I)",
                      release < 16 ? "`Z" : "(!(`O instanceof Integer @) || @@ > `I)");
            case 'S' -> isLeaf ? any("$s", "$s", "\"a\"", "\"Aa\"", "\"BB\"", "\"\\n\\\"\\u00e9\"", "text(#)")
                : any("cut(`S + `I)", "cut(`I + `I + `S)", "cut(\"\" + (char) +`I + `Z + `D)", "cut(`S + `O)",
                      "(`Z ? `S : null)", "cut($s += `I)", "((String) `O)", "String.valueOf(`J)", "($s = `S)",
                      "cut(`S + (`I + `I))", "cut(new StringBuilder(`S).append(`I).toString())");
            case 'O' -> isLeaf ? any("$o", "$o", "((Object) $s)", "thing(#)")
                : any("((Object) `S)", "((Object) `I)", "((Object) `B)", "(`Z ? `O : `S)", "($o = `J)", "thing(`I)",
                      "(`Z ? (Object) `I : (Object) `D)", "((Object) (byte) +`I)", "((Object) `Z)", "((Object) `E)");
            case 'B' -> isLeaf ? "$x" : any("((Integer) (+`I))", "((Integer) `O)", "(`Z ? `B : null)", "($x = +`I)");
            case 'A' -> isLeaf ? any("$a", "$a", "table") : any("$a", "(new int[] {`I, `I, 0, `I})", "(new int[`I & 7])",
                                                               "($a = `A)", "(new int[][] {`A, `A})[`I & 1]");
            case 'E' -> "hue(`I)";
            case 'N' -> any("$y", "$c", "$h", "bytes[`I & 1]");
            default -> isLeaf ? "$i" : any("$i", "$i", "`A[`I & 3]", "self().own", "shared", "Late.n", "own");
        };
    }

    String variable(char kind) {
        String name = kind == 'i' ? any("i", "j", "k") : "" + kind;
        return isEnclosed || random.nextInt(5) == 0 ? name + "Field" : name;
    }

    /**
     * Fills in a form: `X is an expression of that kind, and ~X one without locals; $x a variable;
     * # a new number; @ a new name, and @@ the last one.
     */
    String fill(String form, int depth) {
        StringBuilder out = new StringBuilder();
        String name = "";
        for (int i = 0; i < form.length(); i++) {
            char sign = form.charAt(i), next = i + 1 < form.length() ? form.charAt(i + 1) : ' ';
            if ((sign == '`' || sign == '~') && Character.isUpperCase(next)) {
                boolean wasEnclosed = isEnclosed;
                isEnclosed |= sign == '~';
                out.append(fill(form(form.charAt(++i), depth <= 0 || random.nextInt(3) == 0), depth - 1));
                isEnclosed = wasEnclosed;
            } else if (sign == '$') {
                out.append(variable(form.charAt(++i)));
            } else if (sign == '@') {
                name = next == '@' ? name : "v" + ++names;
                i += next == '@' ? 1 : 0;
                out.append(name);
            } else {
                out.append(sign == '#' ? "" + ++marks : sign);
            }
        }
        return out.toString();
    }
}
