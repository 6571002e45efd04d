# Shadows from a directional, a point and a spot light, on stairs, a deck and each other.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  states: [{type: Material, diffuse: [0.8, 0.76, 0.7, 1]}]
  children:
    - {type: Camera, name: main, translation: [4, 7, 11], fov: 38, controllers: [{type: LookAtController, point: [0, 0.7, 0]}]}
    - {type: Light, name: moon, shadows: true, direction: [0.7, -0.7, 0.15], color: [0.3, 0.38, 0.6], ambient: [0.14, 0.14, 0.2]}
    - {type: Light, name: spot, shadows: true, kind: spot, translation: [-5, 7, 4], direction: [2.2, -6, -4.5],
       spot_angle: 40, spot_exponent: 12, color: [0.6, 0.7, 0.55]}
    - type: Node
      translation: [3, 1.3, 1.5]
      controllers: [{type: SpinController, rate: 0.8}]
      children:
        - {type: Light, name: lantern, shadows: true, kind: point, translation: [0.4, 0, 0], range: 8, color: [1.2, 0.7, 0.3]}
        - {type: Mesh, name: flame, casts_shadows: false, translation: [0.4, 0, 0], geometry: {type: Sphere, radius: 0.12},
           states: [{type: Material, lit: false, diffuse: [1, 0.9, 0.5, 1]}]}
    - {type: Mesh, name: ground, geometry: {type: Plane, size: [14, 10], segments: 32}}
    - {type: Mesh, name: deck, translation: [-1.5, 1.9, -3], geometry: {type: Box, size: [8, 0.2, 2.4]}}
    - type: Node
      name: stairs
      translation: [-3, 0, 0]
      children:
        - {type: Mesh, translation: [0, 0.2, 1], geometry: {type: Box, id: step, size: [3, 0.4, 0.8]}}
        - {type: Mesh, translation: [0, 0.6, 0.2], geometry: {ref: step}}
        - {type: Mesh, translation: [0, 1, -0.6], geometry: {ref: step}}
        - {type: Mesh, translation: [0, 1.4, -1.4], geometry: {ref: step}}
    - type: Node
      name: posts
      children:
        - {type: Mesh, translation: [2, 0.9, -2.2], geometry: {type: Cylinder, id: post, radius: 0.18, height: 1.8}}
        - {type: Mesh, translation: [1.4, 0.9, 2.2], geometry: {ref: post}}
        - {type: Mesh, translation: [4.5, 0.9, 2.4], geometry: {ref: post}}
        - {type: Mesh, translation: [4.2, 0.9, 0], geometry: {ref: post}}
    - type: Node
      translation: [-3.4, 2.3, 1]
      controllers: [{type: SpinController, rate: 0.6}]
      children:
        - {type: Mesh, name: ring, rotation: {axis: [1, 0, 0], degrees: 70}, geometry: {type: Torus, radius: 0.7, tube_radius: 0.18},
           states: [{type: Material, diffuse: [0.9, 0.3, 0.2, 1], specular: [0.6, 0.6, 0.6]}]}
    - {type: Mesh, name: cone, translation: [0, 2.7, -3], geometry: {type: Cylinder, radius: 0.5, height: 1.4, taper: 1},
       states: [{type: Material, diffuse: [0.3, 0.8, 0.5, 1]}]}
