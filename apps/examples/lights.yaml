# The four kinds of light. The floor is finely divided, because light is worked out at vertices.
bough: 1
user_data: [{type: UserData, name: camera, text: main}]
root:
  type: Node
  children:
    - {type: Camera, name: main, translation: [0, 7, 10], fov: 36, rotation: {axis: [1, 0, 0], degrees: -33}}
    - {type: Light, name: night, kind: ambient, color: [0.1, 0.1, 0.16]}
    - {type: Light, name: moon, color: [0.12, 0.15, 0.25], specular: [0.2, 0.2, 0.3], direction: [1, -1, -0.5]}
    - {type: Light, name: spot, kind: spot, translation: [5, 6, 1], direction: [-2, -6, -1],
       color: [0.9, 0.9, 0.7], spot_angle: 35, spot_exponent: 24}
    - type: Node
      name: orbit
      translation: [-3, 0, 0]
      controllers: [{type: SpinController}]
      children:
        - type: Light
          name: lantern
          kind: point
          translation: [-0.8, 0.9, 1.8]
          color: [1, 0.5, 0.2]
          attenuation: [0.4, 0, 0.3]
          children:
            - {type: Mesh, geometry: {type: Sphere, radius: 0.12},
               states: [{type: Material, lit: false, diffuse: [1, 0.8, 0.5, 1]}]}
    - {type: Light, name: private, id: private, scope: listed, color: [0.1, 0.8, 0.4], direction: [0, -1, -1]}

    - {type: Mesh, name: floor, geometry: {type: Plane, size: [22, 18], segments: 128}}
    - type: Node
      states: [{type: Material, specular: [0.8, 0.8, 0.8], shininess: 24}]
      children:
        - {type: Mesh, translation: [-3, 1, 0], geometry: {type: Sphere, id: ball, segments: 64, rings: 32}}
        - {type: Mesh, name: lit alone, translation: [0, 1, -2], geometry: {ref: ball}, lights: [{ref: private}]}
        - {type: Mesh, translation: [3, 0.4, 0], geometry: {type: Torus, tube_radius: 0.4, segments: 64, sides: 32}}
