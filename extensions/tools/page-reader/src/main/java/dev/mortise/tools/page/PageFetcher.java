package dev.mortise.tools.page;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hc.client5.http.ClientProtocolException;
import org.apache.hc.client5.http.UnsupportedSchemeException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.protocol.HttpClientContext;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpEntity;

/** Fetches the start of a page. It keeps no cookie and no connection, so one user's reading leaves nothing for the next. */
final class PageFetcher {
    private static final int MAX_REDIRECTS = 5;

    private final PublicAddressResolver addresses;
    private final int limit;

    /** @param whole false if the page went on past the limit */
    @SuppressWarnings("ArrayRecordComponent") // It is read once, and never compared.
    record Fetched(URI url, String type, Optional<Charset> charset, byte[] content, boolean whole) {}

    PageFetcher(PublicAddressResolver addresses, int limit) {
        this.addresses = addresses;
        this.limit = limit;
    }

    /** @param aborts is given what stops the transfer */
    Fetched fetch(URI url, Consumer<Runnable> aborts) {
        var get = new HttpGet(url);
        aborts.accept(get::cancel);
        HttpClientContext context = HttpClientContext.create();
        try (CloseableHttpClient client = client()) {
            ClassicHttpResponse response = client.executeOpen(null, get, context);
            List<URI> hops = context.getRedirectLocations().getAll();
            return read(hops.isEmpty() ? url : hops.get(hops.size() - 1), response);
        } catch (UnknownHostException e) {
            throw Failure.permanent(Failure.NOT_FOUND, "The page's host does not exist.");
        } catch (ClientProtocolException | UnsupportedSchemeException e) {
            throw Failure.permanent("The page redirects too often, or to something that is no web page.")
                    .causedBy(e);
        } catch (IOException e) {
            // One site's failure must not open the breaker for all sites, so it is no retryable one.
            throw Failure.permanent(Failure.UNAVAILABLE, "The page's server cannot be reached, or stopped answering.")
                    .causedBy(e);
        } finally {
            // Closing the response would read an endless one to its end.
            get.cancel();
        }
    }

    private Fetched read(URI url, ClassicHttpResponse response) throws IOException {
        HttpEntity body = response.getEntity();
        if (response.getCode() / 100 != 2 || body == null) {
            throw Failure.permanent("The page's server answered " + response.getCode() + ".");
        }
        ContentType type =
                requireNonNullElse(ContentType.parseLenient(body.getContentType()), ContentType.create("text/html"));
        String mime = type.getMimeType().toLowerCase(Locale.ROOT);
        if (!mime.matches("text/.*|application/(.*\\+)?(json|xml)")) {
            throw Failure.permanent(Failure.INVALID, "The page is " + mime + ", which cannot be read as text.");
        }
        InputStream content = body.getContent();
        return new Fetched(
                url, mime, Optional.ofNullable(type.getCharset()), content.readNBytes(limit), content.read() < 0);
    }

    private CloseableHttpClient client() {
        return HttpClients.custom()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .setDnsResolver(addresses)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(10, TimeUnit.SECONDS)
                                .setSocketTimeout(20, TimeUnit.SECONDS)
                                .build())
                        .build())
                .setDefaultRequestConfig(
                        RequestConfig.custom().setMaxRedirects(MAX_REDIRECTS).build())
                // A proxy would resolve the host itself.
                .setProxySelector(ProxySelector.of(null))
                .setUserAgent("Mortise")
                .disableAutomaticRetries()
                .disableCookieManagement()
                .build();
    }
}
