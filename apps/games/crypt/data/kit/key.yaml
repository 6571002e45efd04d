bough: 1
types:
  Pickup: {parent: Component, fields: {kind: {kind: choice, choices: [potion, key]}}}
root:
  type: Node
  translation: [0, 1.1, 0]
  user_data: [{type: Entity, components: [{type: Pickup, kind: key}, {type: Trigger, size: [0, 0, 0], radius: 0.7}]}]
  children:
    - {type: Light, kind: point, translation: [0, 0.8, 0], color: [1, 0.9, 0.4], attenuation: [1, 0, 0.2], range: 5}
    - type: Node
      states: [{type: Material, diffuse: [0.8, 0.6, 0.1, 1], emissive: [0.6, 0.45, 0.05]}]
      controllers:
        - {type: SpinController, axis: [0, 1, 0], rate: 2}
        - {type: WaveController, field: translation.y, amplitude: 0.1, period: 2}
      children:
        - {type: Mesh, translation: [0, 0.3, 0], rotation: {axis: [1, 0, 0], degrees: 90}, geometry: {type: Torus, radius: 0.14, tube_radius: 0.04, segments: 10, sides: 5}}
        - {type: Mesh, translation: [0, -0.1, 0], geometry: {type: Box, size: [0.06, 0.55, 0.06]}}
        - {type: Mesh, translation: [0.1, -0.33, 0], geometry: {type: Box, id: tooth, size: [0.16, 0.06, 0.05]}}
        - {type: Mesh, translation: [0.1, -0.21, 0], geometry: {ref: tooth}}
