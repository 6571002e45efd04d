# Render to texture: a screen shows what a second camera sees.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [0, 2.8, 9], fov: 36, rotation: {axis: [1, 0, 0], degrees: -8}}
    - {type: Light, name: sun, direction: [0.5, -0.8, -0.6], color: [0.75, 0.72, 0.65], ambient: [0.3, 0.32, 0.38]}
    - type: Mesh
      name: floor
      geometry: {type: Plane, size: [30, 30], segments: 8}
      states:
        - type: TextureState
          filter: nearest
          scale: [10, 10]
          texture: {type: Texture, id: checker, width: 2, height: 2,
                    pixels: [[96, 100, 112, 255], [72, 76, 88, 255], [72, 76, 88, 255], [96, 100, 112, 255]]}
    - type: Mesh
      name: exhibit
      translation: [-2.6, 1.2, 1]
      geometry: {type: Torus, radius: 0.8, tube_radius: 0.3}
      states: [{type: Material, diffuse: [1, 0.7, 0.15, 1], specular: [0.7, 0.7, 0.7]}]
      controllers: [{type: SpinController, axis: [1, 0, 0.4], phase: 1}]
    - type: Camera
      id: watcher
      translation: [-4.4, 3.6, -0.5]
      fov: 45
      near: 0.6
      controllers: [{type: LookAtController, point: [-2.6, 1.2, 1]}]
      children: [{type: Mesh, geometry: {type: Box, size: [0.35, 0.35, 0.8]}}]
    - type: Mesh
      name: case
      translation: [1.9, 1.8, 0]
      rotation: {axis: [0, 1, 0], degrees: -20}
      geometry: {type: Box, size: [4.4, 3.4, 0.4]}
      states: [{type: Material, diffuse: [0.8, 0.76, 0.66, 1]}]
      children:
        - type: Mesh
          name: screen
          translation: [0, 0, 0.21]
          rotation: {axis: [1, 0, 0], degrees: 90}
          geometry: {type: Plane, size: [4, 3]}
          states:
            - type: TextureState
              apply: replace
              filter: nearest
              tint: [0.7, 1, 0.8]
              texture: {type: RenderTexture, width: 96, height: 72, camera: {ref: watcher}}
