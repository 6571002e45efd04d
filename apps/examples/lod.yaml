# Discrete level of detail. The row slides to and fro, and each level has a colour of its own.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [0, 3, 8], fov: 36, rotation: {axis: [1, 0, 0], degrees: -11}}
    - {type: Light, name: sun, direction: [0.5, -0.8, -0.6], color: [0.75, 0.72, 0.65], ambient: [0.3, 0.32, 0.38]}
    - type: Mesh
      name: floor
      geometry: {type: Plane, size: [80, 80], segments: 8}
      states:
        - type: TextureState
          filter: nearest
          scale: [20, 20]
          texture: {type: Texture, id: checker, width: 2, height: 2,
                    pixels: [[96, 100, 112, 255], [72, 76, 88, 255], [72, 76, 88, 255], [96, 100, 112, 255]]}
    - type: Node
      states: [{type: ShadeState, flat: true}]
      controllers: [{type: WaveController, field: translation.z, amplitude: 4, period: 8}]
      children:
        - type: LodNode
          translation: [-2.6, 1, 1]
          ranges: [[0, 10], [10, 18], [18, .inf]]
          children:
            - {type: Mesh, name: fine, geometry: {type: Sphere, id: fine, segments: 24, rings: 12},
               states: [{type: Material, id: green, diffuse: [0.4, 0.85, 0.45, 1]}]}
            - {type: Mesh, name: middle, geometry: {type: Sphere, id: middle, segments: 10, rings: 6},
               states: [{type: Material, id: amber, diffuse: [1, 0.8, 0.3, 1]}]}
            - {type: Mesh, name: coarse, geometry: {type: Sphere, id: coarse, segments: 5, rings: 3},
               states: [{type: Material, id: red, diffuse: [1, 0.4, 0.35, 1]}]}
        - type: LodNode
          translation: [-0.6, 1, -3]
          ranges: [[0, 10], [10, 18], [18, .inf]]
          children:
            - {type: Mesh, name: fine, geometry: {ref: fine}, states: [{ref: green}]}
            - {type: Mesh, name: middle, geometry: {ref: middle}, states: [{ref: amber}]}
            - {type: Mesh, name: coarse, geometry: {ref: coarse}, states: [{ref: red}]}
        - type: LodNode
          translation: [2.2, 1, -7.5]
          ranges: [[0, 10], [10, 18], [18, .inf]]
          children:
            - {type: Mesh, name: fine, geometry: {ref: fine}, states: [{ref: green}]}
            - {type: Mesh, name: middle, geometry: {ref: middle}, states: [{ref: amber}]}
            - {type: Mesh, name: coarse, geometry: {ref: coarse}, states: [{ref: red}]}
        - type: LodNode
          translation: [6, 1, -12]
          ranges: [[0, 10], [10, 18], [18, .inf]]
          children:
            - {type: Mesh, name: fine, geometry: {ref: fine}, states: [{ref: green}]}
            - {type: Mesh, name: middle, geometry: {ref: middle}, states: [{ref: amber}]}
            - {type: Mesh, name: coarse, geometry: {ref: coarse}, states: [{ref: red}]}
