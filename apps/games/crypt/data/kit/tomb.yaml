bough: 1
root:
  type: Node
  states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/flags.png}}]
  children:
    - {type: Mesh, name: chest, translation: [0, 0.4, 0], geometry: {type: Box, size: [1, 0.8, 2.2]}}
    - {type: Mesh, name: lid, translation: [0.05, 0.88, 0], rotation: {axis: [0, 1, 0], degrees: 5}, geometry: {type: Box, size: [1.15, 0.16, 2.35]}}
