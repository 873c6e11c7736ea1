package dev.mortise.core.step.execution;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.Settings;
import dev.mortise.api.StoredFile;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MediaInMessages;
import dev.mortise.core.service.data.UserFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** Puts stored files into the requests to models, as far as one request and all that are in flight may hold them. */
public final class RequestFiles {
    private static final String KEY = "mortise.limits.request-files";
    static final String ERASED = "it has been erased";
    private static final int KIB = 10;

    /** A request with less than this in files never waits for room. */
    private static final int SMALL_BYTES = 256 << 10;

    private final UserFiles files;
    private final long limit;
    private final Semaphore inFlight;

    /** A request takes about six times the size of its files, in all the forms that it passes through. */
    public RequestFiles(UserFiles files, Settings settings) {
        this.files = files;
        long share = Runtime.getRuntime().maxMemory() / 16;
        limit = Math.min(1L << 30, settings.bytes(KEY).orElse(Math.min(24L << 20, share)));
        inFlight = new Semaphore((int) (Math.max(limit, share) >> KIB));
    }

    /** The latest files come first. A remark stands in for each of the others. */
    public <T> T withContent(ModelRequest request, Function<ModelRequest, T> call) {
        if (!MediaInMessages.anyIn(request.messages())) {
            return call.apply(request);
        }
        try {
            return inlined(request, call);
        } catch (Failure failure) {
            List<Message> shorter = MediaInMessages.replaced(
                    request.messages(),
                    media -> media.file()
                            .filter(RequestFiles::isLongText)
                            .map(file -> remark(file, "it is too long for you. A tool can still read it"))
                            .orElse(media));
            if (!failure.code().equals(Failure.CONTEXT_TOO_LONG) || shorter.equals(request.messages())) {
                throw failure;
            }
            return inlined(request.toBuilder().messages(shorter).build(), call);
        }
    }

    private static boolean isLongText(StoredFile file) {
        return file.size() >= SMALL_BYTES && file.mediaType().matches("(?i)text/.*|application/.*(json|xml|yaml).*");
    }

    private <T> T inlined(ModelRequest request, Function<ModelRequest, T> call) {
        List<StoredFile> all = request.messages().stream()
                .flatMap(MediaInMessages::of)
                .flatMap(media -> media.file().stream())
                .toList();
        Deque<Boolean> fits = new ArrayDeque<>();
        long bytes = 0;
        for (int i = all.size() - 1; i >= 0; i--) {
            boolean sent = bytes + all.get(i).size() <= limit;
            fits.addFirst(sent);
            bytes += sent ? all.get(i).size() : 0;
        }
        int permits = bytes < SMALL_BYTES ? 0 : (int) (bytes >> KIB);
        try {
            if (permits > 0) {
                inFlight.acquire(permits);
            }
        } catch (InterruptedException e) {
            throw new CancellationException("The call was given up");
        }
        try {
            return call.apply(request.toBuilder()
                    .messages(MediaInMessages.replaced(
                            request.messages(),
                            media -> media.file()
                                    .map(file -> fits.removeFirst()
                                            ? inline(file, media.name())
                                            : remark(file, "the request would be too large. A tool can still read it"))
                                    .orElse(media)))
                    .build());
        } finally {
            inFlight.release(permits);
        }
    }

    private Part inline(StoredFile file, String name) {
        String type = file.mediaType().replaceFirst(";.*", "");
        try (InputStream content = files.open(file)) {
            return Part.media(type, content.readNBytes((int) file.size())).withName(name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (Failure failure) {
            if (failure.isRetryable()) {
                throw failure;
            }
            return remark(file, ERASED);
        }
    }

    static Part remark(StoredFile file, String why) {
        return Part.text("[The file " + Jsons.text(file.name()) + " (" + file.mediaType() + ", " + file.size()
                + " bytes) was left out, because " + why + ".]");
    }
}
