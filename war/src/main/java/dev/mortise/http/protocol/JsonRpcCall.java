package dev.mortise.http.protocol;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.http.input.JsonFields;
import dev.mortise.http.problem.HttpProblem;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;

/** One JSON-RPC 2.0 message from a client. */
public record JsonRpcCall(ProtocolExchange exchange, String method, JsonFields params, boolean wantsAnswer) {
    public static final int METHOD_NOT_FOUND = -32601;
    public static final int INVALID_PARAMS = -32602;

    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;
    private static final int INTERNAL_ERROR = -32603;

    /** A refusal with a code of the protocol's own. */
    public static HttpProblem error(int code, String message) {
        return new HttpProblem(
                code == PARSE_ERROR || code == INVALID_REQUEST ? 400 : 200, String.valueOf(code), message);
    }

    /** A client's answer to a request has an empty method. */
    public static JsonRpcCall read(ProtocolExchange exchange) {
        JsonValue body;
        try {
            body = exchange.body();
        } catch (HttpProblem problem) {
            throw problem.status() == 400 ? error(PARSE_ERROR, problem.detail()) : problem;
        }
        if (!(body instanceof JsonObject message)
                || !message.getString("jsonrpc", "").equals("2.0")) {
            throw error(INVALID_REQUEST, "Send one JSON-RPC 2.0 message. Batches are not supported.");
        }
        exchange.setCallId(message.getOrDefault("id", JsonValue.NULL));
        String method = message.getString("method", "");
        if (method.isEmpty() && !message.containsKey("result") && !message.containsKey("error")) {
            throw error(INVALID_REQUEST, "The message has no method.");
        }
        return new JsonRpcCall(
                exchange,
                method,
                JsonFields.ofBody(message).in("params"),
                message.containsKey("id") && !method.isEmpty());
    }

    /** A refusal of the request itself keeps its HTTP status. One of a call that was understood is a 200. */
    public static void sendError(ProtocolExchange exchange, HttpProblem problem) {
        boolean isCallError = !exchange.callId().equals(JsonValue.NULL)
                && List.of(400, 404, 409, 422).contains(problem.status());
        boolean hasRpcCode = problem.code().startsWith("-");
        int code = hasRpcCode
                ? Integer.parseInt(problem.code())
                : isCallError ? INVALID_PARAMS : problem.status() >= 429 ? INTERNAL_ERROR : INVALID_REQUEST;
        exchange.endWith(
                isCallError && !hasRpcCode ? 200 : problem.status(),
                object(
                        "jsonrpc",
                        "2.0",
                        "id",
                        exchange.callId(),
                        "error",
                        object("code", code, "message", problem.detail())));
    }

    public static JsonObject notification(String method, JsonObject params) {
        return object("jsonrpc", "2.0", "method", method, "params", params);
    }

    public JsonValue id() {
        return exchange.callId();
    }

    /** One of several results, in a stream. */
    public void send(JsonObject result) {
        exchange.send(wrapped(result));
    }

    public void answer(JsonObject result) {
        exchange.endWith(200, wrapped(result));
    }

    public HttpProblem unknownMethod() {
        return error(METHOD_NOT_FOUND, "The method '" + method + "' is not supported.");
    }

    private JsonObject wrapped(JsonObject result) {
        return object("jsonrpc", "2.0", "id", id(), "result", result);
    }
}
