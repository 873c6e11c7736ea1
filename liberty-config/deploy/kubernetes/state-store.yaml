apiVersion: dapr.io/v1alpha1
kind: Component
metadata:
  name: workflows
spec:
  type: state.postgresql
  version: v2
  metadata:
    - name: connectionString
      secretKeyRef: { name: mortise, key: dapr-store }
    - { name: actorStateStore, value: "true" }
# Without scopes, every Dapr app in the namespace would load this store, with its credentials.
scopes: [mortise]
