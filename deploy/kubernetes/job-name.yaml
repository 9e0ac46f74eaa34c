# Has the migrate Job's name follow that of the generated map, which ends in a hash.
nameReference:
  - kind: ConfigMap
    fieldSpecs: [{kind: Job, path: metadata/name}]
