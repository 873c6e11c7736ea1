package dev.mortise.scripted;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** The replies for one conversation, and the requests that asked for them. */
public final class Script {
    private final String input;
    private final List<Reply> replies;
    private final List<Request> requests = new ArrayList<>();
    private final AtomicInteger hangUps = new AtomicInteger();

    Script(String input, List<Reply> replies) {
        this.input = input;
        this.replies = replies;
    }

    /** What the user must say, alone or among other text, for this script to answer. */
    public String input() {
        return input;
    }

    public synchronized List<Request> requests() {
        return List.copyOf(requests);
    }

    /** One request, counted from zero. */
    public Request request(int index) {
        return requests().get(index);
    }

    /** How often a client closed its connection before the reply had ended. */
    public int hangUps() {
        return hangUps.get();
    }

    void answer(Request request, ClientConnection client) throws IOException, InterruptedException {
        try {
            replyTo(request).send(request, client);
        } catch (IOException e) {
            hangUps.incrementAndGet();
            throw e;
        }
    }

    private synchronized Reply replyTo(Request request) {
        requests.add(request);
        return replies.get(Math.min(requests.size(), replies.size()) - 1);
    }
}
