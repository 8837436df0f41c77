import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the compact JSON that classview writes: objects, arrays, strings and integers. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Map<?, ?> parse(String line) {
        return (Map<?, ?>) new Json(line).value();
    }

    private boolean take(char expected) {
        boolean found = text.charAt(at) == expected;
        at += found ? 1 : 0;
        return found;
    }

    private Object value() {
        if (take('{')) {
            Map<Object, Object> members = new HashMap<>();
            for (; !take('}'); take(',')) {
                Object key = value();
                take(':');
                members.put(key, value());
            }
            return members;
        }
        if (take('[')) {
            List<Object> items = new ArrayList<>();
            for (; !take(']'); take(','))
                items.add(value());
            return items;
        }
        if (take('"'))
            return string();
        int start = at;
        while (Character.isDigit(text.charAt(at)))
            at++;
        return Integer.parseInt(text, start, at, 10);
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        while (!take('"')) {
            if (!take('\\'))
                out.append(text.charAt(at++));
            else if (take('u'))
                out.append((char) Integer.parseInt(text, at, at += 4, 16));
            else
                out.append("\b\t\n\f\r\"\\".charAt("btnfr\"\\".indexOf(text.charAt(at++))));
        }
        return out.toString();
    }
}
