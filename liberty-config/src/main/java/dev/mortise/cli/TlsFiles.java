package dev.mortise.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;

/** The certificate and the key that turn the server's one socket into an HTTPS one. */
record TlsFiles(Path certificates, Path key) {
    private static final String CERTIFICATE = "mortise.tls.certificate";
    private static final String KEY = "mortise.tls.key";
    private static final Pattern PKCS_8 = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)");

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

    /** Liberty reads only key stores, so it is handed one that lasts until the next start. */
    void handToLiberty(Path folder) throws IOException {
        List<X509Certificate> chain = chain();
        String password = UUID.randomUUID().toString();
        Path file = Files.createTempFile(folder, "tls", ".p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(
                    "mortise", keyOf(chain.get(0)), password.toCharArray(), chain.toArray(Certificate[]::new));
            store.store(out, password.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new CommandFailed(
                    CERTIFICATE + " must hold the server's certificate, then its issuers' in order: " + e.getMessage(),
                    e);
        }
        System.setProperty("https.store", file.toString());
        System.setProperty("https.password", password);
    }

    /** For commands on this machine, which call the server by an address that its certificate need not name. */
    SSLContext trustingThisServer() {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {new PinnedCertificate(chain().get(0))}, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has TLS", e);
        }
    }

    private List<X509Certificate> chain() {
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

    private PrivateKey keyOf(X509Certificate certificate) {
        Matcher pem = PKCS_8.matcher(ServerHome.read(key));
        if (!pem.find()) {
            throw new CommandFailed(KEY + " must be an unencrypted PKCS #8 key in PEM, which " + key
                    + " is not. 'openssl pkcs8 -topk8 -nocrypt' converts one.");
        }
        String foreign = KEY + " is not the key of the first certificate in " + certificates + ".";
        try {
            PrivateKey found = KeyFactory.getInstance(certificate.getPublicKey().getAlgorithm())
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.group(1))));
            if (!signsFor(found, certificate)) {
                throw new CommandFailed(foreign);
            }
            return found;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new CommandFailed(foreign, e);
        }
    }

    private static boolean signsFor(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        return signature.verify(signed);
    }
}
