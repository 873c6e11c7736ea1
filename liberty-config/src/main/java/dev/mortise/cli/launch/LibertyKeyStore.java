package dev.mortise.cli.launch;

import dev.mortise.cli.config.ServerHome;
import dev.mortise.cli.config.TlsFiles;
import dev.mortise.cli.terminal.CommandFailed;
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
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Liberty reads only key stores, so the PEM files are turned into one that lasts until the next start. */
public final class LibertyKeyStore {
    private static final Pattern PKCS_8 = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)");

    private LibertyKeyStore() {}

    /** Writes the key store, and sets the variables of server.xml that name it. */
    public static void write(TlsFiles tls, Path folder) throws IOException {
        List<X509Certificate> chain = tls.chain();
        String password = UUID.randomUUID().toString();
        Path file = Files.createTempFile(folder, "tls", ".p12");
        try (OutputStream out = Files.newOutputStream(file)) {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(
                    "mortise", keyOf(tls, chain.get(0)), password.toCharArray(), chain.toArray(Certificate[]::new));
            store.store(out, password.toCharArray());
        } catch (GeneralSecurityException e) {
            throw new CommandFailed(
                    TlsFiles.CERTIFICATE + " must hold the server's certificate, then its issuers' in order: "
                            + e.getMessage(),
                    e);
        }
        System.setProperty("https.store", file.toString());
        System.setProperty("https.password", password);
    }

    private static PrivateKey keyOf(TlsFiles tls, X509Certificate certificate) {
        Matcher pem = PKCS_8.matcher(ServerHome.read(tls.key()));
        if (!pem.find()) {
            throw new CommandFailed(TlsFiles.KEY + " must be an unencrypted PKCS #8 key in PEM, which " + tls.key()
                    + " is not. 'openssl pkcs8 -topk8 -nocrypt' converts one.");
        }
        String foreign = TlsFiles.KEY + " is not the key of the first certificate in " + tls.certificates() + ".";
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
