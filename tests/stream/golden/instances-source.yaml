# The source of instances.yaml, instances.bough and instances-whole.bough.
bough: 1
up: z
unit: 0.5
root:
  type: Node
  name: gate
  children:
    - {type: Mesh, name: door, id: door, geometry: {type: Box}, states: [{type: Material}]}
    - {type: Node, name: bell}
clips:
  - type: Clip
    name: Open
    tracks:
      - {type: KeyframeController, target: {ref: door}, field: translation.z, times: [0, 1], values: [0, 2]}
