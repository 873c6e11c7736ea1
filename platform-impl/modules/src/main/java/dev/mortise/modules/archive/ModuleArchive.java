package dev.mortise.modules.archive;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.stream.Stream;

/**
 * A JAR that has been read whole and verified, or an agent file.
 *
 * @param exports whether other modules can be wired to it
 */
public record ModuleArchive(String hash, String name, String version, boolean exports) {
    @Override
    public String toString() {
        return name + " " + version;
    }

    /** Orders versions by their numbers, so that 1.10 follows 1.9. */
    public int compareVersionTo(ModuleArchive other) {
        return Arrays.compare(numbers(version), numbers(other.version));
    }

    private static BigDecimal[] numbers(String version) {
        return Stream.of(version.split("\\D+"))
                .filter(digits -> !digits.isEmpty())
                .map(BigDecimal::new)
                .toArray(BigDecimal[]::new);
    }
}
