# A wall, 4 long and 3 high.
bough: 1
root:
  type: Node
  name: panel
  states: [{type: Material, diffuse: [0.72, 0.66, 0.56, 1]}]
  children:
    - {type: Mesh, name: stone, translation: [0, 1.4, 0], geometry: {type: Box, size: [4, 2.8, 0.3]}}
    - {type: Mesh, name: coping, translation: [0, 2.9, 0], geometry: {type: Box, size: [4, 0.2, 0.45]}}
