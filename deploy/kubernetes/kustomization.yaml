apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: gridwire

labels:
  - pairs: {app.kubernetes.io/name: gridwire}
    includeSelectors: true

# Point this at the registry that you push the image to.
images:
  - {name: gridwire, newName: gridwire, newTag: 0.1.0}

configMapGenerator:
  - name: gridwire
    literals:
      - GRIDWIRE_KAFKA_BOOTSTRAP_SERVERS=kafka:9092
      - GRIDWIRE_TOPIC_REPLICATION_FACTOR=3
      - GRIDWIRE_GAMES_LANE=enabled
      - GRIDWIRE_INJURIES_LANE=enabled
      - GRIDWIRE_LIVE_LANE=enabled
      - GRIDWIRE_TABLES=all
      - GRIDWIRE_LEAGUES=nfl
  # A Job cannot be changed. So the migrate Job is named with a hash of the files that shape it, and a corrected one
  # is a new Job. This map only yields that hash, and is not sent to the cluster.
  - name: gridwire-migrate
    files: [kustomization.yaml, migrate.yaml, every-pod.yaml]
    options: {annotations: {config.kubernetes.io/local-config: "true"}}

configurations: [job-name.yaml]

resources: [migrate.yaml, lanes.yaml, publisher.yaml, health.yaml, gateway.yaml, notifier.yaml]

patches:
  - {path: every-pod.yaml, target: {kind: "Deployment|Job"}}
  - {path: every-service.yaml, target: {kind: Deployment}}
