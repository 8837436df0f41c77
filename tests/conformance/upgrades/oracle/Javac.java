package oracle;

import java.io.*;
import java.net.URI;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/** Compiles in memory. It is javac that decides which libraries and which clients are legal. */
final class Javac {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final StandardJavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);

    /** The classes by path; if there are errors, none, and the lines that have one, from 1. */
    record Result(Map<String, byte[]> classes, Set<Long> badLines) {}

    static Result compile(Map<String, String> sources, Path... libraries) throws IOException {
        List<Path> path = new ArrayList<>(List.of(libraries));
        path.add(Path.of(System.getProperty("java.class.path")));
        FILES.setLocationFromPaths(StandardLocation.CLASS_PATH, path);
        Result result = new Result(new TreeMap<>(), new TreeSet<>());
        List<JavaFileObject> units = new ArrayList<>();
        sources.forEach((name, text) -> units.add(
            new SimpleJavaFileObject(URI.create("string:///" + name + ".java"), JavaFileObject.Kind.SOURCE) {
                @Override public CharSequence getCharContent(boolean lenient) { return text; }
            }));
        var output = new ForwardingJavaFileManager<JavaFileManager>(FILES) {
            @Override public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("bytes:///" + name), kind) {
                    @Override public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override public void close() {
                                result.classes.put(name.replace('.', '/') + ".class", toByteArray());
                            }
                        };
                    }
                };
            }
        };
        DiagnosticListener<JavaFileObject> listener = problem -> {
            if (problem.getKind() == Diagnostic.Kind.ERROR) result.badLines.add(problem.getLineNumber());
        };
        var options = List.of("-proc:none", "-g:none", "-Xlint:none", "-Xmaxerrs", "100000",
            "--should-stop=ifError=FLOW", "--limit-modules", "java.base");
        if (!COMPILER.getTask(Writer.nullWriter(), output, listener, options, null, units).call())
            result.classes.clear();
        return result;
    }
}
