package random;

import java.util.ArrayList;
import java.util.List;

/** Makes the text of a class with random statements, full of exceptions and jumps. */
class Program extends Expressions {
    static final String LOCALS = "int j = i * 3, k = 1; long l = i; double d = i; byte y = 1; char c = 'c'; "
        + "short h = 2; boolean z = i > 1; String s = \"s\"; Object o = s; Integer x = i; int[] a = {1, 2, 3, 4};\n";
    static final String STATE = "note(i + \" \" + j + k + l + d + y + c + h + z + s + o + x + Arrays.toString(a));";

    final List<String> jumps = new ArrayList<>();

    Program(long seed, int release) {
        super(seed, release);
    }

    String block(int depth, String... ways) {
        jumps.addAll(List.of(ways));
        StringBuilder out = new StringBuilder("{\n");
        for (int count = random.nextInt(4); count > 0; count--)
            out.append(statement(depth - 1)).append('\n');
        jumps.subList(jumps.size() - ways.length, jumps.size()).clear();
        return out + "}";
    }

    String jump() {
        return fill(jumps.isEmpty() || random.nextInt(4) == 0
                        ? any("return `I;", "return $i;", "throw new Oops(`I);", "throw new Checked();")
                        : jumps.get(random.nextInt(jumps.size())), 1);
    }

    String simple() {
        return random.nextInt(4) == 0 ? fill("if (`Z) ", 2) + any("", "{ t(0); ").transform(
                   start -> start + jump() + (start.isEmpty() ? "" : " }"))
            : fill(any("`P = `I;", "`P += `I;", "`P++;", "`N -= `I;", "note(`O);", "note(`S);", "note(`J);", "note(`D);",
                       "note(`Z);", "$z = `Z;", "$s = `S;", "$o = `O;", "$i = $i = `I;", "f(`I, `I);", "check(`I);",
                       "new Late(`I);", "assert `Z : `S;", "int @ = `I; note(@@ + `I + @@);",
                       "int @ = `I; note(call(() -> @@ + ~I));", "boolean @ = `Z; if (@@) t(#); note(@@);",
                       "char @ = `Z ? 'x' : 'y'; note(@@ + `S);", "Object @ = `S; if (`Z) @@ = `I; note(pick(@@));",
                       "int @ = `I; class L@@ { int m() { return @@ + own; } } note(new L@@().m());"), 3);
    }

    String loop(int depth) {
        String label = "at" + ++names;
        String body = block(depth, "break;", "continue;", "break " + label + ";", "continue " + label + ";");
        return label + ": " + fill(any("while (fuel-- > 0 && `Z) BODY", "do BODY while (fuel-- > 0 && `Z);",
            "for (int @ = 0; @@ < 3; @@++) BODY", "for (int @ = `I; fuel-- > 0; @@ += `I, t(@@)) BODY",
            "while (true) { if (fuel-- < 0) break; BODY }", "for (int @ : `A) { t(@@); BODY }",
            "for (String @ : Arrays.asList(`S, `S)) { note(@@); BODY }"), 1).replace("BODY", body);
    }

    String choice(int depth) {
        String[] labels = any("+`I|0|1|2|7|-1", "+`I|1|100|10000|3", "`S|\"a\"|\"Aa\"|\"BB\"|\"s\"", "`E|RED|BLUE",
                              "$c|'c'|'d'").split("\\|");
        StringBuilder out = new StringBuilder(fill("switch (" + labels[0] + ") {\n", 1));
        int rest = random.nextInt(labels.length + 2);
        for (int i = 1; i <= labels.length; i++) {
            if (i < labels.length || i == rest)
                out.append(i == rest ? "default: " : "case " + labels[i] + ": ")
                    .append(any("", "B", "B break;", "B break;").replace("B", block(depth, "break;"))).append('\n');
        }
        return out + "}";
    }

    String attempt(int depth) {
        String head = any("", "", "", "(Door @ = door(`I)) ", "(Door @ = new Door(`I); Door @ = door(`I)) ");
        String clauses = any("catch (Oops @) B", "catch (Oops | ArithmeticException @) B", "finally B",
            "catch (Oops @) B catch (RuntimeException @) B", "catch (Exception @) B finally B", "finally B",
            "catch (Throwable @) { note(@@.getClass()); B }", "catch (RuntimeException @) { B throw @@; }",
            head.isEmpty() ? "finally B" : "");
        StringBuilder out = new StringBuilder(fill("try " + head, 1));
        for (String piece : ("B " + fill(clauses, 0)).split("(?=B)"))
            out.append(block(depth)).append(piece.substring(1));
        return out.toString();
    }

    String statement(int depth) {
        String label = "at" + ++names;
        return switch (depth <= 0 ? 0 : random.nextInt(12)) {
            case 1 -> fill("if (`Z) ", 2) + block(depth);
            case 2 -> fill("if (`Z) ", 2) + block(depth) + " else " + block(depth);
            case 3, 4 -> loop(depth);
            case 5 -> choice(depth);
            case 6, 7 -> attempt(depth);
            case 8 -> fill(any("synchronized (this) ", "synchronized (`O) "), 1) + block(depth);
            case 9 -> label + ": " + block(depth, "break " + label + ";");
            default -> simple();
        };
    }

    String source(String name) {
        StringBuilder out = new StringBuilder("import java.util.*;\nimport java.util.function.*;\n");
        out.append("public class " + name + " extends Stage {\nprivate int own; private static int shared;\n");
        out.append("private " + name + " self() { t(-1); return this; }\n");
        out.append("class Inner { private int v; private Inner(int n) { v = n + own++; } int get() { return shared += v; } }\n");
        out.append("public int run(int i) throws Throwable {\n" + LOCALS);
        for (int count = 0; count < 4; count++)
            out.append(statement(3)).append('\n');
        return out + STATE + "\nreturn own + shared;\n}\n}\n";
    }
}
