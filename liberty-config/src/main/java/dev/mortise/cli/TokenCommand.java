package dev.mortise.cli;

import com.google.gson.JsonObject;
import dev.mortise.cli.config.ServerHome;
import dev.mortise.cli.terminal.CommandFailed;
import dev.mortise.cli.terminal.CommandOutput;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "token", description = "Prints the admin token of the server in MORTISE_HOME.")
final class TokenCommand implements Runnable {
    @Mixin
    CommandOutput output = new CommandOutput();

    @Override
    public void run() {
        ServerHome home = ServerHome.fromEnvironment();
        String token = home.token()
                .orElseThrow(() ->
                        new CommandFailed("There is no " + home.tokenFile() + " yet. 'mortise run' generates it."));
        var value = new JsonObject();
        value.addProperty("token", token);
        output.print(value, token);
    }
}
