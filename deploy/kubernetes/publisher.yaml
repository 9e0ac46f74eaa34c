# Replicas share the partitions, and take turns on a game through its lock.
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-publisher}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: publisher}
  template:
    metadata:
      labels: {app.kubernetes.io/component: publisher}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, publisher]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_PUBLISHER_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: publisher-database-url}}
