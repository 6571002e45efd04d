# Stairs, 4 wide and 8 long, that climb a storey towards +z.
bough: 1
root:
  type: Node
  states: [{type: TextureState, filter: nearest, scale: [1, 0.25], texture: {type: Texture, path: ../images/flags.png}}]
  children:
    - {type: Mesh, translation: [0, 0.125, -3.75], geometry: {type: Box, id: step, size: [4, 0.25, 0.5]}}
    - {type: Mesh, translation: [0, 0.375, -3.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 0.625, -2.75], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 0.875, -2.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 1.125, -1.75], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 1.375, -1.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 1.625, -0.75], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 1.875, -0.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 2.125, 0.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 2.375, 0.75], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 2.625, 1.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 2.875, 1.75], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 3.125, 2.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 3.375, 2.75], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 3.625, 3.25], geometry: {ref: step}}
    - {type: Mesh, translation: [0, 3.875, 3.75], geometry: {ref: step}}
