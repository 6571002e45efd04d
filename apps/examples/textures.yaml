# The texture stages. The base is inherited from the root, and each object adds one more.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  states:
    - type: TextureState
      filter: nearest
      scale: [2, 2]
      texture: {type: Texture, id: checker, width: 2, height: 2,
                pixels: [[240, 225, 190, 255], [200, 90, 60, 255], [200, 90, 60, 255], [240, 225, 190, 255]]}
  children:
    - {type: Camera, name: main, translation: [0, 0, 12], fov: 26}
    - {type: Light, name: sun, direction: [0.2, -0.4, -1], color: [0.75, 0.72, 0.65], ambient: [0.3, 0.32, 0.38]}

    - type: Mesh
      name: base turned
      translation: [-3.6, 1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {type: Box, id: box, size: [1.4, 1.4, 1.4]}
      states:
        - type: TextureState
          texture: {ref: checker}
          filter: nearest
          scale: [2, 2]
          center: [0.5, 0.5]
          rotation: 45
          controllers: [{type: WaveController, field: offset.x, amplitude: 0.5, period: 6}]

    - type: Mesh
      name: dark
      translation: [-1.2, 1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {ref: box}
      states:
        - type: TextureState
          stage: dark
          scale: [2, 2]
          wrap_u: mirror
          wrap_v: mirror
          texture: {type: Texture, width: 2, height: 2,
                    pixels: [[20, 20, 50, 255], [60, 60, 90, 255], [60, 60, 90, 255], [255, 255, 255, 255]]}

    - type: Mesh
      name: detail
      translation: [1.2, 1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {ref: box}
      states:
        - type: TextureState
          stage: detail
          scale: [1, 9]
          texture: {type: Texture, width: 1, height: 2, pixels: [[80, 80, 80, 255], [160, 160, 160, 255]]}

    - type: Mesh
      name: decal
      translation: [3.6, 1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {ref: box}
      states:
        - type: TextureState
          stage: decal
          filter: nearest
          texture: {type: Texture, width: 3, height: 1,
                    pixels: [[0, 0, 0, 0], [30, 110, 220, 220], [0, 0, 0, 0]]}

    - type: Mesh
      name: glow
      translation: [-3.6, -1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {ref: box}
      states:
        - {type: Material, diffuse: [0.25, 0.25, 0.3, 1]}
        - type: TextureState
          stage: glow
          filter: nearest
          scale: [3.5, 3.5]
          texture: {type: Texture, width: 2, height: 2,
                    pixels: [[0, 0, 0, 255], [0, 0, 0, 255], [0, 0, 0, 255], [255, 220, 110, 255]]}

    - type: Mesh
      name: sphere
      translation: [-1.2, -1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {type: Torus, radius: 0.7, tube_radius: 0.33}
      states:
        - {type: Material, diffuse: [0.1, 0.1, 0.1, 1]}
        - {type: TextureState}  # no texture turns the inherited one off
        - type: TextureState
          stage: sphere
          wrap_v: clamp
          texture: {type: Texture, id: chrome, width: 1, height: 6,
                    pixels: [[30, 70, 170, 255], [110, 160, 230, 255], [240, 240, 250, 255],
                             [40, 25, 15, 255], [130, 90, 50, 255], [210, 170, 110, 255]]}

    - type: Mesh
      name: gloss
      translation: [1.2, -1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {type: Sphere, id: ball}
      states:
        - {type: Material, diffuse: [0.45, 0.1, 0.1, 1]}
        - {type: TextureState}
        - {type: TextureState, stage: sphere, wrap_v: clamp, texture: {ref: chrome}}
        - type: TextureState
          stage: gloss
          filter: nearest
          scale: [6, 1]
          texture: {type: Texture, width: 2, height: 1, pixels: [[0, 0, 0, 255], [255, 255, 255, 255]]}

    - type: Mesh
      name: cube
      translation: [3.6, -1.3, 0]
      rotation: {axis: [0.6, 1, 0.15], degrees: 35}
      geometry: {ref: ball}
      states:
        - {type: Material, diffuse: [0.1, 0.1, 0.1, 1]}
        - {type: TextureState}  # no texture turns the inherited one off
        - type: TextureState
          stage: cube
          filter: nearest
          min_filter: nearest
          texture: {type: Texture, width: 1, height: 6,  # +x, -x, +y, -y, +z, -z
                    pixels: [[200, 70, 60, 255], [60, 170, 170, 255], [90, 190, 80, 255],
                             [170, 70, 170, 255], [60, 90, 200, 255], [210, 190, 70, 255]]}
