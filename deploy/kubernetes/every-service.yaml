- op: add
  path: /spec/template/metadata/annotations
  value: {prometheus.io/scrape: "true", prometheus.io/port: "9000"}
- op: add
  path: /spec/template/spec/containers/0/startupProbe
  value: {httpGet: {path: /livez, port: 9000}, periodSeconds: 2, failureThreshold: 30}
- op: add
  path: /spec/template/spec/containers/0/livenessProbe
  value: {httpGet: {path: /livez, port: 9000}, periodSeconds: 15, timeoutSeconds: 5}
- op: add
  path: /spec/template/spec/containers/0/readinessProbe
  value: {httpGet: {path: /readyz, port: 9000}, periodSeconds: 5, timeoutSeconds: 5}
