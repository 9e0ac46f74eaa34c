apiVersion: apps/v1
kind: Deployment
metadata: {name: gridwire-gateway}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/component: gateway}
  template:
    metadata:
      labels: {app.kubernetes.io/component: gateway}
    spec:
      containers:
        - name: gridwire
          image: gridwire
          args: [run, gateway]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 1Gi}
          ports: [{name: http, containerPort: 8000}]
          envFrom:
            - configMapRef: {name: gridwire}
          env:
            - name: GRIDWIRE_READER_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: reader-database-url}}
            - name: GRIDWIRE_ACCOUNTS_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: accounts-database-url, optional: true}}
            - name: GRIDWIRE_SMTP_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: smtp-url, optional: true}}
---
apiVersion: v1
kind: Service
metadata: {name: gridwire-gateway}
spec:
  selector: {app.kubernetes.io/component: gateway}
  ports: [{name: http, port: 80, targetPort: http}]
