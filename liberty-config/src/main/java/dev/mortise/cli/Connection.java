package dev.mortise.cli;

import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The option that says which server a command talks to. */
final class Connection {
    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description =
                    "The server. By default, the one at MORTISE_HOST and MORTISE_PORT. The token is MORTISE_TOKEN, or the one in MORTISE_HOME.")
    @Nullable
    URI url;

    Api open() {
        if (url != null && (url.getHost() == null || !url.toString().matches("https?://[^?#]+"))) {
            throw new CommandFailed(
                    ExitCode.USAGE, "--url must be like http://127.0.0.1:9080, not '" + url + "'.", null);
        }
        Home home = Home.fromEnvironment();
        if (url != null) {
            return new Api(url, home.token(), Optional.empty());
        }
        Address own = Address.of(home);
        return new Api(own.uri(), home.token(), own.tls());
    }
}
