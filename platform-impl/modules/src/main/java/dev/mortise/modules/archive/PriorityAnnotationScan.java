package dev.mortise.modules.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Tells, of a JAR that does not start, whether it may have global extensions: those all bear {@code @Priority}. */
public final class PriorityAnnotationScan {
    private static final String DESCRIPTOR = "Ljakarta/annotation/Priority;";

    private PriorityAnnotationScan() {}

    public static boolean findsAny(Path jar) throws IOException {
        try (var zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                try (InputStream content = zip.getInputStream(entry)) {
                    if (entry.getName().endsWith(".jar") ? isInNested(content) : isIn(entry, content)) {
                        return true;
                    }
                }
            }
            return false;
        }
    }

    private static boolean isInNested(InputStream jar) throws IOException {
        try (var zip = new ZipInputStream(jar, ISO_8859_1)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (isIn(entry, zip)) {
                    return true;
                }
            }
            return false;
        }
    }

    private static boolean isIn(ZipEntry entry, InputStream content) throws IOException {
        return entry.getName().endsWith(".class")
                && new String(content.readAllBytes(), ISO_8859_1).contains(DESCRIPTOR);
    }
}
