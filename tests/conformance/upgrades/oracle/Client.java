package oracle;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.*;
import oracle.Library.*;

/**
 * Tries every use of a library that Java can spell, each as a class of its own, and keeps those
 * that javac allows. So nothing here knows what a client may see.
 */
final class Client {
    /** Code that runs in a subtype of `context`, or in a plain class if that is null. */
    private record Code(Type context, String text) {}

    /** javac has failed, and names no line. */
    static final class Unplaced extends RuntimeException {}

    private final Library library;
    private final Path classes;
    /** How to come by an instance of each type, at best outside any subtype. */
    private final Map<String, Code> instances = new TreeMap<>();
    /** For a type that has no name of its own outside: that by which it is inherited, with # for T. */
    private final Map<String, String> aliases = new TreeMap<>();
    private final Set<String> probes = new LinkedHashSet<>();

    /** By class name. */
    final Map<String, String> sources = new LinkedHashMap<>();
    final Map<String, byte[]> compiled;

    Client(Library library, Path classes, ClassLoader loader) throws Exception {
        this.library = library;
        this.classes = classes;
        findAliases();
        findInstances();
        for (Type type : library.types.values()) {
            useName(type);
            useInstance(type);
            useAsSupertype(type);
            useBridges(type, loader);
        }
        List<String> lines = new ArrayList<>(probes);
        compiled = compileLegal(lines);
        for (int i = 0; i < lines.size(); i++)
            if (!lines.get(i).isEmpty()) sources.put("app.P" + i, lines.get(i));
    }

    private String spelt(String text) {
        for (var alias : aliases.entrySet()) text = text.replaceAll("\\b" + alias.getKey() + "\\b", alias.getValue());
        return library.qualified(text).replace('#', 'T');
    }

    /** A public class in a hidden one is also a member of each heir of that. */
    private void findAliases() throws IOException {
        for (int known = -1; known < aliases.size();) {
            known = aliases.size();
            List<Map.Entry<String, String>> ways = new ArrayList<>();
            for (Type type : library.types.values())
                for (Type heir : library.types.values())
                    if (type.outer != null && library.ancestry(heir).contains(library.types.get(type.outer)))
                        ways.add(Map.entry(type.name, (spelt(heir.name) + "." + type.name).replace('T', '#')));
            List<String> lines = new ArrayList<>();
            ways.forEach(way -> lines.add("class SELF { " + way.getValue() + " field; }"));
            compileLegal(lines);
            for (int i = 0; i < ways.size(); i++)
                if (!lines.get(i).isEmpty()) aliases.putIfAbsent(ways.get(i).getKey(), ways.get(i).getValue());
        }
    }

    /** Empties the lines that javac refuses. */
    private Map<String, byte[]> compileLegal(List<String> lines) throws IOException {
        for (;;) {
            String text = IntStream.range(0, lines.size()).mapToObj(i -> lines.get(i).replace("SELF", "P" + i))
                .collect(Collectors.joining("\n", "package app;\n", ""));
            Javac.Result result = Javac.compile(Map.of("Probes", spelt(text)), classes);
            if (!result.classes().isEmpty() || lines.stream().allMatch(String::isEmpty)) return result.classes();
            if (result.badLines().stream().noneMatch(line -> line > 0)) throw new Unplaced();
            result.badLines().stream().filter(line -> line > 0).forEach(line -> lines.set(line.intValue() - 2, ""));
        }
    }

    private static String heir(Type type) { return (type.isInterface() ? " implements " : " extends ") + type.name; }

    private static String stub(Member method) {
        return "@Override public " + Library.head(method) + (method.type.equals("void") ? " {} " : " { return null; } ");
    }

    private String probe(Type context, String declarations, String statements) {
        String stubs = context == null || !context.isAbstract() ? ""
            : library.unimplemented(context).stream().map(Client::stub).collect(Collectors.joining());
        return declare("", context, stubs + declarations
            + " static void run() throws Throwable { new SELF().go(); } void go() throws Throwable { " + statements + " }");
    }

    /** A protected class can be extended only inside an heir of the class around it. */
    private String declare(String modifiers, Type supertype, String body) {
        String text = modifiers + "class SELF" + (supertype == null ? "" : heir(supertype)) + " { " + body + " }";
        Code naming = supertype == null ? null : instances.get(supertype.name);
        if (naming == null || naming.context == null || !naming.text.startsWith("((" + supertype.name)) return text;
        return "abstract class SELF" + heir(naming.context) + " { static void run() throws Throwable { In.run(); } static "
            + text.replace("SELF", "In") + " }";
    }

    private void add(Type context, String statements) { probes.add(probe(context, "", statements)); }

    private List<Member> members(Type type) {
        return library.ancestry(type).stream().flatMap(above -> above.members.stream()).toList();
    }

    private static String use(String receiver, Member member) {
        String argument = member.parameter.isEmpty() ? "" : "null";
        return receiver + "." + member.name + (member.isMethod ? "(" + argument + ")" : "");
    }

    private List<Code> receivers(Type type) {
        return Stream.concat(Stream.ofNullable(instances.get(type.name)), Stream.of(new Code(type, "this"))).toList();
    }

