bough: 1
types:
  Pickup: {parent: Component, fields: {kind: {kind: choice, choices: [potion, key]}}}
root:
  type: Node
  translation: [0, 0.5, 0]
  user_data: [{type: Entity, components: [{type: Pickup}, {type: Trigger, size: [0, 0, 0], radius: 0.5}]}]
  children:
    - {type: Decal, carried: true, size: [1.6, 1.4, 1.6], color: [1, 0.1, 0.1, 0.5]}
    - type: Node
      states: [{type: Material, diffuse: [0.7, 0.05, 0.1, 1], emissive: [0.55, 0.03, 0.08]}]
      controllers: [{type: WaveController, field: translation.y, amplitude: 0.07, period: 1.5}]
      children:
        - {type: Mesh, geometry: {type: Sphere, radius: 0.17, segments: 8, rings: 6}}
        - {type: Mesh, translation: [0, 0.22, 0], geometry: {type: Cylinder, radius: 0.05, height: 0.18, segments: 6}, states: [{type: Material, diffuse: [0.8, 0.7, 0.5, 1]}]}
