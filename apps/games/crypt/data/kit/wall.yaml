# A wall along x, 4 long and a storey high, with a post at each end.
bough: 1
root:
  type: Node
  states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/bricks.png}}]
  children:
    - type: Node
      rotation: {axis: [1, 0, 0], degrees: 90}
      translation: [0, 1.99, 0.2]
      children: [{type: Mesh, name: front, geometry: {type: Plane, id: face, size: [4, 3.98], segments: 4}}]
    - type: Node
      rotation: {axis: [0, 1, -1], degrees: 180}
      translation: [0, 1.99, -0.2]
      children: [{type: Mesh, name: back, geometry: {ref: face}}]
    - type: Node
      name: trim
      states: [{type: TextureState, filter: nearest, scale: [0.25, 1], texture: {type: Texture, path: ../images/flags.png}}]
      children:
        - {type: Mesh, translation: [-2, 1.99, 0], geometry: {type: Box, id: post, size: [0.6, 3.98, 0.6]}}
        - {type: Mesh, translation: [2, 1.99, 0], geometry: {ref: post}}
        - {type: Mesh, name: coping, translation: [0, 3.97, 0], geometry: {type: Plane, size: [4, 0.4]}}
