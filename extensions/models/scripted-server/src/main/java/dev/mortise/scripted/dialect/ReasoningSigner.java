package dev.mortise.scripted.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** Makes and checks the signatures with which providers know their own reasoning again. */
record ReasoningSigner(String issuer) {
    String sign(String thought) {
        return Base64.getEncoder().encodeToString((issuer + thought).getBytes(UTF_8));
    }

    /** The thought that was signed. */
    String verify(String signature) {
        String text = new String(Base64.getMimeDecoder().decode(signature), UTF_8);
        InvalidRequest.unless(text.startsWith(issuer), "a signature is not valid, or belongs to another conversation");
        return text.substring(issuer.length());
    }
}
