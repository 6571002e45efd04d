bough: 1
root:
  type: Node
  children:
    - type: Instance
      id: gate
      source: instances-source.yaml
      play: [{clip: Open, at: 1, fade: 0.25, repeat: cycle}]
      changes:
        - {node: door, set: {scale: [2, 2, 2]}, add: {children: [{type: Node, name: knob}]}}
        - {node: door, part: "states[0]", set: {opacity: 0.5}}
        - {node: bell, remove: true}
        - {node: gone, set: {visible: false}}
    - {type: Camera, controllers: [{type: LookAtController, at: {ref: gate, node: door}}]}
