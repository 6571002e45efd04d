# A floor tile, 4 by 4, whose top is at height 0.
bough: 1
root:
  type: Mesh
  name: slab
  translation: [0, -0.1, 0]
  geometry: {type: Box, size: [4, 0.2, 4]}
  states: [{type: Material, diffuse: [0.5, 0.48, 0.45, 1]}]
