# Blob shadows under things that move, and an image that runs down some steps.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  states: [{type: Material, diffuse: [0.8, 0.76, 0.7, 1]}]
  children:
    - {type: Camera, name: main, translation: [2, 6.5, 8], fov: 36, controllers: [{type: LookAtController, point: [0, 0.3, 0]}]}
    - {type: Light, direction: [0.3, -0.9, -0.4], color: [0.7, 0.7, 0.65], ambient: [0.35, 0.35, 0.4]}
    - {type: Mesh, name: ground, geometry: {type: Plane, size: [10, 8]}}
    - {type: Mesh, translation: [0, 0.1, -2], geometry: {type: Box, size: [8, 0.2, 4]}}
    - {type: Mesh, translation: [0, 0.3, -2.4], geometry: {type: Box, size: [8, 0.2, 3.2]}}
    - type: Decal
      name: cross
      rotation: {axis: [0, 1, 0], degrees: 30}
      size: [2.6, 1, 2.6]
      texture:
        type: Texture
        width: 5
        height: 5
        pixels: [[0, 0, 0, 0], [0, 0, 0, 0], [190, 30, 20, 255], [0, 0, 0, 0], [0, 0, 0, 0],
                 [0, 0, 0, 0], [0, 0, 0, 0], [190, 30, 20, 255], [0, 0, 0, 0], [0, 0, 0, 0],
                 [190, 30, 20, 255], [190, 30, 20, 255], [250, 200, 40, 255], [190, 30, 20, 255], [190, 30, 20, 255],
                 [0, 0, 0, 0], [0, 0, 0, 0], [190, 30, 20, 255], [0, 0, 0, 0], [0, 0, 0, 0],
                 [0, 0, 0, 0], [0, 0, 0, 0], [190, 30, 20, 255], [0, 0, 0, 0], [0, 0, 0, 0]]
    - type: Node
      controllers: [{type: SpinController, rate: 0.5}]
      states: [{type: Material, diffuse: [0.25, 0.5, 0.9, 1], specular: [0.6, 0.6, 0.6]}]
      children:
        - {type: Mesh, translation: [2.6, 1, -0.4], geometry: {type: Sphere, id: ball, radius: 0.45},
           children: [{type: Decal, carried: true, size: [1.4, 4, 1.4]}]}
        - {type: Mesh, translation: [-2.6, 1.2, 0], geometry: {ref: ball},
           children: [{type: Decal, carried: true, size: [1.4, 4, 1.4]}]}
        - {type: Mesh, translation: [0.4, 0.9, 2.4], geometry: {ref: ball},
           children: [{type: Decal, carried: true, size: [1.4, 4, 1.4]}]}
