# A torch for a wall, which it shares its origin with. It leans out towards +z, and is not solid.
bough: 1
root:
  type: Node
  collision_layers: 2
  casts_shadows: false
  children:
    - type: Mesh
      name: stick
      translation: [0, 2.15, 0.38]
      rotation: {axis: [1, 0, 0], degrees: 210}
      geometry: {type: Cylinder, radius: 0.07, height: 0.7, taper: 0.5, segments: 6}
      states: [{type: Material, diffuse: [0.3, 0.2, 0.12, 1]}]
    - type: Instance
      source: flame.yaml
      translation: [0, 2.5, 0.58]
      changes: [{node: firelight, set: {translation: [0, 0, 0.5]}}]
