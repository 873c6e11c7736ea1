package dev.mortise.http.input;

import static java.util.Objects.requireNonNull;

import dev.mortise.http.body.RequestBody;
import dev.mortise.http.problem.HttpProblem;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/** Lets a route take its body as {@link JsonFields}. It accepts every media type, to say which one is wanted. */
@Provider
@ApplicationScoped
public class JsonFieldsReader implements MessageBodyReader<JsonFields> {
    @Inject
    JsonBodyParser json;

    @Context
    @Nullable
    HttpServletRequest request;

    @Override
    public boolean isReadable(Class<?> type, Type genericType, Annotation[] annotations, MediaType mediaType) {
        return type == JsonFields.class;
    }

    @Override
    public JsonFields readFrom(
            Class<JsonFields> type,
            Type genericType,
            Annotation[] annotations,
            MediaType mediaType,
            MultivaluedMap<String, String> headers,
            InputStream body) {
        if (!mediaType.getSubtype().equalsIgnoreCase("json")) {
            throw HttpProblem.notJson();
        }
        return JsonFields.ofBody(json.parse(RequestBody.of(requireNonNull(request))));
    }
}
