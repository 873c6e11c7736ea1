package dev.mortise.tools.workspace;

import dev.mortise.api.Param;
import dev.mortise.api.StepContext;
import dev.mortise.api.Tool;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The ability {@code workspace}. The tools that change files run alone, in call order. */
@Singleton
@Named("workspace")
final class FileTools {
    private static final String PATH = "The file's path, from the top of the workspace";
    private static final String START = "Where to look; by default the whole workspace";
    private static final String GLOB = "Only the paths that end like this, such as *.py or src/**/*.{js,ts}";
    private static final int MAX_PATH_LENGTH = 1000;

    private final Workspaces workspaces;

    @Inject
    FileTools(Workspaces workspaces) {
        this.workspaces = workspaces;
    }

    @Tool(name = "workspace_list_files", value = "Lists files and folders of the workspace.", idempotent = true)
    String list(
            @Param(START) Optional<@Size(max = MAX_PATH_LENGTH) String> path,
            @Param(GLOB) Optional<@Size(max = 200) String> glob,
            @Param("How many levels; by default 2, or all with a glob") Optional<@Positive Integer> depth,
            StepContext context)
            throws IOException {
        int levels = depth.orElse(glob.isPresent() ? Integer.MAX_VALUE : 2);
        List<FileTree.Entry> entries = FileTree.below(workspaces.of(context), path.orElse(""), levels, glob);
        var listed = new LimitedLines(500, MAX_PATH_LENGTH);
        for (FileTree.Entry entry : entries) {
            if (listed.isFull()) {
                return listed.remark("There are " + entries.size() + " in all. Narrow the path, the glob or the depth.")
                        .toString();
            }
            listed.add("", entry.label());
        }
        return listed.orElse("Nothing is there.");
    }

    @Tool(name = "workspace_read_file", value = "Reads a text file, with a number before each line.", idempotent = true)
    String read(
            @Param(PATH) @NotBlank @Size(max = MAX_PATH_LENGTH) String path,
            @Param(name = "from_line", value = "The first line to read; by default 1") Optional<@Positive Integer> from,
            @Param("How many lines; by default 500") Optional<@Positive Integer> count,
            StepContext context) {
        Iterator<String> lines = LimitedLines.in(workspaces.of(context).read(path));
        var shown = new LimitedLines(count.orElse(500), 2000);
        int number = 0;
        while (lines.hasNext()) {
            if (shown.isFull()) {
                return shown.remark("The file goes on from line " + (number + 1) + ".")
                        .toString();
            }
            String line = lines.next();
            if (++number >= from.orElse(1)) {
                shown.add(number + "\t", line);
            }
        }
        return shown.orElse(number == 0 ? "The file is empty." : "The file ends at line " + number + ".");
    }

    @Tool(name = "workspace_search_files", value = "Finds the lines of text files that match.", idempotent = true)
    String search(
            @Param("A regular expression in RE2's syntax; begin it with (?i) to ignore case") @NotEmpty @Size(max = 500)
                    String pattern,
            @Param(START) Optional<@Size(max = MAX_PATH_LENGTH) String> path,
            @Param(GLOB) Optional<@Size(max = 200) String> glob,
            StepContext context)
            throws IOException, InterruptedException {
        Workspace workspace = workspaces.of(context);
        return new TextSearch(workspace, pattern)
                .through(FileTree.below(workspace, path.orElse(""), Integer.MAX_VALUE, glob));
    }

    @Tool(
            name = "workspace_write_file",
            value = "Makes a file with its folders, or replaces the whole of one.",
            idempotent = true,
            sequential = true)
    String write(
            @Param(PATH) @NotBlank @Size(max = MAX_PATH_LENGTH) String path,
            @Param("All of the file's text") String content,
            StepContext context) {
        workspaces.of(context).write(path, content);
        return "Wrote " + path + ".";
    }

    @Tool(name = "workspace_edit_file", value = "Replaces a piece of a file's text.", sequential = true)
    String edit(
            @Param(PATH) @NotBlank @Size(max = MAX_PATH_LENGTH) String path,
            @Param(name = "old_text", value = "The text as it is, exactly, and long enough to stand there only once")
                    @NotEmpty
                    String old,
            @Param(name = "new_text", value = "What takes its place") String replacement,
            @Param(name = "replace_all", value = "Whether to replace it wherever it stands") Optional<Boolean> all,
            StepContext context) {
        Workspace workspace = workspaces.of(context);
        workspace.write(
                path,
                new TextReplacement(old, replacement)
                        .applyTo(workspace.read(path), all.orElse(false), workspace.maxFile()));
        return "Edited " + path + ".";
    }

    @Tool(name = "workspace_delete_file", value = "Deletes a file or a link.", sequential = true)
    String delete(@Param(PATH) @NotBlank @Size(max = MAX_PATH_LENGTH) String path, StepContext context) {
        workspaces.of(context).delete(path);
        return "Deleted " + path + ".";
    }
}
