# More replicas are safe: they take turns on a webhook through its lease.
apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-notifier}
spec:
  replicas: 1
  selector:
    matchLabels: {app.kubernetes.io/component: notifier}
  template:
    metadata:
      labels: {app.kubernetes.io/component: notifier}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, notifier]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_ACCOUNTS_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: accounts-database-url}}
            - name: GRIDWIRE_SMTP_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: smtp-url, optional: true}}
            - name: GRIDWIRE_ALARM_WEBHOOK_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: alarm-webhook-url, optional: true}}
