package dev.mortise.core.step.execution;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolResult;
import dev.mortise.api.User;
import dev.mortise.core.json.MediaInMessages;
import dev.mortise.core.service.data.UserFiles;
import java.util.List;

/** Lets a step's code read the files that messages refer to, and stores the media that it gives as bytes. */
public record StepFiles(UserFiles files, User owner) {
    /** A session's history can outlast a file, which goes with the run that brought it. */
    public List<Message> readable(List<Message> messages) {
        return MediaInMessages.replaced(
                messages,
                media -> media.file()
                        .filter(file -> !files.exists(file))
                        .map(gone -> RequestFiles.remark(gone, RequestFiles.ERASED))
                        .orElseGet(() -> readable(media)));
    }

    public Message readable(Message message) {
        return MediaInMessages.replaced(message, this::readable);
    }

    public ToolResult readable(ToolResult result) {
        return MediaInMessages.replaced(result, this::readable);
    }

    public Message stored(Message message) {
        return MediaInMessages.replaced(message, media -> files.stored(owner, media, true));
    }

    /** The tool has had its effect, so media that find no room are left out, and fail nothing. */
    public ToolResult stored(ToolResult result) {
        return MediaInMessages.replaced(result, media -> {
            try {
                return files.stored(owner, media, false);
            } catch (Failure failure) {
                return failure.isRetryable()
                        ? media
                        : Part.text("[An image or a file was left out. " + failure.getMessage() + "]");
            }
        });
    }

    private Part readable(Part.Media media) {
        return media.file()
                .map(file -> Part.file(file, () -> files.open(file)).withName(media.name()))
                .orElse(media);
    }
}
