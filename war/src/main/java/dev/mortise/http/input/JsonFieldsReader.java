package dev.mortise.http.input;

import dev.mortise.http.problem.HttpProblem;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.MultivaluedMap;
import jakarta.ws.rs.ext.MessageBodyReader;
import jakarta.ws.rs.ext.Provider;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Type;

/** Lets a route take its body as {@link JsonFields}. It accepts every media type, to say which one is wanted. */
@Provider
@ApplicationScoped
public class JsonFieldsReader implements MessageBodyReader<JsonFields> {
    @Inject
    JsonBodyParser json;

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
            InputStream body)
            throws IOException {
        if (!mediaType.getSubtype().equalsIgnoreCase("json")) {
            throw HttpProblem.notJson();
        }
        String length = headers.getFirst(HttpHeaders.CONTENT_LENGTH);
        return JsonFields.ofBody(json.read(body, length == null ? -1 : Long.parseLong(length.strip())));
    }
}
