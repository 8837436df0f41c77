package oracle;

import java.util.*;
import java.util.function.Predicate;
import oracle.Library.*;

/** Makes libraries and their next versions at random. Many do not compile, and are thrown away. */
final class Mutator {
    private final Random random;

    Mutator(Random random) { this.random = random; }

    @SafeVarargs
    private <T> T pick(T... choices) { return choices[random.nextInt(choices.length)]; }

    private <T> T pickFrom(Collection<T> all, Predicate<T> fits) {
        List<T> fitting = all.stream().filter(fits).toList();
        return fitting.isEmpty() ? null : fitting.get(random.nextInt(fitting.size()));
    }

    private boolean oneIn(int count) { return random.nextInt(count) == 0; }

    private String anyType(Library library) { return pickFrom(library.types.keySet(), name -> true); }

    private String earlier(Library library, Type type, Predicate<Type> fits) {
        Type found = pickFrom(library.types.headMap(type.name).values(), fits);
        return found == null ? null : found.name;
    }

    private String access() { return pick("public", "public", "public", "public", "protected", "protected", "", "private"); }

    private String valueType(Library library, Member member) {
        String own = anyType(library);
        if (!member.isMethod) return pick("int", "int", "int", "Object", own);
        return switch (member.name) {
            case "f" -> "void";
            case "g" -> pick("Object", "Object", "String");
            case "toString" -> "String";
            default -> pick(own, own, own, own + "[]", "java.util.List<" + own + ">");
        };
    }

    private Member member(Library library) {
        Member member = new Member();
        member.isMethod = !oneIn(3);
        member.name = member.isMethod ? pick("f", "f", "f", "g", "g", "g", "toString", "get", "make", "find") : pick("x", "x", "y");
        member.type = valueType(library, member);
        if (member.name.equals("f") && oneIn(2)) member.parameter = anyType(library);
        member.access = member.name.equals("toString") ? "public" : access();
        member.isStatic = oneIn(4) && !member.name.equals("toString");
        member.isFinal = oneIn(5);
        member.isAbstract = member.isMethod && oneIn(3);
        return member;
    }

    private void addInterface(Library library, Type type) {
        String name = oneIn(5) ? pick("java.io.Serializable", "Cloneable") : earlier(library, type, Type::isInterface);
        if (name != null && !type.interfaces.contains(name))
            type.interfaces.add(random.nextInt(type.interfaces.size() + 1), name);
    }

    private String superclass(Library library, Type type) {
        return oneIn(4) ? null : earlier(library, type, above -> above.kind.matches("(abstract )?class"));
    }

    private String kind() { return pick("class", "class", "class", "abstract class", "abstract class", "final class", "interface", "interface", "interface"); }

    private Type addType(Library library, int number) {
        Type type = new Type();
        type.name = "T" + number;
        library.types.put(type.name, type);
        type.kind = kind();
        type.outer = oneIn(4) ? earlier(library, type, outer -> true) : null;
        type.access = oneIn(3) ? "" : type.outer != null && oneIn(4) ? "protected" : "public";
        type.constructor = pick("public", "public", "public", "protected", "", null);
        type.isSealed = oneIn(10);
        type.superclass = superclass(library, type);
        for (int i = random.nextInt(3); i > 0; i--) addInterface(library, type);
        return type;
    }

    /** Takes out what is plainly illegal, so that fewer are thrown away. */
    private static void tidy(Library library) {
        for (Type type : library.types.values()) {
            Map<String, Type> types = library.types;
            if (type.superclass != null && (type.isInterface() || !types.containsKey(type.superclass)
                    || !types.get(type.superclass).kind.matches("(abstract )?class"))) {
                if (types.containsKey(type.superclass) && types.get(type.superclass).isInterface())
                    type.interfaces.add(type.superclass);
                type.superclass = null;
            }
            type.interfaces.removeIf(name -> name.startsWith("T") && !(types.containsKey(name) && types.get(name).isInterface()));
            if (type.outer != null && !types.containsKey(type.outer)) type.outer = null;
            if (type.outer == null ? type.access.equals("protected") : types.get(type.outer).isInterface()) type.access = "public";
            type.isSealed &= !type.kind.startsWith("final");
            Set<String> keys = new HashSet<>();
            type.members.removeIf(member -> !keys.add(member.key())
                || (member.type + " " + member.parameter).matches(".*\\bT\\d.*") && !types.containsKey(Library.element(member.type + " " + member.parameter)));
            type.members.forEach(member -> tidy(type, member));
        }
    }

