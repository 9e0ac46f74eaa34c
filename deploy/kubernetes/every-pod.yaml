# Merged into every pod, so a manifest's own volumes and mounts are kept. Each names its container `gridwire`.
apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise set GRIDWIRE_GATEWAY_PORT from the Service of that name.
      enableServiceLinks: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: tmp, emptyDir: {sizeLimit: 2Gi}}]
      containers:
        - name: gridwire
          volumeMounts: [{name: tmp, mountPath: /tmp}]
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
