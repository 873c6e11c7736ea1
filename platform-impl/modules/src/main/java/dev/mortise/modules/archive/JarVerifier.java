package dev.mortise.modules.archive;

import dev.mortise.modules.config.HostSettings;
import dev.mortise.modules.port.UnusableModule;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Reads a JAR from end to end, since class loading would meet a damaged entry only in the middle of some run. */
final class JarVerifier {
    private static final int MAGIC = 0xCAFEBABE;
    private static final int HEADER_BYTES = 8;
    private static final int RELEASE_TO_MAJOR = 44;
    private static final int MAX_CLASS_BYTES = 64 << 20;
    private static final int MAX_PROBLEMS = 50;

    private final ByteLimit unpacked;
    private final List<String> problems = new ArrayList<>();
    private final Map<String, String> firstClasses = new HashMap<>();
    private int classes;
    private int newestRelease;
    private String newestClass = "";

    /** @throws UnusableModule with all that is wrong */
    JarVerifier(ZipFile jar, JarManifest manifest, long unpackedLimit) throws IOException {
        unpacked = new ByteLimit(unpackedLimit, HostSettings.UNPACKED_LIMIT, "The JAR unpacks to more than");
        unpacked.require(jar.stream().mapToLong(ZipEntry::getSize).sum());
        List<String> classPath = manifest.names("Bundle-ClassPath").stream()
                .map(entry -> entry.replaceAll("^\\.?/|/$", ""))
                .filter(entry -> !entry.isEmpty() && !entry.equals("."))
                .toList();
        for (ZipEntry entry : Collections.list(jar.entries())) {
            check(jar, entry, classPath.contains(entry.getName()));
        }
        classPath.stream()
                .filter(wanted -> jar.getEntry(wanted) == null
                        && jar.stream().noneMatch(entry -> entry.getName().startsWith(wanted + "/")))
                .forEach(wanted -> problem("Bundle-ClassPath names " + wanted + ", which is not in the JAR."));
        checkWhole(manifest);
        if (!problems.isEmpty()) {
            throw new UnusableModule(problems);
        }
    }

    /** For each of {@link JarCoordinates#MARKER_TYPES}, the alphabetically first class that mentions it. */
    Map<String, String> firstClasses() {
        return firstClasses;
    }

    private void checkWhole(JarManifest manifest) {
        int running = Runtime.version().feature();
        if (newestRelease > running) {
            problems.add(newestClass + " was compiled for Java " + newestRelease + ", but the server runs on Java "
                    + running + ". Compile it with --release " + running + ", or run the server on a newer Java.");
        }
        if (manifest.value("Fragment-Host").isPresent()) {
            problems.add("It is a fragment, which cannot drain apart from its host. Merge it into that module.");
        }
        if (classes == 0
                && problems.isEmpty()
                && manifest.value("Bundle-SymbolicName").isEmpty()) {
            problems.add("The JAR holds no compiled class. Pack the .class files, not the sources.");
        }
    }

    private void check(ZipFile jar, ZipEntry entry, boolean isLibrary) throws IOException {
        try (var content = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
            InputStream counted = unpacked.counting(content);
            if (isLibrary) {
                checkLibrary(entry.getName(), counted);
            } else {
                checkClass(entry.getName(), "", counted);
            }
            counted.transferTo(OutputStream.nullOutputStream());
            if (content.getChecksum().getValue() != entry.getCrc()) {
                problem(entry.getName() + " is damaged: its checksum is wrong. Copy the JAR again.");
            }
        } catch (ZipException | EOFException | IllegalArgumentException e) {
            problem(entry.getName() + " is damaged (" + e.getMessage() + "). Copy the JAR again.");
        }
    }

    private void checkLibrary(String name, InputStream content) throws IOException {
        try (var library = new ZipInputStream(content)) {
            ZipEntry entry = library.getNextEntry();
            if (entry == null) {
                problem(name + " is on Bundle-ClassPath, but is no JAR.");
            }
            for (; entry != null; entry = library.getNextEntry()) {
                InputStream counted = unpacked.counting(library);
                checkClass(entry.getName(), " in " + name, counted);
                counted.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    private void checkClass(String path, String where, InputStream content) throws IOException {
        // Below META-INF lie the versions for newer Javas; __MACOSX holds that system's file attributes.
        if (!path.endsWith(".class") || path.matches("META-INF/.*|__MACOSX/.*|(.*/)?(module-info|\\._.*)\\.class")) {
            return;
        }
        byte[] bytes = content.readNBytes(MAX_CLASS_BYTES);
        ByteBuffer header = ByteBuffer.wrap(bytes);
        if (bytes.length < HEADER_BYTES || header.getInt() != MAGIC || bytes.length == MAX_CLASS_BYTES) {
            problem(path + where + " is not a class file. Build the JAR again.");
            return;
        }
        classes++;
        int release = header.getChar(HEADER_BYTES - Character.BYTES) - RELEASE_TO_MAJOR;
        if (release > newestRelease) {
            newestRelease = release;
            newestClass = path + where;
        }
        if (!path.startsWith("dev/mortise/api/")) {
            String text = new String(bytes, StandardCharsets.ISO_8859_1);
            String name = path.replaceFirst("(\\$.*)?\\.class$", "").replace('/', '.');
            JarCoordinates.MARKER_TYPES.stream()
                    .filter(text::contains)
                    .forEach(type -> firstClasses.merge(type, name, BinaryOperator.minBy(Comparator.naturalOrder())));
        }
    }

    private void problem(String text) {
        if (problems.size() < MAX_PROBLEMS) {
            problems.add(text);
        } else if (problems.size() == MAX_PROBLEMS) {
            problems.add("More entries are damaged.");
        }
    }
}
