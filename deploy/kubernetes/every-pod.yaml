- {op: add, path: /spec/template/spec/automountServiceAccountToken, value: false}
# Kubernetes would otherwise set GRIDWIRE_GATEWAY_PORT from the Service of that name.
- {op: add, path: /spec/template/spec/enableServiceLinks, value: false}
- op: add
  path: /spec/template/spec/securityContext
  value: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
- op: add
  path: /spec/template/spec/volumes
  value: [{name: tmp, emptyDir: {sizeLimit: 2Gi}}]
- op: add
  path: /spec/template/spec/containers/0/volumeMounts
  value: [{name: tmp, mountPath: /tmp}]
- op: add
  path: /spec/template/spec/containers/0/securityContext
  value: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
- op: add
  path: /spec/template/spec/containers/0/resources
  value: {requests: {cpu: 100m, memory: 192Mi}, limits: {cpu: "2", memory: 512Mi}}
