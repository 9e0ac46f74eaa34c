apiVersion: apps/v1
kind: Deployment
metadata: {name: any}
spec:
  template:
    metadata:
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9000"}
    spec:
      containers:
        - name: gridwire
          startupProbe: {httpGet: {path: /livez, port: 9000}, periodSeconds: 2, failureThreshold: 30}
          livenessProbe: {httpGet: {path: /livez, port: 9000}, periodSeconds: 15, timeoutSeconds: 5}
          readinessProbe: {httpGet: {path: /readyz, port: 9000}, periodSeconds: 5, timeoutSeconds: 5}
