# Replicas take turns to sweep, so that no game turns `pending` while one of them restarts.
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-health}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: health}
  template:
    metadata:
      labels: {app.kubernetes.io/component: health}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, health]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_HEALTH_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: health-database-url}}
            - name: GRIDWIRE_ALARM_WEBHOOK_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: alarm-webhook-url, optional: true}}
            - name: GRIDWIRE_HEARTBEAT_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: heartbeat-url, optional: true}}
            - {name: GRIDWIRE_SERVICE_IDENTITY, value: health-controller}
            - {name: GRIDWIRE_HEALTH_CONTROLLER_WRITE, value: enabled}
            - {name: GRIDWIRE_HEALTH_REPAIRS, value: enabled}
