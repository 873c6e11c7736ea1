package dev.mortise.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.cli.terminal.CommandFailed;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** The certificate and the key that turn the server's one socket into an HTTPS one. */
public record TlsFiles(Path certificates, Path key) {
    public static final String CERTIFICATE = "mortise.tls.certificate";
    public static final String KEY = "mortise.tls.key";

    static Optional<TlsFiles> of(ServerHome home) {
        Optional<Path> certificates = home.file(CERTIFICATE);
        Optional<Path> key = home.file(KEY);
        if (certificates.isPresent() != key.isPresent()) {
            throw new CommandFailed(CERTIFICATE + " and " + KEY + " must be set together."
                    + misspelt(home, key.isEmpty() ? KEY : CERTIFICATE));
        }
        return certificates.map(chain -> new TlsFiles(chain, key.orElseThrow()));
    }

    /** The server finds misspelt keys, but half of the pair stops the start before that. */
    private static String misspelt(ServerHome home, String missing) {
        return home.names()
                .filter(name -> name.matches("(?i)mor[a-z]*[._-][tls]{2,3}([._-].*|key.*|cert.*)"))
                .filter(name -> !name.matches("mortise\\.tls\\.(certificate|key)|MORTISE_TLS_(CERTIFICATE|KEY)"))
                .findFirst()
                .map(name -> " " + name + " is no setting. Did you mean '" + missing + "'?")
                .orElse("");
    }

    /** For commands on this machine, which call the server by an address that its certificate need not name. */
    public SSLContext pinnedSslContext() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {new PinnedCertificate(chain().get(0))}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has TLS", e);
        }
    }

    public List<X509Certificate> chain() {
        String wrong = CERTIFICATE + " must be a file of certificates in PEM, which " + certificates + " is not";
        byte[] pem = ServerHome.read(certificates).getBytes(UTF_8);
        try {
            List<X509Certificate> chain =
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem)).stream()
                            .map(X509Certificate.class::cast)
                            .toList();
            if (chain.isEmpty()) {
                throw new CommandFailed(wrong + ".");
            }
            return chain;
        } catch (GeneralSecurityException e) {
            throw new CommandFailed(wrong + ": " + e.getMessage(), e);
        }
    }
}
