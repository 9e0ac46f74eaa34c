apiVersion: batch/v1
kind: Job
metadata: {name: gridwire-migrate}
spec:
  # It removes itself, even if it could never start, and the next apply runs it again.
  activeDeadlineSeconds: 3600
  ttlSecondsAfterFinished: 60
  template:
    spec:
      restartPolicy: OnFailure
      containers:
        - name: gridwire
          image: gridwire
          args: [migrate]
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {cpu: "2", memory: 512Mi}
          envFrom:
            - configMapRef: {name: gridwire}
            - secretRef: {name: gridwire-kafka, optional: true}
          env:
            - name: GRIDWIRE_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: database-url}}
            - name: GRIDWIRE_PUBLISHER_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: publisher-database-url}}
            - name: GRIDWIRE_HEALTH_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: health-database-url}}
            - name: GRIDWIRE_READER_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: reader-database-url}}
            - name: GRIDWIRE_SQL_READER_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: sql-reader-database-url, optional: true}}
            - name: GRIDWIRE_ACCOUNTS_DATABASE_URL
              valueFrom: {secretKeyRef: {name: gridwire, key: accounts-database-url, optional: true}}
