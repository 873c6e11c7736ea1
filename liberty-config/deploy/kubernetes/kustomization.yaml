# Three nodes under Dapr 1.17 or later. `kustomize build` checks these files; no test applies them.
# They need a secret named mortise with the keys token, store-url (JDBC) and dapr-store (a libpq connection string).
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [dapr-configuration.yaml, deployment.yaml, service.yaml, state-store.yaml]
labels:
  - pairs: { app.kubernetes.io/name: mortise }
    includeSelectors: true
images:
  - name: mortise
    newTag: local
