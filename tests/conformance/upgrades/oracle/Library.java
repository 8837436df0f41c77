package oracle;

import java.util.*;
import java.util.stream.*;

/** A few types T0, T1... in the package lib. Names are few, so that members hide and override. */
final class Library {
    static final class Member implements Cloneable {
        boolean isMethod, isStatic, isFinal, isAbstract;
        String access, name, type, parameter = "";

        Member copy() {
            try {
                return (Member) clone();
            } catch (CloneNotSupportedException e) {
                throw new IllegalStateException(e);
            }
        }

        String key() { return isMethod ? name + "(" + parameter + ")" : name; }
    }

    static final class Type {
        String name, access, kind, constructor, outer, superclass;
        boolean isSealed;
        List<String> interfaces = new ArrayList<>();
        List<Member> members = new ArrayList<>();

        boolean isInterface() { return kind.equals("interface"); }
        boolean isAbstract() { return isInterface() || kind.startsWith("abstract"); }
        Stream<String> supertypes() { return Stream.concat(Stream.ofNullable(superclass), interfaces.stream()); }
    }

    /** A type's supertypes, and the class around it, have lower numbers. */
    final TreeMap<String, Type> types = new TreeMap<>();

    Library copy() {
        Library copy = new Library();
        for (Type type : types.values()) {
            Type twin = new Type();
            twin.name = type.name;
            twin.access = type.access;
            twin.kind = type.kind;
            twin.constructor = type.constructor;
            twin.outer = type.outer;
            twin.superclass = type.superclass;
            twin.isSealed = type.isSealed;
            twin.interfaces.addAll(type.interfaces);
            type.members.forEach(member -> twin.members.add(member.copy()));
            copy.types.put(twin.name, twin);
        }
        return copy;
    }

    /** Itself, its superclasses, then its interfaces; only those of the library. */
    List<Type> ancestry(Type type) {
        List<Type> all = new ArrayList<>();
        for (Type at = type; at != null; at = at.superclass == null ? null : types.get(at.superclass)) all.add(at);
        for (int i = 0; i < all.size(); i++)
            for (String name : all.get(i).interfaces)
                if (types.containsKey(name) && !all.contains(types.get(name))) all.add(types.get(name));
        return all;
    }

    /** With the classes around it, for any text that has T3 and the like in it. */
    String qualified(String text) {
        return java.util.regex.Pattern.compile("\\bT\\d\\b").matcher(text).replaceAll(found -> {
            Type type = types.get(found.group());
            return (type == null || type.outer == null ? "lib" : qualified(type.outer)) + "." + found.group();
        });
    }

    /** The methods that a concrete subtype has to implement. */
    Collection<Member> unimplemented(Type type) {
        Map<String, Member> nearest = new LinkedHashMap<>();
        List<Type> ancestry = ancestry(type);
        for (Type above : ancestry)
            for (Member member : above.members) {
                Member known = nearest.get(member.key());
                boolean isVirtual = member.isMethod && !member.isStatic && !member.access.equals("private");
                if (isVirtual && (known == null || known.isAbstract && member.isAbstract && known.type.equals("Object")))
                    nearest.put(member.key(), member);
            }
        nearest.values().removeIf(member -> !member.isAbstract);
        return nearest.values();
    }

    private String value(String type, boolean isConstant) {
        if (type.startsWith("java.util.List<")) return "java.util.List.of(" + value(element(type), false) + ")";
        if (type.endsWith("[]")) return "new " + type + " {" + value(element(type), false) + "}";
        if (type.equals("int")) return isConstant ? "1" : "\"\".length()";
        return type.startsWith("T") ? "oracle.Any.of(" + type + ".class)" : "\"\".trim()";
    }

    /** T3 for a list or an array of it. */
    static String element(String type) { return type.replaceAll(".*\\b(T\\d)\\b.*", "$1"); }

    /** It casts its argument, as the verifier lets anything pass for an interface. */
    private String body(Member method) {
        String cast = method.parameter.isEmpty() ? "" : "Object o = p; p = (" + method.parameter + ") o; ";
        return " { " + cast + (method.type.equals("void") ? "" : "return " + value(method.type, false) + ";") + " }";
    }

    static String head(Member method) {
        return method.type + " " + method.name + "(" + (method.parameter.isEmpty() ? "" : method.parameter + " p") + ")";
    }

    private String source(Type owner, Member member) {
        String modifiers = member.access + (member.isStatic ? " static" : "") + (member.isFinal ? " final " : " ");
        if (!member.isMethod)
            return modifiers + member.type + " " + member.name + " = " + value(member.type, member.name.equals("y")) + ";";
        if (member.isAbstract) return modifiers + "abstract " + head(member) + ";";
        boolean isDefault = owner.isInterface() && !member.isStatic && !member.access.equals("private");
        return modifiers + (isDefault ? "default " : "") + head(member) + body(member);
    }

    private String implementations(Type type) {
        return unimplemented(type).stream().map(method -> "  public " + head(method) + body(method) + "\n")
            .collect(Collectors.joining());
    }

    private String sealing(Stream<String> supertypes) {
        return supertypes.anyMatch(name -> types.containsKey(name) && types.get(name).isSealed) ? "non-sealed " : "";
    }

    private String source(Type type) {
        StringBuilder text = new StringBuilder(type.access + (type.outer == null ? " " : " static "));
        text.append(type.isSealed ? "sealed " : type.kind.startsWith("final") ? "" : sealing(type.supertypes()));
        text.append(type.kind).append(" @").append(type.name.substring(1));
        if (type.superclass != null) text.append(" extends ").append(type.superclass);
        if (!type.interfaces.isEmpty())
            text.append(type.isInterface() ? " extends " : " implements ").append(String.join(", ", type.interfaces));
        if (type.isSealed) {
            text.append(" permits ").append(type.name).append("Own");
            for (Type below : types.values())
                if (below.supertypes().anyMatch(type.name::equals)) text.append(", ").append(below.name);
        }
        text.append(" {\n");
        if (!type.isInterface()) {
            String own = " @" + type.name.substring(1), up = type.superclass == null ? " {}\n" : " { super(0); }\n";
            text.append(" ").append(own).append("(int inside)").append(up);
            if (type.constructor != null) text.append("  ").append(type.constructor).append(own).append("()").append(up);
        }
        type.members.forEach(member -> text.append("  ").append(source(type, member)).append("\n"));
        if (!type.isAbstract()) text.append(implementations(type));
        for (Type inner : types.values())
            if (type.name.equals(inner.outer)) text.append(source(inner));
        return text.append("}\n").toString();
    }

    Map<String, String> sources() {
        Map<String, String> files = new TreeMap<>();
        for (Type type : types.values()) {
            if (type.outer == null) files.put(type.name, source(type));
            if (type.isAbstract() || type.isSealed)
                files.put(type.name + "Own", "final class " + type.name + "Own"
                    + (type.isInterface() ? " implements " + type.name + " {\n"
                        : " extends " + type.name + " { " + type.name + "Own() { super(0); }\n")
                    + implementations(type) + "}\n");
        }
        files.replaceAll((name, text) -> "package lib;\n" + qualified(text).replace("@", "T"));
        return files;
    }
}
