apiVersion: dapr.io/v1alpha1
kind: Configuration
metadata:
  name: mortise
spec:
  workflow:
    # Without a policy, Dapr keeps every history for ever. Nothing needs an ended one: the journal has the run.
    stateRetentionPolicy:
      completed: 1h
      anyTerminal: 168h
