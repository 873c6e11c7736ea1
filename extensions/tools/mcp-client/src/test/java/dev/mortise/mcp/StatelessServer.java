package dev.mortise.mcp;

import dev.mortise.mcp.protocol.McpJson;
import io.modelcontextprotocol.json.schema.JsonSchemaValidator;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import io.modelcontextprotocol.modern.server.transport.StdioMcpTransport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A process that serves the stateless protocol with the SDK's own server, after a stray line of output. */
final class StatelessServer implements McpSyncToolRepository {
    public static void main(String[] arguments) {
        System.out.println("Starting up");
        JsonSchemaValidator anything = (schema, value) -> JsonSchemaValidator.ValidationResponse.asValid("{}");
        McpServer server = McpServer.builder()
                .serverInfo(McpSchema.Implementation.builder("stateless", "1").build())
                .jsonMapper(McpJson.SDK)
                .feature(ToolsFeature.ofSync(
                        new StatelessServer(), McpJson.SDK, anything, 0, McpSchema.CacheScope.PRIVATE))
                .build();
        new StdioMcpTransport(server, McpJson.SDK).start().block();
    }

    @Override
    public ToolsPage list(McpRequestContext context, String cursor) {
        return ToolsPage.of(Stream.of("environment", "pids", "huge", "exit")
                .map(name -> find(context, name).definition())
                .toList());
    }

    @Override
    public McpSyncTool find(McpRequestContext context, String name) {
        return McpSyncTool.of(
                McpSchema.Tool.builder(name, Map.of("type", "object")).build(),
                (call, request) -> McpSyncResponse.result(McpSchema.CallToolResult.builder()
                        .addContent(McpSchema.TextContent.builder(answer(name)).build())
                        .build()));
    }

    @SuppressWarnings("SystemExitOutsideMain")
    private static String answer(String tool) {
        try {
            return switch (tool) {
                case "environment" -> "你好 " + new TreeMap<>(System.getenv());
                case "pids" ->
                    ProcessHandle.current().pid() + " "
                            + new ProcessBuilder("sleep", "600").start().pid();
                case "huge" -> "x".repeat(200_000);
                default -> {
                    System.err.println("Out of coffee");
                    System.exit(1);
                    yield "";
                }
            };
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
