package dev.mortise.cli;

import com.google.gson.JsonObject;
import dev.mortise.cli.client.ApiClient;
import dev.mortise.cli.client.ServerOption;
import dev.mortise.cli.terminal.CommandFailed;
import dev.mortise.cli.terminal.CommandOutput;
import dev.mortise.cli.terminal.ResponseFields;
import java.io.FileNotFoundException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "modules", description = "Lists, installs and removes modules.")
final class ModulesCommand implements Runnable {
    @Mixin
    ServerOption server = new ServerOption();

    @Mixin
    CommandOutput output = new CommandOutput();

    @Override
    @Command(name = "list", description = "Lists the modules, with their states and errors. This is the default.")
    public void run() {
        output.table(server.open().get("modules"), "modules", "name", "version", "state", "pinnedRuns", "error");
    }

    @Command(name = "install", description = "Installs or upgrades a module.")
    void install(@Parameters(paramLabel = "JAR") Path jar) throws FileNotFoundException {
        if (!Files.isRegularFile(jar) || !Files.isReadable(jar)) {
            throw new CommandFailed(jar + " is not a file that can be read.");
        }
        JsonObject module = server.open()
                .upload("modules?file=" + ApiClient.escape(jar.getFileName().toString()), BodyPublishers.ofFile(jar));
        output.print(
                module,
                ResponseFields.text(module, "name") + " " + ResponseFields.text(module, "version") + " is "
                        + ResponseFields.text(module, "state") + ".");
    }

    @Command(name = "remove", description = "Removes a module, once the runs that use it have ended.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        server.open().delete("modules/" + ApiClient.escape(name));
        var removed = new JsonObject();
        removed.addProperty("removed", name);
        output.print(removed, name + " takes no new runs, and goes when its last one ends.");
    }
}
