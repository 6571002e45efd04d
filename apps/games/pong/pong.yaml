# The court of pong. It lies in x and z; each paddle has a Player or a Computer.
bough: 1
types: # so that tools without the game's code can open it
  Ball: {parent: Component}
  Computer: {parent: Component}
  Paddle: {parent: Component, fields: {side: {kind: choice, choices: [left, right]}}}
root:
  type: Node
  name: court
  children:
    - {type: Camera, translation: [0, 19, 16], fov: 42, rotation: {axis: [1, 0, 0], degrees: -49.5}}
    - {type: Light, color: [0.7, 0.7, 0.7], direction: [-0.2, -1, -0.45]}
    - {type: Light, kind: ambient, color: [0.28, 0.3, 0.34]}

    - type: MirrorNode
      normal: [0, 1, 0]
      reflectance: 0.25
      children:
        - type: Mesh
          name: floor
          geometry: {type: Plane, size: [25, 14], segments: 32}
          states: [{type: Material, diffuse: [0.05, 0.19, 0.2, 1]}]
    - type: Node
      name: markings
      translation: [0, 0.01, 0]
      states: [{type: Material, diffuse: [0.22, 0.45, 0.45, 1], lit: false}]
      children:
        - {type: Mesh, scale: [1, 0.1, 1], geometry: {type: Torus, radius: 2.4, tube_radius: 0.06, segments: 48, sides: 4}}
        - {type: Mesh, translation: [0, 0, -4.7], geometry: {type: Plane, id: line, size: [0.12, 4.6]}}
        - {type: Mesh, translation: [0, 0, 4.7], geometry: {ref: line}}
    - type: Node
      name: walls
      states: [{type: Material, diffuse: [0.2, 0.3, 0.36, 1]}]
      children:
        - {type: Mesh, translation: [0, 0.1, -7.3], geometry: {type: Box, id: wall, size: [25, 1, 0.6]}}
        - {type: Mesh, translation: [0, -0.2, 7.3], geometry: {ref: wall}}
    - type: Node
      name: neon
      states: [{type: Material, diffuse: [0.55, 1, 0.85, 1], lit: false}]
      children:
        - {type: Mesh, translation: [0, 0.6, -7.04], geometry: {type: Box, id: tube, size: [25, 0.08, 0.12]}}
        - {type: Mesh, translation: [0, 0.3, 7.04], geometry: {ref: tube}}

    - type: Node
      name: parts
      visible: false
      children:
        - {type: Mesh, name: spark, geometry: {type: Sphere, radius: 0.22, segments: 5, rings: 3}}

    - type: Node
      name: pieces
      user_data: [{type: Entity}]
      children:
        - type: Mesh
          name: ball
          translation: [0, 0.35, 0]
          geometry: {type: Sphere, radius: 0.32, segments: 16, rings: 10}
          states: [{type: Material, diffuse: [0.5, 0.5, 0.5, 1], emissive: [0.7, 0.75, 0.7]}]
          user_data: [{type: Entity, components: [{type: Ball}]}]
          children:
            - {type: Light, kind: point, translation: [0, 0.7, 0], attenuation: [0.5, 0, 0.18]}
        - type: Mesh
          name: left
          translation: [-11, 0.45, 0]
          geometry: {type: Box, id: paddle, size: [0.6, 0.9, 3]}
          states: [{type: Material, diffuse: [1, 0.55, 0.18, 1], emissive: [0.25, 0.14, 0.04]}]
          user_data: [{type: Entity, components: [{type: Paddle, side: left}, {type: Computer}]}]
          children:
            - {type: Light, kind: point, translation: [1, 1, 0], color: [1, 0.55, 0.18], attenuation: [0.5, 0, 0.1]}
        - type: Mesh
          name: right
          translation: [11, 0.45, 0]
          geometry: {ref: paddle}
          states: [{type: Material, diffuse: [0.3, 0.65, 1, 1], emissive: [0.07, 0.16, 0.25]}]
          user_data: [{type: Entity, components: [{type: Paddle, side: right}, {type: Computer}]}]
          children:
            - {type: Light, kind: point, translation: [-1, 1, 0], color: [0.3, 0.65, 1], attenuation: [0.5, 0, 0.1]}
