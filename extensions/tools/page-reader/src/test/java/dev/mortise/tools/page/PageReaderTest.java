package dev.mortise.tools.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.mortise.api.Agent;
import dev.mortise.testing.TestServer;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageReaderTest {
    private final AtomicInteger secretVisits = new AtomicInteger();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpServer site;

    @RegisterExtension
    final TestServer server =
            TestServer.of(PageReader.class, Agents.class).setting("mortise.page-reader.allow", "LocalHost");

    @ApplicationScoped
    static class Agents {
        @Produces
        Agent agent() {
            return Agent.named("reader").use("page-reader").build();
        }
    }

    @BeforeEach
    void serve() throws IOException {
        site = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        site.setExecutor(threads);
        site.createContext("/secret", exchange -> {
            secretVisits.incrementAndGet();
            exchange.sendResponseHeaders(404, -1);
        });
        site.createContext("/go", exchange -> {
            exchange.getResponseHeaders()
                    .set("Location", requireNonNullElse(exchange.getRequestURI().getQuery(), "/go"));
            exchange.sendResponseHeaders(302, -1);
        });
        site.start();
    }

    @AfterEach
    void stop() {
        site.stop(0);
        threads.shutdownNow();
    }

    @Test
    void aPageBecomesTheTextThatAPersonReadsInItsOwnCharset() {
        page("/榫卯", "text/html", """
                <meta charset=gbk><title>榫卯</title><script>evil()</script><nav>Menu</nav>
                <h1>木工</h1><p>A <b>tenon</b>
                fits a <a href="/m">mortise</a>.<pre>a
                  b</pre><table><tr><td>1<td>2</table>""".getBytes(Charset.forName("GBK")));

        assertThat(read(url("/go?/%25E6%25A6%25AB%25E5%258D%25AF")))
                .contains(
                        "\"title\":\"榫卯\"",
                        "\"text\":\"木工\\nA tenon fits a mortise <" + url("/m") + ">.\\na\\n  b\\n1\\t2\"");
        assertThat(read(url("/榫卯"))).contains("木工");
    }

    @Test
    void aLocalAddressIsRefusedUnlessAllowedAlsoAfterARedirect() {
        String secret = "http://127.0.0.1:" + site.getAddress().getPort() + "/secret";

        assertThat(read(secret)).contains("mortise.page-reader.allow");
        assertThat(read(url("/go?" + secret))).contains("mortise.page-reader.allow");
        assertThat(secretVisits).hasValue(0);

        server.setting("mortise.page-reader.allow", "127.0.0.0/8").restart();
        assertThat(read(secret)).contains("answered 404");
    }

    @Test
    void otherSchemesLoopsAndBinaryFilesAreRefused() {
        page("/image", "image/png", new byte[] {1});

        assertThat(read("file:notes.txt")).contains("http or https");
        assertThat(read(url("/go"))).contains("redirects");
        assertThat(read(url("/go?ftp://localhost/secret"))).contains("redirects");
        assertThat(read(url("/image"))).contains("image/png");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEndlessPageIsReadUpToTheLimit(boolean packed) {
        server.setting("mortise.page-reader.max-page", "20000");
        site.createContext("/endless", exchange -> {
            exchange.getResponseHeaders().set("Content-Type", "text/plain");
            exchange.getResponseHeaders().set("Content-Encoding", packed ? "gzip" : "identity");
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body =
                    packed ? new GZIPOutputStream(exchange.getResponseBody()) : exchange.getResponseBody()) {
                while (true) {
                    body.write("more ".repeat(1000).getBytes(UTF_8));
                }
            }
        });

        assertThat(read(url("/endless"))).contains("Go on from offset 16000");
        assertThat(call(Map.of("url", url("/endless"), "offset", 16_000)))
                .contains("past the size limit")
                .hasSizeLessThan(4200);
    }

    /** Nothing is connected to: these are only classified. */
    @ParameterizedTest
    @CsvSource({
        "10.9.8.7, false", "172.31.0.1, false", "192.168.0.9, false", "169.254.7.7, false", "100.100.7.7, false",
                "0.0.0.0, false",
        "::1, false", "fe80::7, false", "fd00::7, false", "::ffff:10.9.8.7, false", "64:ff9b::a09:807, false",
                "2002:a09:807::, false",
        "203.0.113.7, true", "172.32.0.1, true", "2001:db8::7, true"
    })
    void onlyPublicAddressesPass(String address, boolean passes) throws IOException {
        assertThat(PublicAddressResolver.isPublic(InetAddress.getByName(address)))
                .isEqualTo(passes);
    }

    private void page(String path, String type, byte[] content) {
        site.createContext(path, exchange -> {
            try (exchange) {
                exchange.getResponseHeaders().set("Content-Type", type);
                exchange.sendResponseHeaders(200, content.length);
                exchange.getResponseBody().write(content);
            }
        });
    }

    private String url(String path) {
        return "http://localhost:" + site.getAddress().getPort() + path;
    }

    private String read(String url) {
        return call(Map.of("url", url));
    }

    private String call(Map<String, ?> arguments) {
        server.model().calls("read_page", arguments).says("Done.");
        server.run("reader", "Go.");
        return server.model().toolResults().get(0);
    }
}
