# The same three keys, joined in each way. From the left: step, linear, eased, TCB, Hermite, Bezier.
bough: 1
root:
  type: Node
  states: [{type: Material, diffuse: [0.95, 0.6, 0.2, 1]}]
  children:
    - {type: Mesh, translation: [0, -0.6, 0], geometry: {type: Box, size: [9.5, 0.2, 1.5]}, states: [{type: Material}]}
    - {type: Mesh, translation: [0, 3.6, 0], geometry: {type: Box, size: [9.5, 0.05, 0.05]}, states: [{type: Material}]}
    - type: Mesh
      translation: [-3.75, 0, 0]
      geometry: {type: Sphere, id: ball, radius: 0.5}
      controllers:
        - {type: KeyframeController, field: translation.y, repeat: wrap, times: [0, 1, 2], values: [0, 3, 0], interpolation: step}
    - type: Mesh
      translation: [-2.25, 0, 0]
      geometry: {ref: ball}
      controllers:
        - {type: KeyframeController, field: translation.y, repeat: wrap, times: [0, 1, 2], values: [0, 3, 0]}
    - type: Mesh
      translation: [-0.75, 0, 0]
      geometry: {ref: ball}
      controllers:
        - {type: KeyframeController, field: translation.y, repeat: wrap, times: [0, 1, 2], values: [0, 3, 0], easing: bounce, ease: out}
    - type: Mesh
      translation: [0.75, 0, 0]
      geometry: {ref: ball}
      controllers:
        - {type: KeyframeController, field: translation.y, repeat: wrap, times: [0, 1, 2], values: [0, 3, 0], interpolation: tcb, tcb: [[0.2, 0, 0]]}
    - type: Mesh
      translation: [2.25, 0, 0]
      geometry: {ref: ball}
      controllers:
        - {type: KeyframeController, field: translation.y, repeat: wrap, times: [0, 1, 2], values: [0, 3, 0],
           interpolation: hermite, outgoing: [6, 0, 0], incoming: [0, 0, -6]}
    - type: Mesh
      translation: [3.75, 0, 0]
      geometry: {ref: ball}
      controllers:
        - {type: KeyframeController, field: translation.y, repeat: wrap, times: [0, 1, 2], values: [0, 3, 0],
           interpolation: bezier, outgoing: [0, 3, 0], incoming: [0, 0, 3]}
