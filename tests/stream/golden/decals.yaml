bough: 1
root:
  type: Node
  children:
    - {type: Light, kind: point, shadows: true}
    - {type: Mesh, casts_shadows: false, receives_shadows: false, receives_decals: false}
    - type: Decal
      size: [2, 3, 4]
      texture: {type: Texture, width: 1, height: 1, pixels: [[255, 0, 0, 128]]}
      color: [0.25, 0.5, 0.75, 1]
      opacity: 0.5
      carried: true
