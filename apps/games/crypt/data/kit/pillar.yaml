# On a layer of its own, which blocks characters but not the camera.
bough: 1
root:
  type: Node
  collision_layers: 4
  states: [{type: TextureState, filter: nearest, texture: {type: Texture, path: ../images/bricks.png}}]
  children:
    - {type: Mesh, name: shaft, translation: [0, 1.9, 0], geometry: {type: Cylinder, radius: 0.4, height: 3, segments: 8}}
    - {type: Mesh, name: foot, translation: [0, 0.25, 0], geometry: {type: Cylinder, id: flare, radius: 0.55, height: 0.5, taper: 0.25, segments: 8}}
    - {type: Mesh, name: head, translation: [0, 3.6, 0], rotation: {axis: [1, 0, 0], degrees: 180}, geometry: {ref: flare}}
