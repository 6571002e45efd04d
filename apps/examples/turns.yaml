# Four ways to turn. From the left: slerp, squad, a curve for each axis, and a steady spin.
bough: 1
root:
  type: Node
  states: [{type: Material, diffuse: [0.4, 0.7, 0.95, 1]}]
  children:
    - type: Mesh
      translation: [-3, 0, 0]
      geometry: {type: Box, id: brick, size: [1.6, 0.8, 0.4]}
      controllers:
        - type: KeyframeController
          field: rotation
          repeat: cycle
          times: [0, 1, 2]
          values: [[0, 0, 0, 1], {axis: [0, 0, 1], degrees: 90}, {axis: [1, 1, 0], degrees: 120}]
    - type: Mesh
      translation: [-1, 0, 0]
      geometry: {ref: brick}
      controllers:
        - type: KeyframeController
          field: rotation
          repeat: cycle
          interpolation: squad
          times: [0, 1, 2]
          values: [[0, 0, 0, 1], {axis: [0, 0, 1], degrees: 90}, {axis: [1, 1, 0], degrees: 120}]
    - type: Mesh
      translation: [1, 0, 0]
      geometry: {ref: brick}
      controllers:
        - type: EulerController
          repeat: wrap
          x: {type: KeyframeController, times: [0, 1, 2], values: [0, 1, 0]}
          y: {type: KeyframeController, times: [0, 2], values: [0, 6.2831853]}
    - type: Mesh
      translation: [3, 0, 0]
      geometry: {ref: brick}
      controllers: [{type: SpinController, axis: [0, 0, 1], rate: 2}]
