package dev.mortise.cli;

import com.google.gson.JsonObject;
import dev.mortise.cli.client.ApiClient;
import dev.mortise.cli.client.ServerOption;
import dev.mortise.cli.terminal.CommandOutput;
import dev.mortise.cli.terminal.ResponseFields;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "files", description = "Uploads or downloads a file.")
final class FilesCommand {
    @Mixin
    ServerOption server = new ServerOption();

    @Mixin
    CommandOutput output = new CommandOutput();

    @Command(name = "upload", description = "Stores a file, and prints its id.")
    void upload(@Parameters(paramLabel = "FILE") Path file) {
        JsonObject stored = server.open().store(file);
        output.print(stored, ResponseFields.text(stored, "id"));
    }

    @Command(name = "download", description = "Writes a file's content to standard output.")
    void download(@Parameters(paramLabel = "ID") String id) {
        server.open().download("files/" + ApiClient.escape(id), System.out);
    }
}
