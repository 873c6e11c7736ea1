package dev.mortise.modules;

import org.jspecify.annotations.Nullable;

/**
 * A JAR that could serve, and how it fared the last time.
 *
 * @param spare replaced, and kept only for modules whose version ranges exclude its successor
 * @param servedAs the id under which it is active
 */
record Candidate(
        ModuleArchive archive,
        ModuleSource source,
        @Nullable String file,
        boolean spare,
        @Nullable String servedAs,
        @Nullable ActivationFailure fault) {
    static Candidate of(ModuleArchive archive, ModuleSource source, @Nullable String file) {
        return new Candidate(archive, source, file, false, null, null);
    }

    String name() {
        return archive.name();
    }

    boolean isServing() {
        return servedAs != null;
    }

    boolean isStarting() {
        return fault != null && fault.isStarting();
    }

    boolean isFile(@Nullable String name) {
        return source == ModuleSource.FOLDER && file != null && file.equals(name);
    }

    /** Whether at most one of the two may be active. */
    boolean rivals(Candidate other) {
        return name().equals(other.name()) || (other.source == ModuleSource.FOLDER && isFile(other.file));
    }

    Candidate withOutcome(@Nullable String id, @Nullable ActivationFailure newFault) {
        return new Candidate(archive, source, file, spare, id, newFault);
    }

    Candidate inFile(String name) {
        return new Candidate(archive, source, name, spare, servedAs, fault);
    }

    Candidate asSpare() {
        return new Candidate(archive, source, file, true, null, null);
    }
}
