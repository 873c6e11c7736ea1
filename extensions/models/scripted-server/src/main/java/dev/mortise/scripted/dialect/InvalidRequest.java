package dev.mortise.scripted.dialect;

/** Why a provider would refuse a request. */
public final class InvalidRequest extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int status;

    private InvalidRequest(int status, String why) {
        super(why);
        this.status = status;
    }

    public static void unless(boolean allowed, String why) {
        unless(allowed, 400, why);
    }

    public static void unless(boolean allowed, int status, String why) {
        if (!allowed) {
            throw new InvalidRequest(status, why);
        }
    }

    public int status() {
        return status;
    }
}
