package dev.mortise.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import dev.mortise.api.Toolset;
import dev.mortise.api.ToolsetProvider;
import dev.mortise.mcp.http.HttpUrls;
import jakarta.inject.Singleton;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a toolset of each {@code mortise.mcp.NAME.*} block. */
@Singleton
final class ConfiguredServers implements ToolsetProvider {
    private static final String ACTS_AS_USER = "acts-as-user";
    private static final Logger LOG = Logger.getLogger(ConfiguredServers.class.getName());

    @Override
    public Map<String, Toolset> toolsets(Settings settings) {
        Settings blocks = settings.under("mortise.mcp");
        return blocks.keys().stream()
                .map(key -> key.replaceFirst("\\..*", ""))
                .distinct()
                .collect(Collectors.toMap(name -> name, name -> orBroken(name, blocks.under(name))));
    }

    /** A wrong block fails the runs that need it, and leaves the other servers working. */
    private static Toolset orBroken(String name, Settings block) {
        try {
            return read(name, block);
        } catch (IllegalArgumentException e) {
            String message = "The MCP server '" + name + "' cannot be used: " + e.getMessage() + ".";
            LOG.warning(message);
            return Toolset.unavailable(message);
        }
    }

    private static Toolset read(String name, Settings block) {
        McpToolset.Builder toolset = McpToolset.named(name)
                .exclude(list(block, "exclude"))
                .approval(list(block, "approval"))
                .approvers(list(block, "approvers"))
                .idempotent(list(block, "idempotent"))
                .trustHints(block.flag("trust-hints").orElse(false));
        block.get("include").ifPresent(given -> toolset.include(list(block, "include")));
        block.get("prefix").ifPresent(prefix -> toolset.prefix(prefix.equalsIgnoreCase("none") ? "" : prefix));
        block.bytes("max-message").ifPresent(bytes -> toolset.maxMessage((int) Math.min(bytes, 1 << 30)));
        if (block.get("url").isPresent() == block.get("command").isPresent()) {
            throw new IllegalArgumentException(
                    "set one of " + block.fullKey("url") + " and " + block.fullKey("command"));
        }
        if (!block.under("oauth").values().isEmpty()) {
            requireOnlyCredentials(block, "oauth");
            toolset.oauth(block.under("oauth"));
        }
        if (block.get(ACTS_AS_USER).isPresent()) {
            requireOnlyCredentials(block, ACTS_AS_USER);
            toolset.actsAsUser(block.require(ACTS_AS_USER));
        }
        if (block.get("command").isPresent()) {
            List<String> command = new ArrayList<>(List.of(block.require("command")));
            // A comma inside an argument has a backslash before it.
            block.get("args")
                    .ifPresent(args -> Stream.of(args.split("(?<!\\\\),"))
                            .forEach(arg -> command.add(arg.strip().replace("\\,", ","))));
            return toolset.running(
                    command,
                    block.under("env").values(),
                    block.path("directory").orElseGet(block::home));
        }
        toolset.headers(context -> headers(block, context.user().id()));
        return toolset.at(HttpUrls.parse(block.require("url"))
                .orElseThrow(() -> new IllegalArgumentException(block.fullKey("url") + " " + HttpUrls.RULE)));
    }

    private static void requireOnlyCredentials(Settings block, String chosen) {
        for (String key : block.values().keySet()) {
            if (key.equals("command")
                    || key.equalsIgnoreCase("headers.Authorization")
                    || (key.equals(ACTS_AS_USER) && !key.equals(chosen))) {
                throw new IllegalArgumentException(
                        block.fullKey(chosen) + " cannot be set beside " + block.fullKey(key));
            }
        }
    }

    private static Map<String, String> headers(Settings block, String user) {
        String inHeader = Pattern.compile("[^!-$&-~]+")
                .matcher(user)
                .replaceAll(odd -> URLEncoder.encode(odd.group(), UTF_8).replace("+", "%20"));
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        block.under("headers")
                .values()
                .forEach((header, value) -> headers.put(header, value.replace("{user}", inHeader)));
        headers.putAll(block.under("users." + user + ".headers").values());
        return headers;
    }

    private static String[] list(Settings block, String key) {
        return block.list(key).toArray(String[]::new);
    }
}
