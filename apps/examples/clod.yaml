# Continuous level of detail. The three rings are one geometry, with 0, 900 and 1380 of its edges
# collapsed. The spheres behind leave `step` out, so each view chooses by their size on screen.
bough: 1
user_data:
  - {type: UserData, name: camera, text: main}
root:
  type: Node
  states:
    - {type: ShadeState, flat: true}
    - {type: Material, diffuse: [0.95, 0.7, 0.3, 1]}
  children:
    - {type: Camera, name: main, translation: [0, 4, 8], fov: 45, rotation: {axis: [1, 0, 0], degrees: -20}}
    - {type: Light, direction: [0.5, -0.8, -0.5]}
    - {type: Light, kind: ambient, color: [0.25, 0.25, 0.3]}
    - type: ClodMesh
      name: whole
      translation: [-3.1, 0, 1]
      step: 0
      geometry: {type: Torus, id: ring, radius: 1, tube_radius: 0.4, segments: 60, sides: 24}
    - {type: ClodMesh, name: less, translation: [0, 0, 1], step: 900, geometry: {ref: ring}}
    - {type: ClodMesh, name: least, translation: [3.1, 0, 1], step: 1380, geometry: {ref: ring}}
    - type: Node
      name: receding
      states:
        - {type: Material, diffuse: [0.45, 0.7, 0.95, 1]}
      children:
        - {type: ClodMesh, translation: [-3, 1.4, -3], geometry: {type: Sphere, id: ball, segments: 96, rings: 48}}
        - {type: ClodMesh, translation: [0, 0.4, -14], geometry: {ref: ball}}
        - {type: ClodMesh, translation: [8, -2, -40], geometry: {ref: ball}}
