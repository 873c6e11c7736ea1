package dev.mortise.core.service.data;

import java.nio.file.Path;

/** The folder in the server's home for the files that the server itself writes. It exists. */
public record DataFolder(Path path) {}
