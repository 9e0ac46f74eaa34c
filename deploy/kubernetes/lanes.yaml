# One replica each: a second would do no harm to the data, but would double the requests upstream.
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-ingest-games}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/component: ingest-games}
  template:
    metadata:
      labels: {app.kubernetes.io/component: ingest-games}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, ingest_games]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_GITHUB_TOKEN
              valueFrom: {secretKeyRef: {name: gridwire, key: github-token, optional: true}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-ingest-injuries}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/component: ingest-injuries}
  template:
    metadata:
      labels: {app.kubernetes.io/component: ingest-injuries}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, ingest_injuries]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_GITHUB_TOKEN
              valueFrom: {secretKeyRef: {name: gridwire, key: github-token, optional: true}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-ingest-tables}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/component: ingest-tables}
  template:
    metadata:
      labels: {app.kubernetes.io/component: ingest-tables}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, ingest_tables]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_GITHUB_TOKEN
              valueFrom: {secretKeyRef: {name: gridwire, key: github-token, optional: true}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-live-status}
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/component: live-status}
  template:
    metadata:
      labels: {app.kubernetes.io/component: live-status}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, live_status]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
