bough: 1
up: z
root:
  type: Node
  name: yard
  states:
    - {type: Material, diffuse: [0.8, 0.7, 0.5]}
    - {type: TextureState, texture: {type: Texture, width: 1, height: 1, pixels: !!binary AQIDBA==}}
  children:
    - type: Mesh
      rotation: {axis: [0, 1, 0], degrees: 90}
      geometry: {type: Box, id: crate}
      controllers:
        - {type: KeyframeController, field: translation, repeat: cycle, times: &t [0, 2], values: [[0, 0, 0], [0, 5, 0]]}
        - {type: KeyframeController, field: scale.x, interpolation: tcb, times: *t, values: [1, 2]}
    - type: LodNode
      ranges: [[0, 20], [20, .inf]]
      children: [{type: Mesh, geometry: {type: Sphere, segments: 4, rings: 2}}, {ref: far}]
objects:
  - {type: Mesh, id: far, geometry: {ref: crate}, matrix: [[1, 1, 0, 0], [0, 1, 0, 0], [0, 0, -1, 0]]}
