package dev.mortise.http.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Tells the console where to sign in, which it must know before it has a token. */
public class ConsoleSignInServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    transient ConsoleSignIn signIn;

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("application/json");
        response.getOutputStream().write(signIn.toJson().toString().getBytes(UTF_8));
    }
}
