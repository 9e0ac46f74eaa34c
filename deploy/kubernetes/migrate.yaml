apiVersion: batch/v1
kind: Job
metadata: {name: gridwire-migrate}
spec:
  # A Job cannot be changed, so it removes itself, and the next apply runs it again.
  ttlSecondsAfterFinished: 60
  template:
    spec:
      restartPolicy: OnFailure
      containers:
        - name: migrate
          image: gridwire
          args: [migrate]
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
