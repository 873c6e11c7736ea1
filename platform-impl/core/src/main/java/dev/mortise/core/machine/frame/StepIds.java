package dev.mortise.core.machine.frame;

/** A step's id is its path from the root frame, whose own id is empty: {@code round0/call1}. */
public final class StepIds {
    public static final String ROOT = "";

    /** The first step of every run. */
    public static final String INPUT = "input";

    static final String ROUTE = "route";

    private static final String ROUND = "round";
    private static final String REVIEW = "/review";

    private StepIds() {}

    static String round(String frame, int number) {
        return child(frame, ROUND + number);
    }

    /** Whether it is a step that builds a request for a model: a round's, or a router's. */
    public static boolean buildsRequest(String step) {
        int name = step.lastIndexOf('/') + 1;
        return step.startsWith(ROUND, name) || step.startsWith(ROUTE, name);
    }

    /** The tool call at this place in a round's reply. */
    public static String call(String round, int index) {
        return child(round, "call" + index);
    }

    /** The last part of the path without its number, such as {@code round}. */
    public static String nameOf(String step) {
        return step.substring(step.lastIndexOf('/') + 1).replaceFirst("\\d+$", "");
    }

    static String child(String parent, String name) {
        return parent.isEmpty() ? name : parent + "/" + name;
    }

    public static String parentOf(String step) {
        return step.substring(0, Math.max(0, step.lastIndexOf('/')));
    }

    public static boolean isWithin(String step, String frame) {
        return step.startsWith(frame)
                && (frame.isEmpty() || step.length() == frame.length() || step.charAt(frame.length()) == '/');
    }

    /** The step that reviews what a model or tool call returned. */
    public static String reviewOf(String call) {
        return call + REVIEW;
    }

    /** The call that a step reviews, or else the step itself. Callers see the two as one. */
    public static String callOf(String step) {
        return step.endsWith(REVIEW) ? step.substring(0, step.length() - REVIEW.length()) : step;
    }
}
