# The kinds of render state, one to an object.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [0, 5.2, 10], fov: 32, rotation: {axis: [1, 0, 0], degrees: -24}}
    - {type: Light, name: sun, direction: [0.5, -0.8, -0.6], color: [0.75, 0.72, 0.65], ambient: [0.3, 0.32, 0.38]}
    - type: Mesh
      name: floor
      geometry: {type: Plane, size: [40, 40], segments: 8}
      states:
        - type: TextureState
          filter: nearest
          scale: [14, 14]
          texture: {type: Texture, id: checker, width: 2, height: 2,
                    pixels: [[96, 100, 112, 255], [72, 76, 88, 255], [72, 76, 88, 255], [96, 100, 112, 255]]}

    - type: Mesh
      name: flat shading
      translation: [-3.9, 1, -1.6]
      geometry: {type: Sphere, id: coarse, segments: 10, rings: 6}
      states: [{type: ShadeState, flat: true}, {type: Material, diffuse: [0.95, 0.45, 0.3, 1]}]

    - type: Mesh
      name: wire over solid
      translation: [-1.3, 1, -1.6]
      geometry: {ref: coarse}
      states:
        - {type: Material, diffuse: [0.25, 0.45, 0.8, 1]}
        - {type: OffsetState, factor: 1, units: 1}  # pushed back, so that the wire wins
      children:
        - type: Mesh
          geometry: {ref: coarse}
          states: [{type: WireframeState}, {type: OffsetState}, {type: Material, lit: false}]

    - type: Mesh
      name: outline by culling
      translation: [1.3, 1, -1.6]
      rotation: {axis: [1, 0, 0], degrees: 55}
      geometry: {type: Torus, radius: 0.7, tube_radius: 0.28}
      states: [{type: Material, diffuse: [1, 0.8, 0.2, 1], specular: [1, 1, 1]}]
      children:
        - type: Mesh
          geometry: {type: Torus, radius: 0.7, tube_radius: 0.35}
          states: [{type: CullState, faces: front}, {type: Material, lit: false, diffuse: [0, 0, 0, 1]}]

    - type: Mesh
      name: alpha test
      translation: [3.9, 1, -1.6]
      geometry: {type: Sphere, id: ball}
      states:
        - {type: AlphaTestState, threshold: 0.5}
        - {type: CullState, faces: none}
        - type: TextureState
          scale: [1, 6]
          texture: {type: Texture, width: 1, height: 2, pixels: [[90, 220, 130, 255], [90, 220, 130, 0]]}

    - type: Node
      name: blending
      translation: [-3.4, 0.7, 1.8]
      scale: [0.7, 0.7, 0.7]
      states: [{type: BlendState}, {type: DepthState, write: false}]
      children:
        - {type: Mesh, geometry: {ref: ball}, states: [{type: Material, diffuse: [0.4, 0.8, 1, 0.55]}]}
        - type: Mesh
          name: additive
          translation: [1, 0, 0.6]
          geometry: {ref: ball}
          states: [{type: BlendState, destination: one}, {type: Material, diffuse: [1, 0.3, 0.1, 0.8]}]

    - type: Mesh
      name: vertex colours
      translation: [-0.9, 0, 2]
      states: [{type: VertexColorState, mode: emissive, emissive_only: true}]
      geometry:
        type: VertexGeometry
        positions: [[-0.7, 0, 0], [0.7, 0, 0], [0, 1.4, 0]]
        colors: [[1, 0, 0, 1], [0, 1, 0, 1], [0, 0, 1, 1]]

    # The ball marks its pixels, and the band is drawn only on those.
    - type: Node
      name: stencil
      translation: [1, 0.7, 1.9]
      scale: [0.7, 0.7, 0.7]
      children:
        - {type: Mesh, geometry: {ref: ball}, states: [{type: StencilState, reference: 1, on_pass: replace}]}
        - type: Mesh
          geometry: {type: Box, size: [6, 0.4, 2.1]}
          rotation: {axis: [0, 0, 1], degrees: 35}
          states:
            - {type: StencilState, compare: equal, reference: 1}
            - {type: Material, diffuse: [0.85, 0.15, 0.3, 1]}

    # All below is violet, but for the one whose material is protected.
    - type: Node
      name: override
      translation: [3.1, 0.3, 1.9]
      states: [{type: Material, override: true, diffuse: [0.6, 0.4, 0.95, 1]}]
      children:
        - {type: Mesh, translation: [-0.4, 0, 0], geometry: {type: Box, id: brick, size: [0.6, 0.6, 0.6]}}
        - {type: Mesh, translation: [0.4, 0, 0], geometry: {ref: brick}, states: [{type: Material}]}
        - {type: Mesh, translation: [0, 0.6, 0], geometry: {ref: brick}, states: [{type: Material, protect: true}]}