    private static void tidy(Type type, Member member) {
        if (type.isInterface()) {
            if (!member.isMethod || !member.access.equals("private")) member.access = "public";
            member.isStatic |= !member.isMethod;
            member.isFinal = !member.isMethod;
            member.isAbstract |= member.name.equals("toString");
        }
        member.isAbstract &= type.isAbstract() && !member.isStatic && !member.isFinal && !member.access.equals("private");
    }

    /** Its members come one type at a time, so that an illegal one costs only that step. */
    Library library(Predicate<Library> compiles) {
        Library library = new Library();
        do {
            library.types.clear();
            for (int number = 0; number < 9; number++)
                if (!oneIn(4)) addType(library, number);
            tidy(library);
        } while (library.types.size() < 4 || !compiles.test(library));
        for (String name : List.copyOf(library.types.keySet())) {
            for (int tries = 0; tries < 2; tries++) {
                Library next = library.copy();
                for (int i = random.nextInt(4); i >= 0; i--) next.types.get(name).members.add(member(next));
                tidy(next);
                if (!compiles.test(next)) continue;
                library = next;
                break;
            }
        }
        return library;
    }

    private void changeMember(Library library, Type type, Member member) {
        switch (random.nextInt(9)) {
            case 0 -> type.members.remove(member);
            case 1 -> member.access = access();
            case 2 -> member.isStatic ^= true;
            case 3 -> member.isFinal ^= true;
            case 4 -> member.isAbstract ^= member.isMethod;
            case 5 -> member.type = valueType(library, member);
            case 6 -> {
                type.members.remove(member);
                pickFrom(library.ancestry(type), above -> true).members.add(member);
            }
            case 7 -> {
                type.members.remove(member);
                for (Type below : library.types.values())
                    if (below.supertypes().anyMatch(type.name::equals)) below.members.add(member.copy());
            }
            default -> {
                Member twin = member.copy();
                twin.access = access();
                twin.isStatic ^= oneIn(3);
                twin.isFinal ^= oneIn(3);
                library.types.get(anyType(library)).members.add(twin);
            }
        }
    }

    private void changeType(Library library, Type type) {
        switch (random.nextInt(11)) {
            case 0 -> type.access = pick("public", "protected", "");
            case 1 -> type.kind = kind();
            case 2 -> type.constructor = pick("public", "protected", "", "private", null);
            case 3 -> type.isSealed ^= true;
            case 4, 5 -> type.superclass = superclass(library, type);
            case 6 -> addInterface(library, type);
            case 7 -> type.interfaces.remove(pickFrom(type.interfaces, name -> true));
            case 8 -> { if (library.types.size() > 3) library.types.remove(type.name); }
            case 9 -> type.members.add(member(library));
            default -> {
                int number = random.nextInt(9);
                if (library.types.containsKey("T" + number) || type.name.compareTo("T" + number) < 0) return;
                Type above = addType(library, number);
                above.members.add(type.members.isEmpty() || oneIn(2) ? member(library) : type.members.remove(0));
                if (above.isInterface()) {
                    type.interfaces.add(above.name);
                } else if (type.superclass == null || type.superclass.compareTo(above.name) < 0) {
                    above.superclass = type.superclass;
                    type.superclass = above.name;
                }
            }
        }
    }

    /** One change, or now and then two. */
    Library nextVersion(Library old) {
        Library library = old.copy();
        for (int i = oneIn(4) ? 2 : 1; i > 0; i--) {
            Type type = library.types.get(anyType(library));
            Member member = pickFrom(type.members, any -> true);
            if (member != null && oneIn(2)) changeMember(library, type, member);
            else changeType(library, type);
            tidy(library);
        }
        return library;
    }
}
