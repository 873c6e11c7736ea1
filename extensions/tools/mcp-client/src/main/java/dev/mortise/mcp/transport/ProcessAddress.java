package dev.mortise.mcp.transport;

import dev.mortise.mcp.protocol.SecretRedactor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A server that is started as a process. It inherits none of our variables, which hold keys, but two. */
public record ProcessAddress(
        String name, List<String> words, Map<String, String> environment, Path directory, int maxMessage)
        implements McpServerAddress {
    @Override
    public McpTransport open(Map<String, String> headers) throws IOException {
        var builder = new ProcessBuilder(words).directory(directory.toFile());
        builder.environment().keySet().retainAll(Set.of("PATH", "HOME"));
        builder.environment().putAll(environment);
        return new StdioTransport(name, builder.start(), maxMessage, new SecretRedactor(this::secrets));
    }

    @Override
    public Map<String, String> secrets() {
        return environment;
    }
}