    /** A hidden type comes from a result or a field, perhaps of another hidden one. */
    private void findInstances() throws IOException {
        for (int known = -1; known < instances.size();) {
            known = instances.size();
            List<Map.Entry<String, Code>> ways = new ArrayList<>();
            for (Type type : library.types.values()) {
                String byName = "((" + type.name + ") oracle.Any.of(" + type.name + ".class))";
                ways.add(Map.entry(type.name, new Code(null, byName)));
                List<Code> receivers = new ArrayList<>(receivers(type));
                receivers.add(new Code(null, type.name));
                for (Code receiver : known == 0 ? List.<Code>of() : receivers)
                    for (Member member : members(type)) {
                        String part = member.type.endsWith("]") ? "[0]" : member.type.endsWith(">") ? ".get(0)" : "";
                        ways.add(Map.entry(Library.element(member.type), new Code(receiver.context, use(receiver.text, member) + part)));
                    }
                for (Type context : known == 0 ? List.<Type>of() : library.types.values())
                    if (type.outer != null) ways.add(Map.entry(type.name, new Code(context, byName)));
            }
            ways.removeIf(way -> !library.types.containsKey(way.getKey()) || instances.containsKey(way.getKey()));
            ways.sort(Comparator.comparing(way -> way.getValue().context != null));
            List<String> lines = new ArrayList<>();
            ways.forEach(way -> lines.add(probe(way.getValue().context, "", "Object o = " + way.getValue().text + ";")));
            compileLegal(lines);
            for (int i = 0; i < ways.size(); i++)
                if (!lines.get(i).isEmpty()) instances.putIfAbsent(ways.get(i).getKey(), ways.get(i).getValue());
        }
    }

    private void useName(Type type) {
        Code instance = instances.get(type.name);
        if (instance == null) return;
        add(instance.context, "Object o = " + type.name + ".class;");
        add(instance.context, "new " + type.name + "();");
        for (Member member : members(type))
            if (member.isStatic) useMember(instance.context, type.name, member);
        add(instance.context, "java.util.function.Supplier<Object> s = " + type.name + "::new; s.get();");
        if (type.isInterface())
            for (String parameters : List.of("()", "p"))
                add(instance.context, type.name + " t = " + parameters + " -> { throw new Error(); };");
    }

    private void useMember(Type context, String receiver, Member member) {
        String use = use(receiver, member);
        add(context, member.isMethod ? use + ";" : "Object o = " + use + ";");
        if (!member.isMethod) add(context, use + " = " + (member.type.equals("int") ? "0;" : "null;"));
        String taken = member.isMethod ? member.parameter : member.type;
        instances.forEach((name, value) -> {
            boolean fits = library.ancestry(library.types.get(name)).contains(library.types.get(taken));
            if (fits && (context == null || value.context == null || context == value.context))
                add(context == null ? value.context : context,
                    member.isMethod ? use.replaceAll("null\\)$", "") + value.text + ");" : use + " = " + value.text + ";");
        });
    }

    private void useInstance(Type type) {
        for (Code value : receivers(type)) {
            if (!value.text.equals("this")) add(value.context, "Object o = " + value.text + ";");
            for (Member member : members(type)) useMember(value.context, value.text, member);
            add(value.context, value.text + ".toString();");
            Set<String> supertypes = library.ancestry(type).stream().flatMap(Type::supertypes)
                .collect(Collectors.toCollection(TreeSet::new));
            for (String above : supertypes) {
                probes.add(probe(value.context, "static void take(" + above + " p) {}", "take(" + value.text + ");"));
                add(value.context, "Object o = " + value.text + "; " + above + " t = (" + above + ") o;");
                for (Member member : library.types.containsKey(above) ? library.types.get(above).members : List.<Member>of())
                    if (member.isMethod && !member.isStatic)
                        add(value.context, above + " t = " + value.text + "; " + use("t", member) + ";");
            }
        }
    }

    /** An abstract subtype serves where one cannot be completed from outside. */
    private void addHeir(Type type, String members) { probes.add(declare("abstract ", type, "static void run() {} " + members)); }

    private void useAsSupertype(Type type) {
        addHeir(type, "");
        for (Member member : members(type)) {
            useMember(type, type.isInterface() ? type.name + ".super" : "super", member);
            for (Type above : member.isStatic ? library.ancestry(type) : List.<Type>of())
                if (members(above).contains(member)) useMember(type, above.name, member);
            if (!member.isMethod || member.isStatic) continue;
            addHeir(type, stub(member));
            for (Code value : instances.values())
                if (member.type.startsWith("T") && value.context == null)
                    addHeir(type, "@Override public " + member.type + " " + member.name + "() { return " + value.text + "; }");
            for (Type narrower : library.types.values())
                if (library.ancestry(narrower).contains(library.types.get(Library.element(member.type))))
                    addHeir(type, stub(member).replaceFirst("T\\d", narrower.name));
        }
        addHeir(type, "@Override public String toString() { return null; }");
    }

    /** As a client would that was compiled when the bridge was the method itself. */
    private void useBridges(Type type, ClassLoader loader) throws ClassNotFoundException {
        for (Type above : library.ancestry(type)) {
            String owner = "lib." + library.qualified(above.name).substring("lib.".length()).replace('.', '$');
            Method[] methods = Class.forName(owner, false, loader).getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::toString));
            for (Method method : methods) {
                if (!method.isBridge()) continue;
                String descriptor = java.lang.invoke.MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                    .toMethodDescriptorString().replace("T", "\\124");
                for (Type context : Arrays.asList(null, type))
                    add(context, "oracle.Any.link(java.lang.invoke.MethodHandles.lookup(), " + type.name + ".class, \""
                        + method.getName() + "\", \"" + descriptor + "\");");
            }
        }
    }
}
