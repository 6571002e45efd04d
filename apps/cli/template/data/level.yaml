# The level. Edit it here, or with `bough view data/level.yaml`.
bough: 1
user_data: [{type: UserData, name: camera, text: camera}] # where the viewer starts
root:
  type: Node
  children:
    - type: Camera
      name: camera
      translation: [0, 14, 15]
      rotation: {axis: [1, 0, 0], degrees: -45}
      fov: 48
    - {type: Light, direction: [0.4, -1, -0.6], color: [0.8, 0.8, 0.75]}
    - {type: Light, kind: ambient, color: [0.3, 0.3, 0.35]}
    - type: Mesh
      name: lawn
      translation: [0, -0.25, 0]
      geometry: {type: Box, size: [15, 0.5, 15]}
      states: [{type: Material, diffuse: [0.3, 0.6, 0.25, 1]}]
    - type: Mesh
      name: ball
      translation: [0, 0.5, 0]
      geometry: {type: Sphere, radius: 0.5}
      states: [{type: Material, diffuse: [0.9, 0.15, 0.1, 1]}]
      user_data: [{type: Entity}] # an entity moves smoothly between steps
    - type: Node
      name: coins
      children:
        - {type: Instance, source: coin.yaml, translation: [5, 0, 0]}
        - {type: Instance, source: coin.yaml, translation: [-5, 0, 2]}
        - {type: Instance, source: coin.yaml, translation: [3, 0, -5]}
        - {type: Instance, source: coin.yaml, translation: [-3, 0, -4]}
        - {type: Instance, source: coin.yaml, translation: [1, 0, 5]}
