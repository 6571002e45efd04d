# A floor that is also the ceiling of the storey below.
bough: 1
root:
  type: Node
  states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/flags.png}}]
  children:
    - {type: Mesh, name: top, geometry: {type: Plane, id: face, size: [4, 4], segments: 4}}
    - {type: Mesh, name: underside, translation: [0, -0.2, 0], rotation: {axis: [1, 0, 0], degrees: 180}, geometry: {ref: face}}
