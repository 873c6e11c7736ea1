package dev.mortise.jakarta.tools;

import jakarta.annotation.Priority;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stands just inside the interceptor of {@code @Transactional}, and so in the tool's own transaction, whichever way that began. */
@Interceptor
@WritesReceipt
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 201)
public class ReceiptInterceptor implements Serializable {
    private static final long serialVersionUID = 1;

    @AroundInvoke
    @Nullable
    Object writeReceipt(InvocationContext invocation) throws Exception {
        Optional<PendingReceipt> pending = PendingReceipt.takeFor(invocation);
        return pending.isPresent() ? pending.get().around(invocation) : invocation.proceed();
    }
}
