package dev.mortise.testing;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionManagerImple;
import com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionSynchronizationRegistryImple;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import dev.mortise.jakarta.server.Transactions;

/** Narayana, in place of a server's transaction manager. It opens no socket and writes no file. */
final class StandaloneTransactions {
    private static final int TIMEOUT_SECONDS = 3600;

    static {
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getCoordinatorEnvironmentBean().setDefaultTimeout(TIMEOUT_SECONDS);
        arjPropertyManager
                .getCoreEnvironmentBean()
                .setProcessImplementationClassName("com.arjuna.ats.internal.arjuna.utils.UuidProcessId");
        BeanPopulator.getDefaultInstance(ObjectStoreEnvironmentBean.class)
                .setObjectStoreType(VolatileStore.class.getName());
    }

    private StandaloneTransactions() {}

    static Transactions create() {
        return new Transactions(TransactionManagerImple::new, TransactionSynchronizationRegistryImple::new);
    }
}
