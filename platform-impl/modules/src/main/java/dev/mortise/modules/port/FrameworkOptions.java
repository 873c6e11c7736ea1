package dev.mortise.modules.port;

import java.nio.file.Path;
import java.util.List;

/**
 * What the isolated part is started with.
 *
 * @param cache an empty folder for the framework's files
 * @param libraries the JARs on the isolated class path
 * @param application the class loader that the server's own code expects as its context
 */
public record FrameworkOptions(Path cache, List<Path> libraries, String apiVersion, ClassLoader application) {}
