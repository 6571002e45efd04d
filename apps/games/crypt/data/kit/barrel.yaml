bough: 1
root:
  type: Mesh
  translation: [0, 0.55, 0]
  geometry: {type: Cylinder, radius: 0.45, height: 1.1, segments: 10}
  states: [{type: TextureState, filter: nearest, scale: [3, 1], texture: {type: Texture, path: ../images/planks.png}}]
