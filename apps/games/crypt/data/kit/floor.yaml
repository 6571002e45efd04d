# A floor, 4 by 4. It is cut into squares, so that light at the vertices falls on it in pools.
bough: 1
root:
  type: Mesh
  geometry: {type: Plane, size: [4, 4], segments: 4}
  states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/flags.png}}]
