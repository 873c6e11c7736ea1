package dev.mortise.tools.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** One search for the lines that match a pattern. */
final class TextSearch {
    private static final int MAX_NAMED = 5;

    private final Workspace workspace;
    private final Pattern pattern;
    private final LimitedLines found = new LimitedLines(200, 400);
    private final List<String> unread = new ArrayList<>();

    TextSearch(Workspace workspace, String pattern) {
        this.workspace = workspace;
        this.pattern = Re2Patterns.regex(pattern);
    }

    String through(List<FileTree.Entry> entries) throws InterruptedException {
        for (FileTree.Entry entry : entries) {
            if (entry.attributes().isRegularFile() && !addsAll(entry)) {
                found.remark("There are more matches. Narrow the pattern, the path or the glob.");
                break;
            }
        }
        if (!unread.isEmpty()) {
            found.remark("Not searched, " + unread.size() + " in all: "
                    + String.join("; ", unread.subList(0, Math.min(unread.size(), MAX_NAMED))));
        }
        return found.orElse("No line matches.");
    }

    private boolean addsAll(FileTree.Entry file) throws InterruptedException {
        Iterator<String> lines = LimitedLines.in(textOf(file));
        for (int number = 1; lines.hasNext(); number++) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            String line = lines.next();
            if (pattern.matcher(line).find()) {
                if (found.isFull()) {
                    return false;
                }
                found.add(file.name() + ":" + number + ": ", line);
            }
        }
        return true;
    }

    /** A binary file has none. */
    private String textOf(FileTree.Entry file) {
        try {
            String text = new String(workspace.bytesOf(file.path()), UTF_8);
            return text.indexOf('\0') < 0 ? text : "";
        } catch (IOException e) {
            unread.add(file.name() + ", as " + FileErrors.of(e));
            return "";
        }
    }
}
